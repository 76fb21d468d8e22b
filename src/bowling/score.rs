//! A game's legal balls, and what they score.

use std::fmt::{self, Display};
use std::ops::Range;

use arrayvec::ArrayVec;
use compact_str::{CompactString, ToCompactString};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::ast::Symbol;
use super::lane::{Ball, BallKind, BallNote, Lane};
use super::rules::{BALLS_WITH_BONUS, Bonus, FRAMES, LAST_FRAME, MOST_BALLS, Pins, Rulebook, Rules};

/// A game of bowling, whole or in progress. It displays as its marks, frame by frame.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    pub(super) balls: ArrayVec<Ball, MOST_BALLS>,
    pub(super) rules: Rules,
}

/// A frame that was begun.
#[derive(Clone, Copy)]
pub(super) struct FrameBalls<'a> {
    pub(super) balls: &'a [Ball],
    /// The balls of all later frames.
    pub(super) later: &'a [Ball],
    /// How many balls came before it.
    start: usize,
    game: &'a Game,
}

impl FrameBalls<'_> {
    /// The indexes of its balls in the game.
    pub(super) fn range(self) -> Range<usize> {
        self.start..self.start + self.balls.len()
    }

    /// How many later balls also count for this frame. None for the last frame, which contains its own bonus balls.
    pub(super) fn bonus_balls(self) -> usize {
        let looks_ahead = self.game.rules.book().bonus == Bonus::NextBalls && self.balls[0].frame < LAST_FRAME;
        if looks_ahead && !self.is_open() { usize::from(BALLS_WITH_BONUS) - self.balls.len() } else { 0 }
    }

    /// Its pins and its bonus.
    pub(super) fn score(self) -> u32 {
        self.range().map(|ball| self.game.earned_by(ball)).sum()
    }

    /// Whether it has neither a strike nor a spare.
    pub(super) fn is_open(self) -> bool {
        !self.balls.iter().any(|ball| ball.earns_bonus())
    }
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

    /// Generates a whole game. For each ball, `pick` gets the frame, the number of balls already thrown at this rack,
    /// and the possible counts, and returns one of those counts.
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

    /// The rules that it was bowled by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The score. Balls not yet thrown count as 0.
    pub fn score(&self) -> u32 {
        (0..self.balls.len()).map(|ball| self.earned_by(ball)).sum()
    }

    /// What the ball at `index` adds to its frame: its pins, and any bonus earned so far.
    fn earned_by(&self, index: usize) -> u32 {
        let pins_of = |index: usize| self.balls.get(index).map_or(0, |ball| u32::from(ball.pins));
        let Ball { frame, kind, .. } = self.balls[index];
        let bonus = match (kind, self.rules.book().bonus) {
            (BallKind::First | BallKind::Later, _) => 0,
            (_, Bonus::NextBalls) if frame == LAST_FRAME => 0,
            (BallKind::Strike, Bonus::NextBalls) => pins_of(index + 1) + pins_of(index + 2),
            (BallKind::Spare, Bonus::NextBalls) => pins_of(index + 1),
            (BallKind::Strike, Bonus::WithinFrame) => 2 * pins_of(index),
            (BallKind::Spare, Bonus::WithinFrame) => pins_of(index - 1),
        };
        pins_of(index) + bonus
    }

    /// The running total after each frame that was begun.
    pub fn frames(&self) -> Vec<u32> {
        self.running_totals().to_vec()
    }

    fn running_totals(&self) -> ArrayVec<u32, FRAMES> {
        let mut totals = ArrayVec::from([0; FRAMES]);
        let mut total = 0;
        for (index, ball) in self.balls.iter().enumerate() {
            total += self.earned_by(index);
            totals[usize::from(ball.frame) - 1] = total;
        }
        totals.truncate(self.balls.last().map_or(0, |last| last.frame.into()));
        totals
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
    pub(crate) fn next_frame(&self) -> Option<u8> {
        Some(self.lane().frame).filter(|&frame| frame <= LAST_FRAME)
    }

    /// Each frame's marks as a scorecard shows them.
    pub(crate) fn marks(&self) -> Vec<Vec<CompactString>> {
        self.by_frame().map(|frame| frame.balls.iter().map(|ball| glyph(ball, self.rules.book())).collect()).collect()
    }

    /// The running totals that no later ball can change.
    pub(super) fn settled_totals(&self) -> ArrayVec<u32, FRAMES> {
        let mut totals = self.running_totals();
        let lane = self.lane();
        if !lane.is_over() {
            let finished = self.by_frame().take(usize::from(lane.frame) - 1);
            totals.truncate(finished.take_while(|frame| frame.bonus_balls() <= frame.later.len()).count());
        }
        totals
    }

    pub(super) fn by_frame(&self) -> impl Iterator<Item = FrameBalls<'_>> + Clone {
        let mut end = 0;
        self.balls.chunk_by(|a, b| a.frame == b.frame).map(move |balls| {
            let start = end;
            end += balls.len();
            FrameBalls { balls, later: &self.balls[end..], start, game: self }
        })
    }

    /// The lane after the last ball.
    pub(super) fn lane(&self) -> Lane {
        let frame = self.balls.last().map_or(1, |last| last.frame);
        let mut lane = Lane::at(frame, self.rules.book());
        for &ball in &self.balls[self.balls.partition_point(|ball| ball.frame < frame)..] {
            lane.advance(ball);
        }
        lane
    }
}

fn glyph(ball: &Ball, book: &Rulebook) -> CompactString {
    let glyph = match (ball.kind, ball.call, ball.pins) {
        (BallKind::Strike, _, _) => 'X',
        (BallKind::Spare, _, _) => '/',
        (_, Some(BallNote::Foul), _) => 'F',
        (_, Some(BallNote::Letter(letter)), _) => letter.glyph(),
        (_, _, 0) => '-',
        (_, _, 10) if book.pins == Pins::Ten => 'X',
        (_, Some(BallNote::Split), pins) => char::from_u32(u32::from('①') + u32::from(pins) - 1).unwrap_or('?'),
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

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Game", 3)?;
        record.serialize_field("score", &self.score())?;
        record.serialize_field("frames", &self.running_totals()[..])?;
        record.serialize_field("balls", &self.balls())?;
        record.end()
    }
}
