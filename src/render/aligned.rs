//! Text in aligned columns.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::entry::WIDEST_NAME;
use crate::diagnostic::visible;

const GAP: &str = "  ";

/// The first `names` columns are aligned to the left, and the figures to the right. An empty row is an empty line.
///
/// `rows` is iterated twice, so that the rows never have to be in memory all at once.
pub(super) fn write_rows(
    out: &mut impl Write,
    names: usize,
    mut rows: impl Iterator<Item = Vec<String>> + Clone,
) -> io::Result<()> {
    let mut widths = Vec::new();
    for row in rows.clone() {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(&row) {
            *width = visible(cell).width().min(WIDEST_NAME).max(*width);
        }
    }
    rows.try_for_each(|row| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let cell = visible(cell);
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if column < names { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join(GAP).trim_end())
    })
}
