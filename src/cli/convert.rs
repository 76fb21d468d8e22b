//! `kata convert`

use std::io::Write;

use super::Done;
use super::args::{ConvertArgs, Format, TableForm};
use super::console::Console;
use super::output::Output;
use super::settings::{read_table, set};
use crate::render::csv;
use crate::sheet::Options;

pub(super) fn run(args: &ConvertArgs, console: &mut Console) -> Done {
    console.configure(Format::Text, &args.findings);
    let output = Output::new(args.output.as_deref(), std::slice::from_ref(&args.path))?;
    let options = args.grid.apply(set(Options::default(), "lang", args.lang.as_deref())?)?;
    let mut table = read_table(&args.path, options, console)?;
    if table.has_counts() && !args.counts {
        console.remark("note: the counts of tiles were left out; --counts keeps them");
        table = table.without_counts();
    }
    let mut result = Vec::new();
    match args.to {
        TableForm::Json if args.counts => writeln!(result, "{}", table.to_records())?,
        TableForm::Json => writeln!(result, "{table}")?,
        TableForm::Text => write!(result, "{}", table.to_sentences())?,
        TableForm::Legacy => write!(result, "{}", table.to_legacy())?,
        TableForm::Csv if args.counts => csv::write_counted_table(&mut result, &table)?,
        TableForm::Csv => csv::write_table(&mut result, &table)?,
    }
    output.write(&result, console)
}
