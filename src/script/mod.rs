//! The `.kata` language.
//!
//! [`parse`] gives an AST, [`resolve`] turns its names into slots and reports what can be known before running,
//! [`emit`] flattens the resulting [`code`] into a [`routine`], and the [`machine`] runs that.

mod answer;
mod ast;
mod builtin;
mod builtins;
mod classify;
mod code;
mod compare;
mod difference;
mod emit;
mod error;
mod fields;
mod foreign_names;
mod format;
mod hint;
mod host;
mod host_value;
mod house;
mod imports;
mod interpreter;
mod machine;
mod number;
mod operators;
mod outline;
mod parse;
mod resolve;
mod routine;
mod runtime;
mod scope;
mod show;
mod syntax_hint;
mod syntax_problem;
mod tabulate;
mod tree;
mod value;
mod vocabulary;
mod walk;
mod warnings;

pub use answer::Answer;
#[cfg(feature = "lsp")]
pub(crate) use builtin::Builtin;
pub(crate) use builtins::BUILTINS;
pub(crate) use builtins::meant as meant_function;
#[cfg(feature = "cli")]
pub(crate) use classify::is_table_line;
pub(crate) use fields::FIELDS;
pub(crate) use format::format;
pub use host::Host;
pub use host_value::HostValue;
pub(crate) use house::house_rules;
#[cfg(feature = "web")]
pub(crate) use house::survey_house_rules;
pub(crate) use interpreter::ENTRY;
pub use interpreter::{Failed, Interpreter};
#[cfg(feature = "lsp")]
pub(crate) use outline::{Definition, Outline};
pub(crate) use outline::{Token, outline};
pub(crate) use parse::KEYWORDS;
pub(crate) use tree::ScriptTree;

/// Whether a file's name says that it is a script.
pub(crate) fn is_script_name(path: impl AsRef<std::path::Path>) -> bool {
    path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("kata"))
}
