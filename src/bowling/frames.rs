//! The evaluator: takes marks down the lane, and says which of them the rules do not allow.

use super::ast::{Mark, Marks, Spacing, Symbol, fields, numbered, span_of};
use super::ball::Ball;
use super::lane::{Fault, LAST_FRAME, Lane, PINS, Stop};
use super::recover::Recovery;
use super::{BowlingError, Game, PERFECT, Rules, parse};
use crate::diagnostic::{count, quote};
use crate::syntax::{Slice, Span, whole};

/// What some marks came to.
#[derive(Debug)]
pub(crate) struct Reading {
    /// The balls up to the first damaged frame. Later totals are unknown, which keeps the audit from follow-on errors.
    pub(crate) game: Game,
    pub(crate) errors: Vec<BowlingError>,
    /// One for each ball of the game, and then the rest.
    pub(super) marks: Marks,
    pub(super) damaged: bool,
    pub(super) is_over: bool,
}

/// The game, if `text` is its marks and nothing else. Many lines are, and this spares looking for a label.
#[inline]
pub(crate) fn plain_game(text: &str, rules: Rules) -> Option<Game> {
    let (mut game, run) = (Game::new(rules), whole(parse::plain_run, text)?);
    let (_, is_clean) = throw_all(&mut game, parse::run_marks(Slice::new(run), true), false);
    is_clean.then_some(game)
}

/// Takes marks down the lane into `game`. Gives whether it is over, and whether there is also nothing to remark on.
#[inline(always)]
fn throw_all(game: &mut Game, marks: impl Iterator<Item = Mark>, whole_fields: bool) -> (bool, bool) {
    let mut lane = Lane::at(1, game.rules.book());
    let mut unmarked_spare = false;
    let stop = lane.run(marks.enumerate(), whole_fields, |_, mark, ball| {
        game.balls.push(ball);
        unmarked_spare |= ball.is_spare() & mark.symbol.is_count();
    });
    (lane.is_over(), stop == Stop::End && lane.is_over() && !unmarked_spare)
}

/// Reads a line of marks or pin counts. With `partial`, a game may stop early.
pub(crate) fn read(source: Slice<'_>, rules: Rules, partial: bool) -> Reading {
    let mut reading = Reading::new(rules);
    reading.read_line(source, partial);
    reading
}

impl Reading {
    #[inline]
    pub(crate) fn new(rules: Rules) -> Self {
        Self { game: Game::new(rules), errors: Vec::new(), marks: Marks::new(), damaged: false, is_over: false }
    }

    /// As [`read`], but in place: moving a reading costs a tenth of what making it does.
    pub(crate) fn read_line(&mut self, source: Slice<'_>, partial: bool) {
        let spacing = parse::rolls(source, &mut self.marks);
        let (is_over, is_clean) = throw_all(&mut self.game, self.marks.iter().copied(), spacing == Spacing::Frames);
        self.is_over = is_over;
        let has_doubtful_fields =
            || source.text.contains("10") || fields(&self.marks).count() + 1 == usize::from(LAST_FRAME);
        if !is_clean || (spacing == Spacing::Frames && has_doubtful_fields()) {
            self.review(source, spacing, partial);
        }
    }

    pub(crate) fn take_game(&mut self) -> Game {
        Game { balls: std::mem::take(&mut self.game.balls), rules: self.game.rules }
    }

    /// Whether the game has a score. There may still be warnings.
    pub(crate) fn is_sound(&self) -> bool {
        !self.damaged
    }

    /// Whether it has all ten frames and no damage.
    pub(crate) fn is_complete(&self) -> bool {
        !self.damaged && self.is_over
    }

