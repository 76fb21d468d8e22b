//! Follows a layout's paths through a document, and finds the values that are its rows.

use std::rc::Rc;
use std::sync::Arc;

use super::fields::{self, Field, ITEM_SAMPLE, MOST_GAMES_IN_ROW, VALUE, items};
use super::frames::FrameRecords;
use super::record::{Holds, Record, Row};
use super::uses::{ColumnUse, Keys};
use super::{Columns, RowReader};
use crate::bowling::Rules;
use crate::sheet::cell::{self, Header, HeaderNight};
use crate::sheet::entry::GameKind;
use crate::sheet::error::{Incomplete, Skip};
use crate::sheet::formats::{Document, NodePlace, Section, Unit};
use crate::sheet::layout::{Key, Layout, LayoutTable, List, Named, Role};
use crate::syntax::data::{DataKind, DataNode};
use crate::syntax::{Slice, Span, number};

/// What following a layout's paths finds: a row, the start of a section, or scores that no path covers.
#[derive(Debug)]
pub(crate) enum DocumentRow {
    /// The start of a list that has its own total.
    Section(Option<Arc<str>>),
    Row {
        table: usize,
        value: NodePlace,
        /// What it inherits, the innermost first.
        around: Rc<[Field]>,
    },
    /// The key of a value that holds scores, but that no path leads to.
    Uncovered(Span),
}

impl DocumentRow {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Section(_) => Span::default(),
            Self::Row { value, .. } => value.span,
            Self::Uncovered(key) => *key,
        }
    }

    /// Its table and its fields. `None` if it is not a row, or its fields cannot be read.
    pub(crate) fn fields(&self, document: &Document, layout: &Layout) -> Option<(usize, Vec<Field>)> {
        let Self::Row { table, value, around } = self else { return None };
        Some((*table, fields::of_row(*value, around, &layout.tables[*table], document.text()).ok()?))
    }

    /// The row that those `fields` make.
    pub(crate) fn unit(&self, fields: &[Field], document: &Document) -> Unit {
        fields::unit(fields, self.span(), document)
    }
}

/// A table, and what is left of its path.
type OpenPath<'l> = (usize, &'l str);

/// Follows a layout's paths through a document, and collects the rows.
struct PathFollower<'a, 'l> {
    text: Slice<'a>,
    layout: &'l Layout,
    is_of_words: bool,
    document_rows: Vec<DocumentRow>,
}

/// The rows of a document, in its order.
pub(crate) fn document_rows(document: &Document, layout: &Layout) -> Vec<DocumentRow> {
    let is_of_words = layout.lines(None).is_some_and(|lines| lines.game() == GameKind::Words);
    let mut walk = PathFollower { text: document.text(), layout, is_of_words, document_rows: Vec::new() };
    let paths = layout.tables.iter().map(|table| table.path.as_ref().map_or("", |path| &path.value));
    let ways: Vec<_> = paths.enumerate().collect();
    for top in document.tops() {
        walk.value(top, "", &ways, &Rc::default(), !document.is_line);
    }
    let mut sections = walk.document_rows.iter().filter(|found| matches!(found, DocumentRow::Section(_)));
    if sections.nth(1).is_none() {
        walk.document_rows.retain(|found| !matches!(found, DocumentRow::Section(_)));
    }
    walk.document_rows
}

