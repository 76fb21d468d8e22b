//! Poker on a board: as players write it, Omaha, and odds.

use kata::{GameKind, Item, Options, Reader, Scored, Showdown};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::cards::{spelled, strength};
use crate::support::games::seeded;
use crate::support::{Shell, assert_digests, findings};

const BO_WINS: &str = "Bo wins: two pair, kings and nines, against two pair, jacks and nines";

fn showdown(line: &str, options: Options) -> Showdown {
    let found = Reader::new("sheet", line.as_bytes(), options.game(GameKind::Poker)).find_map(|item| match item {
        Item::Entry(entry) => Some(entry.scored().clone()),
        _ => None,
    });
    let Some(Scored::Showdown(showdown)) = found else { panic!("{line} is not a showdown") };
    showdown
}

#[test]
fn a_board_is_read_as_players_write_it() {
    assert_digests(
        &Options::default(),
        &[
            ("Ah Jc on 4d 9s Jh 2c 9d = two pair", "10"),
            ("Ana: As Kd 7h 7c 2s vs Bo: 2c 3d 4h 5s 9c = 1, Cy: 2 3 4 5 6 = 5", "syntax<1, Cy: 2 3 4 5 6>"),
            ("Ana: AhJc on 4d9sJh", "Ana=5"),
            ("Hero [Ah Jc] on [4d 9s Jh]", "Hero=5"),
            ("Ah on 4d 9s Jh 2c 9d", "card_count<Ah>"),
            ("Ah Jc on 4d 9s Ah", "duplicate_card<Ah>"),
            ("Ana [Ah Jc] vs Bo [Ks Kd] on [4d 9s Jh] [2c] [9d]", BO_WINS),
            ("Ana [Ah Jc] Bo [Ks Kd] on 4d 9s Jh 2c 9d", BO_WINS),
            ("Ana: Ah Jc (two pair) vs Bo: Ks Kd (pair) on 4d 9s Jh 2c 9d", &format!("wrong_claim<pair> {BO_WINS}")),
            ("AK vs QQ on J T Q 2 3", "no_suits<J T Q 2 3> hand 1 wins: ace-high straight, against three queens"),
            ("A K Q J T vs 2 2 3 4 5", "hand 2 wins: pair of twos, against ace high"),
            ("AhKh vs QsQd on 2h 7h Jc = 2 leads", "hand 2 leads: pair of queens, against ace high"),
            ("Name,Hand,Board\nAna,Ah Jc,4d 9s Jh 2c 9d\nBo,Ks Kx,4d 9s Jh", "Ana=10 unknown_card<Kx>"),
            ("Hand 1,Hand 2,Board,Winner\nAh Jc,Ks Kd,4d 9s Jh 2c 9d,2", &BO_WINS.replace("Bo", "hand 2")),
            ("Name,Hole cards,Board\nAna,Ah Jc,4d 9s Jh 2c 9d", "Ana=10"),
            ("Ana,Bo,Board,Winner\nAh Jc,Ks Kd,4d 9s Jh 2c 9d,Ana", &format!("wrong_claim<Ana> {BO_WINS}")),
            ("Ana,Bo,Board\nAh Jx,Ks Kd,4d 9s Jh\nAh Jc,Ks Kd,4d 9s Jh 2c 9d", &format!("unknown_card<Jx> {BO_WINS}")),
            ("AhKhQdJd vs QsQc2c3d", "card_count<AhKhQdJd>"),
            ("Name,Hand,Board\nAna,Ah Jc Jh 9s 9d,4d 9s Jh 2c 9d", "doubtful_column<Board> Ana=10"),
        ],
    );
}

