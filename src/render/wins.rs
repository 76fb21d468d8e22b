//! Who won how many of a run's showdowns.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{self, Write};

use compact_str::CompactString;
use serde::Serialize;

use crate::diagnostic::{count, visible};
use crate::poker::Showdown;

/// Further names are counted together, so that any sheet can be streamed.
const MOST_NAMES: usize = 10_000;
/// With more names than this, only those who won most are listed.
const MOST_LISTED: usize = 24;

#[derive(Debug, Default, Serialize)]
pub(super) struct Showdowns {
    #[serde(skip)]
    pub(super) played: u64,
    /// For each position, how many showdowns it won outright or was leading.
    wins: Vec<u64>,
    ties: u64,
    #[serde(skip)]
    decided: DecidedShowdowns,
}

/// The showdowns with no card to come.
#[derive(Debug, Default)]
struct DecidedShowdowns {
    played: u64,
    ties: u64,
    /// By name in lower case.
    by_name: HashMap<CompactString, PlayerWins>,
}

#[derive(Debug)]
struct PlayerWins {
    /// As it was first written.
    name: String,
    /// In the order of first appearance.
    place: usize,
    wins: u64,
}

impl Showdowns {
    pub(super) fn add(&mut self, showdown: &Showdown) {
        self.played += 1;
        self.wins.resize(self.wins.len().max(showdown.hands().len()), 0);
        let winner = if let [only] = showdown.winners()[..] { Some(only) } else { None };
        match winner {
            Some(only) => self.wins[only] += 1,
            None => self.ties += 1,
        }
        if !showdown.has_cards_to_come() {
            self.decided.add(showdown, winner);
        }
    }

    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let DecidedShowdowns { played, ties, ref by_name } = self.decided;
        let mut listed: Vec<_> = by_name.values().map(|player| (player.place, player.wins, &player.name)).collect();
        listed.sort_by_key(|&(place, wins, _)| (Reverse(wins), place));
        listed.truncate(MOST_LISTED);
        listed.sort();
        let others = played - ties - listed.iter().map(|&(_, wins, _)| wins).sum::<u64>();

        let mut parts: Vec<_> = listed.iter().map(|(_, wins, name)| format!("{} wins {wins}", visible(name))).collect();
        if others > 0 {
            parts.push(format!("others win {others}"));
        }
        if played > 0 {
            parts.push(count(ties, "tie"));
        }
        if played < self.played {
            parts.push(format!("{} with cards to come", self.played - played));
        }
        writeln!(out, "{}: {}", count(self.played, "showdown"), parts.join(", "))
    }
}

impl DecidedShowdowns {
    fn add(&mut self, showdown: &Showdown, winner: Option<usize>) {
        self.played += 1;
        self.ties += u64::from(winner.is_none());
        for seat in 0..showdown.hands().len() {
            let name = showdown.label(seat).map_or_else(|| Cow::Owned(showdown.name(seat)), Cow::Borrowed);
            let won = u64::from(winner == Some(seat));
            let place = self.by_name.len();
            match self.by_name.entry(CompactString::from_str_to_lowercase(&name)) {
                Entry::Occupied(player) => player.into_mut().wins += won,
                Entry::Vacant(new) if place < MOST_NAMES => {
                    _ = new.insert(PlayerWins { name: name.into(), place, wins: won })
                }
                Entry::Vacant(_) => {}
            }
        }
    }
}
