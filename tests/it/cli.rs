//! The commands: exit statuses, formats, files and the examples.

use std::fs;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{KATA, Shell};

pub(crate) fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// An xlsx file, from each worksheet's name and its cells as CSV.
pub(crate) fn workbook(worksheets: &[(&str, &str)]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, text) in worksheets {
        let worksheet = book.add_worksheet().set_name(*name).unwrap();
        for (line, row) in text.lines().zip(0..) {
            worksheet.write_row(row, 0, line.split(',')).unwrap();
        }
    }
    book.save_to_buffer().unwrap()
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
        assert_eq!(shell.run(&format!("(kata {command}; echo $? >&2) | head -n 1")).err, "2\n", "{command}");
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
fn output_never_replaces_an_input_by_another_name() {
    let shell = Shell::new().with("t.txt", "1: A").with("g.txt", "XXXXXXXXXXXX");
    shell.run("ln t.txt hard.txt; ln -s t.txt soft.txt");
    for command in [
        "convert -o t.txt < t.txt",
        "convert - -o soft.txt < t.txt",
        "convert t.txt -o hard.txt",
        "convert t.txt -o /dev/stdout >> t.txt",
        "report -o g.txt < g.txt",
    ] {
        let ran = shell.run(&format!("kata {command}"));
        assert!(ran.status == 2 && ran.err.contains("would overwrite the input"), "{command}: {ran:?}");
    }
    assert_eq!(shell.run("cat t.txt g.txt").out, "1: AXXXXXXXXXXXX");
}

#[test]
fn output_never_replaces_a_read_only_file() {
    let ran =
        Shell::new().with("out", "kept").run("chmod a-w out; echo '1: A' | kata convert -o out; echo $?; cat out");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("2\nkept", "error: cannot write out: it is read-only\n"));
}

#[test]
fn output_goes_through_an_open_descriptor() {
    let shell = Shell::new().with("t.txt", "1: A");
    assert_eq!(shell.run("kata convert t.txt -o /dev/stdout").out, "{\"a\": 1}\n");
    for command in [
        "{ echo before; kata convert t.txt -o /dev/stdout; echo after; } > log",
        "echo before > log; kata convert t.txt -o /dev/stderr 2>> log; echo after >> log",
        "echo before > log; kata convert t.txt -o /dev/fd/3 3>> log; echo after >> log",
    ] {
        assert_eq!(shell.run(&format!("{command}; cat log")).out, "before\n{\"a\": 1}\nafter\n", "{command}");
    }
}

