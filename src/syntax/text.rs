//! Kinds of character, and small functions on text. Nothing here is a parser.

use compact_str::CompactString;
use nom::Offset;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The quotes that may stand around a name or an entry.
pub(crate) const QUOTES: &[(char, char)] = &[('"', '"'), ('\'', '\''), ('“', '”'), ('«', '»'), ('`', '`')];

/// Any space within a line: tabs, no-break spaces, and the stray byte-order mark of two joined files.
pub(crate) const fn is_space(c: char) -> bool {
    if c.is_ascii() { matches!(c, ' ' | '\t' | '\u{b}'..='\r') } else { c.is_whitespace() || c == '\u{feff}' }
}

/// A letter, or an accent typed after one.
pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || is_accent(c)
}

/// A mark that combines with the letter before it.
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

/// A quick check that there is nothing to trim.
pub(crate) fn has_visible_ends(text: &str) -> bool {
    let is_visible = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    is_visible(text.as_bytes().first()) && is_visible(text.as_bytes().last())
}

#[cold]
fn trim_spaces(text: &str) -> &str {
    let text = text.trim_ascii();
    if has_visible_ends(text) { text } else { text.trim_matches(|c| is_space(c) || c == '\n') }
}

/// Lower case without accents, to compare words that people spell either way.
pub(crate) fn plain(text: &str) -> CompactString {
    if text.is_ascii() {
        let mut lower = CompactString::new(text);
        lower.make_ascii_lowercase();
        return lower;
    }
    let letters = text.nfkd().filter(|&c| !is_accent(c) && !is_invisible(c));
    letters.flat_map(char::to_lowercase).collect()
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
        input = match input.as_bytes() {
            [b'/', b'*', ..] => input[2..].split_once("*/").map_or(&input[input.len()..], |(_, after)| after),
            [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => &input[input.find('\n').unwrap_or(input.len())..],
            _ => match input.strip_prefix(|c| is_space(c) || c == '\n') {
                Some(rest) => rest,
                None => return input,
            },
        };
    }
}
