//! A bowling game as on paper.

use std::array;
use std::io::{self, Write};

use crate::bowling::{FRAMES, Game};

/// What one frame of a scorecard shows.
#[derive(serde::Serialize)]
pub(crate) struct FrameBox {
    /// A mark for each ball. A strike has a space before it, so that it stands in the corner.
    pub(super) marks: Vec<char>,
    pub(super) total: Option<u32>,
}

pub(crate) fn frame_boxes(game: &Game) -> [FrameBox; FRAMES] {
    let mut marks = game.marks().into_iter();
    let totals = game.frames();
    array::from_fn(|frame| {
        let mut marks = marks.next().unwrap_or_default();
        if marks == ['X'] && frame + 1 < FRAMES {
            marks.insert(0, ' ');
        }
        FrameBox { marks, total: totals.get(frame).copied() }
    })
}

pub(super) fn write(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let boxes = frame_boxes(game);
    let marks = |frame: usize| boxes[frame].marks.iter().map(char::to_string).collect::<Vec<_>>().join(" ");
    let total = |frame: usize| boxes[frame].total.map(|total| total.to_string()).unwrap_or_default();
    let rule = |_, width| "─".repeat(width + 2);
    write_row(out, ["┌", "┬", "┐"], rule)?;
    write_row(out, ["│"; 3], |frame, width| format!(" {:^width$} ", frame + 1))?;
    write_row(out, ["├", "┼", "┤"], rule)?;
    write_row(out, ["│"; 3], |frame, width| format!(" {:<width$} ", marks(frame)))?;
    write_row(out, ["│"; 3], |frame, width| format!(" {:>width$} ", total(frame)))?;
    write_row(out, ["└", "┴", "┘"], rule)
}

/// `cell` is given a frame's index, and the width of its marks: two with a space between, or three in the last.
fn write_row(
    out: &mut impl Write,
    [left, middle, right]: [&str; 3],
    cell: impl Fn(usize, usize) -> String,
) -> io::Result<()> {
    let cells: [String; FRAMES] = array::from_fn(|frame| cell(frame, if frame + 1 == FRAMES { 5 } else { 3 }));
    writeln!(out, "{left}{}{right}", cells.join(middle))
}
