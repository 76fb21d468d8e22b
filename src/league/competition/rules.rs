//! The rules that differ from league to league.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::points::Points;
use crate::bowling;
use crate::league::Handicap;

/// No game of ten frames scores more, under any rules.
pub(crate) const HIGHEST_SCORE: u64 = 450;
/// No season has as many games.
pub(crate) const MOST_GAMES: u64 = 999;
/// How many pins below the average an absentee scores.
pub(crate) const USUAL_BLIND: u64 = 10;
/// For each game, and for the series.
pub(super) const USUAL_POINTS: [Points; 2] = [Points::whole(1); 2];

#[derive(Clone, Debug)]
pub(crate) struct LeagueRules {
    /// After how many games a bowler's own average is used.
    pub(crate) establish: u64,
    pub(crate) handicap: Handicapping,
    pub(crate) blind: Blind,
    /// The score of a vacant place. `None` if there is no default for it.
    pub(crate) vacancy: Option<u64>,
    /// A team with fewer bowlers present forfeits.
    pub(crate) lineup: Option<u64>,
    /// With no opponent, a bowler has to reach their average minus this.
    pub(crate) bye: u64,
    /// The points for each game and for the series. `bowler_points` has the same form.
    pub(crate) points: [Points; 2],
    pub(crate) bowler_points: [Points; 2],
    /// How many games a bowler needs to qualify for a high game or series.
    pub(crate) min_games: u64,
    /// Points are counted from this night.
    pub(crate) first_week: Option<u64>,
    /// Nothing is counted after this night.
    pub(crate) last_week: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) enum Handicapping {
    /// The handicap that is written on the sheet, if any.
    Written,
    Percent(Handicap),
    /// A table of handicaps, indexed by average, for each entering average that changes the result and for `None`.
    House(Rc<BTreeMap<Option<u64>, Rc<[u64]>>>),
}

/// What an absentee scores.
#[derive(Clone, Debug)]
pub(crate) enum Blind {
    AverageLess(u64),
    /// A table of scores, indexed by average.
    House(Rc<[u64]>),
}

impl LeagueRules {
    /// The default rules of a league whose games are scored by `game`.
    pub(crate) fn usual(game: bowling::Rules) -> Self {
        Self {
            establish: 3,
            handicap: Handicapping::Written,
            blind: Blind::AverageLess(USUAL_BLIND),
            vacancy: (game == bowling::Rules::default()).then_some(120),
            lineup: None,
            bye: 10,
            points: USUAL_POINTS,
            bowler_points: [Points::ZERO; 2],
            min_games: 0,
            first_week: None,
            last_week: None,
        }
    }
}

impl Handicapping {
    /// `None` if there is no rule to work it out by.
    pub(super) fn at(&self, average: u64, entering: Option<u64>) -> Option<u64> {
        match self {
            Self::Written => None,
            Self::Percent(handicap) => Some(handicap.at(average)),
            Self::House(tables) => Some(look_up(tables.get(&entering).or(tables.get(&None))?, average)),
        }
    }
}

impl Blind {
    pub(super) fn at(&self, average: u64) -> u64 {
        match self {
            Self::AverageLess(pins) => average.saturating_sub(*pins),
            Self::House(table) => look_up(table, average),
        }
    }
}

fn look_up(table: &[u64], average: u64) -> u64 {
    table.get(average as usize).or(table.last()).copied().unwrap_or(0)
}
