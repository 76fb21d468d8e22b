//! Errors about an input itself, whatever it holds.

use miette::Diagnostic;
use thiserror::Error;

use super::{Advice, IntoProblem};
#[cfg(feature = "xlsx")]
use super::{Setting, join_with, quote};
use crate::syntax::{MAX_NESTING, Span};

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

    pub(crate) fn at(self, span: impl Into<Option<Span>>) -> InputError {
        InputError::Limit { limit: self, span: span.into() }
    }

    fn advice(self) -> &'static str {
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

/// Why a workbook cannot be read. Each message follows the file's name.
#[derive(Clone, Debug, Error)]
pub(crate) enum WorkbookCause {
    #[cfg(feature = "xlsx")]
    #[error("is protected by a password")]
    Password,
    #[cfg(not(feature = "xlsx"))]
    #[error("is a workbook, and this build of kata cannot read workbooks")]
    NotBuiltIn,
    #[cfg(feature = "xlsx")]
    #[error("is damaged, or is not a workbook: {0}")]
    Damaged(&'static str),
    #[cfg(feature = "xlsx")]
    #[error("has no worksheet {}, only {}", quote(wanted), join_with("and", found.iter().map(|name| quote(name))))]
    NoSuchWorksheet { wanted: String, found: Vec<String> },
}

impl WorkbookCause {
    /// For a workbook that a library could not read. The library's own message would mean nothing to the user.
    #[cfg(feature = "xlsx")]
    pub(crate) const BROKEN: Self = Self::Damaged("some of it is missing or cannot be read");

    fn help(&self) -> &'static str {
        match self {
            #[cfg(feature = "xlsx")]
            Self::Password => "save a copy without the password, as xlsx or CSV",
            #[cfg(not(feature = "xlsx"))]
            Self::NotBuiltIn => "save it as CSV, or turn on the `xlsx` feature",
            #[cfg(feature = "xlsx")]
            Self::NoSuchWorksheet { .. } => "give the name as the workbook has it",
            #[cfg(feature = "xlsx")]
            Self::Damaged(_) => "open it in a spreadsheet program and save it as xlsx or CSV",
        }
    }
}

/// A kind of file that kata does not read. Each message follows the file's name.
#[derive(Clone, Copy, Debug, Error)]
pub(crate) enum FileKind {
    #[error("is not a text file")]
    Binary,
    #[error("is a PDF, which kata does not read")]
    Pdf,
    #[error("is an HTML page, which kata does not read")]
    Html,
    #[error("is an SVG picture or other XML, which kata does not read")]
    Xml,
}

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum InputError {
    #[error("{limit}")]
    #[diagnostic(code(input::limit), help("{}", limit.advice()))]
    Limit {
        limit: Limit,
        #[label(primary, "this goes over the limit")]
        span: Option<Span>,
    },

    #[error("{file} {kind}")]
    #[diagnostic(
        code(input::not_text),
        help("kata reads text, CSV, Markdown, JSON and workbooks; save it as one of those")
    )]
    NotText { file: String, kind: FileKind },

    #[error("{file} {cause}")]
    #[diagnostic(code(input::bad_workbook), help("{}", cause.help()))]
    BadWorkbook { file: String, cause: WorkbookCause },

    #[error("cannot read {file}: {cause}")]
    #[diagnostic(code(input::unreadable), help("check the path, and that you may read it"))]
    Unreadable {
        file: String,
        cause: String,
        #[label(primary, "asked for here")]
        span: Option<Span>,
    },

    #[error("{file} is not UTF-8 from line {line} on, and was read as Windows-1252")]
    #[diagnostic(
        code(input::encoding),
        severity(Warning),
        help("another code page would give other letters; save the file as UTF-8")
    )]
    Encoding {
        file: String,
        line: u64,
        #[label(primary, "check these letters")]
        span: Option<Span>,
    },

    #[cfg(feature = "cli")]
    #[error("{file} is named twice{}", if first == file { String::new() } else { format!(", first as {first}") })]
    #[diagnostic(code(input::repeated_file), severity(Warning), help("it is read only once; name it once"))]
    RepeatedFile { file: String, first: String },
}

impl InputError {
    pub(crate) fn unreadable(file: &str, error: &std::io::Error, span: Option<Span>) -> Self {
        let cause = error.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
        Self::Unreadable { file: file.to_owned(), cause, span }
    }
}

impl IntoProblem for InputError {
    fn advice(&self) -> Vec<Advice> {
        match self {
            #[cfg(feature = "xlsx")]
            Self::BadWorkbook { cause: WorkbookCause::NoSuchWorksheet { found, .. }, .. } if !found.is_empty() => {
                vec![Advice::new("to read the first", found.first().cloned().map(Setting::Sheet))]
            }
            _ => Vec::new(),
        }
    }
}
