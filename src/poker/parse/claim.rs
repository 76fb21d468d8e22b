//! What a sheet says of a hand.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while1};
use nom::combinator::{opt, value, verify};
use nom::sequence::{preceded, terminated};

use crate::poker::ast::HandClaim;
use crate::poker::category::Category;
use crate::syntax::text::plain;
use crate::syntax::{Parsed, SyntaxError, number, whole};

/// `<claim> ::= <number> | <category>`, if that is all of `text`. Case and accents do not matter.
pub(in crate::poker) fn claim(text: &str) -> Option<HandClaim> {
    number(text).map(HandClaim::Points).or_else(|| whole(category, &plain(text)))
}

/// `<category> ::= [ <article> ] ( <royal-flush> | <nothing> | <category-name> )`
pub(super) fn category(input: &str) -> Parsed<'_, HandClaim> {
    let royal = alt((words(&["royal", "flush"]), words(&["quinte", "flush", "royale"])));
    let nothing = alt((word(&["rien", "nothing"]), words(&["aucune", "combinaison"])));
    let name = alt((
        value(HandClaim::RoyalFlush, royal),
        value(HandClaim::Nothing, nothing),
        category_name.map(HandClaim::Category),
    ));
    preceded((filler, opt(word(&["a", "the", "un", "une", "le", "la", "les"]))), name).parse(input)
}

/// `<category-name> ::= <straight-flush> | <quads> | <full-house> | <flush> | <straight> | <trips> | <pairs> |
/// <high-card>`. Longer names are tried first.
fn category_name(input: &str) -> Parsed<'_, Category> {
    let of_a_kind = |count| preceded(word(count), words(&["of", "a", "kind"]));
    let two_pair = preceded(word(&["2", "two", "deux", "double"]), word(&["pair", "pairs", "paire", "paires"]));
    alt((
        value(Category::StraightFlush, (word(&["straight", "quinte"]), word(&["flush"]))),
        value(Category::FourOfAKind, alt((of_a_kind(&["4", "four"]), word(&["quads", "carre"])))),
        value(Category::FullHouse, (word(&["full"]), opt(word(&["house"])))),
        value(Category::Flush, word(&["flush", "couleur"])),
        value(Category::Straight, word(&["straight", "suite", "quinte"])),
        value(Category::ThreeOfAKind, alt((of_a_kind(&["3", "three"]), word(&["trips", "set", "brelan"])))),
        value(Category::TwoPair, two_pair),
        value(Category::Pair, (opt(word(&["1", "one"])), word(&["pair", "paire"]))),
        value(Category::HighCard, alt((words(&["high", "card"]), words(&["carte", "haute"])))),
    ))
    .parse(input)
}

/// Any one of `spellings`, and the filler after it.
pub(super) fn word<'a>(
    spellings: &'static [&'static str],
) -> impl Parser<&'a str, Output = (), Error = SyntaxError<'a>> {
    value((), (verify(take_while1(char::is_alphanumeric), |word: &str| spellings.contains(&word)), filler))
}

/// All of `phrase`, with filler after each word.
pub(super) fn words<'a>(phrase: &'static [&'static str]) -> impl Parser<&'a str, Output = (), Error = SyntaxError<'a>> {
    move |input| {
        phrase.iter().try_fold((input, ()), |(input, ()), &next| value((), terminated(tag(next), filler)).parse(input))
    }
}

/// `<filler> ::= /[^\p{L}\p{N}]*/`, so that `full-house` and `Full house!` read alike.
pub(super) fn filler(input: &str) -> Parsed<'_, &str> {
    take_till(char::is_alphanumeric).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_is_points_or_a_category() {
        for (text, meaning) in [
            ("50 pts", HandClaim::Points(50)),
            ("Un Carré", HandClaim::Category(Category::FourOfAKind)),
            ("\"three-of-a-kind\"", HandClaim::Category(Category::ThreeOfAKind)),
            ("Le Full House", HandClaim::Category(Category::FullHouse)),
            ("2 Paires", HandClaim::Category(Category::TwoPair)),
            ("a pair.", HandClaim::Category(Category::Pair)),
            ("quinte", HandClaim::Category(Category::Straight)),
            ("quinte flush", HandClaim::Category(Category::StraightFlush)),
            ("quinte flush royale", HandClaim::RoyalFlush),
            ("aucune combinaison", HandClaim::Nothing),
        ] {
            assert_eq!(claim(text), Some(meaning), "{text}");
        }
    }

    #[test]
    fn other_words_are_no_claim() {
        for text in ["", "a", "pairs", "3 pairs", "fullest", "high cards", "pair of kings", "5 of a kind", "5O"] {
            assert_eq!(claim(text), None, "{text}");
        }
    }
}
