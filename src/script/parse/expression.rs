//! Operators, loosest first, and suffixes.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::{not, opt, value};
use nom::multi::separated_list0;
use nom::sequence::{delimited, terminated};

use super::Grammar;
use super::token::{keyword, name, skip_lines, word};
use crate::script::ast::{Expr, Kind, Lambda, Operator, Suffix};
use crate::syntax::tokens::spaces;
use crate::syntax::{Expected, Parsed, SyntaxError, expect};

type Operators = for<'a> fn(&'a str) -> Parsed<'a, Operator>;

fn or(input: &str) -> Parsed<'_, Operator> {
    value(Operator::Or, keyword("or")).parse(input)
}

fn and(input: &str) -> Parsed<'_, Operator> {
    value(Operator::And, keyword("and")).parse(input)
}

pub(super) fn comparator(input: &str) -> Parsed<'_, Operator> {
    alt((
        value(Operator::Equal, tag("==")),
        value(Operator::Unequal, tag("!=")),
        value(Operator::AtMost, tag("<=")),
        value(Operator::AtLeast, tag(">=")),
        value(Operator::Less, tag("<")),
        value(Operator::Greater, tag(">")),
    ))
    .parse(input)
}

pub(super) fn additive(input: &str) -> Parsed<'_, Operator> {
    alt((value(Operator::Add, char('+')), value(Operator::Subtract, char('-')))).parse(input)
}

pub(super) fn multiplicative(input: &str) -> Parsed<'_, Operator> {
    let divide = terminated(char('/'), not(char('/')));
    alt((value(Operator::Multiply, char('*')), value(Operator::Divide, divide), value(Operator::Remainder, char('%'))))
        .parse(input)
}

/// `<parameters> "=>"`, with `<parameters> ::= <name> | "(" <names> ")"`
pub(super) fn lambda_head(input: &str) -> Parsed<'_, Vec<&str>> {
    let gap = |input| Ok((skip_lines(input), ()));
    let names = delimited(
        (char('('), gap),
        separated_list0((gap, char(','), gap), name),
        (gap, opt((char(','), gap)), char(')')),
    );
    terminated(alt((name.map(|name| vec![name]), names)), (spaces, tag("=>"))).parse(input)
}

impl<'a> Grammar<'_, 'a> {
    /// `<expression> ::= <parameters> "=>" <expression> | <or>`
    pub(super) fn expression(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let input = self.skip(input);
        let Ok((rest, parameters)) = lambda_head(input) else { return self.chain(input, or, Self::conjunction) };
        let rest = self.keep_comments(input, rest);
        let (rest, body) = self.nested(self.skip_lines(rest), self.in_brackets, Self::expression)?;
        let parameters = parameters.into_iter().map(|name| self.source.part(name)).collect();
        Ok(self.spanned(input, rest, Kind::Lambda(Box::new(Lambda { parameters, body }))))
    }

    /// `<and> ::= <not> | <not> " and " <and>`
    fn conjunction(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        self.chain(input, and, Self::negation)
    }

    /// `<not> ::= <comparison> | "not " <not>`
    fn negation(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let input = self.skip(input);
        let Ok((rest, _)) = keyword("not").parse(input) else { return self.comparison(input) };
        let (rest, operand) = self.nested(rest, self.in_brackets, Self::negation)?;
        Ok(self.spanned(input, rest, Kind::Not(Box::new(operand))))
    }

    /// `<comparison> ::= <sum> [ <comparator> <sum> ]`
    fn comparison(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let (rest, left) = self.sum(input)?;
        let Ok((rest, operator)) = comparator(self.skip(rest)) else { return Ok((rest, left)) };
        let (rest, right) = self.sum(self.skip_lines(rest))?;
        if comparator(self.skip(rest)).is_ok() {
            return Err(SyntaxError::failure(self.skip(rest), Expected::AndBetweenComparisons));
        }
        Ok(self.spanned(input, rest, Kind::Chain(Box::new(left), vec![(operator, right)])))
    }

    /// `<sum> ::= <product> | <product> ( "+" | "-" ) <sum>`
    fn sum(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        self.chain(input, additive, |grammar, input| grammar.chain(input, multiplicative, Self::signed))
    }

    /// Operands with `operators` between. A line goes on after an operator.
    fn chain(
        self,
        input: &'a str,
        operators: Operators,
        operand: fn(Self, &'a str) -> Parsed<'a, Expr<'a>>,
    ) -> Parsed<'a, Expr<'a>> {
        let (mut rest, first) = operand(self, input)?;
        let mut others = Vec::new();
        while let Ok((after, operator)) = operators(self.skip(rest)) {
            let (after, next) = operand(self, self.skip_lines(after))?;
            others.push((operator, next));
            rest = after;
        }
        Ok(if others.is_empty() {
            (rest, first)
        } else {
            self.spanned(self.skip(input), rest, Kind::Chain(Box::new(first), others))
        })
    }

    /// `<signed> ::= <suffixed> | "-" <signed>`
    fn signed(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let input = self.skip(input);
        let Some(rest) = input.strip_prefix('-') else { return self.suffixed(input) };
        let (rest, operand) = self.nested(rest, self.in_brackets, Self::signed)?;
        Ok(self.spanned(input, rest, Kind::Negate(Box::new(operand))))
    }

    /// `<suffixed> ::= <primary> | <suffixed> <suffix>`
    fn suffixed(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let (mut rest, first) = self.primary(input)?;
        let mut suffixes = Vec::new();
        while let Some((after, suffix)) = self.suffix(rest)? {
            suffixes.push((suffix, self.source.between(input, after)));
            rest = after;
        }
        Ok(if suffixes.is_empty() {
            (rest, first)
        } else {
            self.spanned(input, rest, Kind::Suffixed(Box::new(first), suffixes))
        })
    }

    /// `<suffix> ::= <arguments> | "[" <expression> "]" | "." <word> [ <arguments> ]`. A line goes on before a `.`.
    fn suffix(self, input: &'a str) -> Result<Option<(&'a str, Suffix<'a>)>, nom::Err<SyntaxError<'a>>> {
        let arguments = |input| self.items(input, ')', Self::expression);
        Ok(Some(if let Some(rest) = self.skip(input).strip_prefix('(') {
            arguments(rest).map(|(rest, arguments)| (rest, Suffix::Call(arguments)))?
        } else if let Some(rest) = self.skip(input).strip_prefix('[') {
            self.enclosed(rest, "]").map(|(rest, index)| (rest, Suffix::Index(index)))?
        } else if let Some(rest) = self.skip_lines(input).strip_prefix('.') {
            let (rest, name) =
                expect(Expected::FieldOrFunction, word).map(|name| self.source.part(name)).parse(rest)?;
            match rest.strip_prefix('(') {
                Some(rest) => arguments(rest).map(|(rest, arguments)| (rest, Suffix::Method(name, arguments)))?,
                None => (rest, Suffix::Field(name)),
            }
        } else {
            return Ok(None);
        }))
    }

    /// An expression and the bracket that closes it.
    pub(super) fn enclosed(self, input: &'a str, closing: &'static str) -> Parsed<'a, Expr<'a>> {
        self.nested(input, true, |inner, input| {
            let (rest, value) = inner.expression(input)?;
            inner.require(rest, closing).map(|(rest, _)| (rest, value))
        })
    }

    /// The expression that runs from `input` to `rest`.
    pub(super) fn spanned(self, input: &'a str, rest: &'a str, kind: Kind<'a>) -> (&'a str, Expr<'a>) {
        (rest, Expr { kind, span: self.source.between(input, rest) })
    }
}
