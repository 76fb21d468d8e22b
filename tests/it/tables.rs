//! Letter tables as programs and publishers keep them: in records, in code, in prose, several to a file, with counts.

use kata::{GameKind, Options, Severity};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rust_xlsxwriter::Workbook;

use crate::support::{Shell, assert_digests, digest, findings};

const AB: &str = r#"{"a": 1, "b": 4}"#;

fn as_table() -> Options {
    Options::default().game(GameKind::Table)
}

/// What stands before the tiles, each tile with its letter, points and number, and what follows.
const LAYOUTS: [(&str, &str, &str); 11] = [
    ("{\"title\": \"Ours\", \"letters\": {\n", "\"<L>\": {\"points\": <P>, \"tiles\": <N>},\n", "}}"),
    ("const bag = [\n", "{ character: '<L>', count: <N>, score: <P> },\n", "];\nexport default bag;"),
    ("import re\n\nWORTH = {\n", "    '<L>': <P>,\n", "}\n\ndef worth(c):\n    return WORTH[c]"),
    ("/** Ours. */\nexport const t: Record<string, number> = Object.freeze({\n", "<L>: <P>, /* ok */\n", "});"),
    ("<?php\nclass Game {\n  private const VALUES = array(\n", "'<L>' => <P>,\n", ");\n  function f() {}\n}"),
    ("module Game\n  POINTS = {\n", "    %w[<L>] => <P>,\n", "  }.freeze\nend"),
    ("const t = new Map([\n", "['<L>', <P>],\n", "]);\nexport { t };"),
    ("Buchstabe;Anzahl;Punkte\n", "<L>;<N>;<P>\n", ""),
    ("letter,en,no\n", "<L>,7,<P>\n", ""),
    ("English\nletter,points\nA,1\nNorsk\nletter,points\n", "<L>,<P>\n", ""),
    ("", "<P> очка: <L> ×<N>\n", ""),
];

fn written((before, tile, after): (&str, &str, &str), tiles: &[(char, String)]) -> String {
    let line = |(letter, points): &(char, String)| {
        tile.replace("<L>", &letter.to_string()).replace("<P>", points).replace("<N>", "2")
    };
    format!("{before}{}{after}", tiles.iter().map(line).collect::<String>())
}

fn for_random_tiles(test: impl Fn(Vec<(char, String)>)) {
    let config = Config {
        cases: 4,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    };
    let tiles = prop::collection::btree_map(prop::char::range('a', 'z'), 1..11_u8, 12..20);
    let run = |tiles: std::collections::BTreeMap<char, u8>| {
        test(tiles.into_iter().map(|(letter, points)| (letter, points.to_string())).collect());
        Ok(())
    };
    TestRunner::new(config).run(&tiles, run).unwrap();
}

#[test]
fn random_tables_read_back_from_every_layout() {
    for_random_tiles(|tiles| {
        let pairs: Vec<_> = tiles.iter().map(|(letter, points)| format!("\"{letter}\": {points}")).collect();
        let table = format!("{{{}}}", pairs.join(", "));
        for text in LAYOUTS.map(|layout| written(layout, &tiles)) {
            assert_digests(&Options::default().worksheet("no"), &[(&text, &table)]);
            assert_digests(&as_table().worksheet("no"), &[(&text, &table)]);
        }
    });
}

#[test]
fn a_mistake_is_found_at_its_place_in_every_layout() {
    for_random_tiles(|mut tiles| {
        tiles[5].1 = "2.5".to_owned();
        for text in LAYOUTS.map(|layout| written(layout, &tiles)) {
            assert_digests(&as_table().worksheet("no"), &[(&text, "bad_points<2.5>")]);
        }
    });
}

#[test]
fn runs_may_follow_their_points_with_no_link() {
    let english = kata::table(&crate::support::read("examples/legacy.txt"), &as_table()).into_result().unwrap();
    let runs = "1 AEIOULNRST\n2 DG\n3 BCMP\n4 FHVWY\n5 K\n8 JX\n10 QZ";
    for text in [runs.to_owned(), runs.to_lowercase(), runs.replace(' ', " points "), runs.replace(' ', ",")] {
        assert_digests(&as_table(), &[(&text, &english.to_string())]);
    }
    assert_digests(&Options::default(), &[(runs, &english.to_string())]);
}

