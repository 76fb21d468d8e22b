//! What the audit finds: written figures that are not the true ones.

use compact_str::CompactString;
use miette::Diagnostic;
use thiserror::Error;

use super::average::Average;
use super::cause::{CauseAdvice, HandicapWorking, OtherRules};
use super::points::Points;
use crate::diagnostic::{Advice, IntoProblem, LeagueSetting, Setting, join_with, quote};
use crate::sheet::Fact;
use crate::syntax::{Slice, Span};

#[derive(Debug, Error, Diagnostic)]
pub(super) enum SeasonError {
    #[error("{name}'s average is written as {written}, but is {}", average.value())]
    #[diagnostic(code(league::wrong_average), help("{average}{diagnosis}"))]
    WrongAverage {
        name: CompactString,
        written: CompactString,
        average: Average,
        diagnosis: CauseAdvice,
        #[label(primary, "should be {}", average.value())]
        span: Span,
    },

    #[error("{} is not an average", quote(text))]
    #[diagnostic(code(league::wrong_average), help("write a number, or leave it empty for a new bowler"))]
    UnreadableAverage {
        text: String,
        #[label(primary, "this cell")]
        span: Span,
    },

    #[error("the handicap of {name} is written as {written}, but is {right}")]
    #[diagnostic(code(league::wrong_handicap), help("{working}{diagnosis}"))]
    WrongHandicap {
        name: CompactString,
        written: CompactString,
        right: u64,
        working: HandicapWorking,
        diagnosis: CauseAdvice,
        #[label(primary, "should be {right}")]
        span: Span,
    },

    #[error("{} is not a handicap", quote(text))]
    #[diagnostic(code(league::wrong_handicap), help("a handicap is a number, and never negative"))]
    UnreadableHandicap {
        text: String,
        #[label(primary, "this cell")]
        span: Span,
    },

    #[error("the score for {name} is written as {written}, but is {right}")]
    #[diagnostic(code(league::wrong_blind), help("{working}{diagnosis}"))]
    WrongBlind {
        name: CompactString,
        written: u64,
        right: u64,
        working: HandicapWorking,
        diagnosis: CauseAdvice,
        #[label(primary, "should be {right}")]
        span: Span,
    },

    #[error("the points of {team} for {stake} are written as {written}, but are {right}")]
    #[diagnostic(code(league::wrong_points), help("{contest}{diagnosis}"))]
    WrongPoints {
        team: CompactString,
        stake: Stake,
        written: Points,
        right: Points,
        contest: Contest,
        diagnosis: CauseAdvice,
        #[label(primary, "should be {right}")]
        span: Span,
    },

    #[error("{name}'s own points are written as {written}, but are {right}")]
    #[diagnostic(code(league::wrong_points), help("{}{diagnosis}", own_points_rule(*stakes)))]
    WrongOwnPoints {
        name: CompactString,
        written: Points,
        right: Points,
        stakes: [Points; 2],
        diagnosis: CauseAdvice,
        #[label(primary, "should be {right}")]
        span: Span,
    },

    #[error("the points of {team} are written as {written}, but they forfeited")]
    #[diagnostic(
        code(league::wrong_points),
        help(
            "a team wins nothing if it is marked `forfeit`, has nobody present, or has fewer bowlers than the league's smallest line-up"
        )
    )]
    ForfeitPoints {
        team: CompactString,
        written: Points,
        #[label(primary, "should be 0")]
        span: Span,
    },

    #[error("{} is not a number of points", quote(text))]
    #[diagnostic(code(league::wrong_points), help("write a number such as 2 or 2.5, or `W`, `L` or `T`"))]
    UnreadablePoints {
        text: String,
        #[label(primary, "this cell")]
        span: Span,
    },

    #[error("the points in this column seem to be the bowlers' own, and are not in the standings")]
    #[diagnostic(code(league::wrong_points), severity(Warning), help("no rule gives bowlers points of their own"))]
    OwnPoints {
        #[label(primary, "a bowler's own points?")]
        span: Span,
    },

    #[error("the total is written as {written}, but the scores add up to {sum}")]
    #[diagnostic(
        code(sheet::wrong_claim),
        help("write {sum}, which counts {unbowled} for the games that were not bowled, or look for a mistyped score")
    )]
    WrongTotal {
        written: u64,
        sum: u64,
        unbowled: u64,
        #[label(primary, "should be {sum}")]
        span: Span,
    },

    #[error("the {} of {name} are written as {written}, but are {right}", fact_name(*fact))]
    #[diagnostic(code(league::wrong_standing), help("the rest of this table has the figures after week {week}"))]
    WrongStanding {
        name: CompactString,
        fact: Fact,
        written: CompactString,
        right: Points,
        week: u64,
        #[label(primary, "should be {right}")]
        span: Span,
    },

    #[error("most {} in this table are not those of any week of these sheets", fact_name(*fact))]
    #[diagnostic(code(league::unclear_figures), severity(Warning), help("if they are from before these sheets, give them the headers {}; if they are this season's, look for a missing week or another rule", if *is_of_teams { "`Entering Won`, `Entering Lost` and `Entering Pins`" } else { "`Entering Games` and `Entering Pins`" }))]
    OtherFigures {
        fact: Fact,
        is_of_teams: bool,
        #[label(primary, "not counted")]
        span: Span,
    },
}

