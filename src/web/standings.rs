//! The sheet for the wall, as `kata league` writes it or, where there are no teams, as `kata report` does.

use serde::{Deserialize, Serialize};

use super::files::Files;
use super::findings::{Counts, Findings, Shown};
use super::form::{Faults, Form};
use super::host::Page;
use super::notice::Notifier;
use crate::diagnostic::{Finding, Severity};
use crate::league::competition::{self, Choices, Outcome, Rules};
use crate::league::{Settings, Tally};
use crate::render::league::{self, Wall};
use crate::render::omissions::Omissions;
use crate::render::report::{self, Report};
use crate::render::{USUAL_TITLE, text_of};
use crate::script::{house_rules, is_script_name};
use crate::sheet::{GameKind, Item, Options, Reader, Record};

#[derive(Deserialize)]
pub(super) struct Request {
    files: Vec<String>,
    house: Option<String>,
    rules: Form,
    skip_bad: bool,
}

#[derive(Default, Serialize)]
pub(super) struct Standings {
    kind: Kind,
    files: Vec<String>,
    #[serde(flatten)]
    pages: Pages,
    findings: Vec<Shown>,
    counts: Counts,
    refusal: Option<&'static str>,
    can_skip: bool,
    has_sound_rules: bool,
    faults: Faults,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    League,
    Report,
    #[default]
    None,
}

#[derive(Default, Serialize)]
struct Pages {
    html: Option<String>,
    csv: Option<String>,
}

/// What the sheets come to, if their errors are passed over.
struct Draft {
    kind: Kind,
    findings: Vec<Finding>,
    /// `None` if no game is counted.
    pages: Option<Pages>,
}

struct Sheets<'a> {
    names: Vec<String>,
    files: &'a Files,
    notifier: &'a Notifier,
}

pub(super) fn reckon(request: &Request, files: &Files, notifier: &Notifier) -> Standings {
    let (choices, faults) = request.rules.read();
    let Some(sheets) = Sheets::among(&request.files, files, notifier) else {
        return Standings { faults, ..Standings::default() };
    };
    let mut page = Page::new(files, notifier.clone()).aside();
    let (records, usual) = (sheets.records(), sheets.usual_rules());
    let house = request.house.as_deref().map_or(Some((usual.clone(), None)), |name| {
        let script = page.script(name)?;
        house_rules(name, &script, usual.clone(), &competition::entering_averages(&records), &mut page).ok()
    });
    let has_rules = house.is_some();
    let (house, house_title) = house.unwrap_or((usual, None));
    let typed_title = Some(request.rules.title.trim()).filter(|title| !title.is_empty());
    let title = typed_title.or(house_title.as_deref()).unwrap_or(USUAL_TITLE);
    let mut draft =
        sheets.league(records, &choices.over(house), title).unwrap_or_else(|| sheets.report(choices, title));
    // An audit by other rules than the league's would cry wolf.
    let has_sound_rules = has_rules && faults.is_empty();
    if !has_sound_rules {
        draft.findings.retain(|finding| !finding.kind().is_about_league());
    }

    let mut errors = draft.findings.iter().filter(|finding| finding.is_error()).peekable();
    let has_errors = errors.peek().is_some();
    let can_skip = has_errors && errors.all(Finding::is_entry_error) && draft.pages.is_some();
    let refusal = match draft.pages {
        _ if !faults.is_empty() => Some("The rules need correcting first."),
        _ if !has_rules => Some("The house rules need correcting first."),
        _ if has_errors && !(can_skip && request.skip_bad) => Some("The sheets need correcting first."),
        None => Some("No game was bowled in these weeks."),
        Some(_) => None,
    };
    let mut findings = Findings::default();
    findings.extend(page.into_findings().into_iter().chain(draft.findings));
    let show = |finding: Finding| match files.get(finding.file()) {
        Some(file) => Shown::new(finding, &file.found),
        None => Shown::bare(finding),
    };
    Standings {
        kind: draft.kind,
        files: sheets.names,
        pages: draft.pages.filter(|_| refusal.is_none()).unwrap_or_default(),
        counts: findings.counts,
        findings: findings.show(show),
        refusal,
        can_skip: can_skip && has_sound_rules,
        has_sound_rules,
        faults,
    }
}

