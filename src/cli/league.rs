//! `kata league`

use std::path::{Path, PathBuf};

use super::args::{FindingFormat, LeagueArgs, ReportFormat};
use super::console::Console;
use super::files::Visited;
use super::output::Output;
use super::paths::PathArguments;
use super::run::Terminal;
use super::walk::season_sheets;
use super::{Abort, Done, files};
use crate::league::competition::{self, LeagueRules, SeasonOutcome};
use crate::render::league::{self, WallSheet};
use crate::render::omissions::Omissions;
use crate::render::{USUAL_TITLE, json};
use crate::script::house_rules;
use crate::sheet::{Options, Record};

pub(super) fn run(args: &LeagueArgs, console: &mut Console) -> Done {
    let page = &args.page;
    console.configure(FindingFormat::Text, &page.findings);
    let options = Options { is_for_league: true, without_fields: true, ..page.options()? };
    if let Some(script) = page.paths.iter().find(|path| files::is_script(path)) {
        return Err(Abort::Usage(format!("{0} is a script; use `--house {0}`", files::name(script))));
    }
    let paths = season_sheets(&page.paths, &options, console)?;
    let inputs: Vec<_> = paths.iter().chain(&args.rules.house).cloned().collect();
    let output = Output::new(page.output.as_deref(), &inputs)?;
    let format = page.format();
    page.refuse_other_formats()?;
    let has_json_findings = format == ReportFormat::Json && output == Output::Stdout;
    if has_json_findings {
        console.configure(FindingFormat::Json, &page.findings);
    }

    let (choices, usual) = (args.choices()?, LeagueRules::usual(options.rules));
    let records = read(&paths, &options, console)?;
    let (house, title) = match &args.rules.house {
        Some(path) => read_house_rules(path, usual, &records, console)?,
        None => (usual, None),
    };
    let SeasonOutcome { results, findings, unreadable, .. } = competition::reckon(records, &choices.over(house));

    let mut result = Vec::new();
    let mut omissions = Omissions { entries: unreadable, errors: 0 };
    for finding in &findings {
        if page.skip_bad && finding.is_entry_error() {
            omissions.errors += 1;
            console.pass_over(finding);
            continue;
        }
        console.report(finding)?;
        if format == ReportFormat::Json && !has_json_findings {
            json::write_line(&mut result, finding)?;
        }
    }
    console.finish()?;
    let Some(results) = results.filter(|_| console.status() == 0) else {
        let can_skip = findings.iter().all(|finding| !finding.is_error() || finding.is_entry_error());
        console.remark(match console.status() {
            0 => "no standings: no game has been bowled in these weeks",
            1 if can_skip && console.findings.errors > 0 => {
                "no standings: correct the errors, or pass --skip-bad to go on with the true figures"
            }
            _ => "no standings",
        });
        return Err(Abort::Reported);
    };

    let title = page.title.as_deref().or(title.as_deref()).unwrap_or(USUAL_TITLE);
    let wall = WallSheet { title, results: &results, omissions, warnings: console.findings.warnings };
    match format {
        ReportFormat::Text => league::write_text(&mut result, &wall)?,
        ReportFormat::Csv => league::write_csv(&mut result, &wall)?,
        ReportFormat::Json => league::write_json(&mut result, &wall)?,
        ReportFormat::Html => league::write_html(&mut result, &wall)?,
    }
    output.write(&result, console)?;
    if omissions.errors > 0 && !(format == ReportFormat::Text && output == Output::Stdout) {
        console.remark(&format!(
            "note: {} ignored; the standings have the true figures, and a game that cannot be read counts as not bowled",
            crate::diagnostic::count(omissions.errors, "error")
        ));
    }
    Ok(())
}

/// A file that is named again is not read again.
fn read(paths: &[PathBuf], options: &Options, console: &mut Console) -> Done<Vec<Record>> {
    let mut records = Vec::new();
    let mut visited = Visited::default();
    for path in paths {
        if !visited.is_repeated(path, console)?
            && let Some(reader) = files::reader(path, options, console)?
        {
            records.extend(reader.into_records());
        }
    }
    Ok(records)
}

fn read_house_rules(
    path: &Path,
    usual: LeagueRules,
    records: &[Record],
    console: &mut Console,
) -> Done<(LeagueRules, Option<String>)> {
    let script = files::text(path, console)?.ok_or(Abort::Reported)?;
    let mut host = Terminal::new(console, PathArguments::beside(path), None).print_to_stderr();
    let outcome = house_rules(&files::name(path), &script, usual, &competition::entering_averages(records), &mut host);
    host.finish(outcome)
}
