//! Excel's three formats, through calamine. Its ranges allocate every empty cell of a sparse sheet, so xlsx and xlsb
//! use its cell readers instead. There is no cell reader for xls, so its number of cells is limited.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{
    Data, DataRef, Dimensions, Reader, Sheet, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsb, Xlsx, XlsxError,
};

use super::book::{Book, BookError, CellContent, Tab, Visit};
use super::value::CellValue;
use super::worksheet::Merge;
use crate::diagnostic::{Limit, WorkbookCause};

type Bytes = Cursor<Vec<u8>>;

impl Book for Xlsx<Bytes> {
    fn tabs(&self) -> Vec<Tab> {
        tabs(self.sheets_metadata())
    }

    fn cells(&mut self, tab: &Tab, visit: Visit<'_>) -> Result<(), BookError> {
        let mut cells = match self.worksheet_cells_reader(&tab.name) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(()),
            cells => cells?,
        };
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            let content = match (cell.value, cell.formula) {
                (DataRef::Empty, None) => continue,
                (DataRef::Empty, Some(_)) => CellContent::NoResult,
                (value, None) => CellContent::Typed(shown(&value.into())),
                (value, Some(_)) => match shown(&value.into()) {
                    // In xlsx an empty text is a real result, and not a placeholder.
                    value if value.text.is_empty() => CellContent::Result(value),
                    value => CellContent::of_formula(value),
                },
            };
            if visit(cell.pos, content).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn merges(&mut self, tab: &Tab) -> Result<Vec<Merge>, BookError> {
        Ok(merges(&self.merge_cells_by_sheet_name(&tab.name)?))
    }
}

impl Book for Xlsb<Bytes> {
    fn tabs(&self) -> Vec<Tab> {
        tabs(self.sheets_metadata())
    }

    fn cells(&mut self, tab: &Tab, visit: Visit<'_>) -> Result<(), BookError> {
        if self.sheets_metadata()[tab.index].typ != SheetType::WorkSheet {
            return Ok(());
        }
        // If calamine cannot decode the formulas, their stored values are treated as typed values.
        let formulas = self.worksheet_cells_reader(&tab.name)?.formulas().unwrap_or_default();
        let formulas: HashSet<_> = formulas.into_iter().map(|formula| formula.get_position()).collect();
        let mut cells = self.worksheet_cells_reader(&tab.name)?;
        while let Some(cell) = cells.next_cell()? {
            let value = shown(&cell.get_value().clone().into());
            let content =
                if formulas.contains(&cell.get_position()) { CellContent::of_formula } else { CellContent::Typed };
            if visit(cell.get_position(), content(value)).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn merges(&mut self, tab: &Tab) -> Result<Vec<Merge>, BookError> {
        Ok(merges(&self.merge_cells_by_sheet_name(&tab.name)?))
    }
}

pub(super) fn open_xls(bytes: Vec<u8>) -> Result<Xls<Bytes>, BookError> {
    let mut options = XlsOptions::default();
    options.max_cells = Limit::Cells.most();
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::Password => BookError::Bad(WorkbookCause::Password),
        XlsError::CellLimitExceeded { .. } => BookError::TooLarge(Limit::Cells),
        error => error.into(),
    })
}

impl Book for Xls<Bytes> {
    fn tabs(&self) -> Vec<Tab> {
        tabs(self.sheets_metadata())
    }

    fn cells(&mut self, tab: &Tab, visit: Visit<'_>) -> Result<(), BookError> {
        if self.sheets_metadata()[tab.index].typ != SheetType::WorkSheet {
            return Ok(());
        }
        let formulas = self.worksheet_formula(&tab.name)?;
        let values = self.worksheet_range(&tab.name)?;
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            let position = (top + row as u32, left + column as u32);
            let is_formula = formulas.get_value(position).is_some_and(|formula| !formula.is_empty());
            let content = if is_formula { CellContent::of_formula } else { CellContent::Typed };
            if visit(position, content(shown(value))).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn merges(&mut self, tab: &Tab) -> Result<Vec<Merge>, BookError> {
        Ok(merges(&self.merge_cells_by_sheet_name(&tab.name)?))
    }
}

fn tabs(sheets: &[Sheet]) -> Vec<Tab> {
    let tab = |(index, sheet): (usize, &Sheet)| Tab {
        index,
        name: sheet.name.clone(),
        is_hidden: sheet.visible != SheetVisible::Visible,
    };
    sheets.iter().enumerate().map(tab).collect()
}

fn merges(areas: &[Dimensions]) -> Vec<Merge> {
    areas
        .iter()
        .map(|area| Merge { column: area.start.1, last_column: area.end.1, top: area.start.0, bottom: area.end.0 })
        .collect()
}

fn shown(value: &Data) -> CellValue {
    match value {
        Data::Empty => CellValue::default(),
        Data::Int(number) => CellValue::number(*number as f64),
        Data::Float(number) => CellValue::number(*number),
        Data::String(text) | Data::DurationIso(text) => CellValue::text(text),
        Data::Bool(truth) => CellValue::text(&truth.to_string().to_uppercase()),
        Data::Error(error) => CellValue::text(&error.to_string()),
        Data::DateTimeIso(text) => CellValue::iso_date(text),
        Data::DateTime(moment) => CellValue::serial_date(moment),
    }
}
