//! The parts of the REPL that the terminal and the page share: its commands, its completion and its hint.

mod commands;
pub(crate) mod complete;
mod hint;

pub(crate) use commands::{Task, describe_loaded, take};
pub(crate) use hint::game_hint;

use crate::script::Interpreter;

/// Whether an entry that is being typed goes on after this line.
pub(crate) fn needs_more(entry: &str, interpreter: &Interpreter) -> bool {
    // Two empty lines end an entry whatever it lacks, so that nobody is stuck in one.
    !entry.starts_with(':') && !entry.ends_with("\n\n") && interpreter.needs_more(entry)
}
