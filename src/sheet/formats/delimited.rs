//! CSV and TSV, streamed a record at a time.
//!
//! Lines go to `csv_core`, because the csv crate's reader miscounts lines after CRLF and blank lines, and does not say
//! where a field starts.

use std::collections::VecDeque;
use std::fmt::{self, Display};

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::decode::{LineReader, is_blank};
use super::piece::Piece;
use crate::diagnostic::{Limit, Problem, Source};
use crate::sheet::error::SheetError;
use crate::sheet::formats::{Shape, Unit};
use crate::syntax::text::{is_space, starts_comment, trim};
use crate::syntax::{Expected, Slice, Span};

/// What separates the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delimiter {
    Byte(u8),
    /// Runs of spaces, with no quoting.
    Spaces,
    /// A single column.
    None,
}

impl Delimiter {
    /// The one that a first line such as `sep=;` declares.
    pub(crate) fn declared_in(text: &str) -> Option<Self> {
        let line = text.lines().next()?.trim_matches(['"', ' ']);
        let declared = line.strip_prefix("sep=").or(line.strip_prefix("SEP="))?;
        // A spreadsheet that saves the line again pads it with empty cells.
        let is_padded = |byte: &u8| declared.bytes().all(|other| other == *byte);
        declared.bytes().next().filter(is_padded).filter(u8::is_ascii).map(Self::Byte)
    }

    fn byte(self) -> u8 {
        // Any other delimiter uses 0xff, which never occurs in UTF-8 text.
        if let Self::Byte(byte) = self { byte } else { 0xff }
    }
}

impl Display for Delimiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Byte(b'\t') => f.write_str("tabs"),
            Self::Byte(byte) => write!(f, "`{}`", char::from(byte)),
            Self::Spaces => f.write_str("spaces"),
            Self::None => f.write_str("nothing"),
        }
    }
}

/// What a field that is one `"` means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LoneQuote {
    Opens,
    Ditto,
}

/// Reads the rows of CSV, TSV and similar text.
pub(crate) struct Delimited<'r> {
    lines: LineReader<'r>,
    delimiter: Delimiter,
    csv: Box<csv_core::Reader>,
    ready: VecDeque<Piece>,
    /// How many cells the row above has.
    width: usize,
}

/// A record that is being cut into cells.
struct CsvRecord {
    unit: Unit,
    /// Where the current field starts in `unit.shown`.
    field_start: usize,
    /// The start of a field that ran over several lines and ended badly, which shows that its quote was a mistake.
    stray_quote: Option<usize>,
    is_complete: bool,
}

impl<'r> Delimited<'r> {
    pub(crate) fn new(lines: LineReader<'r>, delimiter: Delimiter) -> Self {
        let csv = Box::new(ReaderBuilder::new().delimiter(delimiter.byte()).build());
        Self { lines, delimiter, csv, ready: VecDeque::new(), width: 0 }
    }

    fn read(&mut self, number: u64, line: String) {
        if number == 1 && Delimiter::declared_in(&line).is_some() {
            return self.ready.push_back(Piece::Unit(Unit::verbatim(Shape::Markup, number, line)));
        }
        let unit = match self.delimiter {
            Delimiter::Spaces => plain_row(number, &line, line.split(is_space).filter(|cell| !cell.is_empty())),
            _ => match self.record(number, &line) {
                Ok(unit) => unit,
                Err(unreadable) => return self.ready.push_back(*unreadable),
            },
        };
        if unit.filled().next().is_none() {
            return;
        }
        self.width = unit.width();
        if let Some(span) = self.swallowed_row(&unit) {
            self.ready.push_back(Piece::Remark(unit.locate(SheetError::RowInCell { span }, &[], &self.lines.file)));
        }
        self.ready.push_back(Piece::Unit(unit));
    }

    fn record(&mut self, number: u64, line: &str) -> Result<Unit, Box<Piece>> {
        let mut lone_quote = LoneQuote::Opens;
        if line.contains('"') && !self.fits(number, line, LoneQuote::Opens) && self.fits(number, line, LoneQuote::Ditto)
        {
            lone_quote = LoneQuote::Ditto;
        }
        let mut record = self.start(number, line, lone_quote);
        // A quote in a comment does not start a quoted field.
        if !record.is_complete && starts_comment(trim(line)) {
            return Ok(plain_row(number, line, [line].into_iter()));
        }
        while !record.is_complete && record.unit.shown.len() <= Limit::Line.most() {
            match self.lines.next() {
                Some(Ok((number, line))) => self.feed(&mut record, number, &line, LoneQuote::Opens),
                Some(Err(piece)) => self.ready.push_back(*piece),
                None => break,
            }
        }
        record.unit.shown.pop();
        let quote_at = |start: usize| Span::new(start, start + 1);
        let unclosed = |start| SheetError::Syntax { expected: Expected::ClosingQuote, span: quote_at(start) };
        let problem: Problem = match (record.stray_quote, Limit::Line.check(record.unit.shown.len())) {
            (Some(start), _) => unclosed(start).into(),
            (None, Err(limit)) => limit.at(Span::new(record.field_start, record.field_start)).into(),
            (None, Ok(())) if record.is_complete => return Ok(record.unit),
            (None, Ok(())) => unclosed(record.field_start).into(),
        };
        Err(Box::new(Piece::Unreadable(Source::new(&*self.lines.file, record.unit.shown, number).locate(problem))))
    }

