//! What a script can reach on the page: its output, and the dropped files.

use std::io::{self, Cursor, Read};

use super::files::Files;
use super::findings::Shown;
use super::notice::{Notice, Notifier};
use crate::diagnostic::Finding;
use crate::render::entry::write_text;
use crate::render::finding::{Canvas, draw};
use crate::render::text_of;
use crate::script::{Host, is_script_name};

const CANVAS: Canvas = Canvas { has_color: false, width: 80 };

pub(super) struct Page<'a> {
    pub(super) files: &'a Files,
    pub(super) notifier: Notifier,
    /// Kept instead of sent, where the script's output is no result.
    findings: Option<Vec<Finding>>,
    /// Whether advice is for the prompt, which has `:set` in place of options.
    pub(super) is_prompt: bool,
}

impl<'a> Page<'a> {
    pub(super) fn new(files: &'a Files, notifier: Notifier) -> Self {
        Self { files, notifier, findings: None, is_prompt: false }
    }

    pub(super) fn aside(self) -> Self {
        Self { findings: Some(Vec::new()), ..self }
    }

    pub(super) fn into_findings(self) -> Vec<Finding> {
        self.findings.unwrap_or_default()
    }

    /// A script's text, or `None` with the reason reported.
    pub(super) fn script(&mut self, name: &str) -> Option<String> {
        self.files.text(name).map_err(|finding| self.report(finding)).ok()
    }

    /// Shows whole lines.
    pub(super) fn say(&self, lines: &str) {
        if self.findings.is_none() {
            self.notifier.send(&Notice::Print { text: lines.strip_suffix('\n').unwrap_or(lines) });
        }
    }
}

impl Host for Page<'_> {
    fn print(&mut self, text: &str) -> io::Result<()> {
        self.say(&text_of(|out| write_text(out, text)));
        Ok(())
    }

    fn report(&mut self, finding: Finding) {
        if let Some(findings) = &mut self.findings {
            return findings.push(finding);
        }
        let finding = if self.is_prompt { finding.at_prompt() } else { finding };
        let mut drawn = String::new();
        if draw(&mut drawn, &finding, CANVAS).is_err() {
            drawn = finding.to_string();
        }
        self.notifier.send(&Notice::Finding { finding: Shown::bare(finding), drawn });
    }

    fn open(&mut self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.files.open_path(path)?)))
    }

    fn open_beside(&mut self, _path: &str, name: &str) -> (String, io::Result<Box<dyn Read>>) {
        (name.to_owned(), self.open(name))
    }

    /// Dropped files are in no folder, so any has them all.
    fn list(&mut self, _folder: &str) -> io::Result<Vec<String>> {
        Ok(self.files.names().filter(|name| !is_script_name(name)).map(str::to_owned).collect())
    }

    /// The page stops a script by ending its worker. This gives the worker its turn to pass output on.
    fn interrupted(&mut self) -> bool {
        self.notifier.send(&Notice::Progress { done: None });
        false
    }
}
