//! The layout language: a short text that says where things stand in a sheet. `docs/layouts.md` teaches it.

mod ast;
mod error;
mod option;
mod parse;
mod print;
mod role;
mod saved;

pub(super) use ast::{Column, Columns, Layout, Lines, List, Range, RowRole, Rule, Source, Table, Tail, Text};
pub(super) use error::{LayoutError, Missing};
#[cfg(feature = "web")]
pub(crate) use option::role_named;
pub(super) use option::{GivenColumns, PickedRole, ROLES};
pub(crate) use parse::nodes;
pub(crate) use role::{Key, Named, Role};
pub(crate) use saved::Saved;
#[cfg(feature = "cli")]
pub(crate) use saved::is_layout_name;
