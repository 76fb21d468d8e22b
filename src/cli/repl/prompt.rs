//! The REPL with a person at it: a prompt, line editing and a history.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor};

use super::editor::EditorHelper;
use super::entry::{Next, enter};
use crate::cli::console::Console;
use crate::cli::{Abort, Done};
use crate::script::Interpreter;

const HISTORY_SIZE: usize = 2_000;

pub(super) fn converse(interpreter: Interpreter, console: &mut Console) -> Done {
    let no_terminal = |error: &dyn std::fmt::Display| Abort::Usage(format!("cannot use the terminal: {error}"));
    let color_mode = if console.has_color(&io::stdout()) { ColorMode::Forced } else { ColorMode::Disabled };
    let config = Config::builder().completion_type(CompletionType::List).color_mode(color_mode).auto_add_history(true);
    let config = config.max_history_size(HISTORY_SIZE).map_err(|error| no_terminal(&error))?.build();
    let mut editor: Editor<EditorHelper, FileHistory> =
        Editor::with_config(config).map_err(|error| no_terminal(&error))?;
    editor.set_helper(Some(EditorHelper { interpreter }));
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
        let Some(EditorHelper { interpreter }) = editor.helper_mut() else { break };
        if enter(&entry, interpreter, console, Some(&interrupt))? == Next::Quit {
            break;
        }
        if interrupt.load(Ordering::Relaxed) {
            console.remark(" interrupted");
        }
    }
    // A person uses the REPL to find mistakes, so they do not make the command fail.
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
