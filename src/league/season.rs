//! From entries to standings.

use std::rc::Rc;

use thiserror::Error;

use super::calendar::{Calendar, Night};
use super::error::LeagueError;
use super::place::{Place, Sheet};
use super::repeats::Repeats;
use super::roster::{NameId, Roster};
use super::spelling::misspellings;
use super::standings::{Block, Handicap, Sitting, Standing, Standings};
use crate::diagnostic::{join_with, quote};
use crate::sheet::{Entry, Meaning, meaning};

pub(super) const NO_NAME: &str = "(no name)";

/// What standings are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings<'a> {
    /// The column whose values are the rows, if they are not the bowlers.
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

#[derive(Debug, Default)]
pub(crate) struct Season<'a> {
    settings: Settings<'a>,
    sheet: Rc<Sheet>,
    /// How many worksheets, and how many rows, have been started.
    worksheets: u64,
    rows: u64,
    /// The line, night and bowler of the last game, if its row may have more.
    open_row: Option<(u64, Night, NameId)>,
    calendar: Calendar,
    bowlers: Roster,
    groups: Roster,
    /// Only a team's name is checked for its spelling: other columns may hold anything.
    groups_are_teams: bool,
    repeats: Repeats,
    standings: Standings,
}

impl<'a> Season<'a> {
    pub(crate) fn new(settings: Settings<'a>) -> Self {
        Self { settings, ..Self::default() }
    }

    pub(crate) fn start_file(&mut self, file: &str) {
        self.start_sheet(Sheet { file: file.to_owned(), worksheet: None });
    }

    /// Counts the file's next game.
    pub(crate) fn add(&mut self, entry: &Entry) -> Result<(), NoSuchColumn> {
        let night = self.advance(entry);
        let place = Place { sheet: self.sheet.clone(), line: entry.line() };
        let name = entry.label().unwrap_or(NO_NAME);
        let bowler = self.bowlers.add(name, &place, night);
        let group = match self.settings.by {
            Some(column) => Some(self.add_to_group(entry, column, &place, night)?),
            None => None,
        };
        self.follow_rows(entry, &place, night, bowler);
        let sitting = Sitting { night, block: self.block(entry) };
        let row = self.standings.add(entry, group.unwrap_or(bowler), bowler, sitting);
        if self.settings.keeps_history {
            let bowler = self.bowlers.spelling(bowler);
            let is_in_group = group.is_some_and(|group| self.groups.spelling(group) != bowler);
            row.keep(entry, night, is_in_group.then_some(bowler), self.calendar.written());
        }
        Ok(())
    }

    /// Leaves a game out. Its date still holds for the games below it.
    pub(crate) fn skip(&mut self, entry: &Entry) {
        self.advance(entry);
    }

    /// The standings, best average first, and what looks wrong with the season.
    pub(crate) fn finish(self) -> (Vec<Standing>, Vec<LeagueError>) {
        let bowlers = self.bowlers.into_names();
        let groups = self.groups.into_names();
        let mut warnings = self.repeats.finish();
        warnings.extend(misspellings(&bowlers));
        if self.groups_are_teams {
            warnings.extend(misspellings(&groups));
        }
        let names = if self.settings.by.is_some() { groups } else { bowlers };
        (self.standings.finish(names, self.settings.handicap), warnings)
    }

    fn start_sheet(&mut self, sheet: Sheet) {
        self.sheet = Rc::new(sheet);
        self.open_row = None;
        self.calendar.start_sheet();
    }

    /// Moves on to an entry's worksheet and night.
    fn advance(&mut self, entry: &Entry) -> Night {
        if entry.worksheet() != self.sheet.worksheet.as_deref() {
            self.worksheets += 1;
            self.start_sheet(Sheet { file: self.sheet.file.clone(), worksheet: entry.worksheet().map(str::to_owned) });
        }
        self.calendar.advance(entry, &self.sheet)
    }

    fn add_to_group(
        &mut self,
        entry: &Entry,
        column: &str,
        place: &Place,
        night: Night,
    ) -> Result<NameId, NoSuchColumn> {
        let Some(value) = value_of(entry, column) else {
            let found = entry.fields().map(|(header, _)| header.to_owned()).collect();
            return Err(NoSuchColumn { file: self.sheet.file.clone(), wanted: column.to_owned(), found });
        };
        self.groups_are_teams |= entry.team() == Some(value);
        Ok(self.groups.add(if value.is_empty() { NO_NAME } else { value }, place, night))
    }

    /// Notes whether an entry starts a row or goes on with one.
    fn follow_rows(&mut self, entry: &Entry, place: &Place, night: Night, bowler: NameId) {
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

    fn block(&self, entry: &Entry) -> Block {
        match entry.worksheet() {
            _ if entry.shared_row().is_some() => Block::Row(self.rows),
            Some(_) => Block::Worksheet(self.worksheets),
            None => Block::Anywhere,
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
