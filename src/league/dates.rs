//! The day that a written date means. If one date is ambiguous, the dates of the whole season decide.

use jiff::civil::Date;
use nom::Parser;
use nom::branch::alt;
use nom::character::complete::anychar;
use nom::combinator::recognize;
use nom::multi::fold_many0;

use crate::sheet::WrittenDate;
use crate::syntax::dates::time;
use crate::syntax::text::plain;
use crate::syntax::tokens::{digits, letters};
use crate::syntax::{Parsed, whole};

/// Games this many days apart are of different weeks.
pub(super) const WEEK: u64 = 7;

/// Days since a spreadsheet's day 0.
pub(super) type DayNumber = i64;

const FIRST_DAY: Date = Date::constant(1899, 12, 30);
/// Dates with no year are put in this year, which has 29 February, or in the year before.
const LEAP_YEAR: u64 = 2024;
/// The longest possible season, in days.
const LONGEST_SEASON: DayNumber = 366;

/// A day, in a form that is equal however it was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Day {
    Date(WrittenDate),
    /// Such as `Playoff`.
    Other(String),
}

impl Day {
    /// `None` if `text` holds no more than a time.
    pub(super) fn of(text: &str) -> Option<Self> {
        let other = || Some(plain(&without_time(text)).into_string()).filter(|text| !text.is_empty()).map(Self::Other);
        WrittenDate::read(text).map(Self::Date).or_else(other)
    }
}

pub(super) fn without_time(date: &str) -> String {
    fn parts(input: &str) -> Parsed<'_, String> {
        let part = alt((time.map(|_| ""), digits, letters, recognize(anychar)));
        fold_many0(part, String::new, |date, part| date + part).parse(input)
    }
    whole(parts, date).unwrap_or_default().trim_matches(|c: char| !c.is_alphanumeric()).to_owned()
}

/// Which number comes first in a date such as `6/1/26`.
#[derive(Clone, Copy)]
enum FirstInDate {
    Month,
    Day,
    Year,
}

const ORDERS: [FirstInDate; 3] = [FirstInDate::Month, FirstInDate::Day, FirstInDate::Year];

/// The number of each date. `None` for one that is not a day of the calendar.
pub(super) type DayReading = Vec<Option<DayNumber>>;

/// The ways to read all of `dates` that fit equally well, the likeliest first. There is at least one.
pub(super) fn readings(dates: &[WrittenDate]) -> Vec<DayReading> {
    let mut readings: Vec<_> = ORDERS.into_iter().map(|first| read(dates, first)).collect();
    readings.dedup();
    let best = readings.iter().map(fit).max();
    readings.retain(|reading| Some(fit(reading)) == best);
    // Sheets are mostly given in the order played.
    readings.sort_by_key(|reading| !reading.is_sorted());
    readings
}

/// A date with its year, if it can be read in only one way.
pub(crate) fn one_date(text: &str) -> Option<Date> {
    let date = WrittenDate::read(text).filter(|date| {
        matches!(date, WrittenDate::Plain { year: Some(_), .. } | WrittenDate::Numbers(.., Some(1000..)))
    })?;
    let [reading] = &readings(&[date])[..] else { return None };
    FIRST_DAY.checked_add(jiff::SignedDuration::from_hours(24 * reading[0]?)).ok()
}

/// How many of its days exist, whether they make one season, and whether three or more are whole weeks apart.
fn fit(reading: &DayReading) -> (usize, bool, bool) {
    let mut days: Vec<_> = reading.iter().flatten().copied().collect();
    let existing = days.len();
    days.sort_unstable();
    days.dedup();
    let is_one_season = days.last().is_none_or(|last| last - days[0] <= LONGEST_SEASON);
    let weekly = days.windows(2).filter(|pair| pair[1] - pair[0] == 7).count();
    (existing, is_one_season, weekly > 1 && 2 * weekly >= days.len() - 1)
}

