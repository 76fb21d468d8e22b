//! Reports the rows that were not scored. Numbers that could be scores always get a warning.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::diagnostic::{Problem, Severity};
use crate::sheet::cell::{Header, Heading, header_word};
use crate::sheet::error::Skip;
use crate::sheet::formats::Unit;
use crate::sheet::options::Options;
use crate::sheet::read::{Holds, Record, Row};
use crate::syntax::number;

/// Turns skipped rows into findings, and groups consecutive ones.
pub(super) struct Skips {
    pub(super) is_saved: bool,
    is_for_league: bool,
    /// Whether the one warning for what a saved layout does not cover has been given.
    has_uncovered: bool,
    run: Option<SkippedRun>,
}

/// Consecutive skipped lines, which get one finding.
struct SkippedRun {
    file: Rc<str>,
    first: Rc<Unit>,
    skip: fn(u64) -> Skip,
    lines: u64,
}

impl Skips {
    pub(super) fn new(options: &Options, is_saved: bool) -> Self {
        Self { is_saved, is_for_league: options.is_for_league, has_uncovered: false, run: None }
    }

    /// `has_content` says whether any entry stands above the row.
    pub(super) fn add(&mut self, row: &mut Row, has_content: bool, out: &mut VecDeque<Record>) {
        let skip = match &row.holds {
            Holds::Comment | Holds::Markup => return,
            Holds::Uncovered(skip) if self.is_saved => {
                let is_data = skip.is_like_data() || has_numbers(&row.unit);
                if !is_data || std::mem::replace(&mut self.has_uncovered, true) {
                    return;
                }
                Skip::Uncovered
            }
            Holds::Title | Holds::Skipped(Skip::Deleted | Skip::Unfinished) if self.is_saved => return,
            Holds::Title | Holds::Uncovered(Skip::Title | Skip::AboveHeader(_)) if self.is_used(row) => {
                return row.holds = Holds::Title;
            }
            Holds::Title => Skip::Title,
            Holds::Skipped(skip) | Holds::Uncovered(skip) => skip.clone(),
            _ => return self.end_run(has_content, out),
        };
        row.holds = Holds::Skipped(skip.clone());
        let start = |skip| Some(SkippedRun { file: row.file.clone(), first: row.unit.clone(), skip, lines: 1 });
        match (skip, &mut self.run) {
            (Skip::Prose(_) | Skip::AboveHeader(_) | Skip::Title, Some(run)) => run.lines += 1,
            (Skip::Prose(_), None) => self.run = start(Skip::Prose),
            (Skip::AboveHeader(_), None) => self.run = start(Skip::AboveHeader),
            (skip, _) => {
                self.end_run(has_content, out);
                row.problems.push(skip_problem(skip, &row.unit, has_content));
            }
        }
    }

    /// Whether everything in a title is used, so that it need not be reported as skipped.
    fn is_used(&self, title: &Row) -> bool {
        let heading = Heading::read(title.unit.text().text);
        let is_in_grid = title.unit.is_row();
        let is_header = |text: &str| Header::read(text).night.is_some() || header_word(text).is_some();
        let is_upper_header = !title.unit.is_one_cell() && title.unit.filled().all(|(_, cell)| is_header(cell.text));
        is_upper_header
            || (heading.lane.is_some() && (is_in_grid || self.is_for_league))
            || (heading.is_captioned && is_in_grid)
            || (heading.forfeit.is_some() && self.is_for_league)
            || (heading.gives_key() && is_in_grid && self.is_for_league)
    }

    pub(super) fn end_run(&mut self, has_content: bool, out: &mut VecDeque<Record>) {
        if let Some(SkippedRun { file, first, skip, lines }) = self.run.take() {
            out.push_back(Record::Finding(first.locate(skip_problem(skip(lines), &first, has_content), &[], &file)));
        }
    }
}

/// Skipped text above the first entry is probably a title. Below it, it may be a damaged entry, so it gets a warning.
fn skip_problem(skip: Skip, unit: &Unit, has_content: bool) -> Problem {
    let is_among_entries = matches!(skip, Skip::Prose(_) | Skip::NothingToScore) && has_content;
    let problem = skip.at(unit.span());
    if is_among_entries { problem.with_severity(Severity::Warning) } else { problem }
}

/// Whether a row has several numbers, which do not just count its columns.
fn has_numbers(row: &Unit) -> bool {
    let numbers: Vec<_> = row.filled().filter_map(|(_, cell)| number(cell.text)).collect();
    numbers.len() > 1 && !numbers.iter().copied().eq(1..=numbers.len() as u64)
}
