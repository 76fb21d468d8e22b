//! Each kind of bowling, against a simple independent scorer, and the marks that only some have.

use kata::{Options, Rules};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::games::{joined, seeded};
use crate::support::{GAME, Shell, assert_digests, findings};

const THREE_BALLS: &str = "621 7/ 811 X 54- 631 9/ 72- 81- 9-1";

fn under(rules: Rules) -> Options {
    Options::default().rules(rules)
}

/// Bowls a game in which each of `hits` says which pins a ball reaches. Gives its balls and its score.
fn simple_game(rules: Rules, hits: Vec<u16>) -> (Vec<u32>, u32) {
    let pins: &[u32] = if rules == Rules::FivePin { &[2, 3, 5, 3, 2] } else { &[1; 10] };
    let most = if matches!(rules, Rules::Candlepin | Rules::Duckpin | Rules::FivePin) { 3 } else { 2 };
    let rack: u32 = pins.iter().sum();
    let mut hits = hits.into_iter();
    let mut bowl_rack = |allowed: usize| {
        let (mut fallen, mut balls) = (0, Vec::new());
        while balls.len() < allowed && balls.iter().sum::<u32>() < rack {
            let hit = hits.next().unwrap() & !fallen;
            fallen |= hit;
            let count = (0..pins.len()).filter(|pin| hit >> pin & 1 == 1).map(|pin| pins[pin]).sum();
            balls.push(if rules == Rules::NoTap && balls.is_empty() && count == 9 { 10 } else { count });
        }
        balls
    };
    let frames: Vec<_> = (0..10).map(|_| bowl_rack(most)).collect();
    let earned = |frame: &[u32]| if frame.iter().sum::<u32>() == rack { 3 - frame.len() } else { 0 };
    let mut balls = frames.concat();
    if rules == Rules::CurrentFrame {
        return (balls, frames.iter().map(|frame| frame.iter().sum::<u32>() + earned(frame) as u32 * frame[0]).sum());
    }
    let length = balls.len() + earned(&frames[9]);
    while balls.len() < length {
        balls.extend(bowl_rack(length - balls.len()));
    }
    let start = |frame: usize| frames[..frame].concat().len();
    let score = (0..10).flat_map(|frame| &balls[start(frame)..start(frame + 1) + earned(&frames[frame])]).sum();
    (balls, score)
}

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn every_rulebook_scores_as_a_simple_scorer_says(
        rules in select(vec![Rules::TenPin, Rules::CurrentFrame, Rules::NoTap, Rules::Candlepin, Rules::Duckpin, Rules::FivePin]),
        hits in vec(prop_oneof![any::<u16>(), Just(u16::MAX), Just(0), Just(0x1ff)], 32),
    ) {
        let (balls, score) = simple_game(rules, hits);
        let game = kata::bowling(&joined(&balls, ","), &under(rules)).into_result().unwrap();
        prop_assert_eq!((game.score(), game.balls()), (score, balls));
        let as_marks = kata::bowling(&game.to_string(), &under(rules));
        prop_assert!(as_marks.findings().is_empty(), "{game}: {:?}", as_marks.findings());
        prop_assert_eq!(as_marks.value().unwrap().frames(), game.frames());
    }
}

/// Each case's frame stands second, among frames of three misses.
#[track_caller]
fn assert_frames(rules: Rules, cases: &[(&str, &str)]) {
    for (frame, expected) in cases {
        assert_digests(&under(rules), &[(&format!("Ana: --- {frame} {}", "--- ".repeat(8)), expected)]);
    }
}

#[test]
fn a_third_ball_earns_no_bonus() {
    let late_spare = ("62/", "misplaced_spare</>");
    assert_frames(
        Rules::Candlepin,
        &[("62X", "Ana=10"), ("6X", "misplaced_strike<X>"), ("62", "short_frame<62>"), late_spare],
    );
    assert_frames(
        Rules::Duckpin,
        &[("622", "Ana=10"), ("--X", "Ana=10"), ("62X", "misplaced_strike<X>"), ("F2F", "Ana=2"), late_spare],
    );
    assert_digests(&under(Rules::Duckpin), &[("--- ".repeat(10).trim(), "0")]);
}

#[test]
fn five_pin_has_letters_and_only_some_counts() {
    assert_frames(
        Rules::FivePin,
        &[
            ("H--", "Ana=5"),
            ("S52", "Ana=15"),
            ("c3-", "Ana=13"),
            ("A2-", "Ana=13"),
            ("L/", "Ana=15"),
            ("R--", "Ana=13"),
            ("2103", "Ana=15"),
            ("1--", "impossible_count<1>"),
            ("14--", "impossible_count<14>"),
            ("A3-", "impossible_count<3>"),
            ("3H-", "misplaced_letter<H>"),
            ("F--", "foul_penalty<F>"),
        ],
    );
    assert_digests(&under(Rules::FivePin), &[("Ana: = 450", "Ana=450"), ("Ana: = 451", "wrong_claim<451>")]);
}

