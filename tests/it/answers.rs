//! Test cases as a dojo writes them, and games as a chat or a card of counts has them.

use kata::{Item, Options, Reader};
use proptest::prelude::*;

use crate::support::games::{game, joined, running_totals, seeded};
use crate::support::{GAME, Shell, assert_digests, digest};

const FRAMES: &str = "Name,1,2,3,4,5,6,7,8,9,10";
const DUEL: &str = "Black: 2H 4S 4C 2D 4H  White: 2S 8S AS QS 3S";
const LEVEL: &str = "Ana: 2H 3D 5S 9C KD vs Bo: 2D 3H 5C 9S KH";

fn read(sheet: &str) -> String {
    digest(sheet, Options::default())
}

/// A frame's counts with slashes between them.
fn separated_frames(balls: &[u32], frames: &[String]) -> Vec<String> {
    let mut balls = balls.iter().copied();
    frames.iter().map(|marks| joined(&balls.by_ref().take(marks.len()).collect::<Vec<_>>(), " / ")).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_game_is_read_with_its_answer((balls, frames) in game()) {
        let score = running_totals(&balls)[9];
        let (marks, spaced) = (frames.concat(), frames.join(" "));
        let forms = [
            format!("{marks}=>@"),
            format!("{marks}->@"),
            format!("{spaced} -> @"),
            format!("{spaced} → @"),
            format!("{marks} @"),
            format!("{spaced},@"),
            format!("{};@", joined(&balls, ",")),
            format!("input,expected\n{marks},@"),
            format!("[{{\"input\": {balls:?}, \"answer\": @}}]"),
        ];
        for form in forms {
            prop_assert_eq!(read(&form.replace('@', &score.to_string())), score.to_string(), "{}", form);
            let mistake = score + 1;
            prop_assert_eq!(read(&form.replace('@', &mistake.to_string())), format!("wrong_claim<{mistake}> {score}"), "{}", form);
        }
    }

    #[test]
    fn any_game_is_read_after_a_stamp((balls, frames) in game()) {
        let score = running_totals(&balls)[9];
        for start in ["[12/8/26, 9:41 PM] Ana:", "12/8/26, 9:41 PM - Ana:", "[19:30] Ana:", "2026-01-06 Ana"] {
            let line = format!("{start} {}", frames.join(" "));
            prop_assert_eq!(read(&line), format!("Ana={score}"));
            prop_assert_eq!(read(&format!("{line} = 301")), format!("wrong_claim<301> Ana={score}"));
        }
    }

    #[test]
    fn any_game_is_read_with_slashes_between_its_counts((balls, frames) in game(), at in 0..9usize) {
        let mut cells = separated_frames(&balls, &frames);
        let sheet = |cells: &[String]| format!("{FRAMES}\nAna,{}", cells.join(","));
        prop_assert_eq!(read(&sheet(&cells)), format!("Ana={}", running_totals(&balls)[9]));
        cells[at] = "7 / 4".to_owned();
        prop_assert_eq!(read(&sheet(&cells)), "too_many_pins<7 / 4>");
    }
}

#[test]
fn a_slash_is_a_spare_unless_a_cell_shows_otherwise() {
    let row = |cells: &str| format!("{FRAMES}\nAna,{cells}");
    assert_digests(
        &Options::default(),
        &[
            (&row("X,7 /,9 -,X,- 8,8 /,- 6,X,X,7 / 2"), "Ana=149"),
            (&row("X,7 /,9 / 0,X,0 / 8,8 / 2,-6,X,X,X / 8 / 1"), "Ana=167"),
            (&row("10,7/3,9/0,10,0/8,8/2,0/6,10,10,10/8/1"), "Ana=167"),
            (&row("X,7/2,9-,X,-8,8/,-6,X,X,X81"), "extra_balls<2>"),
        ],
    );
}

#[test]
fn a_stamp_is_the_date() {
    let sheet = format!("[12/8/26, 9:41 PM] Ana: {GAME}\n[19:30] Bo: {GAME}\n2026-12-15 Ana {GAME}");
    let shell = Shell::new().with("chat.txt", sheet);
    let by_date = shell.run("kata report --format csv --by date chat.txt").out;
    assert!(by_date.contains("12/8/26") && by_date.contains("2026-12-15") && !by_date.contains("19:30"), "{by_date}");
    assert_eq!(read("9/9/90 X X X X X X XXX"), "257");
}

