//! A bowling league: a [`Season`] takes entries in the order played, and gives standings.
//!
//! The roster says who is who, and the calendar which games are one night's. What may have been entered wrongly, a
//! misspelt name or a row pasted twice, is counted as it is written, and draws a warning.

mod calendar;
pub(crate) mod competition;
mod day;
mod error;
mod place;
mod repeats;
mod roster;
mod season;
mod spelling;
mod standings;
mod trend;

pub(crate) use season::{Season, Settings};
pub(crate) use standings::{Card, Handicap, Standing};
pub(crate) use trend::Trend;
