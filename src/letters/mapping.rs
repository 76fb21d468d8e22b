//! The forms of `grammar/table.bnf` that are pasted from a program: JSON, Python, JavaScript, Ruby, PHP and Haskell.
//! After a bad pair, reading goes on at the next.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, peek, recognize};
use nom::sequence::{preceded, terminated};

use super::ast::{Document, Group, Tile};
use super::error::LetterError;
use super::tiles::{elements, list, points, quoted, split_string};
use crate::syntax::data::{self, assignment};
use crate::syntax::tokens::{digits, is_letter, skip_gaps};
use crate::syntax::{Expected, MAX_NESTING, Parsed, Slice, SyntaxError, expect, whole};

/// `<opening> ::= "{" | "[" | "fromList [" | "array("`, giving the bracket that closes it.
fn opening(input: &str) -> Parsed<'_, char> {
    let haskell = (opt((take_while1(is_letter), char('.'))), tag("fromList"), gap, char('['));
    let pairs = (char('['), gap, peek(alt((tag("("), recognize((key, gap, tag("=>")))))));
    alt((
        preceded(opt(char('%')), char('{')).map(|_| '}'),
        alt((haskell.map(drop), pairs.map(drop))).map(|()| ']'),
        terminated(tag("array("), peek((gap, key, gap, tag("=>")))).map(|_| ')'),
    ))
    .parse(input)
}

fn gap(input: &str) -> Parsed<'_, ()> {
    Ok((skip_gaps(input), ()))
}

pub(crate) fn starts_mapping(text: &str) -> bool {
    (gap, opt(assignment), opening).parse(text).is_ok()
}

/// Whether `text`, which may be cut short, starts a mapping that is mostly letters and points.
pub(crate) fn starts_table(text: &str) -> bool {
    if !starts_mapping(text) {
        return false;
    }
    let document = mapping_document(Slice::new(text));
    let is_plain = |group: &&Group<'_>| {
        let is_letters = |tile: &Tile<'_>| !tile.text.contains(|c: char| c.is_ascii_digit() || c == '/');
        let is_key = group.tiles.first().is_some_and(|tile| tile.written.as_ptr() < group.points.as_ptr());
        whole(points, group.points).is_some()
            && group.tiles.iter().all(|tile| is_letters(tile) && !(is_key && tile.text.chars().count() > 3))
    };
    2 * document.groups.iter().filter(is_plain).count() > document.groups.len()
}

/// `<mapping> ::= [ <assignment> ] <opening> <pairs> <closing> [ ";" ]`
pub(super) fn mapping_document(source: Slice<'_>) -> Document<'_> {
    let mut reader = Mappings { source, document: Document::default() };
    let outer = preceded((gap, opt(assignment)), opening).parse(source.text);
    let rest = outer.and_then(|(rest, closing)| reader.pairs(rest, closing, 1));
    match rest.map(|(rest, ())| skip_gaps(skip_gaps(rest).trim_start_matches(';'))) {
        Ok("") => {}
        Ok(at) => reader.document.syntax_error(source, SyntaxError { at, expected: Expected::EndOfTable }),
        Err(error) => match SyntaxError::inside(error, source.text) {
            stuck if stuck.expected == Expected::LessNesting => {
                reader.document.errors.push(LetterError::TooDeep { span: source.span_of(stuck.found()) });
            }
            stuck => reader.document.syntax_error(source, stuck),
        },
    }
    reader.document
}

struct Mappings<'a> {
    source: Slice<'a>,
    document: Document<'a>,
}

