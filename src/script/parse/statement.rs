use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of};
use nom::combinator::{consumed, eof, not, opt, peek, recognize, verify};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};

use super::token::{DECLARERS, FUNCTION_WORDS, keyword, name, word};
use super::{ScriptGrammar, recover};
use crate::script::ast::{CodeBlock, Lambda, RecordKey, Statement, StatementKind};
use crate::syntax::text::taken;
use crate::syntax::tokens::spaces;
use crate::syntax::{Expected, Parsed, SyntaxError, expect};

/// The name that a statement tries to bind, with this language's keywords or another's.
fn meant_name(input: &str) -> Parsed<'_, &str> {
    let binds =
        |word: &str| matches!(word, "let" | "fn") || FUNCTION_WORDS.contains(&word) || DECLARERS.contains(&word);
    let declared = preceded((verify(word, binds), spaces, opt((keyword("mut"), spaces))), name);
    alt((declared, terminated(name, (spaces, char('='))))).parse(input)
}

impl<'a> ScriptGrammar<'_, 'a> {
    /// `<statements> ::= [ <statement> ] { <end> [ <statement> ] }`, up to a block's `}` or the script's end.
    pub(super) fn statements(self, input: &'a str) -> Parsed<'a, Vec<Statement<'a>>> {
        let blank = || (self.lines(), many0_count((char(';'), self.lines())));
        let statement = preceded(not(|input| self.last_end(input)), |input| self.statement_or_broken(input));
        preceded(blank(), many0(terminated(statement, blank()))).parse(input)
    }

    /// A statement that fails is recorded, and reading continues with the next.
    fn statement_or_broken(self, input: &'a str) -> Parsed<'a, Statement<'a>> {
        let end = peek((self.gap(), expect(Expected::EndOfStatement, |input| self.end(input))));
        let (rest, kind) = match terminated(|input| self.statement(input), end).parse(input) {
            Ok(read) => read,
            Err(error) => {
                let error = SyntaxError::inside(error, input);
                if error.expected == Expected::LessNesting && self.depth > 0 {
                    return Err(nom::Err::Failure(error));
                }
                self.errors.borrow_mut().push(error);
                let name = meant_name(input).ok().map(|(_, name)| self.source.part(name));
                (recover::next_statement(self, input, error.at), StatementKind::Broken(name))
            }
        };
        Ok((rest, Statement { kind, span: self.source.span_of(taken(input, rest).trim_end()) }))
    }

    /// `<end> ::= ";" | [ <comment> ] "␤"`, or the end of all statements.
    fn end(self, input: &'a str) -> Parsed<'a, &'a str> {
        alt((recognize(one_of("\n;")), |input| self.last_end(input))).parse(input)
    }

    fn last_end(self, input: &'a str) -> Parsed<'a, &'a str> {
        alt((eof, verify(tag("}"), |_: &str| self.depth > 0))).parse(input)
    }

    /// `<statement> ::= <expression> | <import> | <let> | <fn> | <print> | <assert> | <for>`
    fn statement(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        alt((
            |input| self.import(input),
            |input| self.binding(input),
            |input| self.function(input),
            |input| self.print(input),
            |input| self.assertion(input),
            |input| self.repetition(input),
            (|input| self.expression(input)).map(StatementKind::Expr),
        ))
        .parse(input)
    }

    /// `<import> ::= "import" <text>`, outside any block. Its text has no holes.
    fn import(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        let at_top = expect(Expected::StatementOfBlock, verify(keyword("import"), |_: &str| self.depth == 0));
        let path =
            preceded(peek(char('"')), verify(|input| self.key(input), |path: &RecordKey<'_>| path.plain().is_some()));
        preceded((peek(keyword("import")), at_top, self.gap()), expect(Expected::Path, path))
            .map(StatementKind::Import)
            .parse(input)
    }

    /// `<let> ::= "let" <name> "=" <expression>`
    fn binding(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        let name = delimited(keyword("let"), |input| self.require_name(input), (self.require("="), self.lines()));
        (name, |input| self.expression(input)).map(|(name, value)| StatementKind::Let(name, value)).parse(input)
    }

    /// `<fn> ::= "fn" <name> "(" <names> ")" "=" <expression>`
    fn function(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        let name = preceded(keyword("fn"), |input| self.require_name(input));
        let parameters = preceded(self.require("("), self.items(')', Self::require_name));
        let body =
            preceded((self.require_as("=", Expected::FunctionValue), self.lines()), |input| self.expression(input));
        (name, parameters, body)
            .map(|(name, parameters, body)| StatementKind::Function(name, Lambda { parameters, body }))
            .parse(input)
    }

    /// `<print> ::= "print" [ <expression> ]`
    fn print(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        let value = preceded(not((self.gap(), |input| self.end(input))), |input| self.expression(input));
        preceded(keyword("print"), opt(value)).map(StatementKind::Print).parse(input)
    }

    /// `<assert> ::= "assert" <expression> [ "," <expression> ]`
    fn assertion(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        let expression = move |input| self.expression(input);
        let message = preceded((self.gap(), char(','), self.lines()), expression);
        (preceded(keyword("assert"), expression), opt(message))
            .map(|(test, message)| StatementKind::Assert(test, message))
            .parse(input)
    }

    /// `<for> ::= "for" <name> "in" <expression> <block>`
    fn repetition(self, input: &'a str) -> Parsed<'a, StatementKind<'a>> {
        let within = (self.gap(), expect(Expected::Symbol("in"), keyword("in")));
        let name = delimited(keyword("for"), |input| self.require_name(input), within);
        (name, |input| self.expression(input), |input| self.block(input))
            .map(|(name, list, body)| StatementKind::For(name, list, body))
            .parse(input)
    }

    /// `<block> ::= "{" <statements> "}"`
    pub(super) fn block(self, input: &'a str) -> Parsed<'a, CodeBlock<'a>> {
        let block = consumed(delimited(self.require("{"), self.deeper(false, Self::statements), self.require("}")));
        preceded(self.lines(), block)
            .map(|(text, statements)| CodeBlock { statements, span: self.source.span_of(text) })
            .parse(input)
    }
}
