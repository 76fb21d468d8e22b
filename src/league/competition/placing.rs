//! Gives each row its page of the calendar, its team and its bowler.

use std::collections::{HashMap, HashSet};

use super::row::Row;
use super::teams::{self, TeamNumbers};
use crate::league::names::{NameId, without_remark};
use crate::league::page::{PageId, Sitting};
use crate::league::place::Place;
use crate::league::season::{Games, NO_NAME, Season};
use crate::sheet::{self, Absence, Fact, Holds, Play, Side, Word};
use crate::syntax::number;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placed {
    /// `None` for a row of a roster or of standings.
    pub(super) page: Option<PageId>,
    pub(super) sitting: Option<Sitting>,
    pub(super) team: Option<NameId>,
    /// `None` for a vacancy, an absentee with no name, and a row with no games.
    pub(super) bowler: Option<NameId>,
    pub(super) is_substitute: bool,
}

#[derive(Default)]
pub(super) struct Placing {
    pub(super) season: Season,
    pub(super) numbers: TeamNumbers,
    /// One for each row.
    pub(super) placed: Vec<Placed>,
    /// By a name, its team on a roster and whether it is a substitute there.
    on_roster: HashMap<NameId, (Option<NameId>, bool)>,
}

impl Placing {
    pub(super) fn of(rows: &[Row]) -> Self {
        let mut placing = Self { placed: vec![Placed::default(); rows.len()], ..Self::default() };
        placing.add_pages(rows);
        // One title over all of a roster, or of a night's games, is the league's name and no team's.
        let on_rosters =
            rows.iter().filter(|row| matches!(row.holds, Holds::Listed(_)) && row.fact(Fact::Games).is_none());
        let titles: HashSet<_> =
            on_rosters.filter_map(|row| row.side().filter(|side| side.is_titled)?.team.as_ref()).collect();
        for (id, row) in rows.iter().enumerate() {
            if let Holds::Listed(name) = &row.holds {
                placing.placed[id] = placing.listed(row, name.as_deref(), titles.len() > 1);
            }
        }
        let mut first_teams = HashMap::new();
        let mut teams =
            rows.iter().zip(&placing.placed).filter_map(|(row, own)| Some((own.sitting?, row.side()?.team.as_ref()?)));
        let has_titled_teams = teams.any(|(sitting, team)| *first_teams.entry(sitting).or_insert(team) != team);
        for (id, row) in rows.iter().enumerate() {
            placing.placed[id] = placing.on_page(row, placing.placed[id], has_titled_teams);
        }
        placing.numbers.add_from_names(&placing.season.teams);
        for (row, placed) in rows.iter().zip(&mut placing.placed) {
            // Standings may have the teams under `Name`.
            let named =
                placed.bowler.filter(|_| row.fact(Fact::Won).is_some()).map(|id| placing.season.bowlers.spelling(id));
            if let Some(team) =
                named.or(row.forfeit_in_title()).and_then(|team| placing.numbers.find(team, &placing.season.teams))
            {
                (placed.team, placed.bowler) = (Some(team), None);
            }
        }
        placing
    }

    pub(super) fn place(&mut self, row: &Row) -> Place {
        self.season.place(&row.file, row.unit.worksheet.as_deref(), row.unit.line)
    }

    /// A row of sums is on the page of the games above it.
    fn add_pages(&mut self, rows: &[Row]) {
        let mut above: HashMap<usize, PageId> = HashMap::new();
        for (id, row) in rows.iter().enumerate().filter(|(_, row)| !matches!(row.holds, Holds::Listed(_))) {
            let place = self.place(row);
            let page = match row.holds {
                Holds::Summary(..) => above
                    .get(&row.block)
                    .copied()
                    .filter(|&page| self.season.calendar.pages[page].place.sheet == place.sheet),
                _ => Some(self.season.page(&place, row.context.as_deref())),
            };
            above.extend(page.map(|page| (row.block, page)));
            self.placed[id] = Placed {
                page,
                sitting: page.map(|page| self.season.calendar.pages[page].sitting),
                ..Placed::default()
            };
        }
    }

