//! What all the forms of a table share: tiles and points.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{consumed, not, opt, peek, recognize, verify};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{Offset, Parser};

use crate::letters::ast::{Tile, TileForm};
use crate::letters::tile::JOINERS;
use crate::letters::vocabulary::{TableTerm, term};
use crate::syntax::data::{self, DataKind, DataNode};
use crate::syntax::text::{is_invisible, is_letter, is_space, trim};
use crate::syntax::tokens::{digits, gap, letters, points_unit, spaces, spaces1, whole_number};
use crate::syntax::{Expected, Parsed, SyntaxError, fail, whole};

/// `<tiles> ::= <item> { <comma> <item> }`
pub(super) fn tiles(input: &str) -> Parsed<'_, Vec<Tile<'_>>> {
    let items = (item, many0(preceded(comma, item)))
        .map(|(first, others)| first.into_iter().chain(others.into_iter().flatten()).collect());
    consumed(items).map(|(text, tiles)| without_and(text, tiles)).parse(input)
}

/// Among capitals, the `y` of `A, E y S` or `D y G` is Spanish for "and". Other languages have `e`, `i` or `a`.
fn without_and<'a>(text: &str, mut tiles: Vec<Tile<'a>>) -> Vec<Tile<'a>> {
    let is_capital = |text: &str| text.contains(char::is_uppercase) && !text.contains(char::is_lowercase);
    if let [_, .., word, _] = &tiles[..]
        && matches!(word.written, "y" | "e" | "i" | "a")
        && let Some((before, last)) = text.split_once(&format!(" {} ", word.written))
        && is_capital(before)
        && is_capital(last)
        && (tiles.len() == 3 || before.contains(','))
    {
        tiles.remove(tiles.len() - 2);
    }
    tiles
}

/// `<comma> ::= { <space> | "," | ";" | "/" | "&" | "、" } [ "and " | "et " | "und " ]`
fn comma(input: &str) -> Parsed<'_, ()> {
    let marks = take_while(|c| is_space(c) || matches!(c, ',' | ';' | '/' | '&' | '、'));
    let and = (alt((tag("and"), tag("et"), tag("und"))), spaces1, peek(tile));
    (marks, opt(and)).map(drop).parse(input)
}

/// `<item> ::= ( <tile> | <list> ) [ <count> ]`
fn item(input: &str) -> Parsed<'_, Vec<Tile<'_>>> {
    (alt((list, tile.map(unpack))), opt(count)).map(|(tiles, count)| count_last(tiles, count)).parse(input)
}

fn count_last(mut tiles: Vec<Tile<'_>>, count: Option<u64>) -> Vec<Tile<'_>> {
    if let (Some(last), Some(count)) = (tiles.last_mut(), count) {
        *last = last.clone().counted(count);
    }
    tiles
}

/// A quoted string that is itself a list, as `"A, E"`, stands for its tiles.
pub(super) fn unpack(string: Tile<'_>) -> Vec<Tile<'_>> {
    let has_escapes = string.text != string.written;
    // Without quotes inside, this recursion is one level deep.
    let has_quotes = string.written.contains(['"', '\'', '«', '“', '„', '‘', '‹', '`']);
    if has_escapes || has_quotes || !string.written.contains([',', ' ']) {
        return vec![string];
    }
    whole(tiles, string.written).unwrap_or_else(|| vec![string])
}

/// `<list>`, as in pasted data. Parentheses alone do not make a list: in a line they hold a count or a remark.
fn list(input: &str) -> Parsed<'_, Vec<Tile<'_>>> {
    let (rest, (node, errors)) =
        preceded((not(one_of("({")), peek(data::any_opening)), data::lenient_value).parse(input)?;
    match errors.first() {
        Some(&error) => Err(nom::Err::Failure(error)),
        None => Ok((rest, elements(node, TileForm::Single).map_err(nom::Err::Failure)?)),
    }
}

/// The tiles in a list of pasted data: each element is one, of the given `form` unless it has a count.
pub(super) fn elements(list: DataNode<'_>, form: TileForm) -> Result<Vec<Tile<'_>>, SyntaxError<'_>> {
    let mut tiles = Vec::new();
    let mut read = 0;
    for (key, child) in list.lenient_children() {
        let start = list.text.offset(key.unwrap_or(child).text);
        // To the grammar for data, the count after a tile is one more child.
        if start < read {
            continue;
        }
        let at = &list.text[start..];
        let (rest, tile) = element(at).map_err(|_| SyntaxError { at, expected: Expected::LetterOrClosingBracket })?;
        read = list.text.offset(rest);
        if key.is_some() || read < start + child.text.len() {
            return Err(SyntaxError { at: rest, expected: Expected::LetterOrClosingBracket });
        }
        tiles.push(if tile.count.is_some() { tile } else { Tile { form, ..tile } });
    }
    Ok(tiles)
}

/// `<element> ::= ( <tile> | "[" <gap> <tile> <gap> "]" ) [ <count> ]`
fn element(input: &str) -> Parsed<'_, Tile<'_>> {
    let bracketed = delimited((char('['), gap), tile, (gap, char(']')));
    (alt((tile, bracketed)), opt(count)).map(|(tile, count)| Tile { count, ..tile.single() }).parse(input)
}

/// `<tile> ::= <bare> | <data.quoted> | /[*_]+/ <letters> /[*_]+/`
pub(super) fn tile(input: &str) -> Parsed<'_, Tile<'_>> {
    let emphasis = || take_while1(|c| c == '*' || c == '_');
    alt((quoted, delimited(emphasis(), letters, emphasis()).map(Tile::new), bare.map(Tile::new))).parse(input)
}

/// `<quoted>`, as in pasted data.
pub(super) fn quoted(input: &str) -> Parsed<'_, Tile<'_>> {
    data::quoted.map(scalar_tile).parse(input)
}

/// Drops the spaces inside `« A »`, but keeps a lone space, which some tables use for the blank.
pub(super) fn scalar_tile(scalar: DataNode<'_>) -> Tile<'_> {
    let tile = match scalar.written() {
        space @ " " => Tile::new(space),
        written => Tile::new(trim(written)),
    };
    match scalar.content() {
        unescaped @ Cow::Owned(_) if scalar.kind == DataKind::Quoted => Tile { text: unescaped, ..tile },
        _ => tile,
    }
}

/// `<bare> ::= <letter> { [ <joiner> ] <letter> } | "?" | "_" | "*" | "#"`
pub(in crate::letters) fn bare(input: &str) -> Parsed<'_, &str> {
    let letter = || satisfy(|c| is_letter(c) || is_invisible(c));
    let starts_count = (one_of("xX"), digits);
    let word = recognize((letter(), many0_count((opt(one_of(JOINERS)), not(starts_count), letter()))));
    let blank = recognize((one_of("?_*"), not(satisfy(|c| is_letter(c) || c == '*' || c == '_'))));
    let number_sign = recognize((char('#'), not(satisfy(|c| c.is_alphanumeric() || c == '#'))));
    alt((word, blank, number_sign)).parse(input)
}

/// `<count> ::= <spaces> ( <times> | "(" <tile-count> ")" )`
pub(super) fn count(input: &str) -> Parsed<'_, u64> {
    preceded(spaces, alt((times, delimited(char('('), tile_count, char(')'))))).parse(input)
}

/// `<times> ::= ( "×" <spaces> | "x" | "X" ) <whole>`
fn times(input: &str) -> Parsed<'_, u64> {
    preceded(alt((terminated(char('×'), spaces), one_of("xX"))), whole_number).parse(input)
}

