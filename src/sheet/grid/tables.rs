//! Letter tables in a grid. Their rows are gathered into one unit, because a conflict points at two of them.

use super::Row;
use super::cell;
use crate::diagnostic::{Limit, Source};
use crate::letters::{self, TableRow};
use crate::sheet::ledger::{Ledger, table_problems};
use crate::sheet::text::table_outcome;
use crate::sheet::{GameKind, Item};

/// The cells of one row, by their indexes.
#[derive(Clone, Copy)]
pub(super) struct TileCells {
    pub(super) letters: usize,
    pub(super) points: usize,
    pub(super) count: Option<usize>,
}

impl TileCells {
    /// Quackle closes its tables with `blank 0 2`, whatever order the other rows have.
    pub(super) fn of_quackle_blank(row: &Row) -> Option<Self> {
        let cells: Vec<_> = row.filled().take(4).collect();
        match cells[..] {
            [(letters, name), (points, zero), (count, _)]
                if name.text.eq_ignore_ascii_case("blank") && zero.text == "0" =>
            {
                Some(Self { letters, points, count: Some(count) })
            }
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Gathered {
    unit: Row,
    rows: Vec<TileCells>,
    plural: bool,
    /// A row was rejected, so the table would be short of its tiles.
    pub(super) is_spoiled: bool,
    is_too_large: bool,
}

impl Gathered {
    pub(super) fn add(&mut self, row: &Row, cells: TileCells, plural: bool) {
        self.is_too_large |= Limit::Document.check(self.unit.text.len().max(self.unit.shown.len())).is_err();
        if !self.is_too_large {
            let first = self.unit.append(row);
            let count = cells.count.map(|count| first + count);
            self.rows.push(TileCells { letters: first + cells.letters, points: first + cells.points, count });
            self.plural = plural;
        }
    }

    pub(super) fn finish(self, headers: &[String], document: Option<&Source<'_>>, ledger: &mut Ledger) {
        if self.is_too_large {
            return ledger.reject_input(Limit::Document.at(None));
        }
        if self.rows.is_empty() {
            return;
        }
        let row = |cells: &TileCells| TableRow {
            letters: self.unit.cell(cells.letters),
            points: cell::marks(self.unit.cell(cells.points), true),
            count: cells.count.map(|count| cell::marks(self.unit.cell(count), true)),
            language: None,
        };
        let rows: Vec<_> = self.rows.iter().map(row).collect();
        let mut reading = letters::read_rows(self.unit.unit(), &rows, self.plural, ledger.options.language);
        let problems = table_problems(&mut reading);
        let outcome = table_outcome(reading.table.filter(|_| !self.is_spoiled), &problems);
        let own_source = self.unit.source(&ledger.file);
        let locate = |problem| Item::Finding(document.unwrap_or(&own_source).locate(self.unit.place(problem, headers)));
        ledger.items.extend(problems.into_iter().map(locate));
        (ledger.game, ledger.has_content) = (Some(GameKind::Table), ledger.has_content || outcome.is_some());
        ledger.items.extend(outcome);
    }
}