    /// Goes down the lane again, slowly, to report every mistake.
    fn review(&mut self, source: Slice<'_>, spacing: Spacing, partial: bool) {
        let marks = std::mem::take(&mut self.marks);
        let (book, whole_fields) = (self.game.rules.book(), spacing == Spacing::Frames);
        let plain_spares = spacing == Spacing::Counts && marks.iter().all(|mark| mark.symbol != Symbol::SPARE);
        let mut recovery = Recovery::new(&marks, book, whole_fields);
        let (mut lane, mut from) = (Lane::at(1, book), 0);
        // Whether balls missing or left over at the end are a mistake of their own.
        let mut end_is_certain = true;
        self.game.balls.clear();
        let stop = loop {
            let stop = lane.run(numbered(&marks, from), whole_fields, |index, _, ball| {
                self.keep(ball, &marks[..=index], plain_spares)
            });
            let Stop::Fault(index, fault) = stop else { break stop };
            let start = index - usize::from(lane.thrown());
            let resume = recovery.after(&lane, index, fault);
            let frame = &marks[start..resume.index.max(index + usize::from(fault != Fault::Short))];
            let unknown: Vec<_> = frame.iter().filter(|mark| mark.symbol == Symbol::UNKNOWN).collect();
            if fault == Fault::Short && resume.frame == lane.frame && !marks[start].starts_field {
                self.errors.push(BowlingError::ball_too_many(lane.frame - 1, marks[start - 1], span_of(frame)));
            } else if unknown.is_empty() {
                self.errors.push(fault_error(source, fault, &lane, frame, self.game.rules));
            }
            for mark in unknown.iter().filter(|mark| mark.span.start() < next_start(&marks, resume.index)).take(3) {
                self.errors.push(BowlingError::unknown_mark(source.at(mark.span)));
                end_is_certain &= whole_fields && source.at(mark.span).text.chars().count() == 1;
            }
            self.damage(lane.frame);
            (lane, from) = (Lane::at(resume.frame, book), resume.index);
        };
        if whole_fields {
            end_is_certain &= self.check_tens(source, fields(&marks));
        }
        match stop {
            Stop::Over(index) if end_is_certain => self.extra_balls(source, &marks[index..]),
            Stop::End if end_is_certain && !lane.is_over() && !partial => {
                self.unfinished(&lane, marks.last().map_or(source.span(), |mark| mark.span));
            }
            Stop::End if whole_fields && lane.is_over() && !self.damaged => self.check_last_field(&marks),
            _ => {}
        }
        self.blame_totals(source, fields(&marks).map(span_of));
        self.marks = marks;
    }

    /// After a name, `167` is a score that lacks its `=`, whatever it would be as marks.
    pub(crate) fn blame_score(&mut self, body: Slice<'_>) {
        if self.damaged && body.text.len() > 1 && body.text.parse().is_ok_and(|score: u64| score <= PERFECT) {
            self.errors = vec![BowlingError::ScoreForMarks { score: body.text.to_owned(), span: body.span() }];
        }
    }

    /// Running totals where the marks should be are one mistake, however many frames they break.
    pub(super) fn blame_totals(&mut self, source: Slice<'_>, frames: impl Iterator<Item = Span>) {
        if self.errors.len() < 3 {
            return;
        }
        let frames: Vec<_> = frames.take(usize::from(LAST_FRAME) + 1).collect();
        let numbers: Option<Vec<u16>> = frames.iter().map(|&span| source.at(span).text.parse().ok()).collect();
        if numbers.is_some_and(|numbers| numbers.len() == usize::from(LAST_FRAME) && numbers.is_sorted_by(|a, b| a < b))
        {
            self.errors = vec![BowlingError::TotalsForMarks { span: frames[0].to(frames[frames.len() - 1]) }];
            self.damage(1);
        }
    }

    /// Nine fields that end in `X81` make a whole game, but are likelier to be one with a frame left out.
    fn check_last_field(&mut self, marks: &[Mark]) {
        let fields: Vec<_> = fields(marks).collect();
        if let [.., last @ [_, _, _]] = fields[..]
            && fields.len() + 1 == usize::from(LAST_FRAME)
            && self.game.balls[marks.len() - last.len()].frame < LAST_FRAME
            && self.game.rules.book().looks_ahead
        {
            self.errors.push(BowlingError::NineFields { span: span_of(last) });
        }
    }

    /// Adds the ball made by the last of `marks`.
    pub(super) fn keep(&mut self, ball: Ball, marks: &[Mark], plain_spares: bool) {
        if let [.., first, second] = marks
            && ball.is_spare()
            && second.symbol != Symbol::SPARE
            && !plain_spares
        {
            let span = first.span.to(second.span);
            self.errors.push(BowlingError::UnmarkedSpare { frame: ball.frame, span, second: second.span });
        }
        if !self.damaged {
            self.game.balls.push(ball);
        }
    }

    /// Gives up on the score from `frame` on.
    pub(super) fn damage(&mut self, frame: u8) {
        self.game.balls.retain(|ball| ball.frame < frame);
        self.damaged = true;
    }

