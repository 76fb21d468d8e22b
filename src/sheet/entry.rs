use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::iter::repeat;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use serde::{Serialize, Serializer};

use crate::bowling::Game;
use crate::diagnostic::Finding;
use crate::letters::{Table, Word};
use crate::poker::{Hand, Showdown};
use crate::syntax::text::plain;

/// What a sheet holds. It displays as the `--game` option spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameKind {
    /// Bowling games.
    Bowling,
    /// Poker hands and showdowns.
    Poker,
    /// A letter table.
    Table,
    /// Words to score.
    Words,
}

impl GameKind {
    pub(crate) const ALL: [Self; 4] = [Self::Bowling, Self::Poker, Self::Table, Self::Words];

    pub(crate) const fn name(self) -> &'static str {
        ["bowling", "poker", "table", "words"][self as usize]
    }
}

impl Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What a [`Reader`](super::Reader) yields, in the order of the input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    /// An entry with its score. Findings about it come just before it.
    Entry(Entry),
    /// A letter table.
    Table(Table),
    /// A mistake or a remark.
    Finding(Finding),
    /// Stands for something that could not be scored, so the sheet has no total. Findings before it say why.
    Rejected,
}

/// What an entry turned out to be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Scored {
    /// A bowling game.
    Game(Game),
    /// A poker hand.
    Hand(Hand),
    /// Poker hands against each other, which earn no points.
    Showdown(Showdown),
    /// A word.
    Word(Word),
    /// A score with nothing to check it against.
    Unverified(u64),
}

impl Scored {
    pub(crate) fn into_game(self) -> Option<Game> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    pub(crate) fn into_hand(self) -> Option<Hand> {
        if let Self::Hand(hand) = self { Some(hand) } else { None }
    }

    pub(crate) fn into_showdown(self) -> Option<Showdown> {
        if let Self::Showdown(showdown) = self { Some(showdown) } else { None }
    }

    /// What it is, for messages.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Game(_) => "a game",
            Self::Hand(_) => "a hand",
            Self::Showdown(_) => "a showdown",
            Self::Word(_) => "a word",
            Self::Unverified(_) => "a score taken on trust",
        }
    }

    pub(super) fn score(&self) -> u64 {
        match self {
            Self::Game(game) => game.score().into(),
            Self::Hand(hand) => hand.score().into(),
            Self::Showdown(_) => 0,
            Self::Word(word) => word.score(),
            Self::Unverified(score) => *score,
        }
    }
}

/// A scored line or row of a sheet.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) line: u64,
    pub(super) game: GameKind,
    pub(super) score: u64,
    pub(super) has_error: bool,
    pub(super) label: Option<CompactString>,
    pub(super) scored: Scored,
    pub(super) fields: Option<Arc<Fields>>,
    pub(super) provenance: Option<Box<Provenance>>,
    pub(super) context: Option<Arc<Context>>,
    /// Identifies its row, if that row has several game columns. No other row of the input has this number.
    pub(super) shared_row: Option<u64>,
}

/// The details of an entry that only scripts need. It is boxed, so that other entries stay small.
#[derive(Clone, Debug, Default)]
pub(super) struct Provenance {
    claim: Option<CompactString>,
    text: Option<CompactString>,
    file: Option<Arc<LoadedFile>>,
}

/// A file that a script has loaded.
#[derive(Debug)]
pub(crate) struct LoadedFile {
    pub(crate) name: String,
    /// The headers of all its tables, once it has been read to its end.
    pub(crate) headers: OnceLock<BTreeSet<String>>,
}

impl Provenance {
    pub(super) fn new(text: Option<&str>, claim: Option<&str>) -> Box<Self> {
        Box::new(Self { claim: claim.map(Into::into), text: text.map(Into::into), file: None })
    }
}

/// When, for whom and on which worksheet an entry was played. Each is as the sheet writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Context {
    /// It may hold a time of day too.
    pub(crate) date: Option<CompactString>,
    pub(crate) week: Option<CompactString>,
    pub(crate) side: Side,
    pub(crate) worksheet: Option<Arc<str>>,
}

/// The team that some rows are for, and where it played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side {
    pub(crate) team: Option<CompactString>,
    /// Whether the team came from a title, which may have named the league instead.
    pub(crate) is_titled: bool,
    pub(crate) lane: Option<u64>,
    /// Whether the lane was written for this team, and not for the one above.
    pub(crate) is_own_lane: bool,
    pub(crate) opponent: Option<CompactString>,
}

/// The columns of a grid that have no role or, for a script, all of them.
#[derive(Clone, Debug)]
pub(crate) struct Fields {
    pub(super) names: Arc<[String]>,
    /// One value for each cell that the row has, so there may be fewer values than names.
    pub(super) values: Vec<CompactString>,
}

impl Entry {
    pub(crate) fn new(line: u64, game: GameKind, scored: Scored) -> Self {
        Self {
            line,
            game,
            score: scored.score(),
            has_error: false,
            label: None,
            scored,
            fields: None,
            provenance: None,
            context: None,
            shared_row: None,
        }
    }

