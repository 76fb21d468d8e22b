//! `kata eval`, which is also what the REPL does with each entry.

use std::io::Write;

use std::sync::atomic::AtomicBool;

use super::Done;
use super::args::{EvalArgs, FindingFormat, GridArgs, TextOrJson};
use super::console::Console;
use super::paths::PathArguments;
use super::run::Terminal;
use crate::render::entry::{Detail, remark, write_answer};
use crate::render::record::JsonRecord;
use crate::script::{Answer, ENTRY, Interpreter};
use crate::sheet::Scored;

/// What `--odds` says where there is nobody to play against.
pub(super) const NO_ODDS: &str = "note: a single hand has points, and no odds; for those, add another after `vs`";

pub(super) fn run(args: &EvalArgs, console: &mut Console) -> Done {
    let format = if args.format == TextOrJson::Json { FindingFormat::Json } else { FindingFormat::Text };
    console.configure(format, &args.findings);
    let mut interpreter = Interpreter::new(args.game.options(&GridArgs::default(), console)?);
    let answer = answer(&args.words.join(" "), &mut interpreter, console, None);
    let entry = answer.as_ref().ok().and_then(|answer| answer.as_ref()?.as_entry());
    // A bare number could be mistaken for the odds that were asked for.
    let lacks_odds = args.game.odds && entry.is_some_and(|entry| matches!(entry.scored(), Scored::Hand(_)));
    let done = match (answer, format) {
        (Ok(Some(answer)), FindingFormat::Json) => Ok(console.json(&JsonRecord::of_answer(&answer, ENTRY))?),
        (Ok(Some(answer)), _) => {
            print(&answer, if args.details || lacks_odds { Detail::Working } else { Detail::Score }, console)
        }
        (other, _) => other.map(drop),
    };
    if lacks_odds {
        console.remark(NO_ODDS);
    }
    done
}

/// Evaluates an entry, and prints its value.
pub(super) fn evaluate(
    entry: &str,
    interpreter: &mut Interpreter,
    detail: Detail,
    console: &mut Console,
    interrupt: Option<&AtomicBool>,
) -> Done {
    answer(entry, interpreter, console, interrupt)?.map_or(Ok(()), |answer| print(&answer, detail, console))
}

fn answer(
    entry: &str,
    interpreter: &mut Interpreter,
    console: &mut Console,
    interrupt: Option<&AtomicBool>,
) -> Done<Option<Answer>> {
    let mut host = Terminal::new(console, PathArguments::default(), interrupt);
    let outcome = interpreter.eval(entry, &mut host);
    host.finish(outcome)
}

fn print(answer: &Answer, detail: Detail, console: &mut Console) -> Done {
    console.progress.clear();
    write_answer(&mut console.out, answer, detail)?;
    if let Some(remark) = remark(answer) {
        console.out.flush()?;
        console.remark(&format!("note: {remark}"));
    }
    Ok(())
}
