//! One layout for every script.
//!
//! The printer walks the tree and the source in step. It copies each token, and chooses only what goes in the [`gap`]
//! before it. A comment stays in its gap, where the grammar has already allowed a line end.

mod brackets;
mod expression;
mod gap;
mod statement;
#[cfg(test)]
mod tests;

use pretty::{Arena, DocAllocator, DocBuilder};
use unicode_width::UnicodeWidthStr;

use super::ast::Script;
use super::parse;
use super::syntax_problem::syntax_problem;
use crate::diagnostic::{Finding, Limit, Source};
use crate::sheet::unify_line_ends;
use crate::syntax::{Slice, Span, with_stack};

const WIDTH: usize = 100;
const INDENT: isize = 2;

type Doc<'a> = DocBuilder<'a, Arena<'a>>;

/// The script in the one style, with `\n` line ends, or else its syntax errors.
pub(crate) fn format(name: &str, script: &str) -> Result<String, Vec<Finding>> {
    Limit::Document.check(script.len()).map_err(|limit| vec![Source::whole_input(name, limit.at(None))])?;
    let source = Source::new(name, unify_line_ends(script), 1);
    let text = Slice::new(source.text());
    let script = parse::script(text);
    if !script.errors.is_empty() {
        return Err(script.errors.iter().map(|&error| source.locate(syntax_problem(text, error))).collect());
    }
    Ok(lay_out(text.text, &script, WIDTH))
}

fn lay_out(source: &str, script: &Script<'_>, width: usize) -> String {
    let arena = Arena::new();
    let mut printer = Printer { arena: &arena, source, comments: &script.comments, position: 0 };
    let doc = printer.script(&script.statements);
    with_stack(|| doc.pretty(width).to_string()).trim_start_matches('\n').to_owned()
}

struct Printer<'a> {
    arena: &'a Arena<'a>,
    source: &'a str,
    comments: &'a [Span],
    /// How much of the source has been printed.
    position: usize,
}

impl<'a> Printer<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.position..]
    }

    /// The keyword, name or punctuation that comes next in the source.
    fn token(&mut self, token: &str) -> Doc<'a> {
        #[cfg(feature = "checks")]
        assert!(self.rest().starts_with(token), "{token} is not at {}", self.rest());
        self.copy_to(self.position + token.len())
    }

    /// The source up to `end`, as it is. Of a text of several lines, only the first has to fit.
    fn copy_to(&mut self, end: usize) -> Doc<'a> {
        let text = &self.source[std::mem::replace(&mut self.position, end)..end];
        match text.split_once('\n') {
            Some((first, _)) => self.counted_as(first.width(), text),
            None => self.arena.text(text),
        }
    }

    /// `text`, taking `width` columns of its line whatever its length.
    fn counted_as(&self, width: usize, text: &'a str) -> Doc<'a> {
        let text = self.arena.alloc(pretty::Doc::BorrowedText(text));
        DocBuilder(self.arena, pretty::Doc::RenderLen(width, text).into())
    }

    fn has_comment_between(&self, start: usize, end: usize) -> bool {
        let next = self.comments.partition_point(|comment| comment.start() < start);
        self.comments.get(next).is_some_and(|comment| comment.start() < end)
    }
}
