//! A bowling league's season.
//!
//! A [`season`] identifies bowlers and teams by its [`names`], and assigns games to nights by its [`calendar`]. Using
//! that, a [`Tally`] adds up the figures of `kata report`, and [`competition`] plays the matches of `kata league`.

mod calendar;
pub(crate) mod competition;
mod copies;
mod dates;
mod error;
mod figures;
mod handicap;
mod library;
mod names;
mod page;
mod place;
mod plans;
mod repeats;
mod report;
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) mod round_robin;
mod season;
mod spelling;
mod trend;

#[cfg(feature = "web")]
pub(crate) use calendar::NightOutline;
pub use competition::{BowlerStanding, TeamStanding};
pub(crate) use dates::one_date;
pub(crate) use figures::{MarkedGame, Standing};
pub(crate) use handicap::Handicap;
pub use library::{League, Standings};
pub(crate) use report::{ReportSettings, Tally};
pub(crate) use trend::Trend;
