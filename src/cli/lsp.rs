//! `kata lsp`

use std::io;

use super::args::LspArgs;
use super::console::Console;
use super::{Abort, Done, files};
use crate::lsp::{self, Shutdown};
use crate::sheet::Options;

pub(super) fn run(args: &LspArgs, console: &mut Console) -> Done {
    if args.game.table.as_deref().is_some_and(files::is_stdin) {
        return Err(Abort::Usage("--table needs a file here, since standard input is the editor's".to_owned()));
    }
    let options = Options { without_fields: true, reads_every_table: true, ..args.game.options(&args.grid, console)? };
    match lsp::serve(io::stdin(), io::stdout(), options)? {
        Shutdown::Orderly => Ok(()),
        Shutdown::Abrupt => {
            console.remark("note: the editor left without a `shutdown` request");
            Err(Abort::Reported)
        }
    }
}
