//! Walks that only try a reading, and keep nothing but how it went.

use std::rc::Rc;

use super::walk::{BlockPart, Follower, Walk};
use crate::letters;
use crate::sheet::entry::GameKind;
use crate::sheet::formats::Piece;
use crate::sheet::judge::{Tiles, Verdict};
use crate::sheet::layout::Plan;
use crate::sheet::unit::{Shape, Unit};

/// How far into a workbook a table's name is looked for. That is room for a hundred alphabets.
const PIECE_SAMPLE: usize = 5000;

/// How much of the start of an input one format explains. More is better, in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Explained {
    /// Headers, totals and entries, even damaged ones.
    pub(super) recognised: usize,
    /// Those among them that are not damaged.
    pub(super) sound: usize,
}

impl Explained {
    fn add(&mut self, unit: &Unit, verdict: &Verdict) {
        let rows = match unit.shape {
            Shape::Line => unit.text().text.lines().count(),
            _ => 1 + usize::from(unit.has_second_row()),
        };
        match verdict {
            // One word may as well be a title, unless it could be scored too.
            Verdict::Header(remarks) if unit.is_one_cell() && remarks.is_empty() => {}
            Verdict::Entries(entries) if entries.score().is_none() => self.recognised += rows,
            // Under `Name`, the headers `A` and `B` would do for an absent and a blind.
            Verdict::Entries(entries) if entries.list.iter().all(|judged| judged.pins().is_none()) => {
                self.recognised += rows
            }
            Verdict::Unusable(_) | Verdict::Summary(_) => self.recognised += rows,
            Verdict::InSkippedTable => self.recognised += rows,
            Verdict::Header(_)
            | Verdict::Part(_)
            | Verdict::Entries(_)
            | Verdict::Totals(_)
            | Verdict::Handicaps(_)
            | Verdict::Points(_)
            | Verdict::Member
            | Verdict::Tiles(Tiles::Row(..)) => {
                self.recognised += rows;
                self.sound += rows;
            }
            _ => {}
        }
    }
}

/// What a whole walk explains. `None` if it has no plan to start with, and meets no header.
pub(super) fn explained(has_plan: bool, mut walk: Walk<'_>) -> Option<Explained> {
    let mut trial = Trial { explained: Explained::default(), has_table: has_plan };
    while walk.advance(&mut trial) {}
    trial.has_table.then_some(trial.explained)
}

struct Trial {
    explained: Explained,
    has_table: bool,
}

impl Follower for Trial {
    fn judged(&mut self, unit: &Unit, verdict: Verdict) {
        self.has_table |= matches!(verdict, Verdict::Header(_) | Verdict::Unusable(_) | Verdict::Summary(_));
        self.explained.add(unit, &verdict);
    }

    fn judged_in_block(&mut self, part: BlockPart, verdict: Verdict) {
        if part.is_first {
            self.explained.add(&part.unit, &verdict);
        }
    }

    fn passed(&mut self, piece: Piece) {
        self.explained.recognised += usize::from(matches!(piece, Piece::Unreadable(_)));
    }
}

/// Whether a workbook has tiles, and a worksheet or a cell that calls some of them `name`.
pub(super) fn has_table_called(name: &str, mut walk: Walk<'_>) -> bool {
    let mut search = Search { name, has_tiles: false, has_name: false };
    for _ in 0..PIECE_SAMPLE {
        if !walk.advance(&mut search) {
            break;
        }
    }
    search.has_tiles && search.has_name
}

struct Search<'n> {
    name: &'n str,
    has_tiles: bool,
    has_name: bool,
}

impl Follower for Search<'_> {
    fn planned(&mut self, plan: Rc<Plan>) {
        self.has_tiles |= plan.game == GameKind::Table && plan.layout().is_some();
    }

    fn judged(&mut self, unit: &Unit, _: Verdict) {
        self.has_name |= unit.filled().any(|(_, cell)| letters::is_called(cell.text, self.name));
    }

    fn passed(&mut self, piece: Piece) {
        if let Piece::Section(section) = piece {
            self.has_name |= section.name.is_some_and(|own| letters::is_called(&own, self.name));
        }
    }
}
