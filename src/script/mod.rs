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
#[cfg(feature = "cli")]
mod format;
mod habits;
mod hint;
mod host;
#[cfg(feature = "cli")]
mod house;
mod interpreter;
mod machine;
mod number;
mod operators;
#[cfg(feature = "cli")]
mod outline;
mod parse;
mod resolve;
mod routine;
mod scope;
mod show;
mod syntax_hint;
mod value;
mod walk;

pub use answer::Answer;
#[cfg(feature = "cli")]
pub(crate) use builtins::BUILTINS;
#[cfg(feature = "lsp")]
pub(crate) use builtins::Builtin;
#[cfg(feature = "cli")]
pub(crate) use classify::is_table_line;
#[cfg(feature = "cli")]
pub(crate) use fields::FIELDS;
#[cfg(feature = "cli")]
pub(crate) use format::format;
pub use host::Host;
#[cfg(feature = "cli")]
pub(crate) use house::House;
pub use interpreter::{Failed, Interpreter};
#[cfg(feature = "lsp")]
pub(crate) use outline::{Definition, Outline};
#[cfg(feature = "cli")]
pub(crate) use outline::{Token, outline};
#[cfg(feature = "cli")]
pub(crate) use parse::KEYWORDS;
