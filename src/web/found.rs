//! What the last reading of a file found, kept to answer later questions.

use super::cells::CellMap;
use super::plan::Plan;
use crate::diagnostic::Label;
use crate::sheet::{Entry, GameKind};

#[derive(Default)]
pub(super) struct FileResults {
    /// False for a script, a layout and a new, blank sheet.
    pub(super) is_sheet: bool,
    pub(super) plan: Plan,
    pub(super) games: Vec<GameKind>,
    /// By worksheet, and then by line.
    pub(super) entries: Vec<Entry>,
    pub(super) lines: Option<IndexedText>,
    pub(super) cells: CellMap,
}

impl FileResults {
    pub(super) fn is_blank(&self) -> bool {
        self.lines.as_ref().is_some_and(|lines| lines.text.trim().is_empty())
    }

    pub(super) fn entries_at(&self, worksheet: Option<&str>, line: u64) -> &[Entry] {
        let onwards = &self.entries[self.entries.partition_point(|entry| self.place_of(entry) < (worksheet, line))..];
        &onwards[..onwards.partition_point(|entry| self.place_of(entry) == (worksheet, line))]
    }

    /// An entry's worksheet and line.
    /// A document's lists have names too, but they are ignored: all are lines of one text.
    pub(super) fn place_of<'a>(&self, entry: &'a Entry) -> (Option<&'a str>, u64) {
        (entry.worksheet().filter(|_| self.lines.is_none()), entry.line())
    }
}

/// A text, in which labels can be looked up.
pub(super) struct IndexedText {
    text: String,
    starts: Vec<usize>,
}

impl IndexedText {
    pub(super) fn new(text: String) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        Self { text, starts }
    }

    pub(super) fn under(&self, label: &Label) -> &str {
        self.text.get(self.offset(label.start())..self.offset(label.end())).unwrap_or_default()
    }

    fn offset(&self, (line, column): (u64, u64)) -> usize {
        let start = self.starts.get(line as usize - 1).copied().unwrap_or(self.text.len());
        self.text[start..].char_indices().nth(column as usize - 1).map_or(self.text.len(), |(at, _)| start + at)
    }
}
