//! The forms of `grammar/table.bnf` that go line by line. After a bad line, reading goes on at the next.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{eof, opt, peek, recognize, verify};
use nom::multi::{many_m_n, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use super::ast::{Document, Group, Tile};
use super::mapping::{mapping_document, starts_mapping};
use super::tiles::{blank_word, points, quoted, tile, tiles};
use crate::syntax::tokens::{
    is_letter, is_space, keyword, letters, points_unit, skip_spaces, spaces, spaces1, starts_comment, trim,
    whole_number,
};
use crate::syntax::{Expected, Parsed, Slice, SyntaxError, expect, whole};

/// How much a line looks like part of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    None,
    /// It has a table's shape, with a mistake in it.
    Damaged,
    /// It reads as one, but might be a word with its score (`cat = 5`) or an assignment (`x = 5`).
    Possible,
    Plain,
}

/// `<table> ::= <lines> | <mapping>`
pub(super) fn document(source: Slice<'_>) -> Document<'_> {
    if starts_mapping(source.text) {
        return mapping_document(source);
    }
    let mut document = Document::default();
    let mut group_indent = None;
    for whole_line in source.text.split('\n') {
        let (text, indent) = (content(whole_line), whole_line.len() - skip_spaces(whole_line).len());
        let wrapped = || whole(delimited(bullet, tiles, ending), text).filter(|more| more.iter().all(is_short));
        if !text.contains(|c: char| c.is_alphanumeric() || c == '?') || text.starts_with("```") {
            continue;
        }
        // Letters alone, indented under a group, carry it on.
        if let Some(last) = document.groups.last_mut()
            && group_indent.is_some_and(|group_indent| indent > group_indent || last.tiles.is_empty())
            && let Some(more) = wrapped()
        {
            last.tiles.extend(more);
            continue;
        }
        group_indent = None;
        match line(text) {
            Ok((_, groups)) => {
                document.groups.extend(groups);
                group_indent = Some(indent);
            }
            Err(error) if looks_damaged(text) => {
                let expected = Expected::Group;
                let stuck =
                    if let nom::Err::Failure(stuck) = error { stuck } else { SyntaxError { at: text, expected } };
                document.syntax_error(source, stuck);
            }
            Err(_) => document.prose.push(source.span_of(text)),
        }
    }
    document
}

pub(crate) fn likeness(whole_line: &str) -> Likeness {
    let text = content(whole_line);
    let Ok((_, groups)) = line(text) else {
        return if looks_damaged(text) { Likeness::Damaged } else { Likeness::None };
    };
    let all = || groups.iter().flat_map(|group| &group.tiles);
    let points_first = preceded(bullet, points).parse(text).is_ok();
    let in_words = text.contains("point") || text.contains(['|', '«', '"', '[']);
    let is_name = |tile: &Tile<'_>| tile.text.starts_with(char::is_uppercase) && !is_upper(tile);
    if !points_first && !in_words && all().any(is_name) {
        Likeness::None
    } else if all().next().is_none() || groups.iter().any(|group| whole(points, group.points).is_none()) {
        Likeness::Damaged
    } else if in_words || (points_first && (all().count() > 1 || all().all(|tile| is_short(tile) || is_upper(tile)))) {
        Likeness::Plain
    } else {
        Likeness::Possible
    }
}

fn is_short(tile: &Tile<'_>) -> bool {
    tile.text.chars().filter(|c| c.is_alphabetic()).count() <= 1 || (tile.text.chars().count() <= 3 && is_upper(tile))
}

fn is_upper(tile: &Tile<'_>) -> bool {
    !tile.text.contains(char::is_lowercase)
}

/// A line without its comment and the spaces around it.
fn content(line: &str) -> &str {
    let comment = line.match_indices('#').find(|&(at, _)| starts_comment(&line[at..]));
    trim(&line[..comment.map_or(line.len(), |(at, _)| at)])
}

/// Whether a line that does not parse is a broken part of the table, rather than prose.
fn looks_damaged(text: &str) -> bool {
    let words = || text.split(|c: char| !is_letter(c) && !c.is_ascii_digit()).filter(|word| !word.is_empty());
    let single_letters = words().filter(|word| word.chars().count() == 1 && word.contains(is_letter)).count();
    let numbers = words().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit())).count();
    let opens_a_group = (bullet, points, spaces, alt((points_unit, tag(":"), tag("=>")))).parse(text).is_ok();
    let is_time = (points, char(':'), points).parse(text).is_ok();
    (opens_a_group && !is_time) || (single_letters > 0 && 2 * (single_letters + numbers) > words().count())
}

