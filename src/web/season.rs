//! A season's sheets, added up as `kata league` does or, where there are no teams, as `kata report` does.

use serde::Serialize;

use super::files::Files;
use super::found::FileResults;
use super::nights::{SheetName, ShownNight, place_in};
use super::notifier::Notifier;
use crate::diagnostic::{Finding, Severity};
use crate::league::competition::{self, Choices, LeagueRules, SeasonOutcome};
use crate::league::{ReportSettings, Tally};
use crate::render::league::{self, WallSheet};
use crate::render::omissions::Omissions;
use crate::render::report::{self, Report};
use crate::render::text_of;
use crate::sheet::{GameKind, Item, Options, Reader, Record};

#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum SeasonKind {
    /// The sheets name teams.
    League,
    Report,
    /// There is no bowling sheet.
    #[default]
    None,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Pages {
    html: String,
    csv: String,
}

/// The standings from the sheets, if their errors are ignored.
pub(super) struct DraftStandings {
    pub(super) kind: SeasonKind,
    pub(super) findings: Vec<Finding>,
    pub(super) nights: Vec<ShownNight>,
    /// `None` if no game is counted.
    pub(super) pages: Option<Pages>,
}

pub(super) struct Sheets<'a> {
    found: Vec<(&'a str, &'a FileResults)>,
    order: &'a [SheetName],
    files: &'a Files,
    notifier: &'a Notifier,
}

impl<'a> Sheets<'a> {
    /// The bowling sheets, if there are any, together with the unreadable files, which may be bowling sheets too.
    pub(super) fn among(
        names: &'a [String],
        order: &'a [SheetName],
        files: &'a Files,
        notifier: &'a Notifier,
    ) -> Option<Self> {
        let is_bowling = |found: &FileResults| found.games.contains(&GameKind::Bowling);
        let is_unread = |found: &FileResults| found.games.is_empty() && found.is_sheet && !found.is_blank();
        let all = names.iter().filter_map(|name| Some((name.as_str(), &files.get(name)?.found)));
        let found: Vec<_> = all.filter(|(_, found)| is_bowling(found) || is_unread(found)).collect();
        found.iter().any(|(_, found)| is_bowling(found)).then_some(Self { found, order, files, notifier })
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.found.iter().map(|&(name, _)| name.to_owned()).collect()
    }

    fn reader(&self, name: &str, found: &FileResults, is_for_league: bool) -> Result<Reader<'static>, Finding> {
        let own = found.plan.options.clone().game(GameKind::Bowling);
        self.files.reader(name, Options { is_for_league, without_fields: is_for_league, ..own }, self.notifier)
    }

    /// The sheets' records in the user's order, with the questions that kata still has.
    pub(super) fn records(&self) -> Vec<Record> {
        let mut all = Vec::new();
        for &(name, found) in &self.found {
            let own = self
                .reader(name, found, true)
                .map_or_else(|finding| vec![Record::Finding(finding)], Reader::into_records);
            let mut place = place_in(self.order, name, None);
            for record in found.plan.questions.iter().cloned().map(Record::Finding).chain(own) {
                if let Record::Section(section) = &record {
                    place = place_in(self.order, name, section.name.as_deref());
                }
                all.push((place, record));
            }
        }
        all.sort_by_key(|&(place, _)| place);
        all.into_iter().map(|(_, record)| record).collect()
    }

    /// Like [`records`](Self::records), but gives items, each with its file.
    fn items(&self) -> Vec<(&str, Item)> {
        let mut all = Vec::new();
        for &(name, found) in &self.found {
            let own =
                self.reader(name, found, false).map_or_else(|finding| vec![Item::Finding(finding)], Vec::from_iter);
            all.extend(found.plan.questions.iter().cloned().map(Item::Finding).chain(own).map(|item| (name, item)));
        }
        all.sort_by_key(|(name, item)| match item {
            Item::Entry(entry) => place_in(self.order, name, entry.worksheet()),
            _ => 0,
        });
        all
    }

    fn is_accepted(&self, finding: &Finding) -> bool {
        self.files.get(finding.file()).is_some_and(|file| file.found.plan.accepts(finding))
    }

    pub(super) fn draft(
        &self,
        records: Vec<Record>,
        rules: &LeagueRules,
        choices: Choices,
        title: &str,
    ) -> DraftStandings {
        let SeasonOutcome { results, mut findings, unreadable, nights } = competition::reckon(records, rules);
        findings.retain(|finding| !self.is_accepted(finding));
        let nights = nights.into_iter().map(ShownNight::from).collect();
        let has_teams = match &results {
            Some(results) => !results.teams.is_empty(),
            None => self.found.iter().flat_map(|(_, found)| &found.entries).any(|entry| entry.team().is_some()),
        };
        if !has_teams {
            return DraftStandings { nights, ..self.report(choices, title) };
        }
        let count = |severity| findings.iter().filter(|finding| finding.severity() == severity).count() as u64;
        let omissions = Omissions { entries: unreadable, errors: count(Severity::Error) };
        let pages = results.map(|results| {
            let wall = WallSheet { title, results: &results, omissions, warnings: count(Severity::Warning) };
            Pages {
                html: text_of(|out| league::write_html(out, &wall)),
                csv: text_of(|out| league::write_csv(out, &wall)),
            }
        });
        DraftStandings { kind: SeasonKind::League, findings, nights, pages }
    }

    fn report(&self, Choices { handicap, .. }: Choices, title: &str) -> DraftStandings {
        let mut season = Tally::new(ReportSettings { by: None, handicap, keeps_history: true });
        let mut findings = Vec::new();
        let mut omissions = Omissions::default();
        for (name, item) in self.items() {
            match item {
                Item::Finding(finding) if self.is_accepted(&finding) => {}
                Item::Finding(finding) => findings.push(finding),
                Item::Entry(entry) if entry.has_error() => omissions.entries += 1,
                // Only grouping by a column can fail.
                Item::Entry(entry) => drop(season.add(name, &entry)),
                Item::Rejected | Item::Table(_) => omissions.entries += 1,
            }
        }
        omissions.errors = findings.iter().filter(|finding| finding.is_error()).count() as u64;
        let (rows, warnings) = season.finish();
        findings.extend(warnings.into_iter().map(Finding::from));
        let report = Report { title, by: None, rows: &rows, handicap, omissions };
        let pages = (!rows.is_empty()).then(|| Pages {
            html: text_of(|out| report::write_html(out, &report)),
            csv: text_of(|out| report::write_csv(out, &report)),
        });
        DraftStandings { kind: SeasonKind::Report, findings, nights: Vec::new(), pages }
    }
}
