//! The likely cause of a wrong running total, in words.

use std::fmt::{self, Display};

use thiserror::Error;

use super::ast::Symbol;
use crate::diagnostic::{join_with, quote};
use crate::syntax::Slice;

/// More changes than this would not help the reader.
const CHANGES_SHOWN: usize = 3;

/// Where the mistake seems to be.
#[derive(Debug, Error)]
pub(super) enum BlamedPart<'a> {
    #[error("{0}{1}")]
    Addition(TotalCause, LaterTotals),
    #[error("every total agrees if {}", either(_0))]
    Mark(Vec<MarkChange<'a>>),
    #[error("{}{}. Or a mark is wrong: every total agrees if {}", _0, _1, either(_2))]
    AdditionOrMark(TotalCause, LaterTotals, Vec<MarkChange<'a>>),
    #[error("{mistakes} totals from frame {frame} on do not fit; check that the marks are this game's")]
    OtherGame { mistakes: usize, frame: u8 },
}

fn either(changes: &[MarkChange<'_>]) -> String {
    join_with("or", changes.iter().take(CHANGES_SHOWN))
}

/// The likeliest reason why one total is wrong.
#[derive(Clone, Copy, Debug, Error)]
pub(super) enum TotalCause {
    #[error("this is not a number")]
    NotANumber,
    #[error("the strike's bonus seems to be missing: it also earns the next two balls")]
    StrikeBonus,
    #[error("half of the strike's bonus seems to be missing: it earns the next two balls, not one")]
    HalfStrikeBonus,
    #[error("the spare's bonus seems to be missing: it also earns the next ball")]
    SpareBonus,
    #[error("two digits look swapped")]
    SwappedDigits,
    #[error("a digit looks dropped")]
    DroppedDigit,
    #[error("there seems to be a digit too many")]
    ExtraDigit,
    #[error("the total before it is repeated, without the {score} of frame {frame}")]
    Repeated { frame: u8, score: i64 },
    #[error("this total looks mistyped")]
    Mistyped,
    #[error("{added} was added for frame {frame}, which scores {score}")]
    Misadded { added: i64, frame: u8, score: i64 },
}

/// What a mistake means for the totals after it. It displays as a clause to follow the [`TotalCause`].
#[derive(Clone, Copy, Debug, Error)]
pub(super) enum LaterTotals {
    #[error("")]
    Unclear,
    #[error("; the later totals are right")]
    Right,
    #[error("; take {0} from this total and the later ones")]
    TooHigh(i64),
    #[error("; add {0} to this total and the later ones")]
    TooLow(i64),
}

/// A suggested replacement for one mark.
#[derive(Clone, Copy, Debug)]
pub(super) struct MarkChange<'a> {
    pub(super) frame: u8,
    pub(super) written: Slice<'a>,
    pub(super) symbol: Symbol,
}

impl MarkChange<'_> {
    pub(super) fn spelling(&self) -> String {
        match self.symbol {
            Symbol::Pins(pins @ 1..) => pins.to_string(),
            Symbol::Strike => "X".to_owned(),
            Symbol::Spare => "/".to_owned(),
            _ => "-".to_owned(),
        }
    }
}

impl Display for MarkChange<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} in frame {} is `{}`", quote(self.written.text), self.frame, self.spelling())
    }
}
