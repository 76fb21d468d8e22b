//! A function as the machine runs it: a flat list of instructions, which work on a stack of values.

use std::rc::Rc;

use compact_str::CompactString;

use super::ast::Operator;
use super::scope::NameSlot;
use crate::diagnostic::Source;
use crate::syntax::Span;

/// `Constant` is always `Value`, which this file cannot name, because a value may hold a routine.
#[derive(Debug)]
pub(super) struct Routine<Constant> {
    /// `handicap(average)`
    pub(super) signature: String,
    pub(super) parameters: usize,
    /// Its parameters, and then every name that it binds.
    pub(super) locals: usize,
    /// Where the enclosing function keeps what this one captures.
    pub(super) captures: Vec<NameSlot>,
    pub(super) instructions: Vec<Instruction<Constant>>,
    /// One for each instruction.
    pub(super) places: Vec<InstructionPlace>,
    /// In the REPL, a function outlives the entry that defined it.
    pub(super) source: Rc<Source<'static>>,
}

/// Where an instruction is written, and each value that it takes.
#[derive(Debug, Default)]
pub(super) struct InstructionPlace {
    pub(super) span: Span,
    pub(super) operands: Box<[Span]>,
}

/// The index of an instruction.
pub(super) type JumpTarget = usize;

#[derive(Debug)]
pub(super) enum Instruction<Constant> {
    Push(Constant),
    Pop,
    /// Puts a method's function under the value that it is called on.
    Swap,
    Get(NameSlot),
    /// Moves a local out at its last use, so that `a + [x]` finds `a` unshared and adds to it in place.
    Take(usize),
    Set(NameSlot),
    /// These make one value of all their operands. A record's are keys and values in turn.
    Join,
    List,
    Record,
    Closure(Rc<Routine<Constant>>),
    Not,
    Negate,
    Apply(Operator),
    /// Like `Apply`, where the right side is a small constant, as it is in most arithmetic.
    ApplyTo(Operator, i64),
    /// Like `ApplyTo`, where the left side is this local.
    ApplyToLocal(usize, Operator, i64),
    Field(CompactString),
    Index,
    /// Calls the function that is below this many arguments on the stack.
    Call(usize),
    Return,
    Jump(JumpTarget),
    /// Takes a truth value for this operation, and jumps if it is `when`.
    Branch {
        operation: &'static str,
        when: bool,
        target: JumpTarget,
    },
    /// Checks that the top value is a list, and pushes a count of 0.
    StartLoop,
    /// Gives the list's next item, or else drops the list and its count and jumps.
    Next(JumpTarget),
    /// Jumps back.
    Repeat(JumpTarget),
    Print,
    /// If the comparison is true, drops the two values and jumps. Otherwise leaves them for `Fail`.
    Compare(Operator, JumpTarget),
    /// Reports a failed `assert`. It takes the two sides if there is an operator, and then the remark.
    Fail {
        operator: Option<Operator>,
        has_remark: bool,
    },
}
