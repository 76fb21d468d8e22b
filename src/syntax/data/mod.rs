//! Data as programs print it: JSON, and the literals of PHP, JavaScript, Python, Ruby and Haskell.
//! See `grammar/data.bnf`.
//!
//! A [`DataNode`] is only its text, and finds its children by parsing that again. So a document of any size needs no
//! tree, and every value keeps its position.

mod brackets;
mod collection;
mod document;
mod node;
mod scalar;

pub(crate) use brackets::{any_opening, starts_pairs};
pub(crate) use collection::{lenient_value, value};
pub(crate) use document::{assigned_name, assignment, document, end_of_statement, starts_document};
pub(crate) use node::{DataKind, DataNode};
pub(crate) use scalar::quoted;
