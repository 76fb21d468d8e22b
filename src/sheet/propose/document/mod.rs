//! Adds a table to the layout for each path of a document that leads to rows, and a line for each of their keys.
//!
//! [`key`] says what a key is about, and [`content`] what a value is. [`walk`] uses both to find the [`paths`].

mod content;
mod key;
mod paths;
mod walk;

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::{HashMap, HashMapExt, HashSet};

use self::paths::RowPaths;
use super::lines::Survey;
use super::notes::TableNotes;
use super::table::{Candidate, NoTable, ProposedTable, TableSurroundings};
use super::{MOST_TABLES, Proposer};
use crate::letters;
use crate::sheet::cell::{self, Meaning};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{Refusal, Skip};
use crate::sheet::formats::{Document, Input, Piece, Shape, Unit};
use crate::sheet::layout::{
    ColumnName, ColumnStatement, Key, KeySource, Layout, LayoutTable, LineKind, List, QuotedText, Range, Role, Rule,
};
use crate::sheet::read::document::document_rows;
use crate::sheet::read::{ColumnUse, VALUE, role_of};
use crate::syntax::Span;
use crate::syntax::data::DataNode;

/// The most rows that are sampled for one set of keys, and the most sets of keys.
const SAMPLE: usize = 250;
/// Past this many shapes or keys, those seen so far are forgotten, so that memory stays bounded.
const MOST_REMEMBERED: usize = 1024;

/// What is remembered from earlier documents or lines of the input, to avoid repeating work and findings.
#[derive(Default)]
pub(super) struct DocumentsSeen {
    /// The shapes of the lines that have been looked at.
    shapes: HashSet<u64>,
    /// The keys that have been reported, so that a key on every line gets only one finding.
    reported_keys: HashSet<String>,
}

/// The rows of one table that have the same keys.
struct AlikeRows {
    table: usize,
    /// A row with each key where it is written.
    header: Unit,
    rows: Vec<Unit>,
}

impl Proposer {
    /// Whether a document is a letter table in its own notation. If it is, adds a rule for that to the layout.
    pub(crate) fn find_letter_table(&mut self, head: &str, document: Option<&Document>, layout: &mut Layout) -> bool {
        let options = &self.options;
        let starts_table = if options.game.is_some() { letters::may_start_table } else { letters::starts_table };
        let may_be_table = options.game.is_none_or(|game| game == GameKind::Table) && options.columns.is_none();
        let paths = || document.map(|document| walk::paths(document, options)).unwrap_or_default();
        let is_table = if may_be_table && (starts_table(head) || letters::holds_literal(head)) {
            // `{"scores": {"Al": 150, "Bo": 160}}` has the shape of a letter table.
            options.game.is_some() || !paths().has_scores
        } else {
            let has_lines = |(_, roles): &(_, BTreeMap<_, _>)| roles.values().any(|role| *role == Role::Line);
            options.game == Some(GameKind::Table) && paths().tables.iter().all(has_lines)
        };
        layout.rules.extend(is_table.then(|| Rule::Lines(Vec::new(), LineKind::Entries(GameKind::Table))));
        is_table
    }

    /// Adds to the layout what the reader will need for `next`, and for the lines after it.
    pub(crate) fn look_at_document(&mut self, next: &Document, input: &mut Input<'_>, layout: &mut Layout) {
        let shape = |line: &Document| line.tops().map(walk::shape).sum();
        if next.is_line && self.document.shapes.contains(&shape(next)) {
            return;
        }
        let later = input
            .sample()
            .filter_map(|piece| if let Piece::Document(document) = piece { Some(document) } else { None });
        let documents: Vec<_> = [next].into_iter().chain(later).collect();
        if self.document.shapes.len().max(self.document.reported_keys.len()) > MOST_REMEMBERED {
            self.document = DocumentsSeen::default();
        }
        self.document.shapes.extend(documents.iter().filter(|own| own.is_line).map(|own| shape(own)));
        let known = layout.tables.len();
        let mut stays_skipped: Vec<_> = layout.tables.iter().map(|table| table.columns.is_empty()).collect();
        documents.iter().for_each(|document| self.add_paths(document, layout));
        stays_skipped.resize(layout.tables.len(), false);
        let alike = rows_alike(&documents, layout);
        self.add_lines(&alike, layout);
        let mut failures = HashMap::new();
        let mut is_read: Vec<_> =
            (0..layout.tables.len()).map(|table| table < known && !stays_skipped[table]).collect();
        for own in &alike {
            match self.propose_keys(own, layout) {
                Ok(()) => is_read[own.table] = true,
                Err(reason) => _ = failures.entry(own.table).or_insert((own, reason)),
            }
        }
        for table in (known..layout.tables.len()).filter(|&table| !is_read[table]) {
            let Some((own, reason)) = failures.remove(&table) else { continue };
            let name = layout.tables[table].path.clone().map(|path| path.value);
            self.report_unread_table(
                &own.header,
                own.header.texts(),
                &reason,
                name.as_deref(),
                layout.tables.len() > 1,
            );
            let mut draft = LayoutTable::default();
            add_columns(&mut draft, &own.header.texts(), reason.draft().unwrap_or_default());
            layout.tables[table].columns.clear();
            let draft = Some(draft).filter(|own| !own.columns.is_empty());
            let notes = TableNotes::new(&own.header, &own.rows.iter().collect::<Vec<_>>(), None);
            self.notes.push(Rc::new(TableNotes { table: Some(table), draft, ..notes }));
        }
    }

