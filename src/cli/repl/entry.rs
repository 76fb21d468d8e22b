//! One entry, however it arrived.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::cli::console::Console;
use crate::cli::eval::evaluate;
use crate::cli::run::run_file;
use crate::cli::settings::read_table;
use crate::cli::{Abort, Done};
use crate::render::entry::Detail;
use crate::render::explain;
use crate::repl::{self, Task};
use crate::script::Interpreter;

const TERMINAL_HELP: &str = "  :quit              leave, as Ctrl-D does

Tab completes. Ctrl-C clears the line, or stops a long evaluation.
";

#[derive(PartialEq)]
pub(super) enum Next {
    Prompt,
    Quit,
}

/// Carries out one entry. Only an error in the output ends the REPL.
pub(super) fn enter(
    entry: &str,
    interpreter: &mut Interpreter,
    console: &mut Console,
    interrupt: Option<&AtomicBool>,
) -> Done<Next> {
    let done = carry_out(entry, interpreter, console, interrupt);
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

fn carry_out(
    entry: &str,
    interpreter: &mut Interpreter,
    console: &mut Console,
    interrupt: Option<&AtomicBool>,
) -> Done<Next> {
    // Only a person can interrupt, and a person wants the working.
    let is_for_person = interrupt.is_some();
    let detail = if is_for_person { Detail::Working } else { Detail::Score };
    match repl::take(entry, interpreter, TERMINAL_HELP).map_err(Abort::Usage)? {
        Task::Evaluate(entry) => evaluate(entry, interpreter, detail, console, interrupt)?,
        Task::Say(lines) => writeln!(console.out, "{}", lines.trim_end())?,
        Task::Explain(code) => writeln!(console.out, "{}", explain::text(code).map_err(Abort::Usage)?.trim_end())?,
        Task::RunScript(path) => run_file(Path::new(path), interpreter, console, interrupt)?,
        Task::Load(script) => {
            evaluate(&script, interpreter, Detail::Score, console, interrupt)?;
            write!(console.out, "{}", repl::describe_loaded(interpreter, is_for_person))?;
        }
        Task::LoadTable(path, options) => {
            let table = read_table(Path::new(path), *options, console)?;
            interpreter.options = interpreter.options.retiled(table).map_err(Abort::Usage)?;
        }
        Task::Quit => return Ok(Next::Quit),
        Task::Nothing => {}
    }
    Ok(Next::Prompt)
}
