//! Compares the figures on the sheets with the true ones. A row gets one finding, at its first wrong figure.

mod bowler;
mod points;
pub(super) mod tables;
mod team;

use std::collections::{HashMap, HashSet};

use self::bowler::{AverageColumn, Drift};
use super::average::Pinfall;
use super::error::SeasonError;
use super::league::SortedSeason;
use super::play::{self, PlayedSeason, PlayedTeam};
use super::row::RowId;
use super::rules::LeagueRules;
use crate::league::names::NameId;

#[derive(Default)]
pub(super) struct SeasonAudit {
    pub(super) mistakes: Vec<(RowId, SeasonError)>,
    /// The rows whose sums are wrong only because of one of those mistakes.
    pub(super) explained: HashSet<RowId>,
}

struct Auditor<'a> {
    league: &'a SortedSeason,
    rules: &'a LeagueRules,
    averages: AverageColumn,
    /// Whether the handicaps are written for the whole series.
    has_series_handicaps: bool,
    drifts: HashMap<NameId, Drift>,
    /// Each bowler's games before the night that is being checked.
    bowled: Vec<Pinfall>,
    audit: SeasonAudit,
}

impl SeasonAudit {
    /// Plays the season, and audits it.
    pub(super) fn of<'a>(league: &'a SortedSeason, rules: &LeagueRules) -> (PlayedSeason<'a>, Self) {
        let mut season = play::play(league, rules, true);
        let averages = AverageColumn::of(&season);
        if averages != AverageColumn::Current {
            season = play::play(league, rules, false);
        }
        let has_series_handicaps = bowler::has_series_handicaps(&season);
        let mut auditor = Auditor {
            league,
            rules,
            averages,
            has_series_handicaps,
            drifts: HashMap::new(),
            bowled: vec![Pinfall::default(); league.members.len()],
            audit: Self::default(),
        };
        let points = points::PointsColumns::of(&season, league, rules);
        for night in &season.nights {
            let are_valid: Vec<_> = night.teams.iter().map(|team| auditor.team(team)).collect();
            auditor.points(night, &are_valid, points);
            for line in night.night.lineups.iter().flat_map(|lineup| &lineup.lines) {
                if let Some(bowler) = line.bowler {
                    auditor.bowled[bowler] = auditor.bowled[bowler].and(Pinfall::of(line.scores()));
                }
            }
        }
        (season, auditor.audit)
    }
}

impl Auditor<'_> {
    /// False if the team has a mistake, which may also have made its written points wrong.
    fn team(&mut self, team: &PlayedTeam<'_>) -> bool {
        if team.lineup.is_empty() || team.lineup.is_bye {
            return true;
        }
        let unsound = team.lines.iter().filter(|line| !self.bowler(line)).count();
        // Whatever its figures are, a team that did not bowl wins nothing.
        if !team.lineup.has_bowled() {
            return true;
        }
        let mut rows = team.lineup.lines.iter().flat_map(|line| &line.rows).chain(&team.lineup.summaries);
        let has_errors = rows.any(|&row| self.league.has_error(row));
        if unsound > 0 {
            self.mark_true_sums_explained(team);
        }
        unsound == 0 && !has_errors && self.team_handicap(team) && self.unchecked_totals(team)
    }
}
