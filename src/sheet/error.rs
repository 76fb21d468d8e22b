use miette::Diagnostic;
use thiserror::Error;

use super::GameKind;
use crate::diagnostic::{IntoProblem, count, quote};
use crate::syntax::Span;

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum SheetError {
    /// `XXXXXXXXXXXX = 290`
    #[error("{what} is written as {written}, but {evidence}")]
    #[diagnostic(code(sheet::wrong_claim), help("{help}"))]
    WrongClaim {
        what: String,
        written: String,
        evidence: String,
        right: String,
        help: &'static str,
        #[label(primary, "should be {right}")]
        span: Span,
    },

    /// `XXXXXXXXXXXX = 3OO`
    #[error("{} is not {expected}", quote(text))]
    #[diagnostic(code(sheet::wrong_claim), help("{help}"))]
    UnreadableClaim {
        text: String,
        expected: &'static str,
        help: &'static str,
        #[label(primary, "this claim")]
        span: Span,
    },

    /// `3 4 5 6`
    #[error("this could be {first} or {second}")]
    #[diagnostic(code(sheet::ambiguous_game), help("pass --game {first} or --game {second}"))]
    AmbiguousGame {
        first: GameKind,
        second: GameKind,
        #[label(primary, "reads as well either way")]
        span: Option<Span>,
    },

    #[error("{file} holds words, but there are no tiles to score them by")]
    #[diagnostic(code(sheet::ambiguous_game), help("pass --lang CODE or --table FILE"))]
    NoTiles { file: String },

    #[error("{file} has no entries")]
    #[diagnostic(
        code(sheet::empty),
        help("write a game, a hand or a table's group on each line; words need --lang or --table")
    )]
    Empty { file: String },

    /// A title, or other prose.
    #[error("{what} was skipped")]
    #[diagnostic(code(sheet::skipped_line), severity(Warning), help("{help}"))]
    Skipped {
        what: String,
        help: &'static str,
        #[label(primary, "not scored")]
        span: Option<Span>,
    },

    #[error("{saw}")]
    #[diagnostic(code(sheet::unknown_layout), help("{help}"))]
    UnknownLayout {
        saw: String,
        help: String,
        #[label(primary, "not understood")]
        span: Option<Span>,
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

    #[error("this row has {}, but {}", count(*found, "cell"), needs)]
    #[diagnostic(code(sheet::ragged_row), help("{help}"))]
    RaggedRow {
        found: usize,
        needs: String,
        help: &'static str,
        #[label(primary, "here")]
        span: Span,
    },

    /// `Ana: XXXXXXXXXXXX, Bo: XXXXXXXXXXXX`
    #[error("there seem to be two games on this line")]
    #[diagnostic(code(sheet::syntax), help("give each game a line of its own"))]
    GameInLabel {
        #[label(primary, "read as a name, but holds marks")]
        span: Span,
    },

    /// Broken JSON, a broken pasted list, or a quote left open in CSV.
    #[error("the data cannot be read here: expected {expected}")]
    #[diagnostic(code(sheet::syntax), help("look here and just before for a missing comma, quote or bracket"))]
    Syntax {
        expected: crate::syntax::Expected,
        #[label(primary, "here")]
        span: Span,
    },
}

impl IntoProblem for SheetError {
    fn fix(&self) -> Option<(Span, String)> {
        match self {
            Self::WrongClaim { span, right, .. } => Some((*span, right.clone())),
            _ => None,
        }
    }
}
