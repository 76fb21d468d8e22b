//! The numbers in a written date, and the week or the date in the name of a file or a worksheet.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{anychar, one_of};
use nom::combinator::{recognize, verify};
use nom::multi::fold_many0;

use super::date::{SERIALS, date_within, is_date};
use super::heading::pair_of_lanes;
use super::meaning::Meaning;
use super::words::{KnownWord, counted, is_numbering, month, words};
use crate::syntax::dates::{day, time, year};
use crate::syntax::text::plain;
use crate::syntax::tokens::{digits, letters};
use crate::syntax::{Parsed, number, whole};

/// A date, as far as its text alone determines it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WrittenDate {
    Plain {
        year: Option<u64>,
        month: u64,
        day: u64,
    },
    /// `6/1` or `6/1/26`, in which the month or the day may come first.
    Numbers(u64, u64, Option<u64>),
    /// The number that a spreadsheet keeps for a day.
    Serial(u64),
}

impl WrittenDate {
    /// Ignores weekdays, times and punctuation. The day need not exist.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let (numbers, named) = whole(parts, text)?;
        Some(match (named, &numbers[..]) {
            (Some(month), &[year @ 1000..10_000]) => Self::Plain { year: Some(year), month, day: 1 },
            (Some(month), &[day]) => Self::Plain { year: None, month, day },
            (Some(month), &[year @ 1000..10_000, day] | &[day, year]) => Self::Plain { year: Some(year), month, day },
            (None, &[year @ 1000..10_000, month, day]) => Self::Plain { year: Some(year), month, day },
            (None, &[first, second, year]) => Self::Numbers(first, second, Some(year)),
            (None, &[first @ ..=31, second @ ..=31]) => Self::Numbers(first, second, None),
            (None, &[all @ 19_000_101..21_000_101]) => {
                Self::Plain { year: Some(all / 10_000), month: all / 100 % 100, day: all % 100 }
            }
            (None, &[serial]) if u32::try_from(serial).is_ok_and(|day| SERIALS.contains(&day)) => Self::Serial(serial),
            _ => return None,
        })
    }
}

/// `<date-parts> ::= { <time> | <digits> | <letters> | <character> }`: its numbers, and the month that it names.
fn parts(input: &str) -> Parsed<'_, (Vec<u64>, Option<u64>)> {
    let of_word = |word| (None, month(&plain(word)).map(|month| month as u64));
    let part = alt((
        time.map(|_| (None, None)),
        digits.map(|digits: &str| (digits.parse().ok(), None)),
        letters.map(of_word),
        anychar.map(|_| (None, None)),
    ));
    let add = |(mut numbers, month): (Vec<u64>, Option<u64>), (number, named): (Option<u64>, Option<u64>)| {
        numbers.extend(number);
        // `mar.` is also Tuesday in French, so a later month name replaces an earlier one.
        (numbers, named.or(month))
    };
    fold_many0(part, Default::default, add).parse(input)
}

/// The week in `week4 (1)`, `scores-W04`, `Week Four` or `4th week`.
pub(crate) fn week_in_name(name: &str) -> Option<u64> {
    let mut words = words(name);
    words.retain(|word| word != "no");
    let is_week = |word: &str| word == "w" || KnownWord::Header(Meaning::Week).has(word);
    let count = |word: &str| number(word).or(counted(word).map(|count| count as u64)).filter(|&week| week < 1000);
    let is_day = |word: &String| word.len() < 3 && number(word).is_some();
    // `Week 9-22-26` and `Week 22 Sep` give the day on which they start.
    let starts_date = |after: &[String]| match after {
        [second, third] if is_day(second) && number(third).is_some() => true,
        [name, rest @ ..] => month(name).is_some() && !rest.first().is_some_and(is_day),
        [] => false,
    };
    (0..words.len()).find_map(|start| match &words[start..] {
        [word, own, after @ ..] if is_week(word) => count(own).filter(|_| !starts_date(after)),
        [own, ordinal, word, ..] if is_week(word) && KnownWord::Ordinal.has(ordinal) => count(own),
        _ => None,
    })
}

