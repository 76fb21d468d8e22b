//! Generated cases, as a sheet that kata reads.

use std::io::{self, Write};

use super::csv;
use crate::generate::{CaseAnswer, GeneratedCase};

#[derive(Clone, Copy, Debug)]
pub(crate) enum CaseForm {
    Text,
    Csv,
    JsonLines,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseList {
    pub(crate) form: CaseForm,
    pub(crate) has_answers: bool,
}

impl CaseList {
    pub(crate) fn write(self, out: &mut impl Write, mut cases: impl Iterator<Item = GeneratedCase>) -> io::Result<()> {
        if let CaseForm::Csv = self.form {
            self.write_cells(out, ["input", "expected"])?;
        }
        cases.try_for_each(|case| self.write_case(out, &case))
    }

    fn write_case(self, out: &mut impl Write, GeneratedCase { input, answer }: &GeneratedCase) -> io::Result<()> {
        let answer = match answer {
            CaseAnswer::Number(number) => number.to_string(),
            CaseAnswer::Tie => "tie".to_owned(),
            CaseAnswer::Table(table) => table.to_string(),
            CaseAnswer::Illegal => "error".to_owned(),
        };
        match (self.form, self.has_answers) {
            (CaseForm::Text, true) => writeln!(out, "{input} = {answer}"),
            (CaseForm::Text, false) => writeln!(out, "{input}"),
            // To a spreadsheet a dash starts a formula, and the guard against that would be part of the case.
            (CaseForm::Csv, _) if input.starts_with('-') => {
                self.write_cells(out, [&input.replacen('-', "0", 1), &answer])
            }
            (CaseForm::Csv, _) => self.write_cells(out, [input, &answer]),
            (CaseForm::JsonLines, true) if answer.parse::<u64>().is_err() => {
                writeln!(out, r#"{{"input": {}, "expected": {}}}"#, json(input), json(&answer))
            }
            (CaseForm::JsonLines, true) => writeln!(out, r#"{{"input": {}, "expected": {answer}}}"#, json(input)),
            (CaseForm::JsonLines, false) => writeln!(out, r#"{{"input": {}}}"#, json(input)),
        }
    }

    fn write_cells(self, out: &mut impl Write, cells: [&str; 2]) -> io::Result<()> {
        csv::write_row(out, &cells[..if self.has_answers { 2 } else { 1 }])
    }
}

/// A table is already JSON. Everything else becomes a string, even a game that is all digits.
fn json(text: &str) -> String {
    if text.starts_with('{') { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}
