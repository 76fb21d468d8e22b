//! Excel workbooks, through calamine's cell reader: its ranges allocate every empty cell of a sparse sheet.

use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::Row;
use super::layout::{Header, Refusal};
use super::scoring::Grid;
use super::sniff::{TITLE_LINES, unknown_header};
use crate::diagnostic::{InputError, Limit, Problem, Severity, Source, WorkbookCause, quote};
use crate::sheet::GameKind;
use crate::sheet::detect::Survey;
use crate::sheet::ledger::{Ledger, Tally, skipped};
use crate::sheet::reader::Feed;
use crate::syntax::Span;

/// Excel's own bounds.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;

struct Workbook {
    book: Xlsx<Cursor<Vec<u8>>>,
    names: std::vec::IntoIter<String>,
    sheet: Option<Worksheet>,
    /// For the first worksheet that was not understood: an error, if no other is.
    refusal: Option<crate::diagnostic::Finding>,
    row: Row,
}

/// A worksheet's cells that hold something, in order.
struct Worksheet {
    name: Rc<str>,
    contents: String,
    cells: Vec<Stored>,
    next: usize,
    grid: Grid,
    /// Without a header, rows are the lines of a text sheet of this game.
    as_lines: Option<GameKind>,
}

struct Stored {
    row: u32,
    column: u16,
    is_date: bool,
    span: Span,
}

pub(super) fn open(bytes: Vec<u8>, ledger: &mut Ledger) -> Option<Box<dyn Feed>> {
    let opened = check_unpacked_size(&bytes, &ledger.file)
        .and_then(|()| guarded(&ledger.file, || Xlsx::new(Cursor::new(bytes))));
    let workbook = opened.and_then(|book| {
        let mut names = book.sheet_names();
        if let Some(wanted) = &ledger.options.worksheet {
            let Some(found) = names.iter().find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase())
            else {
                let cause = WorkbookCause::NoSuchWorksheet { wanted: wanted.clone(), found: names };
                return Err(InputError::BadWorkbook { file: ledger.file.to_string(), cause }.into());
            };
            names = vec![found.clone()];
        }
        Ok(Workbook { book, names: names.into_iter(), sheet: None, refusal: None, row: Row::default() })
    });
    workbook.map_err(|problem| ledger.reject_input(problem)).ok().map(|workbook| Box::new(workbook) as _)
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

impl Worksheet {
    fn read(book: &mut Xlsx<Cursor<Vec<u8>>>, name: &str, file: &str) -> Result<Self, Problem> {
        let (mut contents, mut cells) = (String::new(), Vec::new());
        guarded(file, || {
            let mut reader = match book.worksheet_cells_reader(name) {
                Err(XlsxError::NotAWorksheet(_)) => return Ok(()),
                reader => reader?,
            };
            while let Some(cell) = reader.next_cell()?.filter(|_| contents.len() <= Limit::Workbook.most()) {
                let ((row, column), start) = (cell.get_position(), contents.len());
                if row >= MOST_ROWS || column >= MOST_COLUMNS {
                    return Err(XlsxError::Unexpected("a cell lies outside the sheet"));
                }
                let is_date = write_cell(cell.get_value(), &mut contents);
                if contents.len() > start {
                    cells.push(Stored { row, column: column as u16, is_date, span: Span::new(start, contents.len()) });
                }
            }
            Ok(())
        })?;
        cells.sort_by_key(|cell| (cell.row, cell.column));
        // Rows are filled out with their empty cells, so those count too.
        let filled_out: usize =
            cells.chunk_by(|a, b| a.row == b.row).map(|row| usize::from(row[row.len() - 1].column)).sum();
        Limit::Workbook.check(contents.len() + 4 * filled_out).map_err(|limit| limit.at(None))?;
        Ok(Self { name: name.into(), contents, cells, next: 0, grid: Grid::default(), as_lines: None })
    }

    /// Fills `row` from the cell at `from`, and gives the index of the next row's first cell.
    fn row_at(&self, from: usize, row: &mut Row) -> Option<usize> {
        let cells = self.cells[from..].chunk_by(|a, b| a.row == b.row).next()?;
        row.reset(u64::from(cells[0].row) + 1);
        row.worksheet = Some(self.name.clone());
        // A worksheet has no end of row, so none is ever short of cells.
        let header = self.grid.width().map_or(0, |width| width + 2).min(64);
        let mut stored = cells.iter().peekable();
        for column in 0..header.max(usize::from(cells[cells.len() - 1].column) + 1) {
            let cell = std::iter::from_fn(|| stored.next_if(|cell| usize::from(cell.column) == column)).last();
            let content = cell.map_or("", |cell| &self.contents[cell.span.range()]);
            let is_shown = cell.is_some() || stored.peek().is_some();
            row.shown.push_str(if column > 0 && is_shown { " | " } else { "" });
            let start = row.shown.len();
            row.shown.push_str(&content.replace(['\n', '\r'], " "));
            row.push(content, Span::new(start, row.shown.len()));
            row.cells[column].is_date = cell.is_some_and(|cell| cell.is_date);
        }
        Some(from + cells.len())
    }

