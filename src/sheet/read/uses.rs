//! What the statements of a layout's table say about each column.

use std::collections::HashMap;

use compact_str::{CompactString, ToCompactString};

use crate::sheet::cell::{self, Header, HeaderNight, Heading, Meaning};
use crate::sheet::formats::Unit;
use crate::sheet::layout::{ColumnName, ColumnStatement, Key, KeySource, LayoutTable, Range, Role};

/// How a column is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ColumnUse {
    pub(crate) column: usize,
    pub(crate) role: Role,
    pub(crate) keys: Keys,
}

/// The keys that have a value, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Keys(Vec<(Key, CompactString)>);

/// The titles, worksheet and file around a header, which may give its columns their keys.
#[derive(Clone, Copy, Default)]
pub(crate) struct AroundHeader<'a> {
    /// The rows above it, the nearest last.
    pub(crate) titles: &'a [Unit],
    pub(crate) sheet: Option<&'a str>,
    pub(crate) file: &'a str,
}

impl Keys {
    pub(crate) fn get(&self, wanted: Key) -> Option<&CompactString> {
        self.0.iter().find(|(key, _)| *key == wanted).map(|(_, value)| value)
    }

    pub(crate) fn number(&self, key: Key) -> Option<usize> {
        self.get(key)?.parse().ok()
    }

