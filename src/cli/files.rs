//! Opening inputs, and writing the one kind of file that kata writes.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::progress::Progress;
use super::{Abort, Done};
use crate::diagnostic::{InputError, Source};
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
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("kata"))
}

/// What findings call it.
pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub(super) fn open_file(path: &Path, progress: &Progress) -> io::Result<Box<dyn Read>> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder, and only `kata check` walks those"));
    }
    Ok(progress.watch(&name(path), metadata.is_file().then_some(metadata.len()), file))
}

/// The input, or `None` with the reason reported.
fn open(path: &Path, console: &mut Console) -> io::Result<Option<Box<dyn Read>>> {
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

/// Refuses an `output` that is one of the `inputs`, since input is never rewritten.
pub(super) fn check_output(output: Option<&Path>, inputs: &[PathBuf]) -> Done {
    let target = output.and_then(|output| fs::canonicalize(output).ok()).filter(|target| target.is_file());
    match inputs.iter().find(|input| target.is_some() && fs::canonicalize(input).ok() == target) {
        Some(input) => Err(Abort::Usage(format!("-o would overwrite the input {}; choose another name", name(input)))),
        None => Ok(()),
    }
}

/// Writes a command's result to `output`, or else to standard output.
pub(super) fn deliver(result: &[u8], output: Option<&Path>, console: &mut Console) -> Done {
    match output.filter(|path| !is_stdin(path)) {
        Some(path) => {
            write_whole(path, result).map_err(|error| Abort::Usage(format!("cannot write {}: {error}", name(path))))
        }
        None => Ok(console.out.write_all(result)?),
    }
}

/// Leaves the file either whole or untouched.
fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe is written to, and must not be replaced.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return File::options().write(true).open(path)?.write_all(contents);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created as any file is, and not private as a temporary one.
    let mut draft = tempfile::Builder::new().prefix(".kata").make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(target).map(drop).map_err(|error| error.error)
}
