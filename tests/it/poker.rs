//! Poker lines: spellings, mistakes, showdowns, and every hand there is.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::assert_digests;
use crate::support::games::seeded;
use crate::support::grammar;
use crate::support::sentences::samples;
use kata::{Finding, GameKind, Item, Options, Reader, Scored};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::TestRunner;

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
            ("AsKd vs KsQh on [Kc 7d 2h] [3s]", "hand 1 leads: pair of kings, ace kicker against queen"),
            ("A: Ah 2d 3c 4s 5h vs B: 2h 3d 4c 5s 6h", "B wins: six-high straight, against five-high straight"),
            ("Ah 9h vs Kh Qh on 2h 3h 7h", "hand 1 leads: ace-high flush, against king-high flush"),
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
fn no_card_is_lost_in_a_label_or_a_remark() {
    assert_digests(
        &Options::default().game(GameKind::Poker),
        &[
            (
                "Ana: As Kd vs Bo: Ks Qh on Kc 7d 2h 9s 4c Ana: 10d Js vs Bo: 3s 3d on 6c Qc Ad 6s Ac",
                "run_together<Ks Qh on Kc 7d 2h 9s 4c Ana>",
            ),
            ("Ana: 33322 vs Bo: 44455 Ana: 66622 vs Bo: 77755", "run_together<44455 Ana>"),
            ("AK vs QQ on 2 3 4 Ana: AK vs Bo: QQ on 5 6 7", "run_together<AK vs QQ on 2 3 4 Ana>"),
            ("As Kd vs Ks Qh on Kc 7d 2h Td Js vs 3s 3d on 6c Qc Ad", "run_together<vs 3s 3d on 6c Qc Ad>"),
            ("A: 2 2 4 5 6 B: 3 3 4 5 6 A: 7 7 4 5 6 B: 8 8 4 5 6", "run_together<A>"),
            ("Ana: As Kd Bo: Ks Qh vs Cy: 2s 2d on Kc 7d 2h", "run_together<As Kd Bo>"),
            ("Ana: (As Kd) Bo: Ks Qh vs Cy: 2s 2d on Kc 7d 2h", "run_together<(As Kd) Bo>"),
            ("7c2svs Ana: 7s 8h vs Bo: 2d 4d on Js Jh Qh", "run_together<7c2svs Ana>"),
            ("Ana: AK vs Bo: QQ Cy: JJ on 2 3 4", "run_together<QQ Cy>"),
            ("AK vs Bo: QQ vs Cy: JJ on 2 3 4", "run_together<AK vs Bo>"),
            ("Ana: As Kd vs 2c Bo: Ks Qh on Kc 7d 2h", "run_together<2c Bo>"),
            ("Black: 2H 3D 5S 9C KD 4H White: 2C 3H 4S 8C AH", "card_count<2H 3D 5S 9C KD 4H>"),
            ("Ana: 3 3 3 K K (4 4 4 K K)", "wrong_claim<4 4 4 K K> Ana=50"),
        ],
    );
    assert_digests(
        &Options::default().holdem(true),
        &[("A: 2h 3d 5s 9c Kd Ks Kh B: 2c 3h 4s 8c Ah", "A wins: three kings, against ace high")],
    );
}

#[test]
fn a_name_may_spell_a_card() {
    for name in ["Jack", "Jack King", "Thad Li", "JD", "JD Smith", "Ad Jansen", "Class 2C", "Seat 2", "Al on tilt"] {
        let line = format!("23 March: Bo: As Kd vs {name}: Qs Qd on 2c 3c 7h");
        assert_digests(&Options::default(), &[(&line, &format!("{name} leads: pair of queens, against ace high"))]);
    }
    assert_digests(
        &Options::default(),
        &[
            (
                "23 March: AK vs AJ Smith: QQ on 2 3 7",
                "no_suits<2 3 7> AJ Smith leads: pair of queens, against ace high",
            ),
            ("Bo: AK vs Dr Li: QQ on 2 3 7", "no_suits<2 3 7> Dr Li leads: pair of queens, against ace high"),
            ("Bo: As 2d 3c 7h 9h JD Li: Qs Qd 2c 3h 8h", "JD Li wins: pair of queens, against ace high"),
        ],
    );
}

