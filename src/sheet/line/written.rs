//! An entry's line, after it has been split into its name, its entry and its claim.

use std::borrow::Cow;

use nom::Parser;
use nom::bytes::complete::take_until;
use nom::combinator::{peek, verify};
use nom::sequence::preceded;

use super::entry::{AboutEntry, is_claim};
use super::judged::Judged;
use super::judged::Labelled;
use super::name::NameAndBody;
use super::parse::{self, LineParts};
use crate::diagnostic::Problem;
use crate::sheet::entry::GameKind;
use crate::sheet::error::{SheetError, Skip};
use crate::syntax::text::{QUOTES, is_letter};
use crate::syntax::tokens::digits;
use crate::syntax::{Slice, Span, number};
use crate::{bowling, poker};

/// A line's name, entry and claim, as they are written.
#[derive(Debug)]
pub(crate) struct WrittenEntry<'a> {
    pub(super) parts: LineParts<'a>,
    /// The name, including its list mark, quotes and emphasis.
    pub(super) name: Option<Slice<'a>>,
    pub(crate) body: Slice<'a>,
    pub(super) claim: Option<Slice<'a>>,
    /// The warning, if the name could end elsewhere too.
    doubt: Option<Box<Problem>>,
}

impl<'a> WrittenEntry<'a> {
    pub(super) fn new(
        NameAndBody { name, body, doubt }: NameAndBody<'a>,
        parts: &LineParts<'a>,
        game: GameKind,
    ) -> Self {
        let (body, last_field) = without_claim(body, parts, game);
        let claim = parts.claim.map(|claim| without_remark(claim, game)).or(last_field);
        Self { parts: *parts, name, body, claim, doubt: doubt.map(|doubt| Box::new(doubt.into())) }
    }

    /// Scores the entry with `score`, and checks the rest of the line. `groups` are the entry's inner lists.
    pub(super) fn judge(
        &self,
        groups: &[Span],
        game: GameKind,
        score: impl FnOnce(AboutEntry<'a, '_>) -> Judged,
    ) -> Labelled {
        let parts = &self.parts;
        let label = self.name.and_then(parse::name).map(|name| name.text);
        if let Some(other) = other_entry(parts, self.name, game) {
            let error = SheetError::TwoEntries { span: other.span() };
            return Labelled::new(None, Judged::rejected(vec![error.into()]));
        }
        let is_other_claim = |step: &Slice<'_>| parse::value_of(step.text).is_none() && is_claim(step.text, game);
        let claims: Cow<'_, [_]> = match parts.working {
            None => self.claim.as_slice().into(),
            Some(_) => self.claim.into_iter().chain(parts.steps().filter(is_other_claim)).collect(),
        };
        let mut judged = score(AboutEntry { name: label, claims: &claims, running_totals: None, groups });
        let mut steps = parts.steps().filter(|step| !step.is_empty() && !is_other_claim(step));
        if let Some(remark) = steps.find_map(|step| check_step(step, &judged, parts)) {
            judged.problems.push(remark);
        }
        if let Some(link) = parts.open_link.filter(|_| judged.scored.is_some()) {
            judged.problems.push(SheetError::MissingClaim { span: link.span() }.into());
        }
        if let Some(doubt) = &self.doubt {
            judged.problems.push(Problem::clone(doubt));
        }
        let label = judged.label.map(|span| parts.whole.at(span).text).or(label);
        Labelled { stamp: parts.stamp.map(Slice::span), ..Labelled::new(label, judged) }
    }
}

/// The body without its quotes or brackets, and the claim that follows its only tab.
pub(super) fn without_claim<'a>(
    body: Slice<'a>,
    parts: &LineParts<'_>,
    game: GameKind,
) -> (Slice<'a>, Option<Slice<'a>>) {
    let is_entry_and_claim = |(entry, last): &(Slice<'_>, Slice<'_>)| {
        let is_name = game != GameKind::Words && entry.text.chars().all(|c| is_letter(c) && !"Xx".contains(c));
        // In `… ␉ vs Qs Qd (2 wins)`, the other player's cards could be mistaken for part of the winner's name.
        let ends_in_winner = || parse::remarked(last.text).is_some_and(|(_, remark)| poker::is_result(remark));
        parts.claim.is_none() && !is_name && is_claim(last.text, game) && !ends_in_winner()
    };
    let at_tab = parse::tabbed(body.text).map(|(entry, last)| (body.part(entry).trim(), body.part(last).trim()));
    let (body, claim) = match at_tab.filter(is_entry_and_claim) {
        Some((body, claim)) => (body, Some(claim)),
        None => (body, None),
    };
    let brackets: &[_] = if game == GameKind::Bowling { &[('[', ']')] } else { &[] };
    (body.unwrap_from(QUOTES).unwrap_from(brackets), claim)
}

/// `167 (PB!)` claims 167. A number or a category in the parentheses may be a claim too, and so is not a remark.
fn without_remark(claim: Slice<'_>, game: GameKind) -> Slice<'_> {
    let Some((before, remark)) = parse::remarked(claim.text) else {
        return claim;
    };
    let is_remark = !is_claim(claim.text, game) && is_claim(before, game) && !is_claim(remark, game);
    if is_remark { claim.part(before) } else { claim }
}

/// A second entry, which would be lost in the name or in the working.
fn other_entry<'a>(parts: &LineParts<'a>, name: Option<Slice<'a>>, game: GameKind) -> Option<Slice<'a>> {
    let holds_entry = |part: &Slice<'_>| match game {
        GameKind::Bowling => bowling::holds_game(part.text),
        GameKind::Poker => poker::holds_hand(part.text),
        _ => false,
    };
    let is_working = || parts.steps().all(|step| parse::value_of(step.text).is_some() || is_claim(step.text, game));
    // `= 150, Bo: =` has a claim and then a name.
    let label = || verify(take_until(":"), |label: &str| label.contains(is_letter));
    let has_label = |text| preceded(peek(digits), label()).parse(text).is_ok();
    let in_working = parts.working.filter(|working| !is_working() && (has_label(working.text) || holds_entry(working)));
    name.filter(holds_entry).or(in_working)
}

/// The problem with a step of working, if any. A wrong step that equals the claim is reported only as a wrong claim.
fn check_step(step: Slice<'_>, judged: &Judged, parts: &LineParts<'_>) -> Option<Problem> {
    let score = judged.score()?;
    let Some(value) = parse::value_of(step.text) else { return Some(Skip::Working.at(step.span())) };
    let is_claimed = parts.claim.is_some_and(|claim| number(claim.text) == Some(value));
    (value != score && !is_claimed).then(|| SheetError::WrongWorking { value, score, span: step.span() }.into())
}
