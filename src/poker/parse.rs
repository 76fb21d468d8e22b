//! Cards, as `grammar/poker.bnf` gives them. [`seats`](super::seats) arranges them into showdowns.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{char, one_of};
use nom::combinator::{consumed, opt, recognize, value, verify};
use nom::multi::many_m_n;
use nom::sequence::{preceded, terminated};

use super::HAND;
use super::ast::{Cards, Face, WrittenCard};
use super::card::{Card, Rank, Suit};
use crate::diagnostic::closest;
use crate::syntax::tokens::{is_space, keyword, letters, plain, skip_spaces, spaces1};
use crate::syntax::{Parsed, Slice, fail, whole};

const RANK_WORDS: [(&str, Rank); 8] = [
    ("as", Rank::ACE),
    ("roi", Rank::KING),
    ("dame", Rank::QUEEN),
    ("valet", Rank::JACK),
    ("ace", Rank::ACE),
    ("king", Rank::KING),
    ("queen", Rank::QUEEN),
    ("jack", Rank::JACK),
];

/// What each byte can be. One look-up is three times as fast as an `alt` over the spellings.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Class {
    rank: Option<Rank>,
    suit: Option<Suit>,
    /// The last of the [`RANK_WORDS`] that starts with it.
    word: u8,
    is_gap: bool,
    is_letter: bool,
}

static CLASSES: [Class; 256] = {
    let mut classes = [Class { rank: None, suit: None, word: 0, is_gap: false, is_letter: false }; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        let upper = byte.to_ascii_uppercase();
        let rank = match upper {
            b'2'..=b'9' => Some(Rank(byte - b'0')),
            b'T' => Some(Rank::TEN),
            b'J' | b'V' => Some(Rank::JACK),
            b'Q' | b'D' => Some(Rank::QUEEN),
            b'K' | b'R' => Some(Rank::KING),
            b'A' => Some(Rank::ACE),
            _ => None,
        };
        let suit = match upper {
            b'S' => Some(Suit::Spades),
            b'H' => Some(Suit::Hearts),
            b'D' => Some(Suit::Diamonds),
            b'C' => Some(Suit::Clubs),
            _ => None,
        };
        let is_gap = matches!(byte, b' ' | b',' | b'-' | b';' | b'[' | b']' | b'\t' | b'\n');
        let mut word = RANK_WORDS.len() - 1;
        while word > 0 && RANK_WORDS[word].0.as_bytes()[0] != byte.to_ascii_lowercase() {
            word -= 1;
        }
        classes[byte as usize] = Class { rank, suit, word: word as u8, is_gap, is_letter: byte.is_ascii_alphabetic() };
        byte += 1;
    }
    classes
};

/// The class of the byte at `index`. The end of the input counts as a gap.
#[inline]
fn class(input: &str, index: usize) -> Class {
    CLASSES[usize::from(*input.as_bytes().get(index).unwrap_or(&b' '))]
}

fn is_gap(c: char) -> bool {
    if c.is_ascii() { CLASSES[c as usize].is_gap } else { is_space(c) || c == '–' }
}

/// `<gap> ::= ( <space> | "," | "-" | ";" | "[" | "]" ) [ <gap> ]`, or the end of the input.
#[inline]
fn gap(input: &str) -> Parsed<'_, ()> {
    match input.as_bytes() {
        [] => Ok((input, ())),
        [b' ', b'0'..=b'z', ..] if !class(input, 1).is_gap => Ok((&input[1..], ())),
        _ if input.starts_with(is_gap) => Ok((input.trim_start_matches(is_gap), ())),
        _ => fail(input),
    }
}

/// `<hand> ::= <card> <gap> <card> <gap> <card> <gap> <card> <gap> <card>`
#[inline]
pub(super) fn hand(mut input: &str, mut each: impl FnMut(Face)) -> Parsed<'_, ()> {
    for _ in 0..HAND {
        let (rest, face) = card(input)?;
        each(face);
        (input, ()) = gap(rest)?;
    }
    Ok((input, ()))
}

