//! Hands against each other, with their labels and the board.

use std::iter::once;

use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{alphanumeric1, one_of};
use nom::combinator::{eof, not, opt, peek, recognize, rest, value, verify};
use nom::multi::{fold_many0, many_m_n, many0, many0_count, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{Offset, Parser};
use smallvec::smallvec;

use super::claim::claim;
use super::hand::{
    bracketed, cards, end_of_entry, end_of_word, field, field_cards, fields, gap, hand, is_gap, is_joined_hand,
    is_name, joined, label_fields,
};
use crate::poker::ast::{Cards, Face, Labels, Seat, Suits, Table, WrittenCard};
use crate::poker::card::{DECK, HAND};
use crate::poker::variant::POCKET;
use crate::syntax::dates::time;
use crate::syntax::leaves::{char, satisfy, tag, take_till, take_till1, take_while, take_while1};
use crate::syntax::tokens::{digits, is_space, keyword, spaces, spaces1, taken, trim};
use crate::syntax::{Parsed, Stops, SyntaxError, whole};

/// `<showdown> ::= <bullet> ( [ <title> ] <play> | <opposed> <board> )`
///
/// The second form is for `AK vs Bo: QQ on …`, whose start would do for a title.
pub(in crate::poker) fn showdown(input: &str) -> Parsed<'_, Table<'_>> {
    let untitled = (opposed, board.map(Some)).map(|play| (None, play));
    let (rest, (number, (title, (mut seats, board)))) =
        preceded(peek(verify(rest, may_hold_two_seats)), (bullet, alt(((opt(title), play), untitled)))).parse(input)?;

    // Of the labels that open the line, only the last is the first player's.
    let opening = &mut seats[0].labels;
    let number = number.filter(|_| title.is_none() && opening.is_empty());
    let earlier = opening.drain(..opening.len().saturating_sub(1));
    let mut titles: Vec<_> = number.into_iter().chain(title).chain(earlier).collect();
    if let Some((minutes, name)) = opening.first().and_then(|label| split_time(input, label)) {
        titles.push(minutes);
        *opening = if name.is_empty() { Labels::new() } else { smallvec![name] };
    }
    Ok((rest, Table { titles, seats, board: board.map(Box::new), excess: None }))
}

/// The end of a time that starts before `label`, and the name after it: `30` and `Ana` in `19:30 Ana: …`.
fn split_time<'a>(line: &'a str, label: &'a str) -> Option<(&'a str, &'a str)> {
    let before = taken(line, label).strip_suffix(':')?;
    let from_hour = &line[before.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':').len()..];
    let (after, written) = terminated(time, not(alphanumeric1)).parse(from_hour.trim_start_matches(':')).ok()?;
    let (minutes, name) = label.split_at_checked(line.offset(after).checked_sub(line.offset(label))?)?;
    // `1:22 Bo: …` may be a pair of twos in seat 1, which must not vanish into a title.
    let may_be_seat = written.find(':') == Some(1) && !name.is_empty() && whole(joined, minutes).is_some();
    if may_be_seat { None } else { Some((minutes, name.trim_start_matches(is_gap))) }
}

/// `<play> ::= ( <opposed> | <bracketed-seat> <bracketed-seat>+ ) [ <board> ] | <listed> <board> | <listed>`
fn play(input: &str) -> Parsed<'_, (Vec<Seat<'_>>, Option<Cards<'_>>)> {
    let without_board = listed(HAND).map(|seats| (seats, None));
    let bracketed_seats = many_m_n(2, DECK, bracketed_seat);
    let with_board = (listed(POCKET), board.map(Some));
    alt(((alt((opposed, bracketed_seats)), opt(board)), with_board, without_board)).parse(input)
}

/// A look ahead, which spares a single hand the search for labels.
pub(in crate::poker) fn may_hold_two_seats(text: &str) -> bool {
    static SIGNS: Stops = Stops::at("v:[");
    let mut labels = 0;
    SIGNS.all(text).any(|at| {
        labels += usize::from(!text[at..].starts_with('v'));
        labels > 1 || text[at..].starts_with("vs") || text[at..].starts_with("versus")
    })
}

