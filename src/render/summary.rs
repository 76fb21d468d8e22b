//! What a run over some sheets adds up to, and the lines that say so.

use std::io::{self, Write};

use serde::Serialize;
use thiserror::Error;

use super::json;
use super::wins::Showdowns;
use crate::diagnostic::{Finding, Severity, count};
use crate::sheet::{Entry, GameKind, Item, Scored};

/// How many findings there were of each severity that counts.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct FindingCounts {
    pub(crate) errors: u64,
    pub(crate) warnings: u64,
}

impl FindingCounts {
    pub(crate) fn add(&mut self, finding: &Finding) {
        match finding.severity() {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
            Severity::Note => {}
        }
    }
}

/// Why there is no total.
#[derive(Clone, Copy, Debug, Error)]
pub(crate) enum NoTotal {
    #[error("not everything could be scored")]
    Incomplete,
    #[error("nothing was scored")]
    Empty,
    #[error("the files hold different games")]
    MixedGames,
    #[error("a table has no total; `kata convert` rewrites it")]
    Table,
    #[error("it is too large")]
    TooLarge,
}

#[derive(Debug, Default)]
pub(crate) struct Summary {
    pub(super) entries: u64,
    pub(super) unverified: u64,
    /// Games that were left out because nobody bowled them.
    absences: u64,
    pub(super) showdowns: Showdowns,
    rejected: u64,
    /// Entries with errors that are left out of the total.
    left_out: u64,
    sum: u128,
    games: Vec<GameKind>,
    /// Whether some input could not be read.
    is_incomplete: bool,
}

impl Summary {
    pub(crate) fn add(&mut self, item: &Item) {
        match item {
            Item::Entry(entry) => self.add_entry(entry),
            Item::Table(table) => {
                self.entries += table.iter().len() as u64;
                self.add_game(GameKind::Table);
            }
            Item::Rejected => self.rejected += 1,
            Item::Finding(finding) => self.is_incomplete |= finding.is_error() && !finding.is_entry_error(),
        }
    }

    pub(crate) fn add_absences(&mut self, absences: u64) {
        self.absences += absences;
    }

    /// Ends a line of totals, and counts the absences if there are any.
    pub(super) fn end_line(&self, out: &mut impl Write) -> io::Result<()> {
        if self.absences > 0 {
            write!(out, ", {} left out", count(self.absences, "absence"))?;
        }
        writeln!(out)
    }

    pub(crate) fn leave_out(&mut self) {
        self.left_out += 1;
    }

    /// Whether it has entries, and none is a showdown.
    pub(crate) fn has_no_showdowns(&self) -> bool {
        self.entries > 0 && self.showdowns.played == 0
    }

    pub(crate) fn is_all_left_out(&self) -> bool {
        self.entries == 0 && self.left_out > 0
    }

    /// Notes an input that could not be opened.
    pub(crate) fn add_unread(&mut self) {
        self.is_incomplete = true;
    }

    fn add_entry(&mut self, entry: &Entry) {
        self.entries += 1;
        self.sum += u128::from(entry.score());
        self.add_game(entry.game());
        match entry.scored() {
            Scored::Unverified(_) => self.unverified += 1,
            Scored::Showdown(showdown) => self.showdowns.add(showdown),
            _ => {}
        }
    }

    fn add_game(&mut self, game: GameKind) {
        if !self.games.contains(&game) {
            self.games.push(game);
        }
    }

    pub(super) fn has_tables(&self) -> bool {
        self.games.contains(&GameKind::Table)
    }

    pub(super) fn total(&self) -> Result<u64, NoTotal> {
        match self.games[..] {
            _ if self.rejected > 0 || self.is_incomplete => Err(NoTotal::Incomplete),
            [] => Err(NoTotal::Empty),
            [GameKind::Table] => Err(NoTotal::Table),
            [_] => u64::try_from(self.sum).map_err(|_| NoTotal::TooLarge),
            _ => Err(NoTotal::MixedGames),
        }
    }

    pub(crate) fn write_json(&self, out: &mut impl Write, findings: FindingCounts) -> io::Result<()> {
        #[derive(Serialize)]
        #[serde(tag = "type", rename = "summary")]
        struct Record<'a> {
            entries: u64,
            rejected: u64,
            unverified: u64,
            absences: u64,
            #[serde(flatten)]
            findings: FindingCounts,
            total: Option<u64>,
            #[serde(flatten)]
            showdowns: Option<&'a Showdowns>,
        }
        let Self { entries, unverified, absences, .. } = *self;
        let rejected = self.rejected + self.left_out;
        let showdowns = (self.showdowns.played > 0).then_some(&self.showdowns);
        json::write_line(
            out,
            &Record { entries, rejected, unverified, absences, findings, total: self.total().ok(), showdowns },
        )
    }

    /// The line that ends a check.
    pub(crate) fn write_checked(&self, out: &mut impl Write, files: u64, findings: FindingCounts) -> io::Result<()> {
        let FindingCounts { errors, warnings } = findings;
        write!(out, "checked {}: {}, {}", count(files, "file"), count(errors, "error"), count(warnings, "warning"))?;
        if self.entries + self.rejected > 0 {
            write!(out, ", {} {} scored", self.entries, if self.entries == 1 { "entry" } else { "entries" })?;
        }
        if self.unverified > 0 {
            write!(out, ", {} of them on trust", self.unverified)?;
        }
        if self.rejected > 0 {
            write!(out, ", {} rejected", self.rejected)?;
        }
        self.end_line(out)
    }
}
