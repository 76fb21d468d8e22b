//! The grammar of `grammar/poker.bnf`. It reads any text: what is not a card becomes an unknown one.

mod board;
mod card;
mod claim;
mod hand;
mod listed;
mod range;
mod seat;
mod showdown;
mod winner;
mod working;

use arrayvec::ArrayVec;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, rest, verify};

pub(crate) use self::board::ends_before_board;
pub(super) use self::board::is_on_board;
pub(super) use self::card::{RANK_WORDS, card, is_card, lone_rank, lone_suit, rank};
pub(super) use self::claim::claim;
pub(super) use self::hand::{
    cards_within, field_cards, fields, hand, is_gap, is_joined_hand, is_name, joined, label_fields,
};
pub(super) use self::range::is_range;
pub(super) use self::showdown::{showdown, two_seats};
pub(super) use self::winner::{position, winner};
use super::ast::{CardList, Cards, Deal, PokerEntry, Seating};
use crate::syntax::{Parsed, Slice, whole};

/// What was dealt, and the claims that are written with it.
type Dealt<'a> = (Deal<'a>, ArrayVec<&'a str, 2>);

/// `<entry> ::= <held> [ <remark> ] | <showdown> [ <remark> ] | <working>`
pub(crate) fn entry(source: Slice<'_>) -> PokerEntry<'_> {
    // The parser for a hand accepts any text, so this fallback is there only to avoid a panic.
    let no_cards = || (Deal::Hand(Cards { text: source.text, list: CardList::new() }), ArrayVec::new());
    let (deal, claims) =
        whole(alt((working::working, showdown_entry, hand_entry)), source.text).unwrap_or_else(no_cards);
    PokerEntry { source, deal, claims }
}

pub(super) fn is_versus(word: &str) -> bool {
    whole(seat::versus::<{ seat::STRICT }>, word).is_some()
}

fn showdown_entry(input: &str) -> Parsed<'_, Dealt<'_>> {
    let excess = verify(rest, |text: &str| !text.is_empty());
    (showdown, opt(hand::remark), opt(excess))
        .map(|(table, remark, excess)| (Deal::Showdown(Seating { excess, ..table }), remark.into_iter().collect()))
        .parse(input)
}

fn hand_entry(input: &str) -> Parsed<'_, Dealt<'_>> {
    let deal = |(cards, board)| match board {
        Some(board) => Deal::OnBoard(Box::new([cards, board])),
        None => Deal::Hand(cards),
    };
    (board::hand_and_board.map(deal), opt(hand::remark).map(ArrayVec::from_iter)).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remark_is_a_claim() {
        let claims = |text| entry(Slice::new(text)).claims.to_vec();
        assert_eq!(claims("3 3 4 as 5 ( 1 Paire )"), ["1 Paire"]);
        assert_eq!(claims("(3 3 4 as 5)(5 pt(s))"), ["5 pt(s)"]);
        assert_eq!(claims("Ana: AK vs Bo: QQ on 2 3 4 (Bo)"), ["Bo"]);
        assert!(claims("(3 3 4 as 5)").is_empty());
        assert!(claims("3 3 (pair) 4 as 5").is_empty());
    }

    #[test]
    fn what_follows_a_board_is_kept() {
        let Deal::Showdown(table) = entry(Slice::new("AK vs QQ on 2 3 4 vs JJ")).deal else { panic!("no showdown") };
        assert_eq!(table.excess, Some("vs JJ"));
    }

    #[test]
    fn a_hand_takes_any_text() {
        for text in ["", " ", "(", ")", "()", "(()", "{", "{} x", "a: b", "3 de", "3 de ", "((s)", "♠", "- (x) -"] {
            assert!(whole(hand_entry, text).is_some(), "{text}");
        }
    }
}
