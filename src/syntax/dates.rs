//! Dates and times of day, whose digits must not be mistaken for marks or cards.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, one_of};
use nom::combinator::{not, opt, recognize, verify};
use nom::multi::many_m_n;
use nom::sequence::{delimited, terminated};

use super::text::is_space;
use super::tokens::{digits, keyword, letters, spaces, spaces1};
use super::{Parsed, whole};

/// The words of `text` that are not dates, joined by spaces.
pub(crate) fn undated(text: &str) -> String {
    text.split(is_space).filter(|word| !word.is_empty() && !is_date(word)).collect::<Vec<_>>().join(" ")
}

/// A date, a time, `2026` or `2025-26`: digits that are common in titles.
fn is_date(word: &str) -> bool {
    let years = recognize((year, opt((one_of("-/–"), digits))));
    let clock = verify(time, |time: &str| time.contains(':'));
    whole(alt((numeric_date, years, clock)), word.trim_matches(|c: char| ",;.():".contains(c))).is_some()
}

/// `<numeric-date> ::= <year> <point> <day> <point> <day> | <day> <point> <day> <point> ( <year> | <digit> <digit> )`,
/// where one of the two days can be a month.
pub(crate) fn numeric_date(input: &str) -> Parsed<'_, &str> {
    let point = || one_of("-/.");
    let day_and_month = || verify((day, point(), day), |&(one, _, other)| one.min(other) <= 12);
    let short_year = verify(digits, |year: &str| year.len() == 2);
    let year_first = recognize((year, point(), day_and_month()));
    alt((year_first, recognize((day_and_month(), point(), alt((year, short_year)))))).parse(input)
}

/// `<year> ::= ( "19" | "20" ) <digit> <digit>`
pub(crate) fn year(input: &str) -> Parsed<'_, &str> {
    verify(digits, |year: &str| year.len() == 4 && (year.starts_with("19") || year.starts_with("20"))).parse(input)
}

/// `<day> ::= <digit> [ <digit> ]`, from 1 to 31.
pub(crate) fn day(input: &str) -> Parsed<'_, u8> {
    let number = verify(digits, |day: &str| day.len() <= 2).map_opt(|day: &str| day.parse().ok());
    verify(number, |day| (1..=31).contains(day)).parse(input)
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

/// `<half> ::= <spaces> /[aApP]/ ( "." <spaces> /[mM]/ [ "." ] | /[mM]/ )`
fn half(input: &str) -> Parsed<'_, &str> {
    let dotted = delimited((char('.'), spaces), one_of("mM"), (not(letters), opt(char('.'))));
    recognize((spaces, one_of("aApP"), alt((dotted, terminated(one_of("mM"), not(letters)))))).parse(input)
}

/// `<at> ::= ( "at" | "à" | "um" ) <spaces1>`, between a date and a time.
pub(crate) fn at(input: &str) -> Parsed<'_, &str> {
    terminated(keyword(&["at", "a", "um"]), spaces1).parse(input)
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
