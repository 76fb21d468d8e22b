//! A plan as a value: which game is read, and which columns hold what. The planner makes it, and the judge follows it.

mod columns;
mod grid;
mod option;
mod plan;
mod role;
mod roles;
mod tail;
mod vocabulary;

pub(crate) use columns::Columns;
pub(super) use columns::ROLES;
pub(super) use grid::{Body, FrameColumns, Layout, Misfit, SpreadColumns, TileColumns};
pub(super) use plan::{Block, Notation, Plan, Rows};
pub(super) use role::{Basis, Column, Night, Role, Totalling};
pub(super) use tail::Tail;
#[cfg(feature = "cli")]
pub(crate) use vocabulary::is_label_header;
pub(super) use vocabulary::{
    Term, header_word, is_also_name, is_numbering, is_persons_name, meaning, near_meanings, term, words,
};
