//! What rustyline asks of the REPL while a line is typed.

use std::borrow::Cow;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Result};

use super::highlight;
use crate::repl::{complete, game_hint, needs_more};
use crate::script::Interpreter;

pub(super) struct EditorHelper {
    pub(super) interpreter: Interpreter,
}

impl rustyline::Helper for EditorHelper {}

impl Completer for EditorHelper {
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
pub(super) struct PromptHint(String);

impl Hint for PromptHint {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for EditorHelper {
    type Hint = PromptHint;

    fn hint(&self, line: &str, _: usize, _: &Context<'_>) -> Option<PromptHint> {
        game_hint(line, &self.interpreter.options).map(|hint| PromptHint(format!("   {hint}")))
    }
}

impl Highlighter for EditorHelper {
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

impl Validator for EditorHelper {
    fn validate(&self, context: &mut ValidationContext<'_>) -> Result<ValidationResult> {
        let waits = needs_more(context.input(), &self.interpreter);
        Ok(if waits { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}
