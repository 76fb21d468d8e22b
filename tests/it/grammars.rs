//! The files in `grammar/` are the one definition.

use std::path::Path;

use rexpect::reader::Regex;

use crate::support::grammar::{definitions, loose_ends};
use crate::support::{ROOT, Shell, read};

/// The grammar that each part of the source reads. The first that fits is the one.
const GRAMMARS: [(&str, &str); 12] = [
    ("src/bowling", "bowling"),
    ("src/poker", "poker"),
    ("src/letters/word.rs", "word"),
    ("src/letters", "table"),
    ("src/syntax/data", "data"),
    ("src/syntax", "common"),
    ("src/script", "script"),
    ("src/sheet/layout", "layout"),
    ("src/sheet/cell", "cell"),
    ("src/league", "cell"),
    ("src/sheet", "sheet"),
    ("docs/parsing.md", "bowling"),
];

#[test]
fn every_name_is_defined_once() {
    assert_eq!(loose_ends(), [""; 0]);
}

#[test]
fn every_quoted_production_is_the_one_in_its_file() {
    let next_line = Regex::new(r"\n *//[/!] ").unwrap();
    let quoted = Regex::new(r"(?m)`(<[a-z0-9-]+> ::= [^`]*)`|^(<[a-z0-9-]+> ::= .*)$").unwrap();
    let files = Shell::new().run(&format!("cd {ROOT} && grep -rl '::=' src docs")).out;
    let (mut seen, mut wrong) = (0, Vec::new());
    for path in files.lines() {
        let (_, grammar) = GRAMMARS.iter().find(|(folder, _)| Path::new(path).starts_with(folder)).expect(path);
        let (defined, source) = (definitions(grammar), read(path));
        let source = next_line.replace_all(&source, " ");
        let quotes: Vec<_> = quoted.captures_iter(&source).map(|found| found.extract::<1>().1[0]).collect();
        assert_eq!(quotes.len(), source.matches("::=").count(), "{path} has a production outside backticks");
        seen += quotes.len();
        let is_defined = |quote: &&str| defined.iter().any(|(_, text)| text == quote);
        wrong.extend(quotes.into_iter().filter(|quote| !is_defined(quote)).map(|quote| format!("{path}: {quote}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(seen > 200, "only {seen} productions are quoted");
}
