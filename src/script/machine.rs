//! The evaluator.

use std::rc::Rc;

use smallvec::SmallVec;

use super::ast::Operator;
use super::builtins::{Arity, Call};
use super::code::{Node, Op, Slot, Step};
use super::error::{ScriptError, Wanted};
use super::show::{Bounded, Style, brief, shown};
use super::value::{Closure, Held, Value};
use super::{Host, fields, operators};
use crate::diagnostic::{Finding, Limit, Note, Problem, Source};
use crate::sheet::Options;
use crate::syntax::Span;
use crate::syntax::with_stack;

/// The bytes of a failed assertion's remark that are shown.
const LONGEST_REMARK: usize = 500;

/// Steps between two questions to the host about being interrupted.
const TICKS_PER_POLL: u32 = 1024;

/// The script has stopped. The host has been told why, or asked for it.
#[derive(Debug)]
pub(super) struct Stop;

pub(super) type Flow<T = Value> = Result<T, Stop>;

/// A value with the span of what gave it.
pub(super) type Argument = (Value, Span);

/// A call in progress.
struct Frame {
    closure: Rc<Held<Closure>>,
    /// Where its locals start on the stack.
    base: usize,
    /// The call, in the caller's source.
    site: Span,
}

pub(super) struct Machine<'m> {
    pub(super) host: &'m mut dyn Host,
    pub(super) options: &'m Options,
    /// Whether an error was reported, even one that the script survived.
    pub(super) has_failed: bool,
    globals: &'m mut [Option<Value>],
    script: &'m Rc<Source<'static>>,
    stack: Vec<Value>,
    frames: Vec<Frame>,
    ticks: u32,
}

impl<'m> Machine<'m> {
    pub(super) fn new(
        host: &'m mut dyn Host,
        options: &'m Options,
        globals: &'m mut [Option<Value>],
        script: &'m Rc<Source<'static>>,
        locals: usize,
    ) -> Self {
        Self {
            host,
            options,
            has_failed: false,
            globals,
            script,
            stack: vec![Value::None; locals],
            frames: Vec::new(),
            ticks: 0,
        }
    }

