//! One column's sum, block by block.

use smallvec::SmallVec;

use super::sum::Sum;

/// The rows that a total may cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TotalScope {
    SinceTotal,
    /// The rows since the last header or title, when the block above had no total.
    Block,
    /// The same rows as the total just above, as when `Total` follows `Scratch`.
    Last,
    All,
}

/// What some rows add up to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BlockSums {
    pub(super) pins: Sum,
    /// The sum of the bowlers' own handicaps: counted for each game, and counted once for each bowler.
    pub(super) handicaps: Sum,
    pub(super) handicaps_once: Sum,
    /// From a row of handicaps below the bowlers.
    pub(super) team_handicap: Option<Sum>,
}

impl BlockSums {
    fn merged(mut self, other: Self) -> Self {
        self.pins.merge(other.pins);
        self.handicaps.merge(other.handicaps);
        self.handicaps_once.merge(other.handicaps_once);
        self.team_handicap = self.team_handicap.into_iter().chain(other.team_handicap).reduce(Sum::and);
        self
    }

    /// What a total with handicap may be, the likeliest first.
    pub(super) fn with_handicap(self) -> SmallVec<[Sum; 2]> {
        match self.team_handicap {
            Some(handicap) => [self.pins.and(handicap)].into_iter().collect(),
            None => [self.pins.and(self.handicaps), self.pins.and(self.handicaps_once)].into(),
        }
    }
}

/// One column's sums: for the current block, and for earlier blocks with and without a total.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ColumnSums {
    pub(super) open: BlockSums,
    /// The blocks above it that had no total.
    earlier: BlockSums,
    pub(super) last: BlockSums,
    /// All the blocks that had a total, except the last.
    before_last: BlockSums,
}

impl ColumnSums {
    pub(super) fn within(&self, scope: TotalScope) -> BlockSums {
        match scope {
            TotalScope::SinceTotal => self.earlier.merged(self.open),
            TotalScope::Block => self.open,
            TotalScope::Last => self.last,
            TotalScope::All => self.before_last.merged(self.last),
        }
    }

    /// The rows that a total here may cover, the likeliest first.
    pub(super) fn scopes(&self) -> &'static [TotalScope] {
        match (self.earlier.pins.entries(), self.open.pins.entries()) {
            (0, 0) => &[TotalScope::Last, TotalScope::All],
            (0, _) | (_, 0) => &[TotalScope::SinceTotal],
            _ => &[TotalScope::SinceTotal, TotalScope::Block],
        }
    }

    pub(super) fn start_block(&mut self) {
        self.earlier = self.earlier.merged(std::mem::take(&mut self.open));
    }

    /// Closes the rows in `scope` after their first total, so that the next rows start a new sum.
    pub(super) fn close(&mut self, scope: TotalScope) {
        let passed_over = if scope == TotalScope::Block { self.earlier } else { BlockSums::default() };
        *self = Self {
            last: self.within(scope),
            before_last: self.within(TotalScope::All).merged(passed_over),
            ..Self::default()
        };
    }
}
