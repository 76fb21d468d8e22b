//! The files that kata writes: that of `-o`, and a formatted script.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::NamedTempFile;

use super::console::Console;
use super::identity::FileId;
use super::{Abort, Done, files};

/// Names for standard output.
const STDOUT: [&str; 3] = ["-", "/dev/stdout", "/dev/fd/1"];
/// Paths in these folders name what is already open, even if that is a file.
const DESCRIPTORS: [&str; 2] = ["/dev/fd", "/proc"];

/// The signals that end a process, but can be caught so that it cleans up first.
#[cfg(unix)]
const ENDING_SIGNALS: [i32; 4] = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT];
#[cfg(not(unix))]
const ENDING_SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

/// Where a command's result goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Output<'a> {
    Stdout,
    /// A device, a pipe or an open descriptor, which is written to and never replaced.
    Stream(&'a Path),
    File(&'a Path),
}

impl<'a> Output<'a> {
    /// Refuses, before any work is done, a file that is one of the `inputs` or is read-only.
    pub(super) fn new(path: Option<&'a Path>, inputs: &[PathBuf]) -> Done<Self> {
        let Some(path) = path.filter(|path| !files::is_stdin(path)) else { return Ok(Self::Stdout) };
        let id = FileId::of_path(path);
        let is_same = |other: Option<FileId>| other.is_some() && other == id;
        if let Some(input) = inputs.iter().find(|input| is_same(files::identity(input))) {
            let input = files::name(input);
            return Err(Abort::Usage(format!("-o would overwrite the input {input}; choose another name")));
        }
        if STDOUT.map(Path::new).contains(&path) || is_same(FileId::of_stream(io::stdout())) {
            return Ok(Self::Stdout);
        }
        let is_open =
            DESCRIPTORS.iter().any(|folder| path.starts_with(folder)) || is_same(FileId::of_stream(io::stderr()));
        match fs::metadata(path) {
            Ok(metadata) if is_open || !metadata.is_file() => Ok(Self::Stream(path)),
            Ok(metadata) if is_read_only(path, &metadata) => Err(cannot_write(path, "it is read-only")),
            _ => Ok(Self::File(path)),
        }
    }

    pub(super) fn write(self, result: &[u8], console: &mut Console) -> Done {
        self.stream(|out: &mut dyn Write| out.write_all(result), console)
    }

    /// Writes a result as it is produced, for one that is too large to hold in memory.
    pub(super) fn stream(self, result: impl WriteContents, console: &mut Console) -> Done {
        match self {
            Self::Stdout => Ok(result(&mut console.out)?),
            Self::Stream(path) => append(path, result).map_err(|error| cannot_write(path, error)),
            Self::File(path) => replace(path, result).map_err(|error| cannot_write(path, error)),
        }
    }
}

/// Writes what a file is to hold.
pub(super) trait WriteContents: FnOnce(&mut dyn Write) -> io::Result<()> {}

impl<F: FnOnce(&mut dyn Write) -> io::Result<()>> WriteContents for F {}

/// Replaces the contents of a file that was read.
pub(super) fn rewrite(path: &Path, contents: &[u8]) -> Done {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err(cannot_write(path, "it is not an ordinary file")),
        Ok(metadata) if is_read_only(path, &metadata) => Err(cannot_write(path, "it is read-only")),
        _ => replace(path, |out: &mut dyn Write| out.write_all(contents)).map_err(|error| cannot_write(path, error)),
    }
}

fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Abort {
    Abort::Usage(format!("cannot write {}: {cause}", path.display()))
}

/// Replacing a file does not need permission to write to it, so that permission is checked here.
fn is_read_only(path: &Path, metadata: &fs::Metadata) -> bool {
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    metadata.permissions().readonly() || File::options().write(true).open(path).is_err_and(is_denied)
}

fn append(path: &Path, contents: impl WriteContents) -> io::Result<()> {
    write_buffered(&File::options().append(true).open(path)?, contents)
}

fn write_buffered(file: &File, contents: impl WriteContents) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    contents(&mut out)?;
    out.flush()
}

/// Leaves the file either fully written or unchanged, and leaves no temporary file beside it.
fn replace(path: &Path, contents: impl WriteContents) -> io::Result<()> {
    let target = behind_links(path)?;
    let signal = HeldSignal::hold()?;
    let written = write_draft(&target, contents).and_then(|draft| {
        if signal.arrived().is_some() {
            return draft.close();
        }
        draft.persist(&target).map(drop).map_err(|error| error.error)
    });
    signal.release()?;
    written
}

/// The file that a path leads to, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let follow = |path: &PathBuf| Some(path.parent()?.join(path.read_link().ok()?));
    let last = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1).last();
    last.filter(|path| !path.is_symlink()).ok_or_else(|| io::Error::other("its links form a loop"))
}

fn write_draft(target: &Path, contents: impl WriteContents) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created with the usual permissions, and not with the private ones of a temporary file.
    let draft = tempfile::Builder::new().prefix(".kata").make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        // Only root may change a file's owner. Anybody else who may write to it becomes its owner, as with any editor.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let group = Some(existing.gid());
            let _ =
                fchown(draft.as_file(), Some(existing.uid()), group).or_else(|_| fchown(draft.as_file(), None, group));
        }
        draft.as_file().set_permissions(existing.permissions())?;
    }
    write_buffered(draft.as_file(), contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Ctrl-C or a request to stop, delayed while there is a temporary file to remove.
#[derive(Default)]
struct HeldSignal {
    arrived: Arc<AtomicUsize>,
    is_released: Arc<AtomicBool>,
}

impl HeldSignal {
    /// A handler cannot be removed, so all writes share one. Between writes it lets the signal through.
    fn hold() -> io::Result<&'static Self> {
        static SHARED: OnceLock<HeldSignal> = OnceLock::new();
        let is_first = SHARED.get().is_none();
        let held = SHARED.get_or_init(Self::default);
        held.is_released.store(false, Ordering::SeqCst);
        if is_first {
            for signal in ENDING_SIGNALS {
                signal_hook::flag::register_usize(signal, held.arrived.clone(), signal as usize)?;
                signal_hook::flag::register_conditional_default(signal, held.is_released.clone())?;
            }
        }
        Ok(held)
    }

    fn arrived(&self) -> Option<i32> {
        Some(self.arrived.load(Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
    }

    /// Ends the process as the signal would have, if one has arrived.
    fn release(&self) -> io::Result<()> {
        self.is_released.store(true, Ordering::SeqCst);
        self.arrived().map_or(Ok(()), signal_hook::low_level::emulate_default_handler)
    }
}