impl<'a> PathFollower<'a, '_> {
    /// Collects the rows in a value. `key` is the key that the value is under.
    fn value(&mut self, value: DataNode<'a>, key: &str, ways: &[OpenPath<'_>], around: &Rc<[Field]>, is_top: bool) {
        let table = ways.iter().find(|(_, rest)| rest.is_empty()).map(|&(table, _)| table);
        let is_row = match (value.kind, table) {
            (DataKind::Record, _) => !self.record(value, key, ways, around, is_top),
            (DataKind::List, Some(table)) if self.is_one_row(value, &self.layout.tables[table]) => true,
            (DataKind::List, _) => {
                let around = around.iter().map(Field::outside_list).collect();
                return items(value).for_each(|item| self.value(item, key, ways, &around, false));
            }
            (DataKind::Quoted | DataKind::Bare, _) => !value.content().is_empty(),
        };
        if let Some(table) = table.filter(|_| is_row) {
            self.document_rows.push(DocumentRow::Row {
                table,
                value: NodePlace::of(value, self.text),
                around: around.clone(),
            });
        }
    }

    /// Whether a list is a single row. A list of scores is one series, and a list of balls, cards or frames is one
    /// entry.
    fn is_one_row(&self, list: DataNode<'a>, table: &LayoutTable) -> bool {
        match fields::role_of(table, VALUE) {
            _ if items(list).next().is_none() => false,
            _ if table.is_without_header => items(list).all(DataNode::is_scalar),
            Some(Role::Score) => items(list).enumerate().all(|(at, item)| item.is_scalar() && at < MOST_GAMES_IN_ROW),
            Some(Role::Line | Role::Entry(_)) => {
                !self.is_of_words && (fields::is_one_entry(list) || FrameRecords::of(list).is_some())
            }
            _ => false,
        }
    }

    /// Goes into the members that some path names. True if it went into any, so that the record is not a row itself.
    fn record(
        &mut self,
        record: DataNode<'a>,
        key: &str,
        ways: &[OpenPath<'_>],
        around: &Rc<[Field]>,
        is_top: bool,
    ) -> bool {
        if ways.iter().all(|(_, rest)| rest.is_empty()) {
            return false;
        }
        let members = || record.children().filter_map(|(name, value)| Some((name?, value)));
        let inner: Vec<_> = members().map(|(name, value)| (name, value, self.follow(&name.content(), ways))).collect();
        let others = inner.iter().filter(|(.., ways)| ways.is_empty()).map(|&(name, value, _)| (name, value));
        let inherited = fields::inherited(others, key, around, self.text);
        let before = self.document_rows.len();
        let is_row = ways.iter().any(|(_, rest)| rest.is_empty());
        let mut is_in_list = true;
        for (name, value, steps) in &inner {
            let own = name.content();
            if steps.is_empty() {
                let has_games = || !value.is_scalar() && games_in(value.text).next().is_some();
                if !is_row && !self.layout.lists(List::SkipKey, &own) && has_games() {
                    self.document_rows.push(DocumentRow::Uncovered(self.text.span_of(name.text)));
                }
                continue;
            }
            let has_records = || items(*value).take(ITEM_SAMPLE).any(|item| item.kind == DataKind::Record);
            let is_list = is_top && value.kind == DataKind::List && has_records();
            if is_top && (std::mem::replace(&mut is_in_list, is_list) || is_list) {
                self.document_rows.push(DocumentRow::Section(is_list.then(|| own.as_ref().into())));
            }
            let around = match steps.iter().find_map(|&(_, header)| header) {
                // A total at the same level as these keys covers all of them, just as a total next to a list does.
                Some(header) => {
                    let outside = inherited.iter().map(Field::outside_list);
                    [Field::new(header, *name, *name, self.text)].into_iter().chain(outside).collect()
                }
                None => inherited.clone(),
            };
            let ways: Vec<_> = steps.iter().map(|&(way, _)| way).collect();
            let only_wraps = value.kind == DataKind::Record && ways.iter().all(|(_, rest)| !rest.is_empty());
            self.value(*value, &own, &ways, &around, is_top && only_wraps);
        }
        self.document_rows[before..].iter().any(|found| matches!(found, DocumentRow::Row { .. }))
    }

    /// The paths that continue through a key: those that name it, or else those with a wildcard, each with the
    /// wildcard's header.
    fn follow<'l>(&self, key: &str, ways: &[OpenPath<'l>]) -> Vec<(OpenPath<'l>, Option<&'static str>)> {
        let after = |step: &str| {
            let rest_of = |&(table, path): &OpenPath<'l>| {
                let rest = path
                    .get(step.len()..)
                    .filter(|_| path[..step.len()].eq_ignore_ascii_case(step) && !step.is_empty())?;
                Some((table, if rest.is_empty() { rest } else { rest.strip_prefix('.')? }))
            };
            ways.iter().filter_map(rest_of).collect::<Vec<_>>()
        };
        let named = after(key);
        if !named.is_empty()
            || self.layout.lists(List::SkipKey, key)
            || !ways.iter().any(|(_, rest)| rest.starts_with(['{', '*']))
        {
            return named.into_iter().map(|way| (way, None)).collect();
        }
        let wildcards = [
            ("{date}", Some("date"), cell::is_date(key)),
            ("{week}", Some("week"), matches!(Header::read(key).night, Some(HeaderNight::Week(_)))),
            ("{team}", Some("team"), true),
            ("{bowler}", Some("bowler"), true),
            ("*", None, true),
        ];
        let is_column = |&(table, _): &OpenPath<'l>| fields::role_of(&self.layout.tables[table], key).is_some();
        let through = |(step, header, fits): (&str, _, bool)| {
            let ways = after(step).into_iter().filter(|way| fits && !is_column(way));
            Some(ways.map(|way| (way, header)).collect::<Vec<_>>()).filter(|ways| !ways.is_empty())
        };
        wildcards.into_iter().find_map(through).unwrap_or_default()
    }
}