    fn add_paths(&mut self, document: &Document, layout: &mut Layout) {
        let RowPaths { tables, skipped, entered, mut problems, .. } = walk::paths(document, &self.options);
        let entered_keys: HashSet<_> = entered.iter().map(|key| key.text).collect();
        for key in skipped.iter().filter(|key| !entered_keys.contains(key.text)).take(MOST_REMEMBERED) {
            layout.add_to(List::SkipKey, &key.content());
        }
        let lost = entered.into_iter().filter(|key| layout.lists(List::SkipKey, &key.content()));
        problems.extend(lost.map(|key| (key, Skip::LikeData.at(document.text().span_of(key.text)))));
        for (path, roles) in tables {
            let path = Some(QuotedText::new(&path)).filter(|path| !path.value.is_empty());
            let place = layout.tables.iter().position(|table| table.path == path).unwrap_or(layout.tables.len());
            if place == MOST_TABLES {
                let refusal = Refusal::TooManyTables(MOST_TABLES).at(Span::default());
                problems.extend(document.tops().next().map(|top| (DataNode { text: "", ..top }, refusal)));
                break;
            }
            layout
                .tables
                .extend((place == layout.tables.len()).then(|| LayoutTable { path, ..LayoutTable::default() }));
            roles.into_iter().for_each(|(key, role)| add_column(&mut layout.tables[place], &key, role, Vec::new()));
        }
        for (key, problem) in problems {
            if self.document.reported_keys.insert(key.text.to_owned()) {
                self.queue(document.source.position(problem.start()), problem, |own| document.source.locate(own));
            }
        }
    }

    /// Adds a rule that names the game, if some values are read as whole lines.
    fn add_lines(&mut self, alike: &[AlikeRows], layout: &mut Layout) {
        let is_line = |own: &&AlikeRows| {
            own.header.cell(0).text == VALUE && role_of(&layout.tables[own.table], VALUE) == Some(Role::Line)
        };
        let rows = || alike.iter().filter(is_line).flat_map(|own| &own.rows);
        let Some(first) = rows().next().filter(|_| layout.lines(None).is_none()) else { return };
        let game = match Survey::of(rows().map(|row| row.cell(0).text), &self.options).game(&self.options) {
            // A list of single letters is not a letter table, because it has no points.
            Ok(GameKind::Table) if self.options.table.is_some() => GameKind::Words,
            Ok(GameKind::Table) => GameKind::Poker,
            Ok(game) => game,
            Err(undecided) => {
                self.report(first, undecided.at(first.cell(0).span()));
                let tables = layout.tables.iter_mut().filter(|table| role_of(table, VALUE) == Some(Role::Line));
                return tables.for_each(|table| table.columns.clear());
            }
        };
        layout.rules.push(Rule::Lines(Vec::new(), LineKind::Entries(game)));
    }

