//! Finds where to continue reading after a bad frame.
//!
//! One mistake can shift every later mark: drop a character from `X-88/-6` and three frames look wrong. So each likely
//! place to resume is tried, and the one that leaves the fewest further mistakes is chosen.

use arrayvec::ArrayVec;

use super::ast::Spacing;
use super::ast::{Mark, Symbol};
use super::lane::{Illegal, Lane, LaneStop};
use super::rules::{BALLS_WITH_BONUS, FRAMES, LAST_FRAME, Rulebook};

type Cost = u16;

/// The cost of a mistake. Resuming at an unusual place has a smaller cost, so it is chosen only if it avoids a mistake.
const MISTAKE: Cost = 10;
const USUAL: Cost = 0;
const LESS_USUAL: Cost = 1;
const STRAY: Cost = 3;
const RARE: Cost = 4;

/// Stray marks are looked for only among this many marks, since a longer line is not a game.
const SEARCH_HORIZON: usize = 32;

/// The mark and the frame at which reading resumes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Resume {
    pub(super) index: usize,
    pub(super) frame: u8,
}

type Ways = ArrayVec<(Cost, Resume), 4>;

/// The search for the best place to resume after an illegal mark.
pub(super) struct Recovery<'a> {
    marks: &'a [Mark],
    book: &'static Rulebook,
    spacing: Spacing,
    /// The cached cost of resuming at each mark in each frame.
    costs: Vec<[Option<Cost>; FRAMES]>,
}

impl<'a> Recovery<'a> {
    pub(super) fn new(marks: &'a [Mark], book: &'static Rulebook, spacing: Spacing) -> Self {
        Self { marks, book, spacing, costs: Vec::new() }
    }

    /// The best place to resume when the mark at `index` is illegal on `lane`.
    pub(super) fn after(&mut self, lane: &Lane, index: usize, illegal: Illegal) -> Resume {
        self.best(lane, index, illegal).1
    }

    fn best(&mut self, lane: &Lane, index: usize, illegal: Illegal) -> (Cost, Resume) {
        let give_up = Resume { index: self.marks.len(), frame: LAST_FRAME + 1 };
        let ways =
            self.resume_candidates(lane, index, illegal).into_iter().map(|(cost, way)| (cost + self.cost(way), way));
        ways.min_by_key(|&(cost, _)| cost).unwrap_or((USUAL, give_up))
    }

    /// The cost of the mistakes that remain if reading resumes at `from`.
    fn cost(&mut self, from: Resume) -> Cost {
        if from.frame > LAST_FRAME {
            return if from.index < self.marks.len() { MISTAKE } else { 0 };
        }
        if self.costs.len() <= from.index {
            self.costs.resize(from.index + 1, [None; FRAMES]);
        }
        let frame = usize::from(from.frame) - 1;
        if let Some(cost) = self.costs[from.index][frame] {
            return cost;
        }
        let mut lane = Lane::at(from.frame, self.book);
        let cost = match lane.run(self.marks, from.index, self.spacing, |_, _| ()) {
            LaneStop::End if lane.is_over() => 0,
            LaneStop::End | LaneStop::Over(_) => MISTAKE,
            LaneStop::Illegal(index, illegal) => MISTAKE + self.best(&lane, index, illegal).0,
        };
        self.costs[from.index][frame] = Some(cost);
        cost
    }

    /// Each plausible place to resume, with its own cost, not counting later mistakes.
    fn resume_candidates(&self, lane: &Lane, index: usize, illegal: Illegal) -> Ways {
        let start = index - usize::from(lane.thrown);
        let balls = usize::from(self.book.balls);
        let next_frame = |index: usize| Resume { index: index.min(self.marks.len()), frame: lane.frame + 1 };
        let mut ways = Ways::new();
        if lane.frame == LAST_FRAME {
            ways.push((USUAL, next_frame(self.last_frame_end(start).max(index + 1))));
            return ways;
        }
        let mut stray_end = start + 1;
        if illegal == Illegal::ShortFrame {
            // A ball left over at the end of a field is more likely an extra mark than a frame.
            ways.push((if self.marks[start].starts_field { USUAL } else { RARE }, next_frame(index)));
            if self.ends_field(index + 1) && self.marks[index].symbol != Symbol::Strike {
                ways.push((LESS_USUAL, next_frame(index + 1)));
            }
        } else if self.spacing == Spacing::Frames
            && let Some(end) = (start + 1..=start + balls + 1).find(|&end| self.ends_field(end))
        {
            stray_end = end;
            ways.push((USUAL, next_frame(end)));
        } else {
            let lengths = [(USUAL, balls), (LESS_USUAL, balls - 1), (RARE, balls + 1)];
            ways.extend(lengths.map(|(cost, length)| (cost, next_frame(start + length))));
        }
        // The bad marks may not be a frame at all, but extra marks between two frames.
        let may_be_stray = stray_end == start + 1 || illegal == Illegal::UnknownMark;
        if may_be_stray && start < SEARCH_HORIZON {
            ways.push((STRAY, Resume { index: stray_end, frame: lane.frame }));
        }
        ways
    }

    /// Whether a field ends before the mark at `index`.
    fn ends_field(&self, index: usize) -> bool {
        self.marks.get(index).is_none_or(|mark| mark.starts_field)
    }

    /// The first ball after `start` that the last frame has no room for.
    fn last_frame_end(&self, start: usize) -> usize {
        let mut balls = (start..self.marks.len()).filter(|&index| !self.marks[index].is_unknown());
        balls.nth(BALLS_WITH_BONUS.into()).unwrap_or(self.marks.len())
    }
}
