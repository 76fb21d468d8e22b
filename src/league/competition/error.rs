use compact_str::CompactString;
use miette::Diagnostic;
use thiserror::Error;

use super::average::Average;
use super::cause::{Diagnosis, Working};
use super::points::Points;
use super::schedule::RowId;
use crate::diagnostic::{IntoProblem, count, join_with, quote};
use crate::syntax::{Slice, Span};

/// Errors, each with the row that its span is in.
pub(super) type Remarks = Vec<(RowId, SeasonError)>;

type Name = CompactString;

#[derive(Debug, Error, Diagnostic)]
pub(super) enum SeasonError {
    #[error("{name}'s average is written as {written}, but is {}", average.value())]
    #[diagnostic(code(league::wrong_average), help("{average}{diagnosis}"))]
    WrongAverage {
        name: Name,
        written: u64,
        average: Average,
        diagnosis: Diagnosis,
        #[label(primary, "should be {}", average.value())]
        span: Span,
    },

    #[error("{name}'s entering average is written as {written}, but as {first} on {place}")]
    #[diagnostic(
        code(league::wrong_average),
        severity(Warning),
        help("{first} is used; an entering average stays the same all season")
    )]
    TwoAverages {
        name: Name,
        written: u64,
        first: u64,
        place: String,
        #[label(primary, "not {first}")]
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
        name: Name,
        written: u64,
        right: u64,
        working: Working,
        diagnosis: Diagnosis,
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
        name: Name,
        written: u64,
        right: u64,
        working: Working,
        diagnosis: Diagnosis,
        #[label(primary, "should be {right}")]
        span: Span,
    },

    #[error("the points of {team} for {stake} are written as {written}, but are {right}")]
    #[diagnostic(code(league::wrong_points), help("{contest}{diagnosis}"))]
    WrongPoints {
        team: Name,
        stake: Stake,
        written: Points,
        right: Points,
        contest: Contest,
        diagnosis: Diagnosis,
        #[label(primary, "should be {right}")]
        span: Span,
    },

    #[error("{} is no number of points", quote(text))]
    #[diagnostic(code(league::wrong_points), help("write a number such as 2 or 2.5, or `W`, `L` or `T`"))]
    UnreadablePoints {
        text: String,
        #[label(primary, "this cell")]
        span: Span,
    },

    #[error("the points in this column differ within a team, and were not checked")]
    #[diagnostic(code(league::wrong_points), severity(Advice), help("only a team's points are worked out"))]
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

    #[error("{name} has no average yet, and scores {score} as a vacancy does{}", written.map(|pins| format!(", and not {pins}")).unwrap_or_default())]
    #[diagnostic(
        code(league::no_average),
        severity(Warning),
        help("give an average under `Entering Avg`, here or on a roster")
    )]
    NoAverage {
        name: Name,
        score: u64,
        written: Option<u64>,
        #[label(primary, "absent")]
        span: Span,
    },

    #[error("{name} has no handicap written, and gets none")]
    #[diagnostic(
        code(league::no_handicap),
        severity(Advice),
        help("write it, or have all worked out with --handicap and --base")
    )]
    NoHandicap {
        name: Name,
        #[label(primary, "handicap 0")]
        span: Span,
    },

    #[error("{name} is in both {} and {} in week {week}", teams[0], teams[1])]
    #[diagnostic(
        code(league::two_teams),
        severity(Warning),
        help("the games count for both; correct the name, or add an initial if there are two")
    )]
    TwoTeams {
        name: Name,
        teams: [Name; 2],
        week: u64,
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
        name: Name,
        week: u64,
        place: String,
        #[label(primary, "a second time")]
        span: Span,
    },

    #[error("in game {game} of week {week}, {} have {} and {} have {}", short.0, count(short.1, "bowler"), full.0, full.1)]
    #[diagnostic(
        code(league::unequal_teams),
        severity(Warning),
        help("the points go by the pins as they stand; write `a` for an absentee, or add a row named `Vacant`")
    )]
    UnequalTeams {
        short: (Name, u64),
        full: (Name, u64),
        game: usize,
        week: u64,
        #[label(primary, "the smaller team")]
        span: Span,
    },

    #[error("{team} have no opponent in week {week}{}", match other_nights { 0 => String::new(), nights => format!(", and there is a team with none on {}", count(*nights, "other night")) })]
    #[diagnostic(
        code(league::no_opponent),
        severity(Advice),
        help("such a team wins each point for which its pins reach the blind scores of its bowlers")
    )]
    NoOpponent {
        team: Name,
        week: u64,
        other_nights: usize,
        #[label(primary, "this team")]
        span: Span,
    },

    #[error("the sheets name no {}, so there are no points", if *has_teams { "lanes or opponents" } else { "teams" })]
    #[diagnostic(
        code(league::no_matches),
        severity(Advice),
        help("matches need the columns `Team` and `Lane`, or a title such as `Owls, lane 3` over each team")
    )]
    NoMatches { has_teams: bool },

    #[error("these games of week {week} earn no points, for want of {}", if *has_team { "lanes or opponents" } else { "a team" })]
    #[diagnostic(
        code(league::no_matches),
        severity(Warning),
        help("they count in the averages; give them a `Team` and a `Lane`, as the others have")
    )]
    LeftOut {
        week: u64,
        has_team: bool,
        #[label(primary, "from here")]
        span: Span,
    },

    #[error("{} are all on lanes {} and {lane}", join_with("and", teams), lane.saturating_sub(1))]
    #[diagnostic(
        code(league::unclear_match),
        help("correct a lane, give each night its week, or add a column `Opponent`")
    )]
    CrowdedLanes {
        teams: Vec<Name>,
        lane: u64,
        #[label(primary, "a third team")]
        span: Span,
    },

    #[error("{team} are on lanes {} and {} in one night", lanes[0], lanes[1])]
    #[diagnostic(code(league::unclear_match), severity(Warning), help("lane {} is used; correct the lane or the team, or give each night its week", lanes[0]))]
    TwoLanes {
        team: Name,
        lanes: [u64; 2],
        #[label(primary, "another pair of lanes")]
        span: Span,
    },

    #[error("{} are said to meet {}, but one of them meets {}", teams[0], teams[1], teams[2])]
    #[diagnostic(code(league::unclear_match), help("correct an opponent, or give each night its week"))]
    TwoOpponents {
        teams: [Name; 3],
        #[label(primary, "this team")]
        span: Span,
    },

    #[error("in week {week}, {} no opponent", placed(teams))]
    #[diagnostic(
        code(league::unclear_match),
        severity(Warning),
        help("they are scored against their own averages; look for a lane, a team or a week that is mistyped")
    )]
    Unmatched {
        teams: Vec<(Name, Option<u64>)>,
        week: u64,
        #[label(primary, "this team")]
        span: Span,
    },

    #[error("in week {week}, {team} have {}, and other teams {usual}", count(*games, "game"))]
    #[diagnostic(
        code(league::unequal_teams),
        severity(Warning),
        help("a game that neither side bowled earns no points")
    )]
    UnequalGames {
        team: Name,
        games: usize,
        usual: usize,
        week: u64,
        #[label(primary, "this team")]
        span: Span,
    },

    #[error("this night is taken for week {week}, {}", if *is_dated { "though it is dated before the night above" } else { "as the night before it is" })]
    #[diagnostic(
        code(league::night_order),
        severity(Warning),
        help("averages go by the order of the nights; number the weeks, or write dates as 2026-09-29")
    )]
    OutOfOrder {
        week: u64,
        is_dated: bool,
        #[label(primary, "this night")]
        span: Span,
    },

    #[error("{} may be a misspelling of {}", quote(name), quote(usual))]
    #[diagnostic(
        code(league::similar_names),
        severity(Warning),
        help("they are counted apart; spell them alike, or add an initial if they are two")
    )]
    SimilarNames {
        name: Name,
        usual: Name,
        #[label(primary, "first named here")]
        span: Span,
    },

    #[error("the opponent {} {}", quote(named), if *is_team { "has no games on this night" } else { "is no team of this league" })]
    #[diagnostic(code(league::unclear_match), severity(Warning), help("spell it as in its own rows, or write `bye`"))]
    UnknownOpponent {
        named: Name,
        is_team: bool,
        #[label(primary, "in this row")]
        span: Span,
    },
}

