//! OpenDocument spreadsheets, streamed from their XML: calamine would allocate every empty cell of a sparse one.

use std::collections::HashSet;
use std::io::BufRead;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::book::{Book, BookError, CellContent, Tab, Visit};
use super::value::CellValue;
use super::worksheet::Merge;
use crate::diagnostic::Limit;

/// Keeping a cell takes about as much memory as this many bytes of its text.
const CELL_BYTES: usize = 32;

/// The contents of an ods workbook.
pub(super) struct Ods {
    tables: Vec<OdsTable>,
}

/// One worksheet of an ods workbook.
struct OdsTable {
    tab: Tab,
    blocks: Vec<CellRange>,
    merges: Vec<Merge>,
}

/// Cells with the same content, which the file writes once.
struct CellRange {
    rows: std::ops::Range<u32>,
    columns: std::ops::Range<u32>,
    content: CellContent,
}

impl Ods {
    /// Reads the part `content.xml`.
    pub(super) fn read(content: impl BufRead) -> Result<Self, BookError> {
        let mut reader = Reader::from_reader(content);
        reader.config_mut().expand_empty_elements = true;
        Xml { reader, buffer: Vec::new(), copies: 0 }.document()
    }
}

impl Book for Ods {
    fn tabs(&self) -> Vec<Tab> {
        self.tables.iter().map(|table| table.tab.clone()).collect()
    }

    fn cells(&mut self, tab: &Tab, visit: Visit<'_>) -> Result<(), BookError> {
        for block in &self.tables[tab.index].blocks {
            let mut positions = block.rows.clone().flat_map(|row| block.columns.clone().map(move |at| (row, at)));
            if positions.any(|position| visit(position, block.content.clone()).is_break()) {
                break;
            }
        }
        Ok(())
    }

    fn merges(&mut self, tab: &Tab) -> Result<Vec<Merge>, BookError> {
        Ok(self.tables[tab.index].merges.clone())
    }
}

/// A streaming parser for `content.xml`.
struct Xml<R> {
    reader: Reader<R>,
    buffer: Vec<u8>,
    /// How many cells have been added by repeating others. A cell with a long text counts as several.
    copies: usize,
}

enum XmlToken {
    Open(Element),
    Text(String),
    Close,
}

