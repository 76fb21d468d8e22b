//! JSON and pasted lists, parsed but not yet made into rows.

use std::rc::Rc;

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::combinator::opt;

use crate::diagnostic::{Finding, Limit, Problem, Source};
use crate::sheet::cell::is_small;
use crate::sheet::error::SheetError;
use crate::syntax::data::{self, DataKind, DataNode};
use crate::syntax::text::{is_space, skip_gaps, trim};
use crate::syntax::tokens::keyword;
use crate::syntax::{Expected, Slice, Span, SyntaxError, number};
use crate::{bowling, letters, poker};

/// A parsed JSON document or pasted list.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub(crate) source: Rc<Source<'static>>,
    tops: Rc<[NodePlace]>,
    /// Whether it is one line of JSON Lines.
    pub(crate) is_line: bool,
}

/// A node that does not borrow its document.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodePlace {
    pub(crate) kind: DataKind,
    pub(crate) span: Span,
}

impl NodePlace {
    pub(crate) fn of<'a>(node: DataNode<'a>, document: Slice<'a>) -> Self {
        Self { kind: node.kind, span: document.span_of(node.text) }
    }

    pub(crate) fn node(self, document: Slice<'_>) -> DataNode<'_> {
        DataNode { kind: self.kind, text: document.at(self.span).text }
    }
}

impl Document {
    pub(crate) fn parse(source: &Rc<Source<'static>>) -> Result<Self, Finding> {
        let text = Slice::new(source.text());
        let tops = match tainix_list(skip_gaps(text.text)) {
            Some(hands) => {
                let hands = hands.split([',', '\n']).map(trim).filter(|hand| !hand.is_empty());
                hands.map(|hand| DataNode { kind: DataKind::Bare, text: hand }).collect()
            }
            None => data::document(text.text).map_err(|error| source.locate(syntax_problem(text, error)))?,
        };
        Ok(Self {
            source: source.clone(),
            tops: tops.into_iter().map(|top| NodePlace::of(top, text)).collect(),
            is_line: false,
        })
    }

    pub(super) fn of_line(source: &Rc<Source<'static>>, record: NodePlace) -> Self {
        Self { source: source.clone(), tops: [record].into(), is_line: true }
    }

    pub(crate) fn text(&self) -> Slice<'_> {
        Slice::new(self.source.text())
    }

    pub(crate) fn tops(&self) -> impl Iterator<Item = DataNode<'_>> {
        self.tops.iter().map(|top| top.node(self.text()))
    }
}

pub(crate) fn starts_document(head: &str) -> bool {
    let start = skip_gaps(head);
    let is_braced = data::assignment(start).map_or(start, |(rest, _)| rest).starts_with('{');
    data::starts_document(head) || tainix_list(start).is_some() || (letters::starts_mapping(start) && !is_braced)
}

/// Whether `head` is only lists such as `[150, 98, 171]`. A game in brackets has a number for each frame or ball, and
/// only its last frame may have three digits.
pub(crate) fn holds_lists_of_scores(head: &str) -> bool {
    let lists = skip_gaps(head).starts_with('[').then(|| data::document(head).ok()).flatten().unwrap_or_default();
    let values = || lists.iter().flat_map(|list| list.children()).map(|(_, item)| item.content());
    let items = || values().filter(|item| !item.is_empty());
    let scores = items().filter(|item| item.len() == 3 && number(item).is_some()).count();
    let are_short = || lists.iter().all(|list| list.children().count() < bowling::FRAMES - 1);
    let are_large = || items().all(|item| number(&item).is_some_and(|number| !is_small(number)));
    scores > 0 && (2 * scores >= items().count() || (are_short() && are_large()))
}

/// `<tainix> ::= "mains" [ ":" | "=" ] <spaces1> <poker.hand> { "," <poker.hand> }`, giving what follows the name.
fn tainix_list(text: &str) -> Option<&str> {
    let mut name = (keyword(&["mains"]), opt(one_of(":=")), take_while1(|c| is_space(c) || c == '\n'));
    let (hands, (.., gap)) = name.parse(text).ok()?;
    let line = hands.lines().next()?;
    let first = line.split(',').next()?;
    // If each hand below has its own line, `mains` is only a title.
    let is_list = (line.contains(',') || !gap.contains('\n')) && !first.contains(['[', '=', '(']);
    (is_list && first.split(is_space).count() > 3 && 4 * poker::likeness(first) > first.len()).then_some(hands)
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
