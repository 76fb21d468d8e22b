//! A worksheet's filled cells, and the rows that they make.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::value::CellValue;
use crate::diagnostic::Limit;
use crate::sheet::formats::{Shape, Stored, Unit};
use crate::syntax::Span;

/// A worksheet's rows have no fixed length, so each is padded to the width of the widest above it, up to this many
/// cells.
const MOST_PADDED_CELLS: usize = 64;

/// One worksheet's filled cells, which it yields row by row.
#[derive(Default)]
pub(super) struct Worksheet {
    name: Arc<str>,
    contents: String,
    cells: Vec<WorksheetCell>,
    /// The index of the next row's first cell.
    next: usize,
    width: usize,
    /// The merges that start at or below the next row, the topmost last.
    merges: Vec<Merge>,
    /// For each column, the last row of the latest merge that started above the next row.
    merged_to: HashMap<usize, u32>,
}

/// A filled cell: its position, and the span of its text in the worksheet's `contents`.
struct WorksheetCell {
    row: u32,
    column: u16,
    stored: Stored,
    span: Span,
}

/// Some merged cells. Only the first has the value, and anything in the others is hidden.
#[derive(Clone)]
pub(super) struct Merge {
    pub(super) column: u32,
    pub(super) last_column: u32,
    pub(super) top: u32,
    pub(super) bottom: u32,
}

impl Worksheet {
    pub(super) fn new(name: Arc<str>, mut merges: Vec<Merge>) -> Self {
        merges.sort_by_key(|merge| std::cmp::Reverse(merge.top));
        Self { name, merges, ..Self::default() }
    }

    pub(super) fn add(&mut self, (row, column): (u32, u32), value: &CellValue) {
        let CellValue { text, stored } = value;
        if !text.is_empty() {
            let span = Span::new(0, text.len()).shifted(self.contents.len());
            self.contents.push_str(text);
            self.cells.push(WorksheetCell { row, column: column as u16, stored: *stored, span });
        }
    }

    pub(super) fn is_too_large(&self) -> bool {
        Limit::Workbook.check(self.contents.len()).is_err()
    }

    /// Sorts the cells for reading, once all have been added.
    pub(super) fn in_order(mut self) -> Result<Self, Limit> {
        self.cells.sort_by_key(|cell| (cell.row, cell.column));
        self.drop_covered();
        // Rows are padded with empty cells, so those count towards the limit too.
        let rows = self.cells.chunk_by(|a, b| a.row == b.row);
        let filled_out: usize = rows.map(|row| usize::from(row[row.len() - 1].column)).sum();
        Limit::Workbook.check(self.contents.len() + 4 * filled_out)?;
        Ok(self)
    }

    /// Drops the values that a merge hides. Merges never overlap, so only the nearest to the left can cover a cell.
    fn drop_covered(&mut self) {
        let mut coming = self.merges.iter().rev().peekable();
        let mut by_column = BTreeMap::new();
        self.cells.retain(|cell| {
            let column = u32::from(cell.column);
            while let Some(merge) = coming.next_if(|merge| merge.top <= cell.row) {
                by_column.insert(merge.column, merge);
            }
            while let Some((&start, &merge)) = by_column.range(..=column).next_back() {
                if merge.bottom >= cell.row {
                    return column > merge.last_column || (cell.row, column) == (merge.top, start);
                }
                by_column.remove(&start);
            }
            true
        });
    }

    pub(super) fn next_row(&mut self) -> Option<Unit> {
        let cells = self.cells[self.next..].chunk_by(|a, b| a.row == b.row).next()?;
        let row = cells[0].row;
        let own_width = usize::from(cells[cells.len() - 1].column) + 1;
        self.next += cells.len();
        // Add two more cells, because the tenth frame's last two balls may be to the right of the last header.
        self.width = self.width.max(own_width + 2).min(MOST_PADDED_CELLS);
        while let Some(merge) = self.merges.pop_if(|merge| merge.top < row) {
            self.merged_to.insert(merge.column as usize, merge.bottom);
        }
        let mut unit = Unit::new(Shape::Row, u64::from(row) + 1);
        unit.worksheet = Some(self.name.clone());
        let mut cells = cells.iter().peekable();
        for column in 0..self.width.max(own_width) {
            let cell = std::iter::from_fn(|| cells.next_if(|cell| usize::from(cell.column) == column)).last();
            let (content, stored) = match cell {
                Some(cell) => (&self.contents[cell.span.range()], cell.stored),
                None if self.merged_to.get(&column).is_some_and(|&bottom| row <= bottom) => ("", Stored::Merged),
                None => ("", Stored::Plain),
            };
            if (1..own_width).contains(&column) {
                unit.shown.push_str(" | ");
            }
            let from = Span::new(0, content.len()).shifted(unit.shown.len());
            unit.shown.push_str(&content.replace(['\n', '\r'], " "));
            unit.push_cell(stored, |unit| unit.push_trimmed(content, from));
        }
        Some(unit)
    }
}