#[test]
fn a_last_field_is_no_claim_if_it_may_be_a_ball_or_a_card_too_many() {
    assert_digests(
        &Options::default(),
        &[
            ("X 7/ 9- X -8 8/ -6 X X X81 167", "167"),
            ("Ana: X 7/ 9- X -8 8/ -6 X X X81 (167)", "Ana=167"),
            ("Ana: X 7/ 9- X -8 8/ -6 X X X81 (176)", "wrong_claim<176> Ana=167"),
            ("Ana: X 7/ 9- X -8 8/ -6 X X X81 = 167 (PB!)", "Ana=167"),
            ("Ana: X 7/ 9- X -8 8/ -6 X X X81 = 176 (PB!)", "wrong_claim<176> Ana=167"),
            ("Ana: X 7/ 9- X -8 8/ -6 X X X81 = 167 (176)", "wrong_claim<167 (176)> Ana=167"),
            ("Ana,X,7/,9-,X,-8,8/,-6,X,X,X81,167", "Ana=167"),
            ("9- 9- 9- 9- 9- 9- 9- 9- 9- 9- 90", "90"),
            ("9- 9- 9- 9- 9- 9- 9- 9- 9- 9- 81", "extra_balls<81>"),
            ("0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0", "extra_balls<0>"),
            ("\"XXXXXXXXXXXX\",\"300\"", "300"),
            ("XXXXXXXXXXX,300", "unfinished<X>"),
            ("3 3 3 roi roi 50\n3 3 3 roi roi full house\n3 3 4 5 6,5", "50 50 5"),
            ("3 3 3 roi roi, Le Carré", "wrong_claim<Le Carré> 50"),
            ("3 3 4 5 roi 5", "card_count<3 3 4 5 roi 5>"),
        ],
    );
}

#[test]
fn a_winner_is_named_in_words() {
    let is_clean =
        |deal: &str, claim: &str| ["=", "->", ","].map(|link| !read(&format!("{deal} {link} {claim}")).contains('<'));
    for claim in ["Black", "Black wins", "black gagne !", "Player 1 wins.", "Black wins with a full house"] {
        assert_eq!(is_clean(DUEL, claim), [true; 3], "{claim}");
    }
    for claim in ["White wins", "Tie.", "Black and White", "Black wins with a flush", "Black loses"] {
        assert_eq!(is_clean(DUEL, claim), [false; 3], "{claim}");
    }
    for claim in ["Tie.", "Ana and Bo", "Bo et Ana", "Ana & Bo tie", "split pot", "Égalité"] {
        assert_eq!(is_clean(LEVEL, claim), [true; 3], "{claim}");
    }
    for claim in ["Ana", "Ana wins", "Ana and Ana", "Ana and Cy"] {
        assert_eq!(is_clean(LEVEL, claim), [false; 3], "{claim}");
    }
    assert!(!read(&format!("{DUEL} => Black wins. - with full house: 4 over 2")).contains('<'));
}

#[test]
fn an_illegal_entry_may_say_so() {
    assert_digests(
        &Options::default(),
        &[
            ("XXXXXXXXXXX = error\nXXXXXXXXXXXX = 300\nTotal: 301", "300 wrong_claim<301>"),
            ("XXXXXXXXXXX->Erreur\n\"\" => invalid\n55 87,illegal\nabc = error", ""),
            ("XXXXXXXXXXXX = error", "wrong_claim<error> 300"),
            ("3 3 3 3 3 = error\n3 3 3 3 2 = error", "wrong_claim<error> 200"),
            ("input,expected\nXXXXXXXXXXX,error\n5,error\nXXXXXXXXXXXX,error", "wrong_claim<error> 300"),
            (&format!("{FRAMES},Score\nAna,87,X,X,X,X,X,X,X,X,XXX,invalid"), ""),
        ],
    );
    let shell = Shell::new().with("a.txt", "XXXXXXXXXXX = error\nXXXXXXXXXXXX\n");
    assert_eq!(shell.screen("kata score --total a.txt"), "300\n");
    assert!(shell.screen("kata inspect a.txt").contains("1 scored, 1 checked"));
}

