//! Text sheets, pasted lists and grids, as people and programs save them.

use crate::support::grammar;
use crate::support::{GAME, assert_digests, digest, findings};
use kata::Options;

const FRAMES: &str = "Name,1,2,3,4,5,6,7,8,9,10,Total";
const BALLS: &str = "Name,1a,1b,2a,2b,3a,3b,4a,4b,5a,5b,6a,6b,7a,7b,8a,8b,9a,9b,10a,10b,10c";

#[test]
fn text_sheets() {
    assert_digests(
        &Options::default(),
        &[
            ("Week 3\nDate: 2026-12-25\nName 1 2 3 4 5 6 7 8 9 10\nAna: XXXXXXXXXXXX", "Ana=300"),
            ("Ana: XXXXXXXXXXXX\nwell done\nBo: = 90", "Ana=300 skipped_line<well done> Bo=90"),
            ("Ana: XXXXXXXXXXXX\nBo: 167", "Ana=300 unfinished<167>"),
            ("XXXXXXXXXXXX\nCy: 99", "300 unfinished<99>"),
            ("{\"mains\": []}", "empty<>"),
            ("A: = 100\nTotal: 100\nB: = 50\nTotal: 50\nTotal: 151", "A=100 B=50 wrong_claim<151>"),
            ("XXXXXXXXXXXX = 290\nTotal: 290", "wrong_claim<290> 300"),
            ("XXXXXXXXXXX\nTotal: 300", "unfinished<X>"),
            ("Ana: = 301", "wrong_claim<301>"),
            ("* XXXXXXXXXXXX\n---\n1. Ana: XXXXXXXXXXXX", "300 Ana=300"),
            ("Ana: XXXXXXXXXXXX, Bo: XXXXXXXXXXXX", "syntax<Ana: XXXXXXXXXXXX, Bo>"),
            ("2026-12-25 19:30 Ana: XXXXXXXXXXXX", "Ana=300"),
            ("|Name|Score|\n|-|-|\n|Ana|100|\n\nCy: XXXXXXXXXXXX", "Ana=100 Cy=300"),
            (
                "3 3 3 roi roi\n3 3 4 5 6\n7 as dame 9 valet oops oops oops oops",
                "50 5 unknown_card<oops> unknown_card<oops> unknown_card<oops> unknown_card<oops>",
            ),
            ("XXXXXXXXXXXX\n3 3 3 roi roi", "ambiguous_game<XXXXXXXXXXXX>"),
            ("mains = ['3 3 3 roi roi', '2 2 3 4 x']", "50 unknown_card<x>"),
            ("[[\"As\",\"Kd\",\"7h\",\"7c\",\"2s\"], [2, 2, 3, 3, \"roi\"]]", "5 10"),
            ("{\"Ana\": \"XXXXXXXXXXXX\"}", "Ana=300"),
            ("{\"a\": [\"3 3 3 2 2\"], \"b\": [\"3 3 3 2 2\"]}", "a=50 b=50"),
        ],
    );
}

#[test]
fn a_grid_saved_another_way_gives_the_same() {
    let row = "X,7/,9-,X,-8,8/,-6,X,X,X81";
    let forms = [
        format!("{FRAMES}\nZoé,{row},167"),
        format!("{FRAMES}\nZoé,{row},167.0\n").replace(',', ";"),
        format!("{FRAMES}\r\n\r\nZoé,{row},\r\n,,,\r\n").replace(',', "\t"),
        format!(
            "sep=,\nTuesday league,,\n,,\n{}\nZoé,{row},1.67E+02\nTotal,,,,,,,,,,,167\nAverage,,,,,,,,,,,167",
            FRAMES.to_uppercase()
        ),
        format!("{FRAMES}\n\"Zoé\", \"X\", '7/,=\"9-\",X,-8.0,8/,-6,X,X,X81, \"167\""),
        format!("{FRAMES}\nZoe\u{301},{row}\n,20,39,48,66,74,84,90,120,148,167,167\n{FRAMES}"),
        format!("| Joueur | Lancers |\n|:--|--|\n| **Zoé** | `{GAME}` |"),
        format!("player,note,rolls\nZoé,\"two\nlines, \"\"quoted\"\"\",{GAME}"),
        format!("{BALLS}\nZoé,,X,7,/,9,-,X,-,F,8,8*,/,0,6,X,,X,,X,8,1"),
        format!("{BALLS}\nZoé,10.0,NA,7,3,9,0,10,0,0,8,8,2,0,6,10,,10,,10,8,1"),
        "Name,1,,2,,3,,4,,5,,6,,7,,8,,9,,10,,\nZoé,X,,7,/,9,-,X,,-,8,8,/,-,6,X,,X,,X,8,1".to_owned(),
        "Nom;Score\nZoé;167,0".to_owned(),
        "{\"games\": [{\"Player\": \"Zo\\u00e9\", \"rolls\": \"X7\\/9-X-88\\/-6XXX81\", \"score\": \"167\"},]}"
            .to_owned(),
        "[{\"name\": \"Zoé\", \"frames\": [[10,0],[7,3],[9,0],[10],[0,8],[8,2],[0,6],[10,0],[10,0],[10,8,1]]}]"
            .to_owned(),
    ];
    assert_digests(&Options::default(), &forms.each_ref().map(|form| (form.as_str(), "Zoé=167")));
}

