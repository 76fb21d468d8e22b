//! Scripts that use other files.

use crate::support::Shell;

#[test]
fn each_file_runs_once_and_imports_from_its_own_folder() {
    let shell = Shell::new()
        .with(
            "s/main.kata",
            "let base = 2\nimport \"lib/a.kata\"\nimport \"../s/./lib/../lib/b.kata\"\nprint [twice(base), first, own()]",
        )
        .with("s/lib/a.kata", "import \"b.kata\"\nfn twice(x) = 2 * x\nfn own() = base")
        .with("s/lib/b.kata", "print \"b\"\nlet base = 21\nlet first = lines(\"words.txt\")[0]")
        .with("s/words.txt", "quiz");
    assert_eq!(shell.screen("cd s; kata run main.kata"), "b\n[4, \"quiz\", 21]\n");
    assert_eq!(shell.screen("cd s; printf 'import \"lib/a.kata\"\\ntwice(base)\\n' | kata"), "b\n42\n");
    assert_eq!(
        shell.run("kata fmt --check s/lib/a.kata; echo 'import   \"a.kata\"' | kata fmt").out.lines().last(),
        Some("import \"a.kata\"")
    );
}

#[test]
fn findings_point_into_the_right_file() {
    let findings = |main: &str, lib: &str, command: &str| {
        let ran = Shell::new().with("a.kata", main).with("b.kata", lib).run(&format!("kata {command} --format short"));
        ran.err.lines().map(|line| line.split(']').next().unwrap().to_owned()).collect::<Vec<_>>().join(" ")
    };
    let main = "import \"b.kata\"\nprint f(0)";
    assert_eq!(findings(main, "\nfn f(x) = 1 / x", "run - < a.kata"), "b.kata:2:11: error[script::arithmetic");
    assert_eq!(findings(main, "fn f(x) = y", "check a.kata b.kata"), "b.kata:1:11: error[script::unknown_name");
    assert_eq!(findings(main, "fn g(x) = x", "check a.kata"), "a.kata:2:7: error[script::unknown_name");
    assert_eq!(findings(main, "fn f() = 1", "check a.kata"), "a.kata:2:7: error[script::arity");
    assert_eq!(findings(main, "import \"a.kata\"", "check a.kata"), "b.kata:1:8: error[script::import_circle");
    assert_eq!(findings(main, "import \"c.kata\"", "check a.kata"), "b.kata:1:8: error[input::unreadable");
    assert_eq!(findings("if true { import \"b.kata\" }", "", "check a.kata"), "a.kata:1:11: error[script::syntax");
    assert_eq!(findings("import b", "", "check a.kata"), "a.kata:1:8: error[script::syntax");
}

#[test]
fn a_folder_s_files_come_in_the_order_of_their_numbers() {
    let shell = ["week10.txt", "week2.txt", ".hidden", "~$open.xlsx", "old/week1.txt"]
        .iter()
        .fold(Shell::new(), |shell, name| shell.with(&format!("s/{name}"), "XXXXXXXXXXXX"))
        .with("bin/a.kata", "print files(args[0])\nprint files(args[0]).flat_map(load).sum()");
    assert_eq!(shell.screen("kata run bin/a.kata s"), "[\"s/week2.txt\", \"s/week10.txt\"]\n600\n");
    assert_eq!(shell.run("kata run bin/a.kata nowhere").status, 2);
}
