//! A CSV or a workbook as a spreadsheet program shows it: rows of cells, with nothing read into them.

use std::path::Path;
use std::sync::Arc;

use super::cell::may_be_entry;
use super::formats::{self, Contents, Delimiter, Format, Piece, Pieces, Shape, Unit};
use super::inspection::Inspection;
use super::propose::{format, header};

pub(crate) struct Row {
    pub(crate) worksheet: Option<Arc<str>>,
    pub(crate) line: u64,
    /// Up to the last that holds something.
    pub(crate) cells: Vec<String>,
    /// The line and column of each cell, even an empty one, in a file of text.
    pub(crate) starts: Vec<(u64, u64)>,
    /// Whether it has several cells, and only words in them.
    pub(crate) may_be_header: bool,
}

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    formats::is_workbook(bytes)
}

/// The rows that hold something. There are none if it was read as something else, and is not named as a CSV.
pub(crate) fn rows<'r>(name: &str, bytes: &'r [u8], inspection: &Inspection) -> impl Iterator<Item = Row> + use<'r> {
    let pieces = pieces(name, bytes, inspection.format).into_iter().flatten();
    pieces.filter_map(|piece| if let Piece::Unit(unit) = piece { Some(Row::of(&unit)) } else { None })
}

fn pieces<'r>(name: &str, bytes: &'r [u8], format: Option<Format>) -> Option<Pieces<'r>> {
    let file = name.into();
    let text = match formats::open(&file, bytes, None).ok()? {
        Contents::Workbook(bytes) => return formats::open_workbook(&file, bytes, None).ok(),
        Contents::Text(text) => text,
    };
    let is_named_so = |wanted| Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
    let is_csv = is_named_so("csv") || is_named_so("tsv");
    let format = match format {
        Some(grid @ Format::Delimited(Delimiter::Byte(_))) => grid,
        Some(grid @ Format::Delimited(_)) if is_csv => grid,
        None | Some(Format::Lines) if is_csv => format::commonest(&text.head)?,
        _ => return None,
    };
    Some(format.pieces(text.lines()))
}

impl Row {
    fn of(unit: &Unit) -> Self {
        let mut cells = if unit.shape == Shape::Markup { vec![unit.text().text.to_owned()] } else { unit.texts() };
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let is_wordy = || !header::has_values(unit) && !cells.iter().any(|cell| may_be_entry(cell));
        Self {
            worksheet: unit.worksheet.clone(),
            line: unit.line,
            starts: if unit.worksheet.is_some() { Vec::new() } else { unit.cell_starts() },
            may_be_header: !unit.is_one_cell() && is_wordy(),
            cells,
        }
    }
}
