//! Bowling lines: spellings, mistakes, rules and the audit.

use crate::support::games::seeded;
use crate::support::grammar;
use crate::support::{GAME, assert_digests, findings};
use kata::{Finding, GameKind, Options, Rules};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const HEADER: &str = "Name,1,2,3,4,5,6,7,8,9,10,Total";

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
fn one_mistake_is_one_finding() {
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
            ("Ana,X,7/,9-,X,-8,8/,-6,X,X,X81,16", "extra_balls<16>"),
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
fn the_other_marks_decide_what_ten_is() {
    assert_digests(
        &bowling(),
        &[
            ("X 7/ 9- 10 -8 8/ -6 X X X81", "ambiguous_ten<10> 150"),
            ("X7/9-10-88/-6XXX81", "ambiguous_ten<10> 150"),
            ("X 7/ 9- 10 -8 8/ -6 X X X81 = 167", "ambiguous_ten<10>"),
            ("X 7/ 9- 10 -8 8/ -6 X X X81 = 20 39 48 66 74 84 90 120 148 167", "ambiguous_ten<10>"),
            (&format!("{HEADER}\nAna,X,7/,9-,10,-8,8/,-6,X,X,X81,"), "ambiguous_ten<10> Ana=150"),
            ("X 7/ 90 10 08 8/ 06 X X X81", "150"),
            ("X 10 00 00 00 00 00 00 00 00", "12"),
        ],
    );
    let found = findings("X 7/ 9- 10 -8 8/ -6 X X X81", bowling());
    assert_eq!(found[0].help(), Some("write `X` for a strike, which makes the game 167, or `1-` for 1 and a miss"));
}

#[test]
fn a_frame_in_its_own_cell_does_not_spill_into_the_next() {
    let sheet = format!("{HEADER}\nAna,\"10,3\",45,45,45,45,45,45,45,45,45,");
    assert_digests(&bowling(), &[(&sheet, "extra_balls<3>")]);
}

#[test]
fn a_game_of_zero_needs_its_marks() {
    assert_digests(&bowling(), &[("Ana: = 0", "zero_game<0> Ana=0"), ("Ana: -------------------- = 0", "Ana=0")]);
}

#[test]
fn eleven_strikes_are_a_fill_ball_short() {
    let [finding] = &findings("XXXXXXXXXXX", Options::default())[..] else { panic!("one finding") };
    assert_eq!(finding.to_string(), "the game needs one more ball in frame 10");
    assert!(finding.help().unwrap().starts_with("the score is 290 so far, and can reach 300"));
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
        ("20 39 48 58 66 76 82 112 140 159", 4, "the strike's bonus seems to be missing"),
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

/// `sheet` with the fix of `finding`, if it has one.
fn fixed(sheet: &str, finding: &Finding) -> Option<String> {
    let edit = finding.fix().first()?;
    let offset = |(line, column): (u64, u64)| {
        let before: usize = sheet.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        before + sheet[before..].chars().take(column as usize - 1).map(char::len_utf8).sum::<usize>()
    };
    Some([&sheet[..offset(edit.start())], edit.text(), &sheet[offset(edit.end())..]].concat())
}

#[test]
fn a_clear_repair_is_offered() {
    for (wrong, right) in [
        ("X 7/ 9O X -8 8/ -6 X X X81", "X 7/ 90 X -8 8/ -6 X X X81"),
        ("××××××××××××", "XXXXXXXXXXXX"),
        ("X 7X 9- X -8 8/ -6 X X X81", GAME),
        ("X7X9-X-88/-6XXX81", "X7/9-X-88/-6XXX81"),
        ("91 9- 9- 9- 9- 9- 9- 9- 9- 9-", "9/ 9- 9- 9- 9- 9- 9- 9- 9- 9-"),
        ("X 73 9- X -8 8/ -6 X X X81 = 167", "X 7/ 9- X -8 8/ -6 X X X81 = 167"),
        ("XXXXXXXXXXXX = 30", "XXXXXXXXXXXX = 300"),
        ("XXXXXXXXXXXX = 30 60 9 120 150 180 210 240 270 300", "XXXXXXXXXXXX = 30 60 90 120 150 180 210 240 270 300"),
    ] {
        let [finding] = &findings(wrong, bowling())[..] else { panic!("{wrong} has one finding") };
        assert_eq!(fixed(wrong, finding).as_deref(), Some(right));
    }
}

#[test]
fn a_doubtful_repair_is_not() {
    for sheet in [
        // One mistyped mark would explain the total.
        "5/ 7/ 51 23 -2 2/ 26 8/ 3/ X5/ = 110",
        "XXXXXXXXXXXX = 299",
        // The `X` may begin the tenth, and `73` may have been `72`.
        "9-9-9-9-9-9-9-9-5X81",
        "X 73 9- X -8 8/ -6 X X X81",
        // The repair would leave a mistake.
        "X 7/ 9l X -8 8/ -6 X X X81",
        "X 7X 9- X -8 8/ -6 X X X81 = 160",
        "X 7/ 9O X O8 8/ -6 X X X81",
        &format!("{HEADER}\nAna,7/,9/,13,3/,X,4/,8/,X,6/,5/1158,"),
    ] {
        let found = findings(sheet, bowling());
        assert!(!found.is_empty() && found.iter().all(|finding| finding.fix().is_empty()), "{sheet}: {found:?}");
    }
}

/// A right game with a right claim, as a line or as a row of cells, and the length of what stands before its marks.
fn claimed_game() -> impl Strategy<Value = (String, usize)> {
    let frames = vec(select(vec!["X", "X", "7/", "-/", "9-", "81", "-6", "34", "1-"]), 9);
    let last = select(vec!["XXX", "X7/", "X81", "9/X", "5/4", "72", "--"]);
    (frames, last, 0..4).prop_map(|(mut frames, last, layout)| {
        frames.push(last);
        let totals = kata::bowling(&frames.concat(), &bowling()).value().unwrap().frames();
        let totals: Vec<_> = totals.iter().map(u32::to_string).collect();
        let (before, entry) = match layout {
            0 => ("Ana: ".to_owned(), frames.concat()),
            1 => ("Ana: ".to_owned(), format!("{} = {}", frames.join(" "), totals[9])),
            2 => ("Ana: ".to_owned(), format!("{} = {}", frames.join(" "), totals.join(" "))),
            _ => (format!("{HEADER}\nAna,"), format!("{},{}", frames.join(","), totals[9])),
        };
        (format!("{before}{entry}"), before.len())
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn applying_a_fix_leaves_the_game_clean(
        (mut sheet, start) in claimed_game(),
        mistakes in vec((any::<Index>(), select(vec!["", "0", "1", "3", "9", "X", "/", "-", "O", "l", "_", "\\"])), 1..3),
    ) {
        for (place, typed) in mistakes {
            let at = start + place.index(sheet.len() - start);
            sheet.replace_range(at..=at, typed);
        }
        for repaired in findings(&sheet, bowling()).iter().filter_map(|finding| fixed(&sheet, finding)) {
            prop_assert!(findings(&repaired, bowling()).is_empty(), "{sheet} became {repaired}");
        }
    }

    #[test]
    fn no_fix_overwrites_a_right_total(
        (mut sheet, start) in claimed_game(), place: Index, typed in select(vec!["-", "1", "2", "5", "8", "/"]),
    ) {
        let end = sheet.find(" =").or(sheet.rfind(',')).unwrap_or(sheet.len());
        let marks: Vec<_> = (start..end).filter(|&at| !matches!(&sheet[at..=at], " " | ",")).collect();
        let at = *place.get(&marks);
        sheet.replace_range(at..=at, typed);
        for repaired in findings(&sheet, bowling()).iter().filter_map(|finding| fixed(&sheet, finding)) {
            prop_assert_eq!(&repaired[end..], &sheet[end..], "{}", sheet);
        }
    }
}

#[test]
fn games_parse_as_their_grammar_says() {
    // With a name before it, no part of a sentence is taken for one.
    let read = |sentence: &str| kata::bowling(&format!("Ana: {sentence}"), &Options::default()).findings().to_vec();
    grammar::assert_sentences_parse("bowling", read, grammar::has_code(&["unknown_mark"]));
    let pairs = [
        ("X 90", "X 9O"),
        ("X S8/", "X S0/"),
        ("X 8*1", "X -*1"),
        ("X (8)1", "X (10)"),
        ("X ⑨-", "X ⑩-"),
        ("X (ok) X", "X (XX) X"),
        ("X (7 up) X", "X (7 up X"),
        ("10;9;0", "10;9.0"),
    ];
    grammar::assert_near_misses_fail("bowling", &pairs, read, grammar::has_code(&["unknown_mark"]));
}

#[test]
fn a_named_run_of_strikes_is_no_letter_table() {
    assert_eq!(crate::support::digest("Bo: X X X", Options::default().partial(true)), "Bo=60");
}
