//! The forms in which a game can be written. The form is kept so that the game can be read again with a fix applied.

use super::cells::{self, FrameCells};
use super::diagnose::Diagnosis;
use super::rules::{FRAMES, Rules};
use super::{line, parse};
use crate::syntax::Slice;

/// How a game is written (one line, cells or lists), and where its frames are in the source.
#[derive(Debug)]
pub(super) enum GameShape<'a> {
    Line,
    Cells(Box<[FrameCells<'a>; FRAMES]>),
    Lists(Vec<Slice<'a>>),
}

impl<'a> GameShape<'a> {
    pub(super) fn diagnose(&self, source: Slice<'a>, rules: Rules, partial: bool) -> Diagnosis<'a> {
        match self {
            Self::Line => line::diagnose(parse::game(source, rules), rules, partial),
            Self::Cells(cells) => cells::diagnose_cells(source, cells, rules, partial),
            Self::Lists(lists) => cells::diagnose_lists(source, lists, rules, partial),
        }
    }

    /// A copy of this shape for another source text. `moved` gives each part's place in that text.
    pub(super) fn map<'b>(&self, moved: impl Fn(&Slice<'a>) -> Slice<'b>) -> GameShape<'b> {
        match self {
            Self::Line => GameShape::Line,
            Self::Cells(cells) => {
                GameShape::Cells(Box::new(cells.each_ref().map(|frame| frame.iter().map(&moved).collect())))
            }
            Self::Lists(lists) => GameShape::Lists(lists.iter().map(moved).collect()),
        }
    }
}
