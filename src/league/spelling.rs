//! Names that are probably misspellings of others.
//!
//! Many real names differ by one letter, so similar spelling is not enough: see [`is_misspelling`].

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use compact_str::CompactStringExt;

use super::error::LeagueError;
use super::names::{Name, NameId};
use crate::syntax::text::plain;

/// One typo leaves a name's start or its end whole, so sorting from one end or the other brings it near its right
/// spelling. Comparing it with only this many neighbours keeps the time near-linear.
const NEIGHBOURS: usize = 8;
/// In shorter words, one different letter makes a different name: Jan and Jon, John and Joan.
const SHORTEST_WITH_WRONG_LETTER: usize = 5;
/// In shorter words, a swap makes a different name: Amy and May.
const SHORTEST_WITH_SWAP: usize = 4;

/// How two spellings differ.
#[derive(Clone, Copy, Debug, PartialEq)]
enum SpellingDifference {
    Accents,
    /// Two letters have changed places.
    Swap,
    /// One is added, dropped or replaced.
    Letter,
}

/// A warning for each name that is probably a misspelling, in the order that they first appear.
pub(super) fn misspellings(names: &[Name]) -> Vec<LeagueError> {
    let warning = |(rare, usual): (NameId, NameId)| LeagueError::SimilarNames {
        name: names[rare].spelling.to_string(),
        place: names[rare].place.clone(),
        usual: names[usual].spelling.to_string(),
    };
    misspelt(names).into_iter().map(warning).collect()
}

/// Each such name, with the one that was probably meant.
pub(super) fn misspelt(names: &[Name]) -> BTreeMap<NameId, NameId> {
    let compared = |name: &Name| plain(&name.spelling).split_whitespace().collect::<Vec<_>>().join(" ");
    let mut sorted: Vec<(String, NameId)> =
        names.iter().zip(0..).filter(|(name, _)| !name.is_merged).map(|(name, id)| (compared(name), id)).collect();
    let mut usual_of = BTreeMap::new();
    sorted.sort_unstable();
    compare_short_forms(&sorted, names, &mut usual_of);
    compare_neighbours(&sorted, names, &mut usual_of);
    sorted.sort_unstable_by(|(a, a_id), (b, b_id)| a.bytes().rev().cmp(b.bytes().rev()).then(a_id.cmp(b_id)));
    compare_neighbours(&sorted, names, &mut usual_of);
    usual_of
}

/// `Dan`, `Dan F.`, `D. Fischer` and `Fischer, Dan` may all be Dan Fischer, unless the two have played on one night.
fn compare_short_forms(sorted: &[(String, NameId)], names: &[Name], usual_of: &mut BTreeMap<NameId, NameId>) {
    let words = |text| -> Vec<&str> { str::split(text, [' ', '.', ',']).filter(|word| !word.is_empty()).collect() };
    let people = || sorted.iter().filter(|(text, _)| !text.contains(|c: char| c.is_numeric() || c == '('));
    let mut written: Vec<_> = people().map(|(text, id)| (words(text).join_compact(" "), *id)).collect();
    written.sort_unstable();
    let mut full_names: BTreeMap<NameId, Vec<NameId>> = BTreeMap::new();
    for (text, full) in people() {
        let [first, .., last] = words(text)[..] else { continue };
        let initial = |word: &str| word.chars().take(1).collect::<String>();
        let forms = [
            first.to_owned(),
            format!("{first} {}", initial(last)),
            format!("{} {last}", initial(first)),
            format!("{last} {first}"),
        ];
        for form in forms {
            let from = written[written.partition_point(|(own, _)| own.as_str() < form.as_str())..].iter();
            for (_, short) in from.take(NEIGHBOURS).take_while(|(own, _)| *own == form) {
                full_names.entry(*short).or_default().push(*full);
            }
        }
    }
    for (short, full) in full_names.into_iter().filter(|&(short, _)| names[short].games() > 0) {
        let is_apart = |&other: &NameId| other != short && !share_night(&names[short], &names[other]);
        let games = |id: NameId| names[id].games();
        if let Some(full) = full.into_iter().take(NEIGHBOURS).filter(is_apart).max_by_key(|&full| games(full)) {
            let is_full_rarer = games(full) > 0 && (games(full), short) < (games(short), full);
            let (rare, usual) = if is_full_rarer { (full, short) } else { (short, full) };
            usual_of.entry(rare).or_insert(usual);
        }
    }
}

fn share_night(one: &Name, other: &Name) -> bool {
    let nights: HashSet<_> = one.nights.iter().map(|&(night, _)| night).collect();
    other.nights.iter().any(|(night, _)| nights.contains(night))
}

