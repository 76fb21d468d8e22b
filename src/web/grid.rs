//! A CSV or a workbook as the page draws it: tabs of rows, and the role of each column.

use serde::Serialize;

use super::answers::AnswerScope;
use super::catalogue::MenuItem;
use super::found::FileResults;
use crate::render::margin;
use crate::sheet::revision::{SheetTable, role_text};
use crate::sheet::{column_letters, spreadsheet};

/// The page parses a block when it comes into view.
pub(super) const ROWS_IN_BLOCK: usize = 200;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShownTab {
    /// Null for a CSV.
    name: Option<String>,
    /// How many rows hold something.
    height: usize,
    /// How many cells the widest has.
    width: usize,
    /// The length in characters of each column's longest cell, leaving out rows of one cell such as titles.
    widths: Vec<usize>,
    /// Each is the JSON of `Row[]`, with `ROWS_IN_BLOCK` rows, except for the last.
    blocks: Vec<String>,
    /// Each table runs from its `row` down to the next table's.
    tables: Vec<ShownTable>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShownRow {
    /// The line or row in the file, from 1. Empty rows are left out.
    line: u64,
    cells: Vec<String>,
    /// The result of its marks or cards. Null if it has only unverified figures.
    result: Option<String>,
    is_header: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownTable {
    /// The index of its first row in the tab.
    row: usize,
    /// The sheets that a role applies to, when it is chosen for one of this table's columns.
    scope: AnswerScope,
    /// One for each column of the tab.
    columns: Vec<ShownColumn>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownColumn {
    letters: String,
    header: String,
    /// Null where the sheet is read as lines, and not by its columns.
    role: Option<MenuItem>,
    why: String,
}

/// Also maps the cells, in `found`.
pub(super) fn tabs(file: &str, bytes: &[u8], found: &mut FileResults) -> Vec<ShownTab> {
    let mut rows = found.plan.grid.into_iter().flat_map(|grid| grid.rows(file, bytes)).peekable();
    let mut tabs = Vec::new();
    while let Some(worksheet) = rows.peek().map(|row| row.worksheet.clone()) {
        let own_rows = std::iter::from_fn(|| rows.next_if(|row| row.worksheet == worksheet));
        tabs.push(ShownTab::new(file, worksheet.as_deref(), own_rows, found));
    }
    tabs
}

impl ShownTab {
    fn new(
        file: &str,
        name: Option<&str>,
        rows: impl Iterator<Item = spreadsheet::SpreadsheetRow>,
        found: &mut FileResults,
    ) -> Self {
        let mut tables =
            found.plan.revision.tables.iter().filter(|table| table.worksheet.as_deref() == name).peekable();
        let mut tab = Self { name: name.map(str::to_owned), ..Self::default() };
        let mut starts: Vec<(usize, &SheetTable)> = Vec::new();
        let (mut block, mut has_entries) = (Vec::new(), false);
        for row in rows {
            starts.extend(
                std::iter::from_fn(|| tables.next_if(|table| table.line <= row.line)).map(|own| (tab.height, own)),
            );
            let is_header = starts.last().is_some_and(|&(start, table)| {
                !table.headers.is_empty()
                    && (start == tab.height || (row.cells.len() > 1 && table.headers.starts_with(&row.cells)))
            });
            tab.measure(&row.cells);
            found.cells.add(&row);
            let entries = found.entries_at(name, row.line);
            has_entries |= !entries.is_empty();
            block.push(ShownRow { line: row.line, cells: row.cells, result: margin::results(entries), is_header });
            if block.len() == ROWS_IN_BLOCK {
                tab.add_block(&mut block);
            }
        }
        tab.add_block(&mut block);

        tab.width = starts.iter().map(|(_, table)| table.headers.len()).fold(tab.width, usize::max);
        tab.widths.resize(tab.width, 0);
        let is_read_as_lines = has_entries && starts.iter().all(|(_, table)| table.columns.is_empty());
        let table = |(place, &(row, table)): (usize, &(usize, &SheetTable))| ShownTable {
            row: if place == 0 { 0 } else { row },
            scope: AnswerScope::of(Some(table), file),
            columns: (0..tab.width).map(|index| ShownColumn::new(table, index, is_read_as_lines)).collect(),
        };
        let tables = starts.iter().enumerate().map(table).collect();
        Self { tables, ..tab }
    }

    fn measure(&mut self, cells: &[String]) {
        self.height += 1;
        self.width = self.width.max(cells.len());
        self.widths.resize(self.width, 0);
        if cells.len() > 1 {
            for (width, cell) in self.widths.iter_mut().zip(cells) {
                *width = cell.chars().count().max(*width);
            }
        }
    }

    fn add_block(&mut self, rows: &mut Vec<ShownRow>) {
        if !rows.is_empty() {
            self.blocks.extend(serde_json::to_string(rows));
            rows.clear();
        }
    }
}

impl ShownColumn {
    fn new(table: &SheetTable, index: usize, is_read_as_lines: bool) -> Self {
        let unread = role_text(None);
        let (role, why) = match table.columns.get(index) {
            Some((role, why)) => (Some(role), why.as_str()),
            None if is_read_as_lines => {
                (None, "each row is read as a line of text; choose roles to read its columns instead")
            }
            None if table.columns.is_empty() => (Some(&unread), "no scores are read from this table"),
            None => (Some(&unread), "it has no header"),
        };
        let role = role.map(|role| MenuItem::of_role(role));
        Self { letters: column_letters(index), header: table.header(index).to_owned(), role, why: why.to_owned() }
    }
}
