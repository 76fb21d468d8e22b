//! League statistics.

use std::collections::HashMap;

use super::{Counts, Game};

/// Games in a series.
const SERIES: usize = 3;

/// A handicap of `percent` of what an average lacks of `base`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    pub(crate) percent: u64,
    pub(crate) base: u64,
}

/// One game, as standings see it.
pub(crate) struct Played<'a> {
    /// The row of the standings that it counts for: its bowler, or a team.
    pub(crate) group: &'a str,
    pub(crate) bowler: &'a str,
    /// Only compared for equality.
    pub(crate) date: &'a str,
    pub(crate) score: u64,
    /// `None` for a score taken on trust.
    pub(crate) game: Option<&'a Game>,
}

/// A row of the standings.
#[derive(Debug, Default)]
pub(crate) struct Standing {
    pub(crate) name: String,
    pub(crate) games: u64,
    pub(crate) pinfall: u64,
    pub(crate) high_game: u64,
    pub(crate) high_series: Option<u64>,
    /// The games that have marks, which are all that `counts` can be about.
    pub(crate) marked_games: u64,
    pub(crate) counts: Counts,
    pub(crate) handicap: Option<u64>,
    pub(crate) handicap_pinfall: Option<u64>,
    members: HashMap<String, Member>,
}

/// A bowler's games within one row.
#[derive(Debug, Default)]
struct Member {
    games: u64,
    pinfall: u64,
    date: String,
    /// The latest scores of that date.
    run: Vec<u64>,
}

impl Standing {
    /// With the fraction dropped.
    pub(crate) fn average(&self) -> u64 {
        self.pinfall / self.games.max(1)
    }

    pub(crate) fn strike_rate(&self) -> Option<f64> {
        ratio(self.counts.strikes, self.counts.first_balls)
    }

    pub(crate) fn spare_rate(&self) -> Option<f64> {
        ratio(self.counts.spares, self.counts.second_balls)
    }

    pub(crate) fn first_ball_average(&self) -> Option<f64> {
        ratio(self.counts.first_ball_pins, self.counts.first_balls)
    }

    /// A count, unless no game has marks to count it in.
    pub(crate) fn counted(&self, count: u64) -> Option<u64> {
        (self.marked_games > 0).then_some(count)
    }
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

#[derive(Debug, Default)]
pub(crate) struct Standings {
    rows: HashMap<String, Standing>,
}

/// Like `HashMap::entry`, without copying a key that is already there.
fn slot<'m, T: Default>(map: &'m mut HashMap<String, T>, key: &str) -> Option<&'m mut T> {
    if !map.contains_key(key) {
        map.insert(key.to_owned(), T::default());
    }
    map.get_mut(key)
}

impl Standings {
    pub(crate) fn add(&mut self, played: &Played<'_>) {
        let Some(row) = slot(&mut self.rows, played.group) else { return };
        row.games += 1;
        row.pinfall += played.score;
        row.high_game = row.high_game.max(played.score);
        if let Some(game) = played.game {
            row.marked_games += 1;
            row.counts += game.counts();
        }
        let Some(member) = slot(&mut row.members, played.bowler) else { return };
        member.games += 1;
        member.pinfall += played.score;
        if member.date != played.date {
            played.date.clone_into(&mut member.date);
            member.run.clear();
        }
        member.run.push(played.score);
        if member.run.len() == SERIES {
            row.high_series = row.high_series.max(Some(member.run.iter().sum()));
            member.run.remove(0);
        }
    }

    /// The rows, best average first. A bowler's handicap comes from all their games, whichever rows those count for.
    pub(crate) fn finish(self, handicap: Option<Handicap>) -> Vec<Standing> {
        let mut seasons: HashMap<String, (u64, u64)> = HashMap::new();
        for (bowler, member) in self.rows.values().flat_map(|row| &row.members) {
            let (games, pinfall) = seasons.entry(bowler.clone()).or_default();
            (*games, *pinfall) = (*games + member.games, *pinfall + member.pinfall);
        }
        let mut rows: Vec<_> = self.rows.into_iter().map(|(name, row)| Standing { name, ..row }).collect();
        if let Some(Handicap { percent, base }) = handicap {
            let of = |bowler: &String| {
                seasons.get(bowler).map_or(0, |(games, pinfall)| base.saturating_sub(pinfall / games) * percent / 100)
            };
            for row in &mut rows {
                row.handicap = Some(row.members.keys().map(of).sum());
                row.handicap_pinfall =
                    Some(row.members.iter().map(|(bowler, member)| member.pinfall + member.games * of(bowler)).sum());
            }
        }
        let cross = |a: &Standing, b: &Standing| u128::from(a.pinfall) * u128::from(b.games);
        rows.sort_by(|a, b| cross(b, a).cmp(&cross(a, b)).then_with(|| a.name.cmp(&b.name)));
        rows
    }
}
