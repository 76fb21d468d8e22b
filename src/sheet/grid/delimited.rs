//! CSV, TSV and Markdown tables, streamed a record at a time.
//!
//! Lines come from our own decoder and go to `csv_core`, because the csv crate's reader miscounts lines after CRLF
//! and blank lines, and does not say where a field starts.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::Row;
use super::scoring::Grid;
use crate::diagnostic::{Limit, Problem};
use crate::sheet::decode::{Input, Trouble};
use crate::sheet::error::SheetError;
use crate::sheet::ledger::Ledger;
use crate::sheet::reader::Feed;
use crate::sheet::text::book_trouble;
use crate::syntax::tokens::{is_space, starts_comment, trim};
use crate::syntax::{Slice, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delimiter {
    Byte(u8),
    /// A Markdown table.
    Bars,
    Spaces,
    /// A single column.
    None,
}

impl Delimiter {
    pub(super) fn occurs_in(self, line: &str) -> bool {
        match self {
            Self::Byte(byte) => line.as_bytes().contains(&byte),
            Self::Bars => line.contains('|'),
            Self::Spaces | Self::None => false,
        }
    }
}

/// Cuts a record into cells.
pub(super) struct Splitter {
    delimiter: Delimiter,
    /// Built on the first quote, since most files have none.
    csv: Option<Box<csv_core::Reader>>,
    unquoted: Vec<u8>,
}

/// A record that is not over at the end of its line, or not well quoted.
enum Unclosed {
    /// The quote at this offset is still open.
    Open(usize),
    /// The field from here took in later lines and ended badly, so its quote was a stray one.
    Stray(usize),
}

impl Splitter {
    pub(super) fn new(delimiter: Delimiter) -> Self {
        Self { delimiter, csv: None, unquoted: Vec::new() }
    }

    pub(super) fn cells(&mut self, line: &str) -> Vec<String> {
        let mut row = Row::default();
        let _ = self.split(line, &mut row);
        (0..row.cells.len()).map(|index| row.cell(index).text.to_owned()).collect()
    }

    fn split(&mut self, record: &str, row: &mut Row) -> Result<(), Unclosed> {
        let source = Slice::new(record);
        let mut push = |cell: &str| row.push(cell, source.span_of(cell));
        match self.delimiter {
            Delimiter::Byte(byte) if !record.contains('"') => record.split(char::from(byte)).for_each(push),
            Delimiter::Byte(byte) => return self.split_quoted(record, byte, row),
            Delimiter::None => return self.split_quoted(record, 0xff, row),
            Delimiter::Spaces => record.split(is_space).filter(|cell| !cell.is_empty()).for_each(push),
            Delimiter::Bars => {
                let inner = trim(record);
                let inner = inner.strip_prefix('|').unwrap_or(inner);
                let inner = inner.strip_suffix('|').unwrap_or(inner);
                let mut escaped = false;
                let is_bar = |c| !std::mem::replace(&mut escaped, c == '\\') && c == '|';
                inner.split(is_bar).map(without_emphasis).for_each(&mut push);
            }
        }
        Ok(())
    }

    fn split_quoted(&mut self, record: &str, delimiter: u8, row: &mut Row) -> Result<(), Unclosed> {
        let csv = self.csv.get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        self.unquoted.resize(record.len() + 1, 0);
        let mut start = 0;
        loop {
            // People type a space after the comma, which CSV would take for the start of an unquoted field.
            let rest = record[start..].trim_start_matches([' ', '\u{feff}']);
            start = record.len() - rest.len();
            csv.reset();
            let (result, read, written) = csv.read_field(rest.as_bytes(), &mut self.unquoted);
            let is_last = !matches!(result, ReadFieldResult::Field { record_end: false });
            let raw = &rest[..if is_last { rest.len() } else { read - 1 }];
            let quoted = raw.trim_end().strip_prefix('"');
            let inside = quoted
                .and_then(|raw| raw.strip_suffix('"'))
                .filter(|inside| inside.split("\"\"").all(|part| !part.contains('"')));
            match (quoted, inside) {
                (_, Some(inside)) => {
                    let content =
                        String::from_utf8_lossy(&self.unquoted[..written - (raw.len() - raw.trim_end().len())]);
                    row.push(&content, Span::new(1, 1 + inside.len()).shifted(start));
                }
                (Some(open), None) if is_last && open.split("\"\"").all(|part| !part.contains('"')) => {
                    return Err(Unclosed::Open(start));
                }
                (Some(_), None) if raw.contains('\n') => return Err(Unclosed::Stray(start)),
                _ => row.push(raw, Span::new(0, raw.len()).shifted(start)),
            }
            if is_last {
                return Ok(());
            }
            start += read;
        }
    }
}

/// A Markdown cell without bold or code marks around it.
fn without_emphasis(cell: &str) -> &str {
    let inner = |mark: &&str| trim(cell).strip_prefix(mark)?.strip_suffix(mark);
    ["**", "__", "`", "*"].iter().find_map(inner).unwrap_or(cell)
}

pub(crate) struct Delimited<'r> {
    input: Input<'r>,
    splitter: Splitter,
    record: String,
    row: Row,
    grid: Grid,
}

