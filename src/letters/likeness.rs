//! How much a piece of text looks like a table or a word, for those who must tell what a sheet holds.

use nom::Parser;

use super::ast::{Group, Order, Tile};
use super::parse::line::bullet;
use super::parse::shape::{Line, classify, split_comment};
use super::parse::tiles::{points, usual_points};
use super::parse::{self, starts_mapping};
use super::tile::{LONGEST_USUAL_TILE, has_small_letter, is_capitalised, is_in_capitals, is_long, is_short};
use crate::syntax::tokens::is_letter;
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
        Line::Groups(groups) => likeness_of_groups(text, &groups),
        Line::Run(run) if run.tiles.iter().all(|string| is_in_capitals(&string.text)) => Likeness::Possible,
        Line::Broken(_) | Line::MisshapenSentence => Likeness::Damaged,
        Line::Run(_) | Line::Misshapen | Line::Prose | Line::Empty => Likeness::None,
    }
}

fn likeness_of_groups(text: &str, groups: &[Group<'_>]) -> Likeness {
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

/// Whether `head`, which may be cut short, starts a mapping that is mostly letters and points.
pub(crate) fn starts_table(head: &str) -> bool {
    if !starts_mapping(head) {
        return false;
    }
    let groups = parse::table(head).groups;
    2 * groups.iter().filter(|group| is_letters_and_points(group)).count() > groups.len()
}

/// Not `"1": "X7/9-"`, which is a numbered game, nor `"Anna": 150`, which is a bowler.
fn is_letters_and_points(group: &Group<'_>) -> bool {
    let has_marks = |tile: &Tile<'_>| tile.text.contains(|c: char| c.is_ascii_digit() || c == '/');
    let is_run = |key: &Tile<'_>| is_in_capitals(&key.text) && whole(usual_points, group.points).is_some();
    let is_name = |key: &Tile<'_>| group.order == Order::LettersFirst && is_long(&key.text) && !is_run(key);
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
            (Likeness::Damaged, &["2: D, 5, G", "3:", "two: D", "- \"a\" is worth 1 pont."]),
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
    fn a_field_may_be_a_tile() {
        assert_eq!(["A", "[CH]", "L·L", "blank", "Maria", "A1"].map(is_tile), [true, true, true, true, false, false]);
    }
}
