//! The evaluator: turns groups into a table, and finds the tiles that disagree.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::btree_map::{BTreeMap, Entry};

use nom::sequence::terminated;
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use super::ast::{Skipped, TableText, Tile, TileForm, TileGroup};
use super::casing::Casing;
use super::choice::{ChosenTable, choose};
use super::error::TableError;
use super::language::Language;
use super::parse::tiles::{bare, tile_count, unit};
use super::parse::{self, TileGrid};
use super::table::{MOST_POINTS, Table};
use super::tile::{BLANK, is_blank, is_capitalised, is_digraph, is_long};
use crate::diagnostic::{Limit, Problem, Severity};
use crate::syntax::text::is_invisible;
use crate::syntax::tokens::whole_number;
use crate::syntax::{Expected, Slice, Span, SyntaxError, whole};

/// Among capitals, these are words that were left in a list: `D, G, etc.`
const LIST_WORDS: [&str; 7] = ["etc", "or", "ou", "und", "og", "en", "ve"];

/// The result of reading a table's text.
#[derive(Clone, Debug, Default)]
pub(crate) struct TableEvaluation {
    /// `None` after an error, or if there were no tiles.
    pub(crate) table: Option<Table>,
    /// In the order of the source.
    pub(crate) problems: Vec<Problem>,
}

impl TableEvaluation {
    /// False if there were no tiles at all, and so no table and no error.
    pub(crate) fn is_table(&self) -> bool {
        self.table.is_some() || self.problems.iter().any(Problem::is_error)
    }
}

/// The user's choices for reading a table.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TableRequest<'a> {
    pub(crate) language: Option<Language>,
    /// Which table is meant, where there are several.
    pub(crate) name: Option<&'a str>,
    /// Whether all are meant if none is named.
    pub(crate) takes_all: bool,
}

/// Reads a table in any of its written forms.
pub(crate) fn read(text: Slice<'_>, request: TableRequest<'_>) -> TableEvaluation {
    evaluate(text, parse::table(text.text), request)
}

/// Like [`read`], for a file that may hold several tables.
pub(crate) fn read_all(text: Slice<'_>, request: TableRequest<'_>) -> Vec<TableEvaluation> {
    evaluate_all(text, parse::table(text.text), request)
}

/// Reads tables from grids whose cells are parts of `text`.
pub(crate) fn read_grids<'a>(
    text: Slice<'a>,
    grids: &[TileGrid<'a>],
    request: TableRequest<'_>,
) -> Vec<TableEvaluation> {
    evaluate_all(text, parse::grids(grids), request)
}

/// The problem with text that must be a table, and has no tiles.
pub(crate) fn no_tiles(span: Span) -> Problem {
    TableError::Syntax { expected: Expected::Group, span }.into()
}

impl Language {
    /// Its tiles.
    pub fn table(self) -> Table {
        read(Slice::new(self.tiles()), TableRequest::default()).table.unwrap_or_default()
    }
}

/// Evaluates a table's syntax tree.
pub(crate) fn evaluate<'a>(source: Slice<'a>, document: TableText<'a>, request: TableRequest<'_>) -> TableEvaluation {
    evaluate_all(source, document, TableRequest { takes_all: false, ..request }).pop().unwrap_or_default()
}

fn evaluate_all<'a>(source: Slice<'a>, document: TableText<'a>, request: TableRequest<'_>) -> Vec<TableEvaluation> {
    match choose(source, document, request.name, request.takes_all) {
        Ok(tables) => tables.into_iter().map(|table| evaluate_one(source, table, request.language)).collect(),
        Err(error) => vec![TableEvaluation { table: None, problems: vec![error.into()] }],
    }
}

fn evaluate_one<'a>(source: Slice<'a>, mut chosen: ChosenTable<'a>, language: Option<Language>) -> TableEvaluation {
    let mut evaluator = Evaluator::new(source, casing(&chosen.points, language));
    evaluator.problems.extend(chosen.doubts.drain(..).map(Problem::from));
    for &error in &chosen.errors {
        evaluator.report_syntax(error);
    }
    for group in &chosen.points {
        evaluator.add_group(group, OnRepeat::Warn);
    }
    for group in &chosen.restated {
        evaluator.add_group(group, OnRepeat::Allow);
    }
    for group in &chosen.counts {
        evaluator.add_counts(group);
    }
    evaluator.report_skipped(&chosen);
    evaluator.finish(language)
}

