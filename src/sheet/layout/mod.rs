//! The layout language: a short text that says where things stand in a sheet. `docs/layouts.md` teaches it.

mod ast;
mod error;
mod option;
mod parse;
mod print;
mod role;
mod saved;

pub(super) use ast::{
    ColumnName, ColumnStatement, KeySource, Layout, LayoutTable, LineKind, List, QuotedText, Range, RowRole, Rule, Tail,
};
pub(super) use error::{LayoutError, MissingPart};
pub(super) use option::{GivenColumns, ROLES};
pub(crate) use parse::nodes;
#[cfg(feature = "web")]
pub(super) use parse::parse;
pub(crate) use role::{Key, Named, Role};
pub(crate) use saved::SavedLayout;
pub(crate) use saved::is_layout_name;
