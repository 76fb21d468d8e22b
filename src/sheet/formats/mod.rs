//! The first stage: from bytes to units. No game is named here.

mod aligned;
mod decode;
mod delimited;
mod json;
mod markdown;
mod pick;
mod piece;
mod records;
mod workbook;

pub(super) use aligned::Aligned;
pub(super) use decode::{Contents, Lines, Text, open};
pub(crate) use decode::{read_document, unify_line_ends};
pub(super) use delimited::{Delimited, Delimiter};
pub(super) use json::{Document, JsonLines, starts_json_lines, syntax_problem};
pub(super) use markdown::Markdown;
pub(super) use pick::{Field, FieldValue, Pick, Place, Row, Table};
pub(super) use piece::{Piece, Pieces, Section};
#[cfg(feature = "web")]
pub(super) use workbook::is_workbook;
pub(super) use workbook::open_workbook;
