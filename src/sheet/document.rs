//! Documents that are read whole: JSON, and lists pasted from a program or from Tainix.

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::combinator::opt;

use super::detect::Survey;
use super::error::SheetError;
use super::grid::{Records, Row};
use super::ledger::Ledger;
use super::reader::Feed;
use super::text::TableFeed;
use super::{GameKind, Options};
use crate::diagnostic::{Limit, Problem, Source, join_with, quote};
use crate::syntax::data::{self, Kind, Node};
use crate::syntax::tokens::{is_space, keyword, skip_gaps, trim};
use crate::syntax::{Expected, Slice, Span, SyntaxError, expect};
use crate::{letters, poker};

/// How far down in a document its list is looked for.
const SEARCH_DEPTH: usize = 4;
/// How many items are looked at to tell the game and the columns.
pub(super) const SAMPLE: usize = 500;

pub(crate) fn starts_document(head: &str) -> bool {
    let start = skip_gaps(head);
    let (rest, is_assigned) = data::assignment(start).map_or((start, false), |(rest, ())| (rest, true));
    let is_data = match data::opening(rest) {
        // Bare cards or balls in brackets are a line like any other.
        Ok((inside, ']')) if !is_assigned => {
            skip_gaps(inside).starts_with(['"', '\'', '“', '‘', '[', '{', ']'])
                || !inside.lines().next().unwrap_or("").contains(']')
        }
        Ok((inside, '}')) => inside.contains([':', '=']) || skip_gaps(inside).starts_with(['"', '}']),
        Ok(_) => true,
        Err(_) => false,
    };
    is_data || tainix_list(start).is_some() || (letters::starts_mapping(start) && !rest.starts_with('{'))
}

/// A record on the first line, and another on the next. One of the two may be broken.
pub(super) fn starts_json_lines(head: &str) -> bool {
    let head = skip_gaps(head);
    let mut lines = head.lines().map(trim).filter(|line| !line.is_empty());
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    let is_whole = |line| data::value(line).is_ok_and(|(rest, _)| skip_gaps(rest).is_empty());
    // The head may cut a document short, so only a failure before its end counts.
    let is_no_document = || data::value(head).is_err_and(|error| !SyntaxError::inside(error, head).at.is_empty());
    let starts_record = |line: &str| line.starts_with('{') && line.contains(':');
    starts_record(first) && second.starts_with('{') && (is_whole(first) || (is_whole(second) && is_no_document()))
}

/// `<tainix> ::= "mains " <hand> | <tainix> "," <hand>`, giving what follows the name.
fn tainix_list(text: &str) -> Option<&str> {
    let mut name = (keyword(&["mains"]), opt(one_of(":=")), take_while1(|c| is_space(c) || c == '\n'));
    let (hands, (.., gap)) = name.parse(text).ok()?;
    let line = hands.lines().next()?;
    let first = line.split(',').next()?;
    // Above one hand a line, `mains` is only a title.
    let is_list = (line.contains(',') || !gap.contains('\n')) && !first.contains(['[', '=', '(']);
    (is_list && first.split(is_space).count() > 3 && 4 * poker::likeness(first) > first.len()).then_some(hands)
}

/// One entry or record of a document, by its place, so that the feed can own the text.
#[derive(Clone, Copy)]
struct Unit {
    kind: Kind,
    span: Span,
    label: Option<Span>,
}

struct Document {
    source: Source<'static>,
    units: std::vec::IntoIter<Unit>,
    game: GameKind,
    records: Records,
    row: Row,
}

/// The feed for a document, and its game if that is known by now.
pub(super) fn open(source: Source<'static>, ledger: &mut Ledger) -> (Option<Box<dyn Feed>>, Option<GameKind>) {
    let (text, options) = (Slice::new(source.text()), &ledger.options);
    let units = units(text, options);
    let has_records = units.as_ref().is_ok_and(|units| match units[..] {
        [only] => only.kind == Kind::Record && Records::is_row(node(text, only), options),
        _ => units.iter().any(|unit| unit.kind == Kind::Record),
    });
    if options.game == Some(GameKind::Table) && !has_records {
        return (Some(Box::new(TableFeed::new(source, ledger))), Some(GameKind::Table));
    }
    let surveyed = units.and_then(|units| {
        let entries = units.iter().filter(|unit| unit.kind != Kind::Record).take(SAMPLE);
        let lines = entries.map(|&unit| Row::of_value(text, node(text, unit), None).text);
        let game = match Survey::of(lines, options).game(options) {
            Ok(GameKind::Table) => options.table.as_ref().map_or(GameKind::Poker, |_| GameKind::Words),
            game => game.map_err(|tie| Problem::from(tie.error(units.first().map(|unit| unit.span))))?,
        };
        Ok((game, units))
    });
    match surveyed {
        Ok((game, units)) => {
            let mut records = Records::default();
            for &unit in units.iter().filter(|unit| unit.kind == Kind::Record).take(SAMPLE) {
                records.learn(node(text, unit));
            }
            (
                Some(Box::new(Document { source, units: units.into_iter(), game, records, row: Row::default() })),
                Some(game),
            )
        }
        Err(problem) => {
            ledger.reject(source.locate(problem));
            (None, None)
        }
    }
}

