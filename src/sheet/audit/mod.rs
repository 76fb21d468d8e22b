//! Checks the totals in the records, and reports the rows that were not scored.
//!
//! Each mistake gets one finding. If a row's total and a column's total are wrong by the same number of pins, the
//! finding is at the cell where they cross.

mod empty_rows;
mod row_totals;
mod running;
mod skips;
mod sum;
mod sums;

use std::collections::VecDeque;
use std::rc::Rc;

use self::empty_rows::EmptyRows;
use self::skips::Skips;
pub(super) use self::sum::{Sum, Totalling, is_typo};
use self::sums::Mismatch;
pub(super) use self::sums::Sums;
use super::cell::HandicapInTotal;
use super::error::{SheetError, Skip};
use super::formats::Stored;
use super::layout::{Key, Role};
use super::line::Judged;
use super::options::Options;
use super::read::{Figure, Holds, Record, Row, RowsHold, Slot, SummaryKind};
use crate::bowling;
use crate::diagnostic::{Problem, Severity};
use crate::syntax::Span;

/// No team has this many records. After this many, the audit stops waiting for the team's total.
const MOST_HELD: usize = 100;

/// Checks the totals in a stream of records, and passes the records on with their findings.
pub(super) struct Audit {
    options: Rc<Options>,
    /// One for each of the tables that stand side by side.
    sums: Vec<Sums>,
    /// The checked records. They are held back while `rows_with_wrong_totals` is not empty.
    records: VecDeque<Record>,
    /// The indexes in `records` of the rows whose total is not the sum of their games. The team's totals may show why.
    rows_with_wrong_totals: Vec<usize>,
    /// A team's row of totals, held back because more of that team's rows may follow.
    held_team_totals: Option<Box<Row>>,
    skips: Skips,
    empty_rows: EmptyRows,
    /// Whether anything was scored or rejected.
    pub(super) has_content: bool,
    /// Whether there was a roster, a future night, or a table that a proposal skips with a finding.
    pub(super) has_other_rows: bool,
    /// Whether this worksheet's formulas with no values have been reported.
    has_uncomputed: bool,
}

impl Audit {
    /// `is_saved` says whether the user saved the layout. If so, what it skips is not reported.
    pub(super) fn new(options: &Rc<Options>, is_saved: bool) -> Self {
        Self {
            options: options.clone(),
            sums: Vec::new(),
            records: VecDeque::new(),
            rows_with_wrong_totals: Vec::new(),
            held_team_totals: None,
            skips: Skips::new(options, is_saved),
            empty_rows: EmptyRows::new(options.is_for_league),
            has_content: false,
            has_other_rows: false,
            has_uncomputed: false,
        }
    }

    pub(super) fn take(&mut self) -> Option<Record> {
        if self.rows_with_wrong_totals.is_empty() { self.records.pop_front() } else { None }
    }

    /// The sums of the rows above, in one block.
    pub(super) fn sums(&self, block: usize) -> Option<&Sums> {
        self.sums.get(block)
    }

    fn sums_of(&mut self, block: usize) -> &mut Sums {
        self.sums.resize_with(self.sums.len().max(block + 1), Sums::default);
        &mut self.sums[block]
    }

    /// Takes all the records of one row.
    pub(super) fn add(&mut self, records: &mut Vec<Record>) {
        row_totals::check(records);
        for record in records.drain(..) {
            let is_of_team = |totals: &Row, row: &Row| row.games().is_some() && row.context == totals.context;
            if let Some(totals) =
                self.held_team_totals.take_if(|totals| !matches!(&record, Record::Row(row) if is_of_team(totals, row)))
            {
                self.add_summary(totals);
            }
            if self.rows_with_wrong_totals.first().is_some_and(|&first| self.records.len() > first + MOST_HELD) {
                self.rows_with_wrong_totals.clear();
            }
            match record {
                Record::Row(row) => self.add_row(row),
                other => self.add_other(other),
            }
        }
    }

    pub(super) fn finish(&mut self) {
        if let Some(totals) = self.held_team_totals.take() {
            self.add_summary(totals);
        }
        self.rows_with_wrong_totals.clear();
        self.skips.end_run(self.has_content, &mut self.records);
    }

