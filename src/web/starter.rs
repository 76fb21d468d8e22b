//! The workbook that a new league starts with, as `kata schedule` writes it.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::form::Faults;
use super::notifier::Notifier;
use super::{Question, Session};
use crate::diagnostic::quote;
use crate::league::competition::{ListedBowler, ListedTeam};
use crate::league::one_date;
use crate::league::round_robin::{self, LateRound, MOST_TEAMS, MOST_WEEKS};
use crate::render::schedule::Schedule;

/// Each field as it was typed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AskStarter {
    /// How many there are, or else a line for each, such as `Owls: Ana Li 150, Bo Diaz`.
    teams: String,
    start: String,
    weeks: String,
    position_rounds: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Starter {
    /// The bytes of an xlsx file. Null if there are faults.
    workbook: Option<Vec<u8>>,
    faults: Faults,
}

impl Question for AskStarter {
    type Reply = Starter;

    fn answer(self, _: &mut Session, _: &Notifier) -> Starter {
        let mut faults = Faults::default();
        let workbook = self.schedule(&mut faults).and_then(|schedule| {
            schedule.workbook().map_err(|_| faults.add("teams", "these names do not fit in a workbook")).ok()
        });
        Starter { workbook, faults }
    }
}

impl AskStarter {
    fn schedule(&self, faults: &mut Faults) -> Option<Schedule> {
        let week = |text: &str| text.parse().ok().filter(|week| (1..=MOST_WEEKS).contains(week));
        let teams = read_teams(self.teams.trim()).map_err(|fault| faults.add("teams", &fault)).ok();
        let start = faults.field("start", &self.start, |text| one_date(text).ok_or("give a whole date".to_owned()));
        let count = faults
            .field("weeks", &self.weeks, |text| week(text).ok_or(format!("give a number from 1 to {MOST_WEEKS}")));
        let rounds = faults.field("position_rounds", &self.position_rounds, |text| {
            let weeks =
                text.split([',', ' ']).filter(|own| !own.is_empty()).map(|own| week(own).filter(|&own| own > 1));
            weeks.collect::<Option<Vec<_>>>().ok_or("give weeks after the first, such as 12, 16".to_owned())
        });
        let teams = teams.filter(|_| faults.is_empty())?;
        let weeks = round_robin::weeks(teams.len(), count, start, &rounds.unwrap_or_default());
        let late = |LateRound { week, weeks }| format!("week {week} is after the last, which is week {weeks}");
        let weeks = weeks.map_err(|round| faults.add("position_rounds", &late(round))).ok()?;
        let has_names = self.teams.trim().parse::<u8>().is_err();
        Some(Schedule { teams, substitutes: Vec::new(), has_names, weeks })
    }
}

fn read_teams(text: &str) -> Result<Vec<ListedTeam>, String> {
    let teams: Vec<_> = match text.parse::<u8>() {
        Ok(count) => (1..=count).map(|number| team(&format!("Team {number}"))).collect(),
        Err(_) => text.lines().filter(|line| !line.trim().is_empty()).map(team).collect(),
    };
    let mut names = HashSet::new();
    match teams.iter().find(|team| team.name.is_empty() || !names.insert(team.name.to_lowercase())) {
        Some(team) if team.name.is_empty() => Err("start each line with the name of its team".to_owned()),
        Some(team) => Err(format!("there are two teams called {}", quote(&team.name))),
        None if (2..=MOST_TEAMS.into()).contains(&teams.len()) => Ok(teams),
        None => Err(format!("give 2 to {MOST_TEAMS} teams, each on a line of its own")),
    }
}

/// A row that is pasted from a spreadsheet has tabs in place of the colon and the commas.
fn team(line: &str) -> ListedTeam {
    let (name, bowlers) = line.split_once([':', '\t']).unwrap_or((line, ""));
    let bowlers = bowlers.split([',', '\t']).map(str::trim).filter(|bowler| !bowler.is_empty());
    ListedTeam { name: name.trim().to_owned(), bowlers: bowlers.map(bowler).collect() }
}

/// A number after the name is the entering average.
fn bowler(text: &str) -> ListedBowler {
    let (name, average) = text.rsplit_once(' ').filter(|(_, last)| last.parse::<u16>().is_ok()).unwrap_or((text, ""));
    let mut bowler = ListedBowler { name: name.trim().to_owned(), ..ListedBowler::default() };
    bowler.cells[0] = average.to_owned();
    bowler
}
