//! One file, read as `kata check` reads it.

use std::convert::Infallible;

use serde::Serialize;

use super::files::{Files, Found};
use super::findings::{Counts, Findings, Lines, Shown};
use super::grid::{self, Tab};
use super::notice::Notifier;
use super::settings::Settings;
use crate::diagnostic::Finding;
use crate::letters::Table;
use crate::render::table::{self, Form};
use crate::render::{margin, text_of};
use crate::script::{Interpreter, is_script_name};
use crate::sheet::spreadsheet::is_workbook;
use crate::sheet::{Inspection, Item, Options};

#[derive(Default, Serialize)]
pub(super) struct Reading {
    text: Option<String>,
    tabs: Vec<Tab>,
    games: Vec<&'static str>,
    findings: Vec<Shown>,
    counts: Counts,
    scores: Vec<(u64, String)>,
    forms: Vec<Converted>,
    refusal: Option<String>,
}

#[derive(Serialize)]
struct Converted {
    name: &'static str,
    text: String,
}

/// What one pass over a sheet gives.
#[derive(Default)]
struct Pass {
    found: Found,
    findings: Findings,
    inspection: Inspection,
}

pub(super) fn read(files: &mut Files, name: &str, settings: &Settings, notifier: &Notifier) -> Reading {
    let (options, mut refusal) = settings.options(files);
    let is_script = is_script_name(name);
    let bytes = files.open(name).unwrap_or_default();
    let text = files.text(name).ok().filter(|_| !is_workbook(&bytes));
    let pass = |options| Pass::over_sheet(files, name, options, notifier).unwrap_or_else(Pass::refused);

    let mut is_in_order = false;
    let Pass { mut found, findings, inspection } = match &text {
        // A new sheet is no mistake.
        Some(text) if text.trim().is_empty() && files.get(name).is_some_and(|file| file.is_typed) => Pass::default(),
        _ if is_script => Pass::over_script(files, name, options).unwrap_or_else(Pass::refused),
        _ => {
            let usual = pass(options.clone());
            let has_headers = usual.inspection.parts.iter().any(|part| !part.headers().is_empty());
            match settings.roles_in_order().filter(|_| !has_headers).map(|roles| options.set("columns", &roles)) {
                Some(Ok(options)) => {
                    is_in_order = true;
                    pass(options)
                }
                Some(Err(_)) => {
                    refusal = Some("these roles are not enough to score a row; pick the others too".to_owned());
                    usual
                }
                None => usual,
            }
        }
    };
    found.lines = text.clone().map(Lines::new);
    let mut entries = std::mem::take(&mut found.entries);
    entries.sort_by(|a, b| found.place_of(a).cmp(&found.place_of(b)));
    found.entries = entries;
    found.table.take_if(|_| findings.counts.errors > 0);

    let sheet = grid::Sheet { name, bytes: &bytes, inspection: &inspection, settings, is_in_order };
    let reading = Reading {
        tabs: if is_script { Vec::new() } else { sheet.tabs(&mut found) },
        games: found.games.iter().map(|game| game.name()).collect(),
        counts: findings.counts,
        findings: findings.show(|finding| Shown::new(finding, &found)),
        scores: if text.is_some() { scores(&found) } else { Vec::new() },
        forms: found.table.as_ref().map(forms).unwrap_or_default(),
        text,
        refusal,
    };
    files.keep(name, found);
    reading
}

impl Pass {
    fn over_sheet(files: &Files, name: &str, options: Options, notifier: &Notifier) -> Result<Self, Finding> {
        let mut found = Found { options: options.clone(), ..Found::default() };
        let mut findings = Findings::default();
        let Ok(inspection) =
            files.reader(name, Options { without_fields: true, ..options }, notifier)?.inspect(|item| {
                match item {
                    Item::Entry(entry) => found.entries.push(entry),
                    Item::Table(table) => found.table = Some(table),
                    Item::Finding(finding) => findings.add(finding),
                    Item::Rejected => {}
                }
                Ok::<_, Infallible>(())
            });
        found.games = inspection.games();
        Ok(Self { found, findings, inspection })
    }

    fn over_script(files: &Files, name: &str, options: Options) -> Result<Self, Finding> {
        let mut pass = Self::default();
        pass.findings.extend(Interpreter::new(options).for_one_script().check(name, &files.text(name)?));
        Ok(pass)
    }

    fn refused(finding: Finding) -> Self {
        let mut pass = Self::default();
        pass.findings.add(finding);
        pass
    }
}

fn scores(found: &Found) -> Vec<(u64, String)> {
    let lines = found.entries.chunk_by(|a, b| a.line() == b.line());
    lines.filter_map(|entries| Some((entries[0].line(), margin::results(entries)?))).collect()
}

fn forms(table: &Table) -> Vec<Converted> {
    let convert = |table: &Table, (name, form)| Converted { name, text: text_of(|out| table::write(out, table, form)) };
    let plain = table.clone().without_counts();
    let usual = [("JSON", Form::Json), ("CSV", Form::Csv), ("Text", Form::Sentences), ("Legacy", Form::Legacy)];
    let mut forms: Vec<_> = usual.map(|form| convert(&plain, form)).into();
    if table.has_counts() {
        let counted = [("JSON with counts", Form::CountedJson), ("CSV with counts", Form::CountedCsv)];
        forms.extend(counted.map(|form| convert(table, form)));
    }
    forms
}
