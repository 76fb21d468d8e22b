//! Words: the grammar of `grammar/word.bnf`, and cutting a word into a table's tiles.

use std::fmt::{self, Display};

use compact_str::CompactString;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::{anychar, char};
use nom::combinator::recognize;
use nom::multi::many0;
use nom::sequence::delimited;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::error::LetterError;
use super::{BLANK, Rack, Table};
use crate::syntax::tokens::is_letter;
use crate::syntax::{Parsed, Slice, Span};

/// A line with more unplayable letters than this is no word, and the rest add nothing.
const MOST_REPORTED: usize = 10;

/// A word cut into tiles. It displays as played, with a blank in parentheses: `qui(z)`.
#[derive(Clone, Debug)]
pub struct Word {
    text: CompactString,
    tiles: Vec<Played>,
}

#[derive(Clone, Debug)]
pub(super) struct Played {
    pub(super) tile: CompactString,
    pub(super) points: u16,
    pub(super) is_blank: bool,
    pub(super) span: Span,
}

impl Word {
    /// The sum of its tiles' points.
    pub fn score(&self) -> u64 {
        self.tiles.iter().map(|played| u64::from(played.points)).sum()
    }

    /// The word as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each tile with its points. A blank is in parentheses, with the letter it stands for.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = (String, u32)> {
        self.tiles.iter().map(|Played { tile, points, is_blank, .. }| {
            (if *is_blank { format!("({tile})") } else { tile.to_string() }, u32::from(*points))
        })
    }
}

impl Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().try_for_each(|(tile, _)| f.write_str(&tile))
    }
}

/// A stretch of a word that is cut on its own.
enum Part<'a> {
    Letters(&'a str),
    Blanks(&'a str),
}

/// `<word> ::= <part> | <part> <word>`, with `<part> ::= <letters> | "[" <letters> "]" | "(" <letters> ")"`
fn parts(input: &str) -> Parsed<'_, Vec<Part<'_>>> {
    let letters = || take_till1(|c| "[]()".contains(c));
    many0(alt((
        letters().map(Part::Letters),
        delimited(char('['), letters(), char(']')).map(Part::Letters),
        delimited(char('('), letters(), char(')')).map(Part::Blanks),
        // Recovery: a stray bracket goes on as a letter, which no table has.
        recognize(anychar).map(Part::Letters),
    )))
    .parse(input)
}

/// Whether `text` has the shape of one word.
pub(crate) fn is_word(text: &str) -> bool {
    text.contains(is_letter) && text.chars().all(|c| is_letter(c) || "[]()·".contains(c))
}

/// Scores a word; from a `rack`, with its blanks where they are needed.
pub(crate) fn read(source: Slice<'_>, table: &Table, rack: Option<&Rack>) -> Result<Word, Vec<LetterError>> {
    let mut tiles = cut(source, table)?;
    if let Some(rack) = rack {
        rack.play(&mut tiles, table.blank_points()).map_err(|error| vec![error])?;
    }
    Ok(Word { text: source.text.into(), tiles })
}

/// Takes the longest tile first.
pub(super) fn cut(source: Slice<'_>, table: &Table) -> Result<Vec<Played>, Vec<LetterError>> {
    let (mut tiles, mut errors) = (Vec::new(), Vec::new());
    for part in parts(source.text).map(|(_, parts)| parts).unwrap_or_default() {
        let is_blank = matches!(part, Part::Blanks(_));
        let (Part::Letters(text) | Part::Blanks(text)) = part;
        let letters = fold(source.part(text), table);
        let mut rest = &letters[..];
        while let [(first, span), ..] = *rest {
            let tile = |length: usize| rest[..length].iter().map(|&(c, _)| c).collect::<CompactString>();
            let in_table = |length| table.points.get(tile(length).as_str()).map(|&points| (length, points));
            let longest = (1..=table.longest.min(rest.len()).min(LONGEST_TILE)).rev().find_map(in_table);
            let found = match longest.filter(|_| !BLANK.starts_with(first)) {
                // A blank may stand for a letter that the set lacks.
                found if is_blank && is_letter(first) => {
                    Some((found.map_or(1, |(length, _)| length), table.blank_points()))
                }
                found => found,
            };
            if let Some((length, points)) = found {
                tiles.push(Played { tile: tile(length), points, is_blank, span: span.to(rest[length - 1].1) });
            } else if let Some(LetterError::NoTile { span: last, text, .. }) = errors.last_mut()
                && (*last == span || (last.end() == span.start() && !is_letter(first) && text.len() < 64))
            {
                *last = last.to(span);
                source.at(*last).text.clone_into(text);
            } else if errors.len() < MOST_REPORTED {
                errors.push(LetterError::no_tile(source.at(span), first, table));
            }
            rest = &rest[found.map_or(1, |(length, _)| length)..];
        }
    }
    if source.is_empty() {
        errors.push(LetterError::NoLetters { span: source.span() });
    }
    if errors.is_empty() { Ok(tiles) } else { Err(errors) }
}

/// Bounds the search at each letter, whatever a table holds.
const LONGEST_TILE: usize = 16;

/// The letters of `source` in lower case, each folded only if no tile has it.
fn fold(source: Slice<'_>, table: &Table) -> Vec<(char, Span)> {
    let has = |c: char| table.characters.binary_search(&c).is_ok();
    let mut letters = Vec::with_capacity(source.text.len());
    let mut rest = source.text;
    while let Some(first) = rest.chars().next() {
        let accents = rest[first.len_utf8()..].chars().take_while(|&c| is_combining_mark(c)).map(char::len_utf8);
        let (written, after) = rest.split_at(first.len_utf8() + accents.sum::<usize>());
        let lower = table.casing.lower(written);
        let folded = if lower.chars().all(has) { lower } else { simpler(&lower, has).unwrap_or(lower) };
        letters.extend(folded.chars().map(|c| (c, source.span_of(written))));
        rest = after;
    }
    letters
}

/// The nearest spelling of `letter` in characters that the table has: accents go one at a time, from the last.
fn simpler(letter: &str, has: impl Fn(char) -> bool + Copy) -> Option<String> {
    let mut parts: Vec<char> = letter.nfkd().flat_map(char::to_lowercase).take(8).collect();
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
        parts.pop().filter(|&c| is_combining_mark(c))?;
    }
}
