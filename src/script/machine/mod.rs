//! The evaluator. It keeps calls on its own stack, so deep recursion does not use the thread's stack.

mod calls;
mod values;

use std::rc::Rc;

use self::calls::Walking;
use super::error::{ScriptError, WantedType};
use super::number::Number;
use super::operators;
use super::routine::{Instruction, InstructionPlace, JumpTarget, Routine};
use super::runtime::{Flow, Runtime};
use super::scope::NameSlot;
use super::value::Value;
use crate::syntax::Span;

pub(super) struct Machine<'m> {
    pub(super) runtime: Runtime<'m>,
    globals: &'m mut [Option<Value>],
    stack: Vec<Value>,
    /// The built-in functions that are calling a function on each item of a list.
    walks: Vec<Walking>,
}

impl<'m> Machine<'m> {
    pub(super) fn new(runtime: Runtime<'m>, globals: &'m mut [Option<Value>]) -> Self {
        Self { runtime, globals, stack: Vec::new(), walks: Vec::new() }
    }

    /// Runs a script, and gives its value.
    pub(super) fn run(&mut self, script: Rc<Routine<Value>>) -> Flow {
        let script = self.runtime.within(Value::function(script, Vec::new()), Span::default())?;
        self.stack.push(script);
        self.call(0, &InstructionPlace::default())?;
        while let Some(frame) = self.runtime.frames.last() {
            let routine = frame.closure.function.clone();
            self.resume(&routine, frame.next, frame.base)?;
        }
        Ok(self.pop())
    }

    /// Runs the latest frame from its `next` instruction, until it calls or returns.
    ///
    /// The instructions for arithmetic and calls are handled here, as they take most of the time.
    /// The others are out of line.
    fn resume(&mut self, routine: &Routine<Value>, mut next: usize, base: usize) -> Flow<()> {
        loop {
            let at = next;
            let place = || &routine.places[at];
            next += 1;
            match routine.instructions[at] {
                Instruction::Get(slot) => match self.get(slot, base) {
                    Some(value) => self.stack.push(value),
                    None => return Err(self.runtime.fail(ScriptError::NotYetSet { span: place().span })),
                },
                Instruction::Take(local) => {
                    let value = std::mem::take(&mut self.stack[base + local]);
                    self.stack.push(value);
                }
                Instruction::Apply(operator) => match self.pop() {
                    Value::Number(Number::Small(right)) if self.apply_to_small(operator, right) => {}
                    right => self.apply(operator, &right, place())?,
                },
                Instruction::ApplyTo(operator, right) => {
                    if !self.apply_to_small(operator, right) {
                        self.apply(operator, &Value::Number(Number::Small(right)), place())?;
                    }
                }
                Instruction::ApplyToLocal(local, operator, right) => match self.stack[base + local] {
                    Value::Number(Number::Small(left))
                        if let Some(value) = operators::apply_to_small(operator, left, right) =>
                    {
                        self.stack.push(value);
                    }
                    ref left => {
                        self.stack.push(left.clone());
                        self.apply(operator, &Value::Number(Number::Small(right)), place())?;
                    }
                },
                Instruction::Call(count) => {
                    let frame = self.runtime.frames.len() - 1;
                    self.runtime.frames[frame].next = next;
                    return self.call(count, place());
                }
                Instruction::Return => return self.leave(base),
                Instruction::Jump(target) => next = target,
                Instruction::Branch { operation, when, target } => match self.pop() {
                    Value::Bool(truth) if truth == when => next = target,
                    Value::Bool(_) => {}
                    other => return Err(self.runtime.wrong_type(operation, WantedType::Truth, (&other, place().span))),
                },
                ref other => next = self.perform(other, base, place())?.unwrap_or(next),
            }
        }
    }

    /// Runs any other instruction. Returns its jump target, if it jumps.
    fn perform(
        &mut self,
        instruction: &Instruction<Value>,
        base: usize,
        place: &InstructionPlace,
    ) -> Flow<Option<JumpTarget>> {
        match *instruction {
            Instruction::Push(ref value) => self.stack.push(value.clone()),
            Instruction::Pop => drop(self.pop()),
            Instruction::Swap => {
                let top = self.stack.len() - 1;
                self.stack.swap(top - 1, top);
            }
            Instruction::Set(slot) => self.set(slot, base),
            Instruction::Not => match self.pop() {
                Value::Bool(truth) => self.stack.push(Value::Bool(!truth)),
                other => return Err(self.runtime.wrong_type("`not`", WantedType::Truth, (&other, place.span))),
            },
            Instruction::Negate => {
                let value =
                    operators::negate(&self.pop(), place.span).map_err(|problem| self.runtime.fail(*problem))?;
                self.stack.push(value);
            }
            Instruction::Join => self.join(place)?,
            Instruction::List => self.list(place)?,
            Instruction::Record => self.record(place)?,
            Instruction::Closure(ref inner) => self.closure(inner, base, place)?,
            Instruction::Field(ref name) => self.field(name, place)?,
            Instruction::Index => self.index(place)?,
            Instruction::StartLoop => self.start_loop(place.span)?,
            Instruction::Next(end) => match self.next_item() {
                Some(item) => self.stack.push(item),
                None => return Ok(Some(end)),
            },
            Instruction::Repeat(target) => return self.runtime.tick().map(|()| Some(target)),
            Instruction::Print => self.print(place)?,
            Instruction::Compare(operator, end) => return Ok(self.compare(operator, place)?.then_some(end)),
            Instruction::Fail { operator, has_remark } => self.fail_assertion(operator, has_remark, place)?,
            Instruction::Get(_)
            | Instruction::Take(_)
            | Instruction::Apply(_)
            | Instruction::ApplyTo(..)
            | Instruction::ApplyToLocal(..)
            | Instruction::Call(_)
            | Instruction::Return
            | Instruction::Jump(_)
            | Instruction::Branch { .. } => {}
        }
        Ok(None)
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or_default()
    }

    fn pop_several(&mut self, count: usize) -> Vec<Value> {
        self.stack.split_off(self.stack.len() - count)
    }

    /// `None` for a global whose `let` has not run.
    fn get(&self, slot: NameSlot, base: usize) -> Option<Value> {
        match slot {
            NameSlot::Global(index) => self.globals[index].as_ref().map(Value::copy),
            NameSlot::Local(index) => Some(self.stack[base + index].copy()),
            NameSlot::Captured(index) => Some(self.runtime.frames.last()?.closure.captured[index].clone()),
            NameSlot::Own => Some(Value::Function(self.runtime.frames.last()?.closure.clone())),
        }
    }

    fn set(&mut self, slot: NameSlot, base: usize) {
        let value = self.pop();
        match slot {
            NameSlot::Global(index) => self.globals[index] = Some(value),
            NameSlot::Local(index) => self.stack[base + index] = value,
            NameSlot::Captured(_) | NameSlot::Own => {}
        }
    }

    fn start_loop(&mut self, span: Span) -> Flow<()> {
        let list = self.pop();
        if !matches!(list, Value::List(_)) {
            return Err(self.runtime.wrong_type("`for`", WantedType::List, (&list, span)));
        }
        self.stack.extend([list, Value::whole(0_u8)]);
        Ok(())
    }

    fn next_item(&mut self) -> Option<Value> {
        let [.., Value::List(items), Value::Number(Number::Small(count))] = &mut self.stack[..] else { return None };
        let item = items.get(*count as usize).cloned();
        *count += 1;
        if item.is_none() {
            self.stack.truncate(self.stack.len() - 2);
        }
        item
    }
}
