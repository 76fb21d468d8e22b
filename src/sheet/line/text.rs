//! Judges a line of a text sheet, or an item of a pasted list.

use std::borrow::Cow;

use compact_str::CompactString;
use memchr::memchr;

use super::entry::{About, entry, fit, is_claim};
use super::judged::Judged;
use super::likeness::is_like_entry;
use super::name::{self, Named};
use super::parse::{self, Line, Parts, QUOTES};
use super::{answer, board, prose};
use crate::diagnostic::Problem;
use crate::sheet::entry::{GameKind, Scored};
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::options::Options;
use crate::syntax::tokens::{is_letter, is_space};
use crate::syntax::{Slice, Span, number};
use crate::{bowling, poker};

/// What a line holds.
#[expect(clippy::large_enum_variant, reason = "most lines are entries, and a box would slow each")]
pub(crate) enum Content {
    Entry(Labelled),
    /// The number of `Total: 220`.
    Total(Span),
    Skipped(Skip),
    Comment,
    /// A rule across the page.
    Markup,
}

/// An entry, and what stands before it.
pub(crate) struct Labelled {
    pub(crate) label: Option<CompactString>,
    /// The date or the time that a chat puts first.
    pub(crate) stamp: Option<Span>,
    pub(crate) judged: Judged,
}

impl Labelled {
    pub(crate) fn new(label: Option<&str>, judged: Judged) -> Self {
        Self { label: label.map(CompactString::new), stamp: None, judged }
    }
}

impl Content {
    pub(crate) fn is_whole_entry(&self) -> bool {
        matches!(self, Self::Entry(entry) if entry.judged.is_whole())
    }
}

/// A line that may be prose.
pub(crate) fn text_line(text: Slice<'_>, game: GameKind, options: &Options) -> Content {
    if let Some(showdown) = over_lines(text, game, options) {
        return Content::Entry(showdown);
    }
    let parts = match parse::parse(text) {
        Line::Comment => return Content::Comment,
        Line::Total(total) => return Content::Total(total.span()),
        Line::Entry(parts) => parts,
    };
    let skipped = || Content::Skipped(prose::skip(&parts, game, options));
    match (game, parts.label, parts.claim) {
        (GameKind::Table, ..) => skipped(),
        (GameKind::Words, ..) if options.table.is_none() => skipped(),
        (_, Some(_), Some(score)) if parts.body.is_empty() && !parse::is_error_word(score.text) => {
            Content::Entry(read(&parts, &[], game, options))
        }
        _ if parts.body.is_empty() => skipped(),
        _ if is_spaced_rule(parts.whole.text) && !is_gutter_game(parts.whole, options) => Content::Markup,
        _ => match read(&parts, &[], game, options) {
            entry if is_prose(&parts, &entry, game) => skipped(),
            entry => Content::Entry(entry),
        },
    }
}

/// An item of a list, which is an entry whatever it looks like. `groups` are its inner lists.
pub(crate) fn item(text: Slice<'_>, groups: &[Span], game: GameKind, options: &Options) -> Content {
    match parse::parse(text) {
        Line::Comment if text.is_empty() => Content::Markup,
        Line::Comment => Content::Skipped(Skip::CommentedRow),
        Line::Total(total) => Content::Total(total.span()),
        Line::Entry(parts) => Content::Entry(read(&parts, groups, game, options)),
    }
}

/// Text that was given as one entry, as a script's literal is.
pub(crate) fn entry_line(text: Slice<'_>, game: GameKind, options: &Options) -> Labelled {
    if let Some(showdown) = over_lines(text, game, options) {
        return showdown;
    }
    let parts = match parse::parse(text) {
        Line::Entry(parts) => parts,
        Line::Comment | Line::Total(_) => Parts::of_body(text.trim()),
    };
    read(&parts, &[], game, options)
}

fn over_lines(text: Slice<'_>, game: GameKind, options: &Options) -> Option<Labelled> {
    let has_lines = || memchr(b'\n', text.text.as_bytes()).is_some();
    if game == GameKind::Poker && has_lines() { board::showdown(text, options) } else { None }
}

/// `--- --- ---`, as under a header that is aligned with spaces.
fn is_spaced_rule(text: &str) -> bool {
    let mut fields = text.split(|c| is_space(c) || c == '|').filter(|field| !field.is_empty());
    let is_dashes = |field: &str| field.len() > 2 && field.bytes().all(|byte| byte == b'-');
    text.starts_with(['-', '|']) && fields.clone().count() > 1 && fields.all(is_dashes)
}

