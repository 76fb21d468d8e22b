//! Pairs the teams that share a pair of lanes.

use std::collections::BTreeMap;

use super::{Opponent, Pairing};
use crate::league::competition::warning::MatchWarning;
use crate::league::page::pair_of;

impl Pairing<'_> {
    /// Pairs teams by lane. Where the lanes do not decide, the schedule does, if there is one.
    pub(super) fn by_lane(&mut self, has_schedule: bool) {
        for (pair, teams) in self.on_each_pair() {
            match self.matches_among(teams.clone(), has_schedule) {
                Some(teams) => teams.chunks_exact(2).for_each(|both| self.join(both[0], both[1])),
                None if has_schedule => {}
                None => self.refuse(pair, teams),
            }
        }
    }

    /// The teams on each pair of lanes.
    /// Some centres pair lanes 2 and 3: assume that if only it gives every team an opponent.
    fn on_each_pair(&self) -> BTreeMap<u64, Vec<usize>> {
        let lane = |team: usize| self.night.lineups[team].side.lane;
        let grouped = |shift: u64| {
            let mut pairs: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
            for (team, lane) in self.free().filter_map(|team| Some((team, lane(team)?))) {
                pairs.entry(pair_of(lane.saturating_add(shift))).or_default().push(team);
            }
            pairs
        };
        let (usual, shifted) = (grouped(0), grouped(1));
        let is_match = |teams: &Vec<usize>| matches!(teams[..], [one, other] if lane(one) != lane(other));
        if shifted.values().all(is_match) { shifted } else { usual }
    }

    /// Orders the `teams` of one pair of lanes so that each is next to its opponent.
    /// `None` if it is not clear who met whom.
    fn matches_among(&self, mut teams: Vec<usize>, has_schedule: bool) -> Option<Vec<usize>> {
        let lineups = &self.night.lineups;
        let is_match = |both: &[usize]| matches!(*both, [one, other] if lineups[one].team != lineups[other].team);
        // When each team has two matches, the lanes are used twice, and the rows of each match are written together.
        if teams.iter().filter_map(|&team| lineups[team].team).all(|team| self.of_team(team).len() > 1) {
            let is_clear = !has_schedule || matches!(teams[..], [one, other] if other == one + 1);
            return Some(teams).filter(|teams| teams.len() < 2 || (is_clear && teams.chunks(2).all(is_match)));
        }
        // A match that is bowled on another day may use the same lanes as one that was bowled on the usual day.
        teams.sort_by_key(|&team| lineups[team].sitting);
        if teams.chunk_by(|&one, &other| lineups[one].sitting == lineups[other].sitting).all(is_match) {
            return Some(teams);
        }
        // A team with no lane of its own takes the lane written above it, but only if there is room on that pair.
        teams.sort_by_key(|&team| !lineups[team].side.is_own_lane);
        let is_crowded = teams.len() > 3 || teams.get(2).is_some_and(|&third| lineups[third].side.is_own_lane);
        (!is_crowded).then_some(teams)
    }

    fn refuse(&mut self, pair: u64, teams: Vec<usize>) {
        let lineups = &self.night.lineups;
        let row = lineups[teams[teams.len().min(3) - 1]].first_row;
        let names = teams.iter().take(4).map(|&team| self.league.team_name(&lineups[team])).collect();
        let span = self.league.rows[row].span();
        self.remarks
            .push((row, MatchWarning::CrowdedLanes { teams: names, lane: pair.saturating_mul(2), span }.into()));
        self.against.extend(teams.into_iter().map(|team| (team, Opponent::Unclear)));
    }
}
