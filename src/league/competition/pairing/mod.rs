//! Who was to meet whom: by the opponents that are named, by the lanes, by the schedule, or as the last two left.

mod lanes;

use std::collections::{HashMap, HashSet};

use super::league::{LeagueNight, Meeting, SortedSeason};
use super::lineup::Lineup;
use super::row::Remarks;
use super::schedule::{Entrant, Fixture};
use super::teams::{self, TeamNumbers};
use super::warning::MatchWarning;
use crate::league::names::NameId;
use crate::league::page::pair_of;

#[derive(Clone, Copy, PartialEq)]
enum Opponent {
    Lineup(usize),
    Bye,
    /// An error says why it gets no points.
    Unclear,
}

pub(super) struct Pairing<'a> {
    league: &'a SortedSeason,
    night: &'a mut LeagueNight,
    against: HashMap<usize, Opponent>,
    by_team: HashMap<NameId, Vec<usize>>,
    remarks: Remarks,
}

impl<'a> Pairing<'a> {
    pub(super) fn new(league: &'a SortedSeason, night: &'a mut LeagueNight) -> Self {
        let mut by_team: HashMap<_, Vec<_>> = HashMap::new();
        for (index, lineup) in night.lineups.iter().enumerate() {
            lineup.team.into_iter().for_each(|team| by_team.entry(team).or_default().push(index));
        }
        Self { league, night, against: HashMap::new(), by_team, remarks: Remarks::new() }
    }

    /// Gives the night its pairs. `ranking` is the standings before it, and `usual` the teams of the night before.
    pub(super) fn pair(
        mut self,
        numbers: &TeamNumbers,
        fixtures: &[Fixture],
        ranking: &[NameId],
        usual: &HashSet<NameId>,
    ) -> Remarks {
        let is_placed = !fixtures.is_empty() || self.free().any(|team| self.night.lineups[team].is_placed());
        self.by_name(numbers);
        self.by_lane(!fixtures.is_empty());
        let has_lanes = !self.against.is_empty();
        let mut has_warned = false;
        for fixture in fixtures {
            let is_by_place = fixture.sides.iter().any(|side| matches!(side, Entrant::Place(_)));
            let teams = fixture.sides.map(|side| match side {
                Entrant::Team(team) => Some(team),
                Entrant::Place(place) => ranking.get(place).copied(),
                Entrant::Bye | Entrant::Unknown(_) => None,
            });
            // The standings on that day may have been different, if a match was still to be bowled.
            if let Err(warning) = self.by_schedule(fixture, teams, is_by_place && has_lanes)
                && !std::mem::replace(&mut has_warned, true)
            {
                self.remarks.push((fixture.row, warning.into()));
            }
        }
        self.check_scheduled(fixtures);
        self.last_two(is_placed, usual);
        let meeting = |team: usize| match self.against.get(&team) {
            Some(&Opponent::Lineup(other)) => (team < other).then_some(Meeting::Match([team, other])),
            Some(Opponent::Bye) => Some(Meeting::Bye(team)),
            Some(Opponent::Unclear) => None,
            None => is_placed.then_some(Meeting::Alone(team)),
        };
        self.night.pairs = self.teams().filter_map(meeting).collect();
        self.check_repeats();
        self.night.is_doubtful = self.against.values().any(|own| *own == Opponent::Unclear);
        self.remarks
    }

    fn teams(&self) -> impl Iterator<Item = usize> {
        (0..self.night.lineups.len()).filter(|&lineup| self.night.lineups[lineup].team.is_some())
    }

    fn free(&self) -> impl Iterator<Item = usize> {
        self.teams().filter(|team| !self.against.contains_key(team))
    }

    fn of_team(&self, team: NameId) -> &[usize] {
        self.by_team.get(&team).map_or(&[], Vec::as_slice)
    }

    fn join(&mut self, one: usize, other: usize) {
        self.against.extend([(one, Opponent::Lineup(other)), (other, Opponent::Lineup(one))]);
    }

