//! The user's answers about how to read sheets. They change the layout that kata proposes, or the one that is saved.
//!
//! They are kept as changes and not as a whole layout, so that kata still asks about whatever is new next week.

use std::convert::Infallible;

use serde::{Deserialize, Serialize};

use super::files::Files;
use super::notice::Notifier;
use super::{Question, Session};
use crate::diagnostic::{Code, Finding, Setting, Severity};
use crate::sheet::revision::{Line, Revision, SheetTable, Subject};
use crate::sheet::spreadsheet::Grid;
use crate::sheet::{Inspection, Item, Options};

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Answer {
    pub(super) scope: Scope,
    pub(super) change: Change,
}

/// The sheets that an answer holds for.
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Scope {
    /// Each that has a table with these headers.
    Headers { headers: Vec<String> },
    /// One that has no headers to be known by. With no worksheet, it is all of the file.
    File { name: String, worksheet: Option<String> },
}

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Change {
    /// `role` is as a layout writes it.
    Role {
        column: usize,
        header: String,
        role: String,
    },
    AddRule {
        line: String,
    },
    RemoveRule {
        line: String,
    },
    /// kata's own reading is right, so it need not ask again.
    Accept {
        question: String,
    },
}

/// How a sheet is read under the answers.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) options: Options,
    pub(super) grid: Option<Grid>,
    pub(super) revision: Revision,
    /// Those that hold for it.
    pub(super) answers: Vec<Answer>,
    /// What kata still asks. A reading by a whole layout would not ask it again.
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
    fn over(files: &Files, name: &str, options: &Options, notifier: &Notifier) -> Result<Self, Finding> {
        /// A sheet with more needs other help than an answer to each.
        const MOST_DOUBTS: usize = 1000;
        let (mut collected, mut doubts) = (C::default(), Vec::new());
        let reader = files.reader(name, Options { without_fields: true, ..options.clone() }, notifier)?;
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
        Ok(Self { collected, inspection, doubts })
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
    /// Reads a sheet, and again for each kind of answer that holds for it. The last reading is given too.
    pub(super) fn make<C: Collector>(
        files: &Files,
        name: &str,
        options: Options,
        notifier: &Notifier,
    ) -> Result<(Self, C, Inspection), Finding> {
        let bytes = files.open(name)?;
        let first_options = options.clone();
        let mut pass = Pass::<C>::over(files, name, &options, notifier)?;
        let grid = Grid::of(name, &bytes, &pass.inspection);
        let sheet = Subject { name, bytes: &bytes, grid, options: &first_options };
        let mut plan = Self { options, grid, revision: Revision::new(sheet, &pass.inspection), ..Self::default() };
        plan.take_answers(files, name);

        // Rules alone leave the tables to be proposed, and may bring more of them into view.
        let rules = plan.answers.iter().filter_map(|own| {
            if let Change::AddRule { line } = &own.change { Some(format!("{line}\n")) } else { None }
        });
        let rules: String = rules.collect();
        if !rules.is_empty() {
            let saved = plan.options.layout.as_ref().filter(|_| pass.inspection.layout.is_some());
            let text = saved.map(|saved| saved.layout.to_string()).unwrap_or_default() + &rules;
            plan.read_by(name, &text, &pass.inspection);
            pass = Pass::over(files, name, &plan.options, notifier)?;
            plan.revision = Revision::new(sheet, &pass.inspection);
            plan.take_answers(files, name);
        }

        if let Some(questions) = plan.revise(sheet, std::mem::take(&mut pass.doubts)) {
            plan.read_by(name, &plan.revision.text(), &pass.inspection);
            pass = Pass::over(files, name, &plan.options, notifier)?;
            let is_asked = |one: &Finding| {
                pass.doubts.iter().any(|other| {
                    (one.place()[0].0, one.cell()) == (other.place()[0].0, other.cell()) && one.kind() == other.kind()
                })
            };
            plan.questions = questions.into_iter().filter(|question| !is_asked(question)).collect();
        }
        Ok((plan, pass.collected, pass.inspection))
    }

    /// A later one outranks an earlier, so those for the file come first, and those for most headers last.
    fn take_answers(&mut self, files: &Files, name: &str) {
        let holds = |answer: &&Answer| match &answer.scope {
            Scope::File { name: own, .. } => own == name,
            Scope::Headers { headers } => self.revision.tables.iter().any(|table| table.is_known_by(headers)),
        };
        let mut answers: Vec<_> = files.setup.answers.iter().filter(holds).cloned().collect();
        answers.sort_by_key(|answer| if let Scope::Headers { headers } = &answer.scope { headers.len() } else { 0 });
        self.answers = answers;
    }

    /// A saved layout with mistakes stays in force, so that they are reported.
    fn read_by(&mut self, name: &str, layout: &str, last: &Inspection) {
        if self.options.layout.as_ref().is_none_or(|saved| saved.mistakes.is_empty()) {
            self.options =
                self.options.clone().layout(last.layout.as_deref().unwrap_or(&format!("{name}.layout")), layout);
        }
    }

    /// Makes the changes that need a whole layout. If there are any, it gives the `doubts` that they leave, and new ones.
    fn revise(&mut self, sheet: Subject<'_>, mut doubts: Vec<Finding>) -> Option<Vec<Finding>> {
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
                    matches!(Line::read(line), Some(Line::Role(column, _)) if roles.iter().any(|&(own, _)| Some(own) == column_of(table, &column)))
                }
                _ => false,
            };
            let is_settled = |doubt: &Finding| table.columns.is_empty() || settings(doubt).any(is_answered);
            doubts.retain(|doubt| table_at(&self.revision, doubt) != Some(index) || !is_settled(doubt));
            questions.extend(self.revision.set_roles(sheet, index, &roles));
            is_changed = true;
        }
        for answer in &self.answers {
            if let Change::RemoveRule { line } = &answer.change {
                doubts.retain(|doubt| {
                    !settings(doubt).any(|own| matches!(own, Setting::LayoutWithout(own) if own == line))
                });
                self.revision.remove_rule(line);
                is_changed = true;
            }
        }
        is_changed.then(|| questions.into_iter().chain(doubts).collect())
    }

    /// Whether the user has said that kata's reading is right where this finding doubts it.
    pub(super) fn accepts(&self, finding: &Finding) -> bool {
        self.answers.iter().any(|answer| answer.accepts(finding))
    }
}

