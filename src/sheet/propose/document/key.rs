//! What a key says about the value under it.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::sheet::cell::{Meaning, Term, Word, counted, is_also_name, is_date, is_numbering, meaning, words};
use crate::sheet::layout::GivenColumns;
use crate::sheet::options::Options;
use crate::syntax::data::Node;
use crate::syntax::number;

/// Past this many keys, those seen so far are forgotten, so that memory stays bounded.
const MOST_REMEMBERED: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct Key {
    /// What it would mean as a header.
    pub(super) meaning: Meaning,
    pub(super) topic: Topic,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Games,
    Container,
    /// It is a date.
    Date,
    /// It is a week's name, as `week1` is.
    Week,
    Teams,
    /// Highs, averages, standings, money, or facts about the file.
    Summary,
    /// Something else that kata knows, as lanes are.
    Known,
    /// Nothing that kata knows, so perhaps somebody.
    Name,
}

impl Key {
    /// For a value that has none.
    pub(super) const NONE: Self = Self { meaning: Meaning::Unknown, topic: Topic::Container };

    fn of(text: &str, options: &Options) -> Self {
        let pairs = if let Some(GivenColumns::ByHeader(pairs)) = &options.columns { &pairs[..] } else { &[] };
        match pairs.iter().find(|(_, header)| header.eq_ignore_ascii_case(text)) {
            Some(&(role, _)) => {
                Self { meaning: role, topic: if role.is_score() { Topic::Games } else { Topic::Known } }
            }
            None => Self { meaning: meaning(text), topic: Topic::of(text) },
        }
    }

    pub(super) fn is_entry(self) -> bool {
        matches!(self.meaning, Meaning::Entry(..))
    }
}

impl Topic {
    fn of(text: &str) -> Self {
        let stem = stem(text);
        let is_numbered = stem.len() < words(text).len();
        let is_among = |kind: Word| !stem.is_empty() && stem.iter().all(|word| kind.has(word));
        let role = meaning(&stem.join(" "));
        let singular = meaning(stem.join(" ").trim_end_matches('s'));
        let sums_up = |word: &String| !is_also_name(word) && Term::of(word).is_some_and(|term| term != Term::Filler);
        // `Max` and `Best` are names, and `high games` is none.
        let is_all_terms = stem.len() > 1 && stem.iter().all(|word| Term::of(word).is_some());
        let is_summary =
            stem.iter().any(sums_up) || (is_all_terms && stem.iter().any(|word| Term::of(word) == Some(Term::Filler)));
        if is_date(text) {
            Self::Date
        } else if is_among(Word::Games) {
            Self::Games
        } else if is_numbered && role == Meaning::Week {
            Self::Week
        } else if is_numbered && role.is_name() {
            Self::Name
        } else if is_among(Word::Container)
            || singular.is_name()
            || stem.iter().all(|word| is_numbering(word)) && is_numbered
        {
            Self::Container
        } else if singular == Meaning::Team {
            Self::Teams
        } else if is_among(Word::AboutFile) || is_summary {
            Self::Summary
        } else if (role.is_known() || singular.is_known()) && !stem.iter().any(|word| is_also_name(word)) {
            Self::Known
        } else {
            Self::Name
        }
    }

    /// Whether bare numbers under it are no games, where there are others that are.
    pub(super) fn is_aside(self) -> bool {
        matches!(self, Self::Teams | Self::Summary)
    }
}

/// A key's words without its numbers, which `week1` and `week2` have in common.
pub(super) fn stem(key: &str) -> Vec<String> {
    let mut words = words(key);
    words.retain(|word| number(word).is_none() && counted(word).is_none());
    words
}

/// The keys seen so far, since most records repeat those of the last.
#[derive(Default)]
pub(super) struct Keys(RefCell<HashMap<String, Key>>);

impl Keys {
    pub(super) fn get(&self, key: Node<'_>, options: &Options) -> Key {
        let mut known = self.0.borrow_mut();
        if let Some(&key) = known.get(key.text) {
            return key;
        }
        if known.len() >= MOST_REMEMBERED {
            known.clear();
        }
        *known.entry(key.text.to_owned()).or_insert(Key::of(&key.content(), options))
    }
}
