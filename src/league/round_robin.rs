//! A schedule in which every team meets every other in turn, on lanes that are spread evenly.

use jiff::ToSpan;
use jiff::civil::Date;

pub(crate) const MOST_TEAMS: u8 = 100;
pub(crate) const MOST_WEEKS: u8 = 120;

pub(crate) struct Week {
    pub(crate) date: Option<Date>,
    /// `None` for a position round.
    pub(crate) matches: Option<Round>,
}

/// A position round that is after the last week.
pub(crate) struct LateRound {
    pub(crate) week: u8,
    pub(crate) weeks: usize,
}

/// A season's weeks. With no `count`, there are enough for each team to meet each other once.
pub(crate) fn weeks(
    teams: usize,
    count: Option<u8>,
    start: Option<Date>,
    position_rounds: &[u8],
) -> Result<Vec<Week>, LateRound> {
    let is_by_place = |week: usize| position_rounds.iter().any(|&own| usize::from(own) == week);
    let once_round = (1..).filter(|&week| !is_by_place(week)).nth(teams + teams % 2 - 2).unwrap_or(1);
    let with_positions = (once_round..).take_while(|&week| week == once_round || is_by_place(week)).last();
    let count = count.map(usize::from).or(with_positions).unwrap_or(once_round);
    if let Some(&week) = position_rounds.iter().find(|&&week| usize::from(week) > count) {
        return Err(LateRound { week, weeks: count });
    }
    let mut rounds = rounds(teams, (1..=count).filter(|&week| !is_by_place(week)).count()).into_iter();
    let week = |week: usize| Week {
        date: start.map(|start| start.saturating_add((week as i64 - 1).weeks())),
        matches: if is_by_place(week) { None } else { rounds.next() },
    };
    Ok((1..=count).map(week).collect())
}

use oorandom::Rand64;

/// How many swaps of lanes between two matches are tried, for each match of the season.
const TRIES: usize = 400;

/// The matches of one night, one for each pair of lanes. The first team of each has the left lane.
///
/// Teams count from 0. With an odd number of them, that number itself is the bye.
pub(crate) type Round = Vec<[usize; 2]>;

/// This many `nights` for at least two `teams`. The same numbers always give the same schedule.
fn rounds(teams: usize, nights: usize) -> Vec<Round> {
    let mut rounds: Vec<_> = (0..nights).map(|night| round(teams + teams % 2, night)).collect();
    spread_over_pairs(&mut rounds, teams);
    let mut leaning = vec![0_i64; teams + 1];
    for sides in rounds.iter_mut().flatten() {
        if sides[0] == teams || (sides[1] != teams && leaning[sides[0]] > leaning[sides[1]]) {
            sides.reverse();
        }
        leaning[sides[0]] += 1;
        leaning[sides[1]] -= 1;
    }
    rounds
}

/// The last team stays in its seat, and the others move round by one each night.
fn round(seats: usize, night: usize) -> Round {
    let moving = seats - 1;
    let others = (1..seats / 2).map(|step| [(night + step) % moving, (night + moving - step) % moving]);
    [[night % moving, moving]].into_iter().chain(others).collect()
}

/// Swaps the lanes of two matches if that moves the teams to pairs that they have not used more often.
fn spread_over_pairs(rounds: &mut [Round], teams: usize) {
    let pairs = teams.div_ceil(2);
    let mut visits = vec![vec![0_i64; pairs]; teams + 1];
    for (pair, sides) in rounds.iter().flat_map(|round| round.iter().enumerate()) {
        sides.iter().for_each(|&team| visits[team][pair] += 1);
    }
    let mut random = Rand64::new(0);
    let mut below = |end: usize| random.rand_range(0..end as u64) as usize;
    for _ in 0..TRIES * pairs * rounds.len() {
        let (night, one, other) = (below(rounds.len()), below(pairs), below(pairs));
        let moves = [(one, other), (other, one)].map(|(from, to)| rounds[night][from].map(|team| (team, from, to)));
        let moves = || moves.into_iter().flatten().filter(|&(team, ..)| team < teams);
        // This is half of what the move adds to the sum of the squares of all visits.
        if moves().map(|(team, from, to)| visits[team][to] + 1 - visits[team][from]).sum::<i64>() <= 0 {
            for (team, from, to) in moves() {
                visits[team][from] -= 1;
                visits[team][to] += 1;
            }
            rounds[night].swap(one, other);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_team_meets_each_other_once_and_gets_round_the_lanes() {
        for teams in 2..=20_usize {
            let (pairs, nights) = (teams.div_ceil(2), teams + teams % 2 - 1);
            let all = rounds(teams, nights);
            let met: HashSet<_> = all.iter().flatten().map(|&[one, other]| (one.min(other), one.max(other))).collect();
            assert_eq!(met.len(), nights * pairs);
            for team in 0..teams {
                let visits = (0..pairs).map(|pair| all.iter().filter(|round| round[pair].contains(&team)).count());
                assert_eq!(visits.clone().sum::<usize>(), nights);
                assert!(visits.max() <= Some(3), "team {team} of {teams}");
            }
        }
    }
}
