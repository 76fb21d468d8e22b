//! One file, read as `kata check` reads it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::answers::SavedAnswer;
use super::files::Files;
use super::findings::{Findings, KindCounts, ShownFinding};
use super::found::{FileResults, IndexedText};
use super::grid::{self, ShownTab};
use super::host::PageHost;
use super::notifier::Notifier;
use super::offers::FindingTarget;
use super::plan::Collector;
use super::{Question, Session};
use crate::diagnostic::Finding;
use crate::letters::Table;
use crate::render::table::{self, TableOutput};
use crate::render::{margin, text_of};
use crate::script::{Interpreter, is_script_name};
use crate::sheet::spreadsheet::is_workbook;
use crate::sheet::{Entry, Item, SavedLayout, is_layout_name};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReadFile {
    pub(super) file: String,
    /// Whether the last try killed the worker.
    #[serde(default)]
    pub(super) has_crashed: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FileReading {
    /// With `\n` for line ends. Null for a workbook, and for what is not text.
    text: Option<String>,
    /// One for a CSV, one for each worksheet, and none for lines of text or a script.
    tabs: Vec<ShownTab>,
    /// The values of `Catalogue.games` that it was read as.
    games: Vec<&'static str>,
    /// How many games, hands or words were scored.
    entries: usize,
    /// At most 1,000, in the order of the file. Errors are kept first.
    findings: Vec<ShownFinding>,
    counts: KindCounts,
    /// The text to show beside each line that has a score.
    scores: Vec<(u64, String)>,
    /// A letter table in each form. Empty for other sheets, and for a table with errors.
    forms: Vec<Converted>,
    /// The user's answers that apply to it.
    answers: Vec<SavedAnswer>,
    /// The file with the layout that it was read by.
    layout: Option<String>,
    /// Why its settings could not be used. It was read without them.
    refusal: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Converted {
    name: &'static str,
    text: String,
}

#[derive(Default)]
struct Collected {
    entries: Vec<Entry>,
    table: Option<Table>,
    findings: Findings,
}

impl Collector for Collected {
    fn add(&mut self, item: Item) {
        match item {
            Item::Entry(entry) => self.entries.push(entry),
            Item::Table(table) => self.table = Some(table),
            Item::Finding(finding) => self.findings.extend([finding]),
            Item::Rejected => {}
        }
    }
}

impl Question for ReadFile {
    type Reply = FileReading;

    fn answer(self, Session { files, .. }: &mut Session, notifier: &Notifier) -> FileReading {
        let name = &self.file;
        if self.has_crashed {
            files.blame(name);
        }
        let (options, refusal) = files.options(name);
        let bytes = files.open(name).unwrap_or_default();
        let text = files.text(name).ok().filter(|_| !is_workbook(&bytes));
        let mut found = FileResults { lines: text.clone().map(IndexedText::new), ..FileResults::default() };
        let (mut collected, mut layout) = (Collected::default(), None);
        match other_findings(files, name, notifier) {
            // A new sheet is not a mistake.
            _ if found.is_blank() && files.get(name).is_some_and(|file| file.is_typed) => {}
            Some(findings) => collected.findings.extend(findings),
            None => match files.plan(name, options, notifier) {
                Ok((plan, read, inspection)) => {
                    found = FileResults { is_sheet: true, plan, games: inspection.games(), ..found };
                    (collected, layout) = (read, inspection.layout.filter(|own| files.get(own).is_some()));
                }
                Err(finding) => {
                    found.is_sheet = true;
                    collected.findings.extend([finding]);
                }
            },
        }
        let Collected { mut entries, table, mut findings } = collected;
        findings.extend(found.plan.questions.iter().cloned());
        findings.remove(|finding| found.plan.accepts(finding));
        entries.sort_by(|a, b| found.place_of(a).cmp(&found.place_of(b)));
        found.entries = entries;

        let tabs = grid::tabs(name, &bytes, &mut found);
        let show = |finding: &Finding| match finding.file() == name {
            true => ShownFinding::in_file(finding, &found),
            false => ShownFinding::new(finding, FindingTarget::Script),
        };
        let reading = FileReading {
            tabs,
            games: found.games.iter().map(|game| game.name()).collect(),
            entries: found.entries.len(),
            forms: table.filter(|_| findings.counts.error == 0).as_ref().map(forms).unwrap_or_default(),
            counts: findings.counts,
            findings: findings.show(show),
            scores: if text.is_some() { scores(&found) } else { Vec::new() },
            answers: found.plan.answers.clone(),
            text,
            layout,
            refusal,
        };
        files.keep(name, found);
        reading
    }
}

/// The findings of a script or a layout. `None` for a sheet.
fn other_findings(files: &Files, name: &str, notifier: &Notifier) -> Option<Vec<Finding>> {
    let is_script = is_script_name(name);
    (is_script || is_layout_name(Path::new(name))).then(|| match files.text(name) {
        Ok(text) if is_script => {
            let interpreter = Interpreter::new(files.setup.options()).for_one_script();
            interpreter.check_with(name, &text, &mut PageHost::new(files, notifier).aside())
        }
        Ok(text) => SavedLayout::new(name, &text).mistakes,
        Err(finding) => vec![finding],
    })
}

fn scores(found: &FileResults) -> Vec<(u64, String)> {
    let lines = found.entries.chunk_by(|a, b| a.line() == b.line());
    lines.filter_map(|entries| Some((entries[0].line(), margin::results(entries)?))).collect()
}

fn forms(table: &Table) -> Vec<Converted> {
    let convert = |table: &Table, (name, form)| Converted { name, text: text_of(|out| table::write(out, table, form)) };
    let plain = table.clone().without_counts();
    let usual = [
        ("JSON", TableOutput::Json),
        ("CSV", TableOutput::Csv),
        ("Text", TableOutput::Sentences),
        ("Legacy", TableOutput::Legacy),
    ];
    let mut forms: Vec<_> = usual.map(|form| convert(&plain, form)).into();
    if table.has_counts() {
        let counted = [("JSON with counts", TableOutput::CountedJson), ("CSV with counts", TableOutput::CountedCsv)];
        forms.extend(counted.map(|form| convert(table, form)));
    }
    forms
}
