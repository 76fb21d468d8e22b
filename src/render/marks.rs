//! The results of marking each participant's answers.

use std::io::{self, Write};

use serde::Serialize;

use super::{aligned, csv};
use crate::sheet::cases::Grade;

const COLUMNS: [&str; 5] = ["name", "right", "wrong", "unanswered", "first_wrong"];

#[derive(Serialize)]
#[serde(tag = "type", rename = "participant")]
pub(crate) struct Participant {
    name: String,
    right: usize,
    wrong: usize,
    unanswered: usize,
    /// The case, from 1.
    first_wrong: Option<usize>,
}

impl Participant {
    pub(crate) fn new(name: String, marks: &Grade) -> Self {
        let &Grade { right, wrong, unanswered, first_wrong, .. } = marks;
        Self { name, right, wrong, unanswered, first_wrong: first_wrong.map(|index| index + 1) }
    }

    fn cells(&self) -> Vec<String> {
        let figures = [Some(self.right), Some(self.wrong), Some(self.unanswered), self.first_wrong];
        let figures = figures.map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default());
        [self.name.clone()].into_iter().chain(figures).collect()
    }
}

pub(crate) fn write_text(out: &mut impl Write, participants: &[Participant]) -> io::Result<()> {
    let header = COLUMNS.map(|column| column.replace('_', " ")).to_vec();
    aligned::write_rows(out, 1, [header].into_iter().chain(participants.iter().map(Participant::cells)))
}

pub(crate) fn write_csv(out: &mut impl Write, participants: &[Participant]) -> io::Result<()> {
    csv::write_row(out, COLUMNS)?;
    participants.iter().try_for_each(|participant| csv::write_row(out, participant.cells()))
}
