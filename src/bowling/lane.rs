//! The one state machine that knows which ball may come next.

use super::ast::{Mark, Symbol};
use super::ball::Ball;
use super::rack::State;
use super::rules::Rulebook;

pub(super) const PINS: u8 = 10;
pub(super) const LAST_FRAME: u8 = 10;

/// Why a mark cannot be the next ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Unknown,
    TooManyPins,
    MisplacedSpare,
    MisplacedStrike,
    /// A new frame begins before this one is over.
    Short,
}

/// Where a run of marks stopped, by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// Every mark was thrown.
    End,
    /// The game was over before this mark.
    Over(usize),
    Fault(usize, Fault),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lane {
    book: &'static Rulebook,
    /// From 1; past the last when the game is over.
    pub(super) frame: u8,
    state: State,
}

impl Lane {
    /// The lane before the first ball of `frame`.
    pub(super) fn at(frame: u8, book: &'static Rulebook) -> Self {
        Self { book, frame, state: State::default() }
    }

    pub(super) fn is_over(&self) -> bool {
        self.frame > LAST_FRAME
    }

    pub(super) fn has_fill_balls(&self) -> bool {
        (self.frame == LAST_FRAME) & self.book.looks_ahead
    }

    /// Balls thrown in this frame.
    pub(super) fn thrown(&self) -> u8 {
        self.state.rack().thrown
    }

    pub(super) fn standing(&self) -> u8 {
        self.state.rack().standing
    }

    /// Throws one ball. A fault leaves the lane as it was.
    pub(super) fn throw(&mut self, symbol: Symbol, split: bool) -> Result<Ball, Fault> {
        self.step(symbol, split, self.has_fill_balls())
    }

    #[inline(always)]
    fn step(&mut self, symbol: Symbol, split: bool, has_fill_balls: bool) -> Result<Ball, Fault> {
        let step = self.state.step(symbol, &self.book.steps, has_fill_balls);
        step.fault.map_or(Ok(()), Err)?;
        let ball = step.ball.in_frame(self.frame, split);
        self.state = step.next;
        self.frame += u8::from(step.next == State::default());
        Ok(ball)
    }

    /// Throws `marks`, each with its index, until something stops it. With `whole_fields`, no frame before the tenth
    /// spans two fields.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        mut marks: impl Iterator<Item = (usize, Mark)>,
        whole_fields: bool,
        mut on_ball: impl FnMut(usize, Mark, Ball),
    ) -> Stop {
        // The tenth has a loop of its own, so that a look-up need not wait for the frame's number.
        for is_tenth in [false, true] {
            while self.frame < LAST_FRAME + u8::from(is_tenth) {
                let Some((index, mark)) = marks.next() else { return Stop::End };
                if whole_fields && !is_tenth && mark.starts_field & (self.thrown() > 0) {
                    return Stop::Fault(index, Fault::Short);
                }
                match self.step(mark.symbol, mark.split, is_tenth && self.book.looks_ahead) {
                    Ok(ball) => on_ball(index, mark, ball),
                    Err(fault) => return Stop::Fault(index, fault),
                }
            }
        }
        marks.next().map_or(Stop::End, |(index, _)| Stop::Over(index))
    }

    /// Says of the game which balls it still lacks.
    pub(super) fn missing(&self) -> String {
        let later = match LAST_FRAME - self.frame {
            0 => String::new(),
            1 => " and frame 10".to_owned(),
            _ => format!(" and frames {} to 10", self.frame + 1),
        };
        match (self.thrown(), self.state.rack().cleared) {
            (0, _) if self.frame == LAST_FRAME => "lacks frame 10".to_owned(),
            (0, _) => format!("lacks frames {} to 10", self.frame),
            (1, true) => "is two fill balls short".to_owned(),
            (_, true) => "is one fill ball short".to_owned(),
            _ => format!("lacks the second ball of frame {}{later}", self.frame),
        }
    }
}
