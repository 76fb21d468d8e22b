//! What is unusual in a season, other than wrong figures. A few of these are errors, and some are only notes.

mod bowlers;
mod matches;

pub(super) use bowlers::BowlerWarning;
pub(super) use matches::MatchWarning;
