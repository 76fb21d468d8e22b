//! Who is who: names that differ only in case or spacing are one.

use std::collections::HashMap;

use compact_str::CompactString;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::calendar::Night;
use super::place::Place;
use crate::syntax::tokens::is_invisible;

/// A name's index in its roster.
pub(super) type NameId = usize;

/// A bowler or a team.
#[derive(Debug)]
pub(super) struct Name {
    /// As it was first written,
    pub(super) spelling: CompactString,
    /// and where.
    pub(super) place: Place,
    /// Each night that it played on, in order, with the number of its games.
    pub(super) nights: SmallVec<[(Night, u64); 1]>,
}

impl Name {
    pub(super) fn games(&self) -> u64 {
        self.nights.iter().map(|(_, games)| games).sum()
    }
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    ids: HashMap<CompactString, NameId>,
    names: Vec<Name>,
}

impl Roster {
    /// Notes a game under a name. Ids count up from 0, in the order that names first appear.
    pub(super) fn add(&mut self, spelling: &str, place: &Place, night: Night) -> NameId {
        let id = self.enrol(spelling, place);
        let nights = &mut self.names[id].nights;
        match nights.last_mut() {
            Some((last, games)) if *last == night => *games += 1,
            _ => nights.push((night, 1)),
        }
        id
    }

    /// Notes a name that has no game yet.
    pub(super) fn enrol(&mut self, spelling: &str, place: &Place) -> NameId {
        *self.ids.entry(key(spelling)).or_insert_with(|| {
            self.names.push(Name { spelling: spelling.into(), place: place.clone(), nights: SmallVec::new() });
            self.names.len() - 1
        })
    }

    pub(super) fn find(&self, spelling: &str) -> Option<NameId> {
        self.ids.get(&key(spelling)).copied()
    }

    pub(super) fn spelling(&self, id: NameId) -> &str {
        &self.names[id].spelling
    }

    pub(super) fn names(&self) -> &[Name] {
        &self.names
    }

    pub(super) fn into_names(self) -> Vec<Name> {
        self.names
    }
}

/// What all spellings of one name have in common.
fn key(name: &str) -> CompactString {
    let folded = fold_case(name);
    let mut key = CompactString::default();
    let mut previous = "";
    for word in folded.split_whitespace() {
        if space_matters(previous, word) {
            key.push(' ');
        }
        key.push_str(word);
        previous = word;
    }
    key
}

fn fold_case(name: &str) -> CompactString {
    if name.is_ascii() {
        return CompactString::new(name).to_ascii_lowercase();
    }
    // By way of upper case, `ß` meets `SS`.
    name.nfkc().filter(|&c| !is_invisible(c)).flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// `De Luca` is `DeLuca`, but `Dan A` is not `Dana`, and `1 12` is not `11 2`.
fn space_matters(before: &str, after: &str) -> bool {
    let (Some(last), Some(first)) = (before.chars().next_back(), after.chars().next()) else { return false };
    let is_initial = |word: &str| word.trim_end_matches('.').chars().nth(1).is_none();
    let parts_letters = last.is_lowercase() && first.is_lowercase();
    let parts_numbers = last.is_numeric() && first.is_numeric();
    parts_numbers || (parts_letters && (is_initial(before) || is_initial(after)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spacing_make_no_other_name() {
        for [one, other] in [
            ["Ana Li", "ana  LI"],
            ["Ana Li", "Ana\u{a0}Li"],
            ["Ana Li", "Ana\u{200b} Li"],
            ["De Luca", "Deluca"],
            ["J. Smith", "J.Smith"],
            ["Player 1", "player1"],
            ["Chloé", "CHLOE\u{301}"],
            ["Strauß", "STRAUSS"],
            ["王 伟", "王伟"],
        ] {
            assert_eq!(key(one), key(other));
        }
    }

    #[test]
    fn initials_numbers_and_accents_do() {
        for [one, other] in [["Dan A", "Dana"], ["A Lex", "Alex"], ["Lane 1 12", "Lane 11 2"], ["René", "Rene"]] {
            assert_ne!(key(one), key(other));
        }
    }
}
