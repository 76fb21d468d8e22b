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
pub(super) use option::{GivenColumns, ROLES};
pub(crate) use parse::nodes;
#[cfg(feature = "web")]
pub(super) use parse::parse;
pub(crate) use role::{Key, Named, Role};
pub(crate) use saved::Saved;
pub(crate) use saved::is_layout_name;
