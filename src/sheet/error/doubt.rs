//! A column whose reading may be wrong, and how to settle it.

use thiserror::Error;

use crate::diagnostic::shell_quoted;
use crate::sheet::layout::Role;

/// What is in doubt about a column. Each message follows the column's name.
#[derive(Clone, Copy, Debug, Error)]
pub(crate) enum Doubt {
    #[error("is read as `{0}`, which it nearly spells")]
    NearlySpells(Role),
    #[error("is read as `{0}`, because it stands among the games with values like theirs")]
    AmongGames(Role),
    #[error("is read as `{0}`, because of what it holds")]
    Holds(Role),
    #[error("is not read, though it stands among the games with values like theirs")]
    LikeGames(Role),
    #[error("is not read, though it holds marks, cards or letters")]
    HoldsEntries(Role),
    #[error("is not read, and nor is any other third ball before the tenth frame")]
    ThirdBall,
    #[error("is read as single games, but may sum several up")]
    MayBeSums,
    #[error("is headed by a score or an entry, so a row may have run into the header")]
    EntryInHeader,
}

impl Doubt {
    pub(super) fn advice(self, header: &str) -> String {
        let option =
            |role: &dyn std::fmt::Display| format!("`--columns {}`", shell_quoted(&format!("{role}={header}")));
        match self {
            Self::EntryInHeader => "start each row on a line of its own".to_owned(),
            Self::ThirdBall => "if frames have three balls, pass --rules candlepin, duckpin or five-pin".to_owned(),
            _ if header.is_empty() => "give it a header".to_owned(),
            Self::MayBeSums => format!("if each is one game, rename it `Score` or pass {}", option(&Role::Score)),
            Self::NearlySpells(role)
            | Self::AmongGames(role)
            | Self::Holds(role)
            | Self::LikeGames(role)
            | Self::HoldsEntries(role) => {
                format!("rename it, or pass {} to read it or {} to leave it out", option(&role), option(&"_"))
            }
        }
    }
}
