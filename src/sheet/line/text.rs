//! Judges a line of a text sheet, or an item of a pasted list.

use memchr::memchr;

use super::entry::{entry, fit, judge_if_valid};
use super::judged::Labelled;
use super::likeness::is_like_entry;
use super::name::{self, NameAndBody};
use super::parse::{self, Line, LineParts};
use super::written::{WrittenEntry, without_claim};
use super::{board, claim_search, prose};
use crate::sheet::entry::{GameKind, Scored};
use crate::sheet::error::Skip;
use crate::sheet::options::Options;
use crate::syntax::text::is_space;
use crate::syntax::{Slice, Span, Stops};
use crate::{bowling, poker};

/// What a line holds.
#[expect(clippy::large_enum_variant, reason = "most lines are entries, and a box would slow each")]
pub(crate) enum LineContent {
    Entry(Labelled),
    /// The number of `Total: 220`.
    Total(Span),
    Skipped(Skip),
    Comment,
    /// A separator line, such as `--- --- ---`.
    Markup,
}

impl LineContent {
    pub(crate) fn is_whole_entry(&self) -> bool {
        matches!(self, Self::Entry(entry) if entry.judged.is_whole())
    }
}

/// Judges a line, which may turn out to be prose.
pub(crate) fn text_line(text: Slice<'_>, game: GameKind, options: &Options) -> LineContent {
    if let Some(entry) = as_bare_entry(text, game, options).or_else(|| multiline_showdown(text, game, options)) {
        return LineContent::Entry(entry);
    }
    let parts = match parse::parse(text) {
        Line::Comment => return LineContent::Comment,
        Line::Total(total) => return LineContent::Total(total.span()),
        Line::Entry(parts) => parts,
    };
    let skipped = || LineContent::Skipped(prose::skip(&parts, game, options));
    match (game, parts.label, parts.claim) {
        (GameKind::Table, ..) => skipped(),
        (GameKind::Words, ..) if options.table.is_none() => skipped(),
        (_, Some(_), Some(score)) if parts.body.is_empty() && !parse::is_error_word(score.text) => {
            LineContent::Entry(read(&parts, &[], game, options))
        }
        _ if parts.body.is_empty() => skipped(),
        _ if is_spaced_rule(parts.whole.text) && !is_gutter_game(parts.whole, options) => LineContent::Markup,
        _ => match read(&parts, &[], game, options) {
            entry if is_prose(&parts, &entry, game) => skipped(),
            entry => LineContent::Entry(entry),
        },
    }
}

/// The whole line as one game or hand, if that has no mistake. Only other lines are searched for a name or a claim.
fn as_bare_entry(text: Slice<'_>, game: GameKind, options: &Options) -> Option<Labelled> {
    // Skip this shortcut if the line has separators: a first ball could then be a name, or a last card a claim.
    let may_have_parts = match game {
        GameKind::Bowling => !text.text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'/' | b'-')),
        GameKind::Poker => const { &Stops::at(":=#(\t\n") }.all(text.text).next().is_some(),
        GameKind::Table | GameKind::Words => true,
    };
    let judged = if may_have_parts { None } else { judge_if_valid(text.trim(), game, options) };
    // A showdown's names may be any text, so they would absorb a bullet, a date or a comment sign.
    judged
        .filter(|judged| !matches!(judged.scored, Some(Scored::Showdown(_))))
        .map(|judged| Labelled::new(None, judged))
}

/// An item of a list, which is an entry whatever it looks like. `groups` are its inner lists.
pub(crate) fn item(text: Slice<'_>, groups: &[Span], game: GameKind, options: &Options) -> LineContent {
    match parse::parse(text) {
        Line::Comment if text.is_empty() => LineContent::Markup,
        Line::Comment => LineContent::Skipped(Skip::CommentedRow),
        Line::Total(total) => LineContent::Total(total.span()),
        Line::Entry(parts) => LineContent::Entry(read(&parts, groups, game, options)),
    }
}

/// Judges text that is known to be one entry, such as a literal in a script.
pub(crate) fn entry_line(text: Slice<'_>, game: GameKind, options: &Options) -> Labelled {
    if let Some(showdown) = multiline_showdown(text, game, options) {
        return showdown;
    }
    read(&as_entry(text), &[], game, options)
}

