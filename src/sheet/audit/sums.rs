//! The sums that rows of totals and of handicaps are checked against.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::running::{BlockSums, ColumnSums, TotalScope};
use super::sum::{Sum, excess};
use crate::diagnostic::Problem;
use crate::sheet::cell::{HandicapInTotal, is_small};
use crate::sheet::error::SheetError;
use crate::sheet::formats::Unit;
use crate::sheet::read::{Figure, Games};
use crate::syntax::{Slice, grouped_number};

/// The sums of all entries, and of each game column.
#[derive(Debug, Default)]
pub(crate) struct Sums {
    overall: ColumnSums,
    by_game: Vec<ColumnSums>,
    /// Whether any bowler has had a handicap.
    has_handicaps: bool,
    /// Whether the last row was the team's handicap, and no total has added it yet.
    follows_handicap: bool,
}

/// One way to read a whole row of totals.
#[derive(Clone, Copy, Debug)]
struct TotalsReading {
    scope: TotalScope,
    adds_handicap: bool,
}

/// A figure in a row of totals that is not its sum.
pub(super) struct Mismatch {
    pub(super) position: Option<usize>,
    pub(super) sum: u64,
    pub(super) excess: i64,
    pub(super) problem: Problem,
}

impl Sums {
    /// Adds a row's games. `handicap` is the bowler's, as the row has it.
    pub(super) fn add(&mut self, games: &Games, handicap: Option<u64>) {
        if std::mem::take(&mut self.follows_handicap) {
            self.start_block();
        }
        for slot in games.slots.iter().filter(|slot| !slot.judged.is_illegal_as_claimed) {
            let add = |block: &mut BlockSums| {
                block.pins.add(slot.judged.pins(), slot.judged.claimed);
                // An empty handicap is 0, but an absentee's may just be left out.
                block.handicaps.add(handicap.or(slot.judged.unbowled.is_none().then_some(0)), None);
                block.handicaps.add_claimed_excess(games.handicap_excess);
            };
            add(&mut self.overall.open);
            if slot.position.is_some() {
                add(&mut self.column(slot.position).open);
            }
        }
        self.overall.open.pins.add_claimed_excess(games.excess);
        if handicap.is_some() {
            self.has_handicaps = true;
            self.columns().for_each(|running| running.open.handicaps_once.add(handicap, None));
        }
    }

    /// Records that something could not be read. The totals that cover it are then not reported as wrong.
    pub(super) fn add_unknown(&mut self) {
        for running in self.columns() {
            running.open.pins.add(None, None);
            running.open.handicaps.add(None, None);
        }
    }

    pub(super) fn start_block(&mut self) {
        self.columns().for_each(ColumnSums::start_block);
    }

    fn columns(&mut self) -> impl Iterator<Item = &mut ColumnSums> {
        self.by_game.iter_mut().chain([&mut self.overall])
    }

    fn column(&mut self, position: Option<usize>) -> &mut ColumnSums {
        let Some(index) = position else { return &mut self.overall };
        if index >= self.by_game.len() {
            self.by_game.resize(index + 1, ColumnSums::default());
        }
        &mut self.by_game[index]
    }

    fn within(&self, position: Option<usize>, scope: TotalScope) -> BlockSums {
        let running = position.map_or(Some(&self.overall), |index| self.by_game.get(index));
        running.map(|running| running.within(scope)).unwrap_or_default()
    }

    /// Whether there are entries that no total has covered yet.
    pub(super) fn is_open(&self) -> bool {
        self.overall.scopes()[0] == TotalScope::SinceTotal
    }

    /// The sums of the current team's rows, whether or not their total has been read.
    fn team(&mut self, position: Option<usize>) -> &mut BlockSums {
        let is_open = self.is_open();
        let running = self.column(position);
        if is_open { &mut running.open } else { &mut running.last }
    }

    /// Whether the team has a game with no score, so that a total of its own cannot be checked here.
    pub(super) fn has_unknown(&mut self) -> bool {
        (self.is_open() || self.follows_handicap) && !self.team(None).pins.is_known()
    }

    pub(super) fn knows_handicap(&mut self) -> bool {
        self.has_handicaps || self.team(None).team_handicap.is_some()
    }

    /// Whether a row such as `Total handicap` holds only the sum of the handicaps, and not the pins plus the handicaps.
    pub(super) fn are_handicaps(&mut self, row: &Unit, figures: &[Figure]) -> bool {
        let is_below_pins = |figure: &Figure| {
            let pins = self.team(figure.position).pins.value();
            written(row, figure).is_some_and(|written| written < pins)
        };
        figures.iter().all(is_below_pins)
    }

