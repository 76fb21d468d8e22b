//! Findings as the page lists them.

use serde::Serialize;

use super::cells::Cells;
use super::files::Found;
use crate::diagnostic::{Finding, Label, Severity, quote};
use crate::render::margin::fix_title;
use crate::sheet::column_letters;

/// Nobody reads more, and a file may have millions.
const MOST_SHOWN: usize = 1000;

#[derive(Serialize)]
pub(super) struct Shown {
    #[serde(flatten)]
    finding: Finding,
    fix_title: Option<String>,
    cells: Vec<Cells>,
}

impl Shown {
    /// `found` is of the finding's file.
    pub(super) fn new(finding: Finding, found: &Found) -> Self {
        let title = |edit: &Label| match &found.lines {
            Some(lines) => fix_title(lines.under(edit), edit.text()),
            None => {
                let (row, column) = edit.start();
                format!("Change {}{row} to {}", column_letters(column as usize - 1), quote(edit.text()))
            }
        };
        Self { fix_title: finding.fix().first().map(title), cells: found.cells.of(&finding), finding }
    }

    /// For a finding whose file is not at hand.
    pub(super) fn bare(finding: Finding) -> Self {
        Self { finding, fix_title: None, cells: Vec::new() }
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Counts {
    pub(super) errors: usize,
    warnings: usize,
    notes: usize,
}

/// Counts all the findings, and keeps the first of each severity.
#[derive(Default)]
pub(super) struct Findings {
    kept: Vec<Finding>,
    pub(super) counts: Counts,
}

impl Findings {
    pub(super) fn add(&mut self, finding: Finding) {
        let count = match finding.severity() {
            Severity::Error => &mut self.counts.errors,
            Severity::Warning => &mut self.counts.warnings,
            Severity::Note => &mut self.counts.notes,
        };
        *count += 1;
        if *count <= MOST_SHOWN {
            self.kept.push(finding);
        }
    }

    /// In their order. Where there are too many, the gravest stay.
    pub(super) fn show(self, show: impl Fn(Finding) -> Shown) -> Vec<Shown> {
        let mut numbered: Vec<_> = self.kept.into_iter().enumerate().collect();
        numbered.sort_by_key(|(_, finding)| finding.severity() as u8);
        numbered.truncate(MOST_SHOWN);
        numbered.sort_by_key(|&(place, _)| place);
        numbered.into_iter().map(|(_, finding)| show(finding)).collect()
    }
}

impl Extend<Finding> for Findings {
    fn extend<I: IntoIterator<Item = Finding>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| self.add(finding));
    }
}

/// A text, in which labels can be looked up.
pub(super) struct Lines {
    pub(super) text: String,
    starts: Vec<usize>,
}

impl Lines {
    pub(super) fn new(text: String) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        Self { text, starts }
    }

    fn under(&self, label: &Label) -> &str {
        self.text.get(self.offset(label.start())..self.offset(label.end())).unwrap_or_default()
    }

    fn offset(&self, (line, column): (u64, u64)) -> usize {
        let start = self.starts.get(line as usize - 1).copied().unwrap_or(self.text.len());
        self.text[start..].char_indices().nth(column as usize - 1).map_or(self.text.len(), |(at, _)| start + at)
    }
}
