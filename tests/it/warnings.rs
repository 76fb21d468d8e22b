//! What kata says of a script's names and values before it runs.

use crate::support::Shell;
use kata::{Finding, Interpreter, Options};

fn check(script: &str) -> Vec<Finding> {
    Interpreter::new(Options::default()).check("a.kata", script)
}

/// The script has one finding, with this code, on this line, and with these words in its help.
#[track_caller]
fn assert_found(code: &str, cases: &[(&str, u64, &str)]) {
    for &(script, line, help) in cases {
        let found: Vec<_> = check(script)
            .iter()
            .map(|finding| {
                (finding.code().to_owned(), finding.labels()[0].start().0, finding.help().unwrap().to_owned())
            })
            .collect();
        let is_right = matches!(&found[..], [found] if found.0 == code && found.1 == line && found.2.contains(help));
        assert!(is_right, "{script}\n{found:?}");
    }
}

#[track_caller]
fn assert_clean(scripts: &[&str]) {
    for script in scripts {
        assert_eq!(check(script).iter().map(Finding::to_string).collect::<Vec<_>>(), [""; 0], "{script}");
    }
}

#[test]
fn a_value_that_is_thrown_away() {
    assert_found(
        "script::unused_value",
        &[
            ("let t = 10\nt == 99\nprint t", 2, "`assert`"),
            ("(bowling \"XXXXXXXXXXXX\").score == 300\nprint 1", 1, "`assert`"),
            ("for x in [1] {\n  x + 1\n}", 2, "`let`"),
            ("for x in [1] {\n  if x > 1 { print x } else {\n x }\n}", 3, "`let`"),
            ("let a = {\n  \"hello\"\n  2\n}", 2, "`print`"),
            ("let xs = [2, 1]\nxs.sort_by(x => x)\nprint xs", 2, "never change"),
            ("load(\"a.txt\").map(game => game.score)\nprint 1", 1, "`let`"),
            ("fn f(n) = {\n  if n < 2 { n }\n  f(n - 1)\n}", 2, "`else`"),
            ("odd(1)\nfn odd(n) = even(n)\nfn even(n) = odd(n)", 1, "`let`"),
            ("let f = x => x\n[1].map(f)\nprint 1", 2, "`let`"),
            ("fn hello() = { print 1 }\nhello\nprint 2", 2, "`let`"),
        ],
    );
}

#[test]
fn a_line_that_starts_with_a_minus_is_one_mistake() {
    assert_found(
        "script::unused_value",
        &[
            ("let t = 10\n  - 2\nprint t", 2, "continue a line"),
            ("fn f(x) = {\n  x + 1\n  - 2\n}", 2, "continue a line"),
            ("10\n- 2\nprint 1", 1, "continue a line"),
            ("for x in [1] {\n  print x\n  - 2\n}", 3, "continue a line"),
            ("for x in [1] {\n  x\n  - 2\n}", 2, "continue a line"),
        ],
    );
}

#[test]
fn a_statement_with_an_error_gets_no_warning() {
    assert_found("script::unknown_name", &[("t == 99\nprint 1", 1, "define")]);
    assert_found("script::unknown_name", &[("let total = 0\n{ let total = 1; print totl }", 2, "total")]);
    assert_found("script::syntax", &[("10\n+ 2\nprint 1", 2, ""), ("let t = 0\n{ let t = 1; print t + }", 2, "")]);
}

#[test]
fn a_last_value_is_not_thrown_away() {
    assert_clean(&["1 + 1", "fn f(x) = { let y = x; y == 1 }", "if true { 1 } else { { 2 } }", "let t = 10 -\n  2\nt"]);
}

#[test]
fn a_call_may_be_made_for_what_it_does() {
    assert_clean(&[
        "fn show(x) = { print x; x }\nshow(1)\n[1].map(show)\n[show(1), show(2)]\ntrue or show(true)\n0",
        "outer(1)\nfn outer(x) = [x].map(y => inner(y)).len()\nfn inner(x) = { assert x > 0 }",
        "[1].map(x => { print x })\nfold([1], 0, (a, x) => { print x })\n(() => { print 1 })()\n0",
        "load(\"a.txt\")\nnumber(\"1\")\n[\"a.txt\"].map(load)\nbowling \"XXXXXXXXXXXX\"\n0",
        "fn score(text) = bowling(text).score\nscore(\"X\")\n0",
        "fn run(f, r) = { f(); [1].map(f); (r.go)(); 0 }\nrun(1, 2)\n0",
        "fn make() = () => { print 1 }\nlet f = make()\nf()\nmake()()\n0",
        "for x in [1] { if x > 1 { print x } else { none } }\nlet _ = 1\nlet _ = 2",
    ]);
}

