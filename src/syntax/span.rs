use std::ops::Range;

use nom::Offset;

use super::text::trim;

/// A byte range in one unit of source: a line, a document or a row. The limits keep a unit far below 4 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub(crate) fn start(self) -> usize {
        self.start as usize
    }

    pub(crate) fn end(self) -> usize {
        self.end as usize
    }

    pub(crate) fn len(self) -> usize {
        self.range().len()
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// The smallest span that covers both.
    pub(crate) fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub(crate) fn shifted(self, by: usize) -> Self {
        Self::new(self.start() + by, self.end() + by)
    }
}

impl From<Span> for miette::SourceSpan {
    fn from(span: Span) -> Self {
        span.range().into()
    }
}

/// Part of a unit of source, with its offset there.
///
/// Parsers run on plain `&str`, which is several times faster than an input type that tracks its position.
/// What they return is still part of the slice, so [`Slice::span_of`] recovers the position afterwards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slice<'a> {
    pub(crate) text: &'a str,
    offset: usize,
}

impl<'a> Slice<'a> {
    /// A whole unit.
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    pub(crate) fn span(self) -> Span {
        Span::new(self.offset, self.offset + self.text.len())
    }

    /// The span of `part`, which must be borrowed from this slice.
    pub(crate) fn span_of(self, part: &'a str) -> Span {
        self.part(part).span()
    }

    /// Like [`Self::span_of`], but `None` if `part` is not borrowed from this slice.
    pub(crate) fn find(self, part: &str) -> Option<Span> {
        let start = part.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        (start + part.len() <= self.text.len()).then(|| Span::new(start, start + part.len()).shifted(self.offset))
    }

    /// What a parser consumed, given its input and what it left.
    pub(crate) fn between(self, input: &'a str, rest: &'a str) -> Span {
        Span::new(self.offset + self.text.offset(input), self.offset + self.text.offset(rest))
    }

    /// `part`, which must be borrowed from this slice, with its own offset.
    pub(crate) fn part(self, part: &'a str) -> Self {
        Self { text: part, offset: self.offset + self.text.offset(part) }
    }

    /// The part under a span that lies in this slice.
    pub(crate) fn at(self, span: Span) -> Self {
        self.part(&self.text[span.start() - self.offset..span.end() - self.offset])
    }

    pub(crate) fn trim(self) -> Self {
        self.part(trim(self.text))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// The text before and after the `width` bytes at `index`, both trimmed.
    pub(crate) fn around(self, index: usize, width: usize) -> (Self, Self) {
        (self.part(&self.text[..index]).trim(), self.part(&self.text[index + width..]).trim())
    }

    /// The inside of the first pair of `brackets` that encloses the whole slice, or else the slice.
    pub(crate) fn unwrap_from(self, brackets: &[(char, char)]) -> Self {
        if self.text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) { self } else { self.inside(brackets) }
    }

    fn inside(self, brackets: &[(char, char)]) -> Self {
        let inside = |&(open, close): &(char, char)| {
            self.text.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains([open, close]))
        };
        brackets.iter().find_map(inside).map_or(self, |inner| self.part(inner).trim())
    }
}
