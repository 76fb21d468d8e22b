//! The sums that totals are checked against.

use smallvec::SmallVec;

use crate::diagnostic::Problem;
use crate::sheet::judge::{Figure, Judged, Naming};
use crate::sheet::likeness::is_small;
use crate::sheet::sum::Sum;
use crate::sheet::unit::Unit;
use crate::syntax::grouped_number;

/// The sums of all entries, and of each game column.
#[derive(Debug, Default)]
pub(super) struct Sums {
    overall: Running,
    by_game: Vec<Running>,
    /// The bowlers' own handicaps, which a total may include once or for each game.
    handicaps: Running,
    /// What the rows since the last total were called.
    has_unnamed: bool,
    has_teams: bool,
}

/// One sum, block by block. A total ends a block.
#[derive(Clone, Copy, Debug, Default)]
struct Running {
    block: Sum,
    last_block: Sum,
    all_blocks: Sum,
    /// From a row of handicaps below the entries.
    handicap: Option<u64>,
}

impl Running {
    fn add(&mut self, score: Option<u64>, claimed: Option<u64>) {
        self.block.add(score, claimed);
        self.handicap = None;
    }

    /// The sums that a total here may claim, the likeliest first. Straight after another, it may be of all.
    fn claimable(&self) -> SmallVec<[Sum; 3]> {
        let is_first_total = self.block.entries() > 0;
        let block = if is_first_total { self.block } else { self.last_block };
        let with_handicap = self.handicap.map(|pins| block.plus(pins));
        let plain = if is_first_total { block } else { self.all_blocks };
        with_handicap.into_iter().chain([plain]).collect()
    }

    fn end_block(&mut self, written: Option<u64>) {
        if self.block.entries() > 0 {
            let block = std::mem::take(&mut self.block);
            self.all_blocks.merge(block);
            self.last_block = written.map_or(block, |total| block.written_as(total));
        }
    }
}

impl Sums {
    pub(super) fn add(&mut self, judged: &Judged) {
        self.overall.add(judged.score(), judged.claimed);
        if let Some(index) = judged.game_column {
            self.column(Some(index)).add(judged.score(), judged.claimed);
        }
    }

    pub(super) fn add_row(&mut self, naming: Naming, handicap: Option<u64>) {
        self.handicaps.add(handicap.or(Some(0)), None);
        self.has_unnamed |= naming == Naming::Unnamed;
        self.has_teams |= naming == Naming::LikeTeam;
    }

    /// After something that could not be read, no total can be called wrong.
    pub(super) fn add_unknown(&mut self) {
        for running in self.by_game.iter_mut().chain([&mut self.overall]) {
            running.add(None, None);
        }
    }

    pub(super) fn add_handicaps(&mut self, row: &Unit, figures: &[Figure]) {
        let pins = |figure: &Figure| grouped_number(row.text().at(figure.span).text);
        let of_games = figures.iter().filter(|figure| figure.game_column.is_some()).filter_map(pins);
        self.overall.handicap = of_games.reduce(u64::saturating_add);
        for figure in figures {
            self.column(figure.game_column).handicap = pins(figure);
        }
    }

    fn column(&mut self, game_column: Option<usize>) -> &mut Running {
        let Some(index) = game_column else { return &mut self.overall };
        if index >= self.by_game.len() {
            self.by_game.resize(index + 1, Running::default());
        }
        &mut self.by_game[index]
    }

    /// Checks a row of totals, and ends the block.
    pub(super) fn check(&mut self, row: &Unit, figures: &[Figure]) -> Vec<Problem> {
        let games = self.by_game.len().max(1) as u64;
        let handicaps = [self.handicaps.claimable()[0], self.handicaps.last_block].map(Sum::value);
        let extras: Vec<_> = handicaps.into_iter().flat_map(|pins| [pins, pins.saturating_mul(games)]).collect();
        let written = |figure: &Figure| grouped_number(row.text().at(figure.span).text);
        // A slip in one game's total shows again in the sum across.
        let across = figures.iter().filter(|figure| figure.game_column.is_some()).map(written).sum::<Option<u64>>();
        let mut problems = Vec::new();
        for figure in figures {
            let running = *self.column(figure.game_column);
            let mut sums = running.claimable();
            // In a grid, `Total` may follow `Scratch` and be of the same block.
            if row.width() > 0 && running.block.entries() == 0 {
                sums.push(running.last_block);
            }
            let is_repeat = figure.game_column.is_none() && !problems.is_empty() && written(figure) == across;
            if !is_repeat && !written(figure).is_some_and(|total| sums.iter().any(|sum| sum.allows(total, &extras))) {
                problems.extend(sums[0].check(row.text().at(figure.span), &extras));
            }
            self.column(figure.game_column).end_block(written(figure));
        }
        for running in self.by_game.iter_mut().chain([&mut self.overall, &mut self.handicaps]) {
            running.end_block(None);
        }
        self.has_unnamed = false;
        self.has_teams = false;
        problems
    }

    /// The sums that a figure in this column may be, the likeliest first.
    pub(super) fn claimable(&self, game_column: Option<usize>) -> SmallVec<[Sum; 3]> {
        let running = game_column.map_or(Some(&self.overall), |index| self.by_game.get(index));
        running.map(Running::claimable).unwrap_or_default()
    }

    /// Whether a row since the last total had no name, or a team's.
    pub(super) fn has_row_named(&self, naming: Naming) -> bool {
        if naming == Naming::Unnamed { self.has_unnamed } else { self.has_teams }
    }

    /// Whether the scores above are such that a small number is none.
    pub(super) fn has_large_scores(&self) -> bool {
        self.overall.claimable().iter().any(|sum| sum.lowest().is_some_and(|lowest| !is_small(lowest)))
    }
}
