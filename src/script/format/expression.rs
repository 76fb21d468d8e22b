//! Expressions. Outside brackets, a line may end only after an operator and before a dot.

use pretty::DocAllocator;

use super::brackets::starts_with_breakable_bracket;
use super::{Doc, INDENT, Printer};
use crate::script::ast::{CodeBlock, Expr, ExprKind, Lambda, Operator, Suffix};
use crate::syntax::{Span, with_stack};

impl<'a> Printer<'a> {
    pub(super) fn expression(&mut self, value: &Expr<'_>) -> Doc<'a> {
        with_stack(|| match &value.kind {
            ExprKind::None | ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Name(_) => {
                self.copy_to(value.span.end())
            }
            ExprKind::Literal(game, _) => self.token(game.name()) + self.gap_or(" ") + self.copy_to(value.span.end()),
            ExprKind::List(items) => self.list(items),
            ExprKind::Record(fields) => self.record(fields),
            ExprKind::Group(inner) => self.around(("(", ")"), inner),
            ExprKind::Lambda(lambda) => self.lambda(lambda),
            ExprKind::If(branches, otherwise) => self.conditional(branches, otherwise.as_ref()),
            ExprKind::Block(block) => self.block_value(block),
            ExprKind::Not(operand) => self.token("not") + self.gap_or(" ") + self.expression(operand),
            ExprKind::Negate(operand) => self.token("-") + self.gap_or("") + self.expression(operand),
            ExprKind::Chain(first, others) => self.chain(first, others),
            ExprKind::Suffixed(first, suffixes) => self.expression(first) + self.suffixes(suffixes),
        })
    }

    fn lambda(&mut self, lambda: &Lambda<'_>) -> Doc<'a> {
        let parameters = match &lambda.parameters[..] {
            [name] if !self.rest().starts_with('(') => self.token(name.text),
            names => self.parameters(names),
        };
        parameters + self.gap_or(" ") + self.token("=>") + self.value(&lambda.body)
    }

    /// One group, so that if one of its blocks breaks over lines, all do.
    fn conditional(&mut self, branches: &[(Expr<'_>, CodeBlock<'_>)], otherwise: Option<&CodeBlock<'_>>) -> Doc<'a> {
        let mut doc = self.arena.nil();
        for (index, (test, body)) in branches.iter().enumerate() {
            if index > 0 {
                doc += self.otherwise();
            }
            doc = doc + self.token("if") + self.gap_or(" ") + self.expression(test);
            doc = doc + self.gap_or(" ") + self.block(body);
        }
        if let Some(body) = otherwise {
            doc = doc + self.otherwise() + self.block(body);
        }
        doc.group()
    }

    fn otherwise(&mut self) -> Doc<'a> {
        self.gap_or(" ") + self.token("else") + self.gap_or(" ")
    }

    /// All on one line, or one operand on each line.
    fn chain(&mut self, first: &Expr<'_>, operations: &[(Operator, Expr<'_>)]) -> Doc<'a> {
        let head = self.expression(first);
        if let [(operator, operand)] = operations
            && starts_with_breakable_bracket(operand)
        {
            return head + self.gap_or(" ") + self.token(operator.symbol()) + self.value(operand);
        }
        let mut doc = self.arena.nil();
        for (operator, operand) in operations {
            doc += (self.gap_or(" ") + self.token(operator.symbol())).nest(INDENT);
            doc += self.continued(|printer| printer.expression(operand));
        }
        // If `a and b or c` broke at `and` alone, `b or c` would seem to belong together.
        if matches!(first.kind, ExprKind::Chain(..)) { (head + doc).group() } else { head + doc.group() }
    }

    /// If there are several methods, the suffixes from the first method on are all on one line,
    /// or one method on each line.
    fn suffixes(&mut self, suffixes: &[(Suffix<'_>, Span)]) -> Doc<'a> {
        let is_method = |suffix: &Suffix<'_>| matches!(suffix, Suffix::Method(..));
        let has_several = suffixes.iter().filter(|(suffix, _)| is_method(suffix)).count() > 1;
        let (mut head, mut chain) = (self.arena.nil(), self.arena.nil());
        let (mut is_in_chain, mut follows_field) = (false, false);
        for (suffix, so_far) in suffixes {
            let gap = self.tight_gap();
            is_in_chain |= !gap.is_empty() || (has_several && is_method(suffix));
            let usual = match suffix {
                Suffix::Method(..) if is_in_chain => self.arena.line_(),
                // `x.f (1)` calls a field, and `x.f(1)` is `f(x, 1)`.
                Suffix::Call(_) if follows_field => self.arena.space(),
                _ => self.arena.nil(),
            };
            let doc = self.kept_or(&gap, usual) + self.suffix(suffix, so_far.end());
            *(if is_in_chain { &mut chain } else { &mut head }) += doc;
            follows_field = matches!(suffix, Suffix::Field(_));
        }
        head + chain.nest(INDENT).group()
    }

    fn suffix(&mut self, suffix: &Suffix<'_>, end: usize) -> Doc<'a> {
        match suffix {
            Suffix::Call(arguments) => self.arguments(arguments, end),
            Suffix::Method(name, arguments) => self.copy_to(name.span().end()) + self.arguments(arguments, end),
            Suffix::Field(_) => self.copy_to(end),
            Suffix::Index(index) => self.around(("[", "]"), index),
        }
    }
}
