//! What was not scored, and how much that matters.

use thiserror::Error;

use super::SheetError;
use super::advice::{list, row_or_bowler};
use crate::diagnostic::{Advice, Problem, Setting, Severity, quote};
use crate::sheet::layout::{List, RowRole};
use crate::syntax::Span;

/// What was skipped or left unchecked, and why.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum Skip {
    /// This many consecutive lines.
    #[error("{}", if *.0 == 1 { "a line that is not an entry was skipped".to_owned() } else { format!("{} lines that are not entries were skipped, from here on", .0) })]
    Prose(u64),
    #[error("{}", if *.0 == 1 { "a row above the header was skipped".to_owned() } else { format!("{} rows above the header were skipped", .0) })]
    AboveHeader(u64),
    #[error("a title was skipped")]
    Title,
    #[error("this looks like a score, but was skipped")]
    LikeScore,
    #[error("this looks like an entry, but was skipped")]
    LikeEntry,
    #[error("a line with several words was skipped")]
    SeveralWords,
    #[error("a row that looks like an entry was skipped, because it stands above the header")]
    EntryAboveHeader,
    #[error("an entry was skipped, because it starts with `#`")]
    CommentedRow,
    #[error("a row with nothing to score was skipped")]
    NothingToScore,
    #[error("rows with no games are taken to be still to bowl, here and below")]
    NotYetBowled,
    #[error("this row is marked as deleted, so it does not count")]
    Deleted,
    #[error("this row is marked as not finished, so it does not count")]
    Unfinished,
    #[error("a header was skipped")]
    WordHeader,
    #[error("a total above the first entry was skipped")]
    EarlyTotal,
    #[error("this table is a roster, a schedule or standings, and holds no games")]
    Roster,
    #[error("a row of points was not checked")]
    Points,
    #[error("a row of figures that are not scores was skipped")]
    Figures,
    #[error("a row was skipped that is named like a total or an average, but is not the sum of the rows above")]
    LikeSummary(String),
    #[error("a row is read as the total of the rows above, and is not scored")]
    UnnamedTotal,
    #[error("the scores of single frames were not checked; running totals would be")]
    FrameScores,
    #[error("this number was read as {0}, though it may be a game")]
    MayBeGame(&'static str),
    #[error("this number was skipped, because other lines end in their average, though it is not this line's")]
    LikeAverage,
    #[error("the working between two `=` was not checked")]
    Working,
    #[error("a part of the document was skipped, because it is not about games to score")]
    OtherData,
    #[error("a part of the document that may hold scores was skipped")]
    LikeData,
    #[error("these scores have no name, though a name stands beside them or above them")]
    Names,
    #[error("a total inside a record was not checked")]
    InnerTotal,
    #[error("the rest of the file was skipped, because this comment is never closed")]
    UnclosedComment,
    #[error("the hidden worksheet {} was skipped", quote(.0))]
    HiddenWorksheet(String),
    #[error("the hidden worksheet {} was skipped, though it may hold scores", quote(.0))]
    HiddenScores(String),
    #[error("no table of the layout covers this, so it was skipped, as is anything else like it")]
    Uncovered,
    #[error("{} was skipped, because it sums up games or money", table_name(.0.as_deref()))]
    Summary(Option<String>),
    #[error("the rows under this title were skipped, because they sum up games or money")]
    SummaryRows,
    #[error("{} was skipped, because it holds no entries", table_name(.0.as_deref()))]
    NoEntries(Option<String>),
    #[error("{} may hold scores, but was skipped, because its headers do not say so", table_name(worksheet.as_deref()))]
    UnknownTable { worksheet: Option<String>, offer: Option<String> },
}

fn table_name(worksheet: Option<&str>) -> String {
    worksheet.map_or("this table".to_owned(), |name| format!("this table in {}", quote(name)))
}

impl Skip {
    /// Whether skipping it may lose scores.
    pub(crate) fn is_like_data(&self) -> bool {
        matches!(
            self,
            Self::LikeScore
                | Self::Unfinished
                | Self::HiddenScores(_)
                | Self::Uncovered
                | Self::LikeEntry
                | Self::SeveralWords
                | Self::EntryAboveHeader
                | Self::CommentedRow
                | Self::LikeData
                | Self::Names
                | Self::UnclosedComment
                | Self::LikeSummary(_)
                | Self::MayBeGame(_)
                | Self::LikeAverage
                | Self::UnknownTable { .. }
        )
    }

