//! Records, in a JSON document or in JSON Lines, as rows under a header made of their keys.

use std::collections::HashMap;

use super::Row;
use super::layout::Header;
use super::scoring::Grid;
use super::sniff::unknown_header;
use crate::diagnostic::{Limit, Source};
use crate::sheet::Options;
use crate::sheet::decode::Input;
use crate::sheet::document::{SAMPLE, syntax_problem};
use crate::sheet::ledger::Ledger;
use crate::sheet::reader::Feed;
use crate::sheet::text::book_trouble;
use crate::syntax::data::{self, Kind, Node};
use crate::syntax::tokens::{skip_gaps, trim};
use crate::syntax::{Expected, Slice, Span, SyntaxError, expect};

/// Past this many keys, those of earlier records are forgotten, so that memory stays bounded.
const MOST_KEYS: usize = 512;

/// Records need not all have the same keys, so the header is every key seen so far.
#[derive(Default)]
pub(crate) struct Records {
    keys: Vec<String>,
    columns: HashMap<String, usize>,
    /// How many keys the grid's header has.
    in_header: usize,
    grid: Grid,
    row: Row,
}

impl Records {
    /// Whether `record` is a row by itself, and not a wrapper around rows.
    pub(crate) fn is_row(record: Node<'_>, options: &Options) -> bool {
        let mut records = Self::default();
        records.learn(record);
        Header::new(records.keys, options).is_ok()
    }

    pub(crate) fn learn(&mut self, record: Node<'_>) {
        for key in record.children().filter_map(|(key, _)| key).take(MOST_KEYS) {
            self.column(&key.content());
        }
    }

    fn column(&mut self, key: &str) -> usize {
        if let Some(&column) = self.columns.get(key) {
            return column;
        }
        // `Player` in one record and `player` in the next are one column.
        let known = self.keys.iter().position(|known| known.eq_ignore_ascii_case(trim(key)));
        self.keys.extend(known.is_none().then(|| trim(key).to_owned()));
        *self.columns.entry(key.to_owned()).or_insert(known.unwrap_or(self.keys.len() - 1))
    }

    /// Books a record that is part of `text`: a `document`, or else a line. False if reading cannot go on.
    pub(crate) fn add(
        &mut self,
        text: Slice<'_>,
        record: Node<'_>,
        line: u64,
        document: Option<&Source<'_>>,
        ledger: &mut Ledger,
    ) -> bool {
        let (file, span) = (ledger.file.clone(), text.span_of(record.text));
        let own_source = Source::new(&*file, text.text, line);
        let source = document.unwrap_or(&own_source);
        if Limit::Line.check(record.text.len()).is_err()
            || record.text.len() > 4 * MOST_KEYS && record.children().count() > MOST_KEYS
        {
            ledger.reject(source.locate(Limit::Record.at(span)));
            return true;
        }
        if self.columns.len() > MOST_KEYS {
            (self.keys, self.columns, self.in_header) = Default::default();
        }
        let mut values = vec![None; self.keys.len()];
        for (key, value) in record.children().filter_map(|(key, value)| Some((key?, value))) {
            let column = self.column(&key.content());
            values.resize(self.keys.len(), None);
            if values[column].replace(value).is_some_and(|first: Node<'_>| first.text != value.text) {
                let stuck = SyntaxError::failure(key.written(), Expected::EachKeyOnce);
                ledger.reject(source.locate(syntax_problem(text, stuck)));
                return true;
            }
        }
        if self.in_header != self.keys.len() || self.keys.is_empty() {
            self.in_header = self.keys.len();
            let Ok(header) = Header::new(self.keys.clone(), &ledger.options) else {
                ledger.reject(source.locate(unknown_header(&self.keys, Some(span), &ledger.options)));
                return false;
            };
            if !self.grid.set_header(header, ledger) {
                return false;
            }
        }
        self.row.reset(line);
        if document.is_none() {
            self.row.shown.push_str(text.text);
        }
        for value in values {
            match value {
                Some(value) => self.row.push_value(text, value),
                None => self.row.push("", Span::new(span.start(), span.start() + 1)),
            }
        }
        self.grid.add_record(&self.row, document, ledger);
        true
    }

    pub(crate) fn finish(&mut self, document: Option<&Source<'_>>, ledger: &mut Ledger) {
        self.grid.finish(document, ledger);
    }
}

/// A record a line, streamed. A broken line does not stop the others.
pub(crate) struct JsonLines<'r> {
    input: Input<'r>,
    records: Records,
}

impl<'r> JsonLines<'r> {
    pub(crate) fn new(input: Input<'r>, head: &str) -> Self {
        let mut records = Records::default();
        for record in head.lines().take(SAMPLE).filter_map(|line| record(line).ok()) {
            records.learn(record);
        }
        Self { input, records }
    }
}

fn record(line: &str) -> Result<Node<'_>, nom::Err<SyntaxError<'_>>> {
    let is_record = |node: &Node<'_>| node.kind == Kind::Record;
    let (rest, record) = expect(Expected::Record, nom::combinator::verify(data::value, is_record))(skip_gaps(line))?;
    match skip_gaps(skip_gaps(rest).trim_start_matches(',')) {
        "" => Ok(record),
        rest => Err(SyntaxError::failure(rest, Expected::EndOfLine)),
    }
}

impl Feed for JsonLines<'_> {
    fn step(&mut self, ledger: &mut Ledger) -> bool {
        match self.input.next_line() {
            Ok(Some((_, line))) if skip_gaps(line).is_empty() => true,
            Ok(Some((number, line))) => match record(line) {
                Ok(record) => self.records.add(Slice::new(line), record, number, None, ledger),
                Err(error) => {
                    ledger.reject(
                        Source::new(&*ledger.file, line, number).locate(syntax_problem(Slice::new(line), error)),
                    );
                    true
                }
            },
            Ok(None) => {
                ledger.check_encoding(&mut self.input, self.records.grid.game());
                self.records.finish(None, ledger);
                false
            }
            Err(trouble) => book_trouble(trouble, ledger),
        }
    }
}
