//! The commands: exit statuses, formats, files and the examples.

use crate::support::Shell;
use serde_json::{Value, json};

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn exit_statuses_and_totals() {
    let shell = Shell::new();
    for (line, status, out) in [
        ("kata score --total examples/poker.txt", 0, "220\n"),
        ("kata eval 'load(\"examples/legacy.txt\").values().sum()'", 0, "87\n"),
        ("kata eval --------------------", 0, "0\n"),
        ("kata score --total examples/mistakes.txt", 1, ""),
        ("kata score --total examples/poker.txt examples/bowling.txt", 0, ""),
        ("kata score --total absent.txt examples/poker.txt", 2, ""),
        ("kata score examples", 2, ""),
        ("echo 919-9-9-9-9-9-9-9-9- | kata score --total --strict", 1, "100\n"),
        ("kata eval --lang xx word", 2, ""),
        ("kata score --columns a,b examples/poker.txt", 2, ""),
        ("kata explain no::such", 2, ""),
        ("printf 'if false { 1 }\\nelse { [2] }\\n  .len()\\n' | kata", 0, "1\n"),
        ("kata completions bash | grep -c -m1 max-errors", 0, "1\n"),
        ("printf '1: A\\n2: B\\n_.b\\n1 +\\n2\\nnope\\n' | kata", 1, "{\"a\": 1, \"b\": 2}\n2\n3\n"),
    ] {
        let ran = shell.run(line);
        assert_eq!((ran.status, ran.out.as_str()), (status, out), "{line}: {}", ran.err);
    }
}

#[test]
fn each_format() {
    let shell = Shell::new().with("a.csv", "name,hand\n=1+1,3 3 3 roi roi\n%,valt 3 4 5 6\n");
    let screens = ["text", "json", "short", "github", "csv", "tainix"]
        .map(|format| shell.screen(&format!("kata score --format {format} a.csv")));
    insta::assert_snapshot!(screens.join("\n"));
}

#[test]
fn showdowns_are_tallied() {
    let rows = records(&Shell::new().run("kata score --format json examples/showdowns.txt").out);
    assert_eq!((&rows[1]["winners"], &rows[3]["wins"], &rows[3]["ties"]), (&json!([1, 2]), &json!([1, 1]), &json!(1)));
}

#[test]
fn text_shows_fifty_findings_and_counts_all() {
    let ran = Shell::new().with("a.txt", "XXXXXXXXXXX\n".repeat(60)).run("kata check a.txt");
    assert_eq!(ran.err.matches("bowling::unfinished").count(), 50);
    assert!(ran.err.contains("10 more findings not shown") && ran.out.contains("60 errors"), "{ran:?}");
}

#[test]
fn an_output_file_is_whole_or_untouched() {
    let shell = Shell::new().with("out.json", "kept").with("t.txt", "1: A");
    assert_eq!(shell.run("echo '1: A; 2: A' | kata convert -o out.json; cat out.json").out, "kept");
    assert_eq!(shell.run("kata convert t.txt -o t.txt; echo $?; cat t.txt").out, "2\n1: A");
    assert_eq!(
        shell.run("kata convert t.txt -o out.json; cat out.json; ls -A").out,
        "{\"a\": 1}\nexamples\nout.json\nt.txt\n"
    );
}

#[test]
fn a_closed_pipe_and_a_full_disk_end_cleanly() {
    let shell = Shell::new()
        .with("a.txt", "XXXXXXXXXXXX\n".repeat(100_000))
        .with("a.kata", "for n in range(0, 999999) { print n }");
    for command in ["score a.txt", "score --format csv a.txt", "score --format json a.txt", "run a.kata"] {
        assert_eq!(shell.run(&format!("kata {command} | head -n 1")).err, "", "{command}");
    }
    if cfg!(target_os = "linux") {
        for command in [
            "score a.txt > /dev/full",
            "completions zsh > /dev/full",
            "report a.txt -o /dev/full",
            "eval 1 > /dev/full",
        ] {
            let ran = shell.run(&format!("kata {command}"));
            assert!(ran.status == 2 && ran.err.starts_with("error: cannot write"), "{command}: {ran:?}");
        }
    }
}

