//! Syntax errors that come from another language, and the advice that they get.

use kata::{Finding, Interpreter, Options, Severity};

fn errors(script: &str) -> Vec<Finding> {
    let findings = Interpreter::new(Options::default()).check("a.kata", script);
    findings.into_iter().filter(|finding| finding.severity() == Severity::Error).collect()
}

#[test]
fn each_habit_gets_one_error_with_advice_that_works() {
    let mut wrong = Vec::new();
    for (habit, advice, mended) in [
        ("[1].map(|x| x)", "x => x", "[1].map(x => x)"),
        ("[1].map(lambda x: x)", "x => x", "[1].map(x => x)"),
        ("[1].map(x -> x)", "x => x", "[1].map(x => x)"),
        ("[1].map(function(x) { x })", "x => x", "[1].map(x => x)"),
        ("[1].map(fn(x) x)", "x => x", "[1].map(x => x)"),
        ("def f(x): x\nf(1)", "fn name(a, b) =", "fn f(x) = x\nf(1)"),
        ("function f(x) {\n  x\n}\nf(1)", "fn name(a, b) =", "fn f(x) = {\n  x\n}\nf(1)"),
        ("let t = 0\nt = t + 1", "fold(0, (t, item) => t + item)", "[1].fold(0, (t, item) => t + item)"),
        ("let t = 0\nfor x in [1] { t += x }", "fold(0, (t,", "let t = 0\nlet t = t + 1"),
        ("let t = 0\nt++", "names never change", "let t = 0\nlet t = t + 1"),
        ("x = 5\nx", "let name = value", "let x = 5\nx"),
        ("var x = 5\nx", "let name = value", "let x = 5\nx"),
        ("let mut x = 5\nx", "let name = value", "let x = 5\nx"),
        ("if 1 = 2 { 3 }", "`==` compares", "if 1 == 2 { 3 }"),
        ("1 === 2", "write `==`", "1 == 2"),
        ("print \"{1:.2}\"", "fixed(x, 2)", "print \"{fixed(1, 2)}\""),
        ("print \"{1:>8}\"", "pad(x, 8)", "print \"{pad(1, 8)}\""),
        ("print \"{a: 1}\"", "\\{", "print \"\\{a: 1}\""),
        ("print f\"{1}\"", "leave out the `f`", "print \"{1}\""),
        ("print 'a'", "double quotes", "print \"a\""),
        ("fn f() = { return 1 }", "its last line", "fn f() = { 1 }"),
        ("while true { 1 }", "for x in list", "for x in [1] { 1 }"),
        ("if true { 1 } elif false { 2 }", "else if", "if true { 1 } else if false { 2 }"),
        ("if true { 1 }\nelif false { 2 }", "else if", "if true { 1 }\nelse if false { 2 }"),
        ("if true: 1", "in braces", "if true { 1 }"),
        ("true ? 1 : 2", "if test {", "if true { 1 } else { 2 }"),
        ("1 if true else 2", "if test {", "if true { 1 } else { 2 }"),
        ("true && false", "`and`", "true and false"),
        ("true || false", "`or`", "true or false"),
        ("!true", "`not`", "not true"),
        ("// why", "starts with `#`", "# why"),
        ("/* why */", "starts with `#`", "# why"),
        ("7 // 2", "floor(a / b)", "floor(7 / 2)"),
        ("for x in 0..3 { x }", "range(", "for x in range(0, 3) { x }"),
        ("[1, 2][1:2]", "drop(1).take(2)", "[1, 2].drop(1).take(2)"),
        ("1 in [1]", "contains", "[1].contains(1)"),
    ] {
        let (found, left) = (errors(habit), errors(mended));
        let is_advised = matches!(&found[..], [only] if only.help().is_some_and(|help| help.contains(advice)));
        if !is_advised || !left.is_empty() {
            let helps: Vec<_> = found.iter().chain(&left).map(|error| (error.to_string(), error.help())).collect();
            wrong.push(format!("{habit:?}: {helps:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn three_quotes_that_are_never_closed_are_shown_where_they_open() {
    for (script, line, column) in [
        ("let a = \"\"\"\n  one\nfor x in [] { print \"\\d\" }\n", 1, 9),
        ("if true {\n  table \"\"\"\n  1: A\n}\n", 2, 9),
        ("let a = table \"\"\"\n  1: A\nlet b = table \"\"\"\n  2: B\n\"\"\"\n", 1, 15),
        ("let a = \"\"\"\n  one\n\"\"\"\nlet b = \"\"\"\n  two\n", 4, 9),
    ] {
        let places: Vec<_> =
            errors(script).iter().map(|error| (error.labels()[0].start(), error.labels()[0].end())).collect();
        assert_eq!(places, [((line, column), (line, column + 3))], "{script}");
    }
}
