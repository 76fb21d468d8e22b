//! Markdown: tables as GitHub Flavored Markdown (GFM) defines them, and the lines between them as text.
//!
//! A line with a `|` in it is a row even where GFM sees no table, because people forget the `|---|` line, or put a
//! blank line inside a table.

use std::iter::Peekable;
use std::rc::Rc;

use pulldown_cmark::{Event, Parser};

use super::decode::{LineReader, is_blank};
use super::piece::Piece;
use crate::sheet::error::Skip;
use crate::sheet::formats::{Shape, Stored, Unit};
use crate::syntax::text::{is_space, trim};
use crate::syntax::{Slice, Span};

/// Reads the rows and the other lines of a Markdown file.
pub(crate) struct Markdown<'r> {
    file: Rc<str>,
    lines: Peekable<LineReader<'r>>,
    /// The shape of the line above, unless that is blank.
    above: Option<Shape>,
    /// Whether rows have bars only between their cells. If so, a leading bar means that the first cell is empty.
    is_unframed: bool,
    /// Whether the last row started with a bar.
    follows_framed_row: bool,
    block: MarkdownBlock,
}

/// The kind of block that the next line is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MarkdownBlock {
    Text,
    /// With the line on which it opens.
    Comment(u64),
    /// Here `<!--` starts no comment.
    Fence,
}

impl<'r> Markdown<'r> {
    pub(crate) fn new(lines: LineReader<'r>) -> Self {
        Self {
            file: lines.file.clone(),
            lines: lines.peekable(),
            above: None,
            is_unframed: false,
            follows_framed_row: false,
            block: MarkdownBlock::Text,
        }
    }

    /// Tracks comments and code fences, and returns whether all of `line` is hidden.
    fn is_commented_out(&mut self, number: u64, line: &str) -> bool {
        let line = unquoted(line);
        let is_fence = line.starts_with("```") || line.starts_with("~~~");
        match self.block {
            MarkdownBlock::Text if is_fence => self.block = MarkdownBlock::Fence,
            MarkdownBlock::Fence if is_fence => self.block = MarkdownBlock::Text,
            MarkdownBlock::Text if line.starts_with("<!--") => self.block = MarkdownBlock::Comment(number),
            _ => {}
        }
        if !matches!(self.block, MarkdownBlock::Comment(_)) {
            return false;
        }
        let Some((_, after)) = line.split_once("-->") else { return true };
        self.block = MarkdownBlock::Text;
        is_blank(after)
    }

    /// The warning for a comment that has hidden the rest of the file.
    fn unclosed_comment(&mut self) -> Option<Piece> {
        let MarkdownBlock::Comment(number) = std::mem::replace(&mut self.block, MarkdownBlock::Text) else {
            return None;
        };
        let opening = Unit::verbatim(Shape::Markup, number, "<!--".to_owned());
        Some(Piece::Remark(opening.locate(Skip::UnclosedComment.at(opening.span()), &[], &self.file)))
    }

    /// Whether `line` is prose despite its bar: it follows rows that start with a bar, does not itself, and has words
    /// or final punctuation.
    fn is_sentence(&self, line: &str) -> bool {
        let has_words = |cell: &str| cell.split(is_space).filter(|word| word.contains(char::is_lowercase)).count() > 1;
        let line = unquoted(line);
        let is_prose = line.ends_with(['.', ':', '!', '?']) || cells(line).all(has_words);
        self.follows_framed_row && !line.starts_with('|') && is_prose
    }

