//! The evaluator: turns groups into a table, and finds the tiles that disagree.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::btree_map::{BTreeMap, Entry};

use nom::sequence::terminated;
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use super::ast::{Document, Form, Group, Skipped, Tile};
use super::casing::Casing;
use super::error::TableError;
use super::language::Language;
use super::parse::tiles::{bare, unit};
use super::parse::{self, TableRow};
use super::table::{MOST_POINTS, Table};
use super::tile::{BLANK, is_blank, is_capitalised, is_digraph, is_long};
use super::{runs, sections};
use crate::diagnostic::{Limit, Problem, Severity};
use crate::syntax::tokens::{is_invisible, whole_number};
use crate::syntax::{Expected, Slice, Span, SyntaxError, whole};

/// Among capitals, these are words that were left in a list: `D, G, etc.`
const LIST_WORDS: [&str; 7] = ["etc", "or", "ou", "und", "og", "en", "ve"];

/// What a table's text came to.
#[derive(Debug)]
pub(crate) struct Evaluation {
    /// `None` after an error, or if there were no tiles.
    pub(crate) table: Option<Table>,
    /// In the order of the source.
    pub(crate) problems: Vec<Problem>,
}

/// Reads a table in any of its written forms.
pub(crate) fn read(text: Slice<'_>, language: Option<Language>) -> Evaluation {
    evaluate(text, parse::table(text.text), language)
}

/// Reads a table from rows that are parts of `unit`. Under a header in the `plural`, `DG` may be two tiles.
pub(crate) fn read_rows(
    unit: Slice<'_>,
    rows: &[TableRow<'_>],
    plural: bool,
    language: Option<Language>,
) -> Evaluation {
    evaluate(unit, parse::rows(rows, plural), language)
}

/// The problem with text that must be a table, and has no tiles.
pub(crate) fn no_tiles(span: Span) -> Problem {
    TableError::Syntax { expected: Expected::Group, span }.into()
}

impl Language {
    /// Its tiles.
    pub fn table(self) -> Table {
        read(Slice::new(self.tiles()), None).table.unwrap_or_default()
    }
}

fn evaluate<'a>(source: Slice<'a>, mut document: Document<'a>, language: Option<Language>) -> Evaluation {
    runs::split(&mut document.groups);
    if let Some(names) = sections::several_tables(&document) {
        let error = TableError::several_tables(&names, source.span_of(names[1]));
        return Evaluation { table: None, problems: vec![error.into()] };
    }
    let mut evaluator = Evaluator::new(source, casing(&document, language));
    for &error in &document.errors {
        evaluator.report_syntax(error);
    }
    for group in &document.groups {
        evaluator.add_group(group);
    }
    evaluator.report_skipped(&document);
    evaluator.finish(language)
}

/// Only Turkish and its neighbours have a dotted capital.
fn casing(document: &Document<'_>, language: Option<Language>) -> Casing {
    if document.tiles().any(|tile| !tile.text.is_ascii() && tile.text.nfc().any(|c| c == 'İ')) {
        return Casing::Turkish;
    }
    language.map(Language::casing).unwrap_or_default()
}

struct Evaluator<'d, 'a> {
    source: Slice<'a>,
    casing: Casing,
    /// The points of each tile, and where it was first given them.
    points: BTreeMap<String, (u16, Span)>,
    /// Each tile's name with its first spelling, in the order of the source.
    spellings: Vec<(String, &'d Tile<'a>)>,
    problems: Vec<Problem>,
}

impl<'d, 'a> Evaluator<'d, 'a> {
    fn new(source: Slice<'a>, casing: Casing) -> Self {
        Self { source, casing, points: BTreeMap::new(), spellings: Vec::new(), problems: Vec::new() }
    }

    fn add_group(&mut self, group: &'d Group<'a>) {
        let points = whole(terminated(whole_number, unit), group.points);
        let points = points.and_then(|points| u16::try_from(points).ok()).filter(|&points| points <= MOST_POINTS);
        if points.is_none() {
            self.report(TableError::BadPoints {
                text: group.points.to_owned(),
                span: self.source.span_of(group.points),
            });
        }
        let has_capitals = group.tiles.iter().any(|tile| tile.text.starts_with(char::is_uppercase));
        for tile in group.tiles.iter().filter(|tile| tile.count != Some(0)) {
            if has_capitals && tile.form == Form::Loose && LIST_WORDS.contains(&&*tile.text) {
                self.report(TableError::Syntax { expected: Expected::LetterNotWord, span: self.span(tile) });
                continue;
            }
            match (self.name(tile), points) {
                (Ok(name), Some(points)) => self.add_tile(name, tile, points),
                (Ok(name), None) => self.spellings.push((name, tile)),
                (Err(error), _) => self.report(error),
            }
        }
    }

