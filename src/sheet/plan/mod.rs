//! The second stage: from a sample and the options to a plan. Readings are compared by trying them.
//!
//! [`format`] tries each format on the start of the input. A [`Walk`] then plans each table as it comes to it:
//! [`header`] finds it, [`table`] makes its layout, and [`evidence`] checks that against the values. Where there is no
//! table, [`lines`] tries each game.

mod answers;
mod blocks;
mod claims;
mod document;
mod doubts;
mod evidence;
mod format;
mod games;
mod header;
mod lines;
mod memory;
mod nesting;
mod nights;
mod notation;
mod proposal;
mod refusal;
mod table;
mod tiles;
mod totals;
mod trial;
mod trust;
mod two_rows;
mod unknown;
mod values;
mod walk;

pub(crate) use document::starts_document;
pub(super) use format::{Format, Opened, Reading, open};
#[cfg(feature = "web")]
pub(super) use format::{commonest, pieces};
#[cfg(feature = "web")]
pub(super) use header::has_values;
pub(crate) use memory::Memory;
pub(super) use walk::{BlockPart, Follower, Walk};
