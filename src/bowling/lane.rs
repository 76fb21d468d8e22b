//! The state machine that decides which ball may come next. No other code decides this.

use super::ast::Spacing;
use super::ast::{Letter, Mark, Symbol};
use super::rules::{BALLS_WITH_BONUS, LAST_FRAME, Pins, Rulebook};

/// A ball that the rules allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ball {
    /// From 1.
    pub(super) frame: u8,
    pub(super) pins: u8,
    pub(super) kind: BallKind,
    pub(super) call: Option<BallNote>,
}

/// What a ball did to its rack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum BallKind {
    Strike,
    Spare,
    /// The first ball at a full rack, when it is not a strike.
    First,
    /// A ball at the pins that an earlier ball left, when it is not a spare.
    Later,
}

/// What the scorer noted about a ball, besides its pins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum BallNote {
    Foul,
    Split,
    Letter(Letter),
}

impl Ball {
    pub(super) fn earns_bonus(self) -> bool {
        matches!(self.kind, BallKind::Strike | BallKind::Spare)
    }

    pub(super) fn is_at_full_rack(self) -> bool {
        matches!(self.kind, BallKind::Strike | BallKind::First)
    }
}

/// Why a mark cannot be the next ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Illegal {
    UnknownMark,
    TooManyPins(u8),
    /// No set of the standing pins is worth this.
    NoSuchPins(u8),
    MisplacedLetter(Letter),
    /// A foul in five-pin, whose penalty is not part of any frame.
    Foul,
    MisplacedSpare,
    MisplacedStrike,
    /// A new frame begins before this one is over.
    ShortFrame,
}

/// Why [`Lane::run`] stopped, and at which mark's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LaneStop {
    /// Every mark was thrown.
    End,
    /// The game was over before this mark.
    Over(usize),
    Illegal(usize, Illegal),
}

/// The state of a game between two balls: the current frame, and the pins that are standing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lane {
    pub(super) book: &'static Rulebook,
    /// From 1; past the last when the game is over.
    pub(super) frame: u8,
    /// Balls thrown in this frame.
    pub(super) thrown: u8,
    /// Balls thrown since the pins were set up.
    pub(super) thrown_at_rack: u8,
    pub(super) standing: u8,
    /// What the last ball at this rack knocked down.
    last_pins: u8,
    /// Whether a strike or a spare has made this frame longer.
    pub(super) is_filling: bool,
}

impl Lane {
    /// The lane before the first ball of `frame`.
    pub(super) fn at(frame: u8, book: &'static Rulebook) -> Self {
        Self { book, frame, thrown: 0, thrown_at_rack: 0, standing: book.rack, last_pins: 0, is_filling: false }
    }

    pub(super) fn is_over(&self) -> bool {
        self.frame > LAST_FRAME
    }

    /// Throws one ball. An illegal one leaves the lane as it was.
    #[inline(always)]
    pub(super) fn throw(&mut self, symbol: Symbol) -> Result<Ball, Illegal> {
        let pins = self.pins(symbol)?;
        let kind = match (self.thrown_at_rack, pins == self.standing) {
            (0, true) => BallKind::Strike,
            (0, false) => BallKind::First,
            (1, true) => BallKind::Spare,
            _ => BallKind::Later,
        };
        let call = match symbol {
            Symbol::Foul => Some(BallNote::Foul),
            Symbol::Split(_) => Some(BallNote::Split),
            Symbol::Letter(letter) => Some(BallNote::Letter(letter)),
            _ => None,
        };
        let ball = Ball { frame: self.frame, pins, kind, call };
        self.advance(ball);
        Ok(ball)
    }

    /// How many pins `symbol` knocks down as the next ball.
    fn pins(&self, symbol: Symbol) -> Result<u8, Illegal> {
        let is_first = self.thrown_at_rack == 0;
        match symbol {
            Symbol::Strike if is_first || self.may_end_with_x() => Ok(self.standing),
            Symbol::Strike => Err(Illegal::MisplacedStrike),
            Symbol::Spare if self.thrown_at_rack == 1 => Ok(self.standing),
            Symbol::Spare => Err(Illegal::MisplacedSpare),
            Symbol::Foul if self.book.pins == Pins::Five => Err(Illegal::Foul),
            Symbol::Miss | Symbol::Gutter | Symbol::Foul => Ok(0),
            Symbol::Letter(letter) if is_first => Ok(letter.pins()),
            Symbol::Letter(letter) => Err(Illegal::MisplacedLetter(letter)),
            Symbol::Pins(pins) | Symbol::Split(pins) => self.count(pins),
            Symbol::Unknown => Err(Illegal::UnknownMark),
        }
    }

