//! Which night each row is of, and the order of the nights.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use compact_str::CompactString;

use super::error::SeasonError;
use super::row::Row;
use super::schedule::RowId;
use crate::league::day::{Day, iso_date, week_number};
use crate::sheet::{Heading, Holds};

/// A week or a date, or else a worksheet or a file.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Key {
    Week(u64),
    Day(Day),
    Sheet(Rc<str>, Option<CompactString>),
}

#[derive(Debug, Default)]
pub(super) struct NightRows {
    /// Its own number, or else the one after the night before.
    pub(super) week: u64,
    pub(super) date: Option<CompactString>,
    pub(super) rows: Vec<RowId>,
    own_week: Option<u64>,
    is_keyed_by_week: bool,
}

/// The nights in the order played. A night has at least one row of games.
pub(super) fn sort(rows: &[Row]) -> Vec<NightRows> {
    let mut nights: Vec<NightRows> = Vec::new();
    let mut by_key = HashMap::new();
    for (id, row) in rows.iter().enumerate().filter(|(_, row)| !matches!(row.holds, Holds::Member(_))) {
        let key = key(row);
        if matches!(row.holds, Holds::Summary(..)) && !by_key.contains_key(&key) {
            continue;
        }
        let is_keyed_by_week = matches!(key, Key::Week(_));
        let index = *by_key.entry(key).or_insert(nights.len());
        if index == nights.len() {
            nights.push(NightRows {
                own_week: row.week().and_then(week_number),
                is_keyed_by_week,
                ..NightRows::default()
            });
        }
        nights[index].date = nights[index].date.take().or(row.date().map(CompactString::new));
        nights[index].rows.push(id);
    }
    name_after_sheets(&mut nights, rows);
    sort_among_themselves(&mut nights, |night| iso_date(night.date.as_deref()?));
    sort_among_themselves(&mut nights, |night| night.own_week);
    let mut week = 0;
    for night in &mut nights {
        week = night.own_week.unwrap_or(week + 1);
        night.week = week;
    }
    nights
}

/// The first night that seems out of its place: its date is before the last one's, or its week is the same.
pub(super) fn doubt(nights: &[NightRows], rows: &[Row]) -> Option<(RowId, SeasonError)> {
    let is_early = |pair: &[NightRows], order: usize| {
        let day =
            |night: &NightRows| Some(readings(night.date.as_deref().filter(|_| night.own_week.is_none())?)?[order]);
        let is_possible = |(_, month, _): (u64, u64, u64)| month <= 12;
        day(&pair[0])
            .zip(day(&pair[1]))
            .is_some_and(|(one, next)| next < one || !is_possible(one) || !is_possible(next))
    };
    let [by_month, by_day] = [0, 1].map(|order| nights.windows(2).position(|pair| is_early(pair, order)));
    let early = by_month.zip(by_day).map(|(one, other)| one.max(other));
    let night = &nights[1 + early.or(nights.windows(2).position(|pair| pair[0].week == pair[1].week))?];
    let row = night.rows[0];
    Some((row, SeasonError::OutOfOrder { week: night.week, is_dated: early.is_some(), span: rows[row].span() }))
}

/// The year, month and day of `9/10/2026`, with the month first and with the day first.
fn readings(date: &str) -> Option<[(u64, u64, u64); 2]> {
    let parts: Vec<u64> =
        date.split(' ').next()?.split(['/', '-', '.']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [first @ ..=31, second, year] = parts[..] else { return None };
    Some([(year, first, second), (year, second, first)])
}

fn key(row: &Row) -> Key {
    let by_week = || row.week().and_then(|week| week_number(week).map(Key::Week).or(Day::of(week).map(Key::Day)));
    let by_date = || Day::of(row.date()?).map(Key::Day);
    let dated = if row.goes_by_date() { by_date().or_else(by_week) } else { by_week().or_else(by_date) };
    dated.unwrap_or_else(|| Key::Sheet(row.file().clone(), row.worksheet().map(CompactString::new)))
}

/// A worksheet or a file may be named after its week or its date, as `week10.csv` is.
fn name_after_sheets(nights: &mut [NightRows], rows: &[Row]) {
    for night in nights.iter_mut() {
        let row = &rows[night.rows[0]];
        let stem = Path::new(&**row.file()).file_stem().unwrap_or_default().to_string_lossy().replace('_', " ");
        for name in row.worksheet().into_iter().chain([&*stem]) {
            let after_dash = name.match_indices('-').map(|(dash, _)| &name[dash + 1..]);
            let headings: Vec<_> = [name].into_iter().chain(after_dash).map(Heading::read).collect();
            night.own_week = night.own_week.or(headings.iter().find_map(|heading| heading.week));
            let date = headings
                .iter()
                .find_map(|heading| heading.date.filter(|date| iso_date(date).is_some() || readings(date).is_some()));
            night.date = night.date.take().or(date.map(CompactString::new));
        }
    }
    // A name that several nights share, as in `season-to-week-8.xlsx`, is none of theirs.
    let mut uses: HashMap<u64, usize> = HashMap::new();
    nights.iter().filter_map(|night| night.own_week).for_each(|week| *uses.entry(week).or_default() += 1);
    for night in nights.iter_mut().filter(|night| !night.is_keyed_by_week) {
        night.own_week.take_if(|week| uses[week] > 1);
    }
}

/// Sorts the nights that have a key, and leaves the others where they stand.
fn sort_among_themselves<K: Ord>(nights: &mut [NightRows], key: impl Fn(&NightRows) -> Option<K>) {
    let places: Vec<_> = (0..nights.len()).filter(|&place| key(&nights[place]).is_some()).collect();
    let mut keyed: Vec<_> = places.iter().map(|&place| std::mem::take(&mut nights[place])).collect();
    keyed.sort_by_cached_key(key);
    for (place, night) in places.into_iter().zip(keyed) {
        nights[place] = night;
    }
}
