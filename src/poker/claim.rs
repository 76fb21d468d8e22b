//! Checks what a sheet claims about a hand or a showdown.

use super::ast::HandClaim;
use super::card::{Card, HAND, Rank, Suit};
use super::category::Category;
use super::deal::PokerOutcome;
use super::error::{ClaimBlame, HandClaimError};
use super::hand::Hand;
use super::strength::Straights;
use super::{parse, winner};
use crate::diagnostic::Problem;
use crate::syntax::{Slice, number};

/// Whether `text` is points or a category.
pub(crate) fn is_claim(text: &str) -> bool {
    parse::claim(text).is_some()
}

pub(crate) fn is_category(text: &str) -> bool {
    !matches!(parse::claim(text), None | Some(HandClaim::Points(_)))
}

pub(crate) fn holds(claim: &str, outcome: &PokerOutcome) -> bool {
    WrittenClaim::new(Slice::new(claim)).is_true_of(outcome)
}

/// Reads a score that has no cards to check it against. It may sum several hands, so any whole number is accepted.
pub(crate) fn on_trust(score: Slice<'_>) -> (Option<u64>, Vec<Problem>) {
    match number(score.text) {
        Some(points) => (Some(points), Vec::new()),
        None => (None, vec![HandClaimError::NotAScore { written: score.text, span: score.span() }.into()]),
    }
}

/// A claim's text, and what it was parsed as.
#[derive(Clone, Copy, Debug)]
pub(super) struct WrittenClaim<'a> {
    pub(super) text: Slice<'a>,
    /// `None` if the text is not points or a category.
    pub(super) meaning: Option<HandClaim>,
}

impl<'a> WrittenClaim<'a> {
    pub(super) fn new(text: Slice<'a>) -> Self {
        Self { text, meaning: parse::claim(text.text) }
    }

    pub(super) fn is_true_of(&self, outcome: &PokerOutcome) -> bool {
        match outcome {
            PokerOutcome::Hand(hand) => self.meaning.is_some_and(|claim| claim.is_true_of(hand)),
            PokerOutcome::Showdown(showdown) => winner::holds(self.text.text, showdown),
        }
    }

    /// Whether both claims say the same thing. For example, a category agrees with the points that it earns.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        match self.meaning.zip(other.meaning) {
            Some((ours, theirs)) => ours.points() == theirs.points(),
            None => self.text.text == other.text.text,
        }
    }

    /// The error for a claim that is false.
    pub(super) fn error(
        &self,
        outcome: &'a PokerOutcome,
        name: Option<&'a str>,
        blame: ClaimBlame,
    ) -> HandClaimError<'a> {
        let written = self.text.text;
        let span = self.text.span();
        match (outcome, self.meaning) {
            (PokerOutcome::Showdown(showdown), _) => HandClaimError::Winner { written, showdown, span },
            (_, None) => HandClaimError::Unreadable { written, span },
            (&PokerOutcome::Hand(hand), Some(HandClaim::Points(written))) => {
                HandClaimError::Points { name, written, hand, blame, span }
            }
            (&PokerOutcome::Hand(hand), Some(claim)) if claim.needs_suits() && !hand.has_suits() => {
                HandClaimError::NoSuits { name, written, hand, span }
            }
            (&PokerOutcome::Hand(hand), Some(_)) => HandClaimError::Category { name, written, hand, blame, span },
        }
    }
}

impl HandClaim {
    pub(super) fn is_true_of(self, hand: &Hand) -> bool {
        match self {
            Self::Points(_) | Self::Nothing => self.points() == u64::from(hand.score()),
            Self::Category(category) => hand.category() == category,
            Self::RoyalFlush => hand.category() == Category::StraightFlush && hand.ranks()[0] == Some(Rank::ACE),
        }
    }

    /// Whether the claim would be true if one card of `hand` were changed.
    pub(super) fn is_one_card_from(self, hand: &Hand) -> bool {
        let suits: &[_] = if hand.has_suits() { &Suit::ALL.map(Some) } else { &[None] };
        let deck = Rank::all().flat_map(|rank| suits.iter().map(move |&suit| Card::new(rank, suit)));
        let holds_with = |card: Card, at: usize| {
            let mut cards = hand.played().to_vec();
            cards[at] = card;
            self.is_true_of(&Hand::best_of(&cards, Straights::of_hand(card)))
        };
        deck.filter(|card| !card.has_suit() || !hand.played().contains(card))
            .any(|card| (0..HAND).any(|at| holds_with(card, at)))
    }

    fn points(self) -> u64 {
        match self {
            Self::Points(points) => points,
            Self::Category(category) => category.points().into(),
            Self::RoyalFlush => Category::StraightFlush.points().into(),
            Self::Nothing => Category::HighCard.points().into(),
        }
    }

    fn needs_suits(self) -> bool {
        matches!(
            self,
            Self::RoyalFlush | Self::Category(Category::Straight | Category::Flush | Category::StraightFlush)
        )
    }
}
