//! A hand that the deck allows, and how it is spoken of.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use super::card::{Card, HAND, Rank};
use super::rank::{Category, deciding_ranks};

/// Five cards. Hands compare by strength, kickers included, so two that would tie are equal.
///
/// It displays as its cards.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub(super) cards: [Card; HAND],
    category: Category,
}

impl Hand {
    #[inline]
    pub(super) fn new(cards: [Card; HAND]) -> Option<Self> {
        Some(Self { category: Category::of(&cards)?, cards })
    }

    /// The strongest five of up to seven cards.
    pub(super) fn best_of(cards: &[Card]) -> Option<Self> {
        // Each bit of a choice takes one card, so the least choice has the lowest five set.
        let choices = ((1u8 << HAND) - 1..1 << cards.len()).filter(|chosen| chosen.count_ones() as usize == HAND);
        let hand = |chosen: u8| {
            let taken = cards.iter().enumerate().filter(|(index, _)| chosen >> index & 1 == 1);
            Self::new(taken.map(|(_, &card)| card).collect::<arrayvec::ArrayVec<_, HAND>>().into_inner().ok()?)
        };
        choices.filter_map(hand).max()
    }

    /// Its points, which depend on equal ranks alone.
    pub fn score(&self) -> u32 {
        self.category.points()
    }

    /// Its kind.
    pub fn category(&self) -> Category {
        self.category
    }

    /// Its cards, as `K` or `K♠`.
    pub fn cards(&self) -> Vec<String> {
        self.cards.iter().map(Card::to_string).collect()
    }

    pub(super) fn has_suits(&self) -> bool {
        self.cards[0].has_suit()
    }

    pub(super) fn ranks(&self) -> [Option<Rank>; HAND] {
        deciding_ranks(&self.cards, self.category)
    }

    /// In a player's words: `pair of kings`.
    pub(crate) fn name(&self) -> String {
        let [first, second, ..] = self.ranks().map(|rank| rank.unwrap_or(Rank::ACE));
        let high = first.name();
        let many = first.plural();
        let others = second.plural();
        match self.category {
            Category::HighCard => format!("{high} high"),
            Category::Pair => format!("pair of {many}"),
            Category::TwoPair => format!("two pair, {many} and {others}"),
            Category::ThreeOfAKind => format!("three {many}"),
            Category::Straight => format!("{high}-high straight"),
            Category::Flush => format!("{high}-high flush"),
            Category::FullHouse => format!("full house, {many} over {others}"),
            Category::FourOfAKind => format!("four {many}"),
            Category::StraightFlush if first == Rank::ACE => "royal flush".to_owned(),
            Category::StraightFlush => format!("{high}-high straight flush"),
        }
    }

    /// Why a hand that a player prizes earns so little.
    #[cfg(feature = "frontend")]
    pub(crate) fn remark(&self) -> Option<&'static str> {
        (self.category > Category::HighCard && self.score() == 1)
            .then_some("straights and flushes earn 1 point, as any five different ranks do")
    }

    /// The line of working that Tainix prints.
    #[cfg(feature = "cli")]
    pub(crate) fn tainix(&self) -> String {
        let cards = self.cards.map(|card| format!("{}{}", card.rank().french(), card.suit_symbol())).join(" ");
        format!("La main ({cards}) contient \"{}\" et rapporte donc {} pt(s).", self.category.tainix(), self.score())
    }
}

impl Ord for Hand {
    fn cmp(&self, other: &Self) -> Ordering {
        self.category.cmp(&other.category).then_with(|| self.ranks().cmp(&other.ranks()))
    }
}

impl PartialOrd for Hand {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Hand {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Hand {}

impl Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cards().join(" "))
    }
}
