//! A table that goes line by line. After a bad line, reading goes on at the next.

use std::collections::HashSet;

use super::line::wrapped;
use super::shape::{Line, classify, split_comment, words};
use crate::letters::ast::{Document, Group, Order, SectionKind, Skipped};
use crate::letters::language::named_by;
use crate::letters::tile::is_in_capitals;
use crate::syntax::tokens::skip_spaces;
use crate::syntax::{Expected, SyntaxError};

/// `<lines> ::= ( <line> | <run> | <wrapped> | <prose> )*`
pub(super) fn lines(text: &str) -> Document<'_> {
    let lines: Vec<_> = text.split('\n').filter_map(WrittenLine::new).collect();
    let mut reader = Reader::new(&lines);
    for line in lines {
        reader.add(line);
    }
    reader.finish()
}

struct WrittenLine<'a> {
    indent: usize,
    text: &'a str,
    comment: &'a str,
    line: Line<'a>,
}

impl<'a> WrittenLine<'a> {
    fn new(whole_line: &'a str) -> Option<Self> {
        let (text, comment) = split_comment(whole_line);
        let indent = whole_line.len() - skip_spaces(whole_line).len();
        match classify(text) {
            Line::Empty if comment.is_empty() => None,
            line => Some(Self { indent, text, comment, line }),
        }
    }
}

#[derive(Default)]
struct Reader<'a> {
    document: Document<'a>,
    /// The letters of the lines that are certainly groups.
    listed: HashSet<char>,
    /// The letters of the lines that may be runs.
    in_runs: HashSet<char>,
    /// Whether any certain group puts its points first.
    has_points_first: bool,
    previous: Previous,
    /// The prose or comment that names the next group's section.
    heading: Option<(&'a str, SectionKind)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Previous {
    Group {
        indent: usize,
    },
    Prose,
    #[default]
    Other,
}

impl<'a> Reader<'a> {
    fn new(lines: &[WrittenLine<'a>]) -> Self {
        let mut reader = Self::default();
        for written in lines {
            match &written.line {
                Line::Groups(groups) => {
                    reader.listed.extend(groups.iter().flat_map(letters));
                    reader.has_points_first |= groups.iter().any(|group| group.order != Order::LettersFirst);
                }
                Line::Run(run) => reader.in_runs.extend(letters(run)),
                _ => {}
            }
        }
        reader
    }

    fn add(&mut self, written: WrittenLine<'a>) {
        let WrittenLine { indent, text, comment, line } = written;
        if self.carry_on_group(indent, text) {
            return;
        }
        match line {
            Line::Empty => self.add_heading(comment),
            Line::Groups(groups) => self.add_groups(indent, text, groups),
            Line::Run(run) => self.add_run(indent, text, run),
            Line::Broken(error) => {
                self.document.errors.push(error);
                self.previous = Previous::Other;
            }
            Line::MisshapenSentence | Line::Misshapen => self.add_misshapen(text),
            Line::Prose if self.starts_as_run(text) => self.add_misshapen(text),
            Line::Prose => self.add_prose(text),
        }
    }

    /// Letters alone carry on a group that they are indented under, or that has none on its own line.
    fn carry_on_group(&mut self, indent: usize, text: &'a str) -> bool {
        if let Previous::Group { indent: group_indent } = self.previous
            && let Some(group) = self.document.groups.last_mut()
            && (indent > group_indent || group.order == Order::PointsAbove)
            && let Ok((_, more)) = wrapped(text)
        {
            group.tiles.extend(more);
            return true;
        }
        false
    }

    fn add_groups(&mut self, indent: usize, text: &'a str, groups: Vec<Group<'a>>) {
        match self.heading.take() {
            Some((name, kind)) => self.document.start_section(name, kind),
            None if self.document.sections.is_empty() => self.document.start_section(text, SectionKind::Other),
            None => {}
        }
        self.document.groups.extend(groups);
        self.previous = Previous::Group { indent };
    }

    /// `AEIOT 1` is a group where the other lines go the same way round, and leave its letters to it.
    fn add_run(&mut self, indent: usize, text: &'a str, run: Group<'a>) {
        let length = letters(&run).count();
        let new_letters = letters(&run).filter(|letter| !self.listed.contains(letter)).collect::<HashSet<_>>();
        let repeats_a_letter = letters(&run).collect::<HashSet<_>>().len() < length;
        let has_capitals = run.tiles.iter().all(|string| is_in_capitals(&string.text));
        let may_be_word = !has_capitals || repeats_a_letter || 2 * new_letters.len() < length;
        if self.has_points_first && may_be_word {
            self.add_prose(text);
        } else if self.has_points_first || may_be_word {
            self.add_misshapen(text);
        } else {
            self.add_groups(indent, text, vec![run]);
        }
    }

    /// Among runs, a first word in capitals whose letters the table lacks starts no title.
    fn starts_as_run(&self, text: &str) -> bool {
        let word = words(text).next().unwrap_or_default();
        let is_lacking = |c: char| !self.listed.contains(&c) && !self.in_runs.contains(&c);
        !self.in_runs.is_empty() && is_in_capitals(word) && word.chars().flat_map(char::to_lowercase).all(is_lacking)
    }

    fn add_misshapen(&mut self, text: &'a str) {
        self.document.skipped.push(Skipped::Misshapen(text));
        self.previous = Previous::Other;
    }

    fn add_prose(&mut self, text: &'a str) {
        match self.document.skipped.last_mut() {
            Some(Skipped::Prose { lines, .. }) if self.previous == Previous::Prose => *lines += 1,
            _ => self.document.skipped.push(Skipped::Prose { first: text, lines: 1 }),
        }
        self.previous = Previous::Prose;
        self.add_heading(text);
    }

    /// Of several lines above a group, the last that names a language counts, or else the last.
    fn add_heading(&mut self, text: &'a str) {
        if named_by(text).is_some() {
            self.heading = Some((text, SectionKind::Language));
        } else if !matches!(self.heading, Some((_, SectionKind::Language))) {
            self.heading = Some((text, SectionKind::Other));
        }
    }

    /// A line such as `3 points:` that no letters followed has lost them. An empty list is written on purpose.
    fn finish(mut self) -> Document<'a> {
        for group in &self.document.groups {
            if group.order == Order::PointsAbove && group.tiles.is_empty() {
                self.document.errors.push(SyntaxError { at: group.points, expected: Expected::LettersAfterPoints });
            }
        }
        self.document
    }
}