/// Only Turkish and its neighbours have a dotted capital.
fn casing(groups: &[TileGroup<'_>], language: Option<Language>) -> Casing {
    let mut tiles = groups.iter().flat_map(|group| &group.tiles);
    if tiles.any(|tile| !tile.text.is_ascii() && tile.text.nfc().any(|c| c == 'İ')) {
        return Casing::Turkish;
    }
    language.map(Language::casing).unwrap_or_default()
}

/// How to treat a tile that is given the same points again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnRepeat {
    Warn,
    Allow,
}

struct Evaluator<'d, 'a> {
    source: Slice<'a>,
    casing: Casing,
    /// The points of each tile, and where it was first given them.
    points: BTreeMap<String, (u16, Span)>,
    /// The count of each tile, and where it was first given.
    counts: BTreeMap<String, (u64, Span)>,
    /// Each tile's name with its first spelling, in the order of the source.
    spellings: Vec<(String, &'d Tile<'a>)>,
    problems: Vec<Problem>,
    /// Problems about tiles with a count and no points. They are kept apart, since an error may explain them.
    only_counted: Vec<Problem>,
}

impl<'d, 'a> Evaluator<'d, 'a> {
    fn new(source: Slice<'a>, casing: Casing) -> Self {
        Self {
            source,
            casing,
            points: BTreeMap::new(),
            counts: BTreeMap::new(),
            spellings: Vec::new(),
            problems: Vec::new(),
            only_counted: Vec::new(),
        }
    }

    fn add_group(&mut self, group: &'d TileGroup<'a>, repeats: OnRepeat) {
        let points = whole(terminated(whole_number, unit), group.worth());
        let points = points.and_then(|points| u16::try_from(points).ok()).filter(|&points| points <= MOST_POINTS);
        if points.is_none() {
            self.report(TableError::BadPoints {
                text: group.points.to_owned(),
                span: self.source.span_of(group.points),
            });
        }
        let has_capitals = group.tiles.iter().any(|tile| tile.text.starts_with(char::is_uppercase));
        let mut has_blank = false;
        for tile in group.tiles.iter().filter(|tile| tile.count != Some(0)) {
            if has_capitals && tile.form == TileForm::Loose && LIST_WORDS.contains(&&*tile.text) {
                self.report(TableError::Syntax { expected: Expected::LetterNotWord, span: self.span(tile) });
                continue;
            }
            let name = if tile.text.is_empty() && points == Some(0) { Ok(BLANK.to_owned()) } else { self.name(tile) };
            match (name, points) {
                (Ok(name), Some(points)) => {
                    // `Joker/Blanko` is one tile by two names.
                    let is_synonym = name == BLANK && std::mem::replace(&mut has_blank, true);
                    if let Some(count) = tile.count {
                        self.add_count(&name, tile, count);
                    }
                    self.add_tile(name, tile, points, if is_synonym { OnRepeat::Allow } else { repeats });
                }
                (Ok(name), None) => self.spellings.push((name, tile)),
                (Err(error), _) => self.report(error),
            }
        }
    }

    /// Adds a group of a table of counts, once all points are known.
    fn add_counts(&mut self, group: &'d TileGroup<'a>) {
        let Some(count) = whole(tile_count, group.points) else {
            return self.report_syntax(SyntaxError { at: group.points, expected: Expected::TileCount });
        };
        for tile in &group.tiles {
            match if tile.text.is_empty() { Ok(BLANK.to_owned()) } else { self.name(tile) } {
                Ok(name) if self.points.contains_key(&name) => self.add_count(&name, tile, count),
                Ok(_) if count == 0 => {}
                Ok(name) => {
                    // Many tables of points leave the blank out, since it has none.
                    let severity = if name == BLANK { Severity::Note } else { Severity::Warning };
                    let error = TableError::OnlyCounted { tile: name, span: self.span(tile) };
                    self.only_counted.push(Problem::from(error).with_severity(severity));
                }
                Err(error) => self.report(error),
            }
        }
    }

    fn add_count(&mut self, name: &str, tile: &Tile<'a>, count: u64) {
        let span = self.span(tile);
        let (earlier, first) = *self.counts.entry(name.to_owned()).or_insert((count, span));
        if earlier != count {
            self.report(TableError::TwoCounts { tile: name.to_owned(), earlier, count, first, span });
        }
    }

    /// The tile in lower case.
    fn name(&self, tile: &Tile<'a>) -> Result<String, TableError> {
        let name = self.casing.lower(&tile.text);
        if is_blank(&name) {
            Ok(BLANK.to_owned())
        } else if whole(bare, &name).is_none() {
            Err(TableError::Syntax { expected: Expected::Letter, span: self.span(tile) })
        } else if tile.form == TileForm::Loose && is_long(&name) {
            Err(TableError::LongTile { text: tile.text.to_string(), span: self.span(tile) })
        } else {
            Ok(name)
        }
    }

