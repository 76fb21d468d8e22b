use std::cmp::Ordering;
use std::collections::HashMap;

use smallvec::SmallVec;

use super::Call;
use crate::diagnostic::Limit;
use crate::script::compare::{Comparer, Unordered, hash};
use crate::script::error::{ScriptError, Wanted};
use crate::script::machine::Flow;
use crate::script::number::Number;
use crate::script::value::Value;

pub(super) fn order(call: &mut Call<'_, '_>, a: &Value, b: &Value) -> Flow<Ordering> {
    call.machine.tick()?;
    match Comparer::default().order(a, b) {
        Ok(order) => Ok(order),
        Err(Unordered::Limit(limit)) => call.within(Err(limit)),
        Err(Unordered::Types(left, right)) => {
            let span = call.span(call.arguments.len() - 1);
            Err(call.machine.fail(ScriptError::Unordered { function: call.builtin.name(), left, right, span }))
        }
    }
}

fn equal(call: &mut Call<'_, '_>, a: &Value, b: &Value) -> Flow<bool> {
    call.machine.tick()?;
    call.within(Comparer::default().equal(a, b))
}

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
        other => return Err(call.refuse(0, other, Wanted::Collection)),
    };
    Ok(Value::whole(length as u64))
}

fn mapped(call: &mut Call<'_, '_>) -> Flow<Vec<Value>> {
    let items = call.list_for(1)?;
    let mut results = Vec::with_capacity(items.len());
    for item in items {
        results.push(call.apply([item.clone()])?);
    }
    Ok(results)
}

pub(super) fn map(call: &mut Call<'_, '_>) -> Flow {
    let results = mapped(call)?;
    call.within(Value::list(results))
}

pub(super) fn filter(call: &mut Call<'_, '_>) -> Flow {
    let mut kept = Vec::new();
    for item in call.list_for(1)? {
        kept.extend(call.passes(item)?.then(|| item.clone()));
    }
    call.within(Value::list(kept))
}

/// The first item whose test, or whose own truth if there is no test, is `wanted`.
fn first<'c>(call: &mut Call<'c, '_>, wanted: bool) -> Flow<Option<&'c Value>> {
    for item in if call.has(1) { call.list_for(1)? } else { call.list(0)? } {
        let truth = match item {
            _ if call.has(1) => call.passes(item)?,
            Value::Bool(truth) => *truth,
            _ => return Err(call.refuse(0, item, Wanted::Truth)),
        };
        if truth == wanted {
            return Ok(Some(item));
        }
    }
    Ok(None)
}

pub(super) fn find(call: &mut Call<'_, '_>) -> Flow {
    Ok(first(call, true)?.cloned().unwrap_or_default())
}

pub(super) fn any(call: &mut Call<'_, '_>) -> Flow {
    Ok(Value::Bool(first(call, true)?.is_some()))
}

pub(super) fn all(call: &mut Call<'_, '_>) -> Flow {
    Ok(Value::Bool(first(call, false)?.is_none()))
}

pub(super) fn fold(call: &mut Call<'_, '_>) -> Flow {
    call.list_for(2)?.iter().try_fold(call.value(1).clone(), |so_far, item| call.apply([so_far, item.clone()]))
}

/// A merge sort, because the standard one cannot stop at keys that have no order, and may panic on them.
pub(super) fn sort_by(call: &mut Call<'_, '_>) -> Flow {
    fn sorted(call: &mut Call<'_, '_>, keys: &[Value], places: std::ops::Range<usize>) -> Flow<Vec<usize>> {
        if places.len() <= 1 {
            return Ok(places.collect());
        }
        let middle = places.start.midpoint(places.end);
        let (low, high) = (sorted(call, keys, places.start..middle)?, sorted(call, keys, middle..places.end)?);
        let (mut merged, mut low, mut high) = (Vec::with_capacity(places.len()), &low[..], &high[..]);
        while let ([a, ..], [b, ..]) = (low, high) {
            let side = if order(call, &keys[*a], &keys[*b])?.is_le() { &mut low } else { &mut high };
            merged.extend(side.split_off_first());
        }
        merged.extend(low.iter().chain(high));
        Ok(merged)
    }
    let (keys, items) = (mapped(call)?, call.list(0)?);
    let places = sorted(call, &keys, 0..keys.len())?;
    call.within(Value::list(places.into_iter().map(|place| items[place].clone()).collect()))
}

