//! The nodes of a script's tree.

use super::ast::{Expr, ExprKind as Written, Operator, Statement, StatementKind, Suffix};
use super::parse;
use super::walk::{TreePart, parts};
use crate::sheet::GameKind;
use crate::syntax::{Expected, Kind, Slice, Span};

#[derive(Default)]
pub(crate) struct ScriptTree<'a> {
    /// Each node comes before those inside it.
    pub(crate) nodes: Vec<(Kind, Span)>,
    /// The text in the quotes of each literal, which has a grammar of its own.
    pub(crate) literals: Vec<(GameKind, Slice<'a>)>,
}

impl<'a> ScriptTree<'a> {
    pub(crate) fn parse(source: Slice<'a>) -> Self {
        let script = parse::script(source);
        let mut tree = Self::default();
        for part in parts(&script.statements) {
            match part {
                TreePart::Statement(statement) => tree.statement(statement),
                TreePart::Block(block) => tree.nodes.push((Kind::Block, block.span)),
                TreePart::Expr(expression) => tree.expression(expression, source),
            }
        }
        tree.nodes.extend(script.comments.iter().map(|&comment| (Kind::Comment, source.at(comment).trim().span())));
        // Nothing is read after a text that is never closed.
        let is_cut_short = script.errors.iter().any(|error| error.expected == Expected::ClosingTripleQuote);
        if let Some(last) = script.statements.last().filter(|_| is_cut_short) {
            tree.nodes.push((Kind::Unknown, Span::new(last.span.start(), source.trim().span().end())));
        }
        tree
    }

    fn names(&mut self, names: &[Slice<'a>]) {
        self.nodes.extend(names.iter().map(|name| (Kind::Name, name.span())));
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        let mut add = |kind| self.nodes.push((kind, statement.span));
        match &statement.kind {
            StatementKind::Import(path) => {
                add(Kind::Import);
                self.nodes.push((Kind::Text, path.span));
            }
            StatementKind::Let(name, _) => {
                add(Kind::Let);
                self.names(&[*name]);
            }
            StatementKind::Function(name, lambda) => {
                add(Kind::Fn);
                self.names(&[*name]);
                self.names(&lambda.parameters);
            }
            StatementKind::For(name, ..) => {
                add(Kind::For);
                self.names(&[*name]);
            }
            StatementKind::Print(_) => add(Kind::Print),
            StatementKind::Assert(..) => add(Kind::Assert),
            StatementKind::Broken(_) => add(Kind::Unknown),
            StatementKind::Expr(_) => {}
        }
    }

    fn expression(&mut self, expression: &Expr<'a>, source: Slice<'a>) {
        self.nodes.push((kind_of(&expression.kind), expression.span));
        match &expression.kind {
            &Written::Literal(game, text) => self.literals.push((game, text)),
            Written::Lambda(lambda) => self.names(&lambda.parameters),
            Written::Record(pairs) => {
                let nodes =
                    pairs.iter().map(|(key, value)| [(Kind::Pair, key.span.to(value.span)), (Kind::Key, key.span)]);
                self.nodes.extend(nodes.flatten());
            }
            Written::Suffixed(first, suffixes) => {
                let mut start = first.span.end();
                for (suffix, so_far) in suffixes {
                    let (kind, name) = match suffix {
                        Suffix::Call(_) => (Kind::Call, None),
                        Suffix::Method(name, _) => (Kind::Method, Some(*name)),
                        Suffix::Field(name) => (Kind::Field, Some(*name)),
                        Suffix::Index(_) => (Kind::Index, None),
                    };
                    self.nodes.push((kind, source.at(Span::new(start, so_far.end())).trim().span()));
                    self.names(name.as_slice());
                    start = so_far.end();
                }
            }
            _ => {}
        }
    }
}

fn kind_of(written: &Written<'_>) -> Kind {
    match written {
        Written::None | Written::Bool(_) => Kind::Constant,
        Written::Number(_) => Kind::Number,
        Written::Text(_) => Kind::Text,
        Written::Literal(..) => Kind::Literal,
        Written::Name(_) => Kind::Name,
        Written::List(_) => Kind::List,
        Written::Record(_) => Kind::Record,
        Written::Group(_) => Kind::Parenthesized,
        Written::Lambda(_) => Kind::Lambda,
        Written::If(..) => Kind::If,
        Written::Block(_) => Kind::Block,
        Written::Not(_) => Kind::Not,
        Written::Negate(_) => Kind::Signed,
        Written::Suffixed(..) => Kind::Suffixed,
        Written::Chain(_, others) => match others[0].0 {
            Operator::Or => Kind::Or,
            Operator::And => Kind::And,
            Operator::Add | Operator::Subtract => Kind::Sum,
            Operator::Multiply | Operator::Divide | Operator::Remainder => Kind::Product,
            _ => Kind::Comparison,
        },
    }
}
