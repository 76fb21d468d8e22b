//! The REPL: a thin terminal around [`Interpreter::eval`].

mod commands;
mod complete;
mod editor;
mod highlight;

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor};

use super::args::{Format, GridArgs, ReplArgs};
use super::console::Console;
use super::eval::evaluate;
use super::{Abort, Done};
use crate::diagnostic::{Limit, Source};
use crate::render::entry::Detail;
use crate::script::{Interpreter, is_table_line};
use crate::sheet::read_document;
use commands::Next;
use editor::Helper;

const HISTORY_SIZE: usize = 2_000;

pub(super) fn run(args: &ReplArgs, console: &mut Console) -> Done {
    console.configure(Format::Text, &args.findings);
    let interpreter = Interpreter::new(args.game.options(&GridArgs::default(), console)?);
    if io::stdin().is_terminal() { converse(interpreter, console) } else { follow_pipe(interpreter, console) }
}

/// Carries out one entry. Only an error in the output ends the session.
fn enter(
    entry: &str,
    interpreter: &mut Interpreter,
    console: &mut Console,
    interrupt: Option<&AtomicBool>,
) -> Done<Next> {
    let done = match entry.trim().strip_prefix(':') {
        Some(command) => commands::run(command, interpreter, console, interrupt),
        None if matches!(entry.trim(), "help" | "quit" | "exit")
            && interpreter.get(entry.trim()).is_none()
            && interpreter.options.table.is_none() =>
        {
            commands::run(entry.trim(), interpreter, console, interrupt)
        }
        None => {
            // Only a person can interrupt, and a person wants the working.
            let detail = if interrupt.is_some() { Detail::Working } else { Detail::Score };
            evaluate(entry, interpreter, detail, console, interrupt).map(|()| Next::Prompt)
        }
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

fn converse(interpreter: Interpreter, console: &mut Console) -> Done {
    let no_terminal = |error: &dyn std::fmt::Display| Abort::Usage(format!("cannot use the terminal: {error}"));
    let color_mode = if console.has_color(&io::stdout()) { ColorMode::Forced } else { ColorMode::Disabled };
    let config = Config::builder().completion_type(CompletionType::List).color_mode(color_mode).auto_add_history(true);
    let config = config.max_history_size(HISTORY_SIZE).map_err(|error| no_terminal(&error))?.build();
    let mut editor: Editor<Helper, FileHistory> = Editor::with_config(config).map_err(|error| no_terminal(&error))?;
    editor.set_helper(Some(Helper { interpreter }));
    let interrupt = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGINT, interrupt.clone()).map_err(|error| no_terminal(&error))?;
    // History is a convenience: the REPL works as well where it cannot be kept.
    let history = history_file().inspect(|path| drop(editor.load_history(path)));
    console.remark(concat!(
        "kata ",
        env!("CARGO_PKG_VERSION"),
        ". Type a game, a hand or an expression; :help says more."
    ));
    loop {
        let entry = match editor.readline("kata> ") {
            Ok(entry) => entry,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
            Err(error) => return Err(no_terminal(&error)),
        };
        if let Some(path) = &history {
            let _ = editor.append_history(path);
        }
        interrupt.store(false, Ordering::Relaxed);
        let Some(Helper { interpreter }) = editor.helper_mut() else { break };
        if enter(&entry, interpreter, console, Some(&interrupt))? == Next::Quit {
            break;
        }
        if interrupt.load(Ordering::Relaxed) {
            console.remark(" interrupted");
        }
    }
    // Mistakes are what a person comes here to find, and no failure of the session.
    console.forget_findings();
    Ok(())
}

/// `KATA_HISTORY`, or else `kata/history` in the user's folder for state. An empty `KATA_HISTORY` keeps none.
fn history_file() -> Option<PathBuf> {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if std::env::var_os("KATA_HISTORY").is_some() {
        return set("KATA_HISTORY");
    }
    let state = set("XDG_STATE_HOME")
        .or_else(|| set("LOCALAPPDATA"))
        .or_else(|| Some(std::env::home_dir()?.join(".local/state")))?;
    std::fs::create_dir_all(state.join("kata")).ok().map(|()| state.join("kata").join("history"))
}

/// Off a terminal: bare values, and no prompt.
fn follow_pipe(mut interpreter: Interpreter, console: &mut Console) -> Done {
    let (mut entry, mut is_table) = (String::new(), false);
    // Trying a long entry again after each line would take quadratic time, so tries thin out as it grows.
    let mut next_try = 0;
    let mut input = BufReader::with_capacity(Limit::Line.most(), io::stdin());
    while let Some(line) = next_line(&mut input, console)? {
        // A table's lines arrive one by one, and it ends where they do.
        if is_table
            && !is_table_line(&line)
            && enter(&std::mem::take(&mut entry), &mut interpreter, console, None)? == Next::Quit
        {
            return Ok(());
        }
        is_table = (is_table || entry.is_empty()) && is_table_line(&line);
        entry.push_str(&line);
        let is_due = entry.len() >= next_try || !line.starts_with([' ', '\t']) && line.contains([']', '}', ')']);
        if entry.len() <= Limit::Document.most()
            && (is_table || !is_due || goes_on(input.buffer()) || interpreter.needs_more(&entry))
        {
            next_try = if is_due && entry.len() > 16_000 { entry.len() + entry.len() / 8 } else { next_try };
            entry.push('\n');
        } else if enter(&std::mem::take(&mut entry), &mut interpreter, console, None)? == Next::Quit {
            return Ok(());
        } else {
            next_try = 0;
        }
    }
    enter(&entry, &mut interpreter, console, None).map(drop)
}

/// Whether the input that has already arrived carries on the line before it.
fn goes_on(next: &[u8]) -> bool {
    let next = next.trim_ascii_start();
    matches!(next, [b'.', b'a'..=b'z', ..] | [b'e', b'l', b's', b'e', b' ' | b'{', ..])
}

/// A line of standard input as soon as it is there, so that another program can hold a conversation.
fn next_line(input: &mut impl BufRead, console: &mut Console) -> Done<Option<String>> {
    let mut bytes = Vec::new();
    let read = input.take(Limit::Line.most() as u64 + 2).read_until(b'\n', &mut bytes);
    let line = match read {
        Ok(0) => return Ok(None),
        Ok(length) if length > Limit::Line.most() + 1 => Err(Source::whole_input("<stdin>", Limit::Line.at(None))),
        Ok(_) => read_document("<stdin>", &bytes[..]),
        Err(error) => return Err(Abort::Usage(format!("cannot read standard input: {error}"))),
    };
    line.map(|line| Some(line.trim_end_matches('\n').to_owned())).or_else(|finding| {
        console.report(&finding)?;
        Err(Abort::Reported)
    })
}
