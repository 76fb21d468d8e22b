//! `kata convert`

use super::Done;
use super::args::{ConvertArgs, Format, TableForm};
use super::console::Console;
use super::output::Output;
use super::settings::{read_table, set};
use crate::render::table::{self, Form};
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
    let form = match args.to {
        TableForm::Json if args.counts => Form::CountedJson,
        TableForm::Json => Form::Json,
        TableForm::Csv if args.counts => Form::CountedCsv,
        TableForm::Csv => Form::Csv,
        TableForm::Text => Form::Sentences,
        TableForm::Legacy => Form::Legacy,
    };
    let mut result = Vec::new();
    table::write(&mut result, &table, form)?;
    output.write(&result, console)
}
