//! Cuts text into rows by its format, and finds the separator from the shape of the rows.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use super::aligned::Aligned;
use super::decode::LineReader;
use super::delimited::{Delimited, Delimiter};
use super::format::Format;
use super::json::Document;
use super::json_lines::JsonLines;
use super::markdown::Markdown;
use super::piece::{Piece, Pieces};
use super::unit::{Shape, Unit};
use crate::syntax::text::starts_comment;

/// A separator is judged by this many rows.
const SAMPLE: usize = 100;
/// If two fit equally well, the first is used. The comma is last, since it is the likeliest to be part of a cell.
const COMMON: [u8; 4] = *b"\t;|,";
/// These are more often part of a cell, so they must fit every row.
const RARE: [u8; 4] = *b":~^\x1f";

impl Format {
    pub(crate) fn pieces(self, lines: LineReader<'_>) -> Pieces<'_> {
        match self {
            Self::Delimited(delimiter) => Box::new(Delimited::new(lines, delimiter)),
            Self::Aligned => Box::new(Aligned::new(lines)),
            Self::Markdown => Box::new(Markdown::new(lines)),
            Self::JsonLines => Box::new(JsonLines(lines)),
            Self::Lines | Self::Document | Self::Workbook => Box::new(lines.pieces()),
        }
    }

    /// The lines or rows of some text that is held whole.
    pub(crate) fn units(self, text: &str) -> impl Iterator<Item = Unit> {
        self.pieces(LineReader::new(&Rc::from(""), text.as_bytes())).filter_map(Piece::into_unit)
    }

    /// Like [`Self::units`], for JSON Lines: one document for each line.
    pub(crate) fn documents(self, text: &str) -> Vec<Document> {
        let pieces = self.pieces(LineReader::new(&Rc::from(""), text.as_bytes()));
        pieces.filter_map(|piece| if let Piece::Document(document) = piece { Some(document) } else { None }).collect()
    }

    /// The [`grids`](Self::grids) that fit all of `head`: the first row has several cells, or most rows below the
    /// titles do.
    pub(crate) fn whole_grids(head: &str) -> impl Iterator<Item = Self> {
        Self::grids(head).into_iter().filter(|format| {
            let rows = format.units(head).filter(|row| !(row.is_one_cell() && starts_comment(row.text().trim().text)));
            let are_cut: Vec<_> = rows.take(SAMPLE).map(|row| row.width() > 1).collect();
            let titles = are_cut.iter().take_while(|&&is_cut| !is_cut).count();
            // In a file of one column, some cells may hold a comma.
            let cut = are_cut.iter().filter(|&&is_cut| is_cut).count();
            (titles == 0 && cut > 0) || (cut > 1 && 2 * cut > are_cut.len() - titles)
        })
    }

    /// The grid formats that `head` may have. The likeliest is first: the one in which most rows have the same width.
    pub(crate) fn grids(head: &str) -> Vec<Self> {
        if let Some(delimiter) = Delimiter::declared_in(head) {
            return vec![Self::Delimited(delimiter)];
        }
        let is_framed =
            |unit: &Unit| unit.width() > 1 && unit.shown.starts_with('|') && unit.shown.trim_end().ends_with('|');
        let is_ruled = head.contains('|')
            && Self::Markdown.units(head).any(|unit| unit.shape == Shape::Header || is_framed(&unit));
        let fit = |byte: u8| {
            let format =
                Self::with_separator(&char::from(byte).to_string()).filter(|_| head.contains(char::from(byte)))?;
            let widths: Vec<_> = format.units(head).take(SAMPLE).map(|row| row.width()).collect();
            let alike = rows_alike(&widths)?;
            (COMMON.contains(&byte) || (alike > 1 && alike == widths.len())).then_some((format, byte, alike))
        };
        let mut fits: Vec<_> = COMMON.into_iter().chain(RARE).filter_map(fit).collect();
        fits.sort_by_key(|&(format, byte, alike)| {
            (!(is_ruled && format == Self::Markdown), RARE.contains(&byte), Reverse(alike))
        });
        fits.into_iter().map(|(format, ..)| format).collect()
    }
}

/// How many rows share a width of several cells. `None` if no row has several.
fn rows_alike(widths: &[usize]) -> Option<usize> {
    let mut counts = HashMap::new();
    for &width in widths.iter().filter(|&&width| width > 1) {
        *counts.entry(width).or_insert(0) += 1;
    }
    counts.into_values().max()
}
