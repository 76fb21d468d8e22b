//! Entries and tables as JSON records. Their fields are a promise: add to them, but never rename one.

use serde::Serialize;

use crate::letters::Table;
use crate::script::Answer;
use crate::sheet::{Entry, Scored};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum JsonRecord<'a> {
    Entry {
        file: &'a str,
        #[serde(flatten)]
        entry: &'a Entry,
    },
    Showdown {
        file: &'a str,
        #[serde(flatten)]
        entry: &'a Entry,
    },
    Table {
        file: &'a str,
        tiles: &'a Table,
    },
    /// Any other value of a script.
    Value {
        value: &'a Answer,
    },
}

impl<'a> JsonRecord<'a> {
    pub(crate) fn of_entry(entry: &'a Entry, file: &'a str) -> Self {
        if let Scored::Showdown(_) = entry.scored() {
            Self::Showdown { file, entry }
        } else {
            Self::Entry { file, entry }
        }
    }

    /// An entry or a table has the record that it has in a sheet.
    pub(crate) fn of_answer(value: &'a Answer, file: &'a str) -> Self {
        match (value.as_entry(), value.as_table()) {
            (Some(entry), _) => Self::of_entry(entry, entry.file().map_or(file, |own| &own.name)),
            (_, Some(tiles)) => Self::Table { file, tiles },
            _ => Self::Value { value },
        }
    }
}
