//! Saved layouts, as the commands, scripts and the language server find and check them.

use kata::Options;
use serde_json::Value;

use crate::support::grammar::{assert_near_misses_fail, assert_sentences_parse, has_code};
use crate::support::{Shell, assert_digests, findings};

const SHEET: &str = "Kuka;Eka;Toka\nAna;150;160\nBo;140;130\n";
const BOTH: &str = "table\n  \"Kuka\" is bowler\n  \"Eka\", \"Toka\" is score\n";
const FIRST: &str = "table\n  \"Kuka\" is bowler\n  \"Eka\" is score\n";
const SECOND: &str = "table\n  \"Kuka\" is bowler\n  \"Toka\" is score, game 2\n";
const BROKEN: &str = "table\n  \"Kuka\" is bolwer\n";
const PERFECT: &str = "Ana: XXXXXXXXXXXX\n";

fn last_record(shell: &Shell, line: &str) -> Value {
    serde_json::from_str(shell.run(line).out.lines().last().unwrap()).unwrap()
}

#[test]
fn the_grammar_file_is_the_parser_s() {
    let read = |layout: &str| findings(SHEET, Options::default().layout("a.layout", layout));
    assert_sentences_parse("layout", read, has_code(&["layout::syntax"]));
    let pairs = [
        ("table\nB.. is score\n", "B.. is score\n"),
        ("table\nA is score, week 1\n", "table\nA is score week 1\n"),
        ("table without header\nA is score\n", "table without header\n\"A\" is score\n"),
        ("absent \"DNB\"\n", "absent DNB\n"),
    ];
    assert_near_misses_fail("layout", &pairs, read, has_code(&["layout::syntax"]));
}

#[test]
fn the_option_outranks_the_sheet_s_layout_and_that_the_folder_s() {
    let shell = Shell::new().with("s/a.csv", SHEET).with("s/b.csv", SHEET).with("mine", SECOND);
    let shell = shell.with("s/kata.layout", BOTH).with("s/b.csv.layout", FIRST);
    for (arguments, layout) in [
        ("s/a.csv", "s/kata.layout".into()),
        ("s/b.csv", "s/b.csv.layout".into()),
        ("--layout mine s/b.csv", "mine".into()),
        ("--layout mine < s/b.csv", "mine".into()),
        ("--columns player=Kuka,score=Eka s/a.csv", Value::Null),
    ] {
        assert_eq!(last_record(&shell, &format!("kata inspect --format json {arguments}"))["layout"], layout);
    }
    assert!(shell.run("kata inspect s/a.csv").out.contains("layout    s/kata.layout"));
    assert_eq!(shell.run("kata score --total s/a.csv s/b.csv").out, "870\n");
    assert!(shell.run("kata report s/a.csv").out.contains("155"));
    assert_eq!(shell.run("cd s; kata score --total < a.csv").status, 1);
    assert_eq!(shell.run("kata score --layout none s/a.csv").status, 2);
}

#[test]
fn a_proposal_can_be_saved_over_any_layout() {
    let shell = Shell::new().with("a.csv", "Name,Game 1,Game 2\nAna,150,160\n").with("kata.layout", BROKEN);
    let ran = shell.run("kata layout a.csv > a.csv.layout && kata score --strict --total a.csv");
    assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, "310\n", ""));
    assert!(shell.run("kata layout < a.csv").out.contains("\"Name\" is bowler"));
    let refused = shell.run("echo '%PDF-1.4' | kata layout");
    assert!(refused.status == 1 && refused.out.is_empty() && refused.err.contains("PDF"), "{refused:?}");
}

#[test]
fn a_broken_layout_is_reported_once() {
    let shell = Shell::new().with("s/a.csv", SHEET).with("s/z.csv", SHEET).with("s/kata.layout", BROKEN);
    for command in ["check s", "check s/kata.layout", "score s/a.csv ./s/z.csv", "report s/*.csv", "league s"] {
        let ran = shell.run(&format!("kata {command}"));
        assert_eq!((ran.status, ran.err.matches("layout::syntax").count()), (1, 1), "{command}: {ran:?}");
    }
}