    fn add_tile(&mut self, name: String, tile: &'d Tile<'a>, points: u16, repeats: OnRepeat) {
        let span = self.span(tile);
        match self.points.entry(name) {
            Entry::Vacant(vacant) => {
                self.spellings.push((vacant.key().clone(), tile));
                vacant.insert((points, span));
            }
            Entry::Occupied(known) => {
                let tile = known.key().clone();
                let (earlier, first) = *known.get();
                if earlier != points {
                    self.report(TableError::Conflict { tile, earlier, points, first, span });
                } else if repeats == OnRepeat::Warn {
                    self.report(TableError::Repeated { tile, first, span });
                }
            }
        }
    }

    fn finish(mut self, language: Option<Language>) -> TableEvaluation {
        self.problems.extend(self.foreign_letters());
        self.problems.extend(self.invisible_characters());
        for (absent, _) in self.counts.extract_if(.., |_, (count, _)| *count == 0) {
            self.points.remove(&absent);
        }
        let mut table = None;
        // After an error, tiles may be missing for that reason alone.
        if !self.points.is_empty() && !self.problems.iter().any(Problem::is_error) {
            let points = std::mem::take(&mut self.points).into_iter().map(|(tile, (points, _))| (tile, points));
            let counts = std::mem::take(&mut self.counts).into_iter().map(|(tile, (count, _))| (tile, count));
            let table = table.insert(Table::new(points.collect(), counts.collect(), self.casing));
            self.problems.append(&mut self.only_counted);
            self.problems.extend(self.ambiguous_tiles(table));
            self.problems.extend(language.and_then(|language| self.missing_letters(table, language)));
        }
        self.problems.sort_by_key(Problem::start);
        TableEvaluation { table, problems: self.problems }
    }

    /// Reports letters of a different alphabet from most of the table, which usually look like one of its own.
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

    /// Tiles of several letters that could also be a run, a word, or two tiles that lost their comma.
    fn ambiguous_tiles(&self, table: &Table) -> Vec<Problem> {
        let ambiguous = |(name, tile): &(String, &Tile<'a>)| {
            if tile.form == TileForm::Single || name == BLANK || is_digraph(name) {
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
    fn report_skipped(&mut self, chosen: &ChosenTable<'a>) {
        let source = self.source;
        let top = chosen.points.first().map_or(usize::MAX, |group| source.span_of(group.points).start());
        let prose = |first, lines| Problem::from(TableError::Prose { lines, span: source.span_of(first) });
        for &skipped in &chosen.skipped {
            self.problems.push(match skipped {
                Skipped::Misshapen(line) => TableError::Misshapen { span: source.span_of(line) }.into(),
                Skipped::ProgramAround(name) => TableError::AroundLiteral { span: source.span_of(name) }.into(),
                Skipped::Prose { first, lines } if source.span_of(first).start() >= top => prose(first, lines),
                Skipped::Prose { first, lines } | Skipped::Aside { first, lines } => {
                    prose(first, lines).with_severity(Severity::Note)
                }
            });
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

/// The most frequent script. In a tie, the first one.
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
    use crate::letters::Measure;

    #[test]
    fn each_set_is_clean_and_has_its_published_number_of_tiles() {
        let totals = [100, 102, 100, 102, 100, 100, 100, 102, 120, 100, 104, 105, 100];
        for (language, total) in Language::ALL.into_iter().zip(totals) {
            let evaluation = read(
                Slice::new(language.tiles()),
                TableRequest { language: Some(language), ..TableRequest::default() },
            );
            assert!(evaluation.problems.is_empty(), "{}: {evaluation:?}", language.code());
            let counted: u64 = evaluation.table.unwrap().counts.values().sum();
            assert_eq!(counted, total, "{}", language.code());
        }
    }

    /// Reads rows of a language, letters and points.
    fn read_grid(text: &str, is_plural: bool) -> TableEvaluation {
        let unit = Slice::new(text);
        let row = |line| {
            let cells: Vec<_> = str::split(line, ',').map(|cell| unit.part(cell)).collect();
            parse::TableRow { language: Some(cells[0].text), letters: cells[1], number: cells[2], count: None }
        };
        let rows = text.lines().map(row).collect();
        let grid =
            TileGrid { worksheet: None, language: None, heading: None, measure: Measure::Points, is_plural, rows };
        read_grids(unit, &[grid], TableRequest::default()).remove(0)
    }

    #[test]
    fn a_column_of_several_languages_is_one_finding() {
        let TableEvaluation { table, problems } = read_grid("en,A,1\nno,A,2\nEN,B,3\n,C,3\nfr,É,x", false);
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
