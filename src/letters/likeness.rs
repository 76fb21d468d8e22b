//! How much a piece of text looks like a table or a word. This is used to detect what a sheet holds.

use std::collections::HashSet;

use nom::Parser;

use super::ast::{Order, SectionScope, Tile, TileGroup};
use super::parse::line::{bullet, foreign_group};
use super::parse::shape::{TableLine, classify, split_comment};
use super::parse::tiles::{points, usual_points};
use super::parse::{self, starts_table_data};
use super::tile::{
    LONGEST_USUAL_TILE, has_small_letter, is_blank, is_capitalised, is_in_capitals, is_long, is_short, letters_of,
};
use crate::syntax::text::is_letter;
use crate::syntax::whole;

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

pub(crate) fn likeness(line: &str) -> Likeness {
    let (text, _) = split_comment(line);
    match classify(text) {
        TableLine::Groups(groups) => likeness_of_groups(text, &groups),
        TableLine::Run(run) if is_plausible_run(&run) => Likeness::Possible,
        TableLine::Counts(_) => Likeness::Possible,
        _ if foreign_group(text).is_ok() => Likeness::Possible,
        TableLine::Broken(_) | TableLine::MisshapenSentence => Likeness::Damaged,
        TableLine::Run(_) | TableLine::Misshapen | TableLine::Prose | TableLine::Empty => Likeness::None,
    }
}

/// `1 XXXXXXXXX` is a numbered game that is cut short.
fn is_plausible_run(run: &TileGroup<'_>) -> bool {
    let string = &run.tiles[0].text;
    let mut seen = HashSet::new();
    is_in_capitals(string) && (run.order == Order::LettersFirst || letters_of(string).all(|letter| seen.insert(letter)))
}

