//! The user's answers about how to read sheets. They change the layout that kata proposes, or the one that is saved.
//!
//! They are kept as changes and not as a whole layout, so that kata still asks about whatever is new next week.

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Finding, Setting};
use crate::sheet::revision::{Revision, SheetTable};

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SavedAnswer {
    pub(super) scope: AnswerScope,
    pub(super) change: LayoutChange,
}

/// The sheets that an answer applies to.
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum AnswerScope {
    /// Each sheet that has a table with these headers.
    Headers { headers: Vec<String> },
    /// A sheet that has no headers to identify it by. With no worksheet, this means the whole file.
    File { name: String, worksheet: Option<String> },
}

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum LayoutChange {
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

impl SavedAnswer {
    pub(super) fn accepts(&self, finding: &Finding) -> bool {
        matches!(&self.change, LayoutChange::Accept { question } if *question == question_of(finding))
    }

    pub(super) fn role_in(&self, table: &SheetTable) -> Option<(usize, &str)> {
        let LayoutChange::Role { column, header, role } = &self.change else { return None };
        let holds = match &self.scope {
            AnswerScope::Headers { headers } if table.has_headers(headers) => true,
            AnswerScope::Headers { headers } => {
                return Some((table.column_headed(header).filter(|_| table.is_known_by(headers))?, role));
            }
            AnswerScope::File { worksheet, .. } => {
                table.header(*column) == header && (worksheet.is_none() || *worksheet == table.worksheet)
            }
        };
        /// As many columns as a worksheet can have.
        const WIDEST: usize = 1 << 14;
        (holds && *column < WIDEST).then_some((*column, role))
    }
}

impl AnswerScope {
    pub(super) fn of(table: Option<&SheetTable>, file: &str) -> Self {
        match table {
            Some(table) if !table.headers.is_empty() => Self::Headers { headers: table.headers.clone() },
            _ => Self::File { name: file.to_owned(), worksheet: table.and_then(|table| table.worksheet.clone()) },
        }
    }
}

/// A key that identifies a question, and is the same in next week's sheet.
pub(super) fn question_of(finding: &Finding) -> String {
    let lines =
        settings(finding).filter_map(|own| if let Setting::LayoutWith(line) = own { Some(line.clone()) } else { None });
    [finding.to_string()].into_iter().chain(lines).collect::<Vec<_>>().join("; ")
}

pub(super) fn settings(finding: &Finding) -> impl Iterator<Item = &Setting> {
    finding.advice().iter().flat_map(|advice| &advice.settings)
}

/// The index of the table that a finding is in, or is just above.
pub(super) fn table_at(revision: &Revision, finding: &Finding) -> Option<usize> {
    let (worksheet, line) = (worksheet_of(finding), finding.place()[0].0);
    let own = || revision.tables.iter().zip(0..).filter(|(table, _)| table.worksheet.as_deref() == worksheet);
    own().filter(|(table, _)| table.line <= line).last().or(own().next()).map(|(_, index)| index)
}

pub(super) fn column_of(table: &SheetTable, column: &Result<String, usize>) -> Option<usize> {
    match column {
        Ok(header) => table.headers.iter().position(|own| own == header),
        Err(index) => Some(*index),
    }
}

pub(super) fn worksheet_of(finding: &Finding) -> Option<&str> {
    Some(finding.cell()?.rsplit_once('!')?.0)
}
