//! Opening inputs.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::identity::FileId;
use super::progress::Progress;
use crate::diagnostic::{InputError, Source};
use crate::sheet::{Options, Reader, SavedLayout, read_document};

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

/// The name that findings use for this input.
pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub(super) fn open_file(path: &Path, progress: &Progress) -> io::Result<Box<dyn Read>> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::Error::new(
            io::ErrorKind::IsADirectory,
            "it is a folder, and only `check`, `fmt`, `report` and `league` read those",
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

/// A reader of the sheet by its layout, or `None` with the reason reported.
pub(super) fn reader(path: &Path, options: &Options, console: &mut Console) -> io::Result<Option<Reader<'static>>> {
    let Some(input) = open(path, console)? else { return Ok(None) };
    let options = with_layout(path, options);
    match &options.layout {
        Some(layout) if !layout.mistakes.is_empty() => console.report_mistakes(layout).map(|()| None),
        _ => Ok(Some(Reader::new(&name(path), input, options))),
    }
}

/// The options for one sheet. Standard input has no layout beside it.
pub(super) fn with_layout(sheet: &Path, options: &Options) -> Options {
    if is_stdin(sheet) {
        return options.clone();
    }
    options.clone().with_layout_beside(sheet, |path| (name(path), File::open(path)))
}

pub(super) fn layout(path: &Path) -> SavedLayout {
    SavedLayout::read(&path.display().to_string(), File::open(path))
}

/// The whole of a file that is not a sheet, or `None` with the reason reported.
pub(super) fn text(path: &Path, console: &mut Console) -> io::Result<Option<String>> {
    match open(path, console)?.map(|input| read_document(&name(path), input)) {
        Some(Err(finding)) => console.report(&finding).map(|()| None),
        text => Ok(text.and_then(Result::ok)),
    }
}

/// The files that a command has read, so that none is counted twice.
#[derive(Default)]
pub(super) struct Visited(HashMap<FileId, String>);

impl Visited {
    /// Notes that `path` is being read. If it has been before, this gives the name that it had then.
    pub(super) fn add(&mut self, path: &Path) -> Option<String> {
        let id = identity(path)?;
        let first = self.0.get(&id).cloned();
        self.0.entry(id).or_insert_with(|| name(path));
        first
    }

    /// Whether `path` has been read before, by any name. If so, this reports a warning.
    pub(super) fn is_repeated(&mut self, path: &Path, console: &mut Console) -> io::Result<bool> {
        let Some(first) = self.add(path) else { return Ok(false) };
        let file = name(path);
        console.report(&Source::whole_input(&file, InputError::RepeatedFile { file: file.clone(), first }))?;
        Ok(true)
    }
}

/// Identifies an input's file. For standard input, that is the file that it was redirected from.
pub(super) fn identity(input: &Path) -> Option<FileId> {
    if is_stdin(input) { FileId::of_stream(io::stdin()) } else { FileId::of_path(input) }
}
