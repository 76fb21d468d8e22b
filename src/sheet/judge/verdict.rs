//! What a unit comes to. Every case is either scored, checked, or skipped aloud.

use compact_str::CompactString;

use super::summary::Naming;
use crate::diagnostic::Problem;
use crate::letters;
use crate::sheet::absence::{Absence, Unbowled};
use crate::sheet::entry::{GameKind, Scored};
use crate::sheet::error::Skip;
use crate::sheet::layout::TileColumns;
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub(crate) enum Verdict {
    Entries(Entries),
    /// Part of a game that is spread over rows, which is judged when all are there.
    Part(GamePart),
    /// A row of a letter table, which is read when all are there.
    Tiles(Tiles),
    /// A whole letter table, with what is wrong with it or with its answer.
    Conversion(Box<letters::Evaluation>),
    /// Claims about the sums of the entries above.
    Totals(Vec<Figure>),
    /// What a total below may add to those sums.
    Handicaps(Vec<Figure>),
    /// What a team is said to have won.
    Points(Vec<Figure>),
    /// A row of a roster.
    Member,
    /// A title that gives the team or the lane of the rows below, or their night.
    Heading,
    Header(Vec<Problem>),
    /// The header of a table that is plainly meant to be scored, and why it cannot be.
    Unusable(Box<Problem>),
    /// The header of a table that is not understood. With an `excuse`, the error is for an input with nothing else.
    Unknown {
        error: Box<Problem>,
        excuse: Option<Box<Problem>>,
    },
    /// The header of a table of standings, highs or money.
    Summary(Box<Problem>),
    /// The finding is at the table's header.
    InSkippedTable,
    Skipped(Skip, Span),
    Comment,
    /// A rule, or what only the format needs.
    Markup,
}

#[derive(Clone, Debug)]
pub(crate) struct Entries {
    pub(crate) game: GameKind,
    pub(crate) label: Option<CompactString>,
    /// The date or the time that stood before a line.
    pub(crate) stamp: Option<Span>,
    pub(crate) list: Vec<Judged>,
    /// Problems of the row, and not of one entry.
    pub(crate) problems: Vec<Problem>,
    /// If all are scores on trust, the row may yet turn out to be a total, with these figures.
    pub(crate) figures: Vec<Figure>,
    pub(crate) naming: Naming,
    /// Whether it has a place for several games, so that they make a series.
    pub(crate) shares_row: bool,
    pub(crate) handicap: Option<Span>,
    /// By how many pins its own total is too high, and its handicap too low for its total with handicap.
    pub(crate) excess: Excess,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Excess {
    pub(crate) total: i64,
    pub(crate) handicap: i64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Judged {
    /// `None` if it cannot be scored, or was not bowled.
    pub(crate) scored: Option<Scored>,
    /// What that comes to, which is asked for many times.
    pub(super) score: Option<u64>,
    pub(crate) unbowled: Option<Unbowled>,
    /// The score, where it stands alone or in place of a game.
    pub(crate) span: Option<Span>,
    pub(crate) problems: Vec<Problem>,
    /// The score as the sheet has it, so that a total built on a wrong one is not a second mistake.
    pub(crate) claimed: Option<u64>,
    /// Its main claim.
    pub(crate) claim: Option<Span>,
    /// Whether the sheet says that it is illegal, and it is. Its problems are then no mistakes of the sheet.
    pub(crate) is_illegal_as_claimed: bool,
    /// Whether it has all its balls or cards.
    pub(crate) is_complete: bool,
    /// The label that a showdown has inside it.
    pub(crate) label: Option<Span>,
    /// Which of its row's game columns it is in, from 0.
    pub(crate) game_column: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct GamePart {
    pub(crate) name: Option<CompactString>,
    /// The game's number as it is written, if it is.
    pub(crate) game: CompactString,
    pub(crate) frame: Option<usize>,
    pub(crate) balls: Vec<Span>,
    pub(crate) total: Option<Span>,
}

/// A number in a row that sums up others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    /// The game column that it stands in, from 0, or `None` if it is about all.
    pub(crate) game_column: Option<usize>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Tiles {
    /// With a warning, if it has cells past the header.
    Row(TileColumns, Option<Box<Problem>>),
    /// The table would be short of this row's tiles.
    Damaged(Box<Problem>),
}

impl Judged {
    pub(super) fn new(scored: Option<Scored>, problems: Vec<Problem>) -> Self {
        Self { score: scored.as_ref().map(Scored::score), scored, problems, ..Self::default() }
    }

    pub(super) fn rejected(problems: Vec<Problem>) -> Self {
        Self { problems, ..Self::default() }
    }

    pub(crate) fn score(&self) -> Option<u64> {
        self.score
    }

    pub(super) fn unbowled(unbowled: Unbowled, span: Span) -> Self {
        Self { unbowled: Some(unbowled), span: Some(span), ..Self::default() }
    }

    /// The same score, in a row that says that it was not bowled. Marks prove that it was.
    pub(super) fn not_bowled(self, absence: Absence) -> Self {
        let score = match (&self.scored, self.unbowled) {
            (Some(Scored::Unverified(score)), _) => Some(*score).filter(|&score| score > 0),
            (None, Some(unbowled)) => unbowled.score,
            _ => return self,
        };
        Self { scored: None, score: None, unbowled: Some(Unbowled { absence, score }), problems: Vec::new(), ..self }
    }

    /// What it adds to its team's sums, if the sheet says.
    pub(crate) fn pins(&self) -> Option<u64> {
        self.score().or_else(|| self.unbowled?.score)
    }

    /// Forgets what is wrong with its claims. A score with nothing behind it is more than a claim, and must be sound.
    pub(crate) fn leave_claims(&mut self) {
        if self.scored.as_ref().is_some_and(|scored| !matches!(scored, Scored::Unverified(_))) {
            self.problems
                .retain(|problem| !matches!(&*problem.code, "sheet::wrong_claim" | "bowling::wrong_running_total"));
        }
    }

    pub(crate) fn is_rejected(&self) -> bool {
        self.scored.is_none() && self.unbowled.is_none()
    }

    pub(crate) fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_error()).count()
    }
}

impl Entries {
    #[inline]
    pub(super) fn new(game: GameKind, label: Option<&str>) -> Self {
        let label = label.map(CompactString::new);
        Self {
            game,
            label,
            stamp: None,
            list: Vec::new(),
            problems: Vec::new(),
            figures: Vec::new(),
            naming: Naming::Plain,
            shares_row: false,
            handicap: None,
            excess: Excess::default(),
        }
    }

    #[inline(always)]
    pub(super) fn one(game: GameKind, label: Option<&str>, judged: Judged) -> Self {
        Self { list: vec![judged], ..Self::new(game, label) }
    }

    /// The sum of their scores, if there are some and none is rejected.
    pub(crate) fn score(&self) -> Option<u64> {
        let bowled = self.list.iter().filter(|judged| judged.unbowled.is_none());
        bowled.map(Judged::score).sum::<Option<u64>>().filter(|_| !self.list.is_empty())
    }
}

impl Verdict {
    /// The sum of its scores, if all of it could be scored.
    pub(crate) fn score(&self) -> Option<u64> {
        if let Self::Entries(entries) = self { entries.score() } else { None }
    }

    /// Whether it is scored from all its balls, cards or letters.
    pub(crate) fn is_whole_entry(&self) -> bool {
        let is_whole = |judged: &Judged| judged.is_complete && judged.scored.is_some();
        matches!(self, Self::Entries(entries) if entries.list.iter().any(is_whole))
    }
}