/// The likely scores and the entries anywhere inside a value.
pub(crate) fn games_in(text: &str) -> impl Iterator<Item = &str> {
    let values = text.split([',', ':', '[', ']', '{', '}']).map(|value| value.trim().trim_matches(['"', '\'']));
    // A value with a full stop is a version or an address.
    values
        .filter(|value| cell::may_be_game(value, Rules::default()) && (number(value).is_some() || !value.contains('.')))
}

impl RowReader {
    pub(crate) fn read_document_row(
        &mut self,
        found: &DocumentRow,
        document: &Document,
        layout: &Layout,
        out: &mut Vec<Record>,
    ) {
        let (index, value, around) = match found {
            DocumentRow::Section(name) => {
                return self.start_section(Section { name: name.clone(), has_siblings: true, is_hidden: false }, out);
            }
            DocumentRow::Uncovered(key) => {
                let mut unit = fields::empty_unit(document, *key);
                unit.push(document.text().at(*key).text, *key);
                let mut row = Row::new(&self.file, &Rc::new(unit), Holds::Uncovered(Skip::LikeData));
                row.is_first = false;
                return out.push(Record::Row(row));
            }
            DocumentRow::Row { table, value, around } => (*table, *value, around),
        };
        let table = &layout.tables[index];
        let fields = match fields::of_row(value, around, table, document.text()) {
            Ok(fields) => fields,
            Err(problem) => return out.push(Record::Unreadable(document.source.locate(problem))),
        };
        let unit = Rc::new(fields::unit(&fields, value.span, document));
        let has_same_keys = |own: &&Rc<Columns>| {
            own.table == Some(index)
                && own.headers.iter().map(String::as_str).eq(fields.iter().map(|field| &*field.header))
        };
        let columns = match self.columns.as_ref().filter(has_same_keys) {
            Some(columns) => Ok(columns.clone()),
            None => self.columns_of(&fields, index, layout).map(Rc::new),
        };
        match columns {
            Ok(columns) if columns.rows != super::RowsHold::Skipped => {
                self.enter_table(&columns, out);
                let is_to_come = |field: &Field| {
                    field.is_empty_list(document.text()) && fields::role_of(table, &field.header) == Some(Role::Score)
                };
                let has_no_games =
                    columns.uses.iter().all(|own| !own.role.is_measure() || unit.cell(own.column).is_empty());
                match has_no_games && fields.iter().any(is_to_come) {
                    true => out.push(Record::Row(Row::new(&self.file, &unit, Holds::Markup))),
                    false => self.blocks(&unit, &columns, layout, out),
                }
            }
            _ if table.columns.is_empty() => out.push(Record::Row(Row::new(&self.file, &unit, Holds::LeftOut))),
            _ => out.push(Record::Row(Row::new(&self.file, &unit, Holds::Skipped(Skip::NothingToScore)))),
        }
    }

    fn columns_of(&self, fields: &[Field], table: usize, layout: &Layout) -> Result<Columns, Incomplete> {
        let headers: Vec<_> = fields.iter().map(|field| field.header.to_string()).collect();
        let mut uses = super::uses(&layout.tables[table], &headers, headers.len(), self.around());
        // A wildcard such as `{bowler}` gives its key, with no need for a column statement.
        let path = layout.tables[table].path.as_ref().map_or("", |path| &path.value);
        let is_in_path = |key: &Key| path.contains(&format!("{{{}}}", key.name()));
        for key in [Key::Bowler, Key::Team, Key::Date, Key::Week].into_iter().filter(is_in_path) {
            let is_free = |column: &usize| uses.iter().all(|own| own.column != *column && own.role != Role::Key(key));
            let column = headers.iter().position(|header| header == key.name()).filter(is_free);
            uses.extend(column.map(|column| ColumnUse { column, role: Role::Key(key), keys: Keys::default() }));
        }
        for (column, frame) in fields.iter().enumerate().filter_map(|(column, field)| Some((column, field.frame?))) {
            let mut keys = Keys::default();
            keys.set(Key::Frame, frame);
            uses.push(ColumnUse { column, role: Role::RunningTotal, keys });
        }
        Columns::new(Some(table), headers, uses, self.options.game.or(layout.game()))
    }
}
