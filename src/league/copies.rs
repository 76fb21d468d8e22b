//! Nights that are there twice, in two files or worksheets.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::calendar::Nights;
use super::error::LeagueError;
use super::page::{PageId, PageSide, SeasonPage};

/// Fewer games than this may be equal by chance.
const FEWEST_GAMES: usize = 3;
/// A page is compared with no more than this many earlier ones that have the same game or team.
const MOST_COMPARED: usize = 16;

/// Each page that repeats an earlier one, with that earlier page and whether their scores agree.
pub(super) type Copies = BTreeMap<PageId, (PageId, bool)>;

pub(super) fn find(pages: &[SeasonPage], nights: &Nights) -> Copies {
    let mut copies = Copies::new();
    if pages.iter().all(|page| page.place.sheet == pages[0].place.sheet) {
        return copies;
    }
    for night in &nights.list {
        for (place, &page) in night.pages.iter().enumerate() {
            let mut earlier = night.pages[..place].iter().rev().take(MOST_COMPARED);
            let original = earlier.find(|&&other| have_same_match(&pages[other], &pages[page]));
            copies.extend(original.map(|&original| (page, (original, false))));
        }
    }
    copies.extend(with_same_scores(pages));
    copies
}

fn have_same_match(one: &SeasonPage, other: &SeasonPage) -> bool {
    let is_other_day = one.day.is_some() && other.day.is_some() && one.day != other.day;
    if one.place.sheet == other.place.sheet || is_other_day || one.bowlers().is_disjoint(&other.bowlers()) {
        return false;
    }
    let shared: Vec<&PageSide> = one.sides.iter().filter(|side| other.sides.contains(side)).collect();
    let is_whole = |side: &&PageSide| {
        side.opponent.is_some()
            || shared.iter().any(|own| own.team != side.team && own.pair_of_lanes == side.pair_of_lanes)
    };
    shared.iter().any(is_whole) || (!shared.is_empty() && one.sides == other.sides)
}

fn with_same_scores(pages: &[SeasonPage]) -> Copies {
    let mut copies = Copies::new();
    let mut by_game: HashMap<_, Vec<PageId>> = HashMap::new();
    for (id, page) in pages.iter().enumerate() {
        let mut counts: HashMap<_, usize> = HashMap::new();
        let mut agreeing: BTreeMap<PageId, usize> = BTreeMap::new();
        for &(bowler, score) in &page.scores {
            let game = counts.entry(bowler).and_modify(|game| *game += 1).or_default();
            let earlier = by_game.entry((bowler, *game, score)).or_default();
            let elsewhere =
                earlier.iter().rev().take(MOST_COMPARED).filter(|&&own| pages[own].place.sheet != page.place.sheet);
            elsewhere.for_each(|&other| *agreeing.entry(other).or_default() += 1);
            earlier.push(id);
        }
        let is_copy = |&(other, games): &(PageId, usize)| {
            games >= FEWEST_GAMES && 2 * games > page.scores.len().min(pages[other].scores.len())
        };
        copies.extend(agreeing.into_iter().find(is_copy).map(|(original, _)| (id, (original, true))));
    }
    copies
}

/// Reports one error for a pair of files, however many nights they share, and one for a worksheet that repeats several.
pub(super) fn errors(copies: &Copies, pages: &[SeasonPage]) -> Vec<LeagueError> {
    let (mut files, mut sheets) = (HashSet::new(), HashSet::new());
    let error = |(&copy, &(original, are_scores_alike)): (&PageId, &(PageId, bool))| {
        let [copy, original] = [copy, original].map(|page| pages[page].place.sheet.clone());
        let are_new_files = copy.file == original.file || files.insert([copy.file.clone(), original.file.clone()]);
        let are_new_sheets = sheets.insert(copy.clone()) & sheets.insert(original.clone());
        (are_new_files && are_new_sheets).then_some(LeagueError::RepeatedNight { copy, original, are_scores_alike })
    };
    copies.iter().filter_map(error).collect()
}
