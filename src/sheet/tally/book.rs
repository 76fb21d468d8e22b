//! Books each verdict: as entries, as findings, or both.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

use super::carry::{Carry, composed};
use super::fate::Fate;
use super::kind::{RowKind, kind_of};
use super::spread::{OpenGame, OpenGames};
use super::sums::Sums;
use super::tiles::Gathered;
use crate::diagnostic::{Finding, Problem, Severity, Source};
use crate::letters::Table;
use crate::sheet::entry::{Context, Entry, Fields, GameKind, Item};
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::formats::Piece;
use crate::sheet::judge::{Entries, Figure, GamePart, Judged, Tiles, Verdict};
use crate::sheet::layout::Plan;
use crate::sheet::likeness::is_stray_word;
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Stored, Unit};
use crate::syntax::{Span, number};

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

/// What the entries of one row have in common.
struct Shared {
    label: Option<CompactString>,
    fields: Option<Arc<Fields>>,
    context: Option<Arc<Context>>,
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

    fn add_entries(&mut self, unit: &Unit, entries: Entries) -> Fate {
        let kind = kind_of(unit, &entries, &self.sums, self.options.rules);
        let span = unit.span();
        match kind {
            RowKind::Scores | RowKind::Total => {}
            RowKind::MayBeSummary => self.remark(unit, SheetError::ScoresOrTotal { span }),
            RowKind::UnnamedTotal => self.remark(unit, Skip::UnnamedTotal.at(span)),
            RowKind::NoSum => self.remark(unit, Skip::LikeTotal.at(span)),
            RowKind::Figures => self.remark(unit, Skip::Figures.at(span)),
        }
        match kind {
            RowKind::Scores | RowKind::MayBeSummary => self.add_scores(unit, entries),
            RowKind::Total | RowKind::UnnamedTotal => self.add_totals(unit, &entries.figures),
            RowKind::NoSum | RowKind::Figures => Fate::Skipped,
        }
    }

    /// Takes in what a row says beside its entries, and gives what they all share. A line has its own `label`.
    fn add_row(&mut self, row: &Unit, label: Option<CompactString>) -> Shared {
        let plan = self.plan.clone();
        let Some(layout) = plan.layout().filter(|_| row.width() > 0) else {
            return Shared { label: label.map(composed), fields: None, context: self.carry.context() };
        };
        self.carry.add_row(row, layout);
        let mut others =
            layout.claims().chain(layout.name.iter().copied()).chain(layout.running_totals.into_iter().flatten());
        let uncomputed = others.find(|&column| row.stored(column) == Stored::Uncomputed);
        self.add_uncomputed(row, uncomputed.map(|column| row.cell(column).span()));
        Shared {
            label: self.carry.name(layout).or_else(|| plan.label.clone()).map(composed),
            fields: if self.options.without_fields { None } else { self.carry.fields(row, layout) },
            context: self.carry.context(),
        }
    }

    fn add_scores(&mut self, unit: &Unit, mut entries: Entries) -> Fate {
        if let Some(stamp) = entries.stamp {
            self.carry.add_stamp(unit.text().at(stamp).text);
        }
        let shared = self.add_row(unit, entries.label.take());
        let handicap = self.plan.layout().and_then(|layout| number(unit.cell(layout.handicap?).text));
        self.sums.add_row(entries.naming, handicap);
        let fate = fate_of(&entries.list);
        self.yield_entries(unit, entries, shared);
        fate
    }

    fn add_part(&mut self, row: &Unit, part: &GamePart) -> Fate {
        let Shared { label, fields, context } = self.add_row(row, part.name.clone());
        let closed = self.open_games.add(row, part, OpenGame::new(label, context, fields), &self.options);
        closed.into_iter().for_each(|game| self.add_spread(game));
        Fate::Scored
    }

    fn close_games(&mut self) {
        self.open_games.close_all().into_iter().for_each(|game| self.add_spread(game));
    }

    fn add_spread(&mut self, OpenGame { name, spread, context, fields, .. }: OpenGame) {
        let entries = spread.judge(name.as_deref(), &self.options);
        self.yield_entries(&spread.unit, entries, Shared { label: name, fields, context });
    }

    fn yield_entries(&mut self, unit: &Unit, entries: Entries, mut shared: Shared) {
        let plan = self.plan.clone();
        let file = self.file.clone();
        let locate = unit.locator(&plan.headers, &file);
        self.has_content |= entries.list.iter().any(|judged| judged.is_illegal_as_claimed);
        let mut last_night = None;
        self.rows += 1;
        for judged in entries.list.into_iter().filter(|judged| !judged.is_illegal_as_claimed) {
            // Each night across the page is as a row of its own.
            let night = plan.layout().and_then(|layout| layout.night_of(judged.game_column?));
            if let Some(night) = night.filter(|&night| last_night.replace(night) != Some(night)) {
                self.carry.add_night(night);
                shared.context = self.carry.context();
                self.rows += 1;
            }
            self.sums.add(&judged);
            let has_error = judged.errors() > 0;
            self.items.extend(findings(judged.problems, &locate));
            let entry = judged.scored.map(|scored| Entry {
                has_error,
                label: shared.label.clone(),
                fields: shared.fields.clone(),
                context: shared.context.clone(),
                shared_row: entries.shares_row.then_some(self.rows),
                ..Entry::new(unit.line, entries.game, scored)
            });
            self.push(entry.map_or(Item::Rejected, Item::Entry));
        }
        self.items.extend(findings(entries.problems, &locate));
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

fn fate_of(entries: &[Judged]) -> Fate {
    if entries.iter().all(|judged| judged.is_illegal_as_claimed) {
        Fate::Checked
    } else if entries.iter().all(|judged| judged.scored.is_some()) {
        Fate::Scored
    } else {
        Fate::Rejected
    }
}
