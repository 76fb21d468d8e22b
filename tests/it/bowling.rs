//! Bowling lines: spellings, mistakes, rules and the audit.

use crate::support::grammar;
use crate::support::{GAME, assert_digests, findings};
use kata::{GameKind, Options, Rules};

fn bowling() -> Options {
    Options::default().game(GameKind::Bowling)
}

#[test]
fn every_spelling_scores_alike() {
    assert_digests(
        &Options::default(),
        &[
            ("XXXXXXXXXXXX", "300"),
            ("9-9-9-9-9-9-9-9-9-9-", "90"),
            ("5/5/5/5/5/5/5/5/5/5/5", "150"),
            ("x7/9gx08⑧/–6xx x 8* 1", "167"),
            ("X 7 / 9 - X F 8 8 / - 6 X X X 81", "167"),
            ("X;7/;9-;X;-8;S8/;-6;X;X;X(8)1 (a good night)", "167"),
            ("10 7 3 9 0 10 0 8 8 2 0 6 10 10 10 8 1", "167"),
            ("10,7,3,9,-,10,0,8,8,2,0,6,10,10,10,8,1", "167"),
            ("[10,7,3,9,0,10,0,8,8,2,0,6,10,10,10,8,1]", "167"),
            ("12 12 12 12 12 12 12 12 12 12", "30"),
            ("Xi XXXXXXXXXXXX", "Xi=300"),
            ("J\tXXXXXXXXXXXX\t300", "J=300"),
            ("Fox\tXXXXXXXXXXXX\t300", "Fox=300"),
            ("\"Li, Bo\",\"XXXXXXXXXXXX\"", "Li, Bo=300"),
            ("| Ana | X | 7/ | 9- | X | -8 | 8/ | -6 | X | X | X81 |", "Ana=167"),
            ("2. XXXXXXXXXXXX", "2=300"),
            ("1: XXXXXXXXXXXX", "1=300"),
        ],
    );
}

#[test]
fn one_slip_is_one_finding() {
    assert_digests(
        &Options::default(),
        &[
            ("X7/9-X88/-6XXX81", "too_many_pins<88>"),
            ("X7/9-X-8/-6XXX81", "misplaced_spare</>"),
            ("X7//9-X-88/-6XXX81", "misplaced_spare</>"),
            ("X 7/ 9 - X -8 8/ -6 X X X81", "short_frame<9 ->"),
            ("X 7/ 4X X -8 8/ -6 X X X81", "misplaced_strike<X>"),
            ("X X X X X X X X X X74", "too_many_pins<74>"),
            ("ХХХХХХХХХХХХ", "unknown_mark<ХХХХХХХХХХХХ>"),
            ("20 39 48 66 74 84 90 120 148 167", "unknown_mark<20 39 48 66 74 84 90 120 148 167>"),
            ("XXXXXXXXXXXX great game", "unknown_mark<great game>"),
            ("10,7,3,9,-1,10,0,8,8,2,0,6,10,10,10,8,1", "unknown_mark<-1>"),
            ("12,7,3,9,0,10,0,8,8,2,0,6,10,10,10,8,1", "too_many_pins<12>"),
            ("Ana,X,7/,9-,X,-8,8/,-6,X,X,X81,167", "extra_balls<167>"),
            ("X 7/ 96 X -8 8/ -6 3X X X81", "too_many_pins<96> misplaced_strike<X>"),
        ],
    );
}

#[test]
fn what_reads_two_ways_is_never_scored_in_silence() {
    assert_digests(
        &bowling(),
        &[
            ("7/ 9- X -8 8/ -6 X X X81", "missing_frame<X81> 156"),
            ("Z 7/ 9- X -8 8/ -6 X X X81", "missing_frame<X81> Z=156"),
            ("8- 10 8- 8- 8- 8- 8- 8- 8- 8-", "ambiguous_ten<10>"),
            ("80 10 80 80 80 80 80 80 80 80", "ambiguous_ten<10> 73"),
            ("82 8- 8- 8- 8- 8- 8- 8- 8- 8-", "unmarked_spare<82> 90"),
        ],
    );
}

#[test]
fn eleven_strikes_are_a_fill_ball_short() {
    let [finding] = &findings("XXXXXXXXXXX", Options::default())[..] else { panic!("one finding") };
    assert_eq!(finding.to_string(), "the game is one fill ball short");
    assert!(finding.help().unwrap().starts_with("290 so far, and 300 possible"));
    assert_digests(&bowling().partial(true), &[("XXXXXXXXXXX", "290"), ("X 7/ 9", "48")]);
}

#[test]
fn other_rules() {
    assert_digests(
        &bowling().rules(Rules::CurrentFrame),
        &[
            ("XXXXXXXXXX", "300"),
            ("7/ 7/ 7/ 7/ 7/ 7/ 7/ 7/ 7/ 7/", "170"),
            ("X 7/ 9- X -8 8/ -6 X X X = 30 47 56 86 94 112 118 148 178 208", "208"),
            ("XXXXXXXXXXX", "extra_balls<X>"),
        ],
    );
    assert_digests(
        &bowling().rules(Rules::NoTap),
        &[
            ("999999999999", "300"),
            ("9- X X X X X X X X XXX", "extra_balls<->"),
            ("9 -9 -- -- -- -- -- -- -- --", "28"),
        ],
    );
}

#[test]
fn the_audit_names_the_cause() {
    for (totals, frame, cause) in [
        ("20 39 84 66 74 84 90 120 148 167", 3, "two digits look swapped; the later totals are right"),
        ("20 39 48 66 74 84 90 12 148 167", 8, "a digit looks dropped"),
        ("20 39 48 58 66 76 82 112 140 159", 4, "the strike's bonus looks forgotten"),
        ("20 30 39 57 65 75 81 111 139 158", 2, "add 9 to this total and the later ones"),
        ("20 39 48 66 74 84 90 120 146 163", 9, "every total agrees if the `8` in frame 10 is `6`"),
        ("20 39 48 66 7A 84 90 120 148 167", 5, "this is not a number"),
        ("1 2 3 4 5 6 7 8 9 10", 1, "check that the marks are this game's"),
    ] {
        let found = findings(format!("{GAME} = {totals}"), bowling());
        let [finding] = &found[..] else { panic!("{totals}: {found:?}") };
        assert_eq!(finding.frame(), Some(frame), "{totals}");
        assert!(finding.help().unwrap().contains(cause), "{totals}: {:?}", finding.help());
    }
}

#[test]
fn a_damaged_frame_silences_later_totals() {
    assert_digests(&bowling(), &[("X 7/ 9- X 88 8/ -6 X X X81 = 20 39 48 1 2 3 4 5 6 7", "too_many_pins<88>")]);
}

#[test]
fn a_final_total_tells_the_missing_ball() {
    let found = findings("X 7/ 9- X -8 8/ -6 X 9- 9/ = 20 39 48 66 74 84 90 109 118 132", bowling());
    assert_eq!(found[0].help(), Some("add the last ball; for the written total of 132, it knocked down 4"));
}

#[test]
fn sentences_of_the_bowling_grammar_parse() {
    let read = |sentence: &str| kata::bowling(sentence, &Options::default()).findings().to_vec();
    grammar::assert_sentences_parse("bowling", read, grammar::has_code(&["unknown_mark"]));
}
