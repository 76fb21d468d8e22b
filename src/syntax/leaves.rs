//! Leaves (the smallest parsers) that nom has no combinator for. They look characters up in a table.

use nom::error::{ErrorKind, ParseError};
use nom::{Err, Mode, OutputMode, PResult, Parser};

use super::SyntaxError;

/// A parser made from a function that returns the rest of the input and the parsed value.
#[derive(Clone, Copy)]
pub(crate) struct Leaf<F>(pub(super) F);

pub(crate) trait Reads<'a, T>: Fn(&'a str) -> Option<(&'a str, T)> + Copy {}

impl<'a, T, F: Fn(&'a str) -> Option<(&'a str, T)> + Copy> Reads<'a, T> for F {}

impl<'a, T, F: Fn(&'a str) -> Option<(&'a str, T)>> Parser<&'a str> for Leaf<F> {
    type Output = T;
    type Error = SyntaxError<'a>;

    // Inlined, a leaf costs a few instructions. As a call, it makes each line about 10% slower.
    #[inline(always)]
    fn process<OM: OutputMode>(&mut self, input: &'a str) -> PResult<OM, &'a str, T, Self::Error> {
        match (self.0)(input) {
            Some((rest, value)) => Ok((rest, OM::Output::bind(|| value))),
            None => Err(Err::Error(OM::Error::bind(|| SyntaxError::from_error_kind(input, ErrorKind::Fail)))),
        }
    }
}

/// Builds a table of a `const fn`'s result for each ASCII character.
macro_rules! ascii_table {
    ($meaning:ident) => {{
        let mut table = [$meaning('\0'); 128];
        let mut byte = 0;
        while byte < 128 {
            table[byte] = $meaning(byte as u8 as char);
            byte += 1;
        }
        table
    }};
}
pub(crate) use ascii_table;

/// Parses one character, if `meaning` gives a value for it.
pub(crate) fn looked_up<'a, T>(meaning: impl Fn(char) -> Option<T> + Copy) -> Leaf<impl Reads<'a, T>> {
    Leaf(
        #[inline(always)]
        move |input: &'a str| {
            let mut characters = input.chars();
            let value = meaning(characters.next()?)?;
            Some((characters.as_str(), value))
        },
    )
}

/// Splits `input` after `length` bytes, and returns the rest first, as nom does.
pub(super) fn split_after(input: &str, length: usize) -> Option<(&str, &str)> {
    input.split_at_checked(length).map(|(taken, rest)| (rest, taken))
}
