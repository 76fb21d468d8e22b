//! Matches a layout to a sheet: which of its tables a header starts, and whether the layout fits the sheet at all.

use std::collections::BTreeSet;

use super::document::document_rows;
use super::fields::{self, VALUE};
use crate::diagnostic::closest;
use crate::sheet::cell;
use crate::sheet::formats::{self, Document, Format, Piece, Shape, Unit};
use crate::sheet::layout::{Layout, LayoutError, LayoutTable, LineKind, MissingPart, QuotedText};
use crate::syntax::data::{DataKind, DataNode};

/// The most rows of a document that are checked.
const SAMPLE: usize = 1000;

/// The table that a row is the header of. If several fit, prefers one for its worksheet, then the one that quotes the
/// most headers.
///
/// A table that quotes no header starts at the first row with several cells, so it fits only if `is_first` is true.
pub(crate) fn table_headed_by(row: &Unit, layout: &Layout, sheet: Option<&str>, is_first: bool) -> Option<usize> {
    let fits = |(_, table): &(usize, &LayoutTable)| {
        let has = |header: &QuotedText| row.filled().any(|(_, cell)| header.matches(cell.text));
        let is_found = match table.headers().next() {
            Some(_) => table.headers().all(has),
            None => is_first && !row.is_one_cell(),
        };
        is_found && !table.is_without_header && table.path.is_none() && table.is_in(sheet)
    };
    let tables = layout.tables.iter().enumerate().rev().filter(|_| matches!(row.shape, Shape::Row | Shape::Header));
    tables.filter(fits).max_by_key(|(_, table)| (!table.sheets.is_empty(), table.headers().count())).map(|(at, _)| at)
}

/// The format of text under a layout: the one that it states, or else the first in which it finds a header.
pub(crate) fn format_for(head: &str, layout: &Layout) -> Format {
    let grids = Format::grids(head);
    let is_declared = formats::Delimiter::declared_in(head).is_some();
    let has_header =
        |format: &Format| format.units(head).any(|row| table_headed_by(&row, layout, None, false).is_some());
    match layout.separator() {
        _ if is_declared && !layout.tables.is_empty() => grids[0],
        Some(format) => format,
        None if layout.tables.is_empty() => Format::Lines,
        None if formats::starts_json_lines(head) => Format::JsonLines,
        None if formats::starts_document(head) => Format::Document,
        None if layout.lines(None).is_none() && formats::holds_lists_of_scores(head) => Format::Document,
        None => {
            let likeliest = grids.first().copied().unwrap_or(Format::Aligned);
            grids.into_iter().chain([Format::ONE_COLUMN, Format::Aligned]).find(has_header).unwrap_or(likeliest)
        }
    }
}

fn no_match(
    sheet: &str,
    what: MissingPart,
    wanted: &QuotedText,
    found: impl IntoIterator<Item = String>,
) -> LayoutError {
    let (sheet, found) = (sheet.to_owned(), found.into_iter().collect());
    LayoutError::NoMatch { sheet, what, wanted: wanted.value.clone(), found, span: wanted.span }
}

/// Fails unless some table starts among the `pieces`, or needs no header.
pub(crate) fn match_rows(pieces: impl Iterator<Item = Piece>, layout: &Layout, file: &str) -> Result<(), LayoutError> {
    let (mut sheet, mut sheets) = (None, Vec::new());
    // The row that best matches a table's headers. An exact header scores more than a near one.
    let mut nearest: Option<(usize, &LayoutTable, Unit)> = None;
    let reads_lines = |sheet: Option<&str>| {
        layout.lines(sheet).is_some_and(|lines| layout.tables.is_empty() || !matches!(lines, LineKind::Entries(_)))
    };
    for piece in pieces {
        let row = match piece {
            Piece::Section(section) => {
                sheets.extend(section.name.as_deref().map(str::to_owned));
                sheet = section.name;
                continue;
            }
            Piece::Unit(row) => row,
            _ => continue,
        };
        let own = || layout.tables.iter().filter(|table| table.path.is_none() && table.is_in(sheet.as_deref()));
        let starts = table_headed_by(&row, layout, sheet.as_deref(), true)
            .is_some_and(|at| !layout.tables[at].columns.is_empty());
        if starts || own().any(|table| table.is_without_header) || reads_lines(sheet.as_deref()) {
            return Ok(());
        }
        for table in own() {
            let cells = || row.filled().map(|(_, cell)| cell.text);
            let points = |header: &QuotedText| match cells().any(|text| header.matches(text)) {
                true => 4,
                false => 2 * usize::from(closest(&header.value, cells()).is_some()),
            };
            let points = table.headers().map(points).sum::<usize>() + usize::from(!row.is_one_cell());
            if !table.columns.is_empty() && nearest.as_ref().is_none_or(|&(most, ..)| points > most) {
                nearest = Some((points, table, row.clone()));
            }
        }
    }
    let lacking = nearest.and_then(|(_, table, row)| {
        let missing = table.headers().find(|header| !row.filled().any(|(_, cell)| header.matches(cell.text)))?;
        let is_spare = |text: &String| !text.is_empty() && !table.headers().any(|header| header.matches(text));
        Some(no_match(file, MissingPart::Header, missing, row.texts().into_iter().filter(is_spare)))
    });
    let is_elsewhere = !layout.tables.iter().any(|table| table.is_in(sheet.as_deref()));
    let other_sheet = layout.tables.iter().find_map(|table| table.sheets.first()).filter(|_| is_elsewhere);
    let path = layout.tables.iter().find_map(|table| table.path.as_ref());
    let error = lacking.or_else(|| Some(no_match(file, MissingPart::Sheet, other_sheet?, sheets)));
    error.or_else(|| Some(no_match(file, MissingPart::Path, path?, []))).map_or(Ok(()), Err)
}

