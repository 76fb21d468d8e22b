//! Tokens that several grammars use.

use nom::Parser;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{not, opt, recognize};
use nom::sequence::terminated;

use super::Parsed;
use super::leaves::{Leaf, Reads};
use super::text::{is_letter, is_space, plain, skip_gaps};

/// `<gap> ::= { <space> | "␤" | <comment> }`
pub(crate) fn gap(input: &str) -> Parsed<'_, ()> {
    Ok((skip_gaps(input), ()))
}

/// `<spaces> ::= { <space> }`
pub(crate) fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(is_space).parse(input)
}

/// `<spaces1> ::= <space> <spaces>`
pub(crate) fn spaces1(input: &str) -> Parsed<'_, &str> {
    take_while1(is_space).parse(input)
}

/// `<digits> ::= <digit> { <digit> }`
pub(crate) fn digits(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_ascii_digit()).parse(input)
}

/// `<letters> ::= <letter> { <letter> }`
pub(crate) fn letters(input: &str) -> Parsed<'_, &str> {
    take_while1(is_letter).parse(input)
}

/// `<whole> ::= <digits> [ ".0" | ".00" ]`: a whole number, also as a spreadsheet prints it.
///
/// `.000` is not accepted, because `1.000` is a thousand in much of Europe.
pub(crate) fn whole_number(input: &str) -> Parsed<'_, u64> {
    let zero_fraction = recognize((char('.'), char('0'), opt(char('0')), not(one_of("0123456789"))));
    terminated(digits, opt(zero_fraction)).map_opt(|digits: &str| digits.parse().ok()).parse(input)
}

/// One of `words` as a whole word, in any case and with or without accents. They are given in [`plain`] form.
///
/// This is used instead of `tag_no_case`, which panics on characters whose lower case has another length.
pub(crate) fn keyword<'a>(words: &'static [&'static str]) -> Leaf<impl Reads<'a, &'a str>> {
    Leaf(
        #[inline(always)]
        move |input: &'a str| {
            // Most text is not a keyword, and checking the first two letters rules it out quickly.
            if may_agree_at(0, words, input) && may_agree_at(1, words, input) { word_among(words, input) } else { None }
        },
    )
}

/// Whether the byte at `at` could match that of one of `words`. The compiler precomputes their set of letters.
#[inline(always)]
fn may_agree_at(at: usize, words: &[&str], input: &str) -> bool {
    /// Both cases of a letter have the same bit. Some other characters share it, which does no harm.
    fn bit(byte: u8) -> u32 {
        1 << (byte % 32)
    }
    let letters = words.iter().fold(0, |set, word| set | word.as_bytes().get(at).map_or(u32::MAX, |&byte| bit(byte)));
    match input.as_bytes().get(at) {
        Some(&byte) => letters & bit(byte) != 0 || !byte.is_ascii(),
        None => letters == u32::MAX,
    }
}

fn word_among<'a>(words: &[&str], input: &'a str) -> Option<(&'a str, &'a str)> {
    let (rest, word) = letters(input).ok()?;
    let found = if word.is_ascii() {
        words.iter().any(|known| known.eq_ignore_ascii_case(word))
    } else {
        words.contains(&plain(word).as_str())
    };
    found.then_some((rest, word))
}

/// `<unit> ::= /points?|pts?|punkte?|puntos?|punti|poeng/ [ "(s)" ]`
pub(crate) fn points_unit(input: &str) -> Parsed<'_, &str> {
    let plural = opt((char('('), char('s'), char(')')));
    let names = &["point", "points", "pt", "pts", "punkt", "punkte", "punto", "puntos", "punti", "poeng"];
    terminated(keyword(names), plural).parse(input)
}