#[test]
fn a_name_with_no_colon_is_not_blamed_for_a_mistake_in_its_hand() {
    assert_digests(
        &Options::default().game(kata::GameKind::Poker),
        &[("Dev 2h 5d 9x Jc Ks", "unknown_card<9x>"), ("Bo Qh Qd Qs 3c 4c 5c", "card_count<Qh Qd Qs 3c 4c 5c>")],
    );
}

#[test]
fn a_time_names_no_seat() {
    assert_digests(
        &Options::default(),
        &[
            ("19:30: Qs Qd vs As Kd on 2c 3c 7h", "hand 1 leads: pair of queens, against ace high"),
            ("19:45 Ana: QQ vs Bo: AK on 2 3 7", "no_suits<2 3 7> Ana leads: pair of queens, against ace high"),
            ("19:30 Ana: Q Q 2 3 7 Bo: A K 2 3 7", "Ana wins: pair of queens, against ace high"),
        ],
    );
}

#[test]
fn a_mistyped_first_hand_is_no_name() {
    assert_digests(
        &Options::default().game(GameKind::Poker),
        &[("492Q vs 325JK", "card_count<492Q>"), ("26K4T7 vs 3Q7Q6", "card_count<26K4T7>")],
    );
}

/// `line` with the fix of `finding` made.
fn fixed(line: &str, finding: &Finding) -> Option<String> {
    let [edit] = finding.fix() else { return None };
    let before: String = line.chars().take(edit.start().1 as usize - 1).collect();
    let after: String = line.chars().skip(edit.end().1 as usize - 1).collect();
    Some([&before, edit.text(), &after].concat())
}

fn findings(line: &str) -> Vec<Finding> {
    crate::support::findings(line, Options::default().game(GameKind::Poker))
}

#[test]
fn a_fix_is_offered_only_where_it_is_clearly_right() {
    for (line, fix) in [
        ("valt 3 4 5 6", Some("valet 3 4 5 6")),
        ("1O 3 4 5 6", Some("10 3 4 5 6")),
        ("6с Tc 9h 2d 3d", Some("6c Tc 9h 2d 3d")),
        ("4 ame dame 7 6 = 5", Some("4 dame dame 7 6 = 5")),
        ("3 3 3 roi roi = 5", Some("3 3 3 roi roi = 50")),
        ("3 3 3 roi roi (pair)", Some("3 3 3 roi roi (full house)")),
        ("4 ame dame 7 6", None),
        ("acs Kd 7h 7c 2s", None),
        ("valt 3 4 5", None),
        ("valt 3 4 5 6 = 50", None),
        ("valt Kd 7h 7c 2s", None),
        ("rio roi roi roi roi", None),
        ("6с 6c 9h 2d 3d", None),
        ("3 3 3 roi roi = 20", None),
        ("3 3 3 roi roi (pair) = 5", None),
        ("2h 3h 4h 5h 9s = flush", None),
        ("2 3 4 5 6 = straight", None),
        ("33322 vs 44455 = 1", None),
    ] {
        let found = findings(line);
        assert!(!found.is_empty(), "{line}");
        assert_eq!(found.iter().find_map(|finding| fixed(line, finding)).as_deref(), fix, "{line}");
    }
}

