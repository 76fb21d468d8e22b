//! How files, arguments and typed lines get into a script.

use crate::support::Shell;
#[cfg(feature = "xlsx")]
use crate::support::books::{Tab, xls};

/// What an entry prints, after the codes of its findings.
fn evaluated(shell: &Shell, entry: &str) -> String {
    let ran = shell.run(&format!("kata eval -- '{entry}'"));
    let codes = ran.err.lines().filter(|line| !line.contains(' ')).filter_map(|line| line.split_once("::"));
    codes.map(|(_, name)| name).chain(ran.out.lines()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_rows(options: &str, cases: &[(&str, &str)]) {
    let found = |grid| evaluated(&Shell::new().with("grid", grid), &format!("rows(\"grid\", {options})"));
    let all = cases.iter().map(|&(grid, expected)| (grid, found(grid), expected));
    let wrong: Vec<_> = all.filter(|(_, found, expected)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_form_of_a_grid_gives_the_same_records() {
    let grids = [
        "Who,Paid\nAna,20\n\n,\nBo,15\n",
        "Who;Paid\r\n\"Ana\";20\r\nBo;15",
        "Who\tPaid\nAna\t20\nBo\t15\n",
        "Who|Paid\nAna|20\nBo|15\n",
        "Who:Paid\nAna:20\nBo:15\n",
        "sep=!\nWho!Paid\nAna!20\nBo!15\n",
        "| Who | Paid |\n|---|--:|\n| **Ana** | 20 |\n| Bo | 15 |\n",
        r#"[{"Who": "Ana", "Paid": 20}, {"Who": "Bo", "Paid": "15"}]"#,
        "{\"Who\": \"Ana\", \"Paid\": 20}\n{\"Who\": \"Bo\", \"Paid\": 15}\n",
        r#"{"values": [["Who", "Paid"], ["Ana", 20], [], ["Bo", 15]]}"#,
        r#"{"columns": ["Who", "Paid"], "data": [["Ana", 20], ["Bo", 15]]}"#,
    ];
    assert_rows("{}", &grids.map(|grid| (grid, r#"[{Who: "Ana", Paid: "20"}, {Who: "Bo", Paid: "15"}]"#)));
    let wide: Vec<_> = "\u{feff}Who\tPaid\nZoé\t2\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shell = Shell::new().with("wide", wide).with("old", b"Who;Paid\nZo\xe9;2\n");
    assert_eq!(evaluated(&shell, r#"rows("wide")[0].Who + rows("old")[0].Who"#), "ZoéZoé");
}

#[test]
fn a_delimiter_in_a_cell_is_no_delimiter() {
    assert_rows(
        "{}",
        &[
            ("a;b\nLi, Bo;1,5\nx;2,5\n", r#"[{a: "Li, Bo", b: "1,5"}, {a: "x", b: "2,5"}]"#),
            ("a\nx\nLi, Bo\n", r#"[{a: "x"}, {a: "Li, Bo"}]"#),
            ("a,b\nx|y,19:30\n", r#"[{a: "x|y", b: "19:30"}]"#),
        ],
    );
}

#[test]
fn nothing_of_a_grid_is_lost_in_silence() {
    assert_rows(
        "{}",
        &[
            ("", "[]"),
            ("a,b\n", "[]"),
            ("Dues\nSeason:,2026\na,b,c\nx,1,2\n", r#"skipped_line [{a: "x", b: "1", c: "2"}]"#),
            ("a,a,a_2\nx,y,z\n", r#"doubtful_column [{a: "x", a_3: "y", a_2: "z"}]"#),
            (",b,\n1,x,\n", r#"doubtful_column [{A: "1", b: "x"}]"#),
            ("a,b\nx,y,z\nu,v\n", r#"ragged_row [{a: "x", b: "y", C: "z"}, {a: "u", b: "v"}]"#),
            ("a,b\nx\nu,v\n", r#"ragged_row [{a: "x", b: ""}, {a: "u", b: "v"}]"#),
            ("Ana,20\nBo,15\n", r#"two_readings [{Ana: "Bo", "20": "15"}]"#),
            ("a,1,2\nx,5,6\n", r#"[{a: "x", "1": "5", "2": "6"}]"#),
            ("a,b\n\"x,1\n", "syntax"),
            ("|a|b|\n|-|-|\n|x|y|\n\n|c|d|\n|-|-|\n|u|v|\n", r#"skipped_line [{a: "x", b: "y"}]"#),
            (
                r#"{"n": 1, "p": [{"a": [1, 2], "b": null}], "q": [{}]}"#,
                r#"skipped_line skipped_line [{a: "[1, 2]", b: ""}]"#,
            ),
            (r#"[{"a": 1, "a": 2}]"#, r#"doubtful_column [{a: "1", a_2: "2"}]"#),
            (r#"{"Ana": {"a": 1}}"#, r#"[{key: "Ana", a: "1"}]"#),
            (r#"[{"a": 1"#, "syntax"),
        ],
    );
}

#[test]
fn options_settle_a_grid() {
    assert_rows("{header: false}", &[("Ana,20\n", r#"[{A: "Ana", B: "20"}]"#)]);
    assert_rows("{header: 2}", &[("x,y\na;5\n1;2\n", r#"[{a: "1", "5": "2"}]"#), ("a,b\n", "unknown_layout")]);
    assert_rows("{delimiter: \" \"}", &[("a  b\n1,5 2\n", r#"[{a: "1,5", b: "2"}]"#)]);
    assert_rows(
        "{sheet: \"q\"}",
        &[(r#"{"p": [{}], "q": [{"a": 1}]}"#, r#"[{a: "1"}]"#), (r#"{"p": [{}]}"#, "unknown_layout")],
    );
    assert_rows("{game: \"poker\"}", &[("a\n", "type")]);
}

#[cfg(feature = "xlsx")]
#[test]
fn a_workbook_names_its_worksheets() {
    let tabs = [Tab::new("Week 1", "Name,Score\nAna,150"), Tab::new("Dues", "Our dues\n\nWho,Paid\nBo,15\nCy")];
    let shell = Shell::new().with("book.xls", xls(&tabs));
    assert_eq!(evaluated(&shell, r#"rows("book.xls")"#), r#"skipped_line [{Name: "Ana", Score: "150"}]"#);
    assert!(shell.screen(r#"kata eval 'rows("book.xls")'"#).contains("and not `Dues`"));
    assert_eq!(
        evaluated(&shell, r#"rows("book.xls", {sheet: "dues"})"#),
        r#"skipped_line [{Who: "Bo", Paid: "15"}, {Who: "Cy", Paid: ""}]"#
    );
    assert_eq!(evaluated(&shell, r#"load("book.xls").map(g => [g.file, g.worksheet])"#), r#"[["book.xls", "Week 1"]]"#);
}

#[test]
fn a_script_can_judge_claims_itself() {
    let shell = Shell::new()
        .with("a.txt", "XXXXXXXXXXXX = 290\nXXXXXXXXXXXX\nAna: = 150\nXXXXXXXXXXXX = error\n")
        .with("a.csv", "hand,category\n3 3 3 K K,pair\n")
        .with("total.txt", "XXXXXXXXXXXX\nTotal: 290\n")
        .with("bad.csv", "Name,Score\nAna,15O\nBo,160\n");
    let claims = |file| evaluated(&shell, &format!("load(\"{file}\", {{claims: false}}).map(g => g.claim)"));
    assert_eq!(claims("a.txt"), r#"[290, none, 150, "error"]"#);
    assert_eq!(claims("a.csv"), r#"["pair"]"#);
    assert_eq!(claims("total.txt"), "wrong_claim [none]");
    assert_eq!(claims("bad.csv"), "wrong_claim");
    assert_eq!(evaluated(&shell, r#"load("a.csv")"#), "wrong_claim");
    assert_eq!(evaluated(&shell, r#"[(poker "33322 (50)").claim, (bowling "XXXXXXXXXXXX = 300").claim]"#), "[50, 300]");
    assert_eq!(
        evaluated(&shell, r#"[(poker "33322").file, (poker "33322").description]"#),
        r#"[none, "full house, threes over twos"]"#
    );
    assert_eq!(evaluated(&shell, r#"(poker "KK2A3 vs KK2Q3").reason"#), "pair of kings, ace kicker against queen");
}

#[test]
fn a_script_goes_on_after_a_bad_or_missing_file() {
    let script =
        r#"for path in args { print diagnose(path).map(f => f.code) }; print diagnose("part", {partial: true})"#;
    let shell = Shell::new().with("a.kata", script).with("good", "XXXXXXXXXXXX").with("part", "X 7/ 9- X");
    let ran = shell.run("kata run a.kata missing part good");
    assert_eq!(
        (ran.status, &*ran.out),
        (0, "[\"input::unreadable\"]\n[\"bowling::unfinished\"]\n[]\n[]\n"),
        "{}",
        ran.err
    );
    assert_eq!(evaluated(&shell, r#"diagnose("bowling")"#), "arity");
}

#[test]
fn a_typed_path_is_found_where_it_was_typed() {
    let shell = Shell::new()
        .with("s/a.kata", r#"let own = "week"; print lines(args[0]) + lines(own)"#)
        .with("s/b.kata", r#"print lines("{args[0]}/one")"#)
        .with("s/week", "script's")
        .with("s/extra", "extra")
        .with("s/data/one", "script's")
        .with("data/one", "typed")
        .with("week", "typed");
    assert_eq!(shell.screen("kata run s/a.kata week"), "[\"typed\", \"script's\"]\n");
    assert_eq!(shell.screen("kata run s/a.kata extra"), "[\"extra\", \"script's\"]\n");
    assert_eq!(shell.screen("kata run s/b.kata data"), "[\"typed\"]\n");
    for (script, argument, found) in [
        (r#"print lines("{args[0]}ek") # not "week""#, "we", "typed"),
        (r#"print lines(args[0].split(",")[1])"#, "one,week", "typed"),
        (r#"print lines("data/{"one"}")"#, "data", "script's"),
    ] {
        assert_eq!(
            shell.screen(&format!("echo '{script}' > s/c.kata; kata run s/c.kata {argument}")),
            format!("[\"{found}\"]\n"),
            "{script}"
        );
    }
    assert!(!shell.screen("kata run s/a.kata nothing").contains("s/nothing"));
}

#[test]
fn a_typed_entry_gets_its_own_games_findings() {
    let shell = Shell::new();
    for (entry, expected) in [
        ("AsKd7h7c2x", "unknown_card"),
        ("Ana: \"As Kd 7h 7c 2x\"", "unknown_card"),
        ("As Kd 7h 7c 2s!", "unknown_card"),
        ("AKQJT vs 22334 = 1", "wrong_claim"),
        ("XXXXXXXXXXXX => 290", "wrong_claim"),
        ("XXXXXXXXXXXX => 300", "300"),
        ("XXXXXXXXXXX = error", "illegal, as claimed"),
        ("Ana: abs", "no game to score"),
        ("Ana: = A145", "no game to score"),
        ("[]", "[]"),
        ("2 + 3 + 4 + 5 +* 6", "syntax"),
        ("poker \"As Kd 7h 7c 2s\" +* 1", "syntax"),
        ("stash1", "unknown_name"),
        ("stack => 1", "<function (stack)>"),
    ] {
        assert_eq!(evaluated(&shell, entry), expected, "{entry}");
    }
}

#[test]
fn the_repl_takes_a_table_and_lists_its_names() {
    let session = "1 +* 2\n:set table t\nlet xs = [1, 2]\nabba\n:set table missing\n:names\n:set table none\n:set\n";
    let ran = Shell::new().with("t", "1: A\n3: B\n").with("session", session).run("kata repl < session");
    assert!(ran.out.starts_with("8\n_   8 (abba)\nxs  a list of 2 items\n"), "{ran:?}");
    assert!(ran.out.ends_with("table    none\n") && ran.err.contains("missing"), "{ran:?}");
}

#[test]
fn an_empty_list_among_rows_hides_none_of_them() {
    let shell = Shell::new().with("a.json", r#"{"Ana": [150], "Bo": [], "Cy": [170]}"#);
    assert_eq!(evaluated(&shell, r#"rows("a.json").map(row => row.key)"#), r#"["Ana", "Bo", "Cy"]"#);
}
