//! Finds columns that a saved layout may read wrongly: those that a range of scores skips, or should not include.

use super::columns::Columns;
use super::uses::ColumnUse;
use crate::bowling::Rules;
use crate::diagnostic::Problem;
use crate::sheet::cell::{self, Meaning};
use crate::sheet::error::ColumnDoubt;
use crate::sheet::formats::Unit;
use crate::sheet::layout::{LayoutTable, Range, Role};

/// Each doubtful column, with the reason. `uses` includes the skipped columns.
pub(super) fn doubts(table: &LayoutTable, headers: &[String], uses: &[ColumnUse]) -> Vec<(usize, ColumnDoubt)> {
    let mut roles = vec![None; headers.len()];
    uses.iter().filter(|own| own.column < headers.len()).for_each(|own| roles[own.column] = Some(own.role));
    let games = || (0..headers.len()).filter(|&column| roles[column] == Some(Role::Score));
    let ranges = || table.columns.iter().filter(|own| own.role == Role::Score).flat_map(|own| &own.ranges);
    let has_range = ranges().any(|range| matches!(range, Range::Between(..)));
    let open_from = games().next().filter(|_| ranges().any(|range| matches!(range, Range::Between(_, None))));
    let doubt = |(column, header): (usize, &String)| {
        let is_passed = || open_from.is_some_and(|first| column > first) && !cell::meaning(header).is_known();
        let is_no_game = |own| matches!(own, Meaning::Total | Meaning::Average | Meaning::Handicap | Meaning::Lane);
        let is_in_range = || has_range && !table.headers().any(|named| named.matches(header));
        match roles[column] {
            None if is_passed() => Some((column, ColumnDoubt::LikeGames(Meaning::Score))),
            Some(Role::Score) if is_no_game(cell::meaning(header)) && is_in_range() => {
                Some((column, ColumnDoubt::InRange))
            }
            _ => None,
        }
    };
    headers.iter().enumerate().filter_map(doubt).collect()
}

/// The warning for the first of the `doubts` that a row's cells support.
pub(super) fn warning(doubts: &[(usize, ColumnDoubt)], row: &Unit, columns: &Columns, rules: Rules) -> Option<Problem> {
    let is_confirmed = |&&(column, doubt): &&(usize, ColumnDoubt)| match doubt {
        ColumnDoubt::InRange => !row.cell(column).is_empty(),
        _ => cell::may_be_game(row.cell(column).text, rules),
    };
    let &(column, doubt) = doubts.iter().take_while(|(column, _)| *column < row.width()).find(is_confirmed)?;
    Some(doubt.at(row, columns.headers.get(column)?, column))
}