#[test]
fn check_passes_over_what_is_no_sheet_unless_it_is_named() {
    let mut shell = Shell::new()
        .with("s/a.txt", PERFECT)
        .with(
            "s/package.json",
            r#"{"name": "my-app", "version": "1.0.0", "main": "index.js", "needs": {"node": ">= 20"}, "printWidth": 120}"#,
        )
        .with("s/tsconfig.json", r#"{"compilerOptions": {"target": "ES2022", "lib": ["DOM"]}, "include": ["src"]}"#)
        .with("s/requirements.txt", "flask==3.0\nrequests\n")
        .with("s/LICENSE.txt", "This licence has 12 parts, and you must read them all.\n")
        .with("s/people.csv", "Name,Email\nAna,ana@example.org\n");
    assert_eq!(shell.screen("kata check --strict s"), "checked 1 file: 0 errors, 0 warnings, 1 entry scored\n");
    assert_eq!(shell.run("kata check s/requirements.txt").status, 1);
    for faulty in [
        SHEET,
        r#"{"ensin": 150, "sitten": 160}"#,
        "Bo: X 7/\n",
        "Name,Rolls\nBo,XXXX\n",
        "As As Ks Qs Js\n",
        "Letter,Points\nA,1\nA,2\n",
    ] {
        shell = shell.with("s/odd.csv", faulty);
        assert_eq!(shell.run("kata check s").status, 1, "{faulty}");
    }
}

#[test]
fn check_leaves_out_what_is_excluded() {
    let shell = Shell::new().with("s/a.txt", PERFECT).with("s/old/b.txt", "Bo: XXXXXXXXXXXX = 1\n");
    assert_eq!(shell.run("kata check s").status, 1);
    for pattern in ["old", "old/", "b.*", "old/*.txt", "s/old/*", "./s/old", "**/b.txt"] {
        let ran = shell.run(&format!("kata check --exclude '{pattern}' s"));
        assert!(ran.status == 0 && ran.out.starts_with("checked 1 file:"), "{pattern}: {ran:?}");
    }
    assert_eq!(shell.run("kata check --exclude old s/a.txt s/old/b.txt").status, 0);
    assert_eq!(shell.run("kata check --exclude '{a' s").status, 2);
}

#[test]
fn a_file_named_twice_counts_once() {
    let shell = Shell::new().with("s/a.txt", PERFECT);
    assert_eq!(shell.run("kata score --total s/a.txt ./s/a.txt").out, "300\n");
    assert_eq!(shell.run("kata report s/a.txt ./s/a.txt").out, shell.run("kata report s/a.txt").out);
    assert_eq!(shell.screen("kata check s s/a.txt"), shell.screen("kata check s"));
}

#[test]
fn the_summary_counts_absences() {
    let shell = Shell::new().with("a.csv", "Name,Game 1,Game 2\nAna,150,160\nBo,a140,a140\n");
    for command in ["score", "check"] {
        assert!(shell.run(&format!("kata {command} a.csv")).out.ends_with(", 2 absences left out\n"));
        assert_eq!(last_record(&shell, &format!("kata {command} --format json a.csv"))["absences"], 2);
    }
}

#[test]
fn a_script_loads_by_a_layout() {
    let shell = Shell::new()
        .with("data/a.csv", SHEET)
        .with("data/kata.layout", BOTH)
        .with("code/kata.layout", BROKEN)
        .with("code/first.layout", FIRST)
        .with("code/a.kata", "print len(load(args[0]))\nprint len(load(args[0], {layout: \"first.layout\"}))\n");
    assert_eq!(shell.screen("kata run code/a.kata data/a.csv"), "4\n2\n");
    assert_eq!(shell.run("kata eval 'load(\"data/a.csv\", {layout: \"code/kata.layout\"})'").status, 1);
}

#[cfg(feature = "lsp")]
#[test]
fn the_editor_checks_layouts_and_reads_by_them() {
    use serde_json::json;

    let folder = tempfile::tempdir().unwrap();
    let uri = |name: &str| format!("file://{}/{name}", folder.path().display());
    let save = |text| std::fs::write(folder.path().join("a b.csv.layout"), text).unwrap();
    let mut editor = crate::support::editor::Editor::new(&[]);
    save(BROKEN);
    let [mistake] = editor.open(&uri("a%20b.csv"), SHEET).try_into().unwrap();
    assert!(mistake["message"].as_str().unwrap().contains("a b.csv.layout:2:13"), "{mistake}");
    assert_eq!(mistake["range"]["start"]["line"], 0);

    let [mistake] = editor.open(&uri("a%20b.csv.layout"), BROKEN).try_into().unwrap();
    assert_eq!((&mistake["code"], &mistake["range"]["start"]["line"]), (&json!("layout::syntax"), &json!(1)));
    assert!(editor.replace(BOTH).is_empty());
    save(BOTH);
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": uri("a%20b.csv.layout")}}));
    assert_eq!(editor.receive()["params"], json!({"uri": uri("a%20b.csv"), "version": 0, "diagnostics": []}));
}

#[test]
fn a_blank_s_record_needs_no_points() {
    let table = r#"{"a": {"points": 1, "tiles": 9}, "b": {"points": 3, "tiles": 2}, "blank": {"tiles": 2}}"#;
    let expected =
        crate::support::digest(table.replace(r#"{"tiles": 2}"#, r#"{"points": 0, "tiles": 2}"#), Options::default());
    assert_digests(&Options::default(), &[(table, &expected)]);
}
