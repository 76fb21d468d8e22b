//! Options that say how to read a grid, for when a guess is not good enough.

use super::error::BadGridOption;
use crate::sheet::formats::Delimiter;

#[derive(Debug, Default)]
pub(crate) struct GridOptions {
    /// A worksheet, or the key of one of a document's lists.
    pub(crate) sheet: Option<String>,
    pub(super) header: HeaderRow,
    pub(super) delimiter: Option<Delimiter>,
}

/// Which row is the header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum HeaderRow {
    #[default]
    Guessed,
    /// The first row on or below this line.
    OnLine(u64),
    Absent,
}

impl GridOptions {
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), BadGridOption> {
        match (name, value) {
            ("sheet", "none") => self.sheet = None,
            ("sheet", _) => self.sheet = Some(value.to_owned()),
            ("header", "none") => self.header = HeaderRow::Guessed,
            ("header", "false") => self.header = HeaderRow::Absent,
            ("header", _) => {
                let line = value.parse().ok().filter(|&line| line > 0);
                self.header = HeaderRow::OnLine(line.ok_or_else(|| BadGridOption::Header(value.to_owned()))?);
            }
            ("delimiter", "none") => self.delimiter = None,
            ("delimiter", _) => {
                self.delimiter = Some(match value.as_bytes() {
                    [] => Delimiter::None,
                    [b' '] => Delimiter::Spaces,
                    &[byte] if !b"\"\r\n".contains(&byte) => Delimiter::Byte(byte),
                    _ => return Err(BadGridOption::Delimiter(value.to_owned())),
                });
            }
            _ => return Err(BadGridOption::Unknown(name.to_owned())),
        }
        Ok(())
    }
}