    /// Checks a row of the team's handicaps, which a total below will add. Its figures usually repeat each other, so
    /// only the first mistake is reported.
    pub(super) fn check_handicaps(&mut self, row: &Unit, figures: &[Figure]) -> Option<Problem> {
        let of_games: Vec<_> = figures.iter().copied().filter(|figure| figure.position.is_some()).collect();
        let overall = figures.iter().find(|figure| figure.position.is_none());
        let each_game = overall.and_then(|overall| each_game(row, &of_games, written(row, overall)?));
        let (mut handicap, mut problem) = self.check_game_handicaps(row, &of_games, each_game);
        if let Some(figure) = overall {
            let is_across = !of_games.is_empty();
            let mut sums = if is_across { [handicap].into_iter().collect() } else { self.own_handicaps(None) };
            // A team may be given its handicap once, for the series.
            if let [lone] = &of_games[..] {
                sums.extend(written(row, lone).map(Sum::of));
            }
            let checked = check_handicap(row.text().at(figure.span), &sums, is_across);
            handicap = checked.0;
            problem = problem.or(checked.1);
        }
        if !figures.is_empty() {
            self.team(None).team_handicap = Some(handicap);
        }
        self.follows_handicap = true;
        problem
    }

    /// Gives the sum of the games' handicaps, and the first that is wrong. A single figure applies to all the games.
    fn check_game_handicaps(
        &mut self,
        row: &Unit,
        figures: &[Figure],
        each_game: Option<u64>,
    ) -> (Sum, Option<Problem>) {
        let (mut across, mut first_problem) = (Sum::default(), None);
        let lone = figures.first().filter(|_| figures.len() == 1);
        for game in (0..self.by_game.len()).map(Some) {
            let Some(figure) = figures.iter().find(|figure| figure.position == game).or(lone) else { continue };
            let mut sums = self.own_handicaps(game);
            sums.extend(each_game.filter(|_| sums.is_empty()).map(Sum::of));
            let (handicap, problem) = check_handicap(row.text().at(figure.span), &sums, false);
            first_problem = first_problem.or(problem);
            if self.team(game).pins.entries() > 0 {
                across = across.and(handicap);
            }
            self.team(game).team_handicap = Some(handicap);
        }
        (across, first_problem)
    }

    /// What the bowlers' handicaps add up to, the likeliest first. Empty if they have none.
    fn own_handicaps(&mut self, position: Option<usize>) -> SmallVec<[Sum; 2]> {
        let team = *self.team(position);
        let is_known = self.has_handicaps && team.pins.entries() > 0;
        if is_known { [team.handicaps, team.handicaps_once].into() } else { SmallVec::new() }
    }

    /// Checks a row of totals, and ends the block. `beside` is its cell in a column of totals with handicap.
    pub(super) fn check(
        &mut self,
        row: &Unit,
        figures: &[Figure],
        inclusion: HandicapInTotal,
        beside: Option<Slice<'_>>,
    ) -> Vec<Mismatch> {
        let inclusion = match inclusion {
            HandicapInTotal::Unsaid if self.follows_handicap && !self.is_open() => HandicapInTotal::With,
            said => said,
        };
        let reading = self.best_reading(row, figures, inclusion);
        // If the row's only total is in the column of totals with handicap, it may or may not include the handicap.
        let is_beside = |figure: &Figure| beside.is_some_and(|total| total.span() == figure.span);
        let said = |figure: &Figure| if is_beside(figure) { HandicapInTotal::Unsaid } else { inclusion };
        let mut mismatches: Vec<_> =
            figures.iter().filter_map(|figure| self.mismatch(row, figure, reading, said(figure))).collect();
        let beside = beside.filter(|_| !figures.iter().any(is_beside));
        // A mistake in one game's total also makes the row's overall total wrong, so it is not reported twice.
        let of_games = || figures.iter().filter(|figure| figure.position.is_some());
        let across = of_games().try_fold(0_u64, |sum, figure| sum.checked_add(written(row, figure)?));
        let overall = figures.iter().find(|figure| figure.position.is_none());
        if mismatches.len() > 1 && overall.is_some_and(|figure| written(row, figure) == across) {
            mismatches.retain(|mismatch| mismatch.position.is_some());
        }
        if let Some(total) = beside.filter(|_| mismatches.is_empty() && self.has_handicaps) {
            let block = self.within(None, reading.scope);
            let sums: Vec<_> = block.with_handicap().into_iter().chain([block.handicaps]).collect();
            mismatches.extend(mismatch(total, None, block, &sums));
        }
        self.close(row, figures, reading);
        mismatches
    }

    /// The reading under which the most figures are right. In a tie, the one whose sums are nearest to the figures.
    fn best_reading(&mut self, row: &Unit, figures: &[Figure], inclusion: HandicapInTotal) -> TotalsReading {
        let additions: &[bool] = match inclusion {
            HandicapInTotal::With => &[true],
            HandicapInTotal::Unsaid if self.follows_handicap => &[true, false],
            HandicapInTotal::Unsaid if self.knows_handicap() => &[false, true],
            _ => &[false],
        };
        // In lines of text, a total straight after another total is the grand total.
        let is_meant =
            |reading: &TotalsReading| reading.scope != TotalScope::Last || row.width() > 0 || reading.adds_handicap;
        let scopes = self.overall.scopes().iter();
        let readings = scopes
            .flat_map(|&scope| additions.iter().map(move |&adds_handicap| TotalsReading { scope, adds_handicap }));
        let fit = |&reading: &TotalsReading| {
            let sums = |figure: &Figure| self.sums(figure.position, reading);
            let read = || figures.iter().filter_map(|figure| Some((written(row, figure)?, sums(figure))));
            let right = read().filter(|(total, sums)| sums.iter().any(|sum| sum.is_known() && sum.allows(*total, &[])));
            let distance = read().map(|(total, sums)| total.abs_diff(sums[0].value())).fold(0, u64::saturating_add);
            (Reverse(right.count()), distance)
        };
        readings
            .filter(is_meant)
            .min_by_key(fit)
            .unwrap_or(TotalsReading { scope: TotalScope::All, adds_handicap: false })
    }

