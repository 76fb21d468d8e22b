//! `kata check`

use std::io;
use std::path::Path;

use super::args::{CheckArgs, Format};
use super::console::Console;
use super::walk::walk;
use super::{Done, files};
use crate::render::summary::Summary;
use crate::script::Interpreter;
use crate::sheet::{Item, Options};

pub(super) fn run(args: &CheckArgs, console: &mut Console) -> Done {
    console.configure(args.format, &args.findings);
    let options = Options { without_fields: true, ..args.game.options(&args.grid, console)? };
    let mut checker = Checker { options, summary: Summary::default(), files: 0 };
    for path in files::or_stdin(&args.paths) {
        let is_folder = path.is_dir() && !files::is_stdin(&path);
        let found = if is_folder { walk(&path, &checker.options, console)? } else { vec![path] };
        for file in found {
            if files::is_script(&file) {
                checker.check_script(&file, console)?;
            } else {
                checker.check_sheet(&file, console)?;
            }
        }
    }
    console.finish()?;
    match args.format {
        Format::Json => checker.summary.write_json(&mut console.out, console.findings)?,
        _ => checker.summary.write_checked(&mut console.out, checker.files, console.findings)?,
    }
    Ok(())
}

struct Checker {
    options: Options,
    summary: Summary,
    /// Those that could be opened.
    files: u64,
}

impl Checker {
    fn check_script(&mut self, path: &Path, console: &mut Console) -> io::Result<()> {
        let Some(script) = files::script(path, console)? else { return Ok(()) };
        self.files += 1;
        let findings = Interpreter::new(self.options.clone()).for_one_script().check(&files::name(path), &script);
        findings.iter().try_for_each(|finding| console.report(finding))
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
        })
    }
}
