use miette::Diagnostic;
use thiserror::Error;

use super::ast::{Mark, Symbol};
use super::parse::look_alike;
use crate::diagnostic::{IntoProblem, character_name, quote};
use crate::syntax::{Slice, Span};

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum BowlingError {
    /// `9O`: a character that is no mark.
    #[error("{} is not a bowling mark", quote(text))]
    #[diagnostic(code(bowling::unknown_mark), help("{help}"))]
    UnknownMark {
        text: String,
        help: String,
        fix: Option<String>,
        #[label(primary, "not a mark")]
        span: Span,
    },

    /// `20 39 48 …`
    #[error("these look like running totals, where marks should be")]
    #[diagnostic(code(bowling::unknown_mark), help("running totals follow their marks after `=`, or in the row below"))]
    TotalsForMarks {
        #[label(primary, "not marks")]
        span: Span,
    },

    /// `87`: the second ball knocks down pins that are already down.
    #[error("frame {frame} knocks down {pins} pins")]
    #[diagnostic(code(bowling::too_many_pins), help("{help}"))]
    TooManyPins {
        frame: u8,
        pins: String,
        help: String,
        #[label(primary, "more than 10")]
        span: Span,
    },

    /// `//`
    #[error("frame {frame} has a spare on the first ball of a rack")]
    #[diagnostic(code(bowling::misplaced_spare), help("{help}"))]
    MisplacedSpare {
        frame: u8,
        help: &'static str,
        #[label(primary, "all ten pins are standing")]
        span: Span,
    },

    /// `5X`
    #[error("frame {frame} has a strike on the second ball of a rack")]
    #[diagnostic(code(bowling::misplaced_strike), help("clearing the rack with the second ball is a spare: write `/`"))]
    MisplacedStrike {
        frame: u8,
        /// False if the `X` may as well be the next frame, after a ball that was left out.
        is_clear: bool,
        #[label(primary, "a second ball")]
        span: Span,
    },

    /// `7/ 8 62`
    #[error("frame {frame} has a ball missing")]
    #[diagnostic(code(bowling::short_frame), help("{help}"))]
    ShortFrame {
        frame: u8,
        help: &'static str,
        #[label(primary, "this frame")]
        span: Span,
    },

    /// Empty cells with marks after them.
    #[error("{}", if frame == last { format!("frame {frame} is empty") } else { format!("frames {frame} to {last} are empty") })]
    #[diagnostic(
        code(bowling::missing_frame),
        help(
            "fill in the balls; if they are lost, clear all the game's marks and keep its score, which is then taken on trust"
        )
    )]
    MissingFrame {
        frame: u8,
        last: u8,
        #[label(primary, "no marks")]
        span: Span,
    },

    /// `7/ 9- X -8 8/ -6 X X X81`
    #[error("there are only nine frames, unless the last holds two")]
    #[diagnostic(
        code(bowling::missing_frame),
        severity(Warning),
        help("add the frame that was left out, or part the last two frames as the others are")
    )]
    NineFields {
        #[label(primary, "scored as frames 9 and 10")]
        span: Span,
    },

    /// Thirteen `X`.
    #[error("there are balls after the end of the game")]
    #[diagnostic(code(bowling::extra_balls), help("{help}"))]
    ExtraBalls {
        help: String,
        fix: Option<String>,
        #[label(primary, "the game is over before this")]
        span: Span,
    },

    /// `X7` in one frame's cells.
    #[error("frame {frame} has a ball too many")]
    #[diagnostic(code(bowling::extra_balls), help("{help}: clear this, or move it to the frame it belongs to"))]
    BallTooMany {
        frame: u8,
        help: &'static str,
        #[label(primary, "the frame is over before this")]
        span: Span,
    },

    /// Eleven `X`.
    #[error("the game {missing}")]
    #[diagnostic(code(bowling::unfinished), help("{help}"))]
    Unfinished {
        frame: u8,
        missing: String,
        help: String,
        #[label(primary, "it stops here")]
        span: Span,
    },

    /// `Ana: 167`
    #[error("{score} is too short for a game, and looks like a score")]
    #[diagnostic(
        code(bowling::unfinished),
        help("a score without its marks is written `= {score}`, or under a `score` header")
    )]
    ScoreForMarks {
        score: String,
        #[label(primary, "marks should be here")]
        span: Span,
    },

    /// `91`
    #[error("frame {frame} knocks down all ten pins, but has no `/`")]
    #[diagnostic(
        code(bowling::unmarked_spare),
        severity(Warning),
        help("write the second ball as `/`, or correct it if the frame was open")
    )]
    UnmarkedSpare {
        frame: u8,
        second: Span,
        #[label(primary, "scored as a spare")]
        span: Span,
    },

    /// `10 9- …`
    #[error("`10` in frame {frame} may be a strike, or 1 and a miss")]
    #[diagnostic(code(bowling::ambiguous_ten), help("write `X` for a strike, or `1-` for 1 and a miss"))]
    AmbiguousTen {
        frame: u8,
        #[label(primary, "reads two ways")]
        span: Span,
        #[label(collection, "so does this")]
        others: Vec<Span>,
    },

    /// `10 90 …`, where the other misses make one reading likelier.
    #[error("`10` in frame {frame} is scored as 1 and a miss, but may be a strike")]
    #[diagnostic(
        code(bowling::ambiguous_ten),
        severity(Warning),
        help("write `X` for a strike, or `1-` for 1 and a miss")
    )]
    DoubtfulTen {
        frame: u8,
        #[label(primary, "reads two ways")]
        span: Span,
        #[label(collection, "so does this")]
        others: Vec<Span>,
    },

    /// A slip in the running totals, at the total where it began.
    #[error("{whose} total after frame {frame} is written as {written}, but {evidence}")]
    #[diagnostic(code(bowling::wrong_running_total), help("{help}"))]
    WrongRunningTotal {
        whose: String,
        frame: u8,
        written: String,
        evidence: String,
        right: i64,
        working: String,
        help: String,
        fix: Option<(Span, String)>,
        #[label(primary, "should be {right}")]
        span: Span,
        #[label("{working}")]
        marks: Span,
    },
}

