//! Turns a document's value into a row: its own members, and then those that it inherits.

use std::rc::Rc;

use foldhash::{HashMap, HashMapExt};

use super::card::card;
use super::frames::{FrameRecords, are_running_totals};
use crate::diagnostic::{Limit, Problem};
use crate::sheet::cell::{self, Meaning, Term, meaning};
use crate::sheet::error::SheetError;
use crate::sheet::formats::{Document, NodePlace, Shape, Stored, Unit, column_letters};
use crate::sheet::layout::{ColumnName, LayoutTable, Range, Role};
use crate::syntax::data::{DataKind, DataNode};
use crate::syntax::text::trim;
use crate::syntax::{Expected, Slice, Span};
use crate::{bowling, poker};

/// A longer list of scores is not a series, so each score gets its own row.
pub(crate) const MOST_GAMES_IN_ROW: usize = 32;
/// How many items of a list are looked at to tell what it holds.
pub(crate) const ITEM_SAMPLE: usize = 100;
/// The header of a value that is not a record.
pub(crate) const VALUE: &str = "value";
/// The most keys that a record may have.
const MOST_KEYS: usize = 512;
/// Every row has a copy of what it inherits, so the number of those fields and their size in bytes are limited.
const MOST_INHERITED: usize = 24;
const LONGEST_INHERITED: usize = 256;
/// Each row from a line of JSON Lines keeps a copy of that line, unless the line is longer than this.
const LONGEST_COPIED: usize = 4096;

/// A key and its value in a document, which become one cell of a row.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) header: Rc<str>,
    /// Where a finding about the header points.
    pub(crate) key: Span,
    /// One value, or the balls of each frame.
    groups: Vec<Vec<NodePlace>>,
    value: NodePlace,
    /// The frame that it is the running total of.
    pub(crate) frame: Option<usize>,
    /// Whether it is inherited from outside a list. If so, a score in it covers the whole list.
    is_outside_list: bool,
}

impl Field {
    pub(super) fn new<'a>(header: &str, key: DataNode<'a>, value: DataNode<'a>, text: Slice<'a>) -> Self {
        let (key, value) = (text.span_of(key.written()), NodePlace::of(value, text));
        Self { header: trim(header).into(), key, groups: Vec::new(), value, frame: None, is_outside_list: false }
    }

    pub(super) fn is_empty_list(&self, text: Slice<'_>) -> bool {
        self.value.kind == DataKind::List && items(self.value.node(text)).next().is_none()
    }

    pub(super) fn outside_list(&self) -> Self {
        Self { is_outside_list: true, ..self.clone() }
    }

    /// The field for a member. For `"player": {"name": "Ana"}` its value is the inner name, or the first and last
    /// names.
    fn of_member<'a>(key: DataNode<'a>, value: DataNode<'a>, text: Slice<'a>) -> Self {
        let is_somebody =
            value.kind == DataKind::Record && matches!(meaning(&key.content()), Meaning::Name | Meaning::Team);
        let members = value.children().take(if is_somebody { MOST_KEYS } else { 0 });
        let members: Vec<_> = members.filter_map(|(key, value)| Some((meaning(&key?.content()), value))).collect();
        let part = |wanted| members.iter().find(|(own, _)| *own == wanted).map(|&(_, value)| value);
        let parts: Vec<_> = [Meaning::FirstName, Meaning::LastName].into_iter().filter_map(part).collect();
        match (part(Meaning::Name), parts.first()) {
            (None, Some(&first)) => Self {
                groups: vec![parts.iter().map(|&part| NodePlace::of(part, text)).collect()],
                ..Self::new(&key.content(), key, first, text)
            },
            (name, _) => Self::new(&key.content(), key, name.unwrap_or(value), text),
        }
    }
}

