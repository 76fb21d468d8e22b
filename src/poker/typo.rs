//! What a word that is not a card was probably meant to be.

use thiserror::Error;

use super::parse::{self, RANK_WORDS};
use crate::diagnostic::{character_name, closest, join_with, quote};
use crate::syntax::text::plain;

/// The length in characters of the longest card that is written in symbols, `10h`.
pub(super) const SHORT_CARD: usize = 3;

/// The likely mistake in a word that is not a card. It displays as advice.
#[derive(Debug, Error, PartialEq)]
pub(super) enum Typo {
    /// `valt`, `1O`
    #[error("did you mean {}?", join_with("or", .0.iter().map(|word| quote(word))))]
    Misspelled(Vec<&'static str>),

    /// `1`, `14`
    #[error("the ace is `A` or `as`")]
    AceAsNumber,

    /// `11`
    #[error("above `10` come `J`, `Q` and `K`, or `valet`, `dame` and `roi`")]
    CourtAsNumber,

    /// `6с`, with a Cyrillic `с`.
    #[error("`{found}` is {}; write `{latin}`", character_name(*found))]
    LookAlike { found: char, latin: String },

    /// `6ç`
    #[error("`{0}` is {name}", name = character_name(*.0))]
    ForeignLetter(char),

    /// `Rp`. No fix is offered, since `c` also means another suit to someone who writes French suits.
    #[error("suit letters are English: `s` for pique, `h` for cœur, `d` for carreau, `c` for trèfle")]
    FrenchSuit,

    #[error(
        "a card is a rank (`2` to `10`, `J Q K A` or `valet dame roi as`), with or without a suit (`s h d c` or ♠♥♦♣)"
    )]
    Other,
}

impl Typo {
    pub(super) fn of(text: &str) -> Self {
        if is_near_rank_word(text) {
            return Self::Misspelled(near_rank_words(text));
        }
        match text {
            "1" | "14" => Self::AceAsNumber,
            "11" | "12" | "13" => Self::CourtAsNumber,
            "1O" | "1o" | "lO" | "l0" | "I0" => Self::Misspelled(vec!["10"]),
            _ if has_french_suit(text) => Self::FrenchSuit,
            _ => Self::of_letters(text).unwrap_or(Self::Other),
        }
    }

    fn of_letters(text: &str) -> Option<Self> {
        if text.chars().nth(SHORT_CARD).is_some() {
            return None;
        }
        let found = text.chars().find(|c| c.is_alphabetic() && !c.is_ascii())?;
        let latin: Option<String> = text.chars().map(latin_twin).collect();
        Some(match latin.filter(|latin| parse::is_card(latin)) {
            Some(latin) => Self::LookAlike { found, latin },
            None => Self::ForeignLetter(found),
        })
    }

    /// The cards that the advice names.
    pub(super) fn suggestions(&self) -> Vec<&str> {
        match self {
            Self::Misspelled(words) => words.clone(),
            Self::LookAlike { latin, .. } => vec![latin],
            _ => Vec::new(),
        }
    }
}

pub(super) fn is_near_rank_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && closest(&plain(text), RANK_WORDS.map(|(word, _)| word)).is_some()
}

/// The rank words that `text` may be a typo for, one for each rank.
fn near_rank_words(text: &str) -> Vec<&'static str> {
    let text = plain(text);
    let mut near: Vec<_> = RANK_WORDS.into_iter().filter(|&(word, _)| closest(&text, [word]).is_some()).collect();
    near.sort_by_key(|&(_, rank)| rank);
    near.dedup_by_key(|&mut (_, rank)| rank);
    near.into_iter().map(|(word, _)| word).collect()
}

pub(super) fn has_french_suit(text: &str) -> bool {
    matches!(parse::rank(text), Ok(("p" | "P" | "t" | "T" | "k" | "K" | "co" | "ca", _)))
}

/// The cards that `text` would be without one of its characters.
pub(super) fn shortenings(text: &str) -> impl Iterator<Item = String> {
    let without = |(at, c): (usize, char)| [&text[..at], &text[at + c.len_utf8()..]].concat();
    text.char_indices().map(without).filter(|shorter| parse::is_card(shorter))
}

/// The ASCII character that `c` looks like.
fn latin_twin(c: char) -> Option<char> {
    match c {
        'с' | 'С' => Some('c'),
        'ѕ' | 'Ѕ' => Some('s'),
        'А' | 'а' | 'Α' => Some('A'),
        'К' | 'к' | 'Κ' | '\u{212a}' => Some('K'),
        'Т' | 'Τ' => Some('T'),
        'Н' | 'Η' => Some('h'),
        _ => c.is_ascii().then_some(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_near_rank_is_named_once() {
        assert_eq!(Typo::of("ame").to_string(), "did you mean `dame` or `ace`?");
        assert_eq!(Typo::of("ase").to_string(), "did you mean `as`?");
    }

    #[test]
    fn a_look_alike_is_named_only_if_it_makes_a_card() {
        assert_eq!(Typo::of("6с"), Typo::LookAlike { found: 'с', latin: "6c".to_owned() });
        assert_eq!(Typo::of("1с"), Typo::ForeignLetter('с'));
    }
}
