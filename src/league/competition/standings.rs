//! Adds a season up, for each team and each bowler.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::average::{Average, AverageHistory, Pinfall};
use super::contest::Performance;
use super::league::{LeagueNight, Meeting, SortedSeason};
use super::play::{PlayedNight, PlayedSeason};
use super::points::Points;
use super::results::{BowlerStanding, HandicapSource, Highs, Match, MatchSide, PlannedMatch, Results, TeamStanding};
use super::rules::{Handicapping, LeagueRules};
use super::squads::Squads;
use crate::league::Handicap;
use crate::league::names::NameId;
use crate::league::page::pair_of;
use crate::sheet::Play;

/// `None` if there is no night to count points from.
pub(super) fn add_up(league: &SortedSeason, season: &PlayedSeason<'_>, rules: &LeagueRules) -> Option<Results> {
    let last = season.nights.last().filter(|last| rules.first_week <= Some(last.night.week))?.night;
    let is_counted = |night: &&PlayedNight<'_>| rules.first_week <= Some(night.night.week);
    let games = league.lines().flat_map(|line| &line.games);
    let waiting = |night| night_plans(league, night, LeagueNight::waiting_meetings(night));
    Some(Results {
        week: last.week,
        date: last.date.clone(),
        from_week: rules.first_week,
        teams: teams(league, season, rules.first_week).into_iter().map(|(_, team)| team).collect(),
        bowlers: bowlers(league, season, rules),
        matches: season.nights.iter().filter(is_counted).flat_map(|night| matches(league, night)).collect(),
        waiting: league.nights.iter().flat_map(waiting).collect(),
        next: league.next.iter().flat_map(|night| night_plans(league, night, night.pairs.clone())).collect(),
        next_date: league.next.as_ref().and_then(|night| night.date.clone()),
        handicap: match rules.handicap {
            Handicapping::Written if season.has_written_handicaps => HandicapSource::Written,
            Handicapping::Written => HandicapSource::Scratch,
            Handicapping::Percent(Handicap { percent, base }) => HandicapSource::Percent { percent, base },
            Handicapping::House(_) => HandicapSource::HouseRules,
        },
        points: rules.points,
        bowler_points: rules.bowler_points,
        bye: rules.bye,
        min_games: rules.min_games,
        unverified: games.filter(|game| matches!(game.play, Play::Bowled { has_marks: false, .. })).count() as u64,
    })
}

/// The teams in the order of the standings before a week. The first week of a half uses the previous half's standings.
pub(super) fn ranking(league: &SortedSeason, season: &PlayedSeason<'_>, rules: &LeagueRules, week: u64) -> Vec<NameId> {
    teams(league, season, rules.first_week.filter(|&first| first < week)).into_iter().map(|(id, _)| id).collect()
}

impl Highs {
    /// Adds some games of one match. They count as a series if they are all the games of the match.
    fn add(&mut self, games: &[Performance], of_match: usize) {
        let scratch = || games.iter().map(|game| game.pins);
        let with_handicap = || games.iter().map(|game| game.with_handicap());
        self.game = self.game.max(scratch().max());
        self.handicap_game = self.handicap_game.max(with_handicap().max());
        if games.len() == of_match && of_match > 1 {
            self.series = self.series.max(Some(scratch().sum()));
            self.handicap_series = self.handicap_series.max(Some(with_handicap().sum()));
        }
    }
}

fn teams(league: &SortedSeason, season: &PlayedSeason<'_>, first_week: Option<u64>) -> Vec<(NameId, TeamStanding)> {
    let new = |id: NameId| TeamStanding { name: league.teams.spelling(id).into(), ..TeamStanding::default() };
    let mut standings: BTreeMap<NameId, TeamStanding> = BTreeMap::new();
    for (&id, &entering) in &league.entering {
        let standing = standings.entry(id).or_insert_with(|| new(id));
        *if first_week.is_some() { &mut standing.first_half } else { &mut standing.counted } = entering;
    }
    for night in &season.nights {
        for team in night.teams.iter().filter(|team| !team.lineup.is_bye) {
            let Some(id) = team.lineup.team else { continue };
            let standing = standings.entry(id).or_insert_with(|| new(id));
            let half =
                if first_week <= Some(night.night.week) { &mut standing.counted } else { &mut standing.first_half };
            *half = half.and(team.tally);
            let games: Vec<_> = team.performances[..team.games()]
                .iter()
                .copied()
                .filter(|game| !game.is_out && team.tally.pins > 0)
                .collect();
            standing.highs.add(&games, team.games());
        }
    }
    let mut standings: Vec<_> = standings.into_iter().collect();
    let rank = |(_, team): &(NameId, TeamStanding)| Reverse((team.counted.won, team.counted.handicap_pins));
    standings.sort_by_key(rank);
    let mut place = 1;
    for level in standings.chunk_by_mut(|one, other| rank(one) == rank(other)) {
        level.iter_mut().for_each(|(_, team)| team.place = place);
        place += level.len();
    }
    standings
}

