//! The leaves of the grammar.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while1};
use nom::character::complete::{anychar, char, none_of, satisfy};
use nom::combinator::{not, opt, peek, recognize};
use nom::multi::{many0_count, many1_count};
use nom::sequence::preceded;

use super::node::{DataKind, DataNode};
use crate::syntax::text::{is_space, taken};
use crate::syntax::{Expected, Parsed, SyntaxError, fail};

/// `<scalar> ::= <quoted> | <bare>`
pub(super) fn scalar(input: &str) -> Parsed<'_, DataNode<'_>> {
    alt((quoted, unclosed_quote, bare)).parse(input)
}

/// `<link> ::= ":" | "=>" | "->" | "="`
pub(super) fn link(input: &str) -> Parsed<'_, &str> {
    alt((tag(":"), tag("=>"), tag("->"), tag("="))).parse(input)
}

/// `<quoted> ::= <opening-quote> { /[^\\\n]/ | <escape> } <closing-quote>`, on one line, where `\` escapes a character.
pub(crate) fn quoted(input: &str) -> Parsed<'_, DataNode<'_>> {
    let (inside, (opening, closings)) = opening_quote(input)?;
    // Stopping at another opening quote keeps the time linear on a line that is full of them.
    let plain = take_till1(|c| c == opening || closings.contains(&c) || matches!(c, '\\' | '\n'));
    let escape = recognize((char('\\'), none_of("\n")));
    let (rest, _) = (many0_count(alt((plain, escape))), satisfy(|c| closings.contains(&c))).parse(inside)?;
    Ok((rest, DataNode { kind: DataKind::Quoted, text: taken(input, rest) }))
}

/// Parses an opening quote, and gives it together with the quotes that may close it.
fn opening_quote(input: &str) -> Parsed<'_, (char, &'static [char])> {
    let (inside, opening) = anychar(input)?;
    let closings: &[char] = match opening {
        '"' => &['"'],
        '\'' => &['\''],
        '`' => &['`'],
        '“' | '„' => &['”', '“'],
        '‘' => &['’'],
        '«' => &['»'],
        '‹' => &['›'],
        _ => return fail(input),
    };
    Ok((inside, (opening, closings)))
}

fn unclosed_quote(input: &str) -> Parsed<'_, DataNode<'_>> {
    opening_quote(input)?;
    Err(SyntaxError::failure(input, Expected::ClosingQuote))
}

/// `<bare> ::= [ ":" ] /[^\s,:;=\[\]{}()"#]+/`. The colon makes a Ruby symbol, and is not part of the text.
fn bare(input: &str) -> Parsed<'_, DataNode<'_>> {
    let letter = || peek(satisfy(char::is_alphabetic));
    let dash = recognize((char('-'), not(char('>'))));
    let apostrophe = recognize((char('\''), letter()));
    let word = recognize(many1_count(alt((take_while1(is_plain), dash, apostrophe))));
    preceded(opt((char(':'), letter())), word).map(|text| DataNode { kind: DataKind::Bare, text }).parse(input)
}

fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || !(is_space(c) || "\n,:;=[]{}()\"'#-".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(input: &str) -> (&str, &str) {
        scalar(input).map(|(rest, node)| (node.written(), rest)).unwrap()
    }

    #[test]
    fn a_quote_is_closed_by_its_own_kind() {
        assert_eq!(split(r#""a\"b", 1"#), (r#"a\"b"#, ", 1"));
        assert_eq!(split("'a\"b']"), ("a\"b", "]"));
        assert_eq!(split("« A »,"), (" A ", ","));
        assert_eq!(split("„A“"), ("A", ""));
        assert_eq!(split("''"), ("", ""));
    }

    #[test]
    fn a_quote_ends_on_its_line() {
        for input in ["\"a\n\"", "'a\\'", "«a «b»", "“a"] {
            assert_eq!(scalar(input).unwrap_err(), SyntaxError::failure(input, Expected::ClosingQuote));
        }
    }

    #[test]
    fn a_bare_word_stops_at_punctuation() {
        assert_eq!(split("-1.5e2,"), ("-1.5e2", ","));
        assert_eq!(split("9-7/]"), ("9-7/", "]"));
        assert_eq!(split("1->2"), ("1", "->2"));
        assert_eq!(split(":name=>1"), ("name", "=>1"));
        assert_eq!(split("C'H'"), ("C'H", "'"));
        assert!(scalar(":1").is_err());
    }
}
