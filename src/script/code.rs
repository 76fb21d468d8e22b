//! A script once it is resolved: names are slots, and literals are values.

use std::rc::Rc;

use compact_str::CompactString;

use super::ast::Operator;
use super::scope::NameSlot;
use super::value::Value;
use crate::diagnostic::Source;
use crate::syntax::Span;

#[derive(Debug)]
pub(super) struct Function {
    /// `handicap(average)`
    pub(super) signature: String,
    pub(super) parameters: usize,
    /// How many locals it has: its parameters, and then every name that it binds.
    pub(super) locals: usize,
    /// Where the enclosing function keeps what this one captures.
    pub(super) captures: Vec<NameSlot>,
    pub(super) body: CodeNode,
    /// In the REPL, a function outlives the entry that defined it.
    pub(super) source: Rc<Source<'static>>,
}

#[derive(Debug)]
pub(super) struct CodeNode {
    pub(super) op: Op,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum Op {
    Constant(Value),
    Get(NameSlot),
    /// The parts of a text, joined as `print` shows them.
    Join(Vec<CodeNode>),
    List(Vec<CodeNode>),
    /// Each key, which gives a text, and its value.
    Record(Vec<(CodeNode, CodeNode)>),
    Closure(Rc<Function>),
    If(Vec<(CodeNode, CodeNode)>, Option<Box<CodeNode>>),
    /// Its value is that of its last node.
    Block(Vec<CodeNode>),
    Not(Box<CodeNode>),
    Negate(Box<CodeNode>),
    Chain(Box<CodeNode>, Vec<(Operator, CodeNode)>),
    /// Each step, with the span of the expression up to that step.
    Steps(Box<CodeNode>, Vec<(Step, Span)>),
    Set(NameSlot, Box<CodeNode>),
    Print(Option<Box<CodeNode>>),
    Assert(Box<CodeNode>, Option<Box<CodeNode>>),
    For(NameSlot, Box<CodeNode>, Box<CodeNode>),
}

#[derive(Debug)]
pub(super) enum Step {
    Call(Vec<CodeNode>),
    /// The function, and the arguments after the value so far.
    Method(CodeNode, Vec<CodeNode>),
    Field(CompactString, Span),
    Index(CodeNode),
}
