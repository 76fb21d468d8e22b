//! Sums of scores, and the totals that claim them.

use super::error::SheetError;
use crate::diagnostic::Problem;
use crate::syntax::{Slice, grouped_number};

/// A sum of scores, both as they are and as the sheet has them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sum {
    actual: u64,
    claimed: u64,
    entries: u64,
    lowest: Option<u64>,
    highest: Option<u64>,
    /// An entry could not be scored, so no total can be called wrong.
    is_unknown: bool,
}

impl Sum {
    pub(super) fn add(&mut self, score: Option<u64>, claimed: Option<u64>) {
        let claimed = claimed.or(score).unwrap_or(0);
        self.merge(Self {
            actual: score.unwrap_or(0),
            claimed,
            entries: 1,
            lowest: score,
            highest: score,
            is_unknown: score.is_none(),
        });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.actual = self.actual.saturating_add(other.actual);
        self.claimed = self.claimed.saturating_add(other.claimed);
        self.entries += other.entries;
        self.lowest = self.lowest.into_iter().chain(other.lowest).min();
        self.highest = self.highest.max(other.highest);
        self.is_unknown |= other.is_unknown;
    }

    pub(super) fn value(self) -> u64 {
        self.actual
    }

    pub(super) fn entries(self) -> u64 {
        self.entries
    }

    pub(super) fn lowest(self) -> Option<u64> {
        self.lowest
    }

    /// Whether a number is the best of its scores, or the worst.
    pub(super) fn has_extreme(self, number: u64) -> bool {
        [self.lowest, self.highest].contains(&Some(number))
    }

    /// Whether a number is the average of its scores, rounded either way.
    pub(super) fn has_average(self, number: u64) -> bool {
        number.saturating_mul(self.entries).abs_diff(self.actual) < self.entries
    }

    /// The same sum, with more pins that are no entry.
    pub(super) fn plus(self, pins: u64) -> Self {
        Self { actual: self.actual.saturating_add(pins), claimed: self.claimed.saturating_add(pins), ..self }
    }

    /// The same sum, as a total has it. What is built on a wrong total is not a second mistake.
    pub(super) fn written_as(self, claimed: u64) -> Self {
        Self { claimed, ..self }
    }

    /// Whether a total may be this sum, alone or with any one of `extras`, such as a handicap.
    pub(super) fn allows(self, total: u64, extras: &[u64]) -> bool {
        let mut sums = extras.iter().chain(&[0]).map(|&extra| self.plus(extra));
        self.is_unknown || sums.any(|sum| total == sum.actual || total == sum.claimed)
    }

    /// A wrong total has no fix, since any of its scores is as likely to be the slip.
    pub(super) fn check(self, total: Slice<'_>, extras: &[u64]) -> Option<Problem> {
        let span = total.span();
        match grouped_number(total.text) {
            None => Some(SheetError::UnreadableSum { text: total.text.to_owned(), span }.into()),
            Some(written) if self.allows(written, extras) => None,
            Some(written) => Some(SheetError::WrongSum { written, sum: self.actual, span }.into()),
        }
    }

    /// The same for a total that may include a handicap, once or for each game.
    pub(super) fn check_with_handicap(self, total: Slice<'_>, handicap: Option<u64>) -> Option<Problem> {
        let pins = handicap.unwrap_or(0);
        self.check(total, &[pins, pins.saturating_mul(self.entries)])
    }
}

/// Whether two numbers differ by one digit, or by two that are swapped.
pub(super) fn is_slip(one: u64, other: u64) -> bool {
    strsim::osa_distance(&one.to_string(), &other.to_string()) == 1
}
