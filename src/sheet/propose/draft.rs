//! Writes a draft layout for a text that could not be read.

use super::notes::TableNotes;
use super::search::{HeaderSearch, TITLE_ROWS};
use super::table::{NoTable, TableSurroundings};
use super::{Proposer, format, header, write};
use crate::diagnostic::Problem;
use crate::sheet::formats::Unit;
use crate::sheet::options::Options;
use crate::sheet::read::{AroundHeader, ColumnUse};

impl Proposer {
    pub(super) fn draft_for(&mut self, head: &str, problem: &Problem) {
        self.remark(problem);
        let start = format::start_of(head);
        let Some(grid) = format::commonest(start) else { return };
        let units: Vec<_> = grid.units(start).take(2 * TITLE_ROWS).collect();
        let units: Vec<_> = units.iter().collect();
        let index = header::likeliest(&units);
        let header = Some(units[index]).filter(|row| !header::has_values(row)).cloned().unwrap_or_default();
        let search = HeaderSearch { units: &units, setting: TableSurroundings::default(), options: &self.options };
        let mut headers = header.texts();
        headers.resize(units[index].width(), String::new());
        let rows =
            if header.width() > 0 { search.headed(index, index, &headers).rows } else { units[index..].to_vec() };
        let uses = likeliest(&headers, &rows, &self.options);
        let draft = write::table(&header.texts(), &uses, AroundHeader::default());
        self.notes.push(TableNotes { draft: Some(draft), ..TableNotes::new(&header, &rows, None) }.into());
    }
}

/// The likeliest use of each column of a table that is not read.
pub(crate) fn likeliest(headers: &[String], rows: &[&Unit], options: &Options) -> Vec<ColumnUse> {
    let search = HeaderSearch { units: rows, setting: TableSurroundings::default(), options };
    match search.candidate(headers, rows).propose() {
        Err(NoTable::Unknown(uses, _)) => uses,
        _ => Vec::new(),
    }
}