    fn sums(&self, position: Option<usize>, reading: TotalsReading) -> SmallVec<[Sum; 2]> {
        let block = self.within(position, reading.scope);
        if reading.adds_handicap { block.with_handicap() } else { [block.pins].into_iter().collect() }
    }

    fn mismatch(
        &self,
        row: &Unit,
        figure: &Figure,
        reading: TotalsReading,
        inclusion: HandicapInTotal,
    ) -> Option<Mismatch> {
        let block = self.within(figure.position, reading.scope);
        let mut sums = self.sums(figure.position, reading);
        // The overall total may include the handicap even if the games' totals do not.
        if figure.position.is_none() && !reading.adds_handicap && inclusion == HandicapInTotal::Unsaid {
            sums.extend(block.with_handicap().into_iter().filter(|sum| sum.is_known()));
        }
        mismatch(row.text().at(figure.span), figure.position, block, &sums)
    }

    /// Ends the block. Also keeps the totals as written, so that a later total that uses a wrong one is not reported as
    /// a second mistake.
    fn close(&mut self, row: &Unit, figures: &[Figure], reading: TotalsReading) {
        if self.is_open() {
            self.columns().for_each(|running| running.close(reading.scope));
            for figure in figures.iter().filter(|_| !reading.adds_handicap) {
                let Some(total) = written(row, figure) else { continue };
                let pins = &mut self.column(figure.position).last.pins;
                *pins = pins.written_as(total);
            }
        }
        self.follows_handicap &= !reading.adds_handicap;
    }

    /// The sums that a figure in this column may be, the likeliest first.
    pub(crate) fn claimable(&self, position: Option<usize>) -> SmallVec<[Sum; 3]> {
        let scopes = self.overall.scopes();
        let team = self.within(position, scopes[0]);
        let with_handicap = team.team_handicap.map(|handicap| team.pins.and(handicap));
        let plain =
            scopes.iter().filter(|&&scope| scope != TotalScope::Last).map(|&scope| self.within(position, scope).pins);
        with_handicap.into_iter().chain(plain).collect()
    }

    /// Whether the scores above are all large, so that a small number is unlikely to be a score.
    pub(crate) fn has_large_scores(&self) -> bool {
        self.claimable(None).iter().any(|sum| sum.lowest().is_some_and(|lowest| !is_small(lowest)))
    }
}

fn written(row: &Unit, figure: &Figure) -> Option<u64> {
    grouped_number(row.text().at(figure.span).text)
}

/// If the games' handicaps do not add up to `all`, finds one of them that gives `all` when used for every game.
fn each_game(row: &Unit, games: &[Figure], all: u64) -> Option<u64> {
    let mut handicaps = games.iter().filter_map(|figure| written(row, figure));
    let is_sum = handicaps.clone().fold(0, u64::saturating_add) == all;
    handicaps.find(|pins| !is_sum && pins.saturating_mul(games.len() as u64) == all)
}

/// The mismatch for a total that equals none of `sums`.
fn mismatch(total: Slice<'_>, position: Option<usize>, block: BlockSums, sums: &[Sum]) -> Option<Mismatch> {
    let written = grouped_number(total.text);
    if written.is_some_and(|written| sums.iter().any(|sum| sum.allows(written, &[]))) {
        return None;
    }
    let sum = sums[0].value();
    let problem = sums[0].check_handicap_total(block.pins.value(), total)?;
    Some(Mismatch { position, sum, excess: written.map_or(0, |written| excess(written, sum)), problem })
}

/// Reads a team's handicap, and reports it if `sums` is not empty and none of them matches.
fn check_handicap(cell: Slice<'_>, sums: &[Sum], is_across: bool) -> (Sum, Option<Problem>) {
    let span = cell.span();
    match (grouped_number(cell.text), sums.first()) {
        (None, _) => (Sum::unknown(), Some(SheetError::UnreadableSum { text: cell.text.to_owned(), span }.into())),
        (Some(written), Some(right)) if !sums.iter().any(|sum| sum.allows(written, &[])) => {
            let error = SheetError::WrongHandicaps { written, sum: right.value(), is_across, span };
            (Sum::of(right.value()).written_as(written), Some(error.into()))
        }
        (Some(written), _) => (Sum::of(written), None),
    }
}
