//! `kata run`, and the host that every script has on the command line.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::args::{FindingFormat, RunArgs};
use super::console::Console;
use super::paths::PathArguments;
use super::{Abort, Done, files};
use crate::diagnostic::Finding;
use crate::render::entry::write_text;
use crate::render::json::Print;
use crate::render::summary::Summary;
use crate::script::{Host, Interpreter};

pub(super) fn run(args: &RunArgs, console: &mut Console) -> Done {
    console.configure(args.format, &args.findings);
    let mut interpreter =
        Interpreter::new(args.game.options(&args.grid, console)?).with_args(&args.args).for_one_script();
    let done = run_file(&args.script, &mut interpreter, console, None);
    if args.format == FindingFormat::Json {
        Summary::default().write_json(&mut console.out, console.findings)?;
    }
    done
}

pub(super) fn run_file(
    path: &Path,
    interpreter: &mut Interpreter,
    console: &mut Console,
    interrupt: Option<&AtomicBool>,
) -> Done {
    let script = files::text(path, console)?.ok_or(Abort::Reported)?;
    let arguments = interpreter.get("args").and_then(|args| args.as_list()).unwrap_or_default();
    let mut host = Terminal::new(console, PathArguments::beside(path).with_arguments(arguments, &script), interrupt);
    let outcome = interpreter.run(&files::name(path), &script, &mut host);
    host.finish(outcome).map(drop)
}

pub(super) struct Terminal<'a> {
    console: &'a mut Console,
    paths: PathArguments<'a>,
    interrupt: Option<&'a AtomicBool>,
    /// Whether someone is watching the output as it comes.
    is_live: bool,
    /// Whether what the script prints is not a result of the command.
    prints_to_stderr: bool,
    output_error: Option<io::Error>,
}

impl<'a> Terminal<'a> {
    pub(super) fn new(console: &'a mut Console, paths: PathArguments<'a>, interrupt: Option<&'a AtomicBool>) -> Self {
        Self {
            console,
            paths,
            interrupt,
            is_live: io::stdout().is_terminal(),
            prints_to_stderr: false,
            output_error: None,
        }
    }

    /// Prints to standard error.
    pub(super) fn print_to_stderr(self) -> Self {
        Self { prints_to_stderr: true, ..self }
    }

    /// The script's outcome as the command's.
    pub(super) fn finish<T>(self, outcome: Result<T, crate::script::Failed>) -> Done<T> {
        self.output_error.map_or(outcome.map_err(|_| Abort::Reported), |error| Err(error.into()))
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        if self.prints_to_stderr {
            text.lines().for_each(|line| self.console.remark(line));
            return Ok(());
        }
        if self.console.format == FindingFormat::Json {
            return self.console.json(&Print { text });
        }
        self.console.progress.clear();
        write_text(&mut self.console.out, text)?;
        if self.is_live { self.console.out.flush() } else { Ok(()) }
    }
}

impl Host for Terminal<'_> {
    fn print(&mut self, text: &str) -> io::Result<()> {
        self.write(text).map_err(|error| self.output_error.insert(error).kind().into())
    }

    fn report(&mut self, finding: Finding) {
        if let Err(error) = self.console.report(&finding) {
            self.output_error = Some(error);
        }
    }

    fn open(&mut self, path: &str) -> io::Result<Box<dyn Read>> {
        files::open_file(&self.paths.find(path), &self.console.progress)
    }

    fn open_beside(&mut self, path: &str, name: &str) -> (String, io::Result<Box<dyn Read>>) {
        let path = self.paths.find(path).with_file_name(name);
        (path.display().to_string(), File::open(path).map(|file| Box::new(file) as _))
    }

    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        // The operating system does not accept an empty path as a folder.
        let paths = std::fs::read_dir(self.paths.find(folder).join("."))?.map(|entry| Ok(entry?.path()));
        let files = paths.collect::<io::Result<Vec<_>>>()?.into_iter().filter(|path| !path.is_dir());
        Ok(files.filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned())).collect())
    }

    fn name_of(&self, path: &str) -> String {
        self.paths.find(path).display().to_string()
    }

    fn interrupted(&mut self) -> bool {
        self.output_error.is_some() || self.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}
