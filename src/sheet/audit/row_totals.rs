//! Checks the totals in a row against the sum of that row's games.

use super::sum::{Sum, Totalling, excess};
use crate::diagnostic::Severity;
use crate::sheet::cell::Unbowled;
use crate::sheet::layout::Role;
use crate::sheet::read::{Games, Holds, Record, Row};
use crate::syntax::{Slice, grouped_number, number};

/// Checks each group's own totals, and then those that cover several groups.
pub(super) fn check(records: &mut [Record]) {
    let is_of_games = |row: &&mut Box<Row>| row.games().is_some() && row.columns.is_some();
    let rows = records.iter_mut().filter_map(|record| if let Record::Row(row) = record { Some(row) } else { None });
    let mut rows: Vec<_> = rows.filter(is_of_games).collect();
    for block in rows.chunk_by_mut(|one, other| one.block == other.block) {
        let before: usize = block.iter().map(|row| row.problems.len()).sum();
        for row in block.iter_mut() {
            let totals: Vec<_> = row.totals().collect();
            let sum = row.games().map(sum_of).unwrap_or_default();
            check_totals(row, &totals, sum, &[]);
        }
        // A mistake in one night also makes the overall total wrong, so it is not reported twice.
        if block.iter().map(|row| row.problems.len()).sum::<usize>() == before {
            check_wide_totals(block);
        }
    }
}

/// The sum of a row's games. An absentee's own total may leave out the blind scores, so that is accepted too.
fn sum_of(games: &Games) -> Sum {
    let mut sum = Sum::default();
    for judged in games.slots.iter().map(|slot| &slot.judged) {
        sum.add(judged.pins(), judged.unbowled.map(|_| 0).or(judged.claimed));
    }
    sum
}

pub(super) fn handicap_of(row: &Row) -> Option<u64> {
    number(row.cell(row.handicap_column()?)?.text)
}

fn check_wide_totals(rows: &mut [&mut Box<Row>]) {
    let Some(columns) = rows[0].columns.clone() else { return };
    let block = &columns.blocks[rows[0].block];
    for totals in block.wide_totals.chunk_by(|one, other| one.2 == other.2) {
        let mut sum = Sum::default();
        // The sum of the groups' own handicaps: counted once for each group, and once for each game.
        let mut handicaps = [0_u64; 2];
        for row in rows.iter().filter(|row| totals[0].2.agree_with(&block.groups[row.group].keys)) {
            let own = row.games().map(sum_of).unwrap_or_default();
            let pins = block.groups[row.group].column(Role::Handicap).and_then(|_| handicap_of(row)).unwrap_or(0);
            handicaps =
                [handicaps[0].saturating_add(pins), handicaps[1].saturating_add(pins.saturating_mul(own.entries()))];
            sum.merge(own);
        }
        let totals: Vec<_> = totals.iter().map(|&(role, column, _)| (role, column)).collect();
        let extras: &[u64] = if handicaps[0] > 0 { &handicaps } else { &[] };
        if let Some(last) = rows.last_mut() {
            check_totals(last, &totals, sum, extras);
        }
    }
}

/// Checks totals, and stops at the first wrong one. A total may add one of the `extras`, if any, in place of a
/// handicap.
fn check_totals(row: &mut Row, totals: &[(Role, usize)], sum: Sum, extras: &[u64]) {
    let handicap = handicap_of(row);
    let is_away = row.games().is_some_and(|games| games.slots.iter().all(|slot| slot.judged.unbowled.is_some()));
    // An empty handicap is 0, but an absentee's may just be left out.
    let is_handicap_known =
        handicap.is_some() || row.handicap_column().is_some_and(|at| row.cell(at).is_none() && !is_away);
    let mut is_scratch_proved = false;
    let mut in_order = totals.to_vec();
    in_order.sort_by_key(|&(role, _)| role == Role::HandicapTotal);
    for (role, column) in in_order {
        let totalling = match role {
            Role::ScratchTotal => Some(Totalling::Scratch),
            Role::HandicapTotal if row.column(Role::SeriesHandicap).is_some() => Some(Totalling::HandicapOnce),
            Role::HandicapTotal => Some(Totalling::HandicapEachGame),
            _ => None,
        };
        // An absentee's total may be `a450`, `abs` or 0.
        let is_sum = |total: &Slice<'_>| Unbowled::read(total.text).is_none() && !(is_away && total.text == "0");
        let adds_handicap = role == Role::HandicapTotal;
        let Some(total) = row.cell(column).filter(|total| is_sum(total) && (is_handicap_known || !adds_handicap))
        else {
            continue;
        };
        let problem = if extras.is_empty() {
            sum.check_with_handicap(total, handicap, totalling)
        } else {
            sum.check(total, extras)
        };
        let Some(problem) = problem else {
            is_scratch_proved |= !adds_handicap;
            continue;
        };
        let right = sum.totalled(totalling.unwrap_or(Totalling::Scratch), handicap.unwrap_or(0));
        let excess = grouped_number(total.text).map_or(0, |written| excess(written, right.value()));
        let count = sum.entries().max(1) as i64;
        if role == Role::LikelyClaim {
            return row.problems.push(problem.with_severity(Severity::Warning));
        }
        if let Holds::Games(games) = &mut row.holds {
            games.excess = if is_scratch_proved { 0 } else { excess };
            games.handicap_excess = if adds_handicap && excess % count == 0 { excess / count } else { 0 };
        }
        return row.problems.push(problem);
    }
}
