//! Letter tables, and the words that they score.
//!
//! [`parse`] brings every form of a table down to one [`ast`]. [`runs`] decides whether `DG` is one tile or two,
//! [`sections`] which tables a file holds, and [`choice`] which of them is meant. [`evaluate`] makes the [`Table`].
//! A [`word`] is then [`cut`] into its tiles.

mod ast;
mod casing;
mod choice;
mod claim;
mod cut;
mod error;
mod evaluate;
mod forms;
mod language;
mod likeness;
mod parse;
mod rack;
mod runs;
mod sections;
#[cfg(feature = "cli")]
mod stale;
mod table;
mod tile;
mod tree;
mod vocabulary;
mod word;

pub(crate) use ast::TableText;
pub(crate) use choice::is_called;
pub(crate) use claim::{check_conversion, check_word_claim, on_trust};
pub(crate) use error::WordError;
pub(crate) use evaluate::{TableEvaluation, TableRequest, evaluate, no_tiles, read, read_all, read_grids};
pub use language::Language;
pub(crate) use language::names_language;
pub(crate) use likeness::{Likeness, is_tile, is_word, likeness, may_start_table, starts_table};
pub(crate) use parse::{TableRow, TileGrid, holds_literal, is_code, starts_mapping, table as parse};
pub(crate) use rack::Rack;
#[cfg(feature = "cli")]
pub(crate) use stale::{OutOfDate, Staleness};
pub use table::Table;
pub(crate) use vocabulary::{Measure, TileField};
pub use word::Word;

use crate::syntax::Slice;

/// Scores a word. With a `rack`, uses the rack's blanks for the tiles that it lacks.
pub(crate) fn read_word(word: Slice<'_>, table: &Table, rack: Option<&Rack>) -> Result<Word, Vec<WordError>> {
    let mut tiles = cut::cut(word, table)?;
    if let Some(rack) = rack {
        rack.play(&mut tiles, table.blank_points()).map_err(|error| vec![error])?;
    }
    Ok(Word::new(word.text, tiles))
}
