//! Every mistake in a game or its claims, as plain data. No message is built until one is shown.

use compact_str::CompactString;
use miette::Diagnostic;
use thiserror::Error;

use super::ast::Letter;
use super::blame::BlamedPart;
use super::look_alike::look_alike;
use super::rules::{FRAMES, LAST_FRAME, Pins, Rules};
use crate::diagnostic::{Advice, IntoProblem, Setting, character_name, count, join_with, quote, whose};
use crate::syntax::{Slice, Span, number};

/// A mistake in a game or its claims. Most variants are documented by an input that causes them.
#[derive(Debug, Error, Diagnostic)]
pub(super) enum BowlingError<'a> {
    /// `9?`
    #[error("{} is not a bowling mark", quote(text))]
    #[diagnostic(
        code(bowling::unknown_mark),
        help("{}", known_marks(*pins))
    )]
    UnknownMark {
        text: &'a str,
        pins: Pins,
        #[label(primary, "not a mark")]
        span: Span,
    },

    /// `9O`
    #[error("{} is not a bowling mark", quote(text))]
    #[diagnostic(code(bowling::unknown_mark), help("this is {}; write {}", character_name(*first), quote(meant)))]
    LookAlike {
        text: &'a str,
        first: char,
        meant: CompactString,
        #[label(primary, "not a mark")]
        span: Span,
    },

    /// `XXXXXXXXXXXX great game`
    #[error("{} is not a bowling mark", quote(text))]
    #[diagnostic(
        code(bowling::unknown_mark),
        help("end a name with `:`, and put a remark in parentheses or after `#`")
    )]
    Words {
        text: &'a str,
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

    /// `87`
    #[error("frame {frame} knocks down {pins} pins")]
    #[diagnostic(
        code(bowling::too_many_pins),
        help("{}", if *is_third {
            format!("the first two balls left {} standing", count(*standing, "pin"))
        } else {
            format!("the first ball left {} standing; if the second took them all, write `/`", count(*standing, "pin"))
        })
    )]
    TooManyPins {
        frame: u8,
        pins: u8,
        standing: u8,
        is_third: bool,
        rack: u8,
        #[label(primary, "more than {rack}")]
        span: Span,
    },

    /// `12,7,3,…`
    #[error("frame {frame} knocks down {} pins", number_or_quote(text))]
    #[diagnostic(code(bowling::too_many_pins), help("a rack has {rack} pins"))]
    MoreThanARack {
        frame: u8,
        text: &'a str,
        rack: u8,
        #[label(primary, "more than {rack}")]
        span: Span,
    },

    /// `A3` in five-pin.
    #[error("frame {frame} has a ball of {pins}, but no set of the standing pins is worth that")]
    #[diagnostic(
        code(bowling::impossible_count),
        help("the pins are worth 2, 3, 5, 3 and 2, so this ball can count {}", join_with("or", possible))
    )]
    NoSuchPins {
        frame: u8,
        pins: u8,
        possible: Vec<u8>,
        #[label(primary, "no such count")]
        span: Span,
    },

    /// `3H`
    #[error("frame {frame} has `{}` after the first ball of a rack", letter.glyph())]
    #[diagnostic(code(bowling::misplaced_letter), help("a letter names a first ball; write what this one counts"))]
    MisplacedLetter {
        frame: u8,
        letter: Letter,
        #[label(primary, "not a first ball")]
        span: Span,
    },

    /// `F` in five-pin.
    #[error("frame {frame} has a foul, which five-pin does not score as a ball")]
    #[diagnostic(
        code(bowling::foul_penalty),
        help("the pins count, and 15 come off the game; write the pins, and take the penalty off the result")
    )]
    FoulPenalty {
        frame: u8,
        #[label(primary, "the pins are not given")]
        span: Span,
    },

    /// `62/`, where a frame has three balls.
    #[error("frame {frame} has a spare on the third ball of a rack")]
    #[diagnostic(
        code(bowling::misplaced_spare),
        help(
            "clearing the rack with three balls earns no bonus; write how many pins fell, of the {standing} that stood"
        )
    )]
    LateSpare {
        frame: u8,
        standing: u8,
        #[label(primary, "a third ball")]
        span: Span,
    },

    /// `62X` in duckpin.
    #[error("frame {frame} has a strike on the third ball of a rack")]
    #[diagnostic(
        code(bowling::misplaced_strike),
        help("clearing the rack with three balls earns no bonus; if the rest fell, write `{standing}`")
    )]
    LateStrike {
        frame: u8,
        standing: u8,
        #[label(primary, "a third ball")]
        span: Span,
    },

    /// `//`
    #[error("frame {frame} has a `/` where all the pins are standing, but a spare needs two balls")]
    #[diagnostic(
        code(bowling::misplaced_spare),
        help("write the first ball's pins before the `/`, or `X` if it took them all")
    )]
    MisplacedSpare {
        frame: u8,
        #[label(primary, "all the pins are standing")]
        span: Span,
    },

    /// `9/` under no-tap rules.
    #[error("frame {frame} has a `/` where all the pins are standing, but a spare needs two balls")]
    #[diagnostic(
        code(bowling::misplaced_spare),
        help("under no-tap rules a first {strike_at} is a strike, and needs no `/`")
    )]
    NoTapSpare {
        frame: u8,
        strike_at: u8,
        #[label(primary, "all the pins are standing")]
        span: Span,
    },

    /// `5X`
    #[error("frame {frame} has a strike on the second ball of a rack")]
    #[diagnostic(code(bowling::misplaced_strike), help("clearing the rack with the second ball is a spare: write `/`"))]
    MisplacedStrike {
        frame: u8,
        #[label(primary, "a second ball")]
        span: Span,
    },

    /// `7/ 8 62`
    #[error("frame {frame} has a ball missing")]
    #[diagnostic(code(bowling::short_frame), help("{gap}"))]
    ShortFrame {
        frame: u8,
        gap: ShortReason,
        #[label(primary, "this frame")]
        span: Span,
    },

    /// Empty cells with marks after them.
    #[error("{} {} empty", frames(*frame, *last), if frame == last { "is" } else { "are" })]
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
    #[error("only nine frames are written, so the last one is read as two")]
    #[diagnostic(
        code(bowling::missing_frame),
        severity(Warning),
        help("add the frame that was left out, or separate the last two frames, as the others are")
    )]
    NineFields {
        #[label(primary, "scored as frames 9 and 10")]
        span: Span,
    },

    /// Thirteen `X`.
    #[error("there are balls after the end of the game")]
    #[diagnostic(
        code(bowling::extra_balls),
        help("only a spare or a strike in frame 10 earns fill balls: one or two; look for a mark written twice")
    )]
    ExtraBalls {
        #[label(primary, "the game is over before this")]
        span: Span,
    },

    /// Twelve `X` under current-frame rules.
    #[error("there are balls after the end of the game")]
    #[diagnostic(
        code(bowling::extra_balls),
        help("current-frame scoring has no fill balls; look for a mark written twice")
    )]
    NoFillBalls {
        #[label(primary, "the game is over before this")]
        span: Span,
    },

    /// `XXXXXXXXXXXX 300`
    #[error("there are balls after the end of the game")]
    #[diagnostic(
        code(bowling::extra_balls),
        help("if {score} is the total, write `= {score}`, or give it its own cell")
    )]
    TotalAmongMarks {
        score: u32,
        #[label(primary, "the game is over before this")]
        span: Span,
    },

    /// `X7` in one frame's cells.
    #[error("frame {frame} has too many balls")]
    #[diagnostic(code(bowling::extra_balls), help("{end}: delete this, or move it to the frame it belongs to"))]
    BallTooMany {
        frame: u8,
        end: FrameEnd,
        #[label(primary, "the frame is over before this")]
        span: Span,
    },

    /// Eleven `X`.
    #[error("the game {missing}")]
    #[diagnostic(code(bowling::unfinished), help("{so_far}"))]
    Unfinished {
        frame: u8,
        missing: MissingBalls,
        so_far: ScoreSoFar,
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
        score: u64,
        #[label(primary, "marks should be here")]
        span: Span,
    },

    /// `91`
    #[error("frame {frame} knocks down all the pins, but has no `/`")]
    #[diagnostic(
        code(bowling::unmarked_spare),
        severity(Warning),
        help("write the second ball as `/`, or correct it if some pins did not fall")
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

    /// `10 90 …` or `10 X 9- …`, where the other marks make it less likely to be a strike.
    #[error("`10` in frame {frame} is scored as 1 and a miss, but may be a strike")]
    #[diagnostic(
        code(bowling::ambiguous_ten),
        severity(Warning),
        help(
            "write `X` for a strike{}, or `1-` for 1 and a miss",
            score_as_strike.map(|score| format!(", which makes the game {score}")).unwrap_or_default()
        )
    )]
    DoubtfulTen {
        frame: u8,
        /// The score if each `10` is a strike. `None` if the game would then be illegal or unfinished.
        score_as_strike: Option<u32>,
        #[label(primary, "reads two ways")]
        span: Span,
        #[label(collection, "so does this")]
        others: Vec<Span>,
    },

    /// A mistake in the running totals, at the total where it began.
    #[error(
        "{} total after frame {frame} is written as {}, but {} {right}",
        whose(name.as_deref()),
        number_or_quote(text),
        if *carried == 0 { "the marks give".to_owned() } else { format!("{} and {score} make", right - score) }
    )]
    #[diagnostic(code(bowling::wrong_running_total), help("{blame}"))]
    WrongRunningTotal {
        name: Option<CompactString>,
        frame: u8,
        text: &'a str,
        /// What the total should be, given the totals written before it.
        right: i64,
        /// What the frame scores.
        score: i64,
        /// The amount by which the earlier totals were already wrong.
        carried: i64,
        blame: BlamedPart<'a>,
        #[label(primary, "should be {right}")]
        span: Span,
        #[label("{}", if *frame == 1 { format!("scores {score}") } else { format!("{score} more than {}", right - score) })]
        marks: Span,
    },

    /// `XXXXXXXXXXXX = 290`
    #[error("{} score is written as {written}, but the marks give {right}", whose(name.as_deref()))]
    #[diagnostic(code(sheet::wrong_claim), help("correct the score; if it is right, the mistake is in the marks"))]
    WrongClaim {
        name: Option<CompactString>,
        written: u64,
        right: u32,
        #[label(primary, "should be {right}")]
        span: Span,
    },

    /// `XXXXXXXXXXXX = 3OO`
    #[error("{} is not a score", quote(text))]
    #[diagnostic(code(sheet::wrong_claim), help("a claim is the total, or all ten running totals"))]
    UnreadableClaim {
        text: &'a str,
        #[label(primary, "not a score")]
        span: Span,
    },

    /// `9- 9- 9- 9- 9- 9- 9- 9- 9- 9- = 9 18 27 36 45 54 63 72 90`
    #[error("there are {found} running totals for {FRAMES} frames")]
    #[diagnostic(code(sheet::wrong_claim), help("write one for each frame, or the game's total alone"))]
    TotalsOutOfStep {
        found: usize,
        #[label(primary, "{found} totals")]
        span: Span,
    },

    /// `Ana: = 15O`
    #[error("{} is not a score", quote(text))]
    #[diagnostic(
        code(sheet::wrong_claim),
        help("a score is a whole number; leave it empty if no game was played, or write `a` for an absentee")
    )]
    UnreadableScore {
        text: &'a str,
        #[label(primary, "not a score")]
        span: Span,
    },

    /// `Ana: = 310`
    #[error("{} is not a possible score", quote(text))]
    #[diagnostic(code(sheet::wrong_claim), help("a game of bowling scores from 0 to {perfect}"))]
    ImpossibleScore {
        text: &'a str,
        perfect: u64,
        #[label(primary, "too high")]
        span: Span,
    },

    /// `Ana: = 0`
    #[error("a score of 0 counts as a game, but may stand for one that was not played")]
    #[diagnostic(
        code(bowling::zero_game),
        severity(Warning),
        help("leave it empty if no game was played; if every ball missed, write the marks")
    )]
    ZeroGame {
        #[label(primary, "lowers the average")]
        span: Span,
    },
}

