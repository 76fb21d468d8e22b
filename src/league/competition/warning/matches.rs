//! About nights, schedules and matches.

use compact_str::CompactString;
use miette::Diagnostic;
use thiserror::Error;

use crate::diagnostic::{Advice, IntoProblem, LeagueSetting, Setting, count, join_with, quote};
use crate::syntax::Span;

#[derive(Debug, Error, Diagnostic)]
pub(in crate::league::competition) enum MatchWarning {
    #[error("{} is taken to come before {}, but with day and month the other way round it comes after", quote(&dates[0]), quote(&dates[1]))]
    #[diagnostic(
        code(league::night_order),
        severity(Warning),
        help("averages depend on the order of the nights; number the weeks, or write dates as 2026-09-29")
    )]
    DayOrMonth {
        dates: [CompactString; 2],
        #[label(primary, "this night")]
        span: Span,
    },

    #[error("{} and {} are months apart, with no night between them", quote(&dates[0]), quote(&dates[1]))]
    #[diagnostic(
        code(league::night_order),
        severity(Warning),
        help("they count as one season; look for a mistyped year, or give each season by itself")
    )]
    FarApart {
        dates: [CompactString; 2],
        #[label(primary, "this night")]
        span: Span,
    },

    #[error("{} cannot be read as a date, so this night keeps its place in the files", quote(date))]
    #[diagnostic(
        code(league::night_order),
        severity(Warning),
        help("averages depend on the order of the nights; number the weeks, or write dates as 2026-09-29")
    )]
    NoDate {
        date: CompactString,
        #[label(primary, "this night")]
        span: Span,
    },

    #[error("this night is read as week {week}, which an earlier night has already reached")]
    #[diagnostic(
        code(league::night_order),
        severity(Warning),
        help("averages depend on the order of the nights; give each night its own week")
    )]
    SameWeek {
        week: u64,
        #[label(primary, "this night")]
        span: Span,
    },

    #[error("there are no games for {}", if first == last { format!("week {first}") } else { format!("week {first} to week {last}") })]
    #[diagnostic(
        code(league::missing_week),
        severity(Warning),
        help(
            "add the missing sheet; if nobody bowled, number the weeks without a gap, or write `no bowling` in the schedule"
        )
    )]
    MissingWeeks {
        first: u64,
        last: u64,
        #[label(primary, "the next night with games")]
        span: Span,
    },

    #[error("the sheets name no {}, so there are no points", if *has_teams { "lanes or opponents" } else { "teams" })]
    #[diagnostic(
        code(league::no_matches),
        severity(Advice),
        help("matches need the columns `Team` and `Lane`, or a title such as `Owls, lane 3` over each team")
    )]
    NoMatches { has_teams: bool },

    #[error("these games of week {week} earn no points, because they lack {}", if *has_team { "lanes or opponents" } else { "a team" })]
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

    #[error("{team} have no opponent in week {week}{}", match other_nights { 0 => String::new(), nights => format!(", and there is a team with none on {}", count(*nights, "other night")) })]
    #[diagnostic(
        code(league::no_opponent),
        severity(Advice),
        help(
            "such a team has a bye, and earns each point by reaching its bowlers' averages, less the league's allowance for a bye"
        )
    )]
    NoOpponent {
        team: CompactString,
        week: u64,
        other_nights: usize,
        #[label(primary, "this team")]
        span: Span,
    },

    #[error("in week {week}, {} no opponent", placed(teams))]
    #[diagnostic(
        code(league::unclear_match),
        severity(Warning),
        help(
            "they are scored against their own averages; look for a mistyped lane, team or week, or write `BYE` or `forfeit` for the opponent"
        )
    )]
    Unmatched {
        teams: Vec<(CompactString, Option<u64>)>,
        week: u64,
        #[label(primary, "this team")]
        span: Span,
    },

    #[error("{} and {} are taken to have met in week {week}, though they are on lanes {} and {}", teams[0], teams[1], lanes[0], lanes[1])]
    #[diagnostic(
        code(league::unclear_match),
        severity(Advice),
        help("they are the only teams left; if each had a bye, write `BYE` as its opponent")
    )]
    LastTwo {
        teams: [CompactString; 2],
        lanes: [u64; 2],
        week: u64,
        #[label(primary, "another pair of lanes")]
        span: Span,
    },

    #[error("{} are all on lanes {} and {lane}", join_with("and", teams), lane.saturating_sub(1))]
    #[diagnostic(
        code(league::unclear_match),
        help("correct a lane, give each night its week, or add a column `Opponent`")
    )]
    CrowdedLanes {
        teams: Vec<CompactString>,
        lane: u64,
        #[label(primary, "a third team")]
        span: Span,
    },

    #[error("{} are said to meet {}, but one of them meets {}", teams[0], teams[1], teams[2])]
    #[diagnostic(code(league::unclear_match), help("correct an opponent, or give each night its week"))]
    TwoOpponents {
        teams: [CompactString; 3],
        #[label(primary, "this team")]
        span: Span,
    },

    #[error("{} and {} meet twice in week {week}", teams[0], teams[1])]
    #[diagnostic(
        code(league::repeated_row),
        severity(Warning),
        help("both matches are counted; remove one, give each its own week, or put both in a schedule")
    )]
    MetTwice {
        teams: [CompactString; 2],
        week: u64,
        #[label(primary, "a second time")]
        span: Span,
    },

    #[error("{team} have a match in week {week} already, on {place}")]
    #[diagnostic(
        code(league::night_order),
        severity(Warning),
        help(
            "both count as one night; correct the week, continue the week numbers in a second half, or give both the same date"
        )
    )]
    WeekTwice {
        team: CompactString,
        week: u64,
        place: String,
        #[label(primary, "a second match")]
        span: Span,
    },

    #[error("this night is read as week {week} of the schedule, though more than a week has passed since the last")]
    #[diagnostic(
        code(league::missing_week),
        severity(Warning),
        help(
            "add any night that is missing; if that was a holiday, give the schedule a column `Date`, or number the weeks"
        )
    )]
    DateGap {
        week: u64,
        #[label(primary, "after a gap")]
        span: Span,
    },

    #[error("{} are not in the schedule, and {} are, but have no games", teams[0], teams[1])]
    #[diagnostic(code(league::schedule), severity(Warning), help("if they are one team, spell it the same in both"))]
    NotScheduled {
        teams: [CompactString; 2],
        #[label(primary, "no opponent")]
        span: Span,
    },

    #[error("the team {} is not in the lists of teams, and {} is, but has no games", quote(&teams[0]), quote(&teams[1]))]
    #[diagnostic(
        code(league::not_on_roster),
        severity(Warning),
        help("if they are one team, spell it the same in both; if not, add this one to the roster")
    )]
    NotListed {
        teams: [CompactString; 2],
        #[label(primary, "first named here")]
        span: Span,
    },

    #[error("the opponent {} is not a team in this league", quote(named))]
    #[diagnostic(code(league::unclear_match), severity(Warning), help("spell it as in its own rows, or write `bye`"))]
    UnknownOpponent {
        named: CompactString,
        #[label(primary, "in this row")]
        span: Span,
    },

    #[error("in week {week}, the schedule has {} against {}, but the scores have them against {}", teams[0], teams[1], teams[2])]
    #[diagnostic(
        code(league::schedule),
        severity(Warning),
        help("the scores are followed; correct their lanes or their week, or the schedule")
    )]
    OffSchedule {
        teams: [CompactString; 3],
        week: u64,
        #[label(primary, "this match")]
        span: Span,
    },

    #[error("{} in the schedule is not a match between two teams of this league", quote(text))]
    #[diagnostic(
        code(league::schedule),
        severity(Warning),
        help("write the teams as in the scores, as in `Owls - Foxes`, or their numbers, as in `1 - 2`")
    )]
    NoMatch {
        text: String,
        #[label(primary, "not used")]
        span: Span,
    },

    #[error("the schedule has team {number}, but no team is known by that number")]
    #[diagnostic(
        code(league::schedule),
        severity(Warning),
        help("add a list of the teams with the headers `No.` and `Team`, or write their names in the schedule")
    )]
    UnknownNumber {
        number: u64,
        #[label(primary, "not used")]
        span: Span,
    },

    #[error("in week {week}, {} still to be bowled", not_bowled(matches))]
    #[diagnostic(
        code(league::not_bowled),
        severity(Warning),
        help("there are no points until both sides have games; write `forfeit` for a team that gave the match up")
    )]
    NotBowled {
        matches: Vec<[CompactString; 2]>,
        week: u64,
        #[label(primary, "no points yet")]
        span: Span,
    },

    #[error("in week {week}, {} have no games against {}, and forfeit", teams[0], teams[1])]
    #[diagnostic(
        code(league::not_bowled),
        severity(Warning),
        help("enter their games, or write `forfeit` in a row of theirs")
    )]
    NoShow {
        teams: [CompactString; 2],
        week: u64,
        #[label(primary, "taken as a forfeit")]
        span: Span,
    },

    #[error("{team} have no games from week {week} on, and are taken to have left the league")]
    #[diagnostic(
        code(league::not_bowled),
        severity(Advice),
        help("their matches are byes; write `forfeit` in a row of theirs for each that they lose instead")
    )]
    Left {
        team: CompactString,
        week: u64,
        #[label(primary, "their first missed night")]
        span: Span,
    },

    #[error("in week {week}, {team} have only {present} of {size} bowlers present")]
    #[diagnostic(
        code(league::short_lineup),
        severity(Warning),
        help("the match is scored with blind scores; if the team lost it, mark it `forfeit`")
    )]
    ShortLineup {
        team: CompactString,
        present: u64,
        size: u64,
        week: u64,
        #[label(primary, "this team")]
        span: Span,
    },

    #[error("in game {game} of week {week}, {} have {} and {} have {}", short.0, count(short.1, "bowler"), full.0, full.1)]
    #[diagnostic(
        code(league::unequal_teams),
        severity(Warning),
        help(
            "the points are decided by the pins as they are written; write `a` for an absentee, or add a row named `Vacant`"
        )
    )]
    UnequalTeams {
        short: (CompactString, u64),
        full: (CompactString, u64),
        game: usize,
        week: u64,
        #[label(primary, "the smaller team")]
        span: Span,
    },

    #[error("in week {week}, {team} have {}, and other teams {usual}", count(*games, "game"))]
    #[diagnostic(
        code(league::unequal_teams),
        severity(Warning),
        help("a game that neither side bowled earns no points")
    )]
    UnequalGames {
        team: CompactString,
        games: usize,
        usual: usize,
        week: u64,
        #[label(primary, "this team")]
        span: Span,
    },
}

impl IntoProblem for MatchWarning {
    fn advice(&self) -> Vec<Advice> {
        match self {
            Self::ShortLineup { .. } => {
                vec![Advice::new(
                    "to give your league's smallest legal line-up",
                    [Setting::League(LeagueSetting::Lineup)],
                )]
            }
            _ => Vec::new(),
        }
    }
}

fn placed(teams: &[(CompactString, Option<u64>)]) -> String {
    let team = |(name, lane): &(CompactString, Option<u64>)| {
        lane.map_or(name.to_string(), |lane| format!("{name} on lane {lane}"))
    };
    format!("{} have", join_with("and", teams.iter().map(team)))
}

fn not_bowled(matches: &[[CompactString; 2]]) -> String {
    let named = join_with("and", matches.iter().map(|[one, other]| format!("{one} - {other}")));
    format!("{named} {}", if matches.len() == 1 { "is" } else { "are" })
}
