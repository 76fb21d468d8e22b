//! Marking a dojo's answers, and keeping converted tables up to date.

use kata::Options;

use crate::support::{Shell, assert_digests};

#[test]
fn a_line_that_ends_in_its_link_has_a_wrong_claim() {
    assert_digests(
        &Options::default(),
        &[
            ("XXXXXXXXXXXX =", "wrong_claim<=> 300"),
            ("XXXXXXXXXXXX => # crashed", "wrong_claim<=>> 300"),
            ("3 3 3 roi roi = ", "wrong_claim<=> 50"),
            ("Ana 150 160 =", "Ana=150 Ana=160 wrong_claim<=>"),
            ("== Week 1 ==\nXXXXXXXXXXXX", "300"),
        ],
    );
}

#[test]
fn generated_answers_are_all_right_in_every_form() {
    for game in ["bowling", "bowling --style kata", "poker --style kata", "poker --rules holdem", "table"] {
        for form in ["", "--no-answers", "--format csv --no-answers", "--format json", "--format json --no-answers"] {
            let generate = format!("kata generate {game} --count 40 --illegal 30");
            let script = format!(
                "{generate} {form} > cases; {generate} | sed 's/.* = //' > ana.out; kata mark --format csv cases ana.out"
            );
            assert_eq!(
                Shell::new().screen(&script),
                "name,right,wrong,unanswered,first_wrong\nana,40,0,0,\n",
                "{game} {form}"
            );
        }
    }
}

#[test]
fn a_gutter_game_of_three_balls_a_frame_is_a_case() {
    let script = "kata generate bowling --rules candlepin --style kata --count 2 --no-answers --format json > cases; \
        printf '0\\n300\\n' > ana.out; kata mark --rules candlepin cases ana.out";
    assert_eq!(Shell::new().run(script).status, 0);
}

#[test]
fn each_participant_has_a_row() {
    let shell = Shell::new()
        .with("cases.txt", "# Poker\n3 3 3 roi roi\n\n3 3 4 5 6 = 5\n3 3 3 3 3\n")
        .with("a/out.txt", "full house\r\n5 pts\r\nerror\r\nbye\r\n")
        .with("b/out.txt", "\n# 5\n200\n")
        .with("crashed", "");
    let ran = shell.run("kata mark --format csv cases.txt a/out.txt b/out.txt crashed");
    assert_eq!(
        (ran.status, ran.out.as_str()),
        (1, "name,right,wrong,unanswered,first_wrong\na/out.txt,3,0,0,\nb/out.txt,0,2,1,2\ncrashed,0,0,3,\n")
    );
    for part in [
        "more answers than the 3 cases",
        "case 2 is `# 5`, but should be 5",
        "pair earns 5",
        "crashed has no answer to case 1",
    ] {
        assert!(ran.err.contains(part), "{part}: {}", ran.err);
    }
    assert_eq!(shell.run("kata mark cases.txt a/out.txt").status, 0);
    assert_eq!(shell.run("kata mark cases.txt a/out.txt nobody").status, 2);
    let ran = shell.run("echo '3 3 3 roi roi = 5' | kata mark - a/out.txt");
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
}

#[test]
fn the_kata_style_has_no_spaces_and_no_suits() {
    let shell = Shell::new();
    assert_eq!(
        shell.screen("kata generate bowling --style kata --count 2"),
        "-------------------- = 0\nXXXXXXXXXXXX = 300\n"
    );
    assert_eq!(shell.screen("kata generate poker --style kata --count 2"), "7 5 4 3 2 = 1\nas as roi dame valet = 5\n");
    assert_eq!(shell.run("kata generate poker --style kata --rules holdem").status, 2);
}

#[test]
fn a_converted_table_is_checked_and_left_alone() {
    for (stored, says) in [
        ("{\r\n  \"q\": 10,\r\n  \"a\": 1\r\n}", ""),
        (
            r#"{"a": 1, "q": 1, "z": 3}"#,
            "`q` is 1 point, but should be 10 points; `z` is 3 points, but should be left out",
        ),
        (r#"{"A": 1, "Q": 10}"#, "another form"),
        ("", "no table"),
    ] {
        let shell = Shell::new().with("en.txt", "1: A\n10: Q").with("en.json", stored);
        let ran = shell.run("kata convert en.txt --check -o en.json");
        assert!(ran.status == i32::from(!says.is_empty()) && ran.err.contains(says), "{ran:?}");
        assert_eq!(shell.screen("cat en.json"), stored);
    }
    assert_eq!(
        Shell::new().run("kata convert examples/legacy.txt --check -o new.json 2>/dev/null; echo $?; ls").out,
        "1\nexamples\n"
    );
}

#[test]
fn every_table_of_a_file_is_checked() {
    for (name, tables) in
        [("a.txt", "# English\n1: A\n2: A\n# Norsk\n1: A\n10: C\n3: C"), ("a.csv", "letter,en,no\nA,1,1\nC,3,x\nA,2,1")]
    {
        let ran = Shell::new().with(name, tables).run(&format!("kata check --format short {name}"));
        assert_eq!((ran.status, ran.err.matches("error[table::").count()), (1, 2), "{ran:?}");
    }
}
