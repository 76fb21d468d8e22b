//! The points that a team is said to have won: in a row under its games, or in a column beside them.

use super::Auditor;
use crate::league::competition::cause::{CauseAdvice, FigureCause};
use crate::league::competition::contest::{self, Performance};
use crate::league::competition::error::{Contest, SeasonError, Stake};
use crate::league::competition::league::SortedSeason;
use crate::league::competition::play::{PlayedLine, PlayedNight, PlayedSeason, PlayedTeam};
use crate::league::competition::points::Points;
use crate::league::competition::row::RowId;
use crate::league::competition::rules::LeagueRules;
use crate::sheet::{Holds, SummaryKind};
use crate::syntax::Slice;

/// What the points on the sheets mean. Each row or column keeps one meaning all season.
#[derive(Clone, Copy)]
pub(super) struct PointsColumns {
    /// What a single figure after a row's games counts: the series or the whole night.
    after_games: Stake,
    /// Whether a column of points holds the team's points, and not each bowler's own.
    is_for_teams: bool,
}

struct PointsClaim<'a> {
    row: RowId,
    cell: Slice<'a>,
    /// `None` for the one figure after a row's games.
    stake: Option<Stake>,
}

impl PointsColumns {
    pub(super) fn of(season: &PlayedSeason<'_>, league: &SortedSeason, rules: &LeagueRules) -> Self {
        let teams = || season.nights.iter().flat_map(|night| &night.teams).filter(|team| !team.points.is_empty());
        let agreeing = |stake| {
            let agrees = |team: &&PlayedTeam<'_>| {
                in_rows(team, league).iter().any(|claim| {
                    claim.stake.is_none()
                        && Points::read(claim.cell.text).is_some_and(|written| allowed(team, stake).contains(&written))
                })
            };
            teams().filter(agrees).count()
        };
        let after_games = if agreeing(Stake::Series) > agreeing(Stake::Night) { Stake::Series } else { Stake::Night };

        let columns: Vec<_> = teams().map(|team| in_column(team, league)).filter(|claims| claims.len() > 1).collect();
        let differs =
            |claims: &&Vec<PointsClaim<'_>>| claims.iter().any(|claim| claim.cell.text != claims[0].cell.text);
        let own = || {
            teams().flat_map(|team| {
                team.lines.iter().filter_map(move |line| Some((team, line, own_points(line, league)?.2?)))
            })
        };
        let fits_bowlers = own().filter(|(_, line, written)| *written == line.points).count()
            > own().filter(|(team, _, written)| *written == team.tally.won).count();
        let has_rule = rules.bowler_points != [Points::ZERO; 2];
        let is_for_teams = 2 * columns.iter().filter(differs).count() <= columns.len() && !(has_rule && fits_bowlers);
        Self { after_games, is_for_teams }
    }
}

