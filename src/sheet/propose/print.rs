//! The proposal as text, with comments that give its reasons and its doubts.

use std::fmt::Write;

use super::notes::TableNotes;
use super::search::{Search, TITLE_ROWS};
use super::table::{Candidate, NoTable, Setting};
use super::{Proposer, format, header, write};
use crate::diagnostic::Problem;
use crate::sheet::formats::{Format, Unit, column_letters};
use crate::sheet::layout::{Layout, Rule, Table, Text};
use crate::sheet::read::{Around, format_for};

impl Proposer {
    /// Notes what it can of a text in which no reading was found.
    pub(super) fn draft_for(&mut self, head: &str, problem: &Problem) {
        self.remark(problem);
        let start = format::start_of(head);
        let Some(grid) = format::commonest(start) else { return };
        let units: Vec<_> = grid.units(start).take(2 * TITLE_ROWS).collect();
        let units: Vec<_> = units.iter().collect();
        let index = header::likeliest(&units);
        let has_header = !header::has_values(units[index]);
        let headers = if has_header { units[index].texts() } else { vec![String::new(); units[index].width()] };
        let options = self.options.clone();
        let rows = match has_header {
            true => {
                Search { units: &units, setting: Setting::default(), options: &options }
                    .headed(index, index, &headers)
                    .rows
            }
            false => units[index..].to_vec(),
        };
        let uses = match (Candidate {
            headers: &headers,
            rows: &rows,
            setting: Setting::default(),
            known: &[],
            options: &options,
        })
        .propose()
        {
            Err(NoTable::Unknown(uses, _)) => uses,
            _ => Vec::new(),
        };
        let draft = write::table(if has_header { &headers } else { &[] }, &uses, Around::default());
        let header = if has_header { units[index].clone() } else { Unit::default() };
        self.notes.push(TableNotes { draft: Some(draft), ..TableNotes::new(&header, &rows, None) }.into());
    }

    /// `head` is the start of the sheet, if that is text.
    pub(crate) fn print(&self, layout: &Layout, head: &str) -> String {
        let mut layout = layout.clone();
        // A separator that is found anyway is left unsaid, so that the layout outlives a change of it.
        let mut without = layout.clone();
        without.rules.retain(|rule| !matches!(rule, Rule::Separator(_)));
        if layout.separator().is_some_and(|format| format != Format::Aligned && format == format_for(head, &without)) {
            layout = without;
        }
        let mut text = String::new();
        comment(
            &mut text,
            "",
            &format!(
                "How kata reads {}. To change that, correct this and save it beside the sheet as SHEET.layout.",
                self.file
            ),
        );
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
            comment(
                &mut text,
                "",
                "Say what the sheet holds, in a line such as `lines hold marks` or `lines hold scores`, or in a `table`.",
            );
        }
        text
    }
}

/// A name or a value may have line breaks in it, which would end the comment.
fn comment(text: &mut String, indent: &str, words: &str) {
    _ = writeln!(text, "{indent}# {}", words.replace(char::is_control, " "));
}

/// Each line starts with `prefix`.
fn write_table(text: &mut String, table: &Table, notes: Option<&TableNotes>, prefix: &str) {
    text.push('\n');
    let draft = notes.and_then(|notes| notes.draft.as_ref());
    if draft.is_some() {
        comment(
            text,
            "",
            "This table is not read. Any lines such as `\"Name\" is bowler` below are guesses: to use one, remove its `#`.",
        );
    } else if table.columns.is_empty() {
        comment(
            text,
            "",
            "This table is skipped. To read it, add lines such as `\"Name\" is bowler` and `\"Pins\" is score`.",
        );
    }
    table.to_string().lines().for_each(|line| _ = writeln!(text, "{prefix}{line}"));
    let Some(notes) = notes else { return };
    for columns in draft.filter(|_| prefix.is_empty()).iter().flat_map(|draft| &draft.columns) {
        comment(text, "  ", &columns.to_string());
    }
    for (index, column) in notes.columns.iter().enumerate() {
        let header = notes.header.cell(index).text;
        let name = if header.is_empty() { column_letters(index) } else { Text::new(header).to_string() };
        match column.meaning {
            Some(_) if column.is_guessed => comment(text, "  ", &format!("{name} is read so because {}.", column.why)),
            None if !column.values.is_empty() => {
                comment(text, "  ", &format!("Not read: {name}, which holds {}", column.values.join(", ")))
            }
            _ => {}
        }
    }
}
