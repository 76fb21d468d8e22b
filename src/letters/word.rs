//! A word, and the grammar of `grammar/word.bnf`.

use std::fmt::{self, Display};

use compact_str::CompactString;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::{anychar, char};
use nom::combinator::{iterator, recognize};
use nom::sequence::delimited;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::syntax::{Parsed, Span};

/// A word cut into tiles. It displays as played, with a blank in parentheses: `qui(z)`.
#[derive(Clone, Debug)]
pub struct Word {
    text: CompactString,
    tiles: Vec<PlayedTile>,
}

#[derive(Clone, Debug)]
pub(super) struct PlayedTile {
    pub(super) tile: CompactString,
    pub(super) points: u16,
    pub(super) is_blank: bool,
    pub(super) span: Span,
}

impl Word {
    pub(super) fn new(text: &str, tiles: Vec<PlayedTile>) -> Self {
        Self { text: text.into(), tiles }
    }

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
        self.tiles.iter().map(|PlayedTile { tile, points, is_blank, .. }| {
            (if *is_blank { format!("({tile})") } else { tile.to_string() }, u32::from(*points))
        })
    }
}

impl Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().try_for_each(|(tile, _)| f.write_str(&tile))
    }
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Word", 3)?;
        record.serialize_field("score", &self.score())?;
        record.serialize_field("word", self.text())?;
        record.serialize_field("tiles", &self.tiles().map(|(tile, _)| tile).collect::<Vec<_>>())?;
        record.end()
    }
}

/// A part of a word that is cut into tiles separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WordPart<'a> {
    Letters(&'a str),
    Blanks(&'a str),
}

/// `<word> ::= <part> { <part> }`
pub(super) fn parts(word: &str) -> impl Iterator<Item = WordPart<'_>> {
    iterator(word, part)
}

/// `<part> ::= <letters> | "[" <letters> "]" | "(" <letters> ")"`. The table decides what a letter is.
fn part(input: &str) -> Parsed<'_, WordPart<'_>> {
    let letters = || take_till1(|c| matches!(c, '[' | ']' | '(' | ')'));
    alt((
        letters().map(WordPart::Letters),
        delimited(char('['), letters(), char(']')).map(WordPart::Letters),
        delimited(char('('), letters(), char(')')).map(WordPart::Blanks),
        // Recovery: a stray bracket is passed on as a letter, which no table has.
        recognize(anychar).map(WordPart::Letters),
    ))
    .parse(input)
}

#[cfg(test)]
mod tests {
    use super::WordPart::{Blanks, Letters};
    use super::*;

    fn parts(word: &str) -> Vec<WordPart<'_>> {
        super::parts(word).collect()
    }

    #[test]
    fn brackets_part_a_word() {
        assert_eq!(parts("bi[n]g(o)"), [Letters("bi"), Letters("n"), Letters("g"), Blanks("o")]);
        assert_eq!(parts(""), []);
    }

    #[test]
    fn a_stray_bracket_is_kept() {
        assert_eq!(parts("a(b"), [Letters("a"), Letters("("), Letters("b")]);
        assert_eq!(parts("[]"), [Letters("["), Letters("]")]);
    }
}
