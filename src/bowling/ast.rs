//! The syntax tree of a game. It has no frames, because they depend on the rules.

use smallvec::SmallVec;

use crate::syntax::{Slice, Span};

/// A game that was written as one piece of text.
#[derive(Clone, Debug)]
pub(crate) struct Rolls<'a> {
    pub(super) source: Slice<'a>,
    pub(super) marks: Marks,
    /// Whether its separators divide balls, frames or pin counts.
    pub(super) spacing: Spacing,
}

/// What the separators of a line separate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// There are no separators, or there is one between all the balls, so they say nothing about frames.
    Balls,
    /// They separate frames, so no frame before the tenth has a separator inside it.
    Frames,
    /// They separate pin counts, where `10` is one ball and a spare needs no `/`.
    Counts,
}

/// What a mark says about its ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symbol {
    /// A number, which may be more than the pins in a rack.
    Pins(u8),
    /// `S8`: these pins fell, and left a split.
    Split(u8),
    /// `H`: a first ball of five-pin.
    Letter(Letter),
    /// `-`
    Miss,
    /// `G`
    Gutter,
    /// `F`
    Foul,
    /// `X`
    Strike,
    /// `/`
    Spare,
    /// Text that the grammar could not read.
    Unknown,
}

/// Five-pin's name for a first ball, which depends on the pins that it leaves standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Letter {
    /// `H`
    Headpin,
    /// `S`
    Split,
    /// `C`
    ChopOff,
    /// `A`
    Aces,
    /// `L`
    LeftCorner,
    /// `R`
    RightCorner,
}

impl Letter {
    pub(super) const ALL: [Self; 6] =
        [Self::Headpin, Self::Split, Self::ChopOff, Self::Aces, Self::LeftCorner, Self::RightCorner];

    pub(super) fn glyph(self) -> char {
        ['H', 'S', 'C', 'A', 'L', 'R'][self as usize]
    }

    pub(super) fn pins(self) -> u8 {
        [5, 8, 10, 11, 13, 13][self as usize]
    }
}

impl Symbol {
    /// Whether it says only that no pin fell. A foul says more, so it does not count.
    pub(super) fn is_zero(self) -> bool {
        matches!(self, Self::Pins(0) | Self::Miss | Self::Gutter)
    }
}

/// One ball as it was written, with its position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) symbol: Symbol,
    /// Whether a separator, or the start of the text, stands before it.
    pub(super) starts_field: bool,
    pub(super) span: Span,
}

impl Mark {
    pub(super) fn is_unknown(&self) -> bool {
        self.symbol == Symbol::Unknown
    }
}

/// Up to three marks (one frame) are stored inline. Room for a whole game would cost more to copy than to allocate.
pub(super) type Marks = SmallVec<[Mark; 3]>;

/// The span that covers all of `marks`.
pub(super) fn span_of(marks: &[Mark]) -> Span {
    marks.iter().map(|mark| mark.span).reduce(Span::to).unwrap_or_default()
}

/// Splits `marks` into fields: the groups between separators.
pub(super) fn fields(marks: &[Mark]) -> impl Iterator<Item = &[Mark]> + Clone {
    marks.chunk_by(|_, next| !next.starts_field)
}

pub(super) fn symbols(marks: &[Mark]) -> impl Iterator<Item = Symbol> + Clone {
    marks.iter().map(|mark| mark.symbol)
}

pub(super) fn has(marks: &[Mark], symbol: Symbol) -> bool {
    marks.iter().any(|mark| mark.symbol == symbol)
}
