//! One player of a showdown, with a name and cards.
//!
//! Some words can be cards or not: `VS` is also the jack of spades, `Jack` a rank, and `Kx` a typo. When `IS_LOOSE` is
//! true, the parsers read them as `vs` and as names.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{char, satisfy};
use nom::combinator::{eof, not, opt, peek, recognize, value, verify};
use nom::multi::{fold_many0, many_m_n, many0_count, many1_count, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use smallvec::smallvec;

use super::board::{ends_before_board, on};
use super::claim::claim;
use super::hand::{
    cards, end_of_entry, end_of_word, field, field_cards, fields, gap, hand, is_gap, is_name, joined, label_fields,
};
use crate::poker::ast::{Cards, Face, Labels, Seat, Suits, WrittenCard};
use crate::poker::card::{DECK, HAND};
use crate::poker::likeness::may_be_card;
use crate::poker::typo::is_near_rank_word;
use crate::poker::variant::POCKET;
use crate::syntax::text::{is_letter, is_space, trim};
use crate::syntax::tokens::{digits, keyword, spaces};
use crate::syntax::{Parsed, SyntaxError, whole};

pub(super) const LOOSE: bool = true;
pub(super) const STRICT: bool = false;

/// The most words in a name that has no colon after it.
const MOST_WORDS: usize = 4;

/// `<seat> ::= { <label> } ( [ <bare-name> ] <hand> [ <seat-claim> ] | <bracketed-seat> )`
pub(super) fn seat<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, Seat<'_>> {
    let end = end_of_seat::<IS_LOOSE>;
    let bracketed = terminated(bracketed_seat::<IS_LOOSE>, peek(end));
    let plain = (opt(preceded(gap, bare_name::<IS_LOOSE>)), cards(end), opt(seat_claim::<IS_LOOSE>))
        .map(|(name, cards, claim)| Seat { labels: name.into_iter().collect(), cards, claim });
    (labels(label::<IS_LOOSE>), alt((bracketed, plain)))
        .map(|(mut labels, mut seat)| {
            labels.append(&mut seat.labels);
            Seat { labels, ..seat }
        })
        .parse(input)
}

/// `<bare-name> ::= <letters> { <gap-sign> ( <letters> | <digits> ) } <gap-sign>`, before a player's cards.
fn bare_name<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, &str> {
    let end = end_of_seat::<IS_LOOSE>;
    let before =
        |test: fn(&[WrittenCard<'_>]) -> bool| peek(verify(cards(end), move |held: &Cards<'_>| test(&held.list)));
    let before_suits = || before(|held| IS_LOOSE && held.iter().any(WrittenCard::has_suit));
    let word = |test: fn(&str) -> bool| {
        verify(preceded(not(end), field), move |word: &str| test(word) && is_pronounceable(word))
    };
    let is_plain = |word: &str| match IS_LOOSE {
        LOOSE => word.starts_with(is_letter) && !may_be_card(word) && (is_name(word) || whole(joined, word).is_none()),
        STRICT => is_name(word) && !may_be_card(word) && !is_near_rank_word(word),
    };
    let is_like_ranks = |word: &str| {
        let has_no_suit = || field_cards(word).iter().all(|card| !card.fits(Suits::Written));
        word.len() > 1
            && word.starts_with(char::is_uppercase)
            && word.chars().all(is_letter)
            && (is_name(word) || has_no_suit())
    };
    let name_word = || alt((word(is_plain), terminated(word(is_like_ranks), before_suits())));
    let number = terminated(word(|word| whole(digits, word).is_some() || word.len() == 1), before_suits());
    let name = recognize((name_word(), many_m_n(0, MOST_WORDS - 1, (gap, alt((name_word(), number))))));
    terminated(name, before(|held| held.len() >= POCKET && held.iter().any(WrittenCard::is_known))).parse(input)
}

/// `Jo` and `KJ` can be names, but `Kx` and `Zh` are typos for cards.
fn is_pronounceable(word: &str) -> bool {
    match word.as_bytes() {
        [_, b'x'] => false,
        [first, second] if second.is_ascii_lowercase() => {
            [first, second].iter().any(|letter| b"AEIOUaeiouy".contains(letter))
        }
        _ => true,
    }
}

/// `<named> ::= <named-seat> <named-seat> { <named-seat> }`
pub(super) fn named(input: &str) -> Parsed<'_, Vec<Seat<'_>>> {
    many_m_n(2, DECK, named_seat).parse(input)
}

