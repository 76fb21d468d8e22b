//! `kata schedule`

use std::path::Path;

use super::args::{ScheduleArgs, ScheduleFormat};
use super::console::Console;
use super::output::Output;
use super::{Abort, Done, files};
use crate::league::competition::{Listed, ListedBowler, ListedTeam, listed};
use crate::league::round_robin::{self, LateRound, MOST_TEAMS};
use crate::render::schedule::Schedule;
use crate::sheet::{GameKind, Options};

pub(super) fn run(args: &ScheduleArgs, console: &mut Console) -> Done {
    let format = args.format().map_err(|reason| Abort::Usage(reason.to_owned()))?;
    let output = Output::new(args.output.as_deref(), args.roster.as_slice())?;
    if let (ScheduleFormat::Workbook, Output::File(path)) = (format, output)
        && path.exists()
    {
        let name = files::name(path);
        return Err(Abort::Usage(format!(
            "{name} exists, and may hold a season's scores; remove it, or choose another name"
        )));
    }
    let numbered = |number| ListedTeam { name: format!("Team {number}"), bowlers: Vec::new() };
    let (teams, substitutes) = match &args.roster {
        Some(path) => read_teams(path, console)?,
        None => ((1..=args.teams.unwrap_or(0)).map(numbered).collect(), Vec::new()),
    };
    let weeks = round_robin::weeks(teams.len(), args.weeks, args.start, &args.position_rounds).map_err(
        |LateRound { week, weeks }| {
            Abort::Usage(format!(
                "--position-rounds has week {week}, but there are only {weeks}; give more with --weeks"
            ))
        },
    )?;
    let schedule = Schedule { weeks, has_names: args.roster.is_some(), teams, substitutes };
    let mut result = Vec::new();
    match format {
        ScheduleFormat::Text => schedule.write_text(&mut result)?,
        ScheduleFormat::Csv => schedule.write_csv(&mut result)?,
        ScheduleFormat::Workbook => {
            result = schedule.workbook().map_err(|error| Abort::Usage(format!("cannot make the workbook: {error}")))?
        }
    }
    output.write(&result, console)
}

fn read_teams(path: &Path, console: &mut Console) -> Done<(Vec<ListedTeam>, Vec<ListedBowler>)> {
    let options = Options { is_for_league: true, without_fields: true, ..Options::default().game(GameKind::Bowling) };
    let Listed { teams, substitutes, findings } =
        listed(files::reader(path, &options, console)?.ok_or(Abort::Reported)?.into_records());
    findings.iter().try_for_each(|finding| console.report(finding))?;
    match teams.len() {
        _ if console.status() != 0 => Err(Abort::Reported),
        count if (2..=MOST_TEAMS.into()).contains(&count) => Ok((teams, substitutes)),
        count => {
            let (name, found) = (files::name(path), crate::diagnostic::count(count, "team"));
            Err(Abort::Usage(format!("{name} has {found} under the header `Team`; a schedule needs 2 to {MOST_TEAMS}")))
        }
    }
}
