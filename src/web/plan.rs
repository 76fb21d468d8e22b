//! How a sheet is read once the user's answers have changed its layout.

use std::convert::Infallible;
use std::rc::Rc;

use super::answers::{AnswerScope, LayoutChange, SavedAnswer, column_of, settings, table_at};
use super::notifier::Notifier;
use crate::diagnostic::{Code, Finding, Setting, Severity};
use crate::sheet::revision::{LayoutLine, RevisedSheet, Revision};
use crate::sheet::spreadsheet::Grid;
use crate::sheet::{Inspection, Item, Options, Reader};

#[derive(Default)]
pub(super) struct Plan {
    pub(super) options: Options,
    pub(super) grid: Option<Grid>,
    pub(super) revision: Revision,
    /// The answers that apply to this sheet.
    pub(super) answers: Vec<SavedAnswer>,
    /// The questions that are still open. A reading with a complete layout would not raise them again.
    pub(super) questions: Vec<Finding>,
}

/// Keeps what it needs of a sheet's items. There is a new one for each reading.
pub(super) trait Collector: Default {
    fn add(&mut self, item: Item);
}

impl Collector for () {
    fn add(&mut self, _: Item) {}
}

/// One reading of a sheet, from start to end.
struct Pass<C> {
    collected: C,
    inspection: Inspection,
    doubts: Vec<Finding>,
}

impl<C: Collector> Pass<C> {
    fn over(name: &str, bytes: &Rc<[u8]>, options: &Options, notifier: &Notifier) -> Self {
        /// A sheet with more doubts than this cannot be fixed by answering each one.
        const MOST_DOUBTS: usize = 1000;
        let (mut collected, mut doubts) = (C::default(), Vec::new());
        let reader =
            Reader::new(name, notifier.watch(bytes.clone()), Options { without_fields: true, ..options.clone() });
        let Ok(inspection) = reader.inspect(|item| {
            match &item {
                Item::Finding(finding) if is_doubt(finding) && doubts.len() < MOST_DOUBTS => {
                    doubts.push(finding.clone())
                }
                _ => {}
            }
            collected.add(item);
            Ok::<_, Infallible>(())
        });
        Self { collected, inspection, doubts }
    }
}

/// Whether a finding is about what a proposed layout reads or skips.
fn is_doubt(finding: &Finding) -> bool {
    let is_about_layout = match finding.kind() {
        Code::SheetSkippedLine | Code::SheetUnknownLayout => true,
        Code::SheetDoubtfulColumn | Code::SheetTwoReadings => !finding.advice().is_empty(),
        _ => false,
    };
    is_about_layout && finding.severity() != Severity::Note
}

impl Plan {
    /// Reads a sheet, and reads it again for each kind of answer that applies to it. Also returns the last reading.
    pub(super) fn make<C: Collector>(
        name: &str,
        bytes: Rc<[u8]>,
        answers: &[SavedAnswer],
        options: Options,
        notifier: &Notifier,
    ) -> (Self, C, Inspection) {
        let first_options = options.clone();
        let mut pass = Pass::<C>::over(name, &bytes, &options, notifier);
        let grid = Grid::of(name, &bytes, &pass.inspection);
        let sheet = RevisedSheet { name, bytes: &bytes, grid, options: &first_options };
        let mut plan = Self { options, grid, revision: Revision::new(sheet, &pass.inspection), ..Self::default() };
        plan.take_answers(answers, name);

        // With only rules in the layout, kata still proposes the tables, and the rules may let it find more of them.
        let rules = plan.answers.iter().filter_map(|own| {
            if let LayoutChange::AddRule { line } = &own.change { Some(format!("{line}\n")) } else { None }
        });
        let rules: String = rules.collect();
        if !rules.is_empty() {
            let saved = plan.options.layout.as_ref().filter(|_| pass.inspection.layout.is_some());
            let text = saved.map(|saved| saved.layout.to_string()).unwrap_or_default() + &rules;
            plan.read_by(name, &text, &pass.inspection);
            pass = Pass::over(name, &bytes, &plan.options, notifier);
            plan.revision = Revision::new(sheet, &pass.inspection);
            plan.take_answers(answers, name);
        }

        if let Some(questions) = plan.revise(sheet, std::mem::take(&mut pass.doubts)) {
            plan.read_by(name, &plan.revision.text(), &pass.inspection);
            pass = Pass::over(name, &bytes, &plan.options, notifier);
            let is_asked = |one: &Finding| {
                pass.doubts.iter().any(|other| {
                    (one.place()[0].0, one.cell()) == (other.place()[0].0, other.cell()) && one.kind() == other.kind()
                })
            };
            plan.questions = questions.into_iter().filter(|question| !is_asked(question)).collect();
        }
        (plan, pass.collected, pass.inspection)
    }

