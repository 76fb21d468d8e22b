use std::borrow::Cow;
use std::cell::OnceCell;

use memchr::{memchr_iter, memrchr};

use super::advice::{Wording, whole_help};
use super::excerpt::Excerpt;
use super::finding::Details;
use super::{Finding, Label, Note, Problem, visible};

/// Bytes between two remembered positions, so that locating many problems in one document stays linear.
const STRIDE: usize = 128;

/// A line and a column, both from 1.
type Position = (u64, u64);

/// A unit of source with its name and place: what it takes to turn spans into positions. Lines end in `\n`.
#[derive(Debug)]
pub(crate) struct Source<'a> {
    name: Cow<'a, str>,
    text: Cow<'a, str>,
    first_line: u64,
    checkpoints: OnceCell<Vec<Position>>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(name: impl Into<Cow<'a, str>>, text: impl Into<Cow<'a, str>>, first_line: u64) -> Self {
        Self { name: name.into(), text: text.into(), first_line, checkpoints: OnceCell::new() }
    }

    /// A finding about a whole input, with no source to show.
    pub(crate) fn whole_input(name: &'a str, problem: impl Into<Problem>) -> Finding {
        Self::new(name, "", 1).locate(problem)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let bytes = self.text.as_bytes();
        let start = (self.first_line, 1);
        if offset < STRIDE {
            return advance(start, &bytes[..offset]);
        }
        let checkpoints = self.checkpoints.get_or_init(|| {
            let after_chunk = |at: &mut Position, chunk| {
                *at = advance(*at, chunk);
                Some(*at)
            };
            bytes.chunks(STRIDE).scan(start, after_chunk).collect()
        });
        advance(checkpoints[offset / STRIDE - 1], &bytes[offset - offset % STRIDE..offset])
    }

    pub(crate) fn locate(&self, problem: impl Into<Problem>) -> Finding {
        let Problem { code, severity, message, help, advice, right_value, mut labels, fix, frame, cell } =
            problem.into();
        for label in &mut labels {
            label.text = visible(&label.text).into_owned();
        }
        let located: Vec<_> = labels.iter().map(|note| self.label(note)).collect();
        Finding(Box::new(Details {
            file: self.name.to_string(),
            code,
            severity,
            message: visible(&message).into_owned(),
            help: whole_help(help.as_deref(), &advice, Wording::CommandLine),
            plain_help: help.map(|help| visible(&help).into_owned()),
            advice,
            right_value,
            excerpt: Excerpt::new(self.name(), self.text(), labels.iter().map(|note| note.span).zip(&located)),
            labels: located,
            fix: fix.map(|edit| self.label(&edit)),
            frame,
            cell,
        }))
    }

    fn label(&self, note: &Note) -> Label {
        #[cfg(feature = "checks")]
        assert!(self.text.get(note.span.range()).is_some(), "{note:?} is not in {:?}", self.text);
        let ((line, column), (end_line, end_column)) = match note.cell {
            Some((row, column)) => ((row, column), (row, column + 1)),
            None => (self.position(note.span.start()), self.position(note.span.end())),
        };
        Label { line, column, end_line, end_column, text: note.text.clone() }
    }
}

fn advance((line, column): Position, bytes: &[u8]) -> Position {
    let characters = |bytes: &[u8]| bytes.iter().filter(|byte| !matches!(byte, 0x80..=0xbf)).count() as u64;
    match memrchr(b'\n', bytes) {
        Some(last) => (line + memchr_iter(b'\n', bytes).count() as u64, 1 + characters(&bytes[last + 1..])),
        None => (line, column + characters(bytes)),
    }
}
