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
#[derive(Clone, Copy, Debug)]
pub(super) struct Rulebook {
    /// The fewest pins that make a strike.
    pub(super) strike_at: u8,
    /// Whether bonuses come from later balls, which is also why the tenth frame has fill balls.
    pub(super) looks_ahead: bool,
}

impl Rules {
    pub(super) fn book(self) -> Rulebook {
        match self {
            Self::TenPin => Rulebook { strike_at: 10, looks_ahead: true },
            Self::CurrentFrame => Rulebook { strike_at: 10, looks_ahead: false },
            Self::NoTap => Rulebook { strike_at: 9, looks_ahead: true },
        }
    }
}
