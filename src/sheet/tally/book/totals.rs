//! Books the rows that sum a team up. A slip is one finding, where it began.

use std::rc::Rc;

use super::{Summary, Tally};
use crate::bowling;
use crate::sheet::cell;
use crate::sheet::entry::Item;
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::judge::{Figure, Inclusion, summary_name};
use crate::sheet::layout::Plan;
use crate::sheet::tally::fate::Fate;
use crate::sheet::tally::sums::Mismatch;
use crate::sheet::unit::{Stored, Unit};
use crate::syntax::Span;

/// No team has more games and findings. Past this many, a total is no longer waited for.
pub(super) const MOST_HELD: usize = 100;

/// A row whose total is not the sum of its games. Its items are held back, since the team's totals may show why.
pub(super) struct Suspect {
    pub(super) row: Unit,
    /// Tells tables that stand side by side apart.
    pub(super) plan: Rc<Plan>,
    pub(super) excess: i64,
    pub(super) games: Vec<SuspectGame>,
    /// Where its finding stands among the items.
    pub(super) finding: usize,
}

/// A game with no marks to prove it.
pub(super) struct SuspectGame {
    pub(super) game_column: Option<usize>,
    pub(super) score: u64,
    pub(super) span: Span,
    /// Where its entry stands among the items, if it has one.
    pub(super) entry: Option<usize>,
}

impl Tally {
    pub(super) fn add_totals(&mut self, unit: &Unit, figures: &[Figure]) -> Fate {
        self.close_games();
        if !self.has_content {
            self.remark(unit, Skip::EarlyTotal.at(unit.span()));
            return Fate::Skipped;
        }
        let plan = self.plan.clone();
        let layout = plan.layout().filter(|_| unit.width() > 0);
        let inclusion = Inclusion::of(layout.map_or(unit.text().text, |layout| summary_name(unit, layout)));
        let figures = self.computed(unit, figures);
        if inclusion == Inclusion::With && self.sums.are_handicaps(unit, &figures) {
            return self.add_handicaps(unit, &figures);
        }
        if inclusion == Inclusion::With && !self.sums.knows_handicap() {
            self.remark(unit, Skip::Figures.at(unit.span()));
            return Fate::Skipped;
        }
        let is_unchecked = self.sums.has_unknown();
        let summary = if is_unchecked { Summary::UncheckedTotals } else { Summary::Totals };
        self.tell(|clerk, tally| clerk.open_summary(tally, unit, summary, &figures));
        let beside = layout
            .and_then(|layout| layout.league.handicap_total)
            .filter(|&column| unit.stored(column) != Stored::Uncomputed);
        let beside = beside.map(|column| cell::score(unit.cell(column))).filter(|total| !total.is_empty());
        let mut mismatches = self.sums.check(unit, &figures, inclusion, beside);
        mismatches.retain(|mismatch| !self.blame_game(mismatch));
        self.suspects.retain(|suspect| !Rc::ptr_eq(&suspect.plan, &plan));
        // A bowler or a handicap that is left out makes every figure wrong.
        if mismatches.len() > 1
            && mismatches.len() >= figures.iter().filter(|figure| figure.game_column.is_some()).count().max(3)
        {
            mismatches.truncate(1);
        }
        self.remark_all(unit, mismatches.into_iter().map(|mismatch| mismatch.problem).collect());
        self.tell(|clerk, tally| clerk.close(tally));
        Fate::Checked
    }

    pub(super) fn add_handicaps(&mut self, unit: &Unit, figures: &[Figure]) -> Fate {
        self.close_games();
        let figures = self.computed(unit, figures);
        self.tell(|clerk, tally| clerk.open_summary(tally, unit, Summary::Handicaps, &figures));
        let problem = self.sums.check_handicaps(unit, &figures);
        self.remark_all(unit, problem.into_iter().collect());
        self.tell(|clerk, tally| clerk.close(tally));
        Fate::Checked
    }

    pub(super) fn add_points(&mut self, unit: &Unit, figures: &[Figure]) -> Fate {
        self.close_games();
        if let Some(layout) = self.plan.clone().layout().filter(|_| unit.width() > 0) {
            // The points of both teams may stand under the second.
            self.carry.add_named_team(unit, layout);
        }
        let figures = self.computed(unit, figures);
        if self.clerk.is_some() && self.plan.layout().is_none_or(|layout| layout.night_of(0).is_none()) {
            self.tell(|clerk, tally| clerk.open_summary(tally, unit, Summary::Points, &figures));
            return Fate::Checked;
        }
        self.remark(unit, Skip::Points.at(unit.span()));
        Fate::Skipped
    }

    /// The figures that are more than a formula without its value.
    fn computed(&mut self, unit: &Unit, figures: &[Figure]) -> Vec<Figure> {
        let cells = unit.filled().filter(|&(column, _)| unit.stored(column) == Stored::Uncomputed);
        let uncomputed: Vec<_> = cells.map(|(_, cell)| cell.span()).collect();
        let is_computed = |figure: &Figure| !uncomputed.iter().any(|cell| cell.contains(figure.span));
        let (computed, others): (Vec<_>, Vec<_>) = figures.iter().copied().partition(is_computed);
        self.add_uncomputed(unit, others.first().map(|figure| figure.span));
        computed
    }

    /// Where a row and a column are out by the same pins, the slip is in the game where they cross.
    fn blame_game(&mut self, mismatch: &Mismatch) -> bool {
        let crossing = |(index, suspect): (usize, &Suspect)| {
            let is_own_block = Rc::ptr_eq(&suspect.plan, &self.plan)
                && suspect.excess == mismatch.excess
                && mismatch.game_column.is_some();
            let game =
                suspect.games.iter().position(|game| is_own_block && game.game_column == mismatch.game_column)?;
            let needed = suspect.games[game].score.checked_add_signed(suspect.excess)?;
            bowling::is_possible_score(needed, self.options.rules).then_some((index, game, needed))
        };
        let Some((index, game, needed)) = self.suspects.iter().enumerate().find_map(crossing) else { return false };
        let Suspect { row, games, finding, .. } = self.suspects.remove(index);
        let SuspectGame { score: written, span, entry, .. } = games[game];
        let row_sum = games.iter().map(|game| game.score).sum();
        let error = SheetError::WrongGame { written, needed, row_sum, column_sum: mismatch.sum, span };
        self.items[finding] = Item::Finding(row.locate(error, &self.plan.headers, &self.file));
        if let Some(Item::Entry(entry)) = entry.and_then(|entry| self.items.get_mut(entry)) {
            entry.has_error = true;
        }
        self.tell(|clerk, _| clerk.correct_game(finding, mismatch.game_column, span, needed));
        true
    }
}
