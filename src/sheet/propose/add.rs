//! Adds a table to the layout without changing how earlier rows are read. If it cannot, the layout skips its rows.

use std::rc::Rc;

use super::notes::TableNotes;
use super::search::HeadedTable;
use super::table::NoTable;
use super::{MOST_TABLES, Proposer, write};
use crate::sheet::cell::Topic;
use crate::sheet::error::{Refusal, SheetError};
use crate::sheet::formats::Input;
use crate::sheet::layout::{Layout, LayoutTable, QuotedText};
use crate::sheet::read::{self, AroundHeader, table_headed_by};

use super::sheet::RowsAhead;

impl Proposer {
    /// Adds the simplest form of `table` that matches its own header and no earlier header. False if its rows will not
    /// be read.
    pub(super) fn add_table(
        &mut self,
        table: LayoutTable,
        mut notes: TableNotes,
        ahead: RowsAhead<'_>,
        layout: &mut Layout,
    ) -> bool {
        let sheet = ahead.section.name.as_deref();
        let headers = notes.header.texts();
        let find = |layout: &Layout| match table.is_without_header {
            true => layout.tables.iter().rposition(|own| own.is_without_header && own.is_in(sheet)),
            false => table_headed_by(&notes.header, layout, sheet, true),
        };
        let around = AroundHeader { titles: ahead.titles, sheet, file: &self.file };
        let uses = |table: &LayoutTable| {
            let mut uses = read::uses(table, &headers, notes.header.extent(), around);
            uses.sort_by_key(|own| own.column);
            uses
        };
        let earlier = find(layout);
        let is_same =
            |&index: &usize| layout.tables[index].keys == table.keys && uses(&layout.tables[index]) == uses(&table);
        let mut place = earlier.filter(is_same);
        if place.is_none() && layout.tables.len() >= MOST_TABLES {
            self.report(&notes.header, Refusal::TooManyTables(MOST_TABLES).at(notes.header.span()));
            self.sheet.is_settled = true;
            return true;
        }
        let mut pinned = table.clone();
        write::add_identifying_headers(&mut pinned, &headers, usize::MAX);
        let in_sheet = |table: &LayoutTable| {
            sheet.map(|name| LayoutTable { sheets: vec![QuotedText::new(name)], ..table.clone() })
        };
        let is_shared = !(table.is_without_header && earlier.is_some());
        let forms =
            [is_shared.then(|| table.clone()), is_shared.then(|| pinned.clone()), in_sheet(&table), in_sheet(&pinned)];
        for form in forms.into_iter().flatten().take(if place.is_some() { 0 } else { usize::MAX }) {
            let alone = Layout { rules: Vec::new(), tables: vec![form.clone()] };
            layout.tables.push(form);
            let new = Some(layout.tables.len() - 1);
            let is_taken = |own: &Rc<TableNotes>| {
                [&alone, layout]
                    .into_iter()
                    .zip([Some(0), new])
                    .all(|(layout, new)| table_headed_by(&own.header, layout, own.sheet.as_deref(), true) == new)
            };
            if find(layout) == new && !self.notes.iter().filter(|own| own.table.is_some()).any(is_taken) {
                place = new;
                break;
            }
            layout.tables.pop();
        }
        notes.table = place.or(earlier);
        self.sheet.has_tables = true;
        let is_read =
            notes.table.is_some_and(|index| layout.tables[index].columns.is_empty() == table.columns.is_empty());
        if self.notes.len() < 5 * MOST_TABLES {
            self.notes.push(notes.into());
        }
        is_read
    }

    /// Skips a table by its worksheet, its title or its header.
    pub(super) fn skip_table(
        &mut self,
        headed: &HeadedTable<'_>,
        reason: &NoTable,
        draft: Option<LayoutTable>,
        ahead: RowsAhead<'_>,
        layout: &mut Layout,
    ) {
        let (header, title) = (ahead.search.units[headed.index], headed.setting.title);
        let sheet = ahead.section.name.as_deref();
        self.report_unread_table(header, header.texts(), reason, sheet, headed.setting.has_siblings);
        let is_whole_sheet =
            ahead.section.has_siblings && !headed.has_next && !self.rows.has_games() && ahead.titles.is_empty();
        let is_all_seen = ahead.search.units.len() < Input::SAMPLE_PIECES && layout.lines(sheet).is_none();
        if let Some(name) = sheet.filter(|_| is_whole_sheet && is_all_seen && headed.index < 3 && draft.is_none()) {
            return self.skip_sheet(name, layout);
        }
        if Topic::of(title) >= Topic::SumsUp && headed.setting.has_siblings && self.skip_under(title, layout) {
            return;
        }
        let table = write::table(&header.texts(), &[], AroundHeader::default());
        let notes = TableNotes { draft, ..TableNotes::new(header, &headed.rows, None) };
        if !self.add_table(table, notes, ahead, layout) && !self.skip_under(title, layout) {
            self.report(header, SheetError::GamesOrFigures { title: title.to_owned(), span: header.span() });
        }
    }
}
