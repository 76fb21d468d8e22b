//! Finding the sheets and scripts in a folder.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::console::Console;
use super::files;
use crate::diagnostic::Source;
use crate::sheet::{Item, Options, Reader, SheetError};

const TEXT_EXTENSIONS: [&str; 8] = ["kata", "txt", "csv", "tsv", "md", "json", "jsonl", "ndjson"];
/// Also those that kata cannot read, so that they are refused aloud.
const WORKBOOK_EXTENSIONS: [&str; 9] = ["xlsx", "xlsm", "xlsb", "xls", "xltx", "xltm", "xlt", "ods", "ots"];

/// The sheets and scripts in a folder.
pub(super) fn walk(folder: &Path, options: &Options, console: &mut Console) -> io::Result<Vec<PathBuf>> {
    let found = walk_for(folder, |path| is_wanted(path, options), console)?;
    if found.is_empty() {
        let file = files::name(folder);
        console.report(&Source::whole_input(&file, SheetError::Empty { file: file.clone() }))?;
    }
    Ok(found)
}

/// The wanted files in a folder, in name order, without hidden and git-ignored ones.
pub(super) fn walk_for(
    folder: &Path,
    is_wanted: impl Fn(&Path) -> bool,
    console: &mut Console,
) -> io::Result<Vec<PathBuf>> {
    let mut walker = WalkBuilder::new(folder);
    walker.follow_links(true).sort_by_file_name(Ord::cmp);
    // The walker fails on a dangling link before it has asked whether the link is ignored.
    let mut matchers = walker.build_matchers();
    let mut is_ignored = |path: &Path| {
        let relative = path.strip_prefix(folder).unwrap_or(path);
        matchers.iter_mut().any(|matcher| matcher.matched(relative, false).is_ignore())
    };
    let mut found = Vec::new();
    for entry in walker.build() {
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) && is_wanted(entry.path()) => {
                found.push(entry.into_path());
            }
            Ok(_) => {}
            Err(error) => match unreadable(&error) {
                Some((path, _)) if is_dangling(path) && (!is_wanted(path) || is_ignored(path)) => {}
                Some((path, cause)) => files::report_unreadable(path, &cause.kind().into(), console)?,
                // A link back to a folder above has nothing new in it.
                None => console.remark(&format!("note: skipped a link or folder: {error}")),
            },
        }
    }
    Ok(found)
}

fn unreadable(error: &ignore::Error) -> Option<(&Path, &io::Error)> {
    let ignore::Error::WithPath { path, .. } = error else { return None };
    Some((path, error.io_error()?))
}

fn is_dangling(path: &Path) -> bool {
    path.is_symlink() && !path.exists()
}

fn is_wanted(path: &Path, options: &Options) -> bool {
    let has = |wanted: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    let is_known = TEXT_EXTENSIONS.into_iter().chain(WORKBOOK_EXTENSIONS).any(has);
    let is_lock_file = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("~$"));
    is_known && !is_lock_file && !(has("md") && is_prose(path, options))
}

/// Whether a Markdown file holds no sheet at all, as a folder's README does.
fn is_prose(path: &Path, options: &Options) -> bool {
    let Ok(file) = File::open(path) else { return false };
    let is_remark = |item: &Item| matches!(item, Item::Finding(finding) if !finding.is_error());
    let first = Reader::new("", file, options.clone()).find(|item| !is_remark(item));
    matches!(first, Some(Item::Finding(finding)) if finding.code() == "sheet::empty")
}