fn node(text: Slice<'_>, unit: Unit) -> Node<'_> {
    Node { kind: unit.kind, text: text.at(unit.span).text }
}

impl Feed for Document {
    fn step(&mut self, ledger: &mut Ledger) -> bool {
        let text = Slice::new(self.source.text());
        let Some(unit) = self.units.next() else {
            self.records.finish(Some(&self.source), ledger);
            return false;
        };
        let (line, _) = self.source.position(unit.span.start());
        if unit.kind == Kind::Record {
            return self.records.add(text, node(text, unit), line, Some(&self.source), ledger);
        }
        let label = unit.label.map(|span| Node { kind: Kind::Quoted, text: text.at(span).text });
        self.row = Row::of_value(text, node(text, unit), label);
        let locate = |problem| self.source.locate(self.row.place(problem, &[]));
        match Limit::Line.check(self.row.text.len()) {
            Ok(()) => ledger.add_line(Slice::new(&self.row.text), line, self.game, false, &locate),
            Err(limit) => ledger.reject(self.source.locate(limit.at(unit.span))),
        }
        true
    }
}

/// The problem with data that does not parse.
pub(super) fn syntax_problem(text: Slice<'_>, error: nom::Err<SyntaxError<'_>>) -> Problem {
    let stuck = SyntaxError::inside(error, text.text);
    let span = stuck.span(text);
    match stuck.expected {
        Expected::LessNesting => Limit::Nesting.at(span).into(),
        expected => SheetError::Syntax { expected, span }.into(),
    }
}

fn units(text: Slice<'_>, options: &Options) -> Result<Vec<Unit>, Problem> {
    let mut input = skip_gaps(text.text);
    if let Some(hands) = tainix_list(input) {
        let hands = hands.split([',', '\n']).map(trim).filter(|hand| !hand.is_empty());
        return Ok(hands.map(|hand| Unit { kind: Kind::Bare, span: text.span_of(hand), label: None }).collect());
    }
    let mut units = Vec::new();
    while !input.is_empty() {
        let mut value = (
            opt(data::assignment),
            expect(Expected::ListOrRecord, nom::combinator::verify(data::value, |node| node.kind != Kind::Bare)),
        );
        let (rest, (_, top)) = value.parse(input).map_err(|error| syntax_problem(text, error))?;
        collect(text, top, options, &mut units)?;
        input = skip_gaps(skip_gaps(rest).trim_start_matches([';', ',']).trim_start_matches("?>"));
    }
    Ok(units)
}

/// Finds the entries or records in one value at the top of a document.
fn collect(text: Slice<'_>, top: Node<'_>, options: &Options, units: &mut Vec<Unit>) -> Result<(), Problem> {
    let unit = |node: Node<'_>| Unit { kind: node.kind, span: text.span_of(node.text), label: None };
    let mut lists = Vec::new();
    find_lists(None, top, SEARCH_DEPTH, &mut lists);
    let holds_records = |list: Node<'_>| list.children().next().is_some_and(|(_, item)| item.kind == Kind::Record);
    let of_records = lists.iter().any(|&(_, list)| holds_records(list));
    lists.retain(|&(_, list)| holds_records(list) == of_records);
    match lists[..] {
        [(_, list)] if of_records || !is_one_entry(list, options) => {
            units.extend(list.children().map(|(_, item)| unit(item)))
        }
        _ if top.kind != Kind::Record || (!of_records && Records::is_row(top, options)) => units.push(unit(top)),
        [(_, list)] => units.push(unit(list)),
        // `{"Ana": "XXXXXXXXXXXX", "Bo": …}`
        _ if !of_records && top.children().all(|(_, value)| is_entry_text(value, options)) => {
            let labelled = |(key, value): (Option<Node<'_>>, _)| Unit {
                label: key.filter(|key| key.kind == Kind::Quoted).map(|key| text.span_of(key.text)),
                ..unit(value)
            };
            units.extend(top.children().map(labelled));
        }
        [] if top.children().all(|(_, value)| value.kind == Kind::List) => {}
        [] => units.push(unit(top)),
        [.., (key, list)] => {
            let names = lists.iter().take(8).filter_map(|(key, _)| key.map(|key| quote(key.written())));
            return Err(Problem::from(SheetError::UnknownLayout {
                saw: format!("the document has several lists: {}", join_with("and", names)),
                help: "keep the one to score, or put each in a file of its own".to_owned(),
                span: Some(text.span_of(key.unwrap_or(list).text)),
            }));
        }
    }
    Ok(())
}

type KeyedList<'a> = (Option<Node<'a>>, Node<'a>);

fn find_lists<'a>(key: Option<Node<'a>>, node: Node<'a>, depth: usize, lists: &mut Vec<KeyedList<'a>>) {
    match node.kind {
        Kind::List if key.is_none() || node.children().next().is_some() => lists.push((key, node)),
        Kind::Record if depth > 0 => node.children().for_each(|(key, child)| find_lists(key, child, depth - 1, lists)),
        _ => {}
    }
}

/// Whether a list holds single cards, balls or frames, and so is one entry.
fn is_one_entry(list: Node<'_>, options: &Options) -> bool {
    let is_part = |item: Node<'_>| match item.kind {
        Kind::List => {
            item.children().take(4).count() <= 3 && item.children().all(|(_, ball)| ball.written().len() <= 3)
        }
        Kind::Record => false,
        _ => item.content().chars().count() <= 3 || poker::is_part(&item.content()),
    };
    let (parts, all) = list
        .children()
        .take(SAMPLE)
        .fold((0, 0), |(parts, all), (_, item)| (parts + usize::from(is_part(item)), all + 1));
    let are_words = options.game.map_or(options.table.is_some(), |game| game == GameKind::Words);
    2 * parts > all && !are_words
}

fn is_entry_text(value: Node<'_>, options: &Options) -> bool {
    (value.kind == Kind::List && is_one_entry(value, options))
        || (value.kind == Kind::Quoted && value.text.len() > 8 && super::looks_like_entry(&value.content()))
}
