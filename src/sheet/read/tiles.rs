//! Letter tables in grids. Their rows are collected from the whole input, because the tables are checked together.

use std::rc::Rc;
use std::sync::Arc;

use super::columns::Columns;
use super::record::Record;
use crate::diagnostic::{Finding, Limit, Problem};
use crate::letters::{self, Measure, TableEvaluation, TableRequest, TableRow, TileField, TileGrid};
use crate::sheet::cell;
use crate::sheet::error::SheetError;
use crate::sheet::formats::Unit;
use crate::sheet::layout::Role;
use crate::syntax::{Slice, Span};

/// The rows of letter tables that have been collected so far.
#[derive(Default)]
pub(super) struct TileRows {
    /// The text of all pages, one after another.
    text: String,
    pages: Vec<TilePage>,
    blocks: Vec<TileBlock>,
    /// What stands above the next row.
    headings: Headings,
    /// What the next row would be added to.
    continues: Continues,
    /// A row of this page was rejected, so a table on it would have missing tiles.
    is_page_spoiled: bool,
    is_incomplete: bool,
    /// The bytes kept so far.
    size: usize,
}

/// Whether the next row continues the current block, only the current page, or neither.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Continues {
    #[default]
    Nothing,
    Page,
    Block,
}

/// The rows of one worksheet as one unit, so that a conflict can point at two of them.
struct TilePage {
    unit: Unit,
    /// Where it starts in the whole text.
    start: usize,
    /// Empty if its blocks have different headers.
    headers: Vec<String>,
}

/// The texts above a letter table that may give its name or language.
#[derive(Clone, Default)]
struct Headings {
    worksheet: Option<Arc<str>>,
    language: Option<Rc<str>>,
    last: Option<Rc<str>>,
}

/// Rows under one header and one heading.
struct TileBlock {
    headings: Headings,
    table: Rc<Columns>,
    measure: Measure,
    is_plural: bool,
    /// The columns that each hold one language's numbers.
    languages: Vec<usize>,
    rows: Vec<TileRow>,
}

/// The cells of one row, by their places in the whole text.
struct TileRow {
    letters: Span,
    number: Span,
    count: Option<Span>,
    language: Option<Span>,
    /// The cells that are filled, with the index of their language.
    by_language: Vec<(usize, Span)>,
}

impl TileRows {
    pub(super) fn start_page(&mut self, worksheet: Option<Arc<str>>) {
        self.headings = Headings { worksheet, ..Headings::default() };
        self.continues = Continues::Nothing;
        self.is_page_spoiled = false;
    }

    pub(super) fn mark_incomplete(&mut self) {
        self.is_page_spoiled = true;
        self.is_incomplete |= self.continues > Continues::Nothing;
    }

    /// Takes note of a line or row that was skipped, if it may name the table below it.
    pub(super) fn add_heading(&mut self, unit: &Unit) {
        let text = unit.text().trim().text;
        if unit.filled().nth(1).is_none() {
            self.headings.last = Some(text.into());
            if letters::names_language(text) {
                self.headings.language = self.headings.last.clone();
            }
            self.continues = self.continues.min(Continues::Page);
        }
    }

    /// Fails if the row is short of cells.
    pub(super) fn add(&mut self, row: &Unit, table: &Rc<Columns>) -> Result<(), SheetError> {
        let columns = TileColumns::of_blanks(row).unwrap_or_else(|| TileColumns::of(table));
        let (found, needed) = (row.width(), columns.letters.max(columns.points).max(columns.count.unwrap_or(0)) + 1);
        if found < needed && row.worksheet.is_none() {
            return Err(SheetError::ShortRow { found, needed, span: row.cell(found - 1).span() });
        }
        self.is_incomplete |= self.is_page_spoiled;
        self.size += row.text().text.len().max(row.shown.len());
        if Limit::Document.check(self.size).is_err() {
            return Ok(());
        }
        if self.continues == Continues::Nothing {
            self.text.push('\n');
            self.pages.push(TilePage { unit: Unit::default(), start: self.text.len(), headers: table.headers.clone() });
        }
        let is_same_table = self.blocks.last().is_some_and(|block| block.table.table == table.table);
        let starts_block = self.continues < Continues::Block || !is_same_table;
        if starts_block {
            self.blocks.push(TileBlock::new(self.headings.clone(), table));
            self.headings.last = None;
        }
        self.continues = Continues::Block;
        let (Some(page), Some(block)) = (self.pages.last_mut(), self.blocks.last_mut()) else { return Ok(()) };
        if starts_block && page.headers != table.headers {
            page.headers.clear();
        }
        let offset = page.start + page.unit.append(row);
        self.text.push_str(&page.unit.text().text[self.text.len() - page.start..]);
        let place = |column| row.cell(column).span().shifted(offset);
        let numbers = block.languages.iter().take_while(|&&column| column < row.width()).enumerate();
        let has_tile = |(_, column): &(usize, &usize)| row.cell(**column).text.contains(char::is_alphanumeric);
        block.rows.push(TileRow {
            letters: place(columns.letters),
            number: place(columns.points),
            count: columns.count.filter(|&count| count != columns.points).map(place),
            language: columns.language.map(place),
            by_language: numbers.filter(has_tile).map(|(language, &column)| (language, place(column))).collect(),
        });
        Ok(())
    }

