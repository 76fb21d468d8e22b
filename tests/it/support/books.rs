//! Writes the same small workbook in each format.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Formula, Workbook};
use zip::write::{SimpleFileOptions, ZipWriter};

pub(crate) type Writer = fn(&[Tab]) -> Vec<u8>;

pub(crate) const WRITERS: [(&str, Writer); 5] =
    [("xlsx", xlsx), ("xlsm", xlsm), ("xlsb", xlsb), ("xls", xls), ("ods", ods)];

/// Excel's number for the last day of 2025, and its built-in format for a date.
const NEW_YEARS_EVE: f64 = 46_022.0;
const DATE_FORMAT: u8 = 14;

#[derive(Default)]
pub(crate) struct Tab {
    pub(crate) name: &'static str,
    /// Row, column and content, in order.
    pub(crate) cells: Vec<(u32, u16, Cell)>,
    /// The first and the last row of some merged cells in column A.
    pub(crate) merge: Option<(u32, u32)>,
    pub(crate) is_hidden: bool,
}

pub(crate) enum Cell {
    Text(String),
    Number(f64),
    /// A day of January 2026.
    Day(u8),
    /// With its stored result.
    Formula(f64),
}

impl Tab {
    /// From CSV, in which `=310` is a formula with its result and `@6` is the 6th of January.
    pub(crate) fn new(name: &'static str, csv: &str) -> Self {
        let cell = |text: &str| match (text.split_at(1), text.parse()) {
            (("=", result), _) => Cell::Formula(result.parse().unwrap()),
            (("@", day), _) => Cell::Day(day.parse().unwrap()),
            (_, Ok(number)) => Cell::Number(number),
            _ => Cell::Text(text.to_owned()),
        };
        let mut cells = Vec::new();
        for (line, row) in csv.lines().zip(0..) {
            let filled = line.split(',').zip(0..).filter(|(text, _)| !text.is_empty());
            cells.extend(filled.map(|(text, column)| (row, column, cell(text))));
        }
        Self { name, cells, ..Self::default() }
    }
}

pub(crate) fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn xlsx(tabs: &[Tab]) -> Vec<u8> {
    let mut book = Workbook::new();
    for tab in tabs {
        let sheet = book.add_worksheet().set_name(tab.name).unwrap().set_hidden(tab.is_hidden);
        if let Some((top, bottom)) = tab.merge {
            sheet.merge_range(top, 0, bottom, 0, "", &Format::new()).unwrap();
        }
        let date = Format::new().set_num_format_index(DATE_FORMAT);
        for &(row, column, ref cell) in &tab.cells {
            match cell {
                Cell::Text(text) => sheet.write(row, column, text),
                Cell::Number(number) => sheet.write(row, column, *number),
                Cell::Day(day) => sheet.write_with_format(row, column, NEW_YEARS_EVE + f64::from(*day), &date),
                Cell::Formula(result) => sheet.write(row, column, Formula::new("=1").set_result(result.to_string())),
            }
            .unwrap();
        }
    }
    book.save_to_buffer().unwrap()
}

/// An xlsx with one more part.
fn xlsm(tabs: &[Tab]) -> Vec<u8> {
    let mut zip = ZipWriter::new_append(Cursor::new(xlsx(tabs))).unwrap();
    zip.start_file("xl/vbaProject.bin", SimpleFileOptions::default()).unwrap();
    zip.write_all(b"macros, which are never read").unwrap();
    zip.finish().unwrap().into_inner()
}

fn utf16(text: &str) -> (u32, Vec<u8>) {
    (text.encode_utf16().count() as u32, text.encode_utf16().flat_map(u16::to_le_bytes).collect())
}

/// The formula `=1`, as Excel's binary formats spell it.
const ONE: [u8; 3] = [0x1e, 1, 0];

