//! The line of working that Tainix prints for a hand.

use nom::Parser;
use nom::bytes::complete::is_not;
use nom::character::complete::one_of;
use nom::combinator::{all_consuming, rest};
use nom::sequence::{delimited, preceded};

use super::hand::hand;
use crate::poker::ast::{Deal, Entry};
use crate::syntax::leaves::{char, take_while};
use crate::syntax::tokens::{keyword, spaces, trim};
use crate::syntax::{Parsed, SyntaxError};

const QUOTES: &str = "\"'“”«»‘’";

/// `<working> ::= "La main (" <hand> ") contient " <quoted> " et rapporte donc " <points> "."`
pub(super) fn working(input: &str) -> Parsed<'_, Entry<'_>> {
    let bullet = take_while(|c| c == '-' || c == ' ');
    let cards = delimited(char('('), is_not(")").and_then(all_consuming(hand)), char(')'));
    let quoted = delimited(one_of(QUOTES), is_not(QUOTES), one_of(QUOTES));
    let points = rest.map(|points: &str| points.trim_end_matches('.'));
    (
        preceded((bullet, word(&["la"]), word(&["main"])), cards),
        preceded(word(&["contient"]), quoted.map(trim)),
        preceded((word(&["et"]), word(&["rapporte"]), word(&["donc"])), points.map(trim)),
    )
        .map(|(cards, category, points)| Entry { deal: Deal::Hand(cards), claims: [category, points].into() })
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
        let entry = whole(working, "- La main (4 4 4 4 as) contient « carre » et rapporte donc 200 pt(s).").unwrap();
        assert!(matches!(entry.deal, Deal::Hand(cards) if cards.text == "4 4 4 4 as"));
        assert_eq!(entry.claims[..], ["carre", "200 pt(s)"]);
    }

    #[test]
    fn another_sentence_is_not() {
        for text in ["La main (4 4 4 4 as)", "La main (4 4 4 4 as) contient carre et rapporte donc 200"] {
            assert!(working(text).is_err(), "{text}");
        }
    }
}
