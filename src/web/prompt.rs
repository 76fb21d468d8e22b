//! The REPL on the page.

use serde::Serialize;

use super::host::Page;
use super::notice::Notice;
use super::scripts::{Coloured, Utf16Offsets, coloured};
use crate::letters::Table;
use crate::render::entry::{Detail, remark, write_answer};
use crate::render::text_of;
use crate::repl::{self, Task, complete};
use crate::script::{Host, Interpreter, outline};
use crate::sheet::{GameKind, Item, Options};

pub(super) struct Prompt {
    interpreter: Interpreter,
}

#[derive(Serialize)]
pub(super) struct Typing {
    hint: Option<String>,
    needs_more: bool,
    tokens: Vec<Coloured>,
}

#[derive(Serialize)]
pub(super) struct Completion {
    from: usize,
    words: Vec<String>,
}

impl Default for Prompt {
    fn default() -> Self {
        Self { interpreter: Interpreter::new(Options::default().odds(true)) }
    }
}

impl Prompt {
    pub(super) fn enter(&mut self, entry: &str, page: &mut Page<'_>) {
        page.is_prompt = true;
        if let Err(reason) = self.carry_out(entry, page) {
            page.notifier.send(&Notice::Error { text: &reason });
        }
    }

    /// A script's failure is no error here, since the page has been given its findings.
    fn carry_out(&mut self, entry: &str, page: &mut Page<'_>) -> Result<(), String> {
        let interpreter = &mut self.interpreter;
        match repl::take(entry, interpreter, "")? {
            Task::Evaluate(entry) => {
                if let Ok(Some(answer)) = interpreter.eval(entry, page) {
                    page.say(&text_of(|out| write_answer(out, &answer, Detail::Working)));
                    if let Some(remark) = remark(&answer) {
                        page.say(&format!("note: {remark}"));
                    }
                }
            }
            Task::Say(lines) => page.say(&lines),
            Task::RunScript(name) => drop(page.script(name).map(|script| interpreter.run(name, &script, page))),
            Task::Load(script) => {
                if interpreter.eval(&script, page).is_ok() {
                    page.say(&repl::describe_loaded(interpreter, true));
                }
            }
            Task::Retile(name, options) => {
                if let Some(table) = read_table(name, *options, page) {
                    interpreter.options = interpreter.options.retiled(table)?;
                }
            }
            Task::Quit => return Err("there is nothing to leave here".to_owned()),
            Task::Nothing => {}
        }
        Ok(())
    }

    pub(super) fn typing(&self, entry: &str) -> Typing {
        let options = &self.interpreter.options;
        let is_script = !entry.starts_with(':') && self.interpreter.game_of(entry).is_none();
        Typing {
            hint: repl::game_hint(entry, options),
            needs_more: repl::needs_more(entry, &self.interpreter),
            tokens: if is_script { coloured(entry, &outline(entry, options).tokens) } else { Vec::new() },
        }
    }

    pub(super) fn complete(&self, before: &str) -> Completion {
        let (start, words) = match complete::columns(before, &self.interpreter) {
            Some((start, columns)) => (start, columns.into_iter().map(|(_, access)| access).collect()),
            None => complete::candidates(before, &self.interpreter),
        };
        Completion { from: Utf16Offsets::new(before).of(start), words }
    }
}

/// The one table in a file, with its findings reported.
fn read_table(name: &str, options: Options, page: &mut Page<'_>) -> Option<Table> {
    let reader = page.files.reader(name, options.game(GameKind::Table), &page.notifier);
    let mut table = None;
    let mut has_error = false;
    for item in reader.map_err(|finding| page.report(finding)).ok()? {
        match item {
            Item::Table(read) => table = Some(read),
            Item::Finding(finding) => {
                has_error |= finding.is_error();
                page.report(finding);
            }
            Item::Entry(_) | Item::Rejected => {}
        }
    }
    table.filter(|_| !has_error)
}
