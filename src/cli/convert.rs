//! `kata convert`

use super::args::{ConvertArgs, Format, TableForm};
use super::console::{Console, csv_text};
use super::settings::{read_table, set};
use super::{Done, files};
use crate::sheet::Options;

pub(super) fn run(args: &ConvertArgs, console: &mut Console) -> Done {
    console.configure(Format::Text, &args.findings);
    files::check_output(args.output.as_deref(), std::slice::from_ref(&args.path))?;
    let options = args.grid.apply(set(Options::default(), "lang", args.lang.as_deref())?)?;
    let table = read_table(&args.path, options, console)?;
    let written = match args.to {
        TableForm::Json => format!("{table}\n").into_bytes(),
        TableForm::Text => table.to_sentences().into_bytes(),
        TableForm::Legacy => table.to_legacy().into_bytes(),
        TableForm::Csv => {
            let rows = table.iter().map(|(tile, points)| vec![tile.to_owned(), points.to_string()]);
            csv_text([vec!["letter".to_owned(), "points".to_owned()]].into_iter().chain(rows))?
        }
    };
    files::deliver(&written, args.output.as_deref(), console)
}
