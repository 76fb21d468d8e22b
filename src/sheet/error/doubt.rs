//! A column whose reading may be wrong, and how to settle it.

use thiserror::Error;

use super::SheetError;
use crate::bowling::Rules;
use crate::diagnostic::{Problem, Setting, Severity, join_with};
use crate::sheet::cell::Meaning;
use crate::sheet::formats::{Unit, column_letters};
use crate::sheet::layout::{Named, Role, Text};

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
    #[error("is read as games, because it stands in a range of them")]
    InRange,
}

impl Doubt {
    /// The finding, at the column's cell in `row`.
    pub(crate) fn at(self, row: &Unit, header: &str, column: usize) -> Problem {
        let name = if header.is_empty() { column_letters(column) } else { Text::new(header).to_string() };
        let (role, span) = (Role::of(self.meaning()).0.name(), row.cell(column).span());
        let error = SheetError::DoubtfulColumn { header: header.to_owned(), column: name, role, doubt: self, span };
        Problem::from(error).with_severity(if self.is_harmless() { Severity::Note } else { Severity::Warning })
    }

    /// Whether it changes no score, or marks prove the reading, so that a note will do.
    fn is_harmless(self) -> bool {
        match self {
            Self::Holds(_) => true,
            Self::NearlySpells(own) => {
                own.is_name()
                    || own.is_average()
                    || matches!(own, Meaning::Week | Meaning::Team | Meaning::Lane | Meaning::Opponent)
            }
            _ => false,
        }
    }

    pub(super) fn settings(self, header: &str) -> Vec<Setting> {
        match self {
            Self::ThirdBall => {
                [Rules::Candlepin, Rules::Duckpin, Rules::FivePin].map(|rules| Setting::Rules(rules.name())).into()
            }
            Self::MayBeSums if !header.is_empty() => vec![Setting::columns(format!("{}={header}", Meaning::Score))],
            _ => Vec::new(),
        }
    }

    /// `column` names it as a layout does, and `role` is the layout's word for what it may be.
    pub(super) fn advice(self, header: &str, column: &str, role: &str) -> String {
        let in_layout =
            format!("save the layout that `kata layout` prints, with `{column} is {role}` or `{column} is skipped`");
        let settings = join_with("or", self.settings(header));
        match self {
            Self::EntryInHeader => "start each row on a line of its own".to_owned(),
            Self::ThirdBall => format!("if frames have three balls, use {settings}"),
            _ if header.is_empty() => format!("give it a header, or {in_layout}"),
            Self::MayBeSums => format!(
                "if it sums games up, save a layout with `skip sheet` or `skip under` for its table; if each is one game, save the layout that `kata layout` prints, or use `{settings}`"
            ),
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
            Self::ThirdBall | Self::InRange | Self::MayBeSums | Self::EntryInHeader => Meaning::Score,
        }
    }
}
