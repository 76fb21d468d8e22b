//! Judges a line of a text sheet, or an item of a pasted list.

use std::borrow::Cow;

use memchr::memchr;

use super::entry::{About, entry, fit, is_claim};
use super::name::{self, Named};
use super::summary::{Naming, naming};
use super::verdict::{Entries, Figure, Judged, Verdict};
use super::{answer, board};
use super::{prose, scores};
use crate::diagnostic::Problem;
use crate::sheet::entry::{GameKind, Scored};
use crate::sheet::error::{SheetError, Skip};
use crate::sheet::likeness::is_like_entry;
use crate::sheet::line::{self, Line, Parts, QUOTES};
use crate::sheet::options::Options;
use crate::sheet::unit::Unit;
use crate::syntax::tokens::{is_letter, is_space};
use crate::syntax::{Slice, Span, number};
use crate::{bowling, poker};

/// A line that may be prose.
pub(crate) fn text_line(text: Slice<'_>, game: GameKind, options: &Options) -> Verdict {
    if let Some(showdown) = over_lines(text, game, options) {
        return Verdict::Entries(showdown);
    }
    let parts = match line::parse(text) {
        Line::Comment => return Verdict::Comment,
        Line::Total(total) => return Verdict::Totals(vec![figure(total)]),
        Line::Entry(parts) => parts,
    };
    let skipped = || Verdict::Skipped(prose::skip(&parts, game, options), parts.whole.span());
    match (game, parts.label, parts.claim) {
        (GameKind::Table, ..) => skipped(),
        (GameKind::Words, ..) if options.table.is_none() => skipped(),
        (_, Some(label), Some(score)) if parts.body.is_empty() && !line::is_error_word(score.text) => {
            on_trust(&parts, label, score, game, options)
        }
        _ if parts.body.is_empty() => skipped(),
        _ if is_spaced_rule(parts.whole.text) && !is_gutter_game(parts.whole, options) => Verdict::Markup,
        _ => {
            let entries = read(&parts, &[], game, options);
            let may_be_absent = game == GameKind::Bowling && !entries.list[0].is_complete;
            match may_be_absent.then(|| scores::absentee(&parts, options)).flatten() {
                Some(absentee) => Verdict::Entries(absentee),
                None if is_prose(&parts, &entries) => skipped(),
                None => Verdict::Entries(entries),
            }
        }
    }
}

/// An item of a list, which is an entry whatever it looks like.
pub(super) fn item(unit: &Unit, game: GameKind, options: &Options) -> Verdict {
    match line::parse(unit.text()) {
        Line::Comment if unit.text().is_empty() => Verdict::Markup,
        Line::Comment => Verdict::Skipped(Skip::CommentedRow, unit.span()),
        Line::Total(total) => Verdict::Totals(vec![figure(total)]),
        Line::Entry(parts) => Verdict::Entries(read(&parts, &unit.groups, game, options)),
    }
}

/// Text that was given as one entry, as a script's literal is.
pub(crate) fn entry_line(text: Slice<'_>, game: GameKind, options: &Options) -> Entries {
    if let Some(showdown) = over_lines(text, game, options) {
        return showdown;
    }
    let parts = match line::parse(text) {
        Line::Entry(parts) => parts,
        Line::Comment | Line::Total(_) => Parts::of_body(text.trim()),
    };
    read(&parts, &[], game, options)
}

