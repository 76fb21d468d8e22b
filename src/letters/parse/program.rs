//! A table that is a literal in a program, or in a page about one.

use std::collections::HashSet;

use nom::Offset;

use super::brackets::{BracketName, OpenBracket, ScanResult, path, scan};
use super::mapping::{add_literal, own_groups, starts_literal};
use super::shape::{TableLine, classify, split_comment};
use super::tiles::usual_points;
use crate::letters::ast::{Order, SectionScope, Skipped, TableText, TileForm, TileGroup};
use crate::letters::tile::{is_blank, is_one_letter, letters_of};
use crate::letters::vocabulary::{Measure, TileField};
use crate::syntax::data::{self, DataNode};
use crate::syntax::text::{skip_gaps, skip_spaces, trim};
use crate::syntax::{Expected, SyntaxError, whole};

/// The depth of a list of records that each hold a list of letters.
/// Deeper brackets may hold tables, but are not tables.
const DEEPEST_TABLE: usize = 3;
/// Fewer keys of one letter may be anything, as `{x: 1, y: 2}` is.
const FEWEST_TILES: usize = 5;
/// Fewer letters in strings may be words that happen to share none.
const FEWEST_IN_RUNS: usize = 12;

/// What lines of code start with, and lines of a sheet do not.
const OPENERS: [&str; 15] = [
    "<?php",
    "#!/",
    "import ",
    "from ",
    "export ",
    "require",
    "module",
    "def ",
    "function ",
    "class ",
    "const ",
    "let ",
    "var ",
    "return ",
    "use ",
];

/// Whether several lines start as code does.
pub(crate) fn is_code(text: &str) -> bool {
    let is_statement = |line: &&str| OPENERS.iter().any(|opener| skip_spaces(line).starts_with(opener));
    text.lines().filter(is_statement).nth(1).is_some()
}

/// Brackets that hold letters and numbers.
struct Literal<'a> {
    node: DataNode<'a>,
    errors: Vec<SyntaxError<'a>>,
    scope: SectionScope<'a>,
    tiles: usize,
    evidence: Evidence,
}

/// What shows a literal to be a table.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    None,
    /// Its name or its keys mention letters, points or counts, or it has lists of letters.
    Words,
    /// It has too many tiles to be anything else, or is named after a language.
    Plain,
}

/// How much evidence a literal needs in order to be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strictness {
    /// The text starts with a mapping, so it is meant as one.
    AnyLiteral,
    TablesOnly,
}

/// The tables among the literals of `text`. `None` if it has none, or if its other lines hold a larger one.
pub(super) fn literals(text: &str, search: Strictness) -> Option<TableText<'_>> {
    if !text.contains(['{', '[', '(']) {
        return None;
    }
    let mut found: Vec<Literal<'_>> = Vec::new();
    let mut lines = Vec::new();
    scan(text, |next| match next {
        ScanResult::Line(line) => lines.push(line),
        ScanResult::Brackets { text: brackets, open } => {
            if let Some(literal) = Literal::new(text, brackets, open) {
                let is_before = |part: &str| text.offset(part) < text.offset(brackets);
                let first_inner = found.partition_point(|inner| is_before(inner.node.text));
                // The body of a class looks like a damaged table, if it holds little more than a table.
                if !literal.errors.is_empty()
                    && found[first_inner..].iter().any(|inner| 2 * inner.tiles > literal.tiles)
                {
                    return;
                }
                found.truncate(first_inner);
                lines.truncate(lines.partition_point(|line| is_before(&line[line.len()..])));
                found.push(literal);
            }
        }
    });
    let tables = likeliest(found, search);
    let largest = tables.iter().map(|table| table.tiles).max()?;
    let table_lines: Vec<_> = lines.into_iter().filter_map(table_line).collect();
    if table_lines.iter().map(|(_, tiles)| tiles).sum::<usize>() > largest {
        return None;
    }
    let mut document = TableText::default();
    document.skipped.extend(table_lines.into_iter().map(|(line, _)| Skipped::Misshapen(line)));
    for Literal { node, errors, scope, .. } in tables {
        let start = scope.heading.unwrap_or(node.opening());
        document.start_section(scope, start);
        document.skipped.push(Skipped::ProgramAround(start));
        document.errors.extend(errors);
        document.errors.extend(pair_left_outside(&text[text.offset(node.text) + node.text.len()..]));
        add_literal(&mut document, node, scope);
    }
    Some(document)
}

