//! What follows the games on a line of typed scores, where only the arithmetic says so.

use crate::bowling::{self, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tail {
    Nothing,
    Total,
    Average,
    TotalAndAverage,
    HandicapAndTotal,
}

/// No game's handicap is higher.
const HIGHEST_HANDICAP: u64 = 99;

impl Tail {
    /// The ones to try, those that explain most first.
    pub(crate) const TRIED: [Self; 4] = [Self::TotalAndAverage, Self::HandicapAndTotal, Self::Total, Self::Average];

    /// How many numbers it has.
    pub(crate) fn length(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Total | Self::Average => 1,
            Self::TotalAndAverage | Self::HandicapAndTotal => 2,
        }
    }

    /// Whether so many lines that end in it, beside so many that do not, show that a sheet has it.
    pub(crate) fn is_shown(self, fits: usize, misfits: usize) -> bool {
        match self {
            // A game is hardly ever the others' sum, so the lines that differ are likelier slips.
            Self::Total => fits >= misfits.max(1),
            // One game may be the others' average by chance.
            Self::Average => fits > misfits.max(1),
            _ => fits > misfits,
        }
    }

    /// Whether a line's numbers end in it. `None` if they do not tell.
    pub(crate) fn fits(self, numbers: &[u64], rules: Rules) -> Option<bool> {
        let (games, tail) = numbers.split_at(numbers.len().checked_sub(self.length()).filter(|&games| games > 1)?);
        let (sum, count, lowest) = (games.iter().sum::<u64>(), games.len() as u64, *games.iter().min()?);
        let is_total = |total| total == sum || !bowling::is_possible_score(total, rules);
        let is_average = |average: u64, total: u64| (average * count).abs_diff(total) < count;
        match (self, tail) {
            (Self::Total, &[total]) => Some(is_total(total)),
            (Self::Average, &[average]) => Some(is_average(average, sum)),
            (Self::TotalAndAverage, &[total, average]) => {
                Some(is_total(total) && (is_average(average, sum) || is_average(average, total)))
            }
            (Self::HandicapAndTotal, &[pins, total]) if total == sum + pins => match pins {
                _ if 2 * pins < lowest => Some(true),
                ..=HIGHEST_HANDICAP if pins < lowest => None,
                _ => Some(false),
            },
            (Self::HandicapAndTotal, &[pins, total]) => Some(total == sum + pins * count),
            _ => None,
        }
    }
}
