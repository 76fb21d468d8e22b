//! Errors about an input itself, whatever it holds.

use miette::Diagnostic;
use thiserror::Error;

use super::{Advice, IntoProblem, Limit};
#[cfg(feature = "xlsx")]
use super::{Setting, join_with, quote};
use crate::syntax::Span;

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

impl Limit {
    pub(crate) fn at(self, span: impl Into<Option<Span>>) -> InputError {
        InputError::Limit { limit: self, span: span.into() }
    }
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
