//! The REPL: a thin shell around [`Interpreter::eval`].

mod editor;
mod entry;
mod highlight;
mod pipe;
mod prompt;

use std::io::{self, IsTerminal};

use super::Done;
use super::args::{FindingFormat, GridArgs, ReplArgs};
use super::console::Console;
use crate::script::Interpreter;

pub(super) fn run(args: &ReplArgs, console: &mut Console) -> Done {
    console.configure(FindingFormat::Text, &args.findings);
    let interpreter = Interpreter::new(args.game.options(&GridArgs::default(), console)?.odds(true));
    console.is_prompt = true;
    if io::stdin().is_terminal() { prompt::converse(interpreter, console) } else { pipe::follow(interpreter, console) }
}
