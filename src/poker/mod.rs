//! Poker: cards become an AST, the deal is checked against the deck, and hands are ranked.

mod ast;
mod card;
mod claim;
mod deal;
mod error;
mod hand;
mod parse;
mod rank;
mod seats;
mod showdown;

pub(crate) use claim::Claim;
pub(crate) use deal::{Outcome, plain_hand, read};
pub use hand::Hand;
pub(crate) use parse::{cards_in, is_card};
pub use rank::Category;
pub(crate) use seats::starts_as_hand;
pub use showdown::Showdown;

/// Cards in a hand.
const HAND: usize = 5;