    /// Whether `line` is, read this way, a whole row as wide as the one above.
    fn fits(&mut self, number: u64, line: &str, lone_quote: LoneQuote) -> bool {
        let record = self.start(number, line, lone_quote);
        record.is_complete && record.unit.width() == self.width
    }

    fn start(&mut self, number: u64, line: &str, lone_quote: LoneQuote) -> CsvRecord {
        let unit = Unit::row(number, self.width, line.len());
        let mut record = CsvRecord { unit, field_start: 0, stray_quote: None, is_complete: false };
        self.csv.reset();
        self.feed(&mut record, number, line, lone_quote);
        record
    }

    /// Adds a line to the record, with the cells that end in it.
    fn feed(&mut self, record: &mut CsvRecord, number: u64, line: &str, lone_quote: LoneQuote) {
        let mut shown = std::mem::take(&mut record.unit.shown);
        let mut at = shown.len();
        shown.reserve(line.len() + 1);
        shown.extend([line, "\n"]);
        // Only the field's end is needed, since its content is taken from `shown`.
        let mut unused = [0; 64];
        record.unit.last_line = number;
        while at < shown.len() {
            if at == record.field_start {
                at = self.skip_to_content(&shown, record, lone_quote);
            }
            let (result, read, _) = self.csv.read_field(&shown.as_bytes()[at..], &mut unused);
            at += read;
            if let ReadFieldResult::Field { record_end } = result {
                record.end_field(&shown[record.field_start..at - 1]);
                record.field_start = at;
                record.is_complete = record_end;
            }
        }
        record.unit.shown = shown;
    }

    /// Passes over what CSV would misread at the start of a field: a space before its quote, or a ditto mark.
    fn skip_to_content(&self, shown: &str, record: &mut CsvRecord, lone_quote: LoneQuote) -> usize {
        let is_padding = |c| matches!(c, ' ' | '\u{feff}') && Delimiter::Byte(c as u8) != self.delimiter;
        let field = shown[record.field_start..].trim_start_matches(is_padding);
        record.field_start = shown.len() - field.len();
        let is_lone = matches!(field.as_bytes(), [b'"', next, ..] if [b'\n', self.delimiter.byte()].contains(next));
        record.field_start + usize::from(is_lone && lone_quote == LoneQuote::Ditto)
    }

    /// A line inside a cell that could be read as a row. Two stray quotes are valid CSV, and hide everything between
    /// them.
    fn swallowed_row(&self, unit: &Unit) -> Option<Span> {
        let is_row = |line: &str, missing: usize| {
            let cells = line.split(char::from(self.delimiter.byte())).map(trim);
            let has_figure = |cell: &str| cell.parse::<u64>().is_ok() || looks_like_notation(cell);
            cells.clone().count() >= unit.width().saturating_sub(missing).max(2) && cells.clone().any(has_figure)
        };
        let mut cells = unit.filled().filter(|_| unit.last_line > unit.line);
        cells.find_map(|(column, cell)| {
            let mut lines = cell.text.lines();
            // The cells before the quote belong to its first line.
            let first = lines.next().filter(|line| is_row(line, column));
            lines.find(|line| is_row(line, 1)).or(first).map(|line| cell.span_of(line))
        })
    }
}

impl CsvRecord {
    fn end_field(&mut self, written: &str) {
        let quoted = written.strip_prefix('"').and_then(|inside| inside.trim_end().strip_suffix('"'));
        match quoted.filter(|inside| !inside.replace("\"\"", "").contains('"')) {
            Some(inside) => {
                self.unit.push(&inside.replace("\"\"", "\""), Span::new(1, 1 + inside.len()).shifted(self.field_start));
            }
            None if self.unit.last_line > self.unit.line && written.contains('\n') => {
                self.stray_quote = self.stray_quote.or(Some(self.field_start))
            }
            None => self.unit.push(written, Span::new(0, written.len()).shifted(self.field_start)),
        }
    }
}

/// Whether a cell is long and has no lower case, which suggests marks or cards and not prose.
fn looks_like_notation(cell: &str) -> bool {
    cell.len() > 8 && !cell.contains(char::is_lowercase)
}

/// A row whose `cells` are parts of its `line`.
fn plain_row<'a>(number: u64, line: &'a str, cells: impl Iterator<Item = &'a str>) -> Unit {
    let mut unit = Unit::new(Shape::Row, number);
    for cell in cells {
        unit.push(cell, Slice::new(line).span_of(cell));
    }
    unit.shown = line.to_owned();
    unit
}

impl Iterator for Delimited<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        while self.ready.is_empty() {
            match self.lines.next()? {
                Ok((_, line)) if is_blank(&line) => {}
                Ok((number, line)) => self.read(number, line),
                Err(piece) => return Some(*piece),
            }
        }
        self.ready.pop_front()
    }
}
