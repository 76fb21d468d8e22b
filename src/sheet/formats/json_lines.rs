//! JSON Lines: one record on each line.

use std::rc::Rc;

use nom::combinator::verify;

use super::decode::LineReader;
use super::json::{Document, NodePlace, syntax_problem};
use super::piece::Piece;
use super::unit::{Shape, Unit};
use crate::diagnostic::Source;
use crate::syntax::data::{self, DataKind, DataNode};
use crate::syntax::text::{skip_gaps, trim};
use crate::syntax::{Expected, Slice, SyntaxError, expect};

/// Whether `head` has a record on its first line, and another on the next. One of the two may be broken.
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

/// Streams one record for each line. A broken line does not stop the others.
pub(super) struct JsonLines<'r>(pub(super) LineReader<'r>);

impl Iterator for JsonLines<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        let (number, line) = match self.0.find(|line| !line.as_ref().is_ok_and(|(_, text)| trim(text).is_empty()))? {
            Ok(line) => line,
            Err(piece) => return Some(*piece),
        };
        if skip_gaps(&line).is_empty() {
            return Some(Piece::Unit(Unit::verbatim(Shape::Markup, number, line)));
        }
        let source = Rc::new(Source::new(self.0.file.to_string(), line, number));
        let text = Slice::new(source.text());
        Some(match record_line(text.text) {
            Ok(record) => Piece::Document(Document::of_line(&source, NodePlace::of(record, text))),
            Err(error) => Piece::Unreadable(source.locate(syntax_problem(text, error))),
        })
    }
}

/// `<record-line> ::= <data.collection> [ "," ]`
fn record_line(line: &str) -> Result<DataNode<'_>, nom::Err<SyntaxError<'_>>> {
    let is_record = |node: &DataNode<'_>| node.kind == DataKind::Record;
    let (rest, record) = expect(Expected::Record, verify(data::value, is_record))(skip_gaps(line))?;
    match skip_gaps(skip_gaps(rest).trim_start_matches(',')) {
        "" => Ok(record),
        rest => Err(SyntaxError::failure(rest, Expected::EndOfLine)),
    }
}
