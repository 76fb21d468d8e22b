//! A sheet as a league reads it: row by row, with the games that were not bowled and the figures beside them.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

use super::absence::{Absence, Unbowled};
use super::cell;
use super::entry::{Context, Side};
use super::layout::{Layout, Night, Plan, Totalling};
use super::reader::Reader;
use super::tally::Summary;
use super::unit::{Stored, Unit};
use crate::diagnostic::{Finding, Problem};
use crate::syntax::{Slice, Span};

#[derive(Debug)]
pub(crate) enum Record {
    Row(Box<Row>),
    /// One that belongs to no row.
    Finding(Finding),
}

/// A row or, where nights go across the page, one night of it.
#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) holds: Holds,
    /// What any command would say of it.
    pub(crate) findings: Vec<Finding>,
    pub(super) origin: Rc<Origin>,
    pub(super) context: Option<Arc<Context>>,
    pub(super) night: Option<Night>,
    /// Where its findings stand among the items, until they are moved here.
    pub(super) items: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Origin {
    pub(super) file: Rc<str>,
    pub(super) plan: Rc<Plan>,
    pub(super) unit: Unit,
}

#[derive(Debug)]
pub(crate) enum Holds {
    Games(Games),
    /// A name on a roster.
    Member(CompactString),
    /// Figures about the team above, each with its game, from 0, unless it is about all.
    Summary(Summary, Vec<(Option<usize>, Span)>),
}

#[derive(Debug)]
pub(crate) struct Games {
    pub(crate) name: Option<CompactString>,
    pub(crate) slots: Vec<Slot>,
    pub(super) handicap: Option<Span>,
    /// By how many pins the row's own total is too high.
    pub(crate) excess: i64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// Which game of the night it is, from 0, if the sheet says.
    pub(crate) game: Option<usize>,
    pub(crate) play: Play,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    Bowled {
        score: u64,
        has_marks: bool,
    },
    Unbowled(Unbowled),
    /// A finding says why.
    Unreadable,
}

impl Play {
    pub(crate) fn absence(self) -> Option<Absence> {
        if let Self::Unbowled(unbowled) = self { Some(unbowled.absence) } else { None }
    }
}

impl Reader<'_> {
    /// Reads to the end. The options must be for a league.
    pub(crate) fn into_ledger(mut self) -> Vec<Record> {
        self.tally.keep_ledger();
        while self.advance(&mut ()) {}
        self.tally.into_ledger()
    }
}

impl Row {
    pub(crate) fn file(&self) -> &Rc<str> {
        &self.origin.file
    }

    pub(crate) fn worksheet(&self) -> Option<&str> {
        self.origin.unit.worksheet.as_deref()
    }

    pub(crate) fn line(&self) -> u64 {
        self.origin.unit.line
    }

    pub(crate) fn span(&self) -> Span {
        self.origin.unit.span()
    }

    pub(crate) fn at(&self, span: Span) -> Slice<'_> {
        self.origin.unit.text().at(span)
    }

    pub(crate) fn locate(&self, problem: impl Into<Problem>) -> Finding {
        self.origin.unit.locate(problem, &self.origin.plan.headers, &self.origin.file)
    }

    pub(crate) fn week(&self) -> Option<&str> {
        self.context.as_ref()?.week.as_deref()
    }

    pub(crate) fn date(&self) -> Option<&str> {
        self.context.as_ref()?.date.as_deref()
    }

    /// Whether its date is its own, where its week is only a title's.
    pub(crate) fn goes_by_date(&self) -> bool {
        match &self.night {
            Some(night) => matches!(night, Night::Date(_)),
            None => self.layout().is_some_and(|layout| layout.date.is_some() && layout.week.is_none()),
        }
    }

    pub(crate) fn side(&self) -> Option<&Side> {
        Some(&self.context.as_ref()?.side)
    }

    fn layout(&self) -> Option<&Layout> {
        self.origin.plan.layout()
    }

    fn cell(&self, column: impl FnOnce(&Layout) -> Option<usize>) -> Option<Slice<'_>> {
        let unit = &self.origin.unit;
        let column = column(self.layout()?).filter(|&column| unit.stored(column) != Stored::Uncomputed)?;
        Some(cell::score(unit.cell(column))).filter(|cell| !cell.is_empty())
    }

    /// The name, or else all of the row.
    pub(crate) fn name_span(&self) -> Span {
        self.cell(|layout| layout.name.first().copied()).map_or(self.span(), Slice::span)
    }

    pub(crate) fn status(&self) -> Option<&str> {
        Some(self.cell(|layout| layout.league.status)?.text)
    }

    pub(crate) fn entering_average(&self) -> Option<Slice<'_>> {
        self.cell(|layout| layout.league.entering_average)
    }

    /// Beside several nights, one average is the season's.
    pub(crate) fn average(&self) -> Option<Slice<'_>> {
        self.cell(|layout| layout.league.average).filter(|_| self.night.is_none())
    }

    pub(crate) fn handicap(&self) -> Option<Slice<'_>> {
        match (&self.night, &self.holds) {
            (Some(night), _) => self.cell(|layout| layout.night_handicaps.get(night).copied()),
            (None, Holds::Games(games)) => games.handicap.map(|span| self.at(span)),
            _ => None,
        }
    }

    /// Whether its totals show that its handicap is for the whole series.
    pub(crate) fn has_series_handicap(&self) -> bool {
        let is_once =
            |layout: &Layout| layout.columns.iter().any(|column| column.totalling == Some(Totalling::HandicapOnce));
        self.layout().is_some_and(is_once)
    }

    pub(crate) fn points(&self) -> Option<Slice<'_>> {
        self.cell(|layout| layout.league.points).filter(|_| self.night.is_none())
    }
}