    /// The source of the code that runs with this many calls in progress.
    fn source(&self, calls: usize) -> &Rc<Source<'static>> {
        calls.checked_sub(1).map_or(self.script, |last| &self.frames[last].closure.function.source)
    }

    /// Locates a problem in the running code, and labels the latest call and the first.
    pub(super) fn locate(&self, problem: impl Into<Problem>) -> Finding {
        let (mut problem, source) = (problem.into(), self.source(self.frames.len()));
        let mut elsewhere = Vec::new();
        let mut calls: SmallVec<[usize; 2]> =
            self.frames.len().checked_sub(1).into_iter().flat_map(|last| [last, 0]).collect();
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

    pub(super) fn wrong_type(&mut self, operation: &str, wanted: Wanted, (value, span): (&Value, Span)) -> Stop {
        self.fail(operators::wrong_type(operation, wanted, value, span))
    }

    /// Counts a step of a loop, and lets the host stop a long one.
    #[inline]
    pub(super) fn tick(&mut self) -> Flow<()> {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks.is_multiple_of(TICKS_PER_POLL) { self.poll() } else { Ok(()) }
    }

    pub(super) fn poll(&mut self) -> Flow<()> {
        if self.host.interrupted() { Err(Stop) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn eval(&mut self, node: &Node) -> Flow {
        match &node.op {
            Op::Constant(value) => Ok(value.clone()),
            Op::Get(slot) => self.get(*slot).ok_or_else(|| self.fail(ScriptError::NotYetSet { span: node.span })),
            _ => with_stack(|| self.eval_compound(node)),
        }
    }

    fn eval_compound(&mut self, node: &Node) -> Flow {
        let built = match &node.op {
            Op::Constant(_) | Op::Get(_) => return self.eval(node),
            Op::Chain(first, others) => return self.chain(first, others),
            Op::Steps(first, steps) => return self.steps(first, steps),
            Op::If(branches, otherwise) => return self.choose(branches, otherwise.as_deref()),
            Op::Block(nodes) => return nodes.iter().try_fold(Value::None, |_, node| self.eval(node)),
            Op::Not(operand) => return Ok(Value::Bool(!self.truth("`not`", operand)?)),
            Op::Negate(operand) => {
                return operators::negate(&self.eval(operand)?, operand.span).map_err(|problem| self.fail(*problem));
            }
            Op::Set(slot, value) => return self.eval(value).map(|value| self.set(*slot, value)).map(|()| Value::None),
            Op::Print(value) => return self.print(value.as_deref()).map(|()| Value::None),
            Op::Assert(test, message) => return self.assert(test, message.as_deref()).map(|()| Value::None),
            Op::For(slot, list, body) => return self.repeat(*slot, list, body).map(|()| Value::None),
            Op::Join(parts) => {
                let mut text = Bounded::new();
                for part in parts {
                    let added = text.add(&self.eval(part)?, Style::Plain);
                    self.within(added, node.span)?;
                }
                Value::text(text.text)
            }
            Op::List(items) => Value::list(items.iter().map(|item| self.eval(item)).collect::<Flow<_>>()?),
            Op::Record(fields) => {
                let mut record: Vec<(compact_str::CompactString, Value)> = Vec::new();
                for (key, value) in fields {
                    let Value::Text(key) = self.eval(key)? else { continue };
                    let value = self.eval(value)?;
                    // Keys with holes may come out the same; the later wins.
                    match record.iter_mut().find(|(known, _)| known.as_str() == &key[..]) {
                        Some(field) => field.1 = value,
                        None => record.push((key[..].into(), value)),
                    }
                }
                Value::record(record)
            }
            Op::Closure(function) => Value::function(
                function.clone(),
                function.captures.iter().map(|&slot| self.get(slot).unwrap_or_default()).collect(),
            ),
        };
        self.within(built, node.span)
    }

    #[inline]
    fn get(&self, slot: Slot) -> Option<Value> {
        let frame = self.frames.last();
        match slot {
            Slot::Global(index) => self.globals[index].clone(),
            Slot::Local(index) => Some(self.stack[frame.map_or(0, |frame| frame.base) + index].clone()),
            Slot::Captured(index) => Some(frame?.closure.captured[index].clone()),
            Slot::Own => Some(Value::Function(frame?.closure.clone())),
        }
    }

    fn set(&mut self, slot: Slot, value: Value) {
        match slot {
            Slot::Global(index) => self.globals[index] = Some(value),
            Slot::Local(index) => self.stack[self.frames.last().map_or(0, |frame| frame.base) + index] = value,
            Slot::Captured(_) | Slot::Own => {}
        }
    }

    fn truth(&mut self, operation: &str, node: &Node) -> Flow<bool> {
        let value = self.eval(node)?;
        self.as_truth(operation, &value, node.span)
    }

    pub(super) fn as_truth(&mut self, operation: &str, value: &Value, span: Span) -> Flow<bool> {
        match value {
            Value::Bool(truth) => Ok(*truth),
            _ => Err(self.wrong_type(operation, Wanted::Truth, (value, span))),
        }
    }

    fn choose(&mut self, branches: &[(Node, Node)], otherwise: Option<&Node>) -> Flow {
        for (test, body) in branches {
            if self.truth("`if`", test)? {
                return self.eval(body);
            }
        }
        otherwise.map_or(Ok(Value::None), |body| self.eval(body))
    }

    fn chain(&mut self, first: &Node, others: &[(Operator, Node)]) -> Flow {
        let (mut value, mut span) = (self.eval(first)?, first.span);
        for &(operator, ref next) in others {
            value = if let Operator::And | Operator::Or = operator {
                let operation = if operator == Operator::And { "`and`" } else { "`or`" };
                if self.as_truth(operation, &value, span)? == (operator == Operator::Or) {
                    break;
                }
                Value::Bool(self.truth(operation, next)?)
            } else {
                let right = self.eval(next)?;
                self.apply(operator, (&value, span), (&right, next.span))?
            };
            span = span.to(next.span);
        }
        Ok(value)
    }

    #[inline]
    fn apply(&mut self, operator: Operator, left: (&Value, Span), right: (&Value, Span)) -> Flow {
        // Joining or comparing anything but numbers may take long.
        if !matches!(left.0, Value::Number(_)) {
            self.poll()?;
        }
        operators::apply(operator, left, right).map_err(|problem| self.fail(*problem))
    }

    fn steps(&mut self, first: &Node, steps: &[(Step, Span)]) -> Flow {
        let (mut value, mut span) = (self.eval(first)?, first.span);
        for (step, so_far) in steps {
            value = match step {
                Step::Field(name, name_span) => {
                    fields::field(&value, name, *name_span).map_err(|problem| self.fail(*problem))?
                }
                Step::Index(index) => {
                    let key = self.eval(index)?;
                    fields::index((&value, span), (&key, index.span)).map_err(|problem| self.fail(*problem))?
                }
                Step::Call(arguments) => {
                    let arguments = self.arguments(None, arguments)?;
                    self.call(&value, &arguments, span)?
                }
                Step::Method(function, arguments) => {
                    let (callee, arguments) = (self.eval(function)?, self.arguments(Some((value, span)), arguments)?);
                    self.call(&callee, &arguments, function.span)?
                }
            };
            span = *so_far;
        }
        Ok(value)
    }

    fn arguments(&mut self, first: Option<Argument>, others: &[Node]) -> Flow<SmallVec<[Argument; 3]>> {
        let mut arguments: SmallVec<_> = first.into_iter().collect();
        for node in others {
            arguments.push((self.eval(node)?, node.span));
        }
        Ok(arguments)
    }

    /// Calls `callee`, which is named at `site`.
    pub(super) fn call(&mut self, callee: &Value, arguments: &[Argument], site: Span) -> Flow {
        match callee {
            Value::Function(closure) => {
                self.tick()?;
                let (function, base) = (&closure.function, self.stack.len());
                Arity::exactly(function.parameters)
                    .check(&function.signature, arguments.len(), site)
                    .map_err(|error| self.fail(*error))?;
                self.within(
                    Limit::Calls.check(self.frames.len() + 1).and(Limit::List.check(base + function.locals)),
                    site,
                )?;
                self.stack.extend(arguments.iter().map(|(value, _)| value.clone()));
                self.stack.resize(base + function.locals, Value::None);
                self.frames.push(Frame { closure: closure.clone(), base, site });
                let result = self.eval(&function.body);
                self.frames.pop();
                self.stack.truncate(base);
                result
            }
            Value::Builtin(builtin) => {
                self.poll()?;
                builtin.arity.check(builtin.signature, arguments.len(), site).map_err(|error| self.fail(*error))?;
                with_stack(|| (builtin.run)(&mut Call { machine: self, builtin, arguments, site }))
            }
            _ => Err(self.wrong_type("a call", Wanted::Function, (callee, site))),
        }
    }

    fn print(&mut self, node: Option<&Node>) -> Flow<()> {
        let text = node.map_or(Ok(String::new()), |node| self.printed(node))?;
        self.host.print(&text).map_err(|_| Stop)
    }

    fn printed(&mut self, node: &Node) -> Flow<String> {
        let text = shown(&self.eval(node)?, Style::Plain);
        self.within(text, node.span)
    }

    fn repeat(&mut self, slot: Slot, list: &Node, body: &Node) -> Flow<()> {
        let value = self.eval(list)?;
        let Value::List(items) = &value else {
            return Err(self.wrong_type("`for`", Wanted::List, (&value, list.span)));
        };
        items.iter().try_for_each(|item| {
            self.set(slot, item.clone());
            self.tick().and_then(|()| self.eval(body)).map(drop)
        })
    }

    /// A failure is reported with the value of each side, and the script goes on.
    fn assert(&mut self, test: &Node, message: Option<&Node>) -> Flow<()> {
        let (holds, sides) = match &test.op {
            Op::Chain(left, others) if others[0].0.compares() => {
                let (operator, right) = (others[0].0, &others[0].1);
                let (a, b) = (self.eval(left)?, self.eval(right)?);
                let holds = matches!(self.apply(operator, (&a, left.span), (&b, right.span))?, Value::Bool(true));
                (holds, Some((a, left.span, operator, b, right.span)))
            }
            _ => (self.truth("`assert`", test)?, None),
        };
        if holds {
            return Ok(());
        }
        let remark = message.map(|message| self.printed(message)).transpose()?;
        let remark = remark.map(|remark| remark[..remark.floor_char_boundary(LONGEST_REMARK)].to_owned());
        let error = match sides {
            Some((a, span, operator, b, right_span)) => {
                ScriptError::Comparison { remark, left: brief(&a), operator, right: brief(&b), span, right_span }
            }
            None => ScriptError::Assertion { remark, span: test.span },
        };
        self.report(self.locate(error));
        Ok(())
    }
}
