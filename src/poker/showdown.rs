//! Hands against each other: who wins, and why.

use std::fmt::{self, Display};

use super::hand::Hand;
use super::rank::Category;
use crate::diagnostic::join_with;

/// Two or more hands against each other. It displays as who wins, and why.
#[derive(Clone, Debug)]
pub struct Showdown {
    pub(super) hands: Vec<Hand>,
    pub(super) labels: Vec<Option<String>>,
}

impl Showdown {
    /// The five cards that each player plays, in the order written.
    pub fn hands(&self) -> &[Hand] {
        &self.hands
    }

    /// The label of the hand at `index` in [`hands`](Self::hands).
    pub fn label(&self, index: usize) -> Option<&str> {
        self.labels.get(index)?.as_deref()
    }

    /// The indexes of the best hands: several on a tie.
    pub fn winners(&self) -> Vec<usize> {
        let best = self.hands.iter().max();
        (0..self.hands.len()).filter(|&index| Some(&self.hands[index]) == best).collect()
    }

    /// The right claim: the winner's name, or `tie`.
    pub(super) fn result(&self) -> String {
        match self.winners()[..] {
            [only] => self.name(only),
            _ => "tie".to_owned(),
        }
    }

    /// Why the winners win: `pair of kings, ace kicker against queen`.
    pub(crate) fn reason(&self) -> String {
        let winners = self.winners();
        let best = &self.hands[winners[0]];
        let name = best.name();
        if winners.len() > 1 {
            let all = if winners.len() == 2 { "both" } else { "all" };
            return match kickers(best).next() {
                Some(_) => format!("{all} play {name}, with {}", join_with("and", kickers(best))),
                None => format!("{all} play {name}"),
            };
        }
        let Some(next) = self.hands.iter().filter(|&hand| hand < best).max() else { return name };
        let deciding = kickers(best).zip(kickers(next)).find(|(ours, theirs)| ours != theirs);
        match deciding.filter(|_| name == next.name()) {
            Some((ours, theirs)) if best.category() == Category::Flush => format!("{name}, {ours} against {theirs}"),
            Some((ours, theirs)) => format!("{name}, {ours} kicker against {theirs}"),
            None => format!("{name}, against {}", next.name()),
        }
    }

    /// A hand's label, or else its position.
    pub(crate) fn name(&self, index: usize) -> String {
        self.label(index).map_or_else(|| format!("hand {}", index + 1), str::to_owned)
    }
}

impl Display for Showdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winners = self.winners();
        let names = join_with("and", winners.iter().map(|&index| self.name(index)));
        write!(f, "{names} {}: {}", if winners.len() > 1 { "tie" } else { "wins" }, self.reason())
    }
}

/// The ranks that break a tie between hands of the same name.
fn kickers(hand: &Hand) -> impl Iterator<Item = &'static str> + use<> {
    hand.ranks().into_iter().flatten().map(|rank| rank.name()).skip(hand.category().named_ranks())
}
