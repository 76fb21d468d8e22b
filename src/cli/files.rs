//! Opening inputs.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::identity::FileId;
use super::progress::Progress;
use crate::diagnostic::{InputError, Source};
use crate::league::Visit;
use crate::sheet::{Options, Reader, read_document};

const STDIN: &str = "-";

/// `paths`, or standard input if there are none.
pub(super) fn or_stdin(paths: &[PathBuf]) -> Vec<PathBuf> {
    if paths.is_empty() { vec![STDIN.into()] } else { paths.to_vec() }
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == STDIN
}

pub(super) fn is_script(path: &Path) -> bool {
    crate::script::is_script_name(path)
}

/// What findings call it.
pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub(super) fn open_file(path: &Path, progress: &Progress) -> io::Result<Box<dyn Read>> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::Error::new(
            io::ErrorKind::IsADirectory,
            "it is a folder, and only `check` and `fmt` walk those",
        ));
    }
    Ok(progress.watch(&name(path), metadata.is_file().then_some(metadata.len()), file))
}

/// The input, or `None` with the reason reported.
pub(super) fn open(path: &Path, console: &mut Console) -> io::Result<Option<Box<dyn Read>>> {
    if is_stdin(path) && io::stdin().is_terminal() {
        console.remark("reading standard input; end it with Ctrl-D");
        return Ok(Some(Box::new(io::stdin())));
    }
    let opened = if is_stdin(path) {
        Ok(console.progress.watch(&name(path), None, io::stdin()))
    } else {
        open_file(path, &console.progress)
    };
    opened.map(Some).or_else(|error| report_unreadable(path, &error, console).map(|()| None))
}

pub(super) fn report_unreadable(path: &Path, error: &io::Error, console: &mut Console) -> io::Result<()> {
    console.report(&Source::whole_input(&name(path), InputError::unreadable(&name(path), error, None)))
}

pub(super) fn reader(path: &Path, options: &Options, console: &mut Console) -> io::Result<Option<Reader<'static>>> {
    Ok(open(path, console)?.map(|input| Reader::new(&name(path), input, options.clone())))
}

/// A script's text, or `None` with the reason reported.
pub(super) fn script(path: &Path, console: &mut Console) -> io::Result<Option<String>> {
    match open(path, console)?.map(|input| read_document(&name(path), input)) {
        Some(Err(finding)) => console.report(&finding).map(|()| None),
        text => Ok(text.and_then(Result::ok)),
    }
}

/// The files that a command has read, so that none is counted twice in silence.
#[derive(Default)]
pub(super) struct Visited(HashMap<FileId, String>);

impl Visited {
    /// Notes that `path` is being read, and warns if it has been before, by any name.
    pub(super) fn add(&mut self, path: &Path, console: &mut Console) -> io::Result<Visit> {
        let Some(id) = identity(path) else { return Ok(Visit::First) };
        let file = name(path);
        let Some(first) = self.0.get(&id).cloned() else {
            self.0.insert(id, file);
            return Ok(Visit::First);
        };
        console.report(&Source::whole_input(&file, InputError::RepeatedFile { file: file.clone(), first }))?;
        Ok(Visit::Again)
    }
}

/// The file that an input is, which for standard input is the one that it was redirected from.
pub(super) fn identity(input: &Path) -> Option<FileId> {
    if is_stdin(input) { FileId::of_stream(io::stdin()) } else { FileId::of_path(input) }
}