impl<'a> Sheets<'a> {
    /// Those of bowling, if there are any, and with them those that could not be read, which may be.
    fn among(names: &[String], files: &'a Files, notifier: &'a Notifier) -> Option<Self> {
        let games = |name: &str| files.get(name).map_or(&[][..], |file| &file.found.games);
        let is_bowling = |name: &String| games(name).contains(&GameKind::Bowling);
        let is_blank = |name: &str| {
            let lines = files.get(name).and_then(|file| file.found.lines.as_ref());
            lines.is_some_and(|lines| lines.text.trim().is_empty())
        };
        let is_unread = |name: &str| games(name).is_empty() && !is_script_name(name) && !is_blank(name);
        let names: Vec<_> = names.iter().filter(|name| is_bowling(name) || is_unread(name)).cloned().collect();
        names.iter().any(is_bowling).then_some(Self { names, files, notifier })
    }

    fn reader(&self, name: &str, is_for_league: bool) -> Result<Reader<'static>, Finding> {
        let own = self.files.get(name).map(|file| file.found.options.clone()).unwrap_or_default();
        let options = Options { is_for_league, without_fields: is_for_league, ..own.game(GameKind::Bowling) };
        self.files.reader(name, options, self.notifier)
    }

    fn records(&self) -> Vec<Record> {
        let records = |name: &String| match self.reader(name, true) {
            Ok(reader) => reader.into_records(),
            Err(finding) => vec![Record::Finding(finding)],
        };
        self.names.iter().flat_map(records).collect()
    }

    /// All of a league's sheets have the same rules of bowling.
    fn usual_rules(&self) -> Rules {
        let first = self.names.iter().find_map(|name| self.files.get(name));
        Rules::usual(first.map(|file| file.found.options.rules).unwrap_or_default())
    }

    /// `None` if the sheets name no teams.
    fn league(&self, records: Vec<Record>, rules: &Rules, title: &str) -> Option<Draft> {
        let Outcome { results, findings, unreadable } = competition::reckon(records, rules);
        let mut entries =
            self.names.iter().filter_map(|name| self.files.get(name)).flat_map(|file| &file.found.entries);
        let has_teams = match &results {
            Some(results) => !results.teams.is_empty(),
            None => entries.any(|entry| entry.team().is_some()),
        };
        if !has_teams {
            return None;
        }
        let errors = findings.iter().filter(|finding| finding.is_error()).count() as u64;
        let warnings = findings.iter().filter(|finding| finding.severity() == Severity::Warning).count() as u64;
        let pages = results.map(|results| {
            let wall =
                Wall { title, results: &results, omissions: Omissions { entries: unreadable, errors }, warnings };
            Pages {
                html: Some(text_of(|out| league::write_html(out, &wall))),
                csv: Some(text_of(|out| league::write_csv(out, &wall))),
            }
        });
        Some(Draft { kind: Kind::League, findings, pages })
    }

    fn report(&self, Choices { handicap, .. }: Choices, title: &str) -> Draft {
        let mut season = Tally::new(Settings { by: None, handicap, keeps_history: true });
        let mut findings = Vec::new();
        let mut omissions = Omissions::default();
        for name in &self.names {
            let Ok(reader) = self.reader(name, false).map_err(|finding| findings.push(finding)) else { continue };
            for item in reader {
                match item {
                    Item::Finding(finding) => findings.push(finding),
                    Item::Entry(entry) if entry.has_error() => omissions.entries += 1,
                    // Only grouping by a column can fail.
                    Item::Entry(entry) => drop(season.add(name, &entry)),
                    Item::Rejected | Item::Table(_) => omissions.entries += 1,
                }
            }
        }
        omissions.errors = findings.iter().filter(|finding| finding.is_error()).count() as u64;
        let (rows, warnings) = season.finish();
        findings.extend(warnings.into_iter().map(Finding::from));
        let report = Report { title, by: None, rows: &rows, handicap, omissions };
        let pages = (!rows.is_empty()).then(|| Pages {
            html: Some(text_of(|out| report::write_html(out, &report))),
            csv: Some(text_of(|out| report::write_csv(out, &report))),
        });
        Draft { kind: Kind::Report, findings, pages }
    }
}
