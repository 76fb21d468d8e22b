//! Who belongs to which team, and who is only a substitute.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::league::SortedSeason;
use crate::league::names::NameId;

/// The nights on which a bowler was listed for one team: how many, and the last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Turnout {
    nights: u64,
    last: usize,
}

#[derive(Default)]
pub(super) struct Squads {
    /// The roster's team for each bowler who was listed for that team on at least one night.
    on_roster: HashMap<NameId, NameId>,
    by_bowler: HashMap<NameId, BTreeMap<NameId, Turnout>>,
    /// For each team, the named bowlers that it had on each night that it bowled. A forfeit may list nobody.
    sizes: HashMap<NameId, Vec<u64>>,
}

impl Squads {
    pub(super) fn of(league: &SortedSeason) -> Self {
        let mut squads = Self::default();
        for (index, night) in league.nights.iter().enumerate() {
            for lineup in night.lineups.iter().filter(|lineup| !lineup.is_bye && !lineup.is_empty()) {
                let Some(team) = lineup.team else { continue };
                let named = || lineup.lines.iter().filter_map(|line| line.bowler);
                squads.sizes.entry(team).or_default().extend(lineup.has_bowled().then(|| named().count() as u64));
                for bowler in named() {
                    let turnout = squads.by_bowler.entry(bowler).or_default().entry(team).or_default();
                    *turnout = Turnout { nights: turnout.nights + 1, last: index };
                }
            }
        }
        for (&bowler, teams) in &squads.by_bowler {
            let team = league.members[bowler].team;
            squads.on_roster.extend(team.filter(|team| teams.contains_key(team)).map(|team| (bowler, team)));
        }
        squads
    }

    /// The team on the roster, or else the one that the bowler was most often listed for.
    pub(super) fn team(&self, bowler: NameId) -> Option<NameId> {
        Some(self.team_of(bowler)?.0)
    }

    fn team_of(&self, bowler: NameId) -> Option<(NameId, Turnout)> {
        self.by_bowler
            .get(&bowler)?
            .iter()
            .map(|(&team, &turnout)| (team, turnout))
            .max_by_key(|&(team, turnout)| (self.on_roster.get(&bowler) == Some(&team), turnout))
    }

    /// Each team's regulars: those who came on most of its nights, and then those who came most often,
    /// up to its usual size.
    pub(super) fn regulars(&self, league: &SortedSeason) -> Vec<bool> {
        let mut bowlers: Vec<_> =
            (0..league.members.len()).filter_map(|bowler| Some((bowler, self.team_of(bowler)?))).collect();
        bowlers.sort_by_key(|&(bowler, (_, turnout))| (!self.on_roster.contains_key(&bowler), Reverse(turnout.nights)));
        let mut are_regular = vec![false; league.members.len()];
        let mut places_taken: HashMap<NameId, u64> = HashMap::new();
        for (bowler, (team, turnout)) in
            bowlers.into_iter().filter(|&(bowler, _)| !league.members[bowler].is_substitute)
        {
            let sizes = &self.sizes[&team];
            let nights = sizes.len() as u64;
            let usual_size = (sizes.iter().sum::<u64>() + nights / 2) / nights.max(1);
            let taken = places_taken.entry(team).or_default();
            let is_loyal = 2 * turnout.nights > nights || (*taken < usual_size && self.by_bowler[&bowler].len() == 1);
            are_regular[bowler] = is_loyal || self.on_roster.contains_key(&bowler);
            *taken += u64::from(are_regular[bowler]);
        }
        are_regular
    }
}