/// Ten frames of three misses look like such a rule.
fn is_gutter_game(dashes: Slice<'_>, options: &Options) -> bool {
    dashes.text.split_whitespace().count() == bowling::FRAMES && fit(dashes, GameKind::Bowling, options).is_whole()
}

fn is_prose(parts: &Parts<'_>, entry: &Labelled, game: GameKind) -> bool {
    let judged = &entry.judged;
    if judged.is_illegal_as_claimed {
        return false;
    }
    if game == GameKind::Words {
        let is_one_word = !parts.body.text.contains(is_space) && parts.body.text.contains(char::is_alphabetic);
        return judged.scored.is_none() && parts.claim.is_none() && !is_one_word;
    }
    // With --partial, `Week 3` would do for a name and a game.
    let has_bare_name = parts.label.is_none() && entry.label.is_some();
    let is_scored = judged.scored.is_some() && !has_bare_name;
    !judged.is_complete && !is_scored && (!is_like_entry(parts) || prose::is_caption(parts.whole.text))
}

/// Reads a line as it is written or, if that cannot be scored, with a claim in its last field.
fn read<'a>(parts: &Parts<'a>, groups: &[Span], game: GameKind, options: &Options) -> Labelled {
    let try_parts = |parts: &Parts<'a>| {
        let showdown = with_labels(parts, game).filter(|entry| poker::is_showdown(entry.text));
        let body = showdown.unwrap_or_else(|| named(parts, groups, game, options).body);
        fit(without_claim(body, parts, game).0, game, options)
    };
    let with_misses = if game == GameKind::Bowling { answer::with_misses(parts, try_parts) } else { None };
    let parts = with_misses.as_ref().unwrap_or(parts);
    let found = read_parts(parts, groups, game, options);
    if found.judged.score().is_some() || parts.claim.is_some() || !groups.is_empty() || game == GameKind::Words {
        return found;
    }
    answer::in_last_field(parts, game, try_parts).map_or(found, |parts| read_parts(&parts, groups, game, options))
}

fn read_parts(parts: &Parts<'_>, groups: &[Span], game: GameKind, options: &Options) -> Labelled {
    if let Some(body) = with_labels(parts, game) {
        let found = read_named(Named { name: None, body, doubt: None }, parts, groups, game, options);
        if matches!(found.judged.scored, Some(Scored::Showdown(_))) || poker::is_showdown(body.text) {
            return found;
        }
    }
    read_named(named(parts, groups, game, options), parts, groups, game, options)
}

/// The entry with its labels, if it may be a showdown, which has them inside it.
fn with_labels<'a>(parts: &Parts<'a>, game: GameKind) -> Option<Slice<'a>> {
    if game != GameKind::Poker || parts.label.is_none() || !poker::may_be_showdown(parts.entry.text) {
        return None;
    }
    let (_, entry) = without_number(parts.entry);
    Some(entry.part(entry.text.strip_prefix("- ").unwrap_or(entry.text)))
}

/// The number of an item in a list, and the rest.
fn without_number(entry: Slice<'_>) -> (Option<Slice<'_>>, Slice<'_>) {
    match parse::list_number(entry.text) {
        Ok((rest, number)) => (Some(entry.part(number)), entry.part(rest)),
        Err(_) => (None, entry),
    }
}

fn read_named(named: Named<'_>, parts: &Parts<'_>, groups: &[Span], game: GameKind, options: &Options) -> Labelled {
    let Named { name, body, doubt } = named;
    let label = name.and_then(parse::name).map(|name| name.text);
    if let Some(other) = other_entry(parts, name, game) {
        let error = SheetError::TwoEntries { span: other.span() };
        return Labelled::new(None, Judged::rejected(vec![error.into()]));
    }
    let (body, last_field) = without_claim(body, parts, game);
    let is_other_claim = |step: &Slice<'_>| parse::value_of(step.text).is_none() && is_claim(step.text, game);
    let main_claim = parts.claim.map(|claim| without_remark(claim, game)).or(last_field);
    let claims: Cow<'_, [_]> = match parts.working {
        None => main_claim.as_slice().into(),
        Some(_) => main_claim.into_iter().chain(parts.steps().filter(is_other_claim)).collect(),
    };
    let mut judged = entry(body, About { name: label, claims: &claims, running_totals: None, groups }, game, options);
    let mut steps = parts.steps().filter(|step| !step.is_empty() && !is_other_claim(step));
    if let Some(remark) = steps.find_map(|step| check_step(step, &judged, parts)) {
        judged.problems.push(remark);
    }
    if let Some(doubt) = doubt {
        judged.problems.push(doubt.into());
    }
    let label = judged.label.map(|span| parts.whole.at(span).text).or(label);
    Labelled { stamp: parts.stamp.map(Slice::span), ..Labelled::new(label, judged) }
}