fn matches(league: &SortedSeason, night: &PlayedNight<'_>) -> impl Iterator<Item = Match> {
    let side = |&team: &usize| {
        let team = &night.teams[team];
        let is_opposed =
            |index: usize| team.opponent.is_some_and(|other| !night.teams[other].performances[index].is_out);
        let pins = |(own, index): (&Performance, usize)| {
            (!own.is_out).then(|| if is_opposed(index) { own.with_handicap() } else { own.pins })
        };
        MatchSide {
            team: league.team_name(team.lineup),
            lane: team.lineup.side.lane,
            pins: team.performances.iter().zip(0..).map(pins).collect(),
            points: team.points.clone(),
            won: team.tally.won,
        }
    };
    let week = night.night.week;
    night.night.meetings.iter().map(move |meeting| Match { week, sides: meeting.lineups().iter().map(side).collect() })
}

impl LeagueNight {
    fn waiting_meetings(&self) -> Vec<Meeting> {
        self.waiting.iter().copied().map(Meeting::Match).collect()
    }
}

fn night_plans(league: &SortedSeason, night: &LeagueNight, meetings: Vec<Meeting>) -> Vec<PlannedMatch> {
    let planned = |meeting: Meeting| {
        let mut lineups: Vec<_> = meeting.lineups().iter().map(|&team| &night.lineups[team]).collect();
        lineups.sort_by_key(|lineup| lineup.side.lane);
        let lane = lineups[0]
            .side
            .lane
            .map(|lane| if lineups.len() > 1 { lane } else { pair_of(lane).saturating_mul(2).saturating_sub(1) });
        PlannedMatch { week: night.week, lane, teams: lineups.iter().map(|lineup| league.team_name(lineup)).collect() }
    };
    let mut plans: Vec<_> = meetings.into_iter().map(planned).collect();
    plans.sort_by_key(|plan| plan.lane);
    plans
}

fn bowlers(league: &SortedSeason, season: &PlayedSeason<'_>, rules: &LeagueRules) -> Vec<BowlerStanding> {
    let start = |member: &super::league::LeagueMember| BowlerStanding {
        first_average: member.entering_average.map(|average| average.value).or(member.entering.average()),
        division: member.division.clone(),
        ..BowlerStanding::default()
    };
    let mut standings: Vec<_> = league.members.iter().map(start).collect();
    for night in &season.nights {
        for (team, line) in night.teams.iter().flat_map(|team| team.lines.iter().map(move |line| (team, line))) {
            let Some(standing) = line.line.bowler.map(|bowler| &mut standings[bowler]) else { continue };
            let bowled = line.line.games.iter().filter(|game| matches!(game.play, Play::Bowled { .. }));
            standing.highs.add(&bowled.map(|game| line.performance_in(game, rules)).collect::<Vec<_>>(), team.games());
            standing.points += if rules.first_week <= Some(night.night.week) { line.points } else { Points::ZERO };
            let is_first =
                matches!(line.average, Average::OnTrust(_)) || line.before.bowled.games >= rules.establish.max(1);
            standing.first_average = standing.first_average.or(is_first.then(|| line.average.value()));
        }
    }
    let squads = Squads::of(league);
    let regulars = squads.regulars(league);
    let unknown = (!season.has_written_handicaps).then_some(0);
    let finish = |(bowler, (standing, history)): (NameId, (BowlerStanding, &AverageHistory))| {
        // One who is only on a roster has not joined yet.
        history.last_average.or(history.bowled.average())?;
        let next = history.current_average(rules.establish, None, Pinfall::default()).map(Average::value)?;
        let team = squads.team(bowler);
        Some(BowlerStanding {
            name: league.bowlers.spelling(bowler).into(),
            team: team.or(league.members[bowler].team).map(|team| league.teams.spelling(team).into()),
            is_substitute: team.is_some() && !regulars[bowler],
            games: history.bowled.games,
            pinfall: history.bowled.pins,
            average: history.bowled.average().unwrap_or(next),
            handicap: rules.handicap.at(next, history.entering).or(history.last_handicap).or(unknown),
            ..standing
        })
    };
    let mut standings: Vec<_> = standings.into_iter().zip(&season.histories).enumerate().filter_map(finish).collect();
    standings.sort_by(|one, other| {
        (other.pinfall * one.games.max(1))
            .cmp(&(one.pinfall * other.games.max(1)))
            .then_with(|| one.name.cmp(&other.name))
    });
    standings
}
