//! What can be wrong with a table, a word or a word's score.

use miette::Diagnostic;
use thiserror::Error;
use unicode_script::Script;

use super::table::MOST_POINTS;
use crate::diagnostic::{Advice, IntoProblem, Setting, character_name, count, join_with, quote, whose};
use crate::syntax::{Expected, Span};

/// A message names no more tables than this.
const MOST_NAMED: usize = 20;

/// None has an automatic fix: where a table disagrees with itself, only its author knows which side is right.
#[derive(Debug, Error, Diagnostic)]
pub(super) enum TableError {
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
    #[diagnostic(code(table::bad_points), help("points are a whole number from 0 to {MOST_POINTS}"))]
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
        help("separate letters with commas or spaces; if this is one tile, put it in square brackets")
    )]
    LongTile {
        text: String,
        #[label(primary, "more than three letters")]
        span: Span,
    },

    /// `1: A, EI, O`
    #[error("{} is read as one tile, but may be several letters or a word", quote(text))]
    #[diagnostic(
        code(table::ambiguous_tile),
        severity(Warning),
        help("separate letters with commas; in a table of lines, square brackets mark one tile: `2: [DG]`")
    )]
    Ambiguous {
        text: String,
        #[label(primary, "one tile")]
        span: Span,
    },

    /// `{"en": {…}, "no": {…}}`
    #[error("there are {tables} tables here: {}", name_some(names, *tables))]
    #[diagnostic(code(table::several_tables), help("tables are never merged"))]
    SeveralTables {
        tables: usize,
        names: Vec<String>,
        #[label(primary, "the second starts here")]
        span: Span,
    },

    #[error("there is no table {} here, only {}", quote(wanted), name_some(names, *tables))]
    #[diagnostic(code(table::several_tables))]
    NoSuchTable {
        wanted: String,
        tables: usize,
        names: Vec<String>,
        #[label(primary, "the first starts here")]
        span: Span,
    },

    /// `1: A ×9` and `8 tiles: A`
    #[error("{} is counted as both {earlier} and {count}", quote(tile))]
    #[diagnostic(code(table::tile_count), severity(Warning), help("the first count is kept; remove the wrong one"))]
    TwoCounts {
        tile: String,
        earlier: u64,
        count: u64,
        #[label("{earlier} here")]
        first: Span,
        #[label(primary, "{count} here")]
        span: Span,
    },

    #[error("{} has a count, but no points", quote(tile))]
    #[diagnostic(code(table::tile_count), severity(Warning), help("add it to the table of points"))]
    OnlyCounted {
        tile: String,
        #[label(primary, "this tile is left out")]
        span: Span,
    },

    #[error("these counts of tiles go with no table of points")]
    #[diagnostic(
        code(table::tile_count),
        severity(Warning),
        help("put the points beside them, under the name of the same language")
    )]
    StrayCounts {
        #[label(primary, "they are left out")]
        span: Span,
    },

    /// `TILE_COUNTS = {"a": 9}`, with no other table.
    #[error("these numbers are read as points, but their name says that they count tiles")]
    #[diagnostic(code(table::tile_count), severity(Warning), help("if they are points, name them so"))]
    MayBeCounts {
        #[label(primary, "no other table gives these tiles points")]
        span: Span,
    },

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
    #[error("{} is {}, in a table of {} letters", quote(tile), script.full_name(), main.full_name())]
    #[diagnostic(
        code(table::foreign_letter),
        severity(Warning),
        help("it may only look like the letter that was meant; type it again")
    )]
    Foreign {
        tile: String,
        script: Script,
        main: Script,
        #[label(primary, "{}", script.full_name())]
        span: Span,
    },

    #[error("{} is written with {}", quote(tile), character_name(*character))]
    #[diagnostic(code(table::foreign_letter), severity(Warning), help("it was left out; type the letter again"))]
    Invisible {
        tile: String,
        character: char,
        #[label(primary, "this tile")]
        span: Span,
    },

    #[error("the table lacks {} of `{language}`", count(tiles.len(), "tile"))]
    #[diagnostic(code(table::missing_letter), severity(Warning), help("add {}", join_with("and", tiles)))]
    Missing {
        language: &'static str,
        tiles: Vec<String>,
        #[label(primary, "the table ends here")]
        span: Span,
    },

    /// `- "a" is worth 1 piont.`
    #[error("a line that looks like part of the table was skipped")]
    #[diagnostic(
        code(sheet::skipped_line),
        severity(Warning),
        help("write it as the other lines are written, or as `2 points: D, G`; start a comment with `#`")
    )]
    Misshapen {
        #[label(primary, "its tiles are left out")]
        span: Span,
    },

    /// A title, or other prose.
    #[error("text that is not part of the table was skipped")]
    #[diagnostic(code(sheet::skipped_line), severity(Warning), help("start a comment with `#`"))]
    Prose {
        lines: usize,
        #[label(primary, "{} from here", count(*lines, "line"))]
        span: Span,
    },

    #[error("this literal was read, and the text around it was skipped")]
    #[diagnostic(
        code(sheet::skipped_line),
        severity(Advice),
        help("a program is never run, so tiles that it adds later are not seen")
    )]
    AroundLiteral {
        #[label(primary, "read from here")]
        span: Span,
    },
}

