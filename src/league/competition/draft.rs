//! A night whose rows are not yet sorted into line-ups and matches.

use super::league::LeagueNight;
use super::row::RowId;
use super::schedule::{Entrant, Fixture};
use crate::league::calendar;
use crate::league::dates::DayNumber;
use crate::league::names::NameId;
use crate::league::page::{PageKind, SeasonPage};

pub(super) struct NightDraft {
    pub(super) night: LeagueNight,
    pub(super) fixtures: Vec<Fixture>,
    pub(super) rows: Vec<RowId>,
    /// Whether the sheets give it a week number, and whether a schedule says that nobody bowls on it.
    pub(super) is_numbered: bool,
    pub(super) is_free: bool,
    pub(super) day: Option<DayNumber>,
}

impl NightDraft {
    pub(super) fn new(night: &calendar::CalendarNight, pages: &[SeasonPage]) -> Self {
        Self {
            night: LeagueNight { week: night.week, date: night.date.clone(), ..LeagueNight::default() },
            fixtures: Vec::new(),
            rows: Vec::new(),
            is_numbered: night.is_numbered,
            day: night.day,
            is_free: night.pages.iter().any(|&page| pages[page].kind == PageKind::NoMatches),
        }
    }

    pub(super) fn times_scheduled(&self, team: NameId) -> usize {
        self.fixtures.iter().filter(|fixture| fixture.sides.contains(&Entrant::Team(team))).count()
    }
}
