//! A report as JSON Lines, with every column.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::columns::COLUMNS;
use super::content::Report;
use crate::league::Standing;
use crate::render::json::{self, GamesSummary};

pub(crate) fn write_json(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    for row in report.rows {
        json::write_line(out, &StandingRecord(row))?;
    }
    let summary =
        GamesSummary { entries: report.games(), rejected: report.omissions.entries, unverified: report.unverified() };
    json::write_line(out, &summary)
}

struct StandingRecord<'a>(&'a Standing);

impl Serialize for StandingRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_map(None)?;
        record.serialize_entry("type", "standing")?;
        record.serialize_entry("name", self.0.name.as_str())?;
        for column in &COLUMNS {
            record.serialize_entry(column.key, &column.number(self.0))?;
        }
        record.end()
    }
}
