//! The words of the layout language: what a column is read as, and the keys that say whose game a cell is.

use crate::sheet::cell::{Fact, Meaning};
use crate::sheet::entry::GameKind;

/// Something that identifies a cell's game, such as its bowler or its week.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Key {
    Bowler,
    Team,
    Date,
    Week,
    Lane,
    Game,
    Frame,
    Ball,
    /// Tells apart tables that stand side by side.
    Block,
}

/// What a column is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Key(Key),
    FirstName,
    LastName,
    /// A game's score or, if the game's marks are there too, a claim.
    Score,
    /// Marks, cards or a word.
    Entry(GameKind),
    /// A whole line of a text sheet, which may have its own name and claim.
    Line,
    RunningTotal,
    /// One more claim about a row's game, or about the sum of its games.
    Claim,
    /// Like `Claim`, but a wrong one gets only a warning.
    LikelyClaim,
    /// The sum of a row's games, with or without their handicap.
    Total,
    ScratchTotal,
    HandicapTotal,
    Handicap,
    /// A handicap that is added once, and not to each game.
    SeriesHandicap,
    Category,
    Board,
    Letter,
    Letters,
    /// A tile's points, a team's points for the night, or the claimed score of a hand or a word.
    Points,
    Count,
    Language,
    Opponent,
    Status,
    Absent,
    Present,
    Deleted,
    Finished,
    Unfinished,
    Average,
    EnteringAverage,
    Fact(Fact),
    Skipped,
}

/// A value that the language spells with fixed words.
pub(crate) trait Named: Clone + PartialEq + 'static {
    const NAMES: &[(&str, Self)];

    fn name(&self) -> &'static str {
        Self::NAMES.iter().find(|(_, own)| own == self).map_or("", |(name, _)| name)
    }
}

impl Named for Key {
    const NAMES: &[(&str, Self)] = &[
        ("bowler", Self::Bowler),
        ("team", Self::Team),
        ("date", Self::Date),
        ("week", Self::Week),
        ("lane", Self::Lane),
        ("game", Self::Game),
        ("frame", Self::Frame),
        ("ball", Self::Ball),
        ("block", Self::Block),
    ];
}

impl Named for Role {
    const NAMES: &[(&str, Self)] = &[
        ("bowler", Self::Key(Key::Bowler)),
        ("score", Self::Score),
        ("marks", Self::Entry(GameKind::Bowling)),
        ("total", Self::Total),
        ("skipped", Self::Skipped),
        ("team", Self::Key(Key::Team)),
        ("date", Self::Key(Key::Date)),
        ("week", Self::Key(Key::Week)),
        ("lane", Self::Key(Key::Lane)),
        ("game", Self::Key(Key::Game)),
        ("frame", Self::Key(Key::Frame)),
        ("ball", Self::Key(Key::Ball)),
        ("block", Self::Key(Key::Block)),
        ("first-name", Self::FirstName),
        ("last-name", Self::LastName),
        ("hand", Self::Entry(GameKind::Poker)),
        ("word", Self::Entry(GameKind::Words)),
        ("line", Self::Line),
        ("running-total", Self::RunningTotal),
        ("claim", Self::Claim),
        ("likely-claim", Self::LikelyClaim),
        ("scratch-total", Self::ScratchTotal),
        ("handicap-total", Self::HandicapTotal),
        ("handicap", Self::Handicap),
        ("series-handicap", Self::SeriesHandicap),
        ("category", Self::Category),
        ("board", Self::Board),
        ("letter", Self::Letter),
        ("letters", Self::Letters),
        ("points", Self::Points),
        ("count", Self::Count),
        ("language", Self::Language),
        ("opponent", Self::Opponent),
        ("status", Self::Status),
        ("absent", Self::Absent),
        ("present", Self::Present),
        ("deleted", Self::Deleted),
        ("finished", Self::Finished),
        ("unfinished", Self::Unfinished),
        ("average", Self::Average),
        ("entering-average", Self::EnteringAverage),
        named(Fact::Games),
        named(Fact::Pins),
        named(Fact::Won),
        named(Fact::Lost),
        named(Fact::EnteringGames),
        named(Fact::EnteringPins),
        named(Fact::EnteringWon),
        named(Fact::EnteringLost),
        named(Fact::Division),
        named(Fact::TeamNumber),
        named(Fact::Match),
    ];
}

const fn named(fact: Fact) -> (&'static str, Role) {
    (fact.name(), Role::Fact(fact))
}

const fn game(game: GameKind) -> (&'static str, GameKind) {
    (game.name(), game)
}

impl Named for GameKind {
    const NAMES: &[(&str, Self)] = &[game(Self::Bowling), game(Self::Poker), game(Self::Table), game(Self::Words)];
}

impl Role {
    /// The role of a column whose header has this meaning, and the keys that its numbers give.
    pub(crate) fn of(meaning: Meaning) -> (Self, Vec<(Key, usize)>) {
        let marks = Self::Entry(GameKind::Bowling);
        let role = match meaning {
            Meaning::Game(game) | Meaning::NumberedScore(game) => return (Self::Score, vec![(Key::Game, game)]),
            Meaning::Frame(frame) => return (marks, vec![(Key::Frame, frame)]),
            Meaning::Ball { frame, ball } => return (marks, vec![(Key::Frame, frame), (Key::Ball, ball)]),
            Meaning::Roll(ball) => return (marks, vec![(Key::Ball, ball)]),
            Meaning::RunningTotal(frame) => return (Self::RunningTotal, vec![(Key::Frame, frame)]),
            Meaning::Entry(game, _) => Self::Entry(game),
            Meaning::Input => marks,
            Meaning::Name => Self::Key(Key::Bowler),
            Meaning::Series | Meaning::Pinfall => Self::Total,
            Meaning::Expected | Meaning::Result => Self::Claim,
            other => Self::NAMES.iter().find(|(name, _)| *name == other.to_string()).map_or(Self::Skipped, |own| own.1),
        };
        (role, Vec::new())
    }

    pub(crate) fn is_name(self) -> bool {
        matches!(self, Self::Key(Key::Bowler) | Self::FirstName | Self::LastName)
    }

    /// Whether it is about a bowler's or a team's whole season.
    pub(crate) fn is_fact(self) -> bool {
        matches!(self, Self::Fact(_) | Self::EnteringAverage)
    }

    /// Whether it claims the sum of the games in its row, even if there is only one game.
    pub(crate) fn is_total(self) -> bool {
        matches!(self, Self::Total | Self::ScratchTotal | Self::HandicapTotal | Self::Claim | Self::LikelyClaim)
    }

    /// Whether it is about its own record, so that the records in a list inside that one do not inherit it.
    pub(crate) fn is_measure(self) -> bool {
        self.is_total()
            || matches!(self, Self::Score | Self::Entry(_) | Self::Line | Self::RunningTotal)
            || matches!(self, Self::Category | Self::Points | Self::Count | Self::Letter | Self::Letters)
    }
}
