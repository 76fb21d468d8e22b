//! A game written as one piece of text, where the ends of frames are found only by playing the balls.

use super::ast::Spacing;
use super::ast::{Mark, Rolls, Symbol, fields, has, span_of};
use super::diagnose::{Diagnosis, Spares};
use super::error::BowlingError;
use super::lane::{Illegal, Lane, LaneStop};
use super::recover::{Recovery, Resume};
use super::rules::{BALLS_WITH_BONUS, FRAMES, LAST_FRAME, Rules};
use super::tens::{self, FrameEnds, Tens};

/// At most this many unknown marks are reported in one frame, since more would not help.
const UNKNOWN_MARKS_SHOWN: usize = 3;

/// Bowls a line of marks or pin counts. With `partial`, a game may stop early.
pub(super) fn diagnose(Rolls { source, marks, spacing }: Rolls<'_>, rules: Rules, partial: bool) -> Diagnosis<'_> {
    let mut diagnosis = Diagnosis::new(source, rules);
    let mut line = LinePlayer { diagnosis: &mut diagnosis, marks: &marks, spacing, are_balls_countable: true };
    let (lane, stop) = line.play();
    line.check_tens();
    line.check_end(&lane, stop, partial);
    diagnosis.report_totals_for_marks(fields(&marks).map(span_of));
    diagnosis.is_over = lane.is_over();
    diagnosis.marks = marks;
    diagnosis
}

/// Plays the marks of one line, and records each mistake in the diagnosis.
struct LinePlayer<'l, 'a> {
    diagnosis: &'l mut Diagnosis<'a>,
    marks: &'l [Mark],
    spacing: Spacing,
    /// False after a mistake that may hide any number of balls. Missing or extra balls at the end are then not
    /// reported.
    are_balls_countable: bool,
}

impl LinePlayer<'_, '_> {
    /// Throws the marks until they or the game end, recovering after each illegal one.
    fn play(&mut self) -> (Lane, LaneStop) {
        let Self { marks, spacing, .. } = *self;
        let book = self.diagnosis.book();
        let is_counted = spacing == Spacing::Counts && !has(marks, Symbol::Spare);
        let spares = if is_counted { Spares::Counted } else { Spares::Marked };
        let mut recovery = Recovery::new(marks, book, spacing);
        let mut from = Resume { index: 0, frame: 1 };
        loop {
            let mut lane = Lane::at(from.frame, book);
            let keep = |index, ball| self.diagnosis.keep(ball, marks, index, spares);
            let stop = lane.run(marks, from.index, spacing, keep);
            let LaneStop::Illegal(index, illegal) = stop else { return (lane, stop) };
            from = recovery.after(&lane, index, illegal);
            self.bad_frame(&lane, index, illegal, from);
        }
    }

    /// Reports the frame that has the illegal mark at `index`. The frame ends where reading resumes.
    fn bad_frame(&mut self, lane: &Lane, index: usize, illegal: Illegal, resume: Resume) {
        let marks = self.marks;
        let start = index - usize::from(lane.thrown);
        let is_short = illegal == Illegal::ShortFrame;
        let frame = &marks[start..resume.index.max(if is_short { index } else { index + 1 })];
        let is_left_over = is_short && resume.frame == lane.frame && !marks[start].starts_field;
        if is_left_over {
            self.diagnosis.ball_too_many(lane.frame - 1, marks[start - 1], span_of(frame));
        } else if !frame.iter().any(Mark::is_unknown) {
            self.diagnosis.illegal_ball(illegal, lane, frame);
        }
        for mark in marks[start..resume.index].iter().filter(|mark| mark.is_unknown()).take(UNKNOWN_MARKS_SHOWN) {
            self.diagnosis.unknown_mark(mark.span);
            let is_one_character = self.diagnosis.source.at(mark.span).text.chars().nth(1).is_none();
            self.are_balls_countable &= self.spacing == Spacing::Frames && is_one_character;
        }
        self.diagnosis.mark_unscorable_from(lane.frame);
    }

    fn check_tens(&mut self) {
        let trust = match self.spacing {
            _ if !has(self.marks, Symbol::Pins(0)) => Tens::Clear,
            Spacing::Frames => tens::check(self.diagnosis, fields(self.marks), FrameEnds::Separated),
            Spacing::Balls if !self.diagnosis.is_damaged => {
                let game = self.diagnosis.game.clone();
                let frames = game.by_frame().map(|frame| &self.marks[frame.range()]);
                tens::check(self.diagnosis, frames, FrameEnds::RunTogether)
            }
            Spacing::Balls | Spacing::Counts => Tens::Clear,
        };
        self.are_balls_countable &= trust != Tens::Ambiguous;
    }

    fn check_end(&mut self, lane: &Lane, stop: LaneStop, partial: bool) {
        if !self.are_balls_countable {
            return;
        }
        if let LaneStop::Over(index) = stop {
            self.diagnosis.extra_balls(&self.marks[index..]);
        } else if lane.is_over() {
            self.check_last_field();
        } else if !partial {
            let last = self.marks.last().map_or(self.diagnosis.source.span(), |mark| mark.span);
            self.diagnosis.unfinished(lane, last);
        }
    }

    /// Warns if there are only nine fields and the last, such as `X81`, is read as two frames. That is a whole game,
    /// but it is more likely that a frame was left out.
    fn check_last_field(&mut self) {
        if self.spacing != Spacing::Frames
            || self.diagnosis.is_damaged
            || !self.diagnosis.book().has_fill_balls(LAST_FRAME)
        {
            return;
        }
        let last = &self.marks[self.marks.iter().rposition(|mark| mark.starts_field).unwrap_or(0)..];
        let first_ball = self.diagnosis.game.balls[self.marks.len() - last.len()];
        let ends_two_frames = last.len() == usize::from(BALLS_WITH_BONUS) && first_ball.frame < LAST_FRAME;
        if ends_two_frames && fields(self.marks).count() == FRAMES - 1 {
            self.diagnosis.errors.push(BowlingError::NineFields { span: span_of(last) });
        }
    }
}
