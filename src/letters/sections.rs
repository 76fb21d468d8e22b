//! Whether a file holds several tables, which must not be merged, or one table in several parts.

use std::collections::{HashMap, HashSet};

use super::ast::{Document, Group, Section, SectionKind};
use super::language::named_by;

/// One tile listed again is a slip. It takes more to make another table.
const FEWEST_SHARED_TILES: usize = 2;

/// The names of the tables in `document`, if there is more than one.
pub(super) fn several_tables<'a>(document: &Document<'a>) -> Option<Vec<&'a str>> {
    if document.sections.len() < 2 {
        return None;
    }
    [mappings, languages, rivals].into_iter().map(|tables| tables(document)).find(|names| names.len() > 1)
}

fn mappings<'a>(document: &Document<'a>) -> Vec<&'a str> {
    let mappings = document.sections.iter().filter(|section| section.kind == SectionKind::Mapping);
    mappings.map(|section| section.name).collect()
}

/// Each language once, however it is spelled.
fn languages<'a>(document: &Document<'a>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    let names = filled(document).filter(|(section, _)| section.kind == SectionKind::Language);
    let language = |name: &str| named_by(name).map_or_else(|| name.to_lowercase(), str::to_owned);
    names.map(|(section, _)| section.name).filter(|name| seen.insert(language(name))).collect()
}

/// The first section, and each later one that mostly lists earlier tiles again, not all for the same points.
fn rivals<'a>(document: &Document<'a>) -> Vec<&'a str> {
    let mut earlier = HashMap::new();
    let mut names = Vec::new();
    for (section, groups) in filled(document) {
        let tiles: HashMap<_, _> = groups
            .iter()
            .flat_map(|group| group.tiles.iter().map(|tile| (tile.text.to_lowercase(), group.points)))
            .collect();
        let shared = tiles.keys().filter(|&tile| earlier.contains_key(tile)).count();
        let is_mostly_shared = shared >= FEWEST_SHARED_TILES && 2 * shared > tiles.len();
        let disagrees = tiles.iter().any(|(tile, points)| earlier.get(tile).is_some_and(|earlier| earlier != points));
        if names.is_empty() || (is_mostly_shared && disagrees) {
            names.push(section.name);
        }
        earlier.extend(tiles);
    }
    names
}

/// The sections that have groups, with those.
fn filled<'d, 'a>(document: &'d Document<'a>) -> impl Iterator<Item = (&'d Section<'a>, &'d [Group<'a>])> {
    let ends = document.sections.iter().skip(1).map(|next| next.first_group).chain([document.groups.len()]);
    let sections = document.sections.iter().zip(ends);
    sections
        .map(|(section, end)| (section, &document.groups[section.first_group..end]))
        .filter(|(_, groups)| !groups.is_empty())
}

#[cfg(test)]
mod tests {
    use crate::letters::parse;

    fn tables(text: &str) -> Option<Vec<&str>> {
        super::several_tables(&parse::table(text))
    }

    #[test]
    fn languages_are_tables_even_with_no_tile_in_common() {
        assert_eq!(tables("English\n1: A\n\n## Norsk\nas sold\n6: Æ").unwrap(), ["English", "Norsk"]);
        assert_eq!(tables("en:\n  1: A\nno:\n  6: Æ").unwrap(), ["en:", "no:"]);
        assert_eq!(tables("{en: {tiles: {1: [A]}}, xx: {tiles: {6: [Æ]}}}").unwrap(), ["en", "xx"]);
        assert_eq!(tables("old = {1: [A]}\nconst new = {6: [Æ]};").unwrap(), ["old", "new"]);
    }

    #[test]
    fn other_sections_are_tables_if_they_give_the_same_tiles_other_points() {
        assert_eq!(tables("Old\n1: A, E\n3: C\nNew\n1: A, E\n9: C").unwrap(), ["Old", "New"]);
        assert_eq!(tables("{ours: {a: 1, c: 3}, theirs: {a: 1, c: 9}}").unwrap(), ["ours", "theirs"]);
    }

    #[test]
    fn one_table_may_have_parts() {
        for text in [
            "# Vowels\n1: A, E\n# Consonants\n2: D, G, A",
            "# English\n1: A\n# as in French\n2: D\n# en\n3: B",
            "{vowels: {a: 1}, consonants: {d: 2}}",
            "{input: {1: [A, E]}, expected: {a: 1, e: 1}}",
        ] {
            assert_eq!(tables(text), None, "{text}");
        }
    }
}
