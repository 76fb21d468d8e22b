//! Tables in a grid, whose cells are already separated.

use std::collections::HashSet;

use super::tiles::{tile_count, tiles};
use crate::letters::ast::{SectionScope, TableText, Tile, TileGroup};
use crate::letters::language::named_by;
use crate::letters::vocabulary::Measure;
use crate::syntax::{Expected, Slice, SyntaxError, whole};

/// The rows under one header and one heading.
pub(crate) struct TileGrid<'a> {
    pub(crate) worksheet: Option<&'a str>,
    /// The last heading above it that names a language, and the last of any kind.
    pub(crate) language: Option<&'a str>,
    pub(crate) heading: Option<&'a str>,
    pub(crate) measure: Measure,
    /// Whether the header says that a cell may hold several letters.
    pub(crate) is_plural: bool,
    pub(crate) rows: Vec<TableRow<'a>>,
}

/// A row of a grid, by the roles of its cells.
pub(crate) struct TableRow<'a> {
    pub(crate) letters: Slice<'a>,
    /// The points, or whatever else the grid measures.
    pub(crate) number: Slice<'a>,
    pub(crate) count: Option<Slice<'a>>,
    /// With `None`, the language of the row above applies.
    pub(crate) language: Option<&'a str>,
}

pub(in crate::letters) fn grids<'a>(grids: &[TileGrid<'a>]) -> TableText<'a> {
    let mut document = TableText::default();
    for grid in grids {
        add_grid(&mut document, grid);
    }
    document
}

/// Under a header in the plural, with a row for each value, a cell is a group's letters. Otherwise it is a key.
fn add_grid<'a>(document: &mut TableText<'a>, grid: &TileGrid<'a>) {
    let mut language = grid.language.or(grid.worksheet.filter(|name| named_by(name).is_some()));
    let carry_language = |row: &TableRow<'a>| {
        language = row.language.filter(|own| !own.is_empty()).or(language);
        language
    };
    let languages: Vec<_> = grid.rows.iter().map(carry_language).collect();
    let values: HashSet<_> = languages.iter().zip(grid.rows.iter().map(|row| row.number.text)).collect();
    let are_groups = grid.is_plural && values.len() == grid.rows.len();
    let scope = SectionScope {
        title: grid.worksheet,
        heading: grid.heading,
        stated: Some(grid.measure),
        is_plural: grid.is_plural,
        ..SectionScope::default()
    };
    for (index, (row, &language)) in grid.rows.iter().zip(&languages).enumerate() {
        if index == 0 || languages[index - 1] != language {
            let start = row.language.filter(|own| !own.is_empty()).unwrap_or(row.letters.text);
            document.start_section(SectionScope { language, ..scope }, start);
        }
        match group(row) {
            Ok(group) => document.groups.push(if are_groups { group } else { group.keyed() }),
            Err(error) => document.errors.push(error),
        }
    }
}

fn group<'a>(row: &TableRow<'a>) -> Result<TileGroup<'a>, SyntaxError<'a>> {
    let cell = row.letters.text.trim_end_matches(',');
    let tiles = match tiles(cell) {
        Ok(("", tiles)) => tiles,
        Ok((at, _)) => return Err(SyntaxError { at, expected: Expected::Letter }),
        Err(_) if cell.is_empty() && row.number.text == "0" => vec![Tile::blank(cell)],
        Err(_) => return Err(SyntaxError { at: cell, expected: Expected::Letter }),
    };
    let group = TileGroup::letters_first(tiles, row.number.text);
    let Some(at) = row.count.map(|cell| cell.text).filter(|text| !text.is_empty()) else { return Ok(group) };
    let count = whole(tile_count, at).ok_or(SyntaxError { at, expected: Expected::TileCount })?;
    Ok(group.with_count(count))
}
