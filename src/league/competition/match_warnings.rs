//! Warnings about a season's matches: missing opponents, unequal teams and the like.

use std::collections::HashSet;

use super::league::{LeagueNight, Meeting, SortedSeason};
use super::lineup::Lineup;
use super::meetings::NIGHTS_TO_LEAVE;
use super::row::Remarks;
use super::row::RowId;
use super::warning::MatchWarning;
use crate::diagnostic::Problem;

pub(super) fn find(league: &mut SortedSeason) -> Remarks {
    let has_match = |night: &LeagueNight| night.pairs.iter().any(|meeting| matches!(meeting, Meeting::Match(_)));
    let has_usual_nights = 2 * league.nights.iter().filter(|night| has_match(night)).count() >= league.nights.len();
    let teams = |night: &LeagueNight| -> HashSet<_> {
        night.lineups.iter().filter(|own| !own.is_bye).filter_map(|own| own.team).collect()
    };
    let present: Vec<_> = league.nights.iter().map(teams).collect();
    for (index, night) in league.nights.iter_mut().enumerate() {
        // A team that is missing for a night or two may have been the opponent.
        let soon = &present[index..present.len().min(index + NIGHTS_TO_LEAVE)];
        let is_away = |team| {
            !soon[0].contains(team) && (soon.len() < NIGHTS_TO_LEAVE || soon.iter().any(|own| own.contains(team)))
        };
        let lacks_team = index > 0 && present[index - 1].iter().any(is_away);
        night.is_doubtful |= teams_alone(night).len() > 1 || (has_usual_nights && !has_match(night)) || lacks_team;
    }
    let each_night = league.nights.iter().flat_map(|night| short_match(league, night));
    unpaired(league).into_iter().chain(alone(league)).chain(each_night).collect()
}

fn teams_alone(night: &LeagueNight) -> Vec<&Lineup> {
    let alone = |meeting: &Meeting| if let Meeting::Alone(team) = meeting { Some(&night.lineups[*team]) } else { None };
    night.meetings.iter().filter_map(alone).collect()
}

/// A team that has more games, or fewer, than most on its night.
fn short_match(league: &SortedSeason, night: &LeagueNight) -> Option<(RowId, Problem)> {
    let mut teams: Vec<_> =
        night.meetings.iter().flat_map(Meeting::lineups).map(|&team| &night.lineups[team]).collect();
    teams.sort_by_key(|team| (team.games.len(), team.first_row));
    let usual = teams.get(teams.len() / 2)?.games.len();
    let odd = teams.into_iter().find(|team| team.games.len() != usual)?;
    let (team, span) = (league.team_name(odd), league.rows[odd.first_row].span());
    Some((
        odd.first_row,
        MatchWarning::UnequalGames { team, games: odd.games.len(), usual, week: night.week, span }.into(),
    ))
}

/// Warns of games that earn no points: once if no game earns any, and otherwise once for each night.
fn unpaired(league: &SortedSeason) -> Remarks {
    let bowled = || league.nights.iter().filter(|night| night.is_bowled());
    let Some(first) = bowled().next() else { return Remarks::new() };
    let is_paired = |night: &LeagueNight| !night.pairs.is_empty() || night.lineups.iter().any(Lineup::is_placed);
    let has_teams = bowled().flat_map(|night| &night.lineups).any(|lineup| lineup.team.is_some());
    if !has_teams || !bowled().any(is_paired) {
        return vec![(first.lineups[0].first_row, MatchWarning::NoMatches { has_teams }.into())];
    }
    let left_out = |night: &LeagueNight| {
        let lineup =
            night.lineups.iter().find(|lineup| lineup.has_bowled() && (lineup.team.is_none() || !is_paired(night)))?;
        let (row, has_team) = (lineup.first_row, lineup.team.is_some());
        Some((row, MatchWarning::LeftOut { week: night.week, has_team, span: league.rows[row].span() }.into()))
    };
    bowled().filter_map(left_out).collect()
}

/// Teams with no opponent are reported once for the season, unless they may have had one.
fn alone(league: &SortedSeason) -> Remarks {
    let nights = league.nights.iter().filter(|night| !teams_alone(night).is_empty());
    let (doubtful, usual): (Vec<_>, Vec<_>) = nights.partition(|night| night.is_doubtful);
    let note = usual.first().map(|night| {
        let lineup = teams_alone(night)[0];
        let (team, span) = (league.team_name(lineup), league.rows[lineup.first_row].span());
        (
            lineup.first_row,
            MatchWarning::NoOpponent { team, week: night.week, other_nights: usual.len() - 1, span }.into(),
        )
    });
    let warning = |night: &LeagueNight| {
        let lineups = teams_alone(night);
        let teams = lineups.iter().take(4).map(|lineup| (league.team_name(lineup), lineup.side.lane)).collect();
        let row = lineups[0].first_row;
        (row, MatchWarning::Unmatched { teams, week: night.week, span: league.rows[row].span() }.into())
    };
    note.into_iter().chain(doubtful.into_iter().map(warning)).collect()
}