    fn add_other(&mut self, record: Record) {
        self.skips.end_run(self.has_content, &mut self.records);
        match record {
            Record::Section(_) => {
                self.rows_with_wrong_totals.clear();
                self.sums.clear();
                self.empty_rows.start_block();
                self.has_uncomputed = false;
            }
            Record::Unreadable(_) => self.sums_of(0).add_unknown(),
            _ => {}
        }
        self.has_content |= matches!(record, Record::Unreadable(_) | Record::Table(_));
        self.records.push_back(record);
    }

    fn add_row(&mut self, mut row: Box<Row>) {
        if matches!(row.holds, Holds::Header | Holds::Title) {
            self.rows_with_wrong_totals.clear();
            self.sums.iter_mut().for_each(Sums::start_block);
            self.empty_rows.start_block();
        }
        self.skips.add(&mut row, self.has_content, &mut self.records);
        self.empty_rows.add(&mut row, &mut self.records);
        let uncomputed = row.uncomputed;
        self.add_uncomputed(&mut row, uncomputed);
        match &row.holds {
            Holds::Games(games) => {
                self.has_content |= !games.slots.is_empty();
                let handicap = row_totals::handicap_of(&row);
                self.sums_of(row.block).add(games, handicap);
                if games.excess != 0 && row.problems.len() == 1 {
                    self.rows_with_wrong_totals.push(self.records.len());
                }
            }
            Holds::Summary(SummaryKind::Totals, _) if names_team(&row) => return self.held_team_totals = Some(row),
            Holds::Summary(..) => return self.add_summary(row),
            Holds::Part => {
                self.has_content |= row.columns.as_ref().is_none_or(|columns| columns.rows != RowsHold::Tiles)
            }
            Holds::NoGames(_) => self.has_other_rows = true,
            // If a saved layout reads only names and teams, it may have left out the scores by mistake.
            Holds::Listed(_) => {
                let has_facts = || row.columns.iter().flat_map(|columns| &columns.uses).any(|own| own.role.is_fact());
                self.has_other_rows |= !self.skips.is_saved || self.options.is_for_league || has_facts();
            }
            Holds::LeftOut => self.has_other_rows |= !self.skips.is_saved,
            _ => {}
        }
        self.records.push_back(Record::Row(row));
    }

    fn add_summary(&mut self, mut row: Box<Row>) {
        let Holds::Summary(summary, figures) = std::mem::replace(&mut row.holds, Holds::Markup) else { return };
        if self.empty_rows.is_sum_of_nothing(row.block) {
            self.sums_of(row.block).start_block();
            return self.records.push_back(Record::Row(row));
        }
        let cells = row.unit.filled().filter(|&(column, _)| row.unit.stored(column) == Stored::Uncomputed);
        let uncomputed: Vec<_> = cells.map(|(_, cell)| cell.span()).collect();
        let (lost, figures): (Vec<_>, Vec<_>) =
            figures.into_iter().partition(|figure| uncomputed.iter().any(|cell| cell.contains(figure.span)));
        self.add_uncomputed(&mut row, lost.first().map(|figure| figure.span));
        let is_one_night = row.place().is_none_or(|(block, _)| !block.has_nights());
        let checked = match summary {
            SummaryKind::Points if self.options.is_for_league && is_one_night => Ok(summary),
            SummaryKind::Points => Err(Skip::Points),
            SummaryKind::Handicaps => Ok(self.check_handicaps(&mut row, &figures)),
            _ if !self.has_content => Err(Skip::EarlyTotal),
            _ => self.check_totals(&mut row, &figures),
        };
        row.holds = match checked {
            // A league cannot check figures that cover several nights, so they are dropped.
            Ok(summary) => Holds::Summary(summary, if is_one_night { figures } else { Vec::new() }),
            Err(skip) => {
                row.problems.push(skip.clone().at(row.span()));
                Holds::Skipped(skip)
            }
        };
        self.records.push_back(Record::Row(row));
    }

    fn check_handicaps(&mut self, row: &mut Row, figures: &[Figure]) -> SummaryKind {
        row.problems.extend(self.sums_of(row.block).check_handicaps(&row.unit, figures));
        SummaryKind::Handicaps
    }

