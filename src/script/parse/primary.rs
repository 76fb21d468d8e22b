//! The expressions that operators work on.

use std::cell::RefCell;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::char;
use nom::combinator::{consumed, opt, peek, recognize, rest, verify};
use nom::multi::separated_list1;
use nom::sequence::{preceded, separated_pair};

use super::ScriptGrammar;
use super::text::raw_text;
use super::token::{keyword, name, word};
use crate::script::ast::{Expr, ExprKind, RecordKey, TextPart};
use crate::sheet::GameKind;
use crate::syntax::text::skip_spaces;
use crate::syntax::tokens::{digits, spaces};
use crate::syntax::{Expected, Parsed, expect};

/// `<number> ::= <digit> { <digit> | "_" } [ "." <digits> ]`, where `_` may group digits.
pub(super) fn number(input: &str) -> Parsed<'_, &str> {
    recognize((digits, take_while(|c: char| c.is_ascii_digit() || c == '_'), opt((char('.'), digits)))).parse(input)
}

/// `<constant> ::= "true" | "false" | "none"`
fn constant(input: &str) -> Parsed<'_, ExprKind<'_>> {
    alt((
        keyword("true").map(|_| ExprKind::Bool(true)),
        keyword("false").map(|_| ExprKind::Bool(false)),
        keyword("none").map(|_| ExprKind::None),
    ))
    .parse(input)
}

/// `<literal> ::= ( "bowling" | "poker" | "table" ) <raw-text>`
fn literal(input: &str) -> Parsed<'_, (GameKind, &str)> {
    let game =
        word.map_opt(|word| GameKind::ALL.into_iter().find(|&game| game != GameKind::Words && game.name() == word));
    separated_pair(game, (spaces, peek(char('"'))), raw_text).parse(input)
}

impl<'a> ScriptGrammar<'_, 'a> {
    /// `<primary> ::= <number> | <name> | <constant> | <text> | <literal> | <parenthesized> | <list> | <record> |
    /// <block> | <if>`
    pub(super) fn primary(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let opens_record = verify(peek(rest), |inside: &&'a str| self.starts_record(inside));
        self.spanned(alt((
            number.map(ExprKind::Number),
            (|input| self.text(input)).map(ExprKind::Text),
            preceded(char('('), self.enclosed(")")).map(|value| ExprKind::Group(Box::new(value))),
            preceded(char('['), self.items(']', Self::expression)).map(ExprKind::List),
            preceded((char('{'), opens_record), self.items('}', Self::pair)).map(ExprKind::Record),
            preceded(peek(char('{')), |input| self.block(input)).map(ExprKind::Block),
            preceded(keyword("if"), self.deeper(self.in_brackets, Self::conditional)),
            constant,
            literal.map(|(game, text)| ExprKind::Literal(game, self.source.part(text))),
            expect(Expected::Value, name).map(ExprKind::Name),
        )))
        .parse(input)
    }

    /// `{` opens a record only before a key and its colon, or before `}`.
    fn starts_record(self, inside: &'a str) -> bool {
        let inside = self.skip_lines(inside);
        let is_colon = |rest| skip_spaces(rest).starts_with(':');
        if !inside.starts_with('"') {
            return inside.starts_with('}') || word(inside).is_ok_and(|(rest, _)| is_colon(rest));
        }
        if let Some(&known) = self.quoted_keys.borrow().get(&inside.len()) {
            return known;
        }
        let errors = RefCell::default();
        let is_key = ScriptGrammar { errors: &errors, ..self }.text(inside).is_ok_and(|(rest, _)| is_colon(rest));
        self.quoted_keys.borrow_mut().insert(inside.len(), is_key);
        is_key
    }

    /// `<key> ::= <word> | <text>`
    pub(super) fn key(self, input: &'a str) -> Parsed<'a, RecordKey<'a>> {
        let word = expect(Expected::Key, word).map(|word| vec![TextPart::Plain(word.to_owned())]);
        let parts = consumed(alt((|input| self.text(input), word)));
        parts.map(|(text, parts)| RecordKey { parts, span: self.source.span_of(text) }).parse(input)
    }

    /// `<pair> ::= <key> ":" <expression>`
    fn pair(self, input: &'a str) -> Parsed<'a, (RecordKey<'a>, Expr<'a>)> {
        let key = preceded(self.gap(), |input| self.key(input));
        separated_pair(key, self.require(":"), |input| self.expression(input)).parse(input)
    }

    /// `<if> ::= "if" <expression> <block> { "else" "if" <expression> <block> } [ "else" <block> ]`, after its first
    /// word. `else` may start a new line.
    fn conditional(self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        // The test counts as one level, and each block as its own.
        let block = move |input| Self { depth: self.depth - 1, ..self }.block(input);
        let word = |word| (self.lines(), keyword(word));
        let branches = separated_list1((word("else"), word("if")), (|input| self.expression(input), block));
        (branches, opt(preceded(word("else"), block)))
            .map(|(branches, otherwise)| ExprKind::If(branches, otherwise))
            .parse(input)
    }
}
