//! `kata check`

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use super::args::{CheckArgs, FindingFormat};
use super::console::Console;
use super::files::Visited;
use super::paths::PathArguments;
use super::run::Terminal;
use super::walk::{Excluded, holds_no_sheet, may_be_sheet, walk};
use super::{Done, files};
use crate::diagnostic::Finding;
use crate::render::summary::Summary;
use crate::script::Interpreter;
use crate::sheet::{Item, Options, is_layout_name};

pub(super) fn run(args: &CheckArgs, console: &mut Console) -> Done {
    console.configure(args.format, &args.findings);
    let options = Options { without_fields: true, reads_every_table: true, ..args.game.options(&args.grid, console)? };
    let mut checker = FileChecker { options, summary: Summary::default(), files: 0, seen: HashSet::new() };
    let excluded = Excluded::new(&args.exclude)?;
    let mut visited = Visited::default();
    for path in files::or_stdin(&args.paths).into_iter().filter(|path| !excluded.covers(path)) {
        let is_folder = path.is_dir() && !files::is_stdin(&path);
        let found = if is_folder { walk(&path, &excluded, |path| checker.wants(path), console)? } else { vec![path] };
        for file in found.into_iter().filter(|file| visited.add(file).is_none()) {
            if files::is_script(&file) {
                checker.check_script(&file, console)?;
            } else if is_layout_name(&file) {
                checker.check_layout(&file, console)?;
            } else {
                checker.check_sheet(&file, console)?;
            }
        }
    }
    console.finish()?;
    match args.format {
        FindingFormat::Json => checker.summary.write_json(&mut console.out, console.findings)?,
        _ => checker.summary.write_checked(&mut console.out, checker.files, console.findings)?,
    }
    Ok(())
}

/// A finding's file, place and message.
type FindingKey = (PathBuf, [(u64, u64); 2], String);

struct FileChecker {
    options: Options,
    summary: Summary,
    /// How many files could be opened.
    files: u64,
    /// The findings about scripts, since two of them may import one file.
    seen: HashSet<FindingKey>,
}

impl FileChecker {
    /// Whether a file that was found in a folder is to be checked.
    fn wants(&self, path: &Path) -> bool {
        let is_sheet = || may_be_sheet(path, &self.options) && !holds_no_sheet(path, &self.options);
        files::is_script(path) || is_layout_name(path) || is_sheet()
    }

    fn check_layout(&mut self, path: &Path, console: &mut Console) -> io::Result<()> {
        self.files += u64::from(path.is_file());
        console.report_mistakes(&files::layout(path))
    }

    fn check_script(&mut self, path: &Path, console: &mut Console) -> io::Result<()> {
        let Some(script) = files::text(path, console)? else { return Ok(()) };
        self.files += 1;
        let interpreter = Interpreter::new(self.options.clone()).for_one_script();
        let mut host = Terminal::new(console, PathArguments::beside(path), None);
        let findings = interpreter.check_with(&files::name(path), &script, &mut host);
        // Many scripts may import one file.
        let identity = |finding: &Finding| {
            (std::fs::canonicalize(finding.file()).unwrap_or_default(), finding.place(), finding.to_string())
        };
        findings
            .iter()
            .filter(|finding| self.seen.insert(identity(finding)))
            .try_for_each(|finding| console.report(finding))
    }

    fn check_sheet(&mut self, path: &Path, console: &mut Console) -> io::Result<()> {
        let Some(mut reader) = files::reader(path, &self.options, console)? else {
            self.summary.add_unread();
            return Ok(());
        };
        self.files += 1;
        reader.try_for_each(|item| {
            self.summary.add(&item);
            if let Item::Finding(finding) = &item { console.report(finding) } else { Ok(()) }
        })?;
        self.summary.add_absences(reader.absences());
        Ok(())
    }
}