fn compare_neighbours(sorted: &[(String, NameId)], names: &[Name], usual_of: &mut BTreeMap<NameId, NameId>) {
    for (index, (text, id)) in sorted.iter().enumerate() {
        for (other_text, other) in sorted[index + 1..].iter().take(NEIGHBOURS) {
            let Some(typo) = typo_between(text, other_text) else { continue };
            let mut pair = [*id, *other];
            pair.sort_by_key(|&id| (Reverse(names[id].games()), id));
            let [usual, rare] = pair;
            if is_misspelling(&names[rare], &names[usual], typo) {
                usual_of.entry(rare).or_insert(usual);
            }
        }
    }
}

/// Whether `rare`, one typo away from `usual`, is a misspelling: it is much rarer,
/// and the two never played side by side.
fn is_misspelling(rare: &Name, usual: &Name, typo: SpellingDifference) -> bool {
    // Two people's full names hardly ever differ by so little.
    if typo != SpellingDifference::Letter && usual.spelling.contains(char::is_whitespace) {
        return true;
    }
    let is_rare = rare.nights.len() == 1 || is_outnumbered(rare.games(), usual.games());
    is_rare && !played_side_by_side(rare, usual)
}

fn is_outnumbered(games: u64, by: u64) -> bool {
    2 * games <= by
}

/// Whether there is a night on which each has about a full share of games.
fn played_side_by_side(rare: &Name, usual: &Name) -> bool {
    let games_by_night = |name: &Name| {
        let mut games = HashMap::new();
        for &(night, count) in &name.nights {
            *games.entry(night).or_default() += count;
        }
        games
    };
    let usual = games_by_night(usual);
    games_by_night(rare).iter().any(|(night, &games)| usual.get(night).is_some_and(|&by| !is_outnumbered(games, by)))
}

/// The one typo that turns one name into the other. Both are in [`plain`] form, with single spaces.
fn typo_between(one: &str, other: &str) -> Option<SpellingDifference> {
    let start = shared_length(one.chars(), other.chars());
    let end = shared_length(one[start..].chars().rev(), other[start..].chars().rev());
    let differences = [one, other].map(|name| &name[start..name.len() - end]);
    // `Player 1` and `Player 2`.
    if differences.iter().any(|difference| difference.contains(char::is_numeric)) {
        return None;
    }
    let word_start = one[..start].rfind(' ').map_or(0, |space| space + 1);
    let words = [one, other].map(|name| name[word_start..].split(' ').next().unwrap_or_default());
    let length = words[0].chars().count().max(words[1].chars().count());
    match differences.map(|difference| difference.chars().count()) {
        [0, 0] => Some(SpellingDifference::Accents),
        [2, 2] if differences[0].chars().rev().eq(differences[1].chars()) => {
            (length >= SHORTEST_WITH_SWAP).then_some(SpellingDifference::Swap)
        }
        [0 | 1, 0 | 1] if word_start == 0 && differ_in_ending(words) => None,
        [0 | 1, 0 | 1] => (length >= SHORTEST_WITH_WRONG_LETTER).then_some(SpellingDifference::Letter),
        _ => None,
    }
}

/// The length in bytes of the start that two texts share.
fn shared_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
}

/// A different last vowel makes a different first name: Maria and Mario, Louis and Louise.
fn differ_in_ending(first_names: [&str; 2]) -> bool {
    let [one, other] = first_names.map(|name| name.trim_end_matches(['a', 'e', 'i', 'o', 'u', 'y']));
    one == other
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typo_is_one_edit_in_a_long_word() {
        for (one, other, typo) in [
            ("ana smith", "ana smtih", SpellingDifference::Swap),
            ("john li", "jonh li", SpellingDifference::Swap),
            ("ana smith", "ana smth", SpellingDifference::Letter),
            ("ana smith", "ana smithe", SpellingDifference::Letter),
            ("philip", "phillip", SpellingDifference::Letter),
            ("o'brien", "o’brien", SpellingDifference::Letter),
            ("наталья", "натальч", SpellingDifference::Letter),
            ("chloe", "chloe", SpellingDifference::Accents),
        ] {
            assert_eq!([typo_between(one, other), typo_between(other, one)], [Some(typo); 2], "{other}");
        }
    }

    #[test]
    fn other_differences_are_other_people() {
        for (one, other) in [
            ("jan", "jon"),
            ("amy", "may"),
            ("john smith", "joan smith"),
            ("player 1", "player 2"),
            ("player1", "player12"),
            ("player a", "player b"),
            ("maria rossi", "mario rossi"),
            ("louis", "louise"),
            ("ana smith", "ana smith jr"),
            ("martin", "marlon"),
            ("", "a"),
        ] {
            assert_eq!([typo_between(one, other), typo_between(other, one)], [None; 2], "{other}");
        }
    }
}
