//! A report as CSV, with every column.

use std::io::{self, Write};
use std::iter::once;

use super::columns::COLUMNS;
use super::content::Report;
use crate::render::csv;

pub(crate) fn csv_headers() -> impl Iterator<Item = &'static str> {
    once("name").chain(COLUMNS.iter().map(|column| column.key))
}

pub(crate) fn write_csv(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    csv::write_row(out, csv_headers())?;
    for row in report.rows {
        let numbers = COLUMNS.iter().map(|column| column.number(row).map(|number| number.to_string()));
        csv::write_row(out, once(row.name.to_string()).chain(numbers.map(Option::unwrap_or_default)))?;
    }
    Ok(())
}
