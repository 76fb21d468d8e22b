//! Where every feed books what it reads: the items waiting to be yielded, and the sums that totals are checked against.

use std::collections::VecDeque;
use std::rc::Rc;

use super::decode::Input;
use super::detect::looks_like_entry;
use super::entry::Fields;
use super::error::SheetError;
use super::judge::{Verdict, judge};
use super::line::{self, Line};
use super::{Entry, GameKind, Item, Options, claim};
use crate::diagnostic::{Finding, InputError, Problem, Severity, Source};
use crate::syntax::tokens::is_space;
use crate::syntax::{Slice, Span};

/// Turns a problem in the unit being read into a finding.
pub(super) type Locate<'a> = &'a dyn Fn(Problem) -> Finding;

/// A sum of scores, both as they are and as the sheet has them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sum {
    actual: u64,
    claimed: u64,
    entries: u64,
    /// An entry could not be scored, so no total can be called wrong.
    is_unknown: bool,
}

impl Sum {
    #[inline]
    pub(super) fn add(&mut self, score: Option<u64>, claimed: Option<u64>) {
        self.actual = self.actual.saturating_add(score.unwrap_or(0));
        self.claimed = self.claimed.saturating_add(claimed.or(score).unwrap_or(0));
        self.entries += 1;
        self.is_unknown |= score.is_none();
    }

    pub(super) fn value(self) -> u64 {
        self.actual
    }

    pub(super) fn entries(self) -> u64 {
        self.entries
    }

    fn merge(&mut self, other: Self) {
        self.actual = self.actual.saturating_add(other.actual);
        self.claimed = self.claimed.saturating_add(other.claimed);
        self.entries += other.entries;
        self.is_unknown |= other.is_unknown;
    }

    /// Checks a written total, which may also hold any one of `extras`, such as a handicap.
    pub(super) fn check(self, total: Slice<'_>, extras: &[u64]) -> Option<Problem> {
        let with_extras = extras.iter().map(|extra| self.claimed.saturating_add(*extra));
        let sums: Vec<_> =
            [self.actual, self.claimed].into_iter().chain(with_extras).filter(|_| !self.is_unknown).collect();
        claim::check_sum(total, &sums).map(Problem::from)
    }
}

/// The sums that a total may claim: since the last total or, straight after another, of all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) recent: Sum,
    earlier: Sum,
}

impl Tally {
    pub(super) fn close(&mut self) -> Sum {
        let recent = std::mem::take(&mut self.recent);
        self.earlier.merge(recent);
        if recent.entries > 0 { recent } else { self.earlier }
    }
}

pub(super) struct Ledger {
    pub(super) file: Rc<str>,
    pub(super) options: Options,
    pub(super) items: VecDeque<Item>,
    pub(super) tally: Tally,
    /// The game of the last entry or table, scored or not.
    pub(super) game: Option<GameKind>,
    /// Whether anything was scored or rejected.
    pub(super) has_content: bool,
}

impl Ledger {
    pub(super) fn new(file: &str, options: Options) -> Self {
        Self {
            file: file.into(),
            options,
            items: VecDeque::new(),
            tally: Tally::default(),
            game: None,
            has_content: false,
        }
    }

    pub(super) fn report(&mut self, finding: Finding) {
        self.items.push_back(Item::Finding(finding));
    }

    /// Books a finding that keeps some of the input from being scored.
    pub(super) fn reject(&mut self, finding: Finding) {
        self.report(finding);
        self.add_rejected();
    }

    /// The same, for the input as a whole.
    pub(super) fn reject_input(&mut self, problem: impl Into<Problem>) {
        self.reject(Source::whole_input(&self.file, problem));
    }

    pub(super) fn add_rejected(&mut self) {
        self.tally.recent.add(None, None);
        self.has_content = true;
        self.items.push_back(Item::Rejected);
    }

