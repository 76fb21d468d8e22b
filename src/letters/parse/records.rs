//! Tiles as records of pasted data: `{letter: "a", points: 1, count: 9}`, or the same under the letter as its key.

use std::collections::HashSet;

use super::tiles::{elements, points, scalar_tile, tile_count, tiles};
use crate::letters::ast::{Tile, TileForm, TileGroup};
use crate::letters::language::named_by;
use crate::letters::tile::{is_blank, is_one_letter};
use crate::letters::vocabulary::{Measure, TableTerm, TileField, terms_of};
use crate::syntax::data::{DataKind, DataNode};
use crate::syntax::{Expected, SyntaxError, whole};

/// Keys that may hold anything. In a long list, one that holds a single letter is used as the letter.
const VAGUE_KEYS: [&str; 7] = ["name", "label", "value", "symbol", "id", "key", "text"];
const FEWEST_VAGUE_RECORDS: usize = 10;

/// A group whose keys say what its number is.
pub(super) struct Stated<'a> {
    pub(super) group: TileGroup<'a>,
    pub(super) measure: Measure,
    pub(super) language: Option<&'a str>,
}

pub(super) type StatedOrError<'a> = Result<Stated<'a>, SyntaxError<'a>>;

/// A record's values, by what their keys stand for.
pub(super) struct TileRecord<'a> {
    node: DataNode<'a>,
    letters: Option<DataNode<'a>>,
    is_plural: bool,
    /// One letter under a key that does not say so.
    vague_letter: Option<DataNode<'a>>,
    /// One value, or one for each language.
    points: Vec<(Option<&'a str>, DataNode<'a>)>,
    count: Option<DataNode<'a>>,
    repeated_key: Option<&'a str>,
}

impl<'a> TileRecord<'a> {
    pub(super) fn new(node: DataNode<'a>) -> Self {
        let members: Vec<_> =
            node.lenient_children().into_iter().filter_map(|(key, value)| Some((key?.written(), value))).collect();
        let fields: Vec<_> = members.iter().map(|&(key, value)| (field(key, value), key, value)).collect();
        let all = |wanted| fields.iter().filter(move |(field, ..)| *field == Some(wanted));
        let find = |wanted| all(wanted).next().map(|&(.., value)| value);
        let language = find(TileField::Language).map(DataNode::written).filter(|language| !language.is_empty());
        let by_language = members.iter().filter(|(key, value)| value.is_scalar() && named_by(key).is_some());
        let mut points: Vec<_> = by_language.map(|&(key, value)| (Some(key), value)).collect();
        let plainest = all(TileField::Points).min_by_key(|(_, key, _)| vagueness(key));
        if points.len() < 2 || plainest.is_some_and(|(_, key, _)| named_by(key).is_none()) {
            points = plainest.map(|&(.., value)| (language, value)).into_iter().collect();
        }
        let mut keys = HashSet::new();
        Self {
            node,
            letters: find(TileField::Letter).or(find(TileField::Letters)),
            is_plural: find(TileField::Letter).is_none(),
            vague_letter: members.iter().find(|&&(key, value)| is_vague_letter(key, value)).map(|&(_, value)| value),
            points,
            count: find(TileField::Count),
            repeated_key: members.iter().map(|&(key, _)| key).find(|&key| !keys.insert(key)),
        }
    }

    pub(super) fn has_points(&self) -> bool {
        !self.points.is_empty()
    }

    pub(super) fn has_letters(&self) -> bool {
        self.letters.is_some()
    }

