//! Letter tables in a grid. Their rows are gathered into one unit, because a conflict points at two of them.

use crate::diagnostic::{Limit, Problem};
use crate::letters::{self, Evaluation, Language, TableRow};
use crate::sheet::cell;
use crate::sheet::layout::TileColumns;
use crate::sheet::unit::Unit;
use crate::syntax::Span;

#[derive(Default)]
pub(super) struct Gathered {
    pub(super) unit: Unit,
    pub(super) headers: Vec<String>,
    rows: Vec<Row>,
    is_plural: bool,
    /// A row was rejected, so the table would be short of its tiles.
    pub(super) is_spoiled: bool,
    is_too_large: bool,
}

/// The cells of one row, by their places in the whole.
struct Row {
    letters: Span,
    points: Span,
    count: Option<Span>,
    language: Option<Span>,
}

impl Gathered {
    pub(super) fn add(&mut self, row: &Unit, columns: TileColumns, headers: &[String]) {
        self.is_too_large |= Limit::Document.check(self.unit.text().text.len().max(self.unit.shown.len())).is_err();
        if self.is_too_large {
            return;
        }
        let offset = self.unit.append(row);
        let place = |column| row.cell(column).span().shifted(offset);
        let TileColumns { letters, points, count, language, is_plural } = columns;
        self.rows.push(Row {
            letters: place(letters),
            points: place(points),
            count: count.map(place),
            language: language.map(place),
        });
        self.is_plural = is_plural;
        if self.headers != headers {
            self.headers = headers.to_vec();
        }
    }

    /// `None` if there were no rows.
    pub(super) fn read(&self, language: Option<Language>) -> Option<Evaluation> {
        if self.is_too_large {
            return Some(Evaluation { table: None, problems: vec![Problem::from(Limit::Document.at(None))] });
        }
        let text = self.unit.text();
        let cells = |row: &Row| TableRow {
            letters: text.at(row.letters),
            points: cell::single(text.at(row.points)),
            count: row.count.map(|count| cell::single(text.at(count))),
            language: row.language.map(|language| text.at(language)),
        };
        let rows: Vec<_> = self.rows.iter().map(cells).collect();
        let mut evaluation = (!rows.is_empty()).then(|| letters::read_rows(text, &rows, self.is_plural, language))?;
        evaluation.table.take_if(|_| self.is_spoiled);
        Some(evaluation)
    }
}