#[test]
fn check_walks_a_folder_with_a_looping_link() {
    let shell = Shell::new()
        .with("s/a/1.txt", "XXXXXXXXXXXX")
        .with("s/b.kata", "assert false")
        .with("s/README.md", "Our league");
    let ran = shell.run("ln -s .. s/a/up; kata check s");
    assert_eq!((ran.status, ran.out.as_str()), (0, "checked 2 files: 0 errors, 0 warnings, 1 entry scored\n"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let shell = Shell::new().with("a.txt", "A\x1b[2J: XXXXXXXXXXXX\nB\u{202e}: XXXXXXXXXXXX = 1\n");
    let screen = shell.screen("kata score a.txt; kata report --skip-bad a.txt; kata eval 'lines(\"a.txt\").join()'");
    assert!(screen.contains("A␛[2J") && !screen.contains(['\x1b', '\u{202e}']), "{screen}");
}

#[test]
fn standings() {
    let sheet = "date,team,name,rolls,score\n1,A,Ana,X 7/ 9- X -8 S8/ -6 X X X81,\n1,A,Ana,,100\n1,A,Bo,,201\n1,A,Ana,,110\n2,A,Ana,,300\n2,B,Cy,XX,\n";
    let shell = Shell::new().with("a.csv", sheet);
    let refused = shell.run("kata report a.csv");
    assert_eq!((refused.status, refused.out.as_str()), (1, ""));
    let report = |more: &str| {
        records(&shell.run(&format!("kata report --skip-bad --handicap 90 --base 200 --format json a.csv {more}")).out)
    };
    let ana = json!({
        "type": "standing", "name": "Ana", "games": 4, "pinfall": 677, "average": 169, "high_game": 300, "high_series": 377,
        "handicap": 27, "handicap_pinfall": 785, "strike_rate": 0.4545, "spare_rate": 0.3333, "opens": 3, "splits": 1,
        "first_ball_average": 7.4545,
    });
    assert_eq!(report("")[1..], [ana, json!({"type": "summary", "entries": 5, "rejected": 1, "unverified": 4})]);
    assert_eq!(report("--by Team")[0]["handicap_pinfall"], 785 + 201);
}

#[test]
fn an_empty_date_is_the_one_above() {
    let shell = Shell::new().with("a.csv", "Date,Name,G1,G2\n1,Ana,1,1\n,Bo,9,9\n2,Ana,1,1\n,Bo,9,9\n");
    assert_eq!(records(&shell.run("kata report --format json a.csv").out)[0]["high_series"], Value::Null);
}

#[test]
fn a_page_is_self_contained_and_escaped() {
    let page = Shell::new().run("echo '<b>: XXXXXXXXXXXX' | kata report -o a.html; cat a.html").out;
    assert!(page.contains("&lt;b&gt;") && page.contains("<svg") && page.contains("Scorecards"), "{page}");
    assert!(!["src=", "href=", "url(", "<script"].iter().any(|link| page.contains(link)));
}

#[test]
fn the_example_scripts_run() {
    let shell = Shell::new();
    let ran = shell.run("set -e; for script in examples/*.kata; do echo \"# $script\"; kata run $script; done");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    insta::assert_snapshot!(ran.out);
}

#[test]
fn a_run_time_error_labels_the_call() {
    let shell = Shell::new().with("a.kata", "fn share(n) = 60 / n\n\nprint share(0)\n");
    insta::assert_snapshot!(
        shell.screen("kata run a.kata; printf ':load a.kata\\nshare(0)\\nbowling(\"X\" + \"X\")\\n' | kata")
    );
}
