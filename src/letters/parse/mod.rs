//! The grammar of `grammar/table.bnf`. It always gives a [`Document`], with what it could not read.

pub(super) mod line;
mod lines;
mod mapping;
mod rows;
pub(super) mod shape;
pub(super) mod tiles;

pub(crate) use mapping::starts_mapping;
pub(crate) use rows::TableRow;
pub(super) use rows::rows;

use crate::letters::ast::Document;

/// `<table> ::= <mappings> | <lines>`
pub(super) fn table(text: &str) -> Document<'_> {
    if starts_mapping(text) { mapping::mappings(text) } else { lines::lines(text) }
}