pub(super) fn group_by(call: &mut Call<'_, '_>) -> Flow {
    let mut groups: Vec<(Value, Vec<Value>)> = Vec::new();
    let mut by_hash: HashMap<u64, SmallVec<[usize; 1]>> = HashMap::new();
    'items: for item in call.list_for(1)? {
        let key = call.apply([item.clone()])?;
        let candidates = by_hash.entry(hash(&key, 2)).or_default();
        for &group in candidates.iter() {
            if equal(call, &groups[group].0, &key)? {
                groups[group].1.push(item.clone());
                continue 'items;
            }
        }
        candidates.push(groups.len());
        groups.push((key, vec![item.clone()]));
    }
    call.within(Value::collect(
        groups.into_iter().map(|(key, items)| Value::record([("key", key), ("items", Value::list(items)?)])),
    ))
}

pub(super) fn enumerate(call: &mut Call<'_, '_>) -> Flow {
    let numbered = (0u64..).zip(call.list(0)?);
    call.within(Value::collect(
        numbered.map(|(index, item)| Value::record([("index", Value::whole(index)), ("item", item.clone())])),
    ))
}

pub(super) fn reverse(call: &mut Call<'_, '_>) -> Flow {
    match call.value(0) {
        Value::Text(text) => call.within(Value::text(text.chars().rev().collect::<String>())),
        Value::List(items) => call.within(Value::list(items.iter().rev().cloned().collect())),
        other => Err(call.refuse(0, other, Wanted::Sequence)),
    }
}

pub(super) fn take(call: &mut Call<'_, '_>) -> Flow {
    let Ok(count) = usize::try_from(call.whole(1)?) else {
        return Err(call.machine.fail(ScriptError::NegativeCount { span: call.span(1) }));
    };
    match call.value(0) {
        Value::Text(text) => call.within(Value::text(text.chars().take(count).collect::<String>())),
        Value::List(items) => call.within(Value::list(items.iter().take(count).cloned().collect())),
        other => Err(call.refuse(0, other, Wanted::Sequence)),
    }
}

pub(super) fn contains(call: &mut Call<'_, '_>) -> Flow {
    Ok(Value::Bool(match call.value(0) {
        Value::List(items) => {
            items.iter().try_fold(false, |found, item| Ok(found || equal(call, item, call.value(1))?))?
        }
        Value::Text(text) => text.contains(call.text(1)?),
        Value::Table(table) => table.get(call.text(1)?).is_some(),
        Value::Record(fields) => call.text(1).map(|wanted| fields.iter().any(|(key, _)| key == wanted))?,
        other => return Err(call.refuse(0, other, Wanted::Collection)),
    }))
}

fn pairs<'c>(call: &mut Call<'c, '_>) -> Flow<Vec<(&'c str, Value)>> {
    match call.value(0) {
        Value::Record(fields) => Ok(fields.iter().map(|(key, value)| (key.as_str(), value.clone())).collect()),
        Value::Table(table) => Ok(table.iter().map(|(tile, points)| (tile, Value::whole(points))).collect()),
        other => Err(call.refuse(0, other, Wanted::Keyed)),
    }
}

pub(super) fn keys(call: &mut Call<'_, '_>) -> Flow {
    let keys = pairs(call)?.into_iter().map(|(key, _)| Value::text(key));
    call.within(Value::collect(keys))
}

pub(super) fn values(call: &mut Call<'_, '_>) -> Flow {
    let values = pairs(call)?.into_iter().map(|(_, value)| value).collect();
    call.within(Value::list(values))
}