/// `<line> ::= [ <bullet> ] ( <blanks> | <groups> | <sentence> | <row> | <letters-first> )`
fn line(input: &str) -> Parsed<'_, Vec<Group<'_>>> {
    // Only a link marks a later group on the line: in `2: D, 5, G` the 5 is a slip.
    let next_group = (spaces, opt(one_of(",;")), spaces, peek((points, opt((spaces, points_unit)), link)));
    let groups = separated_list1(next_group, group);
    let forms = alt((
        terminated(blanks, ending).map(|group| vec![group]),
        terminated(groups, (trailing, expect(Expected::LetterOrEndOfLine, eof))),
        terminated(alt((sentence, row)), ending).map(|group| vec![group]),
        terminated(separated_list1((spaces, one_of(",;"), spaces), letters_first), ending),
        terminated(worded_group, ending).map(|group| vec![group]),
    ));
    preceded(bullet, forms).parse(input)
}

/// `<bullet> ::= "- " | "* " | "•"`
fn bullet(input: &str) -> Parsed<'_, ()> {
    opt(alt(((one_of("-*–"), spaces1).map(drop), (char('•'), spaces).map(drop)))).map(drop).parse(input)
}

fn trailing(input: &str) -> Parsed<'_, &str> {
    take_while(|c| is_space(c) || matches!(c, ',' | ';' | '.')).parse(input)
}

fn ending(input: &str) -> Parsed<'_, ()> {
    (trailing, eof).map(drop).parse(input)
}

/// `<link> ::= ":" | "=>" | "->" | "=" | "-"`
fn link(input: &str) -> Parsed<'_, &str> {
    let dash = recognize((one_of("-–—→"), peek(alt((spaces1, letters)))));
    delimited(spaces, alt((tag("=>"), tag("->"), tag(":"), tag("："), tag("="), dash)), spaces).parse(input)
}

