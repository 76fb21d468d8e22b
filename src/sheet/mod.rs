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
#[cfg(feature = "cli")]
mod inspection;
mod judge;
mod layout;
#[cfg(feature = "cli")]
mod ledger;
mod likeness;
mod line;
mod options;
mod plan;
mod reader;
mod single;
mod stamp;
mod sum;
mod tally;
mod typed;
mod unit;

#[cfg(feature = "cli")]
pub(crate) use absence::{Absence, Unbowled};
#[cfg(feature = "cli")]
pub(crate) use entry::Side;
pub use entry::{Entry, GameKind, Item, Scored};
#[cfg(feature = "cli")]
pub(crate) use error::SheetError;
pub(crate) use formats::{read_document, unify_line_ends};
pub(crate) use grid::{BadGridOption, GridItem, GridOptions, read_grid};
#[cfg(feature = "cli")]
pub(crate) use heading::Heading;
#[cfg(feature = "cli")]
pub(crate) use inspection::{InspectedColumn, Inspection, Part};
#[cfg(feature = "cli")]
pub(crate) use layout::is_label_header;
#[cfg(feature = "cli")]
pub(crate) use ledger::{Games, Holds, Play, Record, Row};
pub(crate) use likeness::{is_said_to_be_illegal, looks_like_entry, looks_like_poker};
pub use options::Options;
#[cfg(feature = "lsp")]
pub(crate) use plan::Memory;
pub(crate) use plan::starts_document;
pub use reader::Reader;
pub use single::{Outcome, bowling, poker, table, word};
pub(crate) use single::{read_entry, read_table};
#[cfg(feature = "cli")]
pub(crate) use tally::{Fate, Summary};
