//! A workbook's worksheets, one after the other, as pieces.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::book::{Book, BookError, CellContent, Tab, guarded};
use super::value::CellValue;
use super::worksheet::Worksheet;
use crate::diagnostic::{Limit, Source, WorkbookCause};
use crate::sheet::formats::piece::{Piece, Section};

/// Excel's own limits on rows and columns.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;

/// Yields the rows of a workbook, one worksheet after another.
pub(super) struct Tabs {
    file: Rc<str>,
    book: Box<dyn Book>,
    /// The worksheets that are not empty, and have not been read yet.
    coming: std::vec::IntoIter<Tab>,
    has_several: bool,
    /// Whether any formula in the workbook has a result. `None` until that matters.
    stores_results: Option<bool>,
    current: Worksheet,
}

impl Tabs {
    pub(super) fn new(file: &Rc<str>, mut book: Box<dyn Book>, wanted: Option<&str>) -> Result<Self, BookError> {
        let mut tabs = match wanted {
            Some(wanted) => vec![Tab { is_hidden: false, ..find(book.tabs(), wanted)? }],
            None => book.tabs(),
        };
        // Keep a damaged worksheet, so that its error is reported when it is reached.
        tabs.retain(|tab| has_cell(&mut *book, tab, |_| true).unwrap_or(true));
        let has_several = tabs.iter().filter(|tab| !tab.is_hidden).count() > 1;
        let current = Worksheet::default();
        Ok(Self { file: file.clone(), book, coming: tabs.into_iter(), has_several, stores_results: None, current })
    }

    fn worksheet(&mut self, tab: &Tab) -> Result<Worksheet, BookError> {
        let mut worksheet = Worksheet::new(tab.name.as_str().into(), self.book.merges(tab)?);
        let mut placeholders = Vec::new();
        let mut is_inside = true;
        self.book.cells(tab, &mut |position @ (row, column), content| {
            is_inside = row < MOST_ROWS && column < MOST_COLUMNS;
            if !is_inside || worksheet.is_too_large() {
                return ControlFlow::Break(());
            }
            match content {
                CellContent::Typed(value) | CellContent::Result(value) => worksheet.add(position, &value),
                CellContent::Placeholder(value) => placeholders.push((position, value)),
                CellContent::NoResult => worksheet.add(position, &CellValue::default().uncomputed()),
            }
            ControlFlow::Continue(())
        })?;
        if !is_inside {
            return Err(BookError::damaged("a cell lies outside the sheet"));
        }
        for (position, value) in placeholders {
            worksheet.add(position, &if self.stores_results() { value } else { value.uncomputed() });
        }
        worksheet.in_order().map_err(BookError::TooLarge)
    }

    fn stores_results(&mut self) -> bool {
        let book = &mut *self.book;
        let is_result = |content: &CellContent| matches!(content, CellContent::Result(_));
        let search = || book.tabs().iter().any(|tab| has_cell(book, tab, is_result).unwrap_or(false));
        *self.stores_results.get_or_insert_with(search)
    }
}

impl Iterator for Tabs {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        if let Some(row) = self.current.next_row() {
            return Some(match Limit::Line.check(row.text().text.len()) {
                Ok(()) => Piece::Unit(row),
                Err(limit) => Piece::Unreadable(row.locate(limit.at(row.span()), &[], &self.file)),
            });
        }
        let tab = self.coming.next()?;
        Some(match guarded(|| self.worksheet(&tab)) {
            Ok(worksheet) => {
                self.current = worksheet;
                Piece::Section(Section {
                    name: Some(tab.name.into()),
                    has_siblings: self.has_several,
                    is_hidden: tab.is_hidden,
                })
            }
            // Only a warning, since a hidden worksheet is not read unless a layout says so.
            Err(error) if tab.is_hidden => {
                Piece::Remark(Source::whole_input(&self.file, error.in_file(&self.file)).into_warning())
            }
            Err(error) => Piece::Unreadable(Source::whole_input(&self.file, error.in_file(&self.file))),
        })
    }
}

fn find(tabs: Vec<Tab>, wanted: &str) -> Result<Tab, BookError> {
    let found = tabs.iter().map(|tab| tab.name.clone()).collect();
    let tab = tabs.into_iter().find(|tab| tab.name.trim().to_lowercase() == wanted.trim().to_lowercase());
    tab.ok_or_else(|| BookError::Bad(WorkbookCause::NoSuchWorksheet { wanted: wanted.to_owned(), found }))
}

fn has_cell(book: &mut dyn Book, tab: &Tab, is_wanted: impl Fn(&CellContent) -> bool) -> Result<bool, BookError> {
    let mut is_found = false;
    let mut visit = |_, content| {
        is_found = is_wanted(&content);
        if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    guarded(|| book.cells(tab, &mut visit))?;
    Ok(is_found)
}