/// A hand in words or with suits, perhaps with claims, after up to two mistakes of the keyboard.
fn mistyped_hand() -> impl Strategy<Value = String> {
    let words = proptest::collection::vec(select(vec!["valet", "dame", "roi", "as", "ace", "king", "10", "7"]), 5);
    let suited = subsequence(vec!["As", "Ac", "Kc", "Ks", "Tc", "10h", "7c", "7s", "2c"], 5);
    let claim = select(vec!["", "", "", " = 1", " = 5", " = 50", " (pair)", " (carre) = 200", " (flush) = 5"]);
    let mistake = (any::<Index>(), 0..2usize, select(vec!["", "", "a", "e", "s", "O", " ", "с", "К"]));
    (prop_oneof![words, suited], claim, proptest::collection::vec(mistake, 0..3)).prop_map(
        |(cards, claim, mistakes)| {
            let mut typed: Vec<_> = cards.join(" ").chars().collect();
            for (at, dropped, added) in mistakes {
                let at = at.index(typed.len());
                typed.splice(at..at + dropped, added.chars());
            }
            typed.into_iter().chain(claim.chars()).collect()
        },
    )
}

#[test]
fn a_first_card_in_words_is_not_a_name() {
    assert_digests(
        &Options::default(),
        &[
            ("Dame de pique, Dame de coeur, As de coeur, 10 de coeur, 9 de trèfle = pair", "5"),
            ("Ace of spades, Ace of hearts on Qh Th 9c = pair", "5"),
            ("Jack Ace of spades, Ah, Qh, Th, 9c", "Jack=5"),
        ],
    );
    assert_digests(&Options::default().holdem(true), &[("Ace of spades, Ah, Ad, Th, 9c, 2c, 3d # late", "20")]);
}

#[test]
fn a_fix_leaves_the_hand_clean() {
    let fixes = std::cell::Cell::new(0);
    let is_clean_when_fixed = |line: String| {
        let read = |line: &str| kata::poker(line, &Options::default());
        for repaired in read(&line).findings().iter().filter_map(|finding| fixed(&line, finding)) {
            prop_assert!(read(&repaired).findings().is_empty(), "{repaired}");
            fixes.set(fixes.get() + 1);
        }
        Ok(())
    };
    TestRunner::new(seeded(2_000)).run(&mistyped_hand(), is_clean_when_fixed).unwrap();
    assert!(fixes.get() > samples(100), "only {} fixes were tried", fixes.get());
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

fn read_sentence(text: &str) -> Vec<Finding> {
    kata::poker(text, &Options::default()).findings().to_vec()
}

/// A claim that cannot be read has the code of a wrong one, but says nothing of what it should be.
fn is_syntax(finding: &Finding) -> bool {
    let is_unreadable_claim = finding.labels().first().is_some_and(|label| label.text() == "not a score or a category");
    is_unreadable_claim || grammar::has_code(&["unknown_card", "card_count"])(finding)
}

#[test]
fn sentences_of_the_poker_grammar_parse() {
    grammar::assert_sentences_parse("poker", read_sentence, is_syntax);
}

#[test]
fn near_misses_of_the_poker_grammar_do_not() {
    let pairs = [
        ("2 3 4 5 10", "2 3 4 5 11"),
        ("2 3 4 5 6", "2 3 4 5"),
        ("AK772", "AK 7 7 2"),
        ("Vs 2s 3s 4s 5s", "vs 2s 3s 4s 5s"),
        ("Kh 2s 3s 4s 5s", "kingh 2s 3s 4s 5s"),
        ("K of clubs 2s 3s 4s 5s", "K of cups 2s 3s 4s 5s"),
        ("(2 3 4 5 6)", "(2 3 4 5 6}"),
        ("22345 (pair)", "22345 (pear)"),
        ("22345 VS 33456", "22345 VZ 33456"),
        ("AK vs QQ on 234", "AK vs QQ on 23"),
        ("AK vs QQ on 234", "AK vs QQ"),
        ("AK vs QQ on 234", "AK vs QQ on 234 on 567"),
    ];
    let is_rejection = |finding: &Finding| is_syntax(finding) || finding.code() == "poker::run_together";
    grammar::assert_near_misses_fail("poker", &pairs, read_sentence, is_rejection);
}
