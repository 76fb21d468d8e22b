//! A schedule as text or CSV, and the workbook that a new league starts with.

use std::io::{self, Write};

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::{aligned, csv};
use crate::league::competition::{ListedBowler, ListedTeam, ROSTER_COLUMNS};
use crate::league::round_robin::Week;

const BYE: &str = "BYE";
/// A team with no bowlers yet gets this many empty rows.
const EMPTY_ROWS: usize = 4;

pub(crate) struct Schedule {
    pub(crate) teams: Vec<ListedTeam>,
    pub(crate) substitutes: Vec<ListedBowler>,
    /// Whether matches are written with the teams' names, and not their numbers.
    pub(crate) has_names: bool,
    pub(crate) weeks: Vec<Week>,
}

impl Schedule {
    fn rows(&self) -> Vec<Vec<String>> {
        let pairs = self.teams.len().div_ceil(2);
        let has_dates = self.weeks.iter().any(|week| week.date.is_some());
        let lanes = (0..pairs).map(|pair| format!("{}-{}", 2 * pair + 1, 2 * pair + 2));
        let header = ["Week"].into_iter().chain(has_dates.then_some("Date")).map(str::to_owned).chain(lanes);
        let row = |(week, number): (&Week, usize)| {
            let side = |seat: usize| match (self.teams.get(seat), &week.matches) {
                (None, _) => BYE.to_owned(),
                (_, None) => ordinal(seat + 1),
                (Some(team), _) if self.has_names => team.name.clone(),
                _ => (seat + 1).to_string(),
            };
            let matches =
                (0..pairs).map(|pair| week.matches.as_ref().map_or([2 * pair, 2 * pair + 1], |round| round[pair]));
            let cells = matches.map(|[one, other]| format!("{} - {}", side(one), side(other)));
            [number.to_string()].into_iter().chain(week.date.map(|date| date.to_string())).chain(cells).collect()
        };
        [header.collect()].into_iter().chain(self.weeks.iter().zip(1..).map(row)).collect()
    }

    pub(crate) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        aligned::write_rows(out, usize::MAX, self.rows().into_iter())
    }

    pub(crate) fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        self.rows().iter().try_for_each(|row| csv::write_row(out, row))
    }

    /// The roster, the schedule, and an empty score sheet for each week.
    pub(crate) fn workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let mut book = Workbook::new();
        fill(book.add_worksheet().set_name("Roster")?, &self.roster(), &[9, 22, 24])?;
        fill(book.add_worksheet().set_name("Schedule")?, &self.rows(), &[])?;
        for (week, number) in self.weeks.iter().zip(1..) {
            fill(
                book.add_worksheet().set_name(format!("Week {number}"))?,
                &self.score_sheet(week),
                &[7, 22, 24, 9, 9, 9],
            )?;
        }
        book.save_to_buffer()
    }

    /// There is always a column for the entering averages, and the others only if somebody has them.
    fn roster(&self) -> Vec<Vec<String>> {
        let of_team = |(team, number): (&ListedTeam, usize)| -> Vec<_> {
            bowlers(team).map(|own| (number.to_string(), team.name.clone(), own)).collect()
        };
        let substitutes = self.substitutes.iter().map(|own| (String::new(), "Sub".to_owned(), own.clone()));
        let all: Vec<_> = self.teams.iter().zip(1..).flat_map(of_team).chain(substitutes).collect();
        let is_used = |&column: &usize| column == 0 || all.iter().any(|(.., own)| !own.cells[column].is_empty());
        let columns: Vec<_> = (0..ROSTER_COLUMNS.len()).filter(is_used).collect();
        let header =
            ["Team No", "Team", "Name"].into_iter().chain(columns.iter().map(|&column| ROSTER_COLUMNS[column].0));
        let row = |(number, team, own): (String, String, ListedBowler)| {
            [number, team, own.name]
                .into_iter()
                .chain(columns.iter().map(|&column| own.cells[column].clone()))
                .collect()
        };
        [header.map(str::to_owned).collect()].into_iter().chain(all.iter().cloned().map(row)).collect()
    }

    /// In a position round the lanes are left empty, since the standings give them.
    fn score_sheet(&self, week: &Week) -> Vec<Vec<String>> {
        let seats: Vec<_> = match &week.matches {
            Some(round) => {
                round.iter().flatten().zip(1_usize..).map(|(&team, lane)| (team, lane.to_string())).collect()
            }
            None => (0..self.teams.len()).map(|team| (team, String::new())).collect(),
        };
        let mut rows = vec![["Lane", "Team", "Bowler", "Game 1", "Game 2", "Game 3"].map(str::to_owned).to_vec()];
        for (team, lane) in seats.iter().filter_map(|(team, lane)| Some((self.teams.get(*team)?, lane))) {
            rows.extend(bowlers(team).map(|own| vec![lane.clone(), team.name.clone(), own.name]));
        }
        rows
    }
}

fn bowlers(team: &ListedTeam) -> impl Iterator<Item = ListedBowler> {
    let empty = std::iter::repeat_n(ListedBowler::default(), if team.bowlers.is_empty() { EMPTY_ROWS } else { 0 });
    team.bowlers.iter().cloned().chain(empty)
}

/// The first row is the header. Matches are stored as text, so that `1 - 2` does not become a date when it is edited.
fn fill(sheet: &mut Worksheet, rows: &[Vec<String>], widths: &[u16]) -> Result<(), XlsxError> {
    let text = Format::new().set_num_format("@");
    for (cells, row) in rows.iter().zip(0..) {
        for (cell, column) in cells.iter().zip(0..).filter(|(cell, _)| !cell.is_empty()) {
            match cell.parse::<u16>() {
                _ if row == 0 => sheet.write_with_format(row, column, cell, &text.clone().set_bold())?,
                Ok(number) if number.to_string() == *cell => sheet.write(row, column, number)?,
                _ => sheet.write_with_format(row, column, cell, &text)?,
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.autofit();
    widths.iter().zip(0..).try_for_each(|(&width, column)| sheet.set_column_width(column, width).map(drop))
}

fn ordinal(place: usize) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}
