//! A game's frames, as a scorecard shows them.

use std::fmt::{self, Display};

use serde::Serialize;

use super::ast::Letter;
use super::lane::{BallKind, BallNote};
use super::score::Game;

/// How a frame went. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FrameKind {
    /// The first ball cleared the rack.
    Strike,
    /// The second ball cleared the rack.
    Spare,
    /// Neither a strike nor a spare, or the frame is not finished.
    Open,
}

/// One frame of a [`Game`]. It displays as its marks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Frame {
    number: u32,
    marks: String,
    balls: Vec<u32>,
    kind: FrameKind,
    split: bool,
    score: u32,
    total: u32,
}

impl Game {
    /// Each frame that was begun.
    pub fn scorecard(&self) -> Vec<Frame> {
        let frames = self.by_frame().zip(self.marks()).zip(self.frames());
        frames
            .map(|((frame, marks), total)| Frame {
                number: frame.balls[0].frame.into(),
                marks: marks.concat(),
                balls: frame.balls.iter().map(|ball| ball.pins.into()).collect(),
                kind: match frame.balls.iter().find(|ball| ball.earns_bonus()).map(|ball| ball.kind) {
                    Some(BallKind::Strike) => FrameKind::Strike,
                    Some(_) => FrameKind::Spare,
                    None => FrameKind::Open,
                },
                split: frame
                    .balls
                    .iter()
                    .any(|ball| matches!(ball.call, Some(BallNote::Split | BallNote::Letter(Letter::Split)))),
                score: frame.score(),
                total,
            })
            .collect()
    }
}

impl Frame {
    /// From 1 to 10.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Its marks, such as `7/`.
    pub fn marks(&self) -> &str {
        &self.marks
    }

    /// The pins that each ball knocked down. The tenth frame has its fill balls too.
    pub fn balls(&self) -> &[u32] {
        &self.balls
    }

    /// Whether it starts with a strike, a spare or neither.
    pub fn kind(&self) -> FrameKind {
        self.kind
    }

    /// Whether one of its balls is marked as leaving a split.
    pub fn is_split(&self) -> bool {
        self.split
    }

    /// Its pins and its bonus.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The running total.
    pub fn total(&self) -> u32 {
        self.total
    }
}

impl FrameKind {
    pub(crate) const NAMES: [&'static str; 3] = ["strike", "spare", "open"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl Display for FrameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.marks)
    }
}
