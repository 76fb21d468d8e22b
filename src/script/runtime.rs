//! What the machine and the built-in functions share while a script runs: the host, and the calls in progress.

use std::collections::HashSet;
use std::rc::Rc;

use smallvec::SmallVec;

use super::error::{ScriptError, WantedType};
use super::host::Host;
use super::operators;
use super::value::{Closure, Held, Value};
use crate::diagnostic::{Finding, Limit, Note, Problem, Source};
use crate::sheet::Options;
use crate::syntax::Span;

/// How many steps run between two checks of whether the host wants to interrupt.
const TICKS_PER_POLL: u32 = 1024;

/// The script has stopped. Either the reason was reported to the host, or the host asked it to stop.
#[derive(Debug)]
pub(super) struct Stop;

pub(super) type Flow<T = Value> = Result<T, Stop>;

/// A value, with the span of the expression that produced it.
pub(super) type Argument = (Value, Span);

/// The script, or a call in progress.
pub(super) struct CallFrame {
    pub(super) closure: Rc<Held<Closure>>,
    /// The instruction to go on with.
    pub(super) next: usize,
    /// Where its locals start on the stack.
    pub(super) base: usize,
    /// The call, in the caller's source.
    pub(super) site: Span,
}

pub(super) struct Runtime<'m> {
    pub(super) host: &'m mut dyn Host,
    pub(super) options: &'m Options,
    /// Whether an error was reported, even one that the script survived.
    pub(super) has_failed: bool,
    pub(super) frames: Vec<CallFrame>,
    script: Rc<Source<'static>>,
    /// The places that already have a warning.
    warned: HashSet<(*const Source<'static>, Span)>,
    ticks: u32,
}

impl<'m> Runtime<'m> {
    pub(super) fn new(host: &'m mut dyn Host, options: &'m Options, script: Rc<Source<'static>>) -> Self {
        Self { host, options, has_failed: false, frames: Vec::new(), script, warned: HashSet::new(), ticks: 0 }
    }

    /// Counts a step of a loop, and lets the host stop a long one.
    pub(super) fn tick(&mut self) -> Flow<()> {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks.is_multiple_of(TICKS_PER_POLL) { self.poll() } else { Ok(()) }
    }

    pub(super) fn poll(&mut self) -> Flow<()> {
        if self.host.interrupted() { Err(Stop) } else { Ok(()) }
    }

    /// The source of the code that runs when there are this many frames.
    pub(super) fn source(&self, frames: usize) -> &Rc<Source<'static>> {
        frames.checked_sub(1).map_or(&self.script, |last| &self.frames[last].closure.function.source)
    }

    /// Locates a problem in the running code, and labels the latest call and the first.
    pub(super) fn locate(&self, problem: impl Into<Problem>) -> Finding {
        let (mut problem, source) = (problem.into(), self.source(self.frames.len()));
        let mut elsewhere = Vec::new();
        // The first frame is the script's own.
        let mut calls: SmallVec<[usize; 2]> =
            if self.frames.len() > 1 { [self.frames.len() - 1, 1].into() } else { SmallVec::new() };
        calls.dedup_by_key(|call| self.frames[*call].site);
        for call in calls {
            let label = Note { span: self.frames[call].site, text: "in this call".to_owned(), cell: None };
            if !Rc::ptr_eq(self.source(call), source) {
                elsewhere.push(self.source(call).locate(Problem { labels: vec![label], fix: None, ..problem.clone() }));
            } else if problem.labels.iter().all(|other| other.span != label.span) {
                problem.labels.push(label);
            }
        }
        elsewhere.into_iter().fold(source.locate(problem), Finding::showing)
    }

    pub(super) fn report(&mut self, finding: Finding) {
        self.has_failed |= finding.is_error();
        self.host.report(finding);
    }

    #[cold]
    pub(super) fn fail(&mut self, problem: impl Into<Problem>) -> Stop {
        self.report(self.locate(problem));
        Stop
    }

    pub(super) fn within<T>(&mut self, result: Result<T, Limit>, span: Span) -> Flow<T> {
        result.map_err(|limit| self.fail(limit.at(span)))
    }

    #[cold]
    pub(super) fn wrong_type(&mut self, operation: &str, wanted: WantedType, (value, span): (&Value, Span)) -> Stop {
        self.fail(operators::wrong_type(operation, wanted, value, span))
    }

    /// Warns only once for each place, even in a loop.
    pub(super) fn warn(&mut self, span: Span, warning: impl FnOnce() -> ScriptError) {
        if self.warned.insert((Rc::as_ptr(self.source(self.frames.len())), span)) {
            self.report(self.locate(warning()));
        }
    }
}
