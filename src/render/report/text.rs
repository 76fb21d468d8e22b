//! A report as aligned columns.

use std::io::{self, Write};
use std::iter::once;

use super::content::Report;
use crate::league::Standing;
use crate::render::aligned;
use crate::render::omissions::Counted;

pub(crate) fn write_text(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    let columns = report.columns();
    let headings = once(report.name_heading()).chain(columns.iter().map(|column| column.heading.to_owned())).collect();
    let cells =
        |row: &Standing| once(row.name.to_string()).chain(columns.iter().map(|column| column.shown(row))).collect();
    aligned::write_rows(out, 1, once(headings).chain(report.rows.iter().map(cells)))?;
    let omissions = report.omissions.describe(Counted::Games).map(|what| format!("{what}; `kata check` shows why."));
    report.notes().into_iter().chain(omissions).try_for_each(|note| writeln!(out, "{note}"))
}
