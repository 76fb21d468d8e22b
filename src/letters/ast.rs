//! What was written, whichever way round: every form comes down to groups of tiles with their points.

use std::borrow::Cow;

use super::error::LetterError;
use crate::syntax::{Slice, Span, SyntaxError};

#[derive(Debug, Default)]
pub(super) struct Document<'a> {
    pub(super) groups: Vec<Group<'a>>,
    /// What could not be read.
    pub(super) errors: Vec<LetterError>,
    /// Titles and other text that is no part of the table.
    pub(super) prose: Vec<Span>,
}

#[derive(Debug)]
pub(super) struct Group<'a> {
    /// As written: it may be no number at all.
    pub(super) points: &'a str,
    pub(super) tiles: Vec<Tile<'a>>,
}

#[derive(Debug)]
pub(super) struct Tile<'a> {
    /// Without its quotes or brackets.
    pub(super) written: &'a str,
    /// With any escapes undone.
    pub(super) text: Cow<'a, str>,
    /// How many the set has, if that is given.
    pub(super) count: Option<u64>,
    /// Whether the form leaves no doubt that this is one tile, and not a string of them.
    pub(super) is_one: bool,
}

impl<'a> Tile<'a> {
    pub(super) fn new(written: &'a str) -> Self {
        Self { written, text: Cow::Borrowed(written), count: None, is_one: false }
    }

    pub(super) fn one(self) -> Self {
        Self { is_one: true, ..self }
    }
}

impl Document<'_> {
    pub(super) fn syntax_error(&mut self, source: Slice<'_>, stuck: SyntaxError<'_>) {
        self.errors.push(LetterError::Syntax { expected: stuck.expected, span: stuck.span(source) });
    }
}
