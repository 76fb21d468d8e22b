//! The grammar of a showdown: its title, its players' hands and the board.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{alphanumeric1, anychar, char, one_of, satisfy};
use nom::combinator::{not, opt, peek, recognize, value, verify};
use nom::multi::{many_m_n, many_till, separated_list1};
use nom::sequence::{preceded, terminated};

use super::board::board;
use super::card::{rank, suit};
use super::hand::{end_of_word, gap, is_gap, is_joined_hand, joined, label_fields};
use super::listed::listed;
use super::seat::{
    LOOSE, STRICT, aside, bracketed_seat, end_of_seat, label, named, seat, starts_with_cards, versus, words,
};
use crate::poker::ast::{Seat, Seating, WrittenCard};
use crate::poker::card::{DECK, HAND};
use crate::poker::likeness::is_like_range;
use crate::poker::variant::POCKET;
use crate::syntax::dates::time;
use crate::syntax::text::trim;
use crate::syntax::tokens::{digits, keyword, letters, spaces1};
use crate::syntax::{Parsed, Stops, SyntaxError};

/// `<showdown> ::= [ <bullet> ] [ <moment> ] [ <title> ] <play>`
///
/// It is read loosely if that gives all players the same number of cards, or gives one a range. Otherwise it is read
/// strictly, so that a typo is reported as a typo.
pub(in crate::poker) fn showdown(input: &str) -> Parsed<'_, Seating<'_>> {
    let has_range = |table: &Seating<'_>| table.seats.iter().any(|seat| is_like_range(seat.cards.text));
    let loose =
        verify(table::<LOOSE>, |table| (has_equal_hand_sizes(table) && !is_one_hand(input, table)) || has_range(table));
    preceded(peek(two_seats), alt((loose, table::<STRICT>))).parse(input)
}

/// Whether all players have the same, plausible number of cards, and no label starts with cards.
fn has_equal_hand_sizes(table: &Seating<'_>) -> bool {
    let size = table.seats[0].cards.list.len();
    let is_whole =
        |seat: &Seat<'_>| seat.cards.list.len() == size && !seat.labels.iter().any(|label| starts_with_cards(label));
    (size == POCKET || size >= 2 * POCKET) && table.seats.iter().all(is_whole)
}

/// Whether the `VS` in `AS KS VS QD QH` or `As Ks Vs Qd Qh` is a jack, because it is spelled like the other cards.
fn is_one_hand(line: &str, table: &Seating<'_>) -> bool {
    let [_, second] = &table.seats[..] else { return false };
    let cards = table.cards();
    let has_capital_suits = cards.iter().any(|card| card.text.ends_with(['S', 'H', 'D', 'C']));
    let is_jack = |word: &str| word != "vs" && word.eq_ignore_ascii_case("vs") && (has_capital_suits || word != "VS");
    cards.len() == 2 * POCKET
        && second.labels.is_empty()
        && cards.iter().any(WrittenCard::has_suit)
        && label_fields(line).any(is_jack)
}

/// A quick look ahead for what every showdown has. It avoids searching a single hand for labels.
pub(in crate::poker) fn two_seats(input: &str) -> Parsed<'_, ()> {
    static VERSUS: Stops = Stops::at("vV");
    static END_OF_NAME: Stops = Stops::at(":[");
    let opposed = many_till(value((), (anychar, VERSUS.before())), keyword(&["vs", "versus"]));
    let name = || (END_OF_NAME.before(), anychar);
    // Two names and their cards are four fields or more.
    let has_fields = verify(take_till(|c| c == ':'), |start: &str| start.matches(is_gap).nth(2).is_some());
    let without_colons =
        (gap, not((rank, suit, end_of_word)), peek(satisfy(char::is_uppercase)), peek(has_fields), named);
    alt((value((), opposed), value((), (name(), name())), without_colons.map(drop))).parse(input)
}

fn table<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, Seating<'_>> {
    let titled = || (opt(title::<IS_LOOSE>), play::<IS_LOOSE>);
    // The start of `AK vs Bo: QQ on …` could be read as a title.
    let untitled = verify(with_board::<IS_LOOSE>(opposed::<IS_LOOSE>), |table| table.board.is_some());
    let forms = alt((
        (moment::<IS_LOOSE>.map(Some), titled()),
        titled().map(|play| (None, play)),
        untitled.map(|table| (None, (None, table))),
    ));
    let (rest, (number, (moment, (title, mut table)))) = (bullet, forms).parse(input)?;

    // Of the labels at the start of the line, only the last names the first player. The others are titles.
    let opening = &mut table.seats[0].labels;
    let number = number.filter(|_| moment.is_none() && title.is_none() && opening.is_empty());
    let earlier = opening.drain(..opening.len().saturating_sub(1));
    table.titles = number.into_iter().chain(moment).chain(title).chain(earlier).collect();
    Ok((rest, table))
}

/// `<play> ::= ( <opposed> | <bracketed-seat> <bracketed-seat> { <bracketed-seat> } | <named> | <listed> ) [ <board> ]`
fn play<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, Seating<'_>> {
    let bracketed_seats = many_m_n(2, DECK, bracketed_seat::<IS_LOOSE>);
    let named = terminated(verify(named, |_: &[Seat<'_>]| IS_LOOSE), peek(end_of_seat::<IS_LOOSE>));
    alt((
        with_board::<IS_LOOSE>(alt((opposed::<IS_LOOSE>, bracketed_seats, named))),
        verify(with_board::<IS_LOOSE>(listed(POCKET)), |table| table.board.is_some()),
        listed(HAND).map(|seats| Seating { seats, ..Seating::default() }),
    ))
    .parse(input)
}

/// These `seats`, and the board if there is one.
fn with_board<'a, const IS_LOOSE: bool>(
    mut seats: impl Parser<&'a str, Output = Vec<Seat<'a>>, Error = SyntaxError<'a>>,
) -> impl Parser<&'a str, Output = Seating<'a>, Error = SyntaxError<'a>> {
    move |input| {
        let (rest, seats) = seats.parse(input)?;
        let table = Seating { seats, ..Seating::default() };
        let (rest, board) = opt(|input| board(input, &table.cards(), end_of_seat::<IS_LOOSE>)).parse(rest)?;
        Ok((rest, Seating { board: board.map(Box::new), ..table }))
    }
}