    /// Reports separated frames written `10` in a game with no `X`. False if that leaves the frames in doubt.
    pub(super) fn check_tens<'m>(&mut self, source: Slice<'_>, frames: impl Iterator<Item = &'m [Mark]>) -> bool {
        let text = |mark: &Mark| source.at(mark.span).text;
        let (mut tens, mut other_zero) = (Vec::new(), false);
        for (frame, marks) in (1..=LAST_FRAME).chain(std::iter::repeat(LAST_FRAME)).zip(frames) {
            match marks {
                _ if marks.iter().any(|mark| mark.symbol == Symbol::STRIKE) => return true,
                [one, zero] if text(one) == "1" && text(zero) == "0" && one.span.end() == zero.span.start() => {
                    tens.push((frame, one.span.to(zero.span)));
                }
                _ => other_zero |= marks.iter().any(|mark| mark.symbol == Symbol(0) && text(mark) == "0"),
            }
        }
        let Some((&(frame, span), others)) = tens.split_first() else { return true };
        let others = others.iter().take(usize::from(LAST_FRAME)).map(|&(_, span)| span).collect();
        if other_zero {
            self.errors.push(BowlingError::DoubtfulTen { frame, span, others });
        } else {
            self.errors.push(BowlingError::AmbiguousTen { frame, span, others });
            self.damage(frame);
        }
        other_zero
    }

    pub(super) fn extra_balls(&mut self, source: Slice<'_>, extra: &[Mark]) {
        let span = span_of(extra);
        let text = source.at(span).text;
        self.errors.push(if extra.iter().all(|mark| mark.symbol == Symbol::UNKNOWN) {
            BowlingError::unknown_mark(source.at(span))
        } else if !self.damaged && text == self.game.score().to_string() {
            let fix = Some(format!(" = {text}"));
            BowlingError::ExtraBalls { span, fix, help: format!("if {text} is the total, write `= {text}`") }
        } else {
            let rule = match self.game.rules.book().looks_ahead {
                true => "only a spare or a strike in frame 10 earns fill balls: one or two",
                false => "current-frame scoring has no fill balls",
            };
            BowlingError::ExtraBalls { span, fix: None, help: format!("{rule}; look for a mark written twice") }
        });
        self.damaged = true;
    }

    pub(super) fn unfinished(&mut self, lane: &Lane, span: Span) {
        let help = if self.damaged {
            "add the missing balls".to_owned()
        } else {
            let (so_far, best) = (self.game.score(), self.game.best_possible());
            format!("{so_far} so far, and {best} possible; add what is missing, or pass --partial to count it as 0")
        };
        self.errors.push(BowlingError::Unfinished { frame: lane.frame, missing: lane.missing(), help, span });
        self.damaged = true;
    }
}

fn next_start(marks: &[Mark], index: usize) -> usize {
    marks.get(index).map_or(usize::MAX, |mark| mark.span.start())
}

/// Puts a fault into words. `marks` start with the frame and hold the mark at fault, if there is one.
pub(super) fn fault_error(source: Slice<'_>, fault: Fault, lane: &Lane, marks: &[Mark], rules: Rules) -> BowlingError {
    let (frame, thrown) = (lane.frame, usize::from(lane.thrown()));
    let span = marks.get(thrown).map_or(span_of(marks), |mark| mark.span);
    let no_tap = rules.book().strike_at < PINS;
    match fault {
        Fault::Unknown => BowlingError::unknown_mark(source.at(span)),
        Fault::TooManyPins => {
            let written = source.at(span).text;
            match marks[thrown].symbol {
                Symbol(pins @ ..=PINS) => BowlingError::TooManyPins {
                    frame,
                    pins: (PINS - lane.standing() + pins).to_string(),
                    help: format!(
                        "the first ball left {} standing; if the second took them all, write `/`",
                        count(lane.standing(), "pin")
                    ),
                    span: marks[thrown - 1].span.to(span),
                },
                _ => {
                    let pins = if written.len() > 9 { quote(written) } else { written.to_owned() };
                    BowlingError::TooManyPins { frame, pins, help: "a rack has 10 pins".to_owned(), span }
                }
            }
        }
        Fault::MisplacedSpare => {
            let help = match no_tap {
                true => "under no-tap rules a first 9 is a strike, and needs no `/`",
                false => "write the first ball's pins before the `/`, or `X` if it took all ten",
            };
            BowlingError::MisplacedSpare { frame, help, span }
        }
        Fault::MisplacedStrike => BowlingError::MisplacedStrike { frame, span, is_clear: marks.len() == thrown + 1 },
        Fault::Short => {
            let help = if marks.len() > thrown {
                "if these two balls are one frame, write them with nothing between, as the other frames are"
            } else if !marks[0].starts_field {
                "the frame before it is already over: remove this ball, or give it a frame of its own"
            } else {
                "write both balls; a miss is `-`"
            };
            BowlingError::ShortFrame { frame, help, span: span_of(marks) }
        }
    }
}
