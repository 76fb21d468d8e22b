//! From bytes to entries. One reader serves every command and `load`.
//!
//! [`formats`] cuts a sheet into rows. [`read`] makes records of them by a [`layout`], and never guesses. [`audit`]
//! checks their sums. For a sheet with no layout, [`propose`] writes one. [`cell`] says what a text may be, and [`line`]
//! reads a line of text. [`records`] joins these steps, and a [`Reader`] makes items of its records.

mod audit;
mod cell;
mod entry;
mod error;
mod formats;
mod grid;
#[cfg(feature = "frontend")]
mod inspection;
mod layout;
mod line;
mod options;
mod propose;
mod read;
mod reader;
mod records;
mod single;
#[cfg(feature = "web")]
pub(crate) mod spreadsheet;
#[cfg(feature = "frontend")]
mod storage;

#[cfg(feature = "frontend")]
pub(crate) use cell::{
    Absence, Fact, Heading, Meaning, Unbowled, Word, WrittenDate, date_in_name, meaning, week_in_name, words,
};
#[cfg(feature = "frontend")]
pub(crate) use entry::{Context, Side};
pub use entry::{Entry, GameKind, Item, Scored};
#[cfg(feature = "cli")]
pub(crate) use error::SheetError;
#[cfg(feature = "frontend")]
pub(crate) use formats::column_letters;
pub(crate) use formats::{read_document, starts_document, unify_line_ends};
pub(crate) use grid::{BadGridOption, GridItem, GridOptions, read_grid};
#[cfg(feature = "cli")]
pub(crate) use inspection::{Fate, InspectedColumn};
#[cfg(feature = "frontend")]
pub(crate) use inspection::{Inspection, Part};
pub(crate) use layout::Saved;
#[cfg(feature = "cli")]
pub(crate) use layout::is_layout_name;
#[cfg(feature = "web")]
pub(crate) use layout::role_named;
#[cfg(feature = "frontend")]
pub(crate) use layout::{Key, Role};
pub(crate) use line::board::is_open as is_open_showdown;
pub(crate) use line::{is_said_to_be_illegal, looks_like_entry, looks_like_poker};
pub use options::Options;
#[cfg(feature = "cli")]
pub(crate) use read::document::games_in;
#[cfg(feature = "frontend")]
pub(crate) use read::{Figure, Games, Holds, Play, Record, Row, Slot, Summary};
pub use reader::Reader;
pub use single::{Outcome, bowling, poker, table, word};
pub(crate) use single::{read_entry, read_table};
#[cfg(feature = "frontend")]
pub(crate) use storage::Storage;
