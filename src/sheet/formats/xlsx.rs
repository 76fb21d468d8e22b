//! Excel workbooks, through calamine's cell reader: its ranges allocate every empty cell of a sparse sheet.

use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;

use calamine::{DataRef, ExcelDateTime, Reader, SheetVisible, Xlsx, XlsxError};

use super::piece::{Piece, Pieces, Section};
use super::worksheet::{Merge, Worksheet};
use crate::diagnostic::{InputError, Limit, Problem, Source, WorkbookCause};
use crate::sheet::error::Skip;
use crate::sheet::unit::Stored;

type Book = Xlsx<Cursor<Vec<u8>>>;

/// Excel's own bounds.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;

struct Workbook {
    file: Rc<str>,
    book: Book,
    /// The worksheets that are still to come, and hold something.
    tabs: std::vec::IntoIter<(String, SheetVisible)>,
    has_several: bool,
    current: Worksheet,
}

pub(super) fn open(file: &Rc<str>, bytes: Vec<u8>, wanted: Option<&str>) -> Result<Pieces<'static>, Problem> {
    check_unpacked_size(&bytes, file)?;
    let mut book = guarded(file, || Xlsx::new(Cursor::new(bytes)))?;
    let mut tabs: Vec<_> = book.sheets_metadata().iter().map(|sheet| (sheet.name.clone(), sheet.visible)).collect();
    if let Some(wanted) = wanted {
        let is_wanted = |name: &String| name.trim().to_lowercase() == wanted.trim().to_lowercase();
        let Some(name) = book.sheet_names().into_iter().find(is_wanted) else {
            let cause = WorkbookCause::NoSuchWorksheet { wanted: wanted.to_owned(), found: book.sheet_names() };
            return Err(InputError::BadWorkbook { file: file.to_string(), cause }.into());
        };
        tabs = vec![(name, SheetVisible::Visible)];
    }
    // What is wrong with a damaged worksheet is said when its turn comes.
    tabs.retain(|(name, _)| guarded(file, || holds_something(&mut book, name)).unwrap_or(true));
    let has_several = tabs.iter().filter(|(_, visible)| *visible == SheetVisible::Visible).count() > 1;
    let current = Worksheet::default();
    Ok(Box::new(Workbook { file: file.clone(), book, tabs: tabs.into_iter(), has_several, current }))
}

impl Iterator for Workbook {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        if let Some(row) = self.current.next_row() {
            return Some(match Limit::Line.check(row.text().text.len()) {
                Ok(()) => Piece::Unit(row),
                Err(limit) => Piece::Unreadable(row.locate(limit.at(row.span()), &[], &self.file)),
            });
        }
        let (name, visible) = self.tabs.next()?;
        if visible != SheetVisible::Visible {
            return Some(Piece::Remark(Source::whole_input(&self.file, Skip::HiddenWorksheet(name).at(None))));
        }
        let name: Arc<str> = name.into();
        let read = guarded(&self.file, || read_worksheet(&mut self.book, &name));
        Some(match read.and_then(|worksheet| worksheet.in_order().map_err(|limit| limit.at(None).into())) {
            Ok(worksheet) => {
                self.current = worksheet;
                Piece::Section(Section { name: Some(name), has_siblings: self.has_several })
            }
            Err(problem) => Piece::Unreadable(Source::whole_input(&self.file, problem)),
        })
    }
}

fn damaged(file: &str, cause: &dyn std::fmt::Display) -> Problem {
    InputError::BadWorkbook { file: file.to_owned(), cause: WorkbookCause::Damaged(cause.to_string()) }.into()
}

/// Runs calamine, which is not written for damaged input and may panic on it.
fn guarded<T>(file: &str, read: impl FnOnce() -> Result<T, XlsxError>) -> Result<T, Problem> {
    match catch_unwind(AssertUnwindSafe(read)) {
        Ok(result) => result.map_err(|error| damaged(file, &error)),
        Err(_) => Err(damaged(file, &"its parts do not fit together")),
    }
}

