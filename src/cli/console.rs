//! Standard output and standard error: findings in each format, and the exit status that they add up to.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::ColorChoice;
use serde::Serialize;

use super::Abort;
use super::args::{FindingArgs, FindingFormat};
use super::progress::Progress;
use super::stdout::GuardedStdout;
use crate::diagnostic::{Code, Finding, Severity, count, visible};
use crate::render::finding::{Canvas, draw};
use crate::render::json;
use crate::render::one_line::{annotation, short};
use crate::render::summary::FindingCounts;
use crate::render::workflow::defuse;
use crate::sheet::SavedLayout;

/// The exit status for errors in the input.
pub(super) const INPUT_ERRORS: u8 = 1;
/// The exit status when the command could not run.
pub(super) const COULD_NOT_RUN: u8 = 2;

const DEFAULT_MOST_SHOWN: u64 = 50;
/// Messages wrap at the terminal's edge, within these bounds.
const NARROWEST: usize = 40;
const WIDEST: usize = 120;

pub(super) struct Console {
    pub(super) out: GuardedStdout,
    pub(super) format: FindingFormat,
    pub(super) progress: Progress,
    pub(super) findings: FindingCounts,
    /// Whether advice is for the REPL, which has `:set` in place of options.
    pub(super) is_prompt: bool,
    color: ColorChoice,
    strict: bool,
    /// The limit on findings shown, or 0 for no limit.
    most_shown: u64,
    shown: u64,
    hidden: u64,
    could_not_read: bool,
    /// The layouts whose mistakes have been reported.
    layouts: HashSet<PathBuf>,
}

impl Console {
    pub(super) fn new(color: ColorChoice) -> Self {
        Self {
            out: GuardedStdout::default(),
            format: FindingFormat::Text,
            progress: Progress::default(),
            findings: FindingCounts::default(),
            is_prompt: false,
            color,
            strict: false,
            most_shown: 0,
            shown: 0,
            hidden: 0,
            could_not_read: false,
            layouts: HashSet::new(),
        }
    }

    pub(super) fn configure(&mut self, format: FindingFormat, args: &FindingArgs) {
        self.format = format;
        self.strict = args.strict;
        self.most_shown = match format {
            FindingFormat::Json => 0,
            FindingFormat::Text => args.max_errors.unwrap_or(DEFAULT_MOST_SHOWN),
            FindingFormat::Short | FindingFormat::Github => args.max_errors.unwrap_or(0),
        };
    }

    pub(super) fn status(&self) -> u8 {
        if self.could_not_read {
            COULD_NOT_RUN
        } else if self.findings.errors > 0 || (self.strict && self.findings.warnings > 0) {
            INPUT_ERRORS
        } else {
            0
        }
    }

    pub(super) fn fails_on(&self, finding: &Finding) -> bool {
        finding.is_error() || (self.strict && finding.severity() == Severity::Warning)
    }

    pub(super) fn forget_findings(&mut self) {
        self.findings = FindingCounts::default();
        self.could_not_read = false;
        self.layouts.clear();
    }

    pub(super) fn has_color(&self, stream: &impl IsTerminal) -> bool {
        match self.color {
            ColorChoice::Auto => {
                let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
                !is_refused && stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
            }
            choice => choice == ColorChoice::Always,
        }
    }

    pub(super) fn json(&mut self, record: &impl Serialize) -> io::Result<()> {
        json::write_line(&mut self.out, record)
    }

    /// A line for the person at the terminal, which is not a result.
    pub(super) fn remark(&mut self, text: &str) {
        let _ = self.out.flush();
        self.to_stderr(&format!("{}\n", visible(text)));
    }

    fn to_stderr(&self, lines: &str) {
        // With standard error gone, there is nowhere left to complain.
        let _ = self.progress.suspend(|| io::stderr().write_all(defuse(lines).as_bytes()));
    }

    /// Counts a finding, and shows it unless there have been too many.
    pub(super) fn report(&mut self, finding: &Finding) -> io::Result<()> {
        self.findings.add(finding);
        self.could_not_read |= finding.kind() == Code::InputUnreadable;
        // The first error is shown even after a page of lesser findings.
        let is_first_error = finding.is_error() && self.findings.errors == 1;
        if self.is_full() && !is_first_error {
            self.hidden += 1;
            return Ok(());
        }
        self.shown += 1;
        let finding = if self.is_prompt { &finding.clone().at_prompt() } else { finding };
        let lines = match self.format {
            FindingFormat::Json => return self.json(finding),
            FindingFormat::Github => return self.out.write_command(&annotation(finding)),
            FindingFormat::Short => format!("{}\n", short(finding)),
            FindingFormat::Text => self.drawing(finding),
        };
        // Results that came before it are shown before it.
        self.out.flush()?;
        self.to_stderr(&lines);
        Ok(())
    }

    /// Reports the finding that ends a command.
    pub(super) fn refuse(&mut self, finding: &Finding) -> Abort {
        self.report(finding).map_or_else(Abort::Output, |()| Abort::Reported)
    }

    /// Reports a layout's mistakes once, however many sheets share it.
    pub(super) fn report_mistakes(&mut self, layout: &SavedLayout) -> io::Result<()> {
        let path = std::fs::canonicalize(&layout.name).unwrap_or_else(|_| layout.name.clone().into());
        if !self.layouts.insert(path) {
            return Ok(());
        }
        layout.mistakes.iter().try_for_each(|mistake| self.report(mistake))
    }

    /// Mentions an error that the user has asked not to fail on.
    pub(super) fn pass_over(&mut self, finding: &Finding) {
        if self.is_full() {
            self.hidden += 1;
        } else {
            self.shown += 1;
            self.remark(&format!("ignored {}", short(finding)));
        }
    }

    /// Whether no more findings are shown.
    pub(super) fn is_full(&self) -> bool {
        self.most_shown > 0 && self.shown >= self.most_shown
    }

    fn drawing(&self, finding: &Finding) -> String {
        let width = match terminal_size::terminal_size_of(io::stderr()) {
            Some((width, _)) => usize::from(width.0).clamp(NARROWEST, WIDEST),
            None => WIDEST,
        };
        let mut lines = String::new();
        match draw(&mut lines, finding, Canvas { has_color: self.has_color(&io::stderr()), width }) {
            Ok(()) => lines + "\n",
            Err(_) => format!("{}\n", short(finding)),
        }
    }

    /// Says how many findings were not shown, and writes out what is buffered.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.progress.clear();
        self.out.flush()?;
        if self.hidden > 0 {
            self.remark(&format!("{} not shown; --max-errors 0 shows all", count(self.hidden, "more finding")));
        }
        self.shown = 0;
        self.hidden = 0;
        Ok(())
    }
}
