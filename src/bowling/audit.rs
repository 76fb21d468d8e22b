//! Checks written running totals, and looks for the one cause behind each run of wrong ones.

use arrayvec::ArrayVec;
use compact_str::CompactString;

use super::ast::{Symbol, span_of, symbols};
use super::blame::{BlamedPart, LaterTotals, MarkChange, TotalCause};
use super::diagnose::Diagnosis;
use super::error::{BowlingError, ScoreSoFar};
use super::rules::{FRAMES, LAST_FRAME};
use super::score::{FrameBalls, Game};
use crate::syntax::{Slice, number};

/// With more mistakes than this, the totals probably belong to another game, and one finding says so.
const MOST_MISTAKES: usize = 3;

/// A total as the sheet has it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Total<'a> {
    pub(super) text: Slice<'a>,
    /// `None` if the text is not a number.
    pub(super) value: Option<u64>,
}

impl<'a> Total<'a> {
    pub(super) fn new(text: Slice<'a>) -> Self {
        Self { text, value: number(text.text) }
    }

    /// How much more than `right` it is.
    pub(super) fn excess(self, right: u32) -> Option<i64> {
        Some(i64::try_from(self.value?).ok()? - i64::from(right))
    }
}

pub(super) type RunningTotals<'a> = [Option<Total<'a>>; FRAMES];

/// A total that does not follow from the ones before it.
#[derive(Clone, Copy)]
struct Mistake<'a> {
    /// The frame, from 0.
    index: usize,
    written: Total<'a>,
    /// The amount by which an earlier mistake had already made the totals wrong.
    carried: i64,
    next: NextTotal,
}

/// Whether the next total corrects a mistake or carries it forward.
#[derive(Clone, Copy, PartialEq)]
enum NextTotal {
    Unclear,
    Corrects,
    Carries,
}

/// Adds an error to `diagnosis` for each mistake.
pub(super) fn audit<'a>(diagnosis: &mut Diagnosis<'a>, written: &RunningTotals<'a>, name: Option<&str>) {
    if let Some(total) = written[FRAMES - 1].and_then(|total| total.value) {
        infer_last_ball(diagnosis, total);
    }
    let totals = diagnosis.game.settled_totals();
    let mistakes = mistakes(written, &totals);
    if mistakes.is_empty() {
        return;
    }
    let audit = TotalsAudit { diagnosis, written, frames: diagnosis.game.by_frame().collect(), totals, name };
    let changes = audit.changes();
    let changed_frames: Vec<_> = changes.iter().map(|change| change.frame).collect();
    let errors = audit.errors(&mistakes, changes);
    // If the totals show that an unmarked spare is a mistyped mark, report that once, and drop the spare's warning.
    let is_denied =
        |error: &_| matches!(error, BowlingError::UnmarkedSpare { frame, .. } if changed_frames.contains(frame));
    diagnosis.errors.retain(|error| !is_denied(error));
    diagnosis.errors.extend(errors);
}

/// Each legal game that differs from the diagnosed one in a single mark, with that mark's index and its new symbol.
pub(super) fn games_one_mark_away(diagnosis: &Diagnosis<'_>) -> impl Iterator<Item = (usize, Symbol, Game)> {
    let game = &diagnosis.game;
    let marks = &diagnosis.marks[..game.balls.len()];
    let spellings = (0..diagnosis.book().rack).map(Symbol::Pins).chain([Symbol::Strike, Symbol::Spare]);
    let changes = (0..marks.len()).flat_map(move |index| spellings.clone().map(move |symbol| (index, symbol)));
    let is_complete = game.is_complete();
    changes.filter_map(move |(index, symbol)| {
        let changed = symbols(&marks[..index]).chain([symbol]).chain(symbols(&marks[index + 1..]));
        let neighbour = Game::of(changed, game.rules).filter(|neighbour| neighbour.is_complete() == is_complete)?;
        // A ball that clears the rack is tried as `X` or `/`, so skip the same ball written as a number.
        let is_repeat = neighbour.balls[index].earns_bonus() && matches!(symbol, Symbol::Pins(_));
        if is_repeat { None } else { Some((index, symbol, neighbour)) }
    })
}

/// If a game lacks only its last ball, its final total says what that ball was.
fn infer_last_ball(diagnosis: &mut Diagnosis<'_>, total: u64) {
    let game = &diagnosis.game;
    let [BowlingError::Unfinished { frame: LAST_FRAME, so_far, .. }] = &mut diagnosis.errors[..] else { return };
    let Some(pins) = total.checked_sub(game.score().into()).and_then(|pins| u8::try_from(pins).ok()) else { return };
    let mut lane = game.lane();
    let ends_game = lane.throw(Symbol::Pins(pins)).is_ok() && lane.is_over();
    if ends_game && game.settled_totals().len() == FRAMES - 1 {
        *so_far = ScoreSoFar::Written { total, pins };
    }
}

fn mistakes<'a>(written: &RunningTotals<'a>, totals: &[u32]) -> Vec<Mistake<'a>> {
    let excess_at = |index: usize| written[index]?.excess(totals[index]);
    let mut mistakes: Vec<Mistake<'_>> = Vec::new();
    let mut carried = 0;
    for (index, &total) in written.iter().enumerate().take(totals.len()) {
        let Some(total) = total else { continue };
        let excess = excess_at(index);
        if let Some(excess) = excess.filter(|&excess| excess == carried || excess == 0) {
            carried = excess;
            continue;
        }
        let next = match (index + 1..totals.len()).find_map(excess_at) {
            Some(next) if next == carried || next == 0 => NextTotal::Corrects,
            Some(next) if Some(next) == excess => NextTotal::Carries,
            _ => NextTotal::Unclear,
        };
        // If no later total carried the previous mistake forward, that mistake may have been a single typo.
        if let (Some(excess), Some(last)) = (excess, mistakes.last())
            && last.next == NextTotal::Unclear
            && (excess - last.carried).abs() < (excess - carried).abs()
        {
            carried = last.carried;
        }
        mistakes.push(Mistake { index, written: total, carried, next });
        if next != NextTotal::Corrects {
            carried = excess.unwrap_or(carried);
        }
    }
    mistakes
}

