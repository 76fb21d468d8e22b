//! A showdown with no `vs`, in which each player has a label: `Black: … White: …`.

use std::iter::once;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while};
use nom::character::complete::char;
use nom::combinator::{not, opt, peek, recognize, verify};
use nom::multi::{many_m_n, many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};

use super::board::on;
use super::hand::{bracketed, cards, field, field_cards, gap, hand, is_gap, is_name, joined};
use super::seat::{STRICT, end_of_seat, label, labels, starts_with_cards};
use crate::poker::ast::{Cards, Seat, Suits, WrittenCard};
use crate::poker::variant::POCKET;
use crate::syntax::tokens::spaces1;
use crate::syntax::{Parsed, SyntaxError, whole};

/// `<listed> ::= <listed-seat> <listed-seat> { <listed-seat> }`, as in `Black: … White: …`
///
/// `<listed-seat> ::= [ <joiner> ] <label> { <label> } <hand>`, where a player is to have `size` cards.
pub(super) fn listed<'a>(size: usize) -> impl Parser<&'a str, Output = Vec<Seat<'a>>, Error = SyntaxError<'a>> {
    let held = move |input| cards_before_label(size, input);
    let labels = (preceded((not(on), opt(joiner)), label::<STRICT>), labels(preceded(not(held), label::<STRICT>)))
        .map(|(first, others)| once(first).chain(others).collect());
    let seat =
        (labels, alt((held, cards(end_of_seat::<STRICT>)))).map(|(labels, cards)| Seat { labels, cards, claim: None });
    verify(many0(seat), |seats: &[Seat<'_>]| seats.len() > 1)
}

/// `<joiner> ::= ( "VS" | "v" | "and" | "against" | "et" | "contre" | "&" ) [ "." ] <spaces1>`, before a name. A
/// capital `V` is an initial.
fn joiner(input: &str) -> Parsed<'_, &str> {
    let word = alt((tag("VS"), tag("v"), tag("and"), tag("against"), tag("et"), tag("contre"), tag("&")));
    terminated(word, (opt(char('.')), spaces1, not(char(':')))).parse(input)
}

/// The cards of a listed seat that is followed by another seat's label.
fn cards_before_label(size: usize, input: &str) -> Parsed<'_, Cards<'_>> {
    let is_cards = |cards: &Cards<'_>| cards.list.len() >= POCKET && cards.list.iter().any(WrittenCard::is_known);
    let enclosed = terminated(preceded(gap, verify(bracketed, is_cards)), not((gap, char(':'))));
    let counted = |input| counted_cards(size, input);
    delimited(peek(label::<STRICT>), alt((enclosed, counted)), take_while(|c| is_gap(c) && c != '[')).parse(input)
}

/// Cards that can be separated from the label after them only by counting.
///
/// It takes `size` fields, valid or not, and then every further card, so that no card becomes part of the label.
fn counted_cards(size: usize, input: &str) -> Parsed<'_, Cards<'_>> {
    let all_in_one = verify(field_before_label, |field: &str| is_whole_seat(field, size));
    let one_by_one = verify(recognize(many_m_n(1, size, field_before_label)), starts_with_cards);
    let (_, due) = alt((recognize(all_in_one), one_by_one)).parse(input)?;

    let held = hand(due)?.1.list;
    let suits = Suits::of(&held);
    // After `3c Td`, the `JD` of `JD Smith` is initials, because this writer puts suits in lower case.
    let has_capital_suits = held.iter().any(|card| card.has_suit() && card.text.ends_with(char::is_uppercase));
    let is_initials =
        |field: &str| suits == Suits::Written && !has_capital_suits && field.chars().all(char::is_uppercase);
    let is_card =
        |field: &str| !is_name(field) && !is_initials(field) && field_cards(field).iter().all(|card| card.fits(suits));
    recognize((tag(due), many0_count(verify(field_before_label, is_card)))).and_then(hand).parse(input)
}

/// Any field except the last one before a colon, which always belongs to the label.
fn field_before_label(input: &str) -> Parsed<'_, &str> {
    let last_word = (take_till(|c| is_gap(c) || c == ':'), gap, char(':'));
    preceded((gap, not(last_word)), field).parse(input)
}

/// Whether a word is `size` joined cards. Bare ranks need a digit and a letter, or they may be a number or initials.
fn is_whole_seat(word: &str, size: usize) -> bool {
    let is_ranks = || whole(joined, word).is_some_and(|cards| cards.len() == size);
    let is_mixed = word.contains(char::is_numeric) && word.contains(char::is_alphabetic);
    !is_name(word) && (field_cards(word).len() >= size || (is_mixed && is_ranks()))
}
