//! Which team a text stands for: its name, its number, or a bye.

use std::collections::HashMap;

use crate::league::names::{NameId, Names};
use crate::sheet::{Absence, KnownWord, Meaning, words};
use crate::syntax::number;

#[derive(Debug, Default)]
pub(super) struct TeamNumbers(HashMap<u64, NameId>);

impl TeamNumbers {
    /// If the number already has a team, it keeps that team.
    pub(super) fn add(&mut self, number: u64, team: NameId) {
        self.0.entry(number).or_insert(team);
    }

    /// Takes the numbers in names such as `Team 3` and `3 Owls`, unless a list has given the numbers.
    pub(super) fn add_from_names(&mut self, teams: &Names) {
        let is_listed = !self.0.is_empty();
        for (name, team) in teams.names().iter().zip(0..).filter(|_| !is_listed) {
            if let Some(number) =
                words(&name.spelling).iter().find(|word| !is_team_word(word)).and_then(|word| number(word))
            {
                self.add(number, team);
            }
        }
    }

    pub(super) fn has_all(&self, teams: &Names) -> bool {
        let playing = teams.names().iter().filter(|team| team.games() > 0 && !is_bye(&team.spelling));
        self.0.len() >= playing.count()
    }

    pub(super) fn find(&self, text: &str, teams: &Names) -> Option<NameId> {
        let by_number = || self.0.get(&team_number(text)?).copied();
        // `1 Owls` is Owls, if the roster has them.
        let after_number = || teams.find(text.split_once(' ').filter(|(first, _)| team_number(first).is_some())?.1);
        // A team that is called `Team 1` need not have that number.
        let by_name = || teams.find(text);
        if number(text).is_some() {
            by_number().or_else(by_name)
        } else {
            by_name().or_else(by_number).or_else(after_number)
        }
    }
}

/// `3`, `#3` or `Team 3`.
pub(super) fn team_number(text: &str) -> Option<u64> {
    match &words(text)[..] {
        [own] => number(own),
        [word, own] if is_team_word(word) => number(own),
        _ => None,
    }
}

fn is_team_word(word: &str) -> bool {
    KnownWord::Header(Meaning::Team).has(word)
}

fn is_only(name: &str, kind: KnownWord) -> bool {
    let mut words = words(name);
    words.retain(|word| !is_team_word(word) && number(word).is_none());
    matches!(&words[..], [word] if kind.has(word))
}

/// `BYE` or `Bye team`.
pub(super) fn is_bye(name: &str) -> bool {
    is_only(name, KnownWord::Bye)
}

/// Like [`is_bye`], but also `Ghost`, `None` or a dash, which mean a bye unless somebody bowls for them.
pub(super) fn may_be_bye(name: &str) -> bool {
    is_bye(name) || is_only(name, KnownWord::MayBeBye) || !name.contains(char::is_alphanumeric)
}

/// `Owls` in `Owls (forfeit)`, and whether it had that mark.
pub(super) fn without_forfeit(team: &str) -> (&str, bool) {
    match Absence::of_name(team) {
        Some((Absence::Forfeit, name)) if !name.is_empty() => (name, true),
        _ => (team, false),
    }
}
