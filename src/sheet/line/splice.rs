//! Joins parts of a unit into one line, so that an entry spread over cells or lines can use the ordinary grammar.

use super::judged::Judged;
use crate::syntax::{Slice, Span};

/// The joined text, and where each part came from.
#[derive(Default)]
pub(crate) struct Splice {
    text: String,
    /// Where each part starts in the text, and where it stands in the unit.
    parts: Vec<(usize, Span)>,
}

impl Splice {
    /// Adds `link`, which is not in the unit, and then `part`.
    pub(crate) fn push(&mut self, link: &str, part: Slice<'_>) -> Span {
        self.text.push_str(link);
        let start = self.text.len();
        self.parts.push((start, part.span()));
        self.text.push_str(part.text);
        Span::new(start, self.text.len())
    }

    pub(crate) fn push_link(&mut self, link: &str) {
        self.text.push_str(link);
    }

    pub(crate) fn text(&self) -> Slice<'_> {
        Slice::new(&self.text)
    }

    /// Converts the spans in `judged` from the joined text to their places in the unit.
    pub(crate) fn restore(&self, judged: &mut Judged) {
        judged.text = None;
        let notes = judged.problems.iter_mut().flat_map(|problem| problem.labels.iter_mut().chain(&mut problem.fix));
        let own = [&mut judged.span, &mut judged.claim, &mut judged.label].into_iter().flatten();
        for span in notes.map(|note| &mut note.span).chain(own) {
            *span = self.origin(span.start()).to(self.origin(span.end()));
        }
    }

    /// The place in the unit of an offset in the text. An offset within a link maps to the end of the part before it.
    fn origin(&self, offset: usize) -> Span {
        let (start, part) = self.parts[self.parts.partition_point(|&(start, _)| start <= offset).saturating_sub(1)];
        let origin = part.start() + offset.saturating_sub(start).min(part.len());
        Span::new(origin, origin)
    }
}
