//! JSON, JSON Lines and pasted lists. Records become rows under a header made of their keys.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use nom::combinator::verify;

use super::decode::Lines;
use super::piece::{Piece, Section};
use crate::diagnostic::{Limit, Problem, Source};
use crate::sheet::error::SheetError;
use crate::sheet::unit::{Shape, Stored, Unit};
use crate::syntax::data::{self, Kind, Node};
use crate::syntax::tokens::{skip_gaps, trim};
use crate::syntax::{Expected, Slice, Span, SyntaxError, expect};

/// Past this many keys, those of earlier records are forgotten, so that memory stays bounded.
const MOST_KEYS: usize = 512;
/// How many records are looked at for their keys before the first is read.
const KEY_SAMPLE: usize = 500;

/// A part of a document that is to be read, by its place.
#[derive(Debug)]
pub(crate) enum Pick {
    Section(Section),
    Value { kind: Kind, span: Span, label: Option<Span> },
    Remark(Box<Problem>),
}

/// A document that is held whole, and read a pick at a time.
pub(crate) struct Document {
    source: Rc<Source<'static>>,
    picks: std::vec::IntoIter<Pick>,
    records: Records,
}

impl Document {
    pub(crate) fn new(source: Source<'static>, picks: Vec<Pick>) -> Self {
        let mut document = Self { source: Rc::new(source), picks: picks.into_iter(), records: Records::default() };
        document.learn_keys();
        document
    }

    fn learn_keys(&mut self) {
        self.records = Records::default();
        let in_section = self.picks.as_slice().iter().take_while(|pick| !matches!(pick, Pick::Section(_)));
        for pick in in_section.take(KEY_SAMPLE) {
            if let Pick::Value { kind: kind @ Kind::Record, span, .. } = *pick {
                self.records.learn(Node { kind, text: &self.source.text()[span.range()] });
            }
        }
    }

    fn read(&mut self, kind: Kind, span: Span, label: Option<Span>) {
        let text = Slice::new(self.source.text());
        let value = Node { kind, text: text.at(span).text };
        let (line, _) = self.source.position(span.start());
        let mut unit = Unit::new(Shape::Item, line);
        unit.document = Some(self.source.clone());
        if kind == Kind::Record {
            return self.records.add(&self.source, value, unit);
        }
        if let Some(label) = label {
            push_value(&mut unit, text, Node { kind: Kind::Quoted, text: text.at(label).text });
            unit.push_separator(": ");
        }
        push_value(&mut unit, text, value);
        self.records.ready.push_back(match Limit::Line.check(unit.text().text.len()) {
            Ok(()) => Piece::Unit(unit),
            Err(limit) => Piece::Unreadable(self.source.locate(limit.at(span))),
        });
    }
}

impl Iterator for Document {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        while self.records.ready.is_empty() {
            match self.picks.next()? {
                Pick::Section(section) => {
                    self.learn_keys();
                    return Some(Piece::Section(section));
                }
                Pick::Remark(problem) => return Some(Piece::Remark(self.source.locate(*problem))),
                Pick::Value { kind, span, label } => self.read(kind, span, label),
            }
        }
        self.records.ready.pop_front()
    }
}

/// A record on the first line, and another on the next. One of the two may be broken.
pub(crate) fn starts_json_lines(head: &str) -> bool {
    let head = skip_gaps(head);
    let mut lines = head.lines().map(trim).filter(|line| !line.is_empty());
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    let is_whole = |line| data::value(line).is_ok_and(|(rest, _)| skip_gaps(rest).is_empty());
    // The head may cut a document short, so only a failure before its end counts.
    let is_no_document = || data::value(head).is_err_and(|error| !SyntaxError::inside(error, head).at.is_empty());
    let are_records = first.starts_with('{') && first.contains(':') && second.starts_with('{');
    are_records && (is_whole(first) || (is_whole(second) && is_no_document()))
}

/// A record a line, streamed. A broken line does not stop the others.
pub(crate) struct JsonLines<'r> {
    lines: Lines<'r>,
    records: Records,
}

impl<'r> JsonLines<'r> {
    pub(crate) fn new(lines: Lines<'r>, head: &str) -> Self {
        let mut records = Records::default();
        for record in head.lines().take(KEY_SAMPLE).filter_map(|line| record_line(line).ok()) {
            records.learn(record);
        }
        Self { lines, records }
    }
}

impl Iterator for JsonLines<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        while self.records.ready.is_empty() {
            let (number, line) = match self.lines.next()? {
                Ok((number, line)) if skip_gaps(&line).is_empty() => {
                    if trim(&line).is_empty() {
                        continue;
                    }
                    return Some(Piece::Unit(Unit::verbatim(Shape::Markup, number, line)));
                }
                Ok(line) => line,
                Err(piece) => return Some(*piece),
            };
            let source = Source::new(&*self.lines.file, line.as_str(), number);
            let mut unit = Unit::new(Shape::Record, number);
            unit.shown.clone_from(&line);
            match record_line(&line) {
                Ok(record) => self.records.add(&source, record, unit),
                Err(error) => return Some(Piece::Unreadable(source.locate(syntax_problem(Slice::new(&line), error)))),
            }
        }
        self.records.ready.pop_front()
    }
}