#[test]
fn every_encoding_gives_the_same() {
    let sheet = "player,rolls\rZoé,XXXXXXXXXXXX\r";
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{sheet}");
    let latin = sheet.chars().map(|c| c as u8).collect();
    for bytes in [
        utf_16(&marked, u16::to_le_bytes),
        utf_16(&marked, u16::to_be_bytes),
        utf_16(sheet, u16::to_le_bytes),
        marked.into(),
        latin,
    ] {
        assert_eq!(digest(bytes, Options::default()), "Zoé=300");
    }
}

#[test]
fn lines_are_counted_across_blocks() {
    for padding in 0..16 {
        let sheet = format!("#{}\r\n{}XXXXXXXXXXX\r\n", " ".repeat(padding), "XXXXXXXXXXXX\r\n".repeat(10_000));
        assert_eq!(findings(sheet, Options::default())[0].labels()[0].start(), (10_002, 11));
    }
}

#[test]
fn no_row_is_dropped_in_silence() {
    assert_digests(
        &Options::default(),
        &[
            (&format!("{FRAMES}\nAna,X,7/,8,X,-8,8/,-6,X,X,X81"), "short_frame<8>"),
            (&format!("{FRAMES}\nAna,X,,,X,-8,8/,-6,X,X,X81"), "missing_frame<,>"),
            (&format!("{FRAMES}\nAna,X,7/,9-,X,-8,8/,-6,X,X,05/05/2026"), "date_in_cell<05/05/2026>"),
            (&format!("{FRAMES}\nAna,X,7/"), "ragged_row<7/>"),
            (&format!("{FRAMES}\nAna,,,,,,,,,,,150\nBo,,,,,,,,,,,"), "Ana=150 skipped_line<Bo>"),
            (&format!("{FRAMES}\n,11,11,11,11,11,11,11,11,11,11\n,72,81,63,45,27,18,36,54,72,81"), "20 90"),
            (&format!("{BALLS}\nAna,X,7,7,/,9,-,X,,-,8,8,/,-,6,X,,X,,X,8,1"), "extra_balls<7>"),
            (&format!("{BALLS}\nAna,X,,7,/,9,-,X,,-,8,8,/,-,6,X,,X,,7,,2"), "short_frame<>"),
            ("Name,Score\nAna,150\nBo,100\nTeam A total,250\nCy,1\nDi,2\n,3", "Ana=150 Bo=100 Cy=1 Di=2"),
            ("Name,Score\nAna,150\nTotal Recall,99\nTotal with handicap,170", "Ana=150 skipped_line<Total Recall,99>"),
            (
                "[{\"name\": \"A\", \"frames\": \"XXXXXXXXXXXX\", \"score\": 2}, {\"name\": \"B\", \"rolls\": \"XXXXXXXXXXXX\"}]",
                "wrong_claim<2> A=300 B=300",
            ),
            (
                &format!("{FRAMES}\nAna,20,39,48,66,74,84,90,120,148,167"),
                "unknown_mark<20,39,48,66,74,84,90,120,148,167>",
            ),
            ("Name,Score\nAverage Joes,150\nTeam average,150", "Average Joes=150"),
            ("{\"name\": \"A\", \"score\": 1\n{\"name\": \"B\", \"score\": 2}", "syntax<1> B=2"),
            ("Name,F1,F2,F3,Score\nAna,X,X,X,90", "unknown_layout<Name,F1,F2,F3,Score>"),
            ("Who,Pins\nAna,167\nBo,90", "unknown_layout<Who,Pins>"),
            ("player,rols,score\nAna,XXXXXXXXXXXX,300", "doubtful_column<rols> Ana=300"),
            ("player,rolls,note\nAna,XXXXXXXXXXXX,\"good\nBo,XXXXXXXXXXXX,\"fine\"", "syntax<\">"),
            (
                "Name,Game 1,Game 2,Hdcp,Total\nAna,100,110,20,250\nBo,100,110,20,211",
                "Ana=100 Ana=110 Bo=100 Bo=110 wrong_claim<211>",
            ),
            (
                "{\"name\": \"A\", \"score\": 1}\n{\"name\": \"B\" \"score\": 2}\n{\"name\": \"C\", \"score\": 3}",
                "A=1 syntax<\"> C=3",
            ),
        ],
    );
}

#[test]
fn a_long_line_is_refused_and_the_next_is_read() {
    let sheet = format!("XXXXXXXXXXXX\n{}\nXXXXXXXXXXXX", "X".repeat((1 << 20) + 1));
    assert_eq!(digest(sheet, Options::default()), format!("300 limit<{}> 300", "X".repeat(40)));
}

#[test]
fn lines_parse_as_the_sheet_grammar_says() {
    // A first entry settles that these are lines, whatever the sentence starts with.
    let read =
        |sentence: &str| findings(format!("{GAME}\n{sentence}"), Options::default().game(kata::GameKind::Bowling));
    let is_syntax = |finding: &kata::Finding| {
        let is_arithmetic = [" is written as ", "the calculation gives", "possible score", "said to be illegal"]
            .iter()
            .any(|words| finding.to_string().contains(words));
        !is_arithmetic && finding.code() != "bowling::zero_game"
    };
    grammar::assert_sentences_parse("sheet", read, is_syntax);
    let pairs = [
        ("Ana: = 167", "Ana: == x"),
        ("Ana: = 167", "Ana: 167 ="),
        ("Total: 300", "Total: 3OO"),
        ("Ana: = 1 + 2 = 3", "Ana: = 1 + = 3"),
        ("Ana: = 3 # 4", "Ana: = 3 #4"),
    ];
    grammar::assert_near_misses_fail("sheet", &pairs, read, is_syntax);
}