    /// The tile in lower case.
    fn name(&self, tile: &Tile<'a>) -> Result<String, TableError> {
        let name = self.casing.lower(&tile.text);
        if is_blank(&name) {
            Ok(BLANK.to_owned())
        } else if whole(bare, &name).is_none() {
            Err(TableError::Syntax { expected: Expected::Letter, span: self.span(tile) })
        } else if tile.form == Form::Loose && is_long(&name) {
            Err(TableError::LongTile { text: tile.text.to_string(), span: self.span(tile) })
        } else {
            Ok(name)
        }
    }

    fn add_tile(&mut self, name: String, tile: &'d Tile<'a>, points: u16) {
        let span = self.span(tile);
        match self.points.entry(name) {
            Entry::Vacant(vacant) => {
                self.spellings.push((vacant.key().clone(), tile));
                vacant.insert((points, span));
            }
            Entry::Occupied(known) => {
                let tile = known.key().clone();
                let (earlier, first) = *known.get();
                if earlier == points {
                    self.report(TableError::Repeated { tile, first, span });
                } else {
                    self.report(TableError::Conflict { tile, earlier, points, first, span });
                }
            }
        }
    }

    fn finish(mut self, language: Option<Language>) -> Evaluation {
        self.problems.extend(self.foreign_letters());
        self.problems.extend(self.invisible_characters());
        let mut table = None;
        // After an error, tiles may be missing for that reason alone.
        if !self.points.is_empty() && !self.problems.iter().any(Problem::is_error) {
            let points = std::mem::take(&mut self.points).into_iter().map(|(tile, (points, _))| (tile, points));
            let table = table.insert(Table::new(points.collect(), self.casing));
            self.problems.extend(self.ambiguous_tiles(table));
            self.problems.extend(language.and_then(|language| self.missing_letters(table, language)));
        }
        self.problems.sort_by_key(Problem::start);
        Evaluation { table, problems: self.problems }
    }

    /// Letters of another script than most of the table's, which usually look like one of its own.
    fn foreign_letters(&self) -> Vec<Problem> {
        let Some(main) = main_script(self.spellings.iter().flat_map(|(name, _)| scripts(name))) else {
            return Vec::new();
        };
        let foreign = |(name, tile): &(String, &Tile<'a>)| {
            let script = scripts(name).find(|&script| script != main)?;
            Some(TableError::Foreign { tile: name.clone(), script, main, span: self.span(tile) }.into())
        };
        self.spellings.iter().filter_map(foreign).collect()
    }

    fn invisible_characters(&self) -> Vec<Problem> {
        let invisible = |(name, tile): &(String, &Tile<'a>)| {
            let character = tile.text.chars().find(|&c| is_invisible(c))?;
            Some(TableError::Invisible { tile: name.clone(), character, span: self.span(tile) }.into())
        };
        self.spellings.iter().filter_map(invisible).collect()
    }

    /// Tiles of several letters that may as well be a run, a word, or two tiles that lost their comma.
    fn ambiguous_tiles(&self, table: &Table) -> Vec<Problem> {
        let ambiguous = |(name, tile): &(String, &Tile<'a>)| {
            if tile.form == Form::Single || name == BLANK || is_digraph(name) {
                return None;
            }
            let may_be_word = is_long(name) || is_capitalised(&tile.text);
            let is_ambiguous = may_be_word || !table.has_each_letter_of(name);
            is_ambiguous.then(|| TableError::Ambiguous { text: tile.text.to_string(), span: self.span(tile) }.into())
        };
        self.spellings.iter().filter_map(ambiguous).collect()
    }

