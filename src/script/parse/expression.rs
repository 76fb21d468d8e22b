//! Operators, loosest first, and suffixes.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::{consumed, not, opt, peek, rest, value};
use nom::multi::{many0, separated_list0};
use nom::sequence::{delimited, preceded, terminated};

use super::token::{keyword, name, skip_lines, word};
use super::{Production, ScriptGrammar};
use crate::script::ast::{Expr, ExprKind, Lambda, Operator, Suffix};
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

/// `<parameters> ::= <name> | "(" <names> ")"`, and the arrow after them.
pub(super) fn lambda_head(input: &str) -> Parsed<'_, Vec<&str>> {
    let gap = |input| Ok((skip_lines(input), ()));
    let names = delimited(
        (char('('), gap),
        separated_list0((gap, char(','), gap), name),
        (gap, opt((char(','), gap)), char(')')),
    );
    terminated(alt((name.map(|name| vec![name]), names)), (spaces, tag("=>"))).parse(input)
}

impl<'g, 'a> ScriptGrammar<'g, 'a> {
    /// `<expression> ::= <or> | <lambda>`
    pub(super) fn expression(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let lambda = self.spanned(move |input| self.lambda(input));
        preceded(self.gap(), alt((lambda, |input| self.disjunction(input)))).parse(input)
    }

    /// `<lambda> ::= <parameters> "=>" <expression>`
    fn lambda(self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        let head = consumed(lambda_head).map(|(head, names)| {
            self.keep_comments(head, &head[head.len()..]);
            names.into_iter().map(|name| self.source.part(name)).collect()
        });
        let body = preceded(self.lines(), self.deeper(self.in_brackets, Self::expression));
        (head, body).map(|(parameters, body)| ExprKind::Lambda(Box::new(Lambda { parameters, body }))).parse(input)
    }

    /// `<or> ::= <and> { "or" <and> }`
    fn disjunction(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        self.chain(or, Self::conjunction, input)
    }

    /// `<and> ::= <not> { "and" <not> }`
    fn conjunction(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        self.chain(and, Self::negation, input)
    }

    /// `<not> ::= <comparison> | "not" <not>`
    fn negation(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let negated = preceded(keyword("not"), self.deeper(self.in_brackets, Self::negation));
        let negated = self.spanned(negated.map(|operand| ExprKind::Not(Box::new(operand))));
        preceded(self.gap(), alt((negated, |input| self.comparison(input)))).parse(input)
    }

    /// `<comparison> ::= <sum> [ ( "==" | "!=" | "<=" | ">=" | "<" | ">" ) <sum> ]`
    fn comparison(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let sum = move |input| self.sum(input);
        let no_second = peek((self.gap(), expect(Expected::AndBetweenComparisons, not(comparator))));
        let right = terminated((delimited(self.gap(), comparator, self.lines()), sum), no_second);
        consumed((sum, opt(right).map(Vec::from_iter))).map(|parts| self.joined(parts, ExprKind::Chain)).parse(input)
    }

    /// `<sum> ::= <product> { ( "+" | "-" ) <product> }`
    fn sum(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        self.chain(additive, Self::product, input)
    }

    /// `<product> ::= <signed> { ( "*" | "/" | "%" ) <signed> }`
    fn product(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        self.chain(multiplicative, Self::signed, input)
    }

    /// Operands with `operators` between them. A line continues after an operator.
    fn chain(
        self,
        operators: Operators,
        operand: Production<'g, 'a, Expr<'a>>,
        input: &'a str,
    ) -> Parsed<'a, Expr<'a>> {
        let operand = move |input| operand(self, input);
        let others = many0((delimited(self.gap(), operators, self.lines()), operand));
        preceded(self.gap(), consumed((operand, others))).map(|parts| self.joined(parts, ExprKind::Chain)).parse(input)
    }

    /// `<signed> ::= <suffixed> | "-" <signed>`
    fn signed(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let negative = preceded(char('-'), self.deeper(self.in_brackets, Self::signed));
        let negative = self.spanned(negative.map(|operand| ExprKind::Negate(Box::new(operand))));
        preceded(self.gap(), alt((negative, |input| self.suffixed(input)))).parse(input)
    }

    /// `<suffixed> ::= <primary> { <suffix> }`
    fn suffixed(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let suffix = (|input| self.suffix(input), peek(rest));
        let suffixes = many0(suffix.map(|(suffix, rest)| (suffix, self.source.between(input, rest))));
        consumed((|input| self.primary(input), suffixes))
            .map(|parts| self.joined(parts, ExprKind::Suffixed))
            .parse(input)
    }

    /// `<suffix> ::= <field> | <method> | <call> | <index>`. A `.` may start a new line.
    fn suffix(self, input: &'a str) -> Parsed<'a, Suffix<'a>> {
        let call = || preceded(char('('), self.items(')', Self::expression));
        let index = preceded(char('['), self.enclosed("]"));
        let name = preceded(char('.'), expect(Expected::FieldOrFunction, word)).map(|name| self.source.part(name));
        let method_or_field = (name, opt(call())).map(|(name, arguments)| match arguments {
            Some(arguments) => Suffix::Method(name, arguments),
            None => Suffix::Field(name),
        });
        let bracketed = alt((call().map(Suffix::Call), index.map(Suffix::Index)));
        alt((preceded(self.gap(), bracketed), preceded(self.lines(), method_or_field))).parse(input)
    }

    /// An expression and the bracket that closes it.
    pub(super) fn enclosed(self, closing: &'static str) -> impl FnMut(&'a str) -> Parsed<'a, Expr<'a>> {
        self.deeper(true, move |inner, input| {
            terminated(|input| inner.expression(input), inner.require(closing)).parse(input)
        })
    }

    /// Makes an expression of what `parser` reads.
    pub(super) fn spanned(
        self,
        parser: impl Parser<&'a str, Output = ExprKind<'a>, Error = SyntaxError<'a>>,
    ) -> impl Parser<&'a str, Output = Expr<'a>, Error = SyntaxError<'a>> {
        consumed(parser).map(move |(text, kind)| Expr { kind, span: self.source.span_of(text) })
    }

    /// The first expression alone, or one of this `kind` if others follow it.
    fn joined<T>(
        self,
        (text, (first, others)): (&'a str, (Expr<'a>, Vec<T>)),
        kind: fn(Box<Expr<'a>>, Vec<T>) -> ExprKind<'a>,
    ) -> Expr<'a> {
        if others.is_empty() {
            first
        } else {
            Expr { kind: kind(Box::new(first), others), span: self.source.span_of(text) }
        }
    }
}
