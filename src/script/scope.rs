//! Which slot each name stands for, at the point that the resolver has reached.

use std::collections::HashMap;

use super::code::Slot;

/// The names that outlast one script or REPL entry.
pub(super) type Globals = HashMap<String, Binding>;

#[derive(Clone, Debug)]
pub(super) struct Binding {
    pub(super) slot: Slot,
    /// The signature and the number of parameters, if it is known to be a function.
    pub(super) function: Option<(String, usize)>,
    /// How many functions enclose it.
    level: usize,
}

impl Binding {
    pub(super) fn global(index: usize) -> Self {
        Self { slot: Slot::Global(index), function: None, level: 0 }
    }
}

/// A function that is being resolved.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) locals: usize,
    pub(super) captures: Vec<Slot>,
    captured: HashMap<Slot, usize>,
}

pub(super) struct Scope<'a> {
    earlier: &'a Globals,
    pub(super) global_count: usize,
    /// Each name's bindings, innermost last.
    bindings: HashMap<&'a str, Vec<Binding>>,
    /// The names in the order bound, to unbind them when a block ends.
    order: Vec<&'a str>,
    /// The script itself, and the functions open in it.
    frames: Vec<Frame>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(earlier: &'a Globals, global_count: usize) -> Self {
        Self { earlier, global_count, bindings: HashMap::new(), order: Vec::new(), frames: vec![Frame::default()] }
    }

    pub(super) fn new_slot(&mut self, is_global: bool) -> Slot {
        let level = self.frames.len() - 1;
        let count = if is_global { &mut self.global_count } else { &mut self.frames[level].locals };
        *count += 1;
        if is_global { Slot::Global(*count - 1) } else { Slot::Local(*count - 1) }
    }

    pub(super) fn bind(&mut self, name: &'a str, slot: Slot, function: Option<(String, usize)>) {
        self.bindings.entry(name).or_default().push(Binding { slot, function, level: self.frames.len() - 1 });
        self.order.push(name);
    }

    /// The binding of `name`, with its slot as the innermost function reaches it.
    pub(super) fn find(&mut self, name: &str) -> Option<Binding> {
        let mut binding =
            self.bindings.get(name).and_then(|all| all.last()).or_else(|| self.earlier.get(name))?.clone();
        if !matches!(binding.slot, Slot::Global(_)) {
            for Frame { captures, captured, .. } in &mut self.frames[binding.level + 1..] {
                let index = *captured.entry(binding.slot).or_insert(captures.len());
                if index == captures.len() {
                    captures.push(binding.slot);
                }
                binding.slot = Slot::Captured(index);
            }
        }
        Some(binding)
    }

    /// The names in reach, latest first.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.order.iter().rev().copied().chain(self.earlier.keys().map(String::as_str))
    }

    /// A mark to [`leave`](Self::leave) to.
    pub(super) fn mark(&self) -> usize {
        self.order.len()
    }

    pub(super) fn leave(&mut self, mark: usize) {
        for name in self.order.drain(mark..) {
            self.bindings.get_mut(name).and_then(Vec::pop);
        }
    }

    pub(super) fn open_function(&mut self) {
        self.frames.push(Frame::default());
    }

    pub(super) fn close_function(&mut self) -> Frame {
        self.frames.pop().unwrap_or_default()
    }

    /// What the script bound at its top, in order.
    pub(super) fn definitions(&mut self) -> Vec<(String, Binding)> {
        let latest = |name: &&'a str| Some(((*name).to_owned(), self.bindings.get_mut(name)?.pop()?));
        let mut definitions: Vec<_> = self.order.iter().rev().filter_map(latest).collect();
        definitions.reverse();
        definitions
    }
}
