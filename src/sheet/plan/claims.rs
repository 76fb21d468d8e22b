//! Columns that claim a row's score though their headers do not say so, and the reverse.

use super::evidence::Evidence;
use super::values::Sample;
use crate::sheet::entry::GameKind;
use crate::sheet::judge;
use crate::sheet::layout::{Basis, Body, Layout, Role};
use crate::sheet::likeness::is_small;
use crate::sheet::sum::is_slip;
use crate::sheet::unit::Unit;
use crate::syntax::grouped_number;

/// Makes a claim of each column that mostly equals the true score, and of no `Series` beside marks that does not.
pub(super) fn find(evidence: &mut Evidence<'_>, layout: &Layout) {
    if layout.lone_score().is_some() || layout.game == GameKind::Table || matches!(layout.body, Body::Spread(_)) {
        return;
    }
    let sample = evidence.sample;
    let has_one_entry = !matches!(layout.body, Body::Games(_));
    let true_score = |row: &&Unit| {
        let verdict = judge::row(row, layout, sample.options);
        verdict.score().filter(|_| !has_one_entry || verdict.is_whole_entry())
    };
    let scores: Vec<_> = sample.rows.iter().map(true_score).collect();
    let may_be_claim = |role: Role| {
        !role.is_known() || role.is_score() || matches!(role, Role::Pinfall | Role::Points | Role::NumberedScore(_))
    };
    for column in evidence.guessed(may_be_claim) {
        let agreement = Agreement::of(column, &scores, layout, sample);
        let role = evidence.columns[column].role;
        let is_claim = if role == Role::Pinfall { agreement.is_nearly_right() } else { agreement.is_right() };
        if role == Role::Series && has_one_entry && !agreement.is_nearly_right() {
            evidence.set(column, Role::Other, Basis::Contradicted);
        } else if is_claim && !layout.uses(column) && !(has_one_entry && agreement.adds_handicap) {
            evidence.set(column, Role::Claim, Basis::Values);
        }
    }
}

/// How a column's numbers compare with the true scores of their rows.
#[derive(Default)]
struct Agreement {
    compared: usize,
    equal: Vec<u64>,
    near: usize,
    adds_handicap: bool,
}

impl Agreement {
    fn of(column: usize, scores: &[Option<u64>], layout: &Layout, sample: &Sample<'_>) -> Self {
        let mut agreement = Self::default();
        for (row, &score) in sample.rows.iter().zip(scores) {
            let Some((written, score)) = grouped_number(row.cell(column).text).zip(score) else { continue };
            agreement.compared += 1;
            if written == score {
                agreement.equal.push(score);
            } else {
                agreement.near += usize::from(is_slip(written, score));
                agreement.adds_handicap |= written == score + Sample::sum(row, layout.handicap.as_slice());
            }
        }
        agreement
    }

    /// A column of ones agrees with any run of poor hands, and one row with anything.
    fn is_right(&self) -> bool {
        let is_telling =
            self.equal.len() > 1 && self.equal.iter().any(|&score| score != self.equal[0] || !is_small(score));
        2 * self.equal.len() > self.compared && is_telling
    }

    fn is_nearly_right(&self) -> bool {
        2 * (self.equal.len() + self.near) > self.compared
    }
}
