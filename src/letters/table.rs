use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::BLANK;
use super::casing::Casing;
use crate::diagnostic::count;

/// Tiles and their points. Tiles are in lower case and NFC, and the blank is `?`.
///
/// It displays as a JSON object.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(super) points: BTreeMap<String, u16>,
    pub(super) casing: Casing,
    /// The characters in the longest tile.
    pub(super) longest: usize,
    /// Every character of every tile, sorted.
    pub(super) characters: Vec<char>,
}

impl Table {
    pub(super) fn new(points: BTreeMap<String, u16>, casing: Casing) -> Self {
        let longest = points.keys().map(|tile| tile.chars().count()).max().unwrap_or(0);
        let mut characters: Vec<_> = points.keys().flat_map(|tile| tile.chars()).collect();
        characters.sort_unstable();
        characters.dedup();
        let casing = if points.contains_key("ı") && points.contains_key("i") { Casing::Turkish } else { casing };
        Self { points, casing, longest, characters }
    }

    /// The points of a tile, given in any case.
    pub fn get(&self, tile: &str) -> Option<u32> {
        self.points.get(&self.casing.lower(tile)).map(|&points| points.into())
    }

    /// Each tile with its points, in code point order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, u32)> {
        self.points.iter().map(|(tile, &points)| (tile.as_str(), points.into()))
    }

    pub(super) fn blank_points(&self) -> u16 {
        self.points.get(BLANK).copied().unwrap_or(0)
    }

    /// A sentence a tile: `- "a" is worth 1 point.`
    pub(crate) fn to_sentences(&self) -> String {
        self.iter().map(|(tile, points)| format!("- \"{tile}\" is worth {}.\n", count(points, "point"))).collect()
    }

    /// A line for each value: `1 point: A, E`.
    pub(crate) fn to_legacy(&self) -> String {
        let mut groups: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
        for (tile, points) in self.iter() {
            groups.entry(points).or_default().push(tile);
        }
        // Without `İ` beside it, nothing would tell a reader that `I` means `ı`.
        let casing = if self.points.contains_key("i") { self.casing } else { Casing::Usual };
        let longest_bare = if groups.values().all(|tiles| tiles.len() == 1) { 1 } else { 3 };
        let spell = |tile: &&str| match casing.upper(tile) {
            tile if tile.chars().count() > longest_bare => format!("[{tile}]"),
            tile => tile,
        };
        let line = |(&points, tiles): (&u32, &Vec<&str>)| {
            format!("{}: {}\n", count(points, "point"), tiles.iter().map(spell).collect::<Vec<_>>().join(", "))
        };
        groups.iter().map(line).collect()
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.points == other.points
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Tiles are letters, so none needs an escape.
        let pairs: Vec<_> = self.iter().map(|(tile, points)| format!("\"{tile}\": {points}")).collect();
        write!(f, "{{{}}}", pairs.join(", "))
    }
}
