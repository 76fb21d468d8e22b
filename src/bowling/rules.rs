use super::rack::{Table, tabulate};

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

/// All that the lane and the scorer need to know about a set of rules.
#[derive(Debug)]
pub(super) struct Rulebook {
    /// The fewest pins that make a strike.
    pub(super) strike_at: u8,
    /// Whether bonuses come from later balls, which is also why the tenth frame has fill balls.
    pub(super) looks_ahead: bool,
    pub(super) steps: Table,
}

impl Rulebook {
    const fn new(strike_at: u8, looks_ahead: bool) -> Self {
        Self { strike_at, looks_ahead, steps: tabulate(strike_at) }
    }
}

impl Rules {
    #[inline]
    pub(super) fn book(self) -> &'static Rulebook {
        static TEN_PIN: Rulebook = Rulebook::new(10, true);
        static CURRENT_FRAME: Rulebook = Rulebook::new(10, false);
        static NO_TAP: Rulebook = Rulebook::new(9, true);
        match self {
            Self::TenPin => &TEN_PIN,
            Self::CurrentFrame => &CURRENT_FRAME,
            Self::NoTap => &NO_TAP,
        }
    }
}
