//! Tells a title from a line that is no entry but has the shape of data.

use crate::bowling;
use crate::letters::{self, Likeness};
use crate::sheet::cell::is_date;
use crate::sheet::entry::GameKind;
use crate::sheet::error::Skip;
use crate::sheet::layout::{is_numbering, meaning, words};
use crate::sheet::likeness::{is_small, spells_likely_score};
use crate::sheet::line::Parts;
use crate::sheet::options::Options;
use crate::syntax::number;
use crate::syntax::tokens::{is_letter, is_space};

/// A name, or a title, has no more words than this.
const FEW_WORDS: usize = 4;

/// `Week 2`, a date, or a rule across the page.
pub(crate) fn is_title(text: &str) -> bool {
    let words = words(text);
    let is_numbered = words.windows(2).any(|pair| is_numbering(&pair[0]) && number(&pair[1]).is_some());
    let is_no_score = |word: &String| number(word).is_none_or(is_small);
    let is_dated = is_date(text) || text.split(is_space).any(is_date);
    words.is_empty()
        || (is_numbered && words.len() <= 2 * FEW_WORDS && words.iter().all(is_no_score))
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
        _ if parts.stamp.is_some() && mentions_score(parts.body.text, options) => Skip::LikeScore,
        _ if is_title(text) || (parts.stamp.is_some() && !ends_in_score(text)) => Skip::Title,
        _ if is_named_score(parts, options) => Skip::LikeScore,
        _ => Skip::Prose(1),
    }
}

fn mentions_score(message: &str, options: &Options) -> bool {
    let mut words = message.split(is_space).map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation()));
    words.any(|word| spells_likely_score(word, options))
}

fn ends_in_score(text: &str) -> bool {
    let last = text.rsplit(|c| is_space(c) || ",;:".contains(c)).next();
    last.and_then(number).is_some_and(|last| !is_small(last) && last < 1_000)
}

/// `Christopher: 150` or `Ana Li 150 160`.
fn is_named_score(parts: &Parts<'_>, options: &Options) -> bool {
    let fields = parts.whole.text.split(|c| is_space(c) || ":,;|/=".contains(c)).filter(|field| !field.is_empty());
    let scores: Vec<_> = fields.clone().rev().map_while(number).collect();
    let name: Vec<_> = fields.rev().skip(scores.len()).take(FEW_WORDS + 1).collect();
    let is_heading = |word: &&str| is_numbering(word.trim_end_matches('s')) || meaning(word).role.is_known();
    let is_score =
        |&score: &u64| bowling::is_possible_score(score, options.rules) && (!is_small(score) || parts.label.is_some());
    name.len() <= FEW_WORDS && !name.first().is_some_and(is_heading) && scores.iter().any(is_score)
}