#[test]
fn a_showdown_may_have_a_line_for_its_board() {
    let [board, ana, bo] = ["Board: 4d 9s Jh 2c 9d", "Ana: Ah Jc", "Bo: Ks Kd"];
    let twice = format!("{BO_WINS} {BO_WINS}");
    for (lines, expected) in [
        (&[board, ana, bo][..], BO_WINS),
        (&["Hand 1", ana, "# all in", "Bo: Ks Kd = two pair", board, "Winner: Bo"], BO_WINS),
        (&[board, ana, bo, "", ana, bo, board], &twice),
        (&[board, ana, bo, board, ana, bo], &twice),
        (&[ana, bo, board, ana, bo, board], &twice),
        (&[board, ana], "Ana=10"),
        (&[board, ana, bo, "Winner: Ana"], &format!("wrong_claim<Ana> {BO_WINS}")),
        (&[board, ana, "Bo: Ks Jh"], "duplicate_card<Jh>"),
        (&[board, ana, "Bo: Ks Kx"], "unknown_card<Kx>"),
        (&[board, ana, "Bo: Ks Kd 3c 3d 3h"], "card_count<Ks Kd 3c 3d 3h>"),
        (&[board, ana, "Cy: 3s 3d", "Bo: KsKx"], "unknown_card<KsKx>"),
        (&[board, ana, "Cy: folded", bo], BO_WINS),
        (&[board, ana, "Bo: Ks Kd = wins"], BO_WINS),
        (&["Board [4d 9s Jh 2c 9d]", "Seat 1: Ana [Ah Jc]", "Bo [Ks Kd]"], BO_WINS),
        (&[ana, bo, "Flop: 4d 9s Jh", "Turn: 2c", "River: 9d"], BO_WINS),
        (&[board, "Cy: Ks Kd 3c 3d 3h"], "Board=5 Cy=50"),
    ] {
        assert_digests(&Options::default(), &[(&lines.join("\n"), expected)]);
    }
    let script = format!("print poker(\"{board}\\n{ana}\\n{bo}\").winners[0].label");
    let shell = Shell::new().with("a.kata", script).with("typed", format!("{board}\n{ana}\n{bo}\n\n1 + 1\n"));
    assert_eq!(shell.screen("kata run a.kata; kata < typed"), format!("Bo\n{BO_WINS}\n2\n"));
}

#[test]
fn cards_for_other_rules_are_one_finding_that_names_them() {
    for (line, options, rules) in [
        ("Ah Kc 7d 3s vs Qs Qd 4c 5d on 2h 6h 9h Jh Qc", Options::default(), "--rules omaha"),
        ("As Ad vs Qs Qd on Ks Qh 7c 4h 2s", Options::default().omaha(true), "--rules holdem"),
    ] {
        let [finding] = &findings(line, options)[..] else { panic!("{line} should have one finding") };
        assert!(finding.help().unwrap().contains(rules), "{finding:?}");
    }
}

