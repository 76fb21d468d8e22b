//! Who met whom: by the opponents that are named, and else by the lanes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::error::{Remarks, SeasonError};
use super::schedule::{Night, Schedule};
use crate::syntax::tokens::plain;

/// Lineups are given by their places in the night.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meeting {
    Match([usize; 2]),
    Alone(usize),
}

/// Lanes 1 and 2 are a pair, and so on.
pub(super) fn pair_of(lane: u64) -> u64 {
    lane.div_ceil(2)
}

/// Gives each night its meetings.
pub(super) fn pair(schedule: &mut Schedule) -> Remarks {
    let mut remarks = Remarks::new();
    let meetings: Vec<_> =
        schedule.nights.iter().map(|night| Pairing::new(schedule, night, &mut remarks).meetings()).collect();
    for (night, meetings) in schedule.nights.iter_mut().zip(meetings) {
        night.meetings = meetings;
        fit_games(night);
    }
    remarks
}

/// A meeting has the games that either side bowled. With none, it has the night's.
fn fit_games(night: &mut Night) {
    let bowled = |lineups: &[usize]| -> Vec<_> {
        let games: BTreeSet<_> = lineups.iter().flat_map(|&lineup| night.lineups[lineup].games_bowled()).collect();
        games.into_iter().collect()
    };
    let all: Vec<_> = (0..night.lineups.len()).collect();
    let of_night = bowled(&all);
    let mut games: Vec<_> = all.iter().map(|&lineup| bowled(&[lineup])).collect();
    for meeting in &night.meetings {
        if let Meeting::Match([one, other]) = *meeting {
            games[one] = bowled(&[one, other]);
            games[other] = games[one].clone();
        }
    }
    for (lineup, games) in night.lineups.iter_mut().zip(games) {
        lineup.fit(if games.is_empty() { &of_night } else { &games });
    }
}

struct Pairing<'a> {
    schedule: &'a Schedule,
    night: &'a Night,
    remarks: &'a mut Remarks,
    /// The lineups that are teams.
    teams: Vec<usize>,
    opponents: HashMap<usize, usize>,
    /// Those that an error is about, which get no points.
    unclear: Vec<usize>,
}

impl<'a> Pairing<'a> {
    fn new(schedule: &'a Schedule, night: &'a Night, remarks: &'a mut Remarks) -> Self {
        let teams = (0..night.lineups.len()).filter(|&lineup| night.lineups[lineup].team.is_some()).collect();
        Self { schedule, night, remarks, teams, opponents: HashMap::new(), unclear: Vec::new() }
    }

    fn meetings(mut self) -> Vec<Meeting> {
        let sides = || self.teams.iter().map(|&team| &self.night.lineups[team].side);
        if sides().all(|side| side.lane.is_none() && side.opponent.is_none()) {
            return <[usize; 2]>::try_from(&self.teams[..]).map(Meeting::Match).into_iter().collect();
        }
        let is_free = self.by_name();
        self.by_lane(&is_free);
        let meeting = |&team: &usize| match self.opponents.get(&team) {
            Some(&other) => (team < other).then_some(Meeting::Match([team, other])),
            None => (!self.unclear.contains(&team)).then_some(Meeting::Alone(team)),
        };
        self.teams.iter().filter_map(meeting).collect()
    }

    fn join(&mut self, one: usize, other: usize) {
        self.opponents.extend([(one, other), (other, one)]);
    }

    /// Pairs the teams that name their opponents. Gives those that are left to their lanes.
    fn by_name(&mut self) -> Vec<usize> {
        let Self { schedule, night, .. } = *self;
        let by_id: HashMap<_, _> = self.teams.iter().map(|&team| (night.lineups[team].team, team)).collect();
        let mut free = Vec::new();
        for team in self.teams.clone() {
            let lineup = &night.lineups[team];
            let Some(named) = lineup.side.opponent.as_deref() else {
                free.push(team);
                continue;
            };
            let (row, id) = (lineup.first_row(), schedule.teams.find(named));
            let span = schedule.rows[row].span();
            match by_id.get(&id).copied() {
                Some(other) if other == team => free.push(team),
                Some(other) => match self.opponents.get(&team).or(self.opponents.get(&other)) {
                    None => self.join(team, other),
                    Some(_) if self.opponents.get(&team) == Some(&other) => {}
                    Some(&third) => {
                        let teams = [team, other, third].map(|team| schedule.team_name(&night.lineups[team]));
                        self.remarks.push((row, SeasonError::TwoOpponents { teams, span }));
                        self.unclear.push(team);
                    }
                },
                None if is_bye(named) => {}
                None => {
                    self.remarks
                        .push((row, SeasonError::UnknownOpponent { named: named.into(), is_team: id.is_some(), span }));
                    free.push(team);
                }
            }
        }
        free.retain(|team| !self.opponents.contains_key(team));
        free
    }

    fn by_lane(&mut self, teams: &[usize]) {
        let Self { schedule, night, .. } = *self;
        let mut pairs: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for &team in teams {
            if let Some(lane) = night.lineups[team].side.lane {
                pairs.entry(pair_of(lane)).or_default().push(team);
            }
        }
        for (pair, mut teams) in pairs {
            // A team with no lane of its own only takes the one above where there is room.
            teams.sort_by_key(|&team| !night.lineups[team].side.is_own_lane);
            let is_crowded =
                teams.len() > 3 || teams.get(2).is_some_and(|&third| night.lineups[third].side.is_own_lane);
            if is_crowded {
                let row = night.lineups[teams[2]].first_row();
                let names = teams.iter().take(4).map(|&team| schedule.team_name(&night.lineups[team])).collect();
                self.remarks.push((
                    row,
                    SeasonError::CrowdedLanes { teams: names, lane: 2 * pair, span: schedule.rows[row].span() },
                ));
                self.unclear.extend(teams);
            } else if let [one, other, ..] = teams[..] {
                self.join(one, other);
            }
        }
    }
}

fn is_bye(opponent: &str) -> bool {
    ["bye", "none", "vacant", "blind", "ghost", "exempt"].contains(&plain(opponent).as_str())
        || !opponent.contains(char::is_alphanumeric)
}
