//! One entry, from its text to its outcome and its problems.
//!
//! A sheet tries many texts that are not poker, so mistakes stay plain data until [`PokerEvaluation::finish`].

use smallvec::SmallVec;

use super::ast::{Deal, HandClaim, PokerEntry, Seating};
use super::card::HAND;
use super::claim::WrittenClaim;
use super::deal::{Dealer, PokerOutcome};
use super::error::{ClaimBlame, PokerError, SizeRule};
use super::showdown::Showdown;
use super::typo::{self, Typo};
use super::variant::{PokerRules, Variant};
use super::{label, parse};
use crate::diagnostic::{Problem, suggest_other_rules};
use crate::syntax::{Slice, Span};

/// Reads a hand or a showdown.
pub(crate) fn read(text: Slice<'_>, rules: PokerRules) -> PokerEvaluation<'_> {
    evaluate(&parse::entry(text), rules)
}

/// Evaluates an entry's syntax tree.
pub(crate) fn evaluate<'a>(entry: &PokerEntry<'a>, rules: PokerRules) -> PokerEvaluation<'a> {
    PokerEvaluation::of(entry, rules)
}

/// An entry's outcome, and the claims made about it so far.
#[derive(Debug)]
pub(crate) struct PokerEvaluation<'a> {
    dealer: Dealer<'a>,
    outcome: Option<PokerOutcome>,
    label: Option<Slice<'a>>,
    claims: SmallVec<[WrittenClaim<'a>; 2]>,
    /// The false claims, without those that only repeat an earlier one.
    wrong_claims: Vec<WrittenClaim<'a>>,
    /// The false claims about single hands of a showdown, each with its hand.
    wrong_seats: Vec<(WrittenClaim<'a>, PokerOutcome)>,
}

impl<'a> PokerEvaluation<'a> {
    fn of(entry: &PokerEntry<'a>, rules: PokerRules) -> Self {
        let text = entry.source;
        let mut dealer = Dealer::new(text, rules);
        let outcome = dealer.deal(&entry.deal);
        let label = match &entry.deal {
            Deal::Showdown(table) => label::name(text, &table.titles),
            Deal::Hand(_) | Deal::OnBoard(_) => None,
        };
        let wrong_seats = match (&entry.deal, &outcome) {
            (Deal::Showdown(table), Some(PokerOutcome::Showdown(showdown))) => wrong_seats(text, table, showdown),
            _ => Vec::new(),
        };
        let mut evaluation =
            Self { dealer, outcome, label, claims: SmallVec::new(), wrong_claims: Vec::new(), wrong_seats };
        for claim in &entry.claims {
            evaluation.check_claim(text.part(claim));
        }
        evaluation
    }

    /// `None` if the cards have an error.
    pub(crate) fn outcome(&self) -> Option<&PokerOutcome> {
        self.outcome.as_ref()
    }

    /// The label of a whole showdown, before that of its first seat.
    pub(crate) fn label(&self) -> Option<Slice<'a>> {
        self.label
    }

    /// Whether it has all its cards, though the deck may not allow them.
    pub(crate) fn is_complete(&self) -> bool {
        self.dealer.is_complete
    }

    pub(crate) fn errors(&self) -> usize {
        self.dealer.errors.len() - self.warnings() + self.wrong_claims.len() + self.wrong_seats.len()
    }

    pub(crate) fn warnings(&self) -> usize {
        self.dealer.errors.iter().filter(|error| error.is_warning()).count()
    }

    /// Checks points, a category or a winner. Where the cards have an error, no claim can be called wrong.
    pub(crate) fn check_claim(&mut self, claim: Slice<'a>) {
        let claim = WrittenClaim::new(claim);
        let is_wrong = self.outcome.as_ref().is_some_and(|outcome| !claim.is_true_of(outcome));
        if is_wrong && !self.wrong_claims.iter().any(|earlier| earlier.agrees_with(&claim)) {
            self.wrong_claims.push(claim);
        }
        self.claims.push(claim);
    }

    pub(crate) fn first_claim(&self) -> Option<Slice<'a>> {
        self.claims.first().map(|claim| claim.text)
    }

    /// The points that the sheet claims. `None` for a showdown, where a number is the winner's position.
    pub(crate) fn claimed(&self) -> Option<u64> {
        if let Some(PokerOutcome::Showdown(_)) = self.outcome {
            return None;
        }
        self.claims.iter().rev().find_map(|claim| match claim.meaning {
            Some(HandClaim::Points(points)) => Some(points),
            _ => None,
        })
    }

    /// The outcome, and the problems with their messages. `name` is the player's name, for those messages.
    pub(crate) fn finish(mut self, name: Option<&str>) -> (Option<PokerOutcome>, Vec<Problem>) {
        if self.errors() + self.warnings() == 0 {
            return (self.outcome, Vec::new());
        }
        if let [PokerError::UnknownCard { text, span, .. }] = self.dealer.errors[..] {
            self.dealer.errors[0] = PokerError::UnknownCard { text, span, repair: self.repair(text, span) };
        }
        let other_rules = self.other_rules();
        let mut problems: Vec<_> = self.dealer.errors.drain(..).map(Problem::from).collect();
        suggest_other_rules(&mut problems, &other_rules);
        for (claim, hand) in &self.wrong_seats {
            problems.push(claim.error(hand, None, ClaimBlame::ClaimOrCards).into());
        }
        if let Some(outcome) = &self.outcome {
            let error = |claim: &WrittenClaim<'a>| Problem::from(claim.error(outcome, name, self.blame(claim)));
            problems.extend(self.wrong_claims.iter().map(error));
        }
        (self.outcome, problems)
    }

    /// If the number of cards is wrong, the names of the rules under which the cards and the claims have no errors.
    fn other_rules(&self) -> Vec<&'static str> {
        let is_unadvised =
            |error: &_| matches!(error, PokerError::HandSize { rule, .. } if !matches!(rule, SizeRule::NeedsHoldem));
        if !self.dealer.errors.iter().any(is_unadvised) {
            return Vec::new();
        }
        let is_legal = |&(_, variant): &_| {
            self.trial(self.dealer.source, PokerRules { variant, ..self.dealer.rules }).errors() == 0
        };
        Variant::NAMED.into_iter().filter(is_legal).map(|(name, _)| name).collect()
    }

    /// Evaluates `text` under `rules`, with this entry's claims.
    fn trial<'t>(&'t self, text: Slice<'t>, rules: PokerRules) -> PokerEvaluation<'t> {
        let mut trial = read(text, rules);
        for claim in &self.claims {
            trial.check_claim(claim.text);
        }
        trial
    }

    /// The card that `text` is a typo for, if exactly one such card leaves the entry without errors.
    fn repair(&self, text: &str, span: Span) -> Option<String> {
        let typo = Typo::of(text);
        let clean: Vec<_> = typo.suggestions().into_iter().filter(|card| self.is_clean_with(card, span)).collect();
        let [card] = clean[..] else { return None };
        let is_rival = |other: String| !other.eq_ignore_ascii_case(card) && self.is_clean_with(&other, span);
        (!typo::shortenings(text).any(is_rival)).then(|| card.to_owned())
    }

    fn is_clean_with(&self, card: &str, span: Span) -> bool {
        let source = self.dealer.source;
        let start = span.start() - source.span().start();
        let repaired = [&source.text[..start], card, &source.text[start + span.len()..]].concat();
        let trial = self.trial(Slice::new(&repaired), self.dealer.rules);
        // Ignore the warning about missing suits, since no single card could avoid it.
        trial.errors() == 0 && trial.dealer.errors.iter().all(|error| matches!(error, PokerError::NoSuits { .. }))
    }

    /// Blames the claim if it is the only wrong one, and no typo in a single card would explain it.
    ///
    /// This is done only for five cards. With more cards, some typo could nearly always explain the claim.
    fn blame(&self, wrong: &WrittenClaim<'_>) -> ClaimBlame {
        let (Some(outcome @ PokerOutcome::Hand(hand)), Some(claim)) = (&self.outcome, wrong.meaning) else {
            return ClaimBlame::ClaimOrCards;
        };
        let is_alone = self.claims.iter().filter(|claim| !claim.is_true_of(outcome)).count() == 1;
        let written = parse::entry(self.dealer.source).deal;
        let has_five = matches!(written, Deal::Hand(cards) if cards.list.len() == HAND);
        if is_alone && has_five && !claim.is_one_card_from(hand) { ClaimBlame::Claim } else { ClaimBlame::ClaimOrCards }
    }
}

