//! What differs between the kinds of poker: how many cards a player has, and which of them play.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::ast::Suits;
use super::card::{Card, HAND};
use super::hand::Hand;
use super::strength::Straights;

/// The flop, and perhaps the turn and the river.
pub(super) const BOARD: RangeInclusive<usize> = 3..=5;
/// The number of a player's own cards when there is a board, except in Omaha.
pub(super) const POCKET: usize = 2;

/// A kind of poker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Variant {
    /// A hand is five cards, or two together with a board.
    #[default]
    FiveCard,
    /// A hand may also be written with its board, as six or seven cards.
    Holdem,
    /// A player holds four cards, and plays exactly two of them with the board.
    Omaha,
}

/// All that the options say about poker.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PokerRules {
    pub(crate) variant: Variant,
    /// Whether equity is asked for. If so, a showdown needs no board.
    pub(crate) has_odds: bool,
}

impl Variant {
    /// The variants that can be chosen with `--rules`, with their names.
    pub(crate) const NAMED: [(&'static str, Self); 2] = [("holdem", Self::Holdem), ("omaha", Self::Omaha)];

    pub(crate) fn name(self) -> Option<&'static str> {
        Self::NAMED.into_iter().find(|&(_, variant)| variant == self).map(|(name, _)| name)
    }

    /// How many cards a hand has where no board is written.
    pub(super) fn hand_size(self, suits: Suits) -> RangeInclusive<usize> {
        match (self, suits) {
            (Self::Holdem, Suits::Written) => HAND..=POCKET + BOARD.end(),
            _ => HAND..=HAND,
        }
    }

    /// How many cards a player holds when there is a board.
    pub(crate) fn pocket_size(self) -> usize {
        match self {
            Self::FiveCard | Self::Holdem => POCKET,
            Self::Omaha => 2 * POCKET,
        }
    }

    /// The best hand that a player can make from `pocket` and `board`, whose sizes must be valid. The board may be
    /// empty.
    pub(super) fn play(self, pocket: &[Card], board: &[Card]) -> Option<Hand> {
        let best_of = |own: &[Card], shared: &[Card]| {
            let mut cards = SmallVec::<[Card; 7]>::from_slice(own);
            cards.extend_from_slice(shared);
            Hand::best_of(&cards, Straights::Count)
        };
        let hand = match self {
            Self::FiveCard | Self::Holdem => Some(best_of(pocket, board)),
            Self::Omaha if board.is_empty() => pairs(pocket).map(|two| best_of(&two, &[])).max(),
            Self::Omaha => triples(board).flat_map(|three| pairs(pocket).map(move |two| best_of(&two, &three))).max(),
        };
        Some(hand?.held(pocket))
    }
}

pub(super) fn pairs<T: Copy>(cards: &[T]) -> impl Iterator<Item = [T; 2]> {
    (1..cards.len()).flat_map(move |last| cards[..last].iter().map(move |&first| [first, cards[last]]))
}

pub(super) fn triples<T: Copy>(cards: &[T]) -> impl Iterator<Item = [T; 3]> {
    (2..cards.len())
        .flat_map(move |last| pairs(&cards[..last]).map(move |[first, second]| [first, second, cards[last]]))
}
