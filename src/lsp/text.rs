//! A document's text, and the three ways to name a place in it.
//!
//! Spans count bytes, and findings count code points from 1; both leave out a byte-order mark, and see `\n` for every
//! line end. The protocol counts UTF-16 units from 0, in the text as the editor has it.

use std::iter::once;

use gen_lsp_types::{Position, Range};

use crate::diagnostic::Label;
use crate::sheet::unify_line_ends;
use crate::syntax::Span;

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Characters between two checkpoints, so that a document on one long line is as fast as any other.
const STRIDE: usize = 64;

pub(super) struct EditorText {
    /// The byte-order mark, or nothing.
    mark: &'static str,
    body: String,
    line_end: &'static str,
    /// Never empty.
    checkpoints: Vec<Checkpoint>,
}

#[derive(Clone, Copy)]
struct Checkpoint {
    offset: usize,
    column: u32,
    position: Position,
}

impl Checkpoint {
    fn after(self, character: char) -> Self {
        let offset = self.offset + character.len_utf8();
        let Position { line, character: units } = self.position;
        if character == '\n' {
            return Self { offset, column: 1, position: Position::new(line + 1, 0) };
        }
        Self { offset, column: self.column + 1, position: Position::new(line, units + character.len_utf16() as u32) }
    }

    /// This place, and each later one in `body`.
    fn onwards(self, body: &str) -> impl Iterator<Item = Self> {
        let later = body[self.offset..].chars().scan(self, |place, character| {
            *place = place.after(character);
            Some(*place)
        });
        once(self).chain(later)
    }
}

impl EditorText {
    pub(super) fn new(written: &str) -> Self {
        let mark = if written.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let body = unify_line_ends(&written[mark.len()..]).into_owned();
        let line_end =
            if written.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" };
        let start = Checkpoint { offset: 0, column: 1, position: Position::new(0, u32::from(!mark.is_empty())) };
        let checkpoints = start.onwards(&body).step_by(STRIDE).collect();
        Self { mark, body, line_end, checkpoints }
    }

    /// The text with `new` in place of `range`.
    pub(super) fn edited(&self, range: Range, new: &str) -> Self {
        let mut written = self.marked();
        let offset = |at| if at == Position::new(0, 0) { 0 } else { self.mark.len() + self.offset(at) };
        let start = offset(range.start);
        written.replace_range(start..offset(range.end).max(start), new);
        Self::new(&self.with_own_line_ends(&written))
    }

    /// What spans point into.
    pub(super) fn body(&self) -> &str {
        &self.body
    }

    /// The body after its byte-order mark, as a file would have it.
    pub(super) fn marked(&self) -> String {
        [self.mark, &self.body].concat()
    }

    pub(super) fn with_own_line_ends(&self, text: &str) -> String {
        unify_line_ends(text).replace('\n', self.line_end)
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        self.last_place(|place| place.position <= position).offset
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        self.last_place(|place| place.offset <= offset).position
    }

    /// The end of a line, counted from 0.
    pub(super) fn end_of_line(&self, line: u32) -> Position {
        self.last_place(|place| place.position.line <= line).position
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    pub(super) fn span_of(&self, label: &Label) -> Span {
        let offset =
            |at| self.last_place(|place| (u64::from(place.position.line) + 1, place.column.into()) <= at).offset;
        Span::new(offset(label.start()), offset(label.end()))
    }

    /// The last place that is within reach, or else the first place.
    fn last_place(&self, is_within_reach: impl Fn(&Checkpoint) -> bool) -> Checkpoint {
        let near = self.checkpoints[self.checkpoints.partition_point(&is_within_reach).saturating_sub(1)];
        near.onwards(&self.body).take_while(is_within_reach).last().unwrap_or(near)
    }
}

/// Whether a cursor at `offset` is in `span`, or at either end of it.
pub(super) fn touches(span: Span, offset: usize) -> bool {
    (span.start()..=span.end()).contains(&offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_offset_has_the_position_that_utf_16_gives() {
        let body = format!("{0}\n\n{0}", "aé🎳€".repeat(STRIDE));
        let text = EditorText::new(&format!("{BYTE_ORDER_MARK}{}", body.replace('\n', "\r\n")));
        for offset in (0..=body.len()).filter(|&offset| body.is_char_boundary(offset)) {
            let before = format!("{BYTE_ORDER_MARK}{}", &body[..offset]);
            let units = before.rsplit('\n').next().unwrap().encode_utf16().count();
            let position = Position::new(before.matches('\n').count() as u32, units as u32);
            assert_eq!((text.position(offset), text.offset(position)), (position, offset));
        }
    }

    #[test]
    fn a_position_that_is_nowhere_stands_for_the_place_before_it() {
        let text = EditorText::new("a🎳\rbc");
        let offsets =
            [(0, 2), (0, 99), (1, u32::MAX), (u32::MAX, 0)].map(|(line, at)| text.offset(Position::new(line, at)));
        assert_eq!(offsets, [1, 5, 8, 8]);
    }
}
