//! Classifies a line that is not an entry: it may be a title, or look like data.

use super::parse::LineParts;
use crate::bowling::{self, Rules};
use crate::letters::{self, Likeness};
use crate::sheet::cell::{self, Heading, Topic, is_numbering, is_small, is_wholly_known, meaning, words};
use crate::sheet::entry::GameKind;
use crate::sheet::error::Skip;
use crate::sheet::options::Options;
use crate::syntax::dates::undated;
use crate::syntax::number;
use crate::syntax::text::{is_letter, is_space};

/// A name, or a title, has no more words than this.
const FEW_WORDS: usize = 4;

/// Whether `text` is like `Week 2`, a date, or a separator line with no words.
pub(crate) fn is_title(text: &str) -> bool {
    let words = words(text);
    let is_numbered = words.windows(2).any(|pair| is_numbering(&pair[0]) && number(&pair[1]).is_some());
    let is_no_score = |word: &String| number(word).is_none_or(is_small);
    words.is_empty()
        || (is_numbered && words.len() <= 2 * FEW_WORDS && words.iter().all(is_no_score))
        || Heading::read(text).gives_key()
}

/// Whether `text` is like `Lanes 11-12` or `Printed 1/6/26 9:41 PM`, whose digits could be read as marks.
pub(crate) fn is_caption(text: &str) -> bool {
    let heading = Heading::read(text);
    let is_worded = |name: &str| name.starts_with(is_letter) && !cell::resembles_entry(name);
    heading.gives_key() && heading.others <= 1 && heading.team.is_none_or(is_worded) && !holds_marks(text)
}

fn holds_marks(text: &str) -> bool {
    undated(text).split(' ').any(|word| word.contains(['X', '/']) && bowling::is_marks(word))
}

/// Why a line that is not an entry is skipped.
pub(crate) fn skip(parts: &LineParts<'_>, game: GameKind, options: &Options) -> Skip {
    let text = parts.whole.text;
    let is_phrase = || {
        let words: Vec<_> = text.split(is_space).filter(|word| !word.is_empty()).take(FEW_WORDS).collect();
        let is_plain = |word: &&str| word.chars().all(is_letter) && !meaning(word.trim_end_matches('s')).is_known();
        words.len() < FEW_WORDS && words.iter().all(is_plain)
    };
    let is_labelled_number = || parts.label.is_some() && number(parts.body.text).is_some() && !is_wholly_known(text);
    match game {
        GameKind::Words if is_phrase() => Skip::SeveralWords,
        GameKind::Table if letters::likeness(text) >= Likeness::Possible => Skip::LikeEntry,
        GameKind::Bowling if holds_scores(text, options.rules) => Skip::LikeScore,
        _ if parts.label.is_some_and(|label| cell::RowLabel::of(label.text).is_summary()) => Skip::Figures,
        _ if is_title(text) || parts.stamp.is_some() || Topic::of(text) >= Topic::SumsUp => Skip::Title,
        _ if is_labelled_number() && parts.body.text.len() <= 3 => Skip::LikeScore,
        _ => Skip::Prose(1),
    }
}

/// Whether a line or a row has numbers that could be scores, together with words that do not say what they are.
pub(crate) fn holds_scores(text: &str, rules: Rules) -> bool {
    let text = undated(&text[..text.floor_char_boundary(4096)]);
    let is_gap = |c: char| is_space(c) || ":,;|/=()!".contains(c);
    let fields: Vec<_> = text.split(is_gap).filter(|field| !field.is_empty()).collect();
    let is_score = |&index: &usize| {
        let is_numbered = index > 0 && fields[index].len() < 3 && is_numbering(fields[index - 1]);
        // Two digits inside a sentence are more often an age, a year or a route.
        let is_in_sentence =
            fields[index].len() < 3 && fields.get(index + 1).is_some_and(|next| next.contains(is_letter));
        cell::is_likely_score(fields[index].trim_end_matches('.'), rules) && !is_numbered && !is_in_sentence
    };
    (0..fields.len()).any(|index| is_score(&index)) && !is_wholly_known(&text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_holds_scores_if_its_numbers_may_be_games() {
        let holds = |text| holds_scores(text, Rules::default());
        assert!(["Ana 150 160 great night", "Christopher: 98", "Bo got 180."].into_iter().all(holds));
        assert!(!["Over 50 league", "Lane 34", "High game 245", "Week 3, 2026-01-06 19:45"].into_iter().any(holds));
    }
}