pub(crate) fn items(list: DataNode<'_>) -> impl Iterator<Item = DataNode<'_>> {
    list.children().map(|(_, item)| item)
}

/// The role that a table gives a key by name.
pub(crate) fn role_of(table: &LayoutTable, key: &str) -> Option<Role> {
    let is_named = |range: &Range| matches!(range, Range::One(ColumnName::Header(text)) if text.matches(key));
    table.columns.iter().rfind(|columns| columns.ranges.iter().any(is_named)).map(|columns| columns.role)
}

/// What the records inside a record inherit: its `members` that are plain values, and then what is `around` it.
pub(super) fn inherited<'a>(
    members: impl Iterator<Item = (DataNode<'a>, DataNode<'a>)>,
    key: &str,
    around: &[Field],
    text: Slice<'a>,
) -> Rc<[Field]> {
    let is_team = Term::of(key.to_lowercase().trim_end_matches('s')) == Some(Term::Team);
    let own = members.take(MOST_KEYS).map(|(key, value)| Field::of_member(key, value, text)).map(|field| {
        if is_team && cell::is_vague_name(&field.header) { Field { header: "team".into(), ..field } } else { field }
    });
    let is_plain = |field: &Field| {
        field.value.node(text).is_scalar() && field.header.len() + field.value.span.len() <= LONGEST_INHERITED
    };
    let mut all: Vec<_> = own.filter(is_plain).chain(around.iter().cloned()).collect();
    if all.len() > MOST_INHERITED {
        all.sort_by_cached_key(|field| !meaning(&field.header).is_known());
        all.truncate(MOST_INHERITED);
    }
    all.into()
}

/// The fields of a row. A list under a key that `table` reads as `score` gives one field for each game.
pub(super) fn of_row(
    value: NodePlace,
    around: &[Field],
    table: &LayoutTable,
    text: Slice<'_>,
) -> Result<Vec<Field>, Problem> {
    let node = value.node(text);
    let own: Vec<_> = match node.kind {
        DataKind::Record => {
            let members = node.children().take(MOST_KEYS + 1);
            members.filter_map(|(key, value)| Some(Field::of_member(key?, value, text))).collect()
        }
        DataKind::List if table.is_without_header => {
            let cell = |(column, item)| Field::new(&column_letters(column), item, item, text);
            items(node).take(MOST_KEYS + 1).enumerate().map(cell).collect()
        }
        _ => vec![Field::new(VALUE, node, node, text)],
    };
    if own.len() > MOST_KEYS || Limit::Record.check(value.span.len()).is_err() {
        return Err(Limit::Record.at(value.span).into());
    }
    // Inherited fields are left out, because a range such as `B..` would include them.
    if (table.is_without_header && node.kind == DataKind::List) || (node.is_scalar() && around.is_empty()) {
        return Ok(own);
    }
    let has_name = !around.is_empty() && own.iter().any(|field| meaning(&field.header).is_name());
    let has_marks = || own.iter().any(|field| matches!(role_of(table, &field.header), Some(Role::Entry(_))));
    let mut written = HashMap::with_capacity(own.len());
    let mut fields = Vec::with_capacity(own.len() + around.len());
    for field in &own {
        let node = field.value.node(text);
        match written.insert(field.header.to_ascii_lowercase(), node.text) {
            None if node.kind == DataKind::List => {
                add_list(field, role_of(table, &field.header), has_marks(), text, &mut fields)
            }
            None => fields.push(field.clone()),
            Some(first) if first == node.text => {}
            Some(_) => return Err(SheetError::Syntax { expected: Expected::EachKeyOnce, span: field.key }.into()),
        }
    }
    for field in around {
        let is_measure =
            || role_of(table, &field.header).unwrap_or_else(|| Role::of(meaning(&field.header)).0).is_measure();
        let is_hidden = (has_name && cell::is_vague_name(&field.header)) || (field.is_outside_list && is_measure());
        if !is_hidden && written.insert(field.header.to_ascii_lowercase(), "").is_none() {
            fields.push(field.clone());
        }
    }
    Ok(fields)
}

