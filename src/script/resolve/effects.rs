//! Which calls may be made for something other than their value: to print, to assert, or to check an input.

use std::collections::{HashMap, HashSet};

use super::names::{NameMeaning, ResolvedNames};
use crate::script::ast::{Expr, ExprKind, Statement, StatementKind, Suffix};
use crate::script::walk::TreePart;
use crate::syntax::Span;

/// The built-ins that stop the script if a text or a file has a mistake.
const CHECKS: [&str; 11] =
    ["number", "bowling", "poker", "table", "tiles", "word", "play", "load", "lines", "rows", "files"];

/// What a call does besides giving a value.
enum Effect {
    Nothing,
    /// It has an effect, or that cannot be known.
    Maybe,
    /// Whatever this function does. A function is identified by the span of its name, and a lambda by its own span.
    Of(Span),
}

pub(super) struct Effects<'n> {
    names: &'n ResolvedNames,
    /// The functions that may have an effect.
    acting: HashSet<Span>,
}

impl<'n> Effects<'n> {
    pub(super) fn of(statements: &[Statement<'_>], names: &'n ResolvedNames) -> Self {
        let mut effects = Self { names, acting: HashSet::new() };
        let mut acting = Vec::new();
        let mut callers: HashMap<Span, Vec<Span>> = HashMap::new();
        for (function, effect) in effects.in_functions(statements) {
            match effect {
                Effect::Nothing => {}
                Effect::Maybe => acting.push(function),
                Effect::Of(callee) => callers.entry(callee).or_default().push(function),
            }
        }
        while let Some(function) = acting.pop() {
            effects.acting.insert(function);
            acting.extend(callers.remove(&function).unwrap_or_default());
        }
        effects
    }

    /// Whether the last of the `suffixes` on `first` is a call that may have an effect.
    pub(super) fn ends_in_action(&self, first: &Expr<'_>, suffixes: &[(Suffix<'_>, Span)]) -> bool {
        match self.of_suffixes(first, suffixes).pop() {
            Some(Effect::Maybe) => true,
            Some(Effect::Of(function)) => self.acting.contains(&function),
            Some(Effect::Nothing) | None => false,
        }
    }

    /// Each effect that a function has directly, with that function.
    fn in_functions(&self, statements: &[Statement<'_>]) -> Vec<(Span, Effect)> {
        let mut found = Vec::new();
        let mut waiting: Vec<_> = statements.iter().map(|statement| (TreePart::Statement(statement), None)).collect();
        while let Some((part, mut function)) = waiting.pop() {
            let mut effects = Vec::new();
            match part {
                TreePart::Statement(statement) => match &statement.kind {
                    StatementKind::Function(name, _) => function = Some(name.span()),
                    StatementKind::Let(name, value) => found.push((name.span(), self.of_function(value))),
                    StatementKind::Print(_) | StatementKind::Assert(..) | StatementKind::Broken(_) => {
                        effects.push(Effect::Maybe);
                    }
                    StatementKind::Import(_) | StatementKind::For(..) | StatementKind::Expr(_) => {}
                },
                TreePart::Expr(Expr { kind: ExprKind::Lambda(_), span }) => function = Some(*span),
                TreePart::Expr(Expr { kind: ExprKind::Suffixed(first, suffixes), .. }) => {
                    effects = self.of_suffixes(first, suffixes);
                }
                TreePart::Expr(_) | TreePart::Block(_) => {}
            }
            if let Some(function) = function {
                found.extend(effects.into_iter().map(|effect| (function, effect)));
            }
            waiting.extend(part.children().into_iter().map(|child| (child, function)));
        }
        found
    }

    fn of_suffixes(&self, first: &Expr<'_>, suffixes: &[(Suffix<'_>, Span)]) -> Vec<Effect> {
        let first = first.ungrouped();
        let effect = |(index, (suffix, _)): (usize, &(Suffix<'_>, Span))| match (suffix, &first.kind) {
            (Suffix::Method(name, arguments), _) => self.of_call(name.span(), arguments),
            (Suffix::Call(arguments), ExprKind::Name(_)) if index == 0 => {
                self.of_call(first.span, arguments.get(1..).unwrap_or_default())
            }
            (Suffix::Call(_), _) if index == 0 => self.of_function(first),
            (Suffix::Call(_), _) => Effect::Maybe,
            (Suffix::Field(_) | Suffix::Index(_), _) => Effect::Nothing,
        };
        suffixes.iter().enumerate().map(effect).collect()
    }

    /// The effect of calling the name at `name`, with these arguments after the first.
    fn of_call(&self, name: Span, later_arguments: &[Expr<'_>]) -> Effect {
        match self.names.uses.get(&name) {
            Some(NameMeaning::Builtin(builtin)) if builtin.walk.is_some() => {
                later_arguments.last().map_or(Effect::Nothing, |function| self.of_function(function))
            }
            _ => self.of_name(name),
        }
    }

    /// The effect of calling the value of `function`.
    fn of_function(&self, function: &Expr<'_>) -> Effect {
        let function = function.ungrouped();
        match function.kind {
            ExprKind::Lambda(_) => Effect::Of(function.span),
            ExprKind::Name(_) => self.of_name(function.span),
            _ => Effect::Maybe,
        }
    }

    fn of_name(&self, name: Span) -> Effect {
        let is_function = |span| self.names.declarations.get(span).is_some_and(|declared| declared.signature.is_some());
        match self.names.uses.get(&name) {
            Some(NameMeaning::Declared(span)) if is_function(span) => Effect::Of(*span),
            Some(NameMeaning::Builtin(builtin)) if builtin.walk.is_none() && !CHECKS.contains(&builtin.name()) => {
                Effect::Nothing
            }
            _ => Effect::Maybe,
        }
    }
}
