//! `kata fmt`. Its properties on random scripts are tested beside it, where trees can be compared.

use crate::support::{Shell, read};

fn formatted(script: &str) -> String {
    let ran = Shell::new().with("a.kata", script).run("kata fmt < a.kata");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{script}");
    ran.out
}

#[track_caller]
fn assert_formats(cases: &[(&str, &str)]) {
    for &(script, expected) in cases {
        assert_eq!(formatted(script), expected);
        assert_eq!(formatted(expected), expected);
    }
}

#[test]
fn spaces_and_lines_have_one_style() {
    assert_formats(&[
        ("", ""),
        ("\n\nlet  a=(1+2)*- 3;print(a)\n\n\n\nprint\n\n", "let a = (1 + 2) * -3\nprint (a)\n\nprint\n"),
        ("fn f( a,b, )=if a{\n1\n}\nelse{b [0]}", "fn f(a, b) = if a { 1 } else { b[0] }\n"),
        ("for x in [ 1,2, ]{\n\nif not(x){print x}\n\n}", "for x in [1, 2] {\n  if not (x) {\n    print x\n  }\n}\n"),
        ("a\n  .map((x)=>{ b:x,\"{x} c\" :1_0.50 })\n  .len( )", "a.map((x) => {b: x, \"{x} c\": 1_0.50}).len()\n"),
        ("a.fold(0,(t,x)=>{let y=x;t+y})", "a.fold(0, (t, x) => {\n  let y = x\n  t + y\n})\n"),
    ]);
}

#[test]
fn meaning_and_literals_are_kept() {
    assert_formats(&[
        ("{let t=table   \"\"\"\n 1:  A \n\n\n\"\"\"}", "{\n  let t = table \"\"\"\n 1:  A \n\n\n\"\"\"\n}\n"),
        ("print \"{ 1+2 }  # \\{\"", "print \"{ 1+2 }  # \\{\"\n"),
        ("a.f  (1)", "a.f (1)\n"),
        ("[{;},{ }]", "[{ ; }, {}]\n"),
    ]);
}

#[test]
fn comments_stay_where_they_stand() {
    assert_formats(&[
        ("\n#a  \n\n\n#b\n\n", "#a\n\n#b\n"),
        (
            "let a=[ # a\n1 # b\n,2,\n\n# c\n3\n# d\n]   # e",
            "let a = [ # a\n  1, # b\n  2,\n\n  # c\n  3,\n  # d\n] # e\n",
        ),
        ("a # a\n.f() # b\n# c\n.g", "a # a\n  .f() # b\n  # c\n  .g\n"),
        ("let a= # a\n1+ # b\n2", "let a = # a\n  1 + # b\n    2\n"),
        ("if a {1} # a\nelse {\n# b\n}", "if a {\n  1\n} # a\nelse {\n  # b\n}\n"),
    ]);
}

#[test]
fn lines_break_past_100_columns() {
    let (a, b) = ("a".repeat(47), "é".repeat(47));
    let fits = format!("[{a}, {b}xx] # a comment takes no room\n\n1\n");
    assert_formats(&[
        (&fits, &fits),
        (&format!("[{a}, {b}xxx]"), &format!("[\n  {a},\n  {b}xxx,\n]\n")),
        (&format!("print x.y.f({a}).g({b}).z"), &format!("print x.y\n  .f({a})\n  .g({b}).z\n")),
        (&format!("assert {a} and {b}, \"why\""), &format!("assert {a} and\n  {b}, \"why\"\n")),
        (&format!("{a} and {b}xxxx or c"), &format!("{a} and\n  {b}xxxx or\n  c\n")),
        (&format!("[{}]", "1000,".repeat(17)), &format!("[\n {}\n  1000,\n]\n", " 1000,".repeat(16))),
    ]);
}

#[test]
fn a_folder_is_formatted_in_place_around_a_broken_script() {
    let shell = Shell::new()
        .with("s/a.kata", "1 +* 2")
        .with("s/b.kata", "1 + 2\n")
        .with("s/deep/c.kata", "1+2")
        .with("s/week.txt", "9-9");
    let check = shell.run("kata fmt --check s/deep");
    assert_eq!((check.status, check.out.as_str()), (1, "would format s/deep/c.kata\n"));
    let inode = shell.screen("chmod 750 s/deep/c.kata; ls -i s/b.kata");
    let ran = shell.run("kata fmt s");
    assert_eq!((ran.status, ran.out.as_str()), (1, "formatted s/deep/c.kata\n"));
    assert!(ran.err.contains("script::syntax") && ran.err.contains("s/a.kata:1:4"), "{}", ran.err);
    assert_eq!(shell.screen("cat s/a.kata s/week.txt s/deep/c.kata; ls -A s/deep"), "1 +* 29-91 + 2\nc.kata\n");
    assert_eq!(shell.screen("ls -i s/b.kata"), inode);
    assert!(shell.screen("ls -l s/deep/c.kata").starts_with("-rwxr-x---"));
    assert_eq!(shell.screen("kata fmt --check s/deep - < s/b.kata; echo $?"), "0\n");
}

#[test]
fn what_cannot_be_written_safely_is_left_alone() {
    let shell = Shell::new()
        .with("week.txt", "9-9")
        .with("locked.kata", "1+1")
        .with("mixed.kata", b"#\xc3\xa9\n#\xe9\n1+1")
        .with("last.kata", "1+1 ##[a]");
    let ran = shell.run("kata fmt < last.kata");
    assert_eq!((ran.status, ran.out.as_str()), (2, ""));
    let ran = shell.run("chmod a-w locked.kata; kata fmt week.txt locked.kata mixed.kata missing.kata last.kata");
    assert_eq!((ran.status, ran.out.as_str()), (2, "formatted last.kata\n"));
    for reason in ["week.txt is not a .kata file", "read-only", "save it as UTF-8", "cannot read missing.kata"] {
        assert!(ran.err.contains(reason), "{}", ran.err);
    }
    assert_eq!(shell.screen("cat week.txt locked.kata last.kata"), "9-91+11 + 1 ##[a]\n");
}

#[test]
fn the_encoding_and_the_line_ends_are_kept() {
    let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    for (before, after) in [
        ("\u{feff}1+1;2\r\n".into(), "\u{feff}1 + 1\r\n2\r\n".into()),
        (b"1+1 #\xe9\x81\r2".to_vec(), b"1 + 1 #\xe9\x81\r2\r".to_vec()),
        (little("\u{feff}1+1 #🎳\r\n"), little("\u{feff}1 + 1 #🎳\r\n")),
        (big("print 1+1"), big("print 1 + 1\n")),
    ] {
        let shell = Shell::new().with("a.kata", before).with("expected", after);
        let line = "kata fmt < a.kata | cmp - expected && kata fmt a.kata && cmp a.kata expected";
        assert_eq!(shell.screen(line), "formatted a.kata\n");
    }
}

#[test]
fn the_deepest_script_is_formatted() {
    let script = format!("{}1{}", "f(x => [".repeat(42), "])".repeat(42));
    assert_eq!(formatted(&script).replace([' ', '\n', ','], ""), script.replace(' ', ""));
}

#[test]
fn the_scripts_in_the_manual_are_formatted() {
    for page in crate::docs::pages() {
        for script in read(&page).split("```kata\n").skip(1).filter_map(|block| block.split("```").next()) {
            assert_eq!(formatted(script), script, "in {page}");
        }
    }
}
