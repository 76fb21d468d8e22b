//! What cannot be read at all, and what to do about it.

use thiserror::Error;

use super::SheetError;
use crate::diagnostic::{Advice, Problem, Setting, join_with, quote};
use crate::sheet::entry::GameKind;
use crate::sheet::formats::column_letters;
use crate::sheet::layout::ROLES;
use crate::syntax::Span;

/// Why nothing in a table or an input can be read.
#[derive(Clone, Debug, Error)]
pub(crate) enum Refusal {
    #[error("{}", if headers.is_empty() { "there are no headers".to_owned() } else { format!("the headers {} do not match any layout that kata knows", listed(headers)) })]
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
    /// Holds the game that fitted best.
    #[error("these lines are not bowling games, poker hands or a letter table")]
    NoGameFits(GameKind),
    #[error("this is {0}, which is not what was asked for")]
    OtherKind(&'static str),
    #[error("this is an absence, not a game")]
    Unbowled,
}

/// Why some columns do not make a table.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum Incomplete {
    #[error("no column holds anything to score")]
    NothingToScore,
    #[error("each ball has its own column, but not for both balls of frame {}", join_with("and", .0))]
    MissingBalls(Vec<usize>),
    #[error("each frame has its own column, but there is none for frame {}", join_with("and", .0))]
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

impl Refusal {
    pub(crate) fn at(self, span: Span) -> Problem {
        SheetError::UnknownLayout { refusal: self, span }.into()
    }

    pub(super) fn help(&self) -> String {
        let help = match self {
            Self::UnknownHeaders { .. } => {
                "numbers alone may be anything, so kata needs to know what each column holds"
            }
            Self::Incomplete(Incomplete::Repeated(_)) => {
                "rename it; tables that stand side by side need a layout with lines such as `A is bowler, block 1` and `B..C is score, block 1`"
            }
            Self::Incomplete(Incomplete::NumberedRolls) => {
                "if no 0 fills the cell after a strike, a layout can read them with a line such as `B..V is marks, ball from header`"
            }
            Self::Incomplete(_) => "check the headers",
            Self::WordsAmongScores => "put a header above the columns",
            Self::MissingHeaders { .. } => &format!("give each header as the sheet has it; {ROLES}"),
            Self::TooManyTables(_) => "split the file",
            Self::UnnamedNumbers => "put a header such as `letter,count,points` above them",
            Self::NoGameFits(_) => "write a game, a hand or a table's group on each line",
            Self::Unbowled => "an absentee's score counts only in a sheet, for the team",
            Self::OtherKind(_) => "a `Reader` reads every kind of entry",
        };
        help.to_owned()
    }

    pub(super) fn advice(&self) -> Vec<Advice> {
        let otherwise = Advice::new("otherwise", [Setting::Draft]);
        match self {
            Self::UnknownHeaders { offer: Some(offer), .. } => {
                vec![Advice::new("if these are scores", [Setting::columns(offer)]), otherwise]
            }
            Self::UnknownHeaders { .. } | Self::Incomplete(_) | Self::WordsAmongScores | Self::TooManyTables(_) => {
                vec![Advice::new("to say how the sheet is read", [Setting::Draft])]
            }
            Self::UnnamedNumbers => {
                vec![Advice::new(
                    "to name the columns in order",
                    ["letter,count,points", "letter,points,count"].map(Setting::columns),
                )]
            }
            Self::NoGameFits(game) => {
                vec![
                    Advice::new(format!("to see each mistake in them as {game}"), [Setting::Game(game.name())]),
                    otherwise,
                ]
            }
            Self::MissingHeaders { .. } | Self::Unbowled | Self::OtherKind(_) => Vec::new(),
        }
    }
}

fn listed(names: &[String]) -> String {
    const MOST: usize = 8;
    let more = (names.len() > MOST).then(|| "more".to_owned());
    join_with("and", names.iter().take(MOST).map(|name| quote(name)).chain(more))
}
