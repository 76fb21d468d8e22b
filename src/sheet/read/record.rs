//! What reading yields. Every command starts from these.

use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

use super::columns::{Block, Columns, Group};
use super::label::SummaryKind;
use crate::diagnostic::{Finding, Problem, Severity};
use crate::letters::Table;
use crate::sheet::cell;
use crate::sheet::entry::{Context, Fields, GameKind, Scored};
use crate::sheet::error::Skip;
use crate::sheet::formats::{Section, Stored, Unit};
use crate::sheet::layout::Role;
use crate::sheet::line::Judged;
use crate::syntax::{Slice, Span};

/// One item of the reader's output.
#[derive(Debug)]
pub(crate) enum Record {
    Section(Section),
    Row(Box<Row>),
    /// A letter table, which follows its findings. `None` if they make it unusable.
    Table(Option<Table>),
    /// A finding that belongs to no row.
    Finding(Finding),
    /// Why some of the input cannot be scored.
    Unreadable(Finding),
}

/// A line or a row; or, where a row has several bowlers or nights, the part of it that is about one.
#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) holds: Holds,
    /// The row's own problems, apart from those of its games.
    pub(crate) problems: Vec<Problem>,
    /// Whether it is the first record of its row, so that each row can be counted once.
    pub(crate) is_first: bool,
    pub(crate) file: Rc<str>,
    pub(crate) unit: Rc<Unit>,
    /// `None` outside any table.
    pub(crate) columns: Option<Rc<Columns>>,
    /// For a row that was put together from several rows of a table: that table, whose headers name its cells.
    pub(super) named_by: Option<Rc<Columns>>,
    /// A name or a claim that is a formula with no value.
    pub(crate) uncomputed: Option<Span>,
    pub(crate) block: usize,
    pub(crate) group: usize,
    pub(crate) context: Option<Arc<Context>>,
}

/// What a row contains.
#[derive(Debug)]
pub(crate) enum Holds {
    Games(Games),
    /// A row of a roster, of standings or of a schedule, with the name in it.
    Listed(Option<CompactString>),
    /// A row whose games are not filled in yet, with the name in it.
    NoGames(Option<CompactString>),
    /// Figures about the rows above.
    Summary(SummaryKind, Vec<Figure>),
    /// Part of a game or of a letter table. The record for the whole follows its last part.
    Part,
    Header,
    /// Starts a block of rows, and may give their team, lane or night.
    Title,
    Skipped(Skip),
    /// No table covers it. The `Skip` says what it looks like.
    Uncovered(Skip),
    /// The layout says to skip it.
    LeftOut,
    Comment,
    /// A separator line, or other text that only the format needs.
    Markup,
}

/// A number in a row that sums up others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    /// The game column that it is in, from 0, or `None` if it covers all games.
    pub(crate) position: Option<usize>,
    pub(crate) span: Span,
}

/// The games of one row that have the same bowler and night.
#[derive(Debug)]
pub(crate) struct Games {
    pub(crate) game: GameKind,
    pub(crate) name: Option<CompactString>,
    pub(crate) slots: Vec<Slot>,
    pub(crate) fields: Option<Arc<Fields>>,
    /// Whether its row has a place for several games, so that they make a series.
    pub(crate) is_series: bool,
    /// By how many pins its own total is too high.
    pub(crate) excess: i64,
    /// By how many pins for each game its total with handicap is too high, as if its handicap were written too low.
    pub(crate) handicap_excess: i64,
}

/// One game of a row: where it is, and its result.
#[derive(Debug)]
pub(crate) struct Slot {
    /// Which game of the night it is, from 0, if the sheet says.
    pub(crate) game: Option<usize>,
    /// Which game column of its block it is in, from 0.
    pub(crate) position: Option<usize>,
    pub(crate) span: Span,
    pub(crate) judged: Judged,
    /// The score that both its row's total and its column's total need, if that differs from the written score.
    pub(crate) corrected: Option<u64>,
}

/// Whether a game was bowled, and with what score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    Bowled {
        score: u64,
        has_marks: bool,
    },
    Unbowled(cell::Unbowled),
    /// A finding says why.
    Unreadable,
}

impl Games {
    pub(crate) fn new(game: GameKind, name: Option<CompactString>, slots: Vec<Slot>) -> Self {
        Self { game, name, slots, fields: None, is_series: false, excess: 0, handicap_excess: 0 }
    }

    /// Whether it has only scores, valid or not, with no marks to check them against.
    pub(crate) fn is_on_trust(&self) -> bool {
        let is_score = |judged: &Judged| {
            judged.unbowled.is_none() && judged.scored.as_ref().is_none_or(|own| matches!(own, Scored::Unverified(_)))
        };
        self.slots.iter().all(|slot| slot.judged.span.is_some() && is_score(&slot.judged))
    }
}

impl Play {
    pub(crate) fn absence(self) -> Option<cell::Absence> {
        if let Self::Unbowled(unbowled) = self { Some(unbowled.absence) } else { None }
    }
}

