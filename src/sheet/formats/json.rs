//! JSON, JSON Lines and pasted lists, parsed but not yet made into rows.

use std::rc::Rc;

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::combinator::{opt, verify};

use super::decode::Lines;
use super::piece::Piece;
use super::unit::{Shape, Unit};
use crate::diagnostic::{Finding, Limit, Problem, Source};
use crate::sheet::error::SheetError;
use crate::syntax::data::{self, Kind, Node};
use crate::syntax::tokens::{is_space, keyword, skip_gaps, trim};
use crate::syntax::{Expected, Slice, Span, SyntaxError, expect};
use crate::{letters, poker};

#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub(crate) source: Rc<Source<'static>>,
    tops: Rc<[Place]>,
    /// Whether it is one line of JSON Lines.
    pub(crate) is_line: bool,
}

/// A node that does not borrow its document.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
}

impl Place {
    pub(crate) fn of<'a>(node: Node<'a>, document: Slice<'a>) -> Self {
        Self { kind: node.kind, span: document.span_of(node.text) }
    }

    pub(crate) fn node(self, document: Slice<'_>) -> Node<'_> {
        Node { kind: self.kind, text: document.at(self.span).text }
    }
}

impl Document {
    pub(crate) fn parse(source: &Rc<Source<'static>>) -> Result<Self, Finding> {
        let text = Slice::new(source.text());
        let tops = match tainix_list(skip_gaps(text.text)) {
            Some(hands) => {
                let hands = hands.split([',', '\n']).map(trim).filter(|hand| !hand.is_empty());
                hands.map(|hand| Node { kind: Kind::Bare, text: hand }).collect()
            }
            None => data::document(text.text).map_err(|error| source.locate(syntax_problem(text, error)))?,
        };
        Ok(Self {
            source: source.clone(),
            tops: tops.into_iter().map(|top| Place::of(top, text)).collect(),
            is_line: false,
        })
    }

    pub(crate) fn text(&self) -> Slice<'_> {
        Slice::new(self.source.text())
    }

    pub(crate) fn tops(&self) -> impl Iterator<Item = Node<'_>> {
        self.tops.iter().map(|top| top.node(self.text()))
    }
}

pub(crate) fn starts_document(head: &str) -> bool {
    let start = skip_gaps(head);
    let is_braced = data::assignment(start).map_or(start, |(rest, _)| rest).starts_with('{');
    data::starts_document(head) || tainix_list(start).is_some() || (letters::starts_mapping(start) && !is_braced)
}

/// `<tainix> ::= "mains" [ ":" | "=" ] <spaces1> <poker.hand> { "," <poker.hand> }`, giving what follows the name.
fn tainix_list(text: &str) -> Option<&str> {
    let mut name = (keyword(&["mains"]), opt(one_of(":=")), take_while1(|c| is_space(c) || c == '\n'));
    let (hands, (.., gap)) = name.parse(text).ok()?;
    let line = hands.lines().next()?;
    let first = line.split(',').next()?;
    // Above one hand a line, `mains` is only a title.
    let is_list = (line.contains(',') || !gap.contains('\n')) && !first.contains(['[', '=', '(']);
    (is_list && first.split(is_space).count() > 3 && 4 * poker::likeness(first) > first.len()).then_some(hands)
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
pub(super) struct JsonLines<'r>(pub(super) Lines<'r>);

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
            Ok(record) => Piece::Document(Document {
                tops: [Place::of(record, text)].into(),
                source: source.clone(),
                is_line: true,
            }),
            Err(error) => Piece::Unreadable(source.locate(syntax_problem(text, error))),
        })
    }
}

/// `<record-line> ::= <data.collection> [ "," ]`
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