/// `<named-seat> ::= <gap> <bare-name> <hand>`, where a name starts with a capital and each card has a suit.
fn named_seat(input: &str) -> Parsed<'_, Seat<'_>> {
    let is_cards = |field: &str| !is_name(field) && field_cards(field).iter().all(|card| card.fits(Suits::Written));
    let word = || {
        verify(preceded(not(on), field), move |word: &str| {
            word.starts_with(char::is_uppercase)
                && word.chars().all(char::is_alphanumeric)
                && !is_cards(word)
                && is_pronounceable(word)
        })
    };
    let name = recognize((word(), many_m_n(0, MOST_WORDS - 1, (spaces, word()))));
    let held = recognize(many1_count((gap, verify(field, is_cards)))).and_then(hand);
    (preceded(gap, name), terminated(held, gap))
        .map(|(name, cards)| Seat { labels: smallvec![name], cards, claim: None })
        .parse(input)
}

/// Any number of `label`.
pub(super) fn labels<'a>(
    label: impl Parser<&'a str, Output = &'a str, Error = SyntaxError<'a>>,
) -> impl Parser<&'a str, Output = Labels<'a>, Error = SyntaxError<'a>> {
    fold_many0(label, Labels::new, |mut labels, label| {
        labels.push(label);
        labels
    })
}

/// `<bracketed-seat> ::= <bare-name> "[" <run> "]" <gap> [ <seat-claim> ]`, where the name does not itself look like
/// cards.
pub(super) fn bracketed_seat<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, Seat<'_>> {
    let word = preceded(not(alt((versus::<IS_LOOSE>, on))), take_till1(|c| is_gap(c) || matches!(c, '(' | ')' | ':')));
    let parting = || take_while(|c| is_gap(c) && c != '[');
    let name = recognize(separated_list1(take_while1(|c| is_space(c) || c == '-'), word));
    let held = delimited(char('['), is_not("[]"), char(']')).and_then(hand);
    let is_seat = |(name, held): &(&str, Cards<'_>)| {
        let is_card = |card: WrittenCard<'_>| card.fits(Suits::of(&held.list));
        held.list.len() >= POCKET && !fields(name).flat_map(field_cards).all(is_card) && !starts_with_cards(name)
    };
    (verify((delimited(parting(), name, parting()), held), is_seat), preceded(gap, opt(seat_claim::<IS_LOOSE>)))
        .map(|((name, cards), claim)| Seat { labels: smallvec![name], cards, claim })
        .parse(input)
}

/// `<seat-claim> ::= "(" <claim> ")"`, before another seat or the board.
fn seat_claim<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, &str> {
    let written = verify(is_not("()"), |text: &str| claim(text).is_some()).map(trim);
    delimited(char('('), written, (char(')'), gap, peek(alt((versus::<IS_LOOSE>, on))))).parse(input)
}

/// `<label> ::= <words> ":"`
pub(super) fn label<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, &str> {
    verify(terminated(words::<IS_LOOSE>.map(trim), char(':')), |label: &str| !ends_before_board(label)).parse(input)
}

/// `<words> ::= { /[^:(]/ | <aside> }`, up to a colon or a `<versus>` outside parentheses.
pub(super) fn words<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, &str> {
    let word = alt((take_till1(|c| is_gap(c) || c == ':' || c == '('), aside, tag("(")));
    recognize((gap, many0_count((not(versus::<IS_LOOSE>), word, gap)))).parse(input)
}

/// `<aside> ::= "(" /[^()]*/ ")"`
pub(super) fn aside(input: &str) -> Parsed<'_, &str> {
    delimited(char('('), take_till(|c| c == '(' || c == ')'), char(')')).parse(input)
}

/// `<versus> ::= <gap-sign> ( "vs" | "vs." | "versus" ) <gap-sign>`
pub(super) fn versus<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, ()> {
    let short = verify(keyword(&["vs"]), |word: &str| IS_LOOSE || word == "vs");
    let word = alt((terminated(keyword(&["vs"]), char('.')), short, keyword(&["versus"])));
    value((), (word, end_of_word, spaces)).parse(input)
}

pub(super) fn end_of_seat<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, ()> {
    let sign = peek(satisfy(|c| matches!(c, '(' | 'v' | 'V' | 'o' | 'O' | 'b' | 'B') || !c.is_ascii()));
    let ends = alt((end_of_entry, versus::<IS_LOOSE>, on, seat_claim::<IS_LOOSE>.map(drop)));
    alt((eof.map(drop), preceded(sign, ends))).parse(input)
}

/// Whether `text` is meant as cards: two of its first five words are, or one of several has a suit.
pub(super) fn starts_with_cards(text: &str) -> bool {
    let first: Vec<_> = label_fields(text).flat_map(field_cards).take(HAND).collect();
    let has_suit = |card: &WrittenCard<'_>| card.has_suit() || card.face == Face::As;
    let is_pocket_with_typo = first.len() == POCKET && first.iter().all(|card| !is_name(card.text));
    first.iter().filter(|card| card.is_known()).count() >= 2 || (is_pocket_with_typo && first.iter().any(has_suit))
}
