//! A frame written `10` may mean a strike, or 1 and a miss. The game's other marks show which.

use super::ast::{Mark, Symbol, has, symbols};
use super::diagnose::Diagnosis;
use super::error::BowlingError;
use super::rules::{BALLS_WITH_BONUS, FRAMES, LAST_FRAME};
use super::score::Game;
use crate::syntax::Span;

/// Whether the writer showed where frames end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FrameEnds {
    Separated,
    RunTogether,
}

/// How far a game's `10`s can be trusted to be 1 and a miss.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tens {
    Clear,
    Doubtful,
    Ambiguous,
}

/// Reports the `frames` of a diagnosed game that are written `10`, unless its other marks make their meaning clear.
pub(super) fn check<'m>(
    diagnosis: &mut Diagnosis<'_>,
    frames: impl Iterator<Item = &'m [Mark]> + Clone,
    written: FrameEnds,
) -> Tens {
    // Where a frame has three balls, 1 and a miss are not a whole frame.
    if diagnosis.book().balls == BALLS_WITH_BONUS {
        return Tens::Clear;
    }
    let mut tens = frames.clone().enumerate().filter_map(|(index, marks)| Some((index, ten(marks)?)));
    let Some((index, span)) = tens.next() else { return Tens::Clear };
    let frame = index.min(FRAMES - 1) as u8 + 1;
    let others = tens.take(LAST_FRAME.into()).map(|(_, span)| span).collect();
    let trust = trust(frames.clone(), written);
    match trust {
        Tens::Clear => {}
        Tens::Doubtful => {
            let score_as_strike = as_strikes(frames, diagnosis).filter(Game::is_complete).map(|game| game.score());
            diagnosis.errors.push(BowlingError::DoubtfulTen { frame, score_as_strike, span, others });
        }
        Tens::Ambiguous => {
            diagnosis.errors.push(BowlingError::AmbiguousTen { frame, span, others });
            diagnosis.mark_unscorable_from(frame);
        }
    }
    trust
}

/// Turns the warning about `10`s into an error if `total` is right only when they are strikes. Returns whether it did.
pub(super) fn blame(diagnosis: &mut Diagnosis<'_>, total: u64) -> bool {
    for error in &mut diagnosis.errors {
        if let BowlingError::DoubtfulTen { frame, score_as_strike: Some(score), span, ref mut others } = *error
            && u64::from(score) == total
        {
            *error = BowlingError::AmbiguousTen { frame, span, others: std::mem::take(others) };
            diagnosis.mark_unscorable_from(frame);
            return true;
        }
    }
    false
}

fn trust<'m>(frames: impl Iterator<Item = &'m [Mark]> + Clone, written: FrameEnds) -> Tens {
    let writes = |symbol| frames.clone().any(|marks| ten(marks).is_none() && has(marks, symbol));
    let misses_are_zeros = writes(Symbol::Pins(0));
    if written == FrameEnds::Separated && !writes(Symbol::Strike) {
        if misses_are_zeros { Tens::Doubtful } else { Tens::Ambiguous }
    } else if writes(Symbol::Miss) && !misses_are_zeros {
        Tens::Doubtful
    } else {
        Tens::Clear
    }
}

/// Where a frame is written `10`, if it is.
fn ten(frame: &[Mark]) -> Option<Span> {
    match frame {
        [
            one @ Mark { symbol: Symbol::Pins(1), .. },
            zero @ Mark { symbol: Symbol::Pins(0), starts_field: false, .. },
        ] => Some(one.span.to(zero.span)),
        _ => None,
    }
}

fn as_strikes<'m>(frames: impl Iterator<Item = &'m [Mark]>, diagnosis: &Diagnosis<'_>) -> Option<Game> {
    let strike = [Mark { symbol: Symbol::Strike, starts_field: true, span: Span::default() }];
    let frames = frames.map(|marks| if ten(marks).is_some() { &strike[..] } else { marks });
    Game::of(frames.flat_map(symbols), diagnosis.game.rules)
}
