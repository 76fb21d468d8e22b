#![cfg(feature = "cli")]

use crate::sheet::{Item, Options, Reader};

fn proposal(sheet: &str) -> String {
    Reader::new("sheet", sheet.as_bytes(), Options::default()).proposal().unwrap()
}

/// The lines of the proposal, without its comments.
fn statements(sheet: &str) -> Vec<String> {
    let is_statement = |line: &&str| !line.is_empty() && !line.starts_with('#');
    proposal(sheet).lines().map(str::trim).filter(is_statement).map(str::to_owned).collect()
}

fn scores(sheet: &str, layout: &str) -> Vec<String> {
    let score = |item| match item {
        Item::Entry(entry) => Some(format!("{}={}", entry.label().unwrap_or_default(), entry.score())),
        _ => None,
    };
    Reader::new("sheet", sheet.as_bytes(), Options::default().layout("layout", layout)).filter_map(score).collect()
}

#[test]
fn a_proposal_names_the_columns_it_reads_and_shows_the_others() {
    let expected = r#"# How kata reads sheet. To change that, correct this and save it next to the sheet as SHEET.layout.

table
  "Name" is bowler
  "Game 1", "Game 2", "Game 3" is score
  "Total" is total
  team from title
  # Not read: "Shoe size", which holds `7`, `9`
"#;
    assert_eq!(
        proposal("Name,Shoe size,Game 1,Game 2,Game 3,Total\nAna,7,150,160,170,480\nBo,9,110,120,130,360\n"),
        expected
    );
}

#[test]
fn a_guess_from_values_gives_its_reason() {
    let text = proposal("Name,Stuff\nAna,XXXXXXXXXXXX\nBo,9-9-9-9-9-9-9-9-9-9-\n");
    assert!(text.contains("\n  \"Stuff\" is marks\n") && text.contains("# \"Stuff\" is read so because"), "{text}");
}

#[test]
fn weeks_across_are_a_range_that_next_week_joins() {
    let sheet = "Name,Week 1,Week 2\nAna,150,160\nBo,110,120\n";
    assert_eq!(
        statements(sheet),
        ["table", r#""Name" is bowler"#, r#""Week 1".. is score, week from header"#, "team from title"]
    );
    assert_eq!(
        scores("Name,Week 1,Week 2,Week 3\nAna,150,160,170\n", &proposal(sheet)),
        ["Ana=150", "Ana=160", "Ana=170"]
    );
}

#[test]
fn a_name_over_a_table_is_its_bowler() {
    assert_eq!(
        statements("Ana\nGame 1,Game 2\n150,160\n\nBo\nGame 1,Game 2\n110,120\n"),
        ["table", r#""Game 1", "Game 2" is score"#, "bowler from title"]
    );
}

#[test]
fn tables_side_by_side_are_blocks_with_letters_for_headers_that_repeat() {
    assert_eq!(
        statements("Name,Score,,Name,Score\nAna,150,,Bo,110\nCy,160,,Di,120\n"),
        [
            r#"table with "Name", "Score""#,
            "A is bowler, block 1",
            "B is score, block 1",
            "D is bowler, block 2",
            "E is score, block 2",
            "team from title",
        ]
    );
}

#[test]
fn a_document_gets_the_path_to_its_games() {
    let games = r#"[{"bowler": "Ana", "throws": "XXXXXXXXXXXX", "score": 300}]"#;
    assert_eq!(
        statements(&format!(r#"{{"sessions": [{{"date": "2026-01-06", "games": {games}}}]}}"#)),
        [
            r#"table of "sessions.games""#,
            r#""bowler" is bowler"#,
            r#""throws" is marks"#,
            r#""score" is score"#,
            r#""date" is date"#
        ]
    );
}

#[test]
fn a_letter_table_gets_the_roles_of_tiles() {
    assert_eq!(statements("Letter,Points\nA,1\nB,3\n"), ["table", r#""Letter" is letter"#, r#""Points" is points"#]);
}

#[test]
fn lines_need_one_rule() {
    for (sheet, rule) in [
        ("Ana: XXXXXXXXXXXX\n", "lines hold marks"),
        ("As Ks Qs Js Ts\n", "lines hold cards"),
        ("Ana,150,160\nBo,110,120\n", "lines hold scores"),
        ("Ana 150 160 170 480\nBo 110 120 130 360\n", "lines hold scores then total"),
    ] {
        assert_eq!(statements(sheet), [rule], "{sheet}");
    }
}

#[test]
fn a_separator_is_named_only_where_it_would_not_be_found() {
    assert_eq!(statements("Name;Score\nAna;150\n"), statements("Name,Score\nAna,150\n"));
    assert_eq!(
        statements("Name     Game 1  Game 2\nAna Li   150     160\nBo       110     120\n")[0],
        "separator aligned"
    );
}

#[test]
fn unknown_headers_get_a_draft_that_reads_them_once_it_is_uncommented() {
    for (sheet, expected) in [
        ("Name,Early,Late\nAna,150,160\nBo,110,120\n", ["Ana=150", "Ana=160", "Bo=110", "Bo=120"]),
        ("Date,Ana,Bo\n2026-01-06,150,110\n2026-01-13,160,120\n", ["Ana=150", "Bo=110", "Ana=160", "Bo=120"]),
    ] {
        let draft = proposal(sheet);
        assert!(scores(sheet, &draft).is_empty(), "{draft}");
        assert_eq!(scores(sheet, &draft.replace("# \"", "\"")), expected, "{draft}");
    }
}

#[test]
fn a_saved_layout_is_put_aside() {
    let sheet = "Name,Score\nAna,150\n";
    for layout in ["table\n\"Name\" is score", "tabel"] {
        let reader = Reader::new("sheet", sheet.as_bytes(), Options::default().layout("layout", layout));
        assert_eq!(reader.proposal().unwrap(), proposal(sheet), "{layout}");
    }
}

#[test]
fn a_draft_leaves_out_no_bowler_who_was_often_away() {
    let draft = proposal("Date,Ana,Bo\n2026-01-06,150,140\n2026-01-13,160,DNB\n");
    assert!(draft.contains("# \"Ana\".. is score, bowler from header"), "{draft}");
}

#[test]
fn a_name_over_some_lines_is_their_bowler() {
    for sheet in [
        "Ana\nGame 1: 150\nGame 2: 90\n\nBo\nGame 1: 300\n",
        "Ana:\n5/5/5/5/5/5/5/5/5/5/5\n9-9-9-9-9-9-9-9-9-9-\nBowler: Bo\nXXXXXXXXXXXX\n",
        "## Ana\n- 2026-01-06: 150, 90\n## Bo\n- 2026-01-06: 300\n",
        "Ana (171): 150 90\nBo (140): 300\n",
    ] {
        assert_eq!(scores(sheet, &proposal(sheet)), ["Ana=150", "Ana=90", "Bo=300"], "{sheet}");
        assert!(!proposal(sheet).contains("# - "), "{}", proposal(sheet));
    }
    assert_eq!(statements("Owls\nAna 150 160\n"), ["lines hold scores"]);
    assert!(statements("Ana\nDate,Score\n2026-01-06,150\n").contains(&"bowler from title".to_owned()));
}

#[test]
fn a_name_that_does_not_reach_the_scores_is_a_doubt() {
    let text = proposal("{\"name\": \"Ana\"}\n{\"date\": \"2026-01-06\", \"score\": 150}\n");
    assert!(text.contains("these scores have no name"), "{text}");
}
