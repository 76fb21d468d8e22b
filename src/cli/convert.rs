//! `kata convert`

use std::path::Path;

use super::args::{ConvertArgs, FindingFormat, TableForm};
use super::console::Console;
use super::output::Output;
use super::settings::{read_table, set};
use super::{Abort, Done, files};
use crate::diagnostic::Source;
use crate::letters::{OutOfDate, Staleness, Table};
use crate::render::table::{self, TableOutput};
use crate::sheet::{self, Options};

pub(super) fn run(args: &ConvertArgs, console: &mut Console) -> Done {
    console.configure(FindingFormat::Text, &args.findings);
    let stored = args.output.as_deref().filter(|_| args.check);
    let output = Output::new(args.output.as_deref().filter(|_| !args.check), std::slice::from_ref(&args.path))?;
    let options = args.grid.apply(set(Options::default(), "lang", args.lang.as_deref())?)?;
    let mut table = read_table(&args.path, options, console)?;
    if table.has_counts() && !args.counts {
        console.remark("note: the counts of tiles were left out; --counts keeps them");
        table = table.without_counts();
    }
    let form = match args.to {
        TableForm::Json if args.counts => TableOutput::CountedJson,
        TableForm::Json => TableOutput::Json,
        TableForm::Csv if args.counts => TableOutput::CountedCsv,
        TableForm::Csv => TableOutput::Csv,
        TableForm::Text => TableOutput::Sentences,
        TableForm::Legacy => TableOutput::Legacy,
    };
    let mut result = Vec::new();
    table::write(&mut result, &table, form)?;
    match stored {
        Some(path) => check(path, &table, &String::from_utf8_lossy(&result), console),
        None => output.write(&result, console),
    }
}

/// Reports the file at `path` unless it holds the `text` of this table. Spacing and line ends make no difference.
fn check(path: &Path, table: &Table, text: &str, console: &mut Console) -> Done {
    let stored = if path.exists() { Some(files::text(path, console)?.ok_or(Abort::Reported)?) } else { None };
    let as_json = |text: &str| serde_json::from_str::<serde_json::Value>(text).ok();
    let is_same = |stored: &String| {
        stored.split_whitespace().eq(text.split_whitespace())
            || as_json(text).is_some_and(|json| as_json(stored) == Some(json))
    };
    if stored.as_ref().is_some_and(is_same) {
        return Ok(());
    }
    let staleness = match stored.map(|stored| sheet::table(&stored, &Options::default()).value) {
        None => Staleness::Missing,
        Some(None) => Staleness::NoTable,
        Some(Some(stored)) => Staleness::between(&stored, table),
    };
    let file = files::name(path);
    Err(console.refuse(&Source::whole_input(&file, OutOfDate { file: file.clone(), staleness })))
}
