//! Calls and returns. A built-in such as `map` waits here while its function runs, and not on the thread's stack.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Machine;
use crate::diagnostic::Limit;
use crate::script::builtin::{Arity, Builtin, Walk};
use crate::script::builtins::{self, Call};
use crate::script::error::{ScriptError, WantedType};
use crate::script::hint::TypeHint;
use crate::script::routine::InstructionPlace;
use crate::script::runtime::{Argument, CallFrame, Flow, Stop};
use crate::script::value::{Closure, Held, Value};
use crate::syntax::{Span, with_stack};

/// A built-in that is calling its last argument on each item of its first.
pub(super) struct Walking {
    builtin: &'static Builtin,
    walk: Walk,
    arguments: Arguments,
    site: Span,
    /// How many items the function has been called on.
    taken: usize,
    /// What the calls gave or, in a fold, the value so far.
    results: Vec<Value>,
    /// How many frames there were when it began.
    depth: usize,
}

type Arguments = SmallVec<[Argument; 3]>;

/// What has just happened.
enum CallProgress {
    /// A function's frame is ready to run.
    Entered,
    Returned(Value),
    /// The latest walk is ready for its next item.
    NextItem,
}

impl Machine<'_> {
    /// Calls the value that is below `count` arguments on the stack.
    pub(super) fn call(&mut self, count: usize, place: &InstructionPlace) -> Flow<()> {
        let base = self.stack.len() - count;
        match std::mem::take(&mut self.stack[base - 1]) {
            Value::Function(closure) => self.enter(closure, base, place.span),
            other => self.begin(other, base, place.span, &place.operands).and_then(|progress| self.advance(progress)),
        }
    }

    /// Ends the latest frame, whose value is on top.
    pub(super) fn leave(&mut self, base: usize) -> Flow<()> {
        let value = self.pop();
        self.stack.truncate(base - 1);
        self.runtime.frames.pop();
        if self.is_walking() {
            return self.advance(CallProgress::Returned(value));
        }
        self.stack.push(value);
        Ok(())
    }

    /// Whether the next value goes to a walk, and not to a frame.
    fn is_walking(&self) -> bool {
        self.walks.last().is_some_and(|walking| walking.depth == self.runtime.frames.len())
    }

    /// Goes on until there is a frame to run.
    fn advance(&mut self, mut progress: CallProgress) -> Flow<()> {
        loop {
            progress = match progress {
                CallProgress::Entered => return Ok(()),
                CallProgress::Returned(value) if self.is_walking() => self.take_result(value)?,
                CallProgress::Returned(value) => break self.stack.push(value),
                CallProgress::NextItem => self.walk_on()?,
            };
        }
        Ok(())
    }

    /// Starts a call whose arguments are on the stack from `base` on.
    fn begin(&mut self, callee: Value, base: usize, site: Span, spans: &[Span]) -> Flow<CallProgress> {
        match callee {
            Value::Function(closure) => self.enter(closure, base, site).map(|()| CallProgress::Entered),
            Value::Builtin(builtin) => {
                let arguments = self.stack.drain(base..).zip(spans.iter().copied()).collect();
                self.stack.pop();
                self.begin_builtin(builtin, arguments, site)
            }
            other => Err(self.not_callable(&other, site)),
        }
    }

    fn enter(&mut self, closure: Rc<Held<Closure>>, base: usize, site: Span) -> Flow<()> {
        self.runtime.tick()?;
        let routine = &closure.function;
        Arity::exactly(routine.parameters)
            .check(&routine.signature, self.stack.len() - base, site)
            .map_err(|error| self.runtime.fail(*error))?;
        self.runtime.within(
            Limit::Calls.check(self.runtime.frames.len()).and(Limit::List.check(base + routine.locals)),
            site,
        )?;
        if routine.locals > routine.parameters {
            self.stack.resize_with(base + routine.locals, Value::default);
        }
        self.runtime.frames.push(CallFrame { closure, next: 0, base, site });
        Ok(())
    }

    #[cold]
    fn not_callable(&mut self, value: &Value, span: Span) -> Stop {
        let name = self.runtime.source(self.runtime.frames.len()).text().get(span.range()).unwrap_or_default();
        let Some(builtin) = builtins::find(name) else {
            return self.runtime.wrong_type("a call", WantedType::Function, (value, span));
        };
        let hint = TypeHint::HidesBuiltin(builtin.name());
        self.runtime.fail(ScriptError::Type {
            operation: "a call".to_owned(),
            wanted: WantedType::Function,
            found: value.kind(),
            hint,
            span,
        })
    }

    fn begin_builtin(&mut self, builtin: &'static Builtin, arguments: Arguments, site: Span) -> Flow<CallProgress> {
        self.runtime.poll()?;
        builtin.arity.check(builtin.signature, arguments.len(), site).map_err(|error| self.runtime.fail(*error))?;
        let mut call = Call { runtime: &mut self.runtime, builtin, arguments: &arguments, site, results: Vec::new() };
        let Some(walk) = builtin.walk.filter(|_| arguments.len() > 1) else {
            return with_stack(|| builtins::run(&mut call)).map(CallProgress::Returned);
        };
        call.list_for(arguments.len() - 1)?;
        let results = if walk == Walk::Fold { vec![arguments[1].0.clone()] } else { Vec::new() };
        self.walks.push(Walking {
            builtin,
            walk,
            arguments,
            site,
            taken: 0,
            results,
            depth: self.runtime.frames.len(),
        });
        Ok(CallProgress::NextItem)
    }

    /// Calls the latest walk's function on its next item.
    fn walk_on(&mut self) -> Flow<CallProgress> {
        let Some(walking) = self.walks.last_mut() else { return Err(Stop) };
        let [(Value::List(items), span), .., (function, _)] = &walking.arguments[..] else { return Err(Stop) };
        let Some(item) = items.get(walking.taken) else { return self.end_walk() };
        walking.taken += 1;
        let so_far = walking.results.pop_if(|_| walking.walk == Walk::Fold);
        let base = self.stack.len() + 1;
        self.stack.extend([Value::None].into_iter().chain(so_far).chain([item.clone()]));
        let (function, site, spans) = (function.clone(), walking.site, [*span; 2]);
        self.begin(function, base, site, &spans)
    }

    fn take_result(&mut self, value: Value) -> Flow<CallProgress> {
        let Some(walking) = self.walks.last_mut() else { return Err(Stop) };
        let is_last = match (walking.walk, &value) {
            (Walk::Values | Walk::Fold, _) | (Walk::Tests, Value::Bool(_)) => false,
            (Walk::UntilTrue, Value::Bool(truth)) => *truth,
            (Walk::UntilFalse, Value::Bool(truth)) => !truth,
            _ => {
                let operation = format!("as the result of its function, `{}`", walking.builtin.name());
                let span = walking.arguments[1].1;
                return Err(self.runtime.wrong_type(&operation, WantedType::Truth, (&value, span)));
            }
        };
        walking.results.push(value);
        if is_last { self.end_walk() } else { Ok(CallProgress::NextItem) }
    }

    fn end_walk(&mut self) -> Flow<CallProgress> {
        let Walking { builtin, arguments, site, results, .. } = self.walks.pop().ok_or(Stop)?;
        let mut call = Call { runtime: &mut self.runtime, builtin, arguments: &arguments, site, results };
        with_stack(|| builtins::run(&mut call)).map(CallProgress::Returned)
    }
}
