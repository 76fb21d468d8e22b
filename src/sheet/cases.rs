//! Test cases, and whether a participant's answers to them are right.

use miette::Diagnostic;
use thiserror::Error;

use super::cell::header_word;
use super::entry::Scored;
use super::line::{conversion, is_error_word};
use super::options::Options;
use super::read::{Holds, Record, Row};
use super::reader::Reader;
use crate::diagnostic::{Finding, IntoProblem, Problem, Source, count, quote};
use crate::letters::{self, Table};
use crate::poker::{self, PokerOutcome};
use crate::syntax::{Slice, Span, number};

/// A test case, with its right answer.
pub(crate) struct Case {
    /// The case as it is written.
    pub(crate) text: String,
    pub(crate) truth: RightAnswer,
}

/// What a participant should answer to a case.
pub(crate) enum RightAnswer {
    Scored(Scored),
    Table(Table),
    /// The case breaks the rules, for this reason.
    Illegal(String),
}

/// The result of marking one participant's answers.
#[derive(Default)]
pub(crate) struct Grade {
    pub(crate) right: usize,
    pub(crate) wrong: usize,
    pub(crate) unanswered: usize,
    /// The index of the first case with a wrong answer.
    pub(crate) first_wrong: Option<usize>,
    /// The first wrong answer, or else the first missing one, and any extra lines.
    pub(crate) findings: Vec<Finding>,
}

/// A participant's answer that is wrong, missing or extra.
#[derive(Debug, Error, Diagnostic)]
enum AnswerError {
    #[error("the answer to case {case} is {}, but should be {right}", quote(written))]
    #[diagnostic(code(sheet::wrong_claim), help("{about}"))]
    Wrong {
        case: usize,
        written: String,
        right: String,
        about: String,
        #[label(primary, "this answer")]
        span: Span,
    },

    #[error("{file} has no answer to case {case}, which should be {right}")]
    #[diagnostic(code(sheet::wrong_claim), help("{about}"))]
    Missing { file: String, case: usize, right: String, about: String },

    #[error("there are more answers than the {}", count(*cases as u64, "case"))]
    #[diagnostic(code(sheet::extra_answers), severity(Warning), help("print one line for each case, and nothing else"))]
    Extra {
        cases: usize,
        #[label(primary, "the first extra line")]
        span: Span,
    },
}

impl IntoProblem for AnswerError {}

/// The cases of a sheet, and its mistakes. An illegal entry is an ordinary case, and not a mistake.
pub(crate) fn read_cases(mut reader: Reader<'_>) -> (Vec<Case>, Vec<Finding>) {
    let (mut cases, mut findings) = (Vec::new(), Vec::new());
    let options = reader.records.options.clone();
    for record in &mut reader.records {
        match record {
            Record::Row(row) => add_row(&row, &options, &mut cases, &mut findings),
            Record::Finding(finding) | Record::Unreadable(finding) if finding.is_error() => findings.push(finding),
            _ => {}
        }
    }
    (cases, findings)
}

/// Whether each line of `text` is a letter table to convert, with no answer to show that it is a case.
pub(crate) fn has_bare_tables(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !conversion::is_comment(line));
    lines.clone().next().is_some_and(letters::starts_table) && lines.all(|line| line.starts_with('{'))
}

