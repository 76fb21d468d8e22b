//! Each hand's exact share of the pot, over every board that can still come.

use num_rational::Ratio;
use smallvec::SmallVec;

use super::card::{Card, Rank, Suit};
use super::strength::{Holding, Strength};
use super::variant::{BOARD, Variant};

/// A deal with cards to come.
#[derive(Clone, Debug)]
pub(super) struct Draw {
    pub(super) variant: Variant,
    /// Every player's cards, one player after another.
    pub(super) pockets: SmallVec<[Card; 16]>,
    pub(super) board: SmallVec<[Card; 5]>,
}

struct Tally<'a> {
    draw: &'a Draw,
    board: SmallVec<[Card; 5]>,
    boards: u64,
    /// For each player, how many boards are won alone, shared by two, and so on.
    wins: Vec<Vec<u64>>,
    strengths: Vec<Option<Strength>>,
}

impl Draw {
    pub(super) fn equity(&self) -> Vec<Ratio<u64>> {
        let players = self.pockets.len() / self.variant.pocket_size();
        let deck = self.unseen();
        let wins = vec![vec![0; players]; players];
        let mut tally =
            Tally { draw: self, board: self.board.clone(), boards: 0, wins, strengths: vec![None; players] };
        tally.deal(&deck, BOARD.end() - self.board.len(), Holding::of(&self.board));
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

impl Tally<'_> {
    /// Adds each choice of `to_come` cards of `deck` to the board, which is also given as a `holding`.
    fn deal(&mut self, deck: &[Card], to_come: usize, holding: Holding) {
        if to_come == 0 {
            return self.show_down(holding);
        }
        for (at, &card) in deck.iter().enumerate() {
            self.board.push(card);
            self.deal(&deck[at + 1..], to_come - 1, holding.with(card));
            self.board.pop();
        }
    }

    fn show_down(&mut self, holding: Holding) {
        let variant = self.draw.variant;
        for (strength, pocket) in self.strengths.iter_mut().zip(self.draw.pockets.chunks(variant.pocket_size())) {
            *strength = variant.strength(pocket, &self.board, holding);
        }
        let best = self.strengths.iter().copied().max().flatten();
        let ways = self.strengths.iter().filter(|&&strength| strength == best).count();
        for (wins, &strength) in self.wins.iter_mut().zip(&self.strengths) {
            wins[ways - 1] += u64::from(strength == best);
        }
        self.boards += 1;
    }
}
