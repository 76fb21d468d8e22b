//! Columns that are aligned with spaces. One space may also stand inside a name, or inside a header such as `Game 1`.

use super::decode::{LineReader, is_blank};
use super::piece::Piece;
use crate::sheet::cell::{header_word, is_numbering, pair_of_lanes};
use crate::sheet::formats::{Shape, Unit};
use crate::syntax::text::{is_letter, is_space, starts_comment, trim};
use crate::syntax::{Slice, Span};

/// Reads rows whose columns are aligned with spaces.
pub(crate) struct Aligned<'r> {
    lines: LineReader<'r>,
    /// Where the cells of the last header stand, in characters.
    stops: Vec<(usize, usize)>,
    /// Whether the last header has pairs of lanes, so that cells such as `1 - 2` have spaces in them.
    is_schedule: bool,
}

impl<'r> Aligned<'r> {
    pub(crate) fn new(lines: LineReader<'r>) -> Self {
        Self { lines, stops: Vec::new(), is_schedule: false }
    }

    fn unit(&mut self, number: u64, line: String) -> Unit {
        // A label, a claim or a comment makes it a line of a text sheet.
        if line.contains(": ") || line.contains('=') || starts_comment(trim(&line)) {
            return Unit::verbatim(Shape::Line, number, line);
        }
        let text = Slice::new(&line);
        let wide: Vec<_> = line.split("  ").map(trim).filter(|cell| !cell.is_empty()).collect();
        if wide.first().is_some_and(|first| first.starts_with(is_letter) && header_word(first).is_some()) {
            self.is_schedule = wide.iter().any(|cell| pair_of_lanes(cell).is_some());
        }
        let cells = match self.is_schedule {
            true => wide.into_iter().map(|cell| text.span_of(cell)).collect(),
            false => cells(text, self.stops.get(1).map_or(0, |second| second.0)),
        };
        let stops = stops(&line, &cells);
        let mut unit = Unit::new(Shape::Row, number);
        for (index, (&cell, &stop)) in cells.iter().zip(&stops).enumerate() {
            // An empty cell can be detected only from the positions of the later cells.
            let room = self.stops.len().saturating_sub(cells.len() - index);
            // A long name pushes the later cells to the right, without leaving an empty cell.
            let gap_start = index.checked_sub(1).map_or(0, |before| stops[before].1);
            while unit.width() < room
                && self.stops[unit.width()].0 >= gap_start
                && distance(stop, self.stops[unit.width() + 1]) < distance(stop, self.stops[unit.width()])
            {
                unit.push("", Span::new(cell.start(), cell.start()));
            }
            unit.push(text.at(cell).text, cell);
        }
        if cells.iter().filter(|&&cell| header_word(text.at(cell).text).is_some()).count() * 2 > cells.len().max(2) {
            self.stops = stops;
        }
        unit.shown = line;
        unit
    }
}

impl Iterator for Aligned<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        Some(match self.lines.find(|line| !line.as_ref().is_ok_and(|(_, text)| is_blank(text)))? {
            Ok((number, line)) => Piece::Unit(self.unit(number, line)),
            Err(piece) => *piece,
        })
    }
}

/// Splits a line into cells. Words that end before `second`, the start of the second column, join the first cell.
fn cells(line: Slice<'_>, second: usize) -> Vec<Span> {
    let mut cells: Vec<Span> = Vec::new();
    // A line with wider gaps and no scores is a header, in which `Gaem 1` is one cell.
    let is_header =
        trim(line.text).contains("  ") && !line.text.split(is_space).any(|word| word.len() > 1 && is_digits(word));
    for word in line.text.split(is_space).filter(|word| !word.is_empty()) {
        let span = line.span_of(word);
        let is_in_first = cells.len() == 1 && line.text[..span.end()].chars().nth(second).is_none();
        let joins = |last: Span| {
            (is_in_first && word.starts_with(is_letter))
                || goes_on(line.at(last).text, word)
                || (is_header && is_digits(word) && line.at(last).text.ends_with(is_letter))
        };
        match cells.last_mut() {
            Some(last) if last.end() + 1 == span.start() && joins(*last) => *last = last.to(span),
            _ => cells.push(span),
        }
    }
    cells
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word, one space after a cell, is part of it.
fn goes_on(cell: &str, word: &str) -> bool {
    const LONGEST_CELL: usize = 40;
    let is_name =
        |text: &str| text.starts_with(is_letter) && text.len() > 1 && !text.contains(|c: char| c.is_ascii_digit());
    let is_header = |text: &str| header_word(text).is_some() || is_numbering(text);
    let is_numbered = is_numbering(cell) && word.len() <= 2;
    let is_ordinal = cell.starts_with(|c: char| c.is_ascii_digit()) && cell.ends_with(is_letter) && is_numbering(word);
    cell.len() < LONGEST_CELL && (is_numbered || is_ordinal || (is_name(cell) && is_name(word) && !is_header(word)))
}

/// Where each cell starts and ends, in characters.
fn stops(line: &str, cells: &[Span]) -> Vec<(usize, usize)> {
    let mut byte = 0;
    let mut column = 0;
    let mut advance = |to: usize| {
        column += line[byte..to].chars().count();
        byte = to;
        column
    };
    cells.iter().map(|cell| (advance(cell.start()), advance(cell.end()))).collect()
}

/// How far apart two cells are, at their left or right edges, since cells may be aligned on either side.
fn distance(one: (usize, usize), other: (usize, usize)) -> usize {
    one.0.abs_diff(other.0).min(one.1.abs_diff(other.1))
}
