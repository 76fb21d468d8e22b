//! From resolved [`code`](super::code) to a [`Routine`]. Each node's instructions leave one value on the stack.

use std::rc::Rc;

use super::ast::Operator;
use super::code::{CodeNode, Function, Op, Step};
use super::number::Number;
use super::routine::{Instruction, InstructionPlace, JumpTarget, Routine};
use super::scope::NameSlot;
use super::value::Value;
use crate::syntax::{Span, with_stack};

pub(super) fn routine(function: &Function) -> Rc<Routine<Value>> {
    let mut emitter = Emitter::default();
    emitter.node(&function.body);
    emitter.plain(Instruction::Return);
    let Emitter { mut instructions, places } = emitter;
    take_at_last_uses(&mut instructions);
    return_at_once(&mut instructions);
    Rc::new(Routine {
        signature: function.signature.clone(),
        parameters: function.parameters,
        locals: function.locals,
        captures: function.captures.clone(),
        instructions,
        places,
        source: function.source.clone(),
    })
}

#[derive(Default)]
struct Emitter {
    instructions: Vec<Instruction<Value>>,
    places: Vec<InstructionPlace>,
}

/// A jump's target until it is known.
const LATER: JumpTarget = 0;

impl Emitter {
    fn emit(
        &mut self,
        instruction: Instruction<Value>,
        span: Span,
        operands: impl IntoIterator<Item = Span>,
    ) -> JumpTarget {
        self.instructions.push(instruction);
        self.places.push(InstructionPlace { span, operands: operands.into_iter().collect() });
        self.instructions.len() - 1
    }

    /// Emits an instruction that cannot fail.
    fn plain(&mut self, instruction: Instruction<Value>) -> JumpTarget {
        self.emit(instruction, Span::default(), [])
    }

    /// Makes the `jump` go to the next instruction.
    fn patch_jump(&mut self, jump: JumpTarget) {
        let here = self.instructions.len();
        if let Instruction::Jump(target)
        | Instruction::Branch { target, .. }
        | Instruction::Next(target)
        | Instruction::Compare(_, target) = &mut self.instructions[jump]
        {
            *target = here;
        }
    }

    fn branch(&mut self, operation: &'static str, when: bool, test: Span) -> JumpTarget {
        self.emit(Instruction::Branch { operation, when, target: LATER }, test, [])
    }

    fn node(&mut self, node: &CodeNode) {
        with_stack(|| match &node.op {
            Op::Constant(value) => self.gather([], Instruction::Push(value.clone()), node.span),
            Op::Get(slot) => self.gather([], Instruction::Get(*slot), node.span),
            Op::Closure(function) => self.gather([], Instruction::Closure(routine(function)), node.span),
            Op::Join(parts) => self.gather(parts, Instruction::Join, node.span),
            Op::List(items) => self.gather(items, Instruction::List, node.span),
            Op::Record(fields) => {
                self.gather(fields.iter().flat_map(|(key, value)| [key, value]), Instruction::Record, node.span)
            }
            Op::Not(operand) => self.gather([&**operand], Instruction::Not, operand.span),
            Op::Negate(operand) => self.gather([&**operand], Instruction::Negate, operand.span),
            Op::If(branches, otherwise) => self.choice(branches, otherwise.as_deref()),
            Op::Block(nodes) => self.block(nodes),
            Op::Chain(first, others) => self.chain(first, others),
            Op::Steps(first, steps) => self.steps(first, steps),
            Op::Set(..) | Op::Print(_) | Op::Assert(..) | Op::For(..) => {
                self.statement(node);
                self.plain(Instruction::Push(Value::None));
            }
        });
    }

    /// Emits a node for its effect only, and leaves no value.
    fn statement(&mut self, node: &CodeNode) {
        match &node.op {
            Op::Set(slot, value) => self.gather([&**value], Instruction::Set(*slot), value.span),
            Op::Print(value) => {
                self.gather(value.as_deref(), Instruction::Print, value.as_ref().map_or(node.span, |value| value.span))
            }
            Op::Assert(test, remark) => self.assertion(test, remark.as_deref()),
            Op::For(slot, list, body) => self.repetition(*slot, list, body),
            _ => self.gather([node], Instruction::Pop, node.span),
        }
    }

