//! Whether a row of scores on trust is what it seems, by the scores above it.

use super::sums::Sums;
use crate::bowling::{self, Rules};
use crate::sheet::judge::{Entries, Naming};
use crate::sheet::likeness::is_small;
use crate::sheet::sum::{Sum, is_slip};
use crate::sheet::unit::Unit;
use crate::syntax::grouped_number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowKind {
    Scores,
    /// Scored, with a warning.
    MayBeSummary,
    Total,
    /// Taken for a total by its numbers alone.
    UnnamedTotal,
    /// Named like a total, but no sum of anything.
    NoSum,
    /// Averages, highs or points.
    Figures,
}

/// How a row's game columns, or else its only figure, compare with the rows above.
#[derive(Default)]
struct Comparison {
    figures: usize,
    /// Those that equal their sum, and those that are a slip from it.
    equal: usize,
    near: usize,
    /// Those that are the average of their column, and those that are its best or worst.
    averages: usize,
    extremes: usize,
    small: usize,
    /// Whether one could be no game's score.
    is_too_high: bool,
}

impl Comparison {
    fn of(row: &Unit, entries: &Entries, sums: &Sums, rules: Rules) -> Self {
        let mut comparison = Self::default();
        for figure in entries.figures.iter().filter(|figure| figure.game_column.is_some() || entries.figures.len() == 1)
        {
            comparison.figures += 1;
            let Some(written) = grouped_number(row.text().at(figure.span).text) else { continue };
            let mut claimable = sums.claimable(figure.game_column);
            claimable.retain(|sum| sum.entries() > 1);
            let is_near = |sum: u64| written.abs_diff(sum) < sum / 2 && is_slip(written, sum);
            // Where an absentee has no score, any higher number may be the sum.
            let is_no_game = entries.naming == Naming::LikeTotal || !bowling::is_possible_score(written, rules);
            let may_be = |sum: &Sum| !sum.is_known() && written > sum.value() && is_no_game;
            if claimable.iter().any(|sum| sum.value() == written || may_be(sum)) {
                comparison.equal += 1;
            } else if claimable.iter().any(|sum| is_near(sum.value())) {
                comparison.near += 1;
            }
            comparison.averages += usize::from(claimable.iter().any(|sum| sum.has_average(written)));
            comparison.extremes += usize::from(claimable.iter().any(|sum| sum.has_extreme(written)));
            comparison.small += usize::from(is_small(written));
            comparison.is_too_high |= !bowling::is_possible_score(written, rules);
        }
        comparison
    }

    fn is_all(&self, count: usize) -> bool {
        count > 0 && count == self.figures
    }
}

pub(super) fn kind_of(row: &Unit, entries: &Entries, sums: &Sums, rules: Rules) -> RowKind {
    if entries.figures.is_empty() {
        return RowKind::Scores;
    }
    let comparison = Comparison::of(row, entries, sums, rules);
    let is_sum = comparison.is_all(comparison.equal);
    let is_nearly_sum = comparison.is_all(comparison.equal + comparison.near);
    let has_several = comparison.figures > 1;
    // One number may equal the sum of the rows above by chance, but hardly two, and none past the highest score.
    let is_sure =
        (is_sum && (has_several || comparison.is_too_high)) || (is_nearly_sum && has_several && comparison.is_too_high);
    let is_likely = is_nearly_sum && has_several && comparison.equal > 0;
    let is_extreme = comparison.is_all(comparison.extremes);
    let is_statistic = is_extreme || comparison.is_all(comparison.averages);
    match entries.naming {
        Naming::LikeTotal if is_sum || is_sure || is_likely => RowKind::Total,
        Naming::LikeTotal => RowKind::NoSum,
        _ if is_sure => RowKind::UnnamedTotal,
        Naming::Unnamed if sums.has_row_named(Naming::Unnamed) && is_sum => RowKind::MayBeSummary,
        naming @ (Naming::Unnamed | Naming::LikeTeam) if sums.has_row_named(naming) => RowKind::Scores,
        Naming::Unnamed | Naming::LikeTeam if is_sum || is_likely => RowKind::UnnamedTotal,
        Naming::Unnamed | Naming::LikeTeam if is_nearly_sum || comparison.equal > 0 => RowKind::MayBeSummary,
        Naming::Unnamed | Naming::MayBeFigures if is_statistic && has_several => RowKind::Figures,
        Naming::MayBeFigures if comparison.is_all(comparison.small) && sums.has_large_scores() => RowKind::Figures,
        // One score ties the best often enough, and this name is common.
        Naming::MayBeFigures if entries.label.as_deref() == Some("Max") && !has_several => RowKind::Scores,
        Naming::MayBeFigures if is_extreme || comparison.is_all(comparison.small) => RowKind::MayBeSummary,
        _ if is_likely => RowKind::MayBeSummary,
        _ => RowKind::Scores,
    }
}
