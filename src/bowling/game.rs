use std::fmt::{self, Display};
use std::ops::AddAssign;

use arrayvec::ArrayVec;

use super::Rules;
use super::ast::Symbol;
use super::ball::Ball;
use super::lane::{LAST_FRAME, Lane, PINS};

const MOST_BALLS: usize = 21;

/// A game of bowling, whole or in progress. It displays as its marks, frame by frame.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) balls: ArrayVec<Ball, MOST_BALLS>,
    pub(super) rules: Rules,
}

/// What happened in one or more games, for statistics.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub(crate) strikes: u64,
    pub(crate) spares: u64,
    pub(crate) opens: u64,
    pub(crate) splits: u64,
    pub(crate) fouls: u64,
    /// Balls at a full rack, fill balls included: the chances of a strike.
    pub(crate) first_balls: u64,
    pub(crate) first_ball_pins: u64,
    /// The chances of a spare.
    pub(crate) second_balls: u64,
}

impl AddAssign for Counts {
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
    pub(super) fn new(rules: Rules) -> Self {
        Self { balls: ArrayVec::new(), rules }
    }

    /// The score. Balls not yet thrown count as 0.
    pub fn score(&self) -> u32 {
        self.points().sum()
    }

    /// The running total after each frame that was begun.
    pub fn frames(&self) -> Vec<u32> {
        let mut totals = vec![0; self.balls.last().map_or(0, |ball| ball.frame.into())];
        let mut total = 0;
        for (ball, points) in
            self.balls.iter().zip(self.points().collect::<ArrayVec<_, MOST_BALLS>>().into_iter().rev())
        {
            total += points;
            totals[usize::from(ball.frame) - 1] = total;
        }
        totals
    }

    /// The pins that each ball knocked down.
    pub fn balls(&self) -> Vec<u32> {
        self.balls.iter().map(|ball| u32::from(ball.pins())).collect()
    }

    /// Whether every ball was thrown.
    pub fn is_complete(&self) -> bool {
        self.lane().is_over()
    }

    /// The score if every ball still to come clears its rack.
    pub fn best_possible(&self) -> u32 {
        let (mut game, mut lane) = (self.clone(), self.lane());
        while !lane.is_over()
            && let Ok(ball) = lane.throw(Symbol(lane.standing()), false)
        {
            game.balls.push(ball);
        }
        game.score()
    }

    /// The frame of the next ball, unless the game is over.
    pub(crate) fn next_frame(&self) -> Option<u8> {
        Some(self.lane().frame).filter(|&frame| frame <= LAST_FRAME)
    }

    /// The running totals that no later ball can change.
    pub(crate) fn settled_totals(&self) -> Vec<u32> {
        let waits =
            |(index, &ball): (usize, &Ball)| (index + self.bonus_balls(ball) >= self.balls.len()).then_some(ball);
        let first_open = self.balls.iter().enumerate().find_map(waits).map_or(self.lane().frame, |ball| ball.frame);
        let mut totals = self.frames();
        totals.truncate(usize::from(first_open) - 1);
        totals
    }

    /// Each frame's marks as a scorecard shows them.
    pub(crate) fn marks(&self) -> Vec<Vec<char>> {
        let mark = |ball: &Ball| match ball.pins() {
            _ if ball.is_strike() => 'X',
            _ if ball.is_spare() => '/',
            _ if ball.is_foul() => 'F',
            0 => '-',
            pins if ball.is_split() => char::from_u32(u32::from('①') + u32::from(pins) - 1).unwrap_or('?'),
            pins => char::from(b'0' + pins),
        };
        self.by_frame().map(|frame| frame.iter().map(mark).collect()).collect()
    }

    pub(crate) fn counts(&self) -> Counts {
        let balls = |test: fn(Ball) -> bool| self.balls.iter().filter(|&&ball| test(ball)).count() as u64;
        let is_open = |frame: &&[Ball]| matches!(frame, [first, second] if !first.clears() && !second.clears());
        Counts {
            strikes: balls(Ball::is_strike),
            spares: balls(Ball::is_spare),
            opens: self.by_frame().filter(is_open).count() as u64,
            splits: balls(|ball| ball.is_split()),
            fouls: balls(|ball| ball.is_foul()),
            first_balls: balls(|ball| ball.is_fresh()),
            first_ball_pins: self.balls.iter().filter(|ball| ball.is_fresh()).map(|ball| u64::from(ball.pins())).sum(),
            second_balls: balls(|ball| !ball.is_fresh()),
        }
    }

    fn by_frame(&self) -> impl Iterator<Item = &[Ball]> {
        self.balls.chunk_by(|a, b| a.frame == b.frame)
    }

    /// The lane after the last ball.
    pub(super) fn lane(&self) -> Lane {
        let last_frame = self.by_frame().last().unwrap_or_default();
        let mut lane = Lane::at(last_frame.first().map_or(1, |ball| ball.frame), self.rules.book());
        for ball in last_frame {
            // These balls passed the lane once, so they cannot fail now.
            let _ = lane.throw(Symbol(ball.pins()), false);
        }
        lane
    }

    /// How many of the following balls count again for this one.
    pub(super) fn bonus_balls(&self, ball: Ball) -> usize {
        let earns = self.rules.book().looks_ahead & ball.clears() & (ball.frame < LAST_FRAME);
        usize::from(earns) * (1 + usize::from(ball.is_fresh()))
    }

    /// Each ball's pins with the bonus it earns, from the last ball back, so that later balls are at hand.
    #[inline]
    fn points(&self) -> impl Iterator<Item = u32> {
        let looks_ahead = self.rules.book().looks_ahead;
        self.balls.iter().rev().scan([0, 0], move |later, &ball| {
            // Multiplying spares branches that random games would mispredict.
            let (is_strike, earns) = (u8::from(ball.is_strike()), u8::from(ball.clears()));
            let bonus = match looks_ahead {
                true => (later[0] * earns + later[1] * is_strike) * u8::from(ball.frame < LAST_FRAME),
                false => (PINS - ball.pins()) * earns + 2 * PINS * is_strike,
            };
            *later = [ball.pins(), later[0]];
            Some(u32::from(ball.pins() + bonus))
        })
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frames: Vec<_> = self.marks().into_iter().map(String::from_iter).collect();
        f.write_str(&frames.join(" "))
    }
}
