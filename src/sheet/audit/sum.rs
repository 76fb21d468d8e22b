//! Sums of scores, and the totals that claim them.

use crate::diagnostic::Problem;
use crate::sheet::error::SheetError;
use crate::syntax::{Slice, grouped_number};

/// How a column of totals includes the handicap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Totalling {
    Scratch,
    HandicapEachGame,
    /// The handicap is written for the whole series.
    HandicapOnce,
}

/// A sum of scores, kept both as the true value and as the sheet claims it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    actual: u64,
    claimed: u64,
    entries: u64,
    lowest: Option<u64>,
    highest: Option<u64>,
    /// True if an entry could not be scored. No total is then reported as wrong.
    is_unknown: bool,
}

impl Sum {
    pub(crate) fn of(pins: u64) -> Self {
        Self::default().plus(pins)
    }

    pub(crate) fn of_scores(scores: impl IntoIterator<Item = u64>) -> Self {
        let mut sum = Self::default();
        scores.into_iter().for_each(|score| sum.add(Some(score), None));
        sum
    }

    pub(crate) fn unknown() -> Self {
        Self { is_unknown: true, ..Self::default() }
    }

    pub(crate) fn add(&mut self, score: Option<u64>, claimed: Option<u64>) {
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

    pub(crate) fn merge(&mut self, other: Self) {
        self.actual = self.actual.saturating_add(other.actual);
        self.claimed = self.claimed.saturating_add(other.claimed);
        self.entries += other.entries;
        self.lowest = self.lowest.min(other.lowest).or(self.lowest).or(other.lowest);
        self.highest = self.highest.max(other.highest);
        self.is_unknown |= other.is_unknown;
    }

    pub(crate) fn value(self) -> u64 {
        self.actual
    }

    pub(crate) fn is_known(self) -> bool {
        !self.is_unknown
    }

    pub(crate) fn entries(self) -> u64 {
        self.entries
    }

    pub(crate) fn lowest(self) -> Option<u64> {
        self.lowest
    }

    /// Whether a number is the best of its scores, or the worst.
    pub(crate) fn has_extreme(self, number: u64) -> bool {
        [self.lowest, self.highest].contains(&Some(number))
    }

    /// Whether a number is the average of its scores, rounded either way.
    pub(crate) fn has_average(self, number: u64) -> bool {
        number.saturating_mul(self.entries).abs_diff(self.actual) < self.entries
    }

    /// This sum with `pins` added. The count of entries does not change.
    pub(crate) fn plus(self, pins: u64) -> Self {
        Self { actual: self.actual.saturating_add(pins), claimed: self.claimed.saturating_add(pins), ..self }
    }

    /// This sum with the pins of `other` added. The count of entries does not change.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            actual: self.actual.saturating_add(other.actual),
            claimed: self.claimed.saturating_add(other.claimed),
            is_unknown: self.is_unknown || other.is_unknown,
            ..self
        }
    }

    /// Records that a part of this sum is written `excess` pins too high, so that a total built on it is accepted.
    pub(crate) fn add_claimed_excess(&mut self, excess: i64) {
        self.claimed = self.claimed.saturating_add_signed(excess);
    }

    /// This sum, with the value that a total claims for it. A later total that uses a wrong claim is then not reported
    /// as a second mistake.
    pub(crate) fn written_as(self, claimed: u64) -> Self {
        Self { claimed, ..self }
    }

    /// Whether a total may be this sum, alone or with any one of `extras`, such as a handicap.
    pub(crate) fn allows(self, total: u64, extras: &[u64]) -> bool {
        let mut sums = extras.iter().chain(&[0]).map(|&extra| self.plus(extra));
        self.is_unknown || sums.any(|sum| total == sum.actual || total == sum.claimed)
    }

    /// Checks a total against this sum. A wrong total gets no fix, because the mistake may be in any of its scores.
    pub(crate) fn check(self, total: Slice<'_>, extras: &[u64]) -> Option<Problem> {
        let span = total.span();
        match grouped_number(total.text) {
            None => Some(SheetError::UnreadableSum { text: total.text.to_owned(), span }.into()),
            Some(written) if self.allows(written, extras) => None,
            Some(written) => Some(SheetError::WrongSum { written, sum: self.actual, span }.into()),
        }
    }

    /// This sum of games, with the `handicap` added as `totalling` says.
    pub(crate) fn totalled(self, totalling: Totalling, handicap: u64) -> Self {
        let each_game = handicap.saturating_mul(self.entries);
        match totalling {
            Totalling::Scratch => self,
            Totalling::HandicapEachGame => self.plus(each_game),
            Totalling::HandicapOnce => self.plus(handicap),
        }
    }

    /// Checks a total that adds the `handicap` as `totalling` says. If `totalling` is `None`, any way is accepted.
    pub(crate) fn check_with_handicap(
        self,
        total: Slice<'_>,
        handicap: Option<u64>,
        totalling: Option<Totalling>,
    ) -> Option<Problem> {
        let handicap = handicap.unwrap_or(0);
        let Some(totalling) = totalling else {
            return self.check(total, &[handicap, handicap.saturating_mul(self.entries)]);
        };
        self.totalled(totalling, handicap).check_handicap_total(self.actual, total)
    }

    /// Checks a total against this sum, which is `pins` plus a handicap.
    pub(crate) fn check_handicap_total(self, pins: u64, total: Slice<'_>) -> Option<Problem> {
        match grouped_number(total.text) {
            Some(written) if pins != self.actual && !self.allows(written, &[]) => {
                Some(SheetError::WrongHandicapTotal { written, pins, sum: self.actual, span: total.span() }.into())
            }
            _ => self.check(total, &[]),
        }
    }
}

/// By how much a figure is written too high.
pub(crate) fn excess(written: u64, right: u64) -> i64 {
    (i128::from(written) - i128::from(right)).clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// Whether two numbers differ by one digit, or by two that are swapped.
pub(crate) fn is_typo(one: u64, other: u64) -> bool {
    strsim::osa_distance(&one.to_string(), &other.to_string()) == 1
}
