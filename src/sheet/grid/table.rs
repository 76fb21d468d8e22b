//! Puts the rows of a grid under its header, and reports whatever is left out.

use std::collections::VecDeque;
use std::rc::Rc;

use compact_str::CompactString;

use super::GridItem;
use super::error::GridError;
use super::header::{self, SAMPLE, UniqueKeys};
use super::options::HeaderRow;
use crate::diagnostic::{Problem, Severity, Source};
use crate::sheet::error::SheetError;
use crate::sheet::formats::{Piece, Pieces};
use crate::sheet::formats::{Shape, Stored, Unit, column_letters};
use crate::sheet::propose::header::likeliest;

/// Turns the rows of a grid into records.
pub(super) struct GridTable<'r> {
    file: Rc<str>,
    pieces: Pieces<'r>,
    /// The pieces that were read ahead to find the header, and are still to be processed.
    sample: VecDeque<Piece>,
    ready: VecDeque<GridItem>,
    wanted: HeaderRow,
    headers: Vec<String>,
    keys: UniqueKeys,
    columns: Vec<GridColumn>,
    /// The names of the worksheets seen so far. Only the first is read.
    worksheets: Vec<String>,
    is_in_other_table: bool,
    /// These three record which of the once-only findings have been reported.
    has_text_outside: bool,
    has_short_row: bool,
    has_uncomputed: bool,
}

/// What is remembered about one column while its rows are read.
#[derive(Clone, Default)]
struct GridColumn {
    /// `None` while it has neither a header nor a value.
    key: Option<CompactString>,
    /// The last value in this column, which a merged cell repeats.
    above: CompactString,
}

fn as_row(piece: &Piece) -> Option<&Unit> {
    match piece {
        Piece::Unit(unit) if matches!(unit.shape, Shape::Row | Shape::Header) => Some(unit),
        _ => None,
    }
}

impl<'r> GridTable<'r> {
    pub(super) fn new(file: &Rc<str>, pieces: Pieces<'r>, wanted: HeaderRow) -> Self {
        let mut table = Self {
            file: file.clone(),
            pieces,
            sample: VecDeque::new(),
            ready: VecDeque::new(),
            wanted,
            headers: Vec::new(),
            keys: UniqueKeys::new(std::iter::empty()),
            columns: Vec::new(),
            worksheets: Vec::new(),
            is_in_other_table: false,
            has_text_outside: wanted != HeaderRow::Guessed,
            has_short_row: false,
            has_uncomputed: false,
        };
        let sample = table.take_sample();
        table.start(sample);
        table
    }

    /// The first rows of the first worksheet, with the pieces among them.
    fn take_sample(&mut self) -> Vec<Piece> {
        let first_line = if let HeaderRow::OnLine(line) = self.wanted { line } else { 0 };
        let mut sample = Vec::new();
        let mut rows = 0;
        let mut sections = 0;
        while rows < SAMPLE && sections < 2 && sample.len() < SAMPLE * SAMPLE {
            let Some(piece) = self.pieces.next() else { break };
            if matches!(&piece, Piece::Unit(unit) if unit.line < first_line) {
                continue;
            }
            rows += usize::from(as_row(&piece).is_some());
            sections += usize::from(matches!(piece, Piece::Section(_)));
            sample.push(piece);
        }
        sample
    }

    /// Takes the header and the titles out of the sample.
    fn start(&mut self, mut sample: Vec<Piece>) {
        let rows: Vec<_> = sample.iter().filter_map(as_row).collect();
        let index = match self.wanted {
            HeaderRow::OnLine(line) if rows.is_empty() => {
                self.report(GridError::NoHeader { line });
                None
            }
            HeaderRow::OnLine(_) => Some(0),
            HeaderRow::Guessed if !rows.is_empty() => Some(likeliest(&rows)),
            HeaderRow::Guessed | HeaderRow::Absent => None,
        };
        if let Some(index) = index {
            if index > 0 {
                self.remark(rows[0], GridError::Titles { rows: index, header: rows[index].line, span: rows[0].span() });
            }
            self.add_header(rows[index]);
        }
        let taken = index.map_or(0, |index| index + 1);
        rows[taken..].iter().for_each(|row| self.add_columns(row));
        sample.extract_if(.., |piece| as_row(piece).is_some()).take(taken).for_each(drop);
        self.sample = sample.into();
    }

    fn report(&mut self, error: GridError) {
        self.ready.push_back(GridItem::Finding(Source::whole_input(&self.file, error)));
    }

    fn remark(&mut self, unit: &Unit, problem: impl Into<Problem>) {
        self.ready.push_back(GridItem::Finding(unit.locate(problem, &[], &self.file)));
    }

    fn add_header(&mut self, row: &Unit) {
        let is_guess = self.wanted == HeaderRow::Guessed && row.shape != Shape::Header;
        if let Some(figure) = header::stray_figure(row).filter(|_| is_guess) {
            self.remark(row, GridError::HeaderOrRow { line: row.line, span: figure.span() });
        }
        self.headers = row.texts();
        self.keys = UniqueKeys::new(self.headers.iter().map(String::as_str));
        self.columns = vec![GridColumn::default(); row.width()];
        let file = self.file.clone();
        let locate = row.locator(&[], &file);
        for (column, cell) in row.filled() {
            let key = self.keys.for_header(cell.text);
            if key != cell.text {
                let header = cell.text.to_owned();
                let error = GridError::RepeatedHeader { header, key: key.to_string(), span: cell.span() };
                self.ready.push_back(GridItem::Finding(locate(error.into())));
            }
            self.columns[column].key = Some(key);
        }
    }

