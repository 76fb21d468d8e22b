//! What a run over some sheets adds up to.

use std::io;

use serde::Serialize;

use super::console::Console;
use crate::sheet::{Entry, GameKind, Item, Scored};

#[derive(Debug, Default, Serialize)]
#[serde(tag = "type", rename = "summary")]
pub(super) struct Summary {
    pub(super) entries: u64,
    pub(super) rejected: u64,
    pub(super) unverified: u64,
    errors: u64,
    warnings: u64,
    total: Option<u64>,
    /// Showdowns won outright, by position.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) wins: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ties: Option<u64>,
    #[serde(skip)]
    pub(super) showdowns: u64,
    #[serde(skip)]
    sum: u128,
    /// A bit for each game that was seen.
    #[serde(skip)]
    games: u8,
    /// Whether an input could not be opened.
    #[serde(skip)]
    pub(super) is_incomplete: bool,
}

impl Summary {
    /// Counts an item, and reports it if it is a finding.
    #[inline]
    pub(super) fn add(&mut self, item: &Item, console: &mut Console) -> io::Result<()> {
        match item {
            Item::Entry(entry) => self.add_entry(entry),
            Item::Table(table) => {
                self.entries += table.iter().len() as u64;
                self.games |= 1 << GameKind::Table as u8;
            }
            Item::Rejected => self.rejected += 1,
            Item::Finding(finding) => {
                self.is_incomplete |= finding.is_error() && !finding.is_entry_error();
                console.report(finding)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn add_entry(&mut self, entry: &Entry) {
        self.entries += 1;
        self.sum += u128::from(entry.score());
        self.games |= 1 << entry.game() as u8;
        match entry.scored() {
            Scored::Unverified(_) => self.unverified += 1,
            Scored::Showdown(showdown) => {
                self.showdowns += 1;
                self.wins.resize(self.wins.len().max(showdown.hands().len()), 0);
                let ties = self.ties.get_or_insert(0);
                *(if let [only] = showdown.winners()[..] { &mut self.wins[only] } else { ties }) += 1;
            }
            _ => {}
        }
    }

    /// The total, or why there is none.
    pub(super) fn total(&self) -> Result<u64, &'static str> {
        match self.games.count_ones() {
            _ if self.rejected > 0 || self.is_incomplete => Err("not everything could be scored"),
            0 => Err("nothing was scored"),
            2.. => Err("the files hold different games"),
            _ if self.has_tables() => Err("a table has no total; `kata convert` rewrites it"),
            _ => u64::try_from(self.sum).map_err(|_| "it is too large"),
        }
    }

    pub(super) fn has_tables(&self) -> bool {
        self.games & 1 << GameKind::Table as u8 != 0
    }

    pub(super) fn write_json(mut self, console: &mut Console) -> io::Result<()> {
        (self.errors, self.warnings, self.total) = (console.errors, console.warnings, self.total().ok());
        console.json(&self)
    }
}
