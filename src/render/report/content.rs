//! What a report says, in any form.

use super::columns::{COLUMNS, ReportColumn};
use crate::diagnostic::count;
use crate::league::{Handicap, Standing};
use crate::render::omissions::{Counted, Omissions};

pub(crate) struct Report<'a> {
    /// The heading of a page.
    pub(crate) title: &'a str,
    /// The column that the rows are grouped by. With `None`, there is a row for each bowler.
    pub(crate) by: Option<&'a str>,
    pub(crate) rows: &'a [Standing],
    pub(crate) handicap: Option<Handicap>,
    pub(crate) omissions: Omissions,
}

impl Report<'_> {
    pub(super) fn games(&self) -> u64 {
        self.rows.iter().map(|row| row.games).sum()
    }

    pub(super) fn unverified(&self) -> u64 {
        self.rows.iter().map(|row| row.games - row.marked_games).sum()
    }

    /// The columns that some row has a figure for.
    pub(super) fn columns(&self) -> Vec<&'static ReportColumn> {
        COLUMNS.iter().filter(|column| self.rows.iter().any(|row| (column.figure)(row).is_some())).collect()
    }

    /// The heading above the names.
    pub(super) fn name_heading(&self) -> String {
        let mut letters = self.by.unwrap_or("bowler").chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// What a reader must know to trust the figures, a sentence each.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(Handicap { percent, base }) = self.handicap {
            notes.push(format!("Handicap: {percent}% of {base} minus the average."));
        }
        if self.unverified() > 0 {
            let games = count(self.games(), "game");
            notes.push(format!("Taken on trust, without marks: {} of {games}.", self.unverified()));
        }
        notes
    }

    /// What `--skip-bad` ignored.
    pub(super) fn omission_note(&self) -> Option<String> {
        self.omissions.describe(Counted::Games).map(|omissions| format!("{omissions}."))
    }
}