    /// The groups of a record under `key`. The key is its letter, unless the record has one of its own.
    pub(super) fn under(&self, key: Tile<'a>) -> Vec<StatedOrError<'a>> {
        let letters = self.letters.map_or(Ok(vec![key]), letters_in);
        self.groups(letters, Measure::Points, TileGroup::keyed)
    }

    /// The blank's record may give only its count, since a blank is worth nothing.
    pub(super) fn counted_blank(&self, key: &Tile<'a>) -> Option<TileGroup<'a>> {
        let count = whole(tile_count, self.count.filter(|_| is_blank(&key.text))?.written())?;
        Some(TileGroup::letters_first(vec![key.clone()], &self.node.text[..0]).keyed().with_count(count))
    }

    fn groups(
        &self,
        letters: Result<Vec<Tile<'a>>, SyntaxError<'a>>,
        measure: Measure,
        shape: fn(TileGroup<'a>) -> TileGroup<'a>,
    ) -> Vec<StatedOrError<'a>> {
        let (numbers, expected) = match measure {
            Measure::Points => (self.points.clone(), Expected::Points),
            Measure::Count => (self.count.map(|count| (None, count)).into_iter().collect(), Expected::TileCount),
        };
        let error = |at, expected| vec![Err(SyntaxError { at, expected })];
        let count = self.count.filter(|count| measure == Measure::Points && !count.content().is_empty());
        let count = count.map(|count| whole(tile_count, count.written()).ok_or(count.text));
        let (letters, count) = match (letters, count.transpose(), self.repeated_key) {
            (.., Some(key)) => return error(key, Expected::EachKeyOnce),
            (Err(error), ..) => return vec![Err(error)],
            (_, Err(at), _) => return error(at, Expected::TileCount),
            _ if numbers.is_empty() => return error(self.node.text, expected),
            (Ok(letters), Ok(count), None) => (letters, count),
        };
        // Of several languages, some may lack a tile.
        let has_tile = |(_, number): &&(_, DataNode<'_>)| numbers.len() == 1 || !number.content().is_empty();
        let stated = |&(language, number): &(_, DataNode<'a>)| {
            let group = shape(TileGroup::letters_first(letters.clone(), number.written()));
            Ok(Stated {
                group: if let Some(count) = count { group.with_count(count) } else { group },
                measure,
                language,
            })
        };
        numbers.iter().filter(has_tile).map(stated).collect()
    }

    /// The letters of a record in a list. One that has none and is worth nothing is the blank.
    fn own_letters(&self) -> Result<Vec<Tile<'a>>, SyntaxError<'a>> {
        let written = self.letters.or(self.vague_letter).filter(|letters| !letters.content().is_empty());
        let is_worthless = self.points.iter().all(|(_, points)| points.content() == "0");
        match written {
            Some(letters) => letters_in(letters),
            None if is_worthless => Ok(vec![Tile::blank(self.node.opening())]),
            None => Err(SyntaxError { at: self.node.text, expected: Expected::Letter }),
        }
    }
}

/// The groups of a list, if most of its items are records of tiles.
pub(super) fn listed<'a>(items: &[DataNode<'a>]) -> Option<Vec<StatedOrError<'a>>> {
    let records: Vec<_> = items.iter().map(|&item| TileRecord::new(item)).collect();
    let is_long = records.len() >= FEWEST_VAGUE_RECORDS;
    let has_letters = |record: &&TileRecord<'_>| record.has_letters() || (is_long && record.vague_letter.is_some());
    let are_most = |test: fn(&TileRecord<'a>) -> bool| {
        let tiles = records.iter().filter(has_letters).filter(|record| test(record)).count();
        tiles > 0 && 2 * tiles >= records.len()
    };
    let measure = if are_most(TileRecord::has_points) {
        Measure::Points
    } else {
        are_most(|record| record.count.is_some()).then_some(Measure::Count)?
    };
    // As in a grid, `letters` with a record for each value may be a run.
    let values = || records.iter().flat_map(|record| &record.points).map(|(language, points)| (language, points.text));
    let are_groups =
        records.iter().all(|record| record.is_plural) && values().collect::<HashSet<_>>().len() == values().count();
    let shape = if are_groups { std::convert::identity } else { TileGroup::keyed };
    Some(records.iter().flat_map(|record| record.groups(record.own_letters(), measure, shape)).collect())
}

/// What a key means, if its value fits that meaning.
fn field(key: &str, value: DataNode<'_>) -> Option<TileField> {
    match (TileField::named_by(key)?, value.kind) {
        (_, DataKind::Record) => None,
        (TileField::Tiles, _) if whole(points, value.written()).is_some() => Some(TileField::Count),
        (TileField::Tiles, DataKind::List) => Some(TileField::Letters),
        (TileField::Tiles, _) => Some(TileField::Letter),
        (field @ (TileField::Letter | TileField::Letters), _) => Some(field),
        (_, DataKind::List) => None,
        _ if is_vague_letter(key, value) => None,
        (field, _) => Some(field),
    }
}

fn is_vague_letter(key: &str, value: DataNode<'_>) -> bool {
    let is_tile = |text: &str| is_blank(text) || (is_one_letter(text) && text.starts_with(char::is_alphabetic));
    value.kind == DataKind::Quoted && VAGUE_KEYS.contains(&key) && is_tile(&value.content())
}

/// Ranks keys: `points` is clearer than `value`, and both are clearer than `total_points`.
fn vagueness(key: &str) -> (usize, bool) {
    let terms = terms_of(key);
    (terms.len(), !terms.contains(&Some(TableTerm::Point)))
}

fn letters_in(value: DataNode<'_>) -> Result<Vec<Tile<'_>>, SyntaxError<'_>> {
    if !value.is_scalar() {
        return elements(value, TileForm::Element);
    }
    let string = scalar_tile(value);
    Ok(whole(tiles, string.written).unwrap_or_else(|| vec![string]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::data::lenient_value;

    fn read(list: &str) -> Option<String> {
        let (list, _) = whole(lenient_value, list).unwrap();
        let items: Vec<_> = list.lenient_children().into_iter().map(|(_, item)| item).collect();
        let show = |read: StatedOrError<'_>| match read {
            Ok(Stated { group: TileGroup { points, tiles, .. }, language, .. }) => {
                format!("{}{}={points}×{}", language.unwrap_or(""), tiles[0].text, tiles[0].count.unwrap_or(0))
            }
            Err(error) => format!("<{}>", error.expected),
        };
        Some(listed(&items)?.into_iter().map(show).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn keys_say_which_number_is_which() {
        for list in [
            "[{character: 'a', count: 7, score: 1}]",
            "[{tile: 'a', total_points: 7, value: 1, tiles: 7}]",
            "[['Buchstabe' => 'a', 'Anzahl' => 7, 'Punkte' => '1']]",
        ] {
            assert_eq!(read(list).unwrap(), "a=1×7", "{list}");
        }
        assert_eq!(read("[{letter: 'C', en: 3, fr: null, no: 10}]").unwrap(), "enC=3×0 noC=10×0");
    }

    #[test]
    fn only_the_blank_may_lack_its_letter() {
        let list = "[{letter: 'a', score: 1}, {score: 0}, {letter: 'b', score: 3}, {score: 4}]";
        assert_eq!(read(list).unwrap(), "a=1×0 ?=0×0 b=3×0 <a letter>");
    }

    #[test]
    fn other_records_are_no_tiles() {
        for list in ["[{name: 'A', score: 90}]", "[{x: 1, y: 2}]", "[{letter: 'a'}]", "[1, 2]", "[]"] {
            assert_eq!(read(list), None, "{list}");
        }
    }
}
