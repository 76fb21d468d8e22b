//! Checks written running totals, and looks for the one cause behind each run of wrong ones.

use super::ast::{Symbol, span_of};
use super::lane::Lane;
use super::{BowlingError, FRAMES, Game, Reading};
use crate::diagnostic::{join_with, quote};
use crate::syntax::{Slice, Span};

/// With more slips than this, the totals are about some other marks, and one finding says so.
const MOST_SLIPS: usize = 3;

/// A running total as the sheet has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WrittenTotal<'a> {
    pub(crate) text: Slice<'a>,
    /// `None` if the text is no number.
    pub(crate) value: Option<i64>,
}

/// A total that does not follow from the ones before it.
#[derive(Clone, Copy)]
struct Slip<'a> {
    /// The frame, from 0.
    index: usize,
    written: WrittenTotal<'a>,
    /// How far off the totals already were, through an earlier slip.
    carried: i64,
    sequel: Sequel,
}

/// What the totals after a slip do.
#[derive(Clone, Copy, PartialEq)]
enum Sequel {
    None,
    Corrected,
    Carried,
}

/// One mark, written otherwise.
struct Repair {
    ball: usize,
    symbol: Symbol,
}

struct Audit<'a> {
    reading: &'a Reading,
    unit: Slice<'a>,
    written: &'a [Option<WrittenTotal<'a>>; FRAMES],
    totals: Vec<u32>,
    whose: String,
}

/// Adds a finding to `reading` for each slip. The marks and the totals are parts of `unit`.
pub(crate) fn audit(
    reading: &mut Reading,
    unit: Slice<'_>,
    written: &[Option<WrittenTotal<'_>>; FRAMES],
    name: Option<&str>,
) {
    name_last_ball(reading, written[FRAMES - 1].and_then(|total| total.value));
    let totals = reading.game.settled_totals();
    let slips = slips(written, &totals);
    let Some(first) = slips.first() else { return };
    let whose = name.filter(|name| name.len() <= 40).map_or("the".to_owned(), |name| format!("{name}'s"));
    let audit = Audit { reading, unit, written, totals, whose };
    let repairs = audit.repairs(first.index);
    let errors = match repairs.is_empty() && slips.len() <= MOST_SLIPS {
        true => slips.iter().map(|slip| audit.addition_slip(slip)).collect(),
        false => vec![audit.mark_slip(&slips, &repairs)],
    };
    // A spare that the totals deny is the same slip, not a second one.
    let repaired: Vec<_> = repairs.iter().map(|repair| reading.game.balls[repair.ball].frame).collect();
    reading
        .errors
        .retain(|error| !matches!(error, BowlingError::UnmarkedSpare { frame, .. } if repaired.contains(frame)));
    reading.errors.extend(errors);
}

/// If a game lacks only its last ball, its final total says what that ball was.
fn name_last_ball(reading: &mut Reading, total: Option<i64>) {
    let (game, Some(total)) = (&reading.game, total) else { return };
    let pins = total - i64::from(game.score());
    let mut lane = game.lane();
    let ball = u8::try_from(pins).ok().and_then(|pins| lane.throw(Symbol(pins), false).ok());
    if let [BowlingError::Unfinished { help, .. }] = &mut reading.errors[..]
        && ball.is_some_and(|ball| lane.is_over() && game.settled_totals().len() + 1 == usize::from(ball.frame))
    {
        *help = format!("add the last ball; for the written total of {total}, it knocked down {pins}");
    }
}

fn slips<'a>(written: &[Option<WrittenTotal<'a>>; FRAMES], totals: &[u32]) -> Vec<Slip<'a>> {
    let off = |index: usize| Some(written[index]?.value? - i64::from(totals[index]));
    let mut slips: Vec<Slip<'_>> = Vec::new();
    let mut carried = 0;
    for (index, &total) in written.iter().enumerate().take(totals.len()) {
        let Some(total) = total else { continue };
        match off(index) {
            Some(by) if by == carried || by == 0 => carried = by,
            by => {
                let sequel = match (index + 1..totals.len()).find_map(off) {
                    Some(next) if next == carried || next == 0 => Sequel::Corrected,
                    Some(next) if Some(next) == by => Sequel::Carried,
                    _ => Sequel::None,
                };
                // A slip that nothing confirmed as carried may have been a lone typo.
                if let (Some(by), Some(last)) = (by, slips.last())
                    && last.sequel == Sequel::None
                    && (by - last.carried).abs() < (by - carried).abs()
                {
                    carried = last.carried;
                }
                slips.push(Slip { index, written: total, carried, sequel });
                if sequel != Sequel::Corrected {
                    carried = by.unwrap_or(carried);
                }
            }
        }
    }
    slips
}

