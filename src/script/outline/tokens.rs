//! A script's tokens: the leaves of its tree, and what the grammar reads between them.

use crate::script::ast::{Expr, ExprKind, RecordKey, Statement, StatementKind, Suffix, TextPart};
use crate::script::parse::{TextPiece, pieces};
use crate::script::resolve::names::{NameMeaning, NameRole, ResolvedNames};
use crate::script::walk::{TreePart, holes, parts};
use crate::syntax::{Slice, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Token {
    Keyword,
    Comment,
    Number,
    Text,
    /// The quoted part of `bowling "…"`.
    Literal,
    Operator,
    Function,
    Builtin,
    Parameter,
    Variable,
    Field,
}

pub(super) fn of(text: Slice<'_>, statements: &[Statement<'_>], names: &ResolvedNames) -> Vec<(Span, Token)> {
    let mut tokens = Tokens { text, names, found: Vec::new() };
    for part in parts(statements) {
        match part {
            TreePart::Statement(statement) => tokens.statement(statement),
            TreePart::Expr(expression) => tokens.expression(expression),
            TreePart::Block(_) => {}
        }
    }
    let mut leaves = std::mem::take(&mut tokens.found);
    leaves.sort_by_key(|(span, _)| *span);
    let mut end = 0;
    for (span, token) in leaves {
        tokens.pieces(Span::new(end, span.start()));
        tokens.found.push((span, token));
        end = span.end();
    }
    tokens.pieces(Span::new(end, text.text.len()));
    tokens.found
}

struct Tokens<'t> {
    text: Slice<'t>,
    names: &'t ResolvedNames,
    found: Vec<(Span, Token)>,
}

impl Tokens<'_> {
    fn statement(&mut self, statement: &Statement<'_>) {
        match &statement.kind {
            StatementKind::Let(name, _) | StatementKind::For(name, ..) => self.name(name.span()),
            StatementKind::Function(name, lambda) => {
                self.name(name.span());
                lambda.parameters.iter().for_each(|parameter| self.name(parameter.span()));
            }
            StatementKind::Import(path) => self.key(path),
            StatementKind::Broken(_) => self.pieces(statement.span),
            StatementKind::Print(_) | StatementKind::Assert(..) | StatementKind::Expr(_) => {}
        }
    }

    fn expression(&mut self, &Expr { ref kind, span }: &Expr<'_>) {
        match kind {
            ExprKind::Number(_) => self.found.push((span, Token::Number)),
            ExprKind::Text(parts) => self.text(parts, span),
            ExprKind::Literal(game, _) => {
                let keyword_end = span.start() + game.name().len();
                self.found.push((Span::new(span.start(), keyword_end), Token::Keyword));
                self.found.push((self.text.at(Span::new(keyword_end, span.end())).trim().span(), Token::Literal));
            }
            ExprKind::Name(_) => self.name(span),
            ExprKind::Record(fields) => fields.iter().for_each(|(key, _)| self.key(key)),
            ExprKind::Lambda(lambda) => lambda.parameters.iter().for_each(|parameter| self.name(parameter.span())),
            ExprKind::Suffixed(_, suffixes) => {
                for (suffix, _) in suffixes {
                    match suffix {
                        Suffix::Method(name, _) => self.name(name.span()),
                        Suffix::Field(name) => self.found.push((name.span(), Token::Field)),
                        Suffix::Call(_) | Suffix::Index(_) => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn key(&mut self, key: &RecordKey<'_>) {
        if self.text.at(key.span).text.starts_with('"') {
            self.text(&key.parts, key.span);
        } else {
            self.found.push((key.span, Token::Field));
        }
    }

    /// All of a text except the expressions in its braces.
    fn text(&mut self, parts: &[TextPart<'_>], span: Span) {
        let mut start = span.start();
        for hole in holes(parts) {
            self.found.push((Span::new(start, hole.span.start()), Token::Text));
            start = hole.span.end();
        }
        self.found.push((Span::new(start, span.end()), Token::Text));
    }

    fn name(&mut self, span: Span) {
        self.found.push((span, self.role(span)));
    }

    fn role(&self, name: Span) -> Token {
        let declared = match self.names.uses.get(&name) {
            Some(NameMeaning::Builtin(_)) => return Token::Builtin,
            Some(NameMeaning::Declared(span)) => *span,
            Some(NameMeaning::Earlier) | None => name,
        };
        match self.names.declarations.get(&declared) {
            Some(declaration) if declaration.role == NameRole::Parameter => Token::Parameter,
            Some(declaration) if declaration.role == NameRole::Function || declaration.signature.is_some() => {
                Token::Function
            }
            _ => Token::Variable,
        }
    }

    fn pieces(&mut self, span: Span) {
        for (written, piece) in pieces(self.text.at(span)) {
            let token = match piece {
                TextPiece::Keyword => Token::Keyword,
                TextPiece::Operator => Token::Operator,
                TextPiece::Comment => Token::Comment,
                TextPiece::Number => Token::Number,
                TextPiece::Text => Token::Text,
                TextPiece::Literal => Token::Literal,
                TextPiece::Field => Token::Field,
                TextPiece::Name | TextPiece::NewName | TextPiece::Parameter => self.role(written.span()),
            };
            self.found.push((written.span(), token));
        }
    }
}