/// A look ahead for `sign` anywhere further on in `line`. Past the last, cards need not be tried as a name.
fn ahead<'a>(sign: char, line: &str) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError<'a>> + use<'a> {
    let after_last = line.rsplit(sign).next().map_or(0, str::len);
    peek(verify(rest, move |rest: &str| rest.len() > after_last))
}

/// `<bullet> ::= "" | "- " | <digits> ( ". " | ") " )`, giving its number.
fn bullet(input: &str) -> Parsed<'_, Option<&str>> {
    let number = terminated(digits, (one_of(".)"), spaces1));
    preceded(opt((char('-'), spaces1)), opt(number)).parse(input)
}

/// `<title> ::= <words> <versus> <words> ":"`, as in `Ana vs Bo: …`, unless it starts with cards.
fn title(input: &str) -> Parsed<'_, &str> {
    let is_name = |text: &str| !starts_with_cards(text) && !label_fields(text).any(is_joined_hand);
    let text = recognize((verify(terminated(words, versus), is_name), separated_list1(versus, words)));
    terminated(text.map(trim), char(':')).parse(input)
}

/// `<opposed> ::= <seat> ( <versus> <seat> )+`
fn opposed(input: &str) -> Parsed<'_, Vec<Seat<'_>>> {
    verify(separated_list1(versus, seat(input)), |seats: &[Seat<'_>]| seats.len() > 1).parse(input)
}

/// `<seat> ::= <label>* ( <bracketed-seat> | <cards> [ <seat-claim> ] )`
fn seat<'a>(line: &'a str) -> impl Parser<&'a str, Output = Seat<'a>, Error = SyntaxError<'a>> {
    let bracketed = delimited(ahead('[', line), bracketed_seat, peek(end_of_seat));
    let plain =
        (cards(end_of_seat), opt(seat_claim)).map(|(cards, claim)| Seat { labels: Labels::new(), cards, claim });
    (labels(preceded(ahead(':', line), label)), alt((bracketed, plain))).map(|(mut labels, mut seat)| {
        labels.append(&mut seat.labels);
        Seat { labels, ..seat }
    })
}

/// Any number of `label`.
fn labels<'a>(
    label: impl Parser<&'a str, Output = &'a str, Error = SyntaxError<'a>>,
) -> impl Parser<&'a str, Output = Labels<'a>, Error = SyntaxError<'a>> {
    fold_many0(label, Labels::new, |mut labels, label| {
        labels.push(label);
        labels
    })
}

/// `<bracketed-seat> ::= <name> "[" <cards> "]" [ <seat-claim> ]`, where the name is not more of the same cards.
fn bracketed_seat(input: &str) -> Parsed<'_, Seat<'_>> {
    let word = preceded(not(alt((versus, on))), take_till1(|c| is_gap(c) || matches!(c, '(' | ')' | ':')));
    let parting = || take_while(|c| is_gap(c) && c != '[');
    let name = recognize(separated_list1(take_while1(|c| is_space(c) || c == '-'), word));
    let held = delimited(char('['), is_not("[]"), char(']')).and_then(hand);
    let is_seat = |(name, held): &(&str, Cards<'_>)| {
        let is_card = |card: WrittenCard<'_>| card.fits(Suits::of(&held.list));
        held.list.len() >= POCKET && !fields(name).flat_map(field_cards).all(is_card) && !starts_with_cards(name)
    };
    (verify((delimited(parting(), name, parting()), held), is_seat), preceded(gap, opt(seat_claim)))
        .map(|((name, cards), claim)| Seat { labels: smallvec![name], cards, claim })
        .parse(input)
}

/// `<seat-claim> ::= "(" <claim> ")"`, before another seat or the board.
fn seat_claim(input: &str) -> Parsed<'_, &str> {
    let written = verify(is_not("()"), |text: &str| claim(text).is_some()).map(trim);
    delimited(char('('), written, (char(')'), gap, peek(alt((versus, on))))).parse(input)
}

