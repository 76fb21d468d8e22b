//! Whether a line is part of a table, or else how much it resembles one.
//! A closer resemblance gets a more severe finding.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::char;
use nom::combinator::{not, opt, verify};

use super::line::{VERBS, bullet, counts, line, link, run};
use super::tiles::{points, quoted, tile, usual_points};
use crate::diagnostic::closest;
use crate::letters::ast::{Order, TileGroup};
use crate::letters::tile::{is_in_capitals, is_long, is_one_letter, is_short};
use crate::syntax::text::{is_letter, skip_spaces, starts_comment, trim};
use crate::syntax::tokens::{digits, keyword, letters, points_unit, spaces};
use crate::syntax::{Expected, SyntaxError, whole};

/// `- "a" is worth 1 point.` has five words, and a mistake adds one or two. A longer sentence is prose.
pub(super) const LONGEST_SENTENCE: usize = 7;

#[derive(Debug)]
pub(in crate::letters) enum TableLine<'a> {
    Groups(Vec<TileGroup<'a>>),
    /// Either a run with its points or a title. Only the other lines can show which.
    Run(TileGroup<'a>),
    /// How many there are of some tiles.
    Counts(TileGroup<'a>),
    /// Clearly a line of the table, with a mistake in it.
    Broken(SyntaxError<'a>),
    /// A sentence about a tile, with a mistake in it or extra words.
    MisshapenSentence,
    /// It resembles one of the other kinds of table line.
    Misshapen,
    Prose,
    /// Nothing but a rule, a fence or a comment.
    Empty,
}

pub(super) struct WrittenLine<'a> {
    pub(super) indent: usize,
    pub(super) text: &'a str,
    pub(super) comment: &'a str,
    pub(super) line: TableLine<'a>,
}

impl<'a> WrittenLine<'a> {
    /// `None` if it holds nothing.
    pub(super) fn new(whole_line: &'a str) -> Option<Self> {
        let (text, comment) = split_comment(whole_line);
        let indent = whole_line.len() - skip_spaces(whole_line).len();
        match classify(text) {
            TableLine::Empty if comment.is_empty() => None,
            line => Some(Self { indent, text, comment, line }),
        }
    }
}

/// A line's text and its comment, each without the spaces around it. A `#` that is listed among tiles is the blank.
pub(in crate::letters) fn split_comment(line: &str) -> (&str, &str) {
    let is_listed = |at: usize| {
        let (before, after) = (trim(&line[..at]), &line[at + 1..]);
        !before.is_empty() && (after.starts_with(',') || (before.ends_with(',') && trim(after).is_empty()))
    };
    // In `1 poi#t: A, E` it is a mistake, and a comment would hide the letters.
    let first_colon = line.find(':');
    let is_in_unit = |at: usize| {
        let rest_of_word = line[at + 1..].trim_start_matches(is_letter);
        line[..at].ends_with(is_letter) && first_colon == Some(line.len() - skip_spaces(rest_of_word).len())
    };
    let is_comment = |&at: &usize| {
        let is_in_address = line[at..].starts_with('/') && line[..at].ends_with(':');
        starts_comment(&line[at..]) && !is_listed(at) && !is_in_unit(at) && !is_in_address
    };
    let start = line.match_indices(['#', '/']).map(|(at, _)| at).find(is_comment);
    let (text, comment) = line.split_at(start.filter(|_| !is_blank_line(trim(line))).unwrap_or(line.len()));
    (trim(text), trim(comment.trim_start_matches(['#', '/'])))
}

/// `0 points: #` or `# 0`, where the sign is the blank.
fn is_blank_line(text: &str) -> bool {
    let is_blank =
        |group: &TileGroup<'_>| group.points == "0" && group.only_tile().is_some_and(|tile| tile.text == "#");
    line(text).is_ok_and(|(_, groups)| groups.iter().any(is_blank))
}

/// What a line without its comment is.
pub(in crate::letters) fn classify(text: &str) -> TableLine<'_> {
    if !text.contains(|c: char| c.is_alphanumeric() || c == '?') || text.starts_with("```") {
        return TableLine::Empty;
    }
    let is_in_runs = |run: &TileGroup<'_>| run.order == Order::PointsFirst && is_in_capitals(&run.tiles[0].text);
    match line(text) {
        Ok((_, groups)) => TableLine::Groups(groups),
        Err(_) if let Ok((_, group)) = counts(text) => TableLine::Counts(group),
        Err(_) if let Ok((_, run)) = verify(run, is_in_runs).parse(text) => TableLine::Run(run),
        Err(nom::Err::Failure(error)) if is_broken(text) => TableLine::Broken(error),
        Err(_) if is_broken(text) => TableLine::Broken(SyntaxError { at: text, expected: Expected::Group }),
        Err(_) => match run(text) {
            Ok((_, group)) => TableLine::Run(group),
            Err(_) if resembles_sentence(text) => TableLine::MisshapenSentence,
            Err(_) if resembles_group(text) || resembles_keyed_group(text) => TableLine::Misshapen,
            Err(_) => TableLine::Prose,
        },
    }
}

/// It opens as a group does, or is mostly lone letters and numbers.
fn is_broken(text: &str) -> bool {
    let opens_a_group = (bullet, points, spaces, alt((points_unit, tag(":"), tag("=>")))).parse(text).is_ok();
    let is_time = (points, char(':'), points).parse(text).is_ok();
    let lone_letters = words(text).filter(|word| is_lone_letter(word)).count();
    let numbers = words(text).filter(|word| whole(digits, word).is_some()).count();
    let is_mostly_tiles = lone_letters > 0 && 2 * (lone_letters + numbers) > words(text).count();
    (opens_a_group && !is_time) || is_mostly_tiles
}

/// `- "a" is wo rth 1 point.`: a sentence has a tile, a verb and points, and after one mistake two of them remain.
fn resembles_sentence(text: &str) -> bool {
    let opens_with_quoted_tile = (bullet, verify(quoted, |tile| !is_long(&tile.text))).parse(text).is_ok();
    if !opens_with_quoted_tile && words(text).count() > LONGEST_SENTENCE {
        return false;
    }
    let has_tile = opens_with_quoted_tile || words(text).next().is_some_and(is_lone_letter);
    let has_verb = words(text).any(|word| whole(keyword(VERBS), word).is_some());
    let has_unit = words(text).any(|word| whole((opt(digits), points_unit), word).is_some());
    let has_points = has_unit && text.contains(|c: char| c.is_ascii_digit());
    [has_tile, has_verb, has_points].into_iter().filter(|&has| has).count() >= 2
}

/// `5 piont: ch`, or `1 AEIOU LN` and `l: AEIOU`, which lack a link or points.
fn resembles_group(text: &str) -> bool {
    let near_unit = verify(letters, |word: &str| closest(word, ["point", "points"]).is_some());
    let has_mistyped_unit = (bullet, points, spaces, near_unit).parse(text).is_ok();
    let has_points = words(text).next().is_some_and(|word| usual_points(word).is_ok());
    let may_have_had_points = |(_, (_, head, _)): (_, (_, &str, _))| {
        head.chars().nth(2).is_none() || words(head).any(|word| whole(points_unit, word).is_some())
    };
    let has_link = (bullet, take_till(|c| c == ':'), link).parse(text).is_ok_and(may_have_had_points);
    let ends_in_tiles = words(text).next_back().is_some_and(|word| is_in_capitals(word) || is_lone_letter(word));
    has_mistyped_unit || ((has_points || has_link) && ends_in_tiles)
}

/// `a: one`, `a1`, `= 1`, `AEI0T 1` or `AEIOT 1, LN 2`. Not `v2`, which is a version.
fn resembles_keyed_group(text: &str) -> bool {
    let is_brief = words(text).count() <= 2;
    let key = verify(tile, |tile| is_short(&tile.text));
    let tie = alt((link.map(drop), (spaces, digits).map(drop)));
    let opens_with_key = (bullet, not((char('v'), digits)), key, tie).parse(text).is_ok();
    let has_lost_its_key = whole((bullet, opt(link), usual_points), text).is_some();
    let mut numbers = text.split(|c: char| !c.is_ascii_digit());
    let has_runs = is_in_capitals(text) && numbers.any(|number| usual_points(number).is_ok());
    let has_several_runs = has_runs && text.contains([',', ';']);
    has_lost_its_key || has_several_runs || (is_brief && (opens_with_key || has_runs))
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !is_letter(c) && !c.is_ascii_digit()).filter(|word| !word.is_empty())
}

