//! Letter tables and words.

use crate::support::grammar;
use crate::support::{Shell, assert_digests};
use kata::{GameKind, Language, Options};

fn language(code: &str) -> Options {
    Options::default().language(Language::from_code(code).unwrap())
}

#[test]
fn every_form_gives_the_same_table() {
    let forms = [
        "1 point: A, E\n2 points: D",
        "- 1 point : « A », « E »,\n- 2 points : « D »,",
        "1: AE\n2: D",
        "* 1 point: **A** (9), _E_ (12)\n* 2 points: **D** (4)",
        "1: A and E; 2: D",
        "(1 point)-A, E\n(2 points)-D",
        "1:\n  - A\n  - E\n2:\n  - D",
        "1 point: A ×9, E x12, Q ×0\n2 points: D ×4",
        "A, E  1\nD  2",
        "a = 1\nd = 2\ne = 1",
        "Letters;Value\nAE;1.0\nD;2",
        "| Points | Letters |\n|---|---|\n| 1 | A, E |\n| 2 | D |",
        "{\"version\": 2, \"legacy\": {\"1\": [\"A\", \"\\u0045\"], \"2\": [\"D\"]}}",
        "$t = [1 => ['A', 'E'], 2 => ['D']];",
        "legacy = Map.fromList [(1, \"AE\"), (2, \"D\")]",
        "{\"letter\": \"A\", \"points\": 1}\n{\"letter\": \"E\", \"points\": 1}\n{\"letter\": \"D\", \"points\": 2}",
    ];
    assert_digests(&Options::default(), &forms.map(|form| (form, r#"{"a": 1, "d": 2, "e": 1}"#)));
}

#[test]
fn mistakes() {
    assert_digests(
        &Options::default().game(GameKind::Table),
        &[
            ("1: A\n2: a\n-1: B\n10000: C", "conflict<a> bad_points<-1> bad_points<10000>"),
            ("1: A\nD, G\n3:", "syntax<D> syntax<3>"),
            ("1: AEIOU\n2: D, G, etc.", "syntax<AEIOU> syntax<etc>"),
            ("2: D, 5, G", "syntax<5>"),
            ("{\"1\": [\"A\", 5], \"x\": [\"C\"], \"2\": [\"B\"]", "syntax<5> bad_points<x> syntax<]>"),
            ("letter,points\nA,1\nB,two\na,3", "bad_points<two> conflict<a>"),
            ("1: A\u{200b}, E", "foreign_letter<A\u{200b}> {\"a\": 1, \"e\": 1}"),
        ],
    );
}

#[test]
fn every_built_in_table_reads_back_from_every_form() {
    let shell = Shell::new();
    for code in "en fr no de es ca pl nl it tr el cy hu".split(' ') {
        let json = format!("{}\n", Language::from_code(code).unwrap().table());
        for form in ["json", "csv", "text", "legacy"] {
            let ran = shell.run(&format!("echo '{json}' | kata convert --to {form} | kata convert"));
            assert_eq!((&ran.out, ran.err.as_str()), (&json, ""), "{code} as {form}");
        }
    }
}

#[test]
fn long_tiles_survive_the_legacy_form() {
    let ran = Shell::new().run(r#"echo '{"ch": 5, "ß": 3, "ough": 9}' | kata convert --to legacy"#);
    assert_eq!(ran.out, "3 points: ß\n5 points: [CH]\n9 points: [OUGH]\n");
}

#[test]
fn words_are_cut_and_folded_by_their_language() {
    assert_digests(
        &language("en"),
        &[
            ("Ana: Café = 9\nqui(z)\nStraße", "Ana=9 12 7"),
            ("quiz,22", "no_tile<,22>"),
            ("cat = 6", "wrong_claim<6> 5"),
        ],
    );
    assert_digests(&language("es"), &[("calle\ncal[l]e\nñu\nkilo", "13 7 9 no_tile<k>")]);
    assert_digests(&language("de"), &[("Bär\nBar", "10 5")]);
    assert_digests(&language("ca"), &[("iŀlús\nqüe", "13 9")]);
    assert_digests(&language("tr"), &[("ILIK\nİLİK", "6 4")]);
    assert_digests(&language("hu"), &[("szép", "10")]);
    assert_digests(&Options::default(), &[("quiz", "empty<>"), ("word\nquiz", "ambiguous_game<>")]);
}

#[test]
fn a_rack_spends_its_blanks_where_they_are_needed() {
    let shell = Shell::new();
    assert_eq!(shell.screen("kata eval --lang en --rack 'ZO?' --details zoo"), "z 10 + o 1 + (o) 0 = 11\n");
    assert!(shell.screen("kata eval --lang en --rack 'ZO?' '(z)oo'").contains("word::not_on_rack"));
    assert_eq!(shell.screen("kata eval --table examples/legacy.txt quiz"), "22\n");
}

#[test]
fn sentences_of_the_table_grammar_parse() {
    grammar::assert_sentences_parse(
        "table",
        grammar::as_game(GameKind::Table),
        grammar::has_code(&["syntax", "bad_points", "skipped_line", "unknown_layout"]),
    );
}

#[test]
fn words_parse_as_their_grammar_says() {
    let english = Language::from_code("en").unwrap().table();
    let read = |sentence: &str| kata::word(sentence, &english).findings().to_vec();
    // A letter that English lacks is no matter of grammar.
    let is_syntax = |finding: &kata::Finding| !finding.to_string().contains(|c: char| !c.is_ascii());
    grammar::assert_sentences_parse("word", read, is_syntax);
    let pairs = [("bi[n]go", "bi[ngo"), ("qui(z)", "qui()"), ("(a)[b]", "([ab])"), ("été", "é té"), ("a", "a?")];
    grammar::assert_near_misses_fail("word", &pairs, read, is_syntax);
}