fn likeness_of_groups(text: &str, groups: &[TileGroup<'_>]) -> Likeness {
    let tiles = || groups.iter().flat_map(|group| &group.tiles).map(|tile| &*tile.text);
    let starts_with_points = (bullet, points).parse(text).is_ok();
    let has_table_signs = text.contains("point") || text.contains(['|', '«', '"', '[']);
    let may_be_name = !starts_with_points && !has_table_signs && tiles().any(is_capitalised);
    let has_bad_points = groups.iter().any(|group| whole(points, group.points).is_none());
    let may_be_one_word = tiles().count() == 1 && tiles().all(|tile| !is_short(tile) && has_small_letter(tile));
    if may_be_name {
        Likeness::None
    } else if has_bad_points || tiles().next().is_none() {
        Likeness::Damaged
    } else if has_table_signs || (starts_with_points && !may_be_one_word) {
        Likeness::Plain
    } else {
        Likeness::Possible
    }
}

/// Whether `head`, which may be cut short, starts data that is mostly letters and points.
pub(crate) fn starts_table(head: &str) -> bool {
    // `{"Ana": {"score": 90}}` and `[["Bo", 150]]` are bowlers.
    let is_mapping = parse::starts_mapping(head);
    is_mostly_tiles(head, |scope, group| {
        let has_no_name =
            group.tiles.iter().all(|tile| is_short(&tile.text) || is_blank(&tile.text) || is_in_capitals(&tile.text));
        (is_mapping && scope.stated.is_none()) || (has_no_name && whole(usual_points, group.points).is_some())
    })
}

/// Like [`starts_table`], for data that is said to be a table, so its points may be of any size.
pub(crate) fn may_start_table(head: &str) -> bool {
    is_converted(head) || is_mostly_tiles(head, |_, _| true)
}

/// Whether it all looks like a converted table: keys in lower case, which may be long, each with its points.
fn is_converted(head: &str) -> bool {
    if !head.starts_with('{') || head[1..].contains(['{', '[']) {
        return false;
    }
    let is_key = |tile: &Tile<'_>| !tile.text.contains(|c: char| c.is_uppercase() || c.is_ascii_digit() || c == ' ');
    let is_pair = |group: &&TileGroup<'_>| group.tiles.iter().all(is_key) && whole(points, group.points).is_some();
    let pairs = parse::table(head).groups.iter().filter(is_pair).count();
    pairs > 0 && pairs == head.matches(':').count()
}

fn is_mostly_tiles(head: &str, has_points: impl Fn(SectionScope<'_>, &TileGroup<'_>) -> bool) -> bool {
    if !starts_table_data(head) {
        return false;
    }
    let document = parse::table(head);
    let count_tiles = |(section, groups): (usize, &[TileGroup<'_>])| {
        let scope = document.sections[section].scope;
        groups.iter().filter(|group| has_points(scope, group) && is_letters_and_points(group)).count()
    };
    2 * document.filled_sections().map(count_tiles).sum::<usize>() > document.groups.len()
}

/// Not `"1": "X7/9-"`, which is a numbered game, nor `"Anna": 150`, which is a bowler.
fn is_letters_and_points(group: &TileGroup<'_>) -> bool {
    let has_marks = |tile: &Tile<'_>| tile.text.contains(|c: char| c.is_ascii_digit() || c == '/');
    let is_run = |key: &Tile<'_>| is_in_capitals(&key.text) && whole(usual_points, group.points).is_some();
    let is_name = |key: &Tile<'_>| {
        group.order == Order::LettersFirst && is_long(&key.text) && !is_blank(&key.text) && !is_run(key)
    };
    whole(points, group.points).is_some() && !group.tiles.iter().any(|tile| has_marks(tile) || is_name(tile))
}

/// Whether a field of a row may be one tile, with room for an accent or for brackets around a digraph.
pub(crate) fn is_tile(text: &str) -> bool {
    let is_brief = text.chars().count() <= LONGEST_USUAL_TILE + 1;
    text == "blank" || (is_brief && text.chars().all(|c| is_letter(c) || "?[]·".contains(c)))
}

/// Whether `text` has the shape of one word.
pub(crate) fn is_word(text: &str) -> bool {
    text.contains(is_letter) && text.chars().all(|c| is_letter(c) || "[]()·".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_more_or_less_like_a_table() {
        for (expected, lines) in [
            (Likeness::Plain, &["1: A, E", "2: DG # two", "- \"a\" is worth 1 point.", "| A | 1 |"][..]),
            (Likeness::Possible, &["cat = 5", "1: cat", "A 1", "AEIOT 1"]),
            (Likeness::Damaged, &["2: D, 5, G", "3:", "two: D", "- \"a\" is worth 1 piont."]),
            (Likeness::None, &["", "Ana: 5", "ANNA 150", "quiz = 22", "Letter values"]),
        ] {
            lines.iter().for_each(|line| assert_eq!(likeness(line), expected, "{line}"));
        }
    }

    #[test]
    fn a_mapping_is_a_table_by_most_of_its_pairs() {
        for head in [r#"{"1": ["A", "E"], "2": ["D"#, r#"{"AEIOT": 1, "BCMP": 3}"#, "t = [1 => ['A']]"] {
            assert!(starts_table(head), "{head}");
        }
        for head in [r#"{"ANNA": 150}"#, r#"{"1": "X7/9-"}"#, r#"{"name": "Ana", "score": 9}"#, "[1, 2]", "1: A"] {
            assert!(!starts_table(head), "{head}");
        }
    }

    #[test]
    fn a_converted_table_may_have_long_tiles_alone() {
        assert!(may_start_table(r#"{"a": 1, "chll": 500}"#));
        assert!(!may_start_table(r#"{"letter": "a", "points": 1}"#));
    }

    #[test]
    fn a_field_may_be_a_tile() {
        assert_eq!(["A", "[CH]", "L·L", "blank", "Maria", "A1"].map(is_tile), [true, true, true, true, false, false]);
    }
}
