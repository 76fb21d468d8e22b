//! Who holds the season's highs.

use std::cmp::Reverse;

use super::content::Wall;
use crate::league::competition::Highs;

/// A name, and its pins.
pub(super) type Holder<'a> = (&'a str, u64);

pub(super) struct High<'a> {
    pub(super) heading: &'static str,
    pub(super) bowlers: Vec<Holder<'a>>,
    pub(super) teams: Vec<Holder<'a>>,
}

/// A heading, and the high under it.
type Kind = (&'static str, fn(&Highs) -> Option<u64>);

const SCRATCH: [Kind; 2] = [("Game", |highs| highs.game), ("Series", |highs| highs.series)];
const HANDICAP: [Kind; 2] =
    [("Game with hdcp", |highs| highs.handicap_game), ("Series with hdcp", |highs| highs.handicap_series)];

/// Of each kind that anyone holds: the bowlers in the first `places`, and the best team.
pub(super) fn highs<'a>(wall: &Wall<'a>, places: usize) -> Vec<High<'a>> {
    let results = wall.results;
    let kinds = SCRATCH.into_iter().chain(HANDICAP.into_iter().filter(|_| wall.has_handicap()));
    let highs = kinds.map(|(heading, pins)| High {
        heading,
        bowlers: best(results.bowlers.iter().filter_map(|bowler| Some((&*bowler.name, pins(&bowler.highs)?))), places),
        teams: best(results.teams.iter().filter_map(|team| Some((&*team.name, pins(&team.highs)?))), 1),
    });
    highs.filter(|high| !high.bowlers.is_empty() || !high.teams.is_empty()).collect()
}

/// The first `places`, and whoever ties with the last of them.
fn best<'a>(holders: impl Iterator<Item = Holder<'a>>, places: usize) -> Vec<Holder<'a>> {
    let mut holders: Vec<_> = holders.collect();
    holders.sort_by_key(|&(_, pins)| Reverse(pins));
    let least = holders.iter().take(places).map(|&(_, pins)| pins).min();
    holders.retain(|&(_, pins)| Some(pins) >= least);
    holders
}
