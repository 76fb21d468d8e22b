//! Sorts the rows of a season's sheets into nights, and each night's into the line-ups of its teams.

use std::collections::HashMap;

use super::draft::NightDraft;
use super::league::SortedSeason;
use super::lineup::Lineup;
use super::placing::{PlacedRow, Placing};
use super::row::Remarks;
use super::row::{self, RowId};
use super::rules::LeagueRules;
use super::teams::{self, TeamNumbers};
use super::warning::BowlerWarning;
use super::{calendar_doubts, match_warnings, meetings, roster, schedule, written};
use crate::league::calendar;
use crate::league::names::NameId;
use crate::league::page::pair_of;
use crate::league::season::FinishedSeason;
use crate::sheet::{Games, Holds, Record, Side};

/// Returns the league up to the last week that the rules ask for, the warnings about it, and all its nights.
pub(super) fn sort(records: Vec<Record>, rules: &LeagueRules) -> (SortedSeason, Remarks, Vec<calendar::NightOutline>) {
    let (rows, mut findings_without_row) = row::gather(records);
    let mut remarks = Remarks::new();
    let mut placing = Placing::of(&rows);
    let fixtures = schedule::read(&rows, &mut placing, &mut remarks);
    let FinishedSeason { nights, bowlers: settled, copies, errors } = placing.season.settle();
    let Placing { season, numbers, mut placed, .. } = placing;
    placed.iter_mut().for_each(|own| own.bowler = own.bowler.map(|bowler| settled.id(bowler)));
    findings_without_row.extend(errors.into_iter().map(|error| (rows.len(), error.into())));
    let mut league =
        SortedSeason { bowlers: season.bowlers, teams: season.teams, findings_without_row, ..SortedSeason::default() };
    roster::read(&mut league, &rows, &placed, &mut remarks);
    roster::check_names(&mut league, &rows, &placed, &settled, &mut remarks);
    league.rows = rows;

    let pages = &season.calendar.pages;
    let mut drafts: Vec<_> = nights.list.iter().map(|night| NightDraft::new(night, pages)).collect();
    let night_of = nights.by_page();
    for fixture in fixtures {
        drafts[night_of[&fixture.page]].fixtures.push(fixture);
    }
    for (row, page) in placed.iter().enumerate().filter_map(|(row, own)| Some((row, own.page?))) {
        match night_of.get(&page) {
            // Every problem in a copy is already reported for its original.
            Some(_) if copies.contains_key(&page) => _ = league.later.insert(row),
            Some(&night) => drafts[night].rows.push(row),
            None => {}
        }
    }
    for draft in &mut drafts {
        Sorter { league: &league, numbers: &numbers, draft, by_team: HashMap::new(), remarks: &mut remarks }
            .sort(&placed);
    }
    if copies.is_empty() {
        remarks.extend(nights.doubt.and_then(|doubt| calendar_doubts::order(doubt, pages, &placed, &league.rows)));
        let twice = calendar_doubts::week_twice(&drafts, &league, &placed, pages, &night_of);
        league.has_week_twice = twice.is_some();
        remarks
            .extend(twice.map_or_else(|| calendar_doubts::missing_weeks(&drafts, &league, rules), |twice| vec![twice]));
    }
    let mut of_matches = meetings::build_nights(&mut league, drafts, &numbers, rules);
    of_matches.extend(match_warnings::find(&mut league));
    // Leaving out a copy removes its matches too, so warnings about matches would mislead.
    remarks.extend(of_matches.into_iter().filter(|_| copies.is_empty()));
    (league, remarks, nights.outline(pages))
}

struct Sorter<'a> {
    league: &'a SortedSeason,
    numbers: &'a TeamNumbers,
    draft: &'a mut NightDraft,
    /// A team has a line-up for each of its matches.
    by_team: HashMap<Option<NameId>, Vec<usize>>,
    remarks: &'a mut Remarks,
}

