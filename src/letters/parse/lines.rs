//! A table that is written line by line. After a bad line, reading continues with the next.

use std::collections::{HashMap, HashSet};

use super::line::{foreign_group, tally, wrapped};
use super::page;
use super::shape::{TableLine, WrittenLine, words};
use crate::letters::ast::{Order, SectionScope, Skipped, TableText, TileGroup};
use crate::letters::language::named_by;
use crate::letters::tile::is_in_capitals;
use crate::letters::vocabulary::Measure;
use crate::syntax::{Expected, SyntaxError};

/// `<lines> ::= <any-line> { "␤" <any-line> }`
pub(super) fn lines(text: &str) -> TableText<'_> {
    let mut lines: Vec<_> = text.split('\n').filter_map(WrittenLine::new).collect();
    read_foreign_groups(&mut lines);
    read_tallies(&mut lines);
    let is_page = page::is_page(&lines);
    if is_page {
        page::skip_non_table_blocks(&mut lines);
    }
    let mut reader = TableLineReader { is_page, ..TableLineReader::new(&lines) };
    for line in lines {
        reader.add(line);
    }
    reader.finish()
}

/// An unknown word after a number means "points" if most groups have one. Otherwise it is a mistake.
fn read_foreign_groups(lines: &mut [WrittenLine<'_>]) {
    let is_read = |written: &WrittenLine<'_>| matches!(written.line, TableLine::Groups(_) | TableLine::Counts(_));
    let read = lines.iter().filter(|written| is_read(written)).count();
    let others = lines.iter_mut().filter(|written| !is_read(written));
    let foreign: Vec<_> = others.filter_map(|written| Some((foreign_group(written.text).ok()?.1, written))).collect();
    if foreign.len() > read {
        for (group, written) in foreign {
            written.line = TableLine::Groups(vec![group]);
        }
    }
}

/// Under a heading that mentions counts, and below some points, `A ×9, B ×2` is a line of groups.
fn read_tallies(lines: &mut [WrittenLine<'_>]) {
    let mut has_points = false;
    let mut is_under_counts = false;
    for written in lines {
        match written.line {
            TableLine::Groups(_) if !is_under_counts || Measure::named_by(written.text).is_some() => {
                has_points = true;
                is_under_counts = false;
            }
            _ if is_under_counts && let Ok((_, groups)) = tally(written.text) => {
                written.line = TableLine::Groups(groups)
            }
            TableLine::Prose | TableLine::Empty => {
                let heading = if written.text.is_empty() { written.comment } else { written.text };
                is_under_counts = has_points && Measure::named_by(heading) == Some(Measure::Count);
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct TableLineReader<'a> {
    document: TableText<'a>,
    /// The letters of the lines that are certainly groups.
    listed: HashSet<char>,
    /// The letters of the lines that may be runs, each with the number of those that have it.
    in_runs: HashMap<char, usize>,
    runs: usize,
    styles: LineStyles,
    is_page: bool,
    previous: PreviousLine,
    /// What the headings so far say of the next group.
    scope: SectionScope<'a>,
    /// The heading that starts a section, once something follows it.
    heading: Option<&'a str>,
}

/// The styles of writing that some line of the table uses.
#[derive(Default)]
struct LineStyles {
    puts_points_first: bool,
    puts_letters_first: bool,
    parts_letters: bool,
    has_capitals: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum PreviousLine {
    Group {
        indent: usize,
    },
    Prose,
    #[default]
    Other,
}

impl<'a> TableLineReader<'a> {
    fn new(lines: &[WrittenLine<'a>]) -> Self {
        let mut reader = Self::default();
        for written in lines {
            match &written.line {
                TableLine::Groups(groups) => {
                    reader.listed.extend(groups.iter().flat_map(letters));
                    groups.iter().for_each(|group| reader.styles.add(group));
                }
                TableLine::Run(run) => {
                    reader.runs += 1;
                    reader.styles.has_capitals |= is_in_capitals(&run.tiles[0].text);
                    for letter in letters(run).collect::<HashSet<_>>() {
                        *reader.in_runs.entry(letter).or_default() += 1;
                    }
                }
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
            TableLine::Empty => self.add_heading(comment),
            TableLine::Groups(groups) => self.add_groups(indent, text, groups),
            TableLine::Counts(group) => self.add_stated(indent, text, vec![group], Some(Measure::Count)),
            TableLine::Run(run) if run.order == Order::LettersFirst => self.add_run(indent, text, run),
            TableLine::Run(run) => self.add_run_after_points(indent, text, run),
            TableLine::Broken(error) => {
                self.start_section();
                self.document.errors.push(error);
                self.previous = PreviousLine::Other;
            }
            TableLine::MisshapenSentence | TableLine::Misshapen => self.add_misshapen(text),
            TableLine::Prose if self.starts_as_run(text) => self.add_misshapen(text),
            TableLine::Prose => self.add_prose(text),
        }
    }

    /// A line with only letters continues the group above,
    /// if it is indented under it or that group's line has no letters.
    fn carry_on_group(&mut self, indent: usize, text: &'a str) -> bool {
        if let PreviousLine::Group { indent: group_indent } = self.previous
            && let Some(group) = self.document.groups.last_mut()
            && (indent > group_indent || group.order == Order::PointsAbove)
            && let Ok((_, more)) = wrapped(text)
        {
            group.tiles.extend(more);
            return true;
        }
        false
    }

    fn add_groups(&mut self, indent: usize, text: &'a str, groups: Vec<TileGroup<'a>>) {
        let has_counts = groups.iter().flat_map(|group| &group.tiles).any(|tile| tile.count.is_some());
        let states_points = has_counts || Measure::named_by(text) == Some(Measure::Points);
        self.add_stated(indent, text, groups, states_points.then_some(Measure::Points));
    }

    /// Adds the groups of a line, which may say what its numbers are. Counts and points never share a section.
    fn add_stated(&mut self, indent: usize, text: &'a str, groups: Vec<TileGroup<'a>>, stated: Option<Measure>) {
        self.start_section();
        let are_counts = |stated| stated == Some(Measure::Count);
        let first_group = self.document.groups.len();
        match self.document.sections.last_mut() {
            Some(last) if last.first_group == first_group || are_counts(last.scope.stated) == are_counts(stated) => {
                last.scope.stated = last.scope.stated.or(stated);
            }
            _ => self.document.start_section(SectionScope { stated, ..self.scope }, text),
        }
        self.document.groups.extend(groups);
        self.previous = PreviousLine::Group { indent };
    }

    /// Starts the section of the last heading, if it has none yet. The prose just above is part of it.
    fn start_section(&mut self) {
        let Some(heading) = self.heading.take() else { return };
        let is_understood = self.scope.named == Some(Measure::Count) || self.scope.language == Some(heading);
        let mut above = self.document.skipped.pop_if(|_| self.previous == PreviousLine::Prose);
        if let Some(Skipped::Prose { first, lines: 1 }) = above.filter(|_| is_understood) {
            above = Some(Skipped::Aside { first, lines: 1 });
        }
        self.document.start_section(self.scope, heading);
        self.document.skipped.extend(above);
    }

    /// `1 AEIOT` is a group if no line separates its letters or puts them first,
    /// and most of its letters are in no other line.
    fn add_run_after_points(&mut self, indent: usize, text: &'a str, run: TileGroup<'a>) {
        let is_own = |letter: &char| !self.listed.contains(letter) && self.in_runs[letter] == 1;
        let has_own_letters = 2 * letters(&run).filter(is_own).collect::<HashSet<_>>().len() >= letters(&run).count();
        let has_capitals = run.tiles.iter().all(|string| is_in_capitals(&string.text));
        let has_usual_case = has_capitals || (self.runs > 1 && !self.styles.has_capitals);
        if !has_usual_case {
            self.add_prose(text);
        } else if has_own_letters && !self.styles.parts_letters && !self.styles.puts_letters_first {
            self.add_groups(indent, text, vec![run]);
        } else {
            self.add_misshapen(text);
        }
    }

    /// `AEIOT 1` is a group if the other lines also put their letters first, and do not list these letters.
    fn add_run(&mut self, indent: usize, text: &'a str, run: TileGroup<'a>) {
        let length = letters(&run).count();
        let new_letters = letters(&run).filter(|letter| !self.listed.contains(letter)).collect::<HashSet<_>>();
        let repeats_a_letter = letters(&run).collect::<HashSet<_>>().len() < length;
        let has_capitals = run.tiles.iter().all(|string| is_in_capitals(&string.text));
        let may_be_word = !has_capitals || repeats_a_letter || 2 * new_letters.len() < length;
        if self.styles.puts_points_first && may_be_word {
            self.add_prose(text);
        } else if self.styles.puts_points_first || may_be_word {
            self.add_misshapen(text);
        } else {
            self.add_groups(indent, text, vec![run]);
        }
    }

    /// In a table of runs, a line is not a title if its first word is in capitals and has letters that the table lacks.
    fn starts_as_run(&self, text: &str) -> bool {
        let word = words(text).next().unwrap_or_default();
        let is_lacking = |c: char| !self.listed.contains(&c) && !self.in_runs.contains_key(&c);
        !self.in_runs.is_empty() && is_in_capitals(word) && word.chars().flat_map(char::to_lowercase).all(is_lacking)
    }

    fn add_misshapen(&mut self, text: &'a str) {
        self.start_section();
        self.document.skipped.push(Skipped::Misshapen(text));
        self.previous = PreviousLine::Other;
    }

    /// On a page, prose is expected anywhere. But a number just below a group may have been meant for the table.
    fn add_prose(&mut self, text: &'a str) {
        let may_go_on =
            matches!(self.previous, PreviousLine::Group { .. }) && text.contains(|c: char| c.is_ascii_digit());
        match self.document.skipped.last_mut() {
            Some(Skipped::Prose { lines, .. } | Skipped::Aside { lines, .. })
                if self.previous == PreviousLine::Prose =>
            {
                *lines += 1;
            }
            _ if self.is_page && !may_go_on => self.document.skipped.push(Skipped::Aside { first: text, lines: 1 }),
            _ => self.document.skipped.push(Skipped::Prose { first: text, lines: 1 }),
        }
        self.previous = PreviousLine::Prose;
        self.add_heading(text);
    }

    /// A language applies until the next is named. Of several lines above a group, the last is its heading.
    fn add_heading(&mut self, text: &'a str) {
        let above = self.heading.filter(|&above| self.scope.language == Some(above));
        self.scope.heading = Some(text);
        if named_by(text).is_some() {
            self.scope.language = Some(text);
            self.scope.named = Measure::named_by(text).or(self.heading.and(self.scope.named));
            self.heading = Some(text);
        } else {
            self.scope.named = Measure::named_by(text);
            self.heading = above.or(Some(text));
        }
    }

    /// A line such as `3 points:` with no letters after it is a mistake. An empty list is written on purpose.
    fn finish(mut self) -> TableText<'a> {
        for group in &self.document.groups {
            if group.order == Order::PointsAbove && group.tiles.is_empty() {
                self.document.errors.push(SyntaxError { at: group.points, expected: Expected::LettersAfterPoints });
            }
        }
        self.document
    }
}

impl LineStyles {
    fn add(&mut self, group: &TileGroup<'_>) {
        self.puts_points_first |= group.order != Order::LettersFirst;
        self.puts_letters_first |= group.order == Order::LettersFirst;
        self.parts_letters |= group.tiles.len() > 1;
        self.has_capitals |= group.tiles.iter().any(|tile| is_in_capitals(&tile.text));
    }
}

fn letters(group: &TileGroup<'_>) -> impl Iterator<Item = char> {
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
        assert_eq!(lines("26 LETTERS\n1 AEIOULNRST\n2 DG").skipped, [Skipped::Misshapen("26 LETTERS")]);
        assert_eq!(lines("2 players\n1 AEIOU").skipped, [Skipped::Prose { first: "2 players", lines: 1 }]);
    }
}