impl IntoProblem for SeasonError {}

fn placed(teams: &[(Name, Option<u64>)]) -> String {
    let team =
        |(name, lane): &(Name, Option<u64>)| lane.map_or(name.to_string(), |lane| format!("{name} on lane {lane}"));
    format!("{} have", join_with("and", teams.iter().map(team)))
}

/// What a sheet may write, and the rules give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Figure {
    Average,
    Handicap,
    Blind,
    Points,
}

impl SeasonError {
    pub(super) fn unreadable(figure: Figure, cell: Slice<'_>) -> Self {
        let (text, span) = (cell.text.to_owned(), cell.span());
        match figure {
            Figure::Average => Self::UnreadableAverage { text, span },
            Figure::Handicap => Self::UnreadableHandicap { text, span },
            Figure::Blind | Figure::Points => Self::UnreadablePoints { text, span },
        }
    }

    /// The figure that it says the rules do not give.
    pub(super) fn figure(&self) -> Option<Figure> {
        match self {
            Self::WrongAverage { .. } => Some(Figure::Average),
            Self::WrongHandicap { .. } => Some(Figure::Handicap),
            Self::WrongBlind { .. } => Some(Figure::Blind),
            Self::WrongPoints { .. } => Some(Figure::Points),
            _ => None,
        }
    }

    pub(super) fn diagnosis(&mut self) -> Option<&mut Diagnosis> {
        match self {
            Self::WrongAverage { diagnosis, .. }
            | Self::WrongHandicap { diagnosis, .. }
            | Self::WrongBlind { diagnosis, .. }
            | Self::WrongPoints { diagnosis, .. } => Some(diagnosis),
            _ => None,
        }
    }
}

/// What some points are for.
#[derive(Clone, Copy, Debug, Error, PartialEq)]
pub(super) enum Stake {
    /// From 0.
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
    pub(super) opponent: Option<Name>,
}