impl Sorter<'_> {
    fn sort(mut self, placed: &[PlacedRow]) {
        for id in self.draft.rows.clone() {
            self.add_row(id, placed[id]);
        }
        let lineups = &mut self.draft.night.lineups;
        for lineup in lineups.iter_mut() {
            let name = lineup.team.map(|team| self.league.teams.spelling(team));
            let is_named_so =
                name.is_some_and(|name| teams::is_bye(name) || (teams::may_be_bye(name) && !lineup.has_bowled()));
            lineup.is_bye = is_named_so || (name.is_some() && lineup.is_vacant());
        }
        // Drop the empty rows that were prepared for a match which was then bowled on other lanes.
        let has_bowled: Vec<_> =
            lineups.iter().filter(|lineup| lineup.has_bowled()).map(|lineup| lineup.team).collect();
        lineups.retain(|lineup| !lineup.is_empty() || (lineup.team.is_some() && !has_bowled.contains(&lineup.team)));
    }

    fn add_row(&mut self, id: RowId, placed: PlacedRow) {
        let row = &self.league.rows[id];
        let side = if row.forfeit_in_title().is_some() {
            row.side_in_title()
        } else {
            row.side().cloned().unwrap_or_default()
        };
        let found = self.find_lineup(placed, &side, row.games());
        if let Holds::Summary(..) = row.holds {
            return found.into_iter().for_each(|lineup| self.draft.night.lineups[lineup].summaries.push(id));
        }
        let lineups = &mut self.draft.night.lineups;
        let index = found.unwrap_or_else(|| {
            self.by_team.entry(placed.team).or_default().push(lineups.len());
            lineups.push(Lineup::new(placed.team, id, placed.sitting));
            lineups.len() - 1
        });
        let lineup = &mut lineups[index];
        lineup.add_side(side);
        lineup.has_forfeited |= row.says_forfeit();
        lineup.has_names |= matches!(row.holds, Holds::NoGames(Some(_)));
        let Some(games) = row.games() else { return };
        let average = written::average(row.average(), id, self.remarks);
        let handicap = written::handicap(row.handicap(), id, self.remarks);
        let Some(earlier) = lineup.add(id, placed.bowler, games, [average, handicap]) else { return };
        // Outside a team, a bowler may well bowl a second series.
        let is_copy = earlier.games.iter().map(|game| game.play).eq(games.slots.iter().map(|slot| slot.play()));
        if placed.bowler.is_some() && (placed.team.is_some() || is_copy) {
            let (name, place) =
                (self.league.bowler_name(earlier), self.league.rows[earlier.rows[0]].place().to_string());
            self.remarks.push((
                id,
                BowlerWarning::Twice { name, week: self.draft.night.week, place, span: row.name_span() }.into(),
            ));
        }
    }

    /// `None` if the row starts another match of its team: on other lanes, against another team, or by the schedule.
    fn find_lineup(&self, placed: PlacedRow, side: &Side, games: Option<&Games>) -> Option<usize> {
        let own = self.by_team.get(&placed.team)?;
        let Some(team) = placed.team else { return own.last().copied() };
        let pair = |side: &Side| side.lane.filter(|_| side.is_own_lane).map(pair_of);
        let opponent = |side: &Side| {
            let named = side.opponent.as_deref()?;
            self.numbers.find(named, &self.league.teams).map(Some).or(teams::may_be_bye(named).then_some(None))
        };
        // In a second match, a team may be on the same lanes again.
        let has_come_back =
            |index: usize| (side.is_own_lane || side.opponent.is_some()) && index + 1 < self.draft.night.lineups.len();
        let fits = |&&index: &&usize| {
            let lineup = &self.draft.night.lineups[index];
            let is_again =
                || games.is_some_and(|games| lineup.has_any_of(placed.bowler, games)) && placed.bowler.is_some();
            pair(side).zip(pair(&lineup.side)).is_none_or(|(one, other)| one == other)
                && opponent(side).zip(opponent(&lineup.side)).is_none_or(|(one, other)| one == other)
                && !(is_again() && (self.draft.times_scheduled(team) > own.len() || has_come_back(index)))
        };
        own.iter().rev().take(MOST_MATCHES).find(fits).copied()
    }
}

/// No team has more matches in a night.
const MOST_MATCHES: usize = 16;
