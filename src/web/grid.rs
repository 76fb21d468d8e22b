//! A CSV or a workbook as the page draws it: tabs of rows, and the role of each column.

use std::sync::Arc;

use serde::Serialize;

use super::catalogue::Choice;
use super::files::Found;
use super::roles;
use super::settings::Settings;
use crate::render::margin;
use crate::sheet::{Inspection, Meaning, Part, column_letters, role_named, spreadsheet};

/// The page parses a block when it comes into view.
const ROWS_IN_BLOCK: usize = 200;

pub(super) struct Sheet<'a> {
    pub(super) name: &'a str,
    pub(super) bytes: &'a [u8],
    pub(super) inspection: &'a Inspection,
    pub(super) settings: &'a Settings,
    /// Whether the picked roles stand in for a header.
    pub(super) is_in_order: bool,
}

#[derive(Default, Serialize)]
pub(super) struct Tab {
    name: Option<String>,
    height: usize,
    width: usize,
    widths: Vec<usize>,
    blocks: Vec<String>,
    tables: Vec<Table>,
}

#[derive(Serialize)]
struct Row {
    line: u64,
    cells: Vec<String>,
    result: Option<String>,
    is_header: bool,
}

#[derive(Serialize)]
struct Table {
    row: usize,
    columns: Vec<Column>,
}

#[derive(Serialize)]
struct Column {
    letters: String,
    header: String,
    role: Choice,
    why: String,
}

/// Where a table starts, and what is known of it.
struct Start<'a> {
    row: usize,
    headers: Vec<String>,
    part: Option<&'a Part>,
}

impl Sheet<'_> {
    /// Also maps the cells, in `found`.
    pub(super) fn tabs(&self, found: &mut Found) -> Vec<Tab> {
        let mut rows = spreadsheet::rows(self.name, self.bytes, self.inspection).peekable();
        let mut tabs = Vec::new();
        while let Some(worksheet) = rows.peek().map(|row| row.worksheet.clone()) {
            let own_rows = std::iter::from_fn(|| rows.next_if(|row| row.worksheet == worksheet));
            tabs.push(self.tab(&worksheet, own_rows, found));
        }
        tabs
    }

    fn tab(&self, name: &Option<Arc<str>>, rows: impl Iterator<Item = spreadsheet::Row>, found: &mut Found) -> Tab {
        let is_own = |part: &&Part| part.worksheet.as_deref() == name.as_deref() && !part.headers().is_empty();
        let mut parts = self.inspection.parts.iter().filter(is_own).peekable();
        let is_understood = parts.peek().is_some();
        let mut tab = Tab { name: name.as_deref().map(str::to_owned), ..Tab::default() };
        let mut starts: Vec<Start<'_>> = Vec::new();
        let mut block = Vec::new();
        for row in rows {
            let started = starts.len();
            while let Some(part) = parts.next_if(|part| part.first_line.is_none_or(|line| line <= row.line)) {
                let headers = if self.is_in_order { Vec::new() } else { part.headers().to_vec() };
                starts.push(Start { row: tab.height, headers, part: Some(part) });
            }
            let is_first_of_several_cells = row.cells.len() > 1 && tab.width <= 1;
            if !is_understood && is_first_of_several_cells && row.may_be_header {
                starts.push(Start { row: tab.height, headers: row.cells.clone(), part: None });
            }
            let repeats = |start: &Start<'_>| row.cells.len() > 1 && start.headers.starts_with(&row.cells);
            let is_header = !self.is_in_order && (starts.len() > started || starts.last().is_some_and(repeats));

            tab.measure(&row.cells);
            found.cells.add(&row);
            let result = margin::results(found.entries_at(name.as_deref(), row.line));
            block.push(Row { line: row.line, cells: row.cells, result, is_header });
            if block.len() == ROWS_IN_BLOCK {
                tab.add_block(&mut block);
            }
        }
        tab.add_block(&mut block);

        let last_header = |start: &Start<'_>| start.headers.iter().rposition(|header| !header.is_empty());
        tab.width = starts.iter().filter_map(last_header).map(|last| last + 1).fold(tab.width, usize::max);
        tab.widths.resize(tab.width, 0);
        match starts.first_mut() {
            Some(first) => first.row = 0,
            None => starts.push(Start { row: 0, headers: Vec::new(), part: None }),
        }
        tab.tables = starts.iter().map(|start| self.table(start, tab.width)).collect();
        tab
    }

    fn table(&self, start: &Start<'_>, width: usize) -> Table {
        let inspected = start.part.map(Part::columns).unwrap_or_default();
        let column = |index| {
            let letters = column_letters(index);
            let header = start.headers.get(index).cloned().unwrap_or_default();
            let own = inspected.binary_search_by_key(&index, |column| column.index).ok().map(|at| &inspected[at]);
            let picked = self.settings.role_of(index, &header).and_then(role_named);
            let (role, why) = match (own, picked) {
                (_, Some(Meaning::Other)) => (None, "you picked this"),
                (Some(own), Some(_)) if own.role.is_some() => (own.role, "you picked this"),
                (_, Some(picked)) => (Some(picked), "you picked this, but the other columns leave no use for it"),
                (Some(_), None) if self.is_in_order => (None, "no role was picked for it"),
                (Some(own), None) => (own.role, own.why.as_str()),
                (None, None) if !inspected.is_empty() => (None, "it has no header"),
                (None, None) if start.headers.is_empty() => (None, "no header names the columns"),
                (None, None) => (None, "no scores are read from this table"),
            };
            Column { letters, header, role: roles::choice(role), why: why.to_owned() }
        };
        Table { row: start.row, columns: (0..width).map(column).collect() }
    }
}

impl Tab {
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

    fn add_block(&mut self, rows: &mut Vec<Row>) {
        if !rows.is_empty() {
            self.blocks.extend(serde_json::to_string(rows));
            rows.clear();
        }
    }
}
