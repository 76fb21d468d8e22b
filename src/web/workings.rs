//! How the entries of a line come to their scores.

use serde::Serialize;

use super::files::Files;
use crate::render::margin;
use crate::render::scorecard::{FrameBox, frame_boxes};
use crate::sheet::{Entry, Scored};

/// A whole list may stand on one line.
const MOST_ENTRIES: usize = 50;

#[derive(Serialize)]
pub(super) struct Working {
    name: Option<String>,
    heading: String,
    frames: Option<Vec<FrameBox>>,
    lines: Vec<String>,
}

pub(super) fn at(files: &Files, name: &str, tab: usize, line: u64) -> Vec<Working> {
    let Some(file) = files.get(name) else { return Vec::new() };
    let entries = file.found.entries_at(file.found.cells.worksheet(tab), line);
    entries.iter().take(MOST_ENTRIES).map(working).collect()
}

fn working(entry: &Entry) -> Working {
    let (frames, lines) = match entry.scored() {
        Scored::Game(game) => (Some(frame_boxes(game).into()), Vec::new()),
        _ => (None, margin::working(entry).lines().map(str::to_owned).collect()),
    };
    Working { name: entry.label().map(str::to_owned), heading: margin::heading(entry), frames, lines }
}
