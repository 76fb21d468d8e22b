//! The options of `kata schedule`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use jiff::civil::Date;

use crate::league::round_robin::{MOST_TEAMS, MOST_WEEKS};

#[derive(Debug, Args)]
pub(crate) struct ScheduleArgs {
    /// A sheet with the columns `Team` and `Name`, in place of --teams
    #[arg(value_name = "ROSTER", required_unless_present = "teams", conflicts_with = "teams")]
    pub(crate) roster: Option<PathBuf>,
    /// How many teams there are
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=i64::from(MOST_TEAMS)))]
    pub(crate) teams: Option<u8>,
    /// How many weeks there are [default: enough for each team to meet each other once]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MOST_WEEKS)))]
    pub(crate) weeks: Option<u8>,
    /// The date of the first week, such as 2026-09-08
    #[arg(long, value_name = "DATE", value_parser = date)]
    pub(crate) start: Option<Date>,
    /// Weeks in which first meets second, third meets fourth, and so on
    #[arg(long, value_name = "WEEKS", value_delimiter = ',', value_parser = value_parser!(u8).range(2..))]
    pub(crate) position_rounds: Vec<u8>,
    /// The form to write [default: by the extension of -o, or else text]
    #[arg(long, value_enum)]
    format: Option<ScheduleFormat>,
    /// Write to this file; an .xlsx gets the roster, the schedule and a score sheet for each week
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum ScheduleFormat {
    Text,
    Csv,
    #[value(skip)]
    Workbook,
}

impl ScheduleArgs {
    pub(in crate::cli) fn format(&self) -> Result<ScheduleFormat, &'static str> {
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str()).map(str::to_ascii_lowercase);
        match (self.format, extension.as_deref()) {
            (None, Some("xlsx")) => Ok(ScheduleFormat::Workbook),
            (_, Some("xlsx" | "xls" | "ods" | "pdf" | "docx" | "html")) => {
                Err("-o writes .txt or .csv or, without --format, .xlsx")
            }
            (None, Some("csv")) => Ok(ScheduleFormat::Csv),
            (format, _) => Ok(format.unwrap_or(ScheduleFormat::Text)),
        }
    }
}

fn date(text: &str) -> Result<Date, &'static str> {
    crate::league::one_date(text)
        .ok_or("give a date with its year that reads only one way, such as 2026-09-08 or 8 Sep 2026")
}
