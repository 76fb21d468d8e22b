//! The sums that totals are checked against, and whether a row of scores is such a total.

use smallvec::SmallVec;

use crate::bowling::{self, Rules};
use crate::diagnostic::Problem;
use crate::sheet::judge::{Entries, Figure, Judged, Naming};
use crate::sheet::sum::{Sum, is_slip};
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

/// What a row of scores on trust is, by the sums above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowKind {
    Scores,
    /// Scored, with a warning.
    MayBeTotal,
    Total,
    /// Taken for a total by its numbers alone.
    UnnamedTotal,
    /// Named like a total, but no sum of anything.
    NoSum,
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
            sums.extend(Some(running.last_block).filter(|_| row.width() > 0 && running.block.entries() == 0));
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

    pub(super) fn kind_of(&mut self, row: &Unit, entries: &Entries, rules: Rules) -> RowKind {
        let Likeness { figures, equal, near, is_too_high } = self.likeness(row, &entries.figures, rules);
        let is_sum = figures > 0 && equal == figures;
        let is_nearly_sum = figures > 0 && equal + near == figures;
        // One number may equal the sum of the rows above by chance, but hardly two, and none past the highest score.
        let is_sure = is_nearly_sum && ((equal > 0 && figures > 1) || is_too_high);
        let has_namesakes = match entries.naming {
            Naming::Unnamed => self.has_unnamed,
            _ => self.has_teams,
        };
        match entries.naming {
            Naming::LikeTotal if is_sure || is_sum => RowKind::Total,
            Naming::LikeTotal => RowKind::NoSum,
            _ if is_sure => RowKind::UnnamedTotal,
            Naming::Unnamed if has_namesakes && is_sum => RowKind::MayBeTotal,
            Naming::Unnamed | Naming::LikeTeam if has_namesakes => RowKind::Scores,
            Naming::Unnamed | Naming::LikeTeam if is_sum => RowKind::UnnamedTotal,
            Naming::Unnamed | Naming::LikeTeam if is_nearly_sum || equal > 0 => RowKind::MayBeTotal,
            _ => RowKind::Scores,
        }
    }

    /// Compares a row's game columns, or else its only figure, with the sums above.
    fn likeness(&mut self, row: &Unit, figures: &[Figure], rules: Rules) -> Likeness {
        let mut likeness = Likeness::default();
        for figure in figures.iter().filter(|figure| figure.game_column.is_some() || figures.len() == 1) {
            let sum = self.column(figure.game_column).block;
            let written = grouped_number(row.text().at(figure.span).text);
            likeness.figures += 1;
            let Some(written) = written.filter(|_| sum.entries() > 1) else { continue };
            let is_too_high = !bowling::is_possible_score(written, rules);
            if written == sum.value() {
                likeness.equal += 1;
            } else if written.abs_diff(sum.value()) < sum.value() / 2 && is_slip(written, sum.value()) {
                likeness.near += 1;
            }
            likeness.is_too_high |= is_too_high && (written == sum.value() || figures.len() > 1);
        }
        likeness
    }
}

#[derive(Default)]
struct Likeness {
    figures: usize,
    /// Those that equal their sum, and those that are a slip from it.
    equal: usize,
    near: usize,
    /// Whether one could be no game's score.
    is_too_high: bool,
}
