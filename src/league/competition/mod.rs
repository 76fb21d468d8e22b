//! A league's season of matches: turns the rows of its sheets and its [`LeagueRules`] into [`Results`] and findings.
//!
//! The [`sorter`] makes a [`league`] of nights and line-ups. [`pairing`] says who was to meet whom, and [`meetings`]
//! what became of each match. [`play`] goes through the nights with the true figures, and [`audit`] compares what is
//! written with those. [`standings`] adds it all up.

mod audit;
mod average;
mod calendar_doubts;
mod cause;
mod choices;
mod contest;
mod doubts;
mod draft;
mod error;
mod league;
mod lineup;
mod listed;
mod match_warnings;
mod meetings;
mod other_rules;
mod pairing;
mod placing;
mod play;
mod points;
mod results;
mod roster;
mod row;
mod rules;
mod schedule;
mod sorter;
mod squads;
mod standings;
mod teams;
mod warning;
mod written;

use std::collections::BTreeSet;

pub(crate) use choices::Choices;
pub(crate) use league::SeasonTally;
pub(crate) use listed::{Listed, ListedBowler, ListedTeam, ROSTER_COLUMNS, listed};
pub(crate) use points::Points;
pub use results::{BowlerStanding, TeamStanding};
pub(crate) use results::{HandicapSource, Highs, Match, MatchSide, PlannedMatch, Results};
#[cfg(feature = "web")]
pub(crate) use rules::USUAL_BLIND;
pub(crate) use rules::{Blind, HIGHEST_SCORE, Handicapping, LeagueRules, MOST_GAMES};

use self::audit::SeasonAudit;
use super::calendar::NightOutline;
use crate::diagnostic::Finding;
use crate::sheet::{Record, Role};

pub(crate) struct SeasonOutcome {
    /// `None` if no game was bowled on the nights that are counted.
    pub(crate) results: Option<Results>,
    /// In the order of the sheets.
    pub(crate) findings: Vec<Finding>,
    /// The games that could not be read, and count as not bowled.
    pub(crate) unreadable: u64,
    /// The nights that have games, in the order in which they are counted.
    #[cfg_attr(not(feature = "web"), expect(dead_code, reason = "only the page lists them"))]
    pub(crate) nights: Vec<NightOutline>,
}

pub(crate) fn reckon(records: Vec<Record>, rules: &LeagueRules) -> SeasonOutcome {
    let (league, mut remarks, nights) = sorter::sort(records, rules);
    let (season, mut audit) = SeasonAudit::of(&league, rules);
    // Every later average and handicap is built on the week that is there twice.
    if league.has_week_twice {
        audit = SeasonAudit::default();
    }
    other_rules::explain(&mut audit, &league, rules);
    let results = standings::add_up(&league, &season, rules);
    remarks.extend(doubts::find(&league, &season, rules).into_iter().filter(|(row, _)| !league.has_error(*row)));
    // Skip the secretary's tables if they would include a mistake in the scores, or weeks that are not counted.
    if audit.mistakes.is_empty() && league.later.is_empty() && !(0..league.rows.len()).any(|row| league.has_error(row))
    {
        remarks.extend(audit::tables::check(&league, &season, rules));
    }
    remarks.extend(season.remarks);
    remarks.extend(audit.mistakes.into_iter().map(|(row, mistake)| (row, mistake.into())));
    SeasonOutcome {
        results,
        nights,
        unreadable: league.unreadable(),
        findings: league.into_findings(remarks, &audit.explained),
    }
}

/// The entering averages on the sheets, which house rules may use for the handicap.
pub(crate) fn entering_averages(records: &[Record]) -> BTreeSet<u64> {
    let average = |record: &Record| {
        let Record::Row(row) = record else { return None };
        let cell = row.column(Role::EnteringAverage).and_then(|column| row.cell(column));
        Some(written::average(cell, 0, &mut Vec::new())?.value)
    };
    records.iter().filter_map(average).collect()
}