fn add_list(field: &Field, role: Option<Role>, has_marks: bool, text: Slice<'_>, fields: &mut Vec<Field>) {
    let list = field.value.node(text);
    let part = |value| Field { value: NodePlace::of(value, text), ..field.clone() };
    let total = |value, frame| Field {
        header: Meaning::RunningTotal(frame).to_string().into(),
        frame: Some(frame),
        ..part(value)
    };
    let frames = if list.text.contains('{') { FrameRecords::of(list) } else { None };
    match (role, frames) {
        (Some(Role::RunningTotal), _) => {
            fields.extend(items(list).zip(1..=bowling::FRAMES).map(|(value, frame)| total(value, frame)))
        }
        (Some(Role::Score), _) if has_marks && are_running_totals(list) => {
            add_list(field, Some(Role::RunningTotal), true, text, fields)
        }
        (Some(Role::Score), _) if items(list).next().is_some() => {
            fields.extend(items(list).take(MOST_KEYS * MOST_GAMES_IN_ROW).map(part))
        }
        (_, Some(frames)) => {
            let places = |balls: &Vec<_>| balls.iter().map(|&ball| NodePlace::of(ball, text)).collect();
            let groups: Vec<Vec<_>> = frames.balls.iter().map(places).collect();
            fields.push(Field {
                groups: if frames.are_balls() { vec![groups.concat()] } else { groups },
                ..field.clone()
            });
            let totals = frames.running_totals().filter(|_| matches!(role, Some(Role::Entry(_)))).unwrap_or_default();
            fields.extend(totals.into_iter().zip(1..).filter_map(|(own, frame)| Some(total(own?.1, frame))));
        }
        _ => fields.push(field.clone()),
    }
}

/// Whether a list is mostly single cards, balls or frames.
pub(crate) fn is_one_entry(list: DataNode<'_>) -> bool {
    let is_part = |item: &DataNode<'_>| match item.kind {
        DataKind::List => {
            item.children().nth(3).is_none() && items(*item).all(|ball| bowling::is_part(&ball.content()))
        }
        DataKind::Record => card(*item).is_some(),
        _ => !cell::is_date(&item.content()) && (bowling::is_part(&item.content()) || poker::is_part(&item.content())),
    };
    2 * items(list).take(ITEM_SAMPLE).filter(is_part).count() > items(list).take(ITEM_SAMPLE).count()
}

/// A row with no cells yet, for the value at `span`.
pub(super) fn empty_unit(document: &Document, span: Span) -> Unit {
    let mut unit = Unit::new(Shape::Record, document.source.position(span.start()).0);
    // Each row keeps its own copy of its line, so that rows from several lines can be joined.
    if document.is_line && document.text().text.len() <= LONGEST_COPIED {
        unit.shown = document.text().text.to_owned();
    } else {
        unit.document = Some(document.source.clone());
    }
    unit
}

pub(super) fn unit(fields: &[Field], span: Span, document: &Document) -> Unit {
    let text = document.text();
    let mut unit = empty_unit(document, span);
    for field in fields {
        let node = field.value.node(text);
        let is_nested = || {
            node.kind == DataKind::List
                && items(node).next().is_some()
                && items(node).all(|item| item.kind == DataKind::List)
        };
        unit.push_cell(Stored::Plain, |unit| match field.groups.is_empty() {
            false => push_groups(unit, text, field.groups.iter().map(|group| group.iter().map(|at| at.node(text)))),
            true if is_nested() => push_groups(unit, text, items(node).map(std::iter::once)),
            true => push_flattened(unit, text, node),
        });
    }
    // Even `{}` needs a cell, for a finding to point at.
    if fields.is_empty() {
        unit.push("", span);
    }
    unit
}

fn push_groups<'a>(unit: &mut Unit, document: Slice<'a>, groups: impl Iterator<Item: Iterator<Item = DataNode<'a>>>) {
    for (index, group) in groups.enumerate() {
        unit.push_separator(if index > 0 { " " } else { "" });
        let start = unit.text().span().end();
        push_spaced(unit, document, group);
        unit.groups.push(Span::new(start, unit.text().span().end()));
    }
}

/// Adds a scalar, or a list's items with spaces between.
fn push_flattened<'a>(unit: &mut Unit, document: Slice<'a>, value: DataNode<'a>) {
    if let Some(card) = card(value) {
        return unit.push_trimmed(&card, document.span_of(value.text));
    }
    if value.kind != DataKind::List {
        let content = value.content();
        let written = if content.is_empty() { value.text } else { value.written() };
        return unit.push_trimmed(&content, document.span_of(written));
    }
    if value.children().next().is_none() {
        unit.push_piece("", document.span_of(value.text));
    }
    push_spaced(unit, document, items(value));
}

fn push_spaced<'a>(unit: &mut Unit, document: Slice<'a>, values: impl Iterator<Item = DataNode<'a>>) {
    for (index, value) in values.enumerate() {
        unit.push_separator(if index > 0 { " " } else { "" });
        push_flattened(unit, document, value);
    }
}
