//! Who bowled which game for a team on one night.

use std::collections::HashMap;

use super::row::RowId;
use super::written::WrittenNumber;
use crate::league::names::NameId;
use crate::league::place::Sitting;
use crate::sheet::{Absence, Games, Play, Side};
use crate::syntax::Span;

#[derive(Debug, Default)]
pub(super) struct Lineup {
    /// `None` for the bowlers of a night who are in no team.
    pub(super) team: Option<NameId>,
    pub(super) side: Side,
    /// For a team with no rows, the row that names it.
    pub(super) first_row: RowId,
    pub(super) sitting: Option<Sitting>,
    /// Whether it is a placeholder for a team that the league does not have.
    pub(super) is_bye: bool,
    pub(super) has_forfeited: bool,
    /// Whether it has rows with a name and no games.
    pub(super) has_names: bool,
    /// Whether only the schedule says whom it meets.
    pub(super) is_by_schedule: bool,
    pub(super) lines: Vec<BowlerLine>,
    /// Its rows of totals, handicaps and points.
    pub(super) summaries: Vec<RowId>,
    /// The games of its meeting, from 0, as the sheet numbers them. A [`LineupGame`]'s number is an index into this.
    pub(super) games: Vec<usize>,
    /// The index of the last line with each name.
    latest: HashMap<Option<NameId>, usize>,
}

/// One bowler's games, whether they are all in one row or in one row each.
#[derive(Debug, Default)]
pub(super) struct BowlerLine {
    /// `None` for a vacancy, or an absentee with no name.
    pub(super) bowler: Option<NameId>,
    pub(super) rows: Vec<RowId>,
    pub(super) games: Vec<LineupGame>,
    pub(super) average: Option<WrittenNumber>,
    /// One for each of its rows that has one.
    pub(super) handicaps: Vec<WrittenNumber>,
    /// By how many pins its own totals are too high.
    pub(super) excess: i64,
    is_numbered: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LineupGame {
    /// From 0.
    pub(super) number: usize,
    pub(super) play: Play,
    pub(super) row: RowId,
    pub(super) span: Span,
}

impl LineupGame {
    /// The score that the sheet gives a game that was not bowled.
    pub(super) fn written(&self) -> Option<u64> {
        if let Play::Unbowled(unbowled) = self.play { unbowled.score } else { None }
    }
}

impl BowlerLine {
    pub(super) fn scores(&self) -> impl Iterator<Item = u64> + Clone {
        self.games.iter().filter_map(|game| if let Play::Bowled { score, .. } = game.play { Some(score) } else { None })
    }

    pub(super) fn handicap(&self) -> Option<WrittenNumber> {
        self.handicaps.first().copied()
    }

    /// Extends an absence over the `games`. With one row for each game, it may be written for every game or only once.
    fn spread(&mut self, games: usize) {
        let written = self.games.len();
        let places = match self.bowler {
            Some(_) => 1,
            None if written.is_multiple_of(games) => written / games,
            None => written,
        };
        let game = |index: usize| LineupGame { number: index % games, ..self.games[index.min(written - 1)] };
        self.games = (0..places * games).map(game).collect();
    }

    fn has_any_of(&self, games: &Games) -> bool {
        let is_taken = |number| self.games.iter().any(|game| game.number == number);
        games.slots.iter().filter_map(|slot| slot.game).any(is_taken)
    }
}

impl Lineup {
    pub(super) fn new(team: Option<NameId>, first_row: RowId, sitting: Option<Sitting>) -> Self {
        Self { team, first_row, sitting, ..Self::default() }
    }

    fn all_games(&self) -> impl Iterator<Item = &LineupGame> {
        self.lines.iter().flat_map(|line| &line.games)
    }

    pub(super) fn has_bowled(&self) -> bool {
        self.games_bowled().next().is_some()
    }

    /// Whether it has no results yet. A vacancy, or one bowler's absence, may have been written in advance.
    pub(super) fn is_empty(&self) -> bool {
        let is_ahead = |own| own == Absence::Vacancy || (own == Absence::Blind && self.has_names);
        !self.has_forfeited && self.all_games().all(|game| game.play.absence().is_some_and(is_ahead))
    }

    /// Whether it has vacancies, and no bowler.
    pub(super) fn is_vacant(&self) -> bool {
        self.is_empty() && !self.lines.is_empty() && !self.has_names
    }

    /// Whether it is a team that has a lane or an opponent.
    pub(super) fn is_placed(&self) -> bool {
        self.team.is_some() && (self.side.lane.is_some() || self.side.opponent.is_some())
    }

