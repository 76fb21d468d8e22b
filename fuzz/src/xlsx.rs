//! Grids as a workbook, with the kinds of cell that spreadsheets store.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::choices::Choices;
use crate::grids::Grid;

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const TABS: &str = "Week 1~Week 2~Sheet1~Ana~Standings~Dues~2026-01-06~Roster~French";

pub(crate) fn workbook(grids: &[Grid], choices: &mut Choices<'_>) -> Vec<u8> {
    let link = |id: usize, kind: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
    };
    let (mut tabs, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, grid) in (1..).zip(grids) {
        let name = [choices.among(TABS), &" ".repeat(id - 1)].concat();
        tabs += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/sheet{id}.xml"));
        parts.push((format!("xl/worksheets/sheet{id}.xml"), worksheet(grid, choices)));
    }
    let root = link(0, "officeDocument", "xl/workbook.xml");
    parts.extend([
        ("_rels/.rels".to_owned(), format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels".to_owned(), format!("<Relationships>{links}</Relationships>")),
        (
            "xl/workbook.xml".to_owned(),
            format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{tabs}</sheets></workbook>"#),
        ),
    ]);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn worksheet(grid: &Grid, choices: &mut Choices<'_>) -> String {
    let (mut rows, mut merges) = (String::new(), String::new());
    let top = [1, 1, 1, 4, 1_000][choices.below(5)];
    for (line, row) in (top..).zip(grid) {
        rows += &format!(r#"<row r="{line}">"#);
        for (column, text) in row.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            let address = format!("{}{line}", letters(column));
            rows += &cell(&address, text, choices);
            let is_empty_below = grid.get(line - top + 1).is_some_and(|below| below.get(column) == Some(&""));
            if is_empty_below && choices.one_in(2) {
                merges += &format!(r#"<mergeCell ref="{address}:{}{}"/>"#, letters(column), line + 1);
            }
        }
        rows += "</row>";
    }
    format!("<worksheet><sheetData>{rows}</sheetData><mergeCells>{merges}</mergeCells></worksheet>")
}

fn cell(address: &str, text: &str, choices: &mut Choices<'_>) -> String {
    let (kind, content) = match text {
        "#N/A" => ("e", format!("<v>{text}</v>")),
        "2026-01-06" | "2026-01-13" => ("d", format!("<v>{text}T00:00:00</v>")),
        "yes" => ("b", "<v>1</v>".to_owned()),
        "310" | "580" if choices.one_in(3) => ("n", "<f>SUM(A1:A2)</f>".to_owned()),
        _ if text.parse::<f64>().is_ok() => ("n", format!("<v>{text}</v>")),
        _ => ("inlineStr", format!("<is><t>{text}</t></is>")),
    };
    format!(r#"<c r="{address}" t="{kind}">{content}</c>"#)
}

fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", letters(column / 26 - 1)) }
}