/// An XML start tag, with its attributes.
struct Element(BytesStart<'static>);

impl<R: BufRead> Xml<R> {
    fn document(&mut self) -> Result<Ods, BookError> {
        let mut hidden_styles = HashSet::new();
        let mut style = None;
        loop {
            let XmlToken::Open(element) = self.token()? else { continue };
            match element.name() {
                "style:style" => style = element.get("style:name"),
                "style:table-properties" if element.is_undisplayed() => hidden_styles.extend(style.take()),
                "office:spreadsheet" => return self.spreadsheet(&hidden_styles),
                "office:text" | "office:presentation" | "office:drawing" => {
                    return Err(BookError::damaged("it holds no spreadsheet"));
                }
                _ => {}
            }
        }
    }

    fn spreadsheet(&mut self, hidden_styles: &HashSet<String>) -> Result<Ods, BookError> {
        let mut tables = Vec::new();
        while let Some(element) = self.child()? {
            if element.name() != "table:table" {
                self.skip()?;
                continue;
            }
            let index = tables.len();
            let name = element.get("table:name").unwrap_or_else(|| format!("Sheet{}", index + 1));
            let has_hidden_style = element.get("table:style-name").is_some_and(|style| hidden_styles.contains(&style));
            tables.push(self.table(Tab { index, name, is_hidden: has_hidden_style || element.is_undisplayed() })?);
        }
        Ok(Ods { tables })
    }

    fn table(&mut self, tab: Tab) -> Result<OdsTable, BookError> {
        let mut table = OdsTable { tab, blocks: Vec::new(), merges: Vec::new() };
        let mut rows = 0..0;
        let mut open_groups = 0_usize;
        loop {
            match self.child()? {
                None if open_groups == 0 => return Ok(table),
                None => open_groups -= 1,
                Some(element) => match element.name() {
                    "table:table-row-group" | "table:table-header-rows" | "table:table-rows" => open_groups += 1,
                    "table:table-row" => {
                        rows = rows.end..element.count("table:number-rows-repeated").saturating_add(rows.end);
                        self.row(&rows, &mut table)?;
                    }
                    _ => self.skip()?,
                },
            }
        }
    }

    fn row(&mut self, rows: &std::ops::Range<u32>, table: &mut OdsTable) -> Result<(), BookError> {
        let mut columns = 0..0;
        while let Some(cell) = self.child()? {
            columns = columns.end..cell.count("table:number-columns-repeated").saturating_add(columns.end);
            // Skip a cell that a merge covers. It may keep its old value, but nobody sees that.
            if cell.name() != "table:table-cell" {
                self.skip()?;
                continue;
            }
            let below = cell.count("table:number-rows-spanned") - 1;
            if below > 0 {
                let bottom = rows.start.saturating_add(below);
                table.merges.push(Merge { column: columns.start, last_column: columns.start, top: rows.start, bottom });
            }
            let value = cell.value(&self.paragraphs()?);
            let weight = 1 + value.text.len() / CELL_BYTES;
            let content = match cell.get("table:formula") {
                Some(_) => CellContent::of_formula(value),
                None if value.text.is_empty() => continue,
                None => CellContent::Typed(value),
            };
            let copies = rows.len().saturating_mul(columns.len()).saturating_sub(1);
            self.copies = self.copies.saturating_add(copies.saturating_mul(weight));
            Limit::Cells.check(self.copies).map_err(BookError::TooLarge)?;
            if rows.is_empty() || columns.is_empty() {
                return Err(BookError::damaged("a cell lies outside the sheet"));
            }
            table.blocks.push(CellRange { rows: rows.clone(), columns: columns.clone(), content });
        }
        Ok(())
    }

    /// The text of a cell, without its comments and drawings.
    fn paragraphs(&mut self) -> Result<String, BookError> {
        let mut text = String::new();
        let mut depth = 0_usize;
        loop {
            match self.token()? {
                XmlToken::Open(element) if !element.name().starts_with("text:") => self.skip()?,
                XmlToken::Open(element) => {
                    depth += 1;
                    match element.name() {
                        "text:p" | "text:h" | "text:line-break" => text.push('\n'),
                        "text:s" | "text:tab" => text.push(' '),
                        _ => {}
                    }
                }
                XmlToken::Text(part) if depth > 0 => text.push_str(&part),
                XmlToken::Text(_) => {}
                XmlToken::Close if depth == 0 => return Ok(text),
                XmlToken::Close => depth -= 1,
            }
        }
    }

    /// The next element inside the open one, or `None` at its end.
    fn child(&mut self) -> Result<Option<Element>, BookError> {
        loop {
            match self.token()? {
                XmlToken::Open(element) => return Ok(Some(element)),
                XmlToken::Close => return Ok(None),
                XmlToken::Text(_) => {}
            }
        }
    }

    /// Passes over the rest of the open element.
    fn skip(&mut self) -> Result<(), BookError> {
        let mut depth = 1_usize;
        while depth > 0 {
            depth = if self.child()?.is_some() { depth + 1 } else { depth - 1 };
        }
        Ok(())
    }

    fn token(&mut self) -> Result<XmlToken, BookError> {
        self.buffer.clear();
        Ok(match self.reader.read_event_into(&mut self.buffer)? {
            Event::Start(start) => XmlToken::Open(Element(start.into_owned())),
            Event::End(_) => XmlToken::Close,
            Event::Text(text) => XmlToken::Text(text.xml10_content().into_owned()),
            Event::CData(text) => XmlToken::Text(text.xml10_content().into_owned()),
            Event::GeneralRef(name) => XmlToken::Text(match name.resolve_char_ref()? {
                Some(character) => character.into(),
                None => resolve_predefined_entity(&name.xml10_content()).unwrap_or("\u{fffd}").into(),
            }),
            Event::Eof => return Err(BookError::damaged("it ends too soon")),
            _ => XmlToken::Text(String::new()),
        })
    }
}

impl Element {
    fn name(&self) -> &str {
        self.0.name().into_inner()
    }

    fn get(&self, attribute: &str) -> Option<String> {
        let attribute = self.0.try_get_attribute(attribute).ok()??;
        Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    fn count(&self, attribute: &str) -> u32 {
        self.get(attribute).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
    }

    fn is_undisplayed(&self) -> bool {
        self.get("table:display").as_deref() == Some("false")
    }

    /// A cell's value. Its displayed `text` has been through a number format, so it is used only as a last resort.
    fn value(&self, text: &str) -> CellValue {
        let typed = || match self.get("office:value-type")?.as_str() {
            // For an error such as `#DIV/0!`, the stored number is 0.
            _ if self.get("calcext:value-type").as_deref() == Some("error") => None,
            "float" | "percentage" | "currency" => self.get("office:value")?.parse().ok().map(CellValue::number),
            "date" => Some(CellValue::iso_date(&self.get("office:date-value")?)),
            "time" => seconds(&self.get("office:time-value")?).map(CellValue::time),
            "boolean" => Some(CellValue::text(&self.get("office:boolean-value")?.to_uppercase())),
            _ => Some(CellValue::text(&self.get("office:string-value").filter(|value| !value.is_empty())?)),
        };
        typed().unwrap_or_else(|| CellValue::text(text))
    }
}

/// The seconds in a duration such as `PT19H30M00S`.
fn seconds(duration: &str) -> Option<u64> {
    let (hours, rest) = duration.strip_prefix("PT")?.split_once('H')?;
    let (minutes, rest) = rest.split_once('M')?;
    let part = |text: &str| text.parse::<f64>().ok();
    Some((3600.0 * part(hours)? + 60.0 * part(minutes)? + part(rest.strip_suffix('S')?)?).round() as u64)
}
