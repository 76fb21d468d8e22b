//! Letter tables and words.

use crate::support::grammar;
use crate::support::{Shell, assert_digests};
use kata::{GameKind, Language, Options, Severity};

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
fn a_long_run_shows_that_every_group_is_a_run() {
    let forms = [
        "AEIO 1\nLN 2\nK 6",
        "LN = 2 points\nAEIO = 1 point\nK = 6 points",
        "| AEIO | 1 |\n| LN | 2 |\n| K | 6 |",
        "letter,points\nAEIO,1\nLN,2\nK,6",
        r#"{"AEIO": 1, "LN": 2, "K": 6}"#,
    ];
    let table = r#"{"a": 1, "e": 1, "i": 1, "k": 6, "l": 2, "n": 2, "o": 1}"#;
    assert_digests(&Options::default(), &forms.map(|form| (form, table)));
}

#[test]
fn a_tile_of_several_letters_is_plausible_or_gets_a_warning() {
    assert_digests(
        &Options::default().game(GameKind::Table),
        &[
            ("1: A, E\n5: CH\n8: LL, C'H", r#"{"a": 1, "c'h": 8, "ch": 5, "e": 1, "ll": 8}"#),
            ("1: E, R\n3: ER", r#"{"e": 1, "er": 3, "r": 1}"#),
            ("1: A, [EI]", r#"{"a": 1, "ei": 1}"#),
            ("1: A, EI", r#"ambiguous_tile<EI> {"a": 1, "ei": 1}"#),
            ("2: DG\n3: B C", r#"ambiguous_tile<DG> {"b": 3, "c": 3, "dg": 2}"#),
            ("1: A, M, X\nMax: 50", r#"ambiguous_tile<Max> {"a": 1, "m": 1, "max": 50, "x": 1}"#),
            (r#"{"a": 1, "b": 3, "abba": 2}"#, r#"ambiguous_tile<abba> {"a": 1, "abba": 2, "b": 3}"#),
        ],
    );
}

#[test]
fn a_line_with_the_shape_of_a_group_is_never_only_a_note() {
    assert_digests(
        &Options::default(),
        &[
            ("'a' is worth 1 piont\n'b' is worth 3 points", r#"skipped_line<'a' is worth 1 piont> {"b": 3}"#),
            ("5 piont: CH\n1: A, E", r#"skipped_line<5 piont: CH> {"a": 1, "e": 1}"#),
            ("1: A, E\nBingo scores 50 points", r#"skipped_line<Bingo scores 50 points> {"a": 1, "e": 1}"#),
            ("Our tiles\nas of May\n1: A, E\nThat is\nall of\nthem", r#"skipped_line<That is> {"a": 1, "e": 1}"#),
        ],
    );
}

#[test]
fn several_tables_are_one_finding() {
    assert_digests(
        &Options::default(),
        &[
            ("# English\n1: A, E\n3: C\n\n# Norsk\n1: A, E\n10: C", "several_tables<Norsk>"),
            (r#"{"en": {"1": ["A"]}, "no": {"6": ["Æ"]}}"#, "several_tables<no>"),
            ("EN = {1: ['A']}\nNO = {6: ['Æ']}", "several_tables<NO>"),
        ],
    );
}

/// Every character of each form is dropped, doubled, and has a letter or a space put before it. Where that leaves a
/// line that is skipped, or a tile that was not there, something louder than a note must say so.
#[test]
fn one_mistake_loses_no_line_and_invents_no_tile_in_silence() {
    let options = Options::default().game(GameKind::Table);
    let mut silent = Vec::new();
    for form in [
        "- \"a\" is worth 1 point.\n- \"b\" is worth 3 points.",
        "- 1 point : « A », « E »,\n- 3 points : « B », « C »,",
        "5 points: K\n1 point: A, E",
        "1: AEIOT\n2: DG",
        "AEIOT 1\nBCMP 3",
        "a = 1\nb = 3",
        r#"{"1": ["A", "E"], "3": ["B"]}"#,
    ] {
        let meant = kata::table(form, &options).into_result().unwrap();
        let tiles = meant.iter().len();
        for (at, c) in form.char_indices() {
            let (before, after) = (&form[..at], &form[at + c.len_utf8()..]);
            for mistake in [String::new(), format!("{c}{c}"), format!("z{c}"), format!(" {c}")] {
                let text = format!("{before}{mistake}{after}");
                let outcome = kata::table(&text, &options);
                // A letter that was dropped from a run leaves no trace.
                let is_whole = outcome.value().is_some_and(|table| table.iter().len() + 1 >= tiles);
                let has_plain_tiles =
                    outcome.value().is_some_and(|table| table.iter().all(|(tile, _)| tile.len() == 1));
                let is_loud = outcome.findings().iter().any(|finding| finding.severity() != Severity::Note);
                let is_right = is_whole && has_plain_tiles && outcome.findings().is_empty();
                if !is_loud && !is_right && outcome.value() != Some(&meant) {
                    silent.push(text);
                }
            }
        }
    }
    assert_eq!(silent, [""; 0]);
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
fn tables_parse_as_their_grammar_says() {
    let read = grammar::as_game(GameKind::Table);
    let is_syntax = grammar::has_code(&["syntax", "bad_points", "skipped_line", "unknown_layout"]);
    grammar::assert_sentences_parse("table", &read, &is_syntax);
    let pairs = [
        ("9999: A", "10000: A"),
        ("2: D", "2.5: D"),
        ("2: D", "2:"),
        ("2: D, G", "2: D, 5"),
        ("1: [AEIO], U", "1: AEIO, U"),
        ("1: A ×9", "1: A ×"),
        ("1: 'A'", "1: 'A"),
        ("'a' vaut 1 point", "'a' vaut 1 piont"),
        ("{1: [A]}", "{1: [A}"),
        ("{1: [A]}", "{1 [A]}"),
        ("{'a': 1}", "{'a': one}"),
    ];
    grammar::assert_near_misses_fail("table", &pairs, read, is_syntax);
}

#[test]
fn words_parse_as_their_grammar_says() {
    let english = Language::from_code("en").unwrap().table();
    let read = |sentence: &str| kata::word(sentence, &english).findings().to_vec();
    // A letter that English lacks is not a matter of grammar.
    let is_syntax = |finding: &kata::Finding| !finding.to_string().contains(|c: char| !c.is_ascii());
    grammar::assert_sentences_parse("word", read, is_syntax);
    let pairs = [("bi[n]go", "bi[ngo"), ("qui(z)", "qui()"), ("(a)[b]", "([ab])"), ("été", "é té"), ("a", "a?")];
    grammar::assert_near_misses_fail("word", &pairs, read, is_syntax);
}
