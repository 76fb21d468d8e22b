//! Reads a single card, rank, suit or category that is not part of a hand.

use super::ast::HandClaim;
use super::card::{Card, Rank, Suit};
use super::category::Category;
use super::error::{HandClaimError, PokerError};
use super::parse;
use crate::diagnostic::Problem;
use crate::syntax::{Slice, number, whole};

fn unknown(text: Slice<'_>) -> Problem {
    PokerError::UnknownCard { text: text.text, repair: None, span: text.span() }.into()
}

pub(crate) fn read_card(text: Slice<'_>) -> Result<Card, Problem> {
    whole(parse::card, text.text).ok_or_else(|| unknown(text))
}

pub(crate) fn read_rank(text: Slice<'_>) -> Result<Rank, Problem> {
    whole(parse::lone_rank, text.text).ok_or_else(|| unknown(text))
}

pub(crate) fn read_suit(text: Slice<'_>) -> Result<Suit, Problem> {
    whole(parse::lone_suit, text.text).ok_or_else(|| unknown(text))
}

pub(crate) fn read_category(text: Slice<'_>) -> Result<Category, Problem> {
    match parse::claim(text.text) {
        Some(HandClaim::Category(category)) => Ok(category),
        Some(HandClaim::RoyalFlush) => Ok(Category::StraightFlush),
        Some(HandClaim::Nothing) => Ok(Category::HighCard),
        Some(HandClaim::Points(_)) | None => {
            Err(HandClaimError::NoCategory { written: text.text, span: text.span() }.into())
        }
    }
}

/// The card for a rank and a suit that are stored separately. The ace may be 1 or 14, and a rank may be spelled out.
pub(crate) fn card_of(rank: &str, suit: &str) -> Option<Card> {
    let is_meant = |own: &Rank| own.name().eq_ignore_ascii_case(rank) || number(rank) == Some(own.value().into());
    let rank =
        whole(parse::lone_rank, rank).or_else(|| Rank::all().find(is_meant)).or((rank == "1").then_some(Rank::ACE));
    Some(Card::new(rank?, Some(whole(parse::lone_suit, suit)?)))
}
