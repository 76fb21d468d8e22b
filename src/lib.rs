//! Scores bowling games, poker hands and letter tables as people write them, and points at every mistake.
//!
//! There are three ways in:
//!
//! - [`bowling`], [`poker`], [`table`] and [`word`] read one piece of text.
//! - A [`Reader`] reads a whole sheet, of any shape.
//! - An [`Interpreter`] runs `.kata` scripts and REPL entries.
//!
//! Each reports mistakes as [`Finding`]s, which are [`miette`] diagnostics.
//!
//! ```
//! let outcome = kata::bowling("X 7/ 87 X -8 8/ -6 X X X81", &kata::Options::default());
//! let finding = &outcome.findings()[0];
//! assert_eq!(finding.code(), "bowling::too_many_pins");
//! assert_eq!(finding.to_string(), "frame 3 knocks down 15 pins");
//! assert_eq!(finding.labels()[0].start(), (1, 6));
//! ```
//!
//! # Features
//!
//! Three are on by default. `cli` builds the `kata` binary and its terminal; `lsp` adds the language server to it; `xlsx`
//! reads Excel and ods workbooks. `web`, `frontend` and `fuzzing` serve kata's own page and tests, and add nothing to the API.

mod bowling;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod generate;
#[cfg(feature = "frontend")]
mod league;
mod letters;
#[cfg(feature = "lsp")]
mod lsp;
mod poker;
#[cfg(feature = "frontend")]
mod render;
#[cfg(feature = "frontend")]
mod repl;
mod script;
mod sheet;
mod syntax;
#[cfg(feature = "web")]
mod web;

pub use bowling::{Game, Rules};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use diagnostic::{Finding, Label, Severity};
pub use letters::{Language, Table, Word};
pub use poker::{Category, Hand, Showdown};
pub use script::{Answer, Failed, Host, Interpreter};
pub use sheet::{Entry, GameKind, Item, Options, Outcome, Reader, Scored, bowling, poker, table, word};
#[cfg(feature = "web")]
#[doc(hidden)]
pub use web::Desk;
