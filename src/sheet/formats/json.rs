//! JSON, JSON Lines and pasted lists, from the parts of them that the planner picks.

use std::rc::Rc;

use nom::combinator::verify;

use super::decode::Lines;
use super::pick::Pick;
use super::piece::Piece;
use super::records::{Origin, Records};
use crate::diagnostic::{Limit, Problem, Source};
use crate::sheet::error::SheetError;
use crate::sheet::unit::{Shape, Unit};
use crate::syntax::data::{self, Kind, Node};
use crate::syntax::tokens::{skip_gaps, trim};
use crate::syntax::{Expected, Slice, SyntaxError, expect};

/// Each row of a line keeps a copy of it, unless the copies would come to more bytes than this.
const MOST_COPIED: usize = 1 << 20;

/// A document that is held whole, and read a pick at a time.
pub(crate) struct Document {
    origin: Origin,
    picks: std::vec::IntoIter<Pick>,
    records: Records,
}

impl Document {
    pub(crate) fn new(source: Source<'static>, picks: Vec<Pick>) -> Self {
        Self { origin: Origin::Shared(Rc::new(source)), picks: picks.into_iter(), records: Records::default() }
    }
}

impl Iterator for Document {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        while !self.records.is_ready() {
            let Some(pick) = self.picks.next() else { break };
            self.records.add(pick, &self.origin);
        }
        self.records.take()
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

/// Picks what is to be read of a line's record.
type LinePicker = Box<dyn for<'a> FnMut(Slice<'a>, Node<'a>) -> Vec<Pick>>;

/// A record a line, streamed. A broken line does not stop the others.
pub(crate) struct JsonLines<'r> {
    lines: Lines<'r>,
    picker: LinePicker,
    /// The rest of the last line.
    picks: Option<(std::vec::IntoIter<Pick>, Origin)>,
    records: Records,
}

impl<'r> JsonLines<'r> {
    pub(crate) fn new(lines: Lines<'r>, picker: LinePicker) -> Self {
        Self { lines, picker, picks: None, records: Records::default() }
    }

    fn read(&mut self, number: u64, line: String) {
        if skip_gaps(&line).is_empty() {
            if !trim(&line).is_empty() {
                self.records.pass(Piece::Unit(Unit::verbatim(Shape::Markup, number, line)));
            }
            return;
        }
        let source = Rc::new(Source::new(self.lines.file.to_string(), line, number));
        let text = Slice::new(source.text());
        let picks = match record_line(text.text) {
            Ok(record) => (self.picker)(text, record),
            Err(error) => return self.records.pass(Piece::Unreadable(source.locate(syntax_problem(text, error)))),
        };
        let is_long = picks.len().saturating_mul(text.text.len()) > MOST_COPIED;
        self.picks = Some((picks.into_iter(), if is_long { Origin::Shared(source) } else { Origin::Copied(source) }));
    }
}

impl Iterator for JsonLines<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        while !self.records.is_ready() {
            if let Some((picks, origin)) = &mut self.picks
                && let Some(pick) = picks.next()
            {
                self.records.add(pick, origin);
                continue;
            }
            match self.lines.next() {
                Some(Ok((number, line))) => self.read(number, line),
                Some(Err(piece)) => self.records.pass(*piece),
                None => break,
            }
        }
        self.records.take()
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