impl Audit<'_> {
    /// Every change of one mark that makes all the totals agree. It lies in frame `first` or its bonus balls.
    fn repairs(&self, first: usize) -> Vec<Repair> {
        let game = &self.reading.game;
        let near =
            (0..game.balls.len()).filter(|&ball| (first + 1..=first + 3).contains(&game.balls[ball].frame.into()));
        let symbols = || (0..=9).map(Symbol).chain([Symbol::STRIKE, Symbol::SPARE]);
        let candidates = near.flat_map(|ball| symbols().map(move |symbol| Repair { ball, symbol }));
        let agrees = |repaired: Game| {
            let totals = repaired.settled_totals();
            totals.len() >= self.totals.len() && slips(self.written, &totals).is_empty()
        };
        candidates.filter(|repair| self.replay(repair).is_some_and(agrees)).collect()
    }

    /// The game with one mark changed, if every ball stays legal and in its frame.
    fn replay(&self, repair: &Repair) -> Option<Game> {
        let original = &self.reading.game;
        let (mut game, mut lane) = (Game::new(original.rules), Lane::at(1, original.rules.book()));
        for (index, (was, mark)) in original.balls.iter().zip(&self.reading.marks).enumerate() {
            let changed = index == repair.ball;
            let ball = lane.throw(if changed { repair.symbol } else { mark.symbol }, false).ok()?;
            let spelled_twice = changed && ball.clears() && repair.symbol.is_count();
            if ball.frame != was.frame || spelled_twice {
                return None;
            }
            game.balls.push(ball);
        }
        (game.is_complete() == original.is_complete()).then_some(game)
    }

    fn addition_slip(&self, slip: &Slip<'_>) -> BowlingError {
        let is_alone = slip.sequel != Sequel::Carried && slip.carried == 0;
        self.error(slip, self.advice(slip), is_alone.then(|| (slip.written.text.span(), self.right(slip).to_string())))
    }

    /// The cause of a slip in the addition, and what it means for the later totals.
    fn advice(&self, slip: &Slip<'_>) -> String {
        let (cause, right) = (self.cause(slip), self.right(slip));
        match (slip.sequel, slip.written.value) {
            (Sequel::Corrected, _) if slip.carried == 0 => format!("{cause}; the later totals are right"),
            (Sequel::Carried, Some(value)) if value > right => {
                format!("{cause}; take {} from this total and the later ones", value - right)
            }
            (Sequel::Carried, Some(value)) => {
                format!("{cause}; add {} to this total and the later ones", right - value)
            }
            _ => cause,
        }
    }

    /// The one finding for totals that blame the marks, or that are wrong all over.
    fn mark_slip(&self, slips: &[Slip<'_>], repairs: &[Repair]) -> BowlingError {
        let slip = &slips[0];
        if repairs.is_empty() {
            let (many, frame) = (slips.len(), slip.index + 1);
            let help = format!("{many} totals from frame {frame} on do not fit; check that the marks are this game's");
            return self.error(slip, help, None);
        }
        let span = |repair: &Repair| self.reading.marks[repair.ball].span;
        let change = |repair: &Repair| {
            let (old, frame) = (quote(self.unit.at(span(repair)).text), self.reading.game.balls[repair.ball].frame);
            format!("the {old} in frame {frame} is `{}`", spell(repair.symbol))
        };
        let agreement = format!("every total agrees if {}", join_with("or", repairs.iter().take(3).map(change)));
        // One slip can as well be one of addition. Several that a single mark explains are hardly that.
        match (slips, repairs) {
            ([_], _) => self.error(slip, format!("{}. Or a mark is wrong: {agreement}", self.advice(slip)), None),
            (_, [only]) => self.error(slip, agreement, Some((span(only), spell(only.symbol)))),
            _ => self.error(slip, agreement, None),
        }
    }

    /// The likeliest reason why one total is wrong.
    fn cause(&self, slip: &Slip<'_>) -> String {
        let Some(value) = slip.written.value else { return "this is not a number".to_owned() };
        let (right, score, frame) = (self.right(slip), self.frame_score(slip.index), slip.index + 1);
        let added = value - (right - score);
        let (written, wanted) = (value.to_string(), right.to_string());
        let game = &self.reading.game;
        let last = self.balls_of(slip.index).end - 1;
        let bonus_balls = game.bonus_balls(game.balls[last]);
        let next_pins = game.balls.get(last + 1).map_or(0, |ball| i64::from(ball.pins()));
        if bonus_balls > 0 && added == 10 {
            let (mark, balls) = if bonus_balls == 2 { ("strike", "two balls") } else { ("spare", "ball") };
            format!("the {mark}'s bonus looks forgotten: it also earns the next {balls}")
        } else if bonus_balls == 2 && added == 10 + next_pins {
            "half of the strike's bonus looks forgotten: it earns the next two balls, not one".to_owned()
        } else if is_swap(&written, &wanted) {
            "two digits look swapped".to_owned()
        } else if is_one_shorter(&written, &wanted) {
            "a digit looks dropped".to_owned()
        } else if is_one_shorter(&wanted, &written) {
            "there seems to be a digit too many".to_owned()
        } else if added == 0 {
            format!("the total before it is repeated, without the {score} of frame {frame}")
        } else if slip.sequel == Sequel::Corrected || added < 0 {
            "this total looks mistyped".to_owned()
        } else {
            format!("{added} was added for frame {frame}, which scores {score}")
        }
    }

    fn error(&self, slip: &Slip<'_>, help: String, fix: Option<(Span, String)>) -> BowlingError {
        let (right, score) = (self.right(slip), self.frame_score(slip.index));
        let before = right - score;
        BowlingError::WrongRunningTotal {
            whose: self.whose.clone(),
            frame: slip.index as u8 + 1,
            written: slip.written.value.map_or_else(|| quote(slip.written.text.text), |value| value.to_string()),
            evidence: match slip.carried {
                0 => format!("the marks give {right}"),
                _ => format!("{before} and {score} make {right}"),
            },
            right,
            working: if slip.index == 0 { format!("scores {score}") } else { format!("{score} more than {before}") },
            help,
            fix,
            span: slip.written.text.span(),
            marks: span_of(&self.reading.marks[self.balls_of(slip.index)]),
        }
    }

    /// What the total should be, given the ones written before it.
    fn right(&self, slip: &Slip<'_>) -> i64 {
        i64::from(self.totals[slip.index]) + slip.carried
    }

    fn frame_score(&self, index: usize) -> i64 {
        i64::from(self.totals[index] - index.checked_sub(1).map_or(0, |before| self.totals[before]))
    }

    fn balls_of(&self, index: usize) -> std::ops::Range<usize> {
        let before = |frame: usize| self.reading.game.balls.partition_point(|ball| usize::from(ball.frame) <= frame);
        before(index)..before(index + 1)
    }
}

fn spell(symbol: Symbol) -> String {
    match symbol {
        Symbol(pins @ 1..=9) => pins.to_string(),
        Symbol::STRIKE => "X".to_owned(),
        Symbol::SPARE => "/".to_owned(),
        _ => "-".to_owned(),
    }
}

fn is_swap(a: &str, b: &str) -> bool {
    a.len() == b.len() && strsim::osa_distance(a, b) == 1 && strsim::levenshtein(a, b) == 2
}

fn is_one_shorter(short: &str, long: &str) -> bool {
    short.len() + 1 == long.len() && strsim::levenshtein(short, long) == 1
}
