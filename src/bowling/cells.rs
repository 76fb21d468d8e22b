//! Games with a cell or a list for each frame. Unlike a line, these show where each frame ends.

use smallvec::{SmallVec, smallvec};

use super::ast::Spacing;
use super::ast::{Mark, Marks, Symbol, fields, has, span_of};
use super::diagnose::{Diagnosis, Spares};
use super::error::{BowlingError, ShortReason};
use super::lane::{BallKind, Lane};
use super::rules::{BALLS_WITH_BONUS, FRAMES, LAST_FRAME, MOST_BALLS, Rulebook, Rules};
use super::spacing::{self};
use super::tens::{self, FrameEnds, Tens};
use super::{parse, slashes};
use crate::syntax::{Slice, Span};

/// One frame's cells: one for the whole frame, or one for each ball.
pub(crate) type FrameCells<'a> = SmallVec<[Slice<'a>; 3]>;

/// A frame as it was written.
#[derive(Default)]
struct WrittenFrame {
    marks: Marks,
    span: Span,
    /// The first of its cells that is empty.
    empty_cell: Option<Span>,
    /// The position of a missing ball that has another ball after it. Ignoring it would shift that later ball.
    hole: Option<Span>,
    /// Whether it is one cell with a number in it, which a spreadsheet may have shortened.
    is_number: bool,
    /// Whether slashes separated its counts, so that a spare needs no mark.
    is_separated: bool,
}

/// Reads a game from its cells, which are all parts of `row`.
pub(super) fn diagnose_cells<'a>(
    row: Slice<'a>,
    cells: &[FrameCells<'a>; FRAMES],
    rules: Rules,
    partial: bool,
) -> Diagnosis<'a> {
    let mut frames = cells.each_ref().map(|cells| match cells[..] {
        [cell] => WrittenFrame::in_cell(cell, rules.book()),
        _ => WrittenFrame::in_cells(cells, row, rules.book()),
    });
    let has_cell_a_frame = cells.iter().all(|cells| cells.len() <= 1);
    if has_cell_a_frame && slashes::slashes_separate_counts(frames.iter().map(|frame| &frame.marks[..]), rules.book()) {
        frames.iter_mut().for_each(|frame| frame.split_at_slashes(rules.book()));
    } else if has_cell_a_frame && are_three_counts(&frames, rules.book()) {
        frames.iter_mut().for_each(|frame| frame.join_strike(rules.book()));
    }
    diagnose(row, &mut frames, rules, partial)
}

/// Whether three-ball frames are written as pin counts. If so, `10` is a strike, and not two of the three balls.
fn are_three_counts(frames: &[WrittenFrame], book: &Rulebook) -> bool {
    book.balls == BALLS_WITH_BONUS
        && frames.iter().any(|frame| fields(&frame.marks).count() > 1)
        && !frames.iter().any(|frame| has(&frame.marks, Symbol::Strike))
}

