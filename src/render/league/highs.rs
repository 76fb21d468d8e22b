//! Who holds the season's highs.

use std::cmp::Reverse;

use super::content::WallSheet;
use crate::league::competition::{BowlerStanding, Highs};

/// A name, and its figure.
pub(super) type Holder<'a> = (&'a str, u64);

pub(super) struct High<'a> {
    pub(super) heading: &'static str,
    /// The sign that is written before each figure.
    pub(super) sign: &'static str,
    /// The holders in each division. Without divisions, there is one list with no name.
    pub(super) bowlers: Vec<(Option<&'a str>, Vec<Holder<'a>>)>,
    pub(super) teams: Vec<Holder<'a>>,
}

/// A heading, and the high under it.
type HighKind = (&'static str, fn(&Highs) -> Option<u64>);

const SCRATCH: [HighKind; 2] = [("Game", |highs| highs.game), ("Series", |highs| highs.series)];
const HANDICAP: [HighKind; 2] =
    [("Game with hdcp", |highs| highs.handicap_game), ("Series with hdcp", |highs| highs.handicap_series)];
/// A column with more values than this is not a division.
const MOST_DIVISIONS: usize = 8;

/// For each kind of high: the bowlers in the first `places`, and the best team.
/// The places are divided among the divisions.
pub(super) fn highs<'a>(wall: &WallSheet<'a>, places: usize) -> Vec<High<'a>> {
    let results = wall.results;
    let qualified = || results.bowlers.iter().filter(|bowler| bowler.games >= results.min_games.max(1));
    let is_same = |one: Option<&str>, other: Option<&str>| one.map(str::to_lowercase) == other.map(str::to_lowercase);
    let mut divisions: Vec<_> = qualified().map(|bowler| bowler.division.as_deref()).collect();
    divisions.sort_by_key(|division| (division.is_none(), division.map(str::to_lowercase)));
    divisions.dedup_by(|one, other| is_same(*one, *other));
    let is_divided = (2..=MOST_DIVISIONS).contains(&divisions.len());
    if !is_divided {
        divisions = vec![None];
    }
    let bowlers = |figure: &dyn Fn(&BowlerStanding) -> Option<u64>| {
        let of_division = |&division: &Option<&'a str>| {
            let own = qualified().filter(|bowler| !is_divided || is_same(bowler.division.as_deref(), division));
            (
                division,
                best(own.filter_map(|bowler| Some((&*bowler.name, figure(bowler)?))), places.div_ceil(divisions.len())),
            )
        };
        divisions.iter().map(of_division).filter(|(_, holders)| !holders.is_empty()).collect()
    };
    let kinds = SCRATCH.into_iter().chain(HANDICAP.into_iter().filter(|_| wall.has_handicap()));
    let highs = kinds.map(|(heading, pins)| High {
        heading,
        sign: "",
        bowlers: bowlers(&|bowler| pins(&bowler.highs)),
        teams: best(results.teams.iter().filter_map(|team| Some((&*team.name, pins(&team.highs)?))), 1),
    });
    let gain = |bowler: &BowlerStanding| bowler.average.checked_sub(bowler.first_average?).filter(|&gain| gain > 0);
    let improved = High { heading: "Most improved", sign: "+", bowlers: bowlers(&gain), teams: Vec::new() };
    highs.chain([improved]).filter(|high| !high.bowlers.is_empty() || !high.teams.is_empty()).collect()
}

/// The first `places`, and whoever ties with the last of them.
fn best<'a>(holders: impl Iterator<Item = Holder<'a>>, places: usize) -> Vec<Holder<'a>> {
    let mut holders: Vec<_> = holders.collect();
    holders.sort_by_key(|&(_, pins)| Reverse(pins));
    let least = holders.iter().take(places).map(|&(_, pins)| pins).min();
    holders.retain(|&(_, pins)| Some(pins) >= least);
    holders
}