/// `<record-line> ::= <record> [ "," ]`
fn record_line(line: &str) -> Result<Node<'_>, nom::Err<SyntaxError<'_>>> {
    let is_record = |node: &Node<'_>| node.kind == Kind::Record;
    let (rest, record) = expect(Expected::Record, verify(data::value, is_record))(skip_gaps(line))?;
    match skip_gaps(skip_gaps(rest).trim_start_matches(',')) {
        "" => Ok(record),
        rest => Err(SyntaxError::failure(rest, Expected::EndOfLine)),
    }
}

/// The problem with data that does not parse.
pub(crate) fn syntax_problem(text: Slice<'_>, error: nom::Err<SyntaxError<'_>>) -> Problem {
    let error = SyntaxError::inside(error, text.text);
    let span = error.span(text);
    match error.expected {
        Expected::LessNesting => Limit::Nesting.at(span).into(),
        expected => SheetError::Syntax { expected, span }.into(),
    }
}

/// Records need not all have the same keys, so the header is every key seen so far.
#[derive(Default)]
struct Records {
    keys: Vec<String>,
    columns: HashMap<String, usize>,
    /// How many keys the last header had.
    in_header: Option<usize>,
    ready: VecDeque<Piece>,
}

impl Records {
    fn learn(&mut self, record: Node<'_>) {
        for key in record.children().filter_map(|(key, _)| key).take(MOST_KEYS) {
            self.column(&key.content());
        }
    }

    fn column(&mut self, key: &str) -> usize {
        if let Some(&column) = self.columns.get(key) {
            return column;
        }
        // `Player` in one record and `player` in the next are one column.
        let column =
            self.keys.iter().position(|known| known.eq_ignore_ascii_case(trim(key))).unwrap_or(self.keys.len());
        if column == self.keys.len() {
            self.keys.push(trim(key).to_owned());
        }
        self.columns.insert(key.to_owned(), column);
        column
    }

    /// Makes a row of `blank` and a `record` that is part of `source`, after a header if it brings new keys.
    fn add(&mut self, source: &Source<'_>, record: Node<'_>, blank: Unit) {
        let text = Slice::new(source.text());
        let members = match self.members(text, record) {
            Ok(members) => members,
            Err(problem) => return self.ready.push_back(Piece::Unreadable(source.locate(problem))),
        };
        let brace = text.span_of(&record.text[..1]);
        if self.in_header.replace(self.keys.len()) != Some(self.keys.len()) {
            let mut header = blank.clone();
            header.shape = Shape::Keys;
            for (name, member) in self.keys.iter().zip(&members) {
                header.push(name, member.map_or(brace, |(key, _)| text.span_of(key.written())));
            }
            self.push_row(header, brace);
        }
        let mut row = blank;
        row.shape = Shape::Record;
        for member in members {
            match member {
                Some((_, value)) => row.push_cell(Stored::Plain, |row| push_value(row, text, value)),
                None => row.push("", brace),
            }
        }
        self.push_row(row, brace);
    }

    /// Even `{}` needs a cell, for a finding to point at.
    fn push_row(&mut self, mut row: Unit, brace: Span) {
        if row.width() == 0 {
            row.push("", brace);
        }
        self.ready.push_back(Piece::Unit(row));
    }

    /// The record's keys and values, by column.
    fn members<'a>(&mut self, text: Slice<'a>, record: Node<'a>) -> Result<Vec<Option<Member<'a>>>, Problem> {
        let has_too_many_keys = record.text.len() > 4 * MOST_KEYS && record.children().count() > MOST_KEYS;
        if has_too_many_keys || Limit::Record.check(record.text.len()).is_err() {
            return Err(Limit::Record.at(text.span_of(record.text)).into());
        }
        if self.columns.len() > MOST_KEYS {
            *self = Self::default();
        }
        let mut members: Vec<Option<Member<'a>>> = vec![None; self.keys.len()];
        for (key, value) in record.children().filter_map(|(key, value)| Some((key?, value))) {
            let column = self.column(&key.content());
            members.resize(self.keys.len(), None);
            if members[column].replace((key, value)).is_some_and(|(_, first)| first.text != value.text) {
                return Err(syntax_problem(text, SyntaxError::failure(key.written(), Expected::EachKeyOnce)));
            }
        }
        Ok(members)
    }
}

/// A key and its value.
type Member<'a> = (Node<'a>, Node<'a>);

/// Adds a value of `document` as text. Where it is a list of lists, those are kept as groups.
fn push_value(unit: &mut Unit, document: Slice<'_>, value: Node<'_>) {
    let is_nested = value.kind == Kind::List && value.children().all(|(_, item)| item.kind == Kind::List);
    if !is_nested || value.children().next().is_none() {
        return push_flattened(unit, document, value);
    }
    for (index, (_, list)) in value.children().enumerate() {
        unit.push_separator(if index > 0 { " " } else { "" });
        let start = unit.text().span().end();
        push_flattened(unit, document, list);
        unit.groups.push(Span::new(start, unit.text().span().end()));
    }
}

/// Adds a scalar, or a list's items with spaces between.
fn push_flattened(unit: &mut Unit, document: Slice<'_>, value: Node<'_>) {
    if value.kind != Kind::List {
        let content = value.content();
        let written = if content.is_empty() { value.text } else { value.written() };
        return unit.push_trimmed(&content, document.span_of(written));
    }
    if value.children().next().is_none() {
        unit.push_piece("", document.span_of(value.text));
    }
    for (index, (_, item)) in value.children().enumerate() {
        unit.push_separator(if index > 0 { " " } else { "" });
        push_flattened(unit, document, item);
    }
}
