//! The syntax tree of an entry. [`deal`](super::deal) checks whether the deck allows it.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::card::{Card, Rank, Suit};
use super::category::Category;
use crate::syntax::Slice;

/// A parsed hand or showdown, with its claims.
#[derive(Debug)]
pub(crate) struct PokerEntry<'a> {
    pub(super) source: Slice<'a>,
    pub(super) deal: Deal<'a>,
    /// The claim in parentheses, or the category and the points in a Tainix sentence (`La main (…) contient …`).
    pub(super) claims: ArrayVec<&'a str, 2>,
}

/// The cards of an entry: a hand, a hand with a board, or a showdown.
#[derive(Debug)]
pub(super) enum Deal<'a> {
    Hand(Cards<'a>),
    /// One player's cards, and the board.
    OnBoard(Box<[Cards<'a>; 2]>),
    Showdown(Seating<'a>),
}

/// The players of a showdown, and their board.
#[derive(Debug, Default)]
pub(super) struct Seating<'a> {
    /// The labels of the whole showdown, before that of the first seat.
    pub(super) titles: Vec<&'a str>,
    pub(super) seats: Vec<Seat<'a>>,
    pub(super) board: Option<Box<Cards<'a>>>,
    /// Text after the board, which the grammar has no place for.
    pub(super) excess: Option<&'a str>,
}

/// One player of a showdown.
#[derive(Debug)]
pub(super) struct Seat<'a> {
    pub(super) labels: Labels<'a>,
    pub(super) cards: Cards<'a>,
    /// What its hand is said to be, in parentheses.
    pub(super) claim: Option<&'a str>,
}

/// The labels before a player's cards. Each one ends in a colon in the source.
pub(super) type Labels<'a> = SmallVec<[&'a str; 1]>;

/// A run of cards: a hand, a player's two, or a board.
#[derive(Debug)]
pub(super) struct Cards<'a> {
    pub(super) text: &'a str,
    pub(super) list: CardList<'a>,
}

/// One card is stored inline, as most fields are one card. More room would cost more to copy than to allocate.
pub(super) type CardList<'a> = SmallVec<[WrittenCard<'a>; 1]>;

/// One card as it was written: its text, and what it was read as.
#[derive(Clone, Copy, Debug)]
pub(super) struct WrittenCard<'a> {
    pub(super) text: &'a str,
    pub(super) face: Face,
}

/// What a written card was read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Face {
    Card(Card),
    /// `as`: an ace in French, and the ace of spades in English.
    As,
    /// Text that the grammar could not read.
    Unknown,
}

/// Whether the cards of an entry are written with suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Suits {
    Written,
    Omitted,
}

/// What a sheet says a hand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HandClaim {
    Points(u64),
    Category(Category),
    RoyalFlush,
    /// `rien` (French for "nothing"): no equal ranks, which is also true of a straight or a flush.
    Nothing,
}

/// What a sheet says of a showdown.
#[derive(Clone, Debug, Default)]
pub(super) struct Winner<'a> {
    /// The whole list of names as written, including any `and` or comma.
    pub(super) subject: &'a str,
    /// Labels or positions. A tie needs none.
    pub(super) names: Vec<&'a str>,
    pub(super) ending: Option<WinOrTie>,
    /// What the best hand is said to be.
    pub(super) reason: Option<HandClaim>,
}

/// Whether a claim about a showdown says that someone wins, or that there is a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WinOrTie {
    Win,
    Tie,
}

impl<'a> Deal<'a> {
    /// The cards of each player, and then the board.
    pub(super) fn runs(&self) -> impl Iterator<Item = &Cards<'a>> {
        let (own, seats, board) = match self {
            Self::Hand(cards) => (Some(cards), &[][..], None),
            Self::OnBoard(cards) => (Some(&cards[0]), &[][..], Some(&cards[1])),
            Self::Showdown(table) => (None, &table.seats[..], table.board.as_deref()),
        };
        own.into_iter().chain(seats.iter().map(|seat| &seat.cards)).chain(board)
    }
}

impl<'a> Seating<'a> {
    /// Every card, in the order written.
    pub(super) fn cards(&self) -> SmallVec<[WrittenCard<'a>; 16]> {
        let mut all = SmallVec::new();
        for cards in self.seats.iter().map(|seat| &seat.cards).chain(self.board.as_deref()) {
            all.extend_from_slice(&cards.list);
        }
        all
    }
}

impl WrittenCard<'_> {
    pub(super) fn is_known(&self) -> bool {
        self.face != Face::Unknown
    }

    pub(super) fn has_suit(&self) -> bool {
        matches!(self.face, Face::Card(card) if card.has_suit())
    }

    /// Whether it is a card, and has a suit exactly if `suits` says that suits are written.
    pub(super) fn fits(&self, suits: Suits) -> bool {
        self.card(suits).is_some_and(|card| card.has_suit() == (suits == Suits::Written))
    }

    pub(super) fn card(&self, suits: Suits) -> Option<Card> {
        match (self.face, suits) {
            (Face::Card(card), _) => Some(card),
            (Face::As, Suits::Written) => Some(Card::new(Rank::ACE, Some(Suit::Spades))),
            (Face::As, Suits::Omitted) => Some(Card::new(Rank::ACE, None)),
            (Face::Unknown, _) => None,
        }
    }
}

impl Suits {
    pub(super) fn of(cards: &[WrittenCard<'_>]) -> Self {
        if cards.iter().any(WrittenCard::has_suit) { Self::Written } else { Self::Omitted }
    }
}