/// `<hand> [ <board> ]`
pub(super) fn hand_and_board(input: &str) -> Parsed<'_, (Cards<'_>, Option<Cards<'_>>)> {
    (cards(end_of_hand), opt(lone_board)).parse(input)
}

#[inline(always)]
fn end_of_hand(input: &str) -> Parsed<'_, ()> {
    alt((end_of_entry, preceded(peek(keyword(&["on"])), lone_board).map(drop))).parse(input)
}

/// Whether `text` is one player's cards on a board, though some may be mistyped.
pub(in crate::poker) fn is_on_board(text: &str) -> bool {
    hand_and_board(text).is_ok_and(|(_, (held, board))| board.is_some() && held.list.iter().any(WrittenCard::is_known))
}

/// A board after one hand. It has two cards at least, or `on` is only a word.
fn lone_board(input: &str) -> Parsed<'_, Cards<'_>> {
    let has_cards = |board: &Cards<'_>| board.list.iter().filter(|card| card.is_known()).count() >= 2;
    preceded(on, verify(hand, has_cards)).parse(input)
}

/// `<listed> ::= <listed-seat> <listed-seat>+`, as in `Black: … White: …`
///
/// `<listed-seat> ::= [ <joiner> ] <label>+ <cards>`, where a player is to have `size` cards.
fn listed<'a>(size: usize) -> impl Parser<&'a str, Output = Vec<Seat<'a>>, Error = SyntaxError<'a>> {
    let held = move |input| cards_before_label(size, input);
    let labels = (preceded(opt(joiner), label), labels(preceded(not(held), label)))
        .map(|(first, others)| once(first).chain(others).collect());
    let seat = (labels, alt((held, cards(end_of_seat)))).map(|(labels, cards)| Seat { labels, cards, claim: None });
    verify(many0(seat), |seats: &[Seat<'_>]| seats.len() > 1)
}

/// `<joiner> ::= "VS" | "v" | "and" | "against" | "et" | "contre" | "&"`, before a name. A capital `V` is an initial.
fn joiner(input: &str) -> Parsed<'_, &str> {
    let word = alt((tag("VS"), tag("v"), tag("and"), tag("against"), tag("et"), tag("contre"), tag("&")));
    terminated(word, (opt(char('.')), spaces1, not(char(':')))).parse(input)
}

/// A listed seat's cards, which a label follows.
fn cards_before_label(size: usize, input: &str) -> Parsed<'_, Cards<'_>> {
    let is_cards = |cards: &Cards<'_>| cards.list.len() >= POCKET && cards.list.iter().any(WrittenCard::is_known);
    let enclosed = terminated(preceded(gap, verify(bracketed, is_cards)), not((gap, char(':'))));
    let counted = |input| counted_cards(size, input);
    delimited(peek(label), alt((enclosed, counted)), take_while(|c| is_gap(c) && c != '[')).parse(input)
}

/// Cards that only their number tells from the label after them.
///
/// They are `size` fields, right or wrong, and then every further card, so that none is lost in the label.
fn counted_cards(size: usize, input: &str) -> Parsed<'_, Cards<'_>> {
    let all_in_one = verify(field_before_label, |field: &str| is_whole_seat(field, size));
    let one_by_one = verify(recognize(many_m_n(1, size, field_before_label)), starts_with_cards);
    let (_, due) = alt((recognize(all_in_one), one_by_one)).parse(input)?;

    let held = hand(due)?.1.list;
    let suits = Suits::of(&held);
    // After `3c Td`, the `JD` of `JD Smith` is not spelled as this writer's cards are.
    let has_capital_suits = held.iter().any(|card| card.has_suit() && card.text.ends_with(char::is_uppercase));
    let is_initials =
        |field: &str| suits == Suits::Written && !has_capital_suits && field.chars().all(char::is_uppercase);
    let is_card =
        |field: &str| !is_name(field) && !is_initials(field) && field_cards(field).iter().all(|card| card.fits(suits));
    recognize((tag(due), many0_count(verify(field_before_label, is_card)))).and_then(hand).parse(input)
}

/// Any field but the last before a colon, which is always the label's.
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

/// `<board> ::= "on" <cards>`
fn board(input: &str) -> Parsed<'_, Cards<'_>> {
    preceded(on, cards(end_of_seat)).parse(input)
}

/// `<label> ::= <words> ":"`
fn label(input: &str) -> Parsed<'_, &str> {
    terminated(words.map(trim), char(':')).parse(input)
}

