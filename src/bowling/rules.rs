//! The rulebook: all that differs between one kind of bowling and another.

/// Frames in a game.
pub(crate) const FRAMES: usize = 10;
/// The number of the last frame.
pub(super) const LAST_FRAME: u8 = FRAMES as u8;
/// A strike and the two balls that it earns, or a spare and its one, come to this many balls.
pub(super) const BALLS_WITH_BONUS: u8 = 3;
/// The balls of the longest game under any of the rulebooks.
pub(super) const MOST_BALLS: usize = 21;

/// A set of bowling rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// A spare earns the next ball, and a strike the next two.
    #[default]
    TenPin,
    /// A strike is 30, a spare 10 plus its first ball, and there are no fill balls.
    CurrentFrame,
    /// Ten-pin, where 9 on a full rack's first ball is a strike.
    NoTap,
}

#[derive(Debug)]
pub(super) struct Rulebook {
    /// The balls that a frame allows for clearing the rack.
    pub(super) balls: u8,
    /// What a full rack is worth.
    pub(super) rack: u8,
    /// The least that a first ball must knock down to be a strike.
    pub(super) strike_at: u8,
    pub(super) bonus: Bonus,
}

/// What a strike or a spare earns on top of the rack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bonus {
    /// A strike earns the next two balls and a spare the next one. The last frame has fill balls for that.
    NextBalls,
    /// A strike earns two more racks, and a spare its own first ball.
    WithinFrame,
}

const TEN_PIN: Rulebook = Rulebook { balls: 2, rack: 10, strike_at: 10, bonus: Bonus::NextBalls };

impl Rules {
    pub(super) fn book(self) -> &'static Rulebook {
        match self {
            Self::TenPin => &TEN_PIN,
            Self::CurrentFrame => &Rulebook { bonus: Bonus::WithinFrame, ..TEN_PIN },
            Self::NoTap => &Rulebook { strike_at: 9, ..TEN_PIN },
        }
    }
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

    /// The score of a game of strikes.
    pub(super) fn perfect(&self) -> u64 {
        u64::from(self.rack) * u64::from(BALLS_WITH_BONUS) * u64::from(LAST_FRAME)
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
        assert_eq!([Rules::TenPin, Rules::NoTap, Rules::CurrentFrame].map(longest), [MOST_BALLS, MOST_BALLS, 20]);
    }
}
