//! A valid hand, and its name in words.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::card::{Card, HAND, Rank};
use super::category::Category;
use super::strength::{Holding, Straights, Strength};

/// Five cards, or a player's two before there is a board. Hands compare by strength, kickers included, so two that
/// would tie are equal.
///
/// It displays as its cards.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    /// The last `size` of these cards are played.
    cards: [Card; HAND],
    size: u8,
    strength: Strength,
    /// The first `hole_size` are the player's own cards. Unused if those are simply the played cards.
    hole: [Card; MOST_CARDS],
    hole_size: u8,
}

/// The most cards in one written hand: a player's two and a whole board.
const MOST_CARDS: usize = 7;

impl Hand {
    /// The strongest five of one to seven cards, in their written order. Of two equally good cards, the later is
    /// played.
    pub(super) fn best_of(cards: &[Card], straights: Straights) -> Self {
        let holding = Holding::of(cards);
        let strength = holding.strength(straights);
        let mut hand = Self { cards: [cards[0]; HAND], size: 0, strength, hole: [cards[0]; MOST_CARDS], hole_size: 0 };
        if cards.len() <= HAND {
            hand.size = cards.len() as u8;
            hand.cards[HAND - cards.len()..].copy_from_slice(cards);
            return hand;
        }
        hand = hand.held(cards);
        let suit = holding.flush_suit();
        let mut taken = [0_u8; Rank::ACE.0 as usize + 1];
        for &card in cards.iter().rev().filter(|card| suit.is_none_or(|suit| card.suit_number() == suit)) {
            let taken = &mut taken[usize::from(card.rank().0)];
            if usize::from(*taken) < hand.strength.cards_of(card.rank()) {
                *taken += 1;
                hand.size += 1;
                hand.cards[HAND - usize::from(hand.size)] = card;
            }
        }
        hand
    }

    /// Records `hole` as the player's own cards.
    pub(super) fn held(mut self, hole: &[Card]) -> Self {
        self.hole[..hole.len()].copy_from_slice(hole);
        Self { hole_size: hole.len() as u8, ..self }
    }

    /// The cards that are played: the best five.
    pub fn played(&self) -> &[Card] {
        &self.cards[HAND - usize::from(self.size)..]
    }

    /// The cards that were written for the player, without any board.
    pub fn hole(&self) -> &[Card] {
        if self.hole_size == 0 { self.played() } else { &self.hole[..self.hole_size.into()] }
    }

    /// Its points, which depend on equal ranks alone.
    pub fn score(&self) -> u32 {
        self.category().points()
    }

    /// Its kind.
    pub fn category(&self) -> Category {
        self.strength.category
    }

    /// The cards that are played, as text: `K` or `K♠`.
    pub fn cards(&self) -> Vec<String> {
        self.played().iter().map(Card::to_string).collect()
    }

    pub(super) fn has_suits(&self) -> bool {
        self.played()[0].has_suit()
    }

    pub(super) fn ranks(&self) -> [Option<Rank>; HAND] {
        let mut ranks = self.strength.ranks();
        std::array::from_fn(|_| ranks.next())
    }

    /// In a player's words: `pair of kings`.
    pub fn name(&self) -> String {
        let [first, second, ..] = self.ranks().map(|rank| rank.unwrap_or(Rank::ACE));
        let high = first.name();
        let many = first.plural();
        let others = second.plural();
        match self.category() {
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

    /// For a straight or a flush, explains why it earns only one point.
    pub(crate) fn remark(&self) -> Option<&'static str> {
        (self.category() > Category::HighCard && self.score() == 1)
            .then_some("straights and flushes earn 1 point, as any five different ranks do")
    }

    /// The line of working that Tainix prints.
    #[cfg(feature = "cli")]
    pub(crate) fn tainix(&self) -> String {
        let cards = self.played().iter().map(|card| format!("{}{}", card.rank().french(), card.suit_symbol()));
        let cards = cards.collect::<Vec<_>>().join(" ");
        format!("La main ({cards}) contient \"{}\" et rapporte donc {} pt(s).", self.category().tainix(), self.score())
    }
}

impl Ord for Hand {
    fn cmp(&self, other: &Self) -> Ordering {
        self.strength.cmp(&other.strength)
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

impl Serialize for Hand {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Hand", 3)?;
        record.serialize_field("score", &self.score())?;
        record.serialize_field("category", &self.category())?;
        record.serialize_field("cards", self.played())?;
        record.end()
    }
}