    /// A line-up for a team that was to bowl and has no rows.
    fn add_empty(&mut self, team: NameId, row: usize) -> usize {
        let index = self.night.lineups.len();
        self.night.lineups.push(Lineup::new(Some(team), row, None));
        self.by_team.entry(team).or_default().push(index);
        index
    }

    fn by_name(&mut self, numbers: &TeamNumbers) {
        let league = self.league;
        let named = |lineup: &Lineup| numbers.find(lineup.side.opponent.as_deref()?, &league.teams);
        for team in self.teams().collect::<Vec<_>>() {
            let lineups = &self.night.lineups;
            let lineup = &lineups[team];
            let Some(written) = lineup.side.opponent.as_deref().filter(|_| !self.against.contains_key(&team)) else {
                continue;
            };
            let (row, span) = (lineup.first_row, league.rows[lineup.first_row].span());
            let Some(opponent) = named(lineup).filter(|_| !teams::is_bye(written)) else {
                match teams::may_be_bye(written) {
                    true => _ = self.against.insert(team, Opponent::Bye),
                    false => {
                        self.remarks.push((row, MatchWarning::UnknownOpponent { named: written.into(), span }.into()))
                    }
                }
                continue;
            };
            let agrees = |other: &&usize| {
                !self.against.contains_key(other) && named(&lineups[**other]).is_none_or(|own| Some(own) == lineup.team)
            };
            let is_elsewhere =
                |other: &&usize| lineups[**other].side.lane.map(pair_of) != lineup.side.lane.map(pair_of);
            match (
                self.of_team(opponent).iter().filter(agrees).min_by_key(is_elsewhere),
                self.of_team(opponent).first(),
            ) {
                _ if Some(opponent) == lineup.team => {}
                (Some(&other), _) => self.join(team, other),
                (None, None) => {
                    let other = self.add_empty(opponent, row);
                    self.join(team, other);
                }
                (None, Some(&other)) => {
                    let third = if let Some(&Opponent::Lineup(third)) = self.against.get(&other) {
                        lineups[third].team
                    } else {
                        named(&lineups[other])
                    };
                    let teams = [lineup.team, Some(opponent), third]
                        .map(|team| team.map_or("BYE", |team| league.teams.spelling(team)).into());
                    self.remarks.push((row, MatchWarning::TwoOpponents { teams, span }.into()));
                    self.against.insert(team, Opponent::Unclear);
                }
            }
        }
    }

    /// Pairs the `teams` of a fixture, unless the score sheets already did.
    /// Fails if they give one of them another opponent.
    fn by_schedule(
        &mut self,
        fixture: &Fixture,
        teams: [Option<NameId>; 2],
        may_differ: bool,
    ) -> Result<(), MatchWarning> {
        let lineups = &self.night.lineups;
        let opponent = |lineup: &usize| match self.against.get(lineup)? {
            Opponent::Lineup(other) if !lineups[*other].is_bye => Some(lineups[*other].team),
            _ => Some(None),
        };
        let is_free = |lineup: &&usize| !self.against.contains_key(lineup);
        let is_elsewhere = |lineup: &&usize| lineups[**lineup].side.lane.map(pair_of) != fixture.lane.map(pair_of);
        let free = teams.map(|team| self.of_team(team?).iter().filter(is_free).min_by_key(is_elsewhere).copied());
        let is_taken =
            |side: usize| teams[side].is_some_and(|team| free[side].is_none() && !self.of_team(team).is_empty());
        if let Some(side) = (0..2).find(|&side| is_taken(side)) {
            let (own, other) = (teams[side].map_or(&[][..], |team| self.of_team(team)), teams[1 - side]);
            let other = other.filter(|&team| !self.of_team(team).iter().any(|&lineup| lineups[lineup].is_bye));
            let is_unclear = own.iter().any(|lineup| self.against.get(lineup) == Some(&Opponent::Unclear));
            if may_differ || is_unclear || own.iter().any(|lineup| opponent(lineup) == Some(other)) {
                return Ok(());
            }
            // In a second match of the night, a team may have no games yet.
            if !own.iter().all(|&lineup| lineups[lineup].is_by_schedule) {
                let name = |team: Option<NameId>| team.map_or("nobody", |team| self.league.teams.spelling(team)).into();
                let teams = [teams[side], other, opponent(&own[0]).flatten()].map(name);
                return Err(MatchWarning::OffSchedule { teams, week: self.night.week, span: fixture.span });
            }
        }
        let sides = [0, 1].map(|side| {
            let lineup = free[side].or_else(|| Some(self.add_empty(teams[side]?, fixture.row)))?;
            let own = &mut self.night.lineups[lineup];
            (own.side.lane, own.is_by_schedule) =
                (own.side.lane.or(fixture.lane.map(|lane| lane.saturating_add(side as u64))), true);
            Some(lineup)
        });
        match sides {
            [Some(one), Some(other)] => self.join(one, other),
            [Some(one), None] | [None, Some(one)] => _ = self.against.insert(one, Opponent::Bye),
            [None, None] => {}
        }
        Ok(())
    }

