//! A script in the page's editor.

use serde::Serialize;

use super::files::Found;
use super::findings::{Findings, Lines, Shown};
use super::host::Page;
use super::notice::Notice;
use super::settings::Settings;
use crate::diagnostic::Finding;
use crate::render::margin;
use crate::script::{self, Interpreter, Token};
use crate::sheet::Options;
use crate::syntax::Span;

/// Its start, its end and its kind.
pub(super) type Coloured = (usize, usize, Token);

#[derive(Serialize)]
pub(super) struct Outline {
    tokens: Vec<Coloured>,
    findings: Vec<Shown>,
    scores: Vec<(usize, String)>,
}

pub(super) fn outline(name: &str, text: &str, options: Options, page: &mut Page<'_>) -> Outline {
    let outline = script::outline(text, &options);
    let mut offsets = Utf16Offsets::new(text);
    let score =
        |(span, entry): &(Span, _)| Some((offsets.of(span.end()), margin::results(std::slice::from_ref(entry))?));
    let mut findings = Interpreter::new(options).for_one_script().check_with(name, text, page);
    // Those of a file that it imports have no place in this text. They are shown with that file, and when this one runs.
    findings.retain(|finding| finding.file() == name);
    Outline {
        tokens: coloured(text, &outline.tokens),
        scores: outline.literals.iter().filter_map(score).collect(),
        findings: show(text, findings),
    }
}

/// The page has been sent the findings of a script that fails.
pub(super) fn run(name: &str, text: &str, settings: &Settings, page: &mut Page<'_>) {
    match settings.options(page.files) {
        (options, None) => drop(Interpreter::new(options).for_one_script().run(name, text, page)),
        (_, Some(refusal)) => page.notifier.send(&Notice::Error { text: &refusal }),
    }
}

pub(super) fn coloured(text: &str, tokens: &[(Span, Token)]) -> Vec<Coloured> {
    let mut offsets = Utf16Offsets::new(text);
    tokens.iter().map(|&(span, token)| (offsets.of(span.start()), offsets.of(span.end()), token)).collect()
}

fn show(text: &str, all: Vec<Finding>) -> Vec<Shown> {
    let found = Found { lines: Some(Lines::new(text.to_owned())), ..Found::default() };
    let mut findings = Findings::default();
    findings.extend(all);
    findings.show(|finding| Shown::new(finding, &found))
}

/// Offsets as JavaScript counts them. Each is counted on from the last, so rising ones take one pass in all.
pub(super) struct Utf16Offsets<'a> {
    text: &'a str,
    bytes: usize,
    units: usize,
}

impl<'a> Utf16Offsets<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, bytes: 0, units: 0 }
    }

    pub(super) fn of(&mut self, offset: usize) -> usize {
        if offset < self.bytes {
            *self = Self::new(self.text);
        }
        self.units += self.text[self.bytes..offset].encode_utf16().count();
        self.bytes = offset;
        self.units
    }
}