/// `<tile-count> ::= <times> | <whole> [ <tiles-unit> | <spaces> ( "×" | "x" ) ]`
pub(in crate::letters) fn tile_count(input: &str) -> Parsed<'_, u64> {
    let unit = alt((tiles_unit, recognize(one_of("×x"))));
    alt((times, terminated(whole_number, opt((spaces, unit))))).parse(input)
}

/// The word for tiles, in any language that is known.
pub(super) fn tiles_unit(input: &str) -> Parsed<'_, &str> {
    verify(letters, |word: &str| term(word) == Some(TableTerm::Tile)).parse(input)
}

/// The word for points, in any language that is known.
pub(super) fn points_word(input: &str) -> Parsed<'_, &str> {
    alt((points_unit, verify(letters, |word: &str| term(word) == Some(TableTerm::Point)))).parse(input)
}

/// `<points> ::= [ /[-−+]/ ] <digits> [ /[.,]/ <digits> ]`. Signs and fractions are taken too, so that they are called
/// bad points and not bad syntax.
pub(in crate::letters) fn points(input: &str) -> Parsed<'_, &str> {
    recognize((opt(one_of("-−+")), digits, opt((one_of(".,"), digits)))).parse(input)
}

/// Points of one or two digits. Next to a word, a larger number is a year or a score.
pub(in crate::letters) fn usual_points(input: &str) -> Parsed<'_, &str> {
    match points(input)? {
        (rest, points) if points.len() <= 2 => Ok((rest, points)),
        _ => fail(input),
    }
}

/// `[ <unit> ]`
pub(in crate::letters) fn unit(input: &str) -> Parsed<'_, Option<&str>> {
    opt(preceded(spaces, points_word)).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each tile, in brackets if it is known to be one, and with its count.
    fn read(text: &str) -> Option<String> {
        let show = |tile: &Tile<'_>| {
            let count = tile.count.map(|count| format!("×{count}")).unwrap_or_default();
            if tile.form == TileForm::Single {
                format!("[{}]{count}", tile.text)
            } else {
                format!("{}{count}", tile.text)
            }
        };
        whole(tiles, text).map(|tiles| tiles.iter().map(show).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn tiles_are_separated_and_quoted_in_many_ways() {
        for text in ["A CH", "A,CH", "A / CH", "A and CH", "« A », “CH”", "**A** _CH_", "'A, CH'", r#""\u0041" CH"#]
        {
            assert_eq!(read(text).unwrap(), "A CH", "{text}");
        }
        assert_eq!(read("L·L C'H ?").unwrap(), "L·L C'H ?");
    }

    #[test]
    fn a_one_letter_word_for_and_is_not_a_tile() {
        let cases = ["A, O y S", "D e G", "A, O und S", "a, o y s", "A, y, S", "A O y S", "D Y G"];
        let tiles = ["A O S", "D G", "A O S", "a o y s", "A y S", "A O y S", "D Y G"];
        assert_eq!(cases.map(|text| read(text).unwrap()), tiles);
    }

    #[test]
    fn brackets_and_counts_mark_one_tile() {
        for text in ["[A] [CH]", "['A', \"CH\"]", "%w[A CH]", "array(A; [CH],)"] {
            assert_eq!(read(text).unwrap(), "[A] [CH]", "{text}");
        }
        for text in ["A ×9, CH x1", "Ax9 CH (1)", "[A × 9, CH (x1)]", "[A×9 CH(1)]"] {
            assert_eq!(read(text).unwrap(), "[A]×9 [CH]×1", "{text}");
        }
    }

    #[test]
    fn what_is_no_tile_is_rejected() {
        for text in ["", "5", "A, 5", "A (vowel)", "\"A", "[A", "[A, 5]", "[A5]", "[A: B]", "[A => B]", "[[A, B]]"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