    /// Looks at the first rows for a header or, failing that, for entries. The error is for a sheet with neither.
    fn survey(&mut self, ledger: &Ledger) -> Result<(), crate::diagnostic::Finding> {
        let (mut rows, mut from, mut row) = (Vec::new(), 0, Row::default());
        while let Some(next) = self.row_at(from, &mut row).filter(|_| rows.len() < TITLE_LINES) {
            rows.push(row.clone());
            from = next;
        }
        let (options, names) = (&ledger.options, |row: &Row| {
            (0..row.cells.len()).map(|index| row.cell(index).text.to_owned()).collect::<Vec<_>>()
        });
        let is_header = |row: &Row| !matches!(Header::new(names(row), options), Err(Refusal::NoHeader));
        if rows.is_empty() || matches!(options.columns, Some(super::Columns::InOrder(_))) || rows.iter().any(is_header)
        {
            return Ok(());
        }
        let survey = Survey::of(rows.iter().map(|row| &row.text), options);
        let are_words = options.table.is_some() && rows.iter().all(|row| row.filled().count() <= 1);
        self.as_lines = survey.game(options).ok().filter(|&game| {
            game != GameKind::Table && options.columns.is_none() && (survey.has_complete_entry() || are_words)
        });
        let likeliest = rows.iter().find(|row| row.filled().count() > 1).unwrap_or(&rows[0]);
        match self.as_lines {
            Some(_) => Ok(()),
            None => Err(likeliest.locate(
                unknown_header(&names(likeliest), Some(likeliest.span()), options).into(),
                &[],
                &ledger.file,
                None,
            )),
        }
    }
}

/// Writes a cell as its keeper sees it. True if it is a date.
fn write_cell(value: &DataRef<'_>, contents: &mut String) -> bool {
    match value {
        DataRef::Empty => {}
        DataRef::Int(number) => contents.push_str(&number.to_string()),
        // Past 15 digits a number has lost some, and marks read from it would be wrong.
        DataRef::Float(number) if number.abs() >= 1e15 => contents.push_str(&format!("{number:E}")),
        DataRef::Float(number) => contents.push_str(&number.to_string()),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            contents.push_str(text.trim())
        }
        DataRef::SharedString(text) => contents.push_str(text.trim()),
        DataRef::Bool(truth) => contents.push_str(if *truth { "TRUE" } else { "FALSE" }),
        DataRef::Error(error) => contents.push_str(&error.to_string()),
        DataRef::DateTime(date) if (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            contents.push_str(&format!("{year}-{month:02}-{day:02}"));
        }
        DataRef::DateTime(date) => contents.push_str(&date.as_f64().to_string()),
    }
    matches!(value, DataRef::DateTime(_) | DataRef::DateTimeIso(_))
}

impl Workbook {
    fn next_sheet(&mut self, name: &str, ledger: &mut Ledger) {
        ledger.tally = Tally::default();
        let mut sheet = match Worksheet::read(&mut self.book, name, &ledger.file) {
            Ok(sheet) => sheet,
            Err(problem) => return ledger.reject_input(problem),
        };
        match sheet.survey(ledger) {
            Ok(()) => self.sheet = Some(sheet),
            Err(refusal) => {
                let is_only = self.names.len() == 0 && self.refusal.is_none() && !ledger.has_content;
                self.refusal.get_or_insert(refusal);
                if !is_only {
                    let help = "it has no header that kata knows and no entries; --sheet picks one worksheet";
                    let warning = skipped(&format!("the worksheet {}", quote(name)), help, None, Severity::Warning);
                    ledger.report(Source::whole_input(&ledger.file, warning));
                }
            }
        }
    }
}

impl Feed for Workbook {
    fn step(&mut self, ledger: &mut Ledger) -> bool {
        let Some(sheet) = &mut self.sheet else {
            if let Some(name) = self.names.next() {
                self.next_sheet(&name, ledger);
                return true;
            }
            if let Some(refusal) = self.refusal.take().filter(|_| !ledger.has_content) {
                ledger.reject(refusal);
            }
            return false;
        };
        let (next, row, file) = (sheet.row_at(sheet.next, &mut self.row), &self.row, ledger.file.clone());
        let goes_on = match (next, sheet.as_lines) {
            (None, _) => false,
            (Some(_), _) if Limit::Line.check(row.text.len()).is_err() => {
                ledger.reject(row.locate(Limit::Line.at(row.span()).into(), &[], &file, None));
                true
            }
            (Some(_), Some(game)) => {
                ledger.add_line(row.unit(), row.line, game, true, &|problem| row.locate(problem, &[], &file, None));
                true
            }
            (Some(_), None) => sheet.grid.add(row, false, row.text.starts_with("# "), None, ledger),
        };
        sheet.next = next.unwrap_or(sheet.next);
        if !goes_on {
            sheet.grid.finish(None, ledger);
            self.sheet = None;
        }
        true
    }
}
