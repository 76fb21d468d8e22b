//! Turns an entry's text into its score and its problems. Every kind of input uses this code.

use super::judged::Judged;
use super::parse::is_error_word;
use crate::bowling::{self, FRAMES};
use crate::diagnostic::Problem;
use crate::sheet::cell::Unbowled;
use crate::sheet::cell::is_likely_score;
use crate::sheet::entry::{GameKind, Scored};
use crate::sheet::error::SheetError;
use crate::sheet::options::Options;
use crate::syntax::{Slice, Span, number};
use crate::{letters, poker};

/// What a sheet says about an entry.
#[derive(Clone, Copy, Default)]
pub(crate) struct AboutEntry<'a, 'b> {
    pub(crate) name: Option<&'b str>,
    /// The main claim is first.
    pub(crate) claims: &'b [Slice<'a>],
    pub(crate) running_totals: Option<&'b [Option<Slice<'a>>; FRAMES]>,
    /// Where its frames are, if a document gave it as a list of lists.
    pub(crate) groups: &'b [Span],
}

impl<'a> AboutEntry<'a, '_> {
    /// The claims that the game must check: all except words such as `error`.
    fn scores(&self) -> impl Iterator<Item = Slice<'a>> {
        self.claims.iter().copied().filter(|claim| !is_error_word(claim.text))
    }

    /// The first claim, or else the last running total.
    fn main_claim(&self) -> Option<Span> {
        self.claims.first().copied().or_else(|| self.running_totals?[FRAMES - 1]).map(Slice::span)
    }

    /// Builds the entry's result, and checks any claim that the entry is illegal.
    fn judged(&self, scored: Option<Scored>, score: Option<u64>, mut problems: Vec<Problem>) -> Judged {
        let illegal = self.claims.iter().find(|claim| is_error_word(claim.text));
        if let Some(claim) = illegal.filter(|_| scored.is_some()) {
            problems.push(SheetError::NotIllegal { span: claim.span() }.into());
        }
        Judged {
            is_illegal_as_claimed: illegal.is_some() && scored.is_none(),
            claim: self.main_claim(),
            scored,
            score,
            problems,
            ..Judged::default()
        }
    }
}

/// Judges `body`, or takes its claim on trust if it is empty.
pub(crate) fn entry<'a>(body: Slice<'a>, about: AboutEntry<'a, '_>, game: GameKind, options: &Options) -> Judged {
    if let (true, Some(score)) = (body.is_empty(), about.scores().next()) {
        return on_trust(score, game, options);
    }
    let judged = match (game, &options.table) {
        (GameKind::Poker, _) => cards(poker::read(body, options.poker_rules()), about),
        (GameKind::Words, Some(table)) => word(body, about, table, options),
        _ => {
            let frames = about.groups.iter().filter(|&&group| body.span().contains(group)).map(|&group| body.at(group));
            let evaluation = match frames.clone().nth(1) {
                None => bowling::read(body, options.rules, options.partial),
                Some(_) => bowling::read_frames(body, &Vec::from_iter(frames), options.rules, options.partial),
            };
            named_marks(evaluation, about)
        }
    };
    Judged { text: Some(body.span()), ..judged }
}

/// Like [`entry`], but `None` unless `body` is complete and has no mistake. It builds no messages.
pub(super) fn judge_if_valid(body: Slice<'_>, game: GameKind, options: &Options) -> Option<Judged> {
    let mut judged = if game == GameKind::Poker {
        let evaluation = poker::read(body, options.poker_rules());
        (evaluation.errors() + evaluation.warnings() == 0).then(|| cards(evaluation, AboutEntry::default()))?
    } else {
        let evaluation = bowling::read(body, options.rules, options.partial);
        (evaluation.errors() + evaluation.warnings() == 0).then(|| marks(evaluation, AboutEntry::default()))?
    };
    judged.text = Some(body.span());
    judged.is_whole().then_some(judged)
}

/// Judges marks that may follow a name on their line.
pub(super) fn named_marks<'a>(mut evaluation: bowling::GameEvaluation<'a>, about: AboutEntry<'a, '_>) -> Judged {
    if about.name.is_some() {
        evaluation.report_score_without_equals();
    }
    marks(evaluation, about)
}

