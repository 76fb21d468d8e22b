//! The library's error type.

use std::fmt::{self, Debug, Display};

use miette::{Diagnostic, LabeledSpan, MietteHandler, ReportHandler, SourceCode};

use super::{Code, Finding};

/// Why some input has no value: its first error, with all its other findings as related ones.
///
/// It is a [`miette::Diagnostic`]. Its `Debug` form is the drawn report, so `main` may return it as it is.
///
/// ```
/// let error = "X 7/ 87 X -8 8/ -6 X X X81".parse::<kata::Game>().unwrap_err();
/// assert_eq!(error.kind(), kata::Code::BowlingTooManyPins);
/// assert!(format!("{error:?}").contains("X 7/ 87"));
/// ```
#[derive(Clone)]
pub struct Error {
    /// Never empty.
    findings: Vec<Finding>,
    /// The index of the first error.
    first: usize,
}

impl Error {
    /// `None` unless one of the findings is an error.
    pub(crate) fn among(findings: Vec<Finding>) -> Option<Self> {
        Some(Self { first: findings.iter().position(Finding::is_error)?, findings })
    }

    /// The code of its first error.
    pub fn kind(&self) -> Code {
        self.first().kind()
    }

    /// Errors, warnings and notes, in the order of the input.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    fn first(&self) -> &Finding {
        &self.findings[self.first]
    }
}

impl From<Finding> for Error {
    fn from(finding: Finding) -> Self {
        Self { findings: vec![finding], first: 0 }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self.first(), f)
    }
}

impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { Debug::fmt(&self.findings, f) } else { MietteHandler::new().debug(self, f) }
    }
}

impl std::error::Error for Error {}

impl Diagnostic for Error {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Diagnostic::code(self.first())
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Diagnostic::help(self.first())
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.first().source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Diagnostic::labels(self.first())
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn Diagnostic> + '_>> {
        let others = self.findings[..self.first].iter().chain(&self.findings[self.first + 1..]);
        Some(Box::new(others.map(|finding| finding as &dyn Diagnostic)))
    }
}
