//! Collects a game's legal balls, and names the mistake behind each mark that the lane refuses.

use std::cell::OnceCell;

use super::ast::{Mark, Marks, Symbol, span_of};
use super::error::{Balls, BowlingError, FrameEnd, MissingBalls, ScoreSoFar, ShortReason};
use super::lane::{Ball, BallKind, Illegal, Lane};
use super::rules::{BALLS_WITH_BONUS, FRAMES, LAST_FRAME, Rulebook, Rules};
use super::score::Game;
use crate::syntax::{Slice, Span};

/// Fewer mistakes than this are listed one by one, even if the frames could be read as running totals.
const FEWEST_ERRORS_TO_SUSPECT_TOTALS: usize = 3;

/// The result of playing some marks: the game, and its errors.
#[derive(Debug)]
pub(super) struct Diagnosis<'a> {
    /// The text that the marks are parts of.
    pub(super) source: Slice<'a>,
    /// One mark for each ball of `game`, followed by any remaining marks.
    pub(super) marks: Marks,
    /// The balls before the first frame with an error. Later totals are unknown, so the audit reports no follow-on
    /// errors.
    pub(super) game: Game,
    /// The cached score of `game`. It is computed only after all the balls have been added.
    score: OnceCell<u32>,
    pub(super) errors: Vec<BowlingError<'a>>,
    /// Whether an error leaves the game without a score.
    pub(super) is_damaged: bool,
    /// Whether the marks reach the end of the last frame.
    pub(super) is_over: bool,
}

/// How a game writes its spares.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spares {
    Marked,
    Counted,
}

impl<'a> Diagnosis<'a> {
    pub(super) fn new(source: Slice<'a>, rules: Rules) -> Self {
        let game = Game::new(rules);
        Self {
            source,
            marks: Marks::new(),
            game,
            score: OnceCell::new(),
            errors: Vec::new(),
            is_damaged: false,
            is_over: false,
        }
    }

