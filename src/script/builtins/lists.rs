use std::ops::Range;

use super::Call;
use super::order::equal;
use crate::diagnostic::Limit;
use crate::script::ast::Operator;
use crate::script::compare::Entries;
use crate::script::error::{ScriptError, WantedType};
use crate::script::number::Number;
use crate::script::runtime::Flow;
use crate::script::value::Value;

pub(super) fn range(call: &mut Call<'_, '_>) -> Flow {
    call.whole(0).and_then(|_| call.whole(1))?;
    let (from, to) = (call.number(0)?, call.number(1)?);
    let length = call.exact(to.subtract(from))?.whole().unwrap_or(0).max(0);
    call.within(Limit::List.check(length as usize))?;
    let mut items = Vec::with_capacity(length as usize);
    for step in 0..length {
        items.push(Value::Number(call.exact(from.add(&Number::Small(step)))?));
    }
    call.within(Value::list(items))
}

pub(super) fn len(call: &mut Call<'_, '_>) -> Flow {
    let length = match call.value(0) {
        Value::List(items) => items.len(),
        Value::Text(text) => text.chars().count(),
        Value::Record(fields) => fields.len(),
        Value::Table(table) => table.iter().len(),
        other => return Err(call.refuse(0, other, WantedType::Collection)),
    };
    Ok(Value::whole(length as u64))
}

pub(super) fn enumerate(call: &mut Call<'_, '_>) -> Flow {
    let numbered = (0u64..).zip(call.list(0)?);
    call.within(Value::collect(
        numbered.map(|(index, item)| Value::record([("index", Value::whole(index)), ("item", item.clone())])),
    ))
}

pub(super) fn zip(call: &mut Call<'_, '_>) -> Flow {
    let pairs = call.list(0)?.iter().zip(call.list(1)?);
    call.within(Value::collect(pairs.map(|(one, other)| Value::list(vec![one.clone(), other.clone()]))))
}

pub(super) fn reverse(call: &mut Call<'_, '_>) -> Flow {
    match call.value(0) {
        Value::Text(text) => call.within(Value::text(text.chars().rev().collect::<String>())),
        Value::List(items) => call.within(Value::list(items.iter().rev().cloned().collect())),
        other => Err(call.refuse(0, other, WantedType::Sequence)),
    }
}

/// The part of a list or a text that `range` picks, given the count.
fn part(call: &mut Call<'_, '_>, range: fn(usize) -> Range<usize>) -> Flow {
    let Ok(Range { start, end }) = usize::try_from(call.whole(1)?).map(range) else {
        return Err(call
            .runtime
            .fail(ScriptError::NegativeCount { function: call.builtin.name(), span: call.span(1) }));
    };
    match call.value(0) {
        Value::Text(text) => call.within(Value::text(text.chars().take(end).skip(start).collect::<String>())),
        Value::List(items) => call.within(Value::list(items.iter().take(end).skip(start).cloned().collect())),
        other => Err(call.refuse(0, other, WantedType::Sequence)),
    }
}

pub(super) fn take(call: &mut Call<'_, '_>) -> Flow {
    part(call, |count| 0..count)
}

pub(super) fn drop(call: &mut Call<'_, '_>) -> Flow {
    part(call, |count| count..usize::MAX)
}

pub(super) fn last(call: &mut Call<'_, '_>) -> Flow {
    let last = call.list(0)?.last().cloned();
    last.ok_or_else(|| call.runtime.fail(ScriptError::EmptyList { function: call.builtin.name(), span: call.span(0) }))
}

pub(super) fn contains(call: &mut Call<'_, '_>) -> Flow {
    Ok(Value::Bool(match call.value(0) {
        Value::List(items) => {
            let found = items
                .iter()
                .try_fold(false, |found, item| Ok(found || equal(call, item, call.value(1), Entries::ForSearch)?))?;
            // A misspelled category is a mistake even where another is found.
            let has_names = matches!(call.value(1), Value::Text(text) if text.vocabulary.is_some());
            for item in items.iter().take(if has_names { items.len() } else { usize::from(!found) }) {
                call.runtime.warn_of_comparison(Operator::Equal, (item, call.span(0)), (call.value(1), call.span(1)));
            }
            found
        }
        Value::Text(text) => text.contains(call.text(1)?),
        Value::Table(table) => table.get(call.text(1)?).is_some(),
        Value::Record(fields) => call.text(1).map(|wanted| fields.contains_key(wanted))?,
        other => return Err(call.refuse(0, other, WantedType::Collection)),
    }))
}

fn pairs<'c>(call: &mut Call<'c, '_>) -> Flow<Vec<(&'c str, Value)>> {
    call.value(0).pairs().ok_or_else(|| call.refuse(0, call.value(0), WantedType::Keyed))
}

pub(super) fn keys(call: &mut Call<'_, '_>) -> Flow {
    let keys = pairs(call)?.into_iter().map(|(key, _)| Value::text(key));
    call.within(Value::collect(keys))
}

pub(super) fn values(call: &mut Call<'_, '_>) -> Flow {
    let values = pairs(call)?.into_iter().map(|(_, value)| value).collect();
    call.within(Value::list(values))
}
