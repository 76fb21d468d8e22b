//! A report as aligned columns.

use std::io::{self, Write};
use std::iter::once;

use unicode_width::UnicodeWidthStr;

use super::content::Report;
use crate::diagnostic::visible;
use crate::league::Standing;
use crate::render::entry::WIDEST_NAME;

pub(crate) fn write_text(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    let columns = report.columns();
    let headings: Vec<_> =
        once(report.name_heading()).chain(columns.iter().map(|column| column.heading.to_owned())).collect();
    let cells = |row: &Standing| -> Vec<_> {
        once(visible(&row.name).into_owned()).chain(columns.iter().map(|column| column.shown(row))).collect()
    };
    // Each row is laid out twice, so that all of them are never held at once.
    let table = || once(headings.clone()).chain(report.rows.iter().map(cells));
    let mut widths = vec![0; headings.len()];
    for row in table() {
        for (width, cell) in widths.iter_mut().zip(&row) {
            *width = cell.width().min(WIDEST_NAME).max(*width);
        }
    }
    table().try_for_each(|row| write_row(out, &row, &widths))?;
    report.notes().iter().try_for_each(|note| writeln!(out, "{note}"))
}

/// The name stands to the left, and the figures to the right.
fn write_row(out: &mut impl Write, cells: &[String], widths: &[usize]) -> io::Result<()> {
    let padding = widths[0].saturating_sub(cells[0].width());
    write!(out, "{}{:padding$}", cells[0], "")?;
    for (figure, width) in cells.iter().zip(widths).skip(1) {
        write!(out, "  {figure:>width$}")?;
    }
    writeln!(out)
}
