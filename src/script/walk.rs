//! Visiting every part of a script's tree, without recursion.

use super::ast::{CodeBlock, Expr, ExprKind, Statement, StatementKind, Suffix, TextPart};

#[derive(Clone, Copy)]
pub(super) enum TreePart<'t, 'a> {
    Statement(&'t Statement<'a>),
    Block(&'t CodeBlock<'a>),
    Expr(&'t Expr<'a>),
}

/// Every part of `statements`, each before those inside it, and otherwise in no promised order.
pub(super) fn parts<'t, 'a>(statements: &'t [Statement<'a>]) -> impl Iterator<Item = TreePart<'t, 'a>> {
    let mut waiting: Vec<_> = statements.iter().map(TreePart::Statement).collect();
    std::iter::from_fn(move || {
        let part = waiting.pop()?;
        waiting.extend(part.children());
        Some(part)
    })
}

/// The expressions in a text's braces.
pub(super) fn holes<'t, 'a>(parts: &'t [TextPart<'a>]) -> impl Iterator<Item = &'t Expr<'a>> {
    parts.iter().filter_map(|part| if let TextPart::Hole(hole) = part { Some(hole) } else { None })
}

impl TreePart<'_, '_> {
    pub(super) fn children(self) -> Vec<Self> {
        match self {
            Self::Statement(statement) => in_statement(statement),
            Self::Block(block) => block.statements.iter().map(Self::Statement).collect(),
            Self::Expr(expression) => in_expression(expression),
        }
    }
}

fn in_statement<'t, 'a>(statement: &'t Statement<'a>) -> Vec<TreePart<'t, 'a>> {
    match &statement.kind {
        StatementKind::Let(_, value) | StatementKind::Expr(value) => vec![TreePart::Expr(value)],
        StatementKind::Function(_, lambda) => vec![TreePart::Expr(&lambda.body)],
        StatementKind::Print(value) => value.iter().map(TreePart::Expr).collect(),
        StatementKind::Assert(test, message) => [test].into_iter().chain(message).map(TreePart::Expr).collect(),
        StatementKind::For(_, list, body) => vec![TreePart::Expr(list), TreePart::Block(body)],
        StatementKind::Import(_) | StatementKind::Broken(_) => Vec::new(),
    }
}

fn in_expression<'t, 'a>(expression: &'t Expr<'a>) -> Vec<TreePart<'t, 'a>> {
    match &expression.kind {
        ExprKind::None | ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::Literal(..) | ExprKind::Name(_) => {
            Vec::new()
        }
        ExprKind::Text(parts) => holes(parts).map(TreePart::Expr).collect(),
        ExprKind::List(items) => items.iter().map(TreePart::Expr).collect(),
        ExprKind::Record(fields) => {
            fields.iter().flat_map(|(key, value)| holes(&key.parts).chain([value])).map(TreePart::Expr).collect()
        }
        ExprKind::Group(inner) | ExprKind::Not(inner) | ExprKind::Negate(inner) => vec![TreePart::Expr(inner)],
        ExprKind::Lambda(lambda) => vec![TreePart::Expr(&lambda.body)],
        ExprKind::If(branches, otherwise) => {
            let branches = branches.iter().flat_map(|(test, body)| [TreePart::Expr(test), TreePart::Block(body)]);
            branches.chain(otherwise.iter().map(TreePart::Block)).collect()
        }
        ExprKind::Block(block) => vec![TreePart::Block(block)],
        ExprKind::Chain(first, others) => {
            [&**first].into_iter().chain(others.iter().map(|(_, next)| next)).map(TreePart::Expr).collect()
        }
        ExprKind::Suffixed(first, suffixes) => {
            let inside = suffixes.iter().flat_map(|(suffix, _)| match suffix {
                Suffix::Call(arguments) | Suffix::Method(_, arguments) => arguments.as_slice(),
                Suffix::Index(index) => std::slice::from_ref(index),
                Suffix::Field(_) => &[],
            });
            [&**first].into_iter().chain(inside).map(TreePart::Expr).collect()
        }
    }
}
