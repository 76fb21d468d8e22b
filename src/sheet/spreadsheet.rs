//! A CSV or a workbook as a spreadsheet program shows it: rows of cells, with no interpretation.

use std::path::Path;
use std::sync::Arc;

use super::formats::{self, Delimiter, FileContents, Format, Piece, Pieces, Unit};
use super::inspection::Inspection;
use super::propose::format;
use crate::diagnostic::Finding;

/// One row's cells as text, and where the row is in its file.
pub(crate) struct SpreadsheetRow {
    pub(crate) worksheet: Option<Arc<str>>,
    pub(crate) line: u64,
    /// The cells, up to the last one that is not empty.
    pub(crate) cells: Vec<String>,
    /// The line and column of each cell, even an empty one, in a file of text.
    pub(crate) starts: Vec<(u64, u64)>,
}

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    formats::is_workbook(bytes)
}

/// The text of each row or line. Fails if the file is neither text nor a workbook that opens.
pub(crate) fn row_texts<'r>(name: &str, bytes: &'r [u8]) -> Result<impl Iterator<Item = String> + use<'r>, Finding> {
    Ok(pieces(name, bytes, Format::Lines)?.filter_map(Piece::into_unit).map(|unit| unit.text().text.to_owned()))
}

fn pieces<'r>(name: &str, bytes: &'r [u8], format: Format) -> Result<Pieces<'r>, Finding> {
    let file = name.into();
    match formats::open(&file, bytes, None)? {
        FileContents::Workbook(bytes) => formats::open_workbook(&file, bytes, None),
        FileContents::Text(text) => Ok(format.pieces(text.lines())),
    }
}

/// How a file is cut into cells.
#[derive(Clone, Copy)]
pub(crate) struct Grid(pub(super) Format);

impl Grid {
    /// `None` if the file was read as something else, and is not named as a CSV.
    pub(crate) fn of(name: &str, bytes: &[u8], inspection: &Inspection) -> Option<Self> {
        let FileContents::Text(text) = formats::open(&name.into(), bytes, None).ok()? else {
            return Some(Self(Format::Workbook));
        };
        let is_named_so = |wanted| Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
        let is_csv = is_named_so("csv") || is_named_so("tsv");
        match inspection.format {
            Some(grid @ (Format::Delimited(Delimiter::Byte(_)) | Format::Markdown | Format::Aligned)) => {
                Some(Self(grid))
            }
            Some(grid @ Format::Delimited(_)) if is_csv => Some(Self(grid)),
            None | Some(Format::Lines) if is_csv => format::commonest(&text.head).map(Self),
            // Cells that are pasted from a spreadsheet have no file name.
            None => format::commonest(&text.head)
                .filter(|grid| matches!(grid, Format::Delimited(Delimiter::Byte(_))))
                .map(Self),
            _ => None,
        }
    }

    pub(super) fn units<'r>(self, name: &str, bytes: &'r [u8]) -> impl Iterator<Item = Unit> + use<'r> {
        pieces(name, bytes, self.0).into_iter().flatten().filter_map(Piece::into_unit)
    }

    /// The rows that hold something.
    pub(crate) fn rows<'r>(self, name: &str, bytes: &'r [u8]) -> impl Iterator<Item = SpreadsheetRow> + use<'r> {
        self.units(name, bytes).map(|unit| SpreadsheetRow::of(&unit))
    }

    /// `text`, with `new` in the cell that holds `old`. `None` unless that cell then reads as `new`, and the rest of
    /// its row is unchanged.
    pub(crate) fn with_cell(self, text: &str, (line, column): (u64, usize), old: &str, new: &str) -> Option<String> {
        let cells_at = |text: &str| self.0.units(text).find(|unit| unit.line >= line).filter(|unit| unit.line == line);
        let unit = cells_at(text).filter(|unit| unit.is_row() && unit.cell(column).text == old)?;
        let (before, after) = unit.around_cell(column);
        let separator = self.0.separator().unwrap_or_else(|| "  ".to_owned());
        let is_quoted = before.trim_end_matches(' ').ends_with('"') && after.trim_start_matches(' ').starts_with('"');
        let written = match self.0 {
            Format::Delimited(_) if is_quoted => new.replace('"', "\"\""),
            Format::Delimited(_) if new.contains('"') || (!separator.is_empty() && new.contains(&separator)) => {
                format!("\"{}\"", new.replace('"', "\"\""))
            }
            // In aligned columns an empty cell has no space of its own, so add a separator.
            Format::Aligned if old.is_empty() && !after.is_empty() => format!("{new}{separator}"),
            _ => new.to_owned(),
        };
        let missing = separator.repeat((column + 1).saturating_sub(unit.width()));
        let start: usize = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        let rest = text[start..].strip_prefix(unit.shown.as_str())?;
        let changed = [&text[..start], before, &missing, &written, after, rest].concat();

        // A row whose only filled cell was emptied is no longer found, so treat it as empty.
        let again = cells_at(&changed).unwrap_or_default();
        let wanted = |at: usize| if at == column { new } else { unit.cell(at).text };
        (0..again.width().max(unit.width()).max(column + 1))
            .all(|at| again.cell(at).text == wanted(at))
            .then_some(changed)
    }
}

impl SpreadsheetRow {
    fn of(unit: &Unit) -> Self {
        let mut cells = if unit.is_row() { unit.texts() } else { vec![unit.text().text.to_owned()] };
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let starts = if unit.worksheet.is_some() { Vec::new() } else { unit.cell_starts() };
        Self { worksheet: unit.worksheet.clone(), line: unit.line, starts, cells }
    }
}
