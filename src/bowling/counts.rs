//! What happened in games, for statistics.

use std::ops::AddAssign;

use super::ast::Letter;
use super::lane::{Ball, BallKind, BallNote};
use super::score::Game;

/// What happened in one or more games, for statistics.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GameCounts {
    pub(crate) strikes: u64,
    pub(crate) spares: u64,
    pub(crate) opens: u64,
    pub(crate) splits: u64,
    pub(crate) fouls: u64,
    /// Balls at a full rack, including fill balls. Each could have been a strike.
    pub(crate) first_balls: u64,
    pub(crate) first_ball_pins: u64,
    /// Second balls at a rack. Each could have been a spare.
    pub(crate) second_balls: u64,
}

impl AddAssign for GameCounts {
    fn add_assign(&mut self, other: Self) {
        self.strikes += other.strikes;
        self.spares += other.spares;
        self.opens += other.opens;
        self.splits += other.splits;
        self.fouls += other.fouls;
        self.first_balls += other.first_balls;
        self.first_ball_pins += other.first_ball_pins;
        self.second_balls += other.second_balls;
    }
}

impl Game {
    pub(crate) fn counts(&self) -> GameCounts {
        let balls = |test: fn(&Ball) -> bool| self.balls.iter().filter(|ball| test(ball)).count() as u64;
        let first_balls = self.balls.iter().filter(|ball| ball.is_at_full_rack());
        let finished_frames = self.by_frame().take(usize::from(self.lane().frame) - 1);
        GameCounts {
            strikes: balls(|ball| ball.kind == BallKind::Strike),
            spares: balls(|ball| ball.kind == BallKind::Spare),
            opens: finished_frames.filter(|frame| frame.is_open()).count() as u64,
            splits: balls(|ball| matches!(ball.call, Some(BallNote::Split | BallNote::Letter(Letter::Split)))),
            fouls: balls(|ball| ball.call == Some(BallNote::Foul)),
            first_balls: first_balls.clone().count() as u64,
            first_ball_pins: first_balls.map(|ball| u64::from(ball.pins)).sum(),
            second_balls: self.balls.windows(2).filter(|pair| pair[0].kind == BallKind::First).count() as u64,
        }
    }
}