/// The name, whether or not a colon ends it, and what follows.
fn named<'a>(parts: &Parts<'a>, groups: &[Span], game: GameKind, options: &Options) -> Named<'a> {
    let plain = |name, body| Named { name, body, doubt: None };
    if parts.label.is_some() || !groups.is_empty() {
        return plain(parts.label, parts.body);
    }
    let (number, entry) = without_number(parts.entry);
    let try_body = |body| fit(without_claim(body, parts, game).0, game, options);
    let found = match game {
        GameKind::Bowling => name::before_marks(entry, options.rules, try_body),
        GameKind::Poker => name::before_cards(entry, try_body),
        _ => plain(None, entry),
    };
    Named { name: found.name.or(number), ..found }
}

/// The body without its quotes or brackets, and the claim that follows its only tab.
fn without_claim<'a>(body: Slice<'a>, parts: &Parts<'_>, game: GameKind) -> (Slice<'a>, Option<Slice<'a>>) {
    let is_entry_and_claim = |(entry, last): &(Slice<'_>, Slice<'_>)| {
        let is_name = game != GameKind::Words && entry.text.chars().all(|c| is_letter(c) && !"Xx".contains(c));
        parts.claim.is_none() && !is_name && !last.text.contains('\t') && is_claim(last.text, game)
    };
    let at_tab = memchr(b'\t', body.text.as_bytes()).map(|tab| body.around(tab, 1));
    let (body, claim) = match at_tab.filter(is_entry_and_claim) {
        Some((body, claim)) => (body, Some(claim)),
        None => (body, None),
    };
    let brackets: &[_] = if game == GameKind::Bowling { &[('[', ']')] } else { &[] };
    (body.unwrap_from(QUOTES).unwrap_from(brackets), claim)
}

/// `167 (PB!)` claims 167. A number or a category in the parentheses may be a claim too, and so is no remark.
fn without_remark(claim: Slice<'_>, game: GameKind) -> Slice<'_> {
    let Some((before, remark)) = claim.text.strip_suffix(')').and_then(|text| text.split_once(" (")) else {
        return claim;
    };
    let is_remark = !is_claim(claim.text, game) && is_claim(before, game) && !is_claim(remark, game);
    if is_remark { claim.part(before) } else { claim }
}

/// A second entry, which would be lost in the name or in the working.
fn other_entry<'a>(parts: &Parts<'a>, name: Option<Slice<'a>>, game: GameKind) -> Option<Slice<'a>> {
    let holds_entry = |part: &Slice<'_>| match game {
        GameKind::Bowling => bowling::holds_game(part.text),
        GameKind::Poker => poker::holds_hand(part.text),
        _ => false,
    };
    let is_working = || parts.steps().all(|step| parse::value_of(step.text).is_some() || is_claim(step.text, game));
    // `= 150, Bo: =` has a claim and then a name.
    let has_label = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_digit())
            && text.split_once(':').is_some_and(|(before, _)| before.contains(is_letter))
    };
    let in_working = parts.working.filter(|working| !is_working() && (has_label(working.text) || holds_entry(working)));
    name.filter(holds_entry).or(in_working)
}

/// What there is to say about a step of working. One that leads to a wrong claim is that claim's mistake.
fn check_step(step: Slice<'_>, judged: &Judged, parts: &Parts<'_>) -> Option<Problem> {
    let score = judged.score()?;
    let Some(value) = parse::value_of(step.text) else { return Some(Skip::Working.at(step.span())) };
    let is_claimed = parts.claim.is_some_and(|claim| number(claim.text) == Some(value));
    (value != score && !is_claimed).then(|| SheetError::WrongWorking { value, score, span: step.span() }.into())
}
