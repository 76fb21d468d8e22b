//! JSON Lines.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::workflow::OLD_COMMAND;

/// Writes a record on a line of its own.
pub(crate) fn write_line(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    record.serialize(&mut Serializer::with_formatter(&mut *out, SafeJsonFormatter))?;
    out.write_all(b"\n")
}

/// Escapes text that GitHub Actions would run as a command. A program that reads the JSON gets the original text.
struct SafeJsonFormatter;

impl Formatter for SafeJsonFormatter {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if fragment.contains(OLD_COMMAND) {
            return out.write_all(fragment.replace(OLD_COMMAND, r"##\u005b").as_bytes());
        }
        out.write_all(fragment.as_bytes())
    }
}

/// The text of a script's `print`.
#[derive(Serialize)]
#[serde(tag = "type", rename = "print")]
pub(crate) struct Print<'a> {
    pub(crate) text: &'a str,
}

/// The last record of any standings.
#[derive(Serialize)]
#[serde(tag = "type", rename = "summary")]
pub(super) struct GamesSummary {
    pub(super) entries: u64,
    pub(super) rejected: u64,
    pub(super) unverified: u64,
}
