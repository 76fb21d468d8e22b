//! Books rows in the ledger that a league reads.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

use super::Tally;
use crate::sheet::entry::{Context, Item, Scored};
use crate::sheet::judge::{Entries, Figure, Judged};
use crate::sheet::layout::Night;
use crate::sheet::ledger::{Games, Holds, Origin, Play, Row, Slot, Summary};
use crate::sheet::unit::Unit;
use crate::syntax::{Span, number};

/// No night has more games.
const MOST_GAMES: u64 = 24;

impl Tally {
    pub(crate) fn into_ledger(self) -> (VecDeque<Item>, Vec<Row>) {
        (self.items, self.ledger)
    }

    /// Opens a row, whose findings are those that follow, up to [`close_row`](Self::close_row).
    fn open_row(&mut self, unit: &Unit, holds: Holds, context: Option<Arc<Context>>, night: Option<&Night>) {
        let is_same = |origin: &&Rc<Origin>| {
            night.is_some()
                && Rc::ptr_eq(&origin.plan, &self.plan)
                && origin.unit.line == unit.line
                && origin.unit.text().text.len() == unit.text().text.len()
        };
        let origin = self.ledger.last().map(|row| &row.origin).filter(is_same).cloned();
        let origin = origin.unwrap_or_else(|| {
            Rc::new(Origin { file: self.file.clone(), plan: self.plan.clone(), unit: unit.clone() })
        });
        let items = self.items.len()..self.items.len();
        self.ledger.push(Row { holds, findings: Vec::new(), origin, context, night: night.cloned(), items });
    }

    pub(super) fn close_row(&mut self) {
        if let Some(row) = self.ledger.last_mut() {
            row.items.end = self.items.len();
        }
    }

    pub(super) fn open_games_row(
        &mut self,
        unit: &Unit,
        entries: &Entries,
        name: Option<&CompactString>,
        context: Option<&Arc<Context>>,
        night: Option<&Night>,
    ) {
        if self.options.is_for_league {
            let games = Games {
                name: name.cloned(),
                slots: Vec::new(),
                handicap: entries.handicap,
                excess: entries.excess.total,
            };
            self.open_row(unit, Holds::Games(games), context.cloned(), night);
        }
    }

    /// Adds a game to the open row. `game` is its place among several of one night.
    pub(super) fn add_slot(&mut self, unit: &Unit, judged: &Judged, game: Option<usize>) {
        let Some(Row { holds: Holds::Games(games), .. }) = self.ledger.last_mut() else { return };
        let play = match (&judged.scored, judged.unbowled) {
            (Some(scored), _) => Play::Bowled { score: scored.score(), has_marks: matches!(scored, Scored::Game(_)) },
            (None, Some(unbowled)) => Play::Unbowled(unbowled),
            (None, None) => Play::Unreadable,
        };
        let written = self.plan.layout().and_then(|layout| number(unit.cell(layout.league.game_number?).text));
        let game = game.or(written.filter(|game| (1..=MOST_GAMES).contains(game)).map(|game| game as usize - 1));
        games.slots.push(Slot { game, play, span: judged.span.unwrap_or(unit.span()) });
    }

    /// Gives a game that was booked at `item` the score that two totals agree on.
    pub(super) fn correct_slot(&mut self, item: usize, span: Span, needed: u64) {
        let row = self.ledger.iter_mut().rev().find(|row| row.items.contains(&item));
        let Some(Row { holds: Holds::Games(games), .. }) = row else { return };
        games.excess = -games.excess;
        for slot in games.slots.iter_mut().filter(|slot| slot.span == span) {
            match &mut slot.play {
                Play::Bowled { score, .. } => *score = needed,
                // The league's rules say what that should be.
                Play::Unbowled(_) | Play::Unreadable => {}
            }
        }
    }

    pub(super) fn open_member(&mut self, unit: &Unit, name: Option<CompactString>) {
        if let Some(name) = name.filter(|_| self.options.is_for_league) {
            self.open_row(unit, Holds::Member(name), self.carry.context(), None);
        }
    }

    /// Totals under several nights at once are left to the sheet's own check.
    pub(super) fn open_summary(&mut self, unit: &Unit, summary: Summary, figures: &[Figure]) -> bool {
        let is_wanted =
            self.options.is_for_league && self.plan.layout().is_none_or(|layout| layout.night_of(0).is_none());
        if is_wanted {
            let figures = figures.iter().map(|figure| (figure.game_column, figure.span)).collect();
            self.open_row(unit, Holds::Summary(summary, figures), self.carry.context(), None);
        }
        is_wanted
    }
}