/// Why a frame has too few balls.
#[derive(Clone, Copy, Debug, Error)]
pub(super) enum ShortReason {
    #[error("write every ball; a miss is `-`")]
    Short,
    #[error("write every ball, with `-` for a miss; a spreadsheet drops the 0 of `08`")]
    OneDigit,
    #[error("fill in this ball; a miss is `-`")]
    EmptyCell,
    #[error("if these balls are one frame, write them with nothing between, as the other frames are")]
    Separated,
    #[error("the frame before it is already over: remove this ball, or give it a frame of its own")]
    LeftOver,
}

/// Why a frame takes no more balls.
#[derive(Clone, Copy, Debug, Error)]
pub(super) enum FrameEnd {
    #[error("a strike ends its frame")]
    Strike,
    #[error("under no-tap rules a first {0} is a strike, which ends its frame")]
    NoTapStrike(u8),
    #[error("a spare ends its frame")]
    Spare,
    #[error("a frame has {} balls", if *.0 == 2 { "two" } else { "three" })]
    LastBall(u8),
}

/// The balls that a game lacks.
#[derive(Clone, Copy, Debug, Error)]
pub(super) enum MissingBalls {
    #[error("lacks {}", frames(*from, LAST_FRAME))]
    Frames { from: u8 },
    #[error("lacks {balls} of frame {frame} and {}", frames(frame + 1, LAST_FRAME))]
    BallsAndFrames { balls: Balls, frame: u8 },
    #[error("lacks {0} of frame {LAST_FRAME}")]
    LastBalls(Balls),
    #[error("needs one more ball in frame 10")]
    OneFillBall,
    #[error("needs two more balls in frame 10")]
    TwoFillBalls,
}

