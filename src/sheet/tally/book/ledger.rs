//! Keeps the ledger that a league reads.

use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

use super::Tally;
use super::clerk::{Clerk, Summary};
use super::entries::Shared;
use crate::sheet::entry::{Context, Item, Scored};
use crate::sheet::judge::{Entries, Figure, Judged};
use crate::sheet::layout::Night;
use crate::sheet::ledger::{Games, Holds, Origin, Play, Record, Row, Slot};
use crate::sheet::unit::Unit;
use crate::syntax::{Span, number};

/// No night has more games.
const MOST_GAMES: u64 = 24;

#[derive(Default)]
struct Ledger(Vec<Row>);

impl Tally {
    pub(crate) fn keep_ledger(&mut self) {
        self.clerk = Some(Box::new(Ledger::default()));
    }

    /// The rows with their findings, and the findings between them.
    pub(crate) fn into_ledger(self) -> Vec<Record> {
        let mut findings =
            self.items.into_iter().map(|item| if let Item::Finding(finding) = item { Some(finding) } else { None });
        let mut records = Vec::new();
        let mut taken = 0;
        for mut row in self.clerk.map(Clerk::into_rows).unwrap_or_default() {
            records.extend(findings.by_ref().take(row.items.start - taken).flatten().map(Record::Finding));
            row.findings.extend(findings.by_ref().take(row.items.len()).flatten());
            taken = row.items.end;
            records.push(Record::Row(Box::new(row)));
        }
        records.extend(findings.flatten().map(Record::Finding));
        records
    }
}

impl Ledger {
    fn open(&mut self, tally: &Tally, unit: &Unit, holds: Holds, context: Option<Arc<Context>>, night: Option<&Night>) {
        // The nights of one row share it.
        let is_same = |origin: &&Rc<Origin>| {
            night.is_some()
                && Rc::ptr_eq(&origin.plan, &tally.plan)
                && (origin.unit.line, origin.unit.span()) == (unit.line, unit.span())
                && unit.document.is_none()
        };
        let origin = self.0.last().map(|row| &row.origin).filter(is_same).cloned();
        let origin = origin.unwrap_or_else(|| {
            Rc::new(Origin { file: tally.file.clone(), plan: tally.plan.clone(), unit: unit.clone() })
        });
        let items = tally.items.len()..tally.items.len();
        self.0.push(Row { holds, findings: Vec::new(), origin, context, night: night.cloned(), items });
    }
}

impl Clerk for Ledger {
    fn open_games(&mut self, tally: &Tally, unit: &Unit, entries: &Entries, shared: &Shared, night: Option<&Night>) {
        let games = Games {
            name: shared.label.clone(),
            slots: Vec::new(),
            handicap: entries.handicap,
            excess: entries.excess.total,
        };
        self.open(tally, unit, Holds::Games(games), shared.context.clone(), night);
    }

    fn add_game(&mut self, tally: &Tally, unit: &Unit, entries: &Entries, judged: &Judged) {
        let Some(Row { holds: Holds::Games(games), .. }) = self.0.last_mut() else { return };
        let play = match (&judged.scored, judged.unbowled) {
            (Some(scored), _) => Play::Bowled { score: scored.score(), has_marks: matches!(scored, Scored::Game(_)) },
            (None, Some(unbowled)) => Play::Unbowled(unbowled),
            (None, None) => Play::Unreadable,
        };
        let layout = tally.plan.layout();
        let night_of = |game| layout?.night_of(game);
        let within_night =
            |game: usize| (0..game).rev().take_while(|&earlier| night_of(earlier) == night_of(game)).count();
        let written = layout.and_then(|layout| number(unit.cell(layout.league.game_number?).text));
        let written = written.filter(|game| (1..=MOST_GAMES).contains(game)).map(|game| game as usize - 1);
        let game = judged.game_column.filter(|_| entries.shares_row).map(within_night).or(written);
        games.slots.push(Slot { game, play, span: judged.span.unwrap_or(unit.span()) });
    }

    fn correct_game(&mut self, finding: usize, game: Option<usize>, span: Span, needed: u64) {
        let row = self.0.iter_mut().rev().find(|row| row.items.contains(&finding));
        let Some(Row { holds: Holds::Games(games), .. }) = row else { return };
        // Later averages may be built on the game as it is written.
        games.excess = -games.excess;
        if games.slots.iter().all(|slot| slot.span != span) {
            games.slots.push(Slot { game, play: Play::Bowled { score: needed, has_marks: false }, span });
        }
        for slot in games.slots.iter_mut().filter(|slot| slot.span == span) {
            if let Play::Bowled { score, .. } = &mut slot.play {
                *score = needed;
            }
        }
    }

    fn open_member(&mut self, tally: &Tally, unit: &Unit, name: CompactString) {
        self.open(tally, unit, Holds::Member(name), tally.carry.context(), None);
    }

    fn open_summary(&mut self, tally: &Tally, unit: &Unit, summary: Summary, figures: &[Figure]) {
        // Figures under several nights at once are left to the sheet's own check.
        let is_one_night = tally.plan.layout().is_none_or(|layout| layout.night_of(0).is_none());
        let figures = figures.iter().filter(|_| is_one_night).map(|figure| (figure.game_column, figure.span)).collect();
        self.open(tally, unit, Holds::Summary(summary, figures), tally.carry.context(), None);
    }

    fn close(&mut self, tally: &Tally) {
        if let Some(row) = self.0.last_mut() {
            row.items.end = tally.items.len();
        }
    }

    fn into_rows(self: Box<Self>) -> Vec<Row> {
        self.0
    }
}
