//! The script language, through the library.

use std::io::{self, Read};

use crate::support::{Shell, grammar};
use kata::{Finding, Host, Interpreter, Options};

#[derive(Default)]
struct Recorder(Vec<String>);

impl Host for Recorder {
    fn print(&mut self, text: &str) -> io::Result<()> {
        self.0.push(text.to_owned());
        Ok(())
    }

    fn report(&mut self, finding: Finding) {
        let (line, column) = finding.labels().first().map_or((0, 0), |label| label.start());
        self.0.push(format!("{}@{line}:{column}", finding.code().split("::").last().unwrap()));
    }

    fn open(&mut self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(std::fs::File::open(format!("{}/examples/{path}", crate::support::ROOT))?))
    }
}

/// What some REPL entries print, report and come to.
fn session(entries: &[&str]) -> String {
    let (mut interpreter, mut host) = (Interpreter::new(Options::default()), Recorder::default());
    for entry in entries {
        let answer = interpreter.eval(entry, &mut host);
        host.0.extend(answer.ok().flatten().map(|answer| answer.to_string()));
    }
    host.0.join(" | ")
}

#[track_caller]
fn assert_entries(cases: &[(&str, &str)]) {
    let found: Vec<_> = cases.iter().map(|(entry, _)| session(&[entry])).collect();
    let wrong: Vec<_> = cases.iter().zip(&found).filter(|((_, expected), found)| expected != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn numbers_are_exact() {
    assert_entries(&[
        ("1 / 3 * 3 == 1", "true"),
        ("[-2 / 3, 0.9999999, -0.0000001]", "[-0.666667, 1, 0]"),
        ("[round(-2.5), round(1250, -2), 7 % -3, 5.5 % 2]", "[-3, 1300, -2, 1.5]"),
        ("9223372036854775807 + 1", "9223372036854775808"),
        ("range(1, 40).fold(1, (a, n) => a * n)", "arithmetic@1:32"),
        ("5 % 0", "arithmetic@1:1"),
    ]);
}

#[test]
fn names_and_functions() {
    assert_entries(&[
        ("let a = 1; let f = () => a; let a = 2; [a, f()]", "[2, 1]"),
        ("print odd(7); fn odd(n) = n != 0 and even(n - 1); fn even(n) = n == 0 or odd(n - 1)", "true"),
        ("{ fn down(n) = if n == 0 { 0 } else { [n].map(k => down(k - 1))[0] + 1 }; down(5) }", "5"),
        ("range(0, 3).map(n => () => n).map(f => f())", "[0, 1, 2]"),
        ("print f(); let a = 1; fn f() = a", "unknown_name@1:32"),
        ("{ let inner = 1 }; inner", "unknown_name@1:20"),
        ("\"a{\"b{1 + 1}\"}\\{\"", "ab2{"),
        ("[[2, 1], [1, 2], [1]].sort_by(x => x)", "[[1], [1, 2], [2, 1]]"),
        ("[{a: 1, b: 2}, {b: 2, a: 1}].group_by(x => x).len()", "1"),
    ]);
}

#[test]
fn lists_texts_and_records() {
    assert_entries(&[
        ("[[3, 1, 3].unique().sort(), [1, 2].drop(5), \"zoé\".drop(2)]", "[[1, 3], [], \"é\"]"),
        ("[fixed(2 / 3, 0), fixed(-0.004, 2), fixed(-9.995, 2), fixed(7, 1)].join(\" \")", "1 0.00 -10.00 7.0"),
        ("{a: 1, b: 2} + {c: 3, a: 4}", "{a: 4, b: 2, c: 3}"),
        (
            "[[].any(x => true), [].all(x => false), [true, false].all(), [1, 2].find(x => x > 5)]",
            "[false, true, false, none]",
        ),
        ("[1, 0].any(x => 1 / x > 0)", "true"),
        ("[x => x + 1, x => x * 2].fold([1, 2], map)", "[4, 6]"),
        ("[].last()", "index@1:1"),
        ("[1].flat_map(x => x)", "type@1:14"),
        ("fixed(1, -1)", "type@1:10"),
        ("let k = \"a\"; {a: 1, \"{k}\": 2}", "syntax@1:21"),
    ]);
}

#[test]
fn adding_to_a_list_never_changes_one_that_is_still_in_use() {
    assert_entries(&[
        ("fn f(a) = [a + [1], a + [2], a]; f([0] + [0])", "[[0, 0, 1], [0, 0, 2], [0, 0]]"),
        ("fn f(a) = { let g = () => a; [a + [1], g()] }; f([0] + [])", "[[0, 1], [0]]"),
        ("fn f(a) = { for x in [1, 2] { print a + [x] } }; f([0] + []); 0", "[0, 1] | [0, 2] | 0"),
        ("fn f(a, b) = if b or a.len() > 5 { a + [1] } else { a }; [f([], true), f([], false)]", "[[1], []]"),
        ("fn f() = \"a\" + \"b\"; f() + f()", "abab"),
        ("range(0, 300000).fold([], (a, x) => if x % 2 == 0 { a + [a.len()] } else { a }).last()", "149999"),
    ]);
}

#[test]
fn adding_to_a_record_keeps_its_order_and_never_changes_one_that_is_still_in_use() {
    assert_entries(&[
        ("{a: 1, b: 2} + {c: 3, a: 4}", "{a: 4, b: 2, c: 3}"),
        ("let r = {a: 1}; let s = r + {a: 2, b: 3}; [r, s, r + r]", "[{a: 1}, {a: 2, b: 3}, {a: 1}]"),
        (r#"let r = range(0, 50000).fold({}, (r, n) => r + {"k{n}": n}); [r.len(), r.k49999]"#, "[50000, 49999]"),
        (r#"fn make() = range(0, 50000).fold({}, (r, n) => r + {"k{n}": n}); make() == make()"#, "true"),
        // A value that was replaced no longer counts towards the limit on nesting.
        ("range(0, 300).fold({}, (r, n) => {inner: r} + {inner: n})", "{inner: 299}"),
    ]);
}

#[test]
fn a_likely_mistake_is_warned_of_once() {
    assert_entries(&[
        ("[\"1\", \"2\"].filter(week => week == 1)", "text_and_number@1:27 | []"),
        ("\"one\" == 1", "false"),
        ("[\"1\"].contains(1)", "text_and_number@1:1 | false"),
        ("[\"95\", \"100\", \"101\"].max()", "text_and_number@1:1 | 95"),
        ("[\"2\", \"1\", \"b\"].sort().join()", "12b"),
        ("[{Week: 1}, {Week: 2}].map(row => row.week)", "key_case@1:39 | [none, none]"),
        ("[{a: none, A: 1}.a, {a: 1}.b]", "[none, none]"),
    ]);
}

#[test]
fn a_failed_assertion_says_where_its_sides_first_differ() {
    for (test, help) in [
        ("[1, {a: [2, 3]}] == [1, {a: [2, 4]}]", "`[1].a[1]`: 3 on the left, and 4 on the right"),
        ("[1] == [1, 2]", "`[1]`: nothing on the left, and 2 on the right"),
        ("table \"1: A, B\" == {a: 1}", "`.b`: 1 on the left, and nothing on the right"),
    ] {
        let ran = Shell::new().with("a.kata", format!("assert {test}")).run("kata run a.kata");
        assert!(ran.err.contains(help), "{ran:?}");
    }
}

#[test]
fn all_static_mistakes_come_before_anything_runs() {
    let script = "print 1\nlet a = (1 +\nlet b = poker \"valt 3 4 5 6\"\nfor x in [a, b] {\n  print x +* 2\n  print len()\n}\nprint c\n}";
    assert_eq!(
        session(&[script]),
        "syntax@3:1 | unknown_card@3:16 | syntax@5:12 | arity@6:9 | unknown_name@8:7 | syntax@9:1"
    );
}

#[test]
fn games_at_run_time() {
    assert_entries(&[
        ("print 1; bowling(\"XXXX\"); print 2", "1 | unfinished@1:18"),
        ("bowling(\"XXXXXXXXXX\", {rules: \"current-frame\"}).score", "300"),
        ("bowling(\"X\", {partail: true})", "type@1:14"),
        ("(poker \"Ana: AsKs vs Bo: QhQd on 2c3c4d\").winners.map(hand => hand.label)", "[\"Bo\"]"),
        ("poker \"22345\" == 5", "type@1:18"),
        ("load(\"league.csv\").len()", "wrong_running_total@6:7 | wrong_running_total@8:2"),
        ("load(\"league.csv\", {skip_bad: true}).map(game => game.label)", "[\"Ana\", \"Dev\"]"),
        ("load(\"words.txt\", {lang: \"en\"})[1].tiles", "[\"q\", \"u\", \"i\", \"z\"]"),
        ("assert 1 == 2; print \"on\"", "assertion@1:8 | on"),
    ]);
}

#[test]
fn an_entry_is_read_the_likeliest_way() {
    assert_entries(&[
        ("9-9", "0"),
        ("9-9-9-9-9", "-27"),
        ("2-2-4-5-6", "also_expression@1:1 | 5"),
        ("9-", "unfinished@1:2"),
        ("X 7", "unfinished@1:3"),
        ("x = 5", "syntax@1:3"),
        ("{A: 1}", "{A: 1}"),
        ("{\"1\": [\"A\"]}", "{\"a\": 1}"),
        ("1: A\n2: B", "{\"a\": 1, \"b\": 2}"),
    ]);
    assert_eq!(session(&["let radar = 1", "radar", "let radar = 1 / 0", "radar + _"]), "1 | arithmetic@1:13 | 2");
}

#[test]
fn an_entry_waits_only_when_it_must() {
    let interpreter = Interpreter::new(Options::default());
    for (entry, waits) in [
        ("1 +", true),
        ("[1,", true),
        ("fn f(x) = {", true),
        ("table \"\"\"", true),
        ("1: A,", true),
        ("9-", false),
        ("X 7/", false),
        ("1 + )", false),
    ] {
        assert_eq!(interpreter.needs_more(entry), waits, "{entry}");
    }
}

#[test]
fn limits_end_in_an_error_even_on_a_small_stack() {
    let deep =
        |opening: &str, closing: &str, levels| format!("print {}1{}", opening.repeat(levels), closing.repeat(levels));
    let scripts = [
        "fn f(n) = 1 + f(n + 1); f(0)".to_owned(),
        "fn f(n) = [n].map(f); f(0)".to_owned(),
        "fn f(s) = f(s + s); f(\"ab\")".to_owned(),
        "range(0, 10000001)".to_owned(),
        "range(0, 200).fold([], (a, x) => [a])".to_owned(),
        "range(0, 200).fold(1, (f, x) => () => f)".to_owned(),
        "print range(0, 100).fold(pad(\"\", 99999), (a, x) => [a, a])".to_owned(),
        deep("(", ")", 129),
        deep("{ ", " }", 5_000),
        deep("\"{", "}\"", 5_000),
        deep("-", "", 5_000),
    ];
    let check = move || {
        assert_eq!(session(&[&deep("(", ")", 128)]), "1");
        for script in scripts {
            let found = session(&[&script]);
            assert!(found.starts_with("limit@") && !found.contains('|'), "{found} for {script:.60}");
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn scripts_parse_as_their_grammar_says() {
    let interpreter = Interpreter::new(Options::default());
    let read = |sentence: &str| interpreter.check("a.kata", sentence);
    // A key or a parameter that is given twice has the same code, but is not a matter of grammar.
    let is_syntax = |finding: &kata::Finding| finding.code() == "script::syntax" && finding.labels().len() == 1;
    grammar::assert_sentences_parse("script", read, is_syntax);
    let pairs = [
        ("let a2 = 1", "let 2a = 1"),
        ("1.5", "1."),
        ("1 < 2", "1 < 2 < 3"),
        ("[1, 2]", "[1 2]"),
        ("{a: 1}", "{a: 1, 2}"),
        ("fn f(a) = a", "fn f(a) { a }"),
        ("if a { 1 }", "if a 1"),
        (r#""a\n""#, r#""a\q""#),
        (r#""{1}""#, r#""{1""#),
        ("1 # one\n2", "1 // one\n2"),
    ];
    grammar::assert_near_misses_fail("script", &pairs, read, is_syntax);
}
