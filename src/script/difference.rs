//! Where two lists, records or tables first differ, since a long one is only shown in brief.

use std::collections::HashMap;
use std::fmt::{self, Display};

use super::compare::Comparer;
use super::parse::is_name;
use super::show::brief;
use super::value::Value;
use crate::diagnostic::quote;

#[derive(Debug)]
pub(super) struct Difference {
    /// `[2].name`
    path: String,
    /// A short form of the value on each side, unless that side has nothing there.
    sides: [Option<String>; 2],
}

impl Difference {
    /// `None` unless both are lists, or both have keys, and they differ.
    pub(super) fn between(left: &Value, right: &Value) -> Option<Self> {
        let mut comparer = Comparer::default();
        let mut path = String::new();
        let mut sides = [Some(left.clone()), Some(right.clone())];
        while let [Some(left), Some(right)] = &sides
            && let Some((step, inner)) = first_unequal(left, right, &mut comparer)
        {
            path.push_str(&step);
            sides = inner;
        }
        (!path.is_empty()).then(|| Self { path, sides: sides.map(|side| side.as_ref().map(brief)) })
    }
}

/// The first step into two values at which they differ, and what each has there.
fn first_unequal(left: &Value, right: &Value, comparer: &mut Comparer) -> Option<(String, [Option<Value>; 2])> {
    // Once the limit on comparing is reached, values count as equal.
    let mut differ = |sides: [Option<&Value>; 2]| match sides {
        [Some(left), Some(right)] => comparer.equal(left, right).is_ok_and(|is_equal| !is_equal),
        _ => true,
    };
    if let (Value::List(left), Value::List(right)) = (left, right) {
        let at = |index| [left.get(index), right.get(index)];
        let index = (0..left.len().max(right.len())).find(|&index| differ(at(index)))?;
        return Some((format!("[{index}]"), at(index).map(Option::<&Value>::cloned)));
    }
    let (left, right) = (left.pairs()?, right.pairs()?);
    let by_key: [HashMap<_, _>; 2] =
        [&left, &right].map(|pairs| pairs.iter().map(|(key, value)| (*key, value)).collect());
    let at = |key| [0, 1].map(|side| by_key[side].get(key).copied());
    let (key, _) = left.iter().chain(&right).find(|(key, _)| differ(at(key)))?;
    let step = if is_name(key) { format!(".{key}") } else { format!("[{key:?}]") };
    Some((step, at(key).map(Option::<&Value>::cloned)))
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, right] = self.sides.each_ref().map(|side| side.as_deref().unwrap_or("nothing"));
        write!(f, "they first differ at {}: {left} on the left, and {right} on the right", quote(&self.path))
    }
}
