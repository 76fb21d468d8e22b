//! The date and time that a chat or a log puts before a line.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while, take_while1};
use nom::character::complete::{char, none_of, one_of, satisfy};
use nom::combinator::{not, opt, peek, recognize, rest, verify};
use nom::sequence::{delimited, preceded, terminated};

use crate::bowling;
use crate::sheet::cell::is_date;
use crate::syntax::dates::{at, numeric_date as date, time};
use crate::syntax::text::{is_invisible, is_letter, is_space};
use crate::syntax::tokens::{letters, spaces1};
use crate::syntax::{Parsed, whole};

/// `<stamp> ::= "[" <moment> "]" [ ":" ] [ <stamp-link> ] | <moment> <stamp-link>`, before something else. Gives the
/// moment.
pub(crate) fn stamp(input: &str) -> Parsed<'_, &str> {
    let closing = (char(']'), opt(char(':')), opt(link));
    let bracketed = delimited(char('['), verify(take_till1(|c| c == ']'), is_moment), closing);
    let bare = alt((
        terminated(date_and_time, link),
        terminated(verify(date, |date| !may_be_marks(date)), link),
        terminated(date, (link, peek(alt((name, scores))))),
        terminated(clock, (link, peek((name, verify(rest, |rest: &str| rest.contains(':')))))),
    ));
    // `2026-01-06 19:30: …` is one label, and not a stamp followed by the label `19:30`.
    let goes_on = (not(clock), peek(none_of(":=#")));
    let starts =
        (take_while(|c| is_space(c) || is_invisible(c)), peek(satisfy(|c| matches!(c, '0'..='9' | 'T' | '['))));
    // Marks with no spaces often start like a date, but have no space after them.
    let has_link = peek((take_till1(is_space), spaces1));
    delimited(starts, alt((bracketed, preceded(has_link, bare))), goes_on).parse(input)
}

/// `<stamp-link> ::= " " | " - "`. A tab separates cells, and is not a link.
fn link(input: &str) -> Parsed<'_, &str> {
    recognize((blanks, opt((one_of("-–—"), blanks, peek(alt((name, scores))))))).parse(input)
}

fn blanks(input: &str) -> Parsed<'_, &str> {
    take_while1(|c| is_space(c) && c != '\t').parse(input)
}

/// `<moment> ::= <cell.date> [ [ "," ] " " [ <at> ] <time> ] | <time> [ [ "," ] " " <numeric-date> ]`
fn is_moment(text: &str) -> bool {
    let time_first = recognize((clock, opt((opt(char(',')), blanks, date))));
    let is_in_words = is_date(text) && text.split(is_space).any(|word| name(word).is_ok());
    is_in_words || whole(alt((date_and_time, date, time_first)), text).is_some()
}

fn date_and_time(input: &str) -> Parsed<'_, &str> {
    let gap = opt((opt(char(',')), blanks, opt(at)));
    recognize((date, gap, clock, opt(char('Z')))).parse(input)
}

/// A time that is not a card, as `10h` is.
fn clock(input: &str) -> Parsed<'_, &str> {
    verify(time, |time: &str| !time.ends_with(['h', 'H']) && (time.contains(':') || !time.contains(' '))).parse(input)
}

/// Whether a date could be marks, as `9/9/90` is three frames. No game has a `.`, or starts as `2026-01-06` does.
fn may_be_marks(date: &str) -> bool {
    !date.contains('.') && date.find(['-', '/']) != Some(4)
}

/// A word that cannot be mistyped marks.
fn name(input: &str) -> Parsed<'_, &str> {
    let is_name = |word: &str| {
        word.chars().filter(|&c| is_letter(c) && !"xXfF".contains(c)).count() > 1 && !bowling::is_marks(word)
    };
    let initial = recognize((letters, char(':')));
    preceded(take_while(|c| "<@~*".contains(c)), alt((verify(letters, is_name), initial))).parse(input)
}

/// A number from 100 to 300, which is a score and not a frame.
fn scores(input: &str) -> Parsed<'_, &str> {
    verify(take_till1(|c| is_space(c) || c == ','), |field: &str| {
        field.parse().is_ok_and(|score: u16| (100..=300).contains(&score))
    })
    .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_is_cut_off() {
        for (before, moment) in [
            ("[12/8/26, 9:41 PM] ", "12/8/26, 9:41 PM"),
            ("\u{200e}[19:30, 25.12.2026] ", "19:30, 25.12.2026"),
            ("[6 Jan 2026] ", "6 Jan 2026"),
            ("12/8/26, 9:41\u{202f}PM - ", "12/8/26, 9:41\u{202f}PM"),
            ("6/1/26, 9:41 p. m. - ", "6/1/26, 9:41 p. m."),
            ("[6/1/26, 9:41:05 p.m.] ", "6/1/26, 9:41:05 p.m."),
            ("06/01/2026 à 21:41 - ", "06/01/2026 à 21:41"),
            ("[19:30] ", "19:30"),
            ("19:30 ", "19:30"),
            ("2026-12-25T19:30:05Z ", "2026-12-25T19:30:05Z"),
            ("2026-01-06 ", "2026-01-06"),
            ("9/9/26 ", "9/9/26"),
        ] {
            assert_eq!(stamp(&format!("{before}Ana: X")).ok(), Some(("Ana: X", moment)));
            assert!(moment == "19:30" || is_date(moment), "{moment}");
        }
    }

    #[test]
    fn marks_cards_and_labels_are_no_stamps() {
        for line in [
            "9/9/90 X X 81",
            "9-9-90 - 5 X",
            "9/9/90 XZ 81",
            "[X 9/9/90 X] = 9",
            "10h 9h Bo: 2c",
            "2026-01-06: X",
            "2026-01-06 19:30: X",
            "2026-01-06 19:30",
            "2026-01-06",
        ] {
            assert!(stamp(line).is_err(), "{line}");
        }
    }
}
