//! The product, tested from outside: through its library and its command.

mod answers;
mod boards;
mod bowling;
mod cli;
mod data;
mod diagnostics;
mod docs;
mod documents;
mod doors;
mod formatting;
mod generate;
mod habits;
mod layout_commands;
mod layout_properties;
mod layouts;
mod league;
mod letters;
#[cfg(feature = "lsp")]
mod lsp;
mod page;
mod poker;
mod properties;
mod reading;
mod reading_properties;
mod recaps;
mod repl;
mod reports;
mod rulebooks;
mod scripts;
mod seasons;
mod sheets;
mod support;
mod tables;
mod warnings;
mod workbooks;