/// The balls that a frame lacks.
#[derive(Clone, Copy, Debug, Error)]
pub(super) enum Balls {
    #[error("the second ball")]
    Second,
    #[error("the second ball, and perhaps a third,")]
    LastTwo,
    #[error("the third ball")]
    Third,
}

/// What is known about the score of an unfinished game.
#[derive(Clone, Copy, Debug, Error)]
pub(super) enum ScoreSoFar {
    #[error("add the missing balls")]
    Unknown,
    #[error("the score is {least} so far, and can reach {most}; add what is missing")]
    Between { least: u32, most: u32 },
    #[error("add the last ball; for the written total of {total}, it knocked down {pins}")]
    Written { total: u64, pins: u8 },
}

fn frames(first: u8, last: u8) -> String {
    if first == last { format!("frame {first}") } else { format!("frames {first} to {last}") }
}

fn number_or_quote(text: &str) -> String {
    number(text).map_or_else(|| quote(text), |number| number.to_string())
}

fn known_marks(pins: Pins) -> &'static str {
    match pins {
        Pins::Ten => "a ball is `1` to `9`, `X` for a strike, `/` for a spare, `-` for a miss or `F` for a foul",
        Pins::Five => "a ball is a count, `X`, `/` or `-`; a first ball may also be `H`, `S`, `C`, `A`, `L` or `R`",
    }
}