enum Pair<'a> {
    Group(Group<'a>),
    /// A name around the table, as in `{"legacy": {…}}`.
    Wrapper,
    /// Something else with a name, such as `"language": "en"`.
    Other(&'a str),
}

impl<'a> Mappings<'a> {
    /// `<pairs> ::= <pair> [ "," ] | <pair> "," <pairs>`, and the closing bracket.
    fn pairs(&mut self, mut input: &'a str, closing: char, depth: usize) -> Parsed<'a, ()> {
        if depth > MAX_NESTING {
            return Err(SyntaxError::failure(input, Expected::LessNesting));
        }
        let (mut groups, mut others, mut wraps) = (Vec::new(), Vec::new(), false);
        let end = loop {
            input = skip_gaps(skip_gaps(input).trim_start_matches(','));
            if let Some(rest) = input.strip_prefix(closing) {
                break Ok((rest, ()));
            }
            if input.is_empty() {
                break Err(SyntaxError::failure(input, Expected::ClosingBracket));
            }
            input = match self.pair(input, depth) {
                Ok((rest, pair)) => {
                    match pair {
                        Pair::Group(group) => groups.push(group),
                        Pair::Wrapper => wraps = true,
                        Pair::Other(name) => others.push(name),
                    }
                    rest
                }
                Err(error) => {
                    let stuck = SyntaxError::inside(error, input);
                    if stuck.at.is_empty() || stuck.expected == Expected::LessNesting {
                        break Err(nom::Err::Failure(stuck));
                    }
                    self.document.syntax_error(self.source, stuck);
                    match next_pair(stuck.at, input) {
                        Some(rest) => rest,
                        None => break Ok((&input[input.len()..], ())),
                    }
                }
            };
        };
        // Beside a wrapped table, `"version": 2` is a remark and no tile.
        let is_remark = |group: &Group<'_>| wraps && matches!(&group.tiles[..], [key] if key.text.chars().count() > 3);
        others.extend(groups.extract_if(.., |group| is_remark(group)).map(|group| group.tiles[0].written));
        self.document.prose.extend(others.into_iter().map(|name| self.source.span_of(name)));
        self.document.groups.extend(groups);
        end
    }

    /// `<pair> ::= <key> ( ":" | "=>" ) <value> | "(" <key> "," <value> ")"`
    fn pair(&mut self, input: &'a str, depth: usize) -> Parsed<'a, Pair<'a>> {
        let (input, is_tuple) = opt((char('('), gap)).map(|open| open.is_some()).parse(input)?;
        let (input, key) = expect(Expected::PointsOrLetter, key).parse(input)?;
        let link = |input| {
            if is_tuple { tag(",").parse(input) } else { alt((tag("=>"), tag(":"), tag("->"), tag("="))).parse(input) }
        };
        let (input, _) = (gap, expect(if is_tuple { Expected::Symbol(",") } else { Expected::Symbol(":") }, link), gap)
            .parse(input)?;
        let (input, pair) = self.value(input, key, depth)?;
        let closing = |input| {
            if is_tuple {
                preceded(gap, expect(Expected::Symbol(")"), char(')'))).map(drop).parse(input)
            } else {
                Ok((input, ()))
            }
        };
        closing(input).map(|(rest, ())| (rest, pair))
    }

    /// `<value> ::= <list> | <quoted> | <points> | <mapping>`
    fn value(&mut self, input: &'a str, key: Tile<'a>, depth: usize) -> Parsed<'a, Pair<'a>> {
        let key_is_points = whole(points, key.written).is_some();
        let is_name = !key_is_points && key.text.chars().count() > 3;
        if !key_is_points
            && (is_name
                || whole(take_while1(|c: char| c.is_ascii_lowercase()), key.written)
                    .is_some_and(|name| name.len() == 2))
            && let Ok((rest, closing)) = opening(input)
        {
            return self.pairs(rest, closing, depth + 1).map(|(rest, ())| (rest, Pair::Wrapper));
        }
        let quoted_points = quoted.map_opt(|value| whole(points, value.written));
        if !key_is_points && let Ok((rest, points)) = alt((number, quoted_points)).parse(input) {
            return Ok((rest, Pair::Group(Group { points, tiles: vec![key.one()] })));
        }
        if is_name && list(input).is_err() {
            return expect(Expected::Value, data::value).map(|_| Pair::Other(key.written)).parse(input);
        }
        if !key_is_points
            && let Ok((rest, word)) = alt((quoted.map(|value| value.written), take_while1(is_letter))).parse(input)
        {
            return Ok((rest, Pair::Group(Group { points: word, tiles: vec![key.one()] })));
        }
        let tuple = |input| one_of("({").parse(input).and_then(|(rest, opening)| elements(rest, opening));
        let expected = if key_is_points { Expected::ListOfLetters } else { Expected::Points };
        let (rest, tiles) = expect(expected, alt((list, tuple, quoted.map(split_string)))).parse(input)?;
        Ok((rest, Pair::Group(Group { points: key.written, tiles })))
    }
}

/// `<key> ::= <quoted> | <points> | <letters>`
fn key(input: &str) -> Parsed<'_, Tile<'_>> {
    let name = preceded(opt(char(':')), take_while1(|c| is_letter(c) || matches!(c, '_' | '?' | '·')));
    alt((quoted, alt((number, name)).map(Tile::new))).parse(input)
}

/// Points in a program, where a comma is never a decimal one.
fn number(input: &str) -> Parsed<'_, &str> {
    recognize((opt(char('-')), digits, opt((char('.'), digits)), opt((one_of("eE"), opt(one_of("+-")), digits))))
        .parse(input)
}

/// Recovery: the next place after `at` where a pair starts, if there is one. It lies past `failed`, the start of this one.
fn next_pair<'a>(at: &'a str, failed: &'a str) -> Option<&'a str> {
    let starts_pair = |text: &'a str| {
        let tuple = (char('('), gap, key, gap, char(',')).map(drop);
        alt(((key, gap, alt((tag(":"), tag("=>")))).map(drop), tuple)).parse(text).is_ok()
    };
    let after_breaks =
        at.match_indices([',', '\n']).map(|(index, _)| crate::syntax::tokens::skip_spaces(&at[index + 1..]));
    std::iter::once(at).chain(after_breaks).find(|&text| text.len() < failed.len() && starts_pair(text))
}