/// Reads a game from a list of balls for each frame. Lists after the tenth hold its fill balls.
pub(super) fn diagnose_lists<'a>(row: Slice<'a>, lists: &[Slice<'a>], rules: Rules, partial: bool) -> Diagnosis<'a> {
    let book = rules.book();
    let are_whole_frames = lists.iter().any(|&list| has_joined_marks(list, book));
    let mut written = lists.iter().map(|&list| {
        if are_whole_frames { WrittenFrame::in_cell(list, book) } else { WrittenFrame::in_list(list, book) }
    });
    let mut frames = std::array::from_fn(|_| {
        written.next().unwrap_or_else(|| WrittenFrame::absent(lists.last().copied().unwrap_or(row)))
    });
    let [.., last]: &mut [WrittenFrame; FRAMES] = &mut frames;
    last.add_fill_balls(written.filter(|frame| !frame.marks.is_empty()), book);
    diagnose(row, &mut frames, rules, partial)
}

/// Whether a list has an item such as `7/` or `9-`, and so is not a list of balls. `-1` is a ball, and a wrong one.
fn has_joined_marks(list: Slice<'_>, book: &Rulebook) -> bool {
    let is_joined = |item: &[Mark]| item[1..].iter().any(|mark| matches!(mark.symbol, Symbol::Spare | Symbol::Miss));
    fields(&parse::marks(list, book.pins)).any(|item| is_joined(item) || (item.len() > 1 && has(item, Symbol::Strike)))
}

impl WrittenFrame {
    /// A frame that is missing from the sheet. Its span is empty, at the end of `before`.
    fn absent(before: Slice<'_>) -> Self {
        let end = before.span().end();
        Self { span: Span::new(end, end), ..Self::default() }
    }

    fn in_cell(cell: Slice<'_>, book: &Rulebook) -> Self {
        let written = parse::marks(cell, book.pins);
        // In a frame's only cell, each digit is one ball, so even `10` may be two balls.
        let has_fields = written.iter().skip(1).any(|mark| mark.starts_field);
        let are_counts = has_fields && Spacing::of(&written, book) == Spacing::Counts;
        let marks = if are_counts { spacing::counts(&written) } else { written };
        Self {
            span: cell.span(),
            empty_cell: Some(cell.span()).filter(|_| marks.is_empty()),
            hole: None,
            is_number: matches!(marks[..], [Mark { symbol: Symbol::Pins(_), .. }]),
            is_separated: false,
            marks,
        }
    }

    fn split_at_slashes(&mut self, book: &Rulebook) {
        if let Some(counts) = slashes::counts(&self.marks) {
            self.marks = counts;
            self.is_separated = true;
        } else {
            self.join_strike(book);
        }
    }

    /// Among frames that are written as counts, `10` is a strike.
    fn join_strike(&mut self, book: &Rulebook) {
        if fields(&self.marks).count() == 1 && spacing::count(&self.marks).symbol == Symbol::Pins(book.rack) {
            self.marks = smallvec![spacing::count(&self.marks)];
        }
    }

    /// A frame with a cell for each ball. `cells` is empty if `row` ends before this frame.
    fn in_cells(cells: &[Slice<'_>], row: Slice<'_>, book: &Rulebook) -> Self {
        let Some(span) = cells.iter().map(|cell| cell.span()).reduce(Span::to) else { return Self::absent(row) };
        let mut frame = Self { span, ..Self::default() };
        for &cell in cells {
            let marks = parse::marks(cell, book.pins);
            if marks.is_empty() {
                frame.empty_cell.get_or_insert(cell.span());
            } else {
                frame.marks.push(spacing::count(&marks));
                frame.hole = frame.empty_cell;
            }
        }
        frame
    }

    fn in_list(list: Slice<'_>, book: &Rulebook) -> Self {
        Self {
            marks: fields(&parse::marks(list, book.pins)).map(spacing::count).collect(),
            span: list.span(),
            ..Self::default()
        }
    }

    /// Adds to the last frame the fill balls that were written as extra frames.
    fn add_fill_balls(&mut self, further: impl Iterator<Item = Self>, book: &'static Rulebook) {
        let mut latest = 0;
        for frame in further {
            match self.marks[latest..] {
                [ball, zero] if is_strike(ball, book) && zero.symbol.is_zero() => self.marks.truncate(latest + 1),
                [] => self.hole = Some(self.span),
                [ball] if latest == 0 && !is_strike(ball, book) => self.hole = Some(self.span),
                _ => {}
            }
            latest = self.marks.len();
            self.marks.extend(frame.marks);
        }
    }

    /// Drops a `-` or `0` that only fills the cell of a ball that was never thrown. A strike may be in either cell.
    fn drop_padding(&mut self, number: u8, book: &'static Rulebook) {
        let is_whole_rack = |mark: Mark| mark.symbol == Symbol::Strike || mark.symbol == Symbol::Pins(book.rack);
        if matches!(self.marks[..], [ball] if is_whole_rack(ball)) && !book.has_fill_balls(number) {
            self.hole = None;
        }
        if !self.marks.last().is_some_and(|last| last.symbol.is_zero()) {
            return;
        }
        let mut lane = Lane::at(number, book);
        let thrown =
            self.marks.iter().take_while(|mark| lane.frame == number && lane.throw(mark.symbol).is_ok()).count();
        let is_padding = |mark: &Mark| mark.symbol.is_zero() && (mark.starts_field || thrown < usize::from(book.balls));
        if lane.frame > number && self.marks[thrown..].iter().all(is_padding) {
            self.marks.truncate(thrown);
        }
    }
}

fn is_strike(first_ball: Mark, book: &'static Rulebook) -> bool {
    Lane::at(1, book).throw(first_ball.symbol).is_ok_and(|ball| ball.kind == BallKind::Strike)
}

fn diagnose<'a>(row: Slice<'a>, frames: &mut [WrittenFrame; FRAMES], rules: Rules, partial: bool) -> Diagnosis<'a> {
    let book = rules.book();
    for (number, frame) in (1..).zip(frames.iter_mut()) {
        frame.drop_padding(number, book);
    }
    let mut diagnosis = Diagnosis::new(row, rules);
    let mut marks = Vec::with_capacity(MOST_BALLS);
    frames.iter().for_each(|frame| marks.extend_from_slice(&frame.marks));
    diagnosis.marks = marks.into();
    let spares = if has(&diagnosis.marks, Symbol::Spare) { Spares::Marked } else { Spares::Counted };
    let begun = frames.iter().rposition(|frame| !frame.marks.is_empty()).map_or(0, |last| last + 1);
    let mut lane = Lane::at(1, book);
    for (number, frame) in (1..).zip(&frames[..begun]) {
        let spares = if frame.is_separated { Spares::Counted } else { spares };
        lane = play(&mut diagnosis, number, frame, spares).unwrap_or_else(|| {
            diagnosis.mark_unscorable_from(number);
            Lane::at(number + 1, book)
        });
        if lane.frame == number && usize::from(number) < begun {
            let gap = if frame.is_number { ShortReason::OneDigit } else { ShortReason::Short };
            diagnosis.errors.push(BowlingError::ShortFrame { frame: number, gap, span: frame.span });
            diagnosis.mark_unscorable_from(number);
        }
    }
    let tens = tens::check(&mut diagnosis, frames.iter().map(|frame| &frame.marks[..]), FrameEnds::Separated);
    diagnosis.is_over = lane.is_over();
    if !lane.is_over() && !partial && tens != Tens::Ambiguous {
        diagnosis.unfinished(&lane, end(&frames[..begun.max(1)], &frames[usize::from(lane.frame) - 1]));
    }
    diagnosis.report_totals_for_marks(frames.iter().map(|frame| frame.span));
    diagnosis
}

