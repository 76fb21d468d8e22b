//! The rulebook: all that differs between one kind of bowling and another.

use std::fmt::{self, Display};

use serde::Serialize;

/// Frames in a game.
pub(crate) const FRAMES: usize = 10;
/// The number of the last frame.
pub(super) const LAST_FRAME: u8 = FRAMES as u8;
/// The number of balls in a strike plus its two bonus balls, or in a spare plus its one.
pub(super) const BALLS_WITH_BONUS: u8 = 3;
/// The number of balls in the longest game under any of the rulebooks.
pub(super) const MOST_BALLS: usize = 30;

/// A set of bowling rules. It displays in lower case with hyphens, such as `ten-pin`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rules {
    /// A spare earns the next ball, and a strike the next two.
    #[default]
    TenPin,
    /// A strike is 30, a spare 10 plus its first ball, and there are no fill balls.
    CurrentFrame,
    /// Ten-pin, where 9 on a full rack's first ball is a strike.
    NoTap,
    /// Three balls a frame. Ten pins in three balls earn no bonus, and the third may then be written `X`.
    Candlepin,
    /// Three balls a frame. Ten pins in three balls earn no bonus.
    Duckpin,
    /// Three balls a frame, at five pins that are worth 15.
    FivePin,
}

/// The numbers and settings that define one kind of bowling.
#[derive(Debug)]
pub(super) struct Rulebook {
    /// The balls that a frame allows for clearing the rack.
    pub(super) balls: u8,
    /// What a full rack is worth.
    pub(super) rack: u8,
    /// The least that a first ball must knock down to be a strike.
    pub(super) strike_at: u8,
    pub(super) bonus: Bonus,
    pub(super) pins: Pins,
    /// Whether `X` on a third ball means that the rest fell.
    pub(super) allows_x_on_third_ball: bool,
}

/// What the pins are worth, which also decides how balls are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pins {
    /// Ten pins, worth one each.
    Ten,
    /// [`FIVE_PINS`]. The common first balls have letters, and a foul is a penalty on the whole game.
    Five,
}

/// What each pin of five-pin is worth, from left to right.
pub(super) const FIVE_PINS: [u8; 5] = [2, 3, 5, 3, 2];

/// What a strike or a spare earns on top of the rack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bonus {
    /// A strike earns the next two balls and a spare the next one. The last frame has fill balls for that.
    NextBalls,
    /// A strike earns two more racks, and a spare its own first ball.
    WithinFrame,
}

const TEN_PIN: Rulebook = Rulebook {
    balls: 2,
    rack: 10,
    strike_at: 10,
    bonus: Bonus::NextBalls,
    pins: Pins::Ten,
    allows_x_on_third_ball: false,
};
const DUCKPIN: Rulebook = Rulebook { balls: 3, ..TEN_PIN };

impl Rules {
    pub(crate) const ALL: [Self; 6] =
        [Self::TenPin, Self::CurrentFrame, Self::NoTap, Self::Candlepin, Self::Duckpin, Self::FivePin];

    pub(super) fn book(self) -> &'static Rulebook {
        match self {
            Self::TenPin => &TEN_PIN,
            Self::CurrentFrame => &Rulebook { bonus: Bonus::WithinFrame, ..TEN_PIN },
            Self::NoTap => &Rulebook { strike_at: 9, ..TEN_PIN },
            Self::Candlepin => &Rulebook { allows_x_on_third_ball: true, ..DUCKPIN },
            Self::Duckpin => &DUCKPIN,
            Self::FivePin => &Rulebook { rack: 15, strike_at: 15, pins: Pins::Five, ..DUCKPIN },
        }
    }

    /// Its name, as `--rules` spells it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::TenPin => "ten-pin",
            Self::CurrentFrame => "current-frame",
            Self::NoTap => "no-tap",
            Self::Candlepin => "candlepin",
            Self::Duckpin => "duckpin",
            Self::FivePin => "five-pin",
        }
    }

    /// The score of a game of strikes.
    pub(crate) fn perfect(self) -> u64 {
        u64::from(self.book().rack) * u64::from(BALLS_WITH_BONUS) * u64::from(LAST_FRAME)
    }
}

impl Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Pins {
    /// Whether the balls at one rack can knock down these counts, whose sum is no more than the rack.
    pub(super) fn can_make(self, counts: [u8; 3]) -> bool {
        self == Self::Ten || can_share(&FIVE_PINS, counts)
    }
}

/// Whether `pins` can be divided among the balls to give `counts`. Each pin falls to one ball, or stays standing.
fn can_share(pins: &[u8], counts: [u8; 3]) -> bool {
    let (wanted, standing) = (counts.iter().sum::<u8>(), pins.iter().sum::<u8>());
    let Some((&pin, others)) = pins.split_first().filter(|_| (1..=standing).contains(&wanted)) else {
        return wanted == 0;
    };
    let falls_to = |ball: usize| {
        let mut rest = counts;
        rest[ball] -= pin;
        can_share(others, rest)
    };
    (0..counts.len()).filter(|&ball| counts[ball] >= pin).any(falls_to) || can_share(others, counts)
}

impl Rulebook {
    /// Whether a strike or a spare in `frame` is followed by more balls in that frame.
    pub(super) fn has_fill_balls(&self, frame: u8) -> bool {
        frame == LAST_FRAME && self.bonus == Bonus::NextBalls
    }

    /// Whether a strike may leave pins standing.
    pub(super) fn is_no_tap(&self) -> bool {
        self.strike_at < self.rack
    }
}

/// The most balls that a frame can have. Frames count from 1.
pub(crate) fn most_balls(frame: usize, rules: Rules) -> usize {
    let book = rules.book();
    let has_fill_balls = u8::try_from(frame).is_ok_and(|frame| book.has_fill_balls(frame));
    usize::from(if has_fill_balls { BALLS_WITH_BONUS } else { book.balls })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_fits() {
        let longest = |rules| (1..=FRAMES).map(|frame| most_balls(frame, rules)).sum::<usize>();
        assert_eq!(Rules::ALL.map(longest), [21, 20, 21, MOST_BALLS, MOST_BALLS, MOST_BALLS]);
    }

    #[test]
    fn five_pins_make_only_some_counts() {
        let after = |first| (0..=15 - first).filter(|&next| !Pins::Five.can_make([first, next, 0])).collect::<Vec<_>>();
        assert_eq!(after(0), [1, 14]);
        assert_eq!(after(5), [1, 9]);
        assert_eq!(after(11), [1, 3]);
    }
}
