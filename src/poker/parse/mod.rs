//! The grammar of `grammar/poker.bnf`. It reads any text: what is no card becomes an unknown one.

mod card;
mod claim;
mod hand;
mod showdown;
mod winner;
mod working;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, rest, verify};

pub(super) use self::card::{RANK_WORDS, is_card, rank};
pub(super) use self::claim::claim;
pub(super) use self::hand::{
    cards_within, field_cards, fields, hand, is_gap, is_joined_hand, is_name, joined, label_fields,
};
pub(super) use self::showdown::{is_on_board, may_hold_two_seats, showdown, versus};
pub(super) use self::winner::{position, winner};
use super::ast::{CardList, Cards, Deal, Entry};
use crate::syntax::{Parsed, whole};

/// `<entry> ::= <working> | <showdown> [ <remark> ] | <hand> [ <board> ] [ <remark> ]`
pub(super) fn entry(text: &str) -> Entry<'_> {
    // A hand takes any text, so the fallback only spares a panic.
    let no_cards = || Entry { deal: Deal::Hand(Cards { text, list: CardList::new() }), claims: Default::default() };
    whole(alt((working::working, showdown_entry, hand_entry)), text).unwrap_or_else(no_cards)
}

fn showdown_entry(input: &str) -> Parsed<'_, Entry<'_>> {
    let excess = verify(rest, |text: &str| !text.is_empty());
    (showdown, opt(hand::remark), opt(excess))
        .map(|(mut table, remark, excess)| {
            table.excess = excess;
            Entry { deal: Deal::Showdown(table), claims: remark.into_iter().collect() }
        })
        .parse(input)
}

fn hand_entry(input: &str) -> Parsed<'_, Entry<'_>> {
    let deal = |(cards, board)| match board {
        Some(board) => Deal::OnBoard(Box::new([cards, board])),
        None => Deal::Hand(cards),
    };
    (showdown::hand_and_board.map(deal), opt(hand::remark))
        .map(|(deal, remark)| Entry { deal, claims: remark.into_iter().collect() })
        .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remark_is_a_claim() {
        let claims = |text| entry(text).claims.to_vec();
        assert_eq!(claims("3 3 4 as 5 ( 1 Paire )"), ["1 Paire"]);
        assert_eq!(claims("(3 3 4 as 5)(5 pt(s))"), ["5 pt(s)"]);
        assert_eq!(claims("Ana: AK vs Bo: QQ on 2 3 4 (Bo)"), ["Bo"]);
        assert!(claims("(3 3 4 as 5)").is_empty());
        assert!(claims("3 3 (pair) 4 as 5").is_empty());
    }

    #[test]
    fn what_follows_a_board_is_kept() {
        let Deal::Showdown(table) = entry("AK vs QQ on 2 3 4 vs JJ").deal else { panic!("no showdown") };
        assert_eq!(table.excess, Some("vs JJ"));
    }

    #[test]
    fn a_hand_takes_any_text() {
        for text in ["", " ", "(", ")", "()", "(()", "{", "{} x", "a: b", "3 de", "3 de ", "((s)", "♠", "- (x) -"] {
            assert!(whole(hand_entry, text).is_some(), "{text}");
        }
    }
}
