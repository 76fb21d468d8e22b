//! A column whose reading may be wrong, and how to settle it.

use thiserror::Error;

use crate::diagnostic::shell_quoted;
use crate::sheet::cell::Meaning;

/// What is in doubt about a column. Each message follows the column's name.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub(crate) enum Doubt {
    #[error("is read as `{0}`, which it nearly spells")]
    NearlySpells(Meaning),
    #[error("is read as `{0}`, because it stands among the games with values like theirs")]
    AmongGames(Meaning),
    #[error("is read as `{0}`, because of what it holds")]
    Holds(Meaning),
    #[error("is not read, though its numbers could be scores")]
    LikeGames(Meaning),
    #[error("is not read, though it holds marks, cards or letters")]
    HoldsEntries(Meaning),
    #[error("is not read, and nor is any other third ball before the tenth frame")]
    ThirdBall,
    #[error("is read as single games, but may sum several up")]
    MayBeSums,
    #[error("is headed by a score or an entry, so a row may have run into the header")]
    EntryInHeader,
}

impl Doubt {
    /// `column` names it as a layout does, and `role` is the layout's word for what it may be.
    pub(super) fn advice(self, header: &str, column: &str, role: &str) -> String {
        let in_layout =
            format!("save the layout that `kata layout` prints, with `{column} is {role}` or `{column} is skipped`");
        let option =
            |role: &dyn std::fmt::Display| format!("`--columns {}`", shell_quoted(&format!("{role}={header}")));
        match self {
            Self::EntryInHeader => "start each row on a line of its own".to_owned(),
            Self::ThirdBall => "if frames have three balls, pass --rules candlepin, duckpin or five-pin".to_owned(),
            _ if header.is_empty() => format!("give it a header, or {in_layout}"),
            Self::MayBeSums => format!("{in_layout}; or, if each is one game, pass {}", option(&Meaning::Score)),
            _ => format!("correct the header, or {in_layout}"),
        }
    }

    /// What the column is, or may be.
    pub(crate) fn meaning(self) -> Meaning {
        match self {
            Self::NearlySpells(own)
            | Self::AmongGames(own)
            | Self::Holds(own)
            | Self::LikeGames(own)
            | Self::HoldsEntries(own) => own,
            Self::ThirdBall | Self::MayBeSums | Self::EntryInHeader => Meaning::Score,
        }
    }
}
