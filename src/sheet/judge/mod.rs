//! The third stage: from a unit and a plan to a [`Verdict`]. Nothing here remembers an earlier unit.

mod answer;
pub(super) mod board;
mod cells;
pub(super) mod conversion;
mod entry;
mod games;
mod line;
mod name;
mod prose;
mod row;
mod scores;
mod splice;
mod spread;
mod summary;
mod verdict;

pub(super) use cells::summary_name;
pub(super) use entry::fit;
pub(super) use line::{entry_line, text_line};
pub(super) use row::{are_running_totals, row};
pub(super) use scores::scores_of;
pub(super) use spread::Spread;
pub(super) use summary::{Inclusion, Naming, names_points, naming, terms};
pub(super) use verdict::{Entries, Excess, Figure, GamePart, Judged, Tiles, Verdict};

use super::layout::{Notation, Plan, Rows};
use super::options::Options;
use super::unit::{Shape, Unit};

pub(super) fn unit(unit: &Unit, plan: &Plan, options: &Options) -> Verdict {
    match (unit.shape, &plan.rows) {
        (Shape::Markup, _) => Verdict::Markup,
        (Shape::Line, _) => as_line(unit, plan, options),
        (_, Rows::Skipped) => Verdict::InSkippedTable,
        (Shape::Item, _) => line::item(unit, plan.game, options),
        (_, Rows::AsLines | Rows::Blocks(_)) => as_line(unit, plan, options),
        (_, Rows::Grid(layout)) => row(unit, layout, options),
    }
}

fn as_line(unit: &Unit, plan: &Plan, options: &Options) -> Verdict {
    match plan.notation {
        Notation::Entries => text_line(unit.text(), plan.game, options),
        Notation::Scores(last) => scores::line(unit.text(), last, options),
        Notation::Conversions => conversion::line(unit.text(), options),
        Notation::Balls => spread::ball_line(unit.text(), options),
    }
}
