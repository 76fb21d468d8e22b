//! Makes picks into pieces: records become rows under a header of their keys.
//!
//! Records need not all have the same keys, and each new header is planned anew. So a row with a new key waits for
//! those that follow it, and one header does for them all.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use super::pick::{Field, FieldValue, Pick, Place, Row, Table};
use super::piece::Piece;
use crate::diagnostic::{Limit, Problem, Source};
use crate::sheet::error::SheetError;
use crate::sheet::unit::{Shape, Stored, Unit};
use crate::syntax::data::{Kind, Node};
use crate::syntax::tokens::trim;
use crate::syntax::{Expected, Slice, Span};

/// No record may have more keys.
const MOST_KEYS: usize = 512;
/// A header starts afresh before it has this many keys more than twice a row's, so that rows are not mostly gaps.
const SPARE_KEYS: usize = 64;
/// No more pieces than this wait for a header, and no more bytes.
const MOST_WAITING: usize = 500;
const MOST_WAITING_BYTES: usize = 1 << 20;

/// The text that picks point into.
#[derive(Clone)]
pub(super) enum Origin {
    Shared(Rc<Source<'static>>),
    /// A line, which each unit shows by itself, so that units of several lines can be joined.
    Copied(Rc<Source<'static>>),
}

#[derive(Default)]
pub(super) struct Records {
    headers: Vec<Rc<str>>,
    /// By header in lower case: `Player` in one record and `player` in the next are one column.
    columns: HashMap<String, usize>,
    /// How many fields the widest row under these headers has.
    widest: usize,
    table: Option<Table>,
    /// How many columns the last header had.
    in_header: Option<usize>,
    waiting: Vec<Waiting>,
    waiting_bytes: usize,
    ready: VecDeque<Piece>,
}

enum Waiting {
    Row(Cells),
    Other(Piece),
}

/// A row's fields, in the order of their columns.
struct Cells {
    origin: Origin,
    /// What a finding about a missing cell points at.
    start: Span,
    fields: Vec<(usize, Field)>,
}

impl Records {
    pub(super) fn is_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    /// The next piece. If none is ready, the input is taken to have ended.
    pub(super) fn take(&mut self) -> Option<Piece> {
        if !self.is_ready() {
            self.release();
        }
        self.ready.pop_front()
    }

    pub(super) fn add(&mut self, pick: Pick, origin: &Origin) {
        let source = origin.source();
        match pick {
            Pick::Section(section) => {
                self.start_afresh();
                self.pass(Piece::Section(section));
            }
            Pick::Remark(problem) => self.pass(Piece::Remark(source.locate(*problem))),
            Pick::Item { value, label } => self.pass(item(origin, value, label)),
            Pick::Row(row) => match fields(&row, origin.text()) {
                Ok(fields) => self.add_row(&row, fields, origin),
                Err(problem) => self.pass(Piece::Unreadable(source.locate(problem))),
            },
        }
    }

    /// Adds a piece that is no row.
    pub(super) fn pass(&mut self, piece: Piece) {
        if self.waiting.is_empty() {
            return self.ready.push_back(piece);
        }
        let bytes = if let Piece::Unit(unit) = &piece { unit.text().text.len() + unit.shown.len() } else { 0 };
        self.wait(Waiting::Other(piece), bytes);
    }

    fn add_row(&mut self, row: &Row, fields: Vec<(String, Field)>, origin: &Origin) {
        let new_keys = fields.iter().filter(|(key, _)| !self.columns.contains_key(key)).count();
        let is_too_wide = self.headers.len() + new_keys > SPARE_KEYS + 2 * self.widest.max(fields.len());
        let is_other_table = row.table.zip(self.table).is_some_and(|(own, above)| own != above);
        if is_too_wide || is_other_table {
            self.start_afresh();
        }
        self.table = row.table.or(self.table);
        self.widest = self.widest.max(fields.len());
        let mut fields: Vec<_> = fields.into_iter().map(|(key, field)| (self.column(key, &field), field)).collect();
        fields.sort_by_key(|&(column, _)| column);
        let text = origin.text().at(row.place.span);
        let start = text.span_of(&text.text[..text.text.chars().next().map_or(0, char::len_utf8)]);
        let cells = Cells { origin: origin.clone(), start, fields };
        if self.in_header == Some(self.headers.len()) {
            return self.ready.push_back(Piece::Unit(cells.row(self.headers.len())));
        }
        let kept = if let Origin::Copied(line) = origin { line.text() } else { text.text };
        self.wait(Waiting::Row(cells), kept.len());
    }

    fn column(&mut self, key: String, field: &Field) -> usize {
        *self.columns.entry(key).or_insert_with(|| {
            self.headers.push(trim(&field.header).into());
            self.headers.len() - 1
        })
    }

    fn wait(&mut self, waiting: Waiting, bytes: usize) {
        self.waiting.push(waiting);
        self.waiting_bytes += bytes;
        if self.waiting.len() >= MOST_WAITING || self.waiting_bytes >= MOST_WAITING_BYTES {
            self.release();
        }
    }

    /// Readies a header, and all that has waited for it.
    fn release(&mut self) {
        if let Some(Waiting::Row(first)) = self.waiting.first() {
            self.ready.push_back(Piece::Unit(first.header(&self.headers)));
            self.in_header = Some(self.headers.len());
        }
        self.waiting_bytes = 0;
        self.ready.extend(self.waiting.drain(..).map(|waiting| match waiting {
            Waiting::Row(cells) => Piece::Unit(cells.row(self.headers.len())),
            Waiting::Other(piece) => piece,
        }));
    }

    fn start_afresh(&mut self) {
        self.release();
        *self = Self { ready: std::mem::take(&mut self.ready), ..Self::default() };
    }
}

/// A row's own fields and then those that it inherits, each with its header in lower case.
fn fields(row: &Row, document: Slice<'_>) -> Result<Vec<(String, Field)>, Problem> {
    let members = row.place.node(document).children();
    let own: Vec<_> = match &row.own {
        Some(own) => own.clone(),
        None => members
            .filter_map(|(key, value)| key.map(|key| Field::new(&key.content(), key, value, document)))
            .take(MOST_KEYS + 1)
            .collect(),
    };
    let size = |field: &Field| match &field.value {
        FieldValue::One(value) => field.key.len() + value.span.len(),
        FieldValue::Groups(groups) => groups.iter().flatten().map(|value| value.span.len()).sum(),
    };
    if own.len() > MOST_KEYS || Limit::Record.check(own.iter().map(size).sum()).is_err() {
        return Err(Limit::Record.at(row.place.span).into());
    }
    let written = |field: &Field| match field.value {
        FieldValue::One(value) => Some(value.node(document).text),
        FieldValue::Groups(_) => None,
    };
    let mut values = HashMap::with_capacity(own.len());
    let mut fields = Vec::with_capacity(own.len() + row.around.len());
    for field in own {
        let key = trim(&field.header).to_ascii_lowercase();
        match values.insert(key.clone(), written(&field)) {
            None => fields.push((key, field)),
            Some(first) if first == written(&field) => {}
            Some(_) => return Err(SheetError::Syntax { expected: Expected::EachKeyOnce, span: field.key }.into()),
        }
    }
    for field in row.around.iter() {
        let key = trim(&field.header).to_ascii_lowercase();
        if values.insert(key.clone(), None).is_none() {
            fields.push((key, field.clone()));
        }
    }
    Ok(fields)
}

impl Cells {
    fn header(&self, headers: &[Rc<str>]) -> Unit {
        let mut unit = self.origin.unit(Shape::Keys, self.start);
        for (header, field) in headers.iter().zip(self.by_column()) {
            unit.push(header, field.map_or(self.start, |field| field.key));
        }
        // Even `{}` needs a cell, for a finding to point at.
        if headers.is_empty() {
            unit.push("", self.start);
        }
        unit
    }

    fn row(&self, width: usize) -> Unit {
        let document = self.origin.text();
        let mut unit = self.origin.unit(Shape::Record, self.start);
        for field in self.by_column().take(width.max(1)) {
            unit.push_cell(Stored::Plain, |unit| match field.map(|field| &field.value) {
                Some(FieldValue::One(value)) => push_value(unit, document, value.node(document)),
                Some(FieldValue::Groups(groups)) => {
                    push_groups(unit, document, groups.iter().map(|group| group.iter().map(|at| at.node(document))));
                }
                None => unit.push_piece("", self.start),
            });
        }
        unit
    }

    /// The field of each column, without end.
    fn by_column(&self) -> impl Iterator<Item = Option<&Field>> {
        let mut fields = self.fields.iter().peekable();
        (0..).map(move |column| fields.next_if(|(own, _)| *own == column).map(|(_, field)| field))
    }
}

impl Origin {
    fn source(&self) -> &Source<'static> {
        let (Self::Shared(source) | Self::Copied(source)) = self;
        source
    }

    fn text(&self) -> Slice<'_> {
        Slice::new(self.source().text())
    }

