//! A season's rows, sorted into nights and teams.

use std::collections::{BTreeMap, HashMap, HashSet};

use compact_str::CompactString;

use super::average::Pinfall;
use super::lineup::{BowlerLine, Lineup};
use super::points::Points;
use super::row::{LeagueRow, Remarks, RowId};
use super::written::WrittenNumber;
use crate::diagnostic::{Code, Finding};
use crate::league::names::{NameId, Names};
use crate::league::season::NO_NAME;
use crate::sheet::Play;

#[derive(Debug, Default)]
pub(super) struct SortedSeason {
    pub(super) rows: Vec<LeagueRow>,
    /// The nights up to the last one that is counted.
    pub(super) nights: Vec<LeagueNight>,
    /// The night after those, if the sheets have it.
    pub(super) next: Option<LeagueNight>,
    pub(super) bowlers: Names,
    pub(super) teams: Names,
    /// By the id of the bowler's name.
    pub(super) members: Vec<LeagueMember>,
    /// The figures that teams had before the first sheet.
    pub(super) entering: HashMap<NameId, SeasonTally>,
    /// The rows of rosters and standings, and whom each is about.
    pub(super) listed: Vec<(RowId, Who)>,
    /// For a name that may be misspelt, the other spelling. Each pair is stored in both directions.
    pub(super) other_spellings: HashMap<NameId, NameId>,
    /// The findings that belong to no row, each with the row that follows it.
    pub(super) findings_without_row: Vec<(RowId, Finding)>,
    /// The rows of the nights that are not counted.
    pub(super) later: HashSet<RowId>,
    /// Whether a warning says that two nights may have been counted as one.
    pub(super) has_week_twice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Who {
    Bowler(NameId),
    Team(NameId),
}

/// What some nights add up to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SeasonTally {
    pub(crate) won: Points,
    pub(crate) lost: Points,
    /// The lost points that no opponent won.
    pub(crate) unearned: Points,
    pub(crate) games: u64,
    /// For a team, this includes the scores of absentees and vacancies.
    pub(crate) pins: u64,
    pub(crate) handicap_pins: u64,
}

/// One night of the league. Its meetings refer to line-ups by their index.
#[derive(Debug, Default)]
pub(super) struct LeagueNight {
    pub(super) week: u64,
    pub(super) date: Option<CompactString>,
    pub(super) lineups: Vec<Lineup>,
    /// Who was to meet whom.
    pub(super) pairs: Vec<Meeting>,
    /// The meetings that give points, and the matches that are still to be bowled.
    pub(super) meetings: Vec<Meeting>,
    pub(super) waiting: Vec<[usize; 2]>,
    /// Whether a finding says that its teams with no opponent may have had one.
    pub(super) is_doubtful: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meeting {
    Match([usize; 2]),
    /// The sheets say that it has a bye.
    Bye(usize),
    /// The sheets give it no opponent.
    Alone(usize),
}

/// What the sheets say of a bowler for the whole season.
#[derive(Clone, Debug, Default)]
pub(super) struct LeagueMember {
    pub(super) entering_average: Option<WrittenNumber>,
    /// Their games before the first sheet.
    pub(super) entering: Pinfall,
    pub(super) division: Option<CompactString>,
    pub(super) is_on_roster: bool,
    /// The team that a roster gives them.
    pub(super) team: Option<NameId>,
    pub(super) is_substitute: bool,
}

impl SeasonTally {
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            won: self.won + other.won,
            lost: self.lost + other.lost,
            unearned: self.unearned + other.unearned,
            games: self.games + other.games,
            pins: self.pins + other.pins,
            handicap_pins: self.handicap_pins + other.handicap_pins,
        }
    }
}

impl LeagueNight {
    pub(super) fn is_bowled(&self) -> bool {
        self.lineups.iter().any(Lineup::has_bowled)
    }
}

impl Meeting {
    pub(super) fn lineups(&self) -> &[usize] {
        match self {
            Self::Match(both) => both,
            Self::Bye(one) | Self::Alone(one) => std::slice::from_ref(one),
        }
    }
}

impl SortedSeason {
    pub(super) fn lines(&self) -> impl Iterator<Item = &BowlerLine> {
        self.nights.iter().flat_map(|night| &night.lineups).flat_map(|lineup| &lineup.lines)
    }

    pub(super) fn unreadable(&self) -> u64 {
        self.lines().flat_map(|line| &line.games).filter(|game| game.play == Play::Unreadable).count() as u64
    }

    pub(super) fn has_error(&self, row: RowId) -> bool {
        self.rows[row].findings.iter().any(Finding::is_error)
    }

    pub(super) fn bowler_name(&self, line: &BowlerLine) -> CompactString {
        line.bowler.map_or("the vacancy", |bowler| self.bowlers.spelling(bowler)).into()
    }

    pub(super) fn team_name(&self, lineup: &Lineup) -> CompactString {
        lineup.team.map_or(NO_NAME, |team| self.teams.spelling(team)).into()
    }

    /// A figure as it is written in its cell.
    pub(super) fn text(&self, figure: WrittenNumber) -> CompactString {
        self.rows[figure.row].at(figure.span).text.into()
    }

    /// Merges the sheets' own findings with the league's, in the order of the rows. In the `explained` rows, sums are
    /// wrong only because of a mistake that is already among the `remarks`.
    pub(super) fn into_findings(self, remarks: Remarks, explained: &HashSet<RowId>) -> Vec<Finding> {
        let mut own: BTreeMap<RowId, Vec<Finding>> = BTreeMap::new();
        for (row, problem) in remarks {
            own.entry(row).or_default().push(self.rows[row].locate(problem));
        }
        let mut findings = Vec::new();
        let mut findings_without_row = self.findings_without_row.into_iter().peekable();
        for (id, mut row) in self.rows.into_iter().enumerate() {
            findings.extend(
                std::iter::from_fn(|| findings_without_row.next_if(|&(next, _)| next == id))
                    .map(|(_, finding)| finding),
            );
            row.findings.retain(|finding| !(explained.contains(&id) && finding.kind() == Code::SheetWrongClaim));
            if !self.later.contains(&id) {
                findings.extend(own.remove(&id).into_iter().flatten().chain(row.findings));
            }
        }
        findings.extend(findings_without_row.map(|(_, finding)| finding));
        findings
    }
}
