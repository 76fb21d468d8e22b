//! What cannot be read at all, and what to do about it.

use thiserror::Error;

use super::SheetError;
use crate::diagnostic::{Problem, join_with, quote, shell_quoted};
use crate::sheet::entry::GameKind;
use crate::sheet::layout::{Misfit, ROLES};
use crate::syntax::Span;

/// Why nothing in a table or an input can be read.
#[derive(Clone, Debug, Error)]
pub(crate) enum Refusal {
    #[error("{}", if headers.is_empty() { "there are no headers".to_owned() } else { format!("the headers {} are no layout that kata knows", listed(headers)) })]
    UnknownHeaders { headers: Vec<String>, offer: Option<String> },
    #[error("{0}")]
    Misfit(Misfit),
    #[error("--columns asks for {}, but the headers are {}", listed(wanted), listed(headers))]
    MissingHeaders { wanted: Vec<String>, headers: Vec<String> },
    #[error("the rows have a letter and several numbers, and no header to say which is the points")]
    UnnamedNumbers,
    #[error("the document has several lists, {}, and none holds entries", listed(.0))]
    SeveralLists(Vec<String>),
    /// The game that came nearest.
    #[error("these lines are no bowling games, poker hands or letter table")]
    NoGameFits(GameKind),
    #[error("this is not a single game or hand")]
    NotSingle,
    #[error("this is an absence, and no game")]
    Unbowled,
}

impl Refusal {
    pub(crate) fn at(self, span: Span) -> Problem {
        SheetError::UnknownLayout { refusal: self, span }.into()
    }

    pub(super) fn advice(&self) -> String {
        match self {
            Self::UnknownHeaders { offer: Some(offer), .. } => {
                format!("numbers alone may be anything; if these are scores, `--columns {}` reads them", shell_quoted(offer))
            }
            Self::UnknownHeaders { .. } | Self::Misfit(_) | Self::MissingHeaders { .. } => format!("rename the headers, or give their roles with --columns; {ROLES}"),
            Self::UnnamedNumbers => {
                "name the columns in order, as in --columns letter,count,points or --columns letter,points,count; `_` skips one".to_owned()
            }
            Self::SeveralLists(_) => "keep the one to score, or put each in a file of its own".to_owned(),
            Self::NoGameFits(game) => format!("if they are meant as {game}, pass --game {game} to see each mistake"),
            Self::Unbowled => "an absentee's score counts only in a sheet, for the team".to_owned(),
            Self::NotSingle => "read it with a `Reader`".to_owned(),
        }
    }
}

fn listed(names: &[String]) -> String {
    const MOST: usize = 8;
    let more = (names.len() > MOST).then(|| "more".to_owned());
    join_with("and", names.iter().take(MOST).map(|name| quote(name)).chain(more))
}
