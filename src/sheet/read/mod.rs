//! From rows and a layout to [`Record`]s, in one pass and constant memory. Nothing here guesses.
//!
//! [`matching`] finds the table that a header starts, and [`columns`] sorts its columns into games. [`row`] then reads
//! each row under it. [`lines`] and [`document`] first turn typed scores and a document's records into rows.

pub(super) mod card;
mod carry;
mod cells;
mod columns;
pub(super) mod document;
mod doubtful_columns;
mod fields;
mod frames;
mod games;
mod label;
mod lines;
mod matching;
mod parts;
mod record;
mod row;
mod tail;
mod tiles;
mod uses;

use std::rc::Rc;

pub(super) use self::card::card;
use self::carry::Carry;
pub(super) use self::carry::composed;
pub(super) use self::cells::BlockCells;
pub(super) use self::columns::{Columns, RowsHold};
pub(super) use self::fields::{ITEM_SAMPLE, MOST_GAMES_IN_ROW, VALUE, is_one_entry, items, role_of};
pub(super) use self::frames::{FrameRecords, are_running_totals};
pub(crate) use self::label::SummaryKind;
pub(super) use self::matching::{format_for, match_documents, match_rows, table_headed_by};
use self::parts::OpenGames;
pub(crate) use self::record::Play;
pub(crate) use self::record::{Figure, Games, Holds, Record, Row, Slot};
use self::tiles::TileRows;
pub(super) use self::uses::{AroundHeader, ColumnUse, Keys, title_values, uses, value_in};
use super::cell::{self, Heading};
use super::entry::GameKind;
use super::error::{ColumnDoubt, Incomplete, Refusal, Skip};
use super::formats::{Input, Section, Shape, Unit};
use super::layout::{Layout, List, Range};
use super::options::Options;

/// The most titles that are kept for one block of rows.
pub(super) const MOST_TITLES: usize = 3;

/// Reads the rows of one input in order, and keeps what a row needs of those above it.
pub(super) struct RowReader {
    file: Rc<str>,
    options: Rc<Options>,
    section: Section,
    /// The current table, if there is one.
    columns: Option<Rc<Columns>>,
    /// The columns of the last line of typed scores.
    typed: Option<Rc<Columns>>,
    /// Whether a header has been found in this section.
    has_header: bool,
    /// The titles above the current block of rows, and whether any of its rows has been read.
    titles: Vec<Unit>,
    has_rows_below: bool,
    /// The title that the rows stand under, with no empty row between them.
    title: Option<String>,
    /// The line of the last row, unless that ended a block.
    last_line: Option<u64>,
    follows_gap: bool,
    follows_title: bool,
    /// How many lines of prose stand just above.
    prose_above: u64,
    /// One for each block.
    carries: Vec<Carry>,
    open_games: OpenGames,
    tiles: TileRows,
    /// The columns of this table that a saved layout may read wrongly. One warning is enough for all of them.
    doubts: Vec<(usize, ColumnDoubt)>,
}

impl RowReader {
    pub(super) fn new(file: &Rc<str>, options: &Rc<Options>) -> Self {
        Self {
            file: file.clone(),
            options: options.clone(),
            section: Section::default(),
            columns: None,
            typed: None,
            has_header: false,
            titles: Vec::new(),
            has_rows_below: false,
            title: None,
            last_line: None,
            follows_gap: true,
            follows_title: false,
            prose_above: 0,
            carries: vec![Carry::default()],
            open_games: OpenGames::default(),
            tiles: TileRows::default(),
            doubts: Vec::new(),
        }
    }

    pub(super) fn section(&self) -> &Section {
        &self.section
    }

    pub(super) fn columns(&self) -> Option<&Columns> {
        self.columns.as_deref()
    }

    /// The titles that stand just above the next row.
    pub(super) fn titles_above(&self) -> &[Unit] {
        if self.has_rows_below { &[] } else { &self.titles }
    }

    /// The last title, if it is one cell and stands just above the next row, and whether an empty row is above it.
    pub(super) fn title_above(&self) -> Option<(&str, bool)> {
        Some((self.title.as_deref().filter(|_| self.follows_title)?, self.follows_gap))
    }

    pub(super) fn start_section(&mut self, section: Section, out: &mut Vec<Record>) {
        self.close_games(out);
        let mut tiles = std::mem::take(&mut self.tiles);
        tiles.start_page(section.name.clone());
        let carries = vec![Carry::in_worksheet(section.name.clone())];
        *self = Self { section: section.clone(), carries, tiles, ..Self::new(&self.file, &self.options) };
        out.push(Record::Section(section));
    }

    /// Whether an empty row, or the end of a block, stands just above the next row.
    pub(super) fn is_after_gap(&self, next: &Unit) -> bool {
        self.last_line.is_none_or(|line| next.line > line + 1)
    }

