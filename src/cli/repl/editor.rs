//! What rustyline asks of the REPL while a line is typed.

use std::borrow::Cow;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Result};

use super::{complete, highlight};
use crate::bowling;
use crate::script::Interpreter;
use crate::sheet::{GameKind, Options};
use crate::syntax::Slice;

pub(super) struct Helper {
    pub(super) interpreter: Interpreter,
}

impl rustyline::Helper for Helper {}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, context: &Context<'_>) -> Result<(usize, Vec<Pair>)> {
        let before = &line[..cursor];
        let reads_file = |call: &str| ["load(", "lines(", "rows("].iter().any(|name| call.ends_with(name));
        if before.starts_with(":load ")
            || before.starts_with(":set table ")
            || before.rsplit_once('"').is_some_and(|(call, _)| reads_file(call))
        {
            return FilenameCompleter::new().complete(line, cursor, context);
        }
        if let Some((start, columns)) = complete::columns(before, &self.interpreter) {
            return Ok((
                start,
                columns.into_iter().map(|(display, replacement)| Pair { display, replacement }).collect(),
            ));
        }
        let (start, words) = complete::candidates(before, &self.interpreter);
        Ok((start, words.into_iter().map(|word| Pair { display: word.clone(), replacement: word }).collect()))
    }
}

/// A hint that only informs: the arrow key does not insert it.
pub(super) struct Remark(String);

impl Hint for Remark {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = Remark;

    fn hint(&self, line: &str, _: usize, _: &Context<'_>) -> Option<Remark> {
        game_hint(line, &self.interpreter.options).map(|hint| Remark(format!("   {hint}")))
    }
}

/// Where a game that is being typed stands.
fn game_hint(line: &str, options: &Options) -> Option<String> {
    let marks = line.rsplit(':').next().filter(|marks| !line.starts_with(':') && bowling::is_marks(marks))?;
    // Digits alone are more often a number or a hand.
    let is_plainly_bowling =
        marks.contains(['X', '/', '-']) || marks.len() > 10 || (marks.contains('x') && marks.len() > 1);
    if !options.game.map_or(is_plainly_bowling, |game| game == GameKind::Bowling) {
        return None;
    }
    match bowling::read(Slice::new(marks), options.rules, true).finish() {
        (Some(game), _) => Some(match game.next_frame() {
            Some(frame) => format!("frame {frame}: {} so far, {} possible", game.score(), game.best_possible()),
            None => format!("game over: {}", game.score()),
        }),
        (None, problems) if marks.contains(['X', 'x']) => problems.into_iter().next().map(|problem| problem.message),
        (None, _) => None,
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        highlight::entry(line, &self.interpreter).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        highlight::paint(highlight::BOLD, prompt).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        highlight::paint(highlight::DIM, hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl Validator for Helper {
    fn validate(&self, context: &mut ValidationContext<'_>) -> Result<ValidationResult> {
        let entry = context.input();
        // Two empty lines end an entry whatever it lacks, so that nobody is stuck in one.
        let waits = !entry.starts_with(':') && !entry.ends_with("\n\n") && self.interpreter.needs_more(entry);
        Ok(if waits { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}
