//! Books each verdict: as entries, as findings, or both.

mod clerk;
mod entries;
#[cfg(feature = "frontend")]
mod ledger;
mod totals;

use std::collections::VecDeque;
use std::rc::Rc;

use self::clerk::Clerk;
pub(crate) use self::clerk::Summary;
use self::totals::{MOST_HELD, Suspect};
use super::carry::{Carry, Own};
use super::fate::Fate;
use super::spread::OpenGames;
use super::sums::Sums;
use super::tiles::Gathered;
use crate::diagnostic::{Finding, Problem, Severity, Source};
use crate::letters::Table;
use crate::sheet::entry::{GameKind, Item};
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::Piece;
use crate::sheet::heading::Heading;
use crate::sheet::judge::{Tiles, Verdict};
use crate::sheet::layout::{Plan, Rows};
use crate::sheet::likeness::is_stray_word;
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Unit};
use crate::syntax::Span;

pub(crate) struct Tally {
    file: Rc<str>,
    options: Rc<Options>,
    /// Ready to be yielded, unless there are suspects.
    items: VecDeque<Item>,
    suspects: Vec<Suspect>,
    clerk: Option<Box<dyn Clerk>>,
    plan: Rc<Plan>,
    sums: Sums,
    /// What each of the tables that stand side by side has of its own.
    blocks: Vec<(Sums, Own)>,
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
            suspects: Vec::new(),
            clerk: None,
            plan: Rc::new(Plan::lines(GameKind::Bowling)),
            sums: Sums::default(),
            blocks: Vec::new(),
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

    pub(crate) fn has_item(&self) -> bool {
        self.suspects.is_empty() && !self.items.is_empty()
    }

    pub(crate) fn next_item(&mut self) -> Option<Item> {
        if self.has_item() { self.items.pop_front() } else { None }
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
                self.blocks.clear();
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

    #[inline(always)]
    fn push(&mut self, item: Item) {
        self.has_content = true;
        self.items.push_back(item);
    }

    fn remark(&mut self, unit: &Unit, problem: impl Into<Problem>) {
        self.report(unit.locate(problem, &self.plan.headers, &self.file));
    }

    fn remark_all(&mut self, unit: &Unit, problems: Vec<Problem>) {
        let (plan, file) = (self.plan.clone(), self.file.clone());
        self.add_findings(problems, unit.locator(&plan.headers, &file));
    }

    /// Books the problems of one entry or row, in the order of its text.
    #[inline]
    fn add_findings(&mut self, mut problems: Vec<Problem>, locate: impl Fn(Problem) -> Finding) {
        if problems.is_empty() {
            return;
        }
        // No one edit repairs two mistakes.
        if problems.iter().filter(|problem| problem.severity != Severity::Note).count() > 1 {
            problems.iter_mut().for_each(|problem| problem.fix = None);
        }
        problems.sort_by_key(Problem::start);
        self.items.extend(problems.into_iter().map(locate).map(Item::Finding));
    }

    pub(crate) fn add(&mut self, unit: &Unit, mut verdict: Verdict) -> Fate {
        if self.is_within_page(unit, &verdict) {
            verdict = Verdict::Skipped(Skip::Prose(1), unit.span());
        }
        // A league reads such a title among lines too, and so does not skip it.
        let gives_lane = || self.options.is_for_league && Heading::read(unit.text().text).lane.is_some();
        if matches!(verdict, Verdict::Skipped(Skip::Title, _)) && gives_lane() {
            verdict = Verdict::Heading;
        }
        if self.suspects.first().is_some_and(|first| self.items.len() > first.finding + MOST_HELD) {
            self.suspects.clear();
        }
        if !matches!(
            verdict,
            Verdict::Skipped(Skip::Prose(_) | Skip::AboveHeader(_) | Skip::Title, _)
                | Verdict::Comment
                | Verdict::Heading
                | Verdict::Markup
        ) {
            self.end_run();
        }
        if matches!(verdict, Verdict::Comment | Verdict::Heading | Verdict::Skipped(..)) {
            self.tiles.add_heading(unit);
        }
        match verdict {
            Verdict::Entries(ref mut entries) => return self.add_entries(unit, entries),
            Verdict::Part(part) => return self.add_part(unit, &part),
            Verdict::Totals(figures) => return self.add_totals(unit, &figures),
            Verdict::Handicaps(figures) => return self.add_handicaps(unit, &figures),
            Verdict::Points(figures) => return self.add_points(unit, &figures),
            Verdict::Member => return self.add_member(unit),
            Verdict::Conversion(evaluation) => {
                let has_error = evaluation.problems.iter().any(Problem::is_error);
                let fate = if has_error && evaluation.table.is_none() { Fate::Rejected } else { Fate::Scored };
                self.remark_all(unit, evaluation.problems);
                self.add_table(evaluation.table, has_error);
                self.has_content = true;
                return fate;
            }
            Verdict::Heading => {
                self.add_title(unit);
                return Fate::Header;
            }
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
                self.start_block();
                self.items.extend(remarks.into_iter().map(unit.locator(&[], &self.file)).map(Item::Finding));
                return Fate::Header;
            }
            Verdict::Comment => {
                match Heading::read(unit.text().text).lane {
                    Some(_) => self.add_title(unit),
                    None => self.carry.add_title(unit.text().text),
                }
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
            Verdict::Skipped(skip, span) => self.add_skipped(unit, skip, span),
            Verdict::InSkippedTable => {}
        }
        Fate::Skipped
    }

    fn start_block(&mut self) {
        self.carry.titles.start_block();
        self.suspects.clear();
        self.sums.start_block();
        self.blocks.iter_mut().for_each(|(sums, _)| sums.start_block());
    }

    fn add_title(&mut self, title: &Unit) {
        self.start_block();
        self.carry.add_title(title.text().text);
        self.carry.titles.add(title);
    }

    /// `JS` or `220` is a mistake among entries, and prose in a page of it.
    fn is_within_page(&self, unit: &Unit, verdict: &Verdict) -> bool {
        let Some(run) = self.prose.as_ref().filter(|_| unit.shape == Shape::Line) else { return false };
        let is_rejected = matches!(verdict, Verdict::Entries(_)) && verdict.score().is_none();
        is_rejected && is_stray_word(unit.text().trim().text, run.lines)
    }

    /// Books one block's part of a row, by that block's plan and sums.
    pub(crate) fn add_in_block(&mut self, index: usize, plan: Rc<Plan>, part: &Unit, verdict: Verdict) -> Fate {
        if let Rows::Blocks(blocks) = &self.plan.rows {
            let new = blocks.iter().skip(self.blocks.len());
            self.blocks.extend(new.map(|(block, _)| (Sums::default(), Own::new(block.own.clone()))));
        }
        let whole = std::mem::replace(&mut self.plan, plan);
        self.swap_block(index);
        let fate = self.add(part, verdict);
        self.swap_block(index);
        self.plan = whole;
        fate
    }

    fn swap_block(&mut self, index: usize) {
        let (sums, own) = &mut self.blocks[index];
        std::mem::swap(&mut self.sums, sums);
        self.carry.swap(own);
    }

    fn add_skipped(&mut self, unit: &Unit, skip: Skip, span: Span) {
        let plan = self.plan.clone();
        match (&skip, plan.layout().filter(|_| unit.shape != Shape::Line)) {
            (Skip::NothingToScore, Some(layout)) => self.carry.add_row(unit, layout),
            (Skip::Title | Skip::AboveHeader(_), _) => self.add_title(unit),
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
        self.suspects.clear();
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
