//! What is between two tokens: comments and blank lines, which are kept, and spaces, `,` and `;`, which are not.

use pretty::DocAllocator;

use super::{Doc, Printer};
use crate::syntax::text::{is_space, skip_spaces};

#[derive(Clone, Copy, PartialEq)]
enum GapLine<'a> {
    Blank,
    Comment(&'a str),
}

#[derive(Default)]
pub(super) struct Gap<'a> {
    /// The comment on the line of the token before.
    trailing: Option<&'a str>,
    lines: Vec<GapLine<'a>>,
}

impl Gap<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.trailing.is_none() && self.lines.is_empty()
    }

    pub(super) fn without_first_blank(mut self) -> Self {
        if self.lines.first() == Some(&GapLine::Blank) {
            self.lines.remove(0);
        }
        self
    }

    pub(super) fn without_last_blank(mut self) -> Self {
        self.lines.pop_if(|line| *line == GapLine::Blank);
        self
    }
}

impl<'a> Printer<'a> {
    /// Takes the source up to the next token.
    pub(super) fn gap(&mut self) -> Gap<'a> {
        let mut gap = Gap::default();
        let mut follows_token = self.position > 0;
        loop {
            let line = self.rest();
            let mut rest = line.trim_start_matches(|c| is_space(c) || c == ',' || c == ';');
            if rest.starts_with('#') {
                let (comment, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
                if follows_token {
                    gap.trailing = Some(comment.trim_end());
                } else {
                    gap.lines.push(GapLine::Comment(comment.trim_end()));
                }
                rest = after;
            } else if !follows_token && skip_spaces(line).starts_with('\n') && gap.lines.last() != Some(&GapLine::Blank)
            {
                gap.lines.push(GapLine::Blank);
            }
            self.position = self.source.len() - rest.len();
            if !rest.starts_with('\n') {
                return gap;
            }
            self.position += 1;
            follows_token = false;
        }
    }

    /// Like [`gap`](Self::gap), but without blank lines at its ends, for use in the middle of a statement.
    pub(super) fn tight_gap(&mut self) -> Gap<'a> {
        self.gap().without_first_blank().without_last_blank()
    }

    /// Takes the next gap, and prints `usual` for it unless it has comments.
    pub(super) fn gap_or(&mut self, usual: &'static str) -> Doc<'a> {
        let gap = self.tight_gap();
        self.kept_or(&gap, self.arena.text(usual))
    }

    /// What is kept of `gap` and a line end after it, or else `usual`.
    pub(super) fn kept_or(&self, gap: &Gap<'a>, usual: Doc<'a>) -> Doc<'a> {
        if gap.is_empty() { usual } else { self.kept(gap) + self.arena.hardline() }
    }

    /// What is kept of `gap`; a line end must follow. It takes no columns, so a long comment breaks no code.
    pub(super) fn kept(&self, gap: &Gap<'a>) -> Doc<'a> {
        let trailing = gap.trailing.map(|comment| self.counted_as(0, " ") + self.counted_as(0, comment));
        let lines = gap.lines.iter().map(|line| match line {
            // A hard line would be indented.
            GapLine::Blank => self.counted_as(0, "\n"),
            GapLine::Comment(comment) => self.arena.hardline() + self.counted_as(0, comment),
        });
        self.arena.concat(trailing.into_iter().chain(lines))
    }
}