/// The span at which an unfinished game stops: the last of the `begun` frames, extended to the empty cell that the
/// `waiting` frame has for the next ball.
fn end(begun: &[WrittenFrame], waiting: &WrittenFrame) -> Span {
    match (begun.last(), waiting.empty_cell) {
        (Some(last), Some(cell)) if !last.marks.is_empty() => span_of(&last.marks).to(cell),
        (last, _) => last.unwrap_or(waiting).span,
    }
}

/// Throws a frame's marks, and gives the lane after them. `None` if the frame has an error.
fn play(diagnosis: &mut Diagnosis<'_>, number: u8, frame: &WrittenFrame, spares: Spares) -> Option<Lane> {
    let marks = &frame.marks[..];
    if marks.is_empty() {
        missing_frame(diagnosis, number, frame.span);
        return None;
    }
    if let Some(unknown) = marks.iter().find(|mark| mark.is_unknown()) {
        diagnosis.unknown_mark(unknown.span);
        return None;
    }
    if let Some(span) = frame.hole {
        diagnosis.errors.push(BowlingError::ShortFrame { frame: number, gap: ShortReason::EmptyCell, span });
        return None;
    }
    let mut lane = Lane::at(number, diagnosis.book());
    for (index, mark) in marks.iter().enumerate() {
        if lane.frame > LAST_FRAME {
            diagnosis.extra_balls(&marks[index..]);
            break;
        }
        if lane.frame > number {
            diagnosis.ball_too_many(number, marks[index - 1], span_of(&marks[index..]));
            return None;
        }
        match lane.throw(mark.symbol) {
            Ok(ball) => diagnosis.keep(ball, marks, index, spares),
            Err(illegal) => {
                diagnosis.illegal_ball(illegal, &lane, marks);
                return None;
            }
        }
    }
    Some(lane)
}

/// Reports an empty frame. Consecutive empty frames are reported as one mistake.
fn missing_frame(diagnosis: &mut Diagnosis<'_>, number: u8, cells: Span) {
    match diagnosis.errors.last_mut() {
        Some(BowlingError::MissingFrame { last, span, .. }) if *last + 1 == number => {
            *last = number;
            *span = span.to(cells);
        }
        _ => diagnosis.errors.push(BowlingError::MissingFrame { frame: number, last: number, span: cells }),
    }
}
