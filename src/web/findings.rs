//! Findings as the page lists them.

use serde::{Deserialize, Serialize};

use super::cells::CellRun;
use super::found::FileResults;
use super::notifier::Notifier;
use super::offers::{FindingTarget, Offer, offers};
use super::repair::Repair;
use super::{Question, Session};
use crate::diagnostic::{Finding, Label, Severity};
use crate::render::explain::pages;

/// Nobody reads more, and a file may have millions.
const MOST_SHOWN: usize = 1000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Finding"))]
pub(super) struct ShownFinding {
    pub(super) file: String,
    pub(super) kind: FindingKind,
    pub(super) code: String,
    pub(super) message: String,
    pub(super) help: Option<String>,
    /// The primary one first. Empty when it is about the whole file.
    pub(super) labels: Vec<Label>,
    /// In a workbook, such as `Week 1!D7`.
    pub(super) cell: Option<String>,
    /// Where its labels are in the grid, the primary one first. Empty in a text sheet.
    pub(super) cells: Vec<CellRun>,
    pub(super) repair: Option<Repair>,
    pub(super) offers: Vec<Offer>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum FindingKind {
    /// A question about a rule of the league. Like an error, it stops the standings from being shown.
    Question,
    Error,
    Warning,
    Note,
}

impl FindingKind {
    pub(super) fn of(finding: &Finding) -> Self {
        match finding.severity() {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
            Severity::Note => Self::Note,
        }
    }
}

impl ShownFinding {
    /// For a finding whose file is not available.
    pub(super) fn new(finding: &Finding, target: FindingTarget<'_>) -> Self {
        Self {
            file: finding.file().to_owned(),
            kind: FindingKind::of(finding),
            code: finding.code().to_owned(),
            message: finding.to_string(),
            help: finding.plain_help().map(str::to_owned),
            labels: finding.labels().to_vec(),
            cell: finding.cell().map(str::to_owned),
            cells: Vec::new(),
            repair: None,
            offers: offers(finding, target),
        }
    }

    /// `found` holds the results for the finding's file.
    pub(super) fn in_file(finding: &Finding, found: &FileResults) -> Self {
        let sheet = FindingTarget::Sheet { revision: &found.plan.revision, has_grid: found.plan.grid.is_some() };
        let shown = Self::new(finding, if found.is_sheet { sheet } else { FindingTarget::Script });
        Self { cells: found.cells.of(finding), repair: Repair::of(finding, found.lines.as_ref()), ..shown }
    }
}

#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct KindCounts {
    question: usize,
    pub(super) error: usize,
    warning: usize,
    note: usize,
}

/// Counts all the findings, and keeps the first of each kind.
#[derive(Default)]
pub(super) struct Findings {
    kept: Vec<(FindingKind, Finding)>,
    pub(super) counts: KindCounts,
}

impl Findings {
    pub(super) fn add(&mut self, kind: FindingKind, finding: Finding) {
        let count = self.count(kind);
        *count += 1;
        if *count <= MOST_SHOWN {
            self.kept.push((kind, finding));
        }
    }

    fn count(&mut self, kind: FindingKind) -> &mut usize {
        match kind {
            FindingKind::Question => &mut self.counts.question,
            FindingKind::Error => &mut self.counts.error,
            FindingKind::Warning => &mut self.counts.warning,
            FindingKind::Note => &mut self.counts.note,
        }
    }

    pub(super) fn remove(&mut self, is_unwanted: impl Fn(&Finding) -> bool) {
        let removed: Vec<_> = self.kept.extract_if(.., |(_, finding)| is_unwanted(finding)).collect();
        removed.into_iter().for_each(|(kind, _)| *self.count(kind) -= 1);
    }

    /// The findings in their order. If there are too many, the most severe are kept.
    pub(super) fn show(self, show: impl Fn(&Finding) -> ShownFinding) -> Vec<ShownFinding> {
        let mut numbered: Vec<_> = self.kept.into_iter().enumerate().collect();
        numbered.sort_by_key(|(_, (kind, _))| *kind);
        numbered.truncate(MOST_SHOWN);
        numbered.sort_by_key(|&(place, _)| place);
        numbered.iter().map(|(_, (_, finding))| show(finding)).collect()
    }
}

impl Extend<Finding> for Findings {
    fn extend<I: IntoIterator<Item = Finding>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| self.add(FindingKind::of(&finding), finding));
    }
}

/// What a code means, in paragraphs.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Explain {
    code: String,
}

impl Question for Explain {
    type Reply = Vec<&'static str>;

    fn answer(self, _: &mut Session, _: &Notifier) -> Self::Reply {
        pages().filter(|page| page.code == self.code).flat_map(|page| page.general_paragraphs()).collect()
    }
}
