//! Texts in one pair of quotes, which end with their line, or in three.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_until};
use nom::character::complete::{char, one_of};
use nom::combinator::{not, opt, peek, value, verify};
use nom::multi::{fold_many0, many0};
use nom::sequence::{delimited, preceded};

use super::ScriptGrammar;
use crate::script::ast::TextPart;
use crate::syntax::{Expected, Parsed, expect};

pub(in crate::script) const TRIPLE: &str = "\"\"\"";

/// `<raw-text> ::= '"' /[^"\n\r\x00]*/ '"' | '"""' { <character> | "␤" } '"""'`, with no escapes.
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

/// Characters and escapes, up to a quote, a `{` or the end of the line.
fn characters(input: &str) -> Parsed<'_, String> {
    let characters = fold_many0(alt((is_not("\"\\{\n"), escape)), String::new, |text, more| text + more);
    verify(characters, |text: &str| !text.is_empty()).parse(input)
}

impl<'a> ScriptGrammar<'_, 'a> {
    /// `<text> ::= '"' { <part> } '"' | '"""' { <part> | '"' | "␤" } '"""'`
    pub(super) fn text(self, input: &'a str) -> Parsed<'a, Vec<TextPart<'a>>> {
        let part = move |input| self.part(input);
        let plain = preceded(not(tag(TRIPLE)), one_of("\"\n")).map(|c| TextPart::Plain(c.to_string()));
        // Without the lookahead, the script below an unclosed text would be searched for interpolations and escapes.
        let opening = (tag(TRIPLE), peek(take_until(TRIPLE)), opt(char('\n')));
        let long = delimited(opening, many0(alt((part, plain))), tag(TRIPLE));
        let short = delimited(char('"'), many0(part), char('"'));
        alt((
            preceded(peek(tag(TRIPLE)), expect(Expected::ClosingTripleQuote, long)),
            preceded(peek(char('"')), expect(Expected::ClosingQuote, short)),
        ))
        .parse(input)
    }

    /// `<part> ::= /[^"\\{\n\r\x00]+/ | <escape> | "{" <expression> "}"`
    fn part(self, input: &'a str) -> Parsed<'a, TextPart<'a>> {
        let closing = Self { in_brackets: false, ..self }.require_as("}", Expected::EndOfHole);
        let hole = delimited(char('{'), self.deeper(false, Self::expression), closing);
        alt((characters.map(TextPart::Plain), hole.map(TextPart::Hole))).parse(input)
    }
}
