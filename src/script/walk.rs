//! Visiting every part of a script's tree, without recursion.

use super::ast::{Block, Expr, Kind, Statement, StatementKind, Suffix, TextPart};

#[derive(Clone, Copy)]
pub(super) enum Part<'t, 'a> {
    Statement(&'t Statement<'a>),
    Block(&'t Block<'a>),
    Expr(&'t Expr<'a>),
}

/// Every part of `statements`, each before those inside it, and otherwise in no promised order.
pub(super) fn parts<'t, 'a>(statements: &'t [Statement<'a>]) -> impl Iterator<Item = Part<'t, 'a>> {
    let mut waiting: Vec<_> = statements.iter().map(Part::Statement).collect();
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

impl Part<'_, '_> {
    pub(super) fn children(self) -> Vec<Self> {
        match self {
            Self::Statement(statement) => in_statement(statement),
            Self::Block(block) => block.statements.iter().map(Self::Statement).collect(),
            Self::Expr(expression) => in_expression(expression),
        }
    }
}

fn in_statement<'t, 'a>(statement: &'t Statement<'a>) -> Vec<Part<'t, 'a>> {
    match &statement.kind {
        StatementKind::Let(_, value) | StatementKind::Expr(value) => vec![Part::Expr(value)],
        StatementKind::Function(_, lambda) => vec![Part::Expr(&lambda.body)],
        StatementKind::Print(value) => value.iter().map(Part::Expr).collect(),
        StatementKind::Assert(test, message) => [test].into_iter().chain(message).map(Part::Expr).collect(),
        StatementKind::For(_, list, body) => vec![Part::Expr(list), Part::Block(body)],
        StatementKind::Import(_) | StatementKind::Broken(_) => Vec::new(),
    }
}

fn in_expression<'t, 'a>(expression: &'t Expr<'a>) -> Vec<Part<'t, 'a>> {
    match &expression.kind {
        Kind::None | Kind::Bool(_) | Kind::Number(_) | Kind::Literal(..) | Kind::Name(_) => Vec::new(),
        Kind::Text(parts) => holes(parts).map(Part::Expr).collect(),
        Kind::List(items) => items.iter().map(Part::Expr).collect(),
        Kind::Record(fields) => {
            fields.iter().flat_map(|(key, value)| holes(&key.parts).chain([value])).map(Part::Expr).collect()
        }
        Kind::Group(inner) | Kind::Not(inner) | Kind::Negate(inner) => vec![Part::Expr(inner)],
        Kind::Lambda(lambda) => vec![Part::Expr(&lambda.body)],
        Kind::If(branches, otherwise) => {
            let branches = branches.iter().flat_map(|(test, body)| [Part::Expr(test), Part::Block(body)]);
            branches.chain(otherwise.iter().map(Part::Block)).collect()
        }
        Kind::Block(block) => vec![Part::Block(block)],
        Kind::Chain(first, others) => {
            [&**first].into_iter().chain(others.iter().map(|(_, next)| next)).map(Part::Expr).collect()
        }
        Kind::Suffixed(first, suffixes) => {
            let inside = suffixes.iter().flat_map(|(suffix, _)| match suffix {
                Suffix::Call(arguments) | Suffix::Method(_, arguments) => arguments.as_slice(),
                Suffix::Index(index) => std::slice::from_ref(index),
                Suffix::Field(_) => &[],
            });
            [&**first].into_iter().chain(inside).map(Part::Expr).collect()
        }
    }
}
