//! From bytes to lines, rows and documents.

mod aligned;
mod decode;
mod delimited;
mod format;
mod json;
mod markdown;
mod piece;
mod unit;
mod workbook;

pub(super) use decode::{Contents, Text, open};
pub(crate) use decode::{read_document, read_verbatim, unify_line_ends};
pub(super) use delimited::Delimiter;
pub(super) use format::Format;
pub(crate) use json::starts_document;
pub(super) use json::{Document, Place, starts_json_lines, syntax_problem};
pub(super) use piece::{Input, Piece, Pieces, Section};
pub(crate) use unit::column_letters;
pub(super) use unit::{Shape, Stored, Unit};
#[cfg(feature = "web")]
pub(super) use workbook::is_workbook;
pub(super) use workbook::open_workbook;