impl Slot {
    /// The only game of `unit`.
    pub(crate) fn lone(judged: Judged, unit: &Unit) -> Self {
        Self { game: None, position: None, span: judged.span.unwrap_or_else(|| unit.span()), judged, corrected: None }
    }

    pub(crate) fn play(&self) -> Play {
        match (&self.judged.scored, self.judged.unbowled, self.corrected) {
            (_, Some(unbowled), _) => Play::Unbowled(unbowled),
            (.., Some(score)) => Play::Bowled { score, has_marks: false },
            (Some(scored), ..) => Play::Bowled { score: scored.score(), has_marks: matches!(scored, Scored::Game(_)) },
            (None, ..) => Play::Unreadable,
        }
    }
}

impl Row {
    pub(crate) fn new(file: &Rc<str>, unit: &Rc<Unit>, holds: Holds) -> Box<Self> {
        Box::new(Self {
            holds,
            problems: Vec::new(),
            is_first: true,
            file: file.clone(),
            unit: unit.clone(),
            columns: None,
            named_by: None,
            uncomputed: None,
            block: 0,
            group: 0,
            context: None,
        })
    }

    pub(crate) fn games(&self) -> Option<&Games> {
        if let Holds::Games(games) = &self.holds { Some(games) } else { None }
    }

    pub(crate) fn span(&self) -> Span {
        self.unit.span()
    }

    pub(crate) fn at(&self, span: Span) -> Slice<'_> {
        self.unit.text().at(span)
    }

    pub(crate) fn headers(&self) -> &[String] {
        self.columns.as_ref().or(self.named_by.as_ref()).map_or(&[], |columns| &columns.headers)
    }

    pub(crate) fn locate(&self, problem: impl Into<Problem>) -> Finding {
        self.unit.locate(problem, self.headers(), &self.file)
    }

    /// The findings for the problems of one game or row, in the order of its text.
    pub(crate) fn locate_all(&self, mut problems: Vec<Problem>) -> Vec<Finding> {
        if problems.is_empty() {
            return Vec::new();
        }
        // A fix is offered only for a single mistake, because one edit cannot repair two.
        if problems.iter().filter(|problem| problem.severity != Severity::Note).count() > 1 {
            problems.iter_mut().for_each(|problem| problem.fix = None);
        }
        problems.sort_by_key(Problem::start);
        problems.into_iter().map(self.unit.locator(self.headers(), &self.file)).collect()
    }

    /// The columns of its block, and of its group within that.
    pub(crate) fn place(&self) -> Option<(&Block, Option<&Group>)> {
        let block = &self.columns.as_ref()?.blocks[self.block];
        Some((block, block.groups.get(self.group)))
    }

    /// The column that has this role in its group, or else in its block.
    pub(crate) fn column(&self, role: Role) -> Option<usize> {
        let (block, group) = self.place()?;
        group.and_then(|group| group.column(role)).or_else(|| block.column(role))
    }

    /// Whether the layout gives its games this key, by a header or a title over their columns.
    pub(crate) fn is_bound(&self, key: crate::sheet::layout::Key) -> bool {
        self.place().and_then(|(_, group)| group?.keys.get(key)).is_some()
    }

    /// Whether a column applies to its group, and not to the whole row.
    pub(crate) fn is_own(&self, column: usize) -> bool {
        self.place().and_then(|(_, group)| group).is_some_and(|group| group.own.iter().any(|own| own.1 == column))
    }

    /// False for a line of text, even one that is read as a row.
    pub(crate) fn is_in_table(&self) -> bool {
        self.columns.as_ref().is_some_and(|columns| columns.table.is_some())
    }

    /// The cell in a column. `None` if it is empty, or a formula with no value.
    pub(crate) fn cell(&self, column: usize) -> Option<Slice<'_>> {
        Some(cell::score(self.unit.cell(column)))
            .filter(|cell| !cell.is_empty() && self.unit.stored(column) != Stored::Uncomputed)
    }

    /// The totals that cover only its own games.
    pub(crate) fn totals(&self) -> impl Iterator<Item = (Role, usize)> {
        let (block, group) = self.place().unzip();
        let own = group.flatten().into_iter().flat_map(|group| &group.own);
        let all = own.chain(block.into_iter().flat_map(|block| &block.shared));
        // If the row has only one entry, its other totals were already checked as claims of that entry.
        let has_lone_entry = block.is_some_and(|block| block.lone_entry().is_some());
        all.copied()
            .filter(move |&(role, _)| if has_lone_entry { role == Role::HandicapTotal } else { role.is_total() })
    }

    pub(crate) fn handicap_column(&self) -> Option<usize> {
        self.column(Role::Handicap).or_else(|| self.column(Role::SeriesHandicap))
    }

    /// Its label: its name or, if it has none, its first cell if that is a word.
    pub(crate) fn label(&self) -> &str {
        match (&self.columns, self.games()) {
            (Some(columns), _) => super::label::of_row(&self.unit, columns, &columns.blocks[self.block]),
            (None, Some(games)) => games.name.as_deref().unwrap_or_default(),
            (None, None) => self.unit.text().text,
        }
    }
}
