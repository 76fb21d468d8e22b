//! `kata layout`

use std::io::Write;

use super::args::{FindingFormat, GridArgs, LayoutArgs};
use super::console::Console;
use super::{Abort, Done, files};
use crate::sheet::{Options, Reader};

pub(super) fn run(args: &LayoutArgs, console: &mut Console) -> Done {
    console.configure(FindingFormat::Text, &Default::default());
    let grid = GridArgs { table: args.table.clone(), layout: None };
    let options = Options { without_fields: true, ..args.game.options(&grid, console)? };
    let input = files::open(&args.path, console)?.ok_or(Abort::Reported)?;
    let proposal = Reader::new(&files::name(&args.path), input, options).proposal();
    console.progress.clear();
    match proposal {
        Ok(text) => Ok(console.out.write_all(text.as_bytes())?),
        Err(finding) => Ok(console.report(&finding)?),
    }
}