#[test]
fn a_let_that_was_meant_to_change_a_name() {
    assert_found(
        "script::unused_value",
        &[
            ("let t = 0\nfor x in [1, 2] {\n  let t = t + x\n}\nprint t", 3, "fold"),
            ("fn f(n) = {\n  if n < 0 { let n = 0 }\n  n\n}", 2, "let n = if"),
            ("let base = 200\nfn f() = base\nlet base = 210\nprint f()", 3, "fold"),
        ],
    );
    assert_eq!(check("let t = 0\n{ let t = 1 }")[0].labels()[1].start(), (1, 5));
    assert_clean(&[
        "let t = 0\nlet t = t + 1\nprint t",
        "let t = 0\n{ let t = 1; () => \"{t}\" }",
        "let unread = 1\nlet sum = 2",
        "let x = 1\nfor x in [1] { print 1 }\nfn f(x) = 1",
        "let vacancy = 120\nlet vacancy = vacancy + 10",
    ]);
}

#[test]
fn the_repl_keeps_its_names_and_a_script_does_not() {
    let shell = Shell::new().with("a.kata", "let t = 1\nlet t = t + 1\n");
    let repl = shell.run(r"printf ':load a.kata\nlet t = t + 1\nlet t = 5; let t = t + 1\nt\n' | kata repl");
    assert_eq!((repl.out.as_str(), repl.err.as_str()), ("6\n", ""));
    assert!(shell.run(r"printf 'let t = 0\nfor x in [1] { let t = t + x }\n' | kata repl").err.contains("fold"));
    let run = shell.run("kata run a.kata");
    assert!(run.status == 0 && run.err.starts_with("script::unused_value"), "{}", run.err);
}

#[test]
fn names_from_other_languages() {
    assert_found(
        "script::unknown_name",
        &[
            ("[1].reduce((a, x) => a + x, 0)", 1, "fold"),
            ("[1].push(2)", 1, "list + [x]"),
            ("str(1)", 1, "\"{x}\""),
            ("[\"1\"].map(parseInt)", 1, "number(text)"),
            ("[1].forEach(x => x)", 1, "for x in"),
            ("println(1)", 1, "print value"),
            ("[1].first()", 1, "list[0]"),
            ("print count", 1, "define it above"),
            ("fn counts(x) = 1\ncount(1)", 2, "`counts`"),
        ],
    );
    assert!(Shell::new().run("kata eval '[1].length'").err.contains("x.len()"));
}

#[test]
fn a_habit_is_fixed_only_where_the_name_can_be_swapped() {
    let fix = |script: &str| check(script)[0].fix().first().map(|fix| fix.text().to_owned());
    for (name, script) in [
        ("length", "[1].@()"),
        ("count", "@([1])"),
        ("sorted", "@([1])"),
        ("includes", "[1].@(1)"),
        ("toFixed", "1.5.@(2)"),
        ("avg", "[1].@()"),
        ("uniq", "[1].@()"),
        ("flatMap", "[1].@(x => [x])"),
        ("skip", "[1].@(1)"),
        ("null", "1 == @"),
        ("True", "@"),
    ] {
        let replacement = fix(&script.replace('@', name)).unwrap_or_else(|| panic!("no fix for {name}"));
        assert_clean(&[&script.replace('@', &replacement)]);
    }
    for script in ["[1].count(x => x > 1)", "[1].reduce(0, max)", "print size", "let len = 1; [1].length()", "int(1)"] {
        assert_eq!(fix(script), None, "{script}");
    }
}

#[test]
fn a_built_in_that_a_let_hides() {
    let cases =
        ["let sum = 3\n[1].sum()", "let max = [1].max()\nmax(1, 2)", "let a = []; let len = (a)\nfn f(x) = len(x)"];
    assert_found("script::type", &cases.map(|script| (script, 2, "another name")));
    assert_eq!(check(cases[0])[0].labels()[1].start(), (1, 5));
    assert_clean(&[
        "let sum = [1].sum()\nprint sum",
        "let sum = x => 1\n[1].sum()",
        "let min = max\n[1].min()",
        "let sum = [len].find(f => true)\n[1].sum()",
        "{ let sum = 3; print sum }\n[1].sum()",
    ]);
    let repl = Shell::new().run(r"printf 'let sum = 3\n[1].sum()\n' | kata repl");
    assert!(repl.err.contains("hides the built-in"), "{}", repl.err);
}

#[test]
fn the_command_has_no_use_for_a_scripts_last_value() {
    for script in ["let t = 1\nt == 99", "fn f(a) = a\n  - 2", "fn f(a) = {\n  let t = a\n    - 2\n}\nprint f(1)"] {
        let ran = crate::support::Shell::new().with("a.kata", script).run("kata check --format short a.kata");
        assert_eq!(ran.err.matches("script::unused_value").count(), 1, "{script}: {ran:?}");
    }
}
