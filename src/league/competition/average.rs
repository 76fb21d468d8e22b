//! A bowler's current average.

use std::fmt::{self, Display};

use super::rules::HIGHEST_SCORE;
use crate::diagnostic::count;

/// A total of pins, and the number of games that it comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pinfall {
    pub(super) pins: u64,
    pub(super) games: u64,
}

impl Pinfall {
    pub(super) fn of(scores: impl Iterator<Item = u64>) -> Self {
        scores.fold(Self::default(), |sum, score| sum.and(Self { pins: score, games: 1 }))
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self { pins: self.pins + other.pins, games: self.games + other.games }
    }

    /// With the fraction dropped.
    pub(super) fn average(self) -> Option<u64> {
        self.pins.checked_div(self.games)
    }

    pub(super) fn rounded_up(self) -> Option<u64> {
        (self.games > 0).then(|| self.pins.div_ceil(self.games))
    }
}

/// What is known of a bowler before a night.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AverageHistory {
    pub(super) entering: Option<u64>,
    pub(super) bowled: Pinfall,
    pub(super) blinds: Pinfall,
    /// The average that applied on their last night.
    pub(super) last_average: Option<u64>,
    pub(super) last_written_average: Option<u64>,
    pub(super) last_handicap: Option<u64>,
    /// Whether no handicap was written on their last night.
    pub(super) lacked_handicap: bool,
    /// By how many pins their written totals are too high.
    pub(super) excess: i64,
    /// How many games could not be read. If there are any, the true average is not known.
    pub(super) unread: u64,
}

/// An average, and where it comes from. It displays as the calculation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Average {
    Earlier(Pinfall),
    Entering {
        average: u64,
        until: u64,
    },
    OnTrust(u64),
    Tonight(Pinfall),
    /// All games so far, including tonight's.
    ToDate(Pinfall),
    Vacancy(u64),
}

impl AverageHistory {
    /// Whether some scores for the games that could not be read would give this average.
    fn may_have(&self, average: u64) -> bool {
        let with = |score| self.bowled.and(Pinfall { pins: score * self.unread, games: self.unread }).average();
        (with(0)..=with(HIGHEST_SCORE)).contains(&Some(average))
    }

    pub(super) fn current_average(&self, establish: u64, written: Option<u64>, tonight: Pinfall) -> Option<Average> {
        let earlier = Some(Average::Earlier(self.bowled)).filter(|_| self.bowled.games > 0);
        let on_trust = written.map(Average::OnTrust);
        let established = earlier.filter(|_| self.bowled.games >= establish);
        on_trust
            .filter(|average| self.unread > 0 && self.may_have(average.value()))
            .or(established)
            .or(self.entering.map(|average| Average::Entering { average, until: establish }))
            .or(on_trust)
            .or(earlier)
            .or(self.last_written_average.map(Average::OnTrust))
            .or(Some(Average::Tonight(tonight)).filter(|_| tonight.games > 0))
    }
}

impl Average {
    pub(super) fn value(self) -> u64 {
        match self {
            Self::Earlier(games) | Self::Tonight(games) | Self::ToDate(games) => games.average().unwrap_or(0),
            Self::Entering { average, .. } | Self::OnTrust(average) | Self::Vacancy(average) => average,
        }
    }

    /// The games that it is calculated from, if any.
    pub(super) fn pinfall(self) -> Option<Pinfall> {
        if let Self::Earlier(games) | Self::Tonight(games) | Self::ToDate(games) = self { Some(games) } else { None }
    }
}

impl Display for Average {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Pinfall { pins, games }, when) = match *self {
            Self::Earlier(games) => (games, "before this night"),
            Self::Tonight(games) => (games, "on this night"),
            Self::ToDate(games) => (games, "so far"),
            Self::Entering { average, until } => {
                return write!(f, "the entering average of {average} holds for the first {}", count(until, "game"));
            }
            Self::OnTrust(average) | Self::Vacancy(average) => return write!(f, "it is {average}"),
        };
        write!(f, "{pins} pins in {} {when} make {}", count(games, "game"), Hundredths(pins * 100 / games.max(1)))
    }
}

/// A figure that displays with its fraction, and then without.
pub(super) struct Hundredths(pub(super) u64);

impl Display for Hundredths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 100, self.0 % 100) {
            (whole, 0) => write!(f, "{whole}"),
            (whole, fraction) => write!(f, "{whole}.{fraction:02}, or {whole} with the fraction dropped"),
        }
    }
}