    pub(crate) fn at(self, span: impl Into<Option<Span>>) -> Problem {
        let severity = if self.is_like_data() { Severity::Warning } else { Severity::Note };
        Problem::from(SheetError::Skipped { skip: self, span: span.into() }).with_severity(severity)
    }

    pub(super) fn advice(&self) -> Vec<Advice> {
        let if_not = Advice::new("if it holds no scores", [Setting::Proposal]);
        match self {
            Self::UnknownTable { worksheet, offer: Some(offer) } => {
                vec![Advice::new("if these are scores", [Setting::Columns(offer.clone(), worksheet.clone())]), if_not]
            }
            Self::UnknownTable { .. } | Self::LikeData => vec![Advice::new("to read it", [Setting::Draft]), if_not],
            Self::HiddenWorksheet(name) => vec![Advice::new("to read it by itself", [Setting::Sheet(name.clone())])],
            Self::HiddenScores(name) => {
                vec![Advice::new("to leave it hidden", [List::ReadSheet, List::SkipSheet].map(|rule| list(rule, name)))]
            }
            Self::Summary(_) => vec![Advice::new("to name their column", [Setting::ScoreColumn])],
            Self::LikeSummary(label) => vec![row_or_bowler(label, RowRole::Skipped)],
            Self::Unfinished => vec![
                Advice::new("to count it as it stands", [Setting::Partial]),
                Advice::new("to leave such rows out without a warning", [Setting::Proposal]),
            ],
            Self::Figures => vec![Advice::new("to see them", [Setting::Command("report")])],
            Self::Roster => vec![Advice::new("to read it", [Setting::Command("league")])],
            Self::Points => vec![Advice::new("to check them", [Setting::Command("league")])],
            _ => Vec::new(),
        }
    }

    pub(super) fn help(&self) -> &'static str {
        match self {
            Self::Prose(_) | Self::Title | Self::LikeEntry | Self::Working => "start a comment with `#`",
            Self::AboveHeader(_) | Self::EntryAboveHeader => "rows are read from the header down",
            Self::LikeScore => {
                "write a score as `Ana: = 167`, and start a comment with `#`; or skip the line in a layout, with `row \"its first words\" is skipped`"
            }
            Self::SeveralWords => "a line holds one word; start a comment with `#`",
            Self::CommentedRow => "remove the `#` to score it, or remove it all",
            Self::NothingToScore => "fill it in or remove it",
            Self::LikeData => "a layout reads it with a `table of` its path",
            Self::Names => "write each name in the same record as its scores",
            Self::InnerTotal => {
                "a total is checked only next to one list of up to 32 scores, and running totals next to their frames"
            }
            Self::UnclosedComment => "end it with `-->`",
            Self::WordHeader => "if it is a word to score, put the header `word` above it",
            Self::EarlyTotal => "a total is checked where it stands below its entries",
            Self::Figures => "kata works out averages and handicaps itself",
            Self::Roster => "it counts towards the standings of a league",
            Self::Points => "points are checked with the standings of a league",
            Self::LikeSummary(_) => "correct it",
            Self::UnnamedTotal => "name it `Total` to say so",
            Self::MayBeGame(_) => "write `=` before the line's total, and `hdcp` before a handicap",
            Self::LikeAverage => "correct it or, if it is a game, write the average after it",
            Self::Unfinished => "an app writes the score so far for a game that is still going on",
            Self::FrameScores | Self::NotYetBowled | Self::Deleted => "you can ignore this",
            Self::OtherData | Self::NoEntries(_) => "you can ignore this, unless it should be scored",
            Self::Uncovered => {
                "add a `table` to the layout for these rows, or leave them out with `skip sheet`, `skip under`, `skip key` or `row … is skipped`"
            }
            Self::HiddenScores(_) | Self::HiddenWorksheet(_) => "unhide it, if it should be scored",
            Self::SummaryRows => "they end at the next empty row; if they hold games, rename the title",
            Self::Summary(_) => "you can ignore this, unless it holds games",
            Self::UnknownTable { .. } => "rename its headers",
        }
    }
}
