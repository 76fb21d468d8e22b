//! Which slot each name stands for, at the point that the resolver has reached.

use std::collections::HashMap;

use crate::syntax::{Slice, Span};

/// Where a name's value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum NameSlot {
    Global(usize),
    Local(usize),
    Captured(usize),
    /// The running function, by its own name. Capturing it would make a cycle.
    Own,
}

/// The names that a league reads from its script of house rules.
pub(super) const HOUSE_RULES: [&str; 12] = [
    "handicap",
    "blind",
    "vacancy",
    "establish",
    "game_points",
    "series_points",
    "bowler_game_points",
    "bowler_series_points",
    "lineup",
    "bye",
    "min_games",
    "title",
];

/// The names that outlast one script or REPL entry.
pub(super) type Globals = HashMap<String, Binding>;

#[derive(Clone, Debug)]
pub(super) struct Binding {
    pub(super) slot: NameSlot,
    pub(super) known_value: KnownValue,
    /// Where its name is declared, unless that is in an earlier script.
    pub(super) declared: Option<Span>,
    /// How many functions enclose it.
    level: usize,
}

/// What is known of a name's value before the script runs.
#[derive(Clone, Debug)]
pub(super) enum KnownValue {
    Function {
        signature: String,
        parameters: usize,
    },
    /// Clearly not a function.
    Data,
    Unknown,
}

impl Binding {
    pub(super) fn global(index: usize) -> Self {
        Self { slot: NameSlot::Global(index), known_value: KnownValue::Unknown, declared: None, level: 0 }
    }
}

/// A function that is being resolved.
#[derive(Default)]
pub(super) struct FunctionScope {
    pub(super) locals: usize,
    pub(super) captures: Vec<NameSlot>,
    captured: HashMap<NameSlot, usize>,
}

pub(super) struct Scope<'a> {
    earlier: &'a Globals,
    pub(super) global_count: usize,
    /// Each name's bindings, innermost last.
    bindings: HashMap<&'a str, Vec<Binding>>,
    /// The names in the order bound, to unbind them when a block ends.
    order: Vec<&'a str>,
    /// The script itself, and the functions open in it.
    frames: Vec<FunctionScope>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(earlier: &'a Globals, global_count: usize) -> Self {
        Self {
            earlier,
            global_count,
            bindings: HashMap::new(),
            order: Vec::new(),
            frames: vec![FunctionScope::default()],
        }
    }

    pub(super) fn new_slot(&mut self, is_global: bool) -> NameSlot {
        let level = self.frames.len() - 1;
        let count = if is_global { &mut self.global_count } else { &mut self.frames[level].locals };
        *count += 1;
        if is_global { NameSlot::Global(*count - 1) } else { NameSlot::Local(*count - 1) }
    }

    pub(super) fn bind(&mut self, name: Slice<'a>, slot: NameSlot, known_value: KnownValue) {
        let binding = Binding { slot, known_value, declared: Some(name.span()), level: self.frames.len() - 1 };
        self.bindings.entry(name.text).or_default().push(binding);
        self.order.push(name.text);
    }

    pub(super) fn peek(&self, name: &str) -> Option<&Binding> {
        self.bindings.get(name).and_then(|all| all.last()).or_else(|| self.earlier.get(name))
    }

    /// The slot by which the innermost function reaches `name`. The functions on the way capture it.
    pub(super) fn reach(&mut self, name: &str) -> Option<NameSlot> {
        let &Binding { mut slot, level, .. } = self.peek(name)?;
        if !matches!(slot, NameSlot::Global(_)) {
            for FunctionScope { captures, captured, .. } in &mut self.frames[level + 1..] {
                let index = *captured.entry(slot).or_insert(captures.len());
                if index == captures.len() {
                    captures.push(slot);
                }
                slot = NameSlot::Captured(index);
            }
        }
        Some(slot)
    }

    /// The names in scope, latest first.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.order.iter().rev().copied().chain(self.earlier.keys().map(String::as_str))
    }

    /// The current position, which [`leave`](Self::leave) can return to.
    pub(super) fn mark(&self) -> usize {
        self.order.len()
    }

    pub(super) fn leave(&mut self, mark: usize) {
        for name in self.order.drain(mark..) {
            self.bindings.get_mut(name).and_then(Vec::pop);
        }
    }

    pub(super) fn open_function(&mut self) {
        self.frames.push(FunctionScope::default());
    }

    pub(super) fn close_function(&mut self) -> FunctionScope {
        self.frames.pop().unwrap_or_default()
    }

    /// What the script bound at its top, in order.
    pub(super) fn definitions(&mut self) -> Vec<(String, Binding)> {
        let latest = |name: &&'a str| {
            Some(((*name).to_owned(), Binding { declared: None, ..self.bindings.get_mut(name)?.pop()? }))
        };
        let mut definitions: Vec<_> = self.order.iter().rev().filter_map(latest).collect();
        definitions.reverse();
        definitions
    }
}