    /// If one team is not in the schedule and a scheduled team has no rows, they are probably one team with two names.
    fn check_scheduled(&mut self, fixtures: &[Fixture]) {
        let lineups = &self.night.lineups;
        let is_scheduled = |team: NameId| fixtures.iter().any(|fixture| fixture.sides.contains(&Entrant::Team(team)));
        let stranger =
            self.free().find(|&team| lineups[team].has_bowled() && !lineups[team].team.is_some_and(is_scheduled));
        let missing = lineups.iter().find(|lineup| lineup.is_by_schedule && lineup.sitting.is_none());
        if let Some((stranger, missing)) = stranger.map(|team| &lineups[team]).zip(missing) {
            let (teams, row) = ([stranger, missing].map(|lineup| self.league.team_name(lineup)), stranger.first_row);
            self.remarks.push((row, MatchWarning::NotScheduled { teams, span: self.league.rows[row].span() }.into()));
        }
    }

    /// The same match twice is more likely rows that were pasted twice, unless the schedule has it so.
    fn check_repeats(&mut self) {
        let (lineups, mut met) = (&self.night.lineups, HashSet::new());
        for meeting in &self.night.pairs {
            let Meeting::Match(both) = *meeting else { continue };
            let [one, other] = both.map(|team| &lineups[team]);
            let key = (one.team.min(other.team), one.team.max(other.team), one.side.lane.map(pair_of));
            if !met.insert(key) && !one.is_by_schedule && one.has_bowled() {
                let (row, teams) = (one.first_row, [one, other].map(|lineup| self.league.team_name(lineup)));
                let (week, span) = (self.night.week, self.league.rows[row].span());
                return self.remarks.push((row, MatchWarning::MetTwice { teams, week, span }.into()));
            }
        }
    }

    /// Pairs the last two teams, unless their lanes differ and a team that may have been an opponent is missing.
    fn last_two(&mut self, is_placed: bool, usual: &HashSet<NameId>) {
        let lineups = &self.night.lineups;
        let left: Vec<_> = self.free().collect();
        let with_rows: Vec<_> = left.iter().copied().filter(|&team| !lineups[team].is_empty()).collect();
        let [one, other] = match (&left[..], &with_rows[..]) {
            (&[one, other], _) | (_, &[one, other]) if lineups[one].team != lineups[other].team => [one, other],
            _ => return,
        };
        let lanes = lineups[one].side.lane.zip(lineups[other].side.lane).filter(|_| is_placed);
        if let Some(lanes) = lanes.filter(|_| !lineups[one].is_bye && !lineups[other].is_bye) {
            if left.len() > 2 || usual.iter().any(|team| !self.by_team.contains_key(team)) {
                return;
            }
            let (row, teams) =
                (lineups[other].first_row, [one, other].map(|team| self.league.team_name(&lineups[team])));
            let (week, span) = (self.night.week, self.league.rows[row].span());
            self.remarks.push((row, MatchWarning::LastTwo { teams, lanes: lanes.into(), week, span }.into()));
        }
        self.join(one, other);
    }
}
