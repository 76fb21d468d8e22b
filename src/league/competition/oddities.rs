//! What is odd about the meetings of a season.

use super::error::{Remarks, SeasonError};
use super::pairing::Meeting;
use super::schedule::{Night, Schedule};

pub(super) fn find(schedule: &mut Schedule) -> Remarks {
    // A league that always has two teams out has no slip in that.
    let is_usual = |night: &Night| {
        teams_alone(night).len() < 2 && night.meetings.iter().any(|meeting| matches!(meeting, Meeting::Match(_)))
    };
    let has_usual_nights = 2 * schedule.nights.iter().filter(|night| is_usual(night)).count() >= schedule.nights.len();
    for night in &mut schedule.nights {
        let is_unplaced = |team: &usize| night.lineups[*team].side.opponent.is_none();
        let is_against_habit = has_usual_nights && !is_usual(night) && teams_alone(night).iter().any(is_unplaced);
        // Teams that an error is about are in no meeting, and one of them may belong with the odd one out.
        let placed: usize =
            night.meetings.iter().map(|meeting| if let Meeting::Match(_) = meeting { 2 } else { 1 }).sum();
        night.is_doubtful =
            is_against_habit || placed < night.lineups.iter().filter(|lineup| lineup.team.is_some()).count();
    }
    let each_night = schedule
        .nights
        .iter()
        .flat_map(|night| unequal(schedule, night).into_iter().chain(short_match(schedule, night)));
    unpaired(schedule).into_iter().chain(alone(schedule)).chain(each_night).collect()
}

fn teams_alone(night: &Night) -> Vec<usize> {
    night
        .meetings
        .iter()
        .filter_map(|meeting| if let Meeting::Alone(team) = meeting { Some(*team) } else { None })
        .collect()
}

/// A team that has more games, or fewer, than most on its night.
fn short_match(schedule: &Schedule, night: &Night) -> Option<(usize, SeasonError)> {
    let mut teams: Vec<_> =
        night.lineups.iter().filter(|lineup| lineup.team.is_some() && !night.meetings.is_empty()).collect();
    teams.sort_by_key(|team| team.games.len());
    let usual = teams.get(teams.len() / 2)?.games.len();
    let odd = teams.into_iter().find(|team| team.games.len() != usual)?;
    let span = schedule.rows[odd.first_row()].span();
    Some((
        odd.first_row(),
        SeasonError::UnequalGames {
            team: schedule.team_name(odd),
            games: odd.games.len(),
            usual,
            week: night.week,
            span,
        },
    ))
}

/// Says where games earn no points: once if none do, and else for each night.
fn unpaired(schedule: &Schedule) -> Remarks {
    let Some(first) = schedule.nights.first() else { return Remarks::new() };
    let is_placed = |night: &&Night| {
        night
            .lineups
            .iter()
            .any(|lineup| lineup.team.is_some() && (lineup.side.lane.is_some() || lineup.side.opponent.is_some()))
    };
    let has_teams = schedule.nights.iter().flat_map(|night| &night.lineups).any(|lineup| lineup.team.is_some());
    if !has_teams || schedule.nights.iter().all(|night| night.meetings.is_empty() && !is_placed(&night)) {
        return vec![(first.lineups[0].first_row(), SeasonError::NoMatches { has_teams })];
    }
    let left_out = |night: &Night| {
        let is_unpaired = night.meetings.is_empty() && !is_placed(&night);
        let lineup = night.lineups.iter().find(|lineup| lineup.team.is_none() || is_unpaired)?;
        let (row, has_team) = (lineup.first_row(), lineup.team.is_some());
        Some((row, SeasonError::LeftOut { week: night.week, has_team, span: schedule.rows[row].span() }))
    };
    schedule.nights.iter().filter_map(left_out).collect()
}

/// Teams with no opponent are told of once for the season, unless a night has them against the league's habit.
fn alone(schedule: &Schedule) -> Remarks {
    let nights = schedule.nights.iter().filter(|night| !teams_alone(night).is_empty());
    let (doubtful, usual): (Vec<_>, Vec<_>) = nights.partition(|night| night.is_doubtful);
    let note = usual.first().map(|night| {
        let lineup = &night.lineups[teams_alone(night)[0]];
        let (team, span) = (schedule.team_name(lineup), schedule.rows[lineup.first_row()].span());
        (lineup.first_row(), SeasonError::NoOpponent { team, week: night.week, other_nights: usual.len() - 1, span })
    });
    let warning = |night: &Night| {
        let lineups: Vec<_> = teams_alone(night).into_iter().take(4).map(|team| &night.lineups[team]).collect();
        let teams = lineups.iter().map(|lineup| (schedule.team_name(lineup), lineup.side.lane)).collect();
        let row = lineups[0].first_row();
        (row, SeasonError::Unmatched { teams, week: night.week, span: schedule.rows[row].span() })
    };
    note.into_iter().chain(doubtful.into_iter().map(warning)).collect()
}

fn unequal(schedule: &Schedule, night: &Night) -> Remarks {
    let warning = |meeting: &Meeting| {
        let Meeting::Match(teams) = *meeting else { return None };
        let mut sides = teams.map(|team| (&night.lineups[team], night.lineups[team].sizes()));
        let game = (0..sides[0].1.len()).find(|&game| sides[0].1[game] != sides[1].1[game])?;
        // The team that is short stands first.
        sides.sort_by_key(|(_, sizes)| sizes[game]);
        let (row, number) = (sides[0].0.first_row(), sides[0].0.games[game] + 1);
        let [short, full] = sides.map(|(lineup, sizes)| (schedule.team_name(lineup), sizes[game]));
        Some((
            row,
            SeasonError::UnequalTeams { short, full, game: number, week: night.week, span: schedule.rows[row].span() },
        ))
    };
    night.meetings.iter().filter_map(warning).collect()
}
