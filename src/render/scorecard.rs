//! A bowling game as on paper.

use std::array;
use std::io::{self, Write};

use crate::bowling::{FRAMES, Game, Rules, most_balls};

/// What one frame of a scorecard shows.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FrameBox {
    /// A box for each ball that it may have. A strike is written in the corner.
    pub(super) marks: Vec<String>,
    pub(super) total: Option<u32>,
}

pub(crate) fn frame_boxes(game: &Game) -> [FrameBox; FRAMES] {
    let mut written = game.marks().into_iter();
    let totals = game.frames();
    array::from_fn(|frame| {
        // A card has a box for every ball of the usual rules, even where these allow fewer.
        let boxes = most_balls(frame + 1, game.rules()).max(most_balls(frame + 1, Rules::default()));
        let mut marks: Vec<_> = written.next().unwrap_or_default().into_iter().map(String::from).collect();
        let is_strike = marks == ["X"] && frame + 1 < FRAMES;
        marks.resize(boxes, String::new());
        if is_strike {
            marks.rotate_left(1);
        }
        FrameBox { marks, total: totals.get(frame).copied() }
    })
}

pub(super) fn write(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let boxes = frame_boxes(game);
    let marks =
        boxes.each_ref().map(|frame| frame.marks.iter().map(|mark| format!("{mark:1}")).collect::<Vec<_>>().join(" "));
    let widths = marks.each_ref().map(|marks| marks.chars().count());
    let total = |frame: usize| boxes[frame].total.map(|total| total.to_string()).unwrap_or_default();
    let mut write_row = |[left, middle, right]: [&str; 3], cell: &dyn Fn(usize, usize) -> String| {
        let cells: [String; FRAMES] = array::from_fn(|frame| cell(frame, widths[frame]));
        writeln!(out, "{left}{}{right}", cells.join(middle))
    };
    let rule = |_, width| "─".repeat(width + 2);
    write_row(["┌", "┬", "┐"], &rule)?;
    write_row(["│"; 3], &|frame, width| format!(" {:^width$} ", frame + 1))?;
    write_row(["├", "┼", "┤"], &rule)?;
    write_row(["│"; 3], &|frame, _| format!(" {} ", marks[frame]))?;
    write_row(["│"; 3], &|frame, width| format!(" {:>width$} ", total(frame)))?;
    write_row(["└", "┴", "┘"], &rule)
}
