//! A letter table in each form that it converts to.

use std::io::{self, Write};

use super::csv;
use crate::letters::Table;

#[derive(Clone, Copy, Debug)]
pub(crate) enum TableOutput {
    Json,
    /// A record for each tile, with its count.
    CountedJson,
    Csv,
    CountedCsv,
    Sentences,
    Legacy,
}

pub(crate) fn write(out: &mut impl Write, table: &Table, form: TableOutput) -> io::Result<()> {
    match form {
        TableOutput::Json => writeln!(out, "{table}"),
        TableOutput::CountedJson => writeln!(out, "{}", table.to_records()),
        TableOutput::Csv => csv::write_table(out, table),
        TableOutput::CountedCsv => csv::write_counted_table(out, table),
        TableOutput::Sentences => write!(out, "{}", table.to_sentences()),
        TableOutput::Legacy => write!(out, "{}", table.to_legacy()),
    }
}
