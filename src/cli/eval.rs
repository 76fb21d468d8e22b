//! `kata eval`, which is also what the REPL does with each entry.

use std::io::Write;

use std::sync::atomic::AtomicBool;

use super::Done;
use super::args::{EvalArgs, Format, GridArgs};
use super::console::Console;
use super::paths::Paths;
use super::run::Terminal;
use crate::render::entry::{Detail, remark, write_answer};
use crate::script::Interpreter;

pub(super) fn run(args: &EvalArgs, console: &mut Console) -> Done {
    console.configure(Format::Text, &args.findings);
    let mut interpreter = Interpreter::new(args.game.options(&GridArgs::default(), console)?);
    let detail = if args.details { Detail::Working } else { Detail::Score };
    evaluate(&args.words.join(" "), &mut interpreter, detail, console, None)
}

/// Evaluates an entry, and prints its value.
pub(super) fn evaluate(
    entry: &str,
    interpreter: &mut Interpreter,
    detail: Detail,
    console: &mut Console,
    interrupt: Option<&AtomicBool>,
) -> Done {
    let mut host = Terminal::new(console, Paths::default(), interrupt);
    let outcome = interpreter.eval(entry, &mut host);
    let Some(answer) = host.finish(outcome)? else { return Ok(()) };
    console.progress.clear();
    write_answer(&mut console.out, &answer, detail)?;
    if let Some(remark) = remark(&answer) {
        console.out.flush()?;
        console.remark(&format!("note: {remark}"));
    }
    Ok(())
}