    fn listed(&mut self, row: &Row, name: Option<&str>, has_titled_teams: bool) -> Placed {
        let place = self.place(row);
        let written = row.side().and_then(|side| side.team.as_deref());
        let is_in_pool = written.is_some_and(|team| Word::Substitute.has(team.trim_end_matches('.')));
        let is_team =
            !is_in_pool && row.side().is_some_and(|side| !side.is_titled || (has_titled_teams && name.is_some()));
        let team = written.filter(|_| is_team).map(|team| self.team(team, row, &place));
        let Some((name, is_marked)) = name.filter(|name| Absence::of_name(name).is_none()).map(without_remark) else {
            return Placed { team, ..Placed::default() };
        };
        let is_substitute = is_marked || is_in_pool || row.says_substitute();
        let (named, team) = (self.season.bowlers.enrol(name, &place), team.filter(|_| !is_substitute));
        self.on_roster.entry(named).or_insert((team, is_substitute));
        let bowler = team.map_or(named, |team| self.season.bowlers.in_team(named, team, &place));
        Placed { team, bowler: Some(bowler), is_substitute, ..Placed::default() }
    }

    fn team(&mut self, written: &str, row: &Row, place: &Place) -> NameId {
        let (name, _) = teams::without_forfeit(written);
        let team = self.numbers.find(name, &self.season.teams).unwrap_or_else(|| self.season.teams.enrol(name, place));
        if let Some(number) = row.fact(Fact::TeamNumber).and_then(|cell| number(cell.text)) {
            self.numbers.add(number, team);
        }
        team
    }

    fn on_page(&mut self, row: &Row, placed: Placed, has_titled_teams: bool) -> Placed {
        let (Some(page), Some(sitting)) = (placed.page, placed.sitting) else { return placed };
        let place = self.place(row);
        if let Some(team) = row.forfeit_in_title() {
            let team = row.side_in_title().lane.map(|_| self.team(team, row, &place));
            return Placed { team, ..placed };
        }
        let side = row.side().cloned().unwrap_or_default();
        let is_team = |side: &Side| !side.is_titled || has_titled_teams || side.is_own_lane || side.opponent.is_some();
        let written = match &row.holds {
            Holds::Games(games) => Some(games.name.as_deref().unwrap_or(NO_NAME)),
            Holds::NoGames(name) => name.as_deref(),
            _ => None,
        };
        let name = written.map(|name| Absence::of_name(name).map_or(name, |(_, name)| name));
        let name = name.filter(|name| !name.is_empty() && !teams::is_bye(name));
        let named = name.and_then(|name| self.season.bowlers.find(without_remark(name).0));
        let (roster_team, is_in_pool) = named.and_then(|named| self.on_roster.get(&named).copied()).unwrap_or_default();
        let team =
            side.team.as_deref().filter(|_| is_team(&side)).map(|team| self.team(team, row, &place)).or(roster_team);
        let Some(games) = row.games() else { return Placed { team, ..placed } };
        team.into_iter().for_each(|team| self.season.teams.count(team, sitting));
        let is_vacant = |slot: &sheet::Slot| slot.play().absence() == Some(Absence::Vacancy);
        let Some(name) = name.filter(|_| !games.slots.iter().all(is_vacant)) else { return Placed { team, ..placed } };
        let score = |slot: &sheet::Slot| if let Play::Bowled { score, .. } = slot.play() { Some(score) } else { None };
        let scores: Vec<_> = games.slots.iter().filter_map(score).collect();
        self.season.calendar.pages[page].has_games |= games.slots.iter().any(|slot| slot.play().absence().is_none());
        let is_substitute = is_in_pool || row.says_substitute() || without_remark(name).1;
        let side = team.map(|team| (team, &side));
        let bowler = self.season.add(Games { place: &place, page, name, is_substitute, side, scores: &scores });
        Placed { team, bowler: Some(bowler), is_substitute, ..placed }
    }
}
