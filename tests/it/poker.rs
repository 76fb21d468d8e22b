//! Poker lines: spellings, mistakes, showdowns, and every hand there is.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::assert_digests;
use crate::support::grammar;
use kata::{Item, Options, Reader, Scored};

#[test]
fn every_spelling_scores_alike() {
    assert_digests(
        &Options::default(),
        &[
            ("as ROI 7 7 2", "5"),
            ("ace, King, 7, 7, 2", "5"),
            ("AK772", "5"),
            ("2D3DD", "20"),
            ("A ♠ K♠️ 7♥ 7♢ 2♣", "5"),
            ("as Kh 7h 7c 10s", "5"),
            ("10 of hearts, as de pique, 2 de trèfle, 2 of spades, jack of clubs", "5"),
            ("Ana,3 3 3 roi roi", "Ana=50"),
            ("9 9 9 2 3 (Brelan)", "20"),
            ("2h 3h 4h 5h 6h = straight flush", "1"),
            ("La main (4 4 4 4 as) contient \"carre\" et rapporte donc 200 pt(s).", "200"),
        ],
    );
}

#[test]
fn mistakes() {
    assert_digests(
        &Options::default(),
        &[
            ("dmae 3 4 5 6", "unknown_card<dmae>"),
            ("3 3 4 5 6 7", "ambiguous_game<3 3 4 5 6 7>"),
            ("roi 3 4 5", "card_count<roi 3 4 5>"),
            ("as as Kd 7h 2c", "duplicate_card<as>"),
            ("9 9 9 9 9", "five_of_a_kind<9>"),
            ("Kd Q 7 7 2", "mixed_suits<Kd>"),
            ("2 3 4 5 6 = straight", "wrong_claim<straight> 1"),
            ("9h Th Jh Qh Kh = royal flush", "wrong_claim<royal flush> 1"),
            ("La main (4 4 4 4 as) contient \"full\" et rapporte donc 50 pt(s).", "wrong_claim<full> 200"),
            ("As Ks vs Qh Qd", "card_count<As Ks>"),
            ("2 2 3 4 5\nRp 3s 4s 5s Dt", "5 unknown_card<Rp> unknown_card<Dt>"),
            ("As Ks vs Qh Qd on 2c 3c", "card_count<2c 3c>"),
            ("As Ks vs Qh Qd on 2c 3c Ks", "duplicate_card<Ks>"),
            ("As Ks 2d 3d 4d vs 3 3 4 5 6", "mixed_suits<Ks>"),
        ],
    );
}

#[test]
fn a_showdown_says_why() {
    assert_digests(
        &Options::default(),
        &[
            ("AsKd vs KsQh on [Kc 7d 2h] [3s]", "hand 1 wins: pair of kings, ace kicker against queen"),
            ("A: Ah 2d 3c 4s 5h vs B: 2h 3d 4c 5s 6h", "B wins: six-high straight, against five-high straight"),
            ("Ah 9h vs Kh Qh on 2h 3h 7h", "hand 1 wins: ace-high flush, against king-high flush"),
            (
                "Ah 2c vs Ad 3c vs 4s 5s on As Ks Kd Qc 9h",
                "hand 1 and hand 2 tie: both play two pair, aces and kings, with queen",
            ),
            ("Player 1: 2H 3D 5S 9C KD Player 2: 2C 3H 4S 8C AH", "Player 2 wins: ace high, against king high"),
            ("2H 2D 5S 9C KD 3C 3H 4S 8C AH = 2", "hand 2 wins: pair of threes, against pair of twos"),
            ("Round 1: Ana: 3 3 3 2 2 vs Bo: 4 4 4 5 6", "Ana wins: full house, threes over twos, against three fours"),
        ],
    );
    assert_digests(
        &Options::default().holdem(true),
        &[
            ("7h 7s 7d 8s 8h 8d 2c", "50"),
            ("2h 2c 5h 7h 9h Jh", "1"),
            (
                "2h 2c 5h 7h 9h Jh vs As Ad Ks Kd 3c 4c 9d",
                "hand 1 wins: jack-high flush, against two pair, aces and kings",
            ),
        ],
    );
}

#[test]
fn all_hands_have_the_known_strengths_and_counts() {
    let deck: Vec<_> =
        "23456789TJQKA".chars().flat_map(|rank| "shdc".chars().map(move |suit| format!("{rank}{suit} "))).collect();
    fn deal(deck: &[String], hand: &str, sheet: &mut String) {
        if hand.len() == 15 {
            return sheet.extend([hand, "\n"]);
        }
        deck.iter().enumerate().for_each(|(at, card)| deal(&deck[at + 1..], &[hand, card].concat(), sheet));
    }
    let mut sheet = String::new();
    deal(&deck, "", &mut sheet);
    let (mut counts, mut strengths, mut points) = (BTreeMap::new(), BTreeSet::new(), 0);
    for item in Reader::new("all", sheet.as_bytes(), Options::default()) {
        let Item::Entry(entry) = item else { panic!("{item:?}") };
        let Scored::Hand(hand) = entry.scored() else { panic!("{entry:?}") };
        *counts.entry(hand.category()).or_insert(0) += 1;
        strengths.insert(*hand);
        points += entry.score();
    }
    let weakest_first = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40];
    assert_eq!(counts.into_values().collect::<Vec<_>>(), weakest_first);
    assert_eq!((strengths.len(), points), (7_462, 9_454_848));
}

#[test]
fn sentences_of_the_poker_grammar_parse() {
    grammar::assert_sentences_parse(
        "poker",
        grammar::as_game(kata::GameKind::Poker),
        grammar::has_code(&["unknown_card", "card_count", "skipped_line", "syntax"]),
    );
}
