//! What five cards are worth.

use std::fmt::{self, Display};

use super::card::{Card, HAND, Rank};

/// The kind of a poker hand, weakest first. It displays as `full-house` does.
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
    /// Five ranks in a row; only for cards with suits.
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

    /// `None` for five of a kind. Any suits must all be there, with no card twice.
    #[inline]
    pub(super) fn of(cards: &[Card; HAND]) -> Option<Self> {
        // The number of pairs of cards that share a rank tells every pattern from every other.
        let pairs = (0..HAND).flat_map(|a| (0..a).map(move |b| (a, b)));
        let equal = pairs.map(|(a, b)| usize::from(cards[a].rank() == cards[b].rank())).sum::<usize>();
        match equal {
            0 => Some(Self::of_different_ranks(cards)),
            1 => Some(Self::Pair),
            2 => Some(Self::TwoPair),
            3 => Some(Self::ThreeOfAKind),
            4 => Some(Self::FullHouse),
            6 => Some(Self::FourOfAKind),
            _ => None,
        }
    }

    fn of_different_ranks(cards: &[Card; HAND]) -> Self {
        if !cards[0].has_suit() {
            return Self::HighCard;
        }
        let is_flush = cards.iter().all(|card| card.suit() == cards[0].suit());
        match straight_top(cards) {
            Some(_) if is_flush => Self::StraightFlush,
            Some(_) => Self::Straight,
            None if is_flush => Self::Flush,
            None => Self::HighCard,
        }
    }

    /// How many of a hand's [`deciding_ranks`] name it; the rest are kickers.
    pub(super) fn named_ranks(self) -> usize {
        if matches!(self, Self::TwoPair | Self::FullHouse) { 2 } else { 1 }
    }
}

impl Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

/// The highest card of five ranks in a row. In A2345 that is the five.
#[inline]
fn straight_top(cards: &[Card; HAND]) -> Option<Rank> {
    const WHEEL: u16 = 1 << 14 | 0b1111 << 2;
    let ranks = cards.iter().fold(0u16, |ranks, card| ranks | 1 << card.rank().0);
    let lowest = ranks.trailing_zeros() as u8;
    if ranks >> lowest == 0b11111 { Some(Rank(lowest + 4)) } else { (ranks == WHEEL).then_some(Rank(5)) }
}

/// The ranks that decide between two hands of a category, weightiest first, and then `None`.
pub(super) fn deciding_ranks(cards: &[Card; HAND], category: Category) -> [Option<Rank>; HAND] {
    if matches!(category, Category::Straight | Category::StraightFlush) {
        return [straight_top(cards), None, None, None, None];
    }
    let mut weighed = cards.map(|card| (cards.iter().filter(|other| other.rank() == card.rank()).count(), card.rank()));
    weighed.sort_unstable_by(|a, b| b.cmp(a));
    let mut ranks = weighed.chunk_by(|a, b| a == b).map(|equal| equal[0].1);
    std::array::from_fn(|_| ranks.next())
}
