//! A column that may have been read wrongly, and how to resolve the doubt.

use thiserror::Error;

use super::SheetError;
use crate::bowling::Rules;
use crate::diagnostic::{Advice, Problem, Setting, Severity};
use crate::sheet::cell::Meaning;
use crate::sheet::formats::{Unit, column_letters};
use crate::sheet::layout::{Key, Named, QuotedText, Role};

/// The reason to doubt a column. Each message is printed after the column's name.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub(crate) enum ColumnDoubt {
    #[error("is read as `{0}`, which is spelled almost the same")]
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

impl ColumnDoubt {
    /// The finding, at the column's cell in `row`.
    pub(crate) fn at(self, row: &Unit, header: &str, column: usize) -> Problem {
        let name = if header.is_empty() { column_letters(column) } else { QuotedText::new(header).to_string() };
        let span = row.cell(column).span();
        let error = SheetError::DoubtfulColumn { header: header.to_owned(), column: name, doubt: self, span };
        Problem::from(error).with_severity(if self.is_harmless() { Severity::Note } else { Severity::Warning })
    }

    /// Whether a note is enough, because the doubt changes no score, or the column's values prove the reading.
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

    pub(super) fn help(self, header: &str) -> &'static str {
        match self {
            Self::EntryInHeader => "start each row on a line of its own",
            Self::ThirdBall => "in ten-pin, only the tenth frame has a third ball",
            Self::MayBeSums => "if it sums games up, move it out of this file",
            _ if header.is_empty() => "give it a header",
            _ => "correct the header",
        }
    }

    /// `column` is the column's name as a layout writes it.
    pub(super) fn advice(self, header: &str, column: &str) -> Vec<Advice> {
        let (role, keys) = Role::of(self.meaning());
        // The game's number is left out, because columns of scores are read as successive games anyway.
        let keys =
            keys.iter().filter(|(key, _)| *key != Key::Game).map(|(key, number)| format!(", {} {number}", key.name()));
        let roles = [format!("{}{}", role.name(), keys.collect::<String>()), Role::Skipped.name().to_owned()];
        let lines = roles.map(|role| Setting::LayoutWith(format!("{column} is {role}")));
        match self {
            Self::EntryInHeader => Vec::new(),
            Self::ThirdBall => {
                let rules =
                    [Rules::Candlepin, Rules::Duckpin, Rules::FivePin].map(|rules| Setting::Rules(rules.name()));
                vec![Advice::new("if frames have three balls", rules)]
            }
            Self::MayBeSums if !header.is_empty() => vec![
                Advice::new("if each is one game", [Setting::columns(format!("{}={header}", Meaning::Score))]),
                Advice::new("to confirm it", lines),
            ],
            _ => vec![Advice::new("to say what it holds", lines)],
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