    /// Notes that a row could not be read, so that a letter table with missing tiles is not used.
    pub(super) fn lose_row(&mut self) {
        self.tiles.mark_incomplete();
    }

    pub(super) fn finish(&mut self, out: &mut Vec<Record>) {
        self.close_games(out);
        std::mem::take(&mut self.tiles).finish(&self.file, self.options.table_request(), out);
    }

    /// Makes `unit` the next row, with any running totals in the row below it.
    pub(super) fn take(&mut self, mut unit: Unit, input: &mut Input<'_>, layout: &Layout) -> Rc<Unit> {
        self.follows_gap = self.is_after_gap(&unit);
        if self.follows_gap && !self.follows_title {
            self.title = None;
        }
        if let Some(columns) = self.columns.as_ref().filter(|_| unit.is_row()) {
            self.join_running_totals(&mut unit, input, columns, layout);
        }
        Rc::new(unit)
    }

    /// Reads the row from `take`. A row of scores may be read again after the layout gains a rule.
    pub(super) fn read(&mut self, unit: &Rc<Unit>, input: &mut Input<'_>, layout: &Layout, out: &mut Vec<Record>) {
        let start = out.len();
        self.read_row(unit, input, layout, out);
        let mut rows =
            out[start..].iter_mut().filter_map(|record| if let Record::Row(row) = record { Some(row) } else { None });
        let Some(first) = rows.find(|row| row.is_first) else { return };
        rows.for_each(|row| row.is_first = false);
        let is_title = matches!(first.holds, Holds::Title | Holds::Comment | Holds::Uncovered(_));
        if is_title || matches!(first.holds, Holds::Skipped(_)) {
            self.tiles.add_heading(unit);
        }
        let title = if is_title { unit.as_title() } else { None };
        self.follows_title = title.is_some();
        self.title = title.map(str::to_owned).or(self.title.take());
        // The record of a showdown may include the lines below.
        let last_line = unit.last_line.max(first.unit.last_line);
        self.last_line = Some(last_line).filter(|_| !matches!(first.holds, Holds::Summary(..)));
    }

    fn read_row(&mut self, unit: &Rc<Unit>, input: &mut Input<'_>, layout: &Layout, out: &mut Vec<Record>) {
        let name = self.section.name.as_deref();
        let is_listed = |list| name.is_some_and(|name| layout.lists(list, name));
        let is_under_title = self.title.as_ref().is_some_and(|title| layout.lists(List::SkipUnder, title));
        let holds = if unit.shape == Shape::Markup {
            Holds::Markup
        } else if is_listed(List::SkipSheet) || is_under_title {
            Holds::LeftOut
        } else if self.section.is_hidden && !is_listed(List::ReadSheet) {
            return self.uncovered(unit, layout, out);
        } else if let Some(table) = self.table_headed_by(unit, layout) {
            return self.start_table(table, unit, layout, out);
        } else {
            return match self.columns_for(unit, layout) {
                Ok(Some(columns)) => self.table_row(unit, input, &columns, layout, out),
                Ok(None) => self.outside_table(unit, input, layout, out),
                Err(lack) => self.refuse(lack, unit, out),
            };
        };
        out.push(Record::Row(Row::new(&self.file, unit, holds)));
    }

    pub(super) fn table_headed_by(&self, row: &Unit, layout: &Layout) -> Option<usize> {
        // In a list of words, a repeat of the header is a word to score.
        let is_word = self.columns.as_ref().is_some_and(|columns| columns.game == GameKind::Words) && row.is_one_cell();
        table_headed_by(row, layout, self.section.name.as_deref(), !self.has_header).filter(|_| !is_word)
    }

