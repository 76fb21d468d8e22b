//! What a key says about the value under it.

use crate::sheet::cell::{self, KnownWord, Meaning, Term, counted, is_also_name, is_numbering, meaning, words};
use crate::sheet::layout::GivenColumns;
use crate::sheet::options::Options;
use crate::syntax::number;

/// What a key of a document suggests about its value.
#[derive(Clone, Copy)]
pub(super) struct DocumentKey {
    /// What it would mean as a header.
    pub(super) meaning: Meaning,
    pub(super) topic: KeyTopic,
    /// Names usually start with a capital, and a program's own keys seldom do.
    pub(super) is_capitalised: bool,
}

/// What a key is about, judged by its words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyTopic {
    Games,
    Container,
    /// It is a date.
    Date,
    /// It is a week's name, as `week1` is.
    Week,
    Teams,
    /// Highs, averages, standings, money, or facts about the file.
    Summary,
    /// Some other word that kata knows, such as `lane`.
    Known,
    /// It looks like the name of a person or a team.
    Name,
    /// A word that is not a name, such as `January` or `home`.
    Word,
    /// A word that kata does not know, which may also be a name.
    Unknown,
}

impl DocumentKey {
    /// For a value that has no key.
    pub(super) const NONE: Self = Self { meaning: Meaning::Unknown, topic: KeyTopic::Container, is_capitalised: false };

    pub(super) fn of(text: &str, options: &Options) -> Self {
        let pairs = if let Some(GivenColumns::ByHeader(pairs)) = &options.columns { &pairs[..] } else { &[] };
        let (meaning, topic) = match pairs.iter().find(|(_, header)| header.eq_ignore_ascii_case(text)) {
            Some(&(role, _)) => (role, if role.is_score() { KeyTopic::Games } else { KeyTopic::Known }),
            None => (meaning(text), KeyTopic::of(text)),
        };
        Self { meaning, topic, is_capitalised: text.starts_with(char::is_uppercase) }
    }

    pub(super) fn is_entry(self) -> bool {
        matches!(self.meaning, Meaning::Entry(..))
    }
}

impl KeyTopic {
    fn of(text: &str) -> Self {
        let stem = stem(text);
        let is_numbered = stem.len() < words(text).len();
        let is_all = |kind: KnownWord| !stem.is_empty() && stem.iter().all(|word| kind.has(word));
        let (own, singular) = (meaning(&stem.join(" ")), meaning(stem.join(" ").trim_end_matches('s')));
        let is_term = |word: &String| Term::of(word).is_some_and(|term| term != Term::Filler);
        let sums_up = |word: &String| is_term(word) && (stem.len() > 1 || !is_also_name(word));
        match () {
            _ if cell::is_date(text) => Self::Date,
            _ if is_all(KnownWord::Games) || matches!(meaning(text), Meaning::Game(_)) => Self::Games,
            _ if is_numbered && own == Meaning::Week => Self::Week,
            _ if is_numbered && own.is_name() => Self::Unknown,
            _ if is_all(KnownWord::Container) || singular.is_name() => Self::Container,
            _ if is_numbered && stem.iter().all(|word| is_numbering(word)) => Self::Container,
            _ if singular == Meaning::Team => Self::Teams,
            _ if !text.starts_with(char::is_lowercase) && cell::is_persons_name(text) => Self::Name,
            _ if is_all(KnownWord::AboutFile) || stem.iter().any(sums_up) => Self::Summary,
            _ if (own.is_known() || singular.is_known()) && !stem.iter().any(|word| is_also_name(word)) => Self::Known,
            _ if cell::is_wholly_known(text) => Self::Word,
            _ => Self::Unknown,
        }
    }

    /// Whether bare numbers under it are games.
    pub(super) fn says_games(self) -> bool {
        matches!(self, Self::Games | Self::Date | Self::Week)
    }

    /// Whether bare numbers under it are a summary. They are read as games only if there are no other games.
    pub(super) fn sums_up(self) -> bool {
        matches!(self, Self::Teams | Self::Summary)
    }

    pub(super) fn may_be_name(self) -> bool {
        matches!(self, Self::Name | Self::Unknown)
    }

    /// Whether it only distinguishes a value from its siblings, and does not say what the value holds.
    pub(super) fn is_label(self) -> bool {
        self.may_be_name() || self == Self::Word
    }
}

/// A key's words without its numbers, which `week1` and `week2` have in common.
pub(super) fn stem(key: &str) -> Vec<String> {
    let mut words = words(key);
    words.retain(|word| number(word).is_none() && counted(word).is_none());
    words
}
