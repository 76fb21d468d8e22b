//! A table that is pasted from a program. The grammar is that of [`data`]; this finds the groups in what it reads.

use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{iterator, opt};
use nom::sequence::preceded;
use nom::{Offset, Parser};

use super::records::{self, Stated, StatedOrError, TileRecord};
use super::tiles::{elements, points, scalar_tile, unpack};
use crate::letters::ast::{SectionScope, Skipped, TableText, Tile, TileForm, TileGroup};
use crate::letters::tile::{is_blank, is_long, is_one_letter, is_short};
use crate::letters::vocabulary::Measure;
use crate::syntax::data::{self, DataKind, DataNode};
use crate::syntax::text::skip_gaps;
use crate::syntax::tokens::{digits, gap};
use crate::syntax::{Expected, Parsed, SyntaxError, fail, whole};

/// Whether `head`, which may be cut short, starts a mapping of any kind.
pub(crate) fn starts_mapping(head: &str) -> bool {
    (gap, opt(data::assignment)).parse(head).is_ok_and(|(rest, _)| data::starts_pairs(rest))
}

/// Whether it starts a mapping, or a list that may stand for one.
pub(in crate::letters) fn starts_table_data(head: &str) -> bool {
    (gap, opt(data::assignment)).parse(head).is_ok_and(|(rest, _)| starts_literal(rest))
}

/// Whether `input` opens pairs, a list of records, or a list such as `[["a", 1], …]`.
pub(super) fn starts_literal(input: &str) -> bool {
    let couple = (char('['), gap, data::quoted, gap, char(','), gap, digits, gap, one_of("],"));
    let mut first_item = alt((couple.map(drop), at_pairs));
    let is_list = |(inside, _)| !input.starts_with('(') && first_item.parse(skip_gaps(inside)).is_ok();
    data::starts_pairs(input) || data::any_opening(input).is_ok_and(is_list)
}

fn at_pairs(input: &str) -> Parsed<'_, ()> {
    if data::starts_pairs(input) { Ok((input, ())) } else { fail(input) }
}

/// `<mappings> ::= <gap> <mapping> { <mapping> }`
pub(super) fn mappings(text: &str) -> TableText<'_> {
    let mut document = TableText::default();
    let mut mappings = iterator(skip_gaps(text), mapping);
    for Mapping { name, literal, errors } in &mut mappings {
        let scope = SectionScope::of_literal(text.offset(literal.text), name);
        document.start_section(scope, name.unwrap_or(first_line(literal)));
        document.errors.extend(errors);
        add_literal(&mut document, literal, scope);
    }
    let error = match mappings.finish() {
        Ok(("", ())) => return document,
        // After another mistake, recovery may have taken an inner bracket for the last.
        Ok(_) if !document.errors.is_empty() => return document,
        Ok((at, ())) => SyntaxError { at, expected: Expected::EndOfTable },
        Err(error) => SyntaxError::inside(error, text),
    };
    // It does not belong to one table, so it is reported whichever is picked.
    document.start_section(SectionScope::default(), error.at);
    document.errors.push(error);
    document
}

struct Mapping<'a> {
    name: Option<&'a str>,
    literal: DataNode<'a>,
    errors: Vec<SyntaxError<'a>>,
}

/// `<mapping> ::= [ <data.assignment> ] <data.collection> <data.end>`
fn mapping(input: &str) -> Parsed<'_, Mapping<'_>> {
    let at_literal = |input| if starts_literal(input) { Ok((input, ())) } else { fail(input) };
    (opt(data::assigned_name), preceded(at_literal, data::lenient_value), data::end_of_statement)
        .map(|(name, (literal, errors), ())| Mapping { name, literal, errors })
        .parse(input)
}

fn first_line(node: DataNode<'_>) -> &str {
    node.text.lines().next().unwrap_or(node.text)
}

/// What a key and its value stand for, or an item of a list.
enum Pair<'a> {
    Group(TileGroup<'a>),
    Stated(Stated<'a>),
    /// A name around the table, as in `{"legacy": {…}}`.
    Wrapper(&'a str, DataNode<'a>),
    /// Something else with a name, such as `"language": "en"`.
    Remark(&'a str),
    Broken(SyntaxError<'a>),
}

impl<'a> From<StatedOrError<'a>> for Pair<'a> {
    fn from(read: StatedOrError<'a>) -> Self {
        read.map_or_else(Self::Broken, Self::Stated)
    }
}

/// Adds the groups of a literal, and of those inside it. The last section must be that of `scope`.
pub(super) fn add_literal<'a>(document: &mut TableText<'a>, literal: DataNode<'a>, scope: SectionScope<'a>) {
    let pairs = pairs(literal);
    let has_wrapper = pairs.iter().any(|pair| matches!(pair, Pair::Wrapper(..)));
    let is_remark = |group: &TileGroup<'_>| has_wrapper && group.only_tile().is_some_and(is_name);
    for pair in pairs {
        match pair {
            // Next to a wrapped table, `"version": 2` is not a tile.
            Pair::Group(group) | Pair::Stated(Stated { group, .. }) if is_remark(&group) => {
                add_remark(document, group.tiles[0].written);
            }
            Pair::Group(group) => document.groups.push(group),
            Pair::Stated(stated) => add_stated(document, stated, scope),
            Pair::Wrapper(name, inner) => {
                let within = scope.under_key(name);
                document.start_section(within, name);
                add_literal(document, inner, within);
                document.start_section(scope, first_line(literal));
            }
            Pair::Remark(name) => add_remark(document, name),
            Pair::Broken(error) => document.errors.push(error),
        }
    }
}

fn add_stated<'a>(
    document: &mut TableText<'a>,
    Stated { group, measure, language }: Stated<'a>,
    scope: SectionScope<'a>,
) {
    match document.sections.last_mut() {
        Some(last) if language.is_none() || last.scope.language == language => last.scope.stated = Some(measure),
        _ => document.start_section(SectionScope { language, stated: Some(measure), ..scope }, group.points),
    }
    document.groups.push(group);
}

