//! Which tables of a file are read: its only one, the one that is asked for by name, or all.

use std::collections::HashMap;

use super::ast::{Order, SectionScope, Skipped, TableSection, TableText, TileGroup};
use super::error::TableError;
use super::language::{in_identifier, named_by};
use super::sections::{self, SectionRole};
use super::vocabulary::Measure;
use crate::syntax::text::{is_space, plain};
use crate::syntax::{Slice, SyntaxError};

/// A message would cut a longer name short, so such a table is called by its number.
const LONGEST_NAME: usize = 40;

/// All that was written of one table.
#[derive(Default)]
pub(super) struct ChosenTable<'a> {
    pub(super) points: Vec<TileGroup<'a>>,
    pub(super) restated: Vec<TileGroup<'a>>,
    /// Groups whose number is how many of each tile there are.
    pub(super) counts: Vec<TileGroup<'a>>,
    pub(super) errors: Vec<SyntaxError<'a>>,
    pub(super) skipped: Vec<Skipped<'a>>,
    /// Errors for places where it is not clear which numbers are counts, or which table they belong to.
    pub(super) doubts: Vec<TableError>,
}

/// The table that is `wanted`. If none is named and `takes_all` is set, every table.
pub(super) fn choose<'a>(
    source: Slice<'a>,
    mut document: TableText<'a>,
    wanted: Option<&str>,
    takes_all: bool,
) -> Result<Vec<ChosenTable<'a>>, TableError> {
    let parts = sections::parts(&mut document);
    let tables = match wanted {
        None if takes_all => 0..parts.iter().filter_map(|part| part.table()).max().unwrap_or(0) + 1,
        _ => pick(source, &document.sections, &parts, wanted).map(|table| table..table + 1)?,
    };
    let mut chosen: Vec<_> = tables.clone().map(|_| ChosenTable::default()).collect();
    // What does not belong to one table goes with the first, so that it is reported once.
    let place = |part: SectionRole| {
        part.table().unwrap_or(tables.start).checked_sub(tables.start).filter(|&at| at < tables.len())
    };
    for (part, doubt) in doubts(source, &document, &parts) {
        if let Some(at) = place(part) {
            chosen[at].doubts.push(doubt);
        }
    }
    let TableText { groups, sections, errors, skipped } = document;
    let part_at = |index: usize, first: fn(&TableSection<'_>) -> usize| {
        let later = sections.partition_point(|section| first(section) <= index);
        later.checked_sub(1).map_or(SectionRole::Empty, |section| parts[section])
    };
    for (index, group) in groups.into_iter().enumerate() {
        let part = part_at(index, |section| section.first_group);
        match (part, place(part)) {
            (SectionRole::Points(_), Some(at)) => chosen[at].points.push(group),
            (SectionRole::Restatement(_), Some(at)) => chosen[at].restated.push(group),
            (SectionRole::Counts(_), Some(at)) => chosen[at].counts.push(group),
            _ => {}
        }
    }
    for (index, error) in errors.into_iter().enumerate() {
        if let Some(at) = place(part_at(index, |section| section.first_error)) {
            chosen[at].errors.push(error);
        }
    }
    for (index, skipped) in skipped.into_iter().enumerate() {
        if let Some(at) = place(part_at(index, |section| section.first_skipped)) {
            chosen[at].skipped.push(skipped);
        }
    }
    Ok(chosen)
}

/// Whether `wanted` is this heading, in any case, or its language by another name.
pub(crate) fn is_called(heading: &str, wanted: &str) -> bool {
    plain(bare(heading)) == plain(bare(wanted))
        || named_by(wanted).is_some_and(|code| named_by(heading).or(in_identifier(heading)) == Some(code))
}

/// A heading without its markup.
fn bare(heading: &str) -> &str {
    heading.trim_matches(|c| is_space(c) || "#*=:[]$@".contains(c))
}

