//! Dates and times of day, whose digits must not pass for marks or cards.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, one_of};
use nom::combinator::{not, opt, recognize};
use nom::multi::many_m_n;

use super::Parsed;
use super::tokens::{digits, is_space, keyword, letters, spaces};

/// The words of `text` that are no dates, a space apart.
pub(crate) fn undated(text: &str) -> String {
    text.split(is_space).filter(|word| !word.is_empty() && !is_date(word)).collect::<Vec<_>>().join(" ")
}

/// `2026-12-25`, `25/12/26`, `2026`, `2025-26` or `19:30`: digits that are common in titles.
fn is_date(word: &str) -> bool {
    let word = word.trim_matches(|c: char| ",;.():".contains(c));
    let groups: Vec<_> = word.split(['-', '/', '.', ':', '–']).take(4).collect();
    let is_number = |group: &&str| (1..=4).contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit());
    let is_year = |group: &str| group.len() == 4 && (group.starts_with("19") || group.starts_with("20"));
    match groups[..] {
        _ if !groups.iter().all(is_number) => false,
        [year] => is_year(year),
        [first, _] => is_year(first) || word.contains(':'),
        [first, _, last] => is_year(first) || is_year(last) || last.len() == 2,
        _ => false,
    }
}

/// `<time> ::= [ "T" ] ( <hour> [ "." <sixtieths> ] <half> | <clock> [ <half> ] )`
pub(crate) fn time(input: &str) -> Parsed<'_, &str> {
    let without_colon = recognize((hour, opt((char('.'), sixtieths)), half));
    recognize((opt(char('T')), alt((without_colon, recognize((clock, opt(half))))))).parse(input)
}

/// `<clock> ::= <hour> ":" <sixtieths> [ ":" <sixtieths> ] [ "." <digits> ] | <hour> "h" [ <sixtieths> ]`
fn clock(input: &str) -> Parsed<'_, &str> {
    let with_colons = recognize((hour, many_m_n(1, 2, (char(':'), sixtieths)), opt((char('.'), digits))));
    let french = recognize((hour, spaces, keyword(&["h"]), opt((spaces, sixtieths))));
    alt((with_colons, french)).parse(input)
}

/// `<hour> ::= <digit> [ <digit> ]`
fn hour(input: &str) -> Parsed<'_, &str> {
    take_while_m_n(1, 2, |c: char| c.is_ascii_digit()).parse(input)
}

/// `<sixtieths> ::= <digit> <digit>`: minutes or seconds.
fn sixtieths(input: &str) -> Parsed<'_, &str> {
    take_while_m_n(2, 2, |c: char| c.is_ascii_digit()).parse(input)
}

/// `<half> ::= ( "a" | "p" ) [ "." ] "m"`
fn half(input: &str) -> Parsed<'_, &str> {
    recognize((spaces, one_of("aApP"), opt((char('.'), spaces)), one_of("mM"), not(letters))).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_go_and_marks_stay() {
        assert_eq!(undated("Week  2026-01-06, (19:30) 25/12/26 2025-26 9- 7/ 3-4-5"), "Week 9- 7/ 3-4-5");
    }

    #[test]
    fn a_time_has_minutes_or_a_half_of_the_day() {
        let read = ["19:30:05: x", "7:30 pm x", "19h x", "7 Ana", "7:3"].map(|text| Some(time(text).ok()?.1));
        assert_eq!(read, [Some("19:30:05"), Some("7:30 pm"), Some("19h"), None, None]);
    }
}