fn letters(group: &Group<'_>) -> impl Iterator<Item = char> {
    group.tiles.iter().flat_map(|tile| tile.text.chars()).flat_map(char::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_alone_carry_on_the_group_above() {
        for text in ["1: A,\n   E, I", "1:\n  - A\n  # more\n  - E\n  - I", "1:\n- A\n- E\n- I"] {
            let document = lines(text);
            assert_eq!((document.groups.len(), document.tiles().count(), document.errors.len()), (1, 3, 0), "{text}");
        }
        assert_eq!(lines("1: A\nE, I").errors, [SyntaxError { at: "E, I", expected: Expected::Group }]);
        assert_eq!(lines("1:\n2: []").errors, [SyntaxError { at: "1", expected: Expected::LettersAfterPoints }]);
    }

    #[test]
    fn a_run_of_prose_is_one_thing_skipped() {
        let skipped = lines("Our tiles\n\nas agreed\n1: A\nand then\nb: three\nthe end").skipped;
        let prose = |first, lines| Skipped::Prose { first, lines };
        assert_eq!(
            skipped,
            [prose("Our tiles", 2), prose("and then", 1), Skipped::Misshapen("b: three"), prose("the end", 1)]
        );
    }

    #[test]
    fn the_other_lines_tell_a_run_from_a_title() {
        assert_eq!(lines("AEIOT 1\nLN 2").groups.len(), 2);
        assert_eq!(lines("TABLE 2\n1: A, E, L, T").skipped, [Skipped::Prose { first: "TABLE 2", lines: 1 }]);
        assert_eq!(lines("TABLE 2\nA, E, L, T: 1").skipped, [Skipped::Misshapen("TABLE 2")]);
        assert_eq!(lines("AEIOT\nBCMP 3").skipped, [Skipped::Misshapen("AEIOT")]);
        assert_eq!(lines("TILES\nAEIOT 1").skipped, [Skipped::Prose { first: "TILES", lines: 1 }]);
        assert_eq!(lines("AEIOT 1\n2: L, N").skipped, [Skipped::Misshapen("AEIOT 1")]);
    }
}
