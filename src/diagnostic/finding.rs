use std::fmt::{self, Display};

use miette::{Diagnostic, LabeledSpan, SourceCode};
use serde::{Serialize, Serializer};

use super::advice::{Wording, whole_help};
use super::excerpt::Excerpt;
use super::label::Label;
use super::{Advice, Code};

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The input is wrong.
    Error,
    /// The input was read, but may not mean what its writer meant.
    Warning,
    /// Something was done that the writer may want to know about.
    Note,
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

/// A mistake, or a remark, about some input.
///
/// It displays as its message, serializes as the command line's JSON does, and is a [`miette::Diagnostic`]
/// that carries the source it needs.
#[derive(Clone, Debug)]
pub struct Finding(pub(super) Box<Details>);

#[derive(Clone, Debug)]
pub(super) struct Details {
    pub(super) file: String,
    pub(super) code: Code,
    pub(super) severity: Severity,
    pub(super) message: String,
    /// The plain help, and then the advice in words.
    pub(super) help: Option<String>,
    pub(super) plain_help: Option<String>,
    pub(super) advice: Box<[Advice]>,
    #[cfg_attr(not(feature = "web"), expect(dead_code, reason = "only the page offers it"))]
    pub(super) right_value: Option<Box<str>>,
    pub(super) labels: Vec<Label>,
    pub(super) fix: Option<Label>,
    pub(super) frame: Option<u8>,
    pub(super) cell: Option<Box<str>>,
    pub(super) excerpt: Excerpt,
}

impl Finding {
    /// The stable code, such as `bowling::too_many_pins`.
    pub fn code(&self) -> &str {
        self.0.code.as_str()
    }

    /// The same code, to match on.
    pub fn kind(&self) -> Code {
        self.0.code
    }

    /// Whether this is an error, a warning or a note.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name of the input.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The places it is about, the primary one first. Empty when it is about the whole input.
    pub fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    /// The edits that repair it. Empty unless one repair is clearly right.
    pub fn fix(&self) -> &[Label] {
        self.0.fix.as_slice()
    }

    /// The bowling frame it is about, from 1.
    pub fn frame(&self) -> Option<u8> {
        self.0.frame
    }

    /// The address of its cell in a workbook, such as `Week 1!D7`.
    pub fn cell(&self) -> Option<&str> {
        self.0.cell.as_deref()
    }

    pub(crate) fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// Whether it is an error that can be avoided by leaving out one entry.
    pub(crate) fn is_entry_error(&self) -> bool {
        self.is_error() && self.kind().is_in_entry()
    }

    /// With its advice worded for the REPL.
    pub(crate) fn at_prompt(mut self) -> Self {
        self.0.help = whole_help(self.0.plain_help.as_deref(), &self.0.advice, Wording::Repl);
        self
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    /// The primary label's start and end; the top of the input when there is none.
    pub(crate) fn place(&self) -> [(u64, u64); 2] {
        self.0.labels.first().map_or([(1, 1); 2], |label| [label.start(), label.end()])
    }

    /// Also shows the source that `other` shows, which may be from another input.
    pub(crate) fn showing(mut self, other: Self) -> Self {
        self.0.excerpt.append(other.0.excerpt);
        self
    }

    /// Moves the finding to the place of `other`, and keeps its own source in view.
    pub(crate) fn moved_to(mut self, other: Self) -> Self {
        let Details { file, labels, mut excerpt, .. } = *other.0;
        excerpt.append(std::mem::take(&mut self.0.excerpt));
        *self.0 = Details { file, labels, excerpt, fix: None, right_value: None, ..*self.0 };
        self
    }
}

/// The parts that the page needs in order to draw a finding itself.
#[cfg(feature = "web")]
impl Finding {
    /// Its help, without its advice.
    pub(crate) fn plain_help(&self) -> Option<&str> {
        self.0.plain_help.as_deref()
    }

    pub(crate) fn advice(&self) -> &[Advice] {
        &self.0.advice
    }

    pub(crate) fn right_value(&self) -> Option<&str> {
        self.0.right_value.as_deref()
    }

    /// Its line: the text before its primary label, under it, and after it.
    pub(crate) fn marked_line(&self) -> Option<[&str; 3]> {
        self.0.excerpt.marked_line()
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Finding {}

impl Diagnostic for Finding {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.0.code))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.0.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Note => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.0.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.0.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.0.excerpt.labels()))
    }
}

// miette's own JSON has no line numbers, and is not always valid.
impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(tag = "type", rename = "diagnostic")]
        struct Record<'a> {
            file: &'a str,
            line: u64,
            column: u64,
            end_line: u64,
            end_column: u64,
            severity: Severity,
            code: &'a str,
            message: &'a str,
            help: Option<&'a str>,
            labels: &'a [Label],
            fix: Option<&'a [Label]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            frame: Option<u8>,
            #[serde(skip_serializing_if = "Option::is_none")]
            cell: Option<&'a str>,
        }
        let [(line, column), (end_line, end_column)] = self.place();
        let record = Record {
            file: self.file(),
            line,
            column,
            end_line,
            end_column,
            severity: self.severity(),
            code: self.code(),
            message: &self.0.message,
            help: self.help(),
            labels: self.labels(),
            fix: self.0.fix.as_ref().map(std::slice::from_ref),
            frame: self.frame(),
            cell: self.cell(),
        };
        record.serialize(serializer)
    }
}
