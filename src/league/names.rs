//! Who is who: names that differ only in case or spacing are the same, unless they are in two teams on one night.

use std::collections::{BTreeMap, HashMap, HashSet};

use compact_str::{CompactString, format_compact};
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::place::EntryPlace;
use super::place::Sitting;
use crate::sheet::KnownWord;
use crate::syntax::text::is_invisible;

/// A name's index among the bowlers, or among the teams.
pub(super) type NameId = usize;

/// A bowler or a team.
#[derive(Debug)]
pub(super) struct Name {
    /// The name as it was first written.
    pub(super) spelling: CompactString,
    /// Where it was first written.
    pub(super) place: EntryPlace,
    /// Each sitting that it played in, with the number of its games.
    pub(super) nights: SmallVec<[(Sitting, u64); 1]>,
    /// The first team that it was in.
    team: Option<NameId>,
    /// Whether it was merged into the bowler of the same name in another team.
    pub(super) is_merged: bool,
}

impl Name {
    fn new(spelling: CompactString, place: &EntryPlace, team: Option<NameId>) -> Self {
        Self { spelling, place: place.clone(), nights: SmallVec::new(), team, is_merged: false }
    }

    pub(super) fn games(&self) -> u64 {
        self.nights.iter().map(|(_, games)| games).sum()
    }
}

#[derive(Debug, Default)]
pub(super) struct Names {
    ids: HashMap<CompactString, NameId>,
    /// For a name in a team other than its first, a separate bowler, who may be merged later.
    in_other_teams: BTreeMap<(NameId, NameId), NameId>,
    /// The names that a roster gives to bowlers of different teams.
    shared: HashSet<NameId>,
    names: Vec<Name>,
}

/// Which bowlers with the same name in several teams are the same person.
#[derive(Debug, Default)]
pub(super) struct MergedNames {
    merged: HashMap<NameId, NameId>,
    pub(super) namesakes: Vec<Namesakes>,
}

/// Two bowlers with the same name, who were in different teams on one night.
#[derive(Debug)]
pub(super) struct Namesakes {
    pub(super) name: CompactString,
    pub(super) bowlers: [NameId; 2],
    pub(super) teams: [CompactString; 2],
    pub(super) sitting: Sitting,
}

impl MergedNames {
    pub(super) fn id(&self, bowler: NameId) -> NameId {
        self.merged.get(&bowler).copied().unwrap_or(bowler)
    }
}

impl Names {
    /// Ids count up from 0, in the order that names first appear.
    pub(super) fn enrol(&mut self, spelling: &str, place: &EntryPlace) -> NameId {
        *self.ids.entry(key(spelling)).or_insert_with(|| {
            self.names.push(Name::new(spelling.into(), place, None));
            self.names.len() - 1
        })
    }

    /// The bowler of this name in this team.
    pub(super) fn in_team(&mut self, named: NameId, team: NameId, place: &EntryPlace) -> NameId {
        if *self.names[named].team.get_or_insert(team) == team {
            return named;
        }
        *self.in_other_teams.entry((named, team)).or_insert_with(|| {
            self.names.push(Name::new(self.names[named].spelling.clone(), place, Some(team)));
            self.names.len() - 1
        })
    }

    pub(super) fn keep_apart(&mut self, named: NameId) {
        self.shared.insert(named);
    }

    /// Notes a game under a name.
    pub(super) fn count(&mut self, id: NameId, sitting: Sitting) {
        let nights = &mut self.names[id].nights;
        match nights.last_mut() {
            Some((last, games)) if *last == sitting => *games += 1,
            _ => nights.push((sitting, 1)),
        }
    }

