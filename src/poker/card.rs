//! The deck.

use std::fmt::{self, Display};

/// Cards in a hand.
pub(super) const HAND: usize = 5;
/// Cards in a deck.
pub(super) const DECK: usize = 52;

/// 2 to 14, with the ace high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(pub(super) u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Suit {
    Spades = 1,
    Hearts,
    Diamonds,
    Clubs,
}

/// One byte, so that a whole hand stays in a register: the rank, and above it the suit from 1, or 0 for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Card(u8);

impl Rank {
    pub(super) const TEN: Self = Self(10);
    pub(super) const JACK: Self = Self(11);
    pub(super) const QUEEN: Self = Self(12);
    pub(super) const KING: Self = Self(13);
    pub(super) const ACE: Self = Self(14);

    pub(super) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (2..=Self::ACE.0).map(Self)
    }

    fn spelled(self, names: [&'static str; 13]) -> &'static str {
        names[usize::from(self.0) - 2]
    }

    pub(super) fn symbol(self) -> &'static str {
        self.spelled(["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"])
    }

    #[cfg(feature = "cli")]
    pub(super) fn french(self) -> &'static str {
        self.spelled(["2", "3", "4", "5", "6", "7", "8", "9", "10", "valet", "dame", "roi", "as"])
    }

    pub(super) fn name(self) -> &'static str {
        self.spelled([
            "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace",
        ])
    }

    pub(super) fn plural(self) -> String {
        format!("{}{}", self.name(), if self.0 == 6 { "es" } else { "s" })
    }
}

impl Suit {
    pub(super) const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];
}

impl Card {
    const RANK_BITS: u8 = 0b1111;

    #[inline]
    pub(super) fn new(rank: Rank, suit: Option<Suit>) -> Self {
        Self(rank.0 | suit.map_or(0, |suit| suit as u8) << 4)
    }

    pub(super) fn rank(self) -> Rank {
        Rank(self.0 & Self::RANK_BITS)
    }

    /// Its own bit in a set of cards with suits: sixteen for each suit, of which its rank is one.
    pub(super) fn bit(self) -> u64 {
        if self.has_suit() { 1 << (self.0 - (1 << 4)) } else { 0 }
    }

    /// 0 for none.
    pub(super) fn suit(self) -> u8 {
        self.0 >> 4
    }

    pub(super) fn has_suit(self) -> bool {
        self.suit() != 0
    }

    pub(super) fn suit_symbol(self) -> &'static str {
        ["", "♠", "♥", "♦", "♣"][usize::from(self.suit())]
    }
}

impl Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank().symbol(), self.suit_symbol())
    }
}