pub(crate) fn on_trust(score: Slice<'_>, game: GameKind, options: &Options) -> Judged {
    let span = score.span();
    if game == GameKind::Bowling && number(score.text).is_none() {
        if let Some(unbowled) = Unbowled::read(score.text) {
            return Judged::unbowled(unbowled, span);
        }
        if score.text.len() > 1 && score.text.chars().all(char::is_alphabetic) && !bowling::is_marks(score.text) {
            return Judged::rejected(vec![SheetError::WordForScore { text: score.text.to_owned(), span }.into()]);
        }
        if let Some(score) =
            score.text.strip_prefix('-').filter(|score| is_likely_score(score, options.rules)).and_then(number)
        {
            return Judged::rejected(vec![SheetError::NegativeScore { score, span }.into()]);
        }
    }
    let (score, problems) = match game {
        GameKind::Poker => poker::on_trust(score),
        GameKind::Words => letters::on_trust(score),
        _ => bowling::on_trust(score, options.rules),
    };
    Judged {
        span: Some(span),
        text: Some(span),
        claim: Some(span),
        ..Judged::new(score.map(Scored::Unverified), problems)
    }
}

pub(crate) fn marks<'a>(mut evaluation: bowling::GameEvaluation<'a>, about: AboutEntry<'a, '_>) -> Judged {
    if let Some(totals) = about.running_totals.filter(|totals| totals.iter().any(Option::is_some)) {
        evaluation.check_totals(totals, about.name);
    }
    for claim in about.scores() {
        evaluation.check_claim(claim, about.name);
    }
    let claimed = evaluation.claimed();
    let score = evaluation.score();
    let is_complete = evaluation.is_complete() && score.is_some();
    let (game, problems) = evaluation.finish();
    Judged { claimed, is_complete, ..about.judged(game.map(Scored::Game), score, problems) }
}

pub(super) fn cards<'a>(mut evaluation: poker::PokerEvaluation<'a>, about: AboutEntry<'a, '_>) -> Judged {
    for claim in about.scores() {
        evaluation.check_claim(claim);
    }
    let label = evaluation.label();
    let claim = about.main_claim().or_else(|| evaluation.first_claim().map(Slice::span));
    let claimed = evaluation.claimed();
    let is_complete = evaluation.is_complete();
    let (outcome, problems) = evaluation.finish(label.map(|label| label.text).or(about.name));
    let scored = outcome.map(|outcome| match outcome {
        poker::PokerOutcome::Hand(hand) => Scored::Hand(hand),
        poker::PokerOutcome::Showdown(showdown) => Scored::Showdown(showdown),
    });
    let score = scored.as_ref().map(Scored::score);
    let label = label.map(Slice::span);
    Judged { claimed, claim, is_complete, label, ..about.judged(scored, score, problems) }
}

fn word(body: Slice<'_>, about: AboutEntry<'_, '_>, table: &letters::Table, options: &Options) -> Judged {
    let (word, mut problems) = match letters::read_word(body, table, options.rack.as_ref().map(|(_, rack)| rack)) {
        Ok(word) => (Some(word), Vec::new()),
        Err(errors) => (None, errors.into_iter().map(Into::into).collect()),
    };
    problems.extend(about.scores().find_map(|claim| letters::check_word_claim(word.as_ref(), claim, about.name)));
    let claimed = about.claims.first().and_then(|claim| number(claim.text));
    let score = word.as_ref().map(letters::Word::score);
    Judged { claimed, is_complete: word.is_some(), ..about.judged(word.map(Scored::Word), score, problems) }
}

/// Whether a last field has the shape of a claim.
pub(crate) fn is_claim(text: &str, game: GameKind) -> bool {
    match game {
        _ if is_error_word(text) => true,
        GameKind::Bowling => bowling::is_claim(text),
        GameKind::Poker => poker::is_claim(text) || poker::is_result(text),
        _ => number(text).is_some(),
    }
}

/// How well some text reads as an entry. No message is built for it, so that many readings can be tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pub(crate) is_complete: bool,
    /// `None` unless it is legal.
    pub(crate) score: Option<u64>,
}

impl Fit {
    /// Legal, with no ball or card missing.
    pub(crate) fn is_whole(self) -> bool {
        self.is_complete && self.score.is_some()
    }
}

/// Tries `body` as poker if that is the `game`, and else as bowling.
pub(crate) fn fit(body: Slice<'_>, game: GameKind, options: &Options) -> Fit {
    if game == GameKind::Poker {
        let evaluation = poker::read(body, options.poker_rules());
        let score = evaluation.outcome().map(|outcome| match outcome {
            poker::PokerOutcome::Hand(hand) => hand.score().into(),
            poker::PokerOutcome::Showdown(_) => 0,
        });
        return Fit { is_complete: evaluation.is_complete(), score };
    }
    let evaluation = bowling::read(body, options.rules, options.partial);
    Fit { is_complete: evaluation.is_complete(), score: evaluation.score() }
}
