//! Scores the entries of one row.

use super::layout::{Body, FrameColumns, Header};
use super::role::Role;
use super::{Row, cell};
use crate::bowling::{self, FRAMES, FrameCells};
use crate::diagnostic::{Problem, Severity, Source, quote};
use crate::sheet::detect::Survey;
use crate::sheet::entry::{Context, Fields};
use crate::sheet::error::SheetError;
use crate::sheet::judge::{Verdict, WrittenTotals, judge, judge_bowling, on_trust};
use crate::sheet::ledger::{Ledger, Sum, Tally};
use crate::sheet::line::{Parts, total_word};
use crate::sheet::{GameKind, Options, Scored, claim, looks_like_entry};
use crate::syntax::{Slice, whole};

/// A row in its grid.
pub(super) struct Site<'a> {
    pub(super) row: &'a Row,
    pub(super) header: &'a Header,
    pub(super) document: Option<&'a Source<'a>>,
    pub(super) is_first: bool,
}

impl<'a> Site<'a> {
    /// Books the row. `totals_row` is where the cells of a row of running totals start, if one was joined on.
    pub(super) fn book(&self, totals_row: Option<usize>, tallies: &mut [Tally], ledger: &mut Ledger) {
        let (row, layout, file) = (self.row, &self.header.layout, ledger.file.clone());
        let locate = |problem: Problem| row.locate(problem, &self.header.names, &file, self.document);
        let width = totals_row.unwrap_or(row.cells.len());
        let score_at =
            |column: usize| Some(cell::score(row.cell(column))).filter(|score| column < width && !score.is_empty());
        let below = |column: usize| Some(cell::score(row.cell(totals_row? + column))).filter(|score| !score.is_empty());
        let label = layout
            .label
            .filter(|&column| column < width)
            .map(|column| row.cell(column))
            .filter(|label| !label.is_empty());
        let claim = layout.claim.and_then(|column| score_at(column).or_else(|| below(column)));
        let handicap = layout.handicap.and_then(score_at).and_then(|handicap| claim::number(handicap.text));
        if let Some(column) = layout.handicap {
            tallies[column].recent.add(handicap.or(Some(0)), None);
        }
        let totals: WrittenTotals<'_> = std::array::from_fn(|index| {
            let under_marks = || {
                if let Body::Frames(frames) = &layout.body {
                    frames[index].iter().find_map(|&column| below(column))
                } else {
                    None
                }
            };
            layout.totals[index].and_then(score_at).or_else(under_marks)
        });
        let (game, mut verdict) = match &layout.body {
            Body::Frames(frames) => {
                (GameKind::Bowling, self.frames(frames, width, label, claim, &totals, &ledger.options))
            }
            Body::Entry(column, game) => (*game, self.entry(*column, *game, label, claim, &totals, &ledger.options)),
            Body::Table { .. } => return,
            Body::Scores(columns) => {
                let game = ledger.options.game.unwrap_or(GameKind::Bowling);
                let mut sum = Sum::default();
                let warnings =
                    self.unread_marks(&ledger.options).into_iter().chain(self.extra_cells(width, &ledger.options));
                ledger.items.extend(warnings.map(locate).map(crate::sheet::Item::Finding));
                for (column, score) in columns.iter().filter_map(|&column| Some((column, score_at(column)?))) {
                    // A game's cell may hold its marks instead of its score.
                    let verdict = match score.text.len() > 9 && looks_like_entry(score.text) {
                        true => judge(
                            row.unit(),
                            Parts { whole: score, label, body: score, claim: None },
                            None,
                            game,
                            &ledger.options,
                        ),
                        false => on_trust(label, score, game, &ledger.options),
                    };
                    for sum in [&mut sum, &mut tallies[column].recent] {
                        sum.add(verdict.scored.as_ref().map(Scored::score), None);
                    }
                    ledger.add(verdict, row.line, game, self.fields(&ledger.options), &locate);
                    self.set_context(columns.len() > 1, ledger);
                }
                let extras: Vec<_> = handicap
                    .into_iter()
                    .flat_map(|handicap| [handicap, handicap.saturating_mul(sum.entries())])
                    .collect();
                return claim
                    .and_then(|total| sum.check(total, &extras))
                    .into_iter()
                    .for_each(|problem| ledger.report(locate(problem)));
            }
        };
        match self.extra_cells(width, &ledger.options) {
            // The cells have shifted, and what else looks wrong only follows from that.
            Some(extra) if verdict.scored.is_none() => verdict.problems = vec![extra.with_severity(Severity::Error)],
            extra => verdict.problems.extend(extra),
        }
        ledger.add(verdict, row.line, game, self.fields(&ledger.options), &locate);
        self.set_context(false, ledger);
    }

    /// Gives the entry that was just booked its context.
    fn set_context(&self, shares_row: bool, ledger: &mut Ledger) {
        let Some(crate::sheet::Item::Entry(entry)) = ledger.items.back_mut() else { return };
        let field = |headers: &[&str]| {
            headers.iter().find_map(|header| entry.field(header)).filter(|value| !value.is_empty()).map(Into::into)
        };
        let context = Context {
            date: field(&["date", "game date", "day", "jour", "night", "fecha"]),
            week: field(&["week", "wk", "semaine"]),
            team: field(&["team", "equipe"]),
            worksheet: self.row.worksheet.as_deref().map(Into::into),
        };
        entry.context = Some(context.into());
        entry.shares_row = shares_row;
    }

    fn frames(
        &self,
        columns: &FrameColumns,
        width: usize,
        label: Option<Slice<'a>>,
        claim: Option<Slice<'a>>,
        totals: &WrittenTotals<'a>,
        options: &Options,
    ) -> Verdict<'a> {
        let cells = frame_cells(self.row, columns, width);
        let dates: Vec<_> = columns
            .iter()
            .flatten()
            .filter(|&&column| column < width)
            .filter_map(|&column| self.date(column, true))
            .collect();
        if !dates.is_empty() {
            return Verdict { problems: dates, ..Verdict::default() };
        }
        if cells.iter().flatten().all(|cell| cell.is_empty())
            && let Some(score) = claim.or(totals[FRAMES - 1])
        {
            return on_trust(label, score, GameKind::Bowling, options);
        }
        let unit = self.row.unit();
        let evaluation = bowling::read_cells(unit, &cells, options.rules, options.partial);
        judge_bowling(evaluation, label, claim, Some(totals))
    }

    fn entry(
        &self,
        column: usize,
        game: GameKind,
        label: Option<Slice<'a>>,
        claim: Option<Slice<'a>>,
        totals: &WrittenTotals<'a>,
        options: &Options,
    ) -> Verdict<'a> {
        if let Some(date) = self.date(column, false) {
            return Verdict { problems: vec![date], ..Verdict::default() };
        }
        // Records need not agree on a key: one may have `rolls`, and the next `frames`.
        let holds_entry = |&other: &usize| {
            self.row.cell(other).text.len() > 8
                && matches!(Role::of(&self.header.names[other]), Role::Entry { game: own, .. } if own == game)
        };
        let other = self.header.others.iter().copied().filter(|_| self.row.cell(column).is_empty()).find(holds_entry);
        let cell = self.row.cell(other.unwrap_or(column));
        let body = if game == GameKind::Words { cell } else { cell::value(cell).unwrap_from(&[('[', ']')]) };
        let totals = Some(totals).filter(|totals| totals.iter().any(Option::is_some));
        judge(self.row.unit(), Parts { whole: body, label, body, claim }, totals, game, options)
    }

    /// The problem with a cell that a spreadsheet has turned into a date. Only a short cell can be told `by_text`.
    fn date(&self, column: usize, by_text: bool) -> Option<Problem> {
        let written = self.row.cell(column);
        let is_date =
            self.row.cells.get(column)?.is_date || (by_text && cell::is_date(cell::marks(written, false).text));
        is_date.then(|| SheetError::DateInCell { text: written.text.to_owned(), span: written.span() }.into())
    }

    /// A warning for cells past the header, which an unquoted delimiter leaves there.
    fn extra_cells(&self, width: usize, options: &Options) -> Option<Problem> {
        let named = self.header.names.len();
        let is_ignored = matches!(options.columns, Some(super::Columns::InOrder(_)));
        let in_body = |column: usize| self.header.layout.body_columns().contains(&column);
        let mut extra =
            (named..width).filter(|&column| !is_ignored && !self.row.cell(column).is_empty() && !in_body(column));
        let span = self.row.cell(extra.next()?).span();
        let help = "give the column a header, or put quotes around a cell that holds the delimiter";
        let needs = format!("the header has {named}");
        Some(Problem::from(SheetError::RaggedRow { found: width, needs, help, span }).with_severity(Severity::Warning))
    }

    /// A warning if scores are taken on trust while their marks stand under a header that is not understood.
    fn unread_marks(&self, options: &Options) -> Option<Problem> {
        let holds_entry =
            |column: usize| Survey::of([self.row.cell(column).text].into_iter(), options).has_complete_entry();
        let column = self
            .header
            .others
            .iter()
            .copied()
            .filter(|_| self.is_first)
            .find(|&column| self.row.cell(column).text.len() > 8 && holds_entry(column))?;
        let name = &self.header.names[column];
        let error = SheetError::UnknownLayout {
            saw: format!("the scores are taken on trust, because the header {} is not understood", quote(name)),
            help: format!("rename it `rolls` or `hand`, or pass --columns 'rolls={name}'"),
            span: Some(self.row.cell(column).span()),
        };
        Some(Problem::from(error).with_severity(Severity::Warning))
    }

    fn fields(&self, options: &Options) -> Option<Box<Fields>> {
        (!options.without_fields && !self.header.others.is_empty()).then(|| {
            let values = self.header.others.iter().map(|&column| self.row.cell(column).text.into()).collect();
            Box::new(Fields { names: self.header.other_names.clone(), values })
        })
    }
}

fn frame_cells<'a>(row: &'a Row, columns: &FrameColumns, width: usize) -> [FrameCells<'a>; FRAMES] {
    let present = |frame: &[usize]| {
        let cells = frame.iter().filter(|&&column| column < width);
        cells.map(|&column| cell::marks(row.cell(column), frame.len() > 1)).collect()
    };
    std::array::from_fn(|index| present(&columns[index]))
}

/// Whether `row` is, as on paper, the running totals under the `marks` of the row before.
pub(super) fn is_totals_row(row: &Row, marks: &Row, header: &Header, options: &Options) -> bool {
    let (Body::Frames(frames), label) = (&header.layout.body, header.layout.label) else { return false };
    let name = label.map_or("", |column| row.cell(column).text);
    let is_unnamed = name.is_empty()
        || label.is_some_and(|column| marks.cell(column).text == name)
        || whole(total_word, name).is_some()
        || ["score", "scores", "running total", "cumul"].iter().any(|word| word.eq_ignore_ascii_case(name));
    let cells = |row| frame_cells(row, frames, row.cells.len());
    is_unnamed && bowling::are_running_totals(row.unit(), &cells(row), marks.unit(), &cells(marks), options.rules)
}
