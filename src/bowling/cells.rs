//! Games whose frames stand in cells, which settle what a line cannot.

use smallvec::SmallVec;

use super::ast::{Mark, Marks, Spacing, Symbol, span_of};
use super::frames::fault_error;
use super::lane::{Fault, LAST_FRAME, Lane, PINS};
use super::{BowlingError, FRAMES, Reading, Rules, parse};
use crate::syntax::{Slice, Span};

/// One frame's cells: a single one for the whole frame, or one a ball.
pub(crate) type FrameCells<'a> = SmallVec<[Slice<'a>; 3]>;

/// A frame as its cells give it.
struct Written {
    marks: SmallVec<[Mark; 3]>,
    span: Span,
    /// The empty cell that a ball follows, which would shift that ball if it were passed over.
    hole: Option<Span>,
}

/// Reads a game from its cells, which are all parts of `row`.
pub(crate) fn read_cells(row: Slice<'_>, cells: &[FrameCells<'_>; FRAMES], rules: Rules, partial: bool) -> Reading {
    let frames: [Written; FRAMES] = std::array::from_fn(|index| written(&cells[index], index as u8 + 1, rules));
    let plain_spares = frames.iter().flat_map(|frame| &frame.marks).all(|mark| mark.symbol != Symbol::SPARE);
    let played = frames.iter().rposition(|frame| !frame.marks.is_empty()).map_or(0, |last| last + 1);
    let mut reading = Reading::new(rules);
    let tens_are_clear = reading.check_tens(row, frames.iter().map(|frame| &frame.marks[..]));
    let mut lane = Lane::at(1, rules.book());
    for (index, frame) in frames[..played].iter().enumerate() {
        let number = index as u8 + 1;
        lane = Lane::at(number, rules.book());
        reading.marks.extend_from_slice(&frame.marks);
        if frame.marks.is_empty() {
            missing_frame(&mut reading, number, frame.span);
        } else if !play(&mut reading, &mut lane, frame, row, plain_spares) {
            lane = Lane::at(number + 1, rules.book());
        } else if lane.frame == number && index + 1 < played {
            let help = match (cells[index].len(), frame.marks[0].symbol) {
                (1, Symbol(..=9)) => "write both balls, with `-` for a miss; a spreadsheet drops the 0 of `08`",
                _ => "write both balls; a miss is `-`",
            };
            reading.errors.push(BowlingError::ShortFrame { frame: number, help, span: frame.span });
            reading.damage(number);
        }
    }
    reading.is_over = lane.is_over();
    if !lane.is_over() && !partial && tens_are_clear {
        let empty_cell =
            cells[usize::from(lane.frame) - 1].iter().skip(lane.thrown().into()).find(|cell| cell.is_empty());
        let last = &frames[played.saturating_sub(1)];
        let span = empty_cell.map_or(last.span, |cell| span_of(&last.marks).to(cell.span()));
        reading.unfinished(&lane, if played == 0 { last.span } else { span });
    }
    reading.blame_totals(row, frames.iter().map(|frame| frame.span));
    reading
}

/// Throws a frame's marks. False if it is damaged.
fn play(reading: &mut Reading, lane: &mut Lane, frame: &Written, row: Slice<'_>, plain_spares: bool) -> bool {
    let (number, marks, rules) = (lane.frame, &frame.marks[..], reading.game.rules);
    let error = 'frame: {
        if let Some(unknown) = marks.iter().find(|mark| mark.symbol == Symbol::UNKNOWN) {
            break 'frame fault_error(row, Fault::Unknown, lane, &[*unknown], rules);
        }
        if let Some(span) = frame.hole {
            break 'frame BowlingError::ShortFrame { frame: number, help: "fill in this ball; a miss is `-`", span };
        }
        for (index, mark) in marks.iter().enumerate() {
            if lane.frame > LAST_FRAME {
                reading.extra_balls(row, &marks[index..]);
                return false;
            }
            if lane.frame > number {
                break 'frame BowlingError::ball_too_many(number, marks[index - 1], span_of(&marks[index..]));
            }
            match lane.throw(mark.symbol, mark.split) {
                Ok(ball) => reading.keep(ball, &marks[..=index], plain_spares),
                Err(fault) => break 'frame fault_error(row, fault, lane, marks, rules),
            }
        }
        return true;
    };
    reading.errors.push(error);
    reading.damage(number);
    false
}

/// Empty frames in a row are one mistake.
fn missing_frame(reading: &mut Reading, number: u8, cells: Span) {
    match reading.errors.last_mut() {
        Some(BowlingError::MissingFrame { last, span, .. }) if *last + 1 == number => {
            (*last, *span) = (number, span.to(cells));
        }
        _ => reading.errors.push(BowlingError::MissingFrame { frame: number, last: number, span: cells }),
    }
    reading.damage(number);
}

fn written(cells: &FrameCells<'_>, number: u8, rules: Rules) -> Written {
    let span = cells.iter().map(|cell| cell.span()).reduce(Span::to).unwrap_or_default();
    let mut frame = Written { marks: SmallVec::new(), span, hole: None };
    let mut empty = None;
    for &cell in cells {
        let mut marks = Marks::new();
        if cells.len() > 1 {
            parse::read_marks(cell, &mut marks);
            frame.marks.extend((!marks.is_empty()).then(|| parse::count(cell, &marks)));
        } else {
            // Alone in a frame's cell, digits are a ball each, and even `10` may be two.
            if parse::rolls(cell, &mut marks) == Spacing::Counts && marks.len() == 1 {
                marks.clear();
                parse::read_marks(cell, &mut marks);
            }
            frame.marks.extend_from_slice(&marks);
        }
        match marks.is_empty() {
            true => empty = empty.or(Some(cell.span())),
            false => frame.hole = frame.hole.or(empty),
        }
    }
    drop_padding(&mut frame, Lane::at(number, rules.book()));
    frame
}

/// A strike may stand in either cell, and a `-` or `0` may fill the cell of a ball that was never thrown.
fn drop_padding(frame: &mut Written, mut lane: Lane) {
    let (number, has_fill_balls) = (lane.frame, lane.has_fill_balls());
    if matches!(frame.marks[..], [Mark { symbol: Symbol::STRIKE | Symbol(PINS), .. }]) && !has_fill_balls {
        frame.hole = None;
    }
    let mut thrown = 0;
    while lane.frame == number && frame.marks.get(thrown).is_some_and(|mark| lane.throw(mark.symbol, false).is_ok()) {
        thrown += 1;
    }
    let is_padding = |mark: &Mark| mark.symbol == Symbol(0) && (mark.starts_field || thrown == 1);
    if lane.frame > number && frame.marks[thrown..].iter().all(is_padding) {
        frame.marks.truncate(thrown);
    }
}
