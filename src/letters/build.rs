//! The evaluator: turns groups into a table, and finds the tiles that disagree.

use std::collections::btree_map::{BTreeMap, Entry};
use std::collections::{HashMap, HashSet};

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::terminated;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

use super::ast::{Document, Group, Tile};
use super::casing::Casing;
use super::error::LetterError;
use super::tiles::{bare, blank_word, tiles};
use super::{BLANK, Language, Table, parse};
use crate::diagnostic::{Limit, Problem, Severity, character_name, join_with};
use crate::syntax::tokens::{is_invisible, points_unit, spaces, whole_number};
use crate::syntax::{Expected, Slice, Span, SyntaxError, whole};

const MOST_POINTS: u64 = 9999;
const LONGEST_BARE_TILE: usize = 3;

/// What a table's text came to.
#[derive(Debug)]
pub(crate) struct Evaluation {
    /// `None` after an error, or if there were no tiles.
    pub(crate) table: Option<Table>,
    pub(crate) problems: Vec<Problem>,
}

/// A row of a grid, by the roles of its cells.
pub(crate) struct TableRow<'a> {
    pub(crate) letters: Slice<'a>,
    pub(crate) points: Slice<'a>,
    pub(crate) count: Option<Slice<'a>>,
    pub(crate) language: Option<Slice<'a>>,
}

/// Reads a table in any of its written forms.
pub(crate) fn read(source: Slice<'_>, language: Option<Language>) -> Evaluation {
    build(source, parse::document(source), language)
}

