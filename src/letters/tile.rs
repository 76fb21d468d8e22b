//! What the spelling of a tile shows.

use unicode_normalization::char::is_combining_mark;

use crate::syntax::text::is_invisible;
use crate::syntax::tokens::keyword;
use crate::syntax::whole;

/// The blank tile, in a table.
pub(super) const BLANK: &str = "?";
/// What may join two letters of one tile, as in `L·L` and `C'H`.
pub(super) const JOINERS: &str = "·'’ʼ";
/// No published set has a tile of more letters.
pub(super) const LONGEST_USUAL_TILE: usize = 3;

pub(super) const BLANK_WORDS: &[&str] = &[
    "blank",
    "blanks",
    "joker",
    "jokers",
    "blanc",
    "blancs",
    "blanche",
    "blanches",
    "blanko",
    "blanco",
    "blanke",
    "blankostein",
    "blankosteine",
    "wild",
    "wildcard",
    "comodin",
    "comodines",
    "jolly",
    "джокер",
    "пустышка",
];

/// Letters that some alphabet counts as one.
const DIGRAPHS: [&str; 27] = [
    "ch", "cs", "dd", "dz", "dzs", "dž", "ff", "gy", "ij", "kh", "lj", "ll", "ly", "ng", "nj", "ny", "ph", "qu", "rh",
    "rr", "sh", "sz", "th", "ts", "ty", "zh", "zs",
];

pub(super) fn is_blank(text: &str) -> bool {
    matches!(text, BLANK | "_" | "*" | "#" | " ") || whole(keyword(BLANK_WORDS), text).is_some()
}

/// Whether these letters, in lower case, are known to be a single tile.
pub(super) fn is_digraph(tile: &str) -> bool {
    DIGRAPHS.contains(&tile) || has_joiner(tile)
}

pub(super) fn has_joiner(text: &str) -> bool {
    text.contains(|c| JOINERS.contains(c))
}

/// Whether it has more letters than a tile usually has.
pub(super) fn is_long(text: &str) -> bool {
    letters_of(text).nth(LONGEST_USUAL_TILE).is_some()
}

pub(super) fn is_one_letter(text: &str) -> bool {
    letters_of(text).take(2).count() == 1
}

/// Whether it is one letter, or so few capitals that it can hardly be a word.
pub(super) fn is_short(text: &str) -> bool {
    text.chars().filter(|c| c.is_alphabetic()).nth(1).is_none() || (!is_long(text) && !has_small_letter(text))
}

pub(super) fn has_small_letter(text: &str) -> bool {
    text.contains(char::is_lowercase)
}

pub(super) fn is_in_capitals(text: &str) -> bool {
    text.contains(char::is_uppercase) && !has_small_letter(text)
}

/// Whether it is written as a name is: `Ana`, `Max`.
pub(super) fn is_capitalised(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && has_small_letter(text)
}

/// Each character, with the accents and invisible characters that follow it.
pub(super) fn letters_of(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?.len_utf8();
        let rest = text[first..].trim_start_matches(|c| is_combining_mark(c) || is_invisible(c));
        let letter = &text[..text.len() - rest.len()];
        text = rest;
        Some(letter)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_stays_with_its_letter() {
        assert_eq!(letters_of("A\u{30a}ÆB\u{200b}").collect::<Vec<_>>(), ["A\u{30a}", "Æ", "B\u{200b}"]);
        assert!(is_one_letter("A\u{30a}") && !is_long("E\u{301}E\u{300}"));
    }

    #[test]
    fn a_short_tile_is_no_word() {
        assert_eq!(
            ["a", "?", "CH", "L·L", "the", "Set", "TILE"].map(is_short),
            [true, true, true, true, false, false, false]
        );
    }
}
