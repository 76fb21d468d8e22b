//! The points that a team is said to have won: in a row under its games, or in a column beside them.

use super::{Audit, Auditor};
use crate::league::competition::cause::{Cause, Diagnosis};
use crate::league::competition::error::{Contest, Figure, SeasonError, Stake};
use crate::league::competition::play::{self, PlayedNight, PlayedTeam, Season};
use crate::league::competition::points::Points;
use crate::league::competition::schedule::{RowId, Schedule};
use crate::sheet::{Holds, Summary};
use crate::syntax::Slice;

/// What the sheets mean by their points. Each keeps one meaning all season.
#[derive(Clone, Copy)]
pub(super) struct PointsColumns {
    /// What the one figure after a row's games is for.
    after_games: Stake,
    /// Whether a column of points holds the teams', and not each bowler's own.
    is_for_teams: bool,
}

struct Claim<'a> {
    row: RowId,
    cell: Slice<'a>,
    /// `None` for the one figure after a row's games.
    stake: Option<Stake>,
}

impl PointsColumns {
    pub(super) fn of(season: &Season<'_>, schedule: &Schedule, audit: &mut Audit) -> Self {
        let teams = || season.nights.iter().flat_map(|night| &night.teams).filter(|team| !team.points.is_empty());
        let agreeing = |stake| {
            let agrees = |team: &&PlayedTeam<'_>| {
                in_rows(team, schedule).iter().any(|claim| {
                    claim.stake.is_none() && Points::read(claim.cell.text) == Some(won(&team.points, stake))
                })
            };
            teams().filter(agrees).count()
        };
        let after_games = if agreeing(Stake::Series) > agreeing(Stake::Night) { Stake::Series } else { Stake::Night };

        let columns: Vec<_> = teams().map(|team| in_column(team, schedule)).filter(|claims| claims.len() > 1).collect();
        let differing: Vec<_> =
            columns.iter().filter(|claims| claims.iter().any(|claim| claim.cell.text != claims[0].cell.text)).collect();
        let is_for_teams = 2 * differing.len() <= columns.len();
        if !is_for_teams {
            audit.slips.push((differing[0][0].row, SeasonError::OwnPoints { span: differing[0][0].cell.span() }));
        }
        Self { after_games, is_for_teams }
    }
}

fn in_rows<'a>(team: &PlayedTeam<'_>, schedule: &'a Schedule) -> Vec<Claim<'a>> {
    let mut claims = Vec::new();
    for &row in &team.lineup.summaries {
        let Holds::Summary(Summary::Points, figures) = &schedule.rows[row].holds else { continue };
        let claim = |span, stake| Claim { row, cell: schedule.rows[row].at(span), stake };
        let (games, after): (Vec<_>, Vec<_>) =
            figures.iter().map(|figure| (figure.position, figure.span)).partition(|(game, _)| game.is_some());
        // One figure beside the row's name is for the whole night, unless the others are left empty for 0.
        let is_first_game = |span| Points::read(schedule.rows[row].at(span).text) == team.points.first().copied();
        match (&games[..], &after[..]) {
            ([], &[(_, span)]) => claims.push(claim(span, Some(Stake::Night))),
            (&[(Some(0), span)], []) if !is_first_game(span) => claims.push(claim(span, Some(Stake::Night))),
            _ => {
                claims.extend(
                    games.iter().filter_map(|&(game, span)| Some(claim(span, Some(Stake::Game(team.index(game)?))))),
                );
                let stakes: &[_] = if after.len() == 1 { &[None] } else { &[Some(Stake::Series), Some(Stake::Night)] };
                claims.extend(after.iter().zip(stakes).map(|(&(_, span), &stake)| claim(span, stake)));
            }
        }
    }
    claims
}

fn in_column<'a>(team: &PlayedTeam<'_>, schedule: &'a Schedule) -> Vec<Claim<'a>> {
    let rows = team.lineup.lines.iter().map(|line| line.rows[0]).chain(team.lineup.summaries.iter().copied());
    let beside_games = rows.filter(|&row| !matches!(schedule.rows[row].holds, Holds::Summary(Summary::Points, _)));
    beside_games
        .filter_map(|row| Some(Claim { row, cell: schedule.rows[row].points()?, stake: Some(Stake::Night) }))
        .collect()
}

