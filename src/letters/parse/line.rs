//! One line of a table.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{eof, not, opt, peek, recognize, verify};
use nom::multi::{many1_count, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::tiles::{count, points, points_word, quoted, tile, tiles, tiles_unit, unit, usual_points};
use crate::letters::ast::{Order, Tile, TileForm, TileGroup};
use crate::letters::tile::{BLANK_WORDS, is_blank, is_capitalised, is_long, is_one_letter, is_short};
use crate::syntax::text::is_space;
use crate::syntax::tokens::{digits, keyword, letters, spaces, spaces1, whole_number};
use crate::syntax::{Expected, Parsed, expect};

pub(super) const VERBS: &[&str] = &["worth", "vaut", "scores"];

/// `<line> ::= <bullet> ( <groups> | <blanks> | <sentence> | <row> | <keyed-group> { <mark> <keyed-group> } ) <ending>`
pub(super) fn line(input: &str) -> Parsed<'_, Vec<TileGroup<'_>>> {
    let alone = |group| vec![group];
    let forms = alt((
        terminated(blanks, ending).map(alone),
        terminated(groups, (trailing, expect(Expected::LetterOrEndOfLine, eof))),
        terminated(alt((sentence, row)), ending).map(alone),
        terminated(separated_list1(mark, keyed_group), ending),
        terminated(worded_group, ending).map(alone),
    ));
    preceded(bullet, forms).parse(input)
}

/// `<run> ::= <bullet> ( <tile> <tie> <points> [ <unit> ] | <points> [ <unit> ] <tie> <tile> ) <ending>`
///
/// `AEIOT 1` and `1 AEIOT`, but also the titles `TABLE 2` and `2 PLAYERS`.
pub(super) fn run(input: &str) -> Parsed<'_, TileGroup<'_>> {
    let is_title = |text: &str| is_capitalised(text) && text.matches(char::is_uppercase).count() == 1;
    let string = || verify(tile, |tile| !is_title(&tile.text));
    let tie = || alt((link, mark, spaces1));
    let worth = || terminated(usual_points, unit);
    let forms = alt((
        separated_pair(string(), tie(), worth()).map(|(string, points)| TileGroup::letters_first(vec![string], points)),
        separated_pair(worth(), tie(), string()).map(|(points, string)| TileGroup::points_first(points, vec![string])),
    ));
    delimited(bullet, forms, ending).parse(input)
}

/// `<counts> ::= <bullet> ( <digits> <tiles-unit> <link> <tiles> | <tiles> <tie> <digits> <tiles-unit> ) <ending>`
pub(super) fn counts(input: &str) -> Parsed<'_, TileGroup<'_>> {
    let number = || terminated(points, (spaces, tiles_unit));
    let forms = alt((
        separated_pair(number(), link, tiles).map(|(count, tiles)| TileGroup::points_first(count, tiles)),
        separated_pair(short_tiles, alt((link, mark, spaces1)), number()).map(letters_first),
    ));
    delimited(bullet, forms, ending).parse(input)
}

/// `<tally> ::= <bullet> <tallied> { ( <mark> | <spaces1> ) <tallied> } <ending>`, which needs a heading to say what it
/// is.
pub(super) fn tally(input: &str) -> Parsed<'_, Vec<TileGroup<'_>>> {
    let counted = separated_pair(tile, (spaces, one_of("×x-–"), spaces), digits);
    let group = counted.map(|(tile, count)| TileGroup::letters_first(vec![tile.single()], count));
    delimited(bullet, separated_list1(alt((mark, spaces1)), group), ending).parse(input)
}

/// `<foreign-group> ::= <bullet> ( <points> " " <letters> <link> <tiles> | <tiles> <link> <points> " " <letters> )
/// <ending>`
///
/// The word may mean points, in a language that is not known. With a capital it is more likely a name.
pub(in crate::letters) fn foreign_group(input: &str) -> Parsed<'_, TileGroup<'_>> {
    let word = || verify(letters, |word: &str| !word.starts_with(char::is_uppercase));
    let worth = || terminated(usual_points, (spaces, word()));
    let are_tiles = |tiles: &[Tile<'_>]| tiles.iter().all(|tile| is_short(&tile.text) || is_blank(&tile.text));
    let forms = alt((
        separated_pair(worth(), link, verify(tiles, are_tiles))
            .map(|(points, tiles)| TileGroup::points_first(points, tiles)),
        separated_pair(verify(tiles, are_tiles), link, worth()).map(letters_first),
    ));
    delimited(bullet, forms, ending).parse(input)
}

/// `<wrapped> ::= <bullet> <tiles> <ending>`: more letters for the group above.
pub(super) fn wrapped(input: &str) -> Parsed<'_, Vec<Tile<'_>>> {
    delimited(bullet, short_tiles, ending).parse(input)
}

/// `<groups> ::= <group> { <spaces> [ <mark> ] <group> }`
fn groups(input: &str) -> Parsed<'_, Vec<TileGroup<'_>>> {
    // Only a link marks a later group on the line: in `2: D, 5, G` the 5 is a mistake.
    let before_group = (spaces, opt(mark), peek((points, unit, link)));
    separated_list1(before_group, group).parse(input)
}

/// `<group> ::= <worth> ( <link> [ <tiles> ] | ( <mark> | <spaces1> ) <tiles> )`
fn group(input: &str) -> Parsed<'_, TileGroup<'_>> {
    let (rest, points) = worth(input)?;
    let listed = alt((preceded(link, tiles), preceded(alt((mark, spaces1)), short_tiles)));
    let to_follow = (link, eof).map(|_| TileGroup { points, tiles: Vec::new(), order: Order::PointsAbove });
    alt((listed.map(|tiles| TileGroup::points_first(points, tiles)), to_follow)).parse(rest)
}

/// `<worth> ::= ( <points> | /["']/ <points> /["']/ | "(" <points> <unit> ")" ) [ <unit> [ " each" | " chacune" ] ]`
fn worth(input: &str) -> Parsed<'_, &str> {
    let in_quotes = delimited(one_of("\"'"), points, one_of("\"'"));
    let in_parentheses = delimited(char('('), points, (spaces, points_word, char(')')));
    let each = opt((spaces1, keyword(&["each", "chacune"])));
    terminated(alt((points, in_quotes, in_parentheses)), opt((spaces, points_word, each))).parse(input)
}

/// Tiles that cannot be the words of a remark.
fn short_tiles(input: &str) -> Parsed<'_, Vec<Tile<'_>>> {
    verify(tiles, |tiles: &[Tile<'_>]| tiles.iter().all(|tile| is_short(&tile.text))).parse(input)
}

/// `<blanks> ::= <digits> " " <blank> <words> <points> <words> | <points> [ <unit> ] <link> <digits> " " <blank>
/// <words>`
fn blanks(input: &str) -> Parsed<'_, TileGroup<'_>> {
    let words = || take_till(|c: char| c.is_ascii_digit());
    let counted = || {
        let noun = opt((keyword(&["lettre", "lettres", "tuile", "tuiles"]), spaces1));
        separated_pair(whole_number, (spaces1, noun), keyword(BLANK_WORDS))
            .map(|(count, blank)| vec![Tile::new(blank).single().counted(count)])
    };
    let count_first = separated_pair(counted(), words(), points).map(|(blank, points)| (points, blank));
    let points_first = separated_pair(points, (unit, link), counted());
    terminated(alt((count_first, points_first)), words())
        .map(|(points, blank)| TileGroup::points_first(points, blank))
        .parse(input)
}

/// `<sentence> ::= <tile> ( " is worth " | " worth " | " vaut " | " scores " ) <points> [ <unit> ] [ <count> ]`
fn sentence(input: &str) -> Parsed<'_, TileGroup<'_>> {
    let subject = alt((quoted, preceded(not(keyword(&["is"])), verify(tile, is_key))));
    let verb = (spaces, opt((keyword(&["is"]), spaces1)), keyword(VERBS), spaces1);
    (subject, preceded(verb, points), preceded(unit, opt(count)))
        .map(|(tile, points, count)| TileGroup::letters_first(vec![Tile { count, ..tile }], points).keyed())
        .parse(input)
}

/// `<row> ::= [ "|" ] ( <tiles> "|" <points> [ <unit> ] | <points> [ <unit> ] "|" <tiles> ) [ "|" ]`
fn row(input: &str) -> Parsed<'_, TileGroup<'_>> {
    let bar = || (spaces, char('|'), spaces);
    let worth = || terminated(points, unit);
    let tiles_first = separated_pair(tiles, bar(), worth()).map(letters_first);
    let points_first =
        separated_pair(worth(), bar(), tiles).map(|(points, tiles)| TileGroup::points_first(points, tiles));
    delimited(opt(bar()), alt((tiles_first, points_first)), opt(bar())).parse(input)
}

/// `<keyed-group> ::= <tiles> <tie> <points> [ <unit> ]`
///
/// The less punctuation there is around the keys, the less they are allowed to look like words: `Set 2` is a title.
fn keyed_group(input: &str) -> Parsed<'_, TileGroup<'_>> {
    let are_plain = |tiles: &[Tile<'_>]| {
        tiles.iter().all(|tile| is_short(&tile.text) || is_blank(&tile.text) || tile.form == TileForm::Single)
    };
    let all_quoted = (many1_count((quoted, spaces, opt(mark))), not(tile));
    let is_one_key = |tiles: &[Tile<'_>]| matches!(tiles, [only] if is_key(only));
    let keys = alt((
        terminated(alt((preceded(peek(all_quoted), tiles), verify(tiles, are_plain))), alt((link, mark, spaces1))),
        terminated(verify(tiles, is_one_key), alt((link, mark))),
    ));
    terminated((keys, points), unit).map(letters_first).parse(input)
}

fn is_key(tile: &Tile<'_>) -> bool {
    !is_long(&tile.text) || is_blank(&tile.text)
}

/// In a line, a long string is not a key: it is a run, or a mistake.
fn letters_first<'a>((tiles, points): (Vec<Tile<'a>>, &'a str)) -> TileGroup<'a> {
    let group = TileGroup::letters_first(tiles, points);
    if group.only_tile().is_some_and(is_key) { group.keyed() } else { group }
}

/// `two points: D, G`, which is accepted so that the error can point at `two`. `Edition: B` is a title.
fn worded_group(input: &str) -> Parsed<'_, TileGroup<'_>> {
    let word = take_till1(|c| is_space(c) || c == ':');
    let letters = verify(tiles, |tiles: &[Tile<'_>]| tiles.iter().all(|tile| is_one_letter(&tile.text)));
    let parts = (word, unit, preceded((spaces, char(':'), spaces), letters));
    verify(parts, |(word, unit, letters)| unit.is_some() || letters.len() > 1 || !is_long(word))
        .map(|(word, _, letters)| TileGroup::points_first(word, letters))
        .parse(input)
}

/// `<bullet> ::= [ ( "-" | "*" | "–" ) <spaces1> | "•" <spaces> ]`
pub(in crate::letters) fn bullet(input: &str) -> Parsed<'_, ()> {
    opt(alt((preceded(one_of("-*–"), spaces1), preceded(char('•'), spaces)))).map(drop).parse(input)
}

/// `<link> ::= <spaces> ( ":" | "：" | "=>" | "->" | "=" | /[-–—→]/ ) <spaces>`, where a dash is not a minus sign.
pub(super) fn link(input: &str) -> Parsed<'_, &str> {
    let dash = recognize((one_of("-–—→"), peek(alt((spaces1, letters)))));
    delimited(spaces, alt((tag("=>"), tag("->"), tag(":"), tag("："), tag("="), dash)), spaces).parse(input)
}

/// `<mark> ::= <spaces> ( "," | ";" ) <spaces>`
fn mark(input: &str) -> Parsed<'_, &str> {
    delimited(spaces, recognize(one_of(",;")), spaces).parse(input)
}

/// `<ending> ::= { <space> | "," | ";" | "." }`, and the end of the line.
fn ending(input: &str) -> Parsed<'_, &str> {
    terminated(trailing, eof).parse(input)
}

fn trailing(input: &str) -> Parsed<'_, &str> {
    take_while(|c| is_space(c) || matches!(c, ',' | ';' | '.')).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::SyntaxError;

    fn read(text: &str) -> String {
        let show = |group: &TileGroup<'_>| {
            format!("{}={}", group.points, group.tiles.iter().map(|tile| &*tile.text).collect::<Vec<_>>().join(","))
        };
        line(text).unwrap().1.iter().map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn points_come_first_or_last() {
        for text in [
            "2: D G",
            "- 2 points : « D », « G »,",
            "(2 points)-D, G",
            "'2' => [D, G]",
            "2 pts each D G.",
            "| D, G | 2 |",
            "2 | D G",
            "D, G = 2 points",
            "D G 2",
            "2 очка: D, G",
            "D, G — 2点",
        ] {
            assert_eq!(read(text), "2=D,G", "{text}");
        }
        for text in ["- \"ch\" is worth 5 points.", "ch vaut 5", "ch,5", "ch: 5"] {
            assert_eq!(read(text), "5=ch", "{text}");
        }
    }

    #[test]
    fn a_line_may_hold_several_groups() {
        assert_eq!(read("1: A, E; 2: D 3:"), "1=A,E 2=D 3=");
        assert_eq!(read("A 1, B 3"), "1=A 3=B");
    }

    #[test]
    fn blanks_are_counted_in_words() {
        assert_eq!(read("2 blank tiles (scoring 0 points)"), "0=blank");
        assert_eq!(read("0 points: 2 jokers"), "0=jokers");
    }

    #[test]
    fn bad_points_are_left_to_the_evaluator() {
        assert_eq!(["-1: A", "2,5: D", "two points: D"].map(read), ["-1=A", "2,5=D", "two=D"]);
    }

    #[test]
    fn prose_is_no_line() {
        for text in ["Set 2", "Edition: B", "2 players or more", "Bingo scores 50 points", "'b' is wo rth 3", "AEIOT 1"]
        {
            assert!(matches!(line(text), Err(nom::Err::Error(_))), "{text}");
        }
        assert_eq!(line("2: D, 5, G").unwrap_err(), SyntaxError::failure("5, G", Expected::LetterOrEndOfLine));
    }

    #[test]
    fn a_run_is_no_title_and_is_worth_little() {
        assert_eq!(
            ["AEIOT 1", "- aeiot: 10 points", "1 AEIOT", "Table 2", "2 Players", "RULES 2024"]
                .map(|text| run(text).is_ok()),
            [true, true, true, false, false, false]
        );
    }
}
