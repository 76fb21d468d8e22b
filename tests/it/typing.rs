//! Marks and cards as people type them, and as programs keep them.

use kata::Options;

use crate::support::{Shell, assert_digests, digest};

#[test]
fn each_way_gives_what_the_plain_one_does() {
    let showdown = "Ana: Ah Jc vs Bo: Ks Kd on 2c 3d 9h";
    for (plain, typed) in [
        ("X S7/ 9- X -8 8/ -6 X X XS81", "X 7S/ 9- X -8 8/ -6 X X XS81"),
        ("XXXXXXXXXXXX = 300", "// Tuesday\nXXXXXXXXXXXX = 300 // 12 strikes: = 1"),
        ("X 7/ 9- X -8 8/ -6 X X X8/", "X 7/ 9- X -8 8/ -6 X X X8/// lane: 12"),
        ("1 point: A, E", "1 point: A, E // vowels"),
        (showdown, "Ana: Ah Jc, Bo: Ks Kd, Board: 2c 3d 9h"),
        (showdown, "Ana Ah Jc Bo Ks Kd on 2c 3d 9h"),
        ("Ks 9h 8h 7c 2c vs Kd 9c 8c 7d 3d (2 wins)", "Ks 9h 8h 7c 2c\tvs Kd 9c 8c 7d 3d (2 wins)"),
        ("Jack: Ah Jc vs Ace: Ks Kd on 2c 3d Ad = Jack", "Jack Ah Jc vs Ace Ks Kd on 2c 3d Ad = Jack"),
        ("Black: 2H 3D 5S 9C KD White: 2C 3H 4S 8C AH", "Black 2H 3D 5S 9C KD White 2C 3H 4S 8C AH"),
        ("Ana 150 160", "Ana 150 160 // 2 games"),
        ("Name,Score\nAna,150", "// Tuesday\nName,Score\n// first\nAna,150"),
        ("Jack: 9h 3d Th Kh Ah", "Jack 9h 3d Th Kh Ah"),
        (showdown, "Ana Ah Jc VS Bo Ks Kd board 2c 3d 9h"),
        (showdown, "Ana: AhJc Vs. Bo: KsKd, board: 2c 3d 9h"),
        (showdown, "Board: 2c 3d 9h\nAna Ah Jc\nBo Ks Kd"),
        ("player1: 7d 5c vs player2: 7h 2c on Ks 9d 4c", "Board: Ks 9d 4c\nplayer1: 7d 5c\nplayer2: 7h 2c"),
        ("2H 3D 5S 9C KD vs 2C 3H 4S 8C AH", "2H 3D 5S 9C KD VS 2C 3H 4S 8C AH"),
        ("Ah Jc on 2c 7d 9h", "Ah Jc board: 2c 7d 9h"),
        ("Ana: Ah Jc on 2c 7d 9h", "Ana: Ah Jc, Board: 2c 7d 9h"),
        ("Ana: Ah Jc on 2c 7d 9h", "Ana Ah Jc board: 2c 7d 9h"),
        ("AS KS JS QD QH", "AS KS VS QD QH"),
        (
            "Ana: Kc 9h 9s Ac 4d",
            r#"[{"name": "Ana", "cards": [{"suit": "C", "rank": 13}, {"suit": "♥", "rank": "nine"},
            {"value": "9", "suit": "SPADES"}, {"rank": 1, "suit": "clubs"}, {"rank": 4, "suit": "d"}]}]"#,
        ),
    ] {
        let expected = digest(plain, Options::default());
        assert!(!expected.contains('<'), "{expected}");
        assert_eq!(digest(typed, Options::default()), expected, "{typed}");
    }
}

#[test]
fn slashes_hide_no_entry() {
    let cases = [
        ("Ana // Bo: XXXXXXXXXXXX", "Ana // Bo=300"),
        ("Cy: 150\nAna // Bo: 160", "Cy=150 Ana // Bo=160"),
        ("Ana: XXXXXXXXXXXX // Bo: XXXXXXXXXXXX", "syntax<Ana: XXXXXXXXXXXX // Bo>"),
    ];
    assert_digests(&Options::default(), &cases);
    assert!(digest("Ah Kh 2c 3c 4c // 2d 3d 4d 5d 9s", Options::default()).contains('<'));
}

#[test]
fn r_is_a_rainbow_unless_the_ranks_are_french() {
    let board = |text: &str| {
        kata::showdown(text, &Options::default())
            .value()
            .unwrap()
            .board()
            .iter()
            .map(|card| card.to_string())
            .collect::<String>()
    };
    for typed in ["J72r", "j72r", "J72R", "J 7 2 r", "J72 rainbow", "j 7 2 r", "J72tt", "J72ss"] {
        assert_eq!(board(&format!("AK vs QQ on {typed}")), "J72");
    }
    assert_eq!(
        ["AK vs QQ on J72r 4 9", "AR vs VV on V72R", "a r vs d d on 9 7 2 r"].map(board),
        ["J7249", "J72K", "972K"]
    );
}

#[test]
fn what_is_not_supported_gets_one_finding() {
    let history = "PokerStars Hand #1: Hold'em No Limit (10/20)\nSeat 1: Ana (1500 in chips)\n*** HOLE CARDS ***\nDealt to Ana [Ah Kh]\n";
    assert_digests(
        &Options::default(),
        &[
            ("AKs vs QQ on J72r", "unsupported<AKs>"),
            ("Ana: AhKh vs Bo: QQ+, AKs, ATs-A5s", "unsupported<QQ+, AKs, ATs-A5s>"),
            ("22-55 vs AK", "unsupported<22-55>"),
            ("AKs VS QQ", "unsupported<AKs>"),
            ("Ah Kh vs Qs Qd on Jc7d2hr", "unknown_card<Jc7d2hr>"),
            (history, "unsupported<>"),
        ],
    );
    for entry in ["AKs", "AKo vs 22+"] {
        assert!(
            Shell::new().run(&format!("kata eval --odds {entry}")).err.starts_with("poker::unsupported"),
            "{entry}"
        );
    }
}

#[test]
fn a_pocket_pair_is_no_bowling_score() {
    let cases = [
        ("AK vs 77", "card_count<AK>"),
        ("AhKh vs 77", "card_count<AhKh> mixed_suits<7>"),
        ("AKo vs 77", "unsupported<AKo>"),
        ("Ana: AKs vs Bo: 99", "unsupported<AKs>"),
        ("AJ 99, 88", "AJ=99 AJ=88"),
    ];
    assert_digests(&Options::default(), &cases);
}

#[test]
fn a_single_hand_s_points_do_not_pass_for_odds() {
    let ran = Shell::new().run("kata eval --odds AhKh on 2h 7h Kc");
    assert!(ran.out.ends_with("pair of kings, for 5 points\n") && ran.err.contains("no odds"), "{ran:?}");
}
