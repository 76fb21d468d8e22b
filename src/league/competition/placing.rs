//! Gives each row its page of the calendar, its team and its bowler.

use std::collections::{HashMap, HashSet};

use super::row::LeagueRow;
use super::teams::{self, TeamNumbers};
use crate::league::names::{NameId, without_remark};
use crate::league::page::PageId;
use crate::league::place::EntryPlace;
use crate::league::place::Sitting;
use crate::league::season::{Season, SeasonGames};
use crate::sheet::{self, Absence, Fact, Holds, KnownWord, Play, Role};
use crate::syntax::number;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlacedRow {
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
    pub(super) placed: Vec<PlacedRow>,
    on_roster: HashMap<NameId, OnRoster>,
    /// How many bowlers a roster gives each team.
    sizes: HashMap<NameId, usize>,
}

/// What a roster says of a name.
#[derive(Clone, Copy, Default)]
struct OnRoster {
    /// `None` if the roster gives no team, or several.
    team: Option<NameId>,
    is_substitute: bool,
    entering_average: Option<u64>,
}

impl Placing {
    pub(super) fn of(rows: &[LeagueRow]) -> Self {
        let mut placing = Self { placed: vec![PlacedRow::default(); rows.len()], ..Self::default() };
        placing.add_pages(rows);
        // A single title over a whole roster, or over all of a night's games, is the league's name and not a team's.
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
        for (id, row) in rows.iter().enumerate().filter(|(_, row)| !matches!(row.holds, Holds::Listed(_))) {
            placing.placed[id].team = placing.team_of(row, has_titled_teams);
        }
        placing.fill_short_teams(rows);
        for (id, row) in rows.iter().enumerate() {
            placing.placed[id] = placing.with_bowler(row, placing.placed[id]);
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

    pub(super) fn place(&mut self, row: &LeagueRow) -> EntryPlace {
        self.season.place(&row.file, row.unit.worksheet.as_deref(), row.unit.line)
    }

    /// A row of sums is on the page of the games above it.
    fn add_pages(&mut self, rows: &[LeagueRow]) {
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
            self.placed[id] = PlacedRow {
                page,
                sitting: page.map(|page| self.season.calendar.pages[page].sitting),
                ..PlacedRow::default()
            };
        }
    }

    fn listed(&mut self, row: &LeagueRow, name: Option<&str>, has_titled_teams: bool) -> PlacedRow {
        let place = self.place(row);
        let written = row.side().and_then(|side| side.team.as_deref());
        let is_in_pool = written.is_some_and(|team| KnownWord::Substitute.has(team.trim_end_matches('.')));
        let is_team =
            !is_in_pool && row.side().is_some_and(|side| !side.is_titled || (has_titled_teams && name.is_some()));
        let team = written.filter(|_| is_team).map(|team| self.team(team, row, &place));
        let Some((name, is_marked)) = name.filter(|name| Absence::of_name(name).is_none()).map(without_remark) else {
            return PlacedRow { team, ..PlacedRow::default() };
        };
        let is_substitute = is_marked || is_in_pool || row.says_substitute();
        let (named, team) = (self.season.bowlers.enrol(name, &place), team.filter(|_| !is_substitute));
        // A table of this season's figures may have a bowler under each team that they bowled for.
        let is_roster = row.fact(Fact::Games).is_none();
        let entering_average = row.written(Role::EnteringAverage).and_then(|cell| number(cell.text));
        let first = self.on_roster.entry(named).or_insert(OnRoster { team, is_substitute, entering_average });
        let has_moved = entering_average.is_some() && entering_average == first.entering_average;
        if is_roster && first.team.zip(team).is_some_and(|(first, own)| first != own) && !has_moved {
            first.team = None;
            self.season.bowlers.keep_apart(named);
        }
        team.filter(|_| is_roster).into_iter().for_each(|team| *self.sizes.entry(team).or_default() += 1);
        let bowler = team.map_or(named, |team| self.season.bowlers.in_team(named, team, &place));
        PlacedRow { team, bowler: Some(bowler), is_substitute, ..PlacedRow::default() }
    }

    fn team(&mut self, written: &str, row: &LeagueRow, place: &EntryPlace) -> NameId {
        let (name, _) = teams::without_forfeit(written);
        let own_number = row.fact(Fact::TeamNumber).and_then(|cell| number(cell.text));
        let known = self.numbers.find(name, &self.season.teams).filter(|_| own_number.is_none());
        let team = known.unwrap_or_else(|| self.season.teams.enrol(name, place));
        own_number.into_iter().for_each(|number| self.numbers.add(number, team));
        team
    }

    fn roster_row(&self, row: &LeagueRow) -> Option<OnRoster> {
        self.on_roster.get(&self.season.bowlers.find(without_remark(row.bowler()?).0)?).copied()
    }

    fn team_of(&mut self, row: &LeagueRow, has_titled_teams: bool) -> Option<NameId> {
        let place = self.place(row);
        if let Some(team) = row.forfeit_in_title() {
            return row.side_in_title().lane.map(|_| self.team(team, row, &place));
        }
        let side = row
            .side()
            .filter(|side| !side.is_titled || has_titled_teams || side.is_own_lane || side.opponent.is_some());
        side.and_then(|side| Some(self.team(side.team.as_ref()?, row, &place))).or_else(|| self.roster_row(row)?.team)
    }

    /// If only a roster gives the teams, puts a substitute in the team of the row above or below, if just one of them
    /// is short of bowlers.
    fn fill_short_teams(&mut self, rows: &[LeagueRow]) {
        let mut counts: HashMap<_, usize> = HashMap::new();
        let with_games = || (0..rows.len()).filter(|&id| rows[id].games().is_some());
        with_games().for_each(|id| *counts.entry((self.placed[id].page, self.placed[id].team)).or_default() += 1);
        for id in with_games() {
            let PlacedRow { page, team: None, .. } = self.placed[id] else { continue };
            let beside = [id.wrapping_sub(1), id + 1].into_iter().filter_map(|row| self.placed.get(row));
            let is_short = |team: &NameId| {
                counts.get(&(page, Some(*team))).zip(self.sizes.get(team)).is_some_and(|(own, all)| own < all)
            };
            let mut teams: Vec<_> =
                beside.filter(|own| own.page == page).filter_map(|own| own.team).filter(is_short).collect();
            teams.dedup();
            if let [team] = teams[..] {
                self.placed[id].team = Some(team);
                *counts.entry((page, Some(team))).or_default() += 1;
            }
        }
    }

    fn with_bowler(&mut self, row: &LeagueRow, placed: PlacedRow) -> PlacedRow {
        let (Some(page), Some(sitting), Some(games)) = (placed.page, placed.sitting, row.games()) else {
            return placed;
        };
        let (place, team, side) = (self.place(row), placed.team, row.side().cloned().unwrap_or_default());
        team.into_iter().for_each(|team| self.season.teams.count(team, sitting));
        let has_no_bowler =
            |slot: &sheet::Slot| matches!(slot.play().absence(), Some(Absence::Vacancy | Absence::Forfeit));
        let Some(name) = row.bowler().filter(|_| !games.slots.iter().all(has_no_bowler)) else { return placed };
        let is_in_pool = self.roster_row(row).is_some_and(|own| own.is_substitute);
        let score = |slot: &sheet::Slot| if let Play::Bowled { score, .. } = slot.play() { Some(score) } else { None };
        let scores: Vec<_> = games.slots.iter().filter_map(score).collect();
        self.season.calendar.pages[page].has_games |= games.slots.iter().any(|slot| slot.play().absence().is_none());
        let is_substitute = is_in_pool || row.says_substitute() || without_remark(name).1;
        let side = team.map(|team| (team, &side));
        let bowler = self.season.add(SeasonGames { place: &place, page, name, is_substitute, side, scores: &scores });
        PlacedRow { team, bowler: Some(bowler), is_substitute, ..placed }
    }
}
