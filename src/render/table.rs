//! A letter table in each form that it converts to.

use std::io::{self, Write};

use super::csv;
use crate::letters::Table;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    Json,
    /// A record for each tile, with its count.
    CountedJson,
    Csv,
    CountedCsv,
    Sentences,
    Legacy,
}

pub(crate) fn write(out: &mut impl Write, table: &Table, form: Form) -> io::Result<()> {
    match form {
        Form::Json => writeln!(out, "{table}"),
        Form::CountedJson => writeln!(out, "{}", table.to_records()),
        Form::Csv => csv::write_table(out, table),
        Form::CountedCsv => csv::write_counted_table(out, table),
        Form::Sentences => write!(out, "{}", table.to_sentences()),
        Form::Legacy => write!(out, "{}", table.to_legacy()),
    }
}
