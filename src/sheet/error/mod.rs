mod advice;
mod doubt;
mod refusal;
mod skip;

use miette::Diagnostic;
use thiserror::Error;

pub(crate) use self::doubt::ColumnDoubt;
pub(crate) use self::refusal::{Incomplete, Refusal};
pub(crate) use self::skip::Skip;
use super::entry::GameKind;
use crate::diagnostic::{count, quote};
use crate::syntax::{Expected, Span};

/// A mistake or a doubt about a sheet. Most variants are documented by an input that causes them.
#[derive(Debug, Error, Diagnostic)]
pub(crate) enum SheetError {
    /// `Total: 220`
    #[error("the total is written as {written}, but the scores add up to {sum}")]
    #[diagnostic(
        code(sheet::wrong_claim),
        help("write {sum}, or look for a score that is mistyped, missing or written twice")
    )]
    WrongSum {
        written: u64,
        sum: u64,
        #[label(primary, "should be {sum}")]
        span: Span,
    },

    /// `Handicap,102` under two handicaps of 60.
    #[error("the team's handicap is written as {written}, but {} {sum}", if *is_across { "its games' add up to" } else { "its bowlers' add up to" })]
    #[diagnostic(code(sheet::wrong_claim), help("write {sum}, or look for a handicap that is mistyped or missing"))]
    WrongHandicaps {
        written: u64,
        sum: u64,
        is_across: bool,
        #[label(primary, "should be {sum}")]
        span: Span,
    },

    /// `63,150,160,170,696`
    #[error("the total is written as {written}, but with the handicap it is {sum}")]
    #[diagnostic(code(sheet::wrong_claim), help("{pins} pins and {} of handicap make {sum}", sum.saturating_sub(*pins)))]
    WrongHandicapTotal {
        written: u64,
        pins: u64,
        sum: u64,
        #[label(primary, "should be {sum}")]
        span: Span,
    },

    /// `105` where the row's total and the column's both need `150`.
    #[error("this game is {}, but the bowler's total and the team's total both show that it should be {needed}", if span.len() == 0 { "empty".to_owned() } else { format!("written as {written}") })]
    #[diagnostic(
        code(sheet::wrong_claim),
        help(
            "if it is {needed}, the totals are right; if not, the bowler's total should be {row_sum} and the team's total {column_sum}"
        )
    )]
    WrongGame {
        written: u64,
        needed: u64,
        row_sum: u64,
        column_sum: u64,
        #[label(primary, "should be {needed}")]
        span: Span,
    },

    /// `-145`, where `(145)` was typed.
    #[error("{} is not a score", quote(&format!("-{score}")))]
    #[diagnostic(
        code(sheet::wrong_claim),
        help("a spreadsheet turns `({score})` into this; if it is an absentee's score, write `a{score}`")
    )]
    NegativeScore {
        score: u64,
        #[label(primary, "not a score")]
        span: Span,
    },

    /// `DNB`
    #[error("{} is not a score", quote(text))]
    #[diagnostic(code(sheet::wrong_claim), help("write a score, or `abs` for a game that was not bowled"))]
    WordForScore {
        text: String,
        #[label(primary, "not a score")]
        span: Span,
    },

    /// `late` in a column headed `Absent`.
    #[error("{} does not say whether the bowler was absent; the games are read as bowled", quote(text))]
    #[diagnostic(
        code(sheet::two_readings),
        severity(Warning),
        help("write `yes` or `no` here, or `a` in each game that was missed")
    )]
    UnclearAbsence {
        text: String,
        #[label(primary, "yes or no?")]
        span: Span,
    },

    /// `Total: 22O`
    #[error("{} is not a total", quote(text))]
    #[diagnostic(code(sheet::wrong_claim), help("a total is a whole number"))]
    UnreadableSum {
        text: String,
        #[label(primary, "not a total")]
        span: Span,
    },

    /// `XXXXXXXXXXXX = 150 + 160 = 300`
    #[error("the calculation gives {value}, but the score is {score}")]
    #[diagnostic(code(sheet::wrong_claim), severity(Warning), help("correct the working, or put a `#` before it"))]
    WrongWorking {
        value: u64,
        score: u64,
        #[label(primary, "this makes {value}")]
        span: Span,
    },

    /// `XXXXXXXXXXXX = error`
    #[error("this entry is said to be illegal, but it is legal")]
    #[diagnostic(code(sheet::wrong_claim), help("write its score, or look for the mistake that it was meant to have"))]
    NotIllegal {
        #[label(primary, "this claim")]
        span: Span,
    },

    /// `XXXXXXXXXXXX =`
    #[error("the line ends before its score")]
    #[diagnostic(code(sheet::wrong_claim), help("write the score, or remove the sign before it"))]
    MissingClaim {
        #[label(primary, "nothing follows this")]
        span: Span,
    },

    /// `3 4 5 6`
    #[error("this could be {first} or {second}")]
    #[diagnostic(code(sheet::ambiguous_game))]
    AmbiguousGame {
        first: GameKind,
        second: GameKind,
        #[label(primary, "can be read both ways")]
        span: Span,
    },

    #[error("{file} holds words, but there are no tiles to score them by")]
    #[diagnostic(code(sheet::ambiguous_game))]
    NoTiles { file: String },

    /// `G1 9/ 62 14 X 9/ X 4/ -/ X 54`
    #[error("{} is read as {}, which scores {score}; as {} {}", quote(word), side(*is_name), side(!is_name), outcome(*other_score))]
    #[diagnostic(
        code(sheet::two_readings),
        severity(Warning),
        help("put a colon just before the first ball, even with no name")
    )]
    NameOrBall {
        word: String,
        is_name: bool,
        score: u64,
        other_score: Option<u64>,
        #[label(primary, "before the game, or part of it?")]
        span: Span,
    },

    /// `,210` under 100 and 110.
    #[error("this row is read as scores, but may sum up the rows above")]
    #[diagnostic(code(sheet::two_readings), severity(Warning), help("write the bowler's full name in it, or `Total`"))]
    ScoresOrTotal {
        label: String,
        #[label(primary, "scored")]
        span: Span,
    },

    /// `Ana 179` under `Averages`.
    #[error("the rows from here on are read as games, but may sum games up")]
    #[diagnostic(code(sheet::two_readings), severity(Warning))]
    GamesOrFigures {
        title: String,
        #[label(primary, "scored")]
        span: Span,
    },

    /// `Rollover 150`, below an empty line and rows of three games.
    #[error("this is read as a game, but it is separated from the other rows and looks different")]
    #[diagnostic(code(sheet::two_readings), severity(Warning), help("if it is not a game, put `#` before it"))]
    StandsApart {
        label: String,
        #[label(primary, "scored")]
        span: Span,
    },

    /// `Ana 11 150 160 170`
    #[error("{score} is read as a game, but is so much lower than the others that it may be a lane or an age")]
    #[diagnostic(
        code(sheet::two_readings),
        severity(Warning),
        help("put a header above the scores, such as `Name  Lane  G1  G2`")
    )]
    LowNumber {
        score: u64,
        #[label(primary, "scored")]
        span: Span,
    },

    /// `,160` below `Ana,150`.
    #[error("this row has no name, and is not read as {above}'s")]
    #[diagnostic(code(sheet::two_readings), severity(Warning), help("write the name in each row"))]
    NoName {
        above: String,
        #[label(primary, "whose is this?")]
        span: Span,
    },

    /// `-9` in a workbook, after a spare.
    #[error(
        "this cell holds the number -{pins}, which may have been typed as `{pins}-`; the game would then score {other_score}"
    )]
    #[diagnostic(
        code(sheet::two_readings),
        severity(Warning),
        help(
            "LibreOffice stores `{pins}-` as a number; format the frames as text and type them again, or write each game's total"
        )
    )]
    TypedDash {
        pins: String,
        other_score: u64,
        #[label(primary, "read as a miss and then {pins}")]
        span: Span,
    },

    /// `Ana,150,"good⏎Bo,160,fine"`
    #[error("this is read as part of a quoted cell, but may be a row")]
    #[diagnostic(
        code(sheet::two_readings),
        severity(Warning),
        help("if it is a row, close the quote that opens above it")
    )]
    RowInCell {
        #[label(primary, "not scored")]
        span: Span,
    },

    /// `{"games": [{"score": 150, …}], "finals": [{"score": 290, …}]}`
    #[error("the scores in {} are read as more games, but may repeat or sum up those in {}", quote(key), quote(other))]
    #[diagnostic(
        code(sheet::two_readings),
        severity(Warning),
        help("put all the games in one list, or in lists named alike, as `week1` and `week2` are")
    )]
    GamesOrSummary {
        key: String,
        other: String,
        #[label(primary, "scored")]
        span: Span,
    },

    #[error("{file} has no entries")]
    #[diagnostic(
        code(sheet::empty),
        help("{}", match layout {
            Some(layout) => format!("it is read by {layout}; check that this says where its entries are"),
            None => "write a game, a hand or a table's group on each line".to_owned(),
        })
    )]
    Empty { file: String, layout: Option<String> },

    #[error("{skip}")]
    #[diagnostic(code(sheet::skipped_line), help("{}", skip.help()))]
    Skipped {
        skip: Skip,
        #[label(primary, "not scored")]
        span: Option<Span>,
    },

    #[error("{refusal}")]
    #[diagnostic(code(sheet::unknown_layout), help("{}", refusal.help()))]
    UnknownLayout {
        refusal: Refusal,
        #[label(primary, "not understood")]
        span: Span,
    },

    /// `Gmae 2`
    #[error("{} {doubt}", column_name(header, column))]
    #[diagnostic(code(sheet::doubtful_column), severity(Warning), help("{}", doubt.help(header)))]
    DoubtfulColumn {
        header: String,
        /// How a layout names it.
        column: String,
        doubt: ColumnDoubt,
        #[label(primary, "this column")]
        span: Span,
    },

    /// `5-May` where `5/5` was typed.
    #[error("{} is a date, where marks should be", quote(text))]
    #[diagnostic(
        code(sheet::date_in_cell),
        help(
            "a spreadsheet turns marks such as `5/5` or `9-1` into dates; format the column as text and type them again"
        )
    )]
    DateInCell {
        text: String,
        #[label(primary, "a date")]
        span: Span,
    },

    #[error("{} is not one ball", quote(text))]
    #[diagnostic(code(sheet::syntax), help("each line of this sheet is one ball: a count of pins, or one mark"))]
    NotOneBall {
        text: String,
        #[label(primary, "this count")]
        span: Span,
    },
    #[error("{} is not the number of a frame", quote(text))]
    #[diagnostic(code(sheet::syntax), help("each row of this table is one frame, numbered from 1 to 10"))]
    NoFrameNumber {
        text: String,
        #[label(primary, "this cell")]
        span: Span,
    },

    #[error("the games in this table are taken to be {name}'s")]
    #[diagnostic(
        code(sheet::doubtful_column),
        severity(Advice),
        help("if they are not, give the table a column of names")
    )]
    NamedFromAbove {
        name: String,
        #[label(primary, "no column of names")]
        span: Span,
    },

    #[error("this cell has a formula, but not its value")]
    #[diagnostic(
        code(sheet::no_stored_value),
        help("open the workbook in a spreadsheet program, have it recalculate, and save it")
    )]
    NoStoredValue {
        #[label(primary, "never worked out")]
        span: Span,
    },

    #[error("this row has {}, but needs {needed}", count(*found, "cell"))]
    #[diagnostic(code(sheet::ragged_row), help("add the missing cells, even if they are empty"))]
    ShortRow {
        found: usize,
        needed: usize,
        #[label(primary, "here")]
        span: Span,
    },

    #[error("this row has {}, but the header has {headers}", count(*found, "cell"))]
    #[diagnostic(
        code(sheet::ragged_row),
        severity(Warning),
        help("give the column a header, or put quotes around a cell that holds the delimiter")
    )]
    LongRow {
        found: usize,
        headers: usize,
        #[label(primary, "here")]
        span: Span,
    },

    /// `Ana: XXXXXXXXXXXX, Bo: XXXXXXXXXXXX`
    #[error("there seem to be two entries on this line")]
    #[diagnostic(code(sheet::syntax), help("give each entry a line of its own"))]
    TwoEntries {
        #[label(primary, "holds another entry")]
        span: Span,
    },

    /// Broken JSON, a broken pasted list, or a quote left open in CSV.
    #[error("the data cannot be read here: expected {expected}")]
    #[diagnostic(code(sheet::syntax), help("look here and just before for a missing comma, quote or bracket"))]
    Syntax {
        expected: Expected,
        #[label(primary, "here")]
        span: Span,
    },
}

fn side(is_name: bool) -> &'static str {
    if is_name { "standing before the game" } else { "part of the game" }
}

fn outcome(score: Option<u64>) -> String {
    score.map_or("it would be a mistake".to_owned(), |score| format!("it would score {score}"))
}

/// A layout names a column with no header by its letters.
fn column_name(header: &str, in_layout: &str) -> String {
    if header.is_empty() {
        format!("column {in_layout}, which has no header,")
    } else {
        format!("the column {}", quote(header))
    }
}
