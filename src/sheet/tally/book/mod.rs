//! Books each verdict: as entries, as findings, or both.

mod entries;

use std::collections::VecDeque;
use std::rc::Rc;

use super::carry::Carry;
use super::fate::Fate;
use super::spread::OpenGames;
use super::sums::Sums;
use super::tiles::Gathered;
use crate::diagnostic::{Finding, Problem, Severity, Source};
use crate::letters::Table;
use crate::sheet::entry::{GameKind, Item};
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::Piece;
use crate::sheet::judge::{Figure, Tiles, Verdict};
use crate::sheet::layout::Plan;
use crate::sheet::likeness::is_stray_word;
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Stored, Unit};
use crate::syntax::Span;

pub(crate) struct Tally {
    file: Rc<str>,
    options: Rc<Options>,
    /// Ready to be yielded.
    pub(crate) items: VecDeque<Item>,
    plan: Rc<Plan>,
    sums: Sums,
    /// The sums of each of the tables that stand side by side.
    block_sums: Vec<Sums>,
    open_games: OpenGames,
    carry: Carry,
    tiles: Gathered,
    prose: Option<Run>,
    /// How many rows of entries there have been.
    rows: u64,
    /// Whether anything was scored or rejected.
    has_content: bool,
    has_summary: bool,
    /// Whether this table's formulas have been spoken of.
    has_uncomputed: bool,
    /// The error for the first table that was not understood, in case no other is.
    refusal: Option<Finding>,
    guessed_encoding: Option<Finding>,
}

/// Skipped lines in a row, which make one finding.
struct Run {
    first: Unit,
    span: Span,
    skip: fn(u64) -> Skip,
    lines: u64,
}

impl Tally {
    pub(crate) fn new(file: &Rc<str>, options: &Rc<Options>) -> Self {
        Self {
            file: file.clone(),
            options: options.clone(),
            items: VecDeque::new(),
            plan: Rc::new(Plan::lines(GameKind::Bowling)),
            sums: Sums::default(),
            block_sums: Vec::new(),
            open_games: OpenGames::default(),
            carry: Carry::default(),
            tiles: Gathered::default(),
            prose: None,
            rows: 0,
            has_content: false,
            has_summary: false,
            has_uncomputed: false,
            refusal: None,
            guessed_encoding: None,
        }
    }

    pub(crate) fn follow(&mut self, plan: Rc<Plan>) {
        self.end_run();
        self.close_games();
        self.plan = plan;
        self.has_uncomputed = false;
    }

    /// Books what a format yields that is no unit.
    pub(crate) fn pass(&mut self, piece: Piece) {
        match piece {
            Piece::Section(section) => {
                self.end_section();
                self.sums = Sums::default();
                self.tiles.start_page(section.name.clone());
                self.block_sums.clear();
                self.carry = Carry::in_worksheet(section.name);
            }
            Piece::Unreadable(finding) => self.reject(finding),
            Piece::Remark(finding) => self.report(finding),
            Piece::GuessedEncoding(finding) => self.guessed_encoding = Some(finding),
            Piece::Unit(_) => {}
        }
    }

    pub(crate) fn report(&mut self, finding: Finding) {
        self.end_run();
        self.items.push_back(Item::Finding(finding));
    }

    /// Books a finding that keeps some of the input from being scored.
    pub(crate) fn reject(&mut self, finding: Finding) {
        self.report(finding);
        self.sums.add_unknown();
        self.tiles.spoil();
        self.push(Item::Rejected);
    }

    fn push(&mut self, item: Item) {
        self.has_content = true;
        self.items.push_back(item);
    }

    fn remark(&mut self, unit: &Unit, problem: impl Into<Problem>) {
        self.report(unit.locate(problem, &self.plan.headers, &self.file));
    }

    fn remark_all(&mut self, unit: &Unit, problems: Vec<Problem>) {
        self.items.extend(findings(problems, unit.locator(&self.plan.headers, &self.file)));
    }

