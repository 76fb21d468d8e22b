//! How a list or a record opens, and what that shows of its contents.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{not, opt, peek, recognize, value};
use nom::sequence::preceded;

use super::scalar::{link, scalar};
use crate::syntax::Parsed;
use crate::syntax::text::is_letter;
use crate::syntax::tokens::{gap, letters};

/// `<opening> ::= [ <constructor> ] ( "[" | "{" | "(" )`, giving the bracket that closes it.
pub(crate) fn any_opening(input: &str) -> Parsed<'_, char> {
    let bracket = alt((value(']', char('[')), value('}', char('{')), value(')', char('('))));
    let starts_word = peek(satisfy(|c| c == '%' || is_letter(c)));
    preceded(opt((starts_word, constructor)), bracket).parse(input)
}

/// `<constructor> ::= "array" | "dict" | "%w" | "%" | "vec!" | "listOf" | "List.of" | [ <letters> "." ] "fromList" <gap>`
fn constructor(input: &str) -> Parsed<'_, &str> {
    let haskell = recognize((opt((letters, char('.'))), tag("fromList"), gap));
    alt((tag("array"), tag("dict"), tag("%w"), tag("%"), tag("vec!"), tag("listOf"), tag("List.of"), haskell))
        .parse(input)
}

/// Like [`any_opening`], but only `[`, `{` and `array(`, since an ordinary line of a sheet seldom starts with these.
pub(crate) fn opening(input: &str) -> Parsed<'_, char> {
    alt((value(']', char('[')), value('}', char('{')), value(')', tag("array(")))).parse(input)
}

/// Whether `input` opens pairs: with a brace, or as `[1 => …`, `[(1, …` and `dict(a=…` do.
pub(crate) fn starts_pairs(input: &str) -> bool {
    let first_pair = alt((tag("("), recognize((scalar, gap, tag("=>")))));
    match any_opening(input) {
        Ok((_, '}')) => true,
        Ok((inside, _)) if input.starts_with("dict(") => (gap, scalar, gap, link).parse(inside).is_ok(),
        Ok((inside, _)) => !input.starts_with('(') && (gap, first_pair).parse(inside).is_ok(),
        Err(_) => false,
    }
}

/// Whether `input` opens values with no keys in braces, as `{'A', 'E'}` and `%w{A E}` do.
pub(super) fn starts_set(input: &str) -> bool {
    let no_link = alt((recognize(one_of(",;}")), preceded(not(link), recognize(scalar))));
    let first_value = recognize((scalar, gap, no_link));
    let mut braces = (any_opening, gap, alt((tag("}"), first_value)));
    braces.parse(input).is_ok_and(|(_, (closing, ..))| closing == '}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_constructor_may_stand_before_the_bracket() {
        let openings = ["[", "array(", "%w[", "%{", "vec![", "List.of(", "Map.fromList ["];
        assert_eq!(openings.map(|text| any_opening(text).unwrap().1), [']', ')', ']', '}', ']', ')', ']']);
        assert!(any_opening("arrays(").is_err());
    }

    #[test]
    fn pairs_are_told_from_values_by_the_first() {
        for text in ["{", "[1 => 2", "array('a' => 1", "fromList [(1, 2"] {
            assert!(starts_pairs(text), "{text}");
        }
        for text in ["[1, 2", "[Ana: X 7/", "((1, 2", "1 => 2"] {
            assert!(!starts_pairs(text), "{text}");
        }
        assert_eq!(
            ["{'A', 'E'}", "%w{A E}", "{'A': 1}", "{a:b}", "['A', 'E']"].map(starts_set),
            [true, true, false, false, false]
        );
    }
}
