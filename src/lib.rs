//! Scores bowling games, poker hands and letter tables as people write them, and points at every mistake.
//!
//! ```
//! fn main() -> miette::Result<()> {
//!     let game: kata::Game = "X 7/ 9- X -8 8/ -6 X X X81".parse()?;
//!     assert_eq!(game.score(), 167);
//!     Ok(())
//! }
//! ```
//!
//! | to | use |
//! |---|---|
//! | get a value, or an [`Error`] | `str::parse`, for a [`Game`], [`Hand`], [`Showdown`], [`Table`] or [`Card`] |
//! | give [`Options`], and get warnings too | [`bowling`], [`poker`], [`showdown`], [`table`] and [`word`] |
//! | see what was written, and where | the trees of [`parse`] |
//! | read a whole sheet, of any shape | a [`Reader`] |
//! | get a season's standings | a [`League`] |
//! | run `.kata` scripts and REPL entries | an [`Interpreter`] |
//!
//! Each reports mistakes as [`Finding`]s, which are [`miette`] diagnostics.
//!
//! ```
//! let outcome = kata::bowling("X 7/ 87 X -8 8/ -6 X X X81", &kata::Options::default());
//! let finding = &outcome.findings()[0];
//! assert_eq!(finding.kind(), kata::Code::BowlingTooManyPins);
//! assert_eq!(finding.code(), "bowling::too_many_pins");
//! assert_eq!(finding.to_string(), "frame 3 knocks down 15 pins");
//! assert_eq!(finding.labels()[0].start(), (1, 6));
//! ```
//!
//! # Features
//!
//! Three are on by default. `cli` builds the `kata` binary and its terminal; `lsp` adds the language server to it;
//! `xlsx` reads Excel and ods workbooks. `web` and `fuzzing` serve kata's own page and tests, and add nothing to the
//! API.

// Many helpers are used only by the command line. A build with the `cli` feature still reports all dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

/// Runs the README's examples as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod bowling;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod generate;
mod league;
mod letters;
#[cfg(feature = "lsp")]
mod lsp;
pub mod parse;
mod poker;
#[cfg(any(feature = "cli", feature = "web"))]
mod render;
#[cfg(any(feature = "cli", feature = "web"))]
mod repl;
mod script;
mod sheet;
mod syntax;
#[cfg(feature = "web")]
mod web;

pub use bowling::{Frame, FrameKind, Game, Rules};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use diagnostic::{Code, Error, Finding, Label, Severity};
pub use league::{BowlerStanding, League, Standings, TeamStanding};
pub use letters::{Language, Table, Word};
pub use poker::{Card, Category, Hand, Rank, Showdown, Suit};
pub use script::{Answer, Failed, Host, HostValue, Interpreter};
pub use sheet::{Entry, GameKind, Item, Options, Outcome, Reader, Scored, bowling, poker, showdown, table, word};
#[cfg(feature = "web")]
#[doc(hidden)]
pub use web::Session;
