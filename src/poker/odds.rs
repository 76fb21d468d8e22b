//! Each hand's exact share of the pot, over every board that can still come.

use num_rational::Ratio;
use smallvec::SmallVec;

use super::card::{Card, Rank, Suit};
use super::strength::{Holding, Straights, Strength};
use super::variant::{BOARD, Variant, pairs, triples};

/// A deal whose board is not complete yet.
#[derive(Clone, Debug)]
pub(super) struct Draw {
    pub(super) variant: Variant,
    /// Every player's cards, one player after another.
    pub(super) pockets: SmallVec<[Card; 16]>,
    pub(super) board: SmallVec<[Card; 5]>,
}

/// Goes through every possible board, and counts each player's wins.
struct BoardTally<'a> {
    draw: &'a Draw,
    /// The board that was given, and then the rest of the deck.
    cards: &'a [Card],
    /// The board so far, as rising indexes into `cards`.
    board: SmallVec<[usize; 5]>,
    boards: u64,
    /// For each player, how many boards are won alone, shared by two, and so on.
    wins: Vec<Vec<u64>>,
    strengths: Vec<Option<Strength>>,
    /// For Omaha, a cache of each player's best hand with each three of `cards`. Hundreds of boards share the same
    /// three.
    best_with_three: Vec<Option<Strength>>,
}

impl Draw {
    pub(super) fn equity(&self) -> Vec<Ratio<u64>> {
        let players = self.pockets.len() / self.variant.pocket_size();
        let cards = [&self.board[..], &self.unseen()].concat();
        let threes = if self.variant == Variant::Omaha { index_of_three([0, 0, cards.len()]) } else { 0 };
        let mut tally = BoardTally {
            draw: self,
            cards: &cards,
            board: (0..self.board.len()).collect(),
            boards: 0,
            wins: vec![vec![0; players]; players],
            strengths: vec![None; players],
            best_with_three: vec![None; threes * players],
        };
        tally.deal(self.board.len(), Holding::of(&self.board));
        let pots = |wins: &Vec<u64>| wins.iter().zip(1..).map(|(&won, ways)| Ratio::new(won, ways)).sum::<Ratio<u64>>();
        tally.wins.iter().map(|wins| pots(wins) / tally.boards).collect()
    }

    /// The rest of the deck. It has no suits if the cards that were dealt have none.
    fn unseen(&self) -> Vec<Card> {
        let has_suits = self.pockets[0].has_suit();
        let of_rank = |rank| Suit::ALL.map(|suit| Card::new(rank, Some(suit).filter(|_| has_suits)));
        let mut deck: Vec<_> = Rank::all().flat_map(of_rank).collect();
        for seen in self.pockets.iter().chain(&self.board) {
            if let Some(at) = deck.iter().position(|card| card == seen) {
                deck.swap_remove(at);
            }
        }
        deck
    }
}

/// Numbers the sets of three rising indexes from 0, with no gaps.
fn index_of_three([low, middle, high]: [usize; 3]) -> usize {
    low + middle * middle.saturating_sub(1) / 2 + high * (high - 1) * (high - 2) / 6
}

impl BoardTally<'_> {
    /// Completes the board in every way with the cards from `first` on. The board is also given as a `holding`.
    fn deal(&mut self, first: usize, holding: Holding) {
        if self.board.len() == *BOARD.end() {
            match self.draw.variant {
                Variant::FiveCard | Variant::Holdem => self.play_any_five(holding),
                Variant::Omaha => self.play_two_with_three(),
            }
            return self.share_pot();
        }
        for at in first..self.cards.len() {
            self.board.push(at);
            self.deal(at + 1, holding.with(self.cards[at]));
            self.board.pop();
        }
    }

    fn play_any_five(&mut self, board: Holding) {
        let pockets = self.draw.pockets.chunks(self.draw.variant.pocket_size());
        for (strength, pocket) in self.strengths.iter_mut().zip(pockets) {
            *strength = Some(board.with_all(pocket).strength(Straights::Count));
        }
    }

    fn play_two_with_three(&mut self) {
        let (players, pockets) = (self.strengths.len(), self.draw.pockets.chunks(self.draw.variant.pocket_size()));
        self.strengths.fill(None);
        triples(&self.board).for_each(|three| {
            let known = &mut self.best_with_three[index_of_three(three) * players..][..players];
            if known[0].is_none() {
                let shared = Holding::of(&three.map(|at| self.cards[at]));
                for (best, pocket) in known.iter_mut().zip(pockets.clone()) {
                    *best = pairs(pocket).map(|two| shared.with_all(&two).strength(Straights::Count)).max();
                }
            }
            self.strengths.iter_mut().zip(known).for_each(|(strength, best)| *strength = (*strength).max(*best));
        });
    }

    fn share_pot(&mut self) {
        let best = self.strengths.iter().copied().max().flatten();
        let ways = self.strengths.iter().filter(|&&strength| strength == best).count();
        for (wins, &strength) in self.wins.iter_mut().zip(&self.strengths) {
            wins[ways - 1] += u64::from(strength == best);
        }
        self.boards += 1;
    }
}
