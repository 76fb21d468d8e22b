//! Gaps, names and punctuation.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, satisfy};
use nom::combinator::{not, peek, recognize, verify};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};

use super::{Production, ScriptGrammar};
use crate::syntax::text::{is_letter, is_space, skip_spaces};
use crate::syntax::{Expected, Parsed, Slice, SyntaxError, expect, whole};

pub(crate) const KEYWORDS: [&str; 15] =
    ["import", "let", "fn", "print", "assert", "for", "in", "if", "else", "and", "or", "not", "true", "false", "none"];
const RESERVED: [&str; 5] = ["while", "match", "return", "break", "continue"];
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

/// `<word> ::= /[\p{L}_][\p{L}0-9_]*/`
pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    recognize((
        satisfy(|c| c.is_alphabetic() || c == '_'),
        take_while(|c| is_letter(c) || c.is_ascii_digit() || c == '_'),
    ))
    .parse(input)
}

/// `<name> ::= <word>`, unless it is a keyword.
pub(super) fn name(input: &str) -> Parsed<'_, &str> {
    verify(word, |word: &str| !KEYWORDS.contains(&word) && !is_reserved(word)).parse(input)
}

pub(super) fn keyword<'a>(wanted: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError<'a>> {
    verify(word, move |word: &str| word == wanted)
}

impl<'g, 'a> ScriptGrammar<'g, 'a> {
    /// `<gap> ::= { <space> | <comment> | "␤" }`: what may stand before a token. Only inside brackets may it hold line
    /// ends.
    pub(super) fn gap(self) -> impl FnMut(&'a str) -> Parsed<'a, ()> {
        move |input| Ok((if self.in_brackets { self.skip_lines(input) } else { self.skip_in_line(input) }, ()))
    }

    /// A gap that may always hold line ends, even outside brackets.
    pub(super) fn lines(self) -> impl FnMut(&'a str) -> Parsed<'a, ()> {
        move |input| Ok((self.skip_lines(input), ()))
    }

    pub(super) fn skip_in_line(self, input: &'a str) -> &'a str {
        self.keep_comments(input, skip_in_line(input))
    }

    pub(super) fn skip_lines(self, input: &'a str) -> &'a str {
        self.keep_comments(input, skip_lines(input))
    }

    /// Records the comments from `input` up to `rest`, and returns `rest`. There must be no quoted text between them.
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
    pub(super) fn require(
        self,
        symbol: &'static str,
    ) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError<'a>> {
        self.require_as(symbol, Expected::Symbol(symbol))
    }

    /// Like [`require`](Self::require), for an error that has more to say than which symbol is missing.
    pub(super) fn require_as(
        self,
        symbol: &'static str,
        expected: Expected,
    ) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError<'a>> {
        preceded(self.gap(), expect(expected, tag(symbol)))
    }

    /// A name, which must come next.
    pub(super) fn require_name(self, input: &'a str) -> Parsed<'a, Slice<'a>> {
        preceded(self.gap(), expect(Expected::Name, name)).map(|name| self.source.part(name)).parse(input)
    }

    /// Any number of `item` with commas between, and the `closing` bracket. A comma may follow the last.
    pub(super) fn items<T>(
        self,
        closing: char,
        item: Production<'g, 'a, T>,
    ) -> impl FnMut(&'a str) -> Parsed<'a, Vec<T>> {
        self.deeper(true, move |inner, input| {
            let end = || recognize((inner.gap(), char(closing)));
            let comma = alt((peek(end()), inner.require_as(",", Expected::CommaOr(closing))));
            terminated(many0(delimited(not(end()), |input| item(inner, input), comma)), end()).parse(input)
        })
    }
}
