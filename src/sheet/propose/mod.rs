//! Writes a layout for a sheet that has none. Nothing else guesses, and every guess is a line of that layout.
//!
//! [`format`] chooses how text is cut into rows. A [`Proposer`] then stays just ahead of the reader. [`sheet`] adds a
//! table for each header that it finds, and [`document`] adds one for each path of a document. [`rows`] adds a rule for
//! each row that looks like scores but is not. `print` writes the result, with its reasons.

mod add;
mod body;
mod confirm;
mod discover;
mod document;
mod doubts;
pub(super) mod draft;
pub(super) mod format;
mod guess;
pub(super) mod header;
mod lines;
mod list;
mod notation;
mod notes;
mod print;
mod rows;
mod search;
mod sheet;
mod table;
mod trial;
mod unknown;
mod values;
mod write;

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use compact_str::CompactString;

pub(super) use self::notes::TableNotes;
use self::table::NoTable;
use super::error::{Refusal, SheetError, Skip};
use super::formats::{Format, Unit};
use super::layout::{Layout, LineKind, Rule};
use super::options::Options;
use super::read::Record;
use crate::diagnostic::{Finding, Problem, Severity};

/// The most tables in a proposed layout. More would be too long to be useful.
const MOST_TABLES: usize = 200;
/// The most remarks that are kept for the printed layout.
const MOST_REMARKS: usize = 50;

/// Builds a layout while the sheet is read, by looking at rows just before the reader does.
pub(super) struct Proposer {
    file: Rc<str>,
    options: Rc<Options>,
    /// Findings about rows that the reader has not reached yet, each with its line and column.
    pending: VecDeque<((u64, u64), Record)>,
    /// Why the first skipped table is not read. It is reported as an error if nothing else is read.
    refusal: Option<Finding>,
    /// One for each different header.
    notes: Vec<Rc<TableNotes>>,
    /// What the printed layout says at its top.
    remarks: Vec<String>,
    /// The titles whose rows have been read. They get no skip rule, because it would change those rows.
    read_titles: HashSet<CompactString>,
    sheet: sheet::SectionPlan,
    document: document::DocumentsSeen,
    rows: rows::RowsSeen,
}

impl Proposer {
    pub(super) fn new(file: &Rc<str>, options: &Rc<Options>) -> Self {
        Self {
            file: file.clone(),
            options: options.clone(),
            pending: VecDeque::new(),
            refusal: None,
            notes: Vec::new(),
            remarks: Vec::new(),
            read_titles: HashSet::new(),
            sheet: sheet::SectionPlan::default(),
            document: document::DocumentsSeen::default(),
            rows: rows::RowsSeen::default(),
        }
    }

    /// Chooses the format of some text, and adds the rules that say so.
    pub(super) fn start(&mut self, head: &str, layout: &mut Layout) -> Result<Format, Finding> {
        let (format, lines) = format::choose(head, layout.separator(), &self.options).map_err(|refusal| {
            let (row, problem) = *refusal;
            self.draft_for(head, &problem);
            row.locate(problem, &[], &self.file)
        })?;
        if layout.separator().is_none() && !matches!(format, Format::Lines | Format::JsonLines | Format::Document) {
            layout.rules.push(Rule::Separator(format));
        }
        layout.rules.extend(lines.map(|lines| Rule::Lines(Vec::new(), lines)));
        self.sheet.is_settled = lines.is_some();
        let is_named =
            lines.is_some_and(|lines| self::lines::has_name_titles(format::start_of(head), lines, &self.options));
        layout.rules.extend((is_named && !layout.rules.contains(&Rule::NamedLines)).then_some(Rule::NamedLines));
        Ok(format)
    }

    pub(super) fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Moves the pending findings up to this line and column to the front of `out`.
    pub(super) fn release(&mut self, place: (u64, u64), out: &mut Vec<Record>) {
        let due = self.pending.iter().take_while(|(own, _)| *own <= place).count();
        if due > 0 {
            out.splice(..0, self.pending.drain(..due).map(|(_, record)| record));
        }
    }

    pub(super) fn take_refusal(&mut self) -> Option<Finding> {
        self.refusal.take()
    }

    /// What is known of the table that has these headers.
    pub(super) fn notes_of(&self, table: Option<usize>, headers: &[String]) -> Option<&Rc<TableNotes>> {
        let own = || self.notes.iter().rev().filter(|notes| notes.table == table);
        own().find(|notes| notes.header.texts() == headers).or_else(|| own().next())
    }

    fn remark(&mut self, problem: &Problem) {
        if self.remarks.len() < MOST_REMARKS && !self.remarks.contains(&problem.message) {
            self.remarks.push(problem.message.clone());
        }
    }

    /// Keeps a finding until the reader reaches its line and column. After an error, the sheet gets no total.
    fn queue(&mut self, place: (u64, u64), problem: Problem, locate: impl FnOnce(Problem) -> Finding) {
        let record = if problem.is_error() { Record::Unreadable } else { Record::Finding };
        self.remark(&problem);
        self.pending.insert(self.pending.partition_point(|(own, _)| *own <= place), (place, record(locate(problem))));
    }

    fn report(&mut self, row: &Unit, problem: impl Into<Problem>) {
        let file = self.file.clone();
        self.queue((row.line, 0), problem.into(), |problem| row.locate(problem, &[], &file));
    }

    /// Says why the table under `header` is not read. `name` is that of its worksheet or its key.
    fn report_unread_table(
        &mut self,
        header: &Unit,
        headers: Vec<String>,
        reason: &NoTable,
        name: Option<&str>,
        has_siblings: bool,
    ) {
        let (span, name) = (header.span(), name.map(str::to_owned));
        let (skip, offer) = match reason {
            // If this is the only table, the user will want to know why nothing was scored.
            NoTable::Summary if !has_siblings => {
                return self.report(header, Skip::Summary(name).at(span).with_severity(Severity::Warning));
            }
            NoTable::Summary => return self.report(header, Skip::Summary(name).at(span)),
            NoTable::NoTiles => return self.report(header, SheetError::NoTiles { file: self.file.to_string() }),
            NoTable::Incomplete(lack) => return self.report(header, Refusal::Incomplete(lack.clone()).at(span)),
            NoTable::NoScores => (Skip::NoEntries(name), None),
            NoTable::Unknown(_, offer) => {
                let worksheet = name.filter(|_| header.worksheet.is_some());
                (Skip::UnknownTable { worksheet, offer: offer.clone() }, offer.clone())
            }
        };
        let refusal = format::unknown_headers(headers, offer, &self.options).at(span);
        if has_siblings {
            self.refusal.get_or_insert_with(|| header.locate(refusal, &[], &self.file));
            self.report(header, skip.at(span));
        } else {
            self.report(header, refusal);
        }
    }
}

/// Whether a layout reads all of a text as one letter table.
pub(super) fn is_letter_table(layout: &Layout) -> bool {
    layout.tables.is_empty() && layout.lines(None) == Some(LineKind::Entries(super::entry::GameKind::Table))
}

#[cfg(test)]
mod tests;