fn is_lone_letter(word: &str) -> bool {
    is_one_letter(word) && word.starts_with(is_letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_sign_starts_no_comment() {
        assert_eq!(split_comment(" 10: Q ## rare "), ("10: Q", "rare"));
        assert_eq!(split_comment("Set #2"), ("Set #2", ""));
        assert_eq!(split_comment("0 points: # ×2"), ("0 points: # ×2", ""));
        for listed in ["0: A, #, B", "0: B, #", "0: #, B"] {
            assert_eq!(split_comment(listed), (listed, ""));
        }
        assert_eq!(split_comment("1: A, # vowels"), ("1: A,", "vowels"));
        assert_eq!(split_comment("0: ? # a"), ("0: ?", "a"));
    }

    #[test]
    fn a_mistake_in_the_word_before_the_colon_starts_no_comment() {
        for mistake in ["1 poi#t: A, E", "1 p#int : A, E"] {
            assert!(matches!(WrittenLine::new(mistake).unwrap().line, TableLine::Broken(_)), "{mistake}");
        }
        assert_eq!(split_comment("1: a#note: vowel"), ("1: a", "note: vowel"));
    }

    #[test]
    fn what_is_plainly_a_table_line_is_broken() {
        for text in ["2: D, 5, G", "3 points", "D, G", "1 piont: A, E", "1: [A, 5]"] {
            assert!(matches!(classify(text), TableLine::Broken(_)), "{text}");
        }
    }

    #[test]
    fn one_mistake_leaves_the_shape() {
        for text in ["- \"a\" is worth 1 piont.", "- \"b\" is wo rth 3 points.", "is worth 1 point", "q is worth ten"] {
            assert!(matches!(classify(text), TableLine::MisshapenSentence), "{text}");
        }
        for text in ["5 piont: ch", "1 AEIOU LN", "l: AEIOU", "one point: AEIOU", "a: one", "a1", "= 1", "AEI0T 1"] {
            assert!(matches!(classify(text), TableLine::Misshapen), "{text}");
        }
    }

    #[test]
    fn titles_and_remarks_are_prose() {
        for text in [
            "Letter values",
            "A table of points",
            "Version 2 (UK)",
            "v2",
            "TILE SET 2",
            "RULES 2024",
            "19:30",
            "NB: see below",
            "2 players or more",
            "In Norwegian the letter C is rare, and is worth 10 points.",
        ] {
            assert!(matches!(classify(text), TableLine::Prose), "{text}");
        }
    }
}
