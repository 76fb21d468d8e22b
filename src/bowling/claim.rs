//! Checks the score that a sheet claims for a game.

use arrayvec::ArrayVec;
use compact_str::CompactString;
use nom::Parser;
use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::iterator;
use nom::sequence::terminated;
use smallvec::SmallVec;

use super::audit::{RunningTotals, Total, audit};
use super::diagnose::Diagnosis;
use super::error::BowlingError;
use super::parse::is_separator;
use super::rules::{FRAMES, Rules};
use super::score::Game;
use super::tens;
use crate::diagnostic::Problem;
use crate::syntax::text::is_space;
use crate::syntax::{Parsed, Slice, Span, fail, number, whole};

/// Whether a field has the shape of a claim: a total, or a running total for each frame.
pub(crate) fn is_claim(text: &str) -> bool {
    number(text).is_some() || text.split(is_space).filter_map(number).count() == FRAMES
}

pub(crate) fn is_possible_score(score: u64, rules: Rules) -> bool {
    score <= rules.perfect()
}

/// Reads a score that has no marks to check it against.
pub(crate) fn on_trust(score: Slice<'_>, rules: Rules) -> (Option<u64>, Vec<Problem>) {
    let text = score.text;
    let span = score.span();
    match number(text) {
        Some(0) => (Some(0), vec![BowlingError::ZeroGame { span }.into()]),
        Some(score) if is_possible_score(score, rules) => (Some(score), Vec::new()),
        Some(_) => (None, vec![BowlingError::ImpossibleScore { text, perfect: rules.perfect(), span }.into()]),
        None => (None, vec![BowlingError::UnreadableScore { text, span }.into()]),
    }
}

/// `<totals> ::= <number> <separator> <separators> ( <number> | <totals> )`, with at most one for each frame. Any text
/// is a total here, so that the audit can point at one that is mistyped.
fn totals(input: &str) -> Parsed<'_, ArrayVec<&str, FRAMES>> {
    let total = terminated(take_till1(is_separator), take_while(is_separator));
    let (input, _) = take_while(is_separator).parse(input)?;
    let mut fields = iterator(input, total);
    let totals: ArrayVec<_, FRAMES> = fields.by_ref().take(FRAMES).collect();
    let (rest, ()) = fields.finish()?;
    if totals.len() > 1 { Ok((rest, totals)) } else { fail(input) }
}

/// The running totals in `claim`, if most are numbers. Fewer than ten are allowed only for a damaged or unfinished
/// game.
fn running_totals<'a>(claim: Slice<'a>, diagnosis: &Diagnosis<'_>) -> Option<RunningTotals<'a>> {
    let written = whole(totals, claim.text)?;
    let totals: RunningTotals<'_> = std::array::from_fn(|index| Some(Total::new(claim.part(written.get(index)?))));
    let numbers = totals.iter().flatten().filter(|total| total.value.is_some()).count();
    let is_in_step = written.len() == FRAMES || diagnosis.is_damaged || !diagnosis.is_over;
    if is_in_step && 2 * numbers > written.len() { Some(totals) } else { None }
}

/// How many numbers `claim` has. `None` unless it has only numbers, and too many of them to be a mistyped score.
fn count_of_totals(claim: &str) -> Option<usize> {
    let fields = claim.split(is_separator).filter(|field| !field.is_empty());
    let count = fields.map(|field| number(field).map(|_| 1)).sum::<Option<usize>>()?;
    (count > FRAMES / 2).then_some(count)
}

/// All the scores and running totals that are claimed for one game.
#[derive(Debug, Default)]
pub(super) struct Claims<'a> {
    scores: SmallVec<[Total<'a>; 1]>,
    running: Vec<RunningTotals<'a>>,
}

impl<'a> Claims<'a> {
    /// Checks a total, or running totals.
    pub(super) fn check(&mut self, diagnosis: &mut Diagnosis<'a>, claim: Slice<'a>, name: Option<&str>) {
        let total = Total::new(claim);
        if let Some(written) = total.value {
            self.check_score(diagnosis, written, claim.span(), name);
            self.scores.push(total);
        } else if let Some(totals) = running_totals(claim, diagnosis) {
            self.check_running(diagnosis, totals, name);
        } else if let Some(found) = count_of_totals(claim.text) {
            diagnosis.errors.push(BowlingError::TotalsOutOfStep { found, span: claim.span() });
        } else {
            diagnosis.errors.push(BowlingError::UnreadableClaim { text: claim.text, span: claim.span() });
        }
    }

