//! What cannot be read at all, and what to do about it.

use thiserror::Error;

use super::SheetError;
use crate::diagnostic::{Problem, Setting, join_with, quote};
use crate::sheet::entry::GameKind;
use crate::sheet::formats::column_letters;
use crate::sheet::layout::ROLES;
use crate::syntax::Span;

/// Why nothing in a table or an input can be read.
#[derive(Clone, Debug, Error)]
pub(crate) enum Refusal {
    #[error("{}", if headers.is_empty() { "there are no headers".to_owned() } else { format!("the headers {} are no layout that kata knows", listed(headers)) })]
    UnknownHeaders { headers: Vec<String>, offer: Option<String> },
    #[error("{0}")]
    Incomplete(Incomplete),
    #[error("the columns are given as {}, but the headers are {}", listed(wanted), listed(headers))]
    MissingHeaders { wanted: Vec<String>, headers: Vec<String> },
    #[error("the rows have a letter and several numbers, and no header to say which is the points")]
    UnnamedNumbers,
    #[error("most of these lines have words among their numbers, so kata cannot tell which numbers are scores")]
    WordsAmongScores,
    #[error("the sheet has more than {0} different headers")]
    TooManyTables(usize),
    /// The game that came nearest.
    #[error("these lines are no bowling games, poker hands or letter table")]
    NoGameFits(GameKind),
    #[error("this is {0}, which is not what was asked for")]
    OtherKind(&'static str),
    #[error("this is an absence, and no game")]
    Unbowled,
}

/// What keeps some columns from making a table.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum Incomplete {
    #[error("no column holds anything to score")]
    NothingToScore,
    #[error("there is a column a ball, but not for both balls of frame {}", join_with("and", .0))]
    MissingBalls(Vec<usize>),
    #[error("there is a column a frame, but none for frame {}", join_with("and", .0))]
    MissingFrames(Vec<usize>),
    #[error("balls are numbered through the game, which does not say which frame each is in")]
    NumberedRolls,
    #[error("each row is one frame, but no column holds its balls")]
    NoBalls,
    #[error("there is a column of letters, but none of points")]
    NoPoints,
    #[error("column {} has the same header as a later one", column_letters(*.0))]
    Repeated(usize),
    #[error("column {} is a second score for the same game, which has no marks", column_letters(*.0))]
    SameGame(usize),
    #[error("column {} holds a ball of no frame, so it must follow that of the ball before", column_letters(*.0))]
    BallsApart(usize),
    #[error("each row is one frame, so it cannot hold several games of one bowler")]
    SeveralGames,
    #[error("column {} names a bowler, but no games have its block or its night", column_letters(*.0))]
    NameOfNothing(usize),
}

/// How to read any sheet that kata cannot.
pub(super) const TO_LAYOUT: &str =
    "`kata layout` prints a draft of a layout, which you can finish and save beside the sheet";

impl Refusal {
    pub(crate) fn at(self, span: Span) -> Problem {
        SheetError::UnknownLayout { refusal: self, span }.into()
    }

    pub(super) fn settings(&self) -> Vec<Setting> {
        match self {
            Self::UnknownHeaders { offer: Some(offer), .. } => vec![Setting::columns(offer)],
            Self::UnnamedNumbers => ["letter,count,points", "letter,points,count"].map(Setting::columns).into(),
            Self::NoGameFits(game) => vec![Setting::Game(game.name())],
            _ => Vec::new(),
        }
    }

    pub(super) fn advice(&self) -> String {
        let settings = join_with("or", self.settings());
        match self {
            Self::UnknownHeaders { offer: Some(_), .. } => {
                format!("numbers alone may be anything; if these are scores, `{settings}` reads them, and {TO_LAYOUT}")
            }
            Self::Incomplete(Incomplete::Repeated(_)) => {
                "rename it or, if tables stand side by side, save a layout whose table has lines such as `A is bowler, block 1` and `B..C is score, block 1`".to_owned()
            }
            Self::Incomplete(Incomplete::NumberedRolls) => {
                "if no 0 fills the cell after a strike, save a layout whose table has a line such as `B..V is marks, ball from header`".to_owned()
            }
            Self::UnknownHeaders { .. } | Self::Incomplete(_) | Self::WordsAmongScores => TO_LAYOUT.to_owned(),
            Self::MissingHeaders { .. } => format!("give each header as the sheet has it; {ROLES}"),
            Self::TooManyTables(_) => "split the file, or save a layout beside it".to_owned(),
            Self::UnnamedNumbers => {
                format!("name the columns in order, as in {settings}; `_` skips one")
            }
            Self::NoGameFits(game) => format!("if they are meant as {game}, use {settings} to see each mistake; otherwise, {TO_LAYOUT}"),
            Self::Unbowled => "an absentee's score counts only in a sheet, for the team".to_owned(),
            Self::OtherKind(_) => "a `Reader` reads every kind of entry".to_owned(),
        }
    }
}

fn listed(names: &[String]) -> String {
    const MOST: usize = 8;
    let more = (names.len() > MOST).then(|| "more".to_owned());
    join_with("and", names.iter().take(MOST).map(|name| quote(name)).chain(more))
}
