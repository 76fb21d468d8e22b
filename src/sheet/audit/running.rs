//! One column's sum, block by block.

use smallvec::SmallVec;

use super::sum::Sum;

/// The rows that a total may be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    SinceTotal,
    /// Since the last header or title, where the block above had no total.
    Block,
    /// Those of the total just above, as when `Total` follows `Scratch`.
    Last,
    All,
}

/// What some rows add up to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub(super) pins: Sum,
    /// The bowlers' own handicaps, for each game and once each.
    pub(super) handicaps: Sum,
    pub(super) handicaps_once: Sum,
    /// From a row of handicaps below the bowlers.
    pub(super) team_handicap: Option<Sum>,
}

impl Block {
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

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Running {
    pub(super) open: Block,
    /// The blocks above it that had no total.
    earlier: Block,
    pub(super) last: Block,
    /// All that had a total, but for the last.
    before_last: Block,
}

impl Running {
    pub(super) fn within(&self, scope: Scope) -> Block {
        match scope {
            Scope::SinceTotal => self.earlier.merged(self.open),
            Scope::Block => self.open,
            Scope::Last => self.last,
            Scope::All => self.before_last.merged(self.last),
        }
    }

    /// What a total here may be about, the likeliest first.
    pub(super) fn scopes(&self) -> &'static [Scope] {
        match (self.earlier.pins.entries(), self.open.pins.entries()) {
            (0, 0) => &[Scope::Last, Scope::All],
            (0, _) | (_, 0) => &[Scope::SinceTotal],
            _ => &[Scope::SinceTotal, Scope::Block],
        }
    }

    pub(super) fn start_block(&mut self) {
        self.earlier = self.earlier.merged(std::mem::take(&mut self.open));
    }

    /// Ends the rows that a first total was about.
    pub(super) fn close(&mut self, scope: Scope) {
        let passed_over = if scope == Scope::Block { self.earlier } else { Block::default() };
        *self = Self {
            last: self.within(scope),
            before_last: self.within(Scope::All).merged(passed_over),
            ..Self::default()
        };
    }
}