    /// Emits some operands, and the instruction that takes them.
    fn gather<'n>(
        &mut self,
        operands: impl IntoIterator<Item = &'n CodeNode>,
        instruction: Instruction<Value>,
        span: Span,
    ) {
        let spans = self.operands(operands);
        self.emit(instruction, span, spans);
    }

    fn operands<'n>(&mut self, operands: impl IntoIterator<Item = &'n CodeNode>) -> Vec<Span> {
        operands.into_iter().inspect(|operand| self.node(operand)).map(|operand| operand.span).collect()
    }

    fn or_none(&mut self, node: Option<&CodeNode>) {
        match node {
            Some(node) => self.node(node),
            None => self.gather([], Instruction::Push(Value::None), Span::default()),
        }
    }

    fn block(&mut self, nodes: &[CodeNode]) {
        for node in &nodes[..nodes.len().saturating_sub(1)] {
            self.statement(node);
        }
        self.or_none(nodes.last());
    }

    fn choice(&mut self, branches: &[(CodeNode, CodeNode)], otherwise: Option<&CodeNode>) {
        let mut ends = Vec::new();
        for (test, body) in branches {
            self.node(test);
            let next = self.branch("`if`", false, test.span);
            self.node(body);
            ends.push(self.plain(Instruction::Jump(LATER)));
            self.patch_jump(next);
        }
        self.or_none(otherwise);
        ends.into_iter().for_each(|end| self.patch_jump(end));
    }

    fn chain(&mut self, first: &CodeNode, others: &[(Operator, CodeNode)]) {
        let operands = std::iter::once(first).chain(others.iter().map(|(_, next)| next));
        match others.first() {
            Some((Operator::And, _)) => return self.logic("`and`", false, operands),
            Some((Operator::Or, _)) => return self.logic("`or`", true, operands),
            _ => {}
        }
        let mut left = first.span;
        let mut others = others;
        if let (&Op::Get(NameSlot::Local(local)), [(operator, next), rest @ ..]) = (&first.op, others)
            && let Some(right) = small_constant(next)
        {
            self.emit(Instruction::ApplyToLocal(local, *operator, right), left.to(next.span), [left, next.span]);
            left = left.to(next.span);
            others = rest;
        } else {
            self.node(first);
        }
        for (operator, next) in others {
            let instruction = if let Some(right) = small_constant(next) {
                Instruction::ApplyTo(*operator, right)
            } else {
                self.node(next);
                Instruction::Apply(*operator)
            };
            self.emit(instruction, left.to(next.span), [left, next.span]);
            left = left.to(next.span);
        }
    }

    /// `and` or `or`, which ends at the first operand that is `decisive`.
    fn logic<'n>(&mut self, operation: &'static str, decisive: bool, operands: impl Iterator<Item = &'n CodeNode>) {
        let mut exits = Vec::new();
        for operand in operands {
            self.node(operand);
            exits.push(self.branch(operation, decisive, operand.span));
        }
        self.plain(Instruction::Push(Value::Bool(!decisive)));
        let end = self.plain(Instruction::Jump(LATER));
        exits.into_iter().for_each(|exit| self.patch_jump(exit));
        self.plain(Instruction::Push(Value::Bool(decisive)));
        self.patch_jump(end);
    }

    fn steps(&mut self, first: &CodeNode, steps: &[(Step, Span)]) {
        self.node(first);
        let mut value = first.span;
        for (step, so_far) in steps {
            match step {
                Step::Field(name, span) => self.gather([], Instruction::Field(name.clone()), *span),
                Step::Index(index) => {
                    self.node(index);
                    self.emit(Instruction::Index, index.span, [value, index.span]);
                }
                Step::Call(arguments) => self.gather(arguments, Instruction::Call(arguments.len()), value),
                Step::Method(function, arguments) => {
                    self.gather([function], Instruction::Swap, function.span);
                    let others = self.operands(arguments);
                    self.emit(Instruction::Call(1 + arguments.len()), function.span, [value].into_iter().chain(others));
                }
            }
            value = *so_far;
        }
    }

    fn repetition(&mut self, slot: NameSlot, list: &CodeNode, body: &CodeNode) {
        self.gather([list], Instruction::StartLoop, list.span);
        let next = self.plain(Instruction::Next(LATER));
        self.plain(Instruction::Set(slot));
        self.statement(body);
        self.plain(Instruction::Repeat(next));
        self.patch_jump(next);
    }

    fn assertion(&mut self, test: &CodeNode, remark: Option<&CodeNode>) {
        let (operator, mut operands, end) = match &test.op {
            Op::Chain(left, others)
                if let [(operator, right)] = &others[..]
                    && operator.compares() =>
            {
                let sides = self.operands([&**left, right]);
                (Some(*operator), sides.clone(), self.emit(Instruction::Compare(*operator, LATER), test.span, sides))
            }
            _ => {
                self.node(test);
                (None, Vec::new(), self.branch("`assert`", true, test.span))
            }
        };
        operands.extend(self.operands(remark));
        self.emit(Instruction::Fail { operator, has_remark: remark.is_some() }, test.span, operands);
        self.patch_jump(end);
    }
}

fn small_constant(node: &CodeNode) -> Option<i64> {
    if let Op::Constant(Value::Number(Number::Small(small))) = node.op { Some(small) } else { None }
}

/// Replaces each jump to a return with a return.
fn return_at_once(instructions: &mut [Instruction<Value>]) {
    for index in (0..instructions.len()).rev() {
        if matches!(instructions[index], Instruction::Jump(target) if matches!(instructions[target], Instruction::Return))
        {
            instructions[index] = Instruction::Return;
        }
    }
}

/// A set of a function's first locals. Later ones are never moved, which only costs time.
type Locals = u64;

fn only(slot: NameSlot) -> Locals {
    match slot {
        NameSlot::Local(index) if index < Locals::BITS as usize => 1 << index,
        _ => 0,
    }
}

/// Moves each local at its last use. It works backwards, tracking which locals are still to be read.
fn take_at_last_uses(instructions: &mut [Instruction<Value>]) {
    let mut needed: Vec<Locals> = vec![0; instructions.len() + 1];
    // Inside a loop, no use is the last.
    let mut loop_start = instructions.len();
    for (index, instruction) in instructions.iter_mut().enumerate().rev() {
        let after = needed[index + 1];
        needed[index] = match *instruction {
            Instruction::Jump(target) => needed[target],
            Instruction::Branch { target, .. } | Instruction::Next(target) | Instruction::Compare(_, target) => {
                after | needed[target]
            }
            Instruction::Repeat(target) => {
                loop_start = loop_start.min(target);
                after
            }
            Instruction::Closure(ref inner) => inner.captures.iter().fold(after, |needed, &slot| needed | only(slot)),
            Instruction::ApplyToLocal(local, ..) => after | only(NameSlot::Local(local)),
            Instruction::Get(slot @ NameSlot::Local(local)) => {
                if index < loop_start && only(slot) & !after != 0 {
                    *instruction = Instruction::Take(local);
                }
                after | only(slot)
            }
            _ => after,
        };
    }
}
