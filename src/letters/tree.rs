//! The nodes of a table's tree.

use super::ast::{Skipped, TableText};
use crate::syntax::{Kind, Slice, Span};

impl TableText<'_> {
    /// Lists each node before the nodes inside it. `source` is the text that it was parsed from.
    pub(crate) fn nodes(&self, source: Slice<'_>) -> Vec<(Kind, Span)> {
        let written = |kind, text: &str| source.find(text).filter(|_| !text.is_empty()).map(|span| (kind, span));
        let mut leaves = Vec::new();
        let mut groups = Vec::new();
        for group in &self.groups {
            let is_number = group.points.starts_with(|c: char| c.is_ascii_digit() || "-−+".contains(c));
            let points = written(if is_number { Kind::Points } else { Kind::Unknown }, group.points);
            let own: Vec<_> =
                group.tiles.iter().filter_map(|tile| written(Kind::Tile, tile.written)).chain(points).collect();
            groups.extend(own.iter().map(|&(_, span)| span).reduce(Span::to));
            leaves.extend(own);
        }
        // If tiles and points are in two separate lists, the groups overlap, so they get no nodes.
        groups.sort();
        if groups.windows(2).any(|pair| pair[0].end() > pair[1].start()) {
            groups.clear();
        }
        let errors = self.errors.iter().filter(|error| source.find(error.at).is_some());
        leaves.extend(errors.map(|error| (Kind::Unknown, error.span(source))));
        leaves.extend(self.skipped.iter().filter_map(|skipped| match *skipped {
            Skipped::Prose { first, .. } | Skipped::Aside { first, .. } => written(Kind::Prose, first),
            Skipped::Misshapen(line) => written(Kind::Unknown, line),
            Skipped::ProgramAround(_) => None,
        }));
        if self.groups.is_empty() && self.errors.is_empty() {
            return vec![(Kind::Unknown, source.trim().span())];
        }
        groups.into_iter().map(|span| (Kind::Group, span)).chain(leaves).collect()
    }
}
