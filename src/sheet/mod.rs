//! From bytes to entries. One [`Reader`] serves every command and `load`.
//!
//! A sheet goes through four stages: [`formats`] cuts it into [`unit`]s, [`plan`] tries readings on a sample of them,
//! [`judge`] gives each unit a verdict by the plan, and [`tally`] makes items of the verdicts.

mod absence;
mod cell;
mod entry;
mod error;
mod formats;
mod grid;
mod heading;
#[cfg(feature = "frontend")]
mod inspection;
mod judge;
mod layout;
#[cfg(feature = "frontend")]
mod ledger;
mod likeness;
mod line;
mod options;
mod plan;
mod reader;
mod single;
#[cfg(feature = "web")]
pub(crate) mod spreadsheet;
mod stamp;
#[cfg(feature = "frontend")]
mod storage;
mod sum;
mod tally;
mod typed;
mod unit;

#[cfg(feature = "frontend")]
pub(crate) use absence::{Absence, Unbowled};
#[cfg(feature = "frontend")]
pub(crate) use entry::Side;
pub use entry::{Entry, GameKind, Item, Scored};
#[cfg(feature = "cli")]
pub(crate) use error::SheetError;
pub(crate) use formats::{read_document, unify_line_ends};
pub(crate) use grid::{BadGridOption, GridItem, GridOptions, read_grid};
#[cfg(feature = "frontend")]
pub(crate) use heading::Heading;
#[cfg(feature = "cli")]
pub(crate) use inspection::InspectedColumn;
#[cfg(feature = "frontend")]
pub(crate) use inspection::{Inspection, Part};
pub(crate) use judge::board::is_open as is_open_showdown;
#[cfg(feature = "web")]
pub(crate) use layout::Role;
#[cfg(feature = "frontend")]
pub(crate) use layout::is_label_header;
#[cfg(feature = "frontend")]
pub(crate) use ledger::{Games, Holds, Play, Record, Row};
pub(crate) use likeness::{is_said_to_be_illegal, looks_like_entry, looks_like_poker};
pub use options::Options;
#[cfg(feature = "lsp")]
pub(crate) use plan::Memory;
pub(crate) use plan::starts_document;
pub use reader::Reader;
pub use single::{Outcome, bowling, poker, table, word};
pub(crate) use single::{read_entry, read_table};
#[cfg(feature = "frontend")]
pub(crate) use storage::Storage;
#[cfg(feature = "cli")]
pub(crate) use tally::Fate;
#[cfg(feature = "frontend")]
pub(crate) use tally::Summary;
#[cfg(feature = "frontend")]
pub(crate) use unit::column_letters;
