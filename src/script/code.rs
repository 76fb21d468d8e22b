//! A script once it is resolved: names are slots, and literals are values.

use std::rc::Rc;

use compact_str::CompactString;

use super::ast::Operator;
use super::scope::Slot;
use super::value::Value;
use crate::diagnostic::Source;
use crate::syntax::Span;

#[derive(Debug)]
pub(super) struct Function {
    /// `handicap(average)`
    pub(super) signature: String,
    pub(super) parameters: usize,
    /// Its parameters, and then every name that it binds.
    pub(super) locals: usize,
    /// Where the enclosing function keeps what this one captures.
    pub(super) captures: Vec<Slot>,
    pub(super) body: Node,
    /// In the REPL, a function outlives the entry that defined it.
    pub(super) source: Rc<Source<'static>>,
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) op: Op,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum Op {
    Constant(Value),
    Get(Slot),
    /// The parts of a text, joined as `print` shows them.
    Join(Vec<Node>),
    List(Vec<Node>),
    /// Each key, which gives a text, and its value.
    Record(Vec<(Node, Node)>),
    Closure(Rc<Function>),
    If(Vec<(Node, Node)>, Option<Box<Node>>),
    /// Its value is that of its last node.
    Block(Vec<Node>),
    Not(Box<Node>),
    Negate(Box<Node>),
    Chain(Box<Node>, Vec<(Operator, Node)>),
    /// Each step with the span of all up to it.
    Steps(Box<Node>, Vec<(Step, Span)>),
    Set(Slot, Box<Node>),
    Print(Option<Box<Node>>),
    Assert(Box<Node>, Option<Box<Node>>),
    For(Slot, Box<Node>, Box<Node>),
}

#[derive(Debug)]
pub(super) enum Step {
    Call(Vec<Node>),
    /// The function, and the arguments after the value so far.
    Method(Node, Vec<Node>),
    Field(CompactString, Span),
    Index(Node),
}
