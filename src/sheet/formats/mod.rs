//! From bytes to lines, rows and documents.

mod aligned;
mod cutting;
mod decode;
mod delimited;
mod format;
mod json;
mod json_lines;
mod markdown;
mod piece;
mod unit;
mod workbook;

#[cfg(feature = "web")]
pub(super) use decode::is_workbook;
pub(super) use decode::{FileContents, TextInput, open};
pub(crate) use decode::{read_document, read_verbatim, unify_line_ends};
pub(super) use delimited::Delimiter;
pub(super) use format::Format;
pub(super) use json::{Document, NodePlace, syntax_problem};
pub(crate) use json::{holds_lists_of_scores, starts_document};
pub(super) use json_lines::starts_json_lines;
pub(super) use piece::{Input, Piece, Pieces, Section};
pub(crate) use unit::column_letters;
pub(super) use unit::{Shape, Stored, Unit};
pub(super) use workbook::open_workbook;