    fn check_score(&self, diagnosis: &mut Diagnosis<'a>, written: u64, span: Span, name: Option<&str>) {
        let Some(right) = diagnosis.score().filter(|&right| written != u64::from(right)) else { return };
        let is_repeated = self.scores.last().is_some_and(|earlier| earlier.value == Some(written));
        let is_audited =
            self.running.last().is_some_and(|totals| has_same_error_as_totals(totals, &diagnosis.game, written));
        if !is_repeated && !is_audited && !tens::blame(diagnosis, written) {
            let name = name.map(CompactString::new);
            diagnosis.errors.push(BowlingError::WrongClaim { name, written, right, span });
        }
    }

    pub(super) fn check_running(
        &mut self,
        diagnosis: &mut Diagnosis<'a>,
        totals: RunningTotals<'a>,
        name: Option<&str>,
    ) {
        if totals.iter().all(Option::is_none) {
            return;
        }
        let values = |totals: &RunningTotals<'_>| totals.map(|total| total?.value);
        let is_repeated = self.running.last().is_some_and(|earlier| values(earlier) == values(&totals));
        if !is_repeated {
            if let Some(score) = totals[FRAMES - 1].and_then(|total| total.value) {
                tens::blame(diagnosis, score);
            }
            audit(diagnosis, &totals, name);
            let game = &diagnosis.game;
            let is_audited = |error: &_| matches!(error, BowlingError::WrongClaim { written, .. } if has_same_error_as_totals(&totals, game, *written));
            diagnosis.errors.retain(|error| !is_audited(error));
        }
        self.running.push(totals);
    }

    /// The score that the sheet claims, right or wrong.
    pub(super) fn score(&self) -> Option<u64> {
        self.scores.last().copied().or_else(|| self.running.last()?[FRAMES - 1])?.value
    }

    /// Whether every claim is true of `game`, ignoring the one written at `except`.
    pub(super) fn are_true_of(&self, game: &Game, except: Option<Span>) -> bool {
        let holds = |total: &Total<'_>, right| Some(total.text.span()) == except || total.excess(right) == Some(0);
        let settled = game.settled_totals();
        let mut running = self.running.iter().flat_map(|totals| totals.iter().zip(&settled));
        self.scores.iter().all(|total| holds(total, game.score()))
            && running.all(|(total, &right)| total.is_none_or(|total| holds(&total, right)))
    }
}

/// Whether `score` is wrong by the same amount as the last running total, so that both come from one mistake.
fn has_same_error_as_totals(totals: &RunningTotals<'_>, game: &Game, score: u64) -> bool {
    let last_excess = totals.iter().zip(game.settled_totals()).rev().find_map(|(total, right)| (*total)?.excess(right));
    last_excess.and_then(|excess| u64::from(game.score()).checked_add_signed(excess)) == Some(score)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_are_two_to_ten_fields() {
        assert_eq!(whole(totals, "| 20, 39;4B |").unwrap()[..], ["20", "39", "4B"]);
        assert_eq!(whole(totals, "20\n39").unwrap()[..], ["20", "39"]);
        assert_eq!(whole(totals, "20"), None);
        assert_eq!(whole(totals, "1 2 3 4 5 6 7 8 9 10 11"), None);
    }

    #[test]
    fn totals_that_are_out_of_step_are_counted() {
        let claims = ["9 18 27 36 45 54 63 72 90", "1,2,3,4,5,6,7,8,9,10,11", "1 50", "9 18 27 36 45 54 or so"];
        assert_eq!(claims.map(count_of_totals), [Some(9), Some(11), None, None]);
    }

    #[test]
    fn a_score_on_trust_is_possible_and_seldom_zero() {
        for (text, score, codes) in [
            ("300", Some(300), &[][..]),
            ("0", Some(0), &["bowling::zero_game"]),
            ("301", None, &["sheet::wrong_claim"]),
            ("15O", None, &["sheet::wrong_claim"]),
        ] {
            let (found, problems) = on_trust(Slice::new(text), Rules::TenPin);
            assert_eq!(found, score, "{text}");
            assert_eq!(problems.iter().map(|problem| problem.code.as_str()).collect::<Vec<_>>(), codes, "{text}");
        }
    }
}
