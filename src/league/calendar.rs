//! Which games were bowled on the same night.

use std::collections::HashMap;
use std::rc::Rc;

use super::day::Day;
use super::place::Sheet;
use crate::sheet::Entry;

/// All games with the same day and week. Without either, it is all of a sheet's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Night(pub(super) usize);

#[derive(Debug, PartialEq, Eq, Hash)]
enum NightKey {
    Dated { day: Option<Day>, week: Option<Day> },
    Undated(Rc<Sheet>),
}

/// A date or a week, which people write once, above all the games that it is for.
#[derive(Debug, Default)]
struct Carried {
    written: String,
    day: Option<Day>,
}

impl Carried {
    /// Takes the next cell of its column. True if that starts another day.
    fn advance(&mut self, cell: Option<&str>) -> bool {
        let Some(written) = cell.filter(|&written| written != self.written) else { return false };
        let Some(day) = Day::of(written) else { return false };
        written.clone_into(&mut self.written);
        self.day.replace(day) != self.day
    }
}

/// Follows the dates and weeks down each sheet.
#[derive(Debug, Default)]
pub(super) struct Calendar {
    nights: HashMap<NightKey, Night>,
    date: Carried,
    week: Carried,
    current: Option<Night>,
}

impl Calendar {
    /// No date is carried from one sheet into the next.
    pub(super) fn start_sheet(&mut self) {
        *self = Self { nights: std::mem::take(&mut self.nights), ..Self::default() };
    }

    /// The night of the next entry of `sheet`.
    pub(super) fn advance(&mut self, entry: &Entry, sheet: &Rc<Sheet>) -> Night {
        let is_new_day = self.date.advance(entry.date());
        let is_new_week = self.week.advance(entry.week());
        if is_new_day || is_new_week {
            self.current = None;
        }
        *self.current.get_or_insert_with(|| {
            let key = match (self.date.day.clone(), self.week.day.clone()) {
                (None, None) => NightKey::Undated(sheet.clone()),
                (day, week) => NightKey::Dated { day, week },
            };
            let next = Night(self.nights.len());
            *self.nights.entry(key).or_insert(next)
        })
    }

    /// The latest entry's date as it is written, or else its week.
    pub(super) fn written(&self) -> Option<&str> {
        [&self.date, &self.week].into_iter().find(|carried| carried.day.is_some()).map(|carried| &*carried.written)
    }
}
