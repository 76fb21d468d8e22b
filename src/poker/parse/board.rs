//! The cards that all players share.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{consumed, opt, peek, recognize, value, verify};
use nom::multi::many_m_n;
use nom::sequence::{delimited, preceded, terminated};

use super::card::rank;
use super::hand::{End, cards, end_of_entry, end_of_word, field_cards, gap, label_fields};
use crate::poker::ast::{Cards, Face, WrittenCard};
use crate::poker::card::Card;
use crate::poker::variant::{BOARD, POCKET};
use crate::syntax::tokens::{keyword, spaces1, taken};
use crate::syntax::{Parsed, whole};

/// `<board> ::= <on> ( <hand> | <gap> <rainbow> <gap> )`, up to `end`, after the players have been given the cards that
/// are `held`.
pub(super) fn board<'a>(input: &'a str, held: &[WrittenCard<'_>], end: impl End) -> Parsed<'a, Cards<'a>> {
    let rainbow = delimited(gap, |input| rainbow(input, held), (gap, peek(end)));
    preceded(on, alt((rainbow, cards(end)))).parse(input)
}

/// `<on> ::= <gap-sign> ( "on" [ " the board" | " board" ] | "board" [ ":" ] ) <gap-sign>`
#[inline(always)]
pub(super) fn on(input: &str) -> Parsed<'_, ()> {
    let board = || recognize((keyword(&["board"]), opt(char(':'))));
    let on = recognize((keyword(&["on"]), opt((spaces1, opt((keyword(&["the"]), spaces1)), board()))));
    value((), (alt((on, board())), end_of_word)).parse(input)
}

/// `<rainbow> ::= <rank> <gap> <rank> <gap> <rank> { <gap> <rank> } <gap> ( "r" | "rainbow" ) { <gap> <rank> }`
///
/// It says that the suits all differ. `R` is also the French king, and stays one where such ranks are written.
fn rainbow<'a>(input: &'a str, held: &[WrittenCard<'_>]) -> Parsed<'a, Cards<'a>> {
    let ranks = |least, most| {
        let card = |(text, rank)| WrittenCard { text, face: Face::Card(Card::new(rank, None)) };
        many_m_n(least, most, preceded(gap, verify(consumed(rank), |(text, _)| !matches!(*text, "r" | "R")).map(card)))
    };
    let sign = alt((keyword(&["rainbow"]), recognize(one_of("rR"))));
    let is_rainbow = |(flop, gap, sign, later): &(Vec<WrittenCard<'_>>, &str, &str, Vec<WrittenCard<'_>>)| {
        let has = |ranks: &[&str]| flop.iter().chain(later).chain(held).any(|card| ranks.contains(&card.text));
        match *sign {
            "r" => !has(&["v", "d", "r"]) && (gap.is_empty() || has(&["T", "J", "Q", "K", "A"])),
            "R" => !has(&["V", "D", "R"]) && has(&["J", "Q", "K"]),
            _ => true,
        }
    };
    let (rest, (flop, _, _, later)) =
        verify((ranks(*BOARD.start(), *BOARD.end()), gap, sign, ranks(0, POCKET)), is_rainbow).parse(input)?;
    Ok((rest, Cards { text: taken(input, rest), list: flop.into_iter().chain(later).collect() }))
}

/// `<held> ::= <hand> [ <board> ]`
pub(super) fn hand_and_board(input: &str) -> Parsed<'_, (Cards<'_>, Option<Cards<'_>>)> {
    let (rest, held) = cards(end_of_hand).parse(input)?;
    let (rest, board) = opt(|input| lone_board(input, &held.list)).parse(rest)?;
    Ok((rest, (held, board)))
}

#[inline(always)]
fn end_of_hand(input: &str) -> Parsed<'_, ()> {
    let board = preceded(peek(keyword(&["on", "board"])), |input| lone_board(input, &[]));
    alt((end_of_entry, board.map(drop))).parse(input)
}

/// A board after one hand. It has two cards at least, or `on` is only a word.
fn lone_board<'a>(input: &'a str, held: &[WrittenCard<'_>]) -> Parsed<'a, Cards<'a>> {
    let has_cards = |board: &Cards<'_>| board.list.iter().filter(|card| card.is_known()).count() >= 2;
    verify(|input| board(input, held, end_of_entry), has_cards).parse(input)
}

/// Whether `text` is one player's cards on a board, though some may be mistyped.
pub(in crate::poker) fn is_on_board(text: &str) -> bool {
    hand_and_board(text).is_ok_and(|(_, (held, board))| board.is_some() && held.list.iter().any(WrittenCard::is_known))
}

/// Whether what stands before a colon is no label, but a player's cards and the word `board`.
pub(in crate::poker) fn ends_before_board(text: &str) -> bool {
    let is_cards =
        |field| field_cards(field).iter().any(WrittenCard::has_suit) || whole(super::joined, field).is_some();
    let is_board = |field| whole(terminated(keyword(&["board"]), gap), field).is_some();
    label_fields(text).last().is_some_and(is_board) && label_fields(text).any(is_cards)
}
