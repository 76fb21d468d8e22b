use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::casing::Casing;
use super::tile::{BLANK, letters_of};

/// The most that one tile is worth.
pub(super) const MOST_POINTS: u16 = 9999;

/// Tiles and their points. Tiles are in lower case and NFC, and the blank is `?`.
///
/// It displays as a JSON object.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(super) points: BTreeMap<String, u16>,
    /// How many the set has of each tile, as far as that was given.
    pub(super) counts: BTreeMap<String, u64>,
    pub(super) casing: Casing,
    /// The number of characters in the longest tile.
    pub(super) longest: usize,
    /// Every character of every tile, sorted, with its points if it is a tile by itself.
    pub(super) characters: Vec<(char, Option<u16>)>,
    /// The result of searching `characters`, cached for each ASCII character.
    pub(super) ascii: Vec<Option<Option<u16>>>,
}

impl Table {
    pub(super) fn new(points: BTreeMap<String, u16>, counts: BTreeMap<String, u64>, casing: Casing) -> Self {
        let longest = points.keys().map(|tile| tile.chars().count()).max().unwrap_or(0);
        let mut characters: Vec<_> = points.keys().flat_map(|tile| tile.chars()).collect();
        characters.sort_unstable();
        characters.dedup();
        let alone = |c: char| points.get(&c.to_string()).copied().filter(|_| !BLANK.contains(c));
        let characters = characters.into_iter().map(|c| (c, alone(c))).collect();
        let casing = if points.contains_key("ı") && points.contains_key("i") { Casing::Turkish } else { casing };
        let table = Self { points, counts, casing, longest, characters, ascii: Vec::new() };
        Self { ascii: ('\0'..='\x7f').map(|c| table.search(c)).collect(), ..table }
    }

    /// The points of a tile, given in any case.
    pub fn get(&self, tile: &str) -> Option<u32> {
        self.points.get(&self.casing.lower(tile)).map(|&points| points.into())
    }

    /// Each tile with its points, in code point order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, u32)> {
        self.points.iter().map(|(tile, &points)| (tile.as_str(), points.into()))
    }

    /// How many the set has of each tile, as far as the table says.
    pub fn counts(&self) -> impl ExactSizeIterator<Item = (&str, u64)> {
        self.counts.iter().map(|(tile, &count)| (tile.as_str(), count))
    }

    /// `None` if no tile has this character. Otherwise its points, if it is a tile by itself.
    pub(super) fn character(&self, character: char) -> Option<Option<u16>> {
        self.ascii.get(character as usize).copied().unwrap_or_else(|| self.search(character))
    }

    fn search(&self, character: char) -> Option<Option<u16>> {
        let at = self.characters.binary_search_by_key(&character, |&(known, _)| known).ok()?;
        Some(self.characters[at].1)
    }

    pub(super) fn blank_points(&self) -> u16 {
        self.points.get(BLANK).copied().unwrap_or(0)
    }

    /// Whether every letter of `tile` is a tile by itself.
    pub(super) fn has_each_letter_of(&self, tile: &str) -> bool {
        letters_of(tile).all(|letter| self.points.contains_key(letter))
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.points == other.points
    }
}

impl Eq for Table {}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.points.serialize(serializer)
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Tiles are letters, so none needs an escape.
        let pairs: Vec<_> = self.iter().map(|(tile, points)| format!("\"{tile}\": {points}")).collect();
        write!(f, "{{{}}}", pairs.join(", "))
    }
}
