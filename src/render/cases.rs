//! Generated cases, as a sheet that kata reads.

use std::io::{self, Write};

use super::csv;
use crate::generate::{Answer, Case};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    Text,
    Csv,
    JsonLines,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseList {
    pub(crate) form: Form,
    pub(crate) has_answers: bool,
}

impl CaseList {
    pub(crate) fn write(self, out: &mut impl Write, mut cases: impl Iterator<Item = Case>) -> io::Result<()> {
        if let Form::Csv = self.form {
            self.write_cells(out, ["input", "expected"])?;
        }
        cases.try_for_each(|case| self.write_case(out, &case))
    }

    fn write_case(self, out: &mut impl Write, Case { input, answer }: &Case) -> io::Result<()> {
        let answer = match answer {
            Answer::Number(number) => number.to_string(),
            Answer::Tie => "tie".to_owned(),
            Answer::Table(table) => table.to_string(),
            Answer::Illegal => "error".to_owned(),
        };
        match (self.form, self.has_answers) {
            (Form::Text, true) => writeln!(out, "{input} = {answer}"),
            (Form::Text, false) => writeln!(out, "{input}"),
            // To a spreadsheet a dash starts a formula, and the guard against that would be part of the case.
            (Form::Csv, _) if input.starts_with('-') => self.write_cells(out, [&input.replacen('-', "0", 1), &answer]),
            (Form::Csv, _) => self.write_cells(out, [input, &answer]),
            (Form::JsonLines, true) if answer.parse::<u64>().is_err() => {
                writeln!(out, r#"{{"input": {}, "expected": {}}}"#, json(input), json(&answer))
            }
            (Form::JsonLines, true) => writeln!(out, r#"{{"input": {}, "expected": {answer}}}"#, json(input)),
            (Form::JsonLines, false) => writeln!(out, r#"{{"input": {}}}"#, json(input)),
        }
    }

    fn write_cells(self, out: &mut impl Write, cells: [&str; 2]) -> io::Result<()> {
        csv::write_row(out, &cells[..if self.has_answers { 2 } else { 1 }])
    }
}

/// A table is JSON as it stands. All else is a string, even a game that is all digits.
fn json(text: &str) -> String {
    if text.starts_with('{') { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}