/// Fails unless some path has rows, with the keys that its table needs.
pub(crate) fn match_documents(documents: &[Document], layout: &Layout, file: &str) -> Result<(), LayoutError> {
    let mut keys = vec![BTreeSet::new(); layout.tables.len()];
    for document in documents {
        for (table, fields) in
            document_rows(document, layout).iter().filter_map(|found| found.fields(document, layout)).take(SAMPLE)
        {
            keys[table].extend(fields.iter().map(|field| field.header.to_string()));
        }
    }
    let mut first_error = None;
    for (table, keys) in layout.tables.iter().zip(keys).filter(|(table, _)| !table.columns.is_empty()) {
        let error = match &table.path {
            Some(path) if keys.is_empty() => Some(no_match(file, MissingPart::Path, path, paths(documents))),
            _ => missing_key(table, &keys).map(|key| no_match(file, MissingPart::Key, key, keys)),
        };
        let Some(error) = error else { return Ok(()) };
        first_error.get_or_insert(error);
    }
    first_error.map_or(Ok(()), Err)
}

/// Records need not have every key. But they need a name if one is asked for, and something to score.
fn missing_key<'t>(table: &'t LayoutTable, keys: &BTreeSet<String>) -> Option<&'t QuotedText> {
    let is_there = |header: &&QuotedText| keys.iter().any(|key| header.matches(key));
    let spare = || keys.iter().map(String::as_str).filter(|key| fields::role_of(table, key).is_none() && *key != VALUE);
    let of_kind = |is_kind: fn(_) -> bool| {
        let mut own =
            table.headers().filter(move |header| fields::role_of(table, &header.value).is_some_and(is_kind)).peekable();
        own.peek().copied().filter(|_| !own.any(|header| is_there(&header)))
    };
    let is_typo = |header: &&QuotedText| {
        let letters = |text: &str| cell::folded(text).replace(char::is_numeric, "");
        !is_there(header) && closest(&header.value, spare()).is_some_and(|near| letters(near) != letters(&header.value))
    };
    table
        .headers()
        .find(is_typo)
        .or_else(|| of_kind(|role| role.is_measure()))
        .or_else(|| of_kind(|role| role.is_name()))
}

/// The paths that lead to lists and records, as far as a few levels down.
fn paths(documents: &[Document]) -> BTreeSet<String> {
    fn add(value: DataNode<'_>, path: &str, depth: usize, paths: &mut BTreeSet<String>) {
        for (key, inner) in value
            .children()
            .take(if value.kind == DataKind::List { 3 } else { 20 })
            .filter(|(_, inner)| !inner.is_scalar())
        {
            let path = key.map_or(path.to_owned(), |key| {
                format!("{path}{}{}", if path.is_empty() { "" } else { "." }, key.content())
            });
            if depth > 0 {
                add(inner, &path, depth - 1, paths);
            }
            paths.extend(Some(path).filter(|path| !path.is_empty()));
        }
    }
    let mut paths = BTreeSet::new();
    documents.iter().take(3).flat_map(Document::tops).take(3).for_each(|top| add(top, "", 8, &mut paths));
    paths
}