fn xlsb(tabs: &[Tab]) -> Vec<u8> {
    let short = |number: usize| match number {
        ..128 => vec![number as u8],
        _ => vec![number as u8 | 128, (number >> 7) as u8],
    };
    let record = |kind, parts: &[&[u8]]| [short(kind), short(parts.concat().len()), parts.concat()].concat();
    let string = |text: &str| [utf16(text).0.to_le_bytes().to_vec(), utf16(text).1].concat();
    let mut book = Vec::new();
    let mut links = String::new();
    let mut sheets = Vec::new();
    for (index, tab) in tabs.iter().enumerate() {
        let state = [tab.is_hidden.into(), 0, 0, 0, 0, 0, 0, 0];
        book.extend(record(0x9c, &[&state, &string(&format!("r{index}")), &string(tab.name)]));
        links += &format!(r#"<Relationship Id="r{index}" Target="worksheets/{index}.bin"/>"#);
        let mut sheet = [record(0x81, &[]), record(0x94, &[&[0; 16]]), record(0x91, &[])].concat();
        for (row, column, cell) in &tab.cells {
            let at = |style| [u32::from(*column).to_le_bytes(), [style, 0, 0, 0]].concat();
            sheet.extend(record(0, &[&row.to_le_bytes()]));
            sheet.extend(match cell {
                Cell::Text(text) => record(6, &[&at(0), &string(text)]),
                Cell::Number(number) => record(5, &[&at(0), &number.to_le_bytes()]),
                Cell::Day(day) => record(5, &[&at(1), &(NEW_YEARS_EVE + f64::from(*day)).to_le_bytes()]),
                Cell::Formula(result) => {
                    record(9, &[&at(0), &result.to_le_bytes(), &[0, 0, 3, 0, 0, 0], &ONE, &[0; 4]])
                }
            });
        }
        sheet.extend(record(0x92, &[]));
        if let Some((top, bottom)) = tab.merge {
            sheet.extend(record(0xb0, &[&top.to_le_bytes(), &bottom.to_le_bytes(), &[0; 8]]));
        }
        sheet.extend(record(0x82, &[]));
        sheets.push((format!("xl/worksheets/{index}.bin"), sheet));
    }
    book.extend([record(0x90, &[]), record(0x84, &[])].concat());
    let style = |format| record(0x2f, &[&[0, 0, format, 0]]);
    let styles = [record(0x269, &[&[2, 0, 0, 0]]), style(0), style(DATE_FORMAT)].concat();
    let links = format!("<Relationships>{links}</Relationships>");
    let mut parts = vec![
        ("xl/workbook.bin", &book[..]),
        ("xl/_rels/workbook.bin.rels", links.as_bytes()),
        ("xl/styles.bin", &styles),
    ];
    parts.extend(sheets.iter().map(|(name, sheet)| (name.as_str(), &sheet[..])));
    zipped(&parts)
}

pub(crate) fn xls_record(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    [&kind.to_le_bytes()[..], &(parts.concat().len() as u16).to_le_bytes(), &parts.concat()].concat()
}

pub(crate) fn compound_file(records: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(records).unwrap();
    file.flush().unwrap();
    file.into_inner().into_inner()
}

pub(crate) fn xls(tabs: &[Tab]) -> Vec<u8> {
    let record = xls_record;
    let start = |kind| record(0x809, &[&[0, 6, kind, 0], &[0; 12]]);
    let sheet = |tab: &Tab| {
        let mut sheet = start(0x10);
        for (row, column, cell) in &tab.cells {
            let at = |style| [(*row as u16).to_le_bytes(), column.to_le_bytes(), [style, 0]].concat();
            sheet.extend(match cell {
                Cell::Text(text) => record(0x204, &[&at(0), &[utf16(text).0 as u8, 0, 1], &utf16(text).1]),
                Cell::Number(number) => record(0x203, &[&at(0), &number.to_le_bytes()]),
                Cell::Day(day) => record(0x203, &[&at(1), &(NEW_YEARS_EVE + f64::from(*day)).to_le_bytes()]),
                Cell::Formula(result) => record(6, &[&at(0), &result.to_le_bytes(), &[0; 6], &[3, 0], &ONE]),
            });
        }
        if let Some((top, bottom)) = tab.merge {
            sheet.extend(record(0xe5, &[&[1, 0, top as u8, 0, bottom as u8, 0], &[0; 4]]));
        }
        [sheet, record(0xa, &[])].concat()
    };
    let sheets: Vec<_> = tabs.iter().map(sheet).collect();
    let globals = |mut offset: usize| {
        let style = |format| record(0xe0, &[&[0, 0, format, 0], &[0; 16]]);
        let mut globals = [start(5), style(0), style(DATE_FORMAT)].concat();
        for (tab, sheet) in tabs.iter().zip(&sheets) {
            let (length, name) = utf16(tab.name);
            globals.extend(record(
                0x85,
                &[&(offset as u32).to_le_bytes(), &[tab.is_hidden.into(), 0, length as u8, 1], &name],
            ));
            offset += sheet.len();
        }
        [globals, record(0xa, &[])].concat()
    };
    compound_file(&[globals(globals(0).len()), sheets.concat()].concat())
}

/// An ods whose spreadsheet is these tables, and which has a table style `hidden`.
pub(crate) fn ods_of(tables: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><office:automatic-styles><style:style style:name="hidden">
        <style:table-properties table:display="false"/></style:style></office:automatic-styles>
        <office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"#
    );
    zipped(&[("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", content.as_bytes())])
}

fn ods(tabs: &[Tab]) -> Vec<u8> {
    let gap = |element, what, count| match count {
        0 => String::new(),
        _ => format!(r#"<table:table-{element} table:number-{what}-repeated="{count}"/>"#),
    };
    let mut xml = String::new();
    for tab in tabs {
        let style = if tab.is_hidden { "hidden" } else { "shown" };
        xml += &format!(r#"<table:table table:name="{}" table:style-name="{style}">"#, tab.name);
        let mut next_row = 0;
        for cells in tab.cells.chunk_by(|a, b| a.0 == b.0) {
            xml += &(gap("row", "rows", cells[0].0 - next_row) + "<table:table-row>");
            next_row = cells[0].0 + 1;
            let mut next_column = 0;
            for &(row, column, ref cell) in cells {
                xml += &gap("cell", "columns", u32::from(column - next_column));
                next_column = column + 1;
                let rows =
                    tab.merge.filter(|&(top, _)| (top, 0) == (row, column)).map_or(1, |(top, end)| end - top + 1);
                let rest = match cell {
                    Cell::Text(text) => format!(r#"office:value-type="string"><text:p>{text}</text:p>"#),
                    Cell::Number(number) => format!(r#"office:value-type="float" office:value="{number}">"#),
                    Cell::Day(day) => format!(r#"office:value-type="date" office:date-value="2026-01-{day:02}">"#),
                    Cell::Formula(result) => {
                        format!(r#"table:formula="of:=1" office:value-type="float" office:value="{result}">"#)
                    }
                };
                xml += &format!(r#"<table:table-cell table:number-rows-spanned="{rows}" {rest}</table:table-cell>"#);
            }
            xml += "</table:table-row>";
        }
        xml += "</table:table>";
    }
    ods_of(&xml)
}
