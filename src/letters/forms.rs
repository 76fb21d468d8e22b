//! The forms that `kata convert` writes, each of which reads back as the same table.

use std::collections::BTreeMap;

use super::casing::Casing;
use super::table::Table;
use super::tile::{is_digraph, is_long, is_one_letter};
use crate::diagnostic::count;

impl Table {
    pub(crate) fn has_counts(&self) -> bool {
        !self.counts.is_empty()
    }

    pub(crate) fn without_counts(self) -> Self {
        Self { counts: BTreeMap::new(), ..self }
    }

    pub(crate) fn count(&self, tile: &str) -> Option<u64> {
        self.counts.get(tile).copied()
    }

    /// A JSON object with a record for each tile: `{"a": {"points": 1, "count": 9}}`.
    pub(crate) fn to_records(&self) -> String {
        let record = |(tile, points)| {
            let tiles = self.count(tile).map(|tiles| format!(", \"count\": {tiles}")).unwrap_or_default();
            format!("\"{tile}\": {{\"points\": {points}{tiles}}}")
        };
        format!("{{{}}}", self.iter().map(record).collect::<Vec<_>>().join(", "))
    }

    /// A sentence for each tile: `- "a" is worth 1 point.`, or with its count `- "a" is worth 1 point (9 tiles).`
    pub(crate) fn to_sentences(&self) -> String {
        let sentence = |(tile, points)| {
            let tiles = self.count(tile).map(|tiles| format!(" ({})", count(tiles, "tile"))).unwrap_or_default();
            format!("- \"{tile}\" is worth {}{tiles}.\n", count(points, "point"))
        };
        self.iter().map(sentence).collect()
    }

    /// A line for each value: `1 point: A, E`, or with counts `1 point: A ×9, E ×12`.
    pub(crate) fn to_legacy(&self) -> String {
        let mut groups: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
        for (tile, points) in self.iter() {
            groups.entry(points).or_default().push(tile);
        }
        // Without `İ` in the table too, nothing would tell a reader that `I` means `ı`.
        let casing = if self.points.contains_key("i") { self.casing } else { Casing::Usual };
        let parts_letters = groups.values().any(|tiles| tiles.len() > 1);
        let spell = |&tile: &&str| {
            let is_plainly_one = !is_long(tile) && (is_digraph(tile) || self.has_each_letter_of(tile));
            let needs_no_brackets = is_one_letter(tile) || (parts_letters && is_plainly_one);
            let letters = if needs_no_brackets { casing.upper(tile) } else { format!("[{}]", casing.upper(tile)) };
            self.count(tile).map_or(letters.clone(), |tiles| format!("{letters} ×{tiles}"))
        };
        let line = |(&points, tiles): (&u32, &Vec<&str>)| {
            format!("{}: {}\n", count(points, "point"), tiles.iter().map(spell).collect::<Vec<_>>().join(", "))
        };
        groups.iter().map(line).collect()
    }
}