    /// Gives a role to each key of some rows that has none yet.
    fn propose_keys(&mut self, alike: &AlikeRows, layout: &mut Layout) -> Result<(), NoTable> {
        let (headers, rows): (_, Vec<_>) = (alike.header.texts(), alike.rows.iter().collect());
        let (table, game) = (&layout.tables[alike.table], layout.lines(None).map_or(GameKind::Bowling, LineKind::game));
        if headers[0] == VALUE && role_of(table, VALUE).is_none() {
            return Ok(());
        }
        let has_marks = headers.iter().any(|header| matches!(role_of(table, header), Some(Role::Entry(_))));
        let mut games = 0;
        let mut settled = |(column, header): (usize, &String)| {
            let meaning = match role_of(table, header)? {
                Role::Score
                    if !has_marks && !matches!(cell::meaning(header), Meaning::Game(_) | Meaning::NumberedScore(_)) =>
                {
                    games += 1;
                    Meaning::Game(games)
                }
                Role::Line => Meaning::Entry(game, 1),
                Role::Entry(game) if !cell::meaning(header).is_body() => Meaning::Entry(game, 1),
                Role::Skipped => Meaning::Other,
                _ => return None,
            };
            Some((column, meaning))
        };
        let known: Vec<_> = headers.iter().enumerate().filter_map(&mut settled).collect();
        let sheet =
            table.path.as_ref().and_then(|path| path.value.rsplit('.').next()).filter(|key| !key.starts_with('{'));
        let setting = TableSurroundings {
            sheet: sheet.unwrap_or_default(),
            has_siblings: layout.tables.len() > 1,
            ..TableSurroundings::default()
        };
        let options = self.options.clone();
        let found: ProposedTable =
            Candidate { headers: &headers, rows: &rows, setting, known: &known, options: &options }.propose()?;
        for &(column, doubt) in found.doubts.iter().filter(|(column, _)| known.iter().all(|own| own.0 != *column)) {
            if !layout.lists(List::SkipKey, &headers[column])
                && self.document.reported_keys.insert(headers[column].clone())
            {
                self.report(&alike.header, doubt.at(&alike.header, &headers[column], column));
            }
        }
        add_columns(&mut layout.tables[alike.table], &headers, &found.uses);
        if self.notes.len() < MOST_REMEMBERED {
            let notes = TableNotes::new(&alike.header, &rows, Some(&found));
            self.notes.push(Rc::new(TableNotes { table: Some(alike.table), ..notes }));
        }
        Ok(())
    }
}

fn add_columns(table: &mut LayoutTable, headers: &[String], uses: &[ColumnUse]) {
    // The reader adds the running totals of a list of frames by itself, so the layout does not name them.
    let made_up = |own: &ColumnUse| own.keys.number(Key::Frame).map(|frame| Meaning::RunningTotal(frame).to_string());
    let has_frames =
        |own: &ColumnUse| own.role == Role::RunningTotal && made_up(own).as_ref() == Some(&headers[own.column]);
    for own in uses.iter().filter(|own| own.column < headers.len() && !has_frames(own)) {
        let keys = own.keys.iter().map(|(key, value)| (*key, KeySource::Given(value.to_string()))).collect();
        add_column(table, &headers[own.column], own.role, keys);
    }
}

/// A key keeps the first role that it is given.
fn add_column(table: &mut LayoutTable, key: &str, role: Role, keys: Vec<(Key, KeySource)>) {
    if role_of(table, key).is_none() && table.columns.len() < MOST_REMEMBERED {
        table.columns.push(ColumnStatement {
            ranges: vec![Range::One(ColumnName::Header(QuotedText::new(key)))],
            role,
            keys,
        });
    }
}

fn rows_alike(documents: &[&Document], layout: &Layout) -> Vec<AlikeRows> {
    let (mut alike, mut places) = (Vec::<AlikeRows>::new(), HashMap::new());
    for document in documents {
        for pick in document_rows(document, layout) {
            let Some((table, fields)) = pick.fields(document, layout) else { continue };
            let keys: (_, Vec<_>) = (table, fields.iter().map(|field| field.header.clone()).collect());
            let place = places.get(&keys).copied().unwrap_or(alike.len());
            if place == alike.len() && place < SAMPLE && !fields.is_empty() {
                let row = pick.unit(&fields, document);
                let mut header = Unit::new(Shape::Record, row.line);
                (header.shown, header.document) = (row.shown, row.document);
                fields.iter().for_each(|field| header.push(&field.header, field.key));
                places.insert(keys, place);
                alike.push(AlikeRows { table, header, rows: Vec::new() });
            }
            if let Some(own) = alike.get_mut(place).filter(|own| own.rows.len() < SAMPLE) {
                own.rows.push(pick.unit(&fields, document));
            }
        }
    }
    alike
}
