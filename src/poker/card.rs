//! The deck.

use std::fmt::{self, Debug, Display};

use serde::{Serialize, Serializer};

/// Cards in a hand.
pub(crate) const HAND: usize = 5;
/// Cards in a deck.
pub(super) const DECK: usize = 52;

/// A card's rank, with the ace high. It displays as `7`, `10` or `K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(pub(super) u8);

/// A card's suit. It displays as its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suit {
    /// ♠
    Spades = 1,
    /// ♥
    Hearts,
    /// ♦
    Diamonds,
    /// ♣
    Clubs,
}

/// A rank, and a suit if one was written. It displays as `K` or `K♠`.
// One byte, so that a whole hand fits in a register. The low four bits are the rank, and the rest are the suit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card(u8);

impl Rank {
    /// `2`
    pub const TWO: Self = Self(2);
    /// `3`
    pub const THREE: Self = Self(3);
    /// `4`
    pub const FOUR: Self = Self(4);
    /// `5`
    pub const FIVE: Self = Self(5);
    /// `6`
    pub const SIX: Self = Self(6);
    /// `7`
    pub const SEVEN: Self = Self(7);
    /// `8`
    pub const EIGHT: Self = Self(8);
    /// `9`
    pub const NINE: Self = Self(9);
    /// `10`
    pub const TEN: Self = Self(10);
    /// `J`
    pub const JACK: Self = Self(11);
    /// `Q`
    pub const QUEEN: Self = Self(12);
    /// `K`
    pub const KING: Self = Self(13);
    /// `A`
    pub const ACE: Self = Self(14);

    /// From 2 to 14.
    pub fn value(self) -> u8 {
        self.0
    }

    /// All thirteen, from the lowest.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (2..=Self::ACE.0).map(Self)
    }

    fn spelled(self, names: [&'static str; 13]) -> &'static str {
        names[usize::from(self.0) - 2]
    }

    pub(super) fn symbol(self) -> &'static str {
        self.spelled(["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"])
    }

    pub(crate) fn french(self) -> &'static str {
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
    /// All four.
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];
}

impl Card {
    const RANK_BITS: u8 = 0b1111;

    /// The card of this rank and suit.
    pub fn new(rank: Rank, suit: Option<Suit>) -> Self {
        Self(rank.0 | suit.map_or(0, |suit| suit as u8) << 4)
    }

    /// Its rank.
    pub fn rank(self) -> Rank {
        Rank(self.0 & Self::RANK_BITS)
    }

    /// Its bit in a set of cards: each suit has 16 bits, indexed by rank. 0 if it has no suit.
    pub(super) fn bit(self) -> u64 {
        if self.has_suit() { 1 << (self.0 - (1 << 4)) } else { 0 }
    }

    /// Its suit, if one was written.
    pub fn suit(self) -> Option<Suit> {
        Suit::ALL.get(usize::from(self.suit_number().checked_sub(1)?)).copied()
    }

    /// From 1, or 0 for none.
    pub(super) fn suit_number(self) -> u8 {
        self.0 >> 4
    }

    pub(super) fn has_suit(self) -> bool {
        self.suit_number() != 0
    }

    pub(super) fn suit_symbol(self) -> &'static str {
        ["", "♠", "♥", "♦", "♣"][usize::from(self.suit_number())]
    }
}

impl Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank().symbol(), self.suit_symbol())
    }
}

impl Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol())
    }
}

impl Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Card::new(Rank::ACE, Some(*self)).suit_symbol())
    }
}

macro_rules! serialize_as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

serialize_as_text!(Card, Rank, Suit, super::Category);
