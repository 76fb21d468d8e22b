use std::fmt::{self, Display};
use std::rc::Rc;

use crate::diagnostic::quote;

/// A file, or one worksheet of a workbook.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sheet {
    pub(super) file: String,
    pub(super) worksheet: Option<String>,
}

impl Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.worksheet {
            Some(worksheet) => write!(f, "{} in {}", quote(worksheet), self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// Where an entry is written.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(super) sheet: Rc<Sheet>,
    pub(super) line: u64,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} of {}", if self.sheet.worksheet.is_some() { "row" } else { "line" }, self.line, self.sheet)
    }
}