/// `<words> ::= ( <word> | "(" <text> ")" | <gap> )*`, up to a colon or a `<versus>` outside parentheses.
fn words(input: &str) -> Parsed<'_, &str> {
    let aside = delimited(char('('), take_till(|c| c == '(' || c == ')'), char(')'));
    let word = alt((take_till1(|c| is_gap(c) || c == ':' || c == '('), aside, tag("(")));
    let gap = take_while(is_gap);
    recognize((gap, many0_count((not(preceded(peek(char('v')), versus)), word, gap)))).parse(input)
}

/// `<versus> ::= "vs" | "vs." | "versus"`. Only in lower case, since `Vs` is the jack of spades.
#[inline]
pub(in crate::poker) fn versus(input: &str) -> Parsed<'_, ()> {
    value((), (alt((tag("vs."), tag("vs"), tag("versus"))), end_of_word, spaces)).parse(input)
}

#[inline(always)]
fn on(input: &str) -> Parsed<'_, ()> {
    value((), (keyword(&["on"]), end_of_word)).parse(input)
}

#[inline]
fn end_of_seat(input: &str) -> Parsed<'_, ()> {
    let sign = peek(satisfy(|c| matches!(c, '(' | 'v' | 'o' | 'O') || !c.is_ascii()));
    alt((eof.map(drop), preceded(sign, alt((end_of_entry, versus, on, seat_claim.map(drop)))))).parse(input)
}

