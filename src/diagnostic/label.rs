use serde::Serialize;

/// A place in a file with some text: what is wrong there or, in a fix, what to write instead.
///
/// Lines and columns count from 1, in characters, and the end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Label {
    pub(super) line: u64,
    pub(super) column: u64,
    pub(super) end_line: u64,
    pub(super) end_column: u64,
    pub(super) text: String,
}

impl Label {
    /// The line and column where it starts.
    pub fn start(&self) -> (u64, u64) {
        (self.line, self.column)
    }

    /// The line and column just after it.
    pub fn end(&self) -> (u64, u64) {
        (self.end_line, self.end_column)
    }

    /// The same place, with another text.
    #[cfg(feature = "web")]
    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { text, ..self.clone() }
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }
}
