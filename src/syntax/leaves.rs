//! The leaves of the grammars that every line of a sheet meets. They do what nom's of the same names do.
//!
//! nom's own are shared by every grammar, so the compiler calls them, and a call costs more than a character does.
//! These are always inlined, and decode nothing while the text is ASCII.

use nom::error::{ErrorKind, ParseError};
use nom::{Err, Mode, OutputMode, PResult, Parser};

use super::SyntaxError;

/// A parser whose function gives what is left of the input, and the value of what it took.
#[derive(Clone, Copy)]
pub(crate) struct Leaf<F>(pub(super) F);

pub(crate) trait Reads<'a, T>: Fn(&'a str) -> Option<(&'a str, T)> + Copy {}

impl<'a, T, F: Fn(&'a str) -> Option<(&'a str, T)> + Copy> Reads<'a, T> for F {}

impl<'a, T, F: Fn(&'a str) -> Option<(&'a str, T)>> Parser<&'a str> for Leaf<F> {
    type Output = T;
    type Error = SyntaxError<'a>;

    #[inline(always)]
    fn process<OM: OutputMode>(&mut self, input: &'a str) -> PResult<OM, &'a str, T, Self::Error> {
        match (self.0)(input) {
            Some((rest, value)) => Ok((rest, OM::Output::bind(|| value))),
            None => Err(Err::Error(OM::Error::bind(|| SyntaxError::from_error_kind(input, ErrorKind::Fail)))),
        }
    }
}

/// What a `const fn` makes of each ASCII character.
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

/// One character, if `meaning` has one for it.
pub(crate) fn one<'a, T>(meaning: impl Fn(char) -> Option<T> + Copy) -> Leaf<impl Reads<'a, T>> {
    Leaf(
        #[inline(always)]
        move |input: &'a str| {
            let mut characters = input.chars();
            let value = meaning(characters.next()?)?;
            Some((characters.as_str(), value))
        },
    )
}

pub(crate) fn satisfy<'a>(test: impl Fn(char) -> bool + Copy) -> Leaf<impl Reads<'a, char>> {
    one(move |c| test(c).then_some(c))
}

pub(crate) fn char<'a>(wanted: char) -> Leaf<impl Reads<'a, char>> {
    Leaf(
        #[inline(always)]
        move |input: &'a str| match input.as_bytes().first() {
            _ if !wanted.is_ascii() => Some((input.strip_prefix(wanted)?, wanted)),
            Some(&first) if first == wanted as u8 => Some((input.get(1..)?, wanted)),
            _ => None,
        },
    )
}

pub(crate) fn tag<'a>(wanted: &'a str) -> Leaf<impl Reads<'a, &'a str>> {
    Leaf(
        #[inline(always)]
        move |input: &'a str| {
            let is_there = input.len() >= wanted.len() && input.bytes().zip(wanted.bytes()).all(|(a, b)| a == b);
            if is_there { cut(input, wanted.len()) } else { None }
        },
    )
}

pub(crate) fn take_while<'a>(test: impl Fn(char) -> bool + Copy) -> Leaf<impl Reads<'a, &'a str>> {
    Leaf(
        #[inline(always)]
        move |input: &'a str| cut(input, length_while(input, test)),
    )
}

pub(crate) fn take_while1<'a>(test: impl Fn(char) -> bool + Copy) -> Leaf<impl Reads<'a, &'a str>> {
    Leaf(
        #[inline(always)]
        move |input: &'a str| cut(input, Some(length_while(input, test)).filter(|&length| length > 0)?),
    )
}

pub(crate) fn take_till<'a>(test: impl Fn(char) -> bool + Copy) -> Leaf<impl Reads<'a, &'a str>> {
    take_while(move |c| !test(c))
}

pub(crate) fn take_till1<'a>(test: impl Fn(char) -> bool + Copy) -> Leaf<impl Reads<'a, &'a str>> {
    take_while1(move |c| !test(c))
}

/// What follows the first `length` bytes, and then those.
#[inline(always)]
pub(super) fn cut(input: &str, length: usize) -> Option<(&str, &str)> {
    input.split_at_checked(length).map(|(taken, rest)| (rest, taken))
}

#[inline(always)]
fn length_while(input: &str, test: impl Fn(char) -> bool) -> usize {
    for (at, byte) in input.bytes().enumerate() {
        if !byte.is_ascii() {
            return decoded_length_while(input, at, &test);
        }
        if !test(byte.into()) {
            return at;
        }
    }
    input.len()
}

#[inline(never)]
fn decoded_length_while(input: &str, from: usize, test: &dyn Fn(char) -> bool) -> usize {
    input.len() - input[from..].trim_start_matches(test).len()
}

#[cfg(test)]
mod tests {
    use nom::{bytes, character};

    use super::*;
    use crate::syntax::Parsed;

    #[test]
    fn they_do_what_noms_do() {
        for text in ["", "a", "ab c", "aé♠b", "é", "éa", "♠", " a"] {
            let same = |ours: Parsed<'_, &str>, noms: Parsed<'_, &str>| assert_eq!(ours, noms, "{text}");
            let test = char::is_alphabetic;
            same(take_while(test).parse(text), bytes::complete::take_while(test)(text));
            same(take_while1(test).parse(text), bytes::complete::take_while1(test)(text));
            same(take_till1(test).parse(text), bytes::complete::take_till1(test)(text));
            same(tag("aé").parse(text), bytes::complete::tag("aé")(text));
            for wanted in ['a', 'é'] {
                assert_eq!(char(wanted).parse(text), character::complete::char(wanted)(text), "{text}");
            }
        }
    }
}
