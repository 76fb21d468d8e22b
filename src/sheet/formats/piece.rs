//! What a format yields, and a way to look ahead in it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::json::Document;
use super::unit::Unit;
use crate::diagnostic::Finding;

pub(crate) type Pieces<'r> = Box<dyn Iterator<Item = Piece> + 'r>;

/// One item that a format yields. Blank lines and rows are left out.
#[derive(Debug)]
pub(crate) enum Piece {
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code, reason = "only workbooks have sections"))]
    Section(Section),
    Unit(Unit),
    /// A whole document, or one line of JSON Lines.
    Document(Document),
    /// Something that could not be made a unit, and why.
    Unreadable(Finding),
    /// A note or a warning.
    Remark(Finding),
    /// The first line that was not UTF-8. This warning only matters where letters are scored.
    GuessedEncoding(Finding),
}

/// The start of a worksheet, or of one of a document's lists. Each is summed by itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    pub(crate) name: Option<Arc<str>>,
    /// Whether the input has other sections that are not empty.
    pub(crate) has_siblings: bool,
    pub(crate) is_hidden: bool,
}

impl Piece {
    pub(crate) fn as_unit(&self) -> Option<&Unit> {
        if let Self::Unit(unit) = self { Some(unit) } else { None }
    }

    pub(crate) fn into_unit(self) -> Option<Unit> {
        if let Self::Unit(unit) = self { Some(unit) } else { None }
    }

    fn size(&self) -> usize {
        match self {
            Self::Unit(unit) => unit.text().text.len(),
            Self::Document(document) => document.text().text.len(),
            _ => 0,
        }
    }
}

/// A stream of pieces, with look-ahead.
pub(crate) struct Input<'r> {
    pieces: Pieces<'r>,
    ahead: VecDeque<Piece>,
}

impl<'r> Input<'r> {
    /// A sample is limited in pieces and in bytes, so that any input can be streamed.
    pub(crate) const SAMPLE_PIECES: usize = 250;
    const SAMPLE_BYTES: usize = 1 << 20;

    pub(crate) fn new(pieces: Pieces<'r>) -> Self {
        Self { pieces: Box::new(pieces.fuse()), ahead: VecDeque::new() }
    }

    /// The piece at this distance, from 0, if it is a unit.
    pub(crate) fn peek(&mut self, distance: usize) -> Option<&Unit> {
        while self.ahead.len() <= distance {
            self.ahead.push_back(self.pieces.next()?);
        }
        self.ahead[distance].as_unit()
    }

    /// The next pieces, up to the next section.
    pub(crate) fn sample(&mut self) -> impl Iterator<Item = &Piece> + Clone {
        let is_section = |piece: &Piece| matches!(piece, Piece::Section(_));
        let mut bytes: usize = self.ahead.iter().map(Piece::size).sum();
        while self.ahead.len() < Self::SAMPLE_PIECES
            && bytes < Self::SAMPLE_BYTES
            && !self.ahead.back().is_some_and(is_section)
        {
            let Some(piece) = self.pieces.next() else { break };
            bytes += piece.size();
            self.ahead.push_back(piece);
        }
        self.ahead.iter().take_while(move |piece| !is_section(piece))
    }
}

impl Iterator for Input<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        self.ahead.pop_front().or_else(|| self.pieces.next())
    }
}