    /// Whether a third ball that clears the rack may be written `X`. If all ten pins fall on it, there is no other
    /// mark.
    fn may_end_with_x(&self) -> bool {
        self.thrown_at_rack == 2 && (self.book.allows_x_on_third_ball || self.standing == self.book.rack)
    }

    /// How many pins the next ball knocks down, if it is written as the number `pins`.
    fn count(&self, pins: u8) -> Result<u8, Illegal> {
        if pins > self.standing {
            Err(Illegal::TooManyPins(pins))
        } else if self.book.pins != Pins::Ten && !self.can_make(pins) {
            Err(Illegal::NoSuchPins(pins))
        } else if self.thrown_at_rack == 0 && pins >= self.book.strike_at {
            Ok(self.standing)
        } else {
            Ok(pins)
        }
    }

    /// Whether some of the standing pins are worth `pins`.
    fn can_make(self, pins: u8) -> bool {
        let before_last = self.book.rack - self.standing - self.last_pins;
        self.book.pins.can_make([before_last, self.last_pins, pins])
    }

    /// Every count that the next ball can knock down, in increasing order.
    pub(super) fn possible_counts(&self) -> Vec<u8> {
        (0..=self.standing).filter(|&pins| self.count(pins) == Ok(pins)).collect()
    }

    /// Moves past a ball that is legal here.
    pub(super) fn advance(&mut self, ball: Ball) {
        self.thrown += 1;
        self.thrown_at_rack += 1;
        self.standing -= ball.pins;
        self.last_pins = ball.pins;
        if self.book.has_fill_balls(self.frame) && ball.earns_bonus() {
            self.is_filling = true;
            self.thrown_at_rack = 0;
            self.standing = self.book.rack;
            self.last_pins = 0;
        }
        let balls_allowed = if self.is_filling { BALLS_WITH_BONUS } else { self.book.balls };
        if self.standing == 0 || self.thrown == balls_allowed {
            *self = Self::at(self.frame + 1, self.book);
        }
    }

    /// Throws `marks` from the one at `first` until something stops it, and gives `on_ball` each ball with its index.
    pub(super) fn run(
        &mut self,
        marks: &[Mark],
        first: usize,
        spacing: Spacing,
        mut on_ball: impl FnMut(usize, Ball),
    ) -> LaneStop {
        // Work on a copy, which the compiler can keep in registers.
        let mut lane = *self;
        let mut index = first;
        let stop = loop {
            let Some(mark) = marks.get(index) else { break LaneStop::End };
            if lane.is_over() {
                break LaneStop::Over(index);
            }
            let must_stay_whole = spacing == Spacing::Frames && lane.frame < LAST_FRAME;
            if must_stay_whole && lane.thrown > 0 && mark.starts_field {
                break LaneStop::Illegal(index, Illegal::ShortFrame);
            }
            match lane.throw(mark.symbol) {
                Ok(ball) => on_ball(index, ball),
                Err(illegal) => break LaneStop::Illegal(index, illegal),
            }
            index += 1;
        };
        *self = lane;
        stop
    }
}

#[cfg(test)]
mod tests {
    use super::Symbol::{Pins, Spare, Strike};
    use super::*;
    use crate::bowling::rules::Rules;

    /// The kinds of the balls, which must make exactly one frame.
    fn frame(number: u8, book: &'static Rulebook, symbols: &[Symbol]) -> Result<Vec<BallKind>, Illegal> {
        let mut lane = Lane::at(number, book);
        let kinds = symbols.iter().map(|&symbol| Ok(lane.throw(symbol)?.kind)).collect::<Result<_, _>>()?;
        assert_eq!((lane.frame, lane.thrown), (number + 1, 0));
        Ok(kinds)
    }

    #[test]
    fn the_last_frame_sets_the_pins_up_again() {
        let book = Rules::TenPin.book();
        assert_eq!(
            frame(10, book, &[Strike, Pins(7), Spare]),
            Ok(vec![BallKind::Strike, BallKind::First, BallKind::Spare])
        );
        assert_eq!(frame(10, book, &[Pins(7), Pins(2)]), Ok(vec![BallKind::First, BallKind::Later]));
        assert_eq!(frame(10, book, &[Strike, Pins(7), Pins(4)]), Err(Illegal::TooManyPins(4)));
        assert_eq!(frame(10, book, &[Strike, Strike, Spare]), Err(Illegal::MisplacedSpare));
    }

    #[test]
    fn the_rulebook_sets_the_balls_and_the_rack() {
        let book = Rules::FivePin.book();
        assert_eq!(frame(1, book, &[Pins(13), Pins(2)]), Ok(vec![BallKind::First, BallKind::Spare]));
        assert_eq!(
            frame(10, book, &[Pins(10), Pins(3), Pins(2)]),
            Ok(vec![BallKind::First, BallKind::Later, BallKind::Later])
        );
    }
}
