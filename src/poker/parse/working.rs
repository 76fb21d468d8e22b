//! The sentence that the Tainix coding exercise prints for a hand: its cards, category and points.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, eof, peek, recognize};
use nom::multi::many_till;
use nom::sequence::{delimited, preceded, terminated};

use super::Dealt;
use super::hand::hand;
use crate::poker::ast::Deal;
use crate::syntax::text::trim;
use crate::syntax::tokens::{keyword, spaces};
use crate::syntax::{Parsed, SyntaxError};

const QUOTES: &str = "\"'“”«»‘’";

/// `<working> ::= "La main (" <hand> ') contient "' <category> '" et rapporte donc ' <number> "."`
pub(super) fn working(input: &str) -> Parsed<'_, Dealt<'_>> {
    let bullet = take_while(|c| c == '-' || c == ' ');
    let cards = delimited(char('('), is_not(")").and_then(all_consuming(hand)), char(')'));
    let stops = || take_while(|c| c == '.');
    let quoted = delimited(one_of(QUOTES), is_not(QUOTES), one_of(QUOTES));
    let points =
        terminated(recognize(many_till(alt((is_a("."), is_not("."))).map(drop), peek((stops(), eof)))), stops());
    (
        preceded((bullet, word(&["la"]), word(&["main"])), cards),
        preceded(word(&["contient"]), quoted.map(trim)),
        preceded((word(&["et"]), word(&["rapporte"]), word(&["donc"])), points.map(trim)),
    )
        .map(|(cards, category, points)| (Deal::Hand(cards), [category, points].into()))
        .parse(input)
}

fn word<'a>(spellings: &'static [&str]) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError<'a>> {
    delimited(spaces, keyword(spellings), spaces)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::whole;

    #[test]
    fn the_working_is_a_hand_with_two_claims() {
        let (deal, claims) =
            whole(working, "- La main (4 4 4 4 as) contient « carre » et rapporte donc 200 pt(s).").unwrap();
        assert!(matches!(deal, Deal::Hand(cards) if cards.text == "4 4 4 4 as"));
        assert_eq!(claims[..], ["carre", "200 pt(s)"]);
    }

    #[test]
    fn another_sentence_is_not() {
        for text in ["La main (4 4 4 4 as)", "La main (4 4 4 4 as) contient carre et rapporte donc 200"] {
            assert!(working(text).is_err(), "{text}");
        }
    }
}
