//! Scores as people and spreadsheets write them.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{eof, opt, recognize, verify};
use nom::multi::many_m_n;
use nom::sequence::terminated;

use super::tokens::{digits, keyword, points_unit, spaces, whole_number};
use super::{Parsed, whole};

/// Numbers must be below this limit. It is far above any score, and low enough that sums do not overflow.
const LARGEST: u64 = 1_000_000_000_000_000;

/// `<number> ::= <whole> [ ",0" | ",00" ] <number-unit> | <scientific>`, if that is all of `text`.
pub(crate) fn number(text: &str) -> Option<u64> {
    // This runs for every cell, so first check for the digit that every form starts with.
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let suffix = recognize((opt(alt((tag(",00"), tag(",0")))), unit));
    let plain = terminated(whole_number, alt((eof, suffix)));
    whole(plain, text).or_else(|| whole(scientific, text)).filter(|&number| number < LARGEST)
}

/// A sum, which may have thousands separators: `1,234` or `1 234`.
pub(crate) fn grouped_number(text: &str) -> Option<u64> {
    let group = (one_of(",. '\u{a0}\u{202f}"), verify(digits, |group: &str| group.len() == 3));
    let grouped = recognize((verify(digits, |first: &str| first.len() <= 3), many_m_n(1, 4, group)));
    number(text)
        .or_else(|| whole(terminated(grouped, unit), text)?.replace(|c: char| !c.is_ascii_digit(), "").parse().ok())
}

/// Parses a number such as `1.35E+02`, but only if every digit is written: `1.4E+02` may have been rounded.
fn scientific(input: &str) -> Parsed<'_, u64> {
    let value = |(first, _, others, _, _, power): (&str, _, &str, _, _, u64)| {
        let (kept, dropped) = others.split_at_checked(usize::try_from(power).ok()?)?;
        dropped.bytes().all(|digit| digit == b'0').then(|| [first, kept].concat().parse().ok())?
    };
    (digits, opt(char('.')), take_while(|c: char| c.is_ascii_digit()), one_of("eE"), opt(char('+')), whole_number)
        .map_opt(value)
        .parse(input)
}

/// `<number-unit> ::= [ <spaces> ( <unit> | "pins" | "quilles" ) ] [ "." ]`
fn unit(input: &str) -> Parsed<'_, ()> {
    (opt((spaces, alt((points_unit, keyword(&["pins", "quilles"]))))), opt(char('.'))).map(drop).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_whole_however_it_is_printed() {
        for text in ["135", "135.0", "135,00", "135 pts.", "135pins", "1.35E+02"] {
            assert_eq!(number(text), Some(135), "{text}");
        }
        for text in ["", "135.5", "1.000", "1.4E+02", "-1", "13S", "1 35", "1000000000000000"] {
            assert_eq!(number(text), None, "{text}");
        }
    }

    #[test]
    fn only_a_sum_has_thousands() {
        assert_eq!(["1,234", "1 234 567", "12,34"].map(grouped_number), [Some(1_234), Some(1_234_567), None]);
    }
}
