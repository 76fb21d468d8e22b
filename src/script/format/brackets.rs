//! Brackets, and the items in them: all on one line, or one on each line.

use pretty::DocAllocator;

use super::{Doc, INDENT, Printer};
use crate::script::ast::{Expr, ExprKind, RecordKey, Suffix};
use crate::syntax::Slice;

type BracketPair = (&'static str, &'static str);

/// Whether it opens with a bracket that can end a line, so that what holds it need not break too.
pub(super) fn starts_with_breakable_bracket(value: &Expr<'_>) -> bool {
    match &value.kind {
        ExprKind::List(items) => !items.is_empty(),
        ExprKind::Record(fields) => !fields.is_empty(),
        ExprKind::Block(_) => true,
        ExprKind::Lambda(lambda) => {
            starts_with_breakable_bracket(&lambda.body) || matches!(lambda.body.kind, ExprKind::If(..))
        }
        _ => false,
    }
}

/// Whether there is nowhere in it to break a line.
fn is_atom(value: &Expr<'_>) -> bool {
    match &value.kind {
        ExprKind::None
        | ExprKind::Bool(_)
        | ExprKind::Number(_)
        | ExprKind::Name(_)
        | ExprKind::Text(_)
        | ExprKind::Literal(..) => true,
        ExprKind::List(items) => items.is_empty(),
        ExprKind::Record(fields) => fields.is_empty(),
        ExprKind::Negate(operand) => is_atom(operand),
        ExprKind::Suffixed(first, suffixes) => {
            is_atom(first) && suffixes.iter().all(|(suffix, _)| matches!(suffix, Suffix::Field(_)))
        }
        _ => false,
    }
}

fn is_number(value: &Expr<'_>) -> bool {
    match &value.kind {
        ExprKind::Negate(operand) => is_number(operand),
        kind => matches!(kind, ExprKind::Number(_)),
    }
}

impl<'a> Printer<'a> {
    /// `inside`, indented, with an `edge` between it and each bracket.
    pub(super) fn enclosed(
        &mut self,
        (opening, closing): BracketPair,
        edge: Doc<'a>,
        inside: impl FnOnce(&mut Self) -> Doc<'a>,
    ) -> Doc<'a> {
        let opening = self.token(opening);
        let mut head = self.gap().without_first_blank();
        if self.rest().starts_with(closing) {
            head = head.without_last_blank();
        }
        let inside = self.kept_or(&head, edge.clone()) + inside(self);
        let tail = self.gap().without_last_blank();
        let edge = if tail.is_empty() { edge } else { self.arena.hardline() };
        opening + (inside + self.kept(&tail)).nest(INDENT) + edge + self.token(closing)
    }

    pub(super) fn empty_brackets(&mut self, opening: &str, closing: &str) -> Doc<'a> {
        let opening = self.token(opening);
        let gap = self.tight_gap();
        let edge = if gap.is_empty() { self.arena.nil() } else { self.arena.hardline() };
        opening + self.kept(&gap).nest(INDENT) + edge + self.token(closing)
    }

    /// Parentheses, or an index.
    pub(super) fn around(&mut self, brackets: BracketPair, value: &Expr<'_>) -> Doc<'a> {
        self.enclosed(brackets, self.arena.line_(), |printer| printer.expression(value)).group()
    }

    /// A list. Numbers are packed as many to a line as fit.
    pub(super) fn list(&mut self, items: &[Expr<'_>]) -> Doc<'a> {
        let between = if items.iter().all(is_number) { self.arena.softline() } else { self.arena.line() };
        self.items(("[", "]"), between, items, Self::expression)
    }

    pub(super) fn record(&mut self, fields: &[(RecordKey<'_>, Expr<'_>)]) -> Doc<'a> {
        self.items(("{", "}"), self.arena.line(), fields, |printer, (key, value)| {
            let key = printer.copy_to(key.span.end()) + printer.gap_or("") + printer.token(":");
            key + printer.gap_or(" ") + printer.expression(value)
        })
    }

    pub(super) fn parameters(&mut self, names: &[Slice<'_>]) -> Doc<'a> {
        self.items(("(", ")"), self.arena.line(), names, |printer, name| printer.token(name.text))
    }

    /// The arguments of a call that ends at `end`.
    /// If the others are short, the last may open its bracket on the call's line.
    pub(super) fn arguments(&mut self, arguments: &[Expr<'_>], end: usize) -> Doc<'a> {
        let stays_on_line = arguments.split_last().is_some_and(|(last, others)| {
            starts_with_breakable_bracket(last)
                && others.iter().all(is_atom)
                && !self.has_comment_between(self.position, last.span.start())
                && !self.has_comment_between(last.span.end(), end)
        });
        if !stays_on_line {
            return self.items(("(", ")"), self.arena.line(), arguments, Self::expression);
        }
        let mut doc = self.token("(");
        for (index, argument) in arguments.iter().enumerate() {
            doc = doc + self.gap_or(if index > 0 { ", " } else { "" }) + self.expression(argument);
        }
        doc + self.gap_or("") + self.token(")")
    }

    /// The last item has a comma too if the closing bracket is on another line.
    fn items<T>(
        &mut self,
        brackets: BracketPair,
        between: Doc<'a>,
        items: &[T],
        print: impl Fn(&mut Self, &T) -> Doc<'a>,
    ) -> Doc<'a> {
        let Some((first, others)) = items.split_first() else { return self.empty_brackets(brackets.0, brackets.1) };
        let inside = |printer: &mut Self| {
            let mut doc = print(printer, first);
            for item in others {
                let gap = printer.gap();
                doc = doc + "," + printer.kept_or(&gap, between.clone()) + print(printer, item);
            }
            doc + printer.arena.text(",").flat_alt(printer.arena.nil())
        };
        self.enclosed(brackets, self.arena.line_(), inside).group()
    }
}
