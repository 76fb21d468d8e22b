//! `kata fmt`

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use super::args::FmtArgs;
use super::console::Console;
use super::walk::{Excluded, walk_for};
use super::{Abort, Done, files, output};
use crate::diagnostic::{Limit, Source, count, visible};
use crate::render::entry::write_text;
use crate::render::workflow::defuse;
use crate::script::format;
use crate::sheet::{Storage, read_document};

pub(super) fn run(args: &FmtArgs, console: &mut Console) -> Done {
    let (mut has_changes, mut refused) = (false, 0u64);
    for path in files::or_stdin(&args.paths) {
        let is_folder = path.is_dir() && !files::is_stdin(&path);
        let scripts = if is_folder {
            walk_for(&path, &Excluded::default(), files::is_script, console)?
        } else {
            vec![path.clone()]
        };
        if scripts.is_empty() {
            console.remark(&format!("note: {} holds no .kata files", files::name(&path)));
        }
        for script in scripts {
            match format_file(&script, args.check, console) {
                Ok(is_changed) => has_changes |= is_changed,
                Err(Abort::Usage(reason)) => {
                    console.remark(&format!("error: {reason}"));
                    refused += 1;
                }
                Err(abort) => return Err(abort),
            }
        }
    }
    if refused > 0 {
        return Err(Abort::Usage(format!("{} could not be formatted", count(refused, "file"))));
    }
    if args.check && has_changes { Err(Abort::Reported) } else { Ok(()) }
}

/// Whether formatting changes it.
fn format_file(path: &Path, only_checks: bool, console: &mut Console) -> Done<bool> {
    let name = files::name(path);
    // Many sheets can also be parsed as arithmetic, and formatting would ruin them.
    // A link may have any name, so it is the file behind it that counts.
    if !files::is_stdin(path) && path.canonicalize().is_ok_and(|target| !files::is_script(&target)) {
        return Err(Abort::Usage(format!(
            "{name} is not a .kata file, or is a link to another kind; format other scripts through standard input"
        )));
    }
    let Some(before) = read(path, console)? else { return Ok(false) };
    let read = read_document(&name, &before[..]).map_err(|finding| vec![finding]);
    let (formatted, script) = match read.and_then(|script| Ok((format(&name, &script)?, script))) {
        Ok(texts) => texts,
        Err(findings) => {
            findings.iter().try_for_each(|finding| console.report(finding))?;
            return Ok(false);
        }
    };
    let after = if formatted == script {
        before.clone()
    } else {
        Storage::of(&before, &script)
            .and_then(|storage| storage.store(&formatted))
            .ok_or_else(|| Abort::Usage(format!("{name} cannot be written back as it is encoded; save it as UTF-8")))?
    };
    let is_changed = after != before;
    if files::is_stdin(path) && !only_checks {
        print(&formatted, &after, console)?;
    } else if is_changed && only_checks {
        writeln!(console.out, "would format {}", visible(&name))?;
    } else if is_changed {
        output::rewrite(path, &after)?;
        writeln!(console.out, "formatted {}", visible(&name))?;
    }
    Ok(is_changed)
}

/// The bytes, up to just past the limit, or `None` with the reason reported.
fn read(path: &Path, console: &mut Console) -> io::Result<Option<Vec<u8>>> {
    let Some(input) = files::open(path, console)? else { return Ok(None) };
    let mut bytes = Vec::new();
    let limit = Limit::Document.most();
    match input.take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(length) if length <= limit => Ok(Some(bytes)),
        Ok(_) => console.report(&Source::whole_input(&files::name(path), Limit::Document.at(None))).map(|()| None),
        Err(error) => files::report_unreadable(path, &error, console).map(|()| None),
    }
}

/// Output that is not on a terminal may be saved over the script, so it is written exactly or not at all.
fn print(formatted: &str, bytes: &[u8], console: &mut Console) -> Done {
    console.progress.clear();
    if io::stdout().is_terminal() {
        return Ok(formatted.lines().try_for_each(|line| write_text(&mut console.out, line))?);
    }
    if defuse(formatted) != formatted {
        let reason = "the script holds what GitHub Actions would take for a command; format it in place";
        return Err(Abort::Usage(reason.to_owned()));
    }
    console.out.flush()?;
    Ok(io::stdout().write_all(bytes)?)
}
