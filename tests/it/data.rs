//! Data as programs print it.

use kata::{Finding, GameKind, Options};

use crate::support::{findings, grammar};

#[test]
fn data_parses_as_its_grammar_says() {
    // A first statement makes the text a document, whatever the sentence starts with.
    let read = |sentence: &str| findings(format!("first = [];\n{sentence}"), Options::default().game(GameKind::Poker));
    let is_syntax =
        |finding: &Finding| finding.code() == "sheet::syntax" && !finding.to_string().contains("each key once");
    grammar::assert_sentences_parse("data", read, is_syntax);
    let pairs = [
        ("[1, 2,]", "[1,, 2]"),
        ("[1, 2]", "[1 2]"),
        ("[[1]]", "[[1]"),
        ("array(1)", "array(1]"),
        ("{a: 1}", "{a, 1}"),
        ("{a: 1}", "{a: }"),
        ("{a: [1]}", "{[1]: a}"),
        (r"['a\'']", r"['a\']"),
        ("['a b']", "['a\nb']"),
        ("b = [1];", "b = 1;"),
    ];
    grammar::assert_near_misses_fail("data", &pairs, read, is_syntax);
}
