//! `kata mark`

use std::path::{Path, PathBuf};

use super::args::{FindingFormat, MarkArgs, MarkFormat};
use super::console::Console;
use super::{Abort, Done, files};
use crate::render::entry::write_working;
use crate::render::marks::{self, Participant};
use crate::render::text_of;
use crate::sheet::cases::{Case, RightAnswer, has_bare_tables, mark, read_cases};
use crate::sheet::{Options, read_document};

pub(super) fn run(args: &MarkArgs, console: &mut Console) -> Done {
    console.configure(
        if args.format == MarkFormat::Json { FindingFormat::Json } else { FindingFormat::Text },
        &args.findings,
    );
    let cases = cases(args, console)?;
    let mut participants = Vec::new();
    for path in &args.answers {
        let Some(answers) = files::text(path, console)? else { continue };
        let marks = mark(&cases, &files::name(path), &answers);
        let mut is_shown = false;
        for finding in &marks.findings {
            is_shown = !console.is_full();
            console.report(finding)?;
        }
        if let Some(RightAnswer::Scored(scored)) = marks.first_wrong.map(|index| &cases[index].truth)
            && is_shown
            && args.format != MarkFormat::Json
        {
            text_of(|out| write_working(out, scored)).lines().chain([""]).for_each(|line| console.remark(line));
        }
        participants.push(Participant::new(name(path, &args.answers), &marks));
    }
    console.finish()?;
    Ok(match args.format {
        MarkFormat::Text => marks::write_text(&mut console.out, &participants),
        MarkFormat::Csv => marks::write_csv(&mut console.out, &participants),
        MarkFormat::Json => participants.iter().try_for_each(|participant| console.json(participant)),
    }?)
}

fn cases(args: &MarkArgs, console: &mut Console) -> Done<Vec<Case>> {
    let path = &args.cases;
    let mut options = Options { without_fields: true, ..args.game.options(&args.grid, console)? };
    let text = path.is_file().then(|| read_document("", std::fs::File::open(path).ok()?).ok()).flatten();
    if options.layout.is_none() && text.is_some_and(|text| has_bare_tables(&text)) {
        options = options.layout(&files::name(path), "separator \"\"\nlines hold conversions");
    }
    let (cases, findings) = read_cases(files::reader(path, &options, console)?.ok_or(Abort::Reported)?);
    findings.iter().try_for_each(|finding| console.report(finding))?;
    match (&findings[..], &cases[..]) {
        ([], []) => Err(Abort::Usage(format!("{} has no cases; write one on each line", files::name(path)))),
        ([], _) => Ok(cases),
        _ => Err(Abort::Reported),
    }
}

/// A file's name without its ending or, where another of `all` has that name too, its whole path.
fn name(path: &Path, all: &[PathBuf]) -> String {
    let is_shared = all.iter().any(|other| other != path && other.file_stem() == path.file_stem());
    path.file_stem().filter(|_| !is_shared).map_or_else(|| files::name(path), |stem| stem.display().to_string())
}