#[test]
fn grids_have_room_for_three_balls() {
    let by_ball: Vec<_> = (1..=10).flat_map(|frame| (1..=3).map(move |ball| format!("F{frame}B{ball}"))).collect();
    let cells = "6,2,1,7,/,,8,1,1,X,,,5,4,-,6,3,1,9,/,-,7,2,-,8,1,-,9,-,1";
    let by_frame = format!("Name,1,2,3,4,5,6,7,8,9,10\nAna,{}", THREE_BALLS.replace(' ', ","));
    let totals = format!("Ana: {THREE_BALLS} = 9 27 37 56 65 75 92 101 110 121");
    assert_digests(
        &under(Rules::Candlepin),
        &[
            (&format!("Name,{}\nAna,{cells}", by_ball.join(",")), "Ana=120"),
            (&by_frame, "Ana=120"),
            (&totals, "wrong_running_total<121> Ana=120"),
        ],
    );
    let five_pin = "Name,1,2,3,4,5,6,7,8,9,10\nAna,H32,X,A2-,R/,C32,S5-,X,L--,13/,XXH";
    assert_digests(&under(Rules::FivePin), &[(five_pin, "Ana=210")]);
}

#[test]
fn a_game_of_other_rules_is_one_finding_that_names_them() {
    for (game, rules, named) in [
        (THREE_BALLS, Rules::TenPin, "use `--rules candlepin` or `--rules duckpin`"),
        ("H32 X A2- R/ C32 S5- X L-- 13/ XXH", Rules::TenPin, "use `--rules five-pin`"),
        ("XXXXXXXXXX", Rules::TenPin, "use `--rules current-frame`"),
        ("9 9 X 7/ 9 81 X 9 9 X9X", Rules::TenPin, "use `--rules no-tap`"),
        (GAME, Rules::Duckpin, "use `--rules ten-pin`"),
    ] {
        let [finding] = &findings(game, under(rules))[..] else { panic!("{game} should have one finding") };
        assert!(finding.help().unwrap().split("; ").any(|part| part.ends_with(named)), "{finding:?}");
    }
    let short_of_fill_balls = findings("XXXXXXXXXX = 290", Options::default());
    assert!(!short_of_fill_balls[0].help().unwrap().contains("--rules"));
}

#[test]
fn a_league_follows_the_rules_in_force() {
    let shell = Shell::new().with("a.csv", "Team,Lane,Name,Game 1,Game 2\nOwls,1,Ana,312,250\nFoxes,2,Bo,405,198\n");
    let ran = shell.run("kata league --rules five-pin --handicap 80 --base 320 --format csv a.csv");
    assert_eq!((ran.status, ran.out.contains("405")), (0, true), "{ran:?}");
    assert!(shell.run("kata league a.csv").err.contains("--rules five-pin"));
}

#[test]
fn three_ball_sheets_are_read_as_they_are_typed() {
    let header = "Name,1,2,3,4,5,6,7,8,9,10";
    let rules = |rules| Options::default().rules(rules);
    assert_digests(
        &rules(Rules::FivePin),
        &[
            (&format!("{header}\nAna,X,X,X,X,X,X,X,X,X,10/13"), "Ana=413"),
            ("X X X X X X X X X XAH", "misplaced_letter<H>"),
            ("HS- X A2- R/ C32 S5- X L-- 13/ XXH", "misplaced_letter<S>"),
        ],
    );
    assert_digests(
        &rules(Rules::Candlepin),
        &[
            (&format!("{header}\nAna,10,7 3,6 3 1,10,7 2 0,9 1,8 1 1,4 5 1,8 2,10 7 2"), "Ana=151"),
            (&format!("Ana:{}", " 120".repeat(10)), &["Ana=120"; 10].join(" ")),
        ],
    );
}

#[test]
fn three_balls_under_ten_pin_rules_name_the_rules() {
    let one_mistake = findings("X 7/ 9- X -8 8/ -6 X X 9/ = 40 39 48 60 74 84 99", Options::default());
    assert!(one_mistake.len() > 1 && !format!("{one_mistake:?}").contains("--rules"), "{one_mistake:?}");
    let header: String = (1..=10).map(|frame| format!(",{frame}a,{frame}b,{frame}c")).collect();
    let grid = format!("Name{header}\nAna{},9,-,", ",6,2,1".repeat(9));
    for sheet in [&grid, "Ana: 721 631 540 8/ 333 9-1 811 451 8/ 720 = 111"] {
        let [finding] = &findings(sheet, Options::default())[..] else { panic!("{sheet} should have one finding") };
        assert!(finding.help().is_some_and(|help| help.contains("duckpin")), "{finding}");
    }
}
