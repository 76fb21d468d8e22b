//! Score cards on which a slash separates a frame's counts, as in `7 / 2`, and does not mark a spare.

use super::ast::{Mark, Marks, Symbol, fields};
use super::rules::{BALLS_WITH_BONUS, LAST_FRAME, Rulebook};
use super::spacing;

/// One or two cells like `7/2` may be mistakes. This many show that the writer separates counts with slashes.
const FEWEST_SLASHED_CELLS: usize = 3;

/// `<slashed-counts> ::= <count> "/" <count> { "/" <count> }`, giving a mark for each count.
pub(super) fn counts(cell: &[Mark]) -> Option<Marks> {
    let [_, _, _, ..] = cell else { return None };
    let parts = cell.split(is_slash);
    let as_count = |part: &[Mark]| Mark { starts_field: true, ..spacing::count(part) };
    let is_separated = parts.clone().count() > 1 && parts.clone().all(|part| fields(part).count() == 1);
    is_separated.then(|| parts.map(as_count).collect())
}

/// Whether a game's slashes separate pin counts. The evidence is cells in which a slash cannot be a spare.
pub(super) fn slashes_separate_counts<'m>(cells: impl Iterator<Item = &'m [Mark]>, book: &Rulebook) -> bool {
    let proofs: Vec<_> = (1..).zip(cells).filter(|&(frame, cell)| is_no_spare(frame, cell, book)).collect();
    proofs.len() >= FEWEST_SLASHED_CELLS || proofs.iter().any(|(_, cell)| is_spaced(cell))
}

fn is_no_spare(frame: u8, cell: &[Mark], book: &Rulebook) -> bool {
    match counts(cell).as_deref() {
        // The slash may still be a spare: a fill ball follows it in the last frame, or a `-` fills the box of a third
        // ball.
        Some([_, _]) if frame == LAST_FRAME => false,
        Some([_, second]) => book.balls < BALLS_WITH_BONUS || !second.symbol.is_zero(),
        Some(_) => true,
        None => false,
    }
}

fn is_spaced(cell: &[Mark]) -> bool {
    cell.windows(2).filter(|pair| pair.iter().any(is_slash)).all(|pair| pair[1].starts_field)
}

fn is_slash(mark: &Mark) -> bool {
    mark.symbol == Symbol::Spare
}
