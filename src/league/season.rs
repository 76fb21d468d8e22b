//! What `report` and `league` both need to know about a season: who is who, and which games belong to which night.

use std::rc::Rc;

use super::calendar::{Calendar, Nights};
use super::copies::{self, Copies};
use super::error::LeagueError;
use super::names::{MergedNames, NameId, Names, without_remark};
use super::page::{PageId, PageKind, PageSide, pair_of};
use super::place::{EntryPlace, Sheet};
use crate::sheet::{Context, Side};

pub(super) const NO_NAME: &str = "(no name)";
/// How many games are kept for finding copies, for each page and in total, so that memory stays bounded.
const MOST_KEPT_OF_PAGE: usize = 1000;
const MOST_KEPT: usize = 200_000;

#[derive(Debug, Default)]
pub(super) struct Season {
    pub(super) calendar: Calendar,
    pub(super) bowlers: Names,
    pub(super) teams: Names,
    sheet: Rc<Sheet>,
    kept: usize,
}

/// What is only known once all games are read.
pub(super) struct FinishedSeason {
    pub(super) nights: Nights,
    pub(super) bowlers: MergedNames,
    pub(super) copies: Copies,
    pub(super) errors: Vec<LeagueError>,
}

/// Some games of one row.
#[derive(Clone, Copy)]
pub(super) struct SeasonGames<'a> {
    pub(super) place: &'a EntryPlace,
    pub(super) page: PageId,
    pub(super) name: &'a str,
    /// Whether the row's status says so. Its name may too.
    pub(super) is_substitute: bool,
    pub(super) side: Option<(NameId, &'a Side)>,
    pub(super) scores: &'a [u64],
}

impl Season {
    pub(super) fn place(&mut self, file: &str, worksheet: Option<&str>, line: u64) -> EntryPlace {
        if self.sheet.file != file || self.sheet.worksheet.as_deref() != worksheet {
            self.sheet = Rc::new(Sheet { file: file.to_owned(), worksheet: worksheet.map(str::to_owned) });
        }
        EntryPlace { sheet: self.sheet.clone(), line }
    }

    pub(super) fn page(&mut self, place: &EntryPlace, context: Option<&Context>) -> PageId {
        self.calendar.page(place, context, PageKind::Games)
    }

    /// Records some games, and returns their bowler. [`MergedNames`] says later which bowlers are the same person.
    pub(super) fn add(&mut self, games: SeasonGames<'_>) -> NameId {
        let (name, is_marked) = without_remark(games.name);
        let named = self.bowlers.enrol(name, games.place);
        // A substitute may bowl for any team.
        let team = games.side.filter(|_| !is_marked && !games.is_substitute && name != NO_NAME);
        let bowler = team.map_or(named, |(team, _)| self.bowlers.in_team(named, team, games.place));
        let page = &mut self.calendar.pages[games.page];
        self.bowlers.count(bowler, page.sitting);
        page.has_games |= !games.scores.is_empty();
        if page.scores.len() >= MOST_KEPT_OF_PAGE || self.kept >= MOST_KEPT || games.scores.is_empty() {
            return bowler;
        }
        self.kept += games.scores.len();
        // Games without a name may be anyone's.
        page.scores.extend(games.scores.iter().filter(|_| name != NO_NAME).map(|&score| (named, score)));
        if let Some((team, side)) = games.side.filter(|_| name != NO_NAME) {
            let side = PageSide { team, pair_of_lanes: side.lane.map(pair_of), opponent: side.opponent.clone() };
            page.sides.extend((!page.sides.contains(&side)).then_some(side));
        }
        bowler
    }

    pub(super) fn settle(&mut self) -> FinishedSeason {
        let nights = self.calendar.settle();
        let copies = copies::find(&self.calendar.pages, &nights);
        let errors = copies::errors(&copies, &self.calendar.pages);
        let pages = nights.by_page().into_iter().map(|(page, night)| (&self.calendar.pages[page], night));
        let night_of =
            pages.filter(|(page, _)| page.kind == PageKind::Games).map(|(page, night)| (page.sitting, night)).collect();
        FinishedSeason { nights, bowlers: self.bowlers.settle(&self.teams, &night_of), copies, errors }
    }
}
