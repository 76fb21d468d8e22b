use nom::error::{ErrorKind, ParseError};
use nom::{Err, IResult, Parser};

use super::{Expected, Slice, Span};

/// The result of every parser in kata.
pub(crate) type Parsed<'a, T> = IResult<&'a str, T, SyntaxError<'a>>;

/// Where a parser stopped, and what it wanted there.
///
/// It drops nom's `ErrorKind`, so that `Tag` or `Many1` cannot reach a message, and it never allocates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SyntaxError<'a> {
    pub(crate) at: &'a str,
    pub(crate) expected: Expected,
}

impl<'a> SyntaxError<'a> {
    /// An error that `alt` and `opt` do not retry.
    pub(crate) fn failure(at: &'a str, expected: Expected) -> Err<Self> {
        Err::Failure(Self { at, expected })
    }

    /// The error inside nom's wrapper, for a parser that was given `input`.
    pub(crate) fn inside(error: Err<Self>, input: &'a str) -> Self {
        match error {
            Err::Error(error) | Err::Failure(error) => error,
            Err::Incomplete(_) => Self { at: &input[input.len()..], expected: Expected::SomethingElse },
        }
    }

    /// What to underline in `source`. For an error at the end of the input, that is the last visible character.
    pub(crate) fn span(self, source: Slice<'a>) -> Span {
        if source.span_of(self.at).start() < source.span().end() {
            return source.span_of(self.found());
        }
        let written = source.text.trim_end();
        source.span_of(&written[written.floor_char_boundary(written.len().saturating_sub(1))..])
    }

    /// The unexpected word or character. It is empty at the end of a line.
    pub(crate) fn found(self) -> &'a str {
        let word = self.at.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(self.at.len());
        let first = self.at.chars().next().filter(|&c| c != '\n').map_or(0, char::len_utf8);
        &self.at[..word.max(first)]
    }
}

impl<'a> ParseError<&'a str> for SyntaxError<'a> {
    fn from_error_kind(at: &'a str, _: ErrorKind) -> Self {
        Self { at, expected: Expected::SomethingElse }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// Fails in a recoverable way, so that the next alternative is tried.
pub(crate) fn fail<T>(at: &str) -> Parsed<'_, T> {
    Err(Err::Error(SyntaxError::from_error_kind(at, ErrorKind::Fail)))
}

/// Commits to `parser`, like `cut`, and names what was expected if it does not match.
pub(crate) fn expect<'a, T>(
    expected: Expected,
    mut parser: impl Parser<&'a str, Output = T, Error = SyntaxError<'a>>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(Err::Error(_)) => Err(SyntaxError::failure(input, expected)),
        other => other,
    }
}

/// The output of `parser`, if it reads all of `input`.
pub(crate) fn whole<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = SyntaxError<'a>>,
    input: &'a str,
) -> Option<T> {
    parser.parse(input).ok().and_then(|(rest, value)| rest.is_empty().then_some(value))
}
