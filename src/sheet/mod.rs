//! From bytes to entries. One [`Reader`] serves every command and `load`.
//!
//! It decodes the input, looks at its start to tell its [`shape`], and hands it to a feed for that shape. Every feed
//! has its entries [`judge`]d by the same grammars, and books the results in the [`ledger`].

mod claim;
mod decode;
mod detect;
mod document;
mod entry;
mod error;
mod grid;
mod judge;
mod ledger;
mod line;
mod options;
mod reader;
mod shape;
mod single;
mod text;

pub(crate) use decode::{read_document, unify_line_ends};
pub(crate) use detect::looks_like_entry;
pub(crate) use document::starts_document;
pub use entry::{Entry, GameKind, Item, Scored};
pub(crate) use error::SheetError;
pub(crate) use grid::is_label_header;
pub use options::Options;
pub use reader::Reader;
pub use single::{Outcome, bowling, poker, table, word};
pub(crate) use single::{read_entry, read_table};
