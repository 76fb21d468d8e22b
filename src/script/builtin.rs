//! What is known of a built-in function without running it. The code is in [`builtins`](super::builtins).

#[derive(Debug)]
pub(crate) struct Builtin {
    /// `round(x[, places])`
    pub(crate) signature: &'static str,
    pub(crate) summary: &'static str,
    /// An expression, and what it prints.
    pub(crate) example: (&'static str, &'static str),
    pub(super) arity: Arity,
    pub(super) walk: Option<Walk>,
}

/// How the machine calls a built-in's last argument on each item of its first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Walk {
    Values,
    /// Calls it to get a truth value for each item.
    Tests,
    UntilTrue,
    UntilFalse,
    /// Calls it on the value so far and the item. The second argument is the starting value.
    Fold,
}

impl Builtin {
    pub(crate) fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }
}

/// How many arguments a function takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arity {
    pub(super) least: usize,
    pub(super) most: usize,
}

impl Arity {
    pub(super) fn exactly(count: usize) -> Self {
        Self { least: count, most: count }
    }

    /// Derives it from a signature, so that the two cannot disagree.
    /// `[` makes the rest optional, and `...` allows any number.
    pub(super) const fn of(signature: &str) -> Self {
        let (bytes, mut arity, mut at) = (signature.as_bytes(), Self { least: 1, most: 1 }, 0);
        while at < bytes.len() {
            match bytes[at] {
                b',' if bytes[at + 2] == b'.' => arity.most = usize::MAX,
                b',' if bytes[at - 1] == b'[' => arity.most += 1,
                b',' => arity = Self { least: arity.least + 1, most: arity.most + 1 },
                _ => {}
            }
            at += 1;
        }
        arity
    }
}
