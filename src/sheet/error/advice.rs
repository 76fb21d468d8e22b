//! Advice for each mistake in a sheet: the options or layout lines that resolve it without editing the sheet.

use super::SheetError;
use crate::bowling::digits_meant;
use crate::diagnostic::{Advice, IntoProblem, Setting};
use crate::sheet::layout::{List, QuotedText, RowRole, Rule};

impl IntoProblem for SheetError {
    fn advice(&self) -> Vec<Advice> {
        let tiles = [Setting::Language, Setting::Table];
        match self {
            Self::WordForScore { text, .. } => {
                vec![Advice::new("if it means that the game was not bowled", [list(List::Absent, text)])]
            }
            Self::AmbiguousGame { first, second, .. } => {
                vec![Advice::new("to say which", [first, second].map(|game| Setting::Game(game.name())))]
            }
            Self::NoTiles { .. } => vec![Advice::new("to choose the tiles", tiles)],
            Self::Empty { layout: None, .. } => vec![Advice::new("to score words", tiles)],
            Self::ScoresOrTotal { label, .. } => vec![row_or_bowler(label, RowRole::Total)],
            Self::StandsApart { label, .. } => vec![row_or_bowler(label, RowRole::Skipped)],
            Self::GamesOrFigures { title, .. } => vec![
                Advice::new("if they are games", [Setting::Proposal]),
                Advice::new("if they are not", [list(List::SkipUnder, title)]),
            ],
            Self::LowNumber { .. } => vec![Advice::new("if it is a game", [Setting::Proposal])],
            Self::NoName { .. } => {
                let rule = Rule::Row(vec![QuotedText::new("")], RowRole::Bowler);
                vec![Advice::new("to repeat the name above", [Setting::LayoutWithout(rule.to_string())])]
            }
            Self::Skipped { skip, .. } => skip.advice(),
            Self::UnknownLayout { refusal, .. } => refusal.advice(),
            Self::DoubtfulColumn { doubt, header, column, .. } => doubt.advice(header, column),
            _ => Vec::new(),
        }
    }

    fn right_value(&self) -> Option<String> {
        match self {
            Self::WrongSum { sum: right, .. }
            | Self::WrongHandicaps { sum: right, .. }
            | Self::WrongHandicapTotal { sum: right, .. }
            | Self::WrongGame { needed: right, .. } => Some(right.to_string()),
            Self::UnreadableSum { text, .. } | Self::WordForScore { text, .. } => digits_meant(text),
            _ => None,
        }
    }
}

pub(super) fn list(list: List, text: &str) -> Setting {
    Setting::LayoutWith(Rule::List(list, vec![QuotedText::new(text)]).to_string())
}

/// For a row that may be a bowler's, or may have some `other` role.
pub(super) fn row_or_bowler(label: &str, other: RowRole) -> Advice {
    let line = |role| Setting::LayoutWith(Rule::Row(vec![QuotedText::new(label)], role).to_string());
    Advice::new("to say what such rows are", [other, RowRole::Bowler].map(line))
}
