//! `kata generate`: whatever it writes, `kata check` reads and agrees with.

use kata::Options;

use crate::support::{Shell, assert_digests};

#[test]
fn every_generated_sheet_is_clean_and_has_its_share_of_illegal_cases() {
    let shell = Shell::new();
    let bowling =
        ["ten-pin", "current-frame", "no-tap", "candlepin", "duckpin", "five-pin"].map(|rules| ("bowling", rules));
    for (game, rules) in
        bowling.into_iter().chain([("poker", ""), ("poker", "holdem"), ("poker", "omaha"), ("table", "")])
    {
        let rules = if rules.is_empty() { String::new() } else { format!("--rules {rules}") };
        for format in ["text", "csv", "json"] {
            let command = format!("kata generate {game} {rules} --format {format} --count 60 --illegal 25");
            assert_eq!(shell.run(&command).out.matches("error").count(), 15, "{command}");
            let checked = shell.screen(&format!("{command} | kata check {rules}"));
            assert!(checked.starts_with("checked 1 file: 0 errors, 0 warnings"), "{command}: {checked}");
            assert!(game == "table" || checked.contains(" 45 entries scored"), "{command}: {checked}");
        }
    }
}

#[test]
fn the_seed_decides_all_but_the_edge_cases() {
    let shell = Shell::new();
    let [first, again, other] = [7, 7, 8].map(|seed| shell.run(&format!("kata generate bowling --seed {seed}")).out);
    assert_eq!(first, again);
    assert_ne!(first, other);
    assert!(other.starts_with("-- -- -- -- -- -- -- -- -- -- = 0\nX X X X X X X X X XXX = 300\n"), "{other}");
    let questions: Vec<_> = first.lines().map(|line| line.split(" = ").next().unwrap()).collect();
    assert_eq!(Vec::from_iter(shell.run("kata generate bowling --seed 7 --no-answers").out.lines()), questions);
}

#[test]
fn rules_of_another_game_are_refused() {
    let ran = Shell::new().run("kata generate poker --rules duckpin");
    assert_eq!((ran.status, ran.err.as_str()), (2, "error: --rules duckpin is for bowling, and not for poker\n"));
}

#[test]
fn a_conversion_is_marked_strictly() {
    let table = r#"{"a": 1, "e": 1}"#;
    let wrong = |answer: &str| (format!(r#"{{"1": ["A", "E"]}} = {answer}"#), format!("wrong_claim<{answer}> {table}"));
    for answer in [r#"{"a": 1}"#, r#"{"A": 1, "E": 1}"#, r#"{"a": 1, "e": 2}"#, r#"{"1": ["A", "E"]}"#, "error"] {
        let (sheet, expected) = wrong(answer);
        assert_digests(&Options::default(), &[(&sheet, &expected)]);
    }
    assert_digests(&Options::default(), &[(r#"{"1": ["A", "E"]} => {"e":1,"a":1}"#, table)]);
    let ran = Shell::new().run("kata generate table --format json | kata convert");
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
}

#[test]
fn cases_are_read_back_with_no_legal_one_or_no_answers() {
    for options in ["--illegal 100 --format csv", "--illegal 100 --format json", "--no-answers --format csv"] {
        for game in ["bowling", "poker"] {
            let screen = Shell::new().screen(&format!("kata generate {game} {options} | kata check"));
            assert!(screen.contains("checked 1 file: 0 errors, 0 warnings"), "{game} {options}: {screen}");
        }
    }
}

#[test]
fn a_case_of_a_table_may_have_its_answer_first() {
    let cases = "// sorted\n{\"expected\": {\"a\": 2}, \"input\": {\"1\": [\"A\"]}}\n";
    let screen = Shell::new().with("a.jsonl", cases).screen("kata check --format short a.jsonl");
    assert!(screen.contains("sheet::wrong_claim") && screen.contains("1 error, 0 warnings"), "{screen}");
}
