//! The built-ins that call a function on each item. The machine makes those calls first, and these use the results.

use super::Call;
use crate::script::error::WantedType;
use crate::script::runtime::Flow;
use crate::script::value::Value;

fn is_true(value: &Value) -> bool {
    matches!(value, Value::Bool(true))
}

pub(super) fn map(call: &mut Call<'_, '_>) -> Flow {
    let results = std::mem::take(&mut call.results);
    call.within(Value::list(results))
}

pub(super) fn flat_map(call: &mut Call<'_, '_>) -> Flow {
    let results = std::mem::take(&mut call.results);
    let mut lists = Vec::new();
    for result in &results {
        let Value::List(items) = result else {
            return Err(call.runtime.wrong_type(
                "as the result of its function, `flat_map`",
                WantedType::List,
                (result, call.span(1)),
            ));
        };
        lists.push(&items[..]);
    }
    call.within(Value::collect(lists.into_iter().flatten().cloned().map(Ok)))
}

pub(super) fn filter(call: &mut Call<'_, '_>) -> Flow {
    let kept = call
        .list(0)?
        .iter()
        .zip(&call.results)
        .filter(|(_, test)| is_true(test))
        .map(|(item, _)| item.clone())
        .collect();
    call.within(Value::list(kept))
}

pub(super) fn find(call: &mut Call<'_, '_>) -> Flow {
    let items = call.list(0)?;
    Ok(call.results.iter().position(is_true).map(|place| items[place].clone()).unwrap_or_default())
}

/// Whether the test gives `wanted` for some item. With no test, whether some item is `wanted` itself.
fn has(call: &mut Call<'_, '_>, wanted: bool) -> Flow<bool> {
    if call.has(1) {
        return Ok(call.results.last().is_some_and(|last| is_true(last) == wanted));
    }
    match call.list(0)?.iter().find(|item| !matches!(item, Value::Bool(truth) if *truth != wanted)) {
        None => Ok(false),
        Some(Value::Bool(_)) => Ok(true),
        Some(other) => Err(call.refuse(0, other, WantedType::Truth)),
    }
}

pub(super) fn any(call: &mut Call<'_, '_>) -> Flow {
    has(call, true).map(Value::Bool)
}

pub(super) fn all(call: &mut Call<'_, '_>) -> Flow {
    has(call, false).map(|has_false| Value::Bool(!has_false))
}

pub(super) fn fold(call: &mut Call<'_, '_>) -> Flow {
    Ok(call.results.pop().unwrap_or_default())
}