impl Answer {
    pub(super) fn accepts(&self, finding: &Finding) -> bool {
        matches!(&self.change, Change::Accept { question } if *question == question_of(finding))
    }

    fn role_in(&self, table: &SheetTable) -> Option<(usize, &str)> {
        let Change::Role { column, header, role } = &self.change else { return None };
        let holds = match &self.scope {
            Scope::Headers { headers } if table.has_headers(headers) => true,
            Scope::Headers { headers } => {
                return Some((table.column_headed(header).filter(|_| table.is_known_by(headers))?, role));
            }
            Scope::File { worksheet, .. } => {
                table.header(*column) == header && (worksheet.is_none() || *worksheet == table.worksheet)
            }
        };
        /// As many columns as a worksheet can have.
        const WIDEST: usize = 1 << 14;
        (holds && *column < WIDEST).then_some((*column, role))
    }
}

impl Scope {
    pub(super) fn of(table: Option<&SheetTable>, file: &str) -> Self {
        match table {
            Some(table) if !table.headers.is_empty() => Self::Headers { headers: table.headers.clone() },
            _ => Self::File { name: file.to_owned(), worksheet: table.and_then(|table| table.worksheet.clone()) },
        }
    }
}

/// What tells a question from others, and is the same in next week's sheet.
pub(super) fn question_of(finding: &Finding) -> String {
    let lines =
        settings(finding).filter_map(|own| if let Setting::LayoutWith(line) = own { Some(line.clone()) } else { None });
    [finding.to_string()].into_iter().chain(lines).collect::<Vec<_>>().join("; ")
}

fn settings(finding: &Finding) -> impl Iterator<Item = &Setting> {
    finding.advice().iter().flat_map(|advice| &advice.settings)
}

/// The place among the tables of the one that a finding is in, or stands above.
pub(super) fn table_at(revision: &Revision, finding: &Finding) -> Option<usize> {
    let (worksheet, line) = (super::cells::worksheet_of(finding), finding.place()[0].0);
    let own = || revision.tables.iter().zip(0..).filter(|(table, _)| table.worksheet.as_deref() == worksheet);
    own().filter(|(table, _)| table.line <= line).last().or(own().next()).map(|(_, index)| index)
}

pub(super) fn column_of(table: &SheetTable, column: &Result<String, usize>) -> Option<usize> {
    match column {
        Ok(header) => table.headers.iter().position(|own| own == header),
        Err(index) => Some(*index),
    }
}

/// The layout that a sheet is read by, for the command line, or else a draft of one. Null if the file cannot be opened.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PrintLayout {
    file: String,
}

impl Question for PrintLayout {
    type Reply = Option<String>;

    fn answer(self, Session { files, .. }: &mut Session, notifier: &Notifier) -> Option<String> {
        let (options, _) = files.options(&self.file);
        let (plan, (), inspection) = Plan::make(files, &self.file, options, notifier).ok()?;
        match inspection.layout {
            Some(_) => Some(plan.revision.text()),
            None => files.reader(&self.file, plan.options, notifier).ok()?.proposal().ok(),
        }
    }
}
