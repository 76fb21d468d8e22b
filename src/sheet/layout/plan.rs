use std::ops::Range;
use std::rc::Rc;

use compact_str::CompactString;

use super::grid::Layout;
use super::tail::Tail;
use crate::sheet::entry::GameKind;
use crate::sheet::unit::Unit;
use crate::syntax::Span;

/// How one table, or one run of lines, is read.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The game of whatever is read as a line, and how it is written.
    pub(crate) game: GameKind,
    pub(crate) notation: Notation,
    pub(crate) rows: Rows,
    /// Empty where there is no header.
    pub(crate) headers: Vec<String>,
    /// Whose entries they all are, on a worksheet for each bowler.
    pub(crate) label: Option<CompactString>,
}

/// What a line holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// A whole game, hand or word.
    Entries,
    /// That, or else some games' scores.
    Scores(Tail),
    /// One ball.
    Balls,
    /// A letter table, and what it converts to.
    Conversions,
}

#[derive(Clone, Debug)]
pub(crate) enum Rows {
    /// Each row is read as a line of text.
    AsLines,
    Grid(Box<Layout>),
    /// Tables side by side.
    Blocks(Vec<(Block, Rc<Plan>)>),
    /// One finding has said why none of them is scored.
    Skipped,
}

/// The columns of one of several tables that stand side by side.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    /// How many columns on the left are about all of them, as a date may be.
    pub(crate) shared: usize,
    pub(crate) own: Range<usize>,
}

impl Plan {
    pub(crate) fn lines(game: GameKind) -> Self {
        Self { game, notation: Notation::Entries, rows: Rows::AsLines, headers: Vec::new(), label: None }
    }

    pub(crate) fn grid(layout: Layout, headers: Vec<String>) -> Self {
        let game = layout.game;
        Self { rows: Rows::Grid(Box::new(layout)), headers, ..Self::lines(game) }
    }

    pub(crate) fn layout(&self) -> Option<&Layout> {
        if let Rows::Grid(layout) = &self.rows { Some(layout) } else { None }
    }
}

impl Block {
    pub(crate) fn has(&self, column: usize) -> bool {
        column < self.shared || self.own.contains(&column)
    }

    /// A row with the other blocks' cells emptied, unless that leaves nothing of its own.
    pub(crate) fn part_of(&self, row: &Unit) -> Option<Unit> {
        let cell = |column| match row.cell(column).span() {
            span if self.has(column) => span,
            span => Span::new(span.start(), span.start()),
        };
        let end = self.own.end.min(row.width());
        let has_own = (self.own.start..end).any(|column| !row.cell(column).is_empty());
        has_own.then(|| row.excerpt((0..end).map(cell)))
    }
}
