//! Letter tables, and the words that they score.

mod ast;
mod build;
mod casing;
mod claim;
mod error;
mod language;
mod mapping;
mod parse;
mod rack;
mod table;
mod tiles;
mod word;

pub(crate) use build::{Evaluation, TableRow, no_tiles, read, read_rows};
pub(crate) use claim::{check_word_claim, on_trust};
pub use language::Language;
pub(crate) use mapping::{starts_mapping, starts_table};
pub(crate) use parse::{Likeness, is_tile, likeness};
pub(crate) use rack::Rack;
pub use table::Table;
pub use word::Word;
pub(crate) use word::{is_word, read as read_word};

/// The blank tile.
const BLANK: &str = "?";
