//! The one way from an entry's text to its score and its problems, whichever door the text came through.

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

use super::line::Parts;
use super::{Entry, GameKind, Options, Scored, claim};
use crate::bowling::{self, FRAMES};
use crate::diagnostic::Problem;
use crate::syntax::Slice;
use crate::{letters, poker};

pub(super) type WrittenTotals<'a> = [Option<Slice<'a>>; FRAMES];

/// What an entry came to.
#[derive(Debug, Default)]
pub(super) struct Verdict<'a> {
    /// `None` if it cannot be scored.
    pub(super) scored: Option<Scored>,
    pub(super) label: Option<Slice<'a>>,
    pub(super) problems: Vec<Problem>,
    /// The score as the sheet has it, so that a total built on a wrong one is not a second mistake.
    pub(super) claimed: Option<u64>,
    /// Whether it has all its balls or cards, which is what detection counts.
    pub(super) is_complete: bool,
}

impl Verdict<'_> {
    #[inline(always)]
    pub(super) fn take_entry(&mut self, line: u64, game: GameKind) -> Option<Entry> {
        // One bowler stays one, however the accent was typed.
        let composed = |label: Slice<'_>| match label.text.is_ascii() {
            true => CompactString::new(label.text),
            false => label.text.nfc().collect(),
        };
        let mut entry = Entry::new(line, game, self.scored.take()?);
        entry.label = self.label.map(composed);
        Some(entry)
    }

    fn check_claim(&mut self, claim: Slice<'_>, game: GameKind) {
        self.claimed = claim::number(claim.text).or(self.claimed);
        let name = self.label.map(|label| label.text);
        self.problems.extend(claim::check(claim, self.scored.as_ref(), game, name).map(Problem::from));
    }
}

/// Judges `parts`, which are all parts of `unit`. A grid may add running `totals` from other cells.
#[inline]
pub(super) fn judge<'a>(
    unit: Slice<'a>,
    parts: Parts<'a>,
    totals: Option<&WrittenTotals<'a>>,
    game: GameKind,
    options: &Options,
) -> Verdict<'a> {
    let Parts { label, body, claim, .. } = parts;
    match (game, claim, &options.table) {
        (_, Some(claim), _) if body.is_empty() => on_trust(label, claim, game, options),
        (GameKind::Poker, ..) => judge_poker(unit, parts, options),
        (GameKind::Words, _, Some(table)) => {
            let mut verdict = Verdict { label, ..Verdict::default() };
            match letters::read_word(body, table, options.rack.as_ref().map(|(_, rack)| rack)) {
                Ok(word) => (verdict.scored, verdict.is_complete) = (Some(Scored::Word(word)), true),
                Err(errors) => verdict.problems.extend(errors.into_iter().map(Problem::from)),
            }
            claim.into_iter().for_each(|claim| verdict.check_claim(claim, game));
            verdict
        }
        _ => {
            let mut evaluation = bowling::read(body, options.rules, options.partial);
            if label.is_some() {
                evaluation.blame_score();
            }
            judge_bowling(evaluation, label, claim, totals)
        }
    }
}

pub(super) fn on_trust<'a>(
    label: Option<Slice<'a>>,
    claim: Slice<'a>,
    game: GameKind,
    options: &Options,
) -> Verdict<'a> {
    if game == GameKind::Bowling {
        let (score, problems) = bowling::on_trust(claim, options.rules);
        return Verdict { scored: score.map(Scored::Unverified), label, problems, ..Verdict::default() };
    }
    match claim::on_trust(claim) {
        Ok(scored) => Verdict { scored: Some(scored), label, ..Verdict::default() },
        Err(error) => Verdict { problems: vec![error.into()], label, ..Verdict::default() },
    }
}

pub(super) fn judge_bowling<'a>(
    mut evaluation: bowling::Evaluation<'a>,
    label: Option<Slice<'a>>,
    claim: Option<Slice<'a>>,
    totals: Option<&WrittenTotals<'a>>,
) -> Verdict<'a> {
    let name = label.map(|label| label.text);
    let is_complete = evaluation.is_complete() && evaluation.game().is_some();
    if let Some(totals) = totals {
        evaluation.check_totals(totals, name);
    }
    if let Some(claim) = claim {
        evaluation.check_claim(claim, name);
    }
    let claimed = evaluation.claimed();
    let (game, problems) = evaluation.finish();
    Verdict { scored: game.map(Scored::Game), label, problems, claimed, is_complete }
}

fn judge_poker<'a>(unit: Slice<'a>, parts: Parts<'a>, options: &Options) -> Verdict<'a> {
    let Parts { label, body, claim, .. } = parts;
    let is_adjacent = |label: &Slice<'_>| {
        let between = label.span().end() - unit.span().start()..body.span().start() - unit.span().start();
        unit.text.get(between).is_some_and(|between| between.trim() == ":")
    };
    let labelled = label.filter(is_adjacent).map(|label| unit.at(label.span().to(body.span())));
    let (text, label) = match labelled {
        Some(line) if poker::is_showdown(line.text) => (line, None),
        _ => (body, label),
    };
    let mut evaluation = poker::read(text, options.holdem);
    claim.into_iter().for_each(|claim| evaluation.check_claim(claim));
    let (label, claimed, is_complete) = (evaluation.label().or(label), evaluation.claimed(), evaluation.is_complete());
    let (outcome, problems) = evaluation.finish(label.map(|label| label.text));
    let scored = outcome.map(|outcome| match outcome {
        poker::Outcome::Hand(hand) => Scored::Hand(hand),
        poker::Outcome::Showdown(showdown) => Scored::Showdown(showdown),
    });
    Verdict { scored, label, problems, claimed, is_complete }
}
