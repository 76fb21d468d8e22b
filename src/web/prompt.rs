//! The REPL on the page.

use serde::{Deserialize, Serialize};

use super::host::PageHost;
use super::notice::Notice;
use super::notifier::Notifier;
use super::scripts::{ColouredToken, Utf16Offsets, coloured};
use super::setup::Setup;
use super::workings::working;
use super::{Question, Session};
use crate::render::entry::{Detail, remark, write_answer};
use crate::render::{explain, text_of};
use crate::repl::{self, Task, complete};
use crate::script::{Answer, Host, Interpreter, outline};
use crate::sheet::{Options, Scored};

pub(super) struct Prompt {
    interpreter: Interpreter,
}

/// One entry at the prompt, which keeps its names. Its output comes as notices. The reply is the name of the rules, if
/// the entry changed them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Enter {
    entry: String,
}

/// About an entry that is being typed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AskTyping {
    entry: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Typing {
    hint: Option<String>,
    needs_more: bool,
    tokens: Vec<ColouredToken>,
}

/// What the word that ends `before` could become.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Complete {
    before: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Completion {
    /// Where the word starts, in UTF-16 units.
    from: usize,
    words: Vec<String>,
}

impl Default for Prompt {
    fn default() -> Self {
        Self { interpreter: Interpreter::new(Options::default().odds(true)) }
    }
}

impl Prompt {
    /// Uses the rules of the game that apply to all the files.
    pub(super) fn follow(&mut self, setup: &Setup) {
        self.interpreter.options = setup.with_rules(&self.interpreter.options);
    }

    /// A script's failure is not an error here, since the page has been given its findings.
    fn carry_out(&mut self, entry: &str, page: &mut PageHost<'_>) -> Result<(), String> {
        let interpreter = &mut self.interpreter;
        match repl::take(entry, interpreter, "")? {
            Task::Evaluate(entry) => {
                if let Ok(Some(answer)) = interpreter.eval(entry, page) {
                    show(&answer, page);
                }
            }
            Task::Explain(code) => page.say(&explain::text_by(code, |own| own.general_paragraphs().join("\n\n"))?),
            Task::Say(lines) => page.say(&lines),
            Task::RunScript(name) => drop(page.script(name).map(|script| interpreter.run(name, &script, page))),
            Task::Load(script) => {
                if interpreter.eval(&script, page).is_ok() {
                    page.say(&repl::describe_loaded(interpreter, true));
                }
            }
            Task::LoadTable(name, options) => {
                if let Some(table) = page.files.table(name, *options, |finding| page.report(finding)) {
                    interpreter.options = interpreter.options.retiled(table)?;
                }
            }
            Task::Quit => return Err("there is nothing to leave here".to_owned()),
            Task::Nothing => {}
        }
        Ok(())
    }
}

/// The page draws a scorecard itself, so that it fits any screen.
fn show(answer: &Answer, page: &PageHost<'_>) {
    match answer.as_entry().filter(|entry| matches!(entry.scored(), Scored::Game(_))) {
        Some(game) => page.notifier.send(&Notice::Working { working: working(game) }),
        None => page.say(&text_of(|out| write_answer(out, answer, Detail::Working))),
    }
    if let Some(remark) = remark(answer) {
        page.say(&format!("note: {remark}"));
    }
}

impl Question for Enter {
    type Reply = Option<&'static str>;

    fn answer(self, Session { files, prompt }: &mut Session, notifier: &Notifier) -> Self::Reply {
        let rules = prompt.interpreter.options.rules_name();
        if let Err(text) = prompt.carry_out(&self.entry, &mut PageHost::new(files, notifier)) {
            notifier.send(&Notice::Error { text });
        }
        Some(prompt.interpreter.options.rules_name()).filter(|&now| now != rules)
    }
}

impl Question for AskTyping {
    type Reply = Typing;

    fn answer(self, session: &mut Session, _: &Notifier) -> Typing {
        let (entry, interpreter) = (&self.entry, &session.prompt.interpreter);
        let is_script = !entry.starts_with(':') && interpreter.game_of(entry).is_none();
        Typing {
            hint: repl::game_hint(entry, &interpreter.options),
            needs_more: repl::needs_more(entry, interpreter),
            tokens: if is_script { coloured(entry, &outline(entry, &interpreter.options).tokens) } else { Vec::new() },
        }
    }
}

impl Question for Complete {
    type Reply = Completion;

    fn answer(self, session: &mut Session, _: &Notifier) -> Completion {
        let (before, interpreter) = (&self.before, &session.prompt.interpreter);
        let (start, words) = match complete::columns(before, interpreter) {
            Some((start, columns)) => (start, columns.into_iter().map(|(_, access)| access).collect()),
            None => complete::candidates(before, interpreter),
        };
        Completion { from: Utf16Offsets::new(before).of(start), words }
    }
}
