//! The cards that all players share.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of};
use nom::combinator::{consumed, not, opt, peek, recognize, value, verify};
use nom::multi::{count, many_m_n};
use nom::sequence::{delimited, preceded, terminated};

use super::card::rank;
use super::hand::{End, cards, end_of_entry, end_of_word, field_cards, gap, label_fields};
use crate::poker::ast::{CardList, Cards, Face, WrittenCard};
use crate::poker::card::Card;
use crate::poker::variant::BOARD;
use crate::syntax::text::taken;
use crate::syntax::tokens::{keyword, spaces1};
use crate::syntax::{Parsed, fail, whole};

/// `<board> ::= <on> ( <hand> | <gap> <textured> <gap> )`, up to `end`, after the players have been given the cards
/// that are `held`.
pub(super) fn board<'a>(input: &'a str, held: &[WrittenCard<'_>], end: impl End) -> Parsed<'a, Cards<'a>> {
    let textured = delimited(gap, |input| textured(input, held), (gap, peek(end)));
    preceded(on, alt((textured, cards(end)))).parse(input)
}

/// `<on> ::= <gap-sign> ( "on" [ " the board" | " board" ] | "board" [ ":" ] ) <gap-sign>`
pub(super) fn on(input: &str) -> Parsed<'_, ()> {
    let board = || recognize((keyword(&["board"]), opt(char(':'))));
    let on = recognize((keyword(&["on"]), opt((spaces1, opt((keyword(&["the"]), spaces1)), board()))));
    value((), (alt((on, board())), end_of_word)).parse(input)
}

/// `<textured> ::= <rank> <gap> <rank> <gap> <rank> { <gap> <rank> } <gap> <texture> { <gap> <rank> }`
///
/// A texture, such as `rainbow`, says how many cards share a suit, but not which. Its letters may also be ranks (`r` is
/// `roi`), and are read as ranks if the other cards are spelled in that style.
fn textured<'a>(input: &'a str, held: &[WrittenCard<'_>]) -> Parsed<'a, Cards<'a>> {
    let card = || {
        let card = |(text, rank)| WrittenCard { text, face: Face::Card(Card::new(rank, None)) };
        preceded(gap, verify(consumed(rank), |(text, _)| !matches!(*text, "r" | "R")).map(card))
    };
    let later = || many_m_n(0, BOARD.end() - BOARD.start(), preceded(not((gap, texture)), card()));
    let mut board = (count(card(), *BOARD.start()), later(), gap, texture, later());
    let (rest, (flop, before, space, sign, after)) = board.parse(input)?;
    let list: CardList<'_> = flop.into_iter().chain(before).chain(after).collect();

    let has = |letters: &str| list.iter().chain(held).any(|card| card.text.starts_with(|c| letters.contains(c)));
    let is_french = has("vdrVDR");
    let is_texture = match sign {
        "r" if space.is_empty() => !is_french,
        "r" | "R" | "dd" => !is_french && has("tjqkTJQK"),
        "tt" => has("TJQKA"),
        _ => true,
    };
    if is_texture { Ok((rest, Cards { text: taken(input, rest), list })) } else { fail(input) }
}

/// `<texture> ::= "rainbow" | "r" | "tt" | "ss" | "hh" | "dd" | "cc"`
fn texture(input: &str) -> Parsed<'_, &str> {
    let twice = alt((tag("tt"), tag("ss"), tag("hh"), tag("dd"), tag("cc")));
    alt((keyword(&["rainbow"]), recognize(one_of("rR")), twice)).parse(input)
}

/// `<held> ::= <hand> [ <board> ]`
pub(super) fn hand_and_board(input: &str) -> Parsed<'_, (Cards<'_>, Option<Cards<'_>>)> {
    let (rest, held) = cards(end_of_hand).parse(input)?;
    let (rest, board) = opt(|input| lone_board(input, &held.list)).parse(rest)?;
    Ok((rest, (held, board)))
}

fn end_of_hand(input: &str) -> Parsed<'_, ()> {
    let board = preceded(peek(keyword(&["on", "board"])), |input| lone_board(input, &[]));
    alt((end_of_entry, board.map(drop))).parse(input)
}

/// A board after a single hand. It needs at least two cards, or else `on` is only a word.
fn lone_board<'a>(input: &'a str, held: &[WrittenCard<'_>]) -> Parsed<'a, Cards<'a>> {
    let has_cards = |board: &Cards<'_>| board.list.iter().filter(|card| card.is_known()).count() >= 2;
    verify(|input| board(input, held, end_of_entry), has_cards).parse(input)
}

/// Whether `text` is one player's cards on a board, though some may be mistyped.
pub(in crate::poker) fn is_on_board(text: &str) -> bool {
    hand_and_board(text).is_ok_and(|(_, (held, board))| board.is_some() && held.list.iter().any(WrittenCard::is_known))
}

/// Whether the text before a colon is a player's cards and the word `board`, and so is not a label.
pub(crate) fn ends_before_board(text: &str) -> bool {
    let is_cards =
        |field| field_cards(field).iter().any(WrittenCard::has_suit) || whole(super::joined, field).is_some();
    let is_board = |field| whole(terminated(keyword(&["board"]), gap), field).is_some();
    // This runs for every name, so check the last letter first, which is fast.
    text.trim_end_matches(|c: char| !c.is_alphabetic()).ends_with(['d', 'D'])
        && label_fields(text).last().is_some_and(is_board)
        && label_fields(text).any(is_cards)
}
