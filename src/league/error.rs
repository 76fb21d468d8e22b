use std::rc::Rc;

use miette::Diagnostic;
use thiserror::Error;

use super::place::{EntryPlace, Sheet};
use crate::diagnostic::{Advice, Finding, IntoProblem, Setting, Source, count, quote};

pub(super) const TWO_TEAMS: &str =
    "they are counted as two bowlers; add an initial to one, or write `(sub)` after the name if it is one bowler";

/// What is wrong with a season as a whole.
/// The text of its sheets is no longer available, so each message names its places.
#[derive(Debug, Error, Diagnostic)]
pub(crate) enum LeagueError {
    #[error("{}, on {place}, may be another spelling of {}", quote(name), quote(usual))]
    #[diagnostic(
        code(league::similar_names),
        severity(Warning),
        help("they are counted separately; spell them the same if they are one, or add an initial if they are two")
    )]
    SimilarNames { name: String, place: EntryPlace, usual: String },

    #[error("{copy} repeats {original}")]
    #[diagnostic(
        code(league::repeated_row),
        severity(Warning),
        help("both are counted; remove one, or give each its own date or game number")
    )]
    RepeatedRow { copy: EntryPlace, original: EntryPlace },

    #[error("{} from {copy} on repeat those from {original} on", count(*rows, "row"))]
    #[diagnostic(
        code(league::repeated_row),
        severity(Warning),
        help("all are counted; remove the copies, or give each row its own date or game number")
    )]
    RepeatedRows { copy: EntryPlace, original: EntryPlace, rows: u64 },

    #[error("{copy} and {original} hold {}", if *are_scores_alike { "the same bowlers, with mostly the same scores" } else { "the same match of the same night" })]
    #[diagnostic(
        code(league::repeated_night),
        help("its games would count twice; remove one of the two, or correct its scores, its week or its date")
    )]
    RepeatedNight { copy: Rc<Sheet>, original: Rc<Sheet>, are_scores_alike: bool },

    #[error("{}, on {place}, is in both {} and {} on one night", quote(name), teams[0], teams[1])]
    #[diagnostic(code(league::two_teams), severity(Warning), help("{TWO_TEAMS}"))]
    TwoTeams { name: String, place: EntryPlace, teams: [String; 2] },
}

impl IntoProblem for LeagueError {
    fn advice(&self) -> Vec<Advice> {
        match self {
            Self::RepeatedNight { copy, original, .. } if copy.file != original.file => {
                let files = [original, copy].map(|sheet| Setting::LeaveOut(sheet.file.clone()));
                vec![Advice::new("if one file is a copy of the other", files)]
            }
            _ => Vec::new(),
        }
    }
}

impl From<LeagueError> for Finding {
    fn from(error: LeagueError) -> Self {
        let sheet = match &error {
            LeagueError::SimilarNames { place, .. }
            | LeagueError::TwoTeams { place, .. }
            | LeagueError::RepeatedRow { copy: place, .. }
            | LeagueError::RepeatedRows { copy: place, .. } => place.sheet.clone(),
            LeagueError::RepeatedNight { copy, .. } => copy.clone(),
        };
        Source::whole_input(&sheet.file, error)
    }
}
