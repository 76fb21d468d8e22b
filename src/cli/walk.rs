//! Finding the sheets and scripts in a folder.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::console::Console;
use super::{Abort, Done, files};
use crate::diagnostic::{Code, Finding, Severity, Source};
use crate::sheet::{
    Item, Options, Reader, SheetError, by_name_and_number, games_in, looks_like_entry, read_document, starts_document,
};

const TEXT_EXTENSIONS: [&str; 7] = ["txt", "csv", "tsv", "md", "json", "jsonl", "ndjson"];
/// Includes formats that kata cannot read, so that they get an error and are not skipped silently.
const WORKBOOK_EXTENSIONS: [&str; 9] = ["xlsx", "xlsm", "xlsb", "xls", "xltx", "xltm", "xlt", "ods", "ots"];

/// The patterns of `--exclude`.
#[derive(Clone, Default)]
pub(super) struct Excluded(Option<Gitignore>);

impl Excluded {
    pub(super) fn new(patterns: &[String]) -> Done<Self> {
        let refused = |error| Abort::Usage(format!("--exclude: {error}"));
        let mut builder = GitignoreBuilder::new(".");
        for pattern in patterns {
            builder.add_line(None, pattern.trim_start_matches("./")).map_err(refused)?;
        }
        Ok(Self(Some(builder.build().map_err(refused)?)))
    }

    /// Whether a path, as it was typed, matches or lies in a folder that does.
    pub(super) fn covers(&self, path: &Path) -> bool {
        let mut named = path.ancestors().filter(|path| path.file_name().is_some());
        !files::is_stdin(path) && named.any(|path| self.matches(path, path.is_dir()))
    }

    /// A pattern may give the path from the folder that is walked, or as findings show it.
    fn matches_in(&self, folder: &Path, path: &Path, is_folder: bool) -> bool {
        self.matches(path, is_folder) || path.strip_prefix(folder).is_ok_and(|path| self.matches(path, is_folder))
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        self.0.as_ref().is_some_and(|patterns| patterns.matched(path, is_folder).is_ignore())
    }
}

/// Like [`walk_for`], but finding nothing is an error.
pub(super) fn walk(
    folder: &Path,
    excluded: &Excluded,
    is_wanted: impl Fn(&Path) -> bool,
    console: &mut Console,
) -> io::Result<Vec<PathBuf>> {
    let found = walk_for(folder, excluded, is_wanted, console)?;
    if found.is_empty() {
        let file = files::name(folder);
        console.report(&Source::whole_input(&file, SheetError::Empty { file: file.clone(), layout: None }))?;
    }
    Ok(found)
}

/// The sheets of a season, in the order of `paths`. The sheets inside a folder are sorted by name.
pub(super) fn season_sheets(paths: &[PathBuf], options: &Options, console: &mut Console) -> io::Result<Vec<PathBuf>> {
    let mut sheets = Vec::new();
    for path in files::or_stdin(paths) {
        if path.is_dir() && !files::is_stdin(&path) {
            let mut found = walk(&path, &Excluded::default(), |path| may_be_sheet(path, options), console)?;
            found.sort_by_cached_key(|path| by_name_and_number(path));
            sheets.extend(found);
        } else {
            sheets.push(path);
        }
    }
    Ok(sheets)
}

/// The wanted files in a folder, in name order, without hidden, git-ignored and excluded ones.
pub(super) fn walk_for(
    folder: &Path,
    excluded: &Excluded,
    is_wanted: impl Fn(&Path) -> bool,
    console: &mut Console,
) -> io::Result<Vec<PathBuf>> {
    let mut walker = WalkBuilder::new(folder);
    walker.follow_links(true).sort_by_file_name(Ord::cmp);
    let (root, patterns) = (folder.to_owned(), excluded.clone());
    walker.filter_entry(move |entry| {
        !patterns.matches_in(&root, entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()))
    });
    // The walker fails on a dangling link before it has asked whether the link is ignored.
    let mut matchers = walker.build_matchers();
    let mut is_ignored = |path: &Path| {
        let relative = path.strip_prefix(folder).unwrap_or(path);
        excluded.matches_in(folder, path, false)
            || matchers.iter_mut().any(|matcher| matcher.matched(relative, false).is_ignore())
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

/// Whether a file is named like a sheet, and is not Markdown without entries, as a folder's README is.
pub(super) fn may_be_sheet(path: &Path, options: &Options) -> bool {
    let is_known = has_extension(path, &TEXT_EXTENSIONS) || has_extension(path, &WORKBOOK_EXTENSIONS);
    let is_lock_file = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("~$"));
    is_known
        && !is_lock_file
        && !(has_extension(path, &["md"])
            && findings_if_nothing_scored(path, options).is_some_and(|found| is_empty(&found)))
}

fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|own| wanted.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}

/// Whether a text file has nothing to score, and is plain prose or has nothing that could be a score or an entry.
pub(super) fn holds_no_sheet(path: &Path, options: &Options) -> bool {
    if has_extension(path, &WORKBOOK_EXTENSIONS) {
        return false;
    }
    let Some(findings) = findings_if_nothing_scored(path, options) else { return false };
    let Ok(Ok(text)) = File::open(path).map(|file| read_document("", file)) else { return false };
    let is_prose = is_empty(&findings) && findings.iter().all(|finding| finding.severity() != Severity::Warning);
    let is_settings = has_only(&findings, Code::SheetUnknownLayout) && starts_document(&text) && !has_scores(&text);
    // With a letter table, any text may be words.
    is_prose || is_settings || !(options.table.is_some() || has_numbers(&text) || has_entries(&text))
}

/// Whether a line or a part of one looks like marks or cards. With a full stop, it is a version or a file's name.
fn has_entries(text: &str) -> bool {
    let lines = text.lines().flat_map(|line| line.split([':', '"']));
    let mut parts = lines.flat_map(|part| part.split(['\t', ',', ';', '|']).chain([part])).map(str::trim);
    parts.any(|part| part.len() > 2 && !part.contains('.') && looks_like_entry(part))
}

/// The errors and warnings of a file, if it has an error and nothing to score.
/// `None` for very many, which suggest a sheet.
fn findings_if_nothing_scored(path: &Path, options: &Options) -> Option<Vec<Finding>> {
    const MOST: usize = 1000;
    let mut findings = Vec::new();
    for item in Reader::new("", File::open(path).ok()?, files::with_layout(path, options)) {
        match item {
            Item::Finding(finding) if finding.severity() == Severity::Note => {}
            Item::Finding(finding) if findings.len() < MOST => findings.push(finding),
            Item::Rejected => {}
            Item::Finding(_) | Item::Entry(_) | Item::Table(_) => return None,
        }
    }
    findings.iter().any(Finding::is_error).then_some(findings)
}

fn is_empty(findings: &[Finding]) -> bool {
    has_only(findings, Code::SheetEmpty)
}

fn has_only(findings: &[Finding], code: Code) -> bool {
    findings.iter().filter(|finding| finding.is_error()).all(|finding| finding.kind() == code)
}

/// Whether a document has several values that could be games. One is a setting, as in `"printWidth": 120`.
fn has_scores(document: &str) -> bool {
    games_in(document).nth(1).is_some()
}

/// Whether the text has separate numbers of up to three digits. One lone digit does not count: it is a version.
fn has_numbers(text: &str) -> bool {
    let words = text.split(|c: char| c.is_whitespace() || ",;:|()[]{}".contains(c));
    let unquoted = words.map(|word| word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word));
    let numbers = unquoted.filter(|word| word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_digit()));
    numbers.flat_map(str::bytes).nth(1).is_some()
}
