//! What the cells under a header hold.

use crate::bowling;
use crate::sheet::absence::Unbowled;
use crate::sheet::cell;
use crate::sheet::entry::GameKind;
use crate::sheet::judge::{self, Naming, naming};
use crate::sheet::likeness::{is_small, may_be_entry};
use crate::sheet::options::Options;
use crate::sheet::unit::{Stored, Unit};
use crate::syntax::tokens::is_letter;
use crate::syntax::{Slice, grouped_number, number};

/// Some rows of a table, without its titles and summaries.
pub(super) struct Sample<'a> {
    pub(super) rows: Vec<&'a Unit>,
    /// Of the widest row.
    pub(super) width: usize,
    pub(super) options: &'a Options,
}

impl<'a> Sample<'a> {
    pub(super) fn new(rows: &[&'a Unit], width: usize, options: &'a Options) -> Self {
        let is_summary =
            |text: &str| matches!(naming(text), Naming::Total | Naming::Handicap | Naming::Points | Naming::Figures);
        let is_data = |row: &&Unit| {
            let is_title = width > 1 && row.width() < 2;
            !is_title
                && row
                    .filled()
                    .next()
                    .is_some_and(|(_, first)| !first.text.starts_with("# ") && !is_summary(first.text))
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

    /// Whether more than half of a column's values pass the test.
    pub(super) fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        2 * self.values(column).filter(|value| test(value.text)).count() > self.values(column).count()
    }

    pub(super) fn holds_text(&self, column: usize) -> bool {
        self.mostly(column, |text| text.contains(is_letter) && !cell::is_date(text) && !may_be_entry(text))
    }

    pub(super) fn holds_numbers(&self, column: usize) -> bool {
        self.mostly(column, |text| grouped_number(text).is_some())
    }

    pub(super) fn holds_dates(&self, column: usize) -> bool {
        self.mostly(column, cell::is_date)
    }

    /// Whether a column numbers the balls of each frame or game: it goes up by one, or starts again.
    pub(super) fn counts_balls(&self, column: usize) -> bool {
        let counts: Vec<_> = self.values(column).map(|value| number(value.text).unwrap_or(0)).collect();
        let follows = |pair: &[u64]| pair[1] == 1 || pair[1] == pair[0] + 1;
        counts.len() > bowling::FRAMES && counts.contains(&2) && counts.windows(2).all(follows)
    }

    /// The middle value of a column of possible scores, or of whole games.
    pub(super) fn typical_score(&self, column: usize) -> Option<u64> {
        let score = |value: Slice<'_>| {
            let on_trust = number(value.text).filter(|&score| bowling::is_possible_score(score, self.options.rules));
            on_trust.or_else(|| self.entry_score(value, GameKind::Bowling))
        };
        let mut scores: Vec<_> = self.values(column).filter_map(score).collect();
        scores.sort_unstable();
        let bowled = self.values(column).filter(|value| Unbowled::read(value.text).is_none()).count();
        scores.get(scores.len() / 2).copied().filter(|_| 2 * scores.len() > bowled)
    }

    /// Whether a column may hold scores or entries, and not only small numbers such as lanes.
    pub(super) fn may_hold_scores(&self, column: usize) -> bool {
        self.typical_score(column).is_some_and(|score| !is_small(score)) || self.game_of_entries(column).is_some()
    }

    /// The score of a cell that is a whole entry.
    pub(super) fn entry_score(&self, value: Slice<'_>, game: GameKind) -> Option<u64> {
        // Five numbers are as likely the pins that were left standing.
        let is_plain = game == GameKind::Bowling || value.text.contains(|c: char| c.is_alphabetic() || !c.is_ascii());
        let is_wanted = self.options.game.is_none_or(|wanted| wanted == game);
        if !is_plain || !is_wanted || !may_be_entry(value.text) || cell::is_date(value.text) {
            return None;
        }
        let fit = judge::fit(value.unwrap_from(&[('[', ']')]), game, self.options);
        fit.score.filter(|_| fit.is_complete)
    }

    /// The game of which a column holds a whole entry, if most of its values at least resemble one.
    pub(super) fn game_of_entries(&self, column: usize) -> Option<GameKind> {
        if !self.mostly(column, may_be_entry) {
            return None;
        }
        let holds_entry = |&game: &GameKind| self.values(column).any(|value| self.entry_score(value, game).is_some());
        [GameKind::Bowling, GameKind::Poker].into_iter().find(holds_entry)
    }
}
