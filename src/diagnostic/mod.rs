//! From an error value to what the user sees.
//!
//! Each module has a thiserror enum that derives `miette::Diagnostic` and holds spans. It is flattened into a
//! [`Problem`], which a [`Source`] turns into the public [`Finding`] by adding lines, columns and an excerpt.

mod advice;
mod code;
mod error;
mod excerpt;
mod finding;
mod input;
mod label;
mod limits;
mod problem;
mod source;
mod wording;

pub(crate) use advice::{Advice, LeagueSetting, Setting};
pub use code::Code;
pub use error::Error;
pub use finding::{Finding, Severity};
pub(crate) use input::{FileKind, InputError, WorkbookCause};
pub use label::Label;
pub(crate) use limits::Limit;
pub(crate) use problem::{IntoProblem, Note, Problem, suggest_other_rules};
pub(crate) use source::Source;
pub(crate) use wording::{character_name, closest, count, join_with, quote, shell_quoted, visible, whose};
