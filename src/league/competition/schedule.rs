//! A season's rows, sorted into nights and teams.

use std::collections::{BTreeMap, HashMap, HashSet};

use compact_str::CompactString;

use super::lineup::{Line, Lineup};
use super::pairing::Meeting;
use super::row::Row;
use super::written::Written;
use crate::diagnostic::Finding;
use crate::league::roster::{NameId, Roster};
use crate::league::season::NO_NAME;
use crate::sheet::Play;

/// A row's index in its schedule.
pub(super) type RowId = usize;

#[derive(Debug, Default)]
pub(super) struct Schedule {
    pub(super) rows: Vec<Row>,
    pub(super) nights: Vec<Night>,
    pub(super) bowlers: Roster,
    pub(super) teams: Roster,
    /// By the id of the bowler's name.
    pub(super) members: Vec<Member>,
    /// For a name that may be misspelt, the other spelling; and the reverse.
    pub(super) twins: HashMap<NameId, NameId>,
    /// The findings that belong to no row, each with the row that follows it.
    pub(super) loose: Vec<(RowId, Finding)>,
    /// The rows of the nights that are not counted.
    pub(super) later: HashSet<RowId>,
}

#[derive(Debug)]
pub(super) struct Night {
    pub(super) week: u64,
    pub(super) date: Option<CompactString>,

    pub(super) lineups: Vec<Lineup>,
    pub(super) meetings: Vec<Meeting>,
    /// Whether a warning says that its teams with no opponent may have had one.
    pub(super) is_doubtful: bool,
}

/// What the sheets say of a bowler for the whole season.
#[derive(Clone, Debug, Default)]
pub(super) struct Member {
    pub(super) entering_average: Option<Written>,
    /// On a roster.
    pub(super) team: Option<CompactString>,
    pub(super) is_substitute: bool,
}

impl Schedule {
    pub(super) fn lines(&self) -> impl Iterator<Item = &Line> {
        self.nights.iter().flat_map(|night| &night.lineups).flat_map(|lineup| &lineup.lines)
    }

    pub(super) fn unreadable(&self) -> u64 {
        self.lines().flat_map(|line| &line.games).filter(|game| game.play == Play::Unreadable).count() as u64
    }

    pub(super) fn bowler_name(&self, line: &Line) -> CompactString {
        line.bowler.map_or("the vacancy", |bowler| self.bowlers.spelling(bowler)).into()
    }

    pub(super) fn team_name(&self, lineup: &Lineup) -> CompactString {
        lineup.team.map_or(NO_NAME, |team| self.teams.spelling(team)).into()
    }

    /// The sheets' own findings with the league's, in the order of the rows. Those `explained` need no wrong sums told.
    pub(super) fn into_findings(
        self,
        mut own: BTreeMap<RowId, Vec<Finding>>,
        explained: &HashSet<RowId>,
    ) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut loose = self.loose.into_iter().peekable();
        for (id, mut row) in self.rows.into_iter().enumerate() {
            findings.extend(std::iter::from_fn(|| loose.next_if(|&(next, _)| next == id)).map(|(_, finding)| finding));
            row.findings.retain(|finding| !(explained.contains(&id) && finding.code() == "sheet::wrong_claim"));
            if !self.later.contains(&id) {
                findings.extend(own.remove(&id).into_iter().flatten().chain(row.findings));
            }
        }
        findings.extend(loose.map(|(_, finding)| finding));

        findings
    }
}
