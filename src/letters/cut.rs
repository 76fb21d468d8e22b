//! Cutting a word into a table's tiles.

use compact_str::{CompactString, ToCompactString};
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;
use unicode_script::UnicodeScript;

use super::error::WordError;
use super::table::Table;
use super::word::{PlayedTile, WordPart, parts};
use crate::syntax::text::{is_accent, is_letter, taken};
use crate::syntax::{Slice, Span};

/// A line with more unplayable letters than this is not a word, so reporting more would not help.
const MOST_REPORTED: usize = 10;
/// Bounds the search at each letter, whatever a table holds.
const LONGEST_TILE: usize = 16;
/// Bounds the accents that are tried on one letter.
const MOST_PARTS: usize = 8;

/// A letter as the table spells it, and the written one that it comes from.
#[derive(Clone, Copy)]
struct TableLetter {
    character: char,
    /// Its points, if it is a tile by itself.
    points: Option<u16>,
    span: Span,
}

/// Takes the longest tile first.
pub(super) fn cut(word: Slice<'_>, table: &Table) -> Result<Vec<PlayedTile>, Vec<WordError>> {
    if word.is_empty() {
        return Err(vec![WordError::NoLetters { span: word.span() }]);
    }
    let mut tiles = Vec::with_capacity(word.text.len());
    let mut unplayable = Vec::new();
    for part in parts(word.text) {
        let (WordPart::Letters(text) | WordPart::Blanks(text)) = part;
        let letters = fold(word.part(text), table);
        let mut rest = &letters[..];
        while let [first, others @ ..] = rest {
            let is_blank = matches!(part, WordPart::Blanks(_));
            let tile = if is_blank { blank(rest, table) } else { longest_tile(rest, table) };
            if let Some((letters, points)) = tile {
                let span = first.span.to(letters[letters.len() - 1].span);
                tiles.push(PlayedTile { tile: spelled(letters), points, is_blank, span });
                rest = &rest[letters.len()..];
            } else {
                add_unplayable(&mut unplayable, *first);
                rest = others;
            }
        }
    }
    if unplayable.is_empty() {
        return Ok(tiles);
    }
    Err(unplayable.into_iter().map(|letter| no_tile(word, letter, table)).collect())
}

/// The letters of the longest tile that `letters` start with, and its points. A `?` in a word never matches the blank.
fn longest_tile<'l>(letters: &'l [TableLetter], table: &Table) -> Option<(&'l [TableLetter], u16)> {
    let mut several = (2..=table.longest.min(letters.len()).min(LONGEST_TILE)).rev().map(|length| &letters[..length]);
    let of_several = several.find_map(|tile| Some((tile, *table.points.get(spelled(tile).as_str())?)));
    of_several.or_else(|| Some((&letters[..1], letters[0].points?)))
}

/// A blank stands for the longest tile, or for a letter that the set lacks.
fn blank<'l>(letters: &'l [TableLetter], table: &Table) -> Option<(&'l [TableLetter], u16)> {
    let tile = longest_tile(letters, table).map_or(&letters[..1], |(tile, _)| tile);
    is_letter(letters[0].character).then(|| (tile, table.blank_points()))
}

fn spelled(letters: &[TableLetter]) -> CompactString {
    match letters {
        [only] => only.character.to_compact_string(),
        _ => letters.iter().map(|letter| letter.character).collect(),
    }
}

/// Signs that follow something unplayable are part of the same mistake, as in `quiz,22`.
fn add_unplayable(unplayable: &mut Vec<TableLetter>, letter: TableLetter) {
    if let Some(last) = unplayable.last_mut() {
        let is_next_sign = last.span.end() == letter.span.start() && !is_letter(letter.character);
        if is_next_sign || last.span.contains(letter.span) {
            last.span = last.span.to(letter.span);
            return;
        }
    }
    if unplayable.len() < MOST_REPORTED {
        unplayable.push(letter);
    }
}

fn no_tile(word: Slice<'_>, TableLetter { character: letter, span, .. }: TableLetter, table: &Table) -> WordError {
    let text = word.at(span).text.to_owned();
    let is_foreign = !letter.is_ascii() && table.characters.iter().all(|(known, _)| known.script() != letter.script());
    match letter {
        '?' => WordError::UnnamedBlank { text, span },
        '(' | ')' | '[' | ']' => WordError::StrayBracket { text, span },
        _ if !letter.is_alphabetic() => WordError::NotALetter { text, span },
        _ if is_foreign => WordError::Foreign { text, letter, span },
        _ => WordError::NoTile { text, letter, span },
    }
}

/// The letters of `source` in lower case, each folded only if no tile has it.
fn fold(source: Slice<'_>, table: &Table) -> SmallVec<[TableLetter; 16]> {
    let has = |c: char| table.character(c).is_some();
    let mut letters = SmallVec::new();
    let mut rest = source.text;
    while let Some(first) = rest.chars().next() {
        let written = taken(rest, rest[first.len_utf8()..].trim_start_matches(is_accent));
        rest = &rest[written.len()..];
        let span = source.span_of(written);
        let letter = |character| TableLetter { character, points: table.character(character).flatten(), span };
        let start = letters.len();
        let mut is_known = true;
        table.casing.for_each_lower(written, |character| {
            is_known &= has(character);
            letters.push(letter(character));
        });
        if !is_known && let Some(simpler) = simpler(&table.casing.lower(written), has) {
            letters.truncate(start);
            letters.extend(simpler.chars().map(letter));
        }
    }
    letters
}

/// The nearest spelling of `letter` in characters that the table has.
/// Accents are removed one at a time, the last first.
fn simpler(letter: &str, has: impl Fn(char) -> bool + Copy) -> Option<String> {
    let mut parts: Vec<char> = letter.nfkd().flat_map(char::to_lowercase).take(MOST_PARTS).collect();
    loop {
        let composed: String = parts.iter().copied().nfc().collect();
        let spelled = match composed.as_str() {
            "œ" => "oe",
            "æ" => "ae",
            "ß" => "ss",
            "ς" => "σ",
            "ø" => "o",
            "ł" => "l",
            "đ" | "ð" => "d",
            "ı" => "i",
            "•" | "‧" | "∙" | "." => "·",
            other => other,
        };
        if let Some(found) =
            [composed.as_str(), spelled].into_iter().find(|text| !text.is_empty() && text.chars().all(has))
        {
            return Some(found.to_owned());
        }
        parts.pop().filter(|&c| is_accent(c))?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::letters::Language;

    fn cut_in(code: &str, word: &str) -> Result<Vec<PlayedTile>, Vec<WordError>> {
        cut(Slice::new(word), &Language::from_code(code).unwrap().table())
    }

    #[test]
    fn the_longest_tile_comes_first_within_each_part() {
        let tiles = |word| cut_in("es", word).unwrap().into_iter().map(|played| played.tile).collect::<Vec<_>>();
        assert_eq!(tiles("Allí"), ["a", "ll", "i"]);
        assert_eq!(tiles("l[l](chk)"), ["l", "l", "ch", "k"]);
    }

    #[test]
    fn each_kind_of_unplayable_letter_has_its_error() {
        let errors = cut_in("no", "qa?a(aжa,22").unwrap_err();
        assert!(matches!(
            &errors[..],
            [
                WordError::NoTile { letter: 'q', .. },
                WordError::UnnamedBlank { .. },
                WordError::StrayBracket { .. },
                WordError::Foreign { letter: 'ж', .. },
                WordError::NotALetter { text, .. },
            ] if text == ",22"
        ));
    }
}
