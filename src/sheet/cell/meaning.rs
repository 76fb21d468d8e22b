//! What a header says that its column holds.

use std::fmt::{self, Display};

use crate::sheet::entry::GameKind;

/// What a column holds. Frames, balls and games count from 1. It displays as `--columns` spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    Name,
    FirstName,
    LastName,
    Score,
    /// A score, or else the outcome of a match. Only the values can show which.
    MayBeScore,
    /// The sum of a row's games or, if the row has one entry, its score.
    Total,
    /// Like `Total`, but if the row has one entry, it may be the sum of several rows.
    Series,
    /// A sum that may be the row's, or the season's.
    Pinfall,
    /// The sum of a row's games and its handicap.
    HandicapTotal,
    /// A claim that is checked in addition to any other.
    Claim,
    /// The inputs of test cases. The values show which game they are.
    Input,
    /// The answers of test cases.
    Expected,
    /// The answers of test cases, or else the outcome of a match.
    Result,
    /// A claim if the row has entries, or a tile's value in a letter table. By itself it is never read as scores.
    Points,
    Category,
    Game(usize),
    /// `Score1`: a running total if the row has marks, and otherwise a game.
    NumberedScore(usize),
    Frame(usize),
    Ball {
        frame: usize,
        ball: usize,
    },
    RunningTotal(usize),
    /// `Roll 7`: a ball numbered within the game, with or without a gap after a strike, or within its row's frame.
    Roll(usize),
    /// Says which game of the night its row is.
    GameNumber,
    /// Says which frame its row is.
    FrameNumber,
    /// A whole game, hand or word; the second of a row is number 2.
    Entry(GameKind, usize),
    /// The cards that a row's hands share.
    Board,
    Letter,
    Letters,
    Count,
    Language,
    Handicap,
    Date,
    Week,
    Team,
    Lane,
    Opponent,
    /// Says who is absent, among other things.
    Status,
    /// Has a tick for each absent bowler.
    Absent,
    /// Has a tick for each bowler who is present.
    Present,
    /// This and the next two say whether an app counts the row.
    Deleted,
    Finished,
    Unfinished,
    /// The average that a night's handicap is calculated from.
    Average,
    /// The average that a bowler joins the league with.
    EnteringAverage,
    Fact(Fact),
    /// Any other average, such as last year's or the team's.
    OtherAverage,
    /// Calculated from several games, such as the high game or the number of games played.
    Statistic,
    Money,
    /// Known to be none of these, such as an age.
    Other,
    Unknown,
    /// The header is empty.
    Blank,
}

/// A column of a roster, of a league's own standings or of its schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    /// These four are this season's.
    Games,
    Pins,
    Won,
    Lost,
    /// These four are from before the first sheet.
    EnteringGames,
    EnteringPins,
    EnteringWon,
    EnteringLost,
    Division,
    TeamNumber,
    /// Two teams that are to meet.
    Match,
}

impl Fact {
    /// As layouts spell it.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Games => "season-games",
            Self::Pins => "season-pins",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::EnteringGames => "entering-games",
            Self::EnteringPins => "entering-pins",
            Self::EnteringWon => "entering-won",
            Self::EnteringLost => "entering-lost",
            Self::Division => "division",
            Self::TeamNumber => "team-number",
            Self::Match => "match",
        }
    }
}

impl Meaning {
    /// This meaning, with the `number` from its header.
    pub(crate) fn numbered(self, number: usize) -> Self {
        match self {
            Self::Game(_) => Self::Game(number),
            Self::NumberedScore(_) => Self::NumberedScore(number),
            Self::RunningTotal(_) => Self::RunningTotal(number),
            Self::Roll(_) => Self::Roll(number),
            Self::Entry(game, _) => Self::Entry(game, number),
            other => other,
        }
    }

    pub(crate) fn is_known(self) -> bool {
        !matches!(self, Self::Unknown | Self::Blank)
    }

    pub(crate) fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::FirstName | Self::LastName)
    }

    /// Whether it is a row's main claim, or its score where there is nothing to check.
    pub(crate) fn is_score(self) -> bool {
        matches!(self, Self::Score | Self::Total | Self::Series)
    }

    pub(crate) fn is_average(self) -> bool {
        matches!(self, Self::Average | Self::EnteringAverage | Self::OtherAverage)
    }

    pub(crate) fn is_answer(self) -> bool {
        matches!(self, Self::Expected | Self::Result)
    }

    pub(crate) fn is_letters(self) -> bool {
        matches!(self, Self::Letter | Self::Letters)
    }

    /// Whether it holds entries, or parts of them.
    pub(crate) fn is_body(self) -> bool {
        self.is_letters() || matches!(self, Self::Game(_) | Self::Frame(_) | Self::Ball { .. } | Self::Entry(..))
    }
}

impl Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry_word = |game| match game {
            GameKind::Poker => "hand",
            GameKind::Words => "word",
            _ => "rolls",
        };
        f.write_str(match *self {
            Self::Game(number) => return write!(f, "game{number}"),
            Self::NumberedScore(number) => return write!(f, "score{number}"),
            Self::Frame(frame) => return write!(f, "f{frame}"),
            Self::Ball { frame, ball } => return write!(f, "f{frame}b{ball}"),
            Self::RunningTotal(frame) => return write!(f, "f{frame}total"),
            Self::Entry(game, 1) => entry_word(game),
            Self::Entry(game, number) => return write!(f, "{}{number}", entry_word(game)),
            Self::Name => "player",
            Self::FirstName => "first-name",
            Self::LastName => "last-name",
            Self::Score | Self::MayBeScore => "score",
            Self::Total | Self::Pinfall => "total",
            Self::Series => "series",
            Self::Claim => "claim",
            Self::Input => "input",
            Self::Expected => "expected",
            Self::Result => "result",
            Self::Points => "points",
            Self::Category => "category",
            Self::Board => "board",
            Self::Letter => "letter",
            Self::Letters => "letters",
            Self::Count => "count",
            Self::Language => "language",
            Self::Handicap => "handicap",
            Self::Date => "date",
            Self::Week => "week",
            Self::Team => "team",
            Self::Average => "average",
            Self::EnteringAverage => "entering-average",
            Self::Fact(fact) => fact.name(),
            Self::HandicapTotal => "handicap-total",
            Self::Lane => "lane",
            Self::Opponent => "opponent",
            Self::Status => "status",
            Self::Absent => "absent",
            Self::Present => "present",
            Self::Deleted => "deleted",
            Self::Finished => "finished",
            Self::Unfinished => "unfinished",
            Self::GameNumber => "game",
            Self::FrameNumber => "frame",
            Self::Roll(number) => return write!(f, "ball{number}"),
            Self::OtherAverage | Self::Statistic | Self::Money => "_",
            Self::Other | Self::Unknown | Self::Blank => "_",
        })
    }
}
