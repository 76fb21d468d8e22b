//! Rows that were pasted twice.
//!
//! A row repeats another if it has the same night, bowler, games and other cells. A bowler may well roll 150 twice,
//! so a lone score proves nothing; several games, a game's marks, or a run of repeated rows do.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::error::LeagueError;
use super::names::NameId;
use super::place::EntryPlace;
use super::place::Sitting;
use crate::sheet::{Entry, Scored};

/// How many rows back a copy is looked for, so that memory does not grow with the input.
const WINDOW: usize = 50_000;
/// This many single scores are unlikely to repeat in the same order by chance.
const CONVINCING: u64 = 3;

/// The row that is being read.
#[derive(Debug)]
struct OpenRow {
    place: EntryPlace,
    contents: DefaultHasher,
    /// How strongly a repeat of it would show a copy. A single score counts as 1.
    weight: u64,
}

#[derive(Debug)]
struct SeenRow {
    place: EntryPlace,
    fingerprint: u64,
}

/// Consecutive rows that repeat earlier ones in the same order.
#[derive(Debug)]
struct RepeatedRun {
    copy: EntryPlace,
    original: EntryPlace,
    /// The number of the row that the next must repeat.
    next: usize,
    rows: u64,
    weight: u64,
}

#[derive(Debug, Default)]
pub(super) struct Repeats {
    open: Option<OpenRow>,
    /// The latest rows. Row numbers start at 0, and count the `forgotten` rows too.
    recent: VecDeque<SeenRow>,
    forgotten: usize,
    /// The number of the last row with each fingerprint.
    latest: HashMap<u64, usize>,
    run: Option<RepeatedRun>,
    warnings: Vec<LeagueError>,
}

impl Repeats {
    /// Takes a row's first game.
    pub(super) fn start_row(&mut self, entry: &Entry, place: &EntryPlace, night: Sitting, bowler: NameId) {
        self.close_row();
        let mut contents = DefaultHasher::new();
        (night, bowler).hash(&mut contents);
        for (_, cell) in entry.fields() {
            cell.hash(&mut contents);
        }
        hash_game(entry, &mut contents);
        let weight = if has_distinctive_marks(entry) { CONVINCING } else { 1 };
        self.open = Some(OpenRow { place: place.clone(), contents, weight });
    }

    /// Takes another game of the same row.
    pub(super) fn extend_row(&mut self, entry: &Entry) {
        if let Some(row) = &mut self.open {
            hash_game(entry, &mut row.contents);
            row.weight = CONVINCING;
        }
    }

    pub(super) fn finish(mut self) -> Vec<LeagueError> {
        self.close_row();
        self.close_run();
        self.warnings
    }

    fn row(&self, number: usize) -> Option<&SeenRow> {
        self.recent.get(number.checked_sub(self.forgotten)?)
    }

    fn close_row(&mut self) {
        let Some(OpenRow { place, contents, weight }) = self.open.take() else { return };
        let row = SeenRow { place, fingerprint: contents.finish() };
        let is_same = |other: Option<&SeenRow>| other.is_some_and(|other| other.fingerprint == row.fingerprint);
        if !is_same(self.run.as_ref().and_then(|run| self.row(run.next))) {
            self.close_run();
            self.run = self.run_from(&row);
        }
        // The same score again and again suggests a steady bowler, not a pasted block.
        let is_steady = weight < CONVINCING && is_same(self.recent.back());
        if let Some(run) = &mut self.run {
            run.next += 1;
            run.rows += 1;
            run.weight += if is_steady { 0 } else { weight };
        }
        self.remember(row);
    }

    fn run_from(&self, row: &SeenRow) -> Option<RepeatedRun> {
        let next = *self.latest.get(&row.fingerprint)?;
        Some(RepeatedRun { copy: row.place.clone(), original: self.row(next)?.place.clone(), next, rows: 0, weight: 0 })
    }

    fn close_run(&mut self) {
        match self.run.take().filter(|run| run.weight >= CONVINCING) {
            Some(RepeatedRun { copy, original, rows: 1, .. }) => {
                self.warnings.push(LeagueError::RepeatedRow { copy, original })
            }
            Some(RepeatedRun { copy, original, rows, .. }) => {
                self.warnings.push(LeagueError::RepeatedRows { copy, original, rows });
            }
            None => {}
        }
    }

    fn remember(&mut self, row: SeenRow) {
        self.latest.insert(row.fingerprint, self.forgotten + self.recent.len());
        self.recent.push_back(row);
        if self.recent.len() > WINDOW
            && let Some(oldest) = self.recent.pop_front()
        {
            if self.latest.get(&oldest.fingerprint) == Some(&self.forgotten) {
                self.latest.remove(&oldest.fingerprint);
            }
            self.forgotten += 1;
        }
    }
}

fn hash_game(entry: &Entry, hasher: &mut DefaultHasher) {
    entry.score().hash(hasher);
    if let Scored::Game(game) = entry.scored() {
        game.balls().hash(hasher);
    }
}

/// Whether it has marks that nobody would bowl twice. Perfect games are all the same, and so are games of gutter balls.
fn has_distinctive_marks(entry: &Entry) -> bool {
    let Scored::Game(game) = entry.scored() else { return false };
    game.is_complete() && game.balls().windows(2).any(|pair| pair[0] != pair[1])
}
