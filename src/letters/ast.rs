//! What was written, whichever way round: every form comes down to groups of tiles with their points.

use std::borrow::Cow;

use super::tile::is_long;
use crate::syntax::SyntaxError;

#[derive(Debug, Default)]
pub(super) struct Document<'a> {
    /// In the order of the source.
    pub(super) groups: Vec<Group<'a>>,
    /// Each runs from its first group up to the next section.
    pub(super) sections: Vec<Section<'a>>,
    /// What could not be read.
    pub(super) errors: Vec<SyntaxError<'a>>,
    pub(super) skipped: Vec<Skipped<'a>>,
}

/// Groups under one name, which may be a table of their own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Section<'a> {
    /// Where there is none, the section's first line stands in.
    pub(super) name: &'a str,
    pub(super) kind: SectionKind,
    pub(super) first_group: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SectionKind {
    /// Named after a language.
    Language,
    /// A mapping at the top of a file.
    Mapping,
    /// Under any other heading, comment or key, such as `Vowels`.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Skipped<'a> {
    /// A title or other text, with the number of lines that it runs to.
    Prose { first: &'a str, lines: usize },
    /// A line that has the shape of a table's, and is none.
    Misshapen(&'a str),
}

#[derive(Debug)]
pub(super) struct Group<'a> {
    /// As written: it may be no number at all.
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
    pub(super) form: Form,
}

/// How far the way that letters are written shows them to be one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// `2: DG`: one tile if the table parts its letters, and otherwise a run of them.
    Loose,
    /// `DG: 2`: one tile, unless another group is plainly a run.
    Key,
    /// `{2: ["DG"]}`: one tile, though every list in a program has brackets, whatever was meant.
    Element,
    /// `2: [DG]` or `2: DG ×2`: one tile, and meant as one.
    Single,
}

impl<'a> Document<'a> {
    /// The groups that are added from now on stand under this name.
    pub(super) fn start_section(&mut self, name: &'a str, kind: SectionKind) {
        self.sections.push(Section { name, kind, first_group: self.groups.len() });
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = &Tile<'a>> {
        self.groups.iter().flat_map(|group| &group.tiles)
    }
}

impl<'a> Group<'a> {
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

    /// Makes a key of a string that stands alone.
    pub(super) fn keyed(mut self) -> Self {
        if let [Tile { form: form @ Form::Loose, .. }] = &mut self.tiles[..] {
            *form = Form::Key;
        }
        self
    }
}

impl<'a> Tile<'a> {
    pub(super) fn new(written: &'a str) -> Self {
        Self { written, text: Cow::Borrowed(written), count: None, form: Form::Loose }
    }

    pub(super) fn single(self) -> Self {
        Self { form: Form::Single, ..self }
    }

    /// A count belongs to one tile, so it shows that these letters are one, unless they are too many.
    pub(super) fn counted(self, count: u64) -> Self {
        let form = if is_long(&self.text) { self.form } else { Form::Single };
        Self { count: Some(count), form, ..self }
    }
}
