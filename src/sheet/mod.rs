//! From bytes to entries. One reader serves every command and `load`.
//!
//! [`formats`] cuts a sheet into rows. [`read`] makes records of them by a [`layout`], and never guesses. [`audit`]
//! checks their sums. For a sheet with no layout, [`propose`] writes one. [`cell`] says what a text may be, and
//! [`line`] reads a line of text. [`records`] joins these steps, and a [`Reader`] makes items of its records.

mod audit;
#[cfg(feature = "cli")]
pub(crate) mod cases;
mod cell;
mod entry;
mod error;
mod file_order;
mod formats;
mod from_str;
mod grid;
mod inspection;
mod layout;
mod line;
mod options;
mod propose;
mod read;
mod reader;
mod records;
#[cfg(feature = "web")]
pub(crate) mod revision;
mod single;
#[cfg(feature = "web")]
pub(crate) mod spreadsheet;
mod storage;

pub(crate) use cell::{
    Absence, Fact, Heading, KnownWord, Meaning, Unbowled, WrittenDate, date_in_name, meaning, week_in_name, words,
};
pub(crate) use entry::{Context, LoadedFile, Side};
pub use entry::{Entry, GameKind, Item, Scored};
#[cfg(feature = "cli")]
pub(crate) use error::SheetError;
pub(crate) use file_order::by_name_and_number;
pub(crate) use formats::column_letters;
pub(crate) use formats::{read_document, read_verbatim, starts_document, unify_line_ends};
pub(crate) use grid::{BadGridOption, GridItem, GridOptions, UniqueKeys, read_grid};
pub(crate) use inspection::Inspection;
#[cfg(feature = "cli")]
pub(crate) use inspection::{InspectedColumn, InspectedPart, RowStatus};
pub(crate) use layout::is_layout_name;
pub(crate) use layout::{Key, Role};
pub(crate) use layout::{SavedLayout, nodes as layout_nodes};
pub(crate) use line::board::is_open as is_open_showdown;
pub(crate) use line::{EntryTree, LineTree, SheetLine, is_said_to_be_illegal, looks_like_entry, looks_like_poker};
pub use options::Options;
#[cfg(feature = "cli")]
pub(crate) use read::document::games_in;
pub(crate) use read::{Figure, Games, Holds, Play, Record, Row, Slot, SummaryKind};
pub use reader::Reader;
pub(crate) use single::{NAME, entry_of, picked, read_entry, read_table, table_of};
pub use single::{Outcome, bowling, poker, showdown, table, word};
pub(crate) use storage::Storage;
