//! The kinds of hand, and their points.

use std::fmt::{self, Display};

/// The kind of a poker hand, weakest first. It displays in lower case with hyphens, such as `full-house`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Category {
    /// Nothing better.
    HighCard,
    /// Two cards of a rank.
    Pair,
    /// Two pairs.
    TwoPair,
    /// Three cards of a rank.
    ThreeOfAKind,
    /// Five ranks in a row; only for cards with suits, or on a board.
    Straight,
    /// Five cards of a suit.
    Flush,
    /// Three cards of one rank and two of another.
    FullHouse,
    /// Four cards of a rank.
    FourOfAKind,
    /// A straight in one suit.
    StraightFlush,
}

impl Category {
    /// All nine, the weakest first.
    pub const ALL: [Self; 9] = [
        Self::HighCard,
        Self::Pair,
        Self::TwoPair,
        Self::ThreeOfAKind,
        Self::Straight,
        Self::Flush,
        Self::FullHouse,
        Self::FourOfAKind,
        Self::StraightFlush,
    ];

    /// Points depend on equal ranks alone.
    pub(super) fn points(self) -> u32 {
        match self {
            Self::HighCard | Self::Straight | Self::Flush | Self::StraightFlush => 1,
            Self::Pair => 5,
            Self::TwoPair => 10,
            Self::ThreeOfAKind => 20,
            Self::FullHouse => 50,
            Self::FourOfAKind => 200,
        }
    }

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::HighCard => "high-card",
            Self::Pair => "pair",
            Self::TwoPair => "two-pair",
            Self::ThreeOfAKind => "three-of-a-kind",
            Self::Straight => "straight",
            Self::Flush => "flush",
            Self::FullHouse => "full-house",
            Self::FourOfAKind => "four-of-a-kind",
            Self::StraightFlush => "straight-flush",
        }
    }

    /// As a claim spells it: `full house`.
    pub(super) fn words(self) -> String {
        self.id().replace('-', " ")
    }

    #[cfg(feature = "cli")]
    pub(super) fn tainix(self) -> &'static str {
        match self {
            Self::Pair => "1 paire",
            Self::TwoPair => "2 paires",
            Self::ThreeOfAKind => "brelan",
            Self::FullHouse => "full",
            Self::FourOfAKind => "carre",
            Self::HighCard | Self::Straight | Self::Flush | Self::StraightFlush => "rien",
        }
    }

    /// How many of a hand's deciding ranks appear in its name. The rest are kickers.
    pub(super) fn named_ranks(self) -> usize {
        if matches!(self, Self::TwoPair | Self::FullHouse) { 2 } else { 1 }
    }
}

impl Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}
