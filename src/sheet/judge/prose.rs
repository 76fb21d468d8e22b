//! Tells a damaged entry from a line that is none, and a title from a line with the shape of data.

use crate::letters::{self, Likeness};
use crate::sheet::cell::is_date;
use crate::sheet::entry::GameKind;
use crate::sheet::error::Skip;
use crate::sheet::layout::{is_numbering, meaning, words};
use crate::sheet::line::{self, Line, Parts};
use crate::sheet::options::Options;
use crate::syntax::tokens::{is_letter, is_space};
use crate::syntax::{Slice, number};
use crate::{bowling, poker};

/// Numbers up to this one are common in titles, as days, weeks and lanes.
pub(crate) const LARGEST_DAY: u64 = 31;
/// A name, or a title, has no more words than this.
const FEW_WORDS: usize = 4;

/// Whether a line is an entry of any game, perhaps a damaged one, rather than prose.
pub(crate) fn looks_like_entry(line: &str) -> bool {
    matches!(line::parse(Slice::new(line)), Line::Entry(parts) if is_like_entry(&parts))
}

pub(super) fn is_like_entry(parts: &Parts<'_>) -> bool {
    let is_scored = parts.label.is_some() && parts.claim.is_some_and(|claim| number(claim.text).is_some());
    // A long name must not turn a game into prose. A number after one is no game, though.
    let is_long_body = parts.body.text.contains(['X', '/']) || parts.body.text.len() > 3;
    is_scored || resembles(parts.entry.text) || (parts.label.is_some() && is_long_body && resembles(parts.body.text))
}

/// Whether `text` is mostly marks or mostly cards.
pub(crate) fn resembles(text: &str) -> bool {
    bowling::resembles(text) || poker::resembles(text)
}

/// `Week 2`, a date, or a rule across the page.
pub(crate) fn is_title(text: &str) -> bool {
    let words = words(text);
    let is_numbered = words.windows(2).any(|pair| is_numbering(&pair[0]) && number(&pair[1]).is_some());
    let is_small = |word: &String| number(word).is_none_or(|number| number <= LARGEST_DAY);
    let is_dated = is_date(text) || text.split(is_space).any(is_date);
    words.is_empty()
        || (is_numbered && words.len() <= 2 * FEW_WORDS && words.iter().all(is_small))
        || (is_dated && !ends_in_score(text))
}

/// Why a line that is no entry is skipped.
pub(super) fn skip(parts: &Parts<'_>, game: GameKind, options: &Options) -> Skip {
    let text = parts.whole.text;
    let is_phrase = || {
        let words: Vec<_> = text.split(is_space).filter(|word| !word.is_empty()).take(FEW_WORDS).collect();
        let is_plain =
            |word: &&str| word.chars().all(is_letter) && !meaning(word.trim_end_matches('s')).role.is_known();
        words.len() < FEW_WORDS && words.iter().all(is_plain)
    };
    match game {
        GameKind::Words if is_phrase() => Skip::SeveralWords,
        GameKind::Table if letters::likeness(text) >= Likeness::Possible => Skip::LikeEntry,
        _ if is_title(text) => Skip::Title,
        _ if is_named_score(parts, options) => Skip::LikeScore,
        _ => Skip::Prose(1),
    }
}

fn ends_in_score(text: &str) -> bool {
    let last = text.rsplit(|c| is_space(c) || ",;:".contains(c)).next();
    last.and_then(number).is_some_and(|last| last > LARGEST_DAY && last < 1_000)
}

/// `Christopher: 150` or `Ana Li 150 160`.
fn is_named_score(parts: &Parts<'_>, options: &Options) -> bool {
    let fields = parts.whole.text.split(|c| is_space(c) || ":,;|/=".contains(c)).filter(|field| !field.is_empty());
    let scores: Vec<_> = fields.clone().rev().map_while(number).collect();
    let name: Vec<_> = fields.rev().skip(scores.len()).take(FEW_WORDS + 1).collect();
    let is_heading = |word: &&str| is_numbering(word.trim_end_matches('s')) || meaning(word).role.is_known();
    let is_score = |&score: &u64| {
        bowling::is_possible_score(score, options.rules) && (score > LARGEST_DAY || parts.label.is_some())
    };
    name.len() <= FEW_WORDS && !name.first().is_some_and(is_heading) && scores.iter().any(is_score)
}
