//! Which tables a file holds. Its sections may be tables of their own, parts of one, or the counts of its tiles.

use std::collections::{HashMap, HashSet};

use super::ast::{Order, SectionScope, TableText, TileGroup};
use super::language::identity;
use super::runs;
use super::tile::{BLANK, is_blank};
use super::vocabulary::{Measure, TileField};

/// One repeated tile is a mistake. At least this many are needed to show a separate table.
const FEWEST_SHARED_TILES: usize = 2;

/// The role of a section in the table with this index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SectionRole {
    Points(usize),
    /// It gives only tiles that the table has already, as examples do.
    Restatement(usize),
    Counts(usize),
    /// Counts that go with no table.
    StrayCounts,
    Empty,
}

impl SectionRole {
    pub(super) fn table(self) -> Option<usize> {
        match self {
            Self::Points(table) | Self::Restatement(table) | Self::Counts(table) => Some(table),
            Self::StrayCounts | Self::Empty => None,
        }
    }
}

/// Sections of two families are never parts of one table.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Family {
    literal: usize,
    language: Option<String>,
}

/// Tiles in lower case, with their numbers.
type Tiles<'a> = HashMap<String, &'a str>;

/// The role of each section. This also splits runs, since tables are recognised by their tiles.
pub(super) fn parts(document: &mut TableText<'_>) -> Vec<SectionRole> {
    let families = families(document);
    let may_be_counts = may_be_counts(document);
    split_runs(document, &families, &may_be_counts);
    let are_counts = are_counts(document, &may_be_counts);
    let mut parts = vec![SectionRole::Empty; families.len()];
    let mut latest: HashMap<&Family, OpenTable<'_>> = HashMap::new();
    let mut tables = 0;
    for (section, groups) in document.filled_sections().filter(|&(section, _)| !are_counts[section]) {
        let own = OpenTable { index: tables, tiles: tiles_of(groups), order: order_of(groups), restated: Vec::new() };
        let Some(open) = latest.get_mut(&families[section]) else {
            parts[section] = SectionRole::Points(tables);
            latest.insert(&families[section], own);
            tables += 1;
            continue;
        };
        parts[section] = open.add(section, own, &mut parts);
        tables = tables.max(open.index + 1);
    }
    attach_counts(document, &are_counts, &mut parts);
    parts
}

/// The last table of a family, which later sections may add to.
struct OpenTable<'a> {
    index: usize,
    tiles: Tiles<'a>,
    order: Order,
    /// The sections that have restated it since it last grew.
    restated: Vec<(usize, Tiles<'a>)>,
}

impl OpenTable<'_> {
    /// Adds a section to this table,
    /// or starts a new table if the section mostly lists the same tiles with other points.
    fn add(&mut self, section: usize, mut next: Self, parts: &mut [SectionRole]) -> SectionRole {
        let shared = next.tiles.keys().filter(|&tile| self.tiles.contains_key(tile)).count();
        let is_mostly_shared = shared >= FEWEST_SHARED_TILES && 2 * shared > next.tiles.len();
        let disagrees = next.tiles.iter().any(|(tile, points)| self.tiles.get(tile).is_some_and(|own| own != points));
        let are_examples = next.order != self.order && shared < self.tiles.len();
        if shared == next.tiles.len() && (are_examples || (is_mostly_shared && !disagrees)) {
            self.restated.push((section, next.tiles));
            return SectionRole::Restatement(self.index);
        }
        let restated = std::mem::take(&mut self.restated);
        if !(is_mostly_shared && disagrees) {
            self.tiles.extend(next.tiles);
            return SectionRole::Points(self.index);
        }
        // Two tables may agree on their vowels, and differ only from the consonants on.
        for (earlier, tiles) in restated.into_iter().rev() {
            if tiles.keys().any(|tile| next.tiles.contains_key(tile)) {
                break;
            }
            parts[earlier] = SectionRole::Points(next.index);
            next.tiles.extend(tiles);
        }
        *self = next;
        SectionRole::Points(self.index)
    }
}

fn tiles_of<'a>(groups: &[TileGroup<'a>]) -> Tiles<'a> {
    let mut tiles = Tiles::new();
    for group in groups {
        let number = group.points.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let name = |text: &str| if is_blank(text) { BLANK.to_owned() } else { text.to_lowercase() };
        tiles.extend(group.tiles.iter().map(|tile| (name(&tile.text), number)));
    }
    tiles
}

fn order_of(groups: &[TileGroup<'_>]) -> Order {
    if groups[0].order == Order::LettersFirst { Order::LettersFirst } else { Order::PointsFirst }
}

/// Where only one language is named, the sections that name none are in that language too.
fn families(document: &TableText<'_>) -> Vec<Family> {
    let family = |scope: &SectionScope<'_>| Family { literal: scope.literal, language: scope.language.map(identity) };
    let mut families: Vec<_> = document.sections.iter().map(|section| family(&section.scope)).collect();
    let mut languages: HashMap<usize, HashSet<String>> = HashMap::new();
    for (section, _) in document.filled_sections() {
        languages.entry(families[section].literal).or_default().extend(families[section].language.clone());
    }
    for family in &mut families {
        family.language.take_if(|_| languages.get(&family.literal).is_none_or(|named| named.len() < 2));
    }
    families
}

/// Whether each section says that it holds counts. The name `tiles` means counts only if another is named `points`.
fn may_be_counts(document: &TableText<'_>) -> Vec<bool> {
    let scopes = || document.sections.iter().map(|section| section.scope);
    let has_named_points = scopes().any(|scope| scope.named == Some(Measure::Points));
    let says_counts = |scope: SectionScope<'_>| match scope.stated.or(scope.named) {
        Some(measure) => measure == Measure::Count,
        None => has_named_points && scope.heading.and_then(TileField::named_by) == Some(TileField::Tiles),
    };
    scopes().map(says_counts).collect()
}

