//! Who wins the points of one game or series: a team against a team, or a bowler against a bowler.

use std::cmp::Ordering;

use super::points::Points;

/// What a team or a bowler did in a game or a series.
#[derive(Clone, Copy, Debug)]
pub(super) struct Performance {
    pub(super) pins: u64,
    pub(super) handicap: u64,
    /// The pins to reach where there is no opponent.
    pub(super) target: u64,
    /// It forfeited or was absent, so it cannot win anything.
    pub(super) is_out: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Award {
    pub(super) won: Points,
    /// The points that it could have earned with no opponent, but did not.
    pub(super) unearned: Points,
}

impl Performance {
    pub(super) const NONE: Self = Self { pins: 0, handicap: 0, target: 0, is_out: true };

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            pins: self.pins + other.pins,
            handicap: self.handicap + other.handicap,
            target: self.target + other.target,
            is_out: self.is_out && other.is_out,
        }
    }

    pub(super) fn with_handicap(self) -> u64 {
        self.pins + self.handicap
    }

    pub(super) fn against(self, other: Self, stake: Points) -> Award {
        let won = match self.with_handicap().cmp(&other.with_handicap()) {
            _ if self.is_out => Points::ZERO,
            _ if other.is_out && self.pins < self.target => return Award { won: Points::ZERO, unearned: stake },
            _ if other.is_out => stake,
            Ordering::Greater => stake,
            Ordering::Equal => stake.half(),
            Ordering::Less => Points::ZERO,
        };
        Award { won, unearned: Points::ZERO }
    }
}

/// What each of a night's `games` is worth, and last the series.
pub(super) fn stakes(games: usize, [game, series]: [Points; 2]) -> impl Iterator<Item = Points> {
    std::iter::repeat_n(game, games).chain([series])
}

/// One side's places in a game or a series, each with the line of the bowler who holds it.
pub(super) type Places = Vec<(usize, Performance)>;

/// The places in the series of these `games`. Each belongs to whoever bowled most of its games, or else its last.
pub(super) fn series_places(games: &[Places]) -> Places {
    let place = |place: usize| {
        let own = || games.iter().filter_map(|game| game.get(place).copied());
        let bowled = |line: usize| {
            own().take(MOST_GAMES_IN_MATCH).filter(|(own, effort)| *own == line && !effort.is_out).count()
        };
        let line = own().take(MOST_GAMES_IN_MATCH).map(|(line, _)| line).max_by_key(|&line| bowled(line));
        (line.unwrap_or(0), own().map(|(_, effort)| effort).fold(Performance::NONE, Performance::and))
    };
    (0..games.iter().map(Vec::len).max().unwrap_or(0)).map(place).collect()
}

const MOST_GAMES_IN_MATCH: usize = 24;
