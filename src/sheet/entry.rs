use std::fmt::{self, Display};
use std::iter::repeat;
use std::sync::Arc;

use compact_str::CompactString;

use crate::bowling::Game;
use crate::diagnostic::Finding;
use crate::letters::{Table, Word};
use crate::poker::{Hand, Showdown};
#[cfg(feature = "frontend")]
use crate::syntax::tokens::plain;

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

    pub(crate) fn name(self) -> &'static str {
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
    #[inline(always)]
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
    /// If it is one of a row's several game columns, a number that only that row of its input has.
    #[cfg_attr(not(feature = "frontend"), expect(dead_code, reason = "only standings ask"))]
    pub(super) shared_row: Option<u64>,
}

/// What only scripts ask of an entry. It is boxed, so that other entries stay small.
#[derive(Clone, Debug, Default)]
pub(super) struct Provenance {
    claim: Option<CompactString>,
    file: Option<Arc<str>>,
}

impl Provenance {
    pub(super) fn of_claim(claim: &str) -> Box<Self> {
        Box::new(Self { claim: Some(claim.into()), file: None })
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
    /// Whether a title gave the team, and so may have named the league instead.
    pub(crate) is_titled: bool,
    pub(crate) lane: Option<u64>,
    /// Whether the lane was written for this team, and not for the one above.
    pub(crate) is_own_lane: bool,
    pub(crate) opponent: Option<CompactString>,
}

/// The columns of a grid that have no role.
#[derive(Clone, Debug)]
pub(crate) struct Fields {
    pub(super) names: Arc<[String]>,
    /// As many as the row has.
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

    pub(crate) fn in_file(mut self, file: &Arc<str>) -> Self {
        self.provenance.get_or_insert_default().file = Some(file.clone());
        self
    }

    /// A hand of this showdown, which stands where the showdown does.
    pub(crate) fn seat(&self, hand: Hand, label: Option<&str>) -> Self {
        let seat = Self { context: self.context.clone(), ..Self::new(self.line, self.game, Scored::Hand(hand)) };
        match self.provenance.as_ref().and_then(|provenance| provenance.file.as_ref()) {
            Some(file) => seat.labelled(label).in_file(file),
            None => seat.labelled(label),
        }
    }

    /// What its sheet says that it comes to, as written.
    pub(crate) fn claim(&self) -> Option<&str> {
        self.provenance.as_ref()?.claim.as_deref()
    }

    /// The file that a script loaded it from.
    pub(crate) fn file(&self) -> Option<&str> {
        self.provenance.as_ref()?.file.as_deref()
    }

    pub(crate) fn worksheet(&self) -> Option<&str> {
        self.context.as_ref()?.worksheet.as_deref()
    }

    /// False for an unfinished game, and for a score with nothing behind it.
    pub(crate) fn is_complete(&self) -> bool {
        match &self.scored {
            Scored::Game(game) => game.is_complete(),
            other => !matches!(other, Scored::Unverified(_)),
        }
    }

    /// Whether an error was found in it, such as a wrong claim, though it has a true score.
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
}

/// What standings ask of an entry.
#[cfg(feature = "frontend")]
impl Entry {
    pub(crate) fn context(&self) -> Option<&Context> {
        self.context.as_deref()
    }

    /// Its date as written, perhaps with a time of day.
    pub(crate) fn date(&self) -> Option<&str> {
        self.context.as_ref()?.date.as_deref()
    }

    pub(crate) fn week(&self) -> Option<&str> {
        self.context.as_ref()?.week.as_deref()
    }

    pub(crate) fn team(&self) -> Option<&str> {
        self.context.as_ref()?.side.team.as_deref()
    }

    /// What it has in common with the other games of its row, if that has several.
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
