//! Adds a season up, for each team and each bowler.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::average::{Average, History, Pinfall};
use super::pairing::Meeting;
use super::play::{self, PlayedNight, PlayedTeam, Season};
use super::points::Points;
use super::results::{BowlerStanding, HandicapSource, Highs, Match, MatchSide, Results, TeamStanding};
use super::rules::{Handicapping, Rules};
use super::schedule::Schedule;
use super::squads::Squads;
use crate::league::Handicap;
use crate::league::roster::NameId;
use crate::sheet::Play;

/// `None` if there is no night to count points from.
pub(super) fn add_up(schedule: &Schedule, season: &Season<'_>, rules: &Rules) -> Option<Results> {
    let last = season.nights.last().filter(|last| rules.first_week <= Some(last.night.week))?.night;
    let is_counted = |night: &&PlayedNight<'_>| rules.first_week.is_none_or(|first| night.night.week >= first);
    let games = schedule.lines().flat_map(|line| &line.games);
    Some(Results {
        week: last.week,
        date: last.date.clone(),
        from_week: rules.first_week,
        teams: teams(schedule, season, rules, is_counted),
        bowlers: bowlers(schedule, season, rules),
        matches: season.nights.iter().filter(is_counted).flat_map(|night| matches(schedule, night)).collect(),
        handicap: match rules.handicap {
            Handicapping::Written if season.has_written_handicaps => HandicapSource::Written,
            Handicapping::Written => HandicapSource::Scratch,
            Handicapping::Percent(Handicap { percent, base }) => HandicapSource::Percent { percent, base },
            Handicapping::House(_) => HandicapSource::HouseRules,
        },
        points: [rules.game_points, rules.series_points],
        unverified: games.filter(|game| matches!(game.play, Play::Bowled { has_marks: false, .. })).count() as u64,
    })
}

impl Highs {
    /// Takes some games of one night, each with its handicap. They are a series if the night had no more.
    fn add(&mut self, games: &[(u64, u64)], of_night: usize) {
        let scratch = || games.iter().map(|(pins, _)| *pins);
        let with_handicap = || games.iter().map(|(pins, handicap)| pins + handicap);
        self.game = self.game.max(scratch().max());
        self.handicap_game = self.handicap_game.max(with_handicap().max());
        if games.len() == of_night && of_night > 1 {
            self.series = self.series.max(Some(scratch().sum()));
            self.handicap_series = self.handicap_series.max(Some(with_handicap().sum()));
        }
    }
}

fn teams(
    schedule: &Schedule,
    season: &Season<'_>,
    rules: &Rules,
    is_counted: impl Fn(&&PlayedNight<'_>) -> bool,
) -> Vec<TeamStanding> {
    let mut standings: BTreeMap<NameId, TeamStanding> = BTreeMap::new();
    for night in &season.nights {
        for team in &night.teams {
            let games = team.games();
            let Some(id) = team.lineup.team else { continue };
            let standing = standings
                .entry(id)
                .or_insert_with(|| TeamStanding { name: schedule.team_name(team.lineup), ..TeamStanding::default() });
            standing.pins += team.pins[games];
            standing.handicap_pins += team.pins[games] + team.handicaps[games];
            let each_game: Vec<_> = team.pins.iter().copied().zip(team.handicaps.iter().copied()).take(games).collect();
            standing.highs.add(&each_game, games);
            if is_counted(&night) && !team.points.is_empty() {
                let won: Points = team.points.iter().copied().sum();
                standing.won += won;
                standing.lost += play::stakes(games, rules).sum::<Points>() - won;
            }
        }
    }
    let mut standings: Vec<_> = standings.into_values().collect();
    standings.sort_by_key(|team| Reverse((team.won, team.handicap_pins)));
    standings
}

fn matches(schedule: &Schedule, night: &PlayedNight<'_>) -> impl Iterator<Item = Match> {
    let side = |team: &PlayedTeam<'_>, mut games: Vec<u64>| {
        games.pop();
        MatchSide {
            team: schedule.team_name(team.lineup),
            lane: team.lineup.side.lane,
            games,
            points: team.points.clone(),
        }
    };
    night.night.meetings.iter().map(move |meeting| {
        let sides = match *meeting {
            Meeting::Match(teams) => {
                teams.map(|team| side(&night.teams[team], night.teams[team].with_handicap())).into()
            }
            Meeting::Alone(team) => vec![side(&night.teams[team], night.teams[team].pins.clone())],
        };
        Match { week: night.night.week, sides }
    })
}

fn bowlers(schedule: &Schedule, season: &Season<'_>, rules: &Rules) -> Vec<BowlerStanding> {
    let mut highs = vec![Highs::default(); season.histories.len()];
    for team in season.nights.iter().flat_map(|night| &night.teams) {
        for line in &team.lines {
            let Some(bowler) = line.line.bowler else { continue };
            let games: Vec<_> = line.line.scores().map(|score| (score, line.handicap)).collect();
            highs[bowler].add(&games, team.games());
        }
    }
    let squads = Squads::of(schedule);
    let regulars = squads.regulars(schedule);
    let standing = |(bowler, history): (NameId, &History)| {
        // One who is only on a roster has not joined yet.
        history.last_average?;
        let next = history.in_force(rules.establish, None, Pinfall::default()).map(Average::value)?;
        let team = squads.team(bowler);
        Some(BowlerStanding {
            name: schedule.bowlers.spelling(bowler).into(),
            team: team.map(|team| schedule.teams.spelling(team).into()),
            is_substitute: team.is_some() && !regulars[bowler],
            games: history.bowled.games,
            pinfall: history.bowled.pins,
            average: history.bowled.average().unwrap_or(next),
            handicap: rules.handicap.at(next).or(history.last_handicap).unwrap_or(0),
            highs: highs[bowler],
        })
    };
    let mut standings: Vec<_> = season.histories.iter().enumerate().filter_map(standing).collect();
    standings.sort_by(|one, other| {
        (other.pinfall * one.games.max(1))
            .cmp(&(one.pinfall * other.games.max(1)))
            .then_with(|| one.name.cmp(&other.name))
    });
    standings
}
