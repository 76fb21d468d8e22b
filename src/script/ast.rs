//! A script as written. Runs of operators, suffixes and `else if` are lists, so only brackets make the tree deep.

use crate::sheet::GameKind;
use crate::syntax::{Slice, Span, SyntaxError};

#[derive(Debug)]
pub(super) struct Script<'a> {
    pub(super) statements: Vec<Statement<'a>>,
    /// In order, each from its `#` to the end of its line.
    pub(super) comments: Vec<Span>,
    pub(super) errors: Vec<SyntaxError<'a>>,
}

#[derive(Debug)]
pub(super) struct Statement<'a> {
    pub(super) kind: StatementKind<'a>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum StatementKind<'a> {
    /// Its path has no interpolations.
    Import(RecordKey<'a>),
    Let(Slice<'a>, Expr<'a>),
    Function(Slice<'a>, Lambda<'a>),
    Print(Option<Expr<'a>>),
    Assert(Expr<'a>, Option<Expr<'a>>),
    For(Slice<'a>, Expr<'a>, CodeBlock<'a>),
    Expr(Expr<'a>),
    /// A statement with a syntax error, and the name that it would have bound,
    /// so that uses of the name are not reported too.
    Broken(Option<Slice<'a>>),
}

#[derive(Debug)]
pub(super) struct CodeBlock<'a> {
    pub(super) statements: Vec<Statement<'a>>,
    /// With its braces.
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) struct Expr<'a> {
    pub(super) kind: ExprKind<'a>,
    pub(super) span: Span,
}

impl Expr<'_> {
    /// The expression inside its parentheses, if it has any.
    pub(super) fn ungrouped(&self) -> &Self {
        let mut inner = self;
        while let ExprKind::Group(next) = &inner.kind {
            inner = next;
        }
        inner
    }
}

#[derive(Debug)]
pub(super) enum ExprKind<'a> {
    None,
    Bool(bool),
    Number(&'a str),
    Text(Vec<TextPart<'a>>),
    /// `bowling "…"`, with the text inside the quotes.
    Literal(GameKind, Slice<'a>),
    Name(&'a str),
    List(Vec<Expr<'a>>),
    Record(Vec<(RecordKey<'a>, Expr<'a>)>),
    /// In parentheses.
    Group(Box<Expr<'a>>),
    Lambda(Box<Lambda<'a>>),
    If(Vec<(Expr<'a>, CodeBlock<'a>)>, Option<CodeBlock<'a>>),
    Block(CodeBlock<'a>),
    Not(Box<Expr<'a>>),
    Negate(Box<Expr<'a>>),
    /// Operators of one precedence, from left to right.
    Chain(Box<Expr<'a>>, Vec<(Operator, Expr<'a>)>),
    Suffixed(Box<Expr<'a>>, Vec<(Suffix<'a>, Span)>),
}

#[derive(Debug)]
pub(super) struct Lambda<'a> {
    pub(super) parameters: Vec<Slice<'a>>,
    pub(super) body: Expr<'a>,
}

/// A bare word is one plain part. A key in quotes may have interpolations.
#[derive(Debug)]
pub(super) struct RecordKey<'a> {
    pub(super) parts: Vec<TextPart<'a>>,
    pub(super) span: Span,
}

impl RecordKey<'_> {
    /// Its text, where that is known before the script runs.
    pub(super) fn plain(&self) -> Option<&str> {
        match self.parts.as_slice() {
            [] => Some(""),
            [TextPart::Plain(text)] => Some(text),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(super) enum TextPart<'a> {
    Plain(String),
    Hole(Expr<'a>),
}

#[derive(Debug)]
pub(super) enum Suffix<'a> {
    Call(Vec<Expr<'a>>),
    Method(Slice<'a>, Vec<Expr<'a>>),
    Field(Slice<'a>),
    Index(Expr<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    pub(super) fn symbol(self) -> &'static str {
        ["or", "and", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%"][self as usize]
    }

    pub(super) fn compares(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal | Self::Less | Self::AtMost | Self::Greater | Self::AtLeast)
    }
}
