//! Values that are thrown away, and `let`s that were meant to change a name.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::effects::Effects;
use super::names::{NameRole, ResolvedNames};
use crate::diagnostic::Problem;
use crate::script::ast::{Expr, ExprKind, Operator, Statement, StatementKind};
use crate::script::error::ScriptError;
use crate::script::hint::UnusedHint;
use crate::script::scope::HOUSE_RULES;
use crate::script::walk::{TreePart, parts};
use crate::syntax::{Slice, Span, with_stack};

/// What becomes of the names that a script binds at its top, and of its last value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::script) enum NameLifetime {
    /// A later entry or script may read them, or the program that runs this one.
    Kept,
    /// Only its last value may be read.
    OnlyValueKept,
    Dropped,
}

pub(super) fn warnings(
    text: Slice<'_>,
    statements: &[Statement<'_>],
    names: &ResolvedNames,
    problems: &[Problem],
    lifetime: NameLifetime,
) -> Vec<Problem> {
    let errors = problems.iter().filter(|problem| problem.is_error()).map(Problem::start).collect();
    let mut search = UnusedSearch { text, names, effects: Effects::of(statements, names), errors, found: Vec::new() };
    search.all_but_last(statements);
    if lifetime == NameLifetime::Dropped {
        search.last(statements, UnusedHint::Keep);
    }
    for part in parts(statements) {
        match part {
            TreePart::Block(block) => search.all_but_last(&block.statements),
            TreePart::Statement(Statement { kind: StatementKind::For(_, _, body), .. }) => {
                search.last(&body.statements, UnusedHint::Keep)
            }
            _ => {}
        }
    }
    search.unread_lets(&read_later(statements, lifetime));
    search.found
}

/// The top-level names that something outside the script may read.
fn read_later(statements: &[Statement<'_>], lifetime: NameLifetime) -> HashSet<Span> {
    let mut latest = HashMap::new();
    for statement in statements {
        if let StatementKind::Let(name, _) = statement.kind
            && (lifetime == NameLifetime::Kept || HOUSE_RULES.contains(&name.text))
        {
            latest.insert(name.text, name.span());
        }
    }
    latest.into_values().collect()
}

struct UnusedSearch<'s> {
    text: Slice<'s>,
    names: &'s ResolvedNames,
    effects: Effects<'s>,
    /// Where each error starts. A statement with an error gets no warning as well.
    errors: BTreeSet<usize>,
    found: Vec<Problem>,
}

impl UnusedSearch<'_> {
    fn has_error(&self, span: Span) -> bool {
        self.errors.range(span.start()..=span.end()).next().is_some()
    }

    /// The values of all `statements` but the last are thrown away.
    fn all_but_last(&mut self, statements: &[Statement<'_>]) {
        if let Some(last) = statements.last().filter(|_| self.ends_in_stray_line(statements)) {
            self.throw_away(last, UnusedHint::ContinueLine);
        }
        let mut is_explained = false;
        for (index, pair) in statements.windows(2).enumerate() {
            let (statement, next) = (&pair[0], &pair[1]);
            // `a` on the line above `+ b` is one mistake, which is already reported as an error.
            if std::mem::take(&mut is_explained) || matches!(next.kind, StatementKind::Broken(_)) {
                continue;
            }
            let count = self.found.len();
            if self.starts_with_minus(next) {
                self.throw_away(statement, UnusedHint::CutShort);
                is_explained = self.found.len() > count;
            } else if index > 0 && self.starts_with_minus(statement) {
                self.throw_away(statement, UnusedHint::ContinueLine);
            } else {
                self.throw_away(statement, UnusedHint::Keep);
            }
        }
    }

    /// The value of a block of `statements` is thrown away.
    fn last(&mut self, statements: &[Statement<'_>], hint: UnusedHint) {
        match statements {
            // That line already has its warning.
            _ if self.ends_in_stray_line(statements) => {}

            [.., before, last] if self.starts_with_minus(last) => {
                // If the value of the line above is unused too, the warning goes there.
                if !matches!(&before.kind, StatementKind::Expr(value) if self.is_only_a_value(value)) {
                    self.throw_away(last, UnusedHint::ContinueLine);
                }
            }
            [.., last] => self.throw_away(last, hint),
            [] => {}
        }
    }

    /// A line `- 2` below a `let` does not continue the `let`, so it is a mistake even if it becomes the block's value.
    fn ends_in_stray_line(&self, statements: &[Statement<'_>]) -> bool {
        let [.., before, last] = statements else { return false };
        let follows_definition = matches!(before.kind, StatementKind::Let(..) | StatementKind::Function(..));
        follows_definition && self.starts_with_minus(last) && self.text.at(last.span).text.starts_with("- ")
    }

    fn starts_with_minus(&self, statement: &Statement<'_>) -> bool {
        let (before, written) = self.text.text.split_at(statement.span.start());
        written.starts_with('-') && before.trim_end_matches([' ', '\t']).ends_with('\n')
    }

    fn throw_away(&mut self, statement: &Statement<'_>, hint: UnusedHint) {
        let StatementKind::Expr(value) = &statement.kind else { return };
        match &value.ungrouped().kind {
            ExprKind::Block(block) => with_stack(|| self.last(&block.statements, hint)),
            ExprKind::If(branches, otherwise) => {
                let hint = if otherwise.is_none() { UnusedHint::NoEarlyReturn } else { hint };
                for body in branches.iter().map(|(_, body)| body).chain(otherwise) {
                    with_stack(|| self.last(&body.statements, hint));
                }
            }
            _ if self.has_error(statement.span) || !self.is_only_a_value(value) => {}
            ExprKind::Chain(_, others)
                if !matches!(hint, UnusedHint::ContinueLine | UnusedHint::CutShort) && others[0].0.compares() =>
            {
                self.found.push(ScriptError::UnusedValue { hint: UnusedHint::Assert, span: value.span }.into());
            }
            _ => self.found.push(ScriptError::UnusedValue { hint, span: value.span }.into()),
        }
    }

    /// Whether the last step of `expression` does nothing but give a value, whatever the steps before it do.
    fn is_only_a_value(&self, expression: &Expr<'_>) -> bool {
        with_stack(|| match &expression.ungrouped().kind {
            // `none` and `{}` are how to say "do nothing", and a literal is checked.
            ExprKind::None | ExprKind::Literal(..) | ExprKind::If(..) | ExprKind::Block(_) => false,
            ExprKind::Record(fields) => {
                !fields.is_empty() && fields.iter().all(|(_, value)| self.is_only_a_value(value))
            }
            ExprKind::List(items) => items.iter().all(|item| self.is_only_a_value(item)),
            ExprKind::Chain(_, others) if matches!(others[0].0, Operator::And | Operator::Or) => {
                others.iter().all(|(_, next)| self.is_only_a_value(next))
            }
            ExprKind::Suffixed(first, suffixes) => !self.effects.ends_in_action(first, suffixes),
            _ => true,
        })
    }

    fn unread_lets(&mut self, read_later: &HashSet<Span>) {
        let read: HashSet<_> = self.names.uses.values().filter_map(|meaning| meaning.declaration()).collect();
        for (&span, declaration) in &self.names.declarations {
            let name = self.text.at(span).text;
            // An error in its scope may be a use that is misspelt.
            let may_be_read =
                read.contains(&span) || read_later.contains(&span) || self.has_error(span.to(declaration.visible));
            if let Some(hidden) = declaration.hides
                && declaration.role == NameRole::Let
                && name != "_"
                && !may_be_read
            {
                self.found
                    .push(ScriptError::UnreadLet { name: name.to_owned(), hidden: hidden.declaration(), span }.into());
            }
        }
    }
}
