/// A ball that the rules allow, in two bytes: a script may hold millions of games.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ball {
    /// From 1.
    pub(super) frame: u8,
    /// The pins, and a bit for each fact below.
    facts: u8,
}

const PINS: u8 = 0b1111;
const FRESH: u8 = 1 << 4;
const CLEARS: u8 = 1 << 5;
const FOUL: u8 = 1 << 6;
const SPLIT: u8 = 1 << 7;

impl Ball {
    pub(super) const fn new(pins: u8, fresh: bool, clears: bool, foul: bool) -> Self {
        Self { frame: 0, facts: pins | (FRESH * fresh as u8) | (CLEARS * clears as u8) | (FOUL * foul as u8) }
    }

    pub(super) fn in_frame(self, frame: u8, split: bool) -> Self {
        Self { frame, facts: self.facts | (SPLIT * u8::from(split)) }
    }

    pub(super) fn pins(self) -> u8 {
        self.facts & PINS
    }

    /// Whether it is the first ball at a full rack.
    pub(super) fn is_fresh(self) -> bool {
        self.facts & FRESH != 0
    }

    /// Whether it leaves no pin standing.
    pub(super) fn clears(self) -> bool {
        self.facts & CLEARS != 0
    }

    pub(super) fn is_strike(self) -> bool {
        self.facts & (FRESH | CLEARS) == FRESH | CLEARS
    }

    pub(super) fn is_spare(self) -> bool {
        self.facts & (FRESH | CLEARS) == CLEARS
    }

    pub(super) fn is_foul(self) -> bool {
        self.facts & FOUL != 0
    }

    pub(super) fn is_split(self) -> bool {
        self.facts & SPLIT != 0
    }
}
