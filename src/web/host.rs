//! What a script can reach on the page: its output, and the dropped files.

use std::io::{self, Read};
use std::path::Path;

use super::files::Files;
use super::findings::ShownFinding;
use super::notice::Notice;
use super::notifier::{Notifier, ProgressNotice};
use super::offers::FindingTarget;
use crate::diagnostic::Finding;
use crate::render::entry::write_text;
use crate::render::text_of;
use crate::script::{ENTRY, Host, is_script_name};
use crate::sheet::{Options, is_layout_name};

pub(super) struct PageHost<'a> {
    pub(super) files: &'a Files,
    pub(super) notifier: &'a Notifier,
    /// Kept instead of sent, where the script's output is not a result.
    findings: Option<Vec<Finding>>,
}

impl<'a> PageHost<'a> {
    pub(super) fn new(files: &'a Files, notifier: &'a Notifier) -> Self {
        Self { files, notifier, findings: None }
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
            self.notifier.send(&Notice::Print { text: lines.strip_suffix('\n').unwrap_or(lines).to_owned() });
        }
    }
}

impl Host for PageHost<'_> {
    fn print(&mut self, text: &str) -> io::Result<()> {
        self.say(&text_of(|out| write_text(out, text)));
        Ok(())
    }

    fn report(&mut self, finding: Finding) {
        if let Some(findings) = &mut self.findings {
            return findings.push(finding);
        }
        if self.files.setup.answers.iter().any(|answer| answer.accepts(&finding)) {
            return;
        }
        let target = if finding.file() == ENTRY { FindingTarget::Prompt } else { FindingTarget::Script };
        let line = finding.marked_line().map(|parts| parts.map(str::to_owned));
        self.notifier.send(&Notice::Finding { finding: Box::new(ShownFinding::new(&finding, target)), line });
    }

    fn open(&mut self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(self.files.open_path(path)?))
    }

    /// A script reads a sheet just as Check does.
    fn options_for(&mut self, path: &str, usual: Options) -> Options {
        let name = self.files.name_at(path);
        let (options, _) = self.files.options_over(usual, name);
        if self.files.setup.answers.is_empty() || options.columns.is_some() {
            return options;
        }
        self.files.plan::<()>(name, options.clone(), self.notifier).map_or(options, |(plan, ..)| plan.options)
    }

    /// Dropped files are not in folders, so every folder lists all of them.
    fn list(&mut self, _folder: &str) -> io::Result<Vec<String>> {
        Ok(self
            .files
            .names()
            .filter(|name| !is_script_name(name) && !is_layout_name(Path::new(name)))
            .map(str::to_owned)
            .collect())
    }

    /// The page stops a script by ending its worker. This gives the worker its turn to pass output on.
    fn interrupted(&mut self) -> bool {
        self.notifier.send(&ProgressNotice::Made { done: None });
        false
    }
}