pub(super) fn as_entry(text: Slice<'_>) -> LineParts<'_> {
    match parse::parse(text) {
        Line::Entry(parts) => parts,
        Line::Comment | Line::Total(_) => LineParts::of_body(text.trim()),
    }
}

pub(super) fn multiline_showdown(text: Slice<'_>, game: GameKind, options: &Options) -> Option<Labelled> {
    let has_lines = || memchr(b'\n', text.text.as_bytes()).is_some();
    if game == GameKind::Poker && has_lines() { board::showdown(text, options) } else { None }
}

/// `--- --- ---`, as under a header that is aligned with spaces.
fn is_spaced_rule(text: &str) -> bool {
    let mut fields = text.split(|c| is_space(c) || c == '|').filter(|field| !field.is_empty());
    let is_dashes = |field: &str| field.len() > 2 && field.bytes().all(|byte| byte == b'-');
    text.starts_with(['-', '|']) && fields.clone().count() > 1 && fields.all(is_dashes)
}

/// Whether dashes that look like a separator line are really a game: ten frames of three misses.
fn is_gutter_game(dashes: Slice<'_>, options: &Options) -> bool {
    dashes.text.split_whitespace().count() == bowling::FRAMES && fit(dashes, GameKind::Bowling, options).is_whole()
}

fn is_prose(parts: &LineParts<'_>, entry: &Labelled, game: GameKind) -> bool {
    let judged = &entry.judged;
    if judged.is_illegal_as_claimed {
        return false;
    }
    if game == GameKind::Words {
        let is_one_word = !parts.body.text.contains(is_space) && parts.body.text.contains(char::is_alphabetic);
        return judged.scored.is_none() && parts.claim.is_none() && !is_one_word;
    }
    // With --partial, `Week 3` could be read as a name and a game.
    let has_bare_name = parts.label.is_none() && entry.label.is_some();
    let is_scored = judged.scored.is_some() && !has_bare_name;
    !judged.is_complete && !is_scored && (!is_like_entry(parts) || prose::is_caption(parts.whole.text))
}

fn read(parts: &LineParts<'_>, groups: &[Span], game: GameKind, options: &Options) -> Labelled {
    cut(parts, groups, game, options).1
}

/// Reads a line as it is written or, if that cannot be scored, with a claim in its last field.
///
/// Only the game can tell where a name ends or a last field starts, so the line's result is returned together with its
/// parts.
pub(super) fn cut<'a>(
    parts: &LineParts<'a>,
    groups: &[Span],
    game: GameKind,
    options: &Options,
) -> (WrittenEntry<'a>, Labelled) {
    let try_parts = |parts: &LineParts<'a>| {
        let showdown = with_labels(parts, game).filter(|entry| poker::is_showdown(entry.text));
        let body = showdown.unwrap_or_else(|| named(parts, groups, game, options).body);
        fit(without_claim(body, parts, game).0, game, options)
    };
    let recut = match game {
        GameKind::Bowling => claim_search::with_misses(parts, try_parts),
        GameKind::Poker => with_board(parts),
        _ => None,
    };
    let parts = recut.as_ref().unwrap_or(parts);
    let found = cut_name(parts, groups, game, options);
    if found.1.judged.score().is_some() || parts.claim.is_some() || !groups.is_empty() || game == GameKind::Words {
        return found;
    }
    claim_search::in_last_field(parts, game, try_parts).map_or(found, |parts| cut_name(&parts, groups, game, options))
}

fn cut_name<'a>(
    parts: &LineParts<'a>,
    groups: &[Span],
    game: GameKind,
    options: &Options,
) -> (WrittenEntry<'a>, Labelled) {
    let read = |named| {
        let written = WrittenEntry::new(named, parts, game);
        let labelled = written.judge(groups, game, |about| entry(written.body, about, game, options));
        (written, labelled)
    };
    if let Some(body) = with_labels(parts, game) {
        let found = read(NameAndBody { name: None, body, doubt: None });
        if matches!(found.1.judged.scored, Some(Scored::Showdown(_))) || poker::is_showdown(body.text) {
            return found;
        }
    }
    read(named(parts, groups, game, options))
}

/// The parts of `Ana: Ah Jc board: 2c 7d 9h`, whose last colon does not end a label.
fn with_board<'a>(parts: &LineParts<'a>) -> Option<LineParts<'a>> {
    let labels = parts.label.filter(|labels| poker::ends_before_board(labels.text))?;
    let (label, held) = labels.text.rsplit_once(':').map_or((None, labels.text), |(label, held)| (Some(label), held));
    let body = parts.entry.at(labels.span_of(held).to(parts.body.span())).trim();
    Some(LineParts { label: label.map(|label| labels.part(label).trim()), body, ..*parts })
}

/// The entry including its labels, if it may be a showdown, which parses its own labels.
fn with_labels<'a>(parts: &LineParts<'a>, game: GameKind) -> Option<Slice<'a>> {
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

/// The name, whether or not a colon ends it, and what follows.
fn named<'a>(parts: &LineParts<'a>, groups: &[Span], game: GameKind, options: &Options) -> NameAndBody<'a> {
    let plain = |name, body| NameAndBody { name, body, doubt: None };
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
    NameAndBody { name: found.name.or(number), ..found }
}
