//! What was written. Frames are not here, because they depend on the rules.

use smallvec::SmallVec;

use crate::syntax::Span;

/// What a mark says about its ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    /// A miss is 0. A pin count may be over 10, which the lane refuses.
    Pins(u8),
    Strike,
    Spare,
    Foul,
    /// Text that the grammar could not read.
    Unknown,
}

impl Symbol {
    /// The symbol's column in the lane's table. Every count over 10 shares one.
    #[inline]
    pub(super) fn index(self) -> usize {
        // Two matches compile to arithmetic, where one would become a jump that is often mispredicted.
        let kind = match self {
            Self::Pins(_) => 0,
            Self::Strike => 1,
            Self::Spare => 2,
            Self::Foul => 3,
            Self::Unknown => 4,
        };
        let pins = if let Self::Pins(pins) = self { pins } else { u8::MAX };
        kind + usize::from(pins.min(11))
    }

    pub(super) const fn at(index: usize) -> Self {
        match index {
            ..=11 => Self::Pins(index as u8),
            12 => Self::Strike,
            13 => Self::Spare,
            14 => Self::Foul,
            _ => Self::Unknown,
        }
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

pub(super) fn fields(marks: &[Mark]) -> impl Iterator<Item = &[Mark]> {
    marks.chunk_by(|_, next| !next.starts_field)
}
