//! From entries to each bowler's or group's figures, in one pass.

use thiserror::Error;

use super::error::LeagueError;
use super::figures::{ReportStandings, SeriesBlock, SeriesKey, Standing};
use super::handicap::Handicap;
use super::names::{NameId, Names, Namesakes};
use super::place::EntryPlace;
use super::place::Sitting;
use super::repeats::Repeats;
use super::season::{FinishedSeason, NO_NAME, Season, SeasonGames};
use super::spelling::misspellings;
use crate::diagnostic::{join_with, quote};
use crate::sheet::{Entry, KnownWord, Meaning, meaning};

/// The settings of a report.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReportSettings<'a> {
    /// The column to group the rows by. With `None`, there is a row for each bowler.
    pub(crate) by: Option<&'a str>,
    pub(crate) handicap: Option<Handicap>,
    /// Whether each row keeps its scores and latest scorecards.
    pub(crate) keeps_history: bool,
}

#[derive(Debug, Error)]
#[error("{file} has no column {}; it has {}", quote(wanted), list(found))]
pub(crate) struct NoSuchColumn {
    file: String,
    wanted: String,
    found: Vec<String>,
}

fn list(columns: &[String]) -> String {
    if columns.is_empty() {
        return "no other columns".to_owned();
    }
    join_with("and", columns.iter().map(|column| quote(column)))
}

/// The figures of a report, as its games come in.
#[derive(Debug, Default)]
pub(crate) struct Tally<'a> {
    settings: ReportSettings<'a>,
    season: Season,
    /// The place of the last game.
    last: Option<EntryPlace>,
    /// How many worksheets, rows and games have been started.
    worksheets: u64,
    rows: u64,
    games: u64,
    /// The line, night and bowler of the last game, if its row may have more.
    open_row: Option<(u64, Sitting, NameId)>,
    groups: Names,
    /// Only a team's name is checked for its spelling: other columns may hold anything.
    groups_are_teams: bool,
    repeats: Repeats,
    standings: ReportStandings,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(settings: ReportSettings<'a>) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Counts the next game, which is in `file`.
    pub(crate) fn add(&mut self, file: &str, entry: &Entry) -> Result<(), NoSuchColumn> {
        let place = self.season.place(file, entry.worksheet(), entry.line());
        if self.last.replace(place.clone()).is_none_or(|last| last.sheet != place.sheet) {
            self.worksheets += 1;
            self.open_row = None;
        }
        let page = self.season.page(&place, entry.context());
        // A title with no lane could also be the name of a month or a squad.
        let side = entry.context().map(|context| &context.side).filter(|side| !side.is_titled || side.is_own_lane);
        let side = side.and_then(|side| Some((self.season.teams.enrol(side.team.as_ref()?, &place), side)));
        let is_substitute = side.is_some() && entry.fields().any(|(_, cell)| KnownWord::Substitute.has(cell));
        let name = entry.label().unwrap_or(NO_NAME);
        let bowler =
            self.season.add(SeasonGames { place: &place, page, name, is_substitute, side, scores: &[entry.score()] });
        let sitting = self.season.calendar.pages[page].sitting;
        let group = self.settings.by.map(|column| self.add_to_group(entry, column, &place, sitting)).transpose()?;
        self.follow_rows(entry, &place, sitting, bowler);
        let stretch = SeriesKey { sitting, block: self.block(entry) };
        let row = self.standings.add(entry, group.unwrap_or(bowler), bowler, stretch);
        self.games += 1;
        if self.settings.keeps_history {
            let bowler = self.season.bowlers.spelling(bowler);
            let is_in_group = group.is_some_and(|group| self.groups.spelling(group) != bowler);
            let date = self.season.calendar.pages[page].date.as_deref().or(entry.week());
            row.keep(entry, self.games, page, is_in_group.then_some(bowler), date);
        }
        Ok(())
    }

    /// The standings, best average first, and what looks wrong with the season.
    pub(crate) fn finish(mut self) -> (Vec<Standing>, Vec<LeagueError>) {
        let FinishedSeason { nights, bowlers: settled, mut errors, .. } = self.season.settle();
        self.standings.merge(&settled, self.settings.by.is_none());
        self.standings.date(&nights);
        let bowlers = self.season.bowlers.into_names();
        let groups = self.groups.into_names();
        // A night that is there twice has all its rows twice.
        if errors.is_empty() {
            errors = self.repeats.finish();
        }
        errors.extend(settled.namesakes.into_iter().map(|Namesakes { name, bowlers: [_, second], teams, .. }| {
            LeagueError::TwoTeams {
                name: name.into(),
                place: bowlers[second].place.clone(),
                teams: teams.map(Into::into),
            }
        }));
        errors.extend(misspellings(&bowlers));
        if self.groups_are_teams {
            errors.extend(misspellings(&groups));
        }
        let names = if self.settings.by.is_some() { groups } else { bowlers };
        (self.standings.finish(names, self.settings.handicap), errors)
    }

    fn add_to_group(
        &mut self,
        entry: &Entry,
        column: &str,
        place: &EntryPlace,
        night: Sitting,
    ) -> Result<NameId, NoSuchColumn> {
        let Some(value) = value_of(entry, column) else {
            let found = entry.fields().map(|(header, _)| header.to_owned()).collect();
            return Err(NoSuchColumn { file: place.sheet.file.clone(), wanted: column.to_owned(), found });
        };
        self.groups_are_teams |= entry.team() == Some(value);
        let group = self.groups.enrol(if value.is_empty() { NO_NAME } else { value }, place);
        self.groups.count(group, night);
        Ok(group)
    }

    /// Notes whether an entry starts a row or continues one.
    fn follow_rows(&mut self, entry: &Entry, place: &EntryPlace, night: Sitting, bowler: NameId) {
        let row = entry.shared_row().map(|row| (row, night, bowler));
        let starts_row = row.is_none() || row != self.open_row;
        self.open_row = row;
        if starts_row {
            self.rows += 1;
        }
        // Games without a name may be anyone's.
        if entry.label().is_none() {
            return;
        }
        if starts_row {
            self.repeats.start_row(entry, place, night, bowler);
        } else {
            self.repeats.extend_row(entry);
        }
    }

    fn block(&self, entry: &Entry) -> SeriesBlock {
        match entry.worksheet() {
            _ if entry.shared_row().is_some() => SeriesBlock::Row(self.rows),
            Some(_) => SeriesBlock::Worksheet(self.worksheets),
            None => SeriesBlock::Anywhere,
        }
    }
}

/// An entry's cell in a column, which is named by its header or by its role.
fn value_of<'e>(entry: &'e Entry, column: &str) -> Option<&'e str> {
    let cell = entry.field(column);
    let by_role = || match column.to_ascii_lowercase().as_str() {
        "team" => entry.team(),
        "date" => entry.date(),
        "week" => entry.week(),
        _ if cell.is_none() && meaning(column) == Meaning::Name => Some(entry.label().unwrap_or_default()),
        _ => None,
    };
    cell.filter(|cell| !cell.is_empty()).or_else(by_role).or(cell)
}
