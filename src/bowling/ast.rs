//! What was written. Frames are not here, because they depend on the rules.

use smallvec::SmallVec;

use crate::syntax::Span;

/// What a mark says about its ball: 0 to 10 pins, or one of the constants.
///
/// It is a number and no enum, so that the lane can index its table without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symbol(pub(super) u8);

impl Symbol {
    /// Any count over 10, which the lane refuses.
    pub(super) const TOO_MANY: Self = Self(11);
    pub(super) const STRIKE: Self = Self(12);
    pub(super) const SPARE: Self = Self(13);
    pub(super) const FOUL: Self = Self(14);
    /// Text that the grammar could not read.
    pub(super) const UNKNOWN: Self = Self(15);

    /// Whether it gives the pins as a number.
    pub(super) fn is_count(self) -> bool {
        self.0 <= Self::TOO_MANY.0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) symbol: Symbol,
    pub(super) split: bool,
    /// Whether a separator, or the start of the line, stands before it.
    pub(super) starts_field: bool,
    pub(super) span: Span,
}

/// A game has at most 21 balls, so a clean line stays off the heap.
pub(super) type Marks = SmallVec<[Mark; 24]>;

/// What the separators of a line stand between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Nothing, or every ball: they say nothing about frames.
    Balls,
    /// Frames: none before the tenth is split.
    Frames,
    /// Pin counts, where `10` is one ball and a spare needs no `/`.
    Counts,
}

/// The text under a run of marks.
pub(super) fn span_of(marks: &[Mark]) -> Span {
    marks.iter().map(|mark| mark.span).reduce(Span::to).unwrap_or_default()
}

/// The marks from `first` on, each with its index.
pub(super) fn numbered(marks: &[Mark], first: usize) -> impl Iterator<Item = (usize, Mark)> {
    marks.iter().copied().enumerate().skip(first)
}

pub(super) fn fields(marks: &[Mark]) -> impl Iterator<Item = &[Mark]> {
    marks.chunk_by(|_, next| !next.starts_field)
}
