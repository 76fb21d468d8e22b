use std::borrow::Cow;
use std::fmt::{self, Display};
use std::path::Path;
use std::rc::Rc;

use crate::diagnostic::quote;

/// A file, or one worksheet of a workbook.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sheet {
    pub(crate) file: String,
    pub(crate) worksheet: Option<String>,
}

impl Sheet {
    /// The file's name without its folders and its extension.
    pub(super) fn file_stem(&self) -> Cow<'_, str> {
        Path::new(&self.file).file_stem().unwrap_or_default().to_string_lossy()
    }
}

impl Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.worksheet {
            Some(worksheet) => write!(f, "{} in {}", quote(worksheet), self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// All games with the same written week and day, in any sheet. If neither is written, all the games of one sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Sitting(pub(super) usize);

/// Where an entry is written.
#[derive(Clone, Debug)]
pub(crate) struct EntryPlace {
    pub(super) sheet: Rc<Sheet>,
    pub(super) line: u64,
}

impl Display for EntryPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} of {}", if self.sheet.worksheet.is_some() { "row" } else { "line" }, self.line, self.sheet)
    }
}
