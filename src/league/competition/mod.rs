mod points;
mod results;

pub(crate) use points::Points;
pub(crate) use results::{BowlerStanding, HandicapSource, Highs, Match, MatchSide, Results, TeamStanding};
