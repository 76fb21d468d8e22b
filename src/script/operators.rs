//! What the operators do to values.

use std::cmp::Ordering;

use super::ast::Operator;
use super::compare::{Comparer, Unordered};
use super::error::{ScriptError, WantedType};
use super::hint::{OperandHint, TypeHint};
use super::number::Number;
use super::show::brief;
use super::value::Value;
use crate::diagnostic::{Limit, Problem};
use crate::syntax::Span;

/// The error is boxed, so that the usual result stays small.
pub(super) type Applied = Result<Value, Box<Problem>>;
pub(super) type Operand<'a> = (&'a Value, Span);

pub(super) fn boxed(problem: impl Into<Problem>) -> Box<Problem> {
    Box::new(problem.into())
}

pub(super) fn wrong_type(operation: &str, wanted: WantedType, value: &Value, span: Span) -> ScriptError {
    let wants_number = matches!(wanted, WantedType::Number | WantedType::WholeNumber);
    let hint = match value {
        Value::Text(_) if wants_number => TypeHint::ReadNumber(brief(value)),
        Value::Entry(_) if wants_number => TypeHint::TakeScore,
        Value::None => TypeHint::SourcesOfNone,
        _ => TypeHint::Value(brief(value)),
    };
    let is_fraction =
        matches!((wanted, value), (WantedType::WholeNumber, Value::Number(number)) if number.whole().is_none());
    let found = if is_fraction { "a fraction" } else { value.kind() };
    ScriptError::Type { operation: operation.to_owned(), wanted, found, hint, span }
}

pub(super) fn negate(value: &Value, span: Span) -> Applied {
    let Value::Number(number) = value else { return Err(boxed(wrong_type("`-`", WantedType::Number, value, span))) };
    number.negate().map(Value::Number).map_err(|error| boxed(ScriptError::Arithmetic { error, span }))
}

/// The result of an operator on two small whole numbers, unless it needs fractions or more digits.
pub(super) fn apply_to_small(operator: Operator, a: i64, b: i64) -> Option<Value> {
    let number = |small: Option<i64>| small.map(|small| Value::Number(Number::Small(small)));
    match operator {
        Operator::Add => number(a.checked_add(b)),
        Operator::Subtract => number(a.checked_sub(b)),
        Operator::Multiply => number(a.checked_mul(b)),
        Operator::Equal => Some(Value::Bool(a == b)),
        Operator::Unequal => Some(Value::Bool(a != b)),
        Operator::Less => Some(Value::Bool(a < b)),
        Operator::AtMost => Some(Value::Bool(a <= b)),
        Operator::Greater => Some(Value::Bool(a > b)),
        Operator::AtLeast => Some(Value::Bool(a >= b)),
        Operator::Divide | Operator::Remainder | Operator::And | Operator::Or => None,
    }
}

/// Any operator but `and` and `or`, which do not always evaluate their right side.
/// `+` may reuse its left side's memory.
pub(super) fn apply(operator: Operator, (left, span): (Value, Span), right: Operand<'_>) -> Applied {
    if operator == Operator::Add && left.joins_with(right.0) {
        return left.joined(right.0).map_err(|limit| boxed(limit.at(span.to(right.1))));
    }
    work_out(operator, (&left, span), right)
}

fn work_out(operator: Operator, left: Operand<'_>, right: Operand<'_>) -> Applied {
    let span = left.1.to(right.1);
    let at_limit = |limit: Limit| boxed(limit.at(span));
    let arithmetic: fn(&Number, &Number) -> _ = match operator {
        Operator::Equal | Operator::Unequal => {
            // `hand == 50` would be false whatever the hand, and hide the mistake.
            let is_hand_and_number =
                |a, b: &Value| super::compare::as_hand(a).is_some() && matches!(b, Value::Number(_));
            if is_hand_and_number(left.0, right.0) || is_hand_and_number(right.0, left.0) {
                return Err(mismatch(operator, left, right));
            }
            let equal = Comparer::default().equal(left.0, right.0).map_err(at_limit)?;
            return Ok(Value::Bool(equal == (operator == Operator::Equal)));
        }
        Operator::Less => return ordered(operator, left, right, Ordering::is_lt),
        Operator::AtMost => return ordered(operator, left, right, Ordering::is_le),
        Operator::Greater => return ordered(operator, left, right, Ordering::is_gt),
        Operator::AtLeast => return ordered(operator, left, right, Ordering::is_ge),
        Operator::Add => Number::add,
        Operator::Subtract => Number::subtract,
        Operator::Multiply => Number::multiply,
        Operator::Divide => Number::divide,
        Operator::Remainder => Number::remainder,
        Operator::And | Operator::Or => return Err(mismatch(operator, left, right)),
    };
    match (left.0, right.0) {
        (Value::Number(a), Value::Number(b)) => {
            arithmetic(a, b).map(Value::Number).map_err(|error| boxed(ScriptError::Arithmetic { error, span }))
        }
        _ => Err(mismatch(operator, left, right)),
    }
}

fn ordered(operator: Operator, left: Operand<'_>, right: Operand<'_>, test: fn(Ordering) -> bool) -> Applied {
    match Comparer::default().order(left.0, right.0) {
        Ok(order) => Ok(Value::Bool(test(order))),
        Err(Unordered::Limit(limit)) => Err(boxed(limit.at(left.1.to(right.1)))),
        Err(Unordered::Types(..)) => Err(mismatch(operator, left, right)),
    }
}

#[cold]
fn mismatch(operator: Operator, (a, left_span): Operand<'_>, (b, span): Operand<'_>) -> Box<Problem> {
    let either = |test: fn(&Value) -> bool| test(a) || test(b);
    let hint = if either(|value| matches!(value, Value::Entry(_))) {
        OperandHint::TakeScore
    } else if either(|value| matches!(value, Value::Text(_))) {
        OperandHint::ConvertText
    } else if operator.compares() {
        OperandHint::Comparison
    } else {
        OperandHint::Arithmetic
    };
    boxed(ScriptError::Operands { operator, left: a.kind(), right: b.kind(), hint, left_span, span })
}