impl<'r> Delimited<'r> {
    pub(crate) fn new(input: Input<'r>, delimiter: Delimiter) -> Self {
        Self {
            input,
            splitter: Splitter::new(delimiter),
            record: String::new(),
            row: Row::default(),
            grid: Grid::default(),
        }
    }

    /// Reads the next record into the row, or says what is wrong with it.
    fn next_record(&mut self) -> Result<Option<Result<(), Problem>>, Trouble> {
        let Some((first, line)) = self.input.next_line()? else { return Ok(None) };
        self.record.clear();
        self.record.push_str(line);
        let mut last = first;
        let outcome = loop {
            self.row.reset(first);
            if self.grid.has_header() && is_comment(&self.record, self.splitter.delimiter) {
                break Ok(());
            }
            let quote = |at: usize| Span::new(at, at + 1);
            let unclosed = |at| {
                Err(SheetError::Syntax { expected: crate::syntax::Expected::ClosingQuote, span: quote(at) }.into())
            };
            let at = match self.splitter.split(&self.record, &mut self.row) {
                Ok(()) => break Ok(()),
                Err(Unclosed::Stray(at)) => break unclosed(at),
                Err(Unclosed::Open(at)) => at,
            };
            // Only a line with an odd number of quotes can close the field, so the record is not cut again for others.
            let is_closed = loop {
                let Some((number, line)) = self.input.next_line()? else { break false };
                self.record.extend(["\n", line]);
                last = number;
                if line.matches('"').count() % 2 == 1 || self.record.len() > Limit::Line.most() {
                    break true;
                }
            };
            match Limit::Line.check(self.record.len()) {
                Err(limit) => break Err(limit.at(quote(at)).into()),
                Ok(()) if !is_closed => break unclosed(at),
                Ok(()) => {}
            }
        };
        self.row.last_line = last;
        std::mem::swap(&mut self.row.shown, &mut self.record);
        Ok(Some(outcome))
    }
}

/// `# remark`, but not a row that starts with an error value such as `#N/A`, or with a lone `#`.
fn is_comment(record: &str, delimiter: Delimiter) -> bool {
    let text = trim(record);
    let is_cell =
        || text[1..].starts_with(|c: char| c.is_ascii_uppercase() || ",;\t".contains(c)) && delimiter.occurs_in(text);
    (starts_comment(text) && !is_cell()) || text.starts_with("```")
}

impl Feed for Delimited<'_> {
    fn step(&mut self, ledger: &mut Ledger) -> bool {
        match self.next_record() {
            Ok(Some(Ok(()))) => {
                let is_markdown = self.splitter.delimiter == Delimiter::Bars;
                let is_remark = !self.grid.has_header() && is_comment(&self.row.shown, self.splitter.delimiter);
                self.grid.add(&self.row, is_markdown, is_remark, None, ledger)
            }
            Ok(Some(Err(problem))) => {
                self.grid.flush(None, ledger);
                ledger.reject(self.row.source(&ledger.file).locate(problem));
                true
            }
            Ok(None) => {
                ledger.check_encoding(&mut self.input, self.grid.game());
                self.grid.finish(None, ledger);
                false
            }
            Err(trouble) => {
                self.grid.flush(None, ledger);
                book_trouble(trouble, ledger)
            }
        }
    }
}
