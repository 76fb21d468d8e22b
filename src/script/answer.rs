use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::number::Number;
use super::show::{Bounded, Style};
use super::value::Value;
use crate::letters::Table;
use crate::sheet::Entry;

/// A value that a script computed. It displays as `print` shows it, and serializes as JSON would hold it.
#[derive(Clone, Debug)]
pub struct Answer(pub(super) Value);

impl Answer {
    /// The value, if it is a whole number that fits.
    pub fn as_i64(&self) -> Option<i64> {
        if let Value::Number(Number::Small(number)) = self.0 { Some(number) } else { None }
    }

    /// The value, if it is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Value::Bool(truth) = self.0 { Some(truth) } else { None }
    }

    /// The value, if it is a text.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::Text(text) = &self.0 { Some(text) } else { None }
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<Vec<Self>> {
        if let Value::List(items) = &self.0 { Some(items.iter().cloned().map(Self).collect()) } else { None }
    }

    /// The value, if it is a game, a hand, a showdown or a word.
    pub fn as_entry(&self) -> Option<&Entry> {
        if let Value::Entry(entry) = &self.0 { Some(entry) } else { None }
    }

    /// The value, if it is a table.
    pub fn as_table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.0 { Some(table) } else { None }
    }

    /// What a record or a table has under `key`.
    pub fn get(&self, key: &str) -> Option<Self> {
        super::fields::key(&self.0, key).filter(|value| !matches!(value, Value::None)).map(Self)
    }

    /// The value without its fraction, if it is a number that fits.
    pub(super) fn floor(&self) -> Option<i64> {
        if let Value::Number(number) = &self.0 { Self(Value::Number(number.floor().ok()?)).as_i64() } else { None }
    }

    pub(super) fn parameters(&self) -> Option<usize> {
        if let Value::Function(closure) = &self.0 { Some(closure.function.parameters) } else { None }
    }

    /// The start of its value, or the length of a list.
    pub(crate) fn summary(&self) -> String {
        match &self.0 {
            Value::List(items) => format!("a list of {}", crate::diagnostic::count(items.len(), "item")),
            value => super::show::brief(value),
        }
    }

    /// The first entries and records that it is or holds, for completion.
    pub(crate) fn samples(&self) -> Vec<Self> {
        /// Enough to include each table of a short sheet, and few enough to collect on each key press.
        const MOST: usize = 500;
        let mut samples = Vec::new();
        let mut waiting = std::collections::VecDeque::from([&self.0]);
        for _ in 0..MOST {
            let Some(value) = waiting.pop_front() else { break };
            match value {
                Value::List(items) => waiting.extend(items.iter().take(MOST / 2)),
                Value::Record(fields) => waiting.extend(fields.values().take(MOST / 2)),
                _ => {}
            }
            if matches!(value, Value::Entry(_) | Value::Record(_)) {
                samples.push(Self(value.clone()));
            }
        }
        samples
    }

    /// The first records of a list as a table, if it has records and nothing else.
    pub(crate) fn tabulated(&self, rows: usize) -> Option<String> {
        /// A list in a cell must not push the other columns off the screen.
        const WIDEST_CELL: usize = 40;
        let Value::List(items) = &self.0 else { return None };
        let records: Vec<_> = items.iter().map(Value::as_record).collect::<Option<_>>()?;
        let has_keys = records.iter().any(|record| !record.is_empty());
        super::tabulate::tabulate(&records[..records.len().min(rows)], WIDEST_CELL).ok().filter(|_| has_keys)
    }

    /// The keys of a record or the fields of an entry, for completion.
    pub(crate) fn fields(&self) -> Vec<String> {
        match &self.0 {
            Value::Record(fields) => fields.keys().map(ToString::to_string).collect(),
            value => super::fields::of(value).into_iter().map(str::to_owned).collect(),
        }
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Bounded::new();
        let is_whole = out.add(&self.0, Style::Plain).is_ok();
        write!(f, "{}{}", out.text, if is_whole { "" } else { "…" })
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// Enough decimal places for all that a float can hold.
        const PLACES: u32 = 30;
        match &self.0 {
            Value::None | Value::Function(_) | Value::Builtin(_) => serializer.serialize_none(),
            Value::Bool(truth) => truth.serialize(serializer),
            Value::Number(Number::Small(number)) => number.serialize(serializer),
            Value::Number(number) => match format!("{number:#}").parse::<i128>() {
                Ok(whole) => whole.serialize(serializer),
                Err(_) => number.fixed(PLACES).0.parse::<f64>().ok().serialize(serializer),
            },
            Value::Text(text) => text.as_str().serialize(serializer),
            Value::List(items) => serializer.collect_seq(items.iter().cloned().map(Self)),
            Value::Record(record) => {
                serializer.collect_map(record.iter().map(|(key, value)| (key.as_str(), Self(value.clone()))))
            }
            Value::Entry(entry) => entry.serialize(serializer),
            Value::Table(table) => table.serialize(serializer),
        }
    }
}