    pub(crate) fn set(&mut self, key: Key, value: impl ToCompactString) {
        self.0.retain(|(own, _)| *own != key);
        self.0.insert(self.0.partition_point(|(own, _)| *own < key), (key, value.to_compact_string()));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &(Key, CompactString)> {
        self.0.iter()
    }

    pub(crate) fn only(&self, is_wanted: impl Fn(Key) -> bool) -> Self {
        Self(self.0.iter().filter(|(key, _)| is_wanted(*key)).cloned().collect())
    }

    /// Whether `other` has every key that these have, with the same value.
    pub(crate) fn agree_with(&self, other: &Self) -> bool {
        self.0.iter().all(|(key, value)| other.get(*key) == Some(value))
    }

    pub(crate) fn has_night(&self) -> bool {
        self.get(Key::Week).or(self.get(Key::Date)).is_some()
    }
}

/// What a table says of the columns under `headers`, in the order in which it names them.
///
/// A column that is named by itself is not read as part of a range too. Otherwise the last statement wins.
pub(crate) fn uses(table: &LayoutTable, headers: &[String], width: usize, around: AroundHeader<'_>) -> Vec<ColumnUse> {
    let mut by_header: HashMap<CompactString, Vec<usize>> = HashMap::new();
    headers
        .iter()
        .enumerate()
        .for_each(|(column, header)| by_header.entry(cell::folded(header)).or_default().push(column));
    let find = |column: &ColumnName| match column {
        ColumnName::Header(text) => by_header.get(&cell::folded(&text.value)).cloned().unwrap_or_default(),
        ColumnName::Letters(index) => vec![*index],
    };
    let mut named = Vec::new();
    for (statement, range) in table.columns.iter().flat_map(|own| own.ranges.iter().map(move |range| (own, range))) {
        let columns = match range {
            Range::One(column) => find(column),
            Range::Between(first, None) => find(first).first().map_or(Vec::new(), |&first| (first..width).collect()),
            Range::Between(first, Some(last)) => between(&find(first), &find(last)),
        };
        named.extend(columns.into_iter().map(|column| (column, matches!(range, Range::One(_)), statement)));
    }
    let mut holding = HashMap::new();
    for (place, &(column, is_alone, _)) in named.iter().enumerate() {
        let held = holding.entry(column).or_insert((is_alone, place));
        *held = (is_alone, place).max(*held);
    }
    let mut titles = HashMap::new();
    let held = named.iter().enumerate().filter(|(place, (column, ..))| holding[column].1 == *place);
    let mut as_use = |column: usize, statement: &ColumnStatement| {
        let mut keys = Keys::default();
        for (key, source) in &statement.keys {
            let value = match source {
                KeySource::Header => headers.get(column).and_then(|header| value_in(*key, header)),
                KeySource::Title => {
                    let titles = titles.entry(*key).or_insert_with(|| title_values(*key, around.titles));
                    titles[..titles.partition_point(|&(start, _)| start <= column)].last().map(|own| own.1.clone())
                }
                other => fixed_value(*key, other, around),
            };
            value.into_iter().for_each(|value| keys.set(*key, value));
        }
        ColumnUse { column, role: statement.role, keys }
    };
    // If a range takes a key from the header, it reads only the columns whose headers give that key.
    let is_read = |own: &ColumnUse, is_alone: bool, statement: &ColumnStatement| {
        is_alone
            || statement.keys.iter().all(|(key, source)| *source != KeySource::Header || own.keys.get(*key).is_some())
    };
    let read = |(_, &(column, is_alone, statement))| {
        Some(as_use(column, statement)).filter(|own| is_read(own, is_alone, statement))
    };
    let mut uses: Vec<_> = held.filter_map(read).collect();
    number_repeats(&mut uses, headers, &by_header);
    uses
}

/// If the header of the names appears several times, the table repeats side by side, and each copy is a block.
fn number_repeats(uses: &mut [ColumnUse], headers: &[String], by_header: &HashMap<CompactString, Vec<usize>>) {
    let alike =
        |own: &ColumnUse| by_header.get(&cell::folded(headers.get(own.column).filter(|header| !header.is_empty())?));
    let names = || uses.iter().filter(|own| own.role == Role::Key(Key::Bowler));
    let Some(starts) =
        names().next().and_then(alike).filter(|starts| starts.len() > 1 && names().count() == starts.len())
    else {
        return;
    };
    if uses.iter().any(|own| own.keys.get(Key::Block).is_some()) {
        return;
    }
    for own in uses {
        // A block may start before its names, with a lane or a team.
        let columns = alike(own).filter(|columns| columns.len() == starts.len()).unwrap_or(starts);
        let block = columns.partition_point(|&column| column <= own.column);
        if block > 0 {
            own.keys.set(Key::Block, block);
        }
    }
}

/// From each of `firsts` to the next of `lasts`. A range that is written backwards is read forwards.
fn between(firsts: &[usize], lasts: &[usize]) -> Vec<usize> {
    let (firsts, lasts) = if firsts.first() > lasts.last() { (lasts, firsts) } else { (firsts, lasts) };
    let mut columns: Vec<usize> = Vec::new();
    for &first in firsts {
        let Some(&last) = lasts.get(lasts.partition_point(|&last| last < first)) else { break };
        columns.extend(columns.last().map_or(first, |&taken| first.max(taken + 1))..=last);
    }
    columns
}

/// The value of a key that is the same for every row and column.
pub(crate) fn fixed_value(key: Key, source: &KeySource, around: AroundHeader<'_>) -> Option<CompactString> {
    match source {
        KeySource::Given(value) => Some(value.into()),
        KeySource::Sheet => value_in(key, around.sheet?),
        KeySource::File => value_in(key, std::path::Path::new(around.file).file_stem()?.to_str()?),
        KeySource::Header | KeySource::Title => None,
    }
}

/// The cells that give a key in the nearest title that has any, each with its column.
pub(crate) fn title_values(key: Key, titles: &[Unit]) -> Vec<(usize, CompactString)> {
    let is_of_kind = |text: &str| match key {
        Key::Bowler => cell::may_title_bowler(bowler_in(text)),
        Key::Team => cell::is_name(text) && !cell::is_wholly_known(text),
        _ => true,
    };
    let values = |title: &Unit| -> Vec<_> {
        let cells = title.filled().chain((title.width() == 0).then(|| (0, title.text())));
        let cells = cells.filter(|(_, cell)| is_of_kind(cell.text));
        cells.filter_map(|(column, cell)| Some((column, value_in(key, cell.text)?))).collect()
    };
    titles.iter().rev().map(values).find(|values| !values.is_empty()).unwrap_or_default()
}

/// The value for a key in a header, a title, or the name of a worksheet or a file.
pub(crate) fn value_in(key: Key, text: &str) -> Option<CompactString> {
    let (header, heading) = (Header::read(text), Heading::read(text));
    let numbers = || cell::words(text).into_iter().filter_map(|word| word.parse::<u64>().ok());
    // The number of `Game 1` is not a week, and that of `Week 3` is not a game.
    let is_of_game = matches!(header.meaning(), Meaning::Game(_) | Meaning::NumberedScore(_));
    let lone_number = || numbers().next().filter(|_| !heading.gives_key() && (!is_of_game || key == Key::Block));
    let number = match (key, header.meaning(), header.night) {
        (Key::Bowler, ..) => return Some(bowler_in(text).into()).filter(|_| !text.is_empty()),
        (Key::Team, ..) => return heading.team.map(CompactString::new),
        (Key::Date, _, Some(HeaderNight::Date(date))) | (Key::Week, _, Some(HeaderNight::Week(date))) => {
            return Some(date);
        }
        (Key::Date, ..) => return heading.date.or_else(|| cell::date_within(text)).map(CompactString::new),
        (Key::Week, ..) => heading.week.or_else(lone_number),
        (Key::Lane, ..) => heading.lane.or_else(lone_number),
        (Key::Game, Meaning::Game(number) | Meaning::NumberedScore(number) | Meaning::Frame(number), _)
        | (Key::Frame, Meaning::Frame(number) | Meaning::Ball { frame: number, .. }, _)
        | (Key::Ball, Meaning::Ball { ball: number, .. } | Meaning::Roll(number), _) => Some(number as u64),
        (Key::Ball, ..) => numbers().next_back(),
        (Key::Game | Key::Frame | Key::Block, ..) => lone_number(),
    };
    number.map(|number| number.to_compact_string())
}

fn bowler_in(text: &str) -> &str {
    cell::after_bowler_caption(text).unwrap_or(text).trim_matches(['#', ':', ' '])
}
