use miette::Diagnostic;
use thiserror::Error;

use super::place::Place;
use crate::diagnostic::{Finding, IntoProblem, Source, count, quote};

/// What is wrong with a season as a whole. Its sheets are gone by then, so each message names its places.
#[derive(Debug, Error, Diagnostic)]
pub(crate) enum LeagueError {
    #[error("{}, on {place}, may be a misspelling of {}", quote(name), quote(usual))]
    #[diagnostic(
        code(league::similar_names),
        severity(Warning),
        help("they are counted apart; spell them alike if they are one, or add an initial if they are two")
    )]
    SimilarNames { name: String, place: Place, usual: String },

    #[error("{copy} repeats {original}")]
    #[diagnostic(
        code(league::repeated_row),
        severity(Warning),
        help("both are counted; remove one, or give each its own date or game number")
    )]
    RepeatedRow { copy: Place, original: Place },

    #[error("{} from {copy} on repeat those from {original} on", count(*rows, "row"))]
    #[diagnostic(
        code(league::repeated_row),
        severity(Warning),
        help("all are counted; remove the copies, or give each row its own date or game number")
    )]
    RepeatedRows { copy: Place, original: Place, rows: u64 },
}

impl IntoProblem for LeagueError {}

impl From<LeagueError> for Finding {
    fn from(error: LeagueError) -> Self {
        let (LeagueError::SimilarNames { place, .. }
        | LeagueError::RepeatedRow { copy: place, .. }
        | LeagueError::RepeatedRows { copy: place, .. }) = &error;
        let sheet = place.sheet.clone();
        Source::whole_input(&sheet.file, error)
    }
}