/// If another literal has a whole alphabet, `point = {x: 1, y: 2}` is not a table, whatever its name says.
fn likeliest(mut found: Vec<Literal<'_>>, search: Strictness) -> Vec<Literal<'_>> {
    let largest = found.iter().filter(|literal| literal.evidence != Evidence::None).map(|literal| literal.tiles).max();
    found.retain(|literal| match (literal.evidence, largest) {
        (Evidence::Plain, _) => true,
        (_, None) => search == Strictness::AnyLiteral,
        (Evidence::Words, Some(largest)) => 2 * literal.tiles >= largest,
        (Evidence::None, Some(largest)) => search == Strictness::AnyLiteral && literal.tiles >= largest,
    });
    found
}

impl<'a> Literal<'a> {
    fn new(program: &'a str, brackets: &'a str, open: &[OpenBracket<'a>]) -> Option<Self> {
        if open.last()?.depth > DEEPEST_TABLE || !starts_literal(brackets) {
            return None;
        }
        let (_, (node, errors)) = data::lenient_value(brackets).ok()?;
        let (mut groups, others) = own_groups(node);
        let members = groups.len() + others + errors.len();
        groups.retain(|(group, _)| whole(usual_points, group.points).is_some());
        let has_keys = groups.iter().any(|&(_, stated)| stated.is_some());
        let groups: Vec<_> = groups.into_iter().map(|(group, _)| group).collect();
        if 2 * groups.len() < members || groups.iter().all(|group| group.points == "0") {
            return None;
        }
        let tiles = count_tiles(&groups)?;
        let scope = scope(program, path(open));
        let has_lists = groups.iter().flat_map(|group| &group.tiles).any(|tile| tile.form == TileForm::Element);
        // `{a: 0, b: 1, c: 2}` numbers the alphabet.
        let is_numbering = groups.iter().map(|group| group.points).collect::<HashSet<_>>().len() == tiles;
        let is_named = scope.named.is_some() || scope.heading.and_then(TileField::named_by).is_some();
        let is_large = tiles >= FEWEST_TILES && (!is_numbering || scope.named.is_some());
        let evidence = if is_large || scope.language.is_some() {
            Evidence::Plain
        } else if is_named || has_keys || has_lists {
            Evidence::Words
        } else {
            Evidence::None
        };
        Some(Self { node, errors, scope, tiles, evidence })
    }
}

/// How many tiles some groups have, if most are single letters, or if they are runs that hardly repeat a letter.
fn count_tiles(groups: &[TileGroup<'_>]) -> Option<usize> {
    let strings = || groups.iter().flat_map(|group| &group.tiles).map(|tile| &*tile.text);
    let is_letter = |text: &&str| is_one_letter(text) && text.starts_with(char::is_alphabetic);
    let letters = || strings().filter(|text| !is_blank(text)).flat_map(letters_of);
    let distinct = letters().filter(is_letter).collect::<HashSet<_>>().len();
    if 2 * strings().filter(is_letter).count() > strings().filter(|text| !is_blank(text)).count() {
        Some(strings().count())
    } else {
        (distinct >= FEWEST_IN_RUNS && 10 * distinct >= 9 * letters().count()).then_some(distinct)
    }
}

fn scope<'a>(program: &'a str, path: &[OpenBracket<'a>]) -> SectionScope<'a> {
    let mut names =
        path.iter().filter_map(|open| open.name).map(|(BracketName::Variable(name) | BracketName::Key(name))| name);
    let outermost = SectionScope::of_literal(program.offset(path[0].from), names.next());
    names.fold(outermost, SectionScope::under_key)
}

/// A line outside the literals that clearly belongs to a table, with the number of its tiles. `n = 1` does not.
fn table_line(line: &str) -> Option<(&str, usize)> {
    let (text, _) = split_comment(line);
    let TableLine::Groups(groups) = classify(text) else { return None };
    let tiles = groups.iter().map(|group| group.tiles.len()).sum();
    let is_plain = groups[0].order == Order::PointsFirst || tiles > groups.len() || text.starts_with('|');
    (is_plain || Measure::named_by(text) == Some(Measure::Points)).then_some((text, tiles))
}

/// A tile and its points just after a literal, which a stray bracket has closed too early.
fn pair_left_outside(after: &str) -> Option<SyntaxError<'_>> {
    let at = skip_gaps(skip_spaces(after).strip_prefix(',')?);
    let (rest, key) = data::value(at).ok().filter(|(_, key)| key.is_scalar())?;
    let is_key = is_one_letter(trim(key.written())) || whole(usual_points, key.written()).is_some();
    let value = ["=>", ":"].into_iter().find_map(|link| skip_spaces(rest).strip_prefix(link))?;
    (is_key && !skip_spaces(value).starts_with('{')).then_some(SyntaxError { at, expected: Expected::EndOfTable })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(program: &str) -> Vec<&str> {
        let Some(document) = literals(program, Strictness::TablesOnly) else { return Vec::new() };
        document.filled_sections().filter_map(|(section, _)| document.sections[section].scope.heading).collect()
    }

    #[test]
    fn a_table_is_told_by_its_size_or_by_its_words() {
        for program in [
            "t = {a: 1, b: 3, c: 3, d: 2, e: 1}",
            "t = {1: 'aeioulnrst', 2: 'dg', 5: 'k', 8: 'jx'}",
            "t = {1: ['A']}",
            "t = [{letter: 'a', score: 1}]",
            "point = {x: 1, y: 2}; game = {size: 15, t: {a: 1, b: 3, c: 3, d: 2, e: 1}, play() {}}",
        ] {
            assert_eq!(names(program), ["t"], "{program}");
        }
    }

    #[test]
    fn other_literals_are_passed_over() {
        for program in [
            "at = {x: 1, y: 2}",
            "index = {a: 0, b: 1, c: 2, d: 3, e: 4}",
            "scores = {A: 150, B: 162}",
            "BONUS_VALUES = {DL: 2, TL: 3, DW: 2, TW: 3}",
            "values = {1: 'one', 2: 'two', 3: 'three', 4: 'four', 5: 'five', 6: 'six'}",
            "1 point: A, E, I\nIt becomes points = {a: 1, e: 1} and so on",
        ] {
            assert_eq!(names(program), [""; 0], "{program}");
        }
    }
}