/// The part of a team's points for each game and the series that a stake is about.
fn share<T>(figures: &[T], stake: Stake) -> &[T] {
    let series = figures.len().saturating_sub(1);
    match stake {
        Stake::Game(game) => figures[..series].get(game..=game).unwrap_or_default(),
        Stake::Series => &figures[series..],
        Stake::Night => figures,
    }
}

fn won(points: &[Points], stake: Stake) -> Points {
    share(points, stake).iter().copied().sum()
}

/// A number, or a letter for a win, a loss or a tie of `all`.
fn read(text: &str, all: Points) -> Option<Points> {
    match text.to_ascii_lowercase().as_str() {
        "w" | "won" | "win" | "x" => Some(all),
        "l" | "lost" | "loss" => Some(Points::ZERO),
        "t" | "tie" | "d" => Some(all.half()),
        _ => Points::read(text),
    }
}

impl Auditor<'_> {
    /// Checks the points of the matches in which both teams `are_sound`.
    pub(super) fn points(&mut self, night: &PlayedNight<'_>, are_sound: &[bool], columns: PointsColumns) {
        // What each team's slip leaves for its opponent.
        let mut mirrored = vec![None; night.teams.len()];

        for (index, team) in night.teams.iter().enumerate() {
            if team.points.is_empty()
                || !are_sound[index]
                || team.opponent.map_or(night.night.is_doubtful, |opponent| !are_sound[opponent])
            {
                continue;
            }
            let stakes: Vec<_> = play::stakes(team.games(), self.rules).collect();
            let in_column = if columns.is_for_teams { in_column(team, self.schedule) } else { Vec::new() };
            for Claim { row, cell, stake } in in_rows(team, self.schedule).into_iter().chain(in_column) {
                let is_letter = Points::read(cell.text).is_none();
                let stake = stake.unwrap_or(if is_letter { Stake::Series } else { columns.after_games });
                let Some(written) = read(cell.text, won(&stakes, stake)) else {
                    self.audit.slips.push((row, SeasonError::unreadable(Figure::Points, cell)));
                    break;
                };
                if written == won(&team.points, stake) {
                    continue;
                }
                if mirrored[index] != Some((stake, written)) {
                    let slip = self.wrong_points(night, team, stake, written, cell);
                    self.audit.slips.push((row, slip));
                }
                if let Some(opponent) = team.opponent {
                    mirrored[opponent] = Some((stake, won(&stakes, stake) - written));
                }
                break;
            }
        }
    }

    fn wrong_points(
        &self,
        night: &PlayedNight<'_>,
        team: &PlayedTeam<'_>,
        stake: Stake,
        written: Points,
        cell: Slice<'_>,
    ) -> SeasonError {
        let opponent = team.opponent.map(|opponent| &night.teams[opponent]);
        let [own, other] = match opponent {
            Some(opponent) => [team.with_handicap(), opponent.with_handicap()],
            None => [team.pins.clone(), team.targets.clone()],
        };
        let [own, other] = [own, other].map(|pins| share(&pins, stake).to_vec());
        let diagnosis = opponent.map_or_else(Diagnosis::default, |opponent| {
            Diagnosis::of([
                (Cause::Tie, own.iter().zip(&other).any(|(own, other)| own == other)),
                (Cause::Scratch, won(&play::points(&team.pins, &opponent.pins, self.rules), stake) == written),
                (Cause::Opponents, stake == Stake::Night && won(&opponent.points, stake) == written),
            ])
        });
        let contest =
            Contest { own, other, opponent: opponent.map(|opponent| self.schedule.team_name(opponent.lineup)) };
        let (right, span) = (won(&team.points, stake), cell.span());
        SeasonError::WrongPoints {
            team: self.schedule.team_name(team.lineup),
            stake,
            written,
            right,
            contest,
            diagnosis,
            span,
        }
    }
}