fn wrong_seats<'a>(text: Slice<'a>, table: &Seating<'a>, showdown: &Showdown) -> Vec<(WrittenClaim<'a>, PokerOutcome)> {
    let seats = table.seats.iter().zip(showdown.hands());
    let claims =
        seats.filter_map(|(seat, &hand)| Some((WrittenClaim::new(text.part(seat.claim?)), PokerOutcome::Hand(hand))));
    claims.filter(|(claim, hand)| !claim.is_true_of(hand)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_claims<'a>(text: &'a str, claims: &[&'a str]) -> PokerEvaluation<'a> {
        let mut evaluation = read(Slice::new(text), PokerRules::default());
        claims.iter().for_each(|claim| evaluation.check_claim(Slice::new(claim)));
        evaluation
    }

    #[test]
    fn claims_that_agree_are_one_mistake() {
        let errors = |claims| with_claims("3 3 3 K K", claims).errors();
        assert_eq!(
            [&["full", "50"], &["pair", "5"], &["pair", "50"], &["pair", "20"]].map(|c| errors(c)),
            [0, 1, 1, 2]
        );
    }

    #[test]
    fn only_a_hand_has_claimed_points() {
        assert_eq!(with_claims("3 3 3 K K (20)", &["brelan"]).claimed(), Some(20));
        assert_eq!(with_claims("33322 vs 44455", &["2"]).claimed(), None);
    }

    #[test]
    fn the_counts_are_those_of_the_problems() {
        for text in ["3 3 3 K K", "x y 3", "3 3 3 K K (pair)", "2s3s4s5s7h vs 2s3h4h5h8d (1)", "Owls vs Foxes"] {
            let evaluation = with_claims(text, &[]);
            let counts = (evaluation.errors(), evaluation.warnings());
            let (_, problems) = evaluation.finish(None);
            let errors = problems.iter().filter(|problem| problem.is_error()).count();
            assert_eq!(counts, (errors, problems.len() - errors), "{text}");
        }
    }
}
