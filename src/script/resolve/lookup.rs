//! What a name refers to, and what to report if it is unknown or is used wrongly.

use super::names::NameMeaning;
use super::{Resolver, known_function};
use crate::diagnostic::closest;
use crate::script::ast::{Expr, ExprKind, Suffix};
use crate::script::builtin::Arity;
use crate::script::builtins;
use crate::script::code::Op;
use crate::script::error::ScriptError;
use crate::script::foreign_names::{self, ForeignName};
use crate::script::hint::NameHint;
use crate::script::parse::KEYWORDS;
use crate::script::scope::{Binding, KnownValue};
use crate::script::value::Value;
use crate::syntax::Span;

/// "Did you mean" looks at this many names, so that a script full of typos is still checked in linear time.
const NAMES_SEARCHED: usize = 200;

/// The built-ins that hand back a value they were given, which may be a function.
const MAY_GIVE_FUNCTIONS: [&str; 3] = ["find", "fold", "last"];

/// The call in which a name is used.
#[derive(Clone, Copy)]
pub(super) struct CallSite {
    pub(super) arguments: usize,
    pub(super) span: Span,
}

pub(super) fn meaning(binding: &Binding) -> NameMeaning {
    binding.declared.map_or(NameMeaning::Earlier, NameMeaning::Declared)
}

impl Resolver<'_> {
    pub(super) fn name(&mut self, name: &str, span: Span, called: Option<CallSite>) -> Op {
        self.record_use(name, span);
        if let Some(called) = called
            && let Err(error) = self.check_call(name, span, called)
        {
            self.problems.push((*error).into());
        }
        if let Some(slot) = self.scope.reach(name) {
            return Op::Get(slot);
        }
        let unknown = || ScriptError::UnknownName { name: name.to_owned(), hint: self.hint(name, called), span };
        let builtin = builtins::find(name).map(Value::Builtin).ok_or_else(|| unknown().into());
        self.constant(builtin)
    }

    pub(super) fn record_use(&mut self, name: &str, span: Span) {
        if let Some(meaning) = self.meaning_of(name) {
            self.names.uses.insert(span, meaning);
        }
    }

    fn meaning_of(&self, name: &str) -> Option<NameMeaning> {
        self.scope.peek(name).map(meaning).or_else(|| builtins::find(name).map(NameMeaning::Builtin))
    }

    /// What is known about the `value` that a `let` gives to `name`.
    pub(super) fn known_value(&self, name: &str, value: &Expr<'_>) -> KnownValue {
        let gives_data = |function: &str| {
            matches!(self.meaning_of(function), Some(NameMeaning::Builtin(_)))
                && !MAY_GIVE_FUNCTIONS.contains(&function)
        };
        let is_data = match &value.ungrouped().kind {
            ExprKind::Lambda(lambda) => return known_function(name, lambda),
            ExprKind::Name(other) => {
                self.scope.peek(other).is_some_and(|binding| matches!(binding.known_value, KnownValue::Data))
            }
            ExprKind::Suffixed(first, suffixes) => match (&first.ungrouped().kind, suffixes.as_slice()) {
                (ExprKind::Name(function), [(Suffix::Call(_), _)]) => gives_data(function),
                (_, [.., (Suffix::Method(function, _), _)]) => gives_data(function.text),
                _ => false,
            },
            ExprKind::If(..) | ExprKind::Block(_) => false,
            _ => true,
        };
        if is_data { KnownValue::Data } else { KnownValue::Unknown }
    }

    fn check_call(&self, name: &str, span: Span, called: CallSite) -> Result<(), Box<ScriptError>> {
        match (self.scope.peek(name), builtins::find(name)) {
            (Some(Binding { known_value: KnownValue::Function { signature, parameters }, .. }), _) => {
                Arity::exactly(*parameters).check(signature, called.arguments, called.span)
            }
            (Some(Binding { known_value: KnownValue::Data, declared, .. }), Some(builtin)) => {
                Err(Box::new(ScriptError::HiddenBuiltin { name: builtin.name(), hidden_at: *declared, span }))
            }
            (None, Some(builtin)) => builtin.arity.check(builtin.signature, called.arguments, called.span),
            _ => Ok(()),
        }
    }

    /// Prefers a typo in one of the script's names, then a name from another language,
    /// and last a typo in a built-in's name.
    fn hint(&self, name: &str, called: Option<CallSite>) -> NameHint {
        let own = || self.scope.names().take(NAMES_SEARCHED);
        match foreign_names::find(name).filter(|_| closest(name, own()).is_none()) {
            Some(habit) => self.habit_hint(habit, called),
            None => closest(name, own())
                .or_else(|| builtins::meant(name))
                .or_else(|| closest(name, KEYWORDS).filter(|word| called.is_none() || builtins::is_typo(name, word)))
                .map_or(NameHint::Define, |name| NameHint::Closest(name.to_owned())),
        }
    }

    fn habit_hint(&self, habit: &ForeignName, called: Option<CallSite>) -> NameHint {
        let advice = habit.advice;
        let Some(called) = called else {
            return match habit.same.filter(|same| KEYWORDS.contains(same)) {
                Some(keyword) => NameHint::ForeignName { advice, replacement: Some(keyword) },
                // `count` on its own is more often a name that was never defined.
                None => NameHint::DefineOrHabit(advice),
            };
        };
        let fits = |same: &&str| match self.meaning_of(same) {
            Some(NameMeaning::Builtin(builtin)) => {
                builtin.arity.check(builtin.signature, called.arguments, called.span).is_ok()
            }
            _ => false,
        };
        NameHint::ForeignName { advice, replacement: habit.same.filter(fits) }
    }
}
