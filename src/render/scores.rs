//! A list of scores, written as they come, and its total.

use std::io::{self, Write};

use super::entry::{self, Detail, SCORE_WIDTH};
use super::record::JsonRecord;
use super::summary::{FindingCounts, NoTotal, Summary};
use super::{csv, json};
use crate::diagnostic::{count, visible};
use crate::letters::Table;
use crate::sheet::{Entry, GameKind, Item, Scored};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ScoreForm {
    Text,
    Json,
    Csv,
    /// As text, but each poker hand is in the words of the Tainix exercise.
    Tainix,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ScoreList {
    pub(crate) form: ScoreForm,
    /// What is shown of each entry. `None` leaves only the total.
    pub(crate) detail: Option<Detail>,
}

impl ScoreList {
    pub(crate) fn write_start(self, out: &mut impl Write) -> io::Result<()> {
        if self.form == ScoreForm::Csv && self.detail.is_some() {
            csv::write_row(out, ["file", "line", "game", "label", "score", "detail"])?;
        }
        Ok(())
    }

    /// Starts one of several files.
    pub(crate) fn write_heading(self, out: &mut impl Write, file: &str) -> io::Result<()> {
        if self.form == ScoreForm::Text && self.detail.is_some() {
            writeln!(out, "{}:", visible(file))?;
        }
        Ok(())
    }

    /// Writes an entry or a table.
    pub(crate) fn write_item(self, out: &mut impl Write, item: &Item, file: &str) -> io::Result<()> {
        match item {
            Item::Entry(entry) if self.detail.is_some() => self.write_entry(out, entry, file),
            Item::Table(table) if self.detail.is_some() => self.write_table(out, table, file),
            _ => Ok(()),
        }
    }

    pub(crate) fn write_end(self, out: &mut impl Write, summary: &Summary, findings: FindingCounts) -> io::Result<()> {
        match (self.form, self.detail) {
            (ScoreForm::Json, _) => summary.write_json(out, findings),
            (_, None) => summary.total().map_or(Ok(()), |total| writeln!(out, "{total}")),
            (ScoreForm::Csv, _) => Ok(()),
            (ScoreForm::Text | ScoreForm::Tainix, _) => self.write_totals(out, summary),
        }
    }

    /// Why the list ends without a total, if a reader would miss one.
    pub(crate) fn missing_total(self, summary: &Summary) -> Option<NoTotal> {
        let lists_tiles = summary.has_tables() && self.detail.is_some();
        if self.form == ScoreForm::Json || summary.entries == 0 || lists_tiles {
            return None;
        }
        summary.total().err()
    }

    fn write_entry(self, out: &mut impl Write, entry: &Entry, file: &str) -> io::Result<()> {
        match (self.form, entry.scored()) {
            (ScoreForm::Json, _) => json::write_line(out, &JsonRecord::of_entry(entry, file)),
            (ScoreForm::Csv, _) => write_csv_entry(out, entry, file),
            (ScoreForm::Tainix, Scored::Hand(hand)) => writeln!(out, "{}", hand.tainix()),
            (_, scored) if self.detail == Some(Detail::Working) => {
                entry::write_line(out, entry)?;
                entry::write_working(out, scored)
            }
            _ => entry::write_line(out, entry),
        }
    }

    fn write_table(self, out: &mut impl Write, table: &Table, file: &str) -> io::Result<()> {
        match self.form {
            ScoreForm::Json => json::write_line(out, &JsonRecord::Table { file, tiles: table }),
            ScoreForm::Csv => table.iter().try_for_each(|(tile, points)| {
                csv::write_row(out, [file, "", GameKind::Table.name(), tile, &points.to_string(), ""])
            }),
            ScoreForm::Text | ScoreForm::Tainix => {
                table.iter().try_for_each(|(tile, points)| writeln!(out, "{points:>SCORE_WIDTH$}  {tile}"))
            }
        }
    }

    fn write_totals(self, out: &mut impl Write, summary: &Summary) -> io::Result<()> {
        if summary.showdowns.played > 1 {
            summary.showdowns.write(out)?;
        }
        // Showdowns earn no points.
        let has_points = summary.entries > summary.showdowns.played;
        let Some(total) = summary.total().ok().filter(|_| has_points) else { return Ok(()) };
        if self.form == ScoreForm::Tainix {
            return writeln!(out, "Total: {total}");
        }
        write!(out, "{total:>SCORE_WIDTH$}  total")?;
        if summary.unverified > 0 {
            write!(out, ", with {} taken on trust", count(summary.unverified, "score"))?;
        }
        summary.end_line(out)
    }
}

fn write_csv_entry(out: &mut impl Write, entry: &Entry, file: &str) -> io::Result<()> {
    let detail = match entry.scored() {
        Scored::Game(_) => String::new(),
        Scored::Hand(hand) => hand.category().to_string(),
        other => entry::describe(other),
    };
    let [line, score] = [entry.line(), entry.score()].map(|number| number.to_string());
    csv::write_row(out, [file, &line, entry.game().name(), entry.label().unwrap_or_default(), &score, &detail])
}
