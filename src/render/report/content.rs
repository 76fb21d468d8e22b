//! What a report says, in any form.

use super::columns::{COLUMNS, Column};
use crate::diagnostic::count;
use crate::league::{Handicap, Standing};

pub(crate) struct Report<'a> {
    /// The heading of a page.
    pub(crate) title: &'a str,
    /// The column whose values are the rows, if they are not the bowlers.
    pub(crate) by: Option<&'a str>,
    pub(crate) rows: &'a [Standing],
    pub(crate) handicap: Option<Handicap>,
    pub(crate) omissions: Omissions,
}

/// What was passed over so that there could be a report.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Omissions {
    pub(crate) games: u64,
    /// Those of the games that are left out, and those that spoil no game, such as a wrong series total.
    pub(crate) errors: u64,
}

impl Omissions {
    /// A sentence without its full stop, if anything was passed over.
    pub(crate) fn describe(self) -> Option<String> {
        let errors = count(self.errors, "error");
        let what = match self {
            Self { games: 0, errors: 0 } => return None,
            Self { games: 0, .. } => format!("{errors} passed over, and no game left out"),
            Self { games, .. } => format!("{} with errors left out, and {errors} passed over", count(games, "game")),
        };
        Some(format!("{what}; `kata check` shows why"))
    }
}

impl Report<'_> {
    pub(super) fn games(&self) -> u64 {
        self.rows.iter().map(|row| row.games).sum()
    }

    pub(super) fn unverified(&self) -> u64 {
        self.rows.iter().map(|row| row.games - row.marked_games).sum()
    }

    /// The columns that some row has a figure for.
    pub(super) fn columns(&self) -> Vec<&'static Column> {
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
            notes.push(format!("Handicap: {percent}% of {base} less the average."));
        }
        if self.unverified() > 0 {
            let games = count(self.games(), "game");
            notes.push(format!("Taken on trust, without marks: {} of {games}.", self.unverified()));
        }
        if let Some(omissions) = self.omissions.describe() {
            notes.push(format!("{omissions}."));
        }
        notes
    }
}