impl Mistake<'_> {
    fn frame(&self) -> u8 {
        self.index as u8 + 1
    }
}

/// A game and its written running totals, used to find the cause of each wrong total.
struct TotalsAudit<'d, 'a> {
    diagnosis: &'d Diagnosis<'a>,
    written: &'d RunningTotals<'a>,
    frames: Vec<FrameBalls<'d>>,
    totals: ArrayVec<u32, FRAMES>,
    name: Option<&'d str>,
}

impl<'a> TotalsAudit<'_, 'a> {
    /// Every change of one mark that makes all the totals agree.
    fn changes(&self) -> Vec<MarkChange<'a>> {
        let Diagnosis { game, marks, source, .. } = self.diagnosis;
        let keeps_frames = |other: &Game| game.balls.iter().zip(&other.balls).all(|(a, b)| a.frame == b.frame);
        let agrees = |other: &Game| {
            let totals = other.settled_totals();
            totals.len() >= self.totals.len() && mistakes(self.written, &totals).is_empty()
        };
        games_one_mark_away(self.diagnosis)
            .filter(|(_, _, other)| keeps_frames(other) && agrees(other))
            .map(|(index, symbol, _)| MarkChange {
                frame: game.balls[index].frame,
                written: source.at(marks[index].span),
                symbol,
            })
            .collect()
    }

    fn errors(&self, mistakes: &[Mistake<'a>], changes: Vec<MarkChange<'a>>) -> Vec<BowlingError<'a>> {
        let first = &mistakes[0];
        let blame = match (mistakes.len(), changes.len()) {
            (..=MOST_MISTAKES, 0) => {
                let in_addition = |mistake| {
                    self.error(mistake, BlamedPart::Addition(self.cause(mistake), self.later_totals(mistake)))
                };
                return mistakes.iter().map(in_addition).collect();
            }
            (mistakes, 0) => BlamedPart::OtherGame { mistakes, frame: first.frame() },
            // One wrong total may be an error in addition. If changing one mark explains several wrong totals, blame
            // that mark.
            (1, _) => BlamedPart::AdditionOrMark(self.cause(first), self.later_totals(first), changes),
            _ => BlamedPart::Mark(changes),
        };
        vec![self.error(first, blame)]
    }

    fn error(&self, mistake: &Mistake<'a>, blame: BlamedPart<'a>) -> BowlingError<'a> {
        let frame = self.frames[mistake.index];
        BowlingError::WrongRunningTotal {
            name: self.name.map(CompactString::new),
            frame: mistake.frame(),
            text: mistake.written.text.text,
            right: self.right(mistake),
            score: frame.score().into(),
            carried: mistake.carried,
            blame,
            span: mistake.written.text.span(),
            marks: span_of(&self.diagnosis.marks[frame.range()]),
        }
    }

    fn later_totals(&self, mistake: &Mistake<'_>) -> LaterTotals {
        match (mistake.next, self.excess(mistake)) {
            (NextTotal::Corrects, _) if mistake.carried == 0 => LaterTotals::Right,
            (NextTotal::Carries, Some(excess @ 1..)) => LaterTotals::TooHigh(excess),
            (NextTotal::Carries, Some(excess)) => LaterTotals::TooLow(-excess),
            _ => LaterTotals::Unclear,
        }
    }

    fn cause(&self, mistake: &Mistake<'_>) -> TotalCause {
        let Some(excess) = self.excess(mistake) else { return TotalCause::NotANumber };
        let frame = self.frames[mistake.index];
        let score = i64::from(frame.score());
        let added = score + excess;
        let rack = i64::from(self.diagnosis.book().rack);
        let next_ball = frame.later.first().map_or(0, |ball| i64::from(ball.pins));
        let right = self.right(mistake).to_string();
        let written = (self.right(mistake) + excess).to_string();
        match frame.bonus_balls() {
            1 if added == rack => TotalCause::SpareBonus,
            2 if added == rack => TotalCause::StrikeBonus,
            2 if added == rack + next_ball => TotalCause::HalfStrikeBonus,
            _ if is_swap(&written, &right) => TotalCause::SwappedDigits,
            _ if is_one_shorter(&written, &right) => TotalCause::DroppedDigit,
            _ if is_one_shorter(&right, &written) => TotalCause::ExtraDigit,
            _ if added == 0 => TotalCause::Repeated { frame: mistake.frame(), score },
            _ if added < 0 || mistake.next == NextTotal::Corrects => TotalCause::Mistyped,
            _ => TotalCause::Misadded { added, frame: mistake.frame(), score },
        }
    }

    /// What the total should be, given the ones written before it.
    fn right(&self, mistake: &Mistake<'_>) -> i64 {
        i64::from(self.totals[mistake.index]) + mistake.carried
    }

    /// How much the written total is above [`Self::right`].
    fn excess(&self, mistake: &Mistake<'_>) -> Option<i64> {
        Some(mistake.written.excess(self.totals[mistake.index])? - mistake.carried)
    }
}

fn is_swap(a: &str, b: &str) -> bool {
    a.len() == b.len() && strsim::osa_distance(a, b) == 1 && strsim::levenshtein(a, b) == 2
}

fn is_one_shorter(short: &str, long: &str) -> bool {
    short.len() + 1 == long.len() && strsim::levenshtein(short, long) == 1
}