    pub(super) fn book(&self) -> &'static Rulebook {
        self.game.rules.book()
    }

    /// The score, or `None` if an error prevents scoring. It is cached, because both claims and sums need it.
    pub(super) fn score(&self) -> Option<u32> {
        (!self.is_damaged).then(|| *self.score.get_or_init(|| self.game.score()))
    }

    /// Adds the ball made by the mark at `index`.
    pub(super) fn keep(&mut self, ball: Ball, marks: &[Mark], index: usize, spares: Spares) {
        if marks[index].symbol != Symbol::Spare && ball.kind == BallKind::Spare && spares == Spares::Marked {
            self.unmarked_spare(ball.frame, &marks[..=index]);
        }
        if !self.is_damaged {
            self.game.balls.push(ball);
        }
    }

    #[cold]
    fn unmarked_spare(&mut self, frame: u8, marks: &[Mark]) {
        if let [.., first, second] = marks {
            let span = first.span.to(second.span);
            self.errors.push(BowlingError::UnmarkedSpare { frame, span, second: second.span });
        }
    }

    /// Marks the game as having no score, and drops its balls from `frame` on.
    pub(super) fn mark_unscorable_from(&mut self, frame: u8) {
        self.game.balls.retain(|ball| ball.frame < frame);
        self.is_damaged = true;
    }

    pub(super) fn unknown_mark(&mut self, span: Span) {
        self.errors.push(BowlingError::unknown_mark(self.source.at(span), self.book().pins));
    }

    /// Reports the ball that `lane` refused. `marks` start at the first ball of the lane's frame. They include the
    /// refused ball, unless that ball begins the next frame.
    pub(super) fn illegal_ball(&mut self, illegal: Illegal, lane: &Lane, marks: &[Mark]) {
        let Lane { frame, standing, book: &Rulebook { rack, strike_at, .. }, .. } = *lane;
        let thrown = usize::from(lane.thrown);
        let is_third = lane.thrown_at_rack == 2;
        let span = marks.get(thrown).map_or(span_of(marks), |mark| mark.span);
        self.errors.push(match illegal {
            Illegal::UnknownMark => BowlingError::unknown_mark(self.source.at(span), self.book().pins),
            Illegal::TooManyPins(pins) if pins > rack => {
                BowlingError::MoreThanARack { frame, text: self.source.at(span).text, rack, span }
            }
            Illegal::TooManyPins(pins) => {
                let span = marks[thrown - usize::from(lane.thrown_at_rack)].span.to(span);
                BowlingError::TooManyPins { frame, pins: rack - standing + pins, standing, is_third, rack, span }
            }
            Illegal::NoSuchPins(pins) => {
                BowlingError::NoSuchPins { frame, pins, possible: lane.possible_counts(), span }
            }
            Illegal::MisplacedLetter(letter) => BowlingError::MisplacedLetter { frame, letter, span },
            Illegal::Foul => BowlingError::FoulPenalty { frame, span },
            Illegal::MisplacedSpare if is_third => BowlingError::LateSpare { frame, standing, span },
            Illegal::MisplacedStrike if is_third => BowlingError::LateStrike { frame, standing, span },
            Illegal::MisplacedSpare if lane.book.is_no_tap() => BowlingError::NoTapSpare { frame, strike_at, span },
            Illegal::MisplacedSpare => BowlingError::MisplacedSpare { frame, span },
            Illegal::MisplacedStrike => BowlingError::MisplacedStrike { frame, span },
            Illegal::ShortFrame => BowlingError::ShortFrame { frame, gap: gap(marks, thrown), span: span_of(marks) },
        });
    }

    /// Reports the balls at `span`, which follow the `last` ball of a frame.
    pub(super) fn ball_too_many(&mut self, frame: u8, last: Mark, span: Span) {
        let book = self.book();
        let end = match last.symbol {
            Symbol::Strike => FrameEnd::Strike,
            Symbol::Pins(pins) if pins == book.rack => FrameEnd::Strike,
            Symbol::Pins(pins) if pins >= book.strike_at && last.starts_field => FrameEnd::NoTapStrike(pins),
            Symbol::Spare if book.balls == BALLS_WITH_BONUS => FrameEnd::Spare,
            _ => FrameEnd::LastBall(book.balls),
        };
        self.errors.push(BowlingError::BallTooMany { frame, end, span });
    }

    /// Reports marks after the end of the game.
    pub(super) fn extra_balls(&mut self, extra: &[Mark]) {
        let written = self.source.at(span_of(extra));
        let span = written.span();
        let score = self.game.score();
        self.errors.push(if extra.iter().all(Mark::is_unknown) {
            BowlingError::unknown_mark(written, self.book().pins)
        } else if !self.is_damaged && written.text.parse() == Ok(score) {
            BowlingError::TotalAmongMarks { score, span }
        } else if self.book().has_fill_balls(LAST_FRAME) {
            BowlingError::ExtraBalls { span }
        } else {
            BowlingError::NoFillBalls { span }
        });
        self.is_damaged = true;
    }

    /// Reports a game that stops at `span`, with `lane` waiting for more.
    pub(super) fn unfinished(&mut self, lane: &Lane, span: Span) {
        let frame = lane.frame;
        let balls = match (lane.thrown, lane.book.balls) {
            (1, 2) => Balls::Second,
            (1, _) => Balls::LastTwo,
            _ => Balls::Third,
        };
        let missing = match lane.thrown {
            0 => MissingBalls::Frames { from: frame },
            1 if lane.is_filling => MissingBalls::TwoFillBalls,
            _ if lane.is_filling => MissingBalls::OneFillBall,
            _ if frame == LAST_FRAME => MissingBalls::LastBalls(balls),
            _ => MissingBalls::BallsAndFrames { balls, frame },
        };
        let so_far = if self.is_damaged {
            ScoreSoFar::Unknown
        } else {
            ScoreSoFar::Between { least: self.game.score(), most: self.game.best_possible() }
        };
        self.errors.push(BowlingError::Unfinished { frame, missing, so_far, span });
        self.is_damaged = true;
    }

    /// If the "marks" are really running totals, replaces the errors of all the frames with one error that says so.
    pub(super) fn report_totals_for_marks(&mut self, frames: impl Iterator<Item = Span> + Clone) {
        if self.errors.len() < FEWEST_ERRORS_TO_SUSPECT_TOTALS || frames.clone().take(FRAMES + 1).count() != FRAMES {
            return;
        }
        let numbers = frames.clone().map(|span| self.source.at(span).text.parse::<u16>().ok());
        if numbers.is_sorted_by(|a, b| a.is_some() && a < b) {
            self.errors = vec![BowlingError::TotalsForMarks { span: frames.reduce(Span::to).unwrap_or_default() }];
            self.mark_unscorable_from(1);
        }
    }
}

/// Why a frame is too short after `thrown` balls. `marks` start at the frame's first ball.
fn gap(marks: &[Mark], thrown: usize) -> ShortReason {
    if marks.len() > thrown {
        ShortReason::Separated
    } else if marks[0].starts_field {
        ShortReason::Short
    } else {
        ShortReason::LeftOver
    }
}