    /// An empty unit for the value at `span`.
    fn unit(&self, shape: Shape, span: Span) -> Unit {
        let (line, _) = self.source().position(span.start());
        let mut unit = Unit::new(shape, line);
        match self {
            Self::Shared(source) => unit.document = Some(source.clone()),
            Self::Copied(source) => unit.shown = source.text().to_owned(),
        }
        unit
    }
}

fn item(origin: &Origin, value: Place, label: Option<Place>) -> Piece {
    let document = origin.text();
    let mut unit = origin.unit(Shape::Item, value.span);
    if let Some(label) = label {
        push_value(&mut unit, document, label.node(document));
        unit.push_separator(": ");
    }
    push_value(&mut unit, document, value.node(document));
    match Limit::Line.check(unit.text().text.len()) {
        Ok(()) => Piece::Unit(unit),
        Err(limit) => Piece::Unreadable(origin.source().locate(limit.at(value.span))),
    }
}

/// Adds a value of `document` as text. Where it is a list of lists, those are kept as groups.
fn push_value<'a>(unit: &mut Unit, document: Slice<'a>, value: Node<'a>) {
    let is_nested = value.kind == Kind::List && value.children().all(|(_, item)| item.kind == Kind::List);
    if !is_nested || value.children().next().is_none() {
        return push_flattened(unit, document, value);
    }
    push_groups(unit, document, value.children().map(|(_, list)| std::iter::once(list)));
}

fn push_groups<'a>(unit: &mut Unit, document: Slice<'a>, groups: impl Iterator<Item: Iterator<Item = Node<'a>>>) {
    for (index, group) in groups.enumerate() {
        unit.push_separator(if index > 0 { " " } else { "" });
        let start = unit.text().span().end();
        push_spaced(unit, document, group);
        unit.groups.push(Span::new(start, unit.text().span().end()));
    }
}

/// Adds a scalar, or a list's items with spaces between.
fn push_flattened<'a>(unit: &mut Unit, document: Slice<'a>, value: Node<'a>) {
    if value.kind != Kind::List {
        let content = value.content();
        let written = if content.is_empty() { value.text } else { value.written() };
        return unit.push_trimmed(&content, document.span_of(written));
    }
    if value.children().next().is_none() {
        unit.push_piece("", document.span_of(value.text));
    }
    push_spaced(unit, document, value.children().map(|(_, item)| item));
}

fn push_spaced<'a>(unit: &mut Unit, document: Slice<'a>, values: impl Iterator<Item = Node<'a>>) {
    for (index, value) in values.enumerate() {
        unit.push_separator(if index > 0 { " " } else { "" });
        push_flattened(unit, document, value);
    }
}
