//! From command-line options to the reader's.

use std::path::Path;
use std::sync::Arc;

use super::args::{GameArgs, GridArgs, RuleArgs};
use super::console::Console;
use super::{Abort, Done, files};
use crate::diagnostic::Code;
use crate::letters::Table;
use crate::sheet::{GameKind, Item, Options, Reader};

pub(super) fn set(options: Options, name: &str, value: Option<&str>) -> Done<Options> {
    value.map_or(Ok(options.clone()), |value| {
        options.set(name, value).map_err(|reason| Abort::Usage(format!("--{name}: {reason}")))
    })
}

impl RuleArgs {
    pub(super) fn apply(&self, options: Options) -> Done<Options> {
        set(options.partial(self.partial), "rules", self.rules.as_deref())
    }
}

impl GridArgs {
    pub(super) fn apply(&self, options: Options) -> Done<Options> {
        let options = Options { layout: self.layout.as_deref().map(|path| Arc::new(files::layout(path))), ..options };
        set(set(options, "columns", self.table.columns.as_deref())?, "sheet", self.table.sheet.as_deref())
    }
}

impl GameArgs {
    pub(super) fn options(&self, grid: &GridArgs, console: &mut Console) -> Done<Options> {
        let base = set(Options::default().odds(self.odds), "lang", self.lang.as_deref())?;
        let mut options = grid.apply(self.rules.apply(set(base.clone(), "game", self.game.as_deref())?)?)?;
        if let Some(path) = &self.table {
            // Columns that describe a table are meant for this file, and not for the words.
            let columns = options.columns.take_if(|columns| columns.describe_table());
            let for_table = Options { columns, ..base };
            let worksheet = options.worksheet.take_if(|_| holds_several_tables(path, &for_table));
            options = options.table(read_table(path, Options { worksheet, ..for_table }, console)?);
        }
        if options.game == Some(GameKind::Words) && options.table.is_none() {
            return Err(Abort::Usage("--game words needs tiles: pass --lang CODE or --table FILE".to_owned()));
        }
        set(options, "rack", self.rack.as_deref())
    }
}

/// Whether `--sheet` is needed for this file, and so is not meant for the words.
/// False for a pipe, which can be read only once.
fn holds_several_tables(path: &Path, options: &Options) -> bool {
    let is_refusal = |item| matches!(item, Item::Finding(finding) if finding.kind() == Code::TableSeveralTables);
    let is_refused =
        |file| Reader::new("", file, files::with_layout(path, options).game(GameKind::Table)).any(is_refusal);
    path.is_file() && std::fs::File::open(path).is_ok_and(is_refused)
}

/// The one table in a file, with its findings reported.
pub(super) fn read_table(path: &Path, options: Options, console: &mut Console) -> Done<Table> {
    let mut found = None;
    let mut has_failed = false;
    let Some(reader) = files::reader(path, &options.game(GameKind::Table), console)? else {
        return Err(Abort::Reported);
    };
    for item in reader {
        match item {
            Item::Table(table) => found = Some(table),
            Item::Finding(finding) => {
                has_failed |= console.fails_on(&finding);
                console.report(&finding)?;
            }
            Item::Entry(_) | Item::Rejected => {}
        }
    }
    console.progress.clear();
    found.filter(|_| !has_failed).ok_or(Abort::Reported)
}
