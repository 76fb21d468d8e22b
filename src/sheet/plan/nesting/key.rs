//! What a key says about the value under it.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::sheet::cell::is_date;
use crate::sheet::layout::{Columns, Role, Term, is_also_name, is_numbering, meaning, term, words};
use crate::sheet::options::Options;
use crate::syntax::data::Node;
use crate::syntax::number;

const GAMES: &str = "game games score scores round rounds series result results line lines string strings scratch \
    partie parties manche manches resultats";
/// Keys that hold things and say nothing about them.
const CONTAINERS: &str = "data item items record records rows entry entries list values cases input log history \
    session sessions night nights match matches event events members roster days dates weeks league leagues season \
    seasons";
const ABOUT_THE_FILE: &str = "meta metadata info settings config options pagination";
const NUMBER_WORDS: &str = "one two three four five six seven eight nine ten first second third";
/// Past this many keys, those seen so far are forgotten, so that memory stays bounded.
const MOST_REMEMBERED: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct Key {
    /// What it would mean as a header.
    pub(super) role: Role,
    pub(super) topic: Topic,
    /// Whether `--columns` gives it its role.
    pub(super) is_given: bool,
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
    pub(super) const NONE: Self = Self { role: Role::Unknown, topic: Topic::Container, is_given: false };

    fn of(text: &str, options: &Options) -> Self {
        let pairs = if let Some(Columns::ByHeader(pairs)) = &options.columns { &pairs[..] } else { &[] };
        match pairs.iter().find(|(_, header)| header.eq_ignore_ascii_case(text)) {
            Some(&(role, _)) => {
                Self { role, topic: if role.is_score() { Topic::Games } else { Topic::Known }, is_given: true }
            }
            None => Self { role: meaning(text).role, topic: Topic::of(text), is_given: false },
        }
    }

    /// Whether a row has its score or its entry here.
    pub(super) fn is_scoring(self) -> bool {
        self.role.is_body() || self.role.is_score() || matches!(self.role, Role::NumberedScore(_) | Role::Roll(_))
    }

    pub(super) fn is_entry(self) -> bool {
        matches!(self.role, Role::Entry(..))
    }
}

impl Topic {
    fn of(text: &str) -> Self {
        let stem = stem(text);
        let is_numbered = stem.len() < words(text).len();
        let is_among = |list| !stem.is_empty() && stem.iter().all(|word| is_in(list, word));
        let role = meaning(&stem.join(" ")).role;
        let singular = meaning(stem.join(" ").trim_end_matches('s')).role;
        let sums_up = |word: &String| !is_also_name(word) && term(word).is_some_and(|term| term != Term::Filler);
        // `Max` and `Best` are names, and `high games` is none.
        let is_all_terms = stem.len() > 1 && stem.iter().all(|word| term(word).is_some());
        let is_summary =
            stem.iter().any(sums_up) || (is_all_terms && stem.iter().any(|word| term(word) == Some(Term::Filler)));
        if is_date(text) {
            Self::Date
        } else if is_among(GAMES) {
            Self::Games
        } else if is_numbered && role == Role::Week {
            Self::Week
        } else if is_numbered && role.is_name() {
            Self::Name
        } else if is_among(CONTAINERS)
            || singular.is_name()
            || stem.iter().all(|word| is_numbering(word)) && is_numbered
        {
            Self::Container
        } else if singular == Role::Team {
            Self::Teams
        } else if is_among(ABOUT_THE_FILE) || is_summary {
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
    words.retain(|word| number(word).is_none() && !is_in(NUMBER_WORDS, word));
    words
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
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
