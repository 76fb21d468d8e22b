//! A draft for a text in which no reading was found.

use super::notes::TableNotes;
use super::search::{Search, TITLE_ROWS};
use super::table::{Candidate, NoTable, Setting};
use super::{Proposer, format, header, write};
use crate::diagnostic::Problem;
use crate::sheet::formats::Unit;
use crate::sheet::read::Around;

impl Proposer {
    pub(super) fn draft_for(&mut self, head: &str, problem: &Problem) {
        self.remark(problem);
        let start = format::start_of(head);
        let Some(grid) = format::commonest(start) else { return };
        let units: Vec<_> = grid.units(start).take(2 * TITLE_ROWS).collect();
        let units: Vec<_> = units.iter().collect();
        let index = header::likeliest(&units);
        let has_header = !header::has_values(units[index]);
        let headers = if has_header { units[index].texts() } else { vec![String::new(); units[index].width()] };
        let options = self.options.clone();
        let rows = match has_header {
            true => {
                Search { units: &units, setting: Setting::default(), options: &options }
                    .headed(index, index, &headers)
                    .rows
            }
            false => units[index..].to_vec(),
        };
        let uses = match (Candidate {
            headers: &headers,
            rows: &rows,
            setting: Setting::default(),
            known: &[],
            options: &options,
        })
        .propose()
        {
            Err(NoTable::Unknown(uses, _)) => uses,
            _ => Vec::new(),
        };
        let draft = write::table(if has_header { &headers } else { &[] }, &uses, Around::default());
        let header = if has_header { units[index].clone() } else { Unit::default() };
        self.notes.push(TableNotes { draft: Some(draft), ..TableNotes::new(&header, &rows, None) }.into());
    }
}
