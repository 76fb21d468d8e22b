//! A list of records as a table of text.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::show::{Style, shown};
use super::value::{RecordValue, Value};
use crate::diagnostic::Limit;

const GAP: &str = "  ";

struct TextColumn {
    key: String,
    width: usize,
    /// Numbers are aligned to the right.
    is_numeric: bool,
}

/// A line for the keys, in first-seen order, and one for each record. A cell is cut after `most` characters.
pub(super) fn tabulate(records: &[&RecordValue], most: usize) -> Result<String, Limit> {
    let mut columns: Vec<TextColumn> = Vec::new();
    let mut places = HashMap::new();
    let mut cells = HashMap::new();
    let mut line = 0;
    for (row, (key, value)) in
        records.iter().enumerate().flat_map(|(row, record)| record.iter().map(move |pair| (row, pair)))
    {
        let place = *places.entry(key).or_insert(columns.len());
        if place == columns.len() {
            columns.push(TextColumn { key: on_one_line(key), width: on_one_line(key).width(), is_numeric: true });
            line += key.len() + GAP.len();
        }
        let text = cell(value, most)?;
        let column = &mut columns[place];
        column.is_numeric &= matches!(value, Value::None | Value::Number(_) | Value::Entry(_));
        line += text.width().saturating_sub(column.width);
        column.width = column.width.max(text.width());
        Limit::Text.check(line.saturating_mul(records.len() + 1))?;
        cells.insert((row, place), text);
    }
    let pad = |column: &TextColumn, text: &str| {
        let spaces = " ".repeat(column.width - text.width());
        if column.is_numeric { spaces + text } else { text.to_owned() + &spaces }
    };
    let join = |cells: Vec<String>| cells.join(GAP).trim_end().to_owned();
    let row = |row| {
        let text = |place| cells.get(&(row, place)).map_or("", String::as_str);
        join(columns.iter().enumerate().map(|(place, column)| pad(column, text(place))).collect())
    };
    let header = join(columns.iter().map(|column| pad(column, &column.key)).collect());
    Ok([header].into_iter().chain((0..records.len()).map(row)).collect::<Vec<_>>().join("\n"))
}

fn cell(value: &Value, most: usize) -> Result<String, Limit> {
    let text = if let Value::None = value { String::new() } else { on_one_line(&shown(value, Style::Plain)?) };
    Ok(match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    })
}

fn on_one_line(text: &str) -> String {
    text.replace(['\n', '\t'], " ")
}
