//! About names, rosters and scores.

use compact_str::CompactString;
use miette::Diagnostic;
use thiserror::Error;

use crate::diagnostic::{Advice, IntoProblem, LeagueSetting, Setting, count, quote};
use crate::league::error::TWO_TEAMS;
use crate::syntax::Span;

const IF_RIGHT: &str = "If the row is right, write `checked` in it under a header `Status`";

#[derive(Debug, Error, Diagnostic)]
pub(in crate::league::competition) enum BowlerWarning {
    #[error("{name}'s entering average is written as {written}, but as {first} on {place}")]
    #[diagnostic(
        code(league::wrong_average),
        severity(Warning),
        help("{first} is used; an entering average stays the same all season")
    )]
    TwoAverages {
        name: CompactString,
        written: u64,
        first: u64,
        place: String,
        #[label(primary, "not {first}")]
        span: Span,
    },

    #[error("this roster has averages, but does not say that they are the entering ones")]
    #[diagnostic(
        code(league::unclear_figures),
        severity(Warning),
        help("if they are, give them the header `Entering Avg`; if not, give them the header `Season Avg`")
    )]
    WhichAverage {
        #[label(primary, "not used")]
        span: Span,
    },

    #[error("games from before these sheets need both their number and their pins")]
    #[diagnostic(
        code(league::unclear_figures),
        severity(Warning),
        help("write whole numbers under both `Entering Games` and `Entering Pins`")
    )]
    EnteringGames {
        #[label(primary, "not counted")]
        span: Span,
    },

    #[error("{name} has no average yet, and {}", if *is_given { format!("gets the handicap of the written {score}") } else { format!("scores {score} as a vacancy does") })]
    #[diagnostic(
        code(league::no_average),
        severity(Warning),
        help("give an average under `Entering Avg`, here or on a roster")
    )]
    NoAverage {
        name: CompactString,
        score: u64,
        is_given: bool,
        #[label(primary, "absent")]
        span: Span,
    },

    #[error("this game has no score: kata has no default score for a vacancy under these rules of bowling")]
    #[diagnostic(code(league::no_vacancy_score), help("write its score, as in `v80`"))]
    NoVacancyScore {
        #[label(primary, "not bowled")]
        span: Span,
    },

    #[error("{name} has no handicap written, and gets none")]
    #[diagnostic(code(league::no_handicap), severity(Advice), help("write it"))]
    NoHandicap {
        name: CompactString,
        #[label(primary, "handicap 0")]
        span: Span,
    },

    #[error("{} is in both {} and {} on one night", quote(name), teams[0], teams[1])]
    #[diagnostic(code(league::two_teams), severity(Warning), help("{TWO_TEAMS}"))]
    TwoTeams {
        name: CompactString,
        teams: [CompactString; 2],
        #[label(primary, "a second team")]
        span: Span,
    },

    #[error("{name} has these games of week {week} already, on {place}")]
    #[diagnostic(
        code(league::repeated_row),
        severity(Warning),
        help("both are counted; remove one, or give each its own week or date")
    )]
    Twice {
        name: CompactString,
        week: u64,
        place: String,
        #[label(primary, "a second time")]
        span: Span,
    },

    #[error("{} may be another spelling of {}", quote(name), quote(usual))]
    #[diagnostic(
        code(league::similar_names),
        severity(Warning),
        help("they are counted separately; spell them the same, or add an initial if they are two")
    )]
    SimilarNames {
        name: CompactString,
        usual: CompactString,
        #[label(primary, "first named here")]
        span: Span,
    },

    #[error("{} is not on the roster{}", quote(name), nearest.as_ref().map(|name| format!("; the nearest name there is {}", quote(name))).unwrap_or_default())]
    #[diagnostic(
        code(league::not_on_roster),
        severity(Warning),
        help("the games count under this name; correct it, add it to the roster, or write `(sub)` after it")
    )]
    NotOnRoster {
        name: CompactString,
        nearest: Option<CompactString>,
        #[label(primary, "first named here")]
        span: Span,
    },

    #[error("{name} has a game of {score}, which is under a third of the average of {average}")]
    #[diagnostic(
        code(league::unlikely_score),
        severity(Warning),
        help("look for a missing digit, or write `a` if it was not bowled. {IF_RIGHT}")
    )]
    LowGame {
        name: CompactString,
        score: u64,
        average: u64,
        #[label(primary, "this game")]
        span: Span,
    },

    #[error("{name} has {score} in every game, which is the score of an absentee")]
    #[diagnostic(
        code(league::unlikely_score),
        severity(Warning),
        help("the games count in the average; write `a{score}` if they were not bowled. {IF_RIGHT}")
    )]
    BlindSeries {
        name: CompactString,
        score: u64,
        #[label(primary, "bowled?")]
        span: Span,
    },

    #[error("{name} has the same games as on the night before{}", match others { 0 => String::new(), _ => format!(", and so {} {}", if *others == 1 { "has" } else { "have" }, count(*others, "other bowler")) })]
    #[diagnostic(
        code(league::unlikely_score),
        severity(Warning),
        help("look for scores that were left in a copy of last week's sheet. {IF_RIGHT}")
    )]
    SameSeries {
        name: CompactString,
        others: usize,
        #[label(primary, "the same series")]
        span: Span,
    },
}

impl IntoProblem for BowlerWarning {
    fn advice(&self) -> Vec<Advice> {
        let (purpose, setting) = match self {
            Self::NoVacancyScore { .. } => ("to give your league's score for all", LeagueSetting::Vacancy(None)),
            Self::NoHandicap { .. } => ("to have all handicaps worked out", LeagueSetting::Handicap(None)),
            _ => return Vec::new(),
        };
        vec![Advice::new(purpose, [Setting::League(setting)])]
    }
}
