//! How the scores of the entries on a line are calculated.

use serde::{Deserialize, Serialize};

use super::notifier::Notifier;
use super::{Question, Session};
use crate::render::margin;
use crate::render::scorecard::{FrameBox, frame_boxes};
use crate::sheet::{Entry, Scored};

/// A whole list may be on one line.
const MOST_ENTRIES: usize = 50;

/// The entries on a line, as the file was last read.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AskWorkings {
    file: String,
    /// In a workbook, the worksheet's index.
    tab: usize,
    line: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShownWorking {
    name: Option<String>,
    /// The entry on one line, with its score.
    heading: String,
    /// For a game with marks.
    frames: Option<Vec<FrameBox>>,
    /// The working of any other entry, aligned with spaces.
    lines: Vec<String>,
}

impl Question for AskWorkings {
    type Reply = Vec<ShownWorking>;

    fn answer(self, session: &mut Session, _: &Notifier) -> Vec<ShownWorking> {
        let Some(file) = session.files.get(&self.file) else { return Vec::new() };
        let entries = file.found.entries_at(file.found.cells.worksheet(self.tab), self.line);
        entries.iter().take(MOST_ENTRIES).map(working).collect()
    }
}

pub(super) fn working(entry: &Entry) -> ShownWorking {
    let (frames, lines) = match entry.scored() {
        Scored::Game(game) => (Some(frame_boxes(game).into()), Vec::new()),
        _ => (None, margin::working(entry).lines().map(str::to_owned).collect()),
    };
    ShownWorking { name: entry.label().map(str::to_owned), heading: margin::heading(entry), frames, lines }
}
