//! A team's rows of handicaps and totals, where the sheet alone cannot check them.

use super::Auditor;
use crate::league::competition::cause::{CauseAdvice, FigureCause, HandicapWorking, is_swap};
use crate::league::competition::error::SeasonError;
use crate::league::competition::league::SortedSeason;
use crate::league::competition::play::PlayedTeam;
use crate::league::competition::row::RowId;
use crate::league::competition::rules::Handicapping;
use crate::sheet::{Figure, Holds, Play, SummaryKind, Unbowled};
use crate::syntax::{Span, grouped_number};

/// A number in a team's row, with its index among the team's figures.
struct TeamClaim {
    row: RowId,
    summary: SummaryKind,
    index: usize,
    written: u64,
    span: Span,
}

fn claims(team: &PlayedTeam<'_>, league: &SortedSeason) -> Vec<TeamClaim> {
    let mut claims = Vec::new();
    for &row in &team.lineup.summaries {
        let Holds::Summary(summary, figures) = &league.rows[row].holds else { continue };
        claims.extend(figures.iter().filter_map(|&Figure { position: game, span }| {
            let written = grouped_number(league.rows[row].at(span).text)?;
            Some(TeamClaim { row, summary: *summary, index: team.index(game)?, written, span })
        }));
    }
    claims
}

impl Auditor<'_> {
    /// Marks a team's true sums as explained, so that a bowler's mistyped figure does not get them reported too.
    pub(super) fn mark_true_sums_explained(&mut self, team: &PlayedTeam<'_>) {
        let is_true = |TeamClaim { index, written, .. }: &TeamClaim| {
            let (pins, handicap) = (team.performances[*index].pins, team.performances[*index].handicap);
            [pins, handicap, pins + handicap].contains(written)
        };
        for row in claims(team, self.league).chunk_by(|one, other| one.row == other.row) {
            if row.iter().all(is_true) {
                self.audit.explained.insert(row[0].row);
            }
        }
    }

    /// Checks the team's handicap, where its bowlers' are not written. False if it is wrong.
    pub(super) fn team_handicap(&mut self, team: &PlayedTeam<'_>) -> bool {
        let is_unchecked = team.lineup.team.is_some() && team.lineup.lines.iter().all(|line| line.handicap().is_none());
        if !is_unchecked || matches!(self.rules.handicap, Handicapping::Written) {
            return true;
        }
        let is_wrong = |claim: &TeamClaim| {
            claim.summary == SummaryKind::Handicaps
                && ![team.performances[claim.index].handicap, team.performances[0].handicap].contains(&claim.written)
        };
        let Some(TeamClaim { row, index, written, span, .. }) = claims(team, self.league).into_iter().find(is_wrong)
        else {
            return true;
        };
        let right = team.performances[index].handicap;
        let diagnosis = CauseAdvice::of([(FigureCause::Swapped, is_swap(written, right))]);
        let working = HandicapWorking::Team(team.lines.iter().map(|line| line.handicap.unwrap_or(0)).collect());
        let name = self.league.team_name(team.lineup);
        self.audit.mistakes.push((
            row,
            SeasonError::WrongHandicap { name, written: written.to_string().into(), right, working, diagnosis, span },
        ));
        false
    }

    /// Checks the totals that count an absentee whose score is not written. False if one is wrong.
    pub(super) fn unchecked_totals(&mut self, team: &PlayedTeam<'_>) -> bool {
        let mut unwritten = vec![0; team.games() + 1];
        for (line, game) in team.lines.iter().flat_map(|line| line.line.games.iter().map(move |game| (line, game))) {
            if let Play::Unbowled(Unbowled { score: None, .. }) = game.play {
                unwritten[game.number] += line.pins_in(game, self.rules);
                unwritten[team.games()] += line.pins_in(game, self.rules);
            }
        }
        // A spreadsheet's sum leaves out a cell of text.
        let is_wrong = |claim: &TeamClaim| {
            let sums =
                [team.performances[claim.index].pins, team.performances[claim.index].pins - unwritten[claim.index]];
            let is_right = sums
                .iter()
                .any(|&sum| claim.written == sum || claim.written == sum + team.performances[claim.index].handicap);
            claim.summary == SummaryKind::UncheckedTotals && team.lineup.team.is_some() && !is_right
        };
        let Some(TeamClaim { row, index, written, span, .. }) = claims(team, self.league).into_iter().find(is_wrong)
        else {
            return true;
        };
        let sums = [team.performances[index].pins, team.performances[index].pins + team.performances[index].handicap];
        let sum = if written.abs_diff(sums[0]) <= written.abs_diff(sums[1]) { sums[0] } else { sums[1] };
        self.audit.mistakes.push((row, SeasonError::WrongTotal { written, sum, unbowled: unwritten[index], span }));
        false
    }
}
