//! The proposal as text, with comments that give its reasons and its doubts.

use std::fmt::Write;

use super::Proposer;
use super::notes::TableNotes;
use crate::sheet::formats::{Format, column_letters};
use crate::sheet::layout::{Layout, LayoutTable, QuotedText, Rule};
use crate::sheet::read::format_for;

const HOW_TO_SAVE: &str = "To change that, correct this and save it next to the sheet as SHEET.layout.";
const NO_READING: &str =
    "Say what the sheet holds, in a line such as `lines hold marks` or `lines hold scores`, or in a `table`.";
const DRAFT: &str =
    "This table is not read. Any lines such as `\"Name\" is bowler` below are guesses: to use one, remove its `#`.";
const SKIPPED: &str =
    "This table is skipped. To read it, add lines such as `\"Name\" is bowler` and `\"Pins\" is score`.";

impl Proposer {
    /// `head` is the start of the sheet, if that is text.
    pub(crate) fn print(&self, layout: &Layout, head: &str) -> String {
        let mut layout = layout.clone();
        // Leave out a separator that kata would find anyway, so that the layout still works if the separator changes.
        let mut without = layout.clone();
        without.rules.retain(|rule| !matches!(rule, Rule::Separator(_)));
        if layout.separator().is_some_and(|format| format != Format::Aligned && format == format_for(head, &without)) {
            layout = without;
        }
        let mut text = String::new();
        comment(&mut text, "", &format!("How kata reads {}. {HOW_TO_SAVE}", self.file));
        self.remarks.iter().for_each(|remark| comment(&mut text, "", &format!("- {remark}")));
        layout.rules.iter().for_each(|rule| _ = writeln!(text, "{rule}"));
        for (index, table) in layout.tables.iter().enumerate() {
            let notes = self.notes.iter().find(|notes| notes.table == Some(index));
            write_table(&mut text, table, notes.map(|notes| &**notes), "");
        }
        for notes in self.notes.iter().filter(|notes| notes.table.is_none()) {
            notes.draft.iter().for_each(|draft| write_table(&mut text, draft, Some(notes), "# "));
        }
        if !layout.is_complete() && self.notes.iter().all(|notes| notes.draft.is_none()) {
            comment(&mut text, "", NO_READING);
        }
        text
    }
}

/// Writes one comment line. Line breaks in a name or a value become spaces, since they would end the comment.
fn comment(text: &mut String, indent: &str, words: &str) {
    _ = writeln!(text, "{indent}# {}", words.replace(char::is_control, " "));
}

/// Writes a table and its notes. Each line of the table starts with `prefix`.
fn write_table(text: &mut String, table: &LayoutTable, notes: Option<&TableNotes>, prefix: &str) {
    text.push('\n');
    let draft = notes.and_then(|notes| notes.draft.as_ref());
    if draft.is_some() || table.columns.is_empty() {
        comment(text, "", if draft.is_some() { DRAFT } else { SKIPPED });
    }
    table.to_string().lines().for_each(|line| _ = writeln!(text, "{prefix}{line}"));
    let Some(notes) = notes else { return };
    for columns in draft.filter(|_| prefix.is_empty()).iter().flat_map(|draft| &draft.columns) {
        comment(text, "  ", &columns.to_string());
    }
    for (index, column) in notes.columns.iter().enumerate() {
        let header = notes.header.cell(index).text;
        let name = if header.is_empty() { column_letters(index) } else { QuotedText::new(header).to_string() };
        match column.meaning {
            Some(_) if column.is_guessed => comment(text, "  ", &format!("{name} is read so because {}.", column.why)),
            None if !column.values.is_empty() => {
                comment(text, "  ", &format!("Not read: {name}, which holds {}", column.values.join(", ")))
            }
            _ => {}
        }
    }
}