impl IntoProblem for SeasonError {
    fn advice(&self) -> Vec<Advice> {
        match self {
            Self::WrongAverage { diagnosis, .. }
            | Self::WrongHandicap { diagnosis, .. }
            | Self::WrongBlind { diagnosis, .. }
            | Self::WrongOwnPoints { diagnosis, .. }
            | Self::WrongPoints { diagnosis, .. } => diagnosis.other_rules.iter().map(OtherRules::advice).collect(),
            Self::OwnPoints { .. } => {
                let setting = Setting::League(LeagueSetting::BowlerPoints(None));
                vec![Advice::new("to say what a game and the series are worth", [setting])]
            }
            _ => Vec::new(),
        }
    }

    fn right_value(&self) -> Option<String> {
        match self {
            Self::WrongAverage { average, .. } => Some(average.value().to_string()),
            Self::WrongHandicap { right, .. }
            | Self::WrongBlind { right, .. }
            | Self::WrongTotal { sum: right, .. } => Some(right.to_string()),
            Self::WrongPoints { right, .. }
            | Self::WrongOwnPoints { right, .. }
            | Self::WrongStanding { right, .. } => Some(right.to_string()),
            Self::ForfeitPoints { .. } => Some(Points::ZERO.to_string()),
            _ => None,
        }
    }
}

fn fact_name(fact: Fact) -> &'static str {
    match fact {
        Fact::Won => "points won",
        Fact::Lost => "points lost",
        Fact::Games => "games",
        _ => "pins",
    }
}

fn own_points_rule(stakes: [Points; 2]) -> String {
    match stakes {
        [Points::ZERO, Points::ZERO] => "no rule gives bowlers points of their own".to_owned(),
        [game, series] => {
            format!("against the bowler in the same place, a game is worth {game} and the series {series}")
        }
    }
}

/// A kind of figure that a sheet may show and that the rules also determine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LeagueFigure {
    Average,
    Handicap,
    Blind,
    OwnPoints,
    Points,
}

impl SeasonError {
    pub(super) fn unreadable_points(cell: Slice<'_>) -> Self {
        Self::UnreadablePoints { text: cell.text.to_owned(), span: cell.span() }
    }

    /// The kind of figure that this error says is wrong.
    pub(super) fn figure(&self) -> Option<LeagueFigure> {
        match self {
            Self::WrongAverage { .. } => Some(LeagueFigure::Average),
            Self::WrongHandicap { .. } => Some(LeagueFigure::Handicap),
            Self::WrongBlind { .. } => Some(LeagueFigure::Blind),
            Self::WrongPoints { .. } => Some(LeagueFigure::Points),
            Self::WrongOwnPoints { .. } => Some(LeagueFigure::OwnPoints),
            _ => None,
        }
    }

    pub(super) fn diagnosis(&mut self) -> Option<&mut CauseAdvice> {
        match self {
            Self::WrongAverage { diagnosis, .. }
            | Self::WrongHandicap { diagnosis, .. }
            | Self::WrongBlind { diagnosis, .. }
            | Self::WrongOwnPoints { diagnosis, .. }
            | Self::WrongPoints { diagnosis, .. } => Some(diagnosis),
            _ => None,
        }
    }
}

/// What some points are for.
#[derive(Clone, Copy, Debug, Error, PartialEq)]
pub(super) enum Stake {
    /// The index of the game, from 0.
    #[error("game {}", .0 + 1)]
    Game(usize),
    #[error("the series")]
    Series,
    #[error("the night")]
    Night,
}

/// The pins that decide some points.
#[derive(Debug, Error)]
#[error("they have {} against {} {}", join_with("and", own), join_with("and", other), match opponent { Some(name) => format!("for {name}"), None => "to reach".to_owned() })]
pub(super) struct Contest {
    pub(super) own: Vec<u64>,
    pub(super) other: Vec<u64>,
    pub(super) opponent: Option<CompactString>,
}
