//! Warnings about code that is legal but probably a mistake, and that can only be detected while a script runs.

use super::ast::Operator;
use super::error::ScriptError;
use super::number::Number;
use super::operators::Operand;
use super::runtime::Runtime;
use super::show::brief;
use super::value::Value;
use super::vocabulary::Vocabulary;
use crate::syntax::Span;

impl Runtime<'_> {
    /// A column's `1` looks like the number, but `"1" == 1` is false, and `"95" > "100"` is true.
    pub(super) fn warn_of_comparison(&mut self, operator: Operator, left: Operand<'_>, right: Operand<'_>) {
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        let spelled = |text: &str| Number::parse(text.trim())?.ok();
        match (left, right) {
            ((Value::Text(name), span), (Value::Text(text), text_span))
            | ((Value::Text(text), text_span), (Value::Text(name), span))
                if let Some(vocabulary) = name.vocabulary.filter(|_| operator.compares()) =>
            {
                if is_equality && !vocabulary.has(text) {
                    self.warn(text_span, || ScriptError::NoSuchName {
                        text: text.to_string(),
                        vocabulary,
                        span: text_span,
                    });
                } else if !is_equality && vocabulary == Vocabulary::Category {
                    self.warn(span, || ScriptError::CategoryOrder { span });
                }
            }
            // The first items of two lists decide most of their order.
            ((Value::List(ones), span), (Value::List(others), other_span)) if operator.compares() && !is_equality => {
                if let (Some(one), Some(other)) = (ones.first(), others.first()) {
                    self.warn_of_comparison(operator, (one, span), (other, other_span));
                }
            }
            ((text @ Value::Text(spelling), span), (Value::Number(_), number))
            | ((Value::Number(_), number), (text @ Value::Text(spelling), span))
                if is_equality && spelled(spelling).is_some() =>
            {
                self.warn(span, || ScriptError::TextAndNumber { text: brief(text), span, number });
            }
            ((Value::Text(one), span), (Value::Text(other), _)) if operator.compares() && !is_equality => {
                let as_numbers = spelled(one).and_then(|one| Some(one.cmp(&spelled(other)?)));
                if as_numbers.is_some_and(|order| order == other.as_str().cmp(one) && order.is_ne()) {
                    self.warn(span, || ScriptError::TextOrder { texts: [brief(left.0), brief(right.0)], span });
                }
            }
            _ => {}
        }
    }

    /// Warns of a key that gave `none`, if `whole` has it in another letter case,
    /// or is a row of a file with no such column.
    pub(super) fn warn_of_key(&mut self, whole: &Value, key: &str, found: &Value, span: Span) {
        let (Value::Record(fields), Value::None) = (whole, found) else { return };
        let lower = |text| str::chars(text).flat_map(char::to_lowercase);
        if fields.contains_key(key) {
            return;
        }
        if let Some(real) = fields.keys().map(|real| real.as_str()).find(|real| lower(real).eq(lower(key))) {
            self.warn(span, || ScriptError::KeyCase { key: key.to_owned(), real: real.to_owned(), span });
        } else if let Some(file) = &fields.file
            && file.headers.get().is_some_and(|headers| !headers.contains(key))
        {
            self.warn(span, || ScriptError::UnknownColumn { key: key.to_owned(), file: file.clone(), span });
        }
    }
}
