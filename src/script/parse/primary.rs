//! The expressions that operators work on.

use std::cell::RefCell;

use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::char;
use nom::combinator::{opt, recognize};

use super::Grammar;
use super::text::raw_text;
use super::token::{keyword, name, word};
use crate::script::ast::{Expr, Key, Kind, TextPart};
use crate::sheet::GameKind;
use crate::syntax::tokens::{digits, skip_spaces};
use crate::syntax::{Expected, Parsed, expect};

/// `<number> ::= <digits> [ "." <digits> ]`, where `_` may group digits.
pub(super) fn number(input: &str) -> Parsed<'_, &str> {
    recognize((digits, take_while(|c: char| c.is_ascii_digit() || c == '_'), opt((char('.'), digits)))).parse(input)
}

impl<'a> Grammar<'_, 'a> {
    /// `<primary> ::= <number> | <text> | <literal> | <name> | <list> | <record> | <block> | <if> | "(" <expression> ")"`
    pub(super) fn primary(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let inside = input.get(1..).unwrap_or_default();
        let (rest, kind) = match input.chars().next() {
            Some('0'..='9') => number.map(Kind::Number).parse(input)?,
            Some('"') => self.text(input).map(|(rest, parts)| (rest, Kind::Text(parts)))?,
            Some('(') => self.enclosed(inside, ")").map(|(rest, value)| (rest, Kind::Group(Box::new(value))))?,
            Some('[') => self.items(inside, ']', Self::expression).map(|(rest, items)| (rest, Kind::List(items)))?,
            Some('{') if self.starts_record(inside) => {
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
        let is_key = Grammar { errors: &errors, ..self }.text(inside).is_ok_and(|(rest, _)| is_colon(rest));
        self.quoted_keys.borrow_mut().insert(inside.len(), is_key);
        is_key
    }

    /// `<key> ::= <word> | <text>`
    fn key(self, input: &'a str) -> Parsed<'a, Key<'a>> {
        let (rest, parts) = if input.starts_with('"') {
            self.text(input)?
        } else {
            expect(Expected::Key, word).map(|word| vec![TextPart::Plain(word.to_owned())]).parse(input)?
        };
        Ok((rest, Key { parts, span: self.source.between(input, rest) }))
    }

    /// `<field> ::= <key> ":" <expression>`
    fn field(self, input: &'a str) -> Parsed<'a, (Key<'a>, Expr<'a>)> {
        let (rest, key) = self.key(self.skip(input))?;
        let (rest, _) = self.require(rest, ":")?;
        let (rest, value) = self.expression(rest)?;
        Ok((rest, (key, value)))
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
            let Ok((rest, _)) = keyword("else").parse(self.skip_lines(rest)) else {
                return Ok((rest, Kind::If(branches, None)));
            };
            match keyword("if").parse(self.skip_lines(rest)) {
                Ok((rest, _)) => input = rest,
                Err(_) => {
                    return outer.block(rest).map(|(rest, otherwise)| (rest, Kind::If(branches, Some(otherwise))));
                }
            }
        }
    }
}