impl TableError {
    pub(super) fn several_tables(names: &[String], span: Span) -> Self {
        Self::SeveralTables { tables: names.len(), names: first_names(names), span }
    }

    pub(super) fn no_such_table(wanted: &str, names: &[String], span: Span) -> Self {
        Self::NoSuchTable { wanted: wanted.to_owned(), tables: names.len(), names: first_names(names), span }
    }
}

fn first_names(names: &[String]) -> Vec<String> {
    names.iter().take(MOST_NAMED).cloned().collect()
}

fn name_some(names: &[String], all: usize) -> String {
    let mut items: Vec<_> = names.iter().map(|name| quote(name)).collect();
    if all > names.len() {
        items.push(format!("{} more", all - names.len()));
    }
    join_with("and", items)
}

impl IntoProblem for TableError {
    fn advice(&self) -> Vec<Advice> {
        match self {
            Self::SeveralTables { names, .. } | Self::NoSuchTable { names, .. } => {
                vec![Advice::new("to pick one", names.iter().cloned().map(Setting::Sheet))]
            }
            _ => Vec::new(),
        }
    }
}

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum WordError {
    /// `quiz` in Norwegian.
    #[error("there is no tile for {}", quote(text))]
    #[diagnostic(code(word::no_tile), help("check the language, or play it with a blank: `({letter})`"))]
    NoTile {
        text: String,
        letter: char,
        #[label(primary, "no tile")]
        span: Span,
    },

    /// A Cyrillic `с` in an English word.
    #[error("there is no tile for {}", quote(text))]
    #[diagnostic(code(word::no_tile), help("this is {}, unlike the tiles", character_name(*letter)))]
    Foreign {
        text: String,
        letter: char,
        #[label(primary, "no tile")]
        span: Span,
    },

    /// `qui?`
    #[error("there is no tile for {}", quote(text))]
    #[diagnostic(
        code(word::no_tile),
        help("write the letter that the blank stands for in parentheses, as in `qui(z)`")
    )]
    UnnamedBlank {
        text: String,
        #[label(primary, "no tile")]
        span: Span,
    },

    /// `bi[ngo`
    #[error("there is no tile for {}", quote(text))]
    #[diagnostic(
        code(word::no_tile),
        help("brackets go in pairs around letters: `bi[n]go` forces a cut, `qui(z)` plays a blank")
    )]
    StrayBracket {
        text: String,
        #[label(primary, "no tile")]
        span: Span,
    },

    /// `ice cream`
    #[error("there is no tile for {}", quote(text))]
    #[diagnostic(code(word::no_tile), help("a word is letters alone, one word a line"))]
    NotALetter {
        text: String,
        #[label(primary, "no tile")]
        span: Span,
    },

    #[error("there is no word")]
    #[diagnostic(code(word::no_tile), help("a word has at least one letter"))]
    NoLetters {
        #[label(primary, "no letters")]
        span: Span,
    },

    #[error("the rack runs out of {}", quote(tile))]
    #[diagnostic(code(word::not_on_rack), help("it holds {held}, and no blank is left to play"))]
    NotOnRack {
        tile: String,
        held: usize,
        #[label(primary, "not on the rack")]
        span: Span,
    },

    #[error("the rack runs out of blanks")]
    #[diagnostic(code(word::not_on_rack), help("it holds {held}, and no blank is left to play"))]
    NoBlankLeft {
        held: usize,
        #[label(primary, "not on the rack")]
        span: Span,
    },
}

impl IntoProblem for WordError {}

/// A mistake in a word's written score. It has no fix, since a mistyped letter is as likely as a wrong sum.
#[derive(Debug, Error, Diagnostic)]
pub(super) enum WordClaimError {
    /// `cat = 6`
    #[error("{} score is written as {written}, but the tiles give {score}", whose(name.as_deref()))]
    #[diagnostic(code(sheet::wrong_claim), help("correct the score; if it is right, the mistake is in the word"))]
    Wrong {
        name: Option<String>,
        written: u64,
        score: u64,
        #[label(primary, "should be {score}")]
        span: Span,
    },

    /// `{"1": ["A"]} = {"a": 2}`
    #[error("the answer gives {} {}, but the table gives it {}", quote(tile), worth(*written), worth(*right))]
    #[diagnostic(
        code(sheet::wrong_claim),
        help("a converted table has each letter once, in lower case, with its points")
    )]
    WrongConversion {
        tile: String,
        written: Option<u32>,
        right: Option<u32>,
        #[label(primary, "this answer")]
        span: Span,
    },

    /// `{"1": ["A"]} = {"1": ["a"]}`
    #[error("this is not a JSON object of letters and points")]
    #[diagnostic(code(sheet::wrong_claim), help("the table converts to {right}"))]
    NoConversion {
        right: String,
        #[label(primary, "this answer")]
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

fn worth(points: Option<u32>) -> String {
    points.map_or("nothing".to_owned(), |points| count(points, "point"))
}

impl IntoProblem for WordClaimError {
    fn advice(&self) -> Vec<Advice> {
        Vec::from_iter(self.right_value().map(|_| Advice::new("to see the calculation", [Setting::Working])))
    }

    fn right_value(&self) -> Option<String> {
        if let Self::Wrong { score, .. } = self { Some(score.to_string()) } else { None }
    }
}