/// `<group> ::= <points> [ <unit> ] <link> <tiles>`. With no link, the tiles must be too short to be words.
fn group(input: &str) -> Parsed<'_, Group<'_>> {
    let quoted_points = delimited(one_of("\"'"), points, one_of("\"'"));
    let unit = opt((spaces, points_unit, opt((spaces1, keyword(&["each", "chacune"])))));
    let linked = preceded(link, alt((tiles, eof.map(|_| Vec::new()))));
    let unlinked = preceded((alt((one_of(",;").map(drop), spaces1.map(drop))), spaces), tiles);
    let unlinked = verify(unlinked, |tiles: &Vec<Tile<'_>>| tiles.iter().all(is_short));
    let in_parentheses = delimited(char('('), points, (spaces, points_unit, char(')')));
    (alt((points, quoted_points, in_parentheses)), unit, alt((linked, unlinked)))
        .map(|(points, _, tiles)| Group { points, tiles })
        .parse(input)
}

/// `two points: D, G`, which is read so as to blame the points.
fn worded_group(input: &str) -> Parsed<'_, Group<'_>> {
    let word = take_till1(|c| is_space(c) || c == ':');
    let single_letters = |tiles: &Vec<Tile<'_>>| tiles.iter().all(|tile| tile.text.chars().count() == 1);
    let (rest, (points, unit, _, tiles)) =
        (word, opt((spaces1, points_unit)), (spaces, char(':'), spaces), verify(tiles, single_letters)).parse(input)?;
    if unit.is_none() && tiles.len() == 1 && points.chars().count() > 3 {
        return crate::syntax::fail(input);
    }
    Ok((rest, Group { points, tiles }))
}

/// `<blanks> ::= <digits> " blank tiles (scoring " <points> " points)"`
fn blanks(input: &str) -> Parsed<'_, Group<'_>> {
    let words = || take_till(|c: char| c.is_ascii_digit());
    let nouns = many_m_n(0, 1, (keyword(&["lettre", "lettres", "tuile", "tuiles"]), spaces1));
    let count_first = (whole_number, (spaces1, nouns), blank_word, words(), points, words());
    let count_first = count_first.map(|(count, _, blank, _, points, _)| (points, count, blank));
    let points_first = (points, (spaces, opt(points_unit), link), whole_number, spaces1, blank_word, words());
    let points_first = points_first.map(|(points, _, count, _, blank, _)| (points, count, blank));
    let group =
        |(points, count, blank)| Group { points, tiles: vec![Tile { count: Some(count), ..Tile::new(blank).one() }] };
    alt((count_first, points_first)).map(group).parse(input)
}

/// `<sentence> ::= <tile> ( " is worth " | " vaut " ) <points> <unit>`
fn sentence(input: &str) -> Parsed<'_, Group<'_>> {
    let verb = (opt((keyword(&["is"]), spaces1)), keyword(&["worth", "vaut", "scores"]));
    (tile, (spaces, verb, spaces1), points, opt((spaces, points_unit)))
        .map(|(tile, _, points, _)| Group { points, tiles: vec![tile.one()] })
        .parse(input)
}

/// `<row> ::= "|" <tiles> "|" <points> "|" | "|" <points> "|" <tiles> "|"`
fn row(input: &str) -> Parsed<'_, Group<'_>> {
    let bar = || (spaces, char('|'), spaces);
    let worth = || terminated(points, opt((spaces, points_unit)));
    let tiles_first = (tiles, bar(), worth()).map(|(tiles, _, points)| Group { points, tiles: as_keys(tiles) });
    let points_first = (worth(), bar(), tiles).map(|(points, _, tiles)| Group { points, tiles });
    delimited(opt(bar()), alt((tiles_first, points_first)), opt(bar())).parse(input)
}

/// `<letters-first> ::= <tiles> ( <link> | "," | " " ) <points> [ <unit> ]`
fn letters_first(input: &str) -> Parsed<'_, Group<'_>> {
    let is_tile =
        |tile: &Tile<'_>| tile.is_one || tile.text.chars().count() <= 3 || whole(blank_word, &tile.text).is_some();
    let separator = alt((link.map(|_| true), (spaces, one_of(",;"), spaces).map(|_| true), spaces1.map(|_| false)));
    let (rest, (tiles, linked, points, _)) = (tiles, separator, points, opt((spaces, points_unit))).parse(input)?;
    // `Set 2` is a title.
    let is_key =
        |tile: &Tile<'_>| if linked && tiles.len() == 1 { is_tile(tile) } else { is_short(tile) || tile.is_one };
    if quoted(input).is_ok() || tiles.iter().all(|tile| is_key(tile) || whole(blank_word, &tile.text).is_some()) {
        return Ok((rest, Group { points, tiles: as_keys(tiles) }));
    }
    crate::syntax::fail(input)
}

/// A lone short key is one tile, whatever the other rows hold.
fn as_keys(mut tiles: Vec<Tile<'_>>) -> Vec<Tile<'_>> {
    if let [only] = &mut tiles[..] {
        only.is_one |= only.text.chars().count() <= 3;
    }
    tiles
}

/// Whether a field of a row may be one tile.
pub(crate) fn is_tile(text: &str) -> bool {
    text.chars().all(|c| is_letter(c) || "?[]·".contains(c)) && (text.chars().count() <= 4 || text == "blank")
}