fn over_lines(text: Slice<'_>, game: GameKind, options: &Options) -> Option<Entries> {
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

fn figure(number: Slice<'_>) -> Figure {
    Figure { game_column: None, span: number.span() }
}

fn is_prose(parts: &Parts<'_>, entries: &Entries) -> bool {
    let judged = &entries.list[0];
    if judged.is_illegal_as_claimed {
        return false;
    }
    if entries.game == GameKind::Words {
        let is_one_word = !parts.body.text.contains(is_space) && parts.body.text.contains(char::is_alphabetic);
        return judged.scored.is_none() && parts.claim.is_none() && !is_one_word;
    }
    // With --partial, `Week 3` would do for a name and a game.
    let has_bare_name = parts.label.is_none() && entries.label.is_some();
    let is_scored = judged.scored.is_some() && !has_bare_name;
    !judged.is_complete && !is_scored && !is_like_entry(parts)
}

/// `Ana: = 167`, unless the label says that it sums others up.
fn on_trust(parts: &Parts<'_>, label: Slice<'_>, score: Slice<'_>, game: GameKind, options: &Options) -> Verdict {
    let naming = naming(line::name(label).map_or("", |name| name.text));
    match naming {
        Naming::Total => Verdict::Totals(vec![figure(score)]),
        Naming::Handicap => Verdict::Handicaps(vec![figure(score)]),
        Naming::Points => Verdict::Points(vec![figure(score)]),
        Naming::Figures => Verdict::Skipped(Skip::Figures, parts.whole.span()),
        Naming::LikeFigures => Verdict::Skipped(Skip::LikeFigures, parts.whole.span()),
        _ => Verdict::Entries(Entries { naming, figures: vec![figure(score)], ..read(parts, &[], game, options) }),
    }
}

/// Reads a line as it is written or, if that cannot be scored, with a claim in its last field.
fn read<'a>(parts: &Parts<'a>, groups: &[Span], game: GameKind, options: &Options) -> Entries {
    let try_parts = |parts: &Parts<'a>| {
        let showdown = with_labels(parts, game).filter(|entry| poker::is_showdown(entry.text));
        let body = showdown.unwrap_or_else(|| named(parts, groups, game, options).body);
        fit(without_claim(body, parts, game).0, game, options)
    };
    let with_misses = if game == GameKind::Bowling { answer::with_misses(parts, try_parts) } else { None };
    let parts = with_misses.as_ref().unwrap_or(parts);
    let entries = read_parts(parts, groups, game, options);
    if entries.score().is_some() || parts.claim.is_some() || !groups.is_empty() || game == GameKind::Words {
        return entries;
    }
    answer::in_last_field(parts, game, try_parts).map_or(entries, |parts| read_parts(&parts, groups, game, options))
}

fn read_parts(parts: &Parts<'_>, groups: &[Span], game: GameKind, options: &Options) -> Entries {
    if let Some(body) = with_labels(parts, game) {
        let entries = read_named(Named { name: None, body, doubt: None }, parts, groups, game, options);
        if matches!(entries.list[0].scored, Some(Scored::Showdown(_))) || poker::is_showdown(body.text) {
            return entries;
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
    match line::list_number(entry.text) {
        Ok((rest, number)) => (Some(entry.part(number)), entry.part(rest)),
        Err(_) => (None, entry),
    }
}

fn read_named(named: Named<'_>, parts: &Parts<'_>, groups: &[Span], game: GameKind, options: &Options) -> Entries {
    let Named { name, body, doubt } = named;
    let label = name.and_then(line::name).map(|name| name.text);
    if let Some(other) = other_entry(parts, name, game) {
        let error = SheetError::TwoEntries { span: other.span() };
        return Entries::one(game, None, Judged::rejected(vec![error.into()]));
    }
    let (body, last_field) = without_claim(body, parts, game);
    let is_other_claim = |step: &Slice<'_>| line::value_of(step.text).is_none() && is_claim(step.text, game);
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
    Entries { stamp: parts.stamp.map(Slice::span), ..Entries::one(game, label, judged) }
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
    let is_working = || parts.steps().all(|step| line::value_of(step.text).is_some() || is_claim(step.text, game));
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
    let Some(value) = line::value_of(step.text) else { return Some(Skip::Working.at(step.span())) };
    let is_claimed = parts.claim.is_some_and(|claim| number(claim.text) == Some(value));
    (value != score && !is_claimed).then(|| SheetError::WrongWorking { value, score, span: step.span() }.into())
}
