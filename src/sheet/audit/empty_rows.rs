//! Rows with names and no games. They are a future night, unless others in their team have bowled on that night.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::diagnostic::{Finding, Severity};
use crate::sheet::entry::Context;
use crate::sheet::error::Skip;
use crate::sheet::read::{Holds, Record, Row};

/// The most warnings that are held back for one team. No real team has more rows.
const MOST_HELD: usize = 100;

/// Tracks the rows that have no games, to decide which of them get a warning.
#[derive(Default)]
pub(super) struct EmptyRows {
    /// The latest team of each of the tables that stand side by side.
    teams: Vec<Team>,
    /// Whether the one note about such rows has been given, or is not wanted.
    has_note: bool,
}

/// One team's rows of one night.
#[derive(Default)]
struct Team {
    context: Option<Arc<Context>>,
    has_games: bool,
    has_empty_rows: bool,
    /// Whether its table has games that no total has followed yet, perhaps of an earlier team.
    is_sum_open: bool,
    /// The warnings for its empty rows. They are reported only if a later row of this team has games.
    held: Vec<Finding>,
}

impl EmptyRows {
    pub(super) fn new(is_for_league: bool) -> Self {
        Self { teams: Vec::new(), has_note: is_for_league }
    }

    pub(super) fn start_block(&mut self) {
        self.teams.clear();
    }

    pub(super) fn add(&mut self, row: &mut Row, out: &mut VecDeque<Record>) {
        match &row.holds {
            Holds::Games(games) if games.slots.iter().any(|slot| slot.judged.unbowled.is_none()) => {
                let team = self.team_of(row);
                (team.has_games, team.is_sum_open) = (true, true);
                out.extend(team.held.drain(..).map(Record::Finding));
            }
            // If each week has its own columns, another week in this row has games.
            Holds::NoGames(_) if !row.is_first && row.group > 0 => {}
            Holds::NoGames(name) => {
                let warning =
                    name.as_ref().map(|_| Skip::NothingToScore.at(row.span()).with_severity(Severity::Warning));
                let team = self.team_of(row);
                team.has_empty_rows = true;
                if team.has_games {
                    return row.problems.extend(warning);
                }
                team.held.extend(warning.filter(|_| team.held.len() < MOST_HELD).map(|warning| row.locate(warning)));
                if !std::mem::replace(&mut self.has_note, true) {
                    row.problems.push(Skip::NotYetBowled.at(row.span()));
                }
            }
            _ => {}
        }
    }

    /// Called for each row of sums. True if they cover only rows that have no games yet.
    pub(super) fn is_sum_of_nothing(&mut self, block: usize) -> bool {
        let Some(team) = self.teams.get_mut(block) else { return false };
        !std::mem::take(&mut team.is_sum_open) && team.has_empty_rows && !team.has_games
    }

    fn team_of(&mut self, row: &Row) -> &mut Team {
        self.teams.resize_with(self.teams.len().max(row.block + 1), Team::default);
        let team = &mut self.teams[row.block];
        let is_same = match (&team.context, &row.context) {
            (Some(one), Some(other)) => {
                (&one.week, &one.date, &one.side.team) == (&other.week, &other.date, &other.side.team)
            }
            (one, other) => one.is_none() && other.is_none(),
        };
        if !is_same {
            *team = Team { context: row.context.clone(), is_sum_open: team.is_sum_open, ..Team::default() };
        }
        team
    }
}
