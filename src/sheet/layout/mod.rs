//! A plan as a value: which game is read, and which columns hold what. The planner makes it, and the judge follows it.

mod columns;
mod grid;
mod role;
mod vocabulary;

pub(crate) use columns::Columns;
pub(super) use columns::ROLES;
pub(super) use grid::{Body, FrameColumns, Layout, Misfit, TileColumns};
pub(super) use role::{Basis, Column, Role};
#[cfg(feature = "cli")]
pub(crate) use vocabulary::is_label_header;
pub(super) use vocabulary::{Term, header_word, is_also_name, is_numbering, meaning, near_meanings, term, words};

use super::entry::GameKind;

/// How one table, or one run of lines, is read.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The game of whatever is read as a line.
    pub(super) game: GameKind,
    pub(super) rows: Rows,
    /// Empty where there is no header.
    pub(super) headers: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Rows {
    /// Each row is read as a line of text.
    AsLines,
    Grid(Box<Layout>),
    /// One finding has said why none of them is scored.
    Skipped,
}

impl Plan {
    pub(super) fn lines(game: GameKind) -> Self {
        Self { game, rows: Rows::AsLines, headers: Vec::new() }
    }

    pub(super) fn layout(&self) -> Option<&Layout> {
        if let Rows::Grid(layout) = &self.rows { Some(layout) } else { None }
    }
}
