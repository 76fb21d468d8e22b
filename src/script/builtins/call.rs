//! The arguments of a built-in function, and how it checks them.

use crate::diagnostic::Limit;
use crate::script::builtin::{Arity, Builtin};
use crate::script::error::{ScriptError, WantedType};
use crate::script::number::{ArithmeticError, Number};
use crate::script::runtime::{Argument, Flow, Runtime, Stop};
use crate::script::value::Value;
use crate::syntax::Span;

impl Arity {
    pub(in crate::script) fn check(self, signature: &str, given: usize, span: Span) -> Result<(), Box<ScriptError>> {
        if (self.least..=self.most).contains(&given) { Ok(()) } else { Err(self.error(signature, given, span)) }
    }

    #[cold]
    fn error(self, signature: &str, given: usize, span: Span) -> Box<ScriptError> {
        Box::new(ScriptError::Arity {
            signature: signature.to_owned(),
            least: self.least,
            most: self.most,
            given,
            span,
        })
    }
}

pub(in crate::script) struct Call<'c, 'm> {
    pub(in crate::script) runtime: &'c mut Runtime<'m>,
    pub(in crate::script) builtin: &'static Builtin,
    pub(in crate::script) arguments: &'c [Argument],
    pub(in crate::script) site: Span,
    /// What its [`Walk`](crate::script::builtin::Walk) gave.
    pub(in crate::script) results: Vec<Value>,
}

impl<'c> Call<'c, '_> {
    pub(super) fn value(&self, index: usize) -> &'c Value {
        &self.arguments[index].0
    }

    pub(super) fn span(&self, index: usize) -> Span {
        self.arguments[index].1
    }

    pub(super) fn has(&self, index: usize) -> bool {
        index < self.arguments.len()
    }

    /// Fails because `value`, which is argument `index` or an item of it, is not what is `wanted`.
    pub(super) fn refuse(&mut self, index: usize, value: &Value, wanted: WantedType) -> Stop {
        let is_item = !std::ptr::eq(value, self.value(index));
        let operation = format!("{}`{}`", if is_item { "in each item, " } else { "" }, self.builtin.name());
        self.runtime.wrong_type(&operation, wanted, (value, self.span(index)))
    }

    fn typed<T>(&mut self, index: usize, wanted: WantedType, view: impl FnOnce(&'c Value) -> Option<T>) -> Flow<T> {
        view(self.value(index)).ok_or_else(|| self.refuse(index, self.value(index), wanted))
    }

    pub(super) fn list(&mut self, index: usize) -> Flow<&'c [Value]> {
        self.typed(
            index,
            WantedType::List,
            |value| if let Value::List(items) = value { Some(&items[..]) } else { None },
        )
    }

    pub(super) fn text(&mut self, index: usize) -> Flow<&'c str> {
        self.typed(
            index,
            WantedType::Text,
            |value| if let Value::Text(text) = value { Some(text.as_str()) } else { None },
        )
    }

    pub(super) fn number(&mut self, index: usize) -> Flow<&'c Number> {
        self.typed(
            index,
            WantedType::Number,
            |value| if let Value::Number(number) = value { Some(number) } else { None },
        )
    }

    pub(super) fn whole(&mut self, index: usize) -> Flow<i64> {
        self.typed(index, WantedType::WholeNumber, |value| {
            if let Value::Number(number) = value { number.whole() } else { None }
        })
    }

    pub(super) fn table(&mut self, index: usize) -> Flow<&'c crate::letters::Table> {
        self.typed(
            index,
            WantedType::Table,
            |value| if let Value::Table(table) = value { Some(&**table) } else { None },
        )
    }

    /// The items of the first argument, once argument `index` is known to be a function to call on them.
    pub(in crate::script) fn list_for(&mut self, index: usize) -> Flow<&'c [Value]> {
        let items = self.list(0)?;
        self.typed(index, WantedType::Function, |value| {
            matches!(value, Value::Function(_) | Value::Builtin(_)).then_some(items)
        })
    }

    pub(super) fn within<T>(&mut self, result: Result<T, Limit>) -> Flow<T> {
        self.runtime.within(result, self.site)
    }

    pub(super) fn exact(&mut self, result: Result<Number, ArithmeticError>) -> Flow<Number> {
        result.map_err(|error| self.runtime.fail(ScriptError::Arithmetic { error, span: self.site }))
    }
}
