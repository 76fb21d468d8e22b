//! Who won how many of a run's showdowns.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};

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
    /// Those won outright, or led, by position.
    wins: Vec<u64>,
    ties: u64,
    #[serde(skip)]
    decided: Decided,
}

/// The showdowns with no card to come.
#[derive(Debug, Default)]
struct Decided {
    played: u64,
    ties: u64,
    /// Each name's place in the order of first appearance, and its wins.
    by_name: HashMap<String, (usize, u64)>,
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
        let Decided { played, ties, ref by_name } = self.decided;
        let mut listed: Vec<_> = by_name.iter().map(|(name, &(place, wins))| (place, wins, name)).collect();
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

impl Decided {
    fn add(&mut self, showdown: &Showdown, winner: Option<usize>) {
        self.played += 1;
        self.ties += u64::from(winner.is_none());
        for seat in 0..showdown.hands().len() {
            let name = showdown.name(seat);
            let place = self.by_name.len();
            if place < MOST_NAMES || self.by_name.contains_key(&name) {
                self.by_name.entry(name).or_insert((place, 0)).1 += u64::from(winner == Some(seat));
            }
        }
    }
}
