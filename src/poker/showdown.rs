//! Hands against each other: who wins, and why.

use std::fmt::{self, Display};
use std::sync::OnceLock;

use compact_str::CompactString;
use num_rational::Ratio;
use serde::{Serialize, Serializer};

use super::card::Card;
use super::category::Category;
use super::hand::Hand;
use super::odds::Draw;
use crate::diagnostic::join_with;

/// Two or more hands against each other. It displays as who wins, or leads with cards to come, and why.
///
/// With `{:#}` it displays in the notation for showdowns, which can be parsed again.
#[derive(Clone, Debug)]
pub struct Showdown {
    hands: Vec<Hand>,
    labels: Vec<Option<CompactString>>,
    board: Box<[Card]>,
    /// `None` if no card is to come.
    draw: Option<Box<Draw>>,
    shows_odds: bool,
    /// Computed on first use, since many showdowns are parsed only to test a way of reading the sheet.
    shares: OnceLock<Vec<Ratio<u64>>>,
}

impl Showdown {
    pub(super) fn new(
        hands: Vec<Hand>,
        labels: Vec<Option<CompactString>>,
        board: &[Card],
        draw: Option<Draw>,
        shows_odds: bool,
    ) -> Self {
        Self { hands, labels, board: board.into(), draw: draw.map(Box::new), shows_odds, shares: OnceLock::new() }
    }

    /// Each hand's share of the pot, from 0 to 1, over every board that can still come. Ties are shared.
    pub fn equity(&self) -> Vec<f64> {
        self.shares().iter().map(|share| *share.numer() as f64 / *share.denom() as f64).collect()
    }

    /// [`equity`](Self::equity) as exact fractions.
    pub(crate) fn shares(&self) -> &[Ratio<u64>] {
        self.shares.get_or_init(|| match &self.draw {
            Some(draw) => draw.equity(),
            None => {
                let (best, ways) = (self.hands.iter().max(), self.winners().len() as u64);
                self.hands.iter().map(|hand| Ratio::new(u64::from(Some(hand) == best), ways)).collect()
            }
        })
    }

    /// The equity, if the options ask for it.
    pub(crate) fn odds(&self) -> Option<Vec<f64>> {
        self.shows_odds.then(|| self.equity())
    }

    pub(crate) fn has_cards_to_come(&self) -> bool {
        self.draw.is_some()
    }

    /// What its winners do, as a verb.
    pub(crate) fn verb(&self) -> &'static str {
        match (self.winners().len(), self.has_cards_to_come()) {
            (1, false) => "wins",
            (1, true) => "leads",
            (_, false) => "tie",
            (_, true) => "tie so far",
        }
    }

    /// The five cards that each player plays, in the order written.
    pub fn hands(&self) -> &[Hand] {
        &self.hands
    }

    /// The cards that all players share. There may be none.
    pub fn board(&self) -> &[Card] {
        &self.board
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
    pub(crate) fn result(&self) -> String {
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
        if f.alternate() {
            let spaced = |cards: &[Card]| cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
            for (index, hand) in self.hands.iter().enumerate() {
                let label = self.label(index).map(|label| format!("{label}: ")).unwrap_or_default();
                write!(f, "{}{label}{}", if index > 0 { " vs " } else { "" }, spaced(hand.hole()))?;
            }
            return if self.board.is_empty() { Ok(()) } else { write!(f, " on {}", spaced(&self.board)) };
        }
        let winners = self.winners();
        let names = join_with("and", winners.iter().map(|&index| self.name(index)));
        write!(f, "{names} {}: {}", self.verb(), self.reason())
    }
}

/// Two showdowns are equal if they have the same players, the same cards and the same board.
impl PartialEq for Showdown {
    fn eq(&self, other: &Self) -> bool {
        let has_same_holes = self.hands.iter().map(Hand::hole).eq(other.hands.iter().map(Hand::hole));
        has_same_holes && self.labels == other.labels && self.board == other.board
    }
}

impl Eq for Showdown {}

impl Serialize for Showdown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// One player, as serialized.
        #[derive(Serialize)]
        struct Seat<'a> {
            label: Option<&'a str>,
            category: Category,
            cards: &'a [Card],
            hole: &'a [Card],
            #[serde(skip_serializing_if = "Option::is_none")]
            equity: Option<f64>,
        }
        /// The showdown, as serialized.
        #[derive(Serialize)]
        struct Record<'a> {
            hands: Vec<Seat<'a>>,
            /// From 1.
            winners: Vec<usize>,
            reason: String,
            board: &'a [Card],
        }
        let odds = self.odds();
        let hands = self.hands.iter().enumerate().map(|(index, hand)| Seat {
            label: self.label(index),
            category: hand.category(),
            cards: hand.played(),
            hole: hand.hole(),
            equity: odds.as_ref().map(|odds| odds[index]),
        });
        let winners = self.winners().into_iter().map(|index| index + 1).collect();
        Record { hands: hands.collect(), winners, reason: self.to_string(), board: &self.board }.serialize(serializer)
    }
}

/// The ranks that break a tie between hands of the same name.
fn kickers(hand: &Hand) -> impl Iterator<Item = &'static str> + use<> {
    hand.ranks().into_iter().flatten().map(|rank| rank.name()).skip(hand.category().named_ranks())
}