#[test]
fn a_column_of_answers_is_told_by_its_values() {
    assert_digests(
        &Options::default(),
        &[
            ("entrée;attendu\n3 3 3 2 2;full\n3 3 4 5 roi;20", "50 wrong_claim<20> 5"),
            ("rolls,result\nXXXXXXXXXXXX,299", "wrong_claim<299> 300"),
            ("rolls,Result,Winner\nXXXXXXXXXXXX,W,Owls\nXXXXXXXXXXXX,L,Foxes", "300 300"),
            ("rolls,Result\nXXXXXXXXXXXX,2\nXXXXXXXXXXXX,0", "300 300"),
            ("Name,Score,Result,Expected\nAna,150,W,170", "Ana=150"),
            ("Name,Result\nAna,XXXXXXXXXXXX", "Ana=300"),
        ],
    );
    assert!(read(&format!("hand,winner\n{DUEL},White")).starts_with("wrong_claim<White> Black wins"));
}

#[test]
fn a_column_of_answers_stays_a_field() {
    let sheet = "rolls,expected,Result\nXXXXXXXXXXXX,300,W";
    let Some(Item::Entry(entry)) = Reader::new("sheet", sheet.as_bytes(), Options::default()).next() else { panic!() };
    assert_eq!(entry.fields().collect::<Vec<_>>(), [("expected", "300"), ("Result", "W")]);
}

#[test]
fn a_page_of_prose_yields_its_examples() {
    let page = "Ranking hands\nEach hand earns points.\n- Four alike : 4 equal cards => 200pts\nPick a language\nJS\n\
        Expected answer\n50\nFor example:\n- 3 3 3 roi roi (full)";
    assert_digests(
        &Options::default(),
        &[
            (page, "50"),
            ("3 3 3 roi roi\nJS", "50 card_count<JS>"),
            ("8 4 as 3 6\n4 4 4 4 as\nRéponse attendue : 220", "1 200 wrong_claim<220>"),
            ("XXXXXXXXXXXX\nExpected: 300\nXXXXXXXXXXXX\nTotal => 300", "300 300"),
        ],
    );
}

#[test]
fn eval_takes_words_and_options_in_any_order() {
    let shell = Shell::new();
    for (line, screen) in [
        ("3 3 3 roi roi", "50\n"),
        ("--partial X 7/", "30\n"),
        ("X --rules no-tap 9 --partial --color=never", "30\n"),
        ("-7 -- -- -- -- -- -- -- -- -/ X --strict", "27\n"),
        ("-- -7 -- -- -- -- -- -- -- -- --", "7\n"),
        ("--------------------", "0\n"),
        ("7 - -2", "9\n"),
        ("'XXXXXXXXXXXX -> 300'", "300\n"),
    ] {
        assert_eq!(shell.screen(&format!("kata eval {line}")), screen, "{line}");
    }
    assert_eq!(shell.run("kata eval X 7/ --partail").status, 2);
    assert!(shell.run("kata eval 'XXXXXXXXXXXX -> 299'").err.contains("sheet::wrong_claim"));
}

#[test]
fn score_can_leave_out_what_is_bad() {
    let shell = Shell::new().with("a.txt", "XXXXXXXXXXXX\nXXXXXXXXXXX\nXXXXXXXXXXXX = 299\n");
    let ran = shell.run("kata score --total --skip-bad a.txt");
    assert_eq!((ran.status, ran.out.as_str(), ran.err.matches("ignored a.txt:").count()), (0, "300\n", 2));
    assert!(ran.err.contains("2 entries with errors left out"), "{}", ran.err);
    for (line, status) in
        [("echo XXXXXXXXXXX | kata score --total --skip-bad", 1), ("kata score --total --skip-bad a.txt b.txt", 2)]
    {
        let ran = shell.run(line);
        assert_eq!((ran.status, ran.out.as_str()), (status, ""), "{line}");
    }
}

#[test]
fn cases_may_all_be_illegal() {
    assert_eq!(digest("input,expected\nXXXXXXXXXXX,error\nXXXXXXXXXXXXX,error", Options::default()), "");
}
