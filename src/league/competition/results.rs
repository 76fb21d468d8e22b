//! The results of a season, as plain data.

use compact_str::CompactString;

use super::league::SeasonTally;
use super::points::Points;

#[derive(Debug, Default)]
pub(crate) struct Results {
    /// The last night that is counted.
    pub(crate) week: u64,
    /// As the sheet writes it.
    pub(crate) date: Option<CompactString>,
    /// The night from which points are counted, if that was asked for.
    pub(crate) from_week: Option<u64>,
    /// In the order of the standings. Empty if the sheets name no teams.
    pub(crate) teams: Vec<TeamStanding>,
    /// Best average first.
    pub(crate) bowlers: Vec<BowlerStanding>,
    /// Night by night. Empty if the sheets do not say who met whom.
    pub(crate) matches: Vec<Match>,
    /// The matches of those nights that are still to be bowled.
    pub(crate) waiting: Vec<PlannedMatch>,
    /// Those of the next night, if the sheets give them.
    pub(crate) next: Vec<PlannedMatch>,
    pub(crate) next_date: Option<CompactString>,
    pub(crate) handicap: HandicapSource,
    /// The points for each game and for the series. `bowler_points` has the same form.
    pub(crate) points: [Points; 2],
    pub(crate) bowler_points: [Points; 2],
    /// How many pins below their averages the bowlers of a team with no opponent may be.
    pub(crate) bye: u64,
    /// How many games a bowler needs to qualify for a high game or series.
    pub(crate) min_games: u64,
    /// How many of the bowlers' games have no marks.
    pub(crate) unverified: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum HandicapSource {
    /// There is no handicap.
    #[default]
    Scratch,
    /// As the sheets write it.
    Written,
    Percent {
        percent: u64,
        base: u64,
    },
    HouseRules,
}

/// A team in the standings.
#[derive(Debug, Default)]
pub struct TeamStanding {
    pub(crate) name: CompactString,
    /// From 1. Tied teams share a place.
    pub(crate) place: usize,
    /// The figures that decide its place: the second half's if there is one, or else the season's.
    pub(crate) counted: SeasonTally,
    pub(crate) first_half: SeasonTally,
    pub(crate) highs: Highs,
}

/// A bowler in the standings.
#[derive(Debug, Default)]
pub struct BowlerStanding {
    pub(crate) name: CompactString,
    /// The team that they bowled for most.
    pub(crate) team: Option<CompactString>,
    pub(crate) division: Option<CompactString>,
    pub(crate) is_substitute: bool,
    /// 0 for one who has only been absent.
    pub(crate) games: u64,
    pub(crate) pinfall: u64,
    /// The average of those games or, if there are none, the current average.
    pub(crate) average: u64,
    /// The entering average, or else the first that was established.
    pub(crate) first_average: Option<u64>,
    /// For the next night. `None` if it is not known.
    pub(crate) handicap: Option<u64>,
    pub(crate) points: Points,
    pub(crate) highs: Highs,
}

/// The best scores of a season. A series is all the games of a match.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Highs {
    pub(crate) game: Option<u64>,
    pub(crate) series: Option<u64>,
    pub(crate) handicap_game: Option<u64>,
    pub(crate) handicap_series: Option<u64>,
}

#[derive(Debug)]
pub(crate) struct Match {
    pub(crate) week: u64,
    /// Two sides, or one that had a bye.
    pub(crate) sides: Vec<MatchSide>,
}

#[derive(Debug)]
pub(crate) struct MatchSide {
    pub(crate) team: CompactString,
    pub(crate) lane: Option<u64>,
    /// The team's pins in each game, and then in the series. They include the handicap, unless it had no opponent.
    /// `None` where it forfeited.
    pub(crate) pins: Vec<Option<u64>>,
    /// What it won with each of those.
    pub(crate) points: Vec<Points>,
    /// The total, including its bowlers' points.
    pub(crate) won: Points,
}

/// A match that has not been bowled.
#[derive(Debug)]
pub(crate) struct PlannedMatch {
    pub(crate) week: u64,
    /// The first lane of its pair.
    pub(crate) lane: Option<u64>,
    /// Two teams, or one that has a bye.
    pub(crate) teams: Vec<CompactString>,
}

impl TeamStanding {
    pub(crate) fn season(&self) -> SeasonTally {
        self.first_half.and(self.counted)
    }
}