/// The date in `Oct 6`, `scores_2026_10_06`, `100626` or `scores 10-6`.
pub(crate) fn date_in_name(name: &str) -> Option<String> {
    let has_week = week_in_name(name).is_some();
    let name = name.replace('_', "-");
    // The numbers of a week, a lane or a season are not part of the date.
    let is_count = |word: &str| word.eq_ignore_ascii_case("w") || is_numbering(word);
    let is_counted = |word: &str| is_count(word) && (has_week || !KnownWord::Header(Meaning::Week).has(word));
    let count = recognize((verify(letters, is_counted), take_while(|c| " #-.".contains(c)), day));
    let part = alt((alt((season, count)).map(|_| " "), digits, letters, recognize(anychar)));
    let name = whole(fold_many0(part, String::new, |name, part| name + part), &name)?;
    let unspaced = || name.split(|c: char| !c.is_ascii_digit()).find_map(spaced);
    let short = || {
        let last = name[name.trim_end_matches(|c: char| c.is_ascii_digit() || "-.".contains(c)).len()..]
            .trim_matches(['-', '.']);
        let (one, _, other) = whole((day, one_of("-."), day), last)?;
        // `3-4` is a pair of lanes.
        (one.min(other) <= 12 && (pair_of_lanes(last).is_none() || last.starts_with('0'))).then(|| last.to_owned())
    };
    date_within(&name).map(str::to_owned).or_else(short).or_else(unspaced)
}

/// `<season> ::= <year> ( "-" | "–" ) ( <year> | <digit> <digit> )`, of two years in a row.
fn season(input: &str) -> Parsed<'_, &str> {
    let follows = |&(first, _, next): &(&str, char, &str)| {
        number(first).zip(number(next)).is_some_and(|(first, next)| (first + 1) % 100 == next % 100 && next > 12)
    };
    recognize(verify((year, one_of("-–"), digits), follows)).parse(input)
}

/// The date that the digits of `20261006`, `100626` or `1006` may be, with dashes in it.
fn spaced(digits: &str) -> Option<String> {
    let is_year = whole(year, digits.get(..4)?).is_some();
    let cuts: &[usize] = match digits.len() {
        8 if is_year => &[0, 4, 6, 8],
        8 => &[0, 2, 4, 8],
        6 => &[0, 2, 4, 6],
        4 if !is_year => &[0, 2, 4],
        _ => return None,
    };
    let date = cuts.windows(2).map(|cut| &digits[cut[0]..cut[1]]).collect::<Vec<_>>().join("-");
    let with_year = if digits.len() == 4 { format!("{date}-00") } else { date.clone() };
    is_date(&with_year).then_some(date)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_has_the_same_numbers_in_any_spelling() {
        let plain = ["2026-10-06T19:01:00+01:00", "Tue, October 6th, 2026 at 7:30 pm", "6. Oktober 2026", "20261006"];
        for text in plain {
            assert_eq!(WrittenDate::read(text), Some(WrittenDate::Plain { year: Some(2026), month: 10, day: 6 }));
        }
        assert_eq!(WrittenDate::read("[19:01, 06.10.26]"), Some(WrittenDate::Numbers(6, 10, Some(26))));
        assert_eq!(["19:01", "3", "Playoff"].map(WrittenDate::read), [None; 3]);
    }

    #[test]
    fn a_name_may_hold_a_week_or_a_date() {
        for name in ["week4 (1)", "scores-W04", "Wk #4", "Week Four", "4th week", "Week 4 - 9-22-26"] {
            assert_eq!(week_in_name(name), Some(4), "{name}");
        }
        assert_eq!(["scores4", "Week 9-22-26", "Weekly 4", "Week 22 Sep"].map(week_in_name), [None; 4]);
        let dates = ["Oct 6 (1)", "scores_2026_10_06", "scores 10-6", "Lanes 5-7", "3-4", "2025-26"].map(date_in_name);
        assert_eq!(dates.into_iter().flatten().collect::<Vec<_>>(), ["Oct 6", "2026-10-06", "10-6"]);
        let dates =
            ["2026-27 Sep 22", "Week 3 Sep 22", "Week 22 Sep", "scores_01_05", "122226", "1124"].map(date_in_name);
        assert_eq!(dates.map(Option::unwrap), ["Sep 22", "Sep 22", "22 Sep", "01-05", "12-22-26", "11-24"]);
    }
}
