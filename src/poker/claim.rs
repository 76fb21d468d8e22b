use super::card::Rank;
use super::{Category, Hand};
use crate::syntax::tokens::plain;

/// What a sheet says a hand is, in words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Claim {
    Category(Category),
    RoyalFlush,
    /// `rien`: no equal ranks, which also holds for a straight or a flush.
    Nothing,
}

impl Claim {
    /// `<category> ::= "full house" | "brelan" | …`, in any case, with or without accents and hyphens.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = plain(text);
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<_> = words.skip_while(|word| matches!(*word, "a" | "un" | "une")).collect();
        Some(Self::Category(match words.join(" ").as_str() {
            "rien" | "aucune combinaison" | "nothing" => return Some(Self::Nothing),
            "royal flush" | "quinte flush royale" => return Some(Self::RoyalFlush),
            "high card" | "carte haute" => Category::HighCard,
            "pair" | "one pair" | "1 pair" | "paire" | "1 paire" => Category::Pair,
            "two pair" | "two pairs" | "2 pair" | "2 pairs" | "2 paires" | "deux paires" | "double paire" => {
                Category::TwoPair
            }
            "three of a kind" | "3 of a kind" | "trips" | "set" | "brelan" => Category::ThreeOfAKind,
            "straight" | "suite" | "quinte" => Category::Straight,
            "flush" | "couleur" => Category::Flush,
            "full house" | "full" => Category::FullHouse,
            "four of a kind" | "4 of a kind" | "quads" | "carre" => Category::FourOfAKind,
            "straight flush" | "quinte flush" => Category::StraightFlush,
            _ => return None,
        }))
    }

    pub(crate) fn holds_for(self, hand: &Hand) -> bool {
        match self {
            Self::Category(category) => hand.category() == category,
            Self::RoyalFlush => hand.category() == Category::StraightFlush && hand.ranks()[0] == Some(Rank::ACE),
            Self::Nothing => hand.score() == 1,
        }
    }

    /// Whether it can only be true of cards with suits, and `hand` has none.
    pub(crate) fn lacks_suits(self, hand: &Hand) -> bool {
        let needs_suits = matches!(
            self,
            Self::RoyalFlush | Self::Category(Category::Straight | Category::Flush | Category::StraightFlush)
        );
        needs_suits && !hand.cards[0].has_suit()
    }
}
