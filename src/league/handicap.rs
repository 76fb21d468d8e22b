//! The handicap formula. Its result is rounded down.

/// A handicap: `percent` of the amount by which an average is below `base`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    pub(crate) percent: u64,
    pub(crate) base: u64,
}

impl Handicap {
    pub(super) fn at(self, average: u64) -> u64 {
        self.hundredths_at(average) / 100
    }

    pub(super) fn hundredths_at(self, average: u64) -> u64 {
        self.base.saturating_sub(average) * self.percent
    }
}
