//! The teams of a roster, to write a schedule and a workbook for.

use super::placing::Placing;
use super::{row, teams};
use crate::diagnostic::Finding;
use crate::league::names::Name;
use crate::sheet::{Fact, Holds, Record, Role};

/// The facts that a roster may give about a bowler, each with a header that is read back as that same fact.
pub(crate) const ROSTER_COLUMNS: [(&str, Role); 4] = [
    ("Entering Avg", Role::EnteringAverage),
    ("Entering Games", Role::Fact(Fact::EnteringGames)),
    ("Entering Pins", Role::Fact(Fact::EnteringPins)),
    ("Division", Role::Fact(Fact::Division)),
];

#[derive(Debug, Default)]
pub(crate) struct ListedTeam {
    pub(crate) name: String,
    pub(crate) bowlers: Vec<ListedBowler>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ListedBowler {
    pub(crate) name: String,
    /// As they are written, under the [`ROSTER_COLUMNS`].
    pub(crate) cells: [String; ROSTER_COLUMNS.len()],
}

pub(crate) struct Listed {
    /// In the roster's order.
    pub(crate) teams: Vec<ListedTeam>,
    pub(crate) substitutes: Vec<ListedBowler>,
    pub(crate) findings: Vec<Finding>,
}

pub(crate) fn listed(records: Vec<Record>) -> Listed {
    let (rows, findings_without_row) = row::gather(records);
    let placing = Placing::of(&rows);
    let named = |team: &Name| ListedTeam { name: team.spelling.to_string(), bowlers: Vec::new() };
    let mut teams: Vec<_> = placing.season.teams.names().iter().map(named).collect();
    let mut substitutes = Vec::new();
    for (row, placed) in rows.iter().zip(&placing.placed).filter(|(row, _)| matches!(row.holds, Holds::Listed(_))) {
        let Some(bowler) = placed.bowler else { continue };
        let cells = ROSTER_COLUMNS.map(|(_, role)| row.written(role).map_or("", |cell| cell.text).to_owned());
        let bowler = ListedBowler { name: placing.season.bowlers.spelling(bowler).to_owned(), cells };
        placed.team.map_or(&mut substitutes, |team| &mut teams[team].bowlers).push(bowler);
    }
    teams.retain(|team| !teams::is_bye(&team.name));
    Listed { teams, substitutes, findings: findings_without_row.into_iter().map(|(_, finding)| finding).collect() }
}