fn pick<'a>(
    source: Slice<'a>,
    sections: &[TableSection<'a>],
    parts: &[SectionRole],
    wanted: Option<&str>,
) -> Result<usize, TableError> {
    let mut firsts = Vec::new();
    for (section, &part) in sections.iter().zip(parts) {
        if part == SectionRole::Points(firsts.len()) {
            firsts.push(section);
        }
    }
    let names = names(&firsts);
    let several = |second: &TableSection<'a>| TableError::several_tables(&names, source.span_of(second.start));
    let Some(wanted) = wanted else { return firsts.get(1).map_or(Ok(0), |second| Err(several(second))) };
    if let Some(table) = names.iter().position(|name| plain(name) == plain(bare(wanted))) {
        return Ok(table);
    }
    let is_wanted =
        |section: &TableSection<'_>| labels(section.scope).into_iter().flatten().any(|at| is_called(at, wanted));
    let mut tables =
        sections.iter().zip(parts).filter(|(section, _)| is_wanted(section)).filter_map(|(_, part)| part.table());
    match (tables.next(), &firsts[..]) {
        (Some(table), _) if tables.all(|other| other == table) => Ok(table),
        (Some(_), [_, second, ..]) => Err(several(second)),
        // The name may be meant for another file, unless this one is plainly in the wrong language.
        (_, [only]) if only.scope.language.and_then(named_by).is_none() || named_by(wanted).is_none() => Ok(0),
        (_, [first, ..]) => Err(TableError::no_such_table(wanted, &names, source.span_of(first.start))),
        (_, []) => Ok(0),
    }
}

fn labels(scope: SectionScope<'_>) -> [Option<&str>; 3] {
    [scope.language, scope.title, scope.heading]
}

/// For each table, the first of its labels that no other has, or else its number.
fn names(firsts: &[&TableSection<'_>]) -> Vec<String> {
    let mut uses: HashMap<_, usize> = HashMap::new();
    let key = |kind: usize, label: &str| (kind, plain(bare(label)));
    for section in firsts {
        for (kind, label) in labels(section.scope).into_iter().enumerate() {
            *uses.entry(key(kind, label.unwrap_or_default())).or_default() += 1;
        }
    }
    let name = |(index, section): (usize, &&TableSection<'_>)| {
        let labels = labels(section.scope).into_iter().enumerate().filter_map(|(kind, label)| Some((kind, label?)));
        let mut own = labels.filter(|&(kind, label)| uses[&key(kind, label)] == 1).map(|(_, label)| bare(label));
        let fitting = own.find(|label| (1..=LONGEST_NAME).contains(&label.chars().count()));
        fitting.map_or_else(|| (index + 1).to_string(), str::to_owned)
    };
    firsts.iter().enumerate().map(name).collect()
}

fn doubts<'a>(source: Slice<'a>, document: &TableText<'a>, parts: &[SectionRole]) -> Vec<(SectionRole, TableError)> {
    let doubt = |(index, groups): (usize, &[TileGroup<'a>])| {
        let TableSection { scope, start, .. } = document.sections[index];
        let span = source.span_of(start);
        // Publishers call a table of points a distribution too, but they put the points first, or say `points`.
        let is_named_counts = scope.named == Some(Measure::Count) && scope.stated.is_none();
        match parts[index] {
            SectionRole::StrayCounts => Some((parts[index], TableError::StrayCounts { span })),
            SectionRole::Points(_) if is_named_counts && groups[0].order == Order::LettersFirst => {
                Some((parts[index], TableError::MayBeCounts { span }))
            }
            _ => None,
        }
    };
    document.filled_sections().filter_map(doubt).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::letters::parse;

    /// The points of the chosen table's first group, or else the message.
    fn chosen(text: &str, wanted: Option<&str>) -> String {
        let chosen = choose(Slice::new(text), parse::table(text), wanted, false);
        chosen.map_or_else(|error| error.to_string(), |chosen| chosen[0].points[0].points.to_owned())
    }

    #[test]
    fn a_table_goes_by_what_tells_it_from_the_others() {
        for (text, names) in [
            ("en:\n  1: A\n**Norsk**\n  6: Æ", "`en` and `Norsk`"),
            ("$t = {old: {a: 1, b: 3}, new: {a: 2, b: 4}}", "`old` and `new`"),
            ("$a = {en: {a: 1}}\n$b = {en: {a: 2}}", "`a` and `b`"),
            ("{1: [A]}\n{2: [A]}", "`1` and `2`"),
        ] {
            assert_eq!(chosen(text, None), format!("there are 2 tables here: {names}"));
        }
    }

    #[test]
    fn a_language_is_picked_by_any_of_its_names() {
        let text = "# English\n1: A\n# Norsk\n6: Æ";
        assert_eq!(["norsk", "no", "Norwegian"].map(|name| chosen(text, Some(name))), ["6"; 3]);
        assert_eq!(chosen(text, Some("fr")), "there is no table `fr` here, only `English` and `Norsk`");
        assert_eq!(chosen("# English\n1: A", Some("fr")), "there is no table `fr` here, only `English`");
        assert_eq!(chosen("# English\n1: A", Some("Week 1")), "1");
    }
}
