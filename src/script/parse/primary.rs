//! The expressions that operators work on.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::char;
use nom::combinator::{opt, recognize};

use super::Grammar;
use super::text::{plain_text, raw_text};
use super::token::{keyword, name, skip_lines, word};
use crate::script::ast::{Expr, Kind};
use crate::sheet::GameKind;
use crate::syntax::tokens::{digits, skip_spaces};
use crate::syntax::{Expected, Parsed, Span, expect};

/// `<number> ::= <digits> [ "." <digits> ]`, where `_` may group digits.
fn number(input: &str) -> Parsed<'_, &str> {
    recognize((digits, take_while(|c: char| c.is_ascii_digit() || c == '_'), opt((char('.'), digits)))).parse(input)
}

/// `<key> ::= <word> | <plain-text>`
fn key(input: &str) -> Parsed<'_, String> {
    alt((word.map(str::to_owned), plain_text)).parse(input)
}

/// `{` opens a record only before a key and its colon, or before `}`.
fn starts_record(inside: &str) -> bool {
    let inside = skip_lines(inside);
    inside.starts_with('}') || key(inside).is_ok_and(|(rest, _)| skip_spaces(rest).starts_with(':'))
}

impl<'a> Grammar<'_, 'a> {
    /// `<primary> ::= <number> | <text> | <literal> | <name> | <list> | <record> | <block> | <if> | "(" <expression> ")"`
    pub(super) fn primary(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let inside = input.get(1..).unwrap_or_default();
        let (rest, kind) = match input.chars().next() {
            Some('0'..='9') => number.map(Kind::Number).parse(input)?,
            Some('"') => self.text(input).map(|(rest, parts)| (rest, Kind::Text(parts)))?,
            Some('(') => self.enclosed(inside, ")").map(|(rest, value)| (rest, value.kind))?,
            Some('[') => self.items(inside, ']', Self::expression).map(|(rest, items)| (rest, Kind::List(items)))?,
            Some('{') if starts_record(inside) => {
                self.items(inside, '}', Self::field).map(|(rest, fields)| (rest, Kind::Record(fields)))?
            }
            Some('{') => self.block(input).map(|(rest, block)| (rest, Kind::Block(block)))?,
            _ => self.worded(input)?,
        };
        Ok(self.spanned(input, rest, kind))
    }

    fn worded(self, input: &'a str) -> Parsed<'a, Kind<'a>> {
        let (rest, first) = expect(Expected::Value, word).parse(input)?;
        let game = GameKind::ALL.into_iter().find(|&game| game != GameKind::Words && game.name() == first);
        match (first, game) {
            ("true" | "false", _) => Ok((rest, Kind::Bool(first == "true"))),
            ("none", _) => Ok((rest, Kind::None)),
            ("if", _) => self.nested(rest, self.in_brackets, Self::conditional),
            // `<literal> ::= ( "bowling" | "poker" | "table" ) <raw-text>`
            (_, Some(game)) if skip_spaces(rest).starts_with('"') => {
                raw_text.map(|text| Kind::Literal(game, self.source.part(text))).parse(skip_spaces(rest))
            }
            _ => expect(Expected::Value, name).map(Kind::Name).parse(input),
        }
    }

    /// `<field> ::= <key> ":" <expression>`
    fn field(self, input: &'a str) -> Parsed<'a, (String, Span, Expr<'a>)> {
        let input = self.skip(input);
        let (after_key, key) = expect(Expected::Key, key).parse(input)?;
        let (rest, _) = self.require(after_key, ":")?;
        let (rest, value) = self.expression(rest)?;
        Ok((rest, (key, self.source.between(input, after_key), value)))
    }

    /// `<if> ::= "if " <expression> <block> [ "else" ( <block> | <if> ) ]`. A line goes on before `else`.
    fn conditional(self, mut input: &'a str) -> Parsed<'a, Kind<'a>> {
        // The test counts as one level, and each block as its own.
        let outer = Self { depth: self.depth - 1, ..self };
        let mut branches = Vec::new();
        loop {
            let (rest, test) = self.expression(input)?;
            let (rest, body) = outer.block(rest)?;
            branches.push((test, body));
            let Ok((rest, _)) = keyword("else").parse(skip_lines(rest)) else {
                return Ok((rest, Kind::If(branches, None)));
            };
            match keyword("if").parse(skip_lines(rest)) {
                Ok((rest, _)) => input = rest,
                Err(_) => {
                    return outer.block(rest).map(|(rest, otherwise)| (rest, Kind::If(branches, Some(otherwise))));
                }
            }
        }
    }
}
