//! Scores and line-ups that are possible, but more likely a mistake.

use std::collections::HashMap;

use super::average::Average;
use super::league::SortedSeason;
use super::play::{PlayedLine, PlayedNight, PlayedSeason, PlayedTeam};
use super::row::Remarks;
use super::rules::LeagueRules;
use super::warning::{BowlerWarning, MatchWarning};
use crate::league::names::NameId;
use crate::sheet::Play;

pub(super) fn find(league: &SortedSeason, season: &PlayedSeason<'_>, rules: &LeagueRules) -> Remarks {
    let mut remarks = Remarks::new();
    let mut last_series = HashMap::new();
    for night in &season.nights {
        let lines = || night.teams.iter().flat_map(|team| &team.lines);
        let is_checked = |line: &PlayedLine<'_>| line.line.rows.iter().any(|&row| league.rows[row].is_checked());
        let lines = || lines().filter(|line| !is_checked(line));
        remarks.extend(lines().filter_map(|line| low_game(league, line).or_else(|| blind_series(league, line, rules))));
        remarks.extend(repeated_series(league, lines(), &mut last_series));
        for team in night.teams.iter().filter(|team| !team.points.is_empty() && team.lineup.has_bowled()) {
            remarks.extend(short_lineup(league, night, team, rules));
            remarks.extend(unequal_teams(league, night, team));
        }
    }
    remarks
}

type RowRemark = Option<(super::row::RowId, crate::diagnostic::Problem)>;

/// The line's scores, if there are several and none has marks. A score with marks is already verified.
fn on_trust(line: &PlayedLine<'_>) -> Option<Vec<u64>> {
    let score = |play| if let Play::Bowled { score, has_marks: false } = play { Some(score) } else { None };
    line.line.games.iter().map(|game| score(game.play)).collect::<Option<Vec<_>>>().filter(|scores| scores.len() > 1)
}

fn low_game(league: &SortedSeason, line: &PlayedLine<'_>) -> RowRemark {
    let average = line.average.value();
    let (game, score) = line.line.games.iter().find_map(|game| match game.play {
        Play::Bowled { score, has_marks: false } if 3 * score < average => Some((game, score)),
        _ => None,
    })?;
    Some((
        game.row,
        BowlerWarning::LowGame { name: league.bowler_name(line.line), score, average, span: game.span }.into(),
    ))
}

fn blind_series(league: &SortedSeason, line: &PlayedLine<'_>, rules: &LeagueRules) -> RowRemark {
    let score = rules.blind.at(line.average.value());
    let is_blind = on_trust(line)?.iter().all(|&own| own == score) && !matches!(line.average, Average::Tonight(_));
    let (row, span) = (line.line.games[0].row, line.line.games[0].span);
    is_blind.then(|| (row, BowlerWarning::BlindSeries { name: league.bowler_name(line.line), score, span }.into()))
}

/// Warns of a repeated series, at most once a night.
fn repeated_series<'a>(
    league: &SortedSeason,
    lines: impl Iterator<Item = &'a PlayedLine<'a>>,
    last: &mut HashMap<NameId, Vec<u64>>,
) -> RowRemark {
    let series: Vec<_> = lines.filter_map(|line| Some((line, line.line.bowler?, on_trust(line)?))).collect();
    let repeats: Vec<_> =
        series.iter().filter(|(_, bowler, scores)| last.get(bowler) == Some(scores)).map(|own| own.0.line).collect();
    *last = series.into_iter().map(|(_, bowler, scores)| (bowler, scores)).collect();
    let first = repeats.first()?;
    let (name, row) = (league.bowler_name(first), first.rows[0]);
    Some((
        row,
        BowlerWarning::SameSeries { name, others: repeats.len() - 1, span: league.rows[row].name_span() }.into(),
    ))
}

fn short_lineup(
    league: &SortedSeason,
    night: &PlayedNight<'_>,
    team: &PlayedTeam<'_>,
    rules: &LeagueRules,
) -> RowRemark {
    let (present, size) = (team.lineup.present().into_iter().max()?, team.lineup.bowlers().into_iter().max()?);
    let row = team.lineup.first_row;
    let warning = || MatchWarning::ShortLineup {
        team: league.team_name(team.lineup),
        present,
        size,
        week: night.night.week,
        span: league.rows[row].span(),
    };
    (rules.lineup.is_none() && !team.lineup.has_forfeited && 2 * present < size).then(|| (row, warning().into()))
}

/// The warning points at the smaller team.
fn unequal_teams(league: &SortedSeason, night: &PlayedNight<'_>, team: &PlayedTeam<'_>) -> RowRemark {
    let opponent = &night.teams[team.opponent?];
    let [own, other] = [team, opponent].map(|team| team.lineup.sizes());
    let is_bowled = |game: usize| !team.performances[game].is_out && !opponent.performances[game].is_out;
    let game = (0..own.len())
        .find(|&game| own[game] != other[game] && is_bowled(game))
        .filter(|&game| own[game] < other[game])?;
    let (short, full) = ((league.team_name(team.lineup), own[game]), (league.team_name(opponent.lineup), other[game]));
    let (row, game) = (team.lineup.first_row, team.lineup.games[game] + 1);
    Some((
        row,
        MatchWarning::UnequalTeams { short, full, game, week: night.night.week, span: league.rows[row].span() }.into(),
    ))
}
