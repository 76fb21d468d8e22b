//! Finds the first header among some rows that either makes a table, or clearly shows why it cannot.

use super::guess::Reason;
use super::header;
use super::table::{Candidate, NoTable, ProposedTable, TableSurroundings};
use crate::sheet::cell::{self, Header, Meaning, Topic};
use crate::sheet::formats::{Shape, Unit};
use crate::sheet::layout::GivenColumns;
use crate::sheet::options::Options;

/// A header is looked for among this many rows.
pub(super) const TITLE_ROWS: usize = 50;

/// Some rows in which to look for a header.
#[derive(Clone, Copy)]
pub(super) struct HeaderSearch<'a> {
    pub(super) units: &'a [&'a Unit],
    /// The surroundings of the first row.
    pub(super) setting: TableSurroundings<'a>,
    pub(super) options: &'a Options,
}

/// A header, the rows under it, and the table that they make.
pub(super) struct HeadedTable<'a> {
    /// The header's index among the units. For a header of two rows, this is the lower row.
    pub(super) index: usize,
    pub(super) rows: Vec<&'a Unit>,
    pub(super) setting: TableSurroundings<'a>,
    /// Whether another table follows it in the sample.
    pub(super) has_next: bool,
    pub(super) table: Result<ProposedTable, NoTable>,
}

impl<'a> HeaderSearch<'a> {
    pub(super) fn first(self) -> Option<HeadedTable<'a>> {
        let rows =
            (0..self.units.len()).filter(|&index| self.units[index].is_row() && !header::is_comment(self.units[index]));
        rows.take(TITLE_ROWS).find_map(|index| self.at(index))
    }

    pub(super) fn candidate<'c>(self, headers: &'c [String], rows: &'c [&'c Unit]) -> Candidate<'c>
    where
        'a: 'c,
    {
        Candidate { headers, rows, setting: self.setting, known: &[], options: self.options }
    }

    /// The table whose header starts at this row.
    pub(super) fn at(self, index: usize) -> Option<HeadedTable<'a>> {
        let (row, next) = (self.units[index], self.units.get(index + 1).copied());
        let of_two = next
            .and_then(|lower| header::combined(row, lower))
            .filter(|_| !header::is_legal_entry(row, self.options))
            .map(|headers| self.headed(index + 1, index, &headers));
        of_two.filter(|found| found.table.is_ok()).or_else(|| self.of_one_row(index, row, next))
    }

    fn of_one_row(self, index: usize, row: &Unit, next: Option<&Unit>) -> Option<HeadedTable<'a>> {
        let is_declared = row.shape == Shape::Header;
        let is_wordy = next.is_some_and(|next| header::is_wordy(row, next));
        // If a letter table was given, `hand` or `word` below the first row is a word to score.
        let is_in_list = self.options.table.is_some() && index > 0 && row.is_one_cell();
        let is_title = header::gives_lane(row, self.options) && next.is_some_and(header::is_plain);
        let is_known = |text: &str| Header::read(text).meaning().is_known();
        let is_typo = || cell::near_meanings(row.text().trim().text).into_iter().any(Meaning::is_body);
        let is_above_entry = || index > 0 && next.is_some_and(|next| cell::may_be_entry(next.text().trim().text));
        let has_known_word = matches!(self.options.columns, Some(GivenColumns::ByHeader(_)))
            || row.filled().take(1000).any(|(_, cell)| is_known(cell.text))
            || header::heads_tiles(row)
            || (row.is_one_cell() && is_above_entry() && is_typo());
        let may_be_header = is_declared || (!is_in_list && !is_title && (has_known_word || is_wordy));
        if !may_be_header || header::is_legal_entry(row, self.options) {
            return None;
        }
        let found = self.headed(index, index, &row.texts());
        let is_plain = || header::is_plain(row) && !found.rows.is_empty();
        let is_header = match &found.table {
            // One cell above a row of words is its title.
            _ if row.is_one_cell() && next.is_some_and(|next| !next.is_one_cell() && !header::has_values(next)) => {
                false
            }
            Err(reason) if row.is_one_cell() && !matches!(reason, NoTable::NoTiles) => false,
            // One cell of words may well be a sentence above some entries.
            Ok(table) if row.is_one_cell() => {
                table.guesses.iter().any(|own| own.meaning.is_known() && own.reason != Reason::Values)
            }
            Ok(table) if table.guesses.iter().any(|own| own.meaning.is_body() && own.reason == Reason::Values) => {
                !header::has_values(row)
                    || table.guesses.iter().any(|own| own.meaning == Meaning::Name && own.reason == Reason::Header)
            }
            Err(NoTable::Unknown(_, Some(_))) => !header::has_values(row) && !row.is_one_cell(),
            Err(NoTable::Unknown(_, None)) => is_wordy || is_plain(),
            Err(NoTable::NoScores) if is_plain() => true,
            Err(NoTable::NoScores) => {
                let is_title =
                    next.is_some_and(|next| header::gives_lane(next, self.options) || header::is_plain(next));
                is_wordy && !is_title && self.options.columns.is_none() && has_known_word
            }
            _ => true,
        };
        (is_declared || is_header).then_some(found)
    }

    /// Proposes a table for the `headers` of the row at `index`. Its title is above the row at `top`.
    pub(super) fn headed(self, index: usize, top: usize, headers: &[String]) -> HeadedTable<'a> {
        let (own, below) = (self.units[index].texts(), &self.units[index + 1..]);
        let others = below.iter().copied().filter(|unit| !header::repeats(unit, &own));
        let mut rows: Vec<_> = others.take_while(|unit| !header::is_plain(unit)).filter(|unit| unit.is_row()).collect();
        let has_gap = |pair: &[&Unit]| pair[1].line > pair[0].last_line + 1;
        let is_new_block = |rows: &[&Unit]| has_gap(rows) && rows[1].as_title().is_some_and(cell::is_persons_name);
        let has_next = below.iter().any(|unit| header::is_plain(unit));
        let has_blocks = below.windows(3).any(is_new_block) || below.iter().any(|unit| header::repeats(unit, &own));
        let title = top.checked_sub(1).map_or(self.setting.title, |above| self.units[above].as_title().unwrap_or(""));
        // A summary ends at the next empty row.
        if Topic::of(title) >= Topic::SumsUp && (self.setting.has_siblings || has_next) {
            rows.truncate(rows.windows(2).position(has_gap).map_or(rows.len(), |last| last + 1));
        }
        let has_siblings = self.setting.has_siblings || has_next || has_blocks;
        let setting = TableSurroundings { title, has_siblings, ..self.setting };
        let table = Self { setting, ..self }.candidate(headers, &rows).propose();
        HeadedTable { index, rows, setting, has_next, table }
    }
}