/// Any number of cards. It never fails: what it cannot read becomes an unknown card.
pub(super) fn cards(source: Slice<'_>) -> Cards {
    let source = source.part(source.text.trim_matches(is_gap)).unwrap_from(&[('(', ')'), ('{', '}')]);
    let mut cards = Cards { cards: Default::default(), span: source.span() };
    let mut add = |(text, face)| cards.cards.push(WrittenCard { face, span: source.span_of(text) });
    let mut input = source.text.trim_start_matches(is_gap);
    while let Ok((rest, field)) = field(input) {
        let is_alone = field.len() == source.text.len();
        if let Some(face) = whole(card, field) {
            add((field, face));
        } else if let Some(joined) =
            whole(joined_with_suits, field).or_else(|| whole(joined, field).filter(|_| is_alone))
        {
            joined.into_iter().for_each(&mut add);
        } else {
            add((field, Face::Unknown));
        }
        input = rest.trim_start_matches(is_gap);
    }
    cards
}

/// The text of one card, or of several joined, right or wrong.
pub(super) fn field(input: &str) -> Parsed<'_, &str> {
    let spelled_suit = (spaces1, keyword(&["de", "of"]), spaces1, letters);
    let symbol_apart = (spaces1, verify(take_till1(is_gap), |text: &str| whole(suit_symbol, text).is_some()));
    recognize((take_till1(is_gap), opt(alt((spelled_suit.map(drop), symbol_apart.map(drop)))))).parse(input)
}

/// `<card> ::= <rank> [ <suit-letter> | <suit> ] | <rank-word> [ <suit> ]`
#[inline(always)]
fn card(input: &str) -> Parsed<'_, Face> {
    let (first, second) = (class(input, 0), class(input, 1));
    let (rest, face) = match (first.rank, second.suit) {
        (Some(Rank::ACE), Some(Suit::Spades)) => (&input[2..], Face::As),
        (Some(rank), suit @ Some(_)) if !class(input, 2).is_letter && !starts_with_versus(input) => {
            return Ok((&input[2..], Face::Card(Card::new(rank, suit))));
        }
        (Some(rank), _) if !second.is_letter => (&input[1..], Face::Card(Card::new(rank, None))),
        _ if first.is_letter => rank_word.map(|rank| Face::Card(Card::new(rank, None))).parse(input)?,
        _ => match (tag("10"), opt(suit_letter)).parse(input)? {
            (rest, (_, None)) => (rest, Face::Card(Card::new(Rank::TEN, None))),
            (rest, (_, suit)) => return Ok((rest, Face::Card(Card::new(Rank::TEN, suit)))),
        },
    };
    if let Some(card) = face.card(false)
        && may_start_suit(rest)
        && let Ok((rest, suit)) = suit(rest)
    {
        return Ok((rest, Face::Card(Card::new(card.rank(), Some(suit)))));
    }
    Ok((rest, face))
}

/// Lower-case `vs` is never the jack of spades.
#[inline]
fn starts_with_versus(input: &str) -> bool {
    input.as_bytes().first_chunk() == Some(b"vs")
}

/// Looks ahead, so that the usual card pays nothing for suits that are spelled out.
#[inline]
fn may_start_suit(input: &str) -> bool {
    match input.as_bytes() {
        [b' ', first, second, ..] => {
            let word = [first | 0x20, second | 0x20];
            (word == *b"de") | (word == *b"of") | !first.is_ascii_graphic()
        }
        [first, ..] => !first.is_ascii_graphic(),
        [] => false,
    }
}

/// `<rank-word> ::= "valet" | "dame" | "roi" | "as" | "jack" | "queen" | "king" | "ace"`
#[inline]
fn rank_word(input: &str) -> Parsed<'_, Rank> {
    // Each word starts with the letter that stands for it, so there is only one to try.
    let (word, rank) = RANK_WORDS[usize::from(class(input, 0).word)];
    let is_letter = |(&byte, letter): (&u8, u8)| byte | 0x20 == letter;
    match input.as_bytes().get(..word.len()) {
        Some(start) if start.iter().zip(word.bytes()).all(is_letter) => Ok((&input[word.len()..], rank)),
        _ => fail(input),
    }
}

/// `<rank> ::= "2" | … | "10" | "T" | "J" | "Q" | "K" | "A" | "V" | "D" | "R"`
pub(super) fn rank(input: &str) -> Parsed<'_, Rank> {
    match class(input, 0).rank {
        Some(rank) => Ok((&input[1..], rank)),
        None => value(Rank::TEN, tag("10")).parse(input),
    }
}