    fn unit(&mut self, number: u64, line: String) -> Unit {
        if self.above == Some(Shape::Header) {
            return Unit::verbatim(Shape::Markup, number, line);
        }
        let is_heading = trim(&line).trim_start_matches('#').starts_with(' ') && !line.contains("# |");
        if !line.contains('|') || is_heading {
            return Unit::verbatim(Shape::Line, number, line);
        }
        // A row of dashes inside a table is a game of misses, and does not make the row above it a header.
        let is_first = matches!(self.above, None | Some(Shape::Line));
        let is_header = is_first && matches!(self.lines.peek(), Some(Ok((_, next))) if is_rule(next));
        if is_first && !is_header && self.is_sentence(&line) {
            return Unit::verbatim(Shape::Line, number, line);
        }
        self.follows_framed_row = unquoted(&line).starts_with('|');
        let mut unit = Unit::new(if is_header { Shape::Header } else { Shape::Row }, number);
        if is_first {
            self.is_unframed = !is_header && !unquoted(&line).starts_with('|');
        }
        for cell in cells(if self.is_unframed { &line } else { unframed(&line) }) {
            unit.push_cell(Stored::Plain, |unit| push_inline(unit, Slice::new(&line).part(cell)));
        }
        unit.shown = line;
        unit
    }
}

impl Iterator for Markdown<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        loop {
            let (number, line) = match self.lines.next() {
                Some(Ok(line)) => line,
                Some(Err(piece)) => return Some(*piece),
                None => return self.unclosed_comment(),
            };
            if is_blank(unquoted(&line)) {
                self.above = None;
                continue;
            }
            if self.is_commented_out(number, &line) {
                return Some(Piece::Unit(Unit::verbatim(Shape::Markup, number, line)));
            }
            let unit = self.unit(number, line);
            self.above = Some(unit.shape);
            if unit.shape != Shape::Row || unit.filled().next().is_some() {
                return Some(Piece::Unit(unit));
            }
        }
    }
}

/// A line without the `>` of the block quotes that it stands in.
fn unquoted(line: &str) -> &str {
    trim(line.trim_start_matches(|c| c == '>' || is_space(c)))
}

/// A row without the bars at its ends.
fn unframed(line: &str) -> &str {
    let inner = unquoted(line);
    let inner = inner.strip_prefix('|').unwrap_or(inner);
    inner.strip_suffix('|').filter(|inner| !inner.ends_with('\\')).unwrap_or(inner)
}

fn cells(row: &str) -> impl Iterator<Item = &str> {
    let mut is_escaped = false;
    row.split(move |c| !std::mem::replace(&mut is_escaped, c == '\\') && c == '|')
}

/// Whether `line` is the line under a table's header, such as `|---|:-:|`.
fn is_rule(line: &str) -> bool {
    let is_dashes = |cell: &str| cell.contains('-') && trim(cell).chars().all(|c| "-:+".contains(c));
    line.contains('|') && cells(unframed(line)).all(is_dashes)
}

/// Adds the text of a cell, without its emphasis, links and escapes.
fn push_inline(unit: &mut Unit, cell: Slice<'_>) {
    let written = cell.trim();
    if !written.text.contains(['*', '_', '`', '\\', '[', '&', '<']) {
        return unit.push_trimmed(cell.text, cell.span());
    }
    // Parse the cell as a heading, because there, as in a cell, `-` does not start a list.
    const OPENING: &str = "# ";
    let heading = format!("{OPENING}{} #", written.text);
    let before = unit.text().span();
    for (event, range) in Parser::new(&heading).into_offset_iter() {
        let place = |offset: usize| offset.saturating_sub(OPENING.len()).min(written.text.len());
        let from = Span::new(place(range.start), place(range.end)).shifted(written.span().start());
        match event {
            Event::InlineHtml(tag) if tag.starts_with("<br") => unit.push_piece(" ", from),
            Event::Text(text) | Event::InlineHtml(text) => unit.push_piece(&text, from),
            Event::Code(code) => match written.at(from).text.find(&*code) {
                Some(start) if !code.contains("\\|") => {
                    unit.push_piece(&code, Span::new(start, start + code.len()).shifted(from.start()));
                }
                _ => unit.push_piece(&code.replace("\\|", "|"), from),
            },
            _ => {}
        }
    }
    if unit.text().span() == before {
        unit.push_piece("", written.span());
    }
}
