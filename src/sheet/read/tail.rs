//! Checks whether a line ends in a given tail: the numbers after its games, such as a total or an average.

use crate::bowling::{self, Rules};
use crate::sheet::layout::Tail;

/// The highest handicap for one game.
const HIGHEST_HANDICAP: u64 = 99;

impl Tail {
    /// Whether a line's numbers end in this tail. `None` if they do not show it either way.
    pub(crate) fn ends(self, numbers: &[u64], rules: Rules) -> Option<bool> {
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
