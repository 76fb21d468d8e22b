//! Text sheets, pasted lists and grids, as people and programs save them.

use crate::support::grammar;
use crate::support::{GAME, Shell, assert_digests, digest, findings};
use kata::Options;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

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
            ("* XXXXXXXXXXXX\n---\n1. Ana: XXXXXXXXXXXX", "300 skipped_line<---> Ana=300"),
            ("Ana: XXXXXXXXXXXX, Bo: XXXXXXXXXXXX", "syntax<Ana: XXXXXXXXXXXX, Bo>"),
            ("2026-12-25 19:30 Ana: XXXXXXXXXXXX", "2026-12-25 19:30 Ana=300"),
            ("|Name|Score|\n|-|-|\n|Ana|100|\n\nCy: XXXXXXXXXXXX", "Ana=100 Cy=300"),
            (
                "3 3 3 roi roi\n3 3 4 5 6\n7 as dame 9 valet oops oops oops oops",
                "50 5 unknown_card<oops> unknown_card<oops> unknown_card<oops> unknown_card<oops>",
            ),
            ("XXXXXXXXXXXX\n3 3 3 roi roi", "ambiguous_game<XXXXXXXXXXXX>"),
            ("mains = ['3 3 3 roi roi', '2 2 3 4 x']", "50 unknown_card<x>"),
            ("[[\"As\",\"Kd\",\"7h\",\"7c\",\"2s\"], [2, 2, 3, 3, \"roi\"]]", "5 10"),
            ("{\"Ana\": \"XXXXXXXXXXXX\"}", "Ana=300"),
            ("{\"a\": [\"3 3 3 2 2\"], \"b\": [\"3 3 3 2 2\"]}", "unknown_layout<\"b\">"),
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
            ("player,rols,score\nAna,XXXXXXXXXXXX,300", "unknown_layout<XXXXXXXXXXXX> Ana=300"),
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

fn workbook() -> Vec<u8> {
    let mut book = Workbook::new();
    book.add_worksheet().set_name("Notes").unwrap().write(0, 0, "Bring shoes").unwrap();
    let week = book.add_worksheet().set_name("Week 1").unwrap();
    week.write(0, 0, "Tuesday league").unwrap().write_row(2, 0, FRAMES.split(',')).unwrap();
    for (row, name) in [(3, "Ana"), (6, "Bo"), (7, "Cy"), (1_048_575, "Di")] {
        week.write_row(row, 0, [name].into_iter().chain(GAME.split(' '))).unwrap().write(row, 5, -8).unwrap();
    }
    let date = ExcelDateTime::from_ymd(2026, 5, 5).unwrap();
    week.write(6, 3, 87).unwrap().write_with_format(7, 10, &date, &Format::new().set_num_format("d-mmm")).unwrap();
    book.add_worksheet().write_row(0, 0, ["Ed", "XXXXXXXXXXXX", "300"]).unwrap();
    book.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_finding_names_its_cell() {
    let week = "Ana=167 too_many_pins<Week 1!D7> date_in_cell<Week 1!K8> Di=167";
    assert_eq!(digest(workbook(), Options::default()), format!("skipped_line<> {week} Ed=300"));
    assert_eq!(digest(workbook(), Options::default().worksheet("week 1")), week);
    let found = findings(workbook(), Options::default().worksheet("Week 1"));
    assert_eq!((found[1].labels()[0].start(), found[1].labels()[0].end()), ((7, 4), (7, 5)));
    insta::assert_snapshot!(Shell::new().with("a.xlsx", workbook()).screen("kata check a.xlsx"));
}

#[test]
fn a_workbook_that_cannot_be_read_says_why() {
    let encrypted: Vec<u8> =
        b"\xd0\xcf\x11\xe0".iter().copied().chain("EncryptedPackage".bytes().flat_map(|byte| [byte, 0])).collect();
    for (bytes, sheet, cause) in [
        (workbook()[..900].to_vec(), "Week 1", "is damaged"),
        (workbook(), "Week 2", "has no worksheet `Week 2`, only `Notes`, `Week 1` and `Sheet3`"),
        (encrypted, "", "password"),
        (b"\xd0\xcf\x11\xe0".to_vec(), "", "old xls format"),
        (b"PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet".to_vec(), "", "(ods)"),
    ] {
        let [finding] = &findings(bytes, Options::default().worksheet(sheet))[..] else { panic!("{cause}") };
        assert!(finding.code() == "input::bad_workbook" && finding.to_string().contains(cause), "{finding}");
    }
}

#[test]
fn a_long_line_is_refused_and_the_next_is_read() {
    let sheet = format!("XXXXXXXXXXXX\n{}\nXXXXXXXXXXXX", "X".repeat((1 << 20) + 1));
    assert_eq!(digest(sheet, Options::default()), format!("300 limit<{}> 300", "X".repeat(40)));
}

#[test]
fn sentences_of_the_sheet_grammar_parse() {
    grammar::assert_sentences_parse("sheet", grammar::as_game(kata::GameKind::Bowling), |finding| {
        !finding.to_string().contains(" is written as ")
    });
}
