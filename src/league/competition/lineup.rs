//! Who bowled which game for a team on one night.

use std::collections::HashMap;

use super::schedule::RowId;
use super::written::Written;
use crate::league::roster::NameId;
use crate::sheet::{Games, Play, Side};
use crate::syntax::Span;

#[derive(Debug, Default)]
pub(super) struct Lineup {
    /// `None` for the bowlers of a night who are in no team.
    pub(super) team: Option<NameId>,
    pub(super) side: Side,
    pub(super) lines: Vec<Line>,
    /// Its rows of totals, handicaps and points.
    pub(super) summaries: Vec<RowId>,
    /// The last line of each name.
    latest: HashMap<Option<NameId>, usize>,
}

/// One bowler's games, whether they stand in one row or in a row each.
#[derive(Debug, Default)]
pub(super) struct Line {
    /// `None` for a vacancy, or an absentee with no name.
    pub(super) bowler: Option<NameId>,
    pub(super) rows: Vec<RowId>,
    pub(super) games: Vec<Game>,
    pub(super) average: Option<Written>,
    pub(super) handicap: Option<Written>,
    /// By how many pins its own totals are too high.
    pub(super) excess: i64,
    is_numbered: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Game {
    /// From 0.
    pub(super) number: usize,
    pub(super) play: Play,
    pub(super) row: RowId,
    pub(super) span: Span,
}

impl Line {
    pub(super) fn scores(&self) -> impl Iterator<Item = u64> + Clone {
        self.games.iter().filter_map(|game| if let Play::Bowled { score, .. } = game.play { Some(score) } else { None })
    }

    fn has_any_of(&self, games: &Games) -> bool {
        let is_taken = |number| self.games.iter().any(|game| game.number == number);
        games.slots.iter().filter_map(|slot| slot.game).any(is_taken)
    }
}

impl Lineup {
    pub(super) fn new(team: Option<NameId>) -> Self {
        Self { team, ..Self::default() }
    }

    pub(super) fn first_row(&self) -> RowId {
        self.lines[0].rows[0]
    }

    /// Adds a row to its bowler's line. If that has these games already, it starts another, and gives the first.
    pub(super) fn add(
        &mut self,
        row: RowId,
        bowler: Option<NameId>,
        games: &Games,
        [average, handicap]: [Option<Written>; 2],
    ) -> Option<&Line> {
        let earlier = self.latest.get(&bowler).copied();
        let repeated = earlier.filter(|&line| self.lines[line].has_any_of(games));
        if earlier.is_none() || repeated.is_some() {
            self.latest.insert(bowler, self.lines.len());
            self.lines.push(Line { bowler, ..Line::default() });
        }
        let line = &mut self.lines[self.latest[&bowler]];
        for slot in &games.slots {
            let number = slot.game.unwrap_or(line.games.len());
            line.games.push(Game { number, play: slot.play, row, span: slot.span });
            line.is_numbered |= slot.game.is_some();
        }
        line.rows.push(row);
        line.average = line.average.or(average);
        line.handicap = line.handicap.or(handicap);
        line.excess = line.excess.saturating_add(games.excess);
        repeated.map(|line| &self.lines[line])
    }

    /// How many games the night has, by those who bowled.
    pub(super) fn games_bowled(&self) -> usize {
        let bowled =
            self.lines.iter().flat_map(|line| &line.games).filter(|game| !matches!(game.play, Play::Unbowled(_)));
        bowled.map(|game| game.number + 1).max().unwrap_or(0)
    }

    /// Makes each absence last the night's `games`, and no longer. With a row a game, it may be written only once.
    pub(super) fn fit_absences(&mut self, games: usize) {
        for line in self.lines.iter_mut().filter(|_| games > 0) {
            if !line.is_numbered && line.games.iter().all(|game| matches!(game.play, Play::Unbowled(_))) {
                line.games.iter_mut().for_each(|game| game.number %= games);
                let last = line.games[line.games.len() - 1];
                line.games.extend((last.number + 1..games).map(|number| Game { number, ..last }));
            }
            line.games.retain(|game| game.number < games);
        }
    }

    /// How many places it has in each of the night's `games`.
    pub(super) fn sizes(&self, games: usize) -> Vec<u64> {
        let mut sizes = vec![0; games];
        self.lines.iter().flat_map(|line| &line.games).for_each(|game| sizes[game.number] += 1);
        sizes
    }
}
