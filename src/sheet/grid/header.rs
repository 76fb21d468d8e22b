//! Which row is the header, by its shape alone, and the keys that it gives.

use std::collections::{HashMap, HashSet};

use compact_str::{CompactString, format_compact};

use crate::sheet::unit::{Shape, Unit};
use crate::syntax::{Slice, number};

/// How many rows a grid's shape is judged by.
pub(super) const SAMPLE: usize = 100;

/// The index of the header among the first rows, of which there is at least one.
pub(super) fn find(rows: &[&Unit]) -> usize {
    if let Some(ruled) = rows.iter().position(|row| row.shape == Shape::Header) {
        return ruled;
    }
    let usual = |measure: fn(&Unit) -> usize| {
        let mut all: Vec<_> = rows.iter().filter(|row| !row.is_one_cell()).map(|row| measure(row)).collect();
        all.sort_unstable();
        all.get(all.len() / 2).copied().unwrap_or(1)
    };
    let usual_filled = usual(filled);
    let usual_extent = usual(extent);
    let is_title = |row: &Unit| {
        let is_narrow = extent(row) < usual_extent;
        let is_labelled = row.filled().next().is_some_and(|(_, first)| first.text.ends_with(':'));
        is_remark(row) || (is_narrow && (is_labelled || 2 * filled(row) <= usual_filled))
    };
    let first = rows.iter().position(|row| !is_title(row)).unwrap_or(0);
    // Words just above numbers head them, even if they leave most columns unnamed.
    let heads_numbers = |above: &usize| {
        let row = rows[*above];
        !row.is_one_cell() && !is_remark(row) && figures(row).next().is_none() && stray_figure(rows[first]).is_some()
    };
    first.checked_sub(1).filter(heads_numbers).unwrap_or(first)
}

fn filled(row: &Unit) -> usize {
    row.filled().count()
}

/// How many cells it has, up to the last that holds something.
pub(super) fn extent(row: &Unit) -> usize {
    row.filled().last().map_or(0, |(column, _)| column + 1)
}

/// `# exported today`, but not the header `#` or `# of games,Name`.
fn is_remark(row: &Unit) -> bool {
    row.cell(0).text.starts_with("# ") && row.is_one_cell()
}

fn figures(row: &Unit) -> impl Iterator<Item = Slice<'_>> {
    let is_figure = |text: &str| {
        text.contains(|c: char| c.is_ascii_digit()) && text.chars().all(|c| c.is_ascii_digit() || "+-.,$€£".contains(c))
    };
    row.filled().map(|(_, cell)| cell).filter(move |cell| is_figure(cell.text))
}

/// A number that makes a header look like data. Frames, weeks and years count up, and do not.
pub(super) fn stray_figure(header: &Unit) -> Option<Slice<'_>> {
    let numbers: Vec<_> = figures(header).map(|cell| number(cell.text)).collect();
    let is_next = |pair: &[Option<u64>]| matches!(pair, [Some(one), Some(next)] if one + 1 == *next);
    let counts_up = numbers.len() > 1 && numbers.windows(2).all(is_next);
    figures(header).next().filter(|_| !counts_up)
}

/// Gives out keys, each only once.
pub(super) struct Keys {
    /// A key that is made up must not take the place of one of these.
    written: HashSet<CompactString>,
    /// With the last number that was put after each.
    given: HashMap<CompactString, usize>,
}

impl Keys {
    pub(super) fn new<'a>(written: impl Iterator<Item = &'a str>) -> Self {
        Self { written: written.map(CompactString::new).collect(), given: HashMap::new() }
    }

    /// A header as it is, or `Paid_2` for the second `Paid`.
    pub(super) fn for_header(&mut self, header: &str) -> CompactString {
        if self.given.contains_key(header) {
            return self.made_up(header);
        }
        self.given.insert(header.into(), 1);
        header.into()
    }

    /// `name`, with a number after it if it is taken.
    pub(super) fn made_up(&mut self, name: &str) -> CompactString {
        let mut count = self.given.get(name).copied().unwrap_or(1);
        let mut key = CompactString::new(name);
        while self.written.contains(&key) || self.given.contains_key(&key) {
            count += 1;
            key = format_compact!("{name}_{count}");
        }
        self.given.entry(name.into()).and_modify(|last| *last = count);
        self.given.insert(key.clone(), 1);
        key
    }
}
