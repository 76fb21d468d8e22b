//! CSV in which no cell runs as a formula, whichever delimiter a spreadsheet expects.

use std::io::{self, Write};

use unicode_normalization::UnicodeNormalization;

use super::workflow::{starts_command, without_old_commands};
use crate::diagnostic::visible;
use crate::letters::Table;

/// Where a spreadsheet starts a new cell, quoted or not, if it is set to another delimiter than the comma.
const OTHER_DELIMITERS: [char; 2] = [';', '\t'];
/// Room for an ordinary row, in bytes.
const ROW: usize = 128;

pub(crate) fn write_row(out: &mut impl Write, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
    // In memory first: the csv crate flushes what it writes to, and its errors hide a closed pipe.
    let mut writer = csv::WriterBuilder::new().buffer_capacity(ROW).from_writer(Vec::new());
    writer.write_record(cells.into_iter().map(|cell| as_text(cell.as_ref())))?;
    writer.flush()?;
    out.write_all(writer.get_ref())
}

pub(crate) fn write_table(out: &mut impl Write, table: &Table) -> io::Result<()> {
    write_row(out, ["letter", "points"])?;
    table.iter().try_for_each(|(tile, points)| write_row(out, [tile, &points.to_string()]))
}

pub(crate) fn write_counted_table(out: &mut impl Write, table: &Table) -> io::Result<()> {
    write_row(out, ["letter", "points", "count"])?;
    let count = |tile| table.count(tile).map(|count| count.to_string()).unwrap_or_default();
    table.iter().try_for_each(|(tile, points)| write_row(out, [tile, &points.to_string(), &count(tile)]))
}

/// `cell` with a `'` before each part that a spreadsheet would run as a formula.
fn as_text(cell: &str) -> String {
    let mut text = String::with_capacity(cell.len());
    for part in without_old_commands(&visible(cell)).split_inclusive(OTHER_DELIMITERS) {
        if starts_formula(part) || starts_command(part) {
            text.push('\'');
        }
        text.push_str(part);
    }
    text
}

fn starts_formula(part: &str) -> bool {
    // The compatibility form of a full-width `＝` is `=`.
    let first = part.nfkd().find(|&c| c != ' ' && c != '"');
    matches!(first, Some('=' | '+' | '-' | '@' | '\t'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_gets_an_apostrophe() {
        for (cell, text) in [
            ("=1+1", "'=1+1"),
            (" @a", "' @a"),
            ("＝1+1", "'＝1+1"),
            ("\u{3000}－1", "'\u{3000}－1"),
            ("Ana;=1;+2", "Ana;'=1;'+2"),
            ("Ana;\"=1\"", "Ana;'\"=1\""),
            ("Ana\t＠a", "Ana\t'＠a"),
            ("::error::a", "'::error::a"),
        ] {
            assert_eq!(as_text(cell), text);
        }
    }

    #[test]
    fn other_text_is_left_alone() {
        for cell in ["", "Anne-Marie", "Li; Bo", "a=b", "Chloé;", "\"Ace\" Li"] {
            assert_eq!(as_text(cell), cell);
        }
    }
}
