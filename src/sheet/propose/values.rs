//! What the cells under a header hold.

use crate::bowling;
use crate::sheet::cell::{self, RowLabel, Unbowled, is_small, may_be_entry};
use crate::sheet::entry::GameKind;
use crate::sheet::formats::{Stored, Unit};
use crate::sheet::line;
use crate::sheet::options::Options;
use crate::syntax::{Slice, grouped_number, number};

/// Some rows of a table, without its titles and summaries.
pub(super) struct Sample<'a> {
    pub(super) rows: Vec<&'a Unit>,
    /// The width of the widest row.
    pub(super) width: usize,
    pub(super) options: &'a Options,
}

impl<'a> Sample<'a> {
    pub(super) fn new(rows: &[&'a Unit], options: &'a Options) -> Self {
        let has_cells = rows.iter().any(|row| !row.is_one_cell());
        let is_data = |row: &&Unit| {
            let Some((_, first)) = row.filled().next() else { return false };
            let is_summary =
                |(at, cell): (_, Slice<'_>)| RowLabel::of(cell.text).is_summary() && (at == 0 || cell.text.len() > 4);
            let is_lone = row.width() < 2 || row.as_title().is_some_and(cell::is_name);
            let is_title = (has_cells && is_lone) || super::header::gives_lane(row, options);
            !is_title
                && !first.text.starts_with("# ")
                && !row.filled().map(|(_, cell)| cell).enumerate().take(2).any(is_summary)
        };
        let rows: Vec<_> = rows.iter().copied().filter(is_data).collect();
        Self { width: rows.iter().map(|row| row.width()).max().unwrap_or(0), rows, options }
    }

    /// The sum of the numbers in some columns of a row.
    pub(super) fn sum(row: &Unit, columns: &[usize]) -> u64 {
        columns.iter().filter_map(|&column| grouped_number(row.cell(column).text)).fold(0, u64::saturating_add)
    }

    pub(super) fn in_most_rows(&self, test: impl Fn(&Unit) -> bool) -> bool {
        2 * self.rows.iter().filter(|row| test(row)).count() > self.rows.len()
    }

    /// Whether a column is, in most rows, the sum of two or more `others`.
    pub(super) fn is_sum(&self, column: usize, others: &[usize]) -> bool {
        others.len() > 1
            && self.in_most_rows(|row| grouped_number(row.cell(column).text) == Some(Self::sum(row, others)))
    }

    /// The cells of a column that hold something.
    pub(super) fn values(&self, column: usize) -> impl Iterator<Item = Slice<'a>> + Clone {
        let rows = if column < self.width { &self.rows[..] } else { &[] };
        let computed = rows.iter().filter(move |row| row.stored(column) != Stored::Uncomputed);
        computed
            .map(move |row| cell::score(row.cell(column)))
            .filter(|value| !value.is_empty() && !cell::is_ditto(value.text))
    }

    pub(super) fn is_empty(&self, column: usize) -> bool {
        self.values(column).next().is_none()
    }

    pub(super) fn any(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.values(column).any(|value| test(value.text))
    }

    /// Whether more than half of a column's values pass the test.
    pub(super) fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        2 * self.values(column).filter(|value| test(value.text)).count() > self.values(column).count()
    }

    pub(super) fn holds_names(&self, column: usize) -> bool {
        self.mostly(column, cell::is_name)
    }

    pub(super) fn holds_numbers(&self, column: usize) -> bool {
        self.mostly(column, |text| grouped_number(text).is_some())
    }

    /// Whether a column numbers its rows, or the balls of each frame: it goes up by one, or starts again.
    pub(super) fn counts_up(&self, column: usize) -> bool {
        let counts: Vec<_> = self.values(column).map(|value| number(value.text).unwrap_or(0)).collect();
        let follows = |pair: &[u64]| pair[1] == 1 || pair[1] == pair[0] + 1;
        counts.len() > 2 && counts.iter().any(|&count| count > 1) && counts.windows(2).all(follows)
    }

    /// The middle value of a column of possible scores, or of whole games.
    pub(super) fn typical_score(&self, column: usize) -> Option<u64> {
        self.middle_score(column, |text| Unbowled::read(text).is_none())
    }

