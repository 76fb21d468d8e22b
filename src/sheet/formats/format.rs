//! The formats that a sheet comes in.

use std::fmt::{self, Display};

use super::delimited::Delimiter;

/// How a file is divided into lines, rows or records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Lines,
    Delimited(Delimiter),
    Aligned,
    Markdown,
    JsonLines,
    Document,
    Workbook,
}

impl Format {
    pub(crate) const ONE_COLUMN: Self = Self::Delimited(Delimiter::None);

    /// The format whose cells are separated by this text.
    pub(crate) fn with_separator(separator: &str) -> Option<Self> {
        Some(match separator.as_bytes() {
            [] => Self::ONE_COLUMN,
            [b' '] => Self::Delimited(Delimiter::Spaces),
            [b'|'] => Self::Markdown,
            &[byte] if !b"\"\r\n".contains(&byte) => Self::Delimited(Delimiter::Byte(byte)),
            _ => return None,
        })
    }

    pub(crate) fn separator(self) -> Option<String> {
        match self {
            Self::Delimited(Delimiter::Byte(byte)) => Some(char::from(byte).into()),
            Self::Delimited(Delimiter::Spaces) => Some(" ".to_owned()),
            Self::Delimited(Delimiter::None) => Some(String::new()),
            Self::Markdown => Some("|".to_owned()),
            _ => None,
        }
    }

    /// Its name in output that is meant for programs.
    #[cfg(feature = "cli")]
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Lines => "text",
            Self::Delimited(_) => "csv",
            Self::Aligned => "aligned",
            Self::Markdown => "markdown",
            Self::JsonLines => "json-lines",
            Self::Document => "json",
            Self::Workbook => "workbook",
        }
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lines => f.write_str("text"),
            Self::Delimited(Delimiter::None) => f.write_str("one column"),
            Self::Delimited(delimiter) => write!(f, "cells separated by {delimiter}"),
            Self::Aligned => f.write_str("columns aligned with spaces"),
            Self::Markdown => f.write_str("Markdown"),
            Self::JsonLines => f.write_str("JSON Lines"),
            Self::Document => f.write_str("JSON or pasted data"),
            Self::Workbook => f.write_str("workbook"),
        }
    }
}
