//! A game's legal balls, and what they score.

use std::fmt::{self, Display};
use std::ops::Range;

use arrayvec::ArrayVec;
use compact_str::{CompactString, ToCompactString};

use super::ast::Symbol;
use super::lane::{Ball, Call, Kind, Lane};
use super::rules::{BALLS_WITH_BONUS, Bonus, LAST_FRAME, MOST_BALLS, Pins, Rulebook, Rules};

/// A game of bowling, whole or in progress. It displays as its marks, frame by frame.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) balls: ArrayVec<Ball, MOST_BALLS>,
    pub(super) rules: Rules,
}

/// A frame that was begun.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub(super) balls: &'a [Ball],
    /// The balls of all later frames.
    pub(super) later: &'a [Ball],
    /// How many balls came before it.
    start: usize,
    rules: Rules,
}

impl Frame<'_> {
    /// Where its balls stand among the game's.
    pub(super) fn range(self) -> Range<usize> {
        self.start..self.start + self.balls.len()
    }

    /// How many later balls count for this frame too. The last frame has its own.
    pub(super) fn bonus_balls(self) -> usize {
        let looks_ahead = self.rules.book().bonus == Bonus::NextBalls && self.balls[0].frame < LAST_FRAME;
        if looks_ahead && !self.is_open() { usize::from(BALLS_WITH_BONUS) - self.balls.len() } else { 0 }
    }

    /// Its pins and its bonus. Balls not yet thrown count as 0.
    pub(super) fn score(self) -> u32 {
        let bonus = match (self.rules.book().bonus, self.balls) {
            (Bonus::NextBalls, _) => pins(self.later.iter().take(self.bonus_balls())),
            (Bonus::WithinFrame, [strike @ Ball { kind: Kind::Strike, .. }]) => pins([strike, strike]),
            (Bonus::WithinFrame, [first, Ball { kind: Kind::Spare, .. }]) => pins([first]),
            (Bonus::WithinFrame, _) => 0,
        };
        pins(self.balls) + bonus
    }

    /// Whether it has neither a strike nor a spare.
    pub(super) fn is_open(self) -> bool {
        !self.balls.iter().any(|ball| ball.earns_bonus())
    }
}

fn pins<'a>(balls: impl IntoIterator<Item = &'a Ball>) -> u32 {
    balls.into_iter().map(|ball| u32::from(ball.pins)).sum()
}

impl Game {
    pub(super) fn new(rules: Rules) -> Self {
        Self { balls: ArrayVec::new(), rules }
    }

    /// The game that `symbols` make, if each is a legal ball.
    pub(super) fn of(symbols: impl IntoIterator<Item = Symbol>, rules: Rules) -> Option<Self> {
        let mut game = Self::new(rules);
        let mut lane = game.lane();
        for symbol in symbols {
            if lane.is_over() {
                return None;
            }
            game.balls.push(lane.throw(symbol).ok()?);
        }
        Some(game)
    }

    /// A whole game. `pick` is given each ball's frame, the balls before it at its rack, and the counts to pick from.
    #[cfg(feature = "cli")]
    pub(crate) fn bowled(rules: Rules, mut pick: impl FnMut(usize, usize, &[u8]) -> u8) -> Self {
        let mut game = Self::new(rules);
        let mut lane = game.lane();
        while !lane.is_over()
            && let pins = pick(lane.frame.into(), lane.thrown_at_rack.into(), &lane.possible_counts())
            && let Ok(ball) = lane.throw(Symbol::Pins(pins))
        {
            game.balls.push(ball);
        }
        game
    }

    #[cfg(feature = "frontend")]
    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// The score. Balls not yet thrown count as 0.
    pub fn score(&self) -> u32 {
        self.by_frame().map(Frame::score).sum()
    }

    /// The running total after each frame that was begun.
    pub fn frames(&self) -> Vec<u32> {
        let add = |total: &mut u32, frame: Frame<'_>| {
            *total += frame.score();
            Some(*total)
        };
        self.by_frame().scan(0, add).collect()
    }

    /// The pins that each ball knocked down.
    pub fn balls(&self) -> Vec<u32> {
        self.balls.iter().map(|ball| u32::from(ball.pins)).collect()
    }

    /// Whether every ball was thrown.
    pub fn is_complete(&self) -> bool {
        self.lane().is_over()
    }

    /// The score if every ball still to come clears its rack.
    pub fn best_possible(&self) -> u32 {
        let mut game = self.clone();
        let mut lane = self.lane();
        while !lane.is_over()
            && let Ok(ball) = lane.throw(Symbol::Pins(lane.standing))
        {
            game.balls.push(ball);
        }
        game.score()
    }

    /// The frame of the next ball, unless the game is over.
    #[cfg(feature = "frontend")]
    pub(crate) fn next_frame(&self) -> Option<u8> {
        Some(self.lane().frame).filter(|&frame| frame <= LAST_FRAME)
    }

    /// Each frame's marks as a scorecard shows them.
    pub(crate) fn marks(&self) -> Vec<Vec<CompactString>> {
        self.by_frame().map(|frame| frame.balls.iter().map(|ball| glyph(ball, self.rules.book())).collect()).collect()
    }

    /// The running totals that no later ball can change.
    pub(super) fn settled_totals(&self) -> Vec<u32> {
        let finished = self.by_frame().take(usize::from(self.lane().frame) - 1);
        let mut totals = self.frames();
        totals.truncate(finished.take_while(|frame| frame.bonus_balls() <= frame.later.len()).count());
        totals
    }

    pub(super) fn by_frame(&self) -> impl Iterator<Item = Frame<'_>> + Clone {
        let mut end = 0;
        self.balls.chunk_by(|a, b| a.frame == b.frame).map(move |balls| {
            let start = end;
            end += balls.len();
            Frame { balls, later: &self.balls[end..], start, rules: self.rules }
        })
    }

    /// The lane after the last ball.
    pub(super) fn lane(&self) -> Lane {
        let mut lane = Lane::at(1, self.rules.book());
        for &ball in &self.balls {
            lane.advance(ball);
        }
        lane
    }
}

fn glyph(ball: &Ball, book: &Rulebook) -> CompactString {
    let glyph = match (ball.kind, ball.call, ball.pins) {
        (Kind::Strike, _, _) => 'X',
        (Kind::Spare, _, _) => '/',
        (_, Some(Call::Foul), _) => 'F',
        (_, Some(Call::Letter(letter)), _) => letter.glyph(),
        (_, _, 0) => '-',
        (_, _, 10) if book.pins == Pins::Ten => 'X',
        (_, Some(Call::Split), pins) => char::from_u32(u32::from('①') + u32::from(pins) - 1).unwrap_or('?'),
        (_, None, pins) => return pins.to_compact_string(),
    };
    glyph.to_compact_string()
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frames: Vec<_> = self.marks().into_iter().map(|marks| marks.concat()).collect();
        f.write_str(&frames.join(" "))
    }
}
