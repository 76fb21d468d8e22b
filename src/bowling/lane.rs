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
    #[inline]
    pub(super) fn throw(&mut self, symbol: Symbol, split: bool) -> Result<Ball, Fault> {
        let step = self.state.step(symbol, &self.book.steps, self.has_fill_balls());
        step.fault.map_or(Ok(()), Err)?;
        let ball = step.ball.in_frame(self.frame, split);
        self.state = step.next;
        self.frame += u8::from(step.next == State::default());
        Ok(ball)
    }

    /// Throws `marks[from..]` until something stops it. With `whole_fields`, no frame before the tenth spans two fields.
    #[inline]
    pub(super) fn run(
        &mut self,
        marks: &[Mark],
        from: usize,
        whole_fields: bool,
        mut on_ball: impl FnMut(usize, Ball),
    ) -> Stop {
        for (index, mark) in (from..).zip(marks.get(from..).unwrap_or_default()) {
            if self.is_over() {
                return Stop::Over(index);
            }
            if whole_fields && mark.starts_field & (self.thrown() > 0) & (self.frame < LAST_FRAME) {
                return Stop::Fault(index, Fault::Short);
            }
            match self.throw(mark.symbol, mark.split) {
                Ok(ball) => on_ball(index, ball),
                Err(fault) => return Stop::Fault(index, fault),
            }
        }
        Stop::End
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
