//! Gaps, names and punctuation.

use nom::Parser;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::satisfy;
use nom::combinator::{recognize, verify};

use super::Grammar;
use crate::syntax::tokens::{is_letter, is_space, skip_spaces};
use crate::syntax::{Expected, Parsed, Slice, SyntaxError, expect, whole};

pub(crate) const KEYWORDS: [&str; 14] =
    ["let", "fn", "print", "assert", "for", "in", "if", "else", "and", "or", "not", "true", "false", "none"];
const RESERVED: [&str; 6] = ["while", "match", "return", "import", "break", "continue"];
/// How other languages start a function, and a variable. Here they are ordinary names.
pub(in crate::script) const FUNCTION_WORDS: [&str; 4] = ["def", "function", "func", "fun"];
pub(in crate::script) const DECLARERS: [&str; 3] = ["var", "val", "const"];

pub(in crate::script) fn is_reserved(word: &str) -> bool {
    RESERVED.contains(&word)
}

pub(in crate::script) fn is_name(text: &str) -> bool {
    whole(name, text).is_some()
}

/// `input` after spaces and a comment, up to the end of the line.
fn skip_in_line(input: &str) -> &str {
    let input = skip_spaces(input);
    if input.starts_with('#') { &input[input.find('\n').unwrap_or(input.len())..] } else { input }
}

/// `input` after spaces, comments and line ends.
pub(super) fn skip_lines(mut input: &str) -> &str {
    loop {
        input = skip_in_line(input.trim_start_matches(|c| is_space(c) || c == '\n'));
        if !input.starts_with('\n') {
            return input;
        }
    }
}

/// `<word> ::= ( <letter> | "_" ) [ <word-rest> ]`
pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    recognize((
        satisfy(|c| c.is_alphabetic() || c == '_'),
        take_while(|c| is_letter(c) || c.is_ascii_digit() || c == '_'),
    ))
    .parse(input)
}

/// `<name>`: a word that is no keyword.
pub(super) fn name(input: &str) -> Parsed<'_, &str> {
    verify(word, |word: &str| !KEYWORDS.contains(&word) && !is_reserved(word)).parse(input)
}

pub(super) fn keyword<'a>(wanted: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError<'a>> {
    verify(word, move |word: &str| word == wanted)
}

impl<'a> Grammar<'_, 'a> {
    /// `input` after the gap that may stand before a token here.
    pub(super) fn skip(self, input: &'a str) -> &'a str {
        if self.in_brackets { self.skip_lines(input) } else { self.skip_in_line(input) }
    }

    pub(super) fn skip_in_line(self, input: &'a str) -> &'a str {
        self.keep_comments(input, skip_in_line(input))
    }

    pub(super) fn skip_lines(self, input: &'a str) -> &'a str {
        self.keep_comments(input, skip_lines(input))
    }

    /// Notes the comments from `input` up to `rest`, where no text stands, and gives `rest`.
    pub(super) fn keep_comments(self, input: &'a str, rest: &'a str) -> &'a str {
        for line in input[..input.len() - rest.len()].split('\n') {
            if let Some(start) = line.find('#') {
                let span = self.source.part(&line[start..]).span();
                self.comments.borrow_mut().insert(span.start(), span);
            }
        }
        rest
    }

    /// The punctuation `symbol`, which must come next.
    pub(super) fn require(self, input: &'a str, symbol: &'static str) -> Parsed<'a, &'a str> {
        self.require_as(input, symbol, Expected::Symbol(symbol))
    }

    /// The same, where there is more to say than the symbol.
    pub(super) fn require_as(self, input: &'a str, symbol: &'static str, expected: Expected) -> Parsed<'a, &'a str> {
        expect(expected, tag(symbol)).parse(self.skip(input))
    }

    /// A name, which must come next.
    pub(super) fn require_name(self, input: &'a str) -> Parsed<'a, Slice<'a>> {
        expect(Expected::Name, name).map(|name| self.source.part(name)).parse(self.skip(input))
    }

    /// `<items> ::= "" | <item> | <item> "," <items>`, and the `closing` bracket.
    pub(super) fn items<T>(
        self,
        input: &'a str,
        closing: char,
        item: impl Fn(Self, &'a str) -> Parsed<'a, T>,
    ) -> Parsed<'a, Vec<T>> {
        let expected = Expected::CommaOr(closing);
        self.nested(input, true, |inner, mut input| {
            let mut items = Vec::new();
            loop {
                if let Some(rest) = inner.skip(input).strip_prefix(closing) {
                    return Ok((rest, items));
                }
                let (rest, next) = item(inner, input)?;
                items.push(next);
                input =
                    if inner.skip(rest).starts_with(closing) { rest } else { inner.require_as(rest, ",", expected)?.0 };
            }
        })
    }
}