#[test]
fn odds_come_through_every_interface() {
    let shell = Shell::new().with("a.txt", "Ana: AhKh vs Bo: QsQd on 2h 7h Jc\n");
    assert!(shell.screen("kata score --odds a.txt").ends_with("odds: Ana 54.4%, Bo 45.6%\n"));
    assert!(shell.screen("kata score --odds --format json a.txt").contains(r#""equity":0.5444"#));
    assert!(!shell.screen("kata score --format json a.txt").contains("equity"));
    assert_eq!(shell.screen(r#"kata eval 'odds(load("a.txt")[0]).map(share => share * 990)'"#), "[539, 451]\n");
    assert!(shell.screen("kata eval 'AhKh vs QsQd'").contains("--odds"));
    assert!(shell.screen("kata eval --odds 'AhKh vs QsQd'").ends_with("odds: hand 1 46.2%, hand 2 53.8%\n"));
}

#[test]
fn wins_are_counted_by_name_once_they_are_decided() {
    let sheet =
        "Ana: AsKd vs Bo: KsQh on Kc 7d 2h 9s 4c\nBo: AsKd vs Cy: KsQh on Kc 7d 2h 9s 4c\nCy: AsKd vs KsQh on Kc 7d 2h";
    let shell = Shell::new().with("a.txt", sheet);
    let summary = "3 showdowns: Ana wins 1, Bo wins 1, Cy wins 0, 0 ties, 1 with cards to come\n";
    assert!(shell.screen("kata score a.txt").ends_with(summary));
    assert!(shell.screen("kata score --format json a.txt").contains(r#""wins":[3,0],"ties":0"#));
}

fn choices(cards: &[usize], count: usize) -> Vec<Vec<usize>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let starting_at =
        |at: usize| choices(&cards[at + 1..], count - 1).into_iter().map(move |rest| [vec![cards[at]], rest].concat());
    (0..cards.len()).flat_map(starting_at).collect()
}

/// Tries every five cards that each player may play.
fn simple_winners(pockets: &[&[usize]], board: &[usize]) -> Vec<usize> {
    let best = |pocket: &&[usize]| {
        let with_board =
            |two: Vec<usize>| choices(board, 3).into_iter().map(move |three| [two.clone(), three].concat());
        let hands = match pocket.len() {
            2 => choices(&[pocket, board].concat(), 5),
            _ => choices(pocket, 2).into_iter().flat_map(with_board).collect(),
        };
        hands.iter().map(|hand| strength(hand).0).max()
    };
    let hands: Vec<_> = pockets.iter().map(best).collect();
    (0..hands.len()).filter(|&seat| Some(&hands[seat]) == hands.iter().max()).collect()
}

/// Three players' cards and a board, and how many each holds. A short deck makes the rare hands common.
fn deal() -> impl Strategy<Value = (Vec<usize>, usize)> {
    let deck = |size| subsequence((0..size).chain(48..52).collect::<Vec<usize>>(), 17).prop_shuffle();
    (select(vec![48, 24, 16]).prop_flat_map(deck), select(vec![2, 4]))
}

fn play(pockets: &[&[usize]], board: &[usize]) -> Showdown {
    let seats: Vec<_> = pockets.iter().map(|pocket| spelled(pocket)).collect();
    showdown(&format!("{}on {}", seats.join("vs "), spelled(board)), Options::default().omaha(pockets[0].len() == 4))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn showdowns_go_as_a_simple_ranker_says((cards, held) in deal(), shared in 3..=5usize) {
        let pockets: Vec<_> = cards.chunks(held).take(3).collect();
        let board = &cards[12..12 + shared];
        let played = play(&pockets, board);
        prop_assert_eq!(played.winners(), simple_winners(&pockets, board));
        for hand in played.hands() {
            let alone = kata::poker(&hand.to_string(), &Options::default()).into_result().unwrap();
            prop_assert_eq!(&alone, hand);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn odds_are_those_of_playing_out_every_board((cards, held) in deal(), shared in select(vec![3, 4, 4, 5])) {
        let pockets: Vec<_> = cards.chunks(held).take(3).collect();
        let board = &cards[12..12 + shared];
        let deck: Vec<_> = (0..52).filter(|card| !board.contains(card) && !cards[..3 * held].contains(card)).collect();
        let endings = choices(&deck, 5 - shared);
        let mut expected = [0.0; 3];
        for ending in &endings {
            let winners = simple_winners(&pockets, &[board, ending].concat());
            winners.iter().for_each(|&seat| expected[seat] += 1.0 / (winners.len() * endings.len()) as f64);
        }
        let equity = play(&pockets, board).equity();
        prop_assert!(equity.iter().zip(expected).all(|(ours, simple)| (ours - simple).abs() < 1e-9), "{equity:?} {expected:?}");
    }
}

#[test]
fn odds_need_no_board_line_but_room_for_a_board() {
    let deck: Vec<_> = "23456789TJQKA".chars().map(|rank| format!("{rank}s{rank}h{rank}d{rank}c")).collect();
    let options = Options::default().odds(true);
    assert_digests(&options, &[("Ana: Ah Kh\nBo: Qs Qd", "Bo leads: pair of queens, against ace high")]);
    assert_digests(&options.omaha(true), &[(&deck.join(" vs "), "card_count<KsKhKdKc>")]);
}

#[test]
fn wins_are_counted_by_name_in_any_case() {
    let sheet = "Ana: 22345 vs Bo: 33456\nana: 22345 vs bo: 33456\n";
    let screen = Shell::new().with("a.txt", sheet).screen("kata score a.txt");
    assert!(screen.ends_with("2 showdowns: Ana wins 0, Bo wins 2, 0 ties\n"), "{screen}");
}
