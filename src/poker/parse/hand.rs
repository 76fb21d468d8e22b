//! Runs of cards, and the remark after them.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while, take_while1};
use nom::character::complete::{anychar, char, satisfy};
use nom::combinator::{all_consuming, consumed, eof, iterator, not, opt, peek, recognize, value, verify};
use nom::multi::{fold_many_m_n, fold_many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};

use super::card::{card, rank, suit, suit_letter, suit_symbol};
use crate::poker::ast::{CardList, Cards, Face, WrittenCard};
use crate::poker::card::{Card, DECK, HAND, Rank, Suit};
use crate::syntax::leaves::ascii_table;
use crate::syntax::text::{is_space, taken, trim};
use crate::syntax::tokens::{keyword, letters, spaces1};
use crate::syntax::{Parsed, SyntaxError, whole};

/// A parser for what ends a run of cards.
pub(super) trait End: Fn(&str) -> Parsed<'_, ()> + Copy {}

impl<F: Fn(&str) -> Parsed<'_, ()> + Copy> End for F {}

/// The most cards in a normal run: a player's two and a whole board.
const LONGEST_RUN: usize = 7;

/// A whole `<hand>`, up to the remark or the end.
pub(in crate::poker) fn hand(input: &str) -> Parsed<'_, Cards<'_>> {
    cards(end_of_entry).parse(input)
}

/// `<hand> ::= <gap> ( <run> | <bracketed> ) <gap>`, up to `end`.
pub(super) fn cards<'a>(end: impl End) -> impl Parser<&'a str, Output = Cards<'a>, Error = SyntaxError<'a>> {
    let opening = peek(satisfy(|c| matches!(c, '(' | '{')));
    delimited(gap, alt((delimited(opening, bracketed, peek((gap, end))), run(end))), gap)
}

/// `<bracketed> ::= "(" <run> ")" | "{" <run> "}"`
pub(super) fn bracketed(input: &str) -> Parsed<'_, Cards<'_>> {
    let inside = alt((delimited(char('('), is_not("()"), char(')')), delimited(char('{'), is_not("{}"), char('}'))));
    inside.and_then(preceded(gap, run(end_of_entry))).parse(input)
}

/// `<run> ::= <field> { <gap-sign> <gap> <field> } | <joined>`
///
/// Ranks without suits are joined only where they stand alone, since many words are made of rank letters.
fn run(end: impl End) -> impl Fn(&str) -> Parsed<'_, Cards<'_>> {
    move |input| {
        let mut list = CardList::with_capacity(LONGEST_RUN);
        let other = preceded(not(end), field).map(|text| WrittenCard { text, face: Face::Unknown });
        let next = alt((short_card, other));
        let mut fields = iterator(input, preceded(take_while(is_gap), next));
        fields
            .by_ref()
            .for_each(|field| if field.is_known() { list.push(field) } else { add_cards(&mut list, field.text) });
        let (rest, ()) = fields.finish()?;
        if let [WrittenCard { text: alone, face: Face::Unknown }] = list[..] {
            list = whole(joined, alone).unwrap_or(list);
        }
        Ok((rest, Cards { text: taken(input, rest), list }))
    }
}

/// The commonest `<field>`: a rank and the letter of a suit. `as` and `vs` are left out, since they are words too.
fn short_card(input: &str) -> Parsed<'_, WrittenCard<'_>> {
    let is_card = |(text, _): &(&str, _)| !matches!(text.as_bytes(), [b'a' | b'A' | b'v' | b'V', b's' | b'S']);
    verify(terminated(consumed((rank, suit_letter)), (end_of_word, not(suit_after_space))), is_card)
        .map(|(text, (rank, suit))| WrittenCard { text, face: Face::Card(Card::new(rank, Some(suit))) })
        .parse(input)
}

/// The text of a `<field>`, whether or not it is a valid card.
pub(super) fn field(input: &str) -> Parsed<'_, &str> {
    let word = (satisfy(|c| !is_gap(c)), take_till(|c| is_gap(c) || c == '('));
    recognize((word, opt(suit_after_space))).parse(input)
}

/// A suit that is separated from its rank by a space. Its name may be misspelled.
fn suit_after_space(input: &str) -> Parsed<'_, ()> {
    let spelled_suit = value((), (keyword(&["de", "of"]), spaces1, letters));
    let symbol = value((), (peek(satisfy(|c| !c.is_ascii())), suit_symbol, end_of_word));
    preceded(take_while1(is_space), alt((spelled_suit, symbol))).parse(input)
}

/// The fields of any text.
pub(in crate::poker) fn fields(text: &str) -> impl Iterator<Item = &str> {
    let next = |input| preceded(gap, field).parse(input).ok();
    std::iter::successors(next(text), move |&(rest, _)| next(rest)).map(|(_, field)| field)
}

/// The fields of a label. Colons and brackets separate fields too, so that cards in brackets are found.
pub(in crate::poker) fn label_fields(label: &str) -> impl Iterator<Item = &str> {
    label.split([':', '(', ')', '{', '}']).flat_map(fields)
}

/// The cards that a field spells, or else one unknown card.
pub(in crate::poker) fn field_cards(field: &str) -> CardList<'_> {
    let mut list = CardList::new();
    add_cards(&mut list, field);
    list
}