fn in_rows<'a>(team: &PlayedTeam<'_>, league: &'a SortedSeason) -> Vec<PointsClaim<'a>> {
    let mut claims = Vec::new();
    for &row in &team.lineup.summaries {
        let Holds::Summary(SummaryKind::Points, figures) = &league.rows[row].holds else { continue };
        let claim = |span, stake| PointsClaim { row, cell: league.rows[row].at(span), stake };
        let (games, after): (Vec<_>, Vec<_>) =
            figures.iter().map(|figure| (figure.position, figure.span)).partition(|(game, _)| game.is_some());
        // One figure beside the row's name is for the whole night, unless the others are left empty for 0.
        let is_first_game = |span| Points::read(league.rows[row].at(span).text) == team.points.first().copied();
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

fn in_column<'a>(team: &PlayedTeam<'_>, league: &'a SortedSeason) -> Vec<PointsClaim<'a>> {
    let rows = team.lineup.lines.iter().map(|line| line.rows[0]).chain(team.lineup.summaries.iter().copied());
    let beside_games = rows.filter(|&row| !matches!(league.rows[row].holds, Holds::Summary(SummaryKind::Points, _)));
    beside_games
        .filter_map(|row| Some(PointsClaim { row, cell: league.rows[row].points()?, stake: Some(Stake::Night) }))
        .collect()
}

/// A bowler's first cell of points, and what all their rows' cells add up to if they are numbers.
fn own_points<'a>(line: &PlayedLine<'_>, league: &'a SortedSeason) -> Option<(RowId, Slice<'a>, Option<Points>)> {
    let cells = || line.line.rows.iter().filter_map(|&row| Some((row, league.rows[row].points()?)));
    let (row, first) = cells().next()?;
    let sum: Option<Points> = cells().map(|(_, cell)| Points::read(cell.text)).sum();
    // With one row for each game, every row may repeat the night's points.
    let is_repeated = cells().all(|(_, cell)| Points::read(cell.text) == Some(line.points));
    Some((row, first, if is_repeated { Some(line.points) } else { sum }))
}

/// What a team won of a stake, with and without its bowlers' points.
fn allowed(team: &PlayedTeam<'_>, stake: Stake) -> [Points; 2] {
    [won(&team.points, stake) + won(&team.bowler_points, stake), won(&team.points, stake)]
}

/// Picks the figures that a stake covers, from a team's figures for each game and the series.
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

/// Reads a number, or a letter for a win, a loss or a tie. A win is worth `all`.
fn read(text: &str, all: Points) -> Option<Points> {
    match text.to_ascii_lowercase().as_str() {
        "w" | "won" | "win" | "x" => Some(all),
        "l" | "lost" | "loss" => Some(Points::ZERO),
        "t" | "tie" | "d" => Some(all.half()),
        _ => Points::read(text),
    }
}

impl Auditor<'_> {
    /// Checks the points of the matches in which neither team has a mistake, according to `are_sound`.
    pub(super) fn points(&mut self, night: &PlayedNight<'_>, are_valid: &[bool], columns: PointsColumns) {
        // The wrong points that each team's mistake would give its opponent.
        let mut mirrored = vec![None; night.teams.len()];

        let mut own_mistakes = vec![Vec::new(); night.teams.len()];
        for (index, team) in night.teams.iter().enumerate() {
            if team.points.is_empty()
                || !are_valid[index]
                || team.opponent.map_or(night.night.is_doubtful, |opponent| !are_valid[opponent])
            {
                continue;
            }
            if !columns.is_for_teams && !self.own_points(team, &mut own_mistakes, index) {
                continue;
            }
            let stakes: Vec<_> = contest::stakes(team.games(), self.rules.points).collect();
            let in_column = if columns.is_for_teams { in_column(team, self.league) } else { Vec::new() };
            for PointsClaim { row, cell, stake } in in_rows(team, self.league).into_iter().chain(in_column) {
                let is_letter = Points::read(cell.text).is_none();
                let stake = stake.unwrap_or(if is_letter { Stake::Series } else { columns.after_games });
                let Some(written) = read(cell.text, won(&stakes, stake)) else {
                    self.audit.mistakes.push((row, SeasonError::unreadable_points(cell)));
                    break;
                };
                if allowed(team, stake).contains(&written) {
                    continue;
                }
                if mirrored[index] != Some((stake, written)) {
                    let mistake = self.wrong_points(night, team, stake, written, cell);
                    self.audit.mistakes.push((row, mistake));
                }
                if let Some(opponent) = team.opponent {
                    let both = allowed(team, stake)[0] + allowed(&night.teams[opponent], stake)[0];
                    mirrored[opponent] = Some((stake, both.max(won(&stakes, stake)) - written));
                }
                break;
            }
        }
    }

    /// Checks the points of a team's bowlers, and returns false if any are wrong. `mistakes` holds each team's wrong
    /// points, as written and as they should be.
    fn own_points(&mut self, team: &PlayedTeam<'_>, mistakes: &mut [Vec<[Points; 2]>], index: usize) -> bool {
        for line in &team.lines {
            let Some((row, cell, written)) = own_points(line, self.league) else { continue };
            let Some(written) = written else {
                self.audit.mistakes.push((row, SeasonError::unreadable_points(cell)));
                continue;
            };
            let right = line.points;
            // If one bowler is given too many points, the opponent is given that many too few.
            let is_mirrored = team
                .opponent
                .is_some_and(|other| mistakes[other].iter().any(|[too, instead]| *too + written == *instead + right));
            mistakes[index].extend((written != right).then_some([written, right]));
            if written != right && !is_mirrored {
                let (name, stakes, span) = (self.league.bowler_name(line.line), self.rules.bowler_points, cell.span());
                self.audit.mistakes.push((
                    row,
                    SeasonError::WrongOwnPoints {
                        name,
                        written,
                        right,
                        stakes,
                        diagnosis: CauseAdvice::default(),
                        span,
                    },
                ));
            }
        }
        mistakes[index].is_empty()
    }

    fn wrong_points(
        &self,
        night: &PlayedNight<'_>,
        team: &PlayedTeam<'_>,
        stake: Stake,
        written: Points,
        cell: Slice<'_>,
    ) -> SeasonError {
        if team.performances.iter().all(|effort| effort.is_out) {
            return SeasonError::ForfeitPoints { team: self.league.team_name(team.lineup), written, span: cell.span() };
        }
        let opponent = team.opponent.map(|opponent| &night.teams[opponent]);
        let opponent =
            opponent.filter(|opponent| share(&opponent.performances, stake).iter().any(|effort| !effort.is_out));
        let figures = |team: &PlayedTeam<'_>, figure: fn(&Performance) -> u64| -> Vec<_> {
            share(&team.performances, stake).iter().map(figure).collect()
        };
        let [own, other] = match opponent {
            Some(opponent) => [team, opponent].map(|team| figures(team, |effort| effort.with_handicap())),
            None => [figures(team, |effort| effort.pins), figures(team, |effort| effort.target)],
        };
        let diagnosis = opponent.map_or_else(CauseAdvice::default, |opponent| {
            let scratch = |effort: &Performance| Performance { handicap: 0, ..*effort };
            let contests = team
                .performances
                .iter()
                .zip(&opponent.performances)
                .zip(contest::stakes(team.games(), self.rules.points));
            let on_scratch: Vec<_> =
                contests.map(|((own, other), stake)| scratch(own).against(scratch(other), stake).won).collect();
            CauseAdvice::of([
                (FigureCause::Tie, own.iter().zip(&other).any(|(own, other)| own == other)),
                (FigureCause::Scratch, won(&on_scratch, stake) == written),
                (FigureCause::Opponents, stake == Stake::Night && opponent.tally.won == written),
            ])
        });
        let contest = Contest { own, other, opponent: opponent.map(|opponent| self.league.team_name(opponent.lineup)) };
        let (right, span) = (allowed(team, stake)[0], cell.span());
        SeasonError::WrongPoints {
            team: self.league.team_name(team.lineup),
            stake,
            written,
            right,
            contest,
            diagnosis,
            span,
        }
    }
}
