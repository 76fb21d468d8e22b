//! `kata eval`, which is also what the REPL does with each entry.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::args::{EvalArgs, Format, GridArgs};
use super::console::Console;
use super::run::{Terminal, write_lines};
use super::{Done, details};
use crate::diagnostic::{count, visible};
use crate::script::{Answer, Interpreter};
use crate::sheet::Scored;

pub(super) fn run(args: &EvalArgs, console: &mut Console) -> Done {
    console.configure(Format::Text, &args.findings);
    let mut interpreter = Interpreter::new(args.game.options(&GridArgs::default(), console)?);
    evaluate(&args.text, &mut interpreter, args.details, console, None)
}

/// Evaluates an entry, and prints its value: bare, or with its working.
pub(super) fn evaluate(
    entry: &str,
    interpreter: &mut Interpreter,
    with_details: bool,
    console: &mut Console,
    interrupt: Option<&AtomicBool>,
) -> Done {
    let mut host = Terminal::new(console, Path::new(""), interrupt);
    let outcome = interpreter.eval(entry, &mut host);
    Ok(host.finish(outcome)?.map_or(Ok(()), |answer| show(&answer, with_details, console))?)
}

fn show(answer: &Answer, with_details: bool, console: &mut Console) -> io::Result<()> {
    console.progress.clear();
    let Some(entry) = answer.as_entry() else { return write_lines(&answer.to_string(), console) };
    let (score, scored) = (entry.score(), entry.scored());
    let described = || visible(&details::describe(scored)).into_owned();
    match scored {
        Scored::Game(_) if with_details => writeln!(console.out, "{}{score}", details::working(scored))?,
        Scored::Hand(hand) if with_details => {
            writeln!(console.out, "{hand}: {}, for {}", hand.name(), count(score, "point"))?
        }
        Scored::Word(_) if with_details => writeln!(console.out, "{} = {score}", details::working(scored).trim())?,
        Scored::Showdown(_) if with_details => write!(console.out, "{}\n{}", described(), details::working(scored))?,
        _ => write_lines(&answer.to_string(), console)?,
    }
    if let Scored::Hand(hand) = scored
        && let Some(remark) = hand.remark()
    {
        console.out.flush()?;
        console.remark(&format!("note: {}; {remark}", hand.name()));
    }
    Ok(())
}
