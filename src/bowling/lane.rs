//! The one state machine that knows which ball may come next.

use super::ast::{Mark, Symbol};
use super::rules::Rulebook;

pub(super) const PINS: u8 = 10;
pub(super) const LAST_FRAME: u8 = 10;

/// A ball that the rules allow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ball {
    pub(super) pins: u8,
    /// From 1.
    pub(super) frame: u8,
    /// Whether it is the first ball at a full rack.
    pub(super) fresh: bool,
    /// Whether it leaves no pin standing.
    pub(super) clears: bool,
    pub(super) split: bool,
    pub(super) foul: bool,
}

impl Ball {
    pub(super) fn is_strike(self) -> bool {
        self.fresh && self.clears
    }

    pub(super) fn is_spare(self) -> bool {
        !self.fresh && self.clears
    }
}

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
    book: Rulebook,
    /// From 1; past the last when the game is over.
    pub(super) frame: u8,
    /// Balls thrown in this frame.
    pub(super) thrown: u8,
    pub(super) standing: u8,
    pub(super) fresh: bool,
    /// Whether this frame has had a strike or a spare.
    pub(super) cleared: bool,
}

impl Lane {
    /// The lane before the first ball of `frame`.
    pub(super) fn at(frame: u8, book: Rulebook) -> Self {
        Self { book, frame, thrown: 0, standing: PINS, fresh: true, cleared: false }
    }

    pub(super) fn is_over(&self) -> bool {
        self.frame > LAST_FRAME
    }

    pub(super) fn has_fill_balls(&self) -> bool {
        self.frame == LAST_FRAME && self.book.looks_ahead
    }

    /// Throws one ball. A fault leaves the lane as it was.
    #[inline]
    pub(super) fn throw(&mut self, symbol: Symbol, split: bool) -> Result<Ball, Fault> {
        let pins = match symbol {
            Symbol::Pins(pins) if pins > self.standing => return Err(Fault::TooManyPins),
            Symbol::Pins(pins) if self.fresh && pins >= self.book.strike_at => PINS,
            Symbol::Pins(pins) => pins,
            Symbol::Strike if self.fresh => PINS,
            Symbol::Strike => return Err(Fault::MisplacedStrike),
            Symbol::Spare if self.fresh => return Err(Fault::MisplacedSpare),
            Symbol::Spare => self.standing,
            Symbol::Foul => 0,
            Symbol::Unknown => return Err(Fault::Unknown),
        };
        let clears = pins == self.standing;
        let ball = Ball { pins, frame: self.frame, fresh: self.fresh, clears, split, foul: symbol == Symbol::Foul };
        self.thrown += 1;
        self.cleared |= clears;
        let frame_is_over = match self.has_fill_balls() {
            true => self.thrown == 2 + u8::from(self.cleared),
            false => clears || self.thrown == 2,
        };
        if frame_is_over {
            *self = Self::at(self.frame + 1, self.book);
        } else {
            self.standing = if clears { PINS } else { self.standing - pins };
            self.fresh = clears;
        }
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
        for (index, mark) in marks.iter().enumerate().skip(from) {
            if self.is_over() {
                return Stop::Over(index);
            }
            if whole_fields && mark.starts_field && self.thrown > 0 && self.frame < LAST_FRAME {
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
        match (self.thrown, self.cleared) {
            (0, _) if self.frame == LAST_FRAME => "lacks frame 10".to_owned(),
            (0, _) => format!("lacks frames {} to 10", self.frame),
            (1, true) => "is two fill balls short".to_owned(),
            (_, true) => "is one fill ball short".to_owned(),
            _ => format!("lacks the second ball of frame {}{later}", self.frame),
        }
    }
}
