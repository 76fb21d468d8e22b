//! The forms that `kata convert` writes, each of which reads back as the same table.

use std::collections::BTreeMap;

use super::casing::Casing;
use super::table::Table;
use super::tile::{is_digraph, is_long, is_one_letter};
use crate::diagnostic::count;

impl Table {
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
        let parts_letters = groups.values().any(|tiles| tiles.len() > 1);
        let spell = |&tile: &&str| {
            let is_plainly_one = !is_long(tile) && (is_digraph(tile) || self.has_each_letter_of(tile));
            let needs_no_brackets = is_one_letter(tile) || (parts_letters && is_plainly_one);
            if needs_no_brackets { casing.upper(tile) } else { format!("[{}]", casing.upper(tile)) }
        };
        let line = |(&points, tiles): (&u32, &Vec<&str>)| {
            format!("{}: {}\n", count(points, "point"), tiles.iter().map(spell).collect::<Vec<_>>().join(", "))
        };
        groups.iter().map(line).collect()
    }
}