#[test]
fn the_blank_is_written_in_many_ways() {
    let forms = [
        r#"{"bag": [{"letter": "A", "score": 1, "count": 7}, {"score": 0, "count": 2}]}"#,
        r#"[{"letter": "A", "points": 1}, {"letter": null, "points": 0}]"#,
        r##"{"A": 1, "#": 0}"##,
        r#"{"A": 1, "": 0}"#,
        r#"{"A": {"points": 1}, "Joker": {"points": 0}}"#,
        "1 point: A\n0 points: #",
        "A 1\n# 0",
        "1 Punkt: A (5)\n0 Punkte: Joker/Blanko (2)",
        "letter,points,count\nA,1,9\n,0,2",
        "letter,points,count\nA,1,9\n#,0,2",
        "letter,points\nA,1\nJoker,0",
    ];
    assert_digests(&Options::default(), &forms.map(|form| (form, r#"{"?": 0, "a": 1}"#)));
    assert_digests(&as_table(), &[("letter,points\nA,1\n,3", "syntax<>")]);
}

#[test]
fn any_word_may_mean_points() {
    let forms =
        ["1 piste: A\n4 pistettä: B", "A - 1 pont\nB - 4 pont", "1 ұпай: A\n4 ұпай: B", "Letra,Puntos\nA,1\nB,4"];
    assert_digests(&Options::default(), &forms.map(|form| (form, AB)));
    assert_digests(&as_table(), &[("1 point: A\n4 points: B\n2 players: C, D", "syntax<2>")]);
}

#[test]
fn languages_in_a_grid_are_never_merged() {
    for text in [
        "English\nletter,points\nA,1\nFrench\nletter,points\nB,3",
        "letter,points\nen\nA,1\nfr\nB,3",
        "# English\n\n| letter | points |\n|---|---|\n| A | 1 |\n\n# French\n\n| letter | points |\n|---|---|\n| B | 3 |",
        "lang,letter,points\nen,A,1\nfr,B,3",
        "letter,English,French\nA,1,-\nB,,3",
        r#"[{"lang": "en", "letter": "A", "points": 1}, {"lang": "fr", "letter": "B", "points": 3}]"#,
        r#"[{"name": "English", "tiles": {"A": 1}}, {"name": "French", "tiles": {"B": 3}}]"#,
        "import x\nPOINTS_EN = {'A': 1}\nPOINTS_FR = {'B': 3}\nprint(x)",
    ] {
        assert!(digest(text, Options::default()).starts_with("several_tables<"), "{text}");
        assert_digests(&Options::default().worksheet("fr"), &[(text, r#"{"b": 3}"#)]);
    }
    assert_digests(&Options::default(), &[("Vowels\nletter,points\nA,1\nConsonants\nletter,points\nB,4", AB)]);
}

#[test]
fn each_header_says_for_its_own_rows_whether_a_cell_is_a_run() {
    let forms = ["letter,points\nCH,5\nletters,points\nDG,2", "letters,points\nDG,2\nletter,points\nCH,5"];
    assert_digests(&Options::default(), &forms.map(|form| (form, r#"{"ch": 5, "d": 2, "g": 2}"#)));
}

#[test]
fn a_mistake_belongs_to_its_own_table() {
    let text = "English\n1: A\n4: B\nFrench\n2: D, 5\n1: A";
    assert_digests(&as_table().worksheet("en"), &[(text, AB)]);
    assert_digests(&as_table().worksheet("fr"), &[(text, "syntax<5>")]);
}

fn workbook(worksheets: &[(&str, &str)]) -> Vec<u8> {
    let mut book = Workbook::new();
    for &(name, rows) in worksheets {
        let worksheet = book.add_worksheet().set_name(name).unwrap();
        for (row, cells) in (0..).zip(rows.lines()) {
            worksheet.write_row(row, 0, cells.split(',')).unwrap();
        }
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn worksheets_are_headings_too() {
    let (a, b) = ("letter,points\nA,1", "letter,points\nB,4");
    let languages = workbook(&[("English", a), ("French", b)]);
    assert_eq!(digest(&languages, as_table()), "several_tables<French!A2>");
    assert_eq!(["French", "fr"].map(|name| digest(&languages, as_table().worksheet(name))), [r#"{"b": 4}"#; 2]);
    assert_eq!(digest(&languages, as_table().worksheet("German")), "bad_workbook<>");
    assert_eq!(digest(workbook(&[("Vowels", a), ("Consonants", b), ("Bag", "letter,count\nA,9")]), as_table()), AB);
    assert_eq!(digest(workbook(&[("One", a), ("Two", "letter,points\nB,4\nA,2")]), as_table()), "conflict<Two!A3>");
    assert_eq!(digest(workbook(&[("All", "letter,en,no\nA,1,1\nB,3,4")]), as_table().worksheet("no")), AB);
}

#[test]
fn words_score_by_the_table_that_is_picked() {
    let shell = Shell::new().with("all.csv", "letter,en,no\nA,1,1\nC,3,10\n");
    assert_eq!(shell.screen("echo ca | kata score --total --table all.csv --sheet no"), "11\n");
}

#[test]
fn a_second_table_may_count_the_tiles() {
    for text in [
        "| Point(s) | Letter(s) |\n|---|---|\n| 1 | A |\n| 4 | B |\n\nHow many of each:\n\n| Supply | Letter(s) |\n|---|---|\n| 7 tiles | A |\n| 2 tiles | B |",
        "letter,count\nA,7\nB,2\nletter,points\nA,1\nB,4",
        "1 point: A\n4 points: B\n7 tiles: A\n2 tiles: B",
        "1 point: A\n4 points: B\nTile distribution\nA-7, B-2",
        "# Values\nA 1\nB 4\n# Counts\nA 7\nB 2",
        r#"{"points": {"A": 1, "B": 4}, "tiles": {"A": 7, "B": 2}}"#,
        "import random\nLETTER_POOL = {'A': 7, 'B': 2}\nSCORES = {1: ['A'], 4: ['B']}",
    ] {
        let ran = Shell::new().with("a.txt", text).run("kata convert a.txt --counts --to csv --strict");
        assert_eq!(ran.out, "letter,points,count\na,1,7\nb,4,2\n", "{text}\n{}", ran.err);
    }
    assert_digests(
        &as_table(),
        &[
            ("1 point: A ×9\n4 points: B\n7 tiles: A, C", &format!("tile_count<A> tile_count<C> {AB}")),
            ("letter,count\nA,1\nB,4", &format!("tile_count<letter,count> {AB}")),
            ("import random\nPOOL = {'A': 1, 'B': 4}", &format!("tile_count<POOL> {AB}")),
        ],
    );
}

#[test]
fn counts_read_back_from_every_form_and_are_mentioned_when_left_out() {
    let legacy = "0 points: ? ×2\n1 point: A ×9, E\n5 points: CH ×1\n";
    let shell = Shell::new().with("a.txt", legacy);
    for form in ["json", "csv", "text", "legacy"] {
        let again =
            shell.screen(&format!("kata convert a.txt --counts --to {form} | kata convert --counts --to legacy"));
        assert_eq!(again, legacy, "{form}");
        let without = shell.run(&format!("kata convert a.txt --strict --to {form}"));
        let never = shell.run(&format!("sed 's/ ×.//' a.txt | kata convert --to {form}"));
        assert_eq!((without.status, without.out, never.err.as_str()), (0, never.out, ""), "{form}");
        assert!(without.err.contains("--counts"), "{form}");
    }
}

#[test]
fn a_program_with_no_table_is_one_finding() {
    assert_digests(&as_table(), &[("import os\nn = 1\ndef f(a, b):\n    return a + b", "syntax<import>")]);
    assert_digests(&as_table(), &[("import os\nt = {1: ['A']}, 2: ['D']}", "syntax<2>")]);
}

const PAGE: &str = "Our club plays a word game on Fridays, and every letter has a value.
For instance, the letter « B » is rare in our set and is worth 4 points.
- 1 point : « A », « E »,
- 4 points : « B »,
We would now like to keep each letter by itself, together with its value.
- « a » vaut 1 point.
- « b » vaut 4 points.
- etc.
Thank you";

#[test]
fn a_table_in_a_page_of_prose_may_be_followed_by_examples() {
    let table = r#"{"a": 1, "b": 4, "e": 1}"#;
    assert!(findings(PAGE, Options::default()).iter().all(|finding| finding.severity() == Severity::Note));
    assert_digests(
        &Options::default(),
        &[
            (PAGE, table),
            (&PAGE.replace("vaut 4", "vaut 3"), "conflict<b>"),
            (&format!("{PAGE}\n- 4 points for B\n- 1 point for A"), &format!("skipped_line<- 4 points for B> {table}")),
            (&format!("{PAGE}\nn = 3"), &format!("skipped_line<n = 3> {table}")),
        ],
    );
}
