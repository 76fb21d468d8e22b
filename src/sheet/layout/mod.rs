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
pub(super) use columns::{PickedRole, ROLES, apply_picked_roles};
pub(super) use grid::{Body, FrameColumns, Layout, Misfit, SpreadColumns, TileColumns};
pub(super) use plan::{Block, Notation, Plan, Rows};
pub(crate) use role::Role;
pub(super) use role::{Basis, Column, Night, Totalling};
pub(super) use tail::Tail;
#[cfg(feature = "frontend")]
pub(crate) use vocabulary::is_label_header;
pub(super) use vocabulary::{
    Term, header_word, is_also_name, is_numbering, is_persons_name, meaning, near_meanings, term, words,
};