    /// Whether this column is beyond the header. Never true in a worksheet, whose rows have no fixed length.
    fn is_past_header(&self, row: &Unit, column: usize) -> bool {
        !self.headers.is_empty() && column >= self.headers.len() && row.worksheet.is_none()
    }

    /// Names the columns without a header that `row` is the first to use.
    fn add_columns(&mut self, row: &Unit) {
        self.columns.resize(self.columns.len().max(row.extent()), GridColumn::default());
        let file = self.file.clone();
        let locate = row.locator(&[], &file);
        for (column, cell) in row.filled() {
            if self.columns[column].key.is_some() {
                continue;
            }
            let key = self.keys.made_up(&column_letters(column));
            if !self.headers.is_empty() && !self.is_past_header(row, column) {
                let error = GridError::Unheaded { key: key.to_string(), span: cell.span() };
                self.ready.push_back(GridItem::Finding(locate(error.into())));
            }
            self.columns[column].key = Some(key);
        }
    }

    fn add(&mut self, piece: Piece) {
        match piece {
            Piece::Section(section) => self.worksheets.extend(section.name.map(|name| name.to_string())),
            Piece::Unit(_) | Piece::Unreadable(_) if self.worksheets.len() > 1 => {}
            Piece::Unit(unit) => self.add_unit(&unit),
            Piece::Unreadable(finding) | Piece::Remark(finding) => self.ready.push_back(GridItem::Finding(finding)),
            Piece::GuessedEncoding(_) | Piece::Document(_) => {}
        }
    }

    fn add_unit(&mut self, unit: &Unit) {
        match unit.shape {
            Shape::Markup => {}
            Shape::Line if self.has_text_outside => {}
            Shape::Line => {
                self.has_text_outside = true;
                self.remark(unit, GridError::OutsideTable { span: unit.span() });
            }
            Shape::Header if self.wanted != HeaderRow::Absent => {
                self.is_in_other_table = unit.texts() != self.headers;
                if self.is_in_other_table {
                    let severity = if self.wanted == HeaderRow::Guessed { Severity::Warning } else { Severity::Note };
                    let problem = Problem::from(GridError::OtherTable { line: unit.line, span: unit.span() });
                    self.remark(unit, problem.with_severity(severity));
                }
            }
            _ if self.is_in_other_table => {}
            _ => self.add_row(unit),
        }
    }

    fn check_width(&mut self, row: &Unit) {
        let headers = self.headers.iter().rposition(|header| !header.is_empty()).map_or(0, |last| last + 1);
        if let Some((_, extra)) = row.filled().find(|&(column, _)| self.is_past_header(row, column)) {
            let headers = self.headers.len();
            self.remark(row, SheetError::LongRow { found: row.extent(), headers, span: extra.span() });
        } else if row.width() < headers && row.worksheet.is_none() && !self.has_short_row {
            self.has_short_row = true;
            self.remark(row, GridError::ShortRow { found: row.width(), headers, span: row.span() });
        }
    }

    fn add_row(&mut self, row: &Unit) {
        self.add_columns(row);
        self.check_width(row);
        let uncomputed = row.filled().find(|&(column, _)| row.stored(column) == Stored::Uncomputed);
        if let Some((_, cell)) = uncomputed.filter(|_| !self.has_uncomputed) {
            self.has_uncomputed = true;
            let problem = Problem::from(SheetError::NoStoredValue { span: cell.span() });
            self.remark(row, problem.with_severity(Severity::Warning));
        }
        let mut record = Vec::with_capacity(self.headers.len());
        for index in 0..self.columns.len() {
            // Only the row that is too long has the extra keys.
            if index >= row.width() && self.is_past_header(row, index) {
                break;
            }
            let GridColumn { key: Some(key), above } = &mut self.columns[index] else { continue };
            match row.stored(index) {
                Stored::Merged => {}
                Stored::Uncomputed => above.clear(),
                Stored::Plain | Stored::Number | Stored::Date => *above = row.cell(index).text.into(),
            }
            record.push((key.clone(), above.clone()));
        }
        self.ready.push_back(GridItem::Record(record));
    }

    fn finish(&mut self) {
        let mut worksheets = std::mem::take(&mut self.worksheets);
        if worksheets.len() > 1 {
            let read = worksheets.remove(0);
            self.report(GridError::OtherSheets { read, others: worksheets });
        }
    }
}

impl Iterator for GridTable<'_> {
    type Item = GridItem;

    fn next(&mut self) -> Option<GridItem> {
        while self.ready.is_empty() {
            match self.sample.pop_front().or_else(|| self.pieces.next()) {
                Some(piece) => self.add(piece),
                None => {
                    self.finish();
                    break;
                }
            }
        }
        self.ready.pop_front()
    }
}
