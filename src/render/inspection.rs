//! What `kata inspect` prints.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::diagnostic::{join_with, quote, shell_quoted, visible};
use crate::sheet::{InspectedColumn, InspectedPart, Inspection, RowStatus, column_letters};

pub(crate) fn write_text(out: &mut impl Write, file: &str, inspection: &Inspection) -> io::Result<()> {
    writeln!(out, "{}", visible(file))?;
    let format = inspection.format.map_or("not understood".to_owned(), |format| format.to_string());
    let facts = [
        ("format", format),
        ("encoding", inspection.encoding.unwrap_or_default().to_owned()),
        ("layout", inspection.layout.clone().unwrap_or_else(|| "proposed; `kata layout` prints it".to_owned())),
        ("game", join_with("and", inspection.games())),
        ("rows", counted(&inspection.statuses())),
    ];
    for (name, value) in facts.iter().filter(|(_, value)| !value.is_empty()) {
        writeln!(out, "  {name:<9} {}", visible(value))?;
    }
    let is_shown = |part: &&InspectedPart| !part.headers().is_empty() || part.worksheet.is_some();
    inspection.parts.iter().filter(is_shown).try_for_each(|part| write_part(out, part))
}

fn write_part(out: &mut impl Write, part: &InspectedPart) -> io::Result<()> {
    let kind = if part.headers().is_empty() { "lines" } else { "table" };
    let place = part.worksheet.as_ref().map_or("line".to_owned(), |name| format!("{}, row", quote(name)));
    let line = part.first_line.unwrap_or(1);
    writeln!(out, "\n{kind} at {} {line}: {}", visible(&place), counted(&part.statuses))?;
    let columns = part.columns();
    if columns.is_empty() && !part.headers().is_empty() {
        let headers = part.headers().iter().filter(|header| !header.is_empty()).map(|header| quote(header));
        writeln!(out, "  not read: {}", visible(&join_with("and", headers)))?;
    }
    let cells = |column: &InspectedColumn| {
        [
            column_letters(column.index),
            visible(part.header(column.index)).into_owned(),
            column.role.map_or("not read".to_owned(), |role| role.to_string()),
        ]
    };
    let rows: Vec<_> = columns.iter().map(cells).collect();
    let widths = [0, 1, 2].map(|index| rows.iter().map(|row| row[index].width()).max().unwrap_or(0));
    for (row, column) in rows.iter().zip(&columns) {
        for (cell, width) in row.iter().zip(widths) {
            write!(out, "  {cell}{}", " ".repeat(width - cell.width()))?;
        }
        writeln!(out, "  {}", column.why)?;
    }
    match part.columns_option() {
        Some(option) => writeln!(out, "  the same as --columns {}", shell_quoted(&visible(&option))),
        None => Ok(()),
    }
}

/// `4 scored, 1 header`
fn counted(statuses: &BTreeMap<RowStatus, u64>) -> String {
    statuses.iter().map(|(status, rows)| format!("{rows} {status}")).collect::<Vec<_>>().join(", ")
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "plan")]
struct PlanRecord<'a> {
    file: &'a str,
    format: Option<&'static str>,
    delimiter: Option<char>,
    encoding: Option<&'a str>,
    /// The saved layout that was used.
    layout: Option<&'a str>,
    game: Option<String>,
    rows: BTreeMap<String, u64>,
    absences: u64,
    tables: Vec<TableRecord<'a>>,
}

#[derive(Serialize)]
struct TableRecord<'a> {
    worksheet: Option<&'a str>,
    line: Option<u64>,
    game: Option<String>,
    header: &'a [String],
    columns: Vec<ColumnRecord<'a>>,
    rows: BTreeMap<String, u64>,
    columns_option: Option<String>,
}

#[derive(Serialize)]
struct ColumnRecord<'a> {
    header: &'a str,
    role: Option<String>,
    why: String,
}

pub(crate) fn record<'a>(file: &'a str, inspection: &'a Inspection) -> impl Serialize {
    let by_name = |statuses: &BTreeMap<RowStatus, u64>| {
        statuses.iter().map(|(status, &rows)| (status.to_string(), rows)).collect()
    };
    let table = |part: &'a InspectedPart| TableRecord {
        worksheet: part.worksheet.as_deref(),
        line: part.first_line,
        game: part.game().map(|game| game.to_string()),
        header: part.headers(),
        columns: part
            .columns()
            .into_iter()
            .map(|InspectedColumn { index, role, why }| ColumnRecord {
                header: part.header(index),
                role: role.map(|role| role.to_string()),
                why,
            })
            .collect(),
        rows: by_name(&part.statuses),
        columns_option: part.columns_option(),
    };
    let csv = inspection.format.filter(|format| format.name() == "csv");
    PlanRecord {
        file,
        format: inspection.format.map(|format| format.name()),
        delimiter: csv.and_then(|format| format.separator()?.chars().next()),
        encoding: inspection.encoding,
        layout: inspection.layout.as_deref(),
        game: inspection.games().first().map(ToString::to_string),
        rows: by_name(&inspection.statuses()),
        absences: inspection.absences,
        tables: inspection.parts.iter().filter(|part| !part.headers().is_empty()).map(table).collect(),
    }
}