    fn around(&self) -> AroundHeader<'_> {
        AroundHeader { titles: &self.titles, sheet: self.section.name.as_deref(), file: &self.file }
    }

    fn bind(
        &self,
        table: usize,
        headers: Vec<String>,
        width: usize,
        layout: &Layout,
    ) -> Result<Rc<Columns>, Incomplete> {
        let uses = uses(&layout.tables[table], &headers, width, self.around());
        let is_same = |own: &&Rc<Columns>| own.table == Some(table) && own.headers == headers && own.uses == uses;
        match self.columns.as_ref().filter(is_same) {
            Some(columns) => Ok(columns.clone()),
            None => Columns::new(Some(table), headers, uses, self.options.game.or(layout.game())).map(Rc::new),
        }
    }

    fn start_table(&mut self, table: usize, header: &Rc<Unit>, layout: &Layout, out: &mut Vec<Record>) {
        // `Ana,150,,Name,Score` is the header of a new table, but also holds a game of the previous table.
        let is_game = |text: &str| cell::may_be_game(text, self.options.rules);
        if let Some(last) = &self.columns {
            let is_lost =
                |&&at: &&usize| is_game(header.cell(at).text) && !last.headers.get(at).is_some_and(|own| is_game(own));
            let lost = last.blocks.iter().flat_map(|block| &block.body).find(is_lost).map(|&at| header.cell(at).span());
            out.extend(lost.map(|span| Record::Finding(header.locate(Skip::LikeScore.at(span), &[], &self.file))));
        }
        self.start_block();
        self.has_header = true;
        let mut headers = header.texts();
        // In a header of two rows, a cell that is merged over both rows has its text in the upper row.
        let upper = self.titles.last().filter(|upper| !upper.is_one_cell() && upper.last_line + 1 == header.line);
        let is_own = |text: &str| cell::header_word(text).is_some();
        for (column, cell) in upper.iter().flat_map(|upper| upper.filled()).filter(|(_, cell)| is_own(cell.text)) {
            headers.get_mut(column).into_iter().filter(|own| own.is_empty()).for_each(|own| own.push_str(cell.text));
        }
        let is_saved = self.options.layout.as_ref().is_some_and(|saved| saved.layout.is_complete());
        if is_saved && self.columns.as_ref().is_none_or(|own| own.headers != headers) {
            let table = &layout.tables[table];
            self.doubts =
                doubtful_columns::doubts(table, &headers, &uses(table, &headers, header.extent(), self.around()));
        }
        match self.bind(table, headers, header.extent(), layout) {
            Ok(columns) => {
                self.enter_table(&columns, out);
                let holds = if columns.rows == RowsHold::Skipped { Holds::LeftOut } else { Holds::Header };
                out.push(Record::Row(self.row(header, holds, &columns, 0)));
            }
            Err(lack) => self.refuse(lack, header, out),
        }
    }

    fn enter_table(&mut self, columns: &Rc<Columns>, out: &mut Vec<Record>) {
        if self.columns.as_ref().is_none_or(|own| own.table != columns.table) {
            self.close_games(out);
            self.carries.iter_mut().for_each(Carry::forget_name);
        }
        while self.carries.len() < columns.blocks.len() {
            self.carries.push(self.carries[0].clone());
        }
        self.columns = Some(columns.clone());
    }

    /// Says what a table lacks, and skips its rows.
    fn refuse(&mut self, lack: Incomplete, row: &Unit, out: &mut Vec<Record>) {
        out.push(Record::Unreadable(row.locate(Refusal::Incomplete(lack).at(row.span()), &[], &self.file)));
        self.columns = Columns::new(None, Vec::new(), Vec::new(), None).ok().map(Rc::new);
    }

    /// The table that a row is under: the last that started, or else one without a header.
    fn columns_for(&mut self, row: &Unit, layout: &Layout) -> Result<Option<Rc<Columns>>, Incomplete> {
        let is_stopped = self.columns.as_ref().is_some_and(|columns| columns.table.is_none());
        if !row.is_row() || self.has_header || is_stopped {
            return Ok(self.columns.clone().filter(|_| row.is_row()));
        }
        let tables = layout.tables.iter().enumerate().rev();
        let own = tables.filter(|(_, table)| table.is_without_header && table.is_in(self.section.name.as_deref()));
        let Some((index, table)) = own.max_by_key(|(_, table)| !table.sheets.is_empty()) else { return Ok(None) };
        // A range with no end runs to the end of the widest row so far.
        let ranges = || table.columns.iter().flat_map(|columns| &columns.ranges);
        let is_wider = |columns: &Columns| columns.uses.iter().all(|own| own.column + 1 < row.width());
        let is_open = || ranges().any(|range| matches!(range, Range::Between(_, None)));
        if self.columns.as_ref().is_none_or(|columns| is_open() && is_wider(columns)) {
            let starts = ranges().filter_map(|range| match range {
                Range::Between(super::layout::ColumnName::Letters(first), None) => Some(first + 1),
                _ => None,
            });
            let columns = self.bind(index, Vec::new(), starts.fold(row.width(), usize::max), layout)?;
            self.enter_table(&columns, &mut Vec::new());
        }
        Ok(self.columns.clone())
    }

    /// A header or a title starts a block of rows, unless one has just started.
    fn start_block(&mut self) {
        if std::mem::take(&mut self.has_rows_below) {
            self.titles.clear();
        }
        self.carries.iter_mut().for_each(|carry| carry.has_titles = false);
    }

    fn add_title(&mut self, title: &Unit) {
        self.start_block();
        if self.titles.len() == MOST_TITLES {
            self.titles.remove(0);
        }
        self.titles.push(title.clone());
        self.add_night(title);
    }

    fn add_night(&mut self, title: &Unit) {
        let heading = Heading::read(title.text().text);
        self.carries.iter_mut().for_each(|carry| carry.add_night(heading));
    }

    fn row(&self, unit: &Rc<Unit>, holds: Holds, columns: &Rc<Columns>, block: usize) -> Box<Row> {
        let mut row = Row::new(&self.file, unit, holds);
        (row.columns, row.block, row.context) = (Some(columns.clone()), block, self.carries[block].context());
        row
    }
}

#[cfg(test)]
mod tests;
