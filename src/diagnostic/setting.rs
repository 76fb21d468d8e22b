//! The settings that advice names. Each door to kata has its own way to change them.

use std::fmt::{self, Display};

use super::shell_quoted;

/// It displays as the command line spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Game(&'static str),
    Rules(&'static str),
    Partial,
    Odds,
    Language,
    Table,
    Sheet,
    /// The roles, and the worksheet that they are for.
    Columns(String, Option<String>),
    /// Showing how an entry comes to its score.
    Working,
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(game) => write!(f, "--game {game}"),
            Self::Rules(rules) => write!(f, "--rules {rules}"),
            Self::Partial => f.write_str("--partial"),
            Self::Odds => f.write_str("--odds"),
            Self::Language => f.write_str("--lang CODE"),
            Self::Table => f.write_str("--table FILE"),
            Self::Sheet => f.write_str("--sheet NAME"),
            Self::Columns(roles, None) => write!(f, "--columns {}", shell_quoted(roles)),
            Self::Columns(roles, Some(sheet)) => {
                write!(f, "--columns {} --sheet {}", shell_quoted(roles), shell_quoted(sheet))
            }
            Self::Working => f.write_str("kata score --details"),
        }
    }
}

impl Setting {
    pub(crate) fn columns(roles: impl Into<String>) -> Self {
        Self::Columns(roles.into(), None)
    }

    /// As the REPL spells it.
    pub(crate) fn at_prompt(&self) -> String {
        match self {
            Self::Game(game) => format!("`:set game {game}`"),
            Self::Rules(rules) => format!("`:set rules {rules}`"),
            Self::Partial => "`:set partial true`".to_owned(),
            Self::Odds => "`:set odds true`".to_owned(),
            Self::Language => "`:set lang CODE`".to_owned(),
            Self::Table => "`:set table FILE`".to_owned(),
            Self::Sheet => "`:set sheet NAME`".to_owned(),
            Self::Columns(roles, None) => format!("`:set columns {roles}`"),
            Self::Columns(roles, Some(sheet)) => format!("`:set columns {roles}` and `:set sheet {sheet}`"),
            Self::Working => "typing the entry without its score".to_owned(),
        }
    }
}