/// Whether `text` is meant as cards: two of its first five words are, or one of several has a suit.
fn starts_with_cards(text: &str) -> bool {
    let first: Vec<_> = label_fields(text).flat_map(field_cards).take(HAND).collect();
    let has_suit = |card: &WrittenCard<'_>| card.has_suit() || card.face == Face::As;
    let is_pocket_with_slip = first.len() == POCKET && first.iter().all(|card| !is_name(card.text));
    first.iter().filter(|card| card.is_known()).count() >= 2 || (is_pocket_with_slip && first.iter().any(has_suit))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The titles, each seat as `labels=cards`, and the board.
    fn read(text: &str) -> Option<String> {
        let table = whole(showdown, text)?;
        let seats = table.seats.iter().map(|seat| format!("{}={}", seat.labels.join("+"), seat.cards.text));
        let board = table.board.iter().map(|board| format!("on {}", board.text));
        let titles = table.titles.iter().map(|&title| title.to_owned());
        Some(titles.chain(seats).chain(board).collect::<Vec<_>>().join(" | "))
    }

    #[test]
    fn opposed_seats() {
        for (text, parts) in [
            ("AK vs. QQ versus JJ ON [2 3 4]", "=AK | =QQ | =JJ | on 2 3 4"),
            ("- Ana on tilt : As Kd vs Bo (19:30): (Qs Qd)", "Ana on tilt=As Kd | Bo (19:30)=Qs Qd"),
            ("Round 1: Ana: As Kd vs Qs Qd", "Round 1 | Ana=As Kd | =Qs Qd"),
            ("Ana vs Bo: As Kd vs Qs Qd", "Ana vs Bo | =As Kd | =Qs Qd"),
            ("As Kd vs Bo: Qs Qd", "=As Kd | Bo=Qs Qd"),
            ("AK vs Bo: QQ on 234", "=AK | Bo=QQ | on 234"),
            ("(As Kd) vs Bo: Qs Qd", "=As Kd | Bo=Qs Qd"),
            ("33322 vs Bo: 44455", "=33322 | Bo=44455"),
            ("19:30: As Kd vs Qs Qd", "19 | 30 | =As Kd | =Qs Qd"),
            ("Tue 19:45:05 Ana: AK vs QQ", "Tue 19 | 45 | 05 | Ana=AK | =QQ"),
            ("7:30 pm: AK vs QQ", "7 | 30 pm | =AK | =QQ"),
            ("Round 1: 30 Club: AK vs QQ", "Round 1 | 30 Club=AK | =QQ"),
            ("1:22 Bo: AK vs QQ", "1 | 22 Bo=AK | =QQ"),
            ("1:22 vs 2:33", "1=22 | 2=33"),
            ("Hero [Ah Kh] vs Jack [Qs Qd] on [2h 7h Jc]", "Hero=Ah Kh | Jack=Qs Qd | on 2h 7h Jc"),
            ("Ana Li [Ah Kh], Bo [Qs Qd] on 2h 7h Jc", "Ana Li=Ah Kh | Bo=Qs Qd | on 2h 7h Jc"),
            ("As Kd [2c 3c 4c] vs 7 [7 7 2 2]", "=As Kd [2c 3c 4c | =7 [7 7 2 2"),
            ("AK (pair) vs QQ (trips) on K Q 2", "=AK | =QQ | on K Q 2"),
            ("AK vs QQ ón 2 3 4", "=AK | =QQ | on 2 3 4"),
            ("7. As Kd vs Qs Qd", "7 | =As Kd | =Qs Qd"),
        ] {
            assert_eq!(read(text).as_deref(), Some(parts));
        }
    }

    #[test]
    fn a_listed_label_starts_after_the_cards() {
        for (text, parts) in [
            ("P 1: 2 3 4 5 x, P 2: 3 4 5 6 7", "P 1=2 3 4 5 x | P 2=3 4 5 6 7"),
            ("A: 2 3 4 5 6 Jack Li: 3 4 5 6 7", "A=2 3 4 5 6 | Jack Li=3 4 5 6 7"),
            ("A: 2 3 4 5 6 7 B: 3 4 5 6", "A=2 3 4 5 6 7 | B=3 4 5 6"),
            ("A: 2 3 4 5 B: 3 4 5 6 7", "A=2 3 4 5 | B=3 4 5 6 7"),
            ("Final: Ana: AsKd Bo Li: QsQd on 2c3c4c", "Final | Ana=AsKd | Bo Li=QsQd | on 2c3c4c"),
            ("A: (As Kd) B: {Qs Qd} C: 2s2d on 2c3c4c", "A=As Kd | B=Qs Qd | C=2s2d | on 2c3c4c"),
            ("A: 2s 3s 4s 5s 7h JD Li: 3c 4c", "A=2s 3s 4s 5s 7h | JD Li=3c 4c"),
            ("A: 2S 3S 4S 5S 7H JD Li: 3C 4C", "A=2S 3S 4S 5S 7H JD | Li=3C 4C"),
            ("A: Ah Jc VS Bo: Ks Kd and V Li: 2s 2d on 4d9sJh", "A=Ah Jc | Bo=Ks Kd | V Li=2s 2d | on 4d9sJh"),
            ("A: AK772 Bo Li: 33344", "A=AK772 | Bo Li=33344"),
            ("A: As Kx B: Qs Qd C: 2s 2d on 2c3c4c", "A=As Kx | B=Qs Qd | C=2s 2d | on 2c3c4c"),
        ] {
            assert_eq!(read(text).as_deref(), Some(parts));
        }
    }

    #[test]
    fn one_hand_is_no_showdown() {
        for text in ["Vs 2s 3s 4s 5s", "Ana vs Bo: 2 3 4 5 6", "Round 1: Jack King: 2 3 4 5 6", "A: 2 3 4 (see: x)"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
