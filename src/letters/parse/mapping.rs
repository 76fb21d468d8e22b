//! A table that is pasted from a program. The grammar is that of [`data`]; this finds the groups in what it reads.

use nom::Parser;
use nom::combinator::{iterator, opt};
use nom::sequence::preceded;

use super::tiles::{elements, points, scalar_tile, unpack};
use crate::letters::ast::{Document, Form, Group, SectionKind, Skipped, Tile};
use crate::letters::language::named_by;
use crate::letters::tile::{is_blank, is_long, is_one_letter, is_short};
use crate::syntax::data::{self, Kind, Node};
use crate::syntax::tokens::{gap, skip_gaps};
use crate::syntax::{Expected, Parsed, SyntaxError, fail, whole};

/// Whether `head`, which may be cut short, starts a mapping of any kind.
pub(crate) fn starts_mapping(head: &str) -> bool {
    (gap, opt(data::assignment)).parse(head).is_ok_and(|(rest, _)| data::starts_pairs(rest))
}

/// `<mappings> ::= <mapping>+`
pub(super) fn mappings(text: &str) -> Document<'_> {
    let mut document = Document::default();
    let mut mappings = iterator(skip_gaps(text), mapping);
    for Mapping { name, pairs, errors } in &mut mappings {
        document.errors.extend(errors);
        document.start_section(name, SectionKind::Mapping);
        add_pairs(&mut document, pairs, None);
    }
    match mappings.finish() {
        Ok(("", ())) => {}
        // After another mistake, recovery may have taken an inner bracket for the last.
        Ok(_) if !document.errors.is_empty() => {}
        Ok((at, ())) => document.errors.push(SyntaxError { at, expected: Expected::EndOfTable }),
        Err(error) => document.errors.push(SyntaxError::inside(error, text)),
    }
    document
}

struct Mapping<'a> {
    name: &'a str,
    pairs: Node<'a>,
    errors: Vec<SyntaxError<'a>>,
}

/// `<mapping> ::= [ <assignment> ] <pairs> <end>`
fn mapping(input: &str) -> Parsed<'_, Mapping<'_>> {
    let at_pairs = |input| if data::starts_pairs(input) { Ok((input, ())) } else { fail(input) };
    (opt(data::assigned_name), preceded(at_pairs, data::lenient_value), data::end_of_statement)
        .map(|(name, (pairs, errors), ())| Mapping { name: name.unwrap_or(first_line(pairs)), pairs, errors })
        .parse(input)
}

fn first_line(node: Node<'_>) -> &str {
    node.text.lines().next().unwrap_or(node.text)
}

/// What a key and its value stand for.
enum Pair<'a> {
    Group(Group<'a>),
    /// A name around the table, as in `{"legacy": {…}}`.
    Wrapper(&'a str, Node<'a>),
    /// Something else with a name, such as `"language": "en"`.
    Remark(&'a str),
    Broken(SyntaxError<'a>),
}

/// Adds a record's groups. `language` is a key around it that names one.
fn add_pairs<'a>(document: &mut Document<'a>, record: Node<'a>, language: Option<&'a str>) {
    let pairs: Vec<_> =
        record.lenient_children().into_iter().filter_map(|(key, value)| Some(pair(scalar_tile(key?), value))).collect();
    let has_wrapper = pairs.iter().any(|pair| matches!(pair, Pair::Wrapper(..)));
    for pair in pairs {
        match pair {
            Pair::Group(group) => match group.only_tile() {
                // Beside a wrapped table, `"version": 2` is no tile.
                Some(key) if has_wrapper && is_name(key) => add_remark(document, key.written),
                _ => document.groups.push(group),
            },
            Pair::Wrapper(name, inner) => {
                let language = language.or(Some(name).filter(|name| name.len() == 2 || named_by(name).is_some()));
                match language {
                    Some(language) => document.start_section(language, SectionKind::Language),
                    None => document.start_section(name, SectionKind::Other),
                }
                add_pairs(document, inner, language);
            }
            Pair::Remark(name) => add_remark(document, name),
            Pair::Broken(error) => document.errors.push(error),
        }
    }
}

fn add_remark<'a>(document: &mut Document<'a>, name: &'a str) {
    document.skipped.push(Skipped::Prose { first: name, lines: 1 });
}

fn pair<'a>(key: Tile<'a>, value: Node<'a>) -> Pair<'a> {
    if whole(points, key.written).is_some() {
        return letters_in(value)
            .map_or_else(Pair::Broken, |tiles| Pair::Group(Group::points_first(key.written, tiles)));
    }
    match value.kind {
        Kind::Record if is_one_letter(&key.text) => {
            Pair::Broken(SyntaxError { at: value.text, expected: Expected::Points })
        }
        Kind::Record => Pair::Wrapper(key.written, value),
        // Letters under a key that is no number are read so as to blame the key.
        Kind::List => match elements(value, Form::Element) {
            Ok(tiles) if !is_name(&key) || are_letters(&tiles) => Pair::Group(Group::points_first(key.written, tiles)),
            Err(error) if !is_name(&key) => Pair::Broken(error),
            _ => Pair::Remark(key.written),
        },
        Kind::Quoted | Kind::Bare => {
            let worth = scalar_tile(value).written;
            let keys = unpack(key.clone());
            if is_name(&key) && !are_letters(&keys) && !may_be_points(value.kind, worth) {
                return Pair::Remark(key.written);
            }
            Pair::Group(Group::letters_first(if are_letters(&keys) { keys } else { vec![key] }, worth).keyed())
        }
    }
}

/// The value of a key that is points.
fn letters_in(value: Node<'_>) -> Result<Vec<Tile<'_>>, SyntaxError<'_>> {
    match value.kind {
        Kind::List => elements(value, Form::Element),
        Kind::Quoted => Ok(unpack(scalar_tile(value))),
        Kind::Record | Kind::Bare => Err(SyntaxError { at: value.text, expected: Expected::ListOfLetters }),
    }
}

/// A bare value need only start as a number, so that `1x` is called bad points and not skipped.
fn may_be_points(kind: Kind, written: &str) -> bool {
    points(written).is_ok_and(|(rest, _)| rest.is_empty() || kind == Kind::Bare)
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
        let show = |group: &Group<'_>| {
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
