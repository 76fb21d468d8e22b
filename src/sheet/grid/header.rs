//! The keys that a header gives.

use std::collections::{HashMap, HashSet};

use compact_str::{CompactString, format_compact};

use crate::sheet::formats::Unit;
use crate::syntax::{Slice, number};

/// How many rows a grid's shape is judged by.
pub(super) const SAMPLE: usize = 100;

fn figures(row: &Unit) -> impl Iterator<Item = Slice<'_>> {
    let is_figure = |text: &str| {
        text.contains(|c: char| c.is_ascii_digit()) && text.chars().all(|c| c.is_ascii_digit() || "+-.,$€£".contains(c))
    };
    row.filled().map(|(_, cell)| cell).filter(move |cell| is_figure(cell.text))
}

/// A number that makes a header look like data. Consecutive numbers, such as frames, weeks or years, do not count.
pub(super) fn stray_figure(header: &Unit) -> Option<Slice<'_>> {
    let numbers: Vec<_> = figures(header).map(|cell| number(cell.text)).collect();
    let is_next = |pair: &[Option<u64>]| matches!(pair, [Some(one), Some(next)] if one + 1 == *next);
    let counts_up = numbers.len() > 1 && numbers.windows(2).all(is_next);
    figures(header).next().filter(|_| !counts_up)
}

/// Gives out keys, each only once.
pub(crate) struct UniqueKeys {
    /// The headers in the sheet. A generated key must not clash with them.
    written: HashSet<CompactString>,
    /// The keys given so far, each with the last number that was put after it.
    given: HashMap<CompactString, usize>,
}

impl UniqueKeys {
    pub(crate) fn new<'a>(written: impl Iterator<Item = &'a str>) -> Self {
        Self { written: written.map(CompactString::new).collect(), given: HashMap::new() }
    }

    /// A header as it is, or `Paid_2` for the second `Paid`.
    pub(crate) fn for_header(&mut self, header: &str) -> CompactString {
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
