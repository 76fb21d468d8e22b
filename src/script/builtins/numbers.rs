use std::cmp::Ordering;

use super::{Call, order};
use crate::script::error::{ScriptError, WantedType};
use crate::script::number::{ArithmeticError, Number};
use crate::script::runtime::Flow;
use crate::script::value::Value;

/// An item of the first argument: a number, or an entry's score.
fn score(call: &mut Call<'_, '_>, item: &Value) -> Flow<Number> {
    match item {
        Value::Number(number) => Ok(number.clone()),
        Value::Entry(entry) => Ok(entry.score().into()),
        _ => Err(call.refuse(0, item, WantedType::Number)),
    }
}

fn total(call: &mut Call<'_, '_>) -> Flow<Number> {
    call.list(0)?.iter().try_fold(Number::Small(0), |total, item| {
        let sum = total.add(&score(call, item)?);
        call.exact(sum)
    })
}

pub(super) fn sum(call: &mut Call<'_, '_>) -> Flow {
    total(call).map(Value::Number)
}

pub(super) fn mean(call: &mut Call<'_, '_>) -> Flow {
    let count = call.list(0)?.len() as u64;
    let mean = if count == 0 { Err(ArithmeticError::EmptyMean) } else { total(call)?.divide(&count.into()) };
    call.exact(mean).map(Value::Number)
}

pub(super) fn median(call: &mut Call<'_, '_>) -> Flow {
    let mut scores = call.list(0)?.iter().map(|item| score(call, item)).collect::<Flow<Vec<_>>>()?;
    scores.sort_unstable();
    let Some(upper) = scores.get(scores.len() / 2) else {
        return Err(call.runtime.fail(ScriptError::EmptyList { function: call.builtin.name(), span: call.span(0) }));
    };
    let middle = scores[(scores.len() - 1) / 2].add(upper).and_then(|sum| sum.divide(&Number::Small(2)));
    call.exact(middle).map(Value::Number)
}

pub(super) fn min(call: &mut Call<'_, '_>) -> Flow {
    extreme(call, Ordering::Less)
}

pub(super) fn max(call: &mut Call<'_, '_>) -> Flow {
    extreme(call, Ordering::Greater)
}

/// The smallest or largest item of the list, or of all the arguments.
fn extreme(call: &mut Call<'_, '_>, beyond: Ordering) -> Flow {
    let arguments: Vec<_> = call.arguments.iter().map(|(value, _)| value.clone()).collect();
    let candidates = if call.has(1) { &arguments } else { call.list(0)? };
    order::extreme(call, candidates, candidates, beyond)
}

pub(super) fn floor(call: &mut Call<'_, '_>) -> Flow {
    let floor = call.number(0)?.floor();
    call.exact(floor).map(Value::Number)
}

pub(super) fn round(call: &mut Call<'_, '_>) -> Flow {
    let rounded = call.number(0)?.round(if call.has(1) { call.whole(1)? } else { 0 });
    call.exact(rounded).map(Value::Number)
}

pub(super) fn abs(call: &mut Call<'_, '_>) -> Flow {
    let number = call.number(0)?;
    Ok(Value::Number(call.exact(number.negate())?.max(number.clone())))
}

pub(super) fn number(call: &mut Call<'_, '_>) -> Flow {
    if let Value::Number(_) = call.value(0) {
        return Ok(call.value(0).clone());
    }
    let text = call.text(0)?;
    match Number::parse(text.trim()) {
        Some(number) => call.exact(number).map(Value::Number),
        None => Err(call.runtime.fail(ScriptError::NotANumber { text: text.to_owned(), span: call.span(0) })),
    }
}
