//! A script in the page's editor.

use serde::{Deserialize, Serialize};

use super::findings::{Findings, ShownFinding};
use super::found::{FileResults, IndexedText};
use super::host::PageHost;
use super::notifier::Notifier;
use super::{Question, Session};
use crate::render::margin;
use crate::script::{self, Interpreter, Token};
use crate::syntax::Span;

/// Its start and its end in UTF-16 units, and its kind. They are in order, and do not overlap.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ColouredToken(usize, usize, Token);

/// It runs nothing.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AskOutline {
    name: String,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ScriptOutline {
    tokens: Vec<ColouredToken>,
    findings: Vec<ShownFinding>,
    /// The offset after each game or hand in the script, in UTF-16 units, and its score.
    scores: Vec<(usize, String)>,
}

impl Question for AskOutline {
    type Reply = ScriptOutline;

    fn answer(self, Session { files, .. }: &mut Session, notifier: &Notifier) -> ScriptOutline {
        let (Self { name, text }, options) = (self, files.setup.options());
        let outline = script::outline(&text, &options);
        let mut offsets = Utf16Offsets::new(&text);
        let score =
            |(span, entry): &(Span, _)| Some((offsets.of(span.end()), margin::results(std::slice::from_ref(entry))?));
        let all =
            Interpreter::new(options).for_one_script().check_with(&name, &text, &mut PageHost::new(files, notifier));
        let mut findings = Findings::default();
        // Findings in an imported file have no place in this text.
        // They are shown with that file, and when this one runs.
        findings.extend(all.into_iter().filter(|finding| finding.file() == name));
        let found = FileResults { lines: Some(IndexedText::new(text.clone())), ..FileResults::default() };
        ScriptOutline {
            tokens: coloured(&text, &outline.tokens),
            scores: outline.literals.iter().filter_map(score).collect(),
            findings: findings.show(|finding| ShownFinding::in_file(finding, &found)),
        }
    }
}

/// The script in the one style. Null if it has syntax errors.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AskFormat {
    name: String,
    text: String,
}

impl Question for AskFormat {
    type Reply = Option<String>;

    fn answer(self, _: &mut Session, _: &Notifier) -> Option<String> {
        script::format(&self.name, &self.text).ok()
    }
}

/// Runs a script, whose output and findings come as notices. The reply says whether it got to its end.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RunScript {
    name: String,
    text: String,
}

impl Question for RunScript {
    type Reply = bool;

    fn answer(self, Session { files, .. }: &mut Session, notifier: &Notifier) -> bool {
        let mut interpreter = Interpreter::new(files.setup.options()).for_one_script();
        interpreter.run(&self.name, &self.text, &mut PageHost::new(files, notifier)).is_ok()
    }
}

pub(super) fn coloured(text: &str, tokens: &[(Span, Token)]) -> Vec<ColouredToken> {
    let mut offsets = Utf16Offsets::new(text);
    tokens.iter().map(|&(span, token)| ColouredToken(offsets.of(span.start()), offsets.of(span.end()), token)).collect()
}

/// Offsets as JavaScript counts them.
/// Each is counted from the previous one, so increasing offsets take one pass in total.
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