/// `<bullet> ::= "- " | [ "- " ] <digits> ( ". " | ") " )`, giving its number.
fn bullet(input: &str) -> Parsed<'_, Option<&str>> {
    let number = terminated(digits, (one_of(".)"), spaces1));
    preceded(opt((char('-'), spaces1)), opt(number)).parse(input)
}

/// `<moment> ::= { <character> } <time> <gap> [ ":" ]`, before a label.
fn moment<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, &str> {
    // `1:22 Bo: …` may be a pair of twos in seat 1, which must not vanish into a title.
    let numbered_seat = (one_of("123456789"), char(':'), digits.and_then(joined), spaces1, not(keyword(&["am", "pm"])));
    let clock = (not(numbered_seat), verify(time, |time: &str| time.contains(':')), not(alphanumeric1));
    let piece = preceded(not(versus::<IS_LOOSE>), alt((aside, digits, letters, recognize(anychar))));
    let before_label = peek(alt((label::<IS_LOOSE>, title::<IS_LOOSE>)));
    terminated(recognize(many_till(piece.map(drop), clock)), (before_label, gap, opt(char(':')))).parse(input)
}

/// `<title> ::= <words> <versus> <words> { <versus> <words> } ":"`, as in `Ana vs Bo: …`, unless it starts with cards.
fn title<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, &str> {
    let (words, versus) = (words::<IS_LOOSE>, versus::<IS_LOOSE>);
    let is_name = |text: &str| !starts_with_cards(text) && !label_fields(text).any(is_joined_hand);
    let text = recognize((verify(terminated(words, versus), is_name), separated_list1(versus, words)));
    terminated(text.map(trim), char(':')).parse(input)
}

/// `<opposed> ::= <seat> <versus> <seat> { <versus> <seat> }`
fn opposed<const IS_LOOSE: bool>(input: &str) -> Parsed<'_, Vec<Seat<'_>>> {
    verify(separated_list1(versus::<IS_LOOSE>, seat::<IS_LOOSE>), |seats: &[Seat<'_>]| seats.len() > 1).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::whole;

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
            ("19:30: As Kd vs Qs Qd", "19:30 | =As Kd | =Qs Qd"),
            ("Tue 19:45:05 Ana: AK vs QQ", "Tue 19:45:05 | Ana=AK | =QQ"),
            ("7:30 pm: AK vs QQ", "7:30 pm | =AK | =QQ"),
            ("Round 1: 30 Club: AK vs QQ", "Round 1 | 30 Club=AK | =QQ"),
            ("1:22 Bo: AK vs QQ", "1 | 22 Bo=AK | =QQ"),
            ("1:22 vs 2:33", "1=22 | 2=33"),
            ("Hero [Ah Kh] vs Jack [Qs Qd] on [2h 7h Jc]", "Hero=Ah Kh | Jack=Qs Qd | on 2h 7h Jc"),
            ("Ana Li [Ah Kh], Bo [Qs Qd] on 2h 7h Jc", "Ana Li=Ah Kh | Bo=Qs Qd | on 2h 7h Jc"),
            ("As Kd [2c 3c 4c] vs 7 [7 7 2 2]", "=As Kd [2c 3c 4c | =7 [7 7 2 2"),
            ("AK (pair) vs QQ (trips) on K Q 2", "=AK | =QQ | on K Q 2"),
            ("AK vs QQ ón 2 3 4", "=AK | =QQ | on 2 3 4"),
            ("AK VS QQ Versus JJ board: 2 3 4", "=AK | =QQ | =JJ | on 2 3 4"),
            ("AS VS vs KD KH on the board 2C 3C 4C", "=AS VS | =KD KH | on 2C 3C 4C"),
            ("Ana Li Ah Jc vs Bo Ks Kd on 2c3c4c", "Ana Li=Ah Jc | Bo=Ks Kd | on 2c3c4c"),
            ("Final: Jack Ah Jc VS Player 2 Ks Kd", "Final | Jack=Ah Jc | Player 2=Ks Kd"),
            ("Ana Li Ah Jc, Jack KsKd board 2c3c4c", "Ana Li=Ah Jc | Jack=KsKd | on 2c3c4c"),
            ("Ah Kh vs Qx Qs Qd on 2c3c4c", "=Ah Kh | =Qx Qs Qd | on 2c3c4c"),
            ("Ana AK vs bo QQ on 234", "Ana=AK | bo=QQ | on 234"),
            ("Kx 2c 3c 4c 5c vs 2d 3d 4d 5d 7d", "=Kx 2c 3c 4c 5c | =2d 3d 4d 5d 7d"),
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
        for text in [
            "Vs 2s 3s 4s 5s",
            "2s 3s Vs 4s 5s",
            "2S 3S VS 4S 5S",
            "Ana vs Bo: 2 3 4 5 6",
            "Round 1: Jack King: 2 3 4 5 6",
            "A: 2 3 4 (see: x)",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
