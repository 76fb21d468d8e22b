use miette::Diagnostic;
use thiserror::Error;

use crate::diagnostic::{IntoProblem, count, join_with, quote};
use crate::syntax::Span;

/// An unknown option of a script's `rows` function, or a bad value for one.
#[derive(Debug, Error)]
pub(crate) enum BadGridOption {
    #[error("{} is not an option of `rows`; use sheet, header or delimiter", quote(.0))]
    Unknown(String),
    #[error("{} is not a setting of `header`; use the number of its line, or false", quote(.0))]
    Header(String),
    #[error("{} is not a delimiter; use one ASCII character, or an empty text for one column", quote(.0))]
    Delimiter(String),
}

/// An error, a warning or a note from reading a grid.
#[derive(Debug, Error, Diagnostic)]
pub(super) enum GridError {
    #[error("{} above the header {} skipped", count(*rows, "row"), if *rows == 1 { "was" } else { "were" })]
    #[diagnostic(
        code(sheet::skipped_line),
        severity(Advice),
        help("the header is taken to be on line {header}; `{{header: {header}}}` says so, or names another")
    )]
    Titles {
        rows: usize,
        header: u64,
        #[label(primary, "not read")]
        span: Span,
    },

    #[error("text outside the table was skipped")]
    #[diagnostic(code(sheet::skipped_line), severity(Advice), help("you can ignore this, unless it is a row"))]
    OutsideTable {
        #[label(primary, "not read")]
        span: Span,
    },

    #[error("a table with other headers was skipped")]
    #[diagnostic(code(sheet::skipped_line), severity(Warning), help("`{{header: {line}}}` reads it"))]
    OtherTable {
        line: u64,
        #[label(primary, "not read")]
        span: Span,
    },

    #[error("only {} was read, and not {}", quote(read), listed("or", others))]
    #[diagnostic(
        code(sheet::skipped_line),
        severity(Warning),
        help("name the one to read, as in `{{sheet: {read:?}}}`")
    )]
    OtherSheets { read: String, others: Vec<String> },

    #[error("{} beside the rows {} skipped", listed("and", keys), if keys.len() == 1 { "was" } else { "were" })]
    #[diagnostic(code(sheet::skipped_line), severity(Advice), help("you can ignore this, unless it is a row"))]
    OtherKeys { keys: Vec<String> },

    #[error("the document has no list of rows called {}", quote(wanted))]
    #[diagnostic(code(sheet::unknown_layout), help("its lists are {}", listed("and", found)))]
    NoSuchList { wanted: String, found: Vec<String> },

    #[error("there is no row on or below line {line} to be the header")]
    #[diagnostic(code(sheet::unknown_layout), help("lines count from 1"))]
    NoHeader { line: u64 },

    #[error("this row is read as the header, but may be data")]
    #[diagnostic(
        code(sheet::two_readings),
        severity(Warning),
        help("`{{header: false}}` reads it as a row, and `{{header: {line}}}` as the header")
    )]
    HeaderOrRow {
        line: u64,
        #[label(primary, "has a number")]
        span: Span,
    },

    #[error("the column {} comes again, and is read as {}", quote(header), quote(key))]
    #[diagnostic(code(sheet::doubtful_column), severity(Advice), help("give each column a header of its own"))]
    RepeatedHeader {
        header: String,
        key: String,
        #[label(primary, "this column")]
        span: Span,
    },

    #[error("a column with no header is read as {}", quote(key))]
    #[diagnostic(code(sheet::doubtful_column), severity(Advice), help("give it a header"))]
    Unheaded {
        key: String,
        #[label(primary, "this column")]
        span: Span,
    },

    #[error("this row has {}, but the header has {headers}; missing cells are read as empty", count(*found, "cell"))]
    #[diagnostic(code(sheet::ragged_row), severity(Advice), help("add the missing cells, here and in any row below"))]
    ShortRow {
        found: usize,
        headers: usize,
        #[label(primary, "here")]
        span: Span,
    },
}

impl IntoProblem for GridError {}

fn listed(link: &str, names: &[String]) -> String {
    const MOST: usize = 12;
    let more = (names.len() > MOST).then(|| format!("{} more", names.len() - MOST));
    join_with(link, names.iter().take(MOST).map(|name| quote(name)).chain(more))
}
