use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::{opt, verify};
use nom::sequence::{preceded, terminated};

use super::token::{DECLARERS, FUNCTION_WORDS, keyword, name, word};
use super::{Grammar, recover};
use crate::script::ast::{Block, Lambda, Statement, StatementKind};
use crate::syntax::tokens::spaces;
use crate::syntax::{Expected, Parsed, SyntaxError, expect};

/// The name that a statement sets out to bind, in this language's words or another's.
fn meant_name(input: &str) -> Parsed<'_, &str> {
    let binds =
        |word: &str| matches!(word, "let" | "fn") || FUNCTION_WORDS.contains(&word) || DECLARERS.contains(&word);
    let declared = preceded((verify(word, binds), spaces, opt((keyword("mut"), spaces))), name);
    alt((declared, terminated(name, (spaces, char('='))))).parse(input)
}

impl<'a> Grammar<'_, 'a> {
    /// `<statements> ::= "" | <statement> | <statement> <end> <statements>`, up to a block's `}` or the script's end.
    ///
    /// A statement that fails is recorded, and reading goes on at the next.
    pub(super) fn statements(self, mut input: &'a str) -> Parsed<'a, Vec<Statement<'a>>> {
        let mut statements = Vec::new();
        loop {
            input = self.skip_lines(input);
            if let Some(rest) = input.strip_prefix(';') {
                input = rest;
                continue;
            }
            if input.is_empty() || (self.depth > 0 && input.starts_with('}')) {
                return Ok((input, statements));
            }
            match self.statement(input).and_then(|(rest, kind)| self.end(rest).map(|_| (rest, kind))) {
                Ok((rest, kind)) => {
                    statements.push(Statement { kind, span: self.source.between(input, rest) });
                    input = rest;
                }
                Err(error) => {
                    let error = SyntaxError::inside(error, input);
                    if error.expected == Expected::LessNesting && self.depth > 0 {
                        return Err(nom::Err::Failure(error));
                    }
                    self.errors.borrow_mut().push(error);
                    let kind = StatementKind::Broken(meant_name(input).ok().map(|(_, name)| self.source.part(name)));
                    let rest = recover::next_statement(self, input, error.at);
                    statements.push(Statement {
                        kind,
                        span: self.source.part(input[..input.len() - rest.len()].trim_end()).span(),
                    });
                    input = rest;
                }
            }
        }
    }

    /// `<end> ::= ";" | <newline>`, which is left for the caller.
    fn end(self, input: &'a str) -> Parsed<'a, ()> {
        let rest = self.skip_in_line(input);
        if self.is_at_end(rest) { Ok((rest, ())) } else { Err(SyntaxError::failure(rest, Expected::EndOfStatement)) }
    }

    fn is_at_end(self, input: &str) -> bool {
        input.is_empty() || input.starts_with(['\n', ';']) || (self.depth > 0 && input.starts_with('}'))
    }

    fn statement(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        match word(input) {
            Ok((rest, "let")) => self.binding(rest),
            Ok((rest, "fn")) => self.function(rest),
            Ok((rest, "print")) if self.is_at_end(self.skip_in_line(rest)) => Ok((rest, StatementKind::Print(None))),
            Ok((rest, "print")) => self.expression(rest).map(|(rest, value)| (rest, StatementKind::Print(Some(value)))),
            Ok((rest, "assert")) => self.assertion(rest),
            Ok((rest, "for")) => self.repetition(rest),
            _ => self.expression(input).map(|(rest, value)| (rest, StatementKind::Expr(value))),
        }
    }

    /// `<let> ::= "let " <name> "=" <expression>`
    fn binding(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        let (input, name) = self.require_name(input)?;
        let (input, _) = self.require(input, "=")?;
        let (input, value) = self.expression(self.skip_lines(input))?;
        Ok((input, StatementKind::Let(name, value)))
    }

    /// `<fn> ::= "fn " <name> "(" <names> ")" "=" <expression>`
    fn function(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        let (input, name) = self.require_name(input)?;
        let (input, _) = self.require(input, "(")?;
        let (input, parameters) = self.items(input, ')', Self::require_name)?;
        let (input, _) = self.require_as(input, "=", Expected::FunctionValue)?;
        let (input, body) = self.expression(self.skip_lines(input))?;
        Ok((input, StatementKind::Function(name, Lambda { parameters, body })))
    }

    /// `<assert> ::= "assert " <expression> [ "," <expression> ]`
    fn assertion(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        let (input, test) = self.expression(input)?;
        let Some(input) = self.skip(input).strip_prefix(',') else {
            return Ok((input, StatementKind::Assert(test, None)));
        };
        let (input, message) = self.expression(self.skip_lines(input))?;
        Ok((input, StatementKind::Assert(test, Some(message))))
    }

    /// `<for> ::= "for " <name> " in " <expression> <block>`
    fn repetition(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        let (input, name) = self.require_name(input)?;
        let (input, _) = expect(Expected::Symbol("in"), keyword("in")).parse(self.skip(input))?;
        let (input, list) = self.expression(input)?;
        let (input, body) = self.block(input)?;
        Ok((input, StatementKind::For(name, list, body)))
    }

    /// `<block> ::= "{" <statements> "}"`
    pub(super) fn block(self, input: &'a str) -> Parsed<'a, Block<'a>> {
        let start = self.skip_lines(input);
        let (input, _) = self.require(start, "{")?;
        let (input, statements) = self.nested(input, false, Self::statements)?;
        let (input, _) = self.require(input, "}")?;
        Ok((input, Block { statements, span: self.source.between(start, input) }))
    }
}
