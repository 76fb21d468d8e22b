//! The rules within one frame, and the table that the compiler makes of them.
//!
//! [`Rack::throw`] is written to be read. Run for each ball, its branches would be mispredicted half the time, so
//! it is evaluated once for every state and mark at compile time, and the [`Lane`](super::lane::Lane) looks it up.

use super::ast::Symbol;
use super::ball::Ball;
use super::lane::{Fault, PINS};

/// How a frame stands before a ball.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rack {
    /// Balls thrown in this frame.
    pub(super) thrown: u8,
    pub(super) standing: u8,
    /// Whether no ball has been thrown at these pins.
    fresh: bool,
    /// Whether this frame has had a strike or a spare.
    pub(super) cleared: bool,
}

/// A [`Rack`] as one byte, which indexes the table. Zero is the start of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct State(u8);

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) ball: Ball,
    pub(super) next: State,
    pub(super) fault: Option<Fault>,
}

/// For frames without and with fill balls: each state's step for each symbol.
pub(super) type Table = [[[Step; 16]; 256]; 2];

impl State {
    pub(super) const fn rack(self) -> Rack {
        let Self(bits) = self;
        let fresh = bits & 1 << 4 == 0;
        Rack { standing: PINS.saturating_sub(bits & 0b1111), fresh, cleared: bits & 1 << 5 != 0, thrown: bits >> 6 }
    }

    const fn of(rack: Rack) -> Self {
        Self((PINS - rack.standing) | (!rack.fresh as u8) << 4 | (rack.cleared as u8) << 5 | rack.thrown << 6)
    }

    #[inline]
    pub(super) fn step(self, symbol: Symbol, table: &Table, has_fill_balls: bool) -> Step {
        table[usize::from(has_fill_balls)][usize::from(self.0)][usize::from(symbol.0 % 16)]
    }
}

impl Rack {
    /// The ball that `symbol` stands for, and the state after it. `strike_at` pins on a full rack are a strike.
    const fn throw(self, symbol: Symbol, strike_at: u8, has_fill_balls: bool) -> Result<(Ball, State), Fault> {
        let pins = match symbol {
            Symbol::STRIKE if self.fresh => self.standing,
            Symbol::STRIKE => return Err(Fault::MisplacedStrike),
            Symbol::SPARE if self.fresh => return Err(Fault::MisplacedSpare),
            Symbol::SPARE => self.standing,
            Symbol::FOUL => 0,
            Symbol::UNKNOWN => return Err(Fault::Unknown),
            Symbol(pins) if pins > self.standing => return Err(Fault::TooManyPins),
            Symbol(pins) if self.fresh && pins >= strike_at => self.standing,
            Symbol(pins) => pins,
        };
        let clears = pins == self.standing;
        let ball = Ball::new(pins, self.fresh, clears, matches!(symbol, Symbol::FOUL));
        let (thrown, cleared) = (self.thrown + 1, self.cleared || clears);
        let is_over = if has_fill_balls { thrown >= 2 + cleared as u8 } else { clears || thrown >= 2 };
        let standing = if clears { PINS } else { self.standing - pins };
        Ok((ball, if is_over { State(0) } else { State::of(Self { thrown, standing, fresh: clears, cleared }) }))
    }
}

pub(super) const fn tabulate(strike_at: u8) -> Table {
    let refused = Step { ball: Ball::new(0, false, false, false), next: State(0), fault: None };
    let mut table = [[[refused; 16]; 256]; 2];
    let mut cell = 0;
    while cell < 2 * 256 * 16 {
        let (fill, state, symbol) = (cell >> 12, cell >> 4 & 0xff, cell & 0xf);
        table[fill][state][symbol] = match State(state as u8).rack().throw(Symbol(symbol as u8), strike_at, fill == 1) {
            Ok((ball, next)) => Step { ball, next, fault: None },
            Err(fault) => Step { fault: Some(fault), ..refused },
        };
        cell += 1;
    }
    table
}
