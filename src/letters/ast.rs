//! A table as it was written. Every notation is parsed into groups of tiles with their points.

use std::borrow::Cow;

use super::language::{in_identifier, named_by};
use super::tile::{BLANK, is_blank, is_long};
use super::vocabulary::Measure;
use crate::syntax::SyntaxError;

#[derive(Clone, Debug, Default)]
pub(crate) struct TableText<'a> {
    /// In the order of the source.
    pub(super) groups: Vec<TileGroup<'a>>,
    /// Each section ends where the next starts. Every group is in one.
    pub(super) sections: Vec<TableSection<'a>>,
    /// What could not be read.
    pub(super) errors: Vec<SyntaxError<'a>>,
    pub(super) skipped: Vec<Skipped<'a>>,
}

/// The text under one heading or key, which may be a table of its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct TableSection<'a> {
    pub(super) scope: SectionScope<'a>,
    /// Its heading, or else the first thing in it.
    pub(super) start: &'a str,
    pub(super) first_group: usize,
    pub(super) first_error: usize,
    pub(super) first_skipped: usize,
}

/// What the headings and keys around a section say of it. The names need not be part of the source.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SectionScope<'a> {
    /// Identifies a literal within its file. It is 0 outside literals.
    pub(super) literal: usize,
    /// The name of its variable or its worksheet.
    pub(super) title: Option<&'a str>,
    pub(super) language: Option<&'a str>,
    /// The nearest heading or key.
    pub(super) heading: Option<&'a str>,
    /// What its numbers measure: `named` according to those names,
    /// and `stated` according to their own unit, header or key.
    pub(super) named: Option<Measure>,
    pub(super) stated: Option<Measure>,
    /// Whether it is under a plural header such as `letters`.
    pub(super) is_plural: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Skipped<'a> {
    /// A title or other text, with its number of lines.
    Prose { first: &'a str, lines: usize },
    /// Prose in a place where text is expected: a heading, or a paragraph of a page.
    Aside { first: &'a str, lines: usize },
    /// All of a program except the literal with this name.
    ProgramAround(&'a str),
    /// A line that looks like a line of a table, but is not one.
    Misshapen(&'a str),
}

#[derive(Clone, Debug)]
pub(super) struct TileGroup<'a> {
    /// As written: it may not be a number at all.
    pub(super) points: &'a str,
    pub(super) tiles: Vec<Tile<'a>>,
    pub(super) order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// `2: D, G`
    PointsFirst,
    /// `2:`, whose letters must follow on the next lines.
    PointsAbove,
    /// `D, G: 2`
    LettersFirst,
}

#[derive(Clone, Debug)]
pub(super) struct Tile<'a> {
    /// Without its quotes or brackets.
    pub(super) written: &'a str,
    /// With any escapes undone.
    pub(super) text: Cow<'a, str>,
    /// How many the set has, if that is given.
    pub(super) count: Option<u64>,
    pub(super) form: TileForm,
}

/// How clearly the spelling shows that several letters are one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TileForm {
    /// `2: DG`: one tile if the table separates its letters elsewhere, and otherwise a run of single letters.
    Loose,
    /// `DG: 2`: one tile, unless another group is plainly a run.
    Key,
    /// `{2: ["DG"]}`: one tile, though every list in a program has brackets, whatever was meant.
    Element,
    /// `2: [DG]` or `2: DG ×2`: one tile, and meant as one.
    Single,
}

impl<'a> TableText<'a> {
    /// Everything that is added from now on is in this scope.
    pub(super) fn start_section(&mut self, scope: SectionScope<'a>, start: &'a str) {
        self.sections.push(TableSection {
            scope,
            start,
            first_group: self.groups.len(),
            first_error: self.errors.len(),
            first_skipped: self.skipped.len(),
        });
    }

    /// The index and the groups of each section that has any.
    pub(super) fn filled_sections(&self) -> impl Iterator<Item = (usize, &[TileGroup<'a>])> {
        let ends = self.sections.iter().skip(1).map(|next| next.first_group).chain([self.groups.len()]);
        let groups = self.sections.iter().zip(ends).map(|(section, end)| &self.groups[section.first_group..end]);
        groups.enumerate().filter(|(_, groups)| !groups.is_empty())
    }

    /// Whether some group clearly gives points, by its unit or because its number comes first.
    pub(super) fn states_points(&self) -> bool {
        self.sections.iter().any(|section| section.scope.stated == Some(Measure::Points))
            || self.groups.iter().any(|group| group.order == Order::PointsFirst)
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = &Tile<'a>> {
        self.groups.iter().flat_map(|group| &group.tiles)
    }
}

impl<'a> SectionScope<'a> {
    /// The scope of the literal at `offset`, which may be assigned to a variable.
    pub(super) fn of_literal(offset: usize, variable: Option<&'a str>) -> Self {
        Self {
            literal: offset + 1,
            title: variable,
            language: variable.filter(|name| in_identifier(name).is_some()),
            heading: variable,
            named: variable.and_then(Measure::named_by),
            ..Self::default()
        }
    }

    /// The scope of the value of `key`. Any key of two letters is treated as a language code.
    pub(super) fn under_key(self, key: &'a str) -> Self {
        let is_language = key.len() == 2 || named_by(key).is_some();
        Self {
            language: if is_language { Some(key) } else { self.language },
            heading: Some(key),
            named: Measure::named_by(key).or(self.named),
            ..self
        }
    }
}

impl<'a> TileGroup<'a> {
    /// Its points as written, or 0 for a blank that has only a count.
    pub(super) fn worth(&self) -> &'a str {
        let is_counted_blank = self.only_tile().is_some_and(|tile| tile.count.is_some() && is_blank(&tile.text));
        if self.points.is_empty() && is_counted_blank { "0" } else { self.points }
    }

    pub(super) fn points_first(points: &'a str, tiles: Vec<Tile<'a>>) -> Self {
        Self { points, tiles, order: Order::PointsFirst }
    }

    pub(super) fn letters_first(tiles: Vec<Tile<'a>>, points: &'a str) -> Self {
        Self { points, tiles, order: Order::LettersFirst }
    }

    /// Its one string of letters, if it has no others.
    pub(super) fn only_tile(&self) -> Option<&Tile<'a>> {
        if let [only] = &self.tiles[..] { Some(only) } else { None }
    }

    /// Gives this count to each tile that has none of its own.
    pub(super) fn with_count(mut self, count: u64) -> Self {
        self.tiles.iter_mut().for_each(|tile| tile.count = tile.count.or(Some(count)));
        self
    }

    /// If the group has only one string, marks that string as a key.
    pub(super) fn keyed(mut self) -> Self {
        if let [Tile { form: form @ TileForm::Loose, .. }] = &mut self.tiles[..] {
            *form = TileForm::Key;
        }
        self
    }
}

impl<'a> Tile<'a> {
    pub(super) fn new(written: &'a str) -> Self {
        Self { written, text: Cow::Borrowed(written), count: None, form: TileForm::Loose }
    }

    /// The blank, where no letter is `written`.
    pub(super) fn blank(written: &'a str) -> Self {
        Self { text: Cow::Borrowed(BLANK), ..Self::new(written) }
    }

    pub(super) fn single(self) -> Self {
        Self { form: TileForm::Single, ..self }
    }

    /// A count belongs to one tile, so it shows that these letters are one, unless they are too many.
    pub(super) fn counted(self, count: u64) -> Self {
        let form = if is_long(&self.text) { self.form } else { TileForm::Single };
        Self { count: Some(count), form, ..self }
    }
}
