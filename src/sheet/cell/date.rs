//! Dates, in digits or with the name of a month.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, one_of};
use nom::combinator::{not, opt, recognize, verify};

use super::words::KnownWord;
use crate::syntax::dates::{at, day, numeric_date, time, year};
use crate::syntax::text::is_space;
use crate::syntax::tokens::{digits, letters};
use crate::syntax::{Parsed, SyntaxError, whole};

/// The length in bytes of the shortest date, such as `6 Jan` or `01-06`.
const SHORTEST: usize = 5;
const LONGEST: usize = 60;
/// The numbers that a spreadsheet keeps for the days from 1982 to 2064.
pub(super) const SERIALS: std::ops::Range<u32> = 30_000..60_000;

/// `<date> ::= [ <weekday> <date-gap> ] ( <numeric-date> | <day-first> | <month-first> )`
pub(crate) fn date(input: &str) -> Parsed<'_, &str> {
    let numbered = || (day, opt(known(KnownWord::Ordinal)), not(char(':')));
    let short_year = recognize((one_of("-/"), verify(digits, |year: &str| year.len() == 2)));
    let day_first = (numbered(), gap, beside, known(KnownWord::Month), opt(alt((recognize((gap, year)), short_year))));
    let month_first = (known(KnownWord::Month), gap, alt((year, recognize((numbered(), opt((gap, year)))))));
    recognize((beside, alt((numeric_date, recognize(day_first), recognize(month_first))))).parse(input)
}

/// `<moment> ::= [ <time> <date-gap> ] <date> <date-gap> [ <weekday> <date-gap> ]
/// [ [ <at> ] <time> <spaces> [ <zone> ] ]`
fn moment(input: &str) -> Parsed<'_, &str> {
    let zone = alt((letters, recognize((one_of("+-"), digits, opt((char(':'), digits))))));
    recognize((opt((time, gap)), date, gap, beside, opt((opt(at), time, take_while(is_space), opt(zone))))).parse(input)
}

/// An optional word that may go with a date: a weekday, `of` or `at`.
fn beside(input: &str) -> Parsed<'_, &str> {
    recognize(opt((known(KnownWord::BesideDate), gap))).parse(input)
}

fn gap(input: &str) -> Parsed<'_, &str> {
    take_while(|c| (is_space(c) && c != '\t') || ",.-/".contains(c)).parse(input)
}

fn known<'a>(kind: KnownWord) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError<'a>> {
    verify(letters, move |word: &str| kind.has(word))
}

/// `2026-01-06`, `6/1/26`, `6 Jan` or `Tue, January 6, 2026`, perhaps with a time of day.
pub(crate) fn is_date(text: &str) -> bool {
    (SHORTEST..=LONGEST).contains(&text.len())
        && text.contains(|c: char| c.is_ascii_digit())
        && whole(moment, text).is_some()
}

/// The date in a name such as `scores_2026-01-06`.
pub(crate) fn date_within(text: &str) -> Option<&str> {
    let starts = text.char_indices().filter(|&(at, _)| at == 0 || !text[..at].ends_with(char::is_alphanumeric));
    starts.take(64).find_map(|(at, _)| Some(date(&text[at..]).ok()?.1))
}

/// Whether `text` is a date, including a short one such as `1/13`. Use it only where marks are not possible.
pub(crate) fn is_day(text: &str) -> bool {
    is_date(text) || whole((day, char('/'), day), text).is_some()
}

/// Whether a frame's or a ball's cell holds a date or a date's serial number, as when a spreadsheet converts marks.
pub(crate) fn is_mangled_date(text: &str) -> bool {
    let padded = || alt((year, verify(digits, |part: &str| part.len() == 2)));
    let is_pair = || whole((padded(), one_of("-/."), padded()), text).is_some();
    text.len() >= SHORTEST && (is_pair() || is_date(text) || text.parse().is_ok_and(|day| SERIALS.contains(&day)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_has_many_spellings() {
        let digits = ["2026-01-06", "2026-01-06T19:01:00+01:00", "6/1/26", "06.01.2026 19:01", "19:30, 25.12.2026"];
        let words = ["6 Jan", "5-May-26", "Tue, août 6", "January 6th, 2026 at 7:30 pm", "1er mai", "Jan 2026"];
        for date in digits.into_iter().chain(words) {
            assert!(is_date(date), "{date}");
        }
    }

    #[test]
    fn scores_marks_and_names_are_no_dates() {
        let numbers = ["92/97/91", "25/28/30", "5/5/5", "9-9-9-9-", "7-10", "19:01", "150", "1.2.3", "555-12-1234"];
        for other in numbers.into_iter().chain(["Marc 2", "Jan 150", "Jan: X 7/ 9-", "s-2027-03-02-x1"]) {
            assert!(!is_date(other), "{other}");
        }
    }
}
