//! The day that a written date falls on.
//!
//! Only ISO dates are put in order, so it never matters whether `6/1` is in January or in June.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{anychar, one_of};
use nom::combinator::{opt, verify};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded};

use crate::syntax::dates::time;
use crate::syntax::tokens::{digits, keyword, letters, plain, whole_number};
use crate::syntax::{Parsed, whole};

/// A date's words and numbers, without its time of day, its punctuation and its leading zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Day(String);

impl Day {
    /// `None` if `text` holds no more than a time.
    pub(super) fn of(text: &str) -> Option<Self> {
        whole(date, text).filter(|day| !day.0.is_empty())
    }

    fn with(mut self, part: Option<&str>) -> Self {
        if let Some(part) = part {
            self.0.push_str(&plain(part.trim_start_matches('0')));
            self.0.push(' ');
        }
        self
    }
}

/// `<date> ::= ( <time> | <digits> | <letters> | <any character> )*`
fn date(input: &str) -> Parsed<'_, Day> {
    let part = alt((time.map(|_| None), digits.map(Some), letters.map(Some), anychar.map(|_| None)));
    fold_many0(part, Day::default, Day::with).parse(input)
}

/// `<week> ::= [ "Week" | "Wk" | "W" ] [ "#" ] <whole> [ "th" ]`
pub(super) fn week_number(text: &str) -> Option<u64> {
    let word = (opt(keyword(&["week", "wk", "w", "semaine", "s"])), take_while(|c| " #.:".contains(c)));
    let ordinal = opt(keyword(&["st", "nd", "rd", "th"]));
    whole(delimited(word, verify(whole_number, |&week| week <= u32::MAX.into()), ordinal), text)
}

/// `<iso-date> ::= <year> "-" <month> "-" <day>`, whatever follows it.
pub(super) fn iso_date(text: &str) -> Option<(u64, u64, u64)> {
    let part = || preceded(one_of("-/"), whole_number);
    let (_, date) = (verify(whole_number, |&year| year >= 1000), part(), part()).parse(text).ok()?;
    Some(date)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_does_not_part_a_day() {
        let times =
            [" 19:01", " 19:25:03.250", " 7:05 PM", ", 11:59\u{202f}a.m.", " 19h05", " 20 h", " 7pm", " 7.05 pm"];
        for date in ["2026-01-06", "6/1/2026", "Tue 6 Jan", "06.01.26"] {
            for time in times {
                assert_eq!(Day::of(&format!("{date}{time}")), Day::of(date), "{date}{time}");
            }
            assert_eq!(Day::of(&format!("[19:01, {date}]")), Day::of(date));
        }
        assert_eq!(Day::of("2026-01-06T19:25:03"), Day::of("2026-01-06"));
    }

    #[test]
    fn neither_do_zeros_case_and_punctuation() {
        assert_eq!(Day::of("06/01/2026"), Day::of("6.1.2026"));
        assert_eq!(Day::of("6 Févr."), Day::of("6 fevr"));
    }

    #[test]
    fn other_dates_are_other_days() {
        for [one, other] in [["1/11", "11/1"], ["10 Jan", "1 Jan"], ["6.01", "6.02"], ["6 Apr", "7 Apr"], ["0", "1"]] {
            assert_ne!(Day::of(one), Day::of(other), "{one}");
        }
    }

    #[test]
    fn a_time_alone_is_no_day() {
        assert_eq!(["19:01", "7:05 PM", "", "\""].map(Day::of), [None, None, None, None]);
    }
}
