//! What a season comes to, as plain data.

use compact_str::CompactString;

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
    pub(crate) handicap: HandicapSource,
    /// For each game, and for the series.
    pub(crate) points: [Points; 2],
    /// How many of the bowlers' games have no marks.
    pub(crate) unverified: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum HandicapSource {
    /// There is none.
    #[default]
    Scratch,
    /// As the sheets write it, on trust.
    Written,
    Percent {
        percent: u64,
        base: u64,
    },
    HouseRules,
}

#[derive(Debug, Default)]
pub(crate) struct TeamStanding {
    pub(crate) name: CompactString,
    pub(crate) won: Points,
    pub(crate) lost: Points,
    /// With the scores of absentees and vacancies.
    pub(crate) pins: u64,
    pub(crate) handicap_pins: u64,
    pub(crate) highs: Highs,
}

#[derive(Debug, Default)]
pub(crate) struct BowlerStanding {
    pub(crate) name: CompactString,
    /// The team that they bowled for most.
    pub(crate) team: Option<CompactString>,
    pub(crate) is_substitute: bool,
    /// 0 for one who has only been absent.
    pub(crate) games: u64,
    pub(crate) pinfall: u64,
    /// Of those games or, with none, the one in force.
    pub(crate) average: u64,
    /// For the next night.
    pub(crate) handicap: u64,
    pub(crate) highs: Highs,
}

/// The best of a season. A series is all the games of a night.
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
    /// Two, or one that had no opponent.
    pub(crate) sides: Vec<MatchSide>,
}

#[derive(Debug)]
pub(crate) struct MatchSide {
    pub(crate) team: CompactString,
    pub(crate) lane: Option<u64>,
    /// The team's pins in each game: with handicap or, if it had no opponent, without.
    pub(crate) games: Vec<u64>,
    /// What it won in each game, and last in the series.
    pub(crate) points: Vec<Points>,
}

impl MatchSide {
    pub(crate) fn series(&self) -> u64 {
        self.games.iter().sum()
    }

    pub(crate) fn won(&self) -> Points {
        self.points.iter().copied().sum()
    }
}
