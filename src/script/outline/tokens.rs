//! A script's tokens: the leaves of its tree, and what the grammar reads between them.

use crate::script::ast::{Expr, Key, Kind, Statement, StatementKind, Suffix, TextPart};
use crate::script::parse::{Piece, pieces};
use crate::script::resolve::names::{Meaning, Names, Role};
use crate::script::walk::{Part, holes, parts};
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

pub(super) fn of(text: Slice<'_>, statements: &[Statement<'_>], names: &Names) -> Vec<(Span, Token)> {
    let mut tokens = Tokens { text, names, found: Vec::new() };
    for part in parts(statements) {
        match part {
            Part::Statement(statement) => tokens.statement(statement),
            Part::Expr(expression) => tokens.expression(expression),
            Part::Block(_) => {}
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
    names: &'t Names,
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
            Kind::Number(_) => self.found.push((span, Token::Number)),
            Kind::Text(parts) => self.text(parts, span),
            Kind::Literal(game, _) => {
                let keyword_end = span.start() + game.name().len();
                self.found.push((Span::new(span.start(), keyword_end), Token::Keyword));
                self.found.push((self.text.at(Span::new(keyword_end, span.end())).trim().span(), Token::Literal));
            }
            Kind::Name(_) => self.name(span),
            Kind::Record(fields) => fields.iter().for_each(|(key, _)| self.key(key)),
            Kind::Lambda(lambda) => lambda.parameters.iter().for_each(|parameter| self.name(parameter.span())),
            Kind::Suffixed(_, suffixes) => {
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

    fn key(&mut self, key: &Key<'_>) {
        if self.text.at(key.span).text.starts_with('"') {
            self.text(&key.parts, key.span);
        } else {
            self.found.push((key.span, Token::Field));
        }
    }

    /// All of a text but the expressions in its holes.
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
            Some(Meaning::Builtin(_)) => return Token::Builtin,
            Some(Meaning::Declared(span)) => *span,
            Some(Meaning::Earlier) | None => name,
        };
        match self.names.declarations.get(&declared) {
            Some(declaration) if declaration.role == Role::Parameter => Token::Parameter,
            Some(declaration) if declaration.role == Role::Function || declaration.signature.is_some() => {
                Token::Function
            }
            _ => Token::Variable,
        }
    }

    fn pieces(&mut self, span: Span) {
        for (written, piece) in pieces(self.text.at(span)) {
            let token = match piece {
                Piece::Keyword => Token::Keyword,
                Piece::Operator => Token::Operator,
                Piece::Comment => Token::Comment,
                Piece::Number => Token::Number,
                Piece::Text => Token::Text,
                Piece::Literal => Token::Literal,
                Piece::Field => Token::Field,
                Piece::Name | Piece::NewName | Piece::Parameter => self.role(written.span()),
            };
            self.found.push((written.span(), token));
        }
    }
}