/// Reads a table from rows that are parts of `source`. Under a header in the plural, `DG` may be two tiles.
pub(crate) fn read_rows(
    source: Slice<'_>,
    rows: &[TableRow<'_>],
    plural: bool,
    language: Option<Language>,
) -> Evaluation {
    let mut document = Document::default();
    let are_groups = plural && rows.iter().map(|row| row.points.text).collect::<HashSet<_>>().len() == rows.len();
    for row in rows {
        let cell = row.letters.text.trim_end_matches(',');
        let mut tiles = match tiles.parse(cell) {
            Ok(("", tiles)) => tiles,
            other => {
                let at = other.map_or(cell, |(rest, _)| rest);
                document.syntax_error(source, SyntaxError { at, expected: Expected::Letter });
                continue;
            }
        };
        let count = row.count.filter(|count| !count.is_empty()).map(|count| (count, whole(whole_number, count.text)));
        if let Some((count, None)) = count {
            document.errors.push(LetterError::Syntax { expected: Expected::TileCount, span: count.span() });
        }
        let is_key = tiles.len() == 1 && !are_groups;
        for tile in &mut tiles {
            tile.is_one |= is_key;
            tile.count = tile.count.or(count.and_then(|(_, count)| count));
        }
        document.groups.push(Group { points: row.points.text, tiles });
    }
    build(source, document, language)
}

fn build(source: Slice<'_>, mut document: Document<'_>, language: Option<Language>) -> Evaluation {
    document.groups.sort_by_key(|group| source.span_of(group.points));
    split_strings(&mut document.groups);
    let all = || document.groups.iter().flat_map(|group| &group.tiles);
    // Only Turkish and its neighbours have a dotted capital.
    let is_dotted = all().any(|tile| !tile.text.is_ascii() && tile.text.nfc().any(|c| c == 'İ'));
    let casing = if is_dotted { Casing::Turkish } else { language.map(Language::casing).unwrap_or_default() };
    let mut errors = std::mem::take(&mut document.errors);
    let mut seen: BTreeMap<String, (u16, Span)> = BTreeMap::new();
    let mut spelled = Vec::new();
    for group in &document.groups {
        let worth = terminated(whole_number, opt((spaces, points_unit)));
        let points = whole(worth, group.points).filter(|&points| points <= MOST_POINTS).map(|points| points as u16);
        let points_span = source.span_of(group.points);
        if points.is_none() {
            errors.push(LetterError::BadPoints { text: group.points.to_owned(), span: points_span });
        }
        if group.tiles.is_empty()
            && source.at(Span::new(points_span.end(), source.span().end())).text.starts_with([':', ' '])
        {
            errors.extend(empty_group(source, points_span));
        }
        let has_capitals = group.tiles.iter().any(|tile| tile.text.starts_with(char::is_uppercase));
        for tile in group.tiles.iter().filter(|tile| tile.count != Some(0)) {
            let span = source.span_of(tile.written);
            if has_capitals && !tile.is_one && matches!(&*tile.text, "etc" | "or" | "ou" | "und" | "og" | "en" | "ve") {
                errors.push(LetterError::Syntax { expected: Expected::LetterNotWord, span });
                continue;
            }
            let Some(name) = tile_name(tile, casing, span, &mut errors) else { continue };
            let Some(points) = points else {
                spelled.push((name, span));
                continue;
            };
            match seen.entry(name) {
                Entry::Vacant(vacant) => {
                    spelled.push((vacant.key().clone(), span));
                    vacant.insert((points, span));
                }
                Entry::Occupied(known) => {
                    let (tile, (earlier, first)) = (known.key().clone(), *known.get());
                    errors.push(match earlier == points {
                        true => LetterError::Repeated { tile, first, span },
                        false => LetterError::Conflict { tile, earlier, points, first, span },
                    });
                }
            }
        }
    }
    errors.extend(foreign_letters(&spelled));
    let mut problems: Vec<_> = errors.into_iter().map(problem).collect();
    let is_sound = !problems.iter().any(Problem::is_error) && !seen.is_empty();
    let table = Table::new(seen.into_iter().map(|(tile, (points, _))| (tile, points)).collect(), casing);
    if is_sound && let Some((language, &(_, span))) = language.zip(spelled.last()) {
        problems.extend(missing_letters(&table, language, span).map(Problem::from));
    }
    let top = document.groups.first().map_or(usize::MAX, |group| source.span_of(group.points).start());
    for &span in &document.prose {
        let severity = if span.start() < top { Severity::Note } else { Severity::Warning };
        problems.push(Problem::from(LetterError::Prose { span }).with_severity(severity));
    }
    problems.sort_by_key(Problem::start);
    Evaluation { table: is_sound.then_some(table), problems }
}

/// The problem with text that must be a table, and has no tiles.
pub(crate) fn no_tiles(span: Span) -> Problem {
    LetterError::Syntax { expected: Expected::Group, span }.into()
}

fn problem(error: LetterError) -> Problem {
    match error {
        LetterError::TooDeep { span } => Limit::Nesting.at(span).into(),
        other => other.into(),
    }
}

/// A line such as `3 points:` has lost its letters. An empty list in brackets is written on purpose.
fn empty_group(source: Slice<'_>, points: Span) -> Option<LetterError> {
    let after = source.at(Span::new(points.end(), source.span().end())).text;
    let brackets =
        after.bytes().take(32).take_while(|&byte| byte != b'\n').any(|byte| matches!(byte, b'[' | b'(' | b'{'));
    (!brackets).then_some(LetterError::Syntax { expected: Expected::LettersAfterPoints, span: points })
}

/// If every group is a single string, each letter of it is a tile.
fn split_strings(groups: &mut [Group<'_>]) {
    let is_blank = |tile: &Tile<'_>| whole(blank_word, &tile.text).is_some();
    let is_string = |group: &Group<'_>| match &group.tiles[..] {
        [only] => (!only.is_one && !only.text.contains('·')) || is_blank(only) || only.text.chars().count() == 1,
        others => others.is_empty(),
    };
    if !groups.iter().all(is_string) {
        return;
    }
    for group in groups {
        let Some(string) = group.tiles.pop_if(|tile| !is_blank(tile) && !tile.is_one) else { continue };
        let starts =
            string.text.char_indices().filter(|&(at, c)| at == 0 || !(is_combining_mark(c) || is_invisible(c)));
        let cuts: Vec<_> = starts.map(|(at, _)| at).chain([string.text.len()]).collect();
        let letter = |cut: &[usize]| Tile {
            written: if string.text == string.written { &string.written[cut[0]..cut[1]] } else { string.written },
            text: string.text[cut[0]..cut[1]].to_owned().into(),
            count: string.count,
            is_one: true,
        };
        group.tiles = cuts.windows(2).map(letter).collect();
    }
}

/// The tile in lower case, or `None` with an error if it is no tile.
fn tile_name(tile: &Tile<'_>, casing: Casing, span: Span, errors: &mut Vec<LetterError>) -> Option<String> {
    let name = casing.lower(&tile.text);
    if matches!(name.as_str(), BLANK | "_" | "*" | " ") || whole(blank_word, &name).is_some() {
        return Some(BLANK.to_owned());
    }
    if whole(bare, &name).is_none() {
        errors.push(LetterError::Syntax { expected: Expected::Letter, span });
        return None;
    }
    if !tile.is_one && name.chars().count() > LONGEST_BARE_TILE {
        errors.push(LetterError::LongTile { text: tile.text.to_string(), span });
        return None;
    }
    if let Some(c) = tile.text.chars().find(|&c| is_invisible(c)) {
        errors.push(LetterError::Invisible { tile: name.clone(), character: character_name(c), span });
    }
    Some(name)
}

/// Letters of another script than most of the table's, which usually look like one of its own.
fn foreign_letters(tiles: &[(String, Span)]) -> Vec<LetterError> {
    let script = |c: char| Some(c.script()).filter(|script| !matches!(script, Script::Common | Script::Inherited));
    let mut votes = HashMap::new();
    for (order, script) in tiles.iter().flat_map(|(tile, _)| tile.chars().filter_map(script)).enumerate() {
        votes.entry(script).or_insert((0, std::cmp::Reverse(order))).0 += 1;
    }
    let Some((main, _)) = votes.into_iter().max_by_key(|&(_, votes)| votes) else { return Vec::new() };
    let foreign = |(tile, span): &(String, Span)| {
        let other = tile.chars().filter_map(script).find(|&script| script != main)?;
        Some(LetterError::Foreign {
            tile: tile.clone(),
            script: other.full_name(),
            main: main.full_name(),
            span: *span,
        })
    };
    tiles.iter().filter_map(foreign).collect()
}

fn missing_letters(table: &Table, language: Language, span: Span) -> Option<LetterError> {
    let full = language.table();
    let missing: Vec<_> =
        full.points.keys().filter(|&tile| tile != BLANK && !table.points.contains_key(tile)).collect();
    (!missing.is_empty()).then(|| LetterError::Missing {
        language: language.code(),
        number: missing.len(),
        tiles: join_with("and", missing),
        span,
    })
}
