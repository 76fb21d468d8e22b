//! The fuzzer's bytes as a row of choices, one byte each. When they run out, every choice is the first.

pub(crate) struct Choices<'a>(pub(crate) &'a [u8]);

impl Choices<'_> {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        usize::from(self.0.split_off_first().copied().unwrap_or(0)) % bound.max(1)
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    /// One of some texts with `~` between them.
    pub(crate) fn among(&mut self, texts: &'static str) -> &'static str {
        texts.split('~').nth(self.below(texts.split('~').count())).unwrap_or_default()
    }
}