impl<'a> BowlingError<'a> {
    pub(super) fn unknown_mark(written: Slice<'a>, pins: Pins) -> Self {
        let text = written.text;
        let span = written.span();
        let meant = text.chars().map(look_alike).collect();
        match (text.chars().next(), meant) {
            (Some(first), Some(meant)) => Self::LookAlike { text, first, meant, span },
            _ if text.chars().filter(|c| c.is_alphabetic()).nth(2).is_some() => Self::Words { text, span },
            _ => Self::UnknownMark { text, pins, span },
        }
    }

    pub(super) fn is_warning(&self) -> bool {
        self.severity() == Some(miette::Severity::Warning)
    }
}

impl IntoProblem for BowlingError<'_> {
    fn advice(&self) -> Vec<Advice> {
        let five_pin = Rules::FivePin;
        vec![match self {
            Self::WrongClaim { .. } => Advice::new("to see the calculation", [Setting::Working]),
            Self::Unfinished { so_far: ScoreSoFar::Between { .. }, .. } => {
                Advice::new("to count missing balls as 0", [Setting::Partial])
            }
            Self::ImpossibleScore { text, .. } if number(text).is_some_and(|score| score <= five_pin.perfect()) => {
                Advice::new(format!("for scores up to {}", five_pin.perfect()), [Setting::Rules(five_pin.name())])
            }
            _ => return Vec::new(),
        }]
    }

    fn right_value(&self) -> Option<String> {
        match self {
            Self::WrongClaim { right, .. } => Some(right.to_string()),
            Self::UnreadableClaim { text, .. } | Self::UnreadableScore { text, .. } => super::digits_meant(text),
            Self::WrongRunningTotal { right, .. } if *right >= 0 => Some(right.to_string()),
            _ => None,
        }
    }

    fn frame(&self) -> Option<u8> {
        match self {
            Self::TooManyPins { frame, .. }
            | Self::MoreThanARack { frame, .. }
            | Self::NoSuchPins { frame, .. }
            | Self::MisplacedLetter { frame, .. }
            | Self::FoulPenalty { frame, .. }
            | Self::LateSpare { frame, .. }
            | Self::LateStrike { frame, .. }
            | Self::MisplacedSpare { frame, .. }
            | Self::NoTapSpare { frame, .. }
            | Self::MisplacedStrike { frame, .. }
            | Self::ShortFrame { frame, .. }
            | Self::MissingFrame { frame, .. }
            | Self::BallTooMany { frame, .. }
            | Self::Unfinished { frame, .. }
            | Self::UnmarkedSpare { frame, .. }
            | Self::AmbiguousTen { frame, .. }
            | Self::DoubtfulTen { frame, .. }
            | Self::WrongRunningTotal { frame, .. } => Some(*frame),
            _ => None,
        }
    }
}