impl BowlingError {
    /// For the balls at `span`, which follow the `last` ball of a frame.
    pub(super) fn ball_too_many(frame: u8, last: Mark, span: Span) -> Self {
        let help = match last.symbol {
            Symbol::STRIKE | Symbol(10) => "a strike ends its frame",
            Symbol(9) if last.starts_field => "a frame has two balls, or under no-tap rules a first 9 alone",
            _ => "a frame has two balls",
        };
        Self::BallTooMany { frame, help, span }
    }

    pub(super) fn unknown_mark(written: Slice<'_>) -> Self {
        let fix: Option<String> = written.text.chars().map(look_alike).collect();
        let help = match (&fix, written.text.chars().next()) {
            (Some(fix), Some(first)) => format!("this is {}; write {}", character_name(first), quote(fix)),
            _ if written.text.chars().filter(|c| c.is_alphabetic()).count() > 2 => {
                "end a name with `:`, and put a remark in parentheses or after `#`".to_owned()
            }
            _ => "a ball is `1` to `9`, `X` for a strike, `/` for a spare, `-` for a miss or `F` for a foul".to_owned(),
        };
        Self::UnknownMark { text: written.text.to_owned(), help, fix, span: written.span() }
    }
}

impl IntoProblem for BowlingError {
    fn fix(&self) -> Option<(Span, String)> {
        match self {
            Self::UnknownMark { span, fix, .. } | Self::ExtraBalls { span, fix, .. } => Some((*span, fix.clone()?)),
            Self::MisplacedStrike { span, is_clear: true, .. } | Self::UnmarkedSpare { second: span, .. } => {
                Some((*span, "/".to_owned()))
            }
            Self::WrongRunningTotal { fix, .. } => fix.clone(),
            _ => None,
        }
    }

    fn frame(&self) -> Option<u8> {
        match self {
            Self::UnknownMark { .. }
            | Self::ExtraBalls { .. }
            | Self::NineFields { .. }
            | Self::ScoreForMarks { .. }
            | Self::TotalsForMarks { .. } => None,
            Self::TooManyPins { frame, .. }
            | Self::MisplacedSpare { frame, .. }
            | Self::MisplacedStrike { frame, .. }
            | Self::ShortFrame { frame, .. }
            | Self::MissingFrame { frame, .. }
            | Self::BallTooMany { frame, .. }
            | Self::Unfinished { frame, .. }
            | Self::UnmarkedSpare { frame, .. }
            | Self::AmbiguousTen { frame, .. }
            | Self::DoubtfulTen { frame, .. }
            | Self::WrongRunningTotal { frame, .. } => Some(*frame),
        }
    }
}