fn read(dates: &[WrittenDate], first: FirstInDate) -> DayReading {
    let parts = |date: &WrittenDate| match (*date, first) {
        (WrittenDate::Plain { year, month, day }, _)
        | (WrittenDate::Numbers(month, day, year), FirstInDate::Month)
        | (WrittenDate::Numbers(day, month, year), FirstInDate::Day) => Some((year, month, day)),
        (WrittenDate::Numbers(year, month, day), FirstInDate::Year) => Some((Some(year), month, day?)),
        (WrittenDate::Serial(_), _) => None,
    };
    let with_year = |date: &WrittenDate| match date {
        WrittenDate::Serial(day) => Some(*day as DayNumber),
        _ => parts(date).and_then(|(year, month, day)| number(year?, month, day)),
    };
    let mut in_year: Vec<_> =
        dates.iter().filter_map(parts).filter_map(|(_, month, day)| number(LEAP_YEAR, month, day)).collect();
    in_year.sort_unstable();
    let start = season_start(&in_year);
    let known = dates.iter().find_map(with_year);
    let without_year = |date: &WrittenDate| {
        let (None, month, day) = parts(date)? else { return None };
        match known {
            Some(known) => {
                let year = (1900 + known * 4 / 1461).unsigned_abs();
                (year - 1..=year + 1).filter_map(|year| number(year, month, day)).min_by_key(|own| own.abs_diff(known))
            }
            None if number(LEAP_YEAR, month, day) < start => number(LEAP_YEAR, month, day),
            None if start == in_year.first().copied() => number(LEAP_YEAR, month, day),
            None => number(LEAP_YEAR - 1, month, day),
        }
    };
    dates.iter().map(|date| with_year(date).or_else(|| without_year(date))).collect()
}

/// The start day that makes the season shortest: the day after the longest break, counting across New Year too.
fn season_start(days: &[DayNumber]) -> Option<DayNumber> {
    let over_new_year = (days.first()? + LONGEST_SEASON - days.last()?, days[0]);
    let breaks = days.windows(2).map(|pair| (pair[1] - pair[0], pair[1]));
    breaks.chain([over_new_year]).max_by_key(|&(length, _)| length).map(|(_, start)| start)
}

fn number(year: u64, month: u64, day: u64) -> Option<DayNumber> {
    let year = match year {
        0..70 => 2000 + year,
        70..100 => 1900 + year,
        _ => year,
    };
    let date = Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    Some(date.duration_since(FIRST_DAY).as_hours() / 24).filter(|&day| day >= 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each reading that fits, the days from the first date to each.
    fn days(dates: &[&str]) -> Vec<Vec<DayNumber>> {
        let dates: Vec<_> = dates.iter().map(|date| WrittenDate::read(date).unwrap()).collect();
        readings(&dates).iter().map(|days| days.iter().map(|day| day.unwrap() - days[0].unwrap()).collect()).collect()
    }

    #[test]
    fn a_time_does_not_separate_a_day() {
        let times = [" 19:01", " 19:25:03.250", " 7:05 PM", ", 11:59\u{202f}a.m.", " 19h05", " 20 h", " 7pm"];
        for date in ["2026-01-06", "6/1/2026", "Tue 6 Jan", "06.01.26", "Playoff"] {
            for time in times {
                assert_eq!(Day::of(&format!("{date}{time}")), Day::of(date), "{date}{time}");
            }
        }
        assert_eq!(["19:01", "7:05 PM", "", "\""].map(Day::of), [None, None, None, None]);
    }

    #[test]
    fn dates_with_no_year_make_the_shortest_season() {
        assert_eq!(days(&["Jan 5", "Dec 15", "Feb 29"]), [[0, -21, 55]]);
        assert_eq!(days(&["Oct 6", "Sep 22"]), [[0, -14]]);
        assert_eq!(days(&["2026-12-29", "5 Jan", "46385"]), [[0, 7, 0]]);
    }

    #[test]
    fn all_dates_together_settle_which_number_is_the_month() {
        assert_eq!(days(&["10/6/26", "9/22/26"]), [[0, -14]]);
        assert_eq!(days(&["13/1/26", "3/2/26"]), [[0, 21]]);
        assert_eq!(days(&["26-01-06", "26-01-13", "26-02-03"]), [[0, 7, 28]]);
        assert_eq!(days(&["3/4/2026", "4/3/2026"]), [[0, 30], [0, -30]]);
    }
}
