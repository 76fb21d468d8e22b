//! The grids that JSON and pasted data hold: lists of records or of lists, and records of those.

use std::rc::Rc;

use compact_str::CompactString;

use super::GridItem;
use super::error::GridError;
use super::header::UniqueKeys;
use super::options::{GridOptions, HeaderRow};
use super::table::GridTable;
use crate::diagnostic::{Finding, Source};
use crate::sheet::formats::{NodePlace, Piece, syntax_problem};
use crate::sheet::formats::{Shape, Unit, column_letters};
use crate::syntax::Slice;
use crate::syntax::data::{self, DataKind, DataNode};

/// The keys that may hold the header for a list of lists in the same record.
const HEADER_KEYS: [&str; 4] = ["columns", "header", "headers", "fields"];

type Items = Box<dyn Iterator<Item = GridItem>>;

/// The rows found in a document, with their header and any warnings.
#[derive(Default)]
struct DocumentRows<'a> {
    /// Each with its key, if it is a member of a record.
    rows: Vec<(Option<DataNode<'a>>, DataNode<'a>)>,
    header: Option<DataNode<'a>>,
    remarks: Vec<GridError>,
}

pub(super) fn read(source: Source<'static>, file: &Rc<str>, options: &GridOptions) -> Result<Items, Finding> {
    let source = Rc::new(source);
    let text = Slice::new(source.text());
    let tops = data::document(text.text).map_err(|error| source.locate(syntax_problem(text, error)))?;
    let DocumentRows { rows, header, remarks } = match tops[..] {
        [top] if top.kind == DataKind::Record => {
            within(top, options.sheet.as_deref()).map_err(|error| Source::whole_input(file, error))?
        }
        [top] if top.kind == DataKind::List => {
            DocumentRows { rows: top.children().collect(), ..DocumentRows::default() }
        }
        _ => DocumentRows { rows: tops.into_iter().map(|top| (None, top)).collect(), ..DocumentRows::default() },
    };
    let remarks: Vec<_> =
        remarks.into_iter().map(|error| GridItem::Finding(Source::whole_input(file, error))).collect();
    let are_lists = rows.iter().all(|(key, row)| key.is_none() && row.kind == DataKind::List);
    let place = |node| NodePlace::of(node, text);
    let header = header.map(|header| row_of_cells(&source, place(header), Shape::Header));
    let places: Vec<_> = rows.into_iter().map(|(key, row)| (key.map(place), place(row))).collect();
    if !are_lists {
        let records = places.into_iter().flat_map(move |(key, row)| record(&source, key, row));
        return Ok(Box::new(remarks.into_iter().chain(records)));
    }
    let rows = places.into_iter().map(move |(_, row)| row_of_cells(&source, row, Shape::Row));
    let wanted = if header.is_some() { HeaderRow::Guessed } else { options.header };
    let pieces = header.into_iter().chain(rows).filter(|row| row.filled().next().is_some()).map(Piece::Unit);
    Ok(Box::new(remarks.into_iter().chain(GridTable::new(file, Box::new(pieces), wanted))))
}

fn name(key: Option<DataNode<'_>>) -> String {
    key.map(|key| key.content().into_owned()).unwrap_or_default()
}

fn is_list_of_rows(node: DataNode<'_>) -> bool {
    node.kind == DataKind::List && node.children().all(|(_, row)| !row.is_scalar())
}

/// The rows of a document that is one record: the items of a list in it, or else its members, or else the record
/// itself.
fn within<'a>(top: DataNode<'a>, wanted: Option<&str>) -> Result<DocumentRows<'a>, GridError> {
    // If the other members are rows, an empty list is one more row, and not a grid.
    let is_empty = |value: DataNode<'_>| value.children().next().is_none();
    let has_lists = wanted.is_some() || top.children().any(|(_, value)| is_list_of_rows(value) && !is_empty(value));
    let has_other_rows = top.children().any(|(_, value)| !value.is_scalar() && !is_empty(value));
    let is_grid = |value| is_list_of_rows(value) && (has_lists || !has_other_rows);
    let (mut lists, mut others): (Vec<_>, Vec<_>) = top.children().partition(|&(_, value)| is_grid(value));
    let names = |members: &[(Option<DataNode<'_>>, DataNode<'_>)]| {
        members.iter().map(|&(key, _)| name(key)).collect::<Vec<_>>()
    };
    if lists.is_empty() {
        let are_rows = others.iter().all(|(_, value)| !value.is_scalar());
        return Ok(DocumentRows { rows: if are_rows { others } else { vec![(None, top)] }, ..DocumentRows::default() });
    }
    let is_filled = |(_, list): &(_, DataNode<'_>)| list.children().next().is_some();
    let index = match wanted {
        Some(wanted) => lists
            .iter()
            .position(|&(key, _)| name(key).to_lowercase() == wanted.to_lowercase())
            .ok_or_else(|| GridError::NoSuchList { wanted: wanted.to_owned(), found: names(&lists) })?,
        None => lists.iter().position(is_filled).unwrap_or(0),
    };
    let (key, list) = lists.remove(index);
    lists.retain(is_filled);
    let are_lists = list.children().all(|(_, row)| row.kind == DataKind::List);
    let is_header =
        |&(key, value): &(_, DataNode<'_>)| value.kind == DataKind::List && HEADER_KEYS.contains(&&*name(key));
    let header = others.iter().position(is_header).filter(|_| are_lists).map(|index| others.remove(index).1);
    let mut remarks = Vec::new();
    if wanted.is_none() && !lists.is_empty() {
        remarks.push(GridError::OtherSheets { read: name(key), others: names(&lists) });
    }
    if wanted.is_none() && !others.is_empty() {
        remarks.push(GridError::OtherKeys { keys: names(&others) });
    }
    Ok(DocumentRows { rows: list.children().collect(), header, remarks })
}

fn row_of_cells(source: &Rc<Source<'static>>, list: NodePlace, shape: Shape) -> Unit {
    let text = Slice::new(source.text());
    let (line, _) = source.position(list.span.start());
    let mut row = Unit::new(shape, line);
    row.document = Some(source.clone());
    for (_, cell) in list.node(text).children() {
        row.push(&cell.content(), text.span_of(cell.written()));
    }
    row
}

/// A row's values under their own keys, or else under the letters of columns. A nested one stays as it is written.
fn record(source: &Source<'_>, key: Option<NodePlace>, row: NodePlace) -> Vec<GridItem> {
    let text = Slice::new(source.text());
    let row = row.node(text);
    let members: Vec<_> = if row.is_scalar() { vec![(None, row)] } else { row.children().collect() };
    let headers: Vec<_> = members.iter().map(|&(key, _)| name(key)).collect();
    let mut keys = UniqueKeys::new(headers.iter().map(String::as_str));
    let mut items = Vec::new();
    let mut cells = Vec::new();
    if let Some(key) = key {
        cells.push((keys.made_up("key"), CompactString::from(key.node(text).content())));
    }
    for (column, (&(written, value), header)) in members.iter().zip(headers).enumerate() {
        let key = if written.is_some() { keys.for_header(&header) } else { keys.made_up(&column_letters(column)) };
        if let Some(written) = written.filter(|_| key != header) {
            let error = GridError::RepeatedHeader { header, key: key.to_string(), span: text.span_of(written.text) };
            items.push(GridItem::Finding(source.locate(error)));
        }
        cells.push((key, value.content().into()));
    }
    items.push(GridItem::Record(cells));
    items
}
