//! How a table that was converted earlier differs from the one that it should be.

use std::collections::BTreeSet;

use miette::Diagnostic;
use thiserror::Error;

use super::table::Table;
use crate::diagnostic::{IntoProblem, count};

#[derive(Debug, Error, Diagnostic)]
#[error("{file} is out of date: {staleness}")]
#[diagnostic(code(table::out_of_date), help("run the same command without --check"))]
pub(crate) struct OutOfDate {
    pub(crate) file: String,
    pub(crate) staleness: Staleness,
}

impl IntoProblem for OutOfDate {}

#[derive(Debug, Error)]
pub(crate) enum Staleness {
    #[error("it does not exist")]
    Missing,
    #[error("it holds no table that can be read")]
    NoTable,
    #[error("it has the right tiles, but in another form or case")]
    Form,
    #[error("{}", .0.iter().map(TileDifference::to_string).collect::<Vec<_>>().join("; "))]
    Tiles(Vec<TileDifference>),
}

/// A tile's points and count, in the file and as they should be.
#[derive(Debug, Error)]
#[error("`{tile}` is {}, but should be {}", worth(*stored), worth(*right))]
pub(crate) struct TileDifference {
    tile: String,
    stored: Option<(u16, Option<u64>)>,
    right: Option<(u16, Option<u64>)>,
}

impl Staleness {
    pub(crate) fn between(stored: &Table, right: &Table) -> Self {
        let tiles: BTreeSet<_> = stored.points.keys().chain(right.points.keys()).collect();
        let of = |table: &Table, tile: &str| Some((*table.points.get(tile)?, table.count(tile)));
        let all = tiles.into_iter().map(|tile| TileDifference {
            tile: tile.clone(),
            stored: of(stored, tile),
            right: of(right, tile),
        });
        let differences: Vec<_> = all.filter(|tile| tile.stored != tile.right).collect();
        if differences.is_empty() { Self::Form } else { Self::Tiles(differences) }
    }
}

fn worth(tile: Option<(u16, Option<u64>)>) -> String {
    match tile {
        Some((points, Some(tiles))) => format!("{} ({})", count(points, "point"), count(tiles, "tile")),
        Some((points, None)) => count(points, "point"),
        None => "left out".to_owned(),
    }
}
