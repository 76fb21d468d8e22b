//! A report as text, CSV and JSON Lines.

use std::io::{self, Write};

use serde::Serializer;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::Report;
use super::columns::{COLUMNS, Figure};
use crate::cli::console::csv_text;
use crate::diagnostic::visible;

/// One very long name must not push every row out.
const WIDEST: usize = 40;

pub(super) fn text(report: &Report<'_>) -> String {
    let columns = report.columns();
    let heading = [report.name_heading()].into_iter().chain(columns.iter().map(|column| column.heading.to_owned()));
    let mut table = vec![heading.collect::<Vec<_>>()];
    for row in &report.rows {
        table.push(
            [visible(&row.name).into_owned()]
                .into_iter()
                .chain(columns.iter().map(|column| column.shown(row)))
                .collect(),
        );
    }
    let widths: Vec<_> = (0..=columns.len())
        .map(|index| table.iter().map(|row| row[index].width()).max().unwrap_or(0).min(WIDEST))
        .collect();
    let mut text = String::new();
    for row in &table {
        for (index, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            text.extend(if index == 0 { [cell, &padding, ""] } else { ["  ", &padding, cell] });
        }
        text.push('\n');
    }
    text.extend(report.notes().into_iter().map(|note| note + "\n"));
    text
}

pub(super) fn csv(report: &Report<'_>) -> io::Result<Vec<u8>> {
    let heading = ["name"].into_iter().chain(COLUMNS.iter().map(|column| column.key)).map(str::to_owned).collect();
    let rows = report.rows.iter().map(|row| {
        let figures = COLUMNS
            .iter()
            .map(|column| (column.figure)(row).map(|figure| figure.number().to_string()).unwrap_or_default());
        [row.name.clone()].into_iter().chain(figures).collect()
    });
    csv_text([heading].into_iter().chain(rows))
}

pub(super) fn json(report: &Report<'_>) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    let mut write = |fields: Vec<(&str, Value)>| {
        serde_json::Serializer::new(&mut out).collect_map(fields)?;
        out.write_all(b"\n")
    };
    for row in &report.rows {
        let figures =
            COLUMNS.iter().map(|column| (column.key, (column.figure)(row).map_or(Value::Null, Figure::number)));
        write([("type", "standing".into()), ("name", row.name.as_str().into())].into_iter().chain(figures).collect())?;
    }
    let counts = [("entries", report.games()), ("rejected", report.skipped), ("unverified", report.unverified())];
    write([("type", "summary".into())].into_iter().chain(counts.map(|(key, count)| (key, count.into()))).collect())?;
    Ok(out)
}
