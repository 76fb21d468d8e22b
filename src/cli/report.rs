//! `kata report`

use std::io::Write;
use std::path::PathBuf;

use super::args::{FindingFormat, PageArgs, ReportArgs, ReportFormat};
use super::console::Console;
use super::files::Visited;
use super::output::Output;
use super::walk::season_sheets;
use super::{Abort, Done, files};
use crate::league::{ReportSettings, Tally};
use crate::render::USUAL_TITLE;
use crate::render::omissions::{Counted, Omissions};
use crate::render::report::{self, Report};
use crate::sheet::Item;

pub(super) fn run(args: &ReportArgs, console: &mut Console) -> Done {
    let (by, args) = (args.by.as_deref(), &args.page);
    console.configure(FindingFormat::Text, &args.findings);
    let paths = season_sheets(&args.paths, &args.options()?, console)?;
    let output = Output::new(args.output.as_deref(), &paths)?;
    let (format, handicap) = (args.format(), args.handicap());

    let mut season = Tally::new(ReportSettings { by, handicap, keeps_history: format == ReportFormat::Html });
    let omissions = read(&paths, args, &mut season, console)?;
    let (rows, warnings) = season.finish();
    for warning in warnings {
        console.report(&warning.into())?;
    }
    console.finish()?;
    let report = Report { title: args.title.as_deref().unwrap_or(USUAL_TITLE), by, rows: &rows, handicap, omissions };
    if console.status() != 0 || rows.is_empty() {
        console.remark(refusal(&report, args, console));
        return Err(Abort::Reported);
    }

    let result = |mut out: &mut dyn Write| match format {
        ReportFormat::Text => report::write_text(&mut out, &report),
        ReportFormat::Csv => report::write_csv(&mut out, &report),
        ReportFormat::Json => report::write_json(&mut out, &report),
        ReportFormat::Html => report::write_html(&mut out, &report),
    };
    output.stream(result, console)?;
    let are_notes_in_view = format == ReportFormat::Text && output == Output::Stdout;
    if let Some(omissions) = omissions.describe(Counted::Games).filter(|_| !are_notes_in_view) {
        console.remark(&format!("note: {omissions}; `kata check` shows why"));
    }
    Ok(())
}

/// Adds each game that has no error to the season.
fn read(paths: &[PathBuf], args: &PageArgs, season: &mut Tally<'_>, console: &mut Console) -> Done<Omissions> {
    let options = args.options()?;
    let mut visited = Visited::default();
    let mut omissions = Omissions::default();
    for path in paths {
        if visited.is_repeated(path, console)? {
            continue;
        }
        let Some(reader) = files::reader(path, &options, console)? else { continue };
        let file = files::name(path);
        for item in reader {
            match item {
                Item::Finding(finding) if args.skip_bad && finding.is_entry_error() => {
                    omissions.errors += 1;
                    console.pass_over(&finding);
                }
                Item::Finding(finding) => console.report(&finding)?,
                Item::Entry(entry) if entry.has_error() => omissions.entries += 1,
                Item::Entry(entry) => {
                    season.add(&file, &entry).map_err(|error| Abort::Usage(format!("--by: {error}")))?
                }
                Item::Rejected | Item::Table(_) => omissions.entries += 1,
            }
        }
    }
    Ok(omissions)
}

fn refusal(report: &Report<'_>, args: &PageArgs, console: &Console) -> &'static str {
    let has_good_and_bad_games = report.omissions.entries > 0 && !report.rows.is_empty();
    if args.skip_bad && console.status() == 0 {
        "no report: every game has errors; `kata check` shows them"
    } else if !args.skip_bad && has_good_and_bad_games {
        "no report: correct the errors, or pass --skip-bad to leave those games out"
    } else {
        "no report"
    }
}
