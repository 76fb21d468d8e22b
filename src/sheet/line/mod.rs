//! A line of a text sheet: its grammar, and the only code that turns an entry's text into its score.
//!
//! Cells, items of lists and literals in scripts are read by this code too. Nothing here remembers an earlier line.

pub(super) mod board;
mod claim_search;
pub(super) mod conversion;
pub(super) mod entry;
mod judged;
mod likeness;
mod name;
mod parse;
mod prose;
mod splice;
mod stamp;
mod text;
mod tree;
pub(super) mod typed;
mod written;

pub(super) use entry::fit;
pub(super) use judged::Judged;
pub(crate) use judged::Labelled;
pub(super) use likeness::is_stray_word;
pub(crate) use likeness::{is_said_to_be_illegal, looks_like_entry, looks_like_poker};
pub(super) use parse::{Line, LineParts, is_error_word, is_fence, name as bare_name, parse};
pub(super) use prose::{holds_scores, is_title};
pub(super) use splice::Splice;
pub(super) use text::{LineContent, entry_line, item, text_line};
pub(crate) use tree::{EntryTree, LineTree, SheetLine};
