//! `kata check`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::args::{CheckArgs, Format};
use super::console::Console;
use super::summary::Summary;
use super::{Done, files};
use crate::diagnostic::{Severity, Source, count};
use crate::script::Interpreter;
use crate::sheet::{Item, Options, SheetError};

/// What is checked in a folder. xls and ods are here so that they are refused aloud.
const EXTENSIONS: [&str; 11] = ["kata", "txt", "csv", "tsv", "md", "json", "jsonl", "ndjson", "xlsx", "xls", "ods"];

pub(super) fn run(args: &CheckArgs, console: &mut Console) -> Done {
    console.configure(args.format, &args.findings);
    let options = Options { without_fields: true, ..args.game.options(&args.grid, console)? };
    let (mut summary, mut checked) = (Summary::default(), 0u64);
    for path in files::or_stdin(&args.paths) {
        let found = if path.is_dir() && !files::is_stdin(&path) { walk(&path, &options, console)? } else { vec![path] };
        for file in found {
            checked += u64::from(check_file(&file, &options, &mut summary, console)?);
        }
    }
    if args.format == Format::Json {
        return Ok(summary.write_json(console)?);
    }
    console.finish()?;
    let mut parts = vec![count(console.errors, "error"), count(console.warnings, "warning")];
    let entries = if summary.entries == 1 { "1 entry".to_owned() } else { format!("{} entries", summary.entries) };
    parts.extend((summary.entries + summary.rejected > 0).then(|| format!("{entries} scored")));
    parts.extend((summary.unverified > 0).then(|| format!("{} of them on trust", summary.unverified)));
    parts.extend((summary.rejected > 0).then(|| format!("{} rejected", summary.rejected)));
    Ok(writeln!(console.out, "checked {}: {}", count(checked, "file"), parts.join(", "))?)
}

/// False if the file could not be opened.
fn check_file(path: &Path, options: &Options, summary: &mut Summary, console: &mut Console) -> io::Result<bool> {
    if files::is_script(path) {
        let Some(script) = files::script(path, console)? else { return Ok(false) };
        let findings = Interpreter::new(options.clone()).check(&files::name(path), &script);
        return findings.iter().try_for_each(|finding| console.report(finding)).map(|()| true);
    }
    let reader = files::reader(path, options, console)?;
    summary.is_incomplete |= reader.is_none();
    reader.map_or(Ok(false), |mut reader| reader.visit(|item| summary.add(item, console)).map(|()| true))
}

/// The sheets and scripts in a folder, in name order, without hidden and git-ignored files.
fn walk(folder: &Path, options: &Options, console: &mut Console) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in WalkBuilder::new(folder).follow_links(true).sort_by_file_name(Ord::cmp).build() {
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) && is_wanted(entry.path(), options) => {
                found.push(entry.into_path());
            }
            Ok(_) => {}
            Err(error) => match (error.io_error(), &error) {
                (Some(cause), ignore::Error::WithPath { path, .. }) => {
                    files::report_unreadable(path, &cause.kind().into(), console)?
                }
                // A link back to a folder above has nothing new in it.
                _ => console.remark(&format!("note: skipped a link or folder: {error}")),
            },
        }
    }
    if found.is_empty() {
        let file = files::name(folder);
        console.report(&Source::whole_input(&file, SheetError::Empty { file: file.clone() }))?;
    }
    Ok(found)
}

fn is_wanted(path: &Path, options: &Options) -> bool {
    let has = |wanted: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    let is_lock_file = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("~$"));
    EXTENSIONS.into_iter().any(has) && !is_lock_file && !(has("md") && is_prose(path, options))
}

/// Whether a Markdown file holds no sheet at all, as a folder's README does.
fn is_prose(path: &Path, options: &Options) -> bool {
    let is_note = |item: &Item| matches!(item, Item::Finding(finding) if finding.severity() == Severity::Note);
    let first = std::fs::File::open(path)
        .ok()
        .and_then(|file| crate::Reader::new("", file, options.clone()).find(|item| !is_note(item)));
    matches!(first, Some(Item::Finding(finding)) if finding.code() == "sheet::empty")
}