    /// A team's lane and opponent are the first that are written for it.
    pub(super) fn add_side(&mut self, side: Side) {
        if !self.side.is_own_lane && side.lane.is_some() {
            (self.side.lane, self.side.is_own_lane) = (side.lane, side.is_own_lane);
        }
        self.side.opponent = self.side.opponent.take().or(side.opponent);
    }

    pub(super) fn has_any_of(&self, bowler: Option<NameId>, games: &Games) -> bool {
        self.latest.get(&bowler).is_some_and(|&line| self.lines[line].has_any_of(games))
    }

    /// Adds a row to its bowler's line.
    /// If that line has these games already, starts a new line and returns the old one.
    pub(super) fn add(
        &mut self,
        row: RowId,
        bowler: Option<NameId>,
        games: &Games,
        [average, handicap]: [Option<WrittenNumber>; 2],
    ) -> Option<&BowlerLine> {
        let earlier = self.latest.get(&bowler).copied();
        let repeated = earlier.filter(|&line| self.lines[line].has_any_of(games));
        if earlier.is_none() || repeated.is_some() {
            self.latest.insert(bowler, self.lines.len());
            self.lines.push(BowlerLine { bowler, ..BowlerLine::default() });
        }
        let line = &mut self.lines[self.latest[&bowler]];
        for slot in &games.slots {
            let number = slot.game.unwrap_or(line.games.len());
            line.games.push(LineupGame { number, play: slot.play(), row, span: slot.span });
            line.is_numbered |= slot.game.is_some();
        }
        line.rows.push(row);
        line.average = line.average.or(average);
        line.handicaps.extend(handicap);
        line.excess = line.excess.saturating_add(games.excess);
        repeated.map(|line| &self.lines[line])
    }

    /// The numbers of the games in which anyone bowled.
    pub(super) fn games_bowled(&self) -> impl Iterator<Item = usize> {
        self.all_games().filter(|game| game.play.absence().is_none()).map(|game| game.number)
    }

    /// Limits it to the `games` of its meeting, which must not be empty, and extends each absence over all of them.
    pub(super) fn fit(&mut self, games: &[usize]) {
        for line in &mut self.lines {
            if !line.is_numbered && line.games.iter().all(|game| game.play.absence().is_some()) {
                line.spread(games.len());
            } else {
                line.games
                    .retain_mut(|game| games.binary_search(&game.number).map(|place| game.number = place).is_ok());
            }
        }

        self.games = games.to_vec();
        self.drop_replaced_absences();
    }

    /// Removes an absentee's empty cells from the games that somebody else bowled in their place.
    fn drop_replaced_absences(&mut self) {
        let mut sizes = self.sizes();
        for line in &mut self.lines {
            let is_implied = |game: &LineupGame| game.play.absence().is_some() && game.span.len() == 0;
            let Some(size) = line.games.iter().find(|game| !is_implied(game)).map(|game| sizes[game.number]) else {
                continue;
            };
            for game in
                line.games.extract_if(.., |game| is_implied(game) && sizes[game.number] > size).collect::<Vec<_>>()
            {
                sizes[game.number] -= 1;
            }
        }
    }

    /// How many places it has in each game.
    pub(super) fn sizes(&self) -> Vec<u64> {
        self.count(|_| true)
    }

    /// How many of those are not vacant.
    pub(super) fn bowlers(&self) -> Vec<u64> {
        self.count(|absence| absence != Some(Absence::Vacancy))
    }

    /// How many bowled.
    pub(super) fn present(&self) -> Vec<u64> {
        self.count(|absence| absence.is_none())
    }

    /// For each game, whether it is forfeited: with the whole match, by its own mark,
    /// or by having fewer bowlers than `fewest`.
    pub(super) fn forfeits(&self, fewest: Option<u64>) -> Vec<bool> {
        let marks = self.count(|absence| absence == Some(Absence::Forfeit));
        let is_short = |present: u64| self.team.is_some() && fewest.is_some_and(|fewest| present < fewest);
        self.present()
            .into_iter()
            .zip(marks)
            .map(|(present, marks)| self.has_forfeited || marks > 0 || is_short(present))
            .collect()
    }

    fn count(&self, is_counted: impl Fn(Option<Absence>) -> bool) -> Vec<u64> {
        let mut counts = vec![0; self.games.len()];
        self.all_games().filter(|game| is_counted(game.play.absence())).for_each(|game| counts[game.number] += 1);
        counts
    }
}