/// Unpacks everything once without keeping it, because the sizes that a zip file declares may lie.
fn check_unpacked_size(bytes: &[u8], file: &str) -> Result<(), Problem> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(file, &error))?;
    let mut room = Limit::Workbook.most() as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| damaged(file, &error))?;
        let size =
            if part.size() > room { Ok(part.size()) } else { io::copy(&mut part.take(room + 1), &mut io::sink()) };
        room = room.checked_sub(size.map_err(|error| damaged(file, &error))?).ok_or(Limit::Workbook.at(None))?;
    }
    Ok(())
}

/// False for an empty worksheet, and for a chart.
fn holds_something(book: &mut Book, name: &str) -> Result<bool, XlsxError> {
    let mut cells = match book.worksheet_cells_reader(name) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(false),
        cells => cells?,
    };
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        if cell.value != DataRef::Empty || cell.formula.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn read_worksheet(book: &mut Book, name: &Arc<str>) -> Result<Worksheet, XlsxError> {
    let merges = book.merge_cells_by_sheet_name(name)?;
    let merges = merges.iter().map(|merge| Merge { column: merge.start.1, top: merge.start.0, bottom: merge.end.0 });
    let mut worksheet = Worksheet::new(name.clone(), merges.collect());
    let mut cells = book.worksheet_cells_reader(name)?;
    // Programs that work out no formulas store nothing for them, or 0 for every one.
    let mut has_results = false;
    while let Some(cell) = cells.next_cell_with_formula_metadata()?.filter(|_| !worksheet.is_too_large()) {
        let (row, column) = cell.pos;
        if row >= MOST_ROWS || column >= MOST_COLUMNS {
            return Err(XlsxError::Unexpected("a cell lies outside the sheet"));
        }
        let (text, stored) = match (shown(&cell.value), cell.formula) {
            (_, Some(_)) if cell.value == DataRef::Empty => ("=…".to_owned(), Stored::Uncomputed),
            ((text, _), Some(_)) if text == "0" => (text, Stored::Uncomputed),
            (shown, formula) => {
                has_results |= formula.is_some();
                shown
            }
        };
        worksheet.add(row, column, &text, stored);
    }
    if has_results {
        worksheet.trust_zeros();
    }
    Ok(worksheet)
}

/// A value as its keeper sees it.
fn shown(value: &DataRef<'_>) -> (String, Stored) {
    let text = match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => without_noise(*number),
        DataRef::String(text) | DataRef::DurationIso(text) => text.trim().to_owned(),
        DataRef::SharedString(text) => text.trim().to_owned(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTimeIso(text) => return (text.trim().to_owned(), Stored::Date),
        DataRef::DateTime(moment) => return (date_or_time(moment), Stored::Date),
    };
    (text, Stored::Plain)
}

/// A spreadsheet shows 15 digits, and what arithmetic leaves in the others is noise.
fn without_noise(number: f64) -> String {
    // A larger number has lost digits, and marks read from it would be wrong.
    if number.abs() >= 1e15 {
        return format!("{number:E}");
    }
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

fn date_or_time(moment: &ExcelDateTime) -> String {
    /// The day after the last one of the year 9999.
    const LAST_DAY: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if !(0.0..LAST_DAY).contains(&days) {
        return days.to_string();
    }
    let time = |seconds: u64| match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (hours, minutes, 0) => format!("{hours:02}:{minutes:02}"),
        (hours, minutes, seconds) => format!("{hours:02}:{minutes:02}:{seconds:02}"),
    };
    if moment.is_duration() || days < 1.0 {
        return time((days * 86_400.0).round() as u64);
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    match (u64::from(hour) * 60 + u64::from(minute)) * 60 + u64::from(second) {
        0 => format!("{year}-{month:02}-{day:02}"),
        seconds => format!("{year}-{month:02}-{day:02} {}", time(seconds)),
    }
}