/// `<field> ::= <card> | <suited> <suited> { <suited> }`, or else one unknown card.
fn add_cards<'a>(list: &mut CardList<'a>, text: &'a str) {
    if let Some(card) = whole(card, text) {
        list.push(WrittenCard {
            text,
            face: if text.eq_ignore_ascii_case("as") { Face::As } else { Face::Card(card) },
        });
    } else if let Some(cards) = whole(at_least(2, (rank, suit.map(Some))), text) {
        list.extend(cards);
    } else {
        list.push(WrittenCard { text, face: Face::Unknown });
    }
}

/// `<joined> ::= <rank> <rank> { <rank> }`, as all of a field. In it, `D` is a queen, and not diamonds.
///
/// Otherwise it accepts five or more ranks of which only some have suits, so that the evaluator can say which are
/// missing.
pub(in crate::poker) fn joined(input: &str) -> Parsed<'_, CardList<'_>> {
    alt((at_least(2, rank.map(|rank| (rank, None))), at_least(HAND, (rank, opt(suit))))).parse(input)
}

/// All of the input as `least` or more of `card`, with nothing between them.
fn at_least<'a>(
    least: usize,
    card: impl Parser<&'a str, Output = (Rank, Option<Suit>), Error = SyntaxError<'a>>,
) -> impl Parser<&'a str, Output = CardList<'a>, Error = SyntaxError<'a>> {
    all_consuming(fold_many_m_n(least, DECK, consumed(card), CardList::new, |mut list, (text, (rank, suit))| {
        list.push(WrittenCard { text, face: Face::Card(Card::new(rank, suit)) });
        list
    }))
}

/// `<remark> ::= "(" ( <claim> | <winner> ) ")"`, at the end. Its text may hold the `(s)` of `pt(s)`.
pub(super) fn remark(input: &str) -> Parsed<'_, &str> {
    let text = recognize(many0_count(alt((is_not("()"), tag("(s)")))));
    delimited(char('('), text.map(trim), (char(')'), take_while(is_space), eof)).parse(input)
}

pub(super) fn end_of_entry(input: &str) -> Parsed<'_, ()> {
    value((), alt((eof, preceded(peek(char('(')), remark)))).parse(input)
}

pub(super) fn end_of_word(input: &str) -> Parsed<'_, ()> {
    not(satisfy(|c| !is_gap(c) && c != '(')).parse(input)
}

/// `<gap> ::= { <gap-sign> }`
pub(super) fn gap(input: &str) -> Parsed<'_, &str> {
    take_while(is_gap).parse(input)
}

pub(in crate::poker) fn is_gap(c: char) -> bool {
    static ASCII: [bool; 128] = ascii_table!(is_ascii_gap);
    ASCII.get(c as usize).copied().unwrap_or_else(|| c == '–' || is_space(c))
}

const fn is_ascii_gap(c: char) -> bool {
    matches!(c, ',' | ';' | '-' | '[' | ']' | '\n') || is_space(c)
}

/// Whether a word is capitalised like a name. This matters because `Jack` and `Thad` also spell cards.
pub(in crate::poker) fn is_name(word: &str) -> bool {
    let mut letters = word.chars();
    word.len() > "Kd".len() && letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

/// Whether a word is five joined ranks that no name could be, such as `AK772`.
pub(in crate::poker) fn is_joined_hand(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && whole(joined, word).is_some_and(|cards| cards.len() == HAND)
}

/// How many cards with suits are anywhere in a word such as `6♣J♠xA♠`. A word of only letters may be a name, and gives
/// 0.
pub(in crate::poker) fn cards_within(word: &str) -> usize {
    if word.chars().all(char::is_alphabetic) {
        return 0;
    }
    let card_or_not = alt((value(1, (rank, suit)), value(0, anychar)));
    whole(fold_many0(card_or_not, || 0, |count, one| count + one), word).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each card as it displays, and each unknown one in angle brackets.
    fn read(text: &str) -> String {
        let show = |written: &WrittenCard<'_>| match written.face {
            Face::Card(card) => card.to_string(),
            Face::As => "as".to_owned(),
            Face::Unknown => format!("<{}>", written.text),
        };
        whole(hand, text).unwrap().list.iter().map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn any_gap_parts_cards() {
        for text in ["K 7 2", "- K,7;\t2", "[K-7–2]", "( K 7 2 )", "{K, 7, 2}", "K72"] {
            assert_eq!(read(text), "K 7 2", "{text}");
        }
    }

    #[test]
    fn a_suit_stays_with_its_rank() {
        assert_eq!(read("A ♠ as de cœur as AsKd"), "A♠ A♥ as A♠ K♦");
        assert_eq!(read("3 de piqe 4"), "<3 de piqe> 4");
        assert_eq!(read("9d of spades Kh ♠"), "<9d of spades> <Kh ♠>");
    }

    #[test]
    fn bare_ranks_are_joined_only_where_they_stand_alone() {
        assert_eq!(["2D3DD", "2D3D", "KD", "AsKd772"].map(read), ["2 Q 3 Q Q", "2♦ 3♦", "K♦", "A♠ K♦ 7 7 2"]);
        assert_eq!(read("AK 7 7 2"), "<AK> 7 7 2");
    }

    #[test]
    fn what_is_no_card_is_kept() {
        assert_eq!(read("valt 11 (x) 2 vs"), "<valt> <11> <(x)> 2 <vs>");
    }
}