    pub(crate) fn add(&mut self, unit: &Unit, verdict: Verdict) -> Fate {
        let verdict = self.within_page(unit, verdict);
        if !matches!(
            verdict,
            Verdict::Skipped(Skip::Prose(_) | Skip::AboveHeader(_) | Skip::Title, _)
                | Verdict::Comment
                | Verdict::Markup
        ) {
            self.end_run();
        }
        if matches!(verdict, Verdict::Comment | Verdict::Skipped(..)) {
            self.tiles.add_heading(unit);
        }
        match verdict {
            Verdict::Entries(entries) => return self.add_entries(unit, entries),
            Verdict::Part(part) => return self.add_part(unit, &part),
            Verdict::Totals(figures) => return self.add_totals(unit, &figures),
            Verdict::Tiles(Tiles::Row(columns, warning)) => {
                self.remark_all(unit, warning.into_iter().map(|warning| *warning).collect());
                self.tiles.add(unit, columns, &self.plan);
                return Fate::Scored;
            }
            Verdict::Tiles(Tiles::Damaged(error))
            | Verdict::Unusable(error)
            | Verdict::Unknown { error, excuse: None } => {
                self.reject(unit.locate(*error, &[], &self.file));
                return Fate::Rejected;
            }
            Verdict::Header(remarks) => {
                self.items.extend(remarks.into_iter().map(unit.locator(&[], &self.file)).map(Item::Finding));
                return Fate::Header;
            }
            Verdict::Comment => {
                self.carry.add_title(unit.text().text);
                return Fate::Comment;
            }
            Verdict::Markup => return Fate::Markup,
            Verdict::Unknown { error, excuse: Some(excuse) } => {
                self.refusal.get_or_insert_with(|| unit.locate(*error, &[], &self.file));
                self.report(unit.locate(*excuse, &[], &self.file));
            }
            Verdict::Summary(note) => {
                self.has_summary = true;
                self.report(unit.locate(*note, &[], &self.file));
            }
            Verdict::Handicaps(figures) => {
                self.sums.add_handicaps(unit, &figures);
                self.remark(unit, Skip::Figures.at(unit.span()));
            }
            Verdict::Skipped(skip, span) => self.add_skipped(unit, skip, span),
            Verdict::InSkippedTable => {}
        }
        Fate::Skipped
    }

    /// `JS` or `220` is a mistake among entries, and prose in a page of it.
    fn within_page(&self, unit: &Unit, verdict: Verdict) -> Verdict {
        let Some(run) = self.prose.as_ref().filter(|_| unit.shape == Shape::Line) else { return verdict };
        let is_rejected = matches!(verdict, Verdict::Entries(_)) && verdict.score().is_none();
        if is_rejected && is_stray_word(unit.text().trim().text, run.lines) {
            return Verdict::Skipped(Skip::Prose(1), unit.span());
        }
        verdict
    }

    /// Books one block's part of a row, by that block's plan and sums.
    pub(crate) fn add_in_block(&mut self, index: usize, plan: Rc<Plan>, part: &Unit, verdict: Verdict) -> Fate {
        if self.block_sums.len() <= index {
            self.block_sums.resize_with(index + 1, Sums::default);
        }
        let whole = std::mem::replace(&mut self.plan, plan);
        std::mem::swap(&mut self.sums, &mut self.block_sums[index]);
        let fate = self.add(part, verdict);
        std::mem::swap(&mut self.sums, &mut self.block_sums[index]);
        self.plan = whole;
        fate
    }

    fn add_skipped(&mut self, unit: &Unit, skip: Skip, span: Span) {
        let plan = self.plan.clone();
        match (&skip, plan.layout().filter(|_| unit.shape != Shape::Line)) {
            (Skip::NothingToScore, Some(layout)) => self.carry.add_row(unit, layout),
            (Skip::Title | Skip::AboveHeader(_), _) => self.carry.add_title(unit.text().text),
            _ => {}
        }
        match (skip, &mut self.prose) {
            (Skip::Prose(_) | Skip::AboveHeader(_) | Skip::Title, Some(run)) => run.lines += 1,
            (Skip::Prose(_), None) => self.prose = Some(Run { first: unit.clone(), span, skip: Skip::Prose, lines: 1 }),
            (Skip::AboveHeader(_), None) => {
                self.prose = Some(Run { first: unit.clone(), span, skip: Skip::AboveHeader, lines: 1 })
            }
            (skip, _) => self.remark(unit, self.weighed(skip, span)),
        }
    }