fn add_remark<'a>(document: &mut TableText<'a>, name: &'a str) {
    document.skipped.push(Skipped::Prose { first: name, lines: 1 });
}

/// The groups directly in a literal, with what their keys state, and the number of its other members.
pub(super) fn own_groups(literal: DataNode<'_>) -> (Vec<(TileGroup<'_>, Option<Measure>)>, usize) {
    let pairs = pairs(literal);
    let members = pairs.len();
    let group = |pair| match pair {
        Pair::Group(group) => Some((group, None)),
        Pair::Stated(stated) => Some((stated.group, Some(stated.measure))),
        _ => None,
    };
    let groups: Vec<_> = pairs.into_iter().filter_map(group).collect();
    let others = members - groups.len();
    (groups, others)
}

fn pairs(literal: DataNode<'_>) -> Vec<Pair<'_>> {
    let members = literal.lenient_children();
    if literal.kind == DataKind::Record {
        return members.into_iter().flat_map(|(key, value)| key.map_or(Vec::new(), |key| keyed(key, value))).collect();
    }
    let items: Vec<_> = members.into_iter().map(|(_, item)| item).collect();
    match records::listed(&items) {
        Some(groups) => groups.into_iter().map(Pair::from).collect(),
        None => items.into_iter().map(item).collect(),
    }
}

/// An item of a list that is not of tile records: a key with its value, or a record that names a table inside it.
fn item(item: DataNode<'_>) -> Pair<'_> {
    let members = item.lenient_children();
    let is_name = |value: &DataNode<'_>| value.kind == DataKind::Quoted;
    match (item.kind, &members[..]) {
        (DataKind::List, &[(_, key), (_, value)]) if key.is_scalar() => pair(scalar_tile(key), value),
        (DataKind::Record, _) if members.iter().any(|(_, value)| starts_literal(value.text)) => {
            let name = members.iter().map(|&(_, value)| value).find(is_name);
            Pair::Wrapper(name.map_or(item.opening(), DataNode::written), item)
        }
        _ => Pair::Broken(SyntaxError { at: item.text, expected: Expected::Group }),
    }
}

/// A key and its value, which give several groups if the value has points for several languages.
fn keyed<'a>(key: DataNode<'a>, value: DataNode<'a>) -> Vec<Pair<'a>> {
    if !key.is_scalar() {
        let group = |tiles| Pair::Group(TileGroup::letters_first(tiles, value.written()));
        return vec![elements(key, TileForm::Element).map_or_else(Pair::Broken, group)];
    }
    let key = scalar_tile(key);
    let may_be_tile = whole(points, key.written).is_none();
    match (value.kind == DataKind::Record).then(|| TileRecord::new(value)) {
        Some(record) if record.has_points() && (may_be_tile || record.has_letters()) => {
            record.under(key).into_iter().map(Pair::from).collect()
        }
        Some(record) if let Some(blank) = record.counted_blank(&key) => vec![Pair::Group(blank)],
        _ => vec![pair(key, value)],
    }
}

fn pair<'a>(key: Tile<'a>, value: DataNode<'a>) -> Pair<'a> {
    if whole(points, key.written).is_some() {
        return letters_in(value)
            .map_or_else(Pair::Broken, |tiles| Pair::Group(TileGroup::points_first(key.written, tiles)));
    }
    match value.kind {
        DataKind::Record if is_one_letter(&key.text) => {
            Pair::Broken(SyntaxError { at: value.text, expected: Expected::Points })
        }
        DataKind::Record if is_name(&key) && is_all_numbers(value) => Pair::Remark(key.written),
        DataKind::Record => Pair::Wrapper(key.written, value),
        DataKind::List if !is_one_letter(&key.text) && holds_tiles(value) => Pair::Wrapper(key.written, value),
        // Letters under a key that is not a number are accepted, so that the error can point at the key.
        DataKind::List => match elements(value, TileForm::Element) {
            Ok(tiles) if !is_name(&key) || are_letters(&tiles) => {
                Pair::Group(TileGroup::points_first(key.written, tiles))
            }
            Err(error) if !is_name(&key) => Pair::Broken(error),
            _ => Pair::Remark(key.written),
        },
        DataKind::Quoted | DataKind::Bare => {
            let worth = scalar_tile(value).written;
            let keys = unpack(key.clone());
            if is_name(&key) && !are_letters(&keys) && !may_be_points(value.kind, worth) {
                return Pair::Remark(key.written);
            }
            Pair::Group(TileGroup::letters_first(if are_letters(&keys) { keys } else { vec![key] }, worth).keyed())
        }
    }
}

/// Whether a record maps numbers to numbers, as `{"7": 50}` does, and so has no tile.
fn is_all_numbers(record: DataNode<'_>) -> bool {
    let is_number = |node: DataNode<'_>| node.is_scalar() && whole(points, node.written()).is_some();
    let members = record.lenient_children();
    !members.is_empty() && members.into_iter().all(|(key, value)| key.is_some_and(is_number) && is_number(value))
}

/// Whether a list under a key is a table or holds some, and is not other data.
fn holds_tiles(list: DataNode<'_>) -> bool {
    starts_literal(list.text) && pairs(list).iter().any(|pair| !matches!(pair, Pair::Broken(_) | Pair::Remark(_)))
}

/// The letters under a key that is a number of points.
fn letters_in(value: DataNode<'_>) -> Result<Vec<Tile<'_>>, SyntaxError<'_>> {
    match value.kind {
        DataKind::List => elements(value, TileForm::Element),
        DataKind::Quoted => Ok(unpack(scalar_tile(value))),
        DataKind::Record | DataKind::Bare => Err(SyntaxError { at: value.text, expected: Expected::ListOfLetters }),
    }
}

/// A bare value need only start as a number, so that `1x` is reported as bad points and not skipped.
fn may_be_points(kind: DataKind, written: &str) -> bool {
    points(written).is_ok_and(|(rest, _)| rest.is_empty() || kind == DataKind::Bare)
}

/// Whether a key is a word, rather than a tile or a run of them.
fn is_name(key: &Tile<'_>) -> bool {
    is_long(&key.text) && !is_blank(&key.text)
}

fn are_letters(tiles: &[Tile<'_>]) -> bool {
    !tiles.is_empty() && tiles.iter().all(|tile| is_short(&tile.text))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn groups(text: &str) -> String {
        let show = |group: &TileGroup<'_>| {
            format!("{}={}", group.points, group.tiles.iter().map(|tile| &*tile.text).collect::<Vec<_>>().join(","))
        };
        mappings(text).groups.iter().map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_key_is_the_points_or_the_letters() {
        for text in [
            r#"{"1": ["A", "E"], "2": ["D"]}"#,
            "{1: ('A', 'E'), 2: {'D'}}",
            "<?php $t = array(1 => array('A', 'E'), 2 => 'D'); ?>",
            "{\n  1 => %w[A E]\n  2 => %w[D]\n}",
            r#"Map.fromList [(1, "A E"), (2, "D")]"#,
            r#"{"A, E": 1, :D => "2"}"#,
            "{('A', 'E'): 1, %w[D] => 2}",
            "[['A E', 1], ['D', 2]]",
            "{tiles: [{letters: ['A', 'E'], points: 1}, {letters: ['D'], points: 2}]}",
        ] {
            assert_eq!((groups(text).as_str(), mappings(text).errors), ("1=A,E 2=D", Vec::new()), "{text}");
        }
    }

    #[test]
    fn what_stands_beside_a_table_is_skipped() {
        let text = r#"{"version": 2, "authors": ["Ana"], "title": "Ours", "tiles": {"a": 1}, "blank": 0}"#;
        assert_eq!(groups(text), "1=a 0=blank");
        assert_eq!(
            mappings(text).skipped,
            ["version", "authors", "title"].map(|first| Skipped::Prose { first, lines: 1 })
        );
    }

    #[test]
    fn settings_that_are_all_numbers_are_no_table() {
        let text = r#"{"bonuses": {"7": 50}, "bag": [{"letter": "A", "score": 1}]}"#;
        assert_eq!((groups(text).as_str(), mappings(text).errors), ("1=A", Vec::new()));
    }

    #[test]
    fn each_bad_pair_is_one_error() {
        let errors = mappings("{1: [A, 5, 6], 2 [D], 3: null, b: {}, c: {1: 2}, 4: [F]} more").errors;
        let found: Vec<_> = errors.iter().map(|error| (error.found(), error.expected)).collect();
        let expected = [
            ("[", Expected::Symbol(":")),
            ("5", Expected::LetterOrClosingBracket),
            ("null", Expected::ListOfLetters),
            ("{", Expected::Points),
        ];
        assert_eq!(found, expected);
        assert_eq!(mappings("{1: [A]} more").errors, [SyntaxError { at: "more", expected: Expected::EndOfTable }]);
    }
}