    fn missing_letters(&self, table: &Table, language: Language) -> Option<Problem> {
        let is_missing = |tile: &String| tile != BLANK && !table.points.contains_key(tile);
        let tiles: Vec<_> = language.table().points.into_keys().filter(is_missing).collect();
        let span = self.span(self.spellings.last()?.1);
        (!tiles.is_empty()).then(|| TableError::Missing { language: language.code(), tiles, span }.into())
    }

    /// Prose above the first group is a title, and only worth a note.
    fn report_skipped(&mut self, document: &Document<'a>) {
        let top = document.groups.first().map_or(usize::MAX, |group| self.source.span_of(group.points).start());
        for &skipped in &document.skipped {
            match skipped {
                Skipped::Misshapen(line) => self.report(TableError::Misshapen { span: self.source.span_of(line) }),
                Skipped::Prose { first, lines } => {
                    let span = self.source.span_of(first);
                    let severity = if span.start() < top { Severity::Note } else { Severity::Warning };
                    self.problems.push(Problem::from(TableError::Prose { lines, span }).with_severity(severity));
                }
            }
        }
    }

    fn report_syntax(&mut self, error: SyntaxError<'a>) {
        let span = error.span(self.source);
        match error.expected {
            Expected::LessNesting => self.report(Limit::Nesting.at(span)),
            expected => self.report(TableError::Syntax { expected, span }),
        }
    }

    fn report(&mut self, error: impl Into<Problem>) {
        self.problems.push(error.into());
    }

    fn span(&self, tile: &Tile<'a>) -> Span {
        self.source.span_of(tile.written)
    }
}

fn scripts(tile: &str) -> impl Iterator<Item = Script> {
    tile.chars().map(|c| c.script()).filter(|script| !matches!(script, Script::Common | Script::Inherited))
}

/// The most frequent, and of equals the first.
fn main_script(scripts: impl Iterator<Item = Script>) -> Option<Script> {
    let mut votes = HashMap::new();
    for (order, script) in scripts.enumerate() {
        let (count, _first) = votes.entry(script).or_insert((0, Reverse(order)));
        *count += 1;
    }
    votes.into_iter().max_by_key(|&(_, votes)| votes).map(|(script, _)| script)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_set_is_clean_and_has_its_published_number_of_tiles() {
        let totals = [100, 102, 100, 102, 100, 100, 100, 102, 120, 100, 104, 105, 100];
        for (language, total) in Language::ALL.into_iter().zip(totals) {
            let evaluation = read(Slice::new(language.tiles()), Some(language));
            assert!(evaluation.problems.is_empty(), "{}: {evaluation:?}", language.code());
            let counted: u64 = parse::table(language.tiles()).tiles().filter_map(|tile| tile.count).sum();
            assert_eq!(counted, total, "{}", language.code());
        }
    }

    /// Reads rows of a language, letters and points.
    fn read_grid(text: &str, plural: bool) -> Evaluation {
        let unit = Slice::new(text);
        let row = |line| {
            let cells: Vec<_> = str::split(line, ',').map(|cell| unit.part(cell)).collect();
            TableRow { language: Some(cells[0]), letters: cells[1], points: cells[2], count: None }
        };
        read_rows(unit, &text.lines().map(row).collect::<Vec<_>>(), plural, None)
    }

    #[test]
    fn a_column_of_several_languages_is_one_finding() {
        let Evaluation { table, problems } = read_grid("en,A,1\nno,A,2\nEN,B,3\n,C,3\nfr,É,x", false);
        let messages: Vec<_> = problems.iter().map(|problem| problem.message.as_str()).collect();
        assert_eq!((table, &messages[..]), (None, &["there are 3 tables here: `en`, `no` and `fr`"][..]));
        assert_eq!(read_grid("en,A,1\n,B,3\nen,C,3", false).table.unwrap().iter().len(), 3);
    }

    #[test]
    fn a_cell_is_a_run_under_a_plural_or_beside_a_long_one() {
        let table = |text, plural| read_grid(text, plural).table.unwrap().to_string();
        assert_eq!(table(",CH,5", false), r#"{"ch": 5}"#);
        assert_eq!(table(",CH,5", true), r#"{"c": 5, "h": 5}"#);
        assert_eq!(table(",AEIO,1\n,DG,2", false), r#"{"a": 1, "d": 2, "e": 1, "g": 2, "i": 1, "o": 1}"#);
    }
}
