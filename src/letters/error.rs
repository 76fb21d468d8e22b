use miette::Diagnostic;
use thiserror::Error;
use unicode_script::UnicodeScript;

use super::Table;
use crate::diagnostic::{IntoProblem, character_name, count, quote, whose};
use crate::syntax::{Expected, Slice, Span};

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum LetterError {
    /// `1: A` and `2: A`
    #[error("{} is worth both {earlier} and {points}", quote(tile))]
    #[diagnostic(code(table::conflict), help("a letter has one value, in either case; remove one of the two"))]
    Conflict {
        tile: String,
        earlier: u16,
        points: u16,
        #[label("{} here", count(*earlier, "point"))]
        first: Span,
        #[label(primary, "{} here", count(*points, "point"))]
        span: Span,
    },

    /// `2.5: D`
    #[error("{} is not a number of points", quote(text))]
    #[diagnostic(code(table::bad_points), help("points are a whole number from 0 to 9999"))]
    BadPoints {
        text: String,
        #[label(primary, "these points")]
        span: Span,
    },

    #[error("the table cannot be read here: expected {expected}")]
    #[diagnostic(code(table::syntax), help("a line gives points and their letters, as in `2 points: D, G`"))]
    Syntax {
        expected: Expected,
        #[label(primary, "here")]
        span: Span,
    },

    /// `1: AEIO, U`
    #[error("{} is too long for one tile", quote(text))]
    #[diagnostic(
        code(table::syntax),
        help("part letters with commas or spaces; if this is one tile, put it in square brackets")
    )]
    LongTile {
        text: String,
        #[label(primary, "more than three characters")]
        span: Span,
    },

    /// Reported as `input::limit`.
    #[error("the table nests too deeply")]
    TooDeep { span: Span },

    /// `1: A, E, A`
    #[error("{} is listed twice", quote(tile))]
    #[diagnostic(
        code(table::repeated_letter),
        severity(Warning),
        help("remove one, or check that no other letter was meant")
    )]
    Repeated {
        tile: String,
        #[label("first here")]
        first: Span,
        #[label(primary, "again here")]
        span: Span,
    },

    /// A Cyrillic `С` among Latin letters.
    #[error("{} is {script}, in a table of {main} letters", quote(tile))]
    #[diagnostic(
        code(table::foreign_letter),
        severity(Warning),
        help("it may only look like the letter that was meant; type it again")
    )]
    Foreign {
        tile: String,
        script: &'static str,
        main: &'static str,
        #[label(primary, "{script}")]
        span: Span,
    },

    #[error("{} is written with {character}", quote(tile))]
    #[diagnostic(code(table::foreign_letter), severity(Warning), help("it was left out; type the letter again"))]
    Invisible {
        tile: String,
        character: String,
        #[label(primary, "this tile")]
        span: Span,
    },

    #[error("the table lacks {} of `{language}`", count(*number, "tile"))]
    #[diagnostic(code(table::missing_letter), severity(Warning), help("add {tiles}"))]
    Missing {
        language: &'static str,
        number: usize,
        tiles: String,
        #[label(primary, "the table ends here")]
        span: Span,
    },

    /// A title, or other prose.
    #[error("text that is no part of the table was skipped")]
    #[diagnostic(code(sheet::skipped_line), severity(Warning), help("start a remark with `#`"))]
    Prose {
        #[label(primary, "not scored")]
        span: Span,
    },

    /// `quiz` in Norwegian.
    #[error("there is no tile for {}", quote(text))]
    #[diagnostic(code(word::no_tile), help("{help}"))]
    NoTile {
        text: String,
        help: String,
        #[label(primary, "no tile")]
        span: Span,
    },

    #[error("there is no word")]
    #[diagnostic(code(word::no_tile), help("a word has at least one letter"))]
    NoLetters {
        #[label(primary, "no letters")]
        span: Span,
    },

    #[error("the rack runs out of {}", if tile == "?" { "blanks".to_owned() } else { quote(tile) })]
    #[diagnostic(code(word::not_on_rack), help("it holds {held}, and no blank is left to play"))]
    NotOnRack {
        tile: String,
        held: usize,
        #[label(primary, "not on the rack")]
        span: Span,
    },
}

impl LetterError {
    pub(super) fn no_tile(written: Slice<'_>, letter: char, table: &Table) -> Self {
        let is_foreign = table.characters.iter().all(|known| known.script() != letter.script());
        let help = match letter {
            '?' => "write the letter that the blank stands for in parentheses, as in `qui(z)`".to_owned(),
            '(' | ')' | '[' | ']' => {
                "brackets go in pairs around letters: `bi[n]go` forces a cut, `qui(z)` plays a blank".to_owned()
            }
            _ if !letter.is_alphabetic() => "a word is letters alone, one word a line".to_owned(),
            _ if is_foreign && !letter.is_ascii() => format!("this is {}, unlike the tiles", character_name(letter)),
            _ => format!("check the language, or play it with a blank: `({letter})`"),
        };
        Self::NoTile { text: written.text.to_owned(), help, span: written.span() }
    }
}

impl IntoProblem for LetterError {}

/// A mistake in a word's written score. It has no fix, since a mistyped letter is as likely as a wrong sum.
#[derive(Debug, Error, Diagnostic)]
pub(super) enum ClaimError {
    /// `cat = 6`
    #[error("{} score is written as {written}, but the tiles give {score}", whose(name.as_deref()))]
    #[diagnostic(
        code(sheet::wrong_claim),
        help(
            "correct the score; if it is right, the slip is in the word, and `kata score --details` shows the working"
        )
    )]
    Wrong {
        name: Option<String>,
        written: u64,
        score: u64,
        #[label(primary, "should be {score}")]
        span: Span,
    },

    /// `cat = five`
    #[error("{} is not a score", quote(text))]
    #[diagnostic(code(sheet::wrong_claim), help("a score is a whole number of points"))]
    NoScore {
        text: String,
        #[label(primary, "this score")]
        span: Span,
    },
}

impl IntoProblem for ClaimError {}
