//! A league's season of matches: from the rows of its sheets and its [`Rules`] to [`Results`], and the slips in them.
//!
//! The [`sorter`] makes a [`schedule`] of nights and teams, and [`pairing`] says who met whom. [`play`] goes through the
//! nights with the true figures, and [`audit`] compares what is written with those. [`standings`] adds it all up.

mod audit;
mod average;
mod cause;
mod choices;
mod error;
mod lineup;
mod misfit;
mod nights;
mod oddities;
mod pairing;
mod play;
mod points;
mod results;
mod row;
mod rules;
mod schedule;
mod sorter;
mod squads;
mod standings;
mod written;

use std::collections::BTreeMap;

pub(crate) use choices::Choices;
pub(crate) use points::Points;
pub(crate) use results::{BowlerStanding, HandicapSource, Highs, Match, MatchSide, Results, TeamStanding};
#[cfg(feature = "web")]
pub(crate) use rules::USUAL_BLIND;
pub(crate) use rules::{Blind, HIGHEST_SCORE, Handicapping, MOST_GAMES, Rules};

use self::audit::Audit;
use self::schedule::RowId;
use crate::diagnostic::Finding;
use crate::sheet::Record;

pub(crate) struct Outcome {
    /// `None` if no game was bowled on the nights that are counted.
    pub(crate) results: Option<Results>,
    /// In the order of the sheets.
    pub(crate) findings: Vec<Finding>,
    /// The games that could not be read, and count as not bowled.
    pub(crate) unreadable: u64,
}

pub(crate) fn reckon(records: Vec<Record>, rules: &Rules) -> Outcome {
    let (schedule, mut remarks) = sorter::sort(records, rules.last_week);
    let (season, mut audit) = Audit::of(&schedule, rules);
    misfit::explain(&mut audit, &schedule, rules);
    let results = standings::add_up(&schedule, &season, rules);
    let unreadable = schedule.unreadable();

    remarks.extend(season.remarks);
    remarks.extend(audit.slips);
    let mut by_row: BTreeMap<RowId, Vec<Finding>> = BTreeMap::new();
    for (row, error) in remarks {
        by_row.entry(row).or_default().push(schedule.rows[row].locate(error));
    }
    let findings = schedule.into_findings(by_row, &audit.explained);
    Outcome { results, findings, unreadable }
}