#[test]
fn ctrl_c_leaves_no_draft() {
    // Long names make a large report quickly, and its draft lasts long enough to be seen.
    let sheet: String = (0..100).map(|number| format!("{} {number},150\n", "&".repeat(50_000))).collect();
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("a.csv"), format!("Name,Score\n{sheet}")).unwrap();
    fs::write(folder.join("out.html"), "kept").unwrap();
    let files = || fs::read_dir(folder).unwrap().count();
    let mut kata = Command::new(KATA).args(["report", "a.csv", "-o", "out.html"]).current_dir(folder).spawn().unwrap();
    while kata.try_wait().unwrap().is_none() {
        if files() > 2 {
            Command::new("sh").args(["-c", &format!("kill -INT {}", kata.id())]).status().unwrap();
            kata.wait().unwrap();
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    let page = fs::read_to_string(folder.join("out.html")).unwrap();
    assert_eq!(files(), 2);
    assert!(page.ends_with("</html>\n") || (page == "kept" && kata.wait().unwrap().code().is_none()));
}

#[test]
fn check_walks_every_kind_of_workbook() {
    let extensions = ["xlsx", "XLSM", "xlsb", "xls", "xltx", "xltm", "xlt", "ods", "ots"];
    let shell = extensions.iter().fold(Shell::new(), |shell, end| shell.with(&format!("s/a.{end}"), "PK\x03\x04 cut"));
    assert_eq!(shell.run("kata check --format short s").err.matches("input::bad_workbook").count(), extensions.len());
}

#[test]
fn a_dangling_link_matters_only_if_it_would_have_been_read() {
    let shell = Shell::new().with("s/a.txt", "XXXXXXXXXXXX").with("s/.gitignore", "built.txt").with("s/.git/HEAD", "");
    let ran = shell.run("for name in latest logo.png .#a.txt built.txt; do ln -s gone s/$name; done; kata check s");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    let ran = shell.run("ln -s gone s/week2.csv; kata check --format short s");
    assert!(ran.status == 2 && ran.err.starts_with("s/week2.csv:1:1: error[input::unreadable]"), "{ran:?}");
}

#[test]
fn a_finding_on_one_line_names_its_worksheet() {
    let shell = Shell::new().with("a.xlsx", workbook(&[("Week 2", "Name,Rolls\nAna,XXXXXXXXXXXO")]));
    for format in ["short", "github"] {
        let screen = shell.screen(&format!("kata check --format {format} a.xlsx"));
        assert!(screen.lines().next().unwrap().contains("(cell Week 2!B2)"), "{screen}");
    }
}

#[test]
fn no_text_becomes_a_workflow_command() {
    let sheet = "Name,Rolls\n::error::a,XXXXXXXXXXXX\nA ##[error]b,XXXXXXXXXXXX\n::error::c,XX##[error]d\n";
    let shell = Shell::new()
        .with("a.csv", sheet)
        .with("::error::e.csv", sheet)
        .with("a.kata", "print \"::error::f\\n  ::error::g ##[error]h\"\nassert \"##[error]i\" == \"\"");
    let formats = |command: &str, formats: &str| -> Vec<_> {
        formats.split(' ').map(|format| format!("kata {command} --format {format}")).collect()
    };
    let commands = [
        formats("score a.csv ::error::e.csv", "text short github json csv tainix"),
        formats("check a.csv ::error::e.csv", "text short github json"),
        formats("report --skip-bad a.csv", "text csv json html"),
        formats("run a.kata", "text short github json"),
        vec!["kata eval '\"::error::j\"'".to_owned(), "kata < a.kata".to_owned()],
    ];
    for command in commands.concat() {
        let screen = shell.screen(&command);
        let is_own = |line: &str| command.ends_with("github") && line.starts_with("::error file=");
        let is_command = |line: &str| line.contains("##[") || (line.trim_start().starts_with("::") && !is_own(line));
        assert!(screen.contains("error") && !screen.lines().any(is_command), "{command}:\n{screen}");
    }
    assert_eq!(records(&shell.run("kata score --format json a.csv").out)[1]["label"], "A ##[error]b");
}

#[test]
fn no_text_becomes_a_formula() {
    let shell = Shell::new().with("a.csv", "Name,Score\n\"Ana;=1+1\",150\n＝1+1,100\n");
    for command in ["score", "report"] {
        let out = shell.run(&format!("kata {command} --format csv a.csv")).out;
        assert!(out.contains("Ana;'=1+1,") && out.contains("'＝1+1,"), "{out}");
    }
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

#[test]
fn a_link_is_written_through_and_never_replaced() {
    let shell = Shell::new().with("a.txt", "Ana: XXXXXXXXXXXX\n").with("sums.txt", "1+2\n");
    let ran = shell.run(
        "mkdir d; ln -s ../new.csv d/link; kata report a.txt --format csv -o d/link; test -L d/link && cat new.csv",
    );
    assert!(ran.out.contains("Ana,1,300"), "{}", ran.err);
    assert!(shell.run("ln -s loop loop; kata report a.txt -o loop").err.contains("form a loop"));
    let ran = shell.run("ln -s sums.txt a.kata; kata fmt a.kata; cat sums.txt");
    assert!(ran.out == "1+2\n" && ran.err.contains("is a link to another kind"), "{}", ran.err);
}

#[test]
fn a_formatted_script_keeps_its_owner() {
    // Only root can make a file that is somebody else's. For others, the owner stays the same anyway.
    let owner = "ls -n a.kata | awk '{print $3, $4}'";
    let ran =
        Shell::new().with("a.kata", "1+2\n").run(&format!("chown 12:34 a.kata; {owner}; kata fmt a.kata; {owner}"));
    let [before, "formatted a.kata", after] = ran.out.lines().collect::<Vec<_>>()[..] else { panic!("{}", ran.out) };
    assert_eq!(before, after);
}

#[test]
fn an_annotation_over_several_lines_has_no_columns() {
    let shell = Shell::new().with("a.kata", "print 1\n[1,\n2]\nprint 2\n");
    let out = shell.run("kata check --format github a.kata").out;
    assert!(out.contains("line=2,endLine=3,title="), "{out}");
}
