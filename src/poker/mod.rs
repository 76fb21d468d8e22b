//! Poker. An entry is [`parse`]d to an [`ast`], which [`deal`] checks against the deck and the [`variant`]. Its hands
//! are then given their [`strength`], and each [`claim`] about them is checked. [`odds`] tries every board that can
//! still come.

mod ast;
mod card;
mod category;
mod claim;
mod deal;
mod error;
mod evaluation;
mod hand;
mod label;
mod likeness;
mod odds;
mod parse;
mod parts;
mod showdown;
mod strength;
mod tree;
mod typo;
mod variant;
mod winner;

pub(crate) use ast::PokerEntry;
pub(crate) use card::HAND;
pub use card::{Card, Rank, Suit};
pub use category::Category;
pub(crate) use claim::{holds, is_category, is_claim, on_trust};
pub(crate) use deal::PokerOutcome;
pub(crate) use evaluation::{PokerEvaluation, evaluate, read};
pub use hand::Hand;
pub(crate) use likeness::{
    hand_history, holds_hand, is_hand, is_like_range, is_like_showdown, is_name_before, is_on_board, is_part,
    is_pocket, is_showdown, likeness, may_be_card, may_be_showdown, resembles,
};
pub(crate) use parse::{ends_before_board, entry as parse};
pub(crate) use parts::{card_of, read_card, read_category, read_rank, read_suit};
pub use showdown::Showdown;
pub(crate) use variant::{PokerRules, Variant};
pub(crate) use winner::{is_about, is_result};
