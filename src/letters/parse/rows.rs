//! A table in a grid, whose cells have been told apart already.

use std::collections::HashSet;

use super::tiles::tiles;
use crate::letters::ast::{Document, Group, SectionKind};
use crate::syntax::tokens::whole_number;
use crate::syntax::{Expected, Slice, SyntaxError, whole};

/// A row of a grid, by the roles of its cells.
pub(crate) struct TableRow<'a> {
    pub(crate) letters: Slice<'a>,
    pub(crate) points: Slice<'a>,
    pub(crate) count: Option<Slice<'a>>,
    pub(crate) language: Option<Slice<'a>>,
}

/// Under a header in the `plural`, with a row for each value, a cell is a group's letters. Otherwise it is a key.
pub(in crate::letters) fn rows<'a>(rows: &[TableRow<'a>], plural: bool) -> Document<'a> {
    let are_groups = plural && rows.iter().map(|row| row.points.text).collect::<HashSet<_>>().len() == rows.len();
    let mut document = Document::default();
    for row in rows {
        if let Some(language) = filled(row.language)
            && document.sections.last().is_none_or(|section| section.name != language)
        {
            document.start_section(language, SectionKind::Language);
        }
        let mut group = match group(row) {
            Ok(group) if are_groups => group,
            Ok(group) => group.keyed(),
            Err(error) => {
                document.errors.push(error);
                continue;
            }
        };
        match filled(row.count).map(|cell| whole(whole_number, cell).ok_or(cell)) {
            Some(Ok(count)) => group.tiles.iter_mut().for_each(|tile| tile.count = tile.count.or(Some(count))),
            Some(Err(at)) => document.errors.push(SyntaxError { at, expected: Expected::TileCount }),
            None => {}
        }
        document.groups.push(group);
    }
    document
}

fn group<'a>(row: &TableRow<'a>) -> Result<Group<'a>, SyntaxError<'a>> {
    let cell = row.letters.text.trim_end_matches(',');
    match tiles(cell) {
        Ok(("", tiles)) => Ok(Group::letters_first(tiles, row.points.text)),
        Ok((at, _)) => Err(SyntaxError { at, expected: Expected::Letter }),
        Err(_) => Err(SyntaxError { at: cell, expected: Expected::Letter }),
    }
}

fn filled(cell: Option<Slice<'_>>) -> Option<&str> {
    cell.map(|cell| cell.text).filter(|text| !text.is_empty())
}
