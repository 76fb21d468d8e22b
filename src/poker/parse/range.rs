//! Ranges of hands. They are recognised only so that the error can say that ranges are not supported.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, recognize};
use nom::multi::separated_list1;

use crate::syntax::text::trim;
use crate::syntax::{Parsed, whole};

/// `<range> ::= <holding> { /[, -]+/ <holding> }`, if that is all of `text`. Two ranks alone are two cards.
pub(in crate::poker) fn is_range(text: &str) -> bool {
    let parts = whole(separated_list1(take_while1(|c| ", -".contains(c)), holding), trim(text));
    let is_more_than_cards = |parts: Vec<&str>| parts.iter().any(|part| part.len() > 2) || text.contains([',', '-']);
    parts.is_some_and(is_more_than_cards)
}

/// `<holding> ::= /[2-9TJQKA]{2}/ [ "s" | "o" ] [ "+" ]`
fn holding(input: &str) -> Parsed<'_, &str> {
    let rank = || one_of("23456789TJQKA");
    recognize((rank(), rank(), opt(alt((char('s'), char('o')))), opt(char('+')))).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_more_than_two_ranks() {
        assert!(["AKs", "72o", "QQ+", "ATs-A5s", "22-JJ", "22-55", "AA, KK", "AJs+ KQo"].into_iter().all(is_range));
        assert!(!["AK", "As Ks", "AKs 7 7 2", "AK QQ", "AKx", ""].into_iter().any(is_range));
    }
}