    /// A later answer takes priority over an earlier one, so those for the file come first,
    /// and those with most headers last.
    fn take_answers(&mut self, all: &[SavedAnswer], name: &str) {
        let holds = |answer: &&SavedAnswer| match &answer.scope {
            AnswerScope::File { name: own, .. } => own == name,
            AnswerScope::Headers { headers } => self.revision.tables.iter().any(|table| table.is_known_by(headers)),
        };
        let mut answers: Vec<_> = all.iter().filter(holds).cloned().collect();
        answers
            .sort_by_key(|answer| if let AnswerScope::Headers { headers } = &answer.scope { headers.len() } else { 0 });
        self.answers = answers;
    }

    /// A saved layout with mistakes is not replaced, so that they are reported.
    fn read_by(&mut self, name: &str, layout: &str, last: &Inspection) {
        if self.options.layout.as_ref().is_none_or(|saved| saved.mistakes.is_empty()) {
            self.options =
                self.options.clone().layout(last.layout.as_deref().unwrap_or(&format!("{name}.layout")), layout);
        }
    }

    /// Makes the changes that need a complete layout.
    /// If there are any, returns the `doubts` that remain, and any new ones.
    fn revise(&mut self, sheet: RevisedSheet<'_>, mut doubts: Vec<Finding>) -> Option<Vec<Finding>> {
        let mut is_changed = false;
        let mut questions = Vec::new();
        for index in 0..self.revision.tables.len() {
            let table = &self.revision.tables[index];
            let mut roles: Vec<_> = self.answers.iter().filter_map(|answer| answer.role_in(table)).collect();
            roles.sort_by_key(|&(column, _)| column);
            if roles.is_empty() {
                continue;
            }
            let is_answered = |setting: &Setting| match setting {
                Setting::LayoutWith(line) => {
                    matches!(LayoutLine::read(line), Some(LayoutLine::Role(column, _)) if roles.iter().any(|&(own, _)| Some(own) == column_of(table, &column)))
                }
                _ => false,
            };
            let is_settled = |doubt: &Finding| table.columns.is_empty() || settings(doubt).any(is_answered);
            doubts.retain(|doubt| table_at(&self.revision, doubt) != Some(index) || !is_settled(doubt));
            questions.extend(self.revision.set_roles(sheet, index, &roles));
            is_changed = true;
        }
        for answer in &self.answers {
            if let LayoutChange::RemoveRule { line } = &answer.change {
                doubts.retain(|doubt| {
                    !settings(doubt).any(|own| matches!(own, Setting::LayoutWithout(own) if own == line))
                });
                self.revision.remove_rule(line);
                is_changed = true;
            }
        }
        is_changed.then(|| questions.into_iter().chain(doubts).collect())
    }

    /// Whether the user has confirmed the reading that this finding questions.
    pub(super) fn accepts(&self, finding: &Finding) -> bool {
        self.answers.iter().any(|answer| answer.accepts(finding))
    }
}
