//! What scripts see of entries, and the mistakes in using it that draw a warning.

use crate::support::Shell;

/// What a script prints, and then the help of each finding.
fn run(script: &str) -> String {
    let shell = Shell::new()
        .with("a.kata", script)
        .with("a.csv", "Week,Bowler,Team,Marks,Score\n1,Ana,Owls,XXXXXXXXXXXX,300\n1,,Owls,X X X X X X X X X XXX,300\n1,Bo,Owls,XXXXXXXXXXXX,300\n")
        .with("b.csv", "Name,Note,Note_2,Note,Score\nAna,a,b,c,150\n")
        .with("a.jsonl", "{\"name\": \"Ana\", \"score\": 150}\n{\"name\": \"Bo\", \"score\": 150, \"ball\": \"red\"}\n");
    let records = shell.run("kata run --format json a.kata").out;
    let records = records.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let texts = records.filter_map(|record| Some(record["text"].as_str().or(record["help"].as_str())?.to_owned()));
    texts.collect::<Vec<_>>().join(" | ")
}

#[test]
fn entries_show_all_that_was_read() {
    for (expression, prints) in [
        (
            r#"load("a.csv")[0].fields"#,
            r#"{Week: "1", Bowler: "Ana", Team: "Owls", Marks: "XXXXXXXXXXXX", Score: "300"}"#,
        ),
        (r#"load("a.csv").map(g => [g.text, g.week, g.team])[0]"#, r#"["XXXXXXXXXXXX", 1, "Owls"]"#),
        (r#"[load("a.jsonl")[0].text, load("a.jsonl")[0].scorecard]"#, r#"["150", none]"#),
        (r#"(poker "Ana: as 2 3 4 6 = 1").text"#, "as 2 3 4 6"),
        (
            r#"(poker "As Kd vs Qs Qd on 2c 3c 9d").hands.map(h => [h.hole, h.rank, h.text])[1]"#,
            r#"[["Q♠", "Q♦"], 2, "Q♠ Q♦"]"#,
        ),
        (r#"tabulate([{name: "Zoé", pins: 99}, {pins: 150, note: none}])"#, "name  pins  note\nZoé     99\n       150"),
        (r#"tabulate([{"a\nb": 1}])"#, "a b\n  1"),
        (r#"load("b.csv")[0].fields.keys()"#, r#"["Name", "Note", "Note_2", "Note_3", "Score"]"#),
        ("[[3, 1, 2].min_by(x => -x), zip([1, 2], [3])]", "[3, [[1, 3]]]"),
    ] {
        assert_eq!(run(&format!("print {expression}")), prints);
    }
}

#[test]
fn unique_and_contains_go_by_content() {
    for (expression, prints) in [
        (r#"load("a.csv").unique().map(g => g.label)"#, r#"["Ana", "Bo"]"#),
        (r#"load("a.jsonl").unique().len()"#, "2"),
        (
            r#"[bowling "XXXXXXXXXXXX", bowling "Cy: XXXXXXXXXXXX", 300].map(g => load("a.csv").contains(g))"#,
            "[true, false, true]",
        ),
        (r#"[bowling "9-9-9-9-9-9-9-9-9-9-"].contains(bowling "81818181818181818181")"#, "false"),
        (r#"[poker "2s 2h 3d 4c 5s", poker "5s 4c 3d 2h 2s", poker "2c 2d 3d 4c 5s"].unique().len()"#, "2"),
    ] {
        assert_eq!(run(&format!("print {expression}")), prints);
    }
}

#[test]
fn what_can_only_be_a_mistake_gets_one_warning() {
    let hands = "let hands = [poker \"33322\", poker \"22345\", poker \"22334\"]\n";
    for (expression, prints) in [
        (r#"load("a.csv").map(g => g.fields.Tema).len()"#, "did you mean `Team`? | 3"),
        (r#"rows("a.csv")[0]["Mraks"]"#, "did you mean `Marks`? | none"),
        (r#"load("a.jsonl").map(g => g.fields.ball)"#, r#"[none, "red"]"#),
        (r#"hands.filter(h => h.category == "Full House").len()"#, "did you mean `full-house`? | 0"),
        (r#"hands.filter(h => ["pair", "twopair"].contains(h.category)).len()"#, "did you mean `two-pair`? | 1"),
        (r#"hands.filter(h => h.category != "flush").len()"#, "3"),
        (
            "hands.sort_by(h => h.category).len()",
            "compare the hands themselves, or use `.rank` for the order of the categories | 3",
        ),
        (r#"["pair", "flush"].sort()"#, r#"["flush", "pair"]"#),
        (r#"load("a.csv")[0].scorecard.any(f => f.kind == "strikes")"#, "did you mean `strike`? | false"),
    ] {
        assert_eq!(run(&format!("{hands}print {expression}")), prints);
    }
}

#[test]
fn a_function_is_offered_only_for_a_typo() {
    for (name, meant) in [("fliter", "filter"), ("summ", "sum"), ("rond", "round"), ("startsWith", "starts_with")] {
        assert_eq!(run(&format!("print {name}")), format!("did you mean `{meant}`?"));
    }
    for name in ["sqrt", "sin", "sub", "mode", "power", "foldr", "rsplit", "ltrim", "splice", "bind", "ord"] {
        assert!(!run(&format!("print {name}(1)")).contains("did you mean"), "{name}");
    }
}

#[test]
fn the_repl_s_advice_names_its_own_commands() {
    let shell = Shell::new();
    for (entry, advice) in [
        ("X 7/ 9- X", "`:set partial true`"),
        ("As Ks Qs Js 2d 3d 4d", "`:set rules holdem`"),
        ("As Ks Qs Js vs 2d 3d 4d 5d on 2c 3c 4c", "`:set rules omaha`"),
        ("621 7/ 811 X 54- 631 9/ 72- 81- 9-1", "`:set rules duckpin`"),
        ("XXXXXXXXXXXX = 290", "type the entry without its score"),
    ] {
        let shown = shell.run(&format!("echo '{entry}' | kata")).err.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(shown.contains(advice) && !shown.contains(" --"), "{shown}");
    }
}
