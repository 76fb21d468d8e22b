//! Hands of five cards or, where the rules have a board, showdowns of two players.

use super::{Cases, Dice};
use crate::poker::{Card, Variant};

const HANDS: [&str; 12] = [
    "7s 5h 4d 3c 2s",
    "As Ah Kd Qc Js",
    "Ks Kh 4d 4c As",
    "9s 9h 9d 5c 2s",
    "3s 3h 3d Kc Ks",
    "8s 8h 8d 8c 2s",
    "Ks 3h Kd 3c 3s",
    "As 2h 3d 4c 5s",
    "Qs Kh Ad 2c 3s",
    "Ah Jh 8h 4h 2h",
    "5c 6c 7c 8c 9c",
    "Ts Js Qs Ks As",
];

/// The board plays, a kicker decides, one does not, a pair is outdone by the board's, and so on.
const HOLDEM: [&str; 8] = [
    "2s 3h vs 4d 2c on As Ks Qd Jc Th",
    "As Kd vs Ah Qc on Ad 9c 7h 4s 2d",
    "As 3d vs Ah 2c on Ad Kc Qh 9s 7d",
    "3s 3d vs Ah 5c on Kd Kc 9h 9s 7d",
    "As 2d vs 6h 2c on 3d 4c 5h Ks Qd",
    "Ah 2c vs Kh Qh on 3h 7h 9h Jh 4s",
    "9s 8d vs 2h 3h on Th Jh Qc 5h 4s",
    "Ks Kd vs 9h 9c on Kh 9d 4s 4d 4c",
];

/// Each depends on the rule that a player must use exactly two of their own cards.
const OMAHA: [&str; 6] = [
    "Ah Kc 7d 3s vs Qs Qd 4c 5d on 2h 6h 9h Jh Qc",
    "As Ad Ac Ah vs Ks 7d 3c 2d on Kh 7c 9s 4h Jd",
    "As Kd 3c 2h vs 4s 4d 7c 8h on 9s 9d 9c 9h Qd",
    "Ah 2c 3d 4s vs 9d 9c 5h 6s on Ts Jd Qc Kh 7s",
    "Ah Kh Qh Jh vs 2s 2d 7c 8c on 9h 4h 3s 5d Tc",
    "As Kd 2c 3h vs Ad Ks 2h 4c on Qs Jd Tc 7h 8s",
];

const BOARD: usize = 5;

pub(super) struct Deals(pub(super) Variant);

impl Deals {
    fn cards(&self, dice: &mut Dice) -> Vec<String> {
        let deck = "23456789TJQKA".chars().flat_map(|rank| "shdc".chars().map(move |suit| format!("{rank}{suit}")));
        // Half the deals come from the highest cards, or nearly every hand would be a pair at best.
        let deck = deck.skip(dice.pick(&[0, 28])).collect();
        let pockets = if self.0 == Variant::FiveCard { 0 } else { 2 * self.0.pocket_size() };
        dice.draw(deck, pockets + BOARD)
    }

    fn written(&self, cards: &[String]) -> String {
        if self.0 == Variant::FiveCard {
            return cards.join(" ");
        }
        let (pockets, board) = cards.split_at(2 * self.0.pocket_size());
        let (first, second) = pockets.split_at(self.0.pocket_size());
        format!("{} vs {} on {}", first.join(" "), second.join(" "), board.join(" "))
    }
}

impl Cases for Deals {
    fn edges(&self) -> Vec<String> {
        let edges: &[_] = match self.0 {
            Variant::FiveCard => &HANDS,
            Variant::Holdem => &HOLDEM,
            Variant::Omaha => &OMAHA,
        };
        edges.iter().map(|&edge| edge.to_owned()).collect()
    }

    fn legal(&self, dice: &mut Dice) -> String {
        self.written(&self.cards(dice))
    }

    fn with_mistake(&self, dice: &mut Dice) -> String {
        let mut cards = self.cards(dice);
        let at = 1 + dice.below(cards.len() - 1);
        cards[at] = match dice.below(3) {
            0 => cards[0].clone(),
            1 => dice.pick(&["1s", "11h", "Kx"]).to_owned(),
            _ => String::new(),
        };
        self.written(&cards).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn in_kata_style(&self, text: String) -> String {
        // A word that is not a card loses its suit too, and is still not a card.
        let rank = |card: &str| match card.parse::<Card>() {
            Ok(card) => card.rank().french().to_owned(),
            Err(_) => card.trim_end_matches(['s', 'h']).to_owned(),
        };
        text.split(' ').map(rank).collect::<Vec<_>>().join(" ")
    }
}
