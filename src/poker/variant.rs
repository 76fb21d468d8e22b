//! What differs between the kinds of poker: how many cards a player has, and which of them play.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::ast::Suits;
use super::card::{Card, HAND};
use super::hand::Hand;

/// The flop, and perhaps the turn and the river.
pub(super) const BOARD: RangeInclusive<usize> = 3..=5;
/// The cards that a player holds beside a board, in the kinds of poker that deal the fewest.
pub(super) const POCKET: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    /// A hand is five cards, or two beside a board.
    FiveCard,
    /// A hand may also be written with its board, as six or seven cards.
    Holdem,
}

impl Variant {
    /// How many cards a hand has where no board is written.
    pub(super) fn hand_size(self, suits: Suits) -> RangeInclusive<usize> {
        match (self, suits) {
            (Self::Holdem, Suits::Written) => HAND..=POCKET + BOARD.end(),
            _ => HAND..=HAND,
        }
    }

    /// How many cards a player holds beside a board.
    pub(super) fn pocket_size(self) -> usize {
        match self {
            Self::FiveCard | Self::Holdem => POCKET,
        }
    }

    /// The best hand that a player may make of `held` and `board`, whose sizes are right.
    pub(super) fn play(self, held: &[Card], board: &[Card]) -> Option<Hand> {
        match self {
            Self::FiveCard | Self::Holdem => {
                let all: SmallVec<[Card; 7]> = held.iter().chain(board).copied().collect();
                Hand::best_of(&all)
            }
        }
    }
}
