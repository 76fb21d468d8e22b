//! `kata schedule`

use std::path::Path;

use jiff::ToSpan;

use super::args::{MOST_TEAMS, ScheduleArgs, ScheduleFormat};
use super::console::Console;
use super::output::Output;
use super::{Abort, Done, files};
use crate::league::competition::{Listed, ListedBowler, ListedTeam, listed};
use crate::league::round_robin;
use crate::render::schedule::{Schedule, Week};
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
    let schedule = Schedule { weeks: weeks(args, teams.len())?, has_names: args.roster.is_some(), teams, substitutes };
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

fn weeks(args: &ScheduleArgs, teams: usize) -> Done<Vec<Week>> {
    let is_by_place = |week: usize| args.position_rounds.iter().any(|&own| usize::from(own) == week);
    let once_round = (1..).filter(|&week| !is_by_place(week)).nth(teams + teams % 2 - 2).unwrap_or(1);
    let with_positions = (once_round..).take_while(|&week| week == once_round || is_by_place(week)).last();
    let count = args.weeks.map(usize::from).or(with_positions).unwrap_or(once_round);
    if let Some(late) = args.position_rounds.iter().find(|&&week| usize::from(week) > count) {
        return Err(Abort::Usage(format!(
            "--position-rounds has week {late}, but there are only {count}; give more with --weeks"
        )));
    }
    let mut rounds = round_robin::rounds(teams, (1..=count).filter(|&week| !is_by_place(week)).count()).into_iter();
    let week = |week: usize| Week {
        date: args.start.map(|start| start.saturating_add((week as i64 - 1).weeks())),
        matches: if is_by_place(week) { None } else { rounds.next() },
    };
    Ok((1..=count).map(week).collect())
}