    /// Gives each table that the rows make, after its findings.
    pub(super) fn finish(self, file: &str, request: TableRequest<'_>, out: &mut Vec<Record>) {
        let locate = self.locator(file);
        for evaluation in self.read(request) {
            let table = evaluation.is_table().then_some(Record::Table(evaluation.table));
            out.extend(evaluation.problems.into_iter().map(&locate).map(Record::Finding).chain(table));
        }
    }

    fn read(&self, request: TableRequest<'_>) -> Vec<TableEvaluation> {
        if let Err(limit) = Limit::Document.check(self.size) {
            return vec![TableEvaluation { table: None, problems: vec![Problem::from(limit.at(None))] }];
        }
        let text = Slice::new(&self.text);
        let grids: Vec<_> = self.blocks.iter().flat_map(|block| block.grids(text)).collect();
        let mut evaluations = if grids.is_empty() { Vec::new() } else { letters::read_grids(text, &grids, request) };
        evaluations.iter_mut().for_each(|evaluation| _ = evaluation.table.take_if(|_| self.is_incomplete));
        evaluations
    }

    /// Locates each problem on the page of its first label. A finding shows one page, so labels on others are dropped.
    fn locator<'a>(&'a self, file: &'a str) -> impl Fn(Problem) -> Finding {
        let locators: Vec<_> = self.pages.iter().map(|page| page.unit.locator(&page.headers, file)).collect();
        let page_at = |offset| self.pages.partition_point(|page| page.start <= offset).saturating_sub(1);
        move |mut problem| {
            let index = page_at(problem.start());
            let Some(page) = self.pages.get(index) else { return Unit::default().locate(problem, &[], file) };
            problem.labels.retain(|label| page_at(label.span.start()) == index);
            for label in &mut problem.labels {
                label.span = Span::new(label.span.start() - page.start, label.span.end() - page.start);
            }
            locators[index](problem)
        }
    }
}

/// Which column holds each part of a row of a letter table.
#[derive(Clone, Copy)]
struct TileColumns {
    letters: usize,
    /// In a table with only counts, this is the column of counts.
    points: usize,
    count: Option<usize>,
    language: Option<usize>,
}

impl TileColumns {
    fn of(table: &Columns) -> Self {
        let find = |roles: &[Role]| table.uses.iter().find(|own| roles.contains(&own.role)).map(|own| own.column);
        let count = find(&[Role::Count]);
        Self {
            letters: find(&[Role::Letter, Role::Letters]).unwrap_or_default(),
            points: find(&[Role::Points, Role::Score]).or(count).unwrap_or_default(),
            count,
            language: find(&[Role::Language]),
        }
    }

    /// The columns of a row such as `blank 0 2`. The program Quackle ends its tables with it, whatever order the
    /// columns of the other rows have.
    fn of_blanks(row: &Unit) -> Option<Self> {
        let cells: Vec<_> = row.filled().take(4).collect();
        let [(letters, name), (points, zero), (count, _)] = cells[..] else { return None };
        let blanks = Self { letters, points, count: Some(count), language: None };
        (name.text.eq_ignore_ascii_case("blank") && zero.text == "0").then_some(blanks)
    }
}

impl TileBlock {
    fn new(headings: Headings, table: &Rc<Columns>) -> Self {
        let columns = TileColumns::of(table);
        let names_language = |column: &usize| table.headers.get(*column).is_some_and(|at| letters::names_language(at));
        let points = table.uses.iter().filter(|own| own.role == Role::Points).map(|own| own.column);
        let is_by_language = points.clone().count() > 1 || names_language(&columns.points);
        let mut languages: Vec<_> = points.filter(|&column| is_by_language && column < table.headers.len()).collect();
        languages.sort_unstable();
        Self {
            headings,
            table: table.clone(),
            measure: if columns.count == Some(columns.points) { Measure::Count } else { Measure::Points },
            is_plural: table.uses.iter().any(|own| own.role == Role::Letters),
            languages,
            rows: Vec::new(),
        }
    }

    /// One grid, or one for each language that has a column.
    fn grids<'a>(&'a self, text: Slice<'a>) -> Vec<TileGrid<'a>> {
        let cells = |row: &TileRow, number| TableRow {
            letters: text.at(row.letters),
            number: cell::single(text.at(number)),
            count: row.count.map(|count| cell::single(text.at(count))),
            language: row.language.map(|language| text.at(language).text),
        };
        let grid = || TileGrid {
            worksheet: self.headings.worksheet.as_deref(),
            language: self.headings.language.as_deref(),
            heading: self.headings.last.as_deref(),
            measure: self.measure,
            is_plural: self.is_plural,
            rows: Vec::new(),
        };
        if self.languages.is_empty() {
            return vec![TileGrid { rows: self.rows.iter().map(|row| cells(row, row.number)).collect(), ..grid() }];
        }
        let of_language = |&column: &usize| {
            let header = self.table.headers[column].as_str();
            let measure =
                if TileField::named_by(header) == Some(TileField::Count) { Measure::Count } else { Measure::Points };
            TileGrid { language: Some(header), measure, ..grid() }
        };
        let mut grids: Vec<_> = self.languages.iter().map(of_language).collect();
        for row in &self.rows {
            for &(language, number) in &row.by_language {
                grids[language].rows.push(cells(row, number));
            }
        }
        grids
    }
}
