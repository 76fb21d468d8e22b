//! Where to go on after a bad frame.
//!
//! One slip can shift every later mark: drop a character from `X-88/-6` and three frames look wrong. So each way of
//! going on is tried, and the one that leaves the fewest further mistakes wins.

use std::collections::HashMap;

use super::ast::{Mark, Symbol, numbered};
use super::lane::{Fault, LAST_FRAME, Lane, Stop};
use super::rules::Rulebook;

/// The price of a mistake. An unusual way of going on costs a little, so that it only wins by avoiding one.
const MISTAKE: u32 = 10;
/// Past this many marks a line is no game, and the search need not try to make it one.
const SEARCH_HORIZON: usize = 32;

/// The first mark and the frame with which reading goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Resume {
    pub(super) index: usize,
    pub(super) frame: u8,
}

pub(super) struct Recovery<'a> {
    marks: &'a [Mark],
    book: &'static Rulebook,
    whole_fields: bool,
    costs: HashMap<Resume, u32>,
}

impl<'a> Recovery<'a> {
    pub(super) fn new(marks: &'a [Mark], book: &'static Rulebook, whole_fields: bool) -> Self {
        Self { marks, book, whole_fields, costs: HashMap::new() }
    }

    /// The best way on from `lane`, where the mark at `index` is at fault.
    pub(super) fn after(&mut self, lane: &Lane, index: usize, fault: Fault) -> Resume {
        self.best(lane, index, fault).1
    }

    fn best(&mut self, lane: &Lane, index: usize, fault: Fault) -> (u32, Resume) {
        let give_up = Resume { index: self.marks.len(), frame: LAST_FRAME + 1 };
        let priced = self.ways_on(lane, index, fault).into_iter().map(|(toll, way)| (toll + self.cost(way), way));
        priced.min_by_key(|&(cost, _)| cost).unwrap_or((0, give_up))
    }

    fn cost(&mut self, from: Resume) -> u32 {
        if let Some(&cost) = self.costs.get(&from) {
            return cost;
        }
        let mut lane = Lane::at(from.frame, self.book);
        let cost = match lane.run(numbered(self.marks, from.index), self.whole_fields, |_, _, _| ()) {
            Stop::End if lane.is_over() => 0,
            Stop::End | Stop::Over(_) => MISTAKE,
            Stop::Fault(index, fault) => MISTAKE + self.best(&lane, index, fault).0,
        };
        self.costs.insert(from, cost);
        cost
    }

    /// Each plausible way on, with its toll.
    fn ways_on(&self, lane: &Lane, index: usize, fault: Fault) -> Vec<(u32, Resume)> {
        let start = index - usize::from(lane.thrown());
        let next_frame = |index: usize| Resume { index: index.min(self.marks.len()), frame: lane.frame + 1 };
        let field_end = |from: usize| {
            (from + 1..self.marks.len()).find(|&at| self.marks[at].starts_field).unwrap_or(self.marks.len())
        };
        let mut ways = Vec::new();
        let mut stray_end = start + 1;
        if lane.frame == LAST_FRAME {
            let mut balls = (start..self.marks.len()).filter(|&at| self.marks[at].symbol != Symbol::UNKNOWN);
            ways.push((0, next_frame(balls.nth(3).unwrap_or(self.marks.len()).max(index + 1))));
        } else if fault == Fault::Short {
            // A ball left over at the end of a field is likelier a stray than a frame.
            ways.push((if self.marks[start].starts_field { 0 } else { 4 }, next_frame(index)));
            if field_end(index) == index + 1 && self.marks[index].symbol != Symbol::STRIKE {
                ways.push((1, next_frame(index + 1)));
            }
        } else if self.whole_fields && field_end(start) <= start + 3 {
            stray_end = field_end(start);
            ways.push((0, next_frame(stray_end)));
        } else {
            ways.extend([(0, 2), (1, 1), (4, 3)].map(|(toll, length)| (toll, next_frame(start + length))));
        }
        // The bad marks may be no frame at all, but strays between two.
        let may_be_stray = stray_end == start + 1 || fault == Fault::Unknown;
        if may_be_stray && start < SEARCH_HORIZON && lane.frame < LAST_FRAME {
            ways.push((3, Resume { index: stray_end, frame: lane.frame }));
        }
        ways
    }
}
