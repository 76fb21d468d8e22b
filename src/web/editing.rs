//! Texts that the page makes from a sheet: the sheet with one cell changed, and its layout.

use serde::Deserialize;

use super::notifier::Notifier;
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

/// The layout that a sheet is read by, for the command line, or else a draft of one. Null if the file cannot be opened.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PrintLayout {
    file: String,
}

impl Question for PrintLayout {
    type Reply = Option<String>;

    fn answer(self, Session { files, .. }: &mut Session, notifier: &Notifier) -> Option<String> {
        let (options, _) = files.options(&self.file);
        let (plan, (), inspection) = files.plan(&self.file, options, notifier).ok()?;
        match inspection.layout {
            Some(_) => Some(plan.revision.text()),
            None => files.reader(&self.file, plan.options, notifier).ok()?.proposal().ok(),
        }
    }
}