fn add_row(row: &Row, options: &Options, cases: &mut Vec<Case>, findings: &mut Vec<Finding>) {
    let line = row.unit.text().trim();
    let reason = |problems: &[Problem]| {
        let error = problems.iter().find(|problem| problem.is_error());
        RightAnswer::Illegal(error.map_or("it breaks the rules", |error| &error.message).to_owned())
    };
    let mut report = |problems: &[Problem]| {
        findings.extend(row.locate_all(problems.iter().filter(|problem| problem.is_error()).cloned().collect()));
    };
    match &row.holds {
        Holds::Games(games) => {
            for judged in games.slots.iter().map(|slot| &slot.judged).filter(|judged| judged.unbowled.is_none()) {
                if judged.scored.is_some() && judged.claim.is_some() {
                    report(&judged.problems);
                }
                let truth = judged.scored.clone().map_or_else(|| reason(&judged.problems), RightAnswer::Scored);
                cases.push(Case { text: judged.text.map_or(line, |text| row.at(text)).text.to_owned(), truth });
            }
        }
        Holds::Part if row.columns.is_none() => {
            let evaluation = conversion::evaluate(line, options);
            if evaluation.table.is_some() {
                report(&evaluation.problems);
            }
            let truth = evaluation.table.map_or_else(|| reason(&evaluation.problems), RightAnswer::Table);
            cases.push(Case { text: line.text.to_owned(), truth });
        }
        Holds::Skipped(_) | Holds::Title if cases.is_empty() && header_word(line.text).is_some() => {}
        // A participant's program answers every line of the file, so this line is a case too.
        Holds::Skipped(_) | Holds::Title if !row.unit.is_row() => {
            let truth = RightAnswer::Illegal("it is not a game or a hand; start a comment with `#`".to_owned());
            cases.push(Case { text: line.text.to_owned(), truth });
        }
        _ => {}
    }
}

impl Case {
    fn is_answered_by(&self, answer: Slice<'_>) -> bool {
        match &self.truth {
            RightAnswer::Illegal(_) => is_error_word(answer.text),
            RightAnswer::Table(table) => letters::check_conversion(table, answer).is_none(),
            RightAnswer::Scored(Scored::Hand(hand)) => poker::holds(answer.text, &PokerOutcome::Hand(*hand)),
            RightAnswer::Scored(Scored::Showdown(showdown)) => {
                poker::holds(answer.text, &PokerOutcome::Showdown(showdown.clone()))
            }
            RightAnswer::Scored(scored) => number(answer.text) == Some(scored.score()),
        }
    }

    fn right_answer(&self) -> String {
        match &self.truth {
            RightAnswer::Illegal(_) => "`error`".to_owned(),
            RightAnswer::Table(table) => table.to_string(),
            RightAnswer::Scored(Scored::Showdown(showdown)) => showdown.result(),
            RightAnswer::Scored(scored) => scored.score().to_string(),
        }
    }

    fn about(&self) -> String {
        /// A longer case would push the rest of the message off the screen.
        const LONGEST: usize = 400;
        let text = &self.text[..self.text.floor_char_boundary(LONGEST)];
        match &self.truth {
            RightAnswer::Illegal(reason) => format!("the case is `{text}`, which is illegal: {reason}"),
            _ => format!("the case is `{text}`"),
        }
    }
}

/// Grades the `answers` in a file. Its first line answers the first case, and so on.
pub(crate) fn mark(cases: &[Case], file: &str, answers: &str) -> Grade {
    let text = Slice::new(answers);
    let mut lines = answers.lines().map(|line| text.part(line).trim());
    let mut marks = Grade::default();
    let (mut wrong, mut missing) = (None, None);
    for (index, case) in cases.iter().enumerate() {
        match lines.next().filter(|answer| !answer.is_empty()) {
            Some(answer) if case.is_answered_by(answer) => marks.right += 1,
            Some(answer) => {
                marks.wrong += 1;
                wrong.get_or_insert((index, answer));
            }
            None => {
                marks.unanswered += 1;
                missing.get_or_insert(index);
            }
        }
    }
    marks.first_wrong = wrong.map(|(index, _)| index);
    let error = marks.first_wrong.or(missing).map(|index| {
        let (case, right, about) = (index + 1, cases[index].right_answer(), cases[index].about());
        match wrong {
            Some((_, answer)) => {
                AnswerError::Wrong { case, written: answer.text.to_owned(), right, about, span: answer.span() }
            }
            None => AnswerError::Missing { file: file.to_owned(), case, right, about },
        }
    });
    let extra =
        lines.find(|line| !line.is_empty()).map(|line| AnswerError::Extra { cases: cases.len(), span: line.span() });
    let source = Source::new(file, answers, 1);
    marks.findings = extra.into_iter().chain(error).map(|error| source.locate(error)).collect();
    marks
}
