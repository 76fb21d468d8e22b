//! What was written. Whether the deck allows it is for [`deal`](super::deal) to say.

use smallvec::SmallVec;

use super::card::{Card, Rank, Suit};
use crate::syntax::{Slice, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Face {
    Card(Card),
    /// `as`: an ace in French, and the ace of spades in English.
    As,
    /// Text that the grammar could not read.
    Unknown,
}

impl Face {
    pub(super) fn has_suit(self) -> bool {
        matches!(self, Self::Card(card) if card.has_suit())
    }

    /// The card, given whether the cards around it have suits.
    pub(super) fn card(self, suited: bool) -> Option<Card> {
        match self {
            Self::Card(card) => Some(card),
            Self::As => Some(Card::new(Rank::ACE, suited.then_some(Suit::Spades))),
            Self::Unknown => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WrittenCard {
    pub(super) face: Face,
    pub(super) span: Span,
}

/// A run of cards: a hand, a player's two, or a board.
#[derive(Debug)]
pub(super) struct Cards {
    pub(super) cards: SmallVec<[WrittenCard; 7]>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) struct Seat<'a> {
    pub(super) label: Option<Slice<'a>>,
    pub(super) cards: Cards,
}

#[derive(Debug)]
pub(super) struct Table<'a> {
    /// A label for the whole showdown, before that of the first seat.
    pub(super) label: Option<Slice<'a>>,
    pub(super) seats: Vec<Seat<'a>>,
    pub(super) board: Option<Cards>,
}