    fn check_totals(&mut self, row: &mut Row, figures: &[Figure]) -> Result<SummaryKind, Skip> {
        let inclusion = HandicapInTotal::of(row.label());
        let sums = self.sums_of(row.block);
        if inclusion == HandicapInTotal::With && sums.are_handicaps(&row.unit, figures) {
            return Ok(self.check_handicaps(row, figures));
        }
        if inclusion == HandicapInTotal::With && !sums.knows_handicap() {
            return Err(Skip::Figures);
        }
        let summary = if sums.has_unknown() { SummaryKind::UncheckedTotals } else { SummaryKind::Totals };
        let beside = row.column(Role::HandicapTotal).and_then(|column| row.cell(column));
        let mut mismatches = sums.check(&row.unit, figures, inclusion, beside);
        mismatches.retain(|mismatch| !self.move_finding_to_game(mismatch, row.block));
        let records = &self.records;
        self.rows_with_wrong_totals.retain(|&at| !matches!(&records[at], Record::Row(own) if own.block == row.block));
        // One missing bowler or handicap makes every figure wrong, so only the first is reported.
        if mismatches.len() >= figures.iter().filter(|figure| figure.position.is_some()).count().max(3) {
            mismatches.truncate(1);
        }
        row.problems.extend(mismatches.into_iter().map(|mismatch| mismatch.problem));
        Ok(summary)
    }

    /// Warns once for each worksheet about claims and names that are formulas with no values.
    fn add_uncomputed(&mut self, row: &mut Row, span: Option<Span>) {
        if let Some(span) = span.filter(|_| !self.has_uncomputed) {
            self.has_uncomputed = true;
            let problem = Problem::from(SheetError::NoStoredValue { span }).with_severity(Severity::Warning);
            self.records.push_back(Record::Finding(row.locate(problem)));
        }
    }

    /// If a row is wrong by as many pins as this column, moves its finding to the game where they cross.
    fn move_finding_to_game(&mut self, mismatch: &Mismatch, block: usize) -> bool {
        let (records, rules) = (&mut self.records, self.options.rules);
        let found = self.rows_with_wrong_totals.iter().position(|&at| match &mut records[at] {
            Record::Row(row) => row.block == block && correct_game(row, mismatch, rules).is_some(),
            _ => false,
        });
        found.map(|index| self.rows_with_wrong_totals.remove(index)).is_some()
    }
}

/// Whether a row of totals has its team's name. If so, it may be anywhere among that team's rows.
fn names_team(row: &Row) -> bool {
    let team = row.column(Role::Key(Key::Team)).and_then(|column| row.cell(column));
    team.is_some_and(|team| team.text != row.label())
}

/// Corrects the row's game in the mismatched column. `None` if the game has marks, or no possible score fits both
/// totals.
fn correct_game(row: &mut Row, mismatch: &Mismatch, rules: bowling::Rules) -> Option<()> {
    let position = Some(mismatch.position?);
    let group = row.place()?.1?;
    let (index, game) = group.games.iter().enumerate().find(|(_, game)| game.position == position)?;
    let cell = row.unit.cell(*game.scores.first()?).span();
    let Holds::Games(games) = &mut row.holds else { return None };
    let place = games.slots.iter().position(|slot| slot.position == position);
    let written = place.map_or(Some(0), |at| games.slots[at].judged.span.and(games.slots[at].judged.pins()))?;
    let needed = written.checked_add_signed(games.excess).filter(|&needed| bowling::is_possible_score(needed, rules));
    let needed = needed.filter(|_| games.excess == mismatch.excess)?;
    let row_sum = games.slots.iter().filter_map(|slot| slot.judged.pins()).sum();
    // Later averages may have been calculated from the game as it is written.
    games.excess = -games.excess;
    match place {
        Some(at) => games.slots[at].corrected = Some(needed),
        None => {
            let empty =
                Slot { game: Some(index), position, span: cell, judged: Judged::default(), corrected: Some(needed) };
            games.slots.push(empty);
        }
    }
    row.problems =
        vec![SheetError::WrongGame { written, needed, row_sum, column_sum: mismatch.sum, span: cell }.into()];
    Some(())
}
