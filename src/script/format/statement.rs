//! Statements, one on each line, and the blocks that hold them.

use pretty::DocAllocator;

use super::{Doc, INDENT, Printer};
use crate::script::ast::{CodeBlock, Expr, ExprKind, Statement, StatementKind};

impl<'a> Printer<'a> {
    /// It starts with a line end, as a comment on its own line does.
    pub(super) fn script(&mut self, statements: &[Statement<'_>]) -> Doc<'a> {
        let head = self.gap().without_first_blank();
        if statements.is_empty() {
            return self.kept(&head.without_last_blank()) + self.arena.hardline();
        }
        let body = self.kept_or(&head, self.arena.hardline()) + self.statements(statements);
        let tail = self.gap().without_last_blank();
        body + self.kept(&tail) + self.arena.hardline()
    }

    /// Only a lone expression may share a line with the braces, and does if the caller's group fits.
    pub(super) fn block(&mut self, block: &CodeBlock<'_>) -> Doc<'a> {
        let is_value = matches!(block.statements[..], [Statement { kind: StatementKind::Expr(_), .. }]);
        let edge = if is_value { self.arena.line() } else { self.arena.hardline() };
        if block.statements.is_empty() {
            return self.empty_brackets("{", "}");
        }
        self.enclosed(("{", "}"), edge, |printer| printer.statements(&block.statements))
    }

    /// A block that is used as a value. Without its `;`, an empty one would be a record.
    pub(super) fn block_value(&mut self, block: &CodeBlock<'_>) -> Doc<'a> {
        if block.statements.is_empty() {
            self.enclosed(("{", "}"), self.arena.line(), |printer| printer.arena.text(";")).group()
        } else {
            self.block(block).group()
        }
    }

    fn statements(&mut self, statements: &[Statement<'_>]) -> Doc<'a> {
        let mut doc = self.arena.nil();
        for (index, statement) in statements.iter().enumerate() {
            if index > 0 {
                let gap = self.gap();
                doc += self.kept_or(&gap, self.arena.hardline());
            }
            doc += self.statement(statement);
        }
        doc
    }

    fn statement(&mut self, statement: &Statement<'_>) -> Doc<'a> {
        match &statement.kind {
            StatementKind::Let(name, value) => self.words(&["let", name.text, "="]) + self.value(value),
            StatementKind::Function(name, lambda) => {
                let head = self.words(&["fn", name.text]) + self.gap_or("") + self.parameters(&lambda.parameters);
                head + self.gap_or(" ") + self.token("=") + self.value(&lambda.body)
            }
            StatementKind::Import(path) => self.token("import") + self.gap_or(" ") + self.copy_to(path.span.end()),
            StatementKind::Print(None) => self.token("print"),
            StatementKind::Print(Some(value)) => self.token("print") + self.gap_or(" ") + self.expression(value),
            StatementKind::Assert(test, message) => {
                let doc = self.token("assert") + self.gap_or(" ") + self.expression(test);
                let Some(message) = message else { return doc };
                doc + "," + self.continued(|printer| printer.expression(message)).group()
            }
            StatementKind::For(name, list, body) => {
                let head = self.words(&["for", name.text, "in"]) + self.gap_or(" ") + self.expression(list);
                head + self.gap_or(" ") + self.block(body)
            }
            StatementKind::Expr(value) => self.expression(value),
            StatementKind::Broken(_) => self.copy_to(statement.span.end()),
        }
    }

    fn words(&mut self, words: &[&str]) -> Doc<'a> {
        let mut doc = self.arena.nil();
        for (index, word) in words.iter().enumerate() {
            doc = doc + self.gap_or(if index > 0 { " " } else { "" }) + self.token(word);
        }
        doc
    }

    /// What follows `=` or `=>`. It starts on the same line, except that a text may move down,
    /// since it cannot break inside.
    pub(super) fn value(&mut self, value: &Expr<'_>) -> Doc<'a> {
        let is_text = matches!(value.kind, ExprKind::Text(_) | ExprKind::Literal(..));
        if is_text || self.has_comment_between(self.position, value.span.start()) {
            self.continued(|printer| printer.expression(value)).group()
        } else {
            self.gap_or(" ") + self.expression(value)
        }
    }

    /// `next`, after a space or on a line of its own.
    pub(super) fn continued(&mut self, next: impl FnOnce(&mut Self) -> Doc<'a>) -> Doc<'a> {
        let gap = self.tight_gap();
        (self.kept_or(&gap, self.arena.line()) + next(self)).nest(INDENT)
    }
}
