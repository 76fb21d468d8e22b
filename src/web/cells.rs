//! From a finding's lines and columns to the cells of a grid.

use std::sync::Arc;

use serde::Serialize;

use super::answers::worksheet_of;
use crate::diagnostic::{Finding, Label};
use crate::sheet::spreadsheet::SpreadsheetRow;

/// A line and a column.
type LineAndColumn = (u64, u64);

#[derive(Default)]
pub(super) struct CellMap(Vec<TabMap>);

struct TabMap {
    name: Option<Arc<str>>,
    /// Each row's line, and where its cells start.
    rows: Vec<(u64, Box<[LineAndColumn]>)>,
}

/// A run of cells in one row. All numbers count from 0, and `last` is included.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CellRun {
    tab: usize,
    row: usize,
    first: usize,
    last: usize,
    /// The label's text.
    text: String,
}

impl CellMap {
    pub(super) fn add(&mut self, row: &SpreadsheetRow) {
        if self.0.last().is_none_or(|tab| tab.name != row.worksheet) {
            self.0.push(TabMap { name: row.worksheet.clone(), rows: Vec::new() });
        }
        if let Some(tab) = self.0.last_mut() {
            tab.rows.push((row.line, row.starts[..].into()));
        }
    }

    pub(super) fn worksheet(&self, tab: usize) -> Option<&str> {
        self.0.get(tab)?.name.as_deref()
    }

    pub(super) fn of(&self, finding: &Finding) -> Vec<CellRun> {
        let worksheet = worksheet_of(finding);
        let Some(tab) = self.0.iter().position(|tab| tab.name.as_deref() == worksheet) else { return Vec::new() };
        finding.labels().iter().map_while(|label| self.0[tab].cells(tab, label)).collect()
    }
}

impl TabMap {
    fn cells(&self, tab: usize, label: &Label) -> Option<CellRun> {
        let (line, column) = label.start();
        let row = self.rows.partition_point(|&(own, _)| own <= line).checked_sub(1)?;
        let (own_line, starts) = &self.rows[row];
        // Lines below a row's last cell are not part of any row.
        if line > starts.last().map_or(*own_line, |&(line, _)| line) {
            return None;
        }
        let (first, last) = if self.name.is_some() {
            (column as usize - 1, column as usize - 1)
        } else {
            let first = starts.partition_point(|&start| start <= label.start()).saturating_sub(1);
            (first, starts.partition_point(|&start| start < label.end()).saturating_sub(1).max(first))
        };
        Some(CellRun { tab, row, first, last, text: label.text().to_owned() })
    }
}