    fn labelled(self, label: Option<&str>) -> Self {
        Self { label: label.map(CompactString::new), ..self }
    }

    pub(crate) fn in_file(mut self, file: &Arc<LoadedFile>) -> Self {
        self.provenance.get_or_insert_default().file = Some(file.clone());
        self
    }

    /// An entry for one hand of this showdown, with the showdown's line, context and file.
    pub(crate) fn seat(&self, hand: Hand, label: Option<&str>) -> Self {
        let seat = Self { context: self.context.clone(), ..Self::new(self.line, self.game, Scored::Hand(hand)) };
        match self.file() {
            Some(file) => seat.labelled(label).in_file(file),
            None => seat.labelled(label),
        }
    }

    /// The result that its sheet claims for it, as written.
    pub(crate) fn claim(&self) -> Option<&str> {
        self.provenance.as_ref()?.claim.as_deref()
    }

    /// The file that a script loaded it from.
    pub(crate) fn file(&self) -> Option<&Arc<LoadedFile>> {
        self.provenance.as_ref()?.file.as_ref()
    }

    /// Its text without its name and claims: as written if that is in one piece, and otherwise as kata would write it.
    pub(crate) fn text(&self) -> String {
        match (self.provenance.as_ref().and_then(|provenance| provenance.text.as_ref()), &self.scored) {
            (_, Scored::Word(word)) => word.text().to_owned(),
            (Some(text), _) => text.to_string(),
            (None, Scored::Game(game)) => game.to_string(),
            (None, Scored::Hand(hand)) => hand.hole().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
            (None, Scored::Showdown(showdown)) => format!("{showdown:#}"),
            (None, Scored::Unverified(score)) => score.to_string(),
        }
    }

    pub(crate) fn worksheet(&self) -> Option<&str> {
        self.context.as_ref()?.worksheet.as_deref()
    }

    /// False for an unfinished game, and for a score with no marks or cards.
    pub(crate) fn is_complete(&self) -> bool {
        match &self.scored {
            Scored::Game(game) => game.is_complete(),
            other => !matches!(other, Scored::Unverified(_)),
        }
    }

    /// Whether an error was found in it, such as a wrong claim. It still has its true score.
    pub(crate) fn has_error(&self) -> bool {
        self.has_error
    }

    /// Its line, or its row in a workbook, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The game it belongs to.
    pub fn game(&self) -> GameKind {
        self.game
    }

    /// Its true score, whatever the sheet claims.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The name before it, or in its row.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The game, hand or word itself.
    pub fn scored(&self) -> &Scored {
        &self.scored
    }

    /// Its other columns, each with its header.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.fields.iter().flat_map(|fields| {
            fields.names.iter().zip(fields.values.iter().map(CompactString::as_str).chain(repeat("")))
        });
        pairs.map(|(name, value)| (name.as_str(), value))
    }

    pub(crate) fn context(&self) -> Option<&Context> {
        self.context.as_deref()
    }

    /// Its date as the sheet writes it, perhaps with a time of day.
    pub fn date(&self) -> Option<&str> {
        self.context.as_ref()?.date.as_deref()
    }

    /// Its week as the sheet writes it.
    pub fn week(&self) -> Option<&str> {
        self.context.as_ref()?.week.as_deref()
    }

    /// The team that it was played for.
    pub fn team(&self) -> Option<&str> {
        self.context.as_ref()?.side.team.as_deref()
    }

    /// A number that it shares with the other games of its row, if the row has several.
    pub(crate) fn shared_row(&self) -> Option<u64> {
        self.shared_row
    }

    /// The column with this header, in any case and with or without accents.
    pub(crate) fn field(&self, header: &str) -> Option<&str> {
        let matches =
            |name: &str| name.eq_ignore_ascii_case(header) || (!name.is_ascii() && plain(name) == plain(header));
        self.fields().find(|(name, _)| matches(name)).map(|(_, value)| value)
    }
}

impl Serialize for Scored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// The serialized form of a score that could not be checked.
        #[derive(Serialize)]
        struct Unverified {
            score: u64,
            unverified: bool,
        }
        match self {
            Self::Game(game) => game.serialize(serializer),
            Self::Hand(hand) => hand.serialize(serializer),
            Self::Showdown(showdown) => showdown.serialize(serializer),
            Self::Word(word) => word.serialize(serializer),
            &Self::Unverified(score) => Unverified { score, unverified: true }.serialize(serializer),
        }
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// The serialized form of an entry.
        #[derive(Serialize)]
        struct Record<'a> {
            line: u64,
            game: &'static str,
            label: Option<&'a str>,
            #[serde(flatten)]
            scored: &'a Scored,
        }
        Record { line: self.line, game: self.game.name(), label: self.label(), scored: &self.scored }
            .serialize(serializer)
    }
}