    /// Merges a name in several teams into one bowler.
    /// If it was in two teams on one night, adds the team to each name instead.
    pub(super) fn settle(&mut self, teams: &Self, night_of: &HashMap<Sitting, usize>) -> MergedNames {
        let mut settled = MergedNames::default();
        let others: Vec<_> = std::mem::take(&mut self.in_other_teams).into_iter().collect();
        let team = |name: &Name| name.team.map_or("", |team| teams.spelling(team));
        for others in others.chunk_by(|one, other| one.0.0 == other.0.0) {
            let first = others[0].0.0;
            let ids: Vec<_> = [first].into_iter().chain(others.iter().map(|&(_, id)| id)).collect();
            let together = self.on_one_night(&ids, night_of);
            if let Some((bowlers, sitting)) = together.filter(|_| !self.shared.contains(&first)) {
                let (name, teams) =
                    (self.names[first].spelling.clone(), bowlers.map(|id| team(&self.names[id]).into()));
                settled.namesakes.push(Namesakes { name, bowlers, teams, sitting });
            }
            for id in ids {
                let name = &mut self.names[id];
                if together.is_some() || self.shared.contains(&first) {
                    name.spelling = format_compact!("{} ({})", name.spelling, team(name));
                } else if id != first {
                    name.is_merged = true;
                    let nights = std::mem::take(&mut name.nights);
                    self.names[first].nights.extend(nights);
                    settled.merged.insert(id, first);
                }
            }
        }
        settled
    }

    /// Two of these bowlers who played on one night, and the sitting of the second.
    fn on_one_night(&self, ids: &[NameId], night_of: &HashMap<Sitting, usize>) -> Option<([NameId; 2], Sitting)> {
        let mut seen = HashMap::new();
        let mut sittings =
            ids.iter().flat_map(|&id| self.names[id].nights.iter().map(move |&(sitting, _)| (id, sitting)));
        sittings.find_map(|(id, sitting)| {
            let first = *seen.entry(night_of.get(&sitting)?).or_insert(id);
            (first != id).then_some(([first, id], sitting))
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

/// A name without its star or its `(sub)`, and whether it had the latter.
pub(super) fn without_remark(written: &str) -> (&str, bool) {
    if let Some(name) = written.strip_suffix(" (S)").or(written.strip_suffix(" (s)")) {
        return (name, true);
    }
    let is_sign = |c: char| " -–—,:/*[]().".contains(c);
    let says_so = |remark: &str| {
        remark.split(is_sign).find(|word| !word.is_empty()).is_some_and(|word| KnownWord::Substitute.has(word))
    };
    let starts = written.match_indices(['(', '[', '-', '–', '—', ',']).map(|(at, _)| at);
    // `Jo Spare` is a name, and `Jo sub` is not.
    let last_word = written.rfind(' ').filter(|&at| ["sub", "SUB", "sub."].contains(&&written[at + 1..]));
    let after = starts.chain(last_word).find(|&at| says_so(&written[at..])).map(|at| &written[..at]);
    let before = || {
        written
            .split_once([':', '-', ')'])
            .filter(|(remark, _)| says_so(remark) && !remark.trim().contains(' '))
            .map(|(_, name)| name)
    };
    match after.filter(|name| !name.is_empty()).or_else(before).filter(|name| name.contains(char::is_alphabetic)) {
        Some(name) => (name.trim_matches([' ', '*']), true),
        None => (Some(written.trim_end_matches(['*', ' '])).filter(|name| !name.is_empty()).unwrap_or(written), false),
    }
}

/// A form of a name that is equal for all its spellings.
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
    // Converting to upper case first makes `ß` equal to `SS`.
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
    fn a_substitute_is_marked_in_many_ways() {
        assert_eq!(without_remark("Art Stone (S)"), ("Art Stone", true));
        for written in
            ["Art Stone - sub", "Art Stone (Sub)", "Art Stone (sub for Bo)", "Art Stone sub", "Sub: Art Stone"]
        {
            assert_eq!(without_remark(written), ("Art Stone", true), "{written}");
        }
        for name in ["Sub 2", "Sub-2", "Jo Spare", "Anne-Marie", "Li, Subha", "Sub"] {
            assert_eq!(without_remark(name), (name, false));
        }
    }

    #[test]
    fn initials_numbers_and_accents_do() {
        for [one, other] in [["Dan A", "Dana"], ["A Lex", "Alex"], ["Lane 1 12", "Lane 11 2"], ["René", "Rene"]] {
            assert_ne!(key(one), key(other));
        }
    }
}
