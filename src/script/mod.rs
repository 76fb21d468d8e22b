//! The `.kata` language.
//!
//! [`parse`] gives an AST, [`resolve`] turns its names into slots and reports what can be known before running,
//! [`emit`] flattens the resulting [`code`] into a [`routine`], and the [`machine`] runs that.

mod answer;
mod ast;
mod builtins;
mod classify;
mod code;
mod compare;
mod difference;
mod emit;
mod error;
mod fields;
#[cfg(feature = "frontend")]
mod format;
mod habits;
mod hint;
mod host;
#[cfg(feature = "frontend")]
mod house;
mod interpreter;
mod machine;
mod number;
mod operators;
#[cfg(feature = "frontend")]
mod outline;
mod parse;
mod resolve;
mod routine;
mod scope;
mod show;
mod syntax_hint;
mod syntax_problem;
mod value;
mod walk;

pub use answer::Answer;
#[cfg(feature = "frontend")]
pub(crate) use builtins::BUILTINS;
#[cfg(feature = "lsp")]
pub(crate) use builtins::Builtin;
#[cfg(feature = "cli")]
pub(crate) use classify::is_table_line;
#[cfg(feature = "frontend")]
pub(crate) use fields::FIELDS;
#[cfg(feature = "frontend")]
pub(crate) use format::format;
pub use host::Host;
#[cfg(feature = "frontend")]
pub(crate) use house::house_rules;
pub use interpreter::{Failed, Interpreter};
#[cfg(feature = "lsp")]
pub(crate) use outline::{Definition, Outline};
#[cfg(feature = "frontend")]
pub(crate) use outline::{Token, outline};
#[cfg(feature = "frontend")]
pub(crate) use parse::KEYWORDS;

/// Whether a file's name says that it is a script.
#[cfg(feature = "frontend")]
pub(crate) fn is_script_name(path: impl AsRef<std::path::Path>) -> bool {
    path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("kata"))
}