    /// Above the first entry, what is skipped is likely a title. Below it, it is as likely an entry gone wrong.
    fn weighed(&self, skip: Skip, span: Span) -> Problem {
        let is_among_entries = matches!(skip, Skip::Prose(_) | Skip::NothingToScore) && self.has_content;
        let problem = skip.at(span);
        if is_among_entries { problem.with_severity(Severity::Warning) } else { problem }
    }

    fn end_run(&mut self) {
        if let Some(Run { first, span, skip, lines }) = self.prose.take() {
            self.remark(&first, self.weighed(skip(lines), span));
        }
    }

    fn add_totals(&mut self, unit: &Unit, figures: &[Figure]) -> Fate {
        self.close_games();
        if !self.has_content {
            self.remark(unit, Skip::EarlyTotal.at(unit.span()));
            return Fate::Skipped;
        }
        let uncomputed: Vec<_> = unit
            .filled()
            .filter(|&(column, _)| unit.stored(column) == Stored::Uncomputed)
            .map(|(_, cell)| cell.span())
            .collect();
        let is_computed = |figure: &Figure| !uncomputed.iter().any(|cell| cell.contains(figure.span));
        let (computed, others): (Vec<_>, Vec<_>) = figures.iter().copied().partition(is_computed);
        self.add_uncomputed(unit, others.first().map(|figure| figure.span));
        let problems = self.sums.check(unit, &computed);
        self.remark_all(unit, problems);
        Fate::Checked
    }

    /// One warning does for all the claims and names of a table whose formulas have no values.
    fn add_uncomputed(&mut self, unit: &Unit, span: Option<Span>) {
        if let Some(span) = span.filter(|_| !self.has_uncomputed) {
            self.has_uncomputed = true;
            self.remark(unit, Problem::from(SheetError::NoStoredValue { span }).with_severity(Severity::Warning));
        }
    }

    /// Books a table once its findings are out. With no table and no error, it had no tiles at all.
    pub(crate) fn add_table(&mut self, table: Option<Table>, has_error: bool) {
        match table {
            Some(table) => self.push(Item::Table(table)),
            None if has_error => self.push(Item::Rejected),
            None => {}
        }
    }

    fn end_section(&mut self) {
        self.end_run();
        self.close_games();
        if let Some(warning) =
            self.guessed_encoding.take_if(|_| matches!(self.plan.game, GameKind::Table | GameKind::Words))
        {
            self.report(warning);
        }
    }

    fn add_tiles(&mut self) {
        let tiles = std::mem::take(&mut self.tiles);
        if let Some(evaluation) = tiles.read(self.options.table_request()) {
            let has_error = evaluation.problems.iter().any(Problem::is_error);
            self.items.extend(evaluation.problems.into_iter().map(tiles.locator(&self.file)).map(Item::Finding));
            self.add_table(evaluation.table, has_error);
        }
    }

    /// Books what is left at the end of the input.
    pub(crate) fn finish(&mut self) {
        self.end_section();
        self.add_tiles();
        match self.refusal.take() {
            _ if self.has_content => {}
            Some(refusal) => self.reject(refusal),
            None if self.has_summary => {}
            None => self.report(Source::whole_input(&self.file, SheetError::Empty { file: self.file.to_string() })),
        }
    }
}

/// The problems of one entry or row, in the order of its text.
fn findings(mut problems: Vec<Problem>, locate: impl Fn(Problem) -> Finding) -> impl Iterator<Item = Item> {
    // No one edit repairs two mistakes.
    if problems.iter().filter(|problem| problem.severity != Severity::Note).count() > 1 {
        problems.iter_mut().for_each(|problem| problem.fix = None);
    }
    problems.sort_by_key(Problem::start);
    problems.into_iter().map(locate).map(Item::Finding)
}