    /// Counts an entry that the caller yields itself.
    #[inline]
    pub(super) fn count(&mut self, entry: &Entry, claimed: Option<u64>) {
        self.tally.recent.add(Some(entry.score), claimed);
        (self.game, self.has_content) = (Some(entry.game), true);
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        mut verdict: Verdict<'_>,
        line: u64,
        game: GameKind,
        fields: Option<Box<Fields>>,
        locate: Locate<'_>,
    ) {
        let has_error = verdict.problems.iter().any(Problem::is_error);
        if !verdict.problems.is_empty() {
            verdict.problems.sort_by_key(Problem::start);
            self.items.extend(verdict.problems.drain(..).map(locate).map(Item::Finding));
        }
        match verdict.take_entry(line, game) {
            Some(mut entry) => {
                (entry.fields, entry.has_error) = (fields, has_error);
                self.count(&entry, verdict.claimed);
                self.items.push_back(Item::Entry(entry));
            }
            None => self.add_rejected(),
        }
    }

    /// Reads one line of a text sheet. Where there is no `prose`, as in a pasted list, every line is an entry.
    #[inline]
    pub(super) fn add_line(&mut self, unit: Slice<'_>, line: u64, game: GameKind, prose: bool, locate: Locate<'_>) {
        let parts = match line::split(unit) {
            Line::Blank => return,
            Line::Total(total) => return self.add_total(total, locate),
            Line::Entry(parts) => parts.for_game(game, self.options.partial),
        };
        if let Some(label) = parts.label.filter(|label| match game {
            GameKind::Bowling => crate::bowling::holds_game(label.text),
            GameKind::Poker => !crate::poker::is_showdown(parts.whole.text) && crate::poker::holds_hand(label.text),
            _ => false,
        }) {
            return self.reject(locate(SheetError::GameInLabel { span: label.span() }.into()));
        }
        let verdict = judge(unit, parts, None, game, &self.options);
        let is_prose = || match game {
            _ if parts.body.is_empty() => parts.label.is_none() || parts.claim.is_none(),
            GameKind::Words => {
                parts.claim.is_none()
                    && (parts.body.text.contains(is_space) || !parts.body.text.contains(char::is_alphabetic))
            }
            _ => !verdict.is_complete && !looks_like_entry(unit.text),
        };
        if prose && (verdict.scored.is_none() || parts.body.is_empty()) && is_prose() {
            let help = match game {
                GameKind::Words => "a line holds one word; start a remark with `#`",
                _ => "start a remark with `#`; a score without its marks or cards is written `Ana: = 167`",
            };
            self.skip("a line that is no entry", help, parts.whole.span(), locate);
        } else {
            self.add(verdict, line, game, None, locate);
        }
    }

    pub(super) fn add_total(&mut self, total: Slice<'_>, locate: Locate<'_>) {
        // Above the entries, a total has nothing to claim yet.
        if !self.has_content {
            let help = "a total is checked where it stands below its entries";
            return self.skip("a total above the first entry", help, total.span(), locate);
        }
        if let Some(problem) = self.tally.close().check(total, &[]) {
            self.report(locate(problem));
        }
    }

    /// Says that something was not scored: in a note above the first entry, in a warning elsewhere.
    pub(super) fn skip(&mut self, what: &str, help: &'static str, span: Span, locate: Locate<'_>) {
        let severity = if self.has_content { Severity::Warning } else { Severity::Note };
        self.report(locate(skipped(what, help, Some(span), severity)));
    }

    /// Warns of a guessed encoding, where another would change the letters.
    pub(super) fn check_encoding(&mut self, input: &mut Input<'_>, game: Option<GameKind>) {
        if let (Some(GameKind::Table | GameKind::Words), Some((line, text))) = (game, input.legacy_line.take()) {
            let first = text.char_indices().find(|(_, c)| !c.is_ascii());
            let span = first.map(|(at, c)| Span::new(at, at + c.len_utf8()));
            let warning = InputError::Encoding { file: self.file.to_string(), line, span };
            self.report(Source::new(&*self.file, text, line).locate(warning));
        }
    }
}

pub(super) fn skipped(what: &str, help: &'static str, span: Option<Span>, severity: Severity) -> Problem {
    Problem::from(SheetError::Skipped { what: what.to_owned(), help, span }).with_severity(severity)
}

/// A table's problems and skipped lines, in the order of its source.
pub(super) fn table_problems(reading: &mut crate::letters::Evaluation) -> Vec<Problem> {
    std::mem::take(&mut reading.problems)
}
