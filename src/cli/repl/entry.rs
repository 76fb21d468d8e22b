//! One entry, however it arrived.

use std::sync::atomic::AtomicBool;

use super::commands::{self, Next};
use crate::cli::console::Console;
use crate::cli::eval::evaluate;
use crate::cli::{Abort, Done};
use crate::render::entry::Detail;
use crate::script::Interpreter;

/// Carries out one entry. Only an error in the output ends the REPL.
pub(super) fn enter(
    entry: &str,
    interpreter: &mut Interpreter,
    console: &mut Console,
    interrupt: Option<&AtomicBool>,
) -> Done<Next> {
    // Only a person can interrupt, and a person wants the working.
    let detail = if interrupt.is_some() { Detail::Working } else { Detail::Score };
    let done = match command_in(entry.trim(), interpreter) {
        Some(command) => commands::run(command, interpreter, console, interrupt),
        None => evaluate(entry, interpreter, detail, console, interrupt).map(|()| Next::Prompt),
    };
    console.finish()?;
    match done {
        Err(Abort::Usage(reason)) => {
            console.findings.errors += 1;
            console.remark(&format!("error: {reason}"));
            Ok(Next::Prompt)
        }
        Err(Abort::Reported) => Ok(Next::Prompt),
        other => other,
    }
}

/// A few commands need no colon, unless they are also a variable or a word to score.
fn command_in<'a>(entry: &'a str, interpreter: &Interpreter) -> Option<&'a str> {
    let has_other_meaning = interpreter.options.table.is_some() || interpreter.get(entry).is_some();
    match entry {
        "help" | "quit" | "exit" if !has_other_meaning => Some(entry),
        _ => entry.strip_prefix(':'),
    }
}
