//! The built-ins that compare items with each other.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;

use smallvec::SmallVec;

use super::Call;
use crate::script::ast::Operator;
use crate::script::compare::{Comparer, Entries, Unordered, hash};
use crate::script::error::ScriptError;
use crate::script::runtime::Flow;
use crate::script::value::Value;

pub(super) fn order(call: &mut Call<'_, '_>, a: &Value, b: &Value) -> Flow<Ordering> {
    call.runtime.tick()?;
    call.runtime.warn_of_comparison(Operator::Less, (a, call.span(0)), (b, call.span(0)));
    match Comparer::default().order(a, b) {
        Ok(order) => Ok(order),
        Err(Unordered::Limit(limit)) => call.within(Err(limit)),
        Err(Unordered::Types(left, right)) => {
            let span = call.span(call.arguments.len() - 1);
            Err(call.runtime.fail(ScriptError::Unordered { function: call.builtin.name(), left, right, span }))
        }
    }
}

pub(super) fn equal(call: &mut Call<'_, '_>, a: &Value, b: &Value, entries: Entries) -> Flow<bool> {
    call.runtime.tick()?;
    call.within(Comparer::new(entries).equal(a, b))
}

/// A merge sort, because the standard one cannot stop at keys that have no order, and may panic on them.
fn sorted(call: &mut Call<'_, '_>, keys: &[Value], places: Range<usize>) -> Flow<Vec<usize>> {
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

fn sort_with(call: &mut Call<'_, '_>, keys: &[Value]) -> Flow {
    let (items, places) = (call.list(0)?, sorted(call, keys, 0..keys.len())?);
    call.within(Value::list(places.into_iter().map(|place| items[place].clone()).collect()))
}

pub(super) fn sort(call: &mut Call<'_, '_>) -> Flow {
    let items = call.list(0)?;
    sort_with(call, items)
}

pub(super) fn sort_by(call: &mut Call<'_, '_>) -> Flow {
    let keys = std::mem::take(&mut call.results);
    sort_with(call, &keys)
}

/// The first of the `items` with the smallest or largest key: no other key is `beyond` it.
pub(super) fn extreme(call: &mut Call<'_, '_>, items: &[Value], keys: &[Value], beyond: Ordering) -> Flow {
    if items.is_empty() {
        return Err(call.runtime.fail(ScriptError::EmptyList { function: call.builtin.name(), span: call.span(0) }));
    }
    let mut best = 0;
    for (place, key) in keys.iter().enumerate().skip(1) {
        if order(call, key, &keys[best])? == beyond {
            best = place;
        }
    }
    Ok(items[best].clone())
}

pub(super) fn min_by(call: &mut Call<'_, '_>) -> Flow {
    let (items, keys) = (call.list(0)?, std::mem::take(&mut call.results));
    extreme(call, items, &keys, Ordering::Less)
}

pub(super) fn max_by(call: &mut Call<'_, '_>) -> Flow {
    let (items, keys) = (call.list(0)?, std::mem::take(&mut call.results));
    extreme(call, items, &keys, Ordering::Greater)
}

/// Groups the indexes of equal keys, in first-seen order.
fn groups(call: &mut Call<'_, '_>, keys: &[Value]) -> Flow<Vec<SmallVec<[usize; 2]>>> {
    let mut groups: Vec<SmallVec<[usize; 2]>> = Vec::new();
    let mut by_hash: HashMap<u64, SmallVec<[usize; 1]>> = HashMap::new();
    'keys: for (place, key) in keys.iter().enumerate() {
        let candidates = by_hash.entry(hash(key, 2)).or_default();
        for &group in candidates.iter() {
            if equal(call, &keys[groups[group][0]], key, Entries::ByContent)? {
                groups[group].push(place);
                continue 'keys;
            }
        }
        candidates.push(groups.len());
        groups.push([place].into_iter().collect());
    }
    Ok(groups)
}

pub(super) fn group_by(call: &mut Call<'_, '_>) -> Flow {
    let (items, keys) = (call.list(0)?, std::mem::take(&mut call.results));
    let record = |places: SmallVec<[usize; 2]>| {
        let members = Value::list(places.iter().map(|&place| items[place].clone()).collect())?;
        Value::record([("key", keys[places[0]].clone()), ("items", members)])
    };
    let groups = groups(call, &keys)?;
    call.within(Value::collect(groups.into_iter().map(record)))
}

pub(super) fn unique(call: &mut Call<'_, '_>) -> Flow {
    let items = call.list(0)?;
    let firsts = groups(call, items)?.iter().map(|places| items[places[0]].clone()).collect();
    call.within(Value::list(firsts))
}
