use std::fmt::{self, Display};
use std::rc::Rc;

use crate::diagnostic::quote;

/// A file, or one worksheet of a workbook.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Sheet {
    pub(super) file: String,
    pub(super) worksheet: Option<String>,
}

/// Where an entry is written.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(super) sheet: Rc<Sheet>,
    pub(super) line: u64,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.sheet.worksheet {
            Some(worksheet) => write!(f, "row {} of {} in {}", self.line, quote(worksheet), self.sheet.file),
            None => write!(f, "line {} of {}", self.line, self.sheet.file),
        }
    }
}