/// `<suit-letter> ::= "s" | "h" | "d" | "c"`
fn suit_letter(input: &str) -> Parsed<'_, Suit> {
    class(input, 0).suit.map_or_else(|| fail(input), |suit| Ok((&input[1..], suit)))
}

/// `<suit> ::= <suit-symbol> | " de " <french-suit> | " of " <english-suit>`
fn suit(input: &str) -> Parsed<'_, Suit> {
    let name = alt((
        value(Suit::Spades, keyword(&["pique", "piques", "spade", "spades"])),
        value(Suit::Hearts, keyword(&["cœur", "cœurs", "coeur", "coeurs", "heart", "hearts"])),
        value(Suit::Diamonds, keyword(&["carreau", "carreaux", "diamond", "diamonds"])),
        value(Suit::Clubs, keyword(&["trefle", "trefles", "club", "clubs"])),
    ));
    suit_symbol(skip_spaces(input)).or_else(|_| preceded((spaces1, keyword(&["de", "of"]), spaces1), name).parse(input))
}

/// `<suit-symbol> ::= "♠" | "♥" | "♦" | "♣" | "♤" | "♡" | "♢" | "♧"`, perhaps in its emoji form.
fn suit_symbol(input: &str) -> Parsed<'_, Suit> {
    let symbol = alt((
        value(Suit::Spades, one_of("♠♤")),
        value(Suit::Hearts, one_of("♥♡❤")),
        value(Suit::Diamonds, one_of("♦♢")),
        value(Suit::Clubs, one_of("♣♧")),
    ));
    terminated(symbol, opt(alt((char('\u{fe0f}'), char('\u{fe0e}'))))).parse(input)
}

type Joined<'a> = Vec<(&'a str, Face)>;

/// More cards than a deck holds are no hand.
const MOST_JOINED: usize = 52;

/// `<joined-suited> ::= <rank> ( <suit-letter> | <suit-symbol> ) [ <joined-suited> ]`
fn joined_with_suits(input: &str) -> Parsed<'_, Joined<'_>> {
    let card = (rank, alt((suit_letter, suit_symbol))).map(|(rank, suit)| Face::Card(Card::new(rank, Some(suit))));
    many_m_n(2, MOST_JOINED, consumed(card)).parse(input)
}

/// `<joined> ::= <rank> [ <joined> ]`, where `d` is a queen. Failing that, suits are read so as to say which are missing.
fn joined(input: &str) -> Parsed<'_, Joined<'_>> {
    let bare = rank.map(|rank| Face::Card(Card::new(rank, None)));
    let mixed = (rank, opt(alt((suit_letter, suit_symbol)))).map(|(rank, suit)| Face::Card(Card::new(rank, suit)));
    match whole(many_m_n(2, MOST_JOINED, consumed(bare)), input) {
        Some(cards) => Ok(("", cards)),
        None => many_m_n(HAND, MOST_JOINED, consumed(mixed)).parse(input),
    }
}

pub(crate) fn is_card(text: &str) -> bool {
    whole(card, text).is_some()
}

/// The rank word that `text` is probably a slip for.
pub(super) fn near_rank_word(text: &str) -> Option<&'static str> {
    closest(&plain(text), RANK_WORDS.map(|(word, _)| word))
}

/// How many characters of `text` are cards, or near misses of them.
pub(crate) fn cards_in(text: &str) -> usize {
    let source = Slice::new(text);
    let cards = cards(source).cards;
    let written = |card: &WrittenCard| source.at(card.span).text;
    let has_card = cards.iter().any(|card| card.face != Face::Unknown);
    let has_company = |text: &str| cards.len() >= 3 && (has_card || text.parse::<u16>().is_err());
    let is_near_miss = |text: &str| {
        // `Game 1` is a title, though a letter away from `dame 1`.
        let is_word = cards.len() >= 4 && near_rank_word(text).is_some();
        let is_short = text.chars().count() <= 3 && text.contains(|c: char| c.is_ascii_digit() || !c.is_ascii());
        let has_french_suit = cards.len() >= 4 && matches!(rank(text), Ok(("p" | "t" | "k" | "P" | "T", _)));
        is_word || has_french_suit || (is_short && has_company(text) && !text.chars().all(char::is_alphabetic))
    };
    let explained = cards.iter().filter(|card| card.face != Face::Unknown || is_near_miss(written(card)));
    explained.map(|card| written(card).chars().filter(|&c| !is_gap(c)).count()).sum()
}
