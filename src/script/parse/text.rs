//! Texts in one pair of quotes, which end with their line, or in three.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_until};
use nom::character::complete::char;
use nom::combinator::value;
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded};

use super::Grammar;
use crate::script::ast::TextPart;
use crate::syntax::{Expected, Parsed, SyntaxError, expect};

pub(in crate::script) const TRIPLE: &str = "\"\"\"";

/// `<raw-text> ::= '"' <characters> '"' | '"""' <lines> '"""'`, with no escapes.
pub(super) fn raw_text(input: &str) -> Parsed<'_, &str> {
    if input.starts_with(TRIPLE) {
        expect(Expected::ClosingTripleQuote, delimited(tag(TRIPLE), take_until(TRIPLE), tag(TRIPLE))).parse(input)
    } else {
        expect(Expected::ClosingQuote, delimited(char('"'), take_till(|c| c == '"' || c == '\n'), char('"')))
            .parse(input)
    }
}

/// `<escape> ::= "\n" | "\t" | '\"' | "\\" | "\{" | "\}"`
fn escape(input: &str) -> Parsed<'_, &str> {
    let meaning = alt((value("\n", char('n')), value("\t", char('t')), tag("\""), tag("\\"), tag("{"), tag("}")));
    preceded(char('\\'), expect(Expected::Escape, meaning)).parse(input)
}

/// Characters and escapes, up to a quote, a hole or the end of the line.
fn characters(input: &str) -> Parsed<'_, String> {
    fold_many0(alt((is_not("\"\\{\n"), escape)), String::new, |text, more| text + more).parse(input)
}

impl<'a> Grammar<'_, 'a> {
    /// `<text> ::= '"' <parts> '"'`, with `<part> ::= <characters> | <escape> | "{" <expression> "}"`
    pub(super) fn text(self, input: &'a str) -> Parsed<'a, Vec<TextPart<'a>>> {
        let quotes = if input.starts_with(TRIPLE) { TRIPLE } else { "\"" };
        let mut rest = &input[quotes.len()..];
        if quotes == TRIPLE {
            // Or else the script below would be searched for holes and escapes.
            if !rest.contains(TRIPLE) {
                return Err(SyntaxError::failure(input, Expected::ClosingTripleQuote));
            }
            rest = rest.strip_prefix('\n').unwrap_or(rest);
        }
        let mut parts = Vec::new();
        loop {
            let (after, plain) = characters(rest)?;
            if !plain.is_empty() {
                parts.push(TextPart::Plain(plain));
            }
            if let Some(after) = after.strip_prefix(quotes) {
                return Ok((after, parts));
            }
            rest = match after.chars().next() {
                Some('{') => {
                    let (after, hole) = self.nested(&after[1..], false, Self::expression)?;
                    parts.push(TextPart::Hole(hole));
                    Self { in_brackets: false, ..self }.require_as(after, "}", Expected::EndOfHole)?.0
                }
                Some(c) if quotes == TRIPLE => {
                    parts.push(TextPart::Plain(c.to_string()));
                    &after[c.len_utf8()..]
                }
                _ => {
                    return Err(SyntaxError::failure(
                        input,
                        if quotes == TRIPLE { Expected::ClosingTripleQuote } else { Expected::ClosingQuote },
                    ));
                }
            };
        }
    }
}
