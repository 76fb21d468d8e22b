//! One card.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::one_of;
use nom::combinator::{all_consuming, not, opt, value};
use nom::sequence::{preceded, terminated};

use crate::poker::card::{Card, Rank, Suit};
use crate::syntax::leaves::{ascii_table, looked_up};
use crate::syntax::tokens::{keyword, letters, spaces, spaces1};
use crate::syntax::{Parsed, whole};

pub(in crate::poker) const RANK_WORDS: [(&str, Rank); 8] = [
    ("valet", Rank::JACK),
    ("dame", Rank::QUEEN),
    ("roi", Rank::KING),
    ("as", Rank::ACE),
    ("jack", Rank::JACK),
    ("queen", Rank::QUEEN),
    ("king", Rank::KING),
    ("ace", Rank::ACE),
];

/// `<card> ::= <rank> [ <suit-letter> | <suit-apart> ] | <rank-word> [ <suit-apart> ]`, as all of a field.
///
/// Lower-case `vs` is never the jack of spades.
pub(in crate::poker) fn card(input: &str) -> Parsed<'_, Card> {
    let short = preceded(not(tag("vs")), (rank, opt(alt((suit_letter, suit_apart)))));
    let long = (rank_word, opt(suit_apart));
    alt((all_consuming(short), all_consuming(long))).map(|(rank, suit)| Card::new(rank, suit)).parse(input)
}

pub(in crate::poker) fn is_card(text: &str) -> bool {
    whole(card, text).is_some()
}

/// `<rank> ::= /10|[2-9TJQKAVDRtjqkavdr]/`, in any case.
pub(in crate::poker) fn rank(input: &str) -> Parsed<'_, Rank> {
    static ASCII: [Option<Rank>; 128] = ascii_table!(rank_of);
    alt((looked_up(|c| *ASCII.get(c as usize)?), value(Rank::TEN, tag("10")))).parse(input)
}

const fn rank_of(c: char) -> Option<Rank> {
    match c.to_ascii_uppercase() {
        '2'..='9' => Some(Rank(c as u8 - b'0')),
        'T' => Some(Rank::TEN),
        'J' | 'V' => Some(Rank::JACK),
        'Q' | 'D' => Some(Rank::QUEEN),
        'K' | 'R' => Some(Rank::KING),
        'A' => Some(Rank::ACE),
        _ => None,
    }
}

/// `<rank-word> ::= "valet" | "dame" | "roi" | "as" | "jack" | "queen" | "king" | "ace"`, in any case.
fn rank_word(input: &str) -> Parsed<'_, Rank> {
    let look_up = |word: &str| RANK_WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
    letters.map_opt(look_up).map(|&(_, rank)| rank).parse(input)
}

/// `<lone-rank> ::= <rank-word> | <rank>`
pub(in crate::poker) fn lone_rank(input: &str) -> Parsed<'_, Rank> {
    alt((rank_word, rank)).parse(input)
}

/// `<lone-suit> ::= <suit-name> | <suit>`
pub(in crate::poker) fn lone_suit(input: &str) -> Parsed<'_, Suit> {
    alt((suit_name, suit)).parse(input)
}

/// `<suit> ::= <suit-letter> | <suit-symbol>`
pub(super) fn suit(input: &str) -> Parsed<'_, Suit> {
    alt((suit_letter, suit_symbol)).parse(input)
}

/// `<suit-apart> ::= <spaces> <suit-symbol> | <of> <suit-name>`
fn suit_apart(input: &str) -> Parsed<'_, Suit> {
    alt((preceded(spaces, suit_symbol), preceded(of, suit_name))).parse(input)
}

/// `<suit-letter> ::= /[shdcSHDC]/`, in any case.
pub(super) fn suit_letter(input: &str) -> Parsed<'_, Suit> {
    static ASCII: [Option<Suit>; 128] = ascii_table!(suit_of);
    looked_up(|c| *ASCII.get(c as usize)?).parse(input)
}

const fn suit_of(c: char) -> Option<Suit> {
    match c.to_ascii_lowercase() {
        's' => Some(Suit::Spades),
        'h' => Some(Suit::Hearts),
        'd' => Some(Suit::Diamonds),
        'c' => Some(Suit::Clubs),
        _ => None,
    }
}

/// `<suit-symbol> ::= /[♠♥♦♣♤♡♢♧❤][\x{FE0E}\x{FE0F}]?/`, perhaps in its emoji form.
pub(super) fn suit_symbol(input: &str) -> Parsed<'_, Suit> {
    let symbol = looked_up(|c| match c {
        '♠' | '♤' => Some(Suit::Spades),
        '♥' | '♡' | '❤' => Some(Suit::Hearts),
        '♦' | '♢' => Some(Suit::Diamonds),
        '♣' | '♧' => Some(Suit::Clubs),
        _ => None,
    });
    terminated(symbol, opt(one_of("\u{fe0e}\u{fe0f}"))).parse(input)
}

/// `<of> ::= <spaces1> ( "de" | "of" ) <spaces1>`
fn of(input: &str) -> Parsed<'_, ()> {
    value((), (spaces1, keyword(&["de", "of"]), spaces1)).parse(input)
}

/// `<suit-name> ::= /(pique|c(œ|oe)ur|tr[èe]fle|spade|heart|diamond|club)s?|carreaux?/`
fn suit_name(input: &str) -> Parsed<'_, Suit> {
    alt((
        value(Suit::Spades, keyword(&["pique", "piques", "spade", "spades"])),
        value(Suit::Hearts, keyword(&["cœur", "cœurs", "coeur", "coeurs", "heart", "hearts"])),
        value(Suit::Diamonds, keyword(&["carreau", "carreaux", "diamond", "diamonds"])),
        value(Suit::Clubs, keyword(&["trefle", "trefles", "club", "clubs"])),
    ))
    .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_the_same_card() {
        for text in ["Qh", "qH", "Dh", "Q♥", "Q ♡", "Q❤\u{fe0f}", "dame♥", "DAME de cœur", "queen of hearts"] {
            assert_eq!(whole(card, text), Some(Card::new(Rank::QUEEN, Some(Suit::Hearts))), "{text}");
        }
    }

    #[test]
    fn a_word_is_read_before_its_first_letters() {
        let read = ["ace", "Ac", "dame", "Dd", "10", "Vs"].map(|text| whole(card, text).unwrap().to_string());
        assert_eq!(read, ["A", "A♣", "Q", "Q♦", "10", "J♠"]);
    }

    #[test]
    fn near_misses_are_no_cards() {
        for text in ["", "0", "1", "11", "vs", "Kx", "Khh", "K h", "kingh", "♠", "♠K", "K♠♠", "K de", "K of cups"]
        {
            assert_eq!(whole(card, text), None, "{text}");
        }
    }
}