/// A name alone does not make a section one of counts: other sections must also give its tiles their points.
fn are_counts(document: &TableText<'_>, may_be_counts: &[bool]) -> Vec<bool> {
    let mut are_counts = may_be_counts.to_vec();
    if !may_be_counts.contains(&true) {
        return are_counts;
    }
    let others = document.filled_sections().filter(|&(section, _)| !may_be_counts[section]);
    let with_points: Tiles<'_> = others.flat_map(|(_, groups)| tiles_of(groups)).collect();
    for (section, groups) in document.filled_sections().filter(|&(section, _)| may_be_counts[section]) {
        let tiles = tiles_of(groups);
        let shared = tiles.keys().filter(|&tile| with_points.contains_key(tile)).count();
        are_counts[section] = document.sections[section].scope.stated.is_some() || 2 * shared > tiles.len();
    }
    are_counts
}

/// Each table, and each kind of header in it, may write its letters in its own way.
fn split_runs(document: &mut TableText<'_>, families: &[Family], may_be_counts: &[bool]) {
    let mut alike: HashMap<_, Vec<&mut TileGroup<'_>>> = HashMap::new();
    for (index, group) in document.groups.iter_mut().enumerate() {
        let section = document.sections.partition_point(|section| section.first_group <= index) - 1;
        let kind = (&families[section], may_be_counts[section], document.sections[section].scope.is_plural);
        alike.entry(kind).or_default().push(group);
    }
    alike.into_values().for_each(runs::split);
}

/// Attaches counts to the only table, or to the table of their language, or else to the tables in order.
fn attach_counts(document: &TableText<'_>, are_counts: &[bool], parts: &mut [SectionRole]) {
    let language = |section: usize| document.sections[section].scope.language.map(identity);
    let mut languages = Vec::new();
    for (section, &part) in parts.iter().enumerate() {
        if part == SectionRole::Points(languages.len()) {
            languages.push(language(section));
        }
    }
    let mut by_language: HashMap<_, Vec<usize>> = HashMap::new();
    for (table, language) in languages.iter().enumerate() {
        by_language.entry(language).or_default().push(table);
    }
    let counts: Vec<_> = document.filled_sections().map(|(section, _)| section).filter(|&at| are_counts[at]).collect();
    for (turn, &section) in counts.iter().enumerate() {
        let own = language(section);
        let table = match by_language.get(&own).map(Vec::as_slice) {
            Some(&[only]) => Some(only),
            _ if languages.len() == 1 => Some(0),
            _ => (counts.len() == languages.len()).then_some(turn),
        };
        let may_be_same_language =
            |&table: &usize| own.is_none() || languages[table].is_none() || languages[table] == own;
        parts[section] = table.filter(may_be_same_language).map_or(SectionRole::StrayCounts, SectionRole::Counts);
    }
}

#[cfg(test)]
mod tests {
    use super::SectionRole::{self, Counts, Points, Restatement, StrayCounts};
    use crate::letters::parse;

    fn parts(text: &str) -> Vec<SectionRole> {
        super::parts(&mut parse::table(text)).into_iter().filter(|&part| part != SectionRole::Empty).collect()
    }

    #[test]
    fn languages_and_literals_are_tables_even_with_no_tile_in_common() {
        for text in [
            "English\n1: A\n\n## Norsk\nas sold\n6: Æ",
            "en:\n  1: A\nno:\n  6: Æ",
            "{en: {tiles: {1: [A]}}, xx: {tiles: {6: [Æ]}}}",
            "old = {1: [A]}\nconst new = {6: [Æ]};",
        ] {
            assert_eq!(parts(text), [Points(0), Points(1)], "{text}");
        }
    }

    #[test]
    fn other_sections_are_tables_if_they_give_the_same_tiles_other_points() {
        assert_eq!(parts("Old\n1: A, E\n3: C\nNew\n1: A, E\n9: C"), [Points(0), Points(1)]);
        assert_eq!(parts("{ours: {a: 1, c: 3}, theirs: {a: 1, c: 9}}"), [Points(0), Points(1)]);
        let in_parts = "# Old\n1: A, E\n# more\n3: B, C\n# New\n1: A, E\n# more\n9: B, C";
        assert_eq!(parts(in_parts), [Points(0), Points(0), Points(1), Points(1)]);
    }

    #[test]
    fn one_table_may_have_parts() {
        assert_eq!(parts("# Vowels\n1: A, E\n# Consonants\n2: D, G, A"), [Points(0); 2]);
        assert_eq!(parts("# English\n1: A\n# as in French\n2: D\n# en\n3: B"), [Points(0); 3]);
        assert_eq!(parts("{vowels: {a: 1}, consonants: {d: 2}}"), [Points(0); 2]);
        assert_eq!(parts("{input: {1: [A, E]}, expected: {a: 1, e: 1}}"), [Points(0), Restatement(0)]);
    }

    #[test]
    fn counts_go_with_their_table() {
        assert_eq!(parts("{tiles: {a: 9}, points: {a: 1}}"), [Counts(0), Points(0)]);
        assert_eq!(
            parts("{points: {en: {a: 1}, fr: {a: 1}}, counts: {fr: {a: 9}, de: {a: 5}}}"),
            [Points(0), Points(1), Counts(1), StrayCounts]
        );
        assert_eq!(parts("# Distribution\n1: A, E"), [Points(0)]);
    }
}