    /// The median score of a column, if it has scores for more than half of the values that `count` accepts.
    fn middle_score(&self, column: usize, count: impl Fn(&str) -> bool) -> Option<u64> {
        let score = |value: Slice<'_>| {
            let on_trust = number(value.text).filter(|&score| bowling::is_possible_score(score, self.options.rules));
            on_trust.or_else(|| self.entry_score(value, GameKind::Bowling))
        };
        let mut scores: Vec<_> = self.values(column).filter_map(score).collect();
        scores.sort_unstable();
        let counted = self.values(column).filter(|value| count(value.text)).count();
        scores.get(scores.len() / 2).copied().filter(|_| 2 * scores.len() > counted)
    }

    /// Whether a column may hold scores or entries, and not only small numbers such as lanes.
    pub(super) fn may_hold_scores(&self, column: usize) -> bool {
        self.typical_score(column).is_some_and(|score| !is_small(score)) || self.game_of_entries(column).is_some()
    }

    /// Whether a column's typical score is at least half that of the lowest of the `games`. Lane and locker numbers are
    /// not.
    pub(super) fn is_like(&self, column: usize, games: &[usize]) -> bool {
        self.typical_score(column).is_some_and(|score| self.is_like_games(score, games))
    }

    /// Like `is_like`, but looks only at the column's numbers, and ignores words such as `ill`.
    pub(super) fn has_numbers_like(&self, column: usize, games: &[usize]) -> bool {
        let is_figure = |text: &str| text.contains(char::is_numeric) && Unbowled::read(text).is_none();
        self.middle_score(column, is_figure).is_some_and(|score| self.is_like_games(score, games))
    }

    fn is_like_games(&self, score: u64, games: &[usize]) -> bool {
        let lowest = || games.iter().take(32).filter_map(|&game| self.typical_score(game)).min().unwrap_or(0);
        !is_small(score) && 2 * score >= lowest()
    }

    /// Whether a column is the sum of the `games` or, in each row, their average, their best or their worst.
    pub(super) fn is_derived_from(&self, column: usize, games: &[usize]) -> bool {
        let holds_in = |row: &&Unit| {
            let scores: Vec<_> = games.iter().filter_map(|&game| number(row.cell(game).text)).collect();
            let (sum, count) = (scores.iter().sum::<u64>(), scores.len() as u64);
            let rounded = (2 * sum + count).checked_div(2 * count);
            let figures = [sum.checked_div(count), rounded, scores.iter().max().copied(), scores.iter().min().copied()];
            figures.map(|figure| row.cell(column).is_empty() || number(row.cell(column).text) == figure)
        };
        let in_all = self.rows.iter().map(holds_in).reduce(|all, row| std::array::from_fn(|at| all[at] && row[at]));
        // In a row or two, a game may equal one of these by chance.
        self.is_sum(column, games) || (self.rows.len() > 2 && in_all.is_some_and(|figures| figures.contains(&true)))
    }

    /// The score of a cell that is a whole entry.
    pub(super) fn entry_score(&self, value: Slice<'_>, game: GameKind) -> Option<u64> {
        // Five numbers could be the pins left standing and not cards, so a hand needs a letter or a symbol.
        let is_plain = game == GameKind::Bowling || value.text.contains(|c: char| c.is_alphabetic() || !c.is_ascii());
        if !is_plain || self.options.game.is_some_and(|wanted| wanted != game) || !may_be_entry(value.text) {
            return None;
        }
        let fit = line::fit(value.unwrap_from(&[('[', ']')]), game, self.options);
        fit.score.filter(|_| fit.is_complete)
    }

    /// The game of which a column holds a whole entry, if most of its values at least resemble one.
    pub(super) fn game_of_entries(&self, column: usize) -> Option<GameKind> {
        let holds_entry = |&game: &GameKind| self.values(column).any(|value| self.entry_score(value, game).is_some());
        self.mostly(column, may_be_entry).then(|| [GameKind::Bowling, GameKind::Poker].into_iter().find(holds_entry))?
    }
}
