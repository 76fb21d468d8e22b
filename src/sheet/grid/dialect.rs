//! How text is cut into cells: by the delimiter that gives most rows the same width.

use std::collections::HashMap;
use std::rc::Rc;

use super::header::SAMPLE;
use super::options::{GridOptions, HeaderRow};
use crate::sheet::formats::{Delimited, Delimiter, Lines, Markdown, Piece, Pieces};
use crate::sheet::unit::{Shape, Unit};

/// Of two that fit as well, the first is kept: a comma is the likeliest to be part of a cell.
const COMMON: [u8; 4] = *b"\t;|,";
/// These are more often part of a cell, so they must fit every row.
const RARE: [u8; 4] = *b":~^\x1f";

#[derive(Clone, Copy)]
pub(super) enum Dialect {
    Delimited(Delimiter),
    Markdown,
}

impl Dialect {
    pub(super) fn pieces(self, lines: Lines<'_>) -> Pieces<'_> {
        match self {
            Self::Delimited(delimiter) => Box::new(Delimited::new(lines, delimiter)),
            Self::Markdown => Box::new(Markdown::new(lines)),
        }
    }
}

pub(super) fn of(file: &Rc<str>, head: &str, options: &GridOptions) -> Dialect {
    if let Some(delimiter) = options.delimiter.or_else(|| Delimiter::declared_in(head)) {
        return Dialect::Delimited(delimiter);
    }
    let first_line = if let HeaderRow::OnLine(line) = options.header { line } else { 1 };
    let units = |dialect: Dialect| {
        let unit = |piece| if let Piece::Unit(unit) = piece { Some(unit) } else { None };
        dialect.pieces(Lines::new(file, head.as_bytes())).filter_map(unit)
    };
    let is_framed =
        |unit: &Unit| unit.width() > 1 && unit.shown.starts_with('|') && unit.shown.trim_end().ends_with('|');
    if head.contains('|') && units(Dialect::Markdown).any(|unit| unit.shape == Shape::Header || is_framed(&unit)) {
        return Dialect::Markdown;
    }
    let widths = |byte| -> Vec<_> {
        let rows = units(Dialect::Delimited(Delimiter::Byte(byte))).skip_while(|row| row.line < first_line);
        rows.take(SAMPLE).map(|row| row.width()).collect()
    };
    let fits = COMMON.into_iter().rev().filter_map(|byte| Some((rows_alike(&widths(byte))?, byte)));
    let fits_all = |&byte: &u8| {
        let widths = widths(byte);
        widths.len() > 1 && rows_alike(&widths) == Some(widths.len())
    };
    let best = fits.max_by_key(|&(rows, _)| rows).map(|(_, byte)| byte).or_else(|| RARE.into_iter().find(fits_all));
    Dialect::Delimited(best.map_or(Delimiter::None, Delimiter::Byte))
}

/// How many rows share a width of several cells. `None` for one column, in which some cells hold the delimiter.
fn rows_alike(widths: &[usize]) -> Option<usize> {
    let first = widths.iter().position(|&width| width > 1)?;
    let mut counts = HashMap::new();
    for &width in widths.iter().filter(|&&width| width > 1) {
        *counts.entry(width).or_insert(0) += 1;
    }
    let parted: usize = counts.values().sum();
    let is_grid = first == 0 || (parted > 1 && 2 * parted > widths.len() - first);
    counts.into_values().max().filter(|_| is_grid)
}
