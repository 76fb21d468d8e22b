//! Writes the uses of some columns as a layout's table, in the form most likely to work for next week's sheet too.

use std::collections::{HashMap, HashSet};

use crate::sheet::cell::folded;
use crate::sheet::layout::{ColumnName, ColumnStatement, Key, KeySource, LayoutTable, QuotedText, Range, Role};
use crate::sheet::read::{self, AroundHeader, ColumnUse, title_values, value_in};
use crate::syntax::text::is_letter;

/// A longer run of columns is written as a range.
const LONGEST_LIST: usize = 4;
/// A table that names columns by their letters is found by this many headers.
const MOST_ANCHORS: usize = 8;

/// What a statement says about its columns: their role and their keys.
type ColumnMeaning = (Role, Vec<(Key, KeySource)>);

/// The shortest table that gives these `uses` under these `headers`, which are empty if there is no header.
pub(super) fn table(headers: &[String], uses: &[ColumnUse], around: AroundHeader<'_>) -> LayoutTable {
    let width = headers.iter().rposition(|header| !header.is_empty()).map_or(0, |last| last + 1);
    let sorted = |mut uses: Vec<ColumnUse>| {
        uses.sort_by_key(|own| own.column);
        uses
    };
    let wanted = sorted(uses.to_vec());
    let mut tables = [RangeStyle::Open, RangeStyle::Ranges, RangeStyle::Lists]
        .into_iter()
        .map(|form| written(headers, uses, around, form));
    let right = tables.find(|table| sorted(read::uses(table, headers, width, around)) == wanted);
    right.unwrap_or_else(|| written(headers, uses, around, RangeStyle::Letters))
}

/// How a written table names its columns, from the most explicit form to the shortest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RangeStyle {
    Letters,
    Lists,
    Ranges,
    /// Like `Ranges`, but games that take their night or their bowler from the header have a range with no end.
    Open,
}

fn written(headers: &[String], uses: &[ColumnUse], around: AroundHeader<'_>, form: RangeStyle) -> LayoutTable {
    let header = |column: usize| headers.get(column).map_or("", String::as_str);
    let mut titles = HashMap::new();
    let mut source = |column: usize, key: Key, value: &str| {
        let titles = titles.entry(key).or_insert_with(|| title_values(key, around.titles));
        let title = titles[..titles.partition_point(|&(start, _)| start <= column)].last();
        match key {
            Key::Block | Key::Game => KeySource::Given(value.to_owned()),
            _ if value_in(key, header(column)).is_some_and(|own| own == value)
                && !title.is_some_and(|own| key == Key::Frame && own.1 == value && titles.len() > 1) =>
            {
                KeySource::Header
            }
            _ if title.is_some_and(|(_, own)| own == value) => KeySource::Title,
            _ => KeySource::Given(value.to_owned()),
        }
    };
    let statement = |own: &ColumnUse| {
        (own.role, own.keys.iter().map(|(key, value)| (*key, source(own.column, *key, value))).collect())
    };
    let meanings: Vec<ColumnMeaning> = uses.iter().map(statement).collect();
    let by_column: HashMap<_, _> = uses.iter().map(|own| own.column).zip(&meanings).collect();
    // A quoted header matches every column that has it, so it is used only if those are all read alike.
    let mut by_header: HashMap<_, Vec<_>> = HashMap::new();
    (0..headers.len())
        .for_each(|column| by_header.entry(folded(header(column))).or_default().push(by_column.get(&column)));
    by_header.retain(|header, meanings| {
        !header.is_empty() && form > RangeStyle::Letters && meanings.iter().all(|own| *own == meanings[0])
    });
    let name = |column: usize| match by_header.contains_key(&folded(header(column))) {
        true => ColumnName::Header(QuotedText::new(header(column))),
        false => ColumnName::Letters(column),
    };
    // A row of marks may hold a 1 and a 10, so `"1".."10"` is not enough to find a header.
    let has_words = uses.iter().any(|own| header(own.column).contains(is_letter));
    let mut table = LayoutTable { is_without_header: headers.is_empty(), ..LayoutTable::default() };
    let mut places = HashMap::new();
    let mut named = HashSet::new();
    let pairs: Vec<_> = uses.iter().map(|own| own.column).zip(&meanings).collect();
    for run in pairs.chunk_by(|one, other| one.1 == other.1 && one.0 + 1 == other.0) {
        let (role, keys) = run[0].1;
        let place = *places.entry(format!("{role:?}{keys:?}")).or_insert(table.columns.len());
        if place == table.columns.len() {
            table.columns.push(ColumnStatement { ranges: Vec::new(), role: *role, keys: keys.clone() });
        }
        let ranges = &mut table.columns[place].ranges;
        let is_open = |(key, source): &(Key, KeySource)| {
            *source == KeySource::Header && matches!(key, Key::Week | Key::Date | Key::Bowler)
        };
        let (first, last) = (name(run[0].0), name(run[run.len() - 1].0));
        if form == RangeStyle::Open && *role == Role::Score && keys.iter().any(is_open) {
            ranges.extend(ranges.is_empty().then_some(Range::Between(first, None)));
        } else if form >= RangeStyle::Ranges && run.len() > LONGEST_LIST && has_words {
            let range = Range::Between(first, Some(last));
            ranges.extend((!ranges.contains(&range)).then_some(range));
        } else {
            let is_new =
                |column: &ColumnName| !matches!(column, ColumnName::Header(text) if !named.insert(folded(&text.value)));
            ranges.extend(run.iter().map(|&(column, _)| name(column)).filter(is_new).map(Range::One));
        }
    }
    let has_letters = uses.iter().any(|own| matches!(name(own.column), ColumnName::Letters(_)));
    if has_letters || uses.is_empty() {
        add_identifying_headers(&mut table, headers, if has_words { MOST_ANCHORS } else { usize::MAX });
    }
    table
}

/// Makes a table quote up to `most` more of its `headers`, so that it is not mistaken for another table.
pub(super) fn add_identifying_headers(table: &mut LayoutTable, headers: &[String], most: usize) {
    let mut quoted: HashSet<_> = table.headers().map(|header| folded(&header.value)).collect();
    let others = headers.iter().filter(|header| !folded(header).is_empty() && quoted.insert(folded(header)));
    table.with.extend(others.take(most.min(64)).map(|header| QuotedText::new(header)));
}
