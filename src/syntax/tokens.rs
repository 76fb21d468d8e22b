//! Tokens that several grammars use.

use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{not, opt, recognize};
use nom::sequence::terminated;
use nom::{Offset, Parser};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Parsed;
use super::leaves::{Leaf, Reads};

/// Any space within a line: tabs, no-break spaces, and the stray byte-order mark of two joined files.
#[inline]
pub(crate) const fn is_space(c: char) -> bool {
    if c.is_ascii() { matches!(c, ' ' | '\t' | '\u{b}'..='\r') } else { c.is_whitespace() || c == '\u{feff}' }
}

/// A letter, or an accent typed after one.
#[inline]
pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || is_accent(c)
}

/// A mark that combines with the letter before it.
#[inline]
pub(crate) fn is_accent(c: char) -> bool {
    !c.is_ascii() && is_combining_mark(c)
}

/// Characters that take no room on a screen.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

#[inline]
pub(crate) fn trim(text: &str) -> &str {
    if has_visible_ends(text) { text } else { trim_spaces(text) }
}

/// Whether there is plainly nothing to trim.
#[inline]
pub(crate) fn has_visible_ends(text: &str) -> bool {
    let is_visible = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    is_visible(text.as_bytes().first()) && is_visible(text.as_bytes().last())
}

#[inline(never)]
fn trim_spaces(text: &str) -> &str {
    let text = text.trim_ascii();
    if has_visible_ends(text) { text } else { text.trim_matches(|c| is_space(c) || c == '\n') }
}

/// Lower case without accents, to compare words that people spell either way.
pub(crate) fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfkd().filter(|&c| !is_combining_mark(c) && !is_invisible(c)).flat_map(char::to_lowercase).collect()
}

/// How many characters are not separators.
pub(crate) fn width(text: &str) -> usize {
    text.chars().filter(|&c| !is_space(c) && !",;|:\"".contains(c)).count()
}

/// Whether a comment starts here. `#` before a digit is a number sign, as in `Team #2`.
pub(crate) fn starts_comment(text: &str) -> bool {
    text.starts_with("//") || text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The part of `input` that a parser took, given what it left.
pub(crate) fn taken<'a>(input: &'a str, rest: &'a str) -> &'a str {
    &input[..input.offset(rest)]
}

/// `input` after the spaces it starts with.
pub(crate) fn skip_spaces(input: &str) -> &str {
    input.trim_start_matches(is_space)
}

/// `input` after the spaces, line ends, comments and Markdown fences it starts with.
pub(crate) fn skip_gaps(mut input: &str) -> &str {
    loop {
        input = input.trim_start_matches(|c| is_space(c) || c == '\n');
        if let Some(comment) = input.strip_prefix("/*") {
            input = comment.split_once("*/").map_or(&input[input.len()..], |(_, after)| after);
            continue;
        }
        if !["#", "//", "```"].iter().any(|opener| input.starts_with(opener)) {
            return input;
        }
        input = &input[input.find('\n').unwrap_or(input.len())..];
    }
}

/// `<gap> ::= { <space> | "␤" | <comment> }`
pub(crate) fn gap(input: &str) -> Parsed<'_, ()> {
    Ok((skip_gaps(input), ()))
}

/// `<spaces> ::= { <space> }`
#[inline]
pub(crate) fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(is_space).parse(input)
}

/// `<spaces1> ::= <space> <spaces>`
#[inline]
pub(crate) fn spaces1(input: &str) -> Parsed<'_, &str> {
    take_while1(is_space).parse(input)
}

/// `<digits> ::= <digit> { <digit> }`
#[inline]
pub(crate) fn digits(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_ascii_digit()).parse(input)
}

/// `<letters> ::= <letter> { <letter> }`
pub(crate) fn letters(input: &str) -> Parsed<'_, &str> {
    take_while1(is_letter).parse(input)
}

/// `<whole> ::= <digits> [ ".0" | ".00" ]`: a whole number, also as a spreadsheet prints it.
///
/// Three zeros are left alone, because `1.000` is a thousand in much of Europe.
#[inline]
pub(crate) fn whole_number(input: &str) -> Parsed<'_, u64> {
    let zero_fraction = recognize((char('.'), char('0'), opt(char('0')), not(one_of("0123456789"))));
    terminated(digits, opt(zero_fraction)).map_opt(|digits: &str| digits.parse().ok()).parse(input)
}

/// One of `words` as a whole word, in any case and with or without accents. They are given in [`plain`] form.
///
/// This stands in for `tag_no_case`, which panics on characters whose lower case has another length.
pub(crate) fn keyword<'a>(words: &'static [&'static str]) -> Leaf<impl Reads<'a, &'a str>> {
    Leaf(
        #[inline(always)]
        move |input: &'a str| {
            // Most text is no keyword, which its first letters show.
            if may_agree_at(0, words, input) && may_agree_at(1, words, input) { word_among(words, input) } else { None }
        },
    )
}

/// Whether the byte at `at` may be that of one of `words`. The compiler works out their set of letters.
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
