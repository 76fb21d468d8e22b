//! The product, tested from outside: through its library and its command.

mod answers;
mod bowling;
mod cli;
mod data;
mod diagnostics;
mod docs;
mod documents;
mod layouts;
mod letters;
mod poker;
mod properties;
mod reading;
mod reading_properties;
mod repl;
mod reports;
mod scripts;
mod sheets;
mod support;
mod tables;
mod workbooks;
