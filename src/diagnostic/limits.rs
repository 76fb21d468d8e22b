//! Every limit on the size of an input or of a script's values.

use thiserror::Error;

use crate::syntax::MAX_NESTING;

/// A bound on the size of input, which keeps time and memory in check.
#[derive(Clone, Copy, Debug, Error)]
pub(crate) enum Limit {
    #[error("a line or record is longer than the limit of 1 MiB")]
    Line,
    #[error("a record passes the limit of 1 MiB or 512 keys")]
    Record,
    #[error("the document is larger than the limit of 64 MiB")]
    Document,
    #[cfg(feature = "xlsx")]
    #[error("the workbook unpacks to more than the limit of 512 MiB")]
    Workbook,
    /// For the empty cells inside an xls worksheet, and the repeated ones of an ods.
    #[cfg(feature = "xlsx")]
    #[error("the workbook spans more than the limit of 2 million cells")]
    Cells,
    #[cfg(feature = "web")]
    #[error("the file is larger than the page's limit of 64 MiB")]
    Page,
    #[error("the text is longer than the limit of 1 MiB for a tree")]
    Tree,
    #[error("the nesting is deeper than the limit of {MAX_NESTING}")]
    Nesting,
    #[error("calls go deeper than the limit of 1,000")]
    Calls,
    #[error("a list would pass the limit of 10 million items")]
    List,
    #[error("a text would pass the limit of 64 MiB")]
    Text,
    #[error("the script's values would pass the limit of 2 GiB in all")]
    Memory,
    #[error("a comparison would pass the limit of 100 million steps")]
    Comparison,
}

impl Limit {
    /// The bound, in bytes, items or levels.
    pub(crate) const fn most(self) -> usize {
        match self {
            Self::Line | Self::Record | Self::Tree => 1 << 20,
            Self::Document | Self::Text => 64 << 20,
            #[cfg(feature = "xlsx")]
            Self::Workbook => 512 << 20,
            #[cfg(feature = "xlsx")]
            Self::Cells => 2_000_000,
            #[cfg(feature = "web")]
            Self::Page => 64 << 20,
            Self::Nesting => MAX_NESTING,
            Self::Calls => 1_000,
            Self::List => 10_000_000,
            Self::Memory => 2 << 30,
            Self::Comparison => 100_000_000,
        }
    }

    pub(crate) fn check(self, size: usize) -> Result<(), Self> {
        if size > self.most() { Err(self) } else { Ok(()) }
    }

    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::Line | Self::Record => "put each entry on a line of its own, and close every quote",
            Self::Document => "split it; sheets saved as text, CSV or JSON Lines may be any size",
            #[cfg(feature = "xlsx")]
            Self::Workbook => "save the worksheet as CSV, which may be any size",
            #[cfg(feature = "xlsx")]
            Self::Cells => "delete what stands far from the scores, or save it as xlsx",
            #[cfg(feature = "web")]
            Self::Page => "split it into smaller files",
            Self::Nesting | Self::Comparison => "use a flatter shape",
            Self::Calls => "check that the recursion ends, or use `map` or `fold`",
            Self::Tree | Self::List | Self::Text | Self::Memory => "work on a smaller part at a time",
        }
    }
}
