//! The part of `grammar/table.bnf` that all its forms share: lists of tiles.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while1};
use nom::character::complete::{anychar, char, none_of, one_of};
use nom::combinator::{not, opt, peek, recognize, verify};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};

use super::ast::Tile;
use crate::syntax::tokens::{
    digits, is_invisible, is_letter, is_space, keyword, letters, skip_gaps, spaces, trim, whole_number,
};
use crate::syntax::{Expected, Parsed, expect, fail, whole};

/// `<tiles> ::= <item> | <item> <comma> <tiles>`, within one line.
pub(super) fn tiles(input: &str) -> Parsed<'_, Vec<Tile<'_>>> {
    let (mut input, mut all) = item(input)?;
    while let Ok((rest, more)) = preceded(comma, item).parse(input) {
        all.extend(more);
        input = rest;
    }
    Ok((input, all))
}

/// `<comma> ::= " " | "," | ";" | "/" | " and " | " et "`
fn comma(input: &str) -> Parsed<'_, ()> {
    let marks = || take_while(|c| is_space(c) || matches!(c, ',' | ';' | '/' | '&' | '、'));
    let and = (alt((tag("and"), tag("et"))), take_while1(is_space), peek(tile));
    (marks(), opt(and)).map(drop).parse(input)
}

/// `<item> ::= ( <tile> | <list> ) [ <count> ]`
fn item(input: &str) -> Parsed<'_, Vec<Tile<'_>>> {
    let (rest, (mut tiles, count)) = (alt((list, tile.map(split_string))), opt(count)).parse(input)?;
    if let (Some(last), Some(_)) = (tiles.last_mut(), count) {
        (last.count, last.is_one) = (count, last.is_one || last.text.chars().count() <= 3);
    }
    Ok((rest, tiles))
}

/// A quoted string that is itself a list, as `"A, E"`, stands for its tiles.
pub(super) fn split_string(tile: Tile<'_>) -> Vec<Tile<'_>> {
    let is_list =
        tile.text == tile.written && tile.written.contains([',', ' ']) && !tile.written.contains(['"', '\'', '«']);
    is_list.then(|| whole(tiles, tile.written)).flatten().unwrap_or_else(|| vec![tile])
}

/// `<list> ::= "[" <elements> "]" | "%w[" <elements> "]" | "array(" <elements> ")"`. Each element is one tile.
pub(super) fn list(input: &str) -> Parsed<'_, Vec<Tile<'_>>> {
    let prefix = alt((tag("%w"), tag("vec!"), tag("array"), tag("listOf"), tag("List.of")));
    let (rest, opening) = alt((preceded(prefix, one_of("[({")), char('['))).parse(input)?;
    elements(rest, opening)
}

/// What follows an opening bracket, up to its closing one.
pub(super) fn elements(input: &str, opening: char) -> Parsed<'_, Vec<Tile<'_>>> {
    let closing = match opening {
        '(' => ')',
        '{' => '}',
        _ => ']',
    };
    let bracketed = delimited(char('['), tile, char(']'));
    let element = (alt((tile, bracketed)), opt(count)).map(|(tile, count)| Tile { count, ..tile.one() });
    let between = |input| Ok((skip_gaps(skip_gaps(input).trim_start_matches([',', ';'])), ()));
    let closing = expect(Expected::LetterOrClosingBracket, char(closing));
    terminated(many0(terminated(element, between)), closing).parse(skip_gaps(input))
}

/// `<tile> ::= <quoted> | <bare>`
pub(super) fn tile(input: &str) -> Parsed<'_, Tile<'_>> {
    let emphasis = || take_while1(|c| c == '*' || c == '_');
    alt((quoted, alt((delimited(emphasis(), letters, emphasis()), bare)).map(Tile::new))).parse(input)
}

/// `<bare> ::= <letters> | "?"`, where a middle dot or an apostrophe may join two letters.
pub(super) fn bare(input: &str) -> Parsed<'_, &str> {
    let letter = || preceded(not((one_of("xX"), digits)), verify(anychar, |&c| is_letter(c) || is_invisible(c)));
    let first = verify(anychar, |&c| is_letter(c) || is_invisible(c));
    let word = recognize((first, many0_count((opt(one_of("·'’ʼ")), letter()))));
    let blank = terminated(one_of("?_*"), not(verify(anychar, |&c| is_letter(c) || c == '*' || c == '_')));
    alt((word, recognize(blank))).parse(input)
}

/// `<quoted> ::= '"' <text> '"' | "'" <text> "'" | "«" <text> "»" | "“" <text> "”"`
pub(super) fn quoted(input: &str) -> Parsed<'_, Tile<'_>> {
    if input.starts_with('"') {
        let character = alt((preceded(char('\\'), none_of("\n")), none_of("\"\\\n")));
        let (rest, literal) = recognize((char('"'), many0_count(character), char('"'))).parse(input)?;
        let tile = padded(&literal[1..literal.len() - 1]);
        if !literal.contains('\\') {
            return Ok((rest, tile));
        }
        let unescaped = serde_json::from_str::<String>(literal);
        return unescaped.map_or_else(|_| fail(input), |text| Ok((rest, Tile { text: Cow::Owned(text), ..tile })));
    }
    let (rest, opening) = one_of("'«“„‘‹`").parse(input)?;
    let closing = match opening {
        '«' => "»",
        '“' | '„' => "”“",
        '‘' => "’",
        '‹' => "›",
        '`' => "`",
        _ => "'",
    };
    terminated(take_till(|c| c == '\n' || closing.contains(c)), one_of(closing)).map(padded).parse(rest)
}

/// Drops the spaces inside `« A »`, but keeps a lone space, which some tables use for the blank.
fn padded(inside: &str) -> Tile<'_> {
    Tile::new(if inside == " " { inside } else { trim(inside) })
}

/// `<count> ::= "×" <digits> | "x" <digits> | "(×" <digits> ")"`
fn count(input: &str) -> Parsed<'_, u64> {
    let times = || preceded(alt((terminated(char('×'), spaces), one_of("xX"))), whole_number);
    preceded(spaces, alt((times(), delimited(char('('), alt((times(), whole_number)), char(')'))))).parse(input)
}

/// `<blank> ::= "blank" | "joker"`
pub(super) fn blank_word(input: &str) -> Parsed<'_, &str> {
    keyword(&["blank", "blanks", "joker", "jokers", "blanc", "blancs", "blanche", "blanches"]).parse(input)
}

/// `<points> ::= <digits>`. Signs and fractions are taken too, so that they are called bad points and not bad syntax.
pub(super) fn points(input: &str) -> Parsed<'_, &str> {
    recognize((opt(one_of("-−+")), digits, opt((one_of(".,"), digits)))).parse(input)
}
