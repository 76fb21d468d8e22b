//! The secretary's own tables: the teams' standings, and the bowlers' games and pins.

use std::collections::HashMap;

use crate::diagnostic::Problem;
use crate::league::competition::error::SeasonError;
use crate::league::competition::league::{SeasonTally, SortedSeason, Who};
use crate::league::competition::play::PlayedSeason;
use crate::league::competition::points::Points;
use crate::league::competition::row::Remarks;
use crate::league::competition::row::RowId;
use crate::league::competition::rules::LeagueRules;
use crate::sheet::{Fact, Role};
use crate::syntax::{Slice, grouped_number};

struct TableClaim<'a> {
    row: RowId,
    who: Who,
    column: usize,
    fact: Fact,
    cell: Slice<'a>,
}

/// Each team's or bowler's running sums after each of its nights: the night's index, and the sums for the season and
/// for the second half.
type SeasonSums = HashMap<Who, Vec<(usize, [SeasonTally; 2])>>;

pub(in crate::league::competition) fn check(
    league: &SortedSeason,
    season: &PlayedSeason<'_>,
    rules: &LeagueRules,
) -> Remarks {
    let same_table = |&(one, _): &(RowId, Who), &(other, _): &(RowId, Who)| {
        let [one, other] = [one, other].map(|row| &league.rows[row]);
        one.file == other.file
            && one.unit.worksheet == other.unit.worksheet
            && one.headers() == other.headers()
            && one.week() == other.week()
    };
    let tables = league.listed.chunk_by(same_table).map(|rows| claims(league, rows));
    let tables: Vec<_> = tables.filter(|claims| !claims.is_empty()).collect();
    if tables.is_empty() || season.nights.is_empty() {
        return Remarks::new();
    }
    let checker = TableChecker { league, sums: sums(season, rules) };
    tables.iter().flat_map(|claims| checker.check(claims, season)).collect()
}

fn claims<'a>(league: &'a SortedSeason, rows: &[(RowId, Who)]) -> Vec<TableClaim<'a>> {
    let of_row = |&(row, who): &(RowId, Who)| {
        let uses = league.rows[row].columns.iter().flat_map(|columns| &columns.uses);
        uses.filter_map(move |own| match (own.role, who) {
            (Role::Fact(fact @ (Fact::Won | Fact::Lost | Fact::Pins)), Who::Team(_))
            | (Role::Fact(fact @ (Fact::Games | Fact::Pins)), Who::Bowler(_)) => {
                Some(TableClaim { row, who, column: own.column, fact, cell: league.rows[row].cell(own.column)? })
            }
            _ => None,
        })
    };
    rows.iter().flat_map(of_row).collect()
}

fn sums(season: &PlayedSeason<'_>, rules: &LeagueRules) -> SeasonSums {
    let mut sums = SeasonSums::new();
    for (index, night) in season.nights.iter().enumerate() {
        let mut add = |who: Who, tally: SeasonTally| {
            let own = sums.entry(who).or_default();
            let [all, half] = own.last().map(|last| last.1).unwrap_or_default();
            own.push((
                index,
                [all.and(tally), if rules.first_week <= Some(night.night.week) { half.and(tally) } else { half }],
            ));
        };
        for team in &night.teams {
            team.lineup.team.into_iter().for_each(|id| add(Who::Team(id), team.tally));
            for (line, bowler) in team.lines.iter().filter_map(|line| Some((line, line.line.bowler?))) {
                let (games, pins) = (line.line.scores().count() as u64, line.line.scores().sum());
                add(
                    Who::Bowler(bowler),
                    SeasonTally {
                        games,
                        pins,
                        handicap_pins: pins + games * line.handicap.unwrap_or(0),
                        ..SeasonTally::default()
                    },
                );
            }
        }
    }
    sums
}

struct TableChecker<'a> {
    league: &'a SortedSeason,
    sums: SeasonSums,
}

impl TableChecker<'_> {
    /// A table need not be up to date, so it is checked against the night that it fits best.
    fn check(&self, claims: &[TableClaim<'_>], season: &PlayedSeason<'_>) -> Remarks {
        let wrong = |nights: usize| claims.iter().filter(move |claim| !self.is_right(claim, nights));
        let all = season.nights.len();
        let nights = (0..=all).rev().min_by_key(|&nights| wrong(nights).count()).unwrap_or(all);
        let is_mostly_wrong = |claim: &&TableClaim<'_>| {
            let in_column = |own: &&TableClaim<'_>| own.column == claim.column;
            2 * wrong(nights).filter(in_column).count() > claims.iter().filter(in_column).count()
        };
        let mut columns: Vec<_> = wrong(nights).collect();
        columns.sort_by_key(|claim| claim.column);
        columns.dedup_by_key(|claim| claim.column);
        if let Some(claim) = columns.into_iter().find(is_mostly_wrong) {
            let error = SeasonError::OtherFigures {
                fact: claim.fact,
                is_of_teams: matches!(claim.who, Who::Team(_)),
                span: claim.cell.span(),
            };
            return vec![(claim.row, error.into())];
        }
        let mut mistakes: Vec<_> = wrong(nights).collect();
        mistakes.dedup_by_key(|claim| claim.row);
        let week = nights.checked_sub(1).map_or(0, |last| season.nights[last].night.week);
        mistakes.into_iter().map(|claim| (claim.row, self.mistake(claim, nights, week))).collect()
    }

    /// The acceptable values after so many nights: the season's (with or without entering figures), or one half's.
    fn allowed(&self, claim: &TableClaim<'_>, nights: usize) -> Vec<Points> {
        let own = self.sums.get(&claim.who).map_or(&[][..], Vec::as_slice);
        let [all, half] =
            own[..own.partition_point(|own| own.0 < nights)].last().map(|last| last.1).unwrap_or_default();
        let entering = match claim.who {
            Who::Team(team) => self.league.entering.get(&team).copied().unwrap_or_default(),
            Who::Bowler(bowler) => {
                let games = self.league.members[bowler].entering;
                SeasonTally { games: games.games, pins: games.pins, ..SeasonTally::default() }
            }
        };
        let figures = |tally: SeasonTally| match claim.fact {
            Fact::Won => vec![tally.won],
            Fact::Lost => vec![tally.lost],
            Fact::Games => vec![Points::whole(tally.games)],
            _ => vec![Points::whole(tally.pins), Points::whole(tally.handicap_pins)],
        };
        [entering.and(all), all, half].into_iter().flat_map(figures).collect()
    }

    fn is_right(&self, claim: &TableClaim<'_>, nights: usize) -> bool {
        written(claim).is_some_and(|written| self.allowed(claim, nights).contains(&written))
    }

    fn mistake(&self, claim: &TableClaim<'_>, nights: usize, week: u64) -> Problem {
        let name = match claim.who {
            Who::Team(team) => self.league.teams.spelling(team),
            Who::Bowler(bowler) => self.league.bowlers.spelling(bowler),
        };
        let written = written(claim).unwrap_or_default();
        let right = self
            .allowed(claim, nights)
            .into_iter()
            .min_by_key(|&own| (own - written) + (written - own))
            .unwrap_or_default();
        let (written, span) = (claim.cell.text.into(), claim.cell.span());
        SeasonError::WrongStanding { name: name.into(), fact: claim.fact, written, right, week, span }.into()
    }
}

fn written(claim: &TableClaim<'_>) -> Option<Points> {
    let whole = grouped_number(claim.cell.text).filter(|&number| number <= u32::MAX.into());
    whole.map(Points::whole).or_else(|| Points::read(claim.cell.text))
}
