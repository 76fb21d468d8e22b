//! One block's cells in one row: whether they hold games, and which figures they give if they do not.

use super::columns::{Block, Columns};
use super::record::Figure;
use crate::sheet::cell::{self, names_outcomes, names_points};
use crate::sheet::entry::GameKind;
use crate::sheet::formats::{Stored, Unit};
use crate::sheet::layout::{Key, Layout, Role};
use crate::sheet::line::{fit, looks_like_entry};
use crate::sheet::options::Options;
use crate::syntax::{Slice, number};

/// One block's cells in one row, with the layout and options needed to read them.
#[derive(Clone, Copy)]
pub(crate) struct BlockCells<'a> {
    pub(crate) unit: &'a Unit,
    pub(crate) columns: &'a Columns,
    pub(crate) block: &'a Block,
    pub(crate) layout: &'a Layout,
    pub(crate) options: &'a Options,
}

impl<'a> BlockCells<'a> {
    pub(super) fn label(&self) -> &'a str {
        super::label::of_row(self.unit, self.columns, self.block)
    }

    /// Its cells that hold something.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, Slice<'a>)> + Clone {
        let columns = self.block.span.start..self.block.span.end.min(self.unit.width());
        columns.map(|column| (column, self.unit.cell(column))).filter(|(_, cell)| !cell.is_empty())
    }

    pub(super) fn is_one_cell(&self) -> bool {
        self.filled().nth(1).is_none()
    }

    pub(super) fn score(&self, column: usize) -> Option<Slice<'a>> {
        let is_to_come = |text: &str| {
            text.starts_with(char::is_alphabetic)
                && self.columns.game == GameKind::Bowling
                && cell::KnownWord::Postponed.has(text)
        };
        Some(cell::score(self.unit.cell(column))).filter(|score| !score.is_empty() && !is_to_come(score.text))
    }

    /// The columns of its marks, or else of its scores, up to the end of the row.
    pub(super) fn body(&self) -> impl Iterator<Item = usize> + Clone {
        let width = self.unit.width();
        let games = self.block.games().take(self.block.reach(width));
        games.flat_map(|game| game.cells()).filter(move |&column| column < width)
    }

    pub(super) fn has_empty_body(&self) -> bool {
        self.body().all(|column| match (self.block.lone_entry(), self.columns.game) {
            (None, _) => self.score(column).is_none(),
            (_, GameKind::Words | GameKind::Table) => self.unit.cell(column).is_empty(),
            _ => cell::value(self.unit.cell(column)).is_empty(),
        })
    }

    /// Whether it has no marks, cards or word, so that it may be a summary.
    pub(super) fn has_only_numbers(&self) -> bool {
        let is_figure = |cell: Slice<'_>| {
            // An average may have decimals, and a mistyped total still counts as a number.
            let whole = cell.text.split('.').next().unwrap_or_default();
            whole.starts_with(|c: char| c.is_ascii_digit())
                && !whole.contains(['X', '/', '-'])
                && !cell::may_be_entry(whole)
        };
        let holds_label = self.block.names().next().is_none() && self.columns.game != GameKind::Words;
        let is_number = |column: usize| {
            (column == 0 && holds_label)
                || self.unit.stored(column) == Stored::Uncomputed
                || self.score(column).is_none_or(is_figure)
        };
        self.body().all(is_number)
    }

    /// The column that holds the total of all of a row's games.
    fn overall_column(&self) -> Option<usize> {
        let wide = self.block.wide_totals.iter().filter(|(.., keys)| keys.iter().next().is_none());
        let shared = self.block.shared.iter().copied().filter(|(role, _)| role.is_total());
        let totals = shared.chain(wide.map(|&(role, column, _)| (role, column)));
        let total = totals.min_by_key(|&(role, _)| role == Role::HandicapTotal).map(|(_, column)| column);
        match self.block.lone_entry() {
            Some(game) => game.scores.first().copied().or(total).or_else(|| self.points_as_claim()),
            None => total,
        }
    }

    /// The column of points, used as the claimed score of a row's only entry. `None` if they are a bowling team's
    /// points.
    pub(super) fn points_as_claim(&self) -> Option<usize> {
        let is_of_team = self.columns.game == GameKind::Bowling && self.block.column(Role::Key(Key::Team)).is_some();
        self.block.column(Role::Points).filter(|_| !is_of_team)
    }

    fn game_columns(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let games = self.block.games().take(self.block.reach(self.unit.width()));
        games.filter_map(|game| Some((game.position?, *game.scores.first().or(game.entries.first())?)))
    }

    /// The numbers of a row that sums up others.
    pub(crate) fn figures(&self) -> Vec<Figure> {
        // If there is no column for scores, the total is the row's only other cell, in any column.
        let is_pair = self.block.lone_entry().is_some() && self.filled().count() == 2;
        let anywhere = self.filled().nth(1).filter(|_| is_pair).map(|(column, _)| column);
        let overall = self.overall_column().or(anywhere).map(|column| (None, column));
        let games = self.game_columns().map(|(position, column)| (Some(position), column));
        let is_label = |column: usize| column == 0 && self.unit.cell(column).text == self.label();
        let figure = |(position, column)| Some(Figure { position, span: self.score(column)?.span() });
        games.chain(overall).filter(|&(_, column)| !is_label(column)).filter_map(figure).collect()
    }

    /// Whether its label and its game cells together show that it is a row of points, as in `W/L,W,L,W`.
    pub(super) fn has_outcomes(&self) -> bool {
        let games = || self.game_columns().filter_map(|(_, column)| self.score(column));
        let has_letters = games().any(|cell| cell.text.chars().count() <= 5 && number(cell.text).is_none());
        let is_full = || games().count() > 1 && games().count() == self.block.body.len();
        let name = self.label();
        let is_convincing = || has_letters || (name.contains(['P', 'p']) && is_full());
        (has_letters && names_points(name)) || (is_convincing() && names_outcomes(name))
    }

    /// The figures of a row of points: under the games, and anywhere else after its name.
    pub(super) fn points(&self) -> Vec<Figure> {
        let games: Vec<_> = self.game_columns().filter(|_| self.block.body.len() > 1).collect();
        let is_key =
            |column| self.block.shared.iter().any(|&(role, own)| own == column && matches!(role, Role::Key(_)));
        let figure = |(column, cell): (usize, Slice<'_>)| {
            let position = games.iter().find(|&&(_, own)| own == column).map(|&(position, _)| position);
            let is_remark =
                position.is_none() && cell.text.len() > "lost".len() && cell.text.starts_with(char::is_alphabetic);
            (!is_key(column) && !is_remark && self.score(column).is_some())
                .then_some(Figure { position, span: cell.span() })
        };
        self.filled().skip_while(|(_, cell)| cell.text != self.label()).skip(1).filter_map(figure).collect()
    }

    /// Whether the row has too few cells. A worksheet's rows have no fixed length, so they are never short.
    pub(super) fn is_short(&self) -> bool {
        self.unit.width() < self.block.width && self.unit.worksheet.is_none()
    }

    /// Whether it has nothing where its games and its total should be, or only a heading.
    pub(super) fn has_nothing_to_score(&self) -> bool {
        // In an unfilled template, the sums over empty cells are 0.
        let is_score = |column| {
            let is_sum =
                |score: Slice<'_>| score.text != "0" && !score.text.starts_with('#') && !self.is_only_handicap(score);
            self.score(column).is_some_and(is_sum) && self.unit.stored(column) != Stored::Uncomputed
        };
        let last_total = self.block.lone_entry().and_then(|game| *game.running_totals.last()?);
        let is_empty = (self.has_empty_body() || self.has_only_zeros())
            && !self.overall_column().into_iter().chain(last_total).any(is_score);
        if !is_empty && !self.is_one_cell() || (self.absence(None).is_some() && !self.block.has_nights()) {
            return false;
        }
        match self.filled().next().filter(|_| self.is_one_cell()) {
            None => !self.is_short(),
            // An entry where a name should be is a row that has lost its separators.
            Some((_, only)) if is_empty => !(self.is_short() && looks_like_entry(only.text)),
            Some((_, only)) => !self.is_lone_entry(only.text),
        }
    }

    /// Whether all its games are 0. Nobody bowls such a series, but formulas over empty cells give one.
    fn has_only_zeros(&self) -> bool {
        let is_zero = |column| self.unit.cell(column).text == "0";
        self.block.lone_entry().is_none() && self.body().all(is_zero) && self.body().nth(1).is_some()
    }

    /// Whether a total is the row's handicap, once or for each game.
    fn is_only_handicap(&self, total: Slice<'_>) -> bool {
        let column = self.block.column(Role::Handicap).or(self.block.column(Role::SeriesHandicap));
        let handicap = column.and_then(|column| number(self.unit.cell(column).text));
        let games = self.block.games().count() as u64;
        handicap
            .zip(number(total.text))
            .is_some_and(|(pins, total)| total == pins || total == pins.saturating_mul(games))
    }

    /// Whether a row with nothing to score is in a table of bowling games, and has a name or another key such as a
    /// date.
    pub(super) fn awaits_games(&self) -> bool {
        let is_key = |&(role, column): &(Role, usize)| {
            (role.is_name() || matches!(role, Role::Key(_))) && !self.unit.cell(column).is_empty()
        };
        self.columns.game == GameKind::Bowling && self.columns.table.is_some() && self.block.shared.iter().any(is_key)
    }

    /// Whether it has only a team, and perhaps a lane or a night, like a form whose names are not filled in yet.
    pub(super) fn has_only_keys(&self) -> bool {
        let is_key = |column, keys: &[Key]| keys.iter().any(|&key| self.block.column(Role::Key(key)) == Some(column));
        self.filled().any(|(column, _)| is_key(column, &[Key::Team]))
            && self.filled().all(|(column, _)| is_key(column, &[Key::Team, Key::Lane, Key::Week, Key::Date]))
            && cell::Topic::of(self.unit.text().text) < cell::Topic::SumsUp
    }

    /// Whether its name, its status or its first game says `forfeit`.
    pub(super) fn says_forfeit(&self) -> bool {
        let is_forfeit = |column| cell::KnownWord::Forfeit.has(self.unit.cell(column).text);
        self.absence(None) == Some(cell::Absence::Forfeit) || self.body().next().is_some_and(is_forfeit)
    }

    /// Whether a row's only cell, which is in a column of entries, is an entry and not a heading.
    fn is_lone_entry(&self, text: &str) -> bool {
        match (self.block.lone_entry(), self.columns.game) {
            (_, GameKind::Table) => text.chars().count() <= 3 && !crate::letters::names_language(text),
            (_, GameKind::Words) => !text.contains(' '),
            (None, _) => {
                (text.starts_with(|c: char| c.is_ascii_digit()) && !cell::is_date(text)) || cell::resembles_entry(text)
            }
            (_, game) => looks_like_entry(text) || fit(Slice::new(text), game, self.options).is_whole(),
        }
    }

    /// Whether only its totals are filled, as in a template whose games are still empty.
    pub(super) fn is_template(&self) -> bool {
        let is_claim = |column| {
            let is_score = self.block.lone_entry().is_some_and(|game| game.scores.contains(&column));
            is_score || self.columns.use_of(column).is_some_and(|own| own.role.is_total())
        };
        self.filled().all(|(column, _)| is_claim(column))
    }
}
