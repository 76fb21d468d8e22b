//! What a sheet says about its entries, and whether that is so.

use super::error::SheetError;
use super::{GameKind, Scored};
use crate::bowling;
use crate::diagnostic::whose;
use crate::poker;
use crate::syntax::Slice;
pub(super) use crate::syntax::{grouped_number, number};

/// Whether a last field has the shape of a claim.
pub(super) fn is_claim(text: &str, game: GameKind) -> bool {
    number(text).is_some()
        || (game == GameKind::Poker && poker::is_claim(text))
        || (game == GameKind::Bowling && bowling::is_claim(text))
}

/// A score with nothing to check it against.
pub(super) fn on_trust(claim: Slice<'_>) -> Result<Scored, SheetError> {
    match number(claim.text) {
        Some(score) => Ok(Scored::Unverified(score)),
        None => Err(unreadable(claim, "a score", "a score is a whole number; leave it empty if no game was played")),
    }
}

/// Checks one claim about an entry. `scored` is `None` if the entry has errors, and then only the form is checked.
pub(super) fn check(
    claim: Slice<'_>,
    scored: Option<&Scored>,
    game: GameKind,
    name: Option<&str>,
) -> Option<SheetError> {
    match (scored, number(claim.text)) {
        (Some(scored), Some(written)) => (written != scored.score()).then(|| SheetError::WrongClaim {
            what: format!("{} score", whose(name)),
            written: written.to_string(),
            evidence: match scored {
                Scored::Word(word) => format!("the tiles give {}", word.score()),
                _ => format!("the marks give {}", scored.score()),
            },
            right: scored.score().to_string(),
            help: "correct the score; if it is right, the slip is in the entry, and `kata score --details` shows the working",
            span: claim.span(),
        }),
        (None, Some(_)) => None,
        (_, None) => match game {
            GameKind::Poker => None,
            _ => Some(unreadable(claim, "a score", "a claim is a whole number of points")),
        },
    }
}

/// Checks a total against the sums that it may stand for, the true one first.
pub(super) fn check_sum(claim: Slice<'_>, sums: &[u64]) -> Option<SheetError> {
    let Some(written) = grouped_number(claim.text) else {
        return Some(unreadable(claim, "a total", "a total is a whole number"));
    };
    let right = sums.first().filter(|_| !sums.contains(&written))?;
    Some(SheetError::WrongClaim {
        what: "the total".to_owned(),
        written: written.to_string(),
        evidence: format!("the scores add up to {right}"),
        right: right.to_string(),
        help: "correct the total, or look for an entry that is missing or written twice",
        span: claim.span(),
    })
}

fn unreadable(claim: Slice<'_>, expected: &'static str, help: &'static str) -> SheetError {
    SheetError::UnreadableClaim { text: claim.text.to_owned(), expected, help, span: claim.span() }
}
