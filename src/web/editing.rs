//! Changing one cell of a sheet.

use serde::Deserialize;

use super::notice::Notifier;
use super::{Question, Session};

/// The file's text with one cell changed. Null if the cell no longer holds `old`, or if it cannot hold `new`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SetCell {
    file: String,
    line: u64,
    column: u16,
    old: String,
    new: String,
}

impl Question for SetCell {
    type Reply = Option<String>;

    fn answer(self, Session { files, .. }: &mut Session, _: &Notifier) -> Option<String> {
        let (grid, text) = (files.get(&self.file)?.found.plan.grid?, files.text(&self.file).ok()?);
        grid.with_cell(&text, (self.line, self.column.into()), &self.old, self.new.trim())
    }
}
