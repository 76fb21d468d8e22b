//! Workbooks, as spreadsheet programs and libraries save them.

use kata::{Item, Options, Reader};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};

use crate::support::{GAME, Shell, digest, findings};

const FRAMES: &str = "Name,1,2,3,4,5,6,7,8,9,10,Total";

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
    assert_eq!(digest(workbook(), Options::default()), format!("{week} Ed=300"));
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

/// A workbook of worksheets that are given as CSV. A cell that starts with `=` is a formula that was never worked out.
fn book(tabs: &[(&str, &str)], finish: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, text) in tabs {
        let tab = book.add_worksheet().set_name(*name).unwrap();
        for (line, row) in text.lines().zip(0..) {
            for (cell, column) in line.split(',').zip(0..).filter(|(cell, _)| !cell.is_empty()) {
                match cell.parse::<f64>() {
                    Ok(number) => tab.write(row, column, number),
                    Err(_) if cell.starts_with('=') => tab.write(row, column, Formula::new(cell)),
                    Err(_) => tab.write(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    finish(book.worksheet_from_index(tabs.len() - 1).unwrap());
    book.save_to_buffer().unwrap()
}

fn digest_of(tabs: &[(&str, &str)]) -> String {
    digest(book(tabs, |_| {}), Options::default())
}

const WEEK: (&str, &str) = ("Week", "Name,Game 1,Game 2\nAna,150,160");

#[test]
fn a_paper_card_needs_no_name() {
    let card = "1,,2,,3,,4,,5,,6,,7,,8,,9,,10\n,X,7,/,9,-,8,/,6,3,,X,,X,7,1,9,/,8,/,7\n20,,39,,48,,64,,73,,100,,118,,126,,144,,161";
    assert_eq!(digest_of(&[("Card", card)]), "161");
}

#[test]
fn a_summary_worksheet_holds_no_games() {
    for summary in [
        ("Tab 2", "Name,Paid,Owed,Total\nAna,40,20,60"),
        ("Tab 2", "Name,Gmaes,Total\nAna,2,290"),
        ("Tab 2", "Name,Total,Average\nAna,290,145"),
        ("High games", "Name,Score\nAna,160"),
        ("Standnigs", "Name,Score\nAna,160"),
        ("Roster", "Name,Entering Avg,Phone\nAna,160,555"),
        ("Notes", "Bring shoes"),
    ] {
        assert_eq!(digest_of(&[WEEK, summary]), "Ana=150 Ana=160", "{summary:?}");
        assert_eq!(findings(book(&[summary, WEEK], |_| {}), Options::default()).len(), 1, "{summary:?}");
    }
    assert_eq!(digest_of(&[WEEK, ("Max", WEEK.1)]), "Ana=150 Ana=160 Ana=150 Ana=160");
    assert_eq!(digest_of(&[WEEK, ("Fall", "Name,Score\nAna,160")]), "Ana=150 Ana=160 doubtful_column<Fall!B1> Ana=160");
    assert_eq!(digest_of(&[("High games", "Name,Score\nAna,160"), ("Sheet2", "")]), "Ana=160");
    assert_eq!(digest_of(&[WEEK, ("Week 2", "Wer,Holz\nAna,170")]), "Ana=150 Ana=160 skipped_line<Week 2!A1>");
}

#[test]
fn a_hidden_worksheet_is_read_only_by_name() {
    let bytes = book(&[WEEK, ("Backup", "Name,Score\nBo,99")], |tab| _ = tab.set_hidden(true));
    assert_eq!(digest(&bytes, Options::default()), "Ana=150 Ana=160");
    assert!(findings(&bytes, Options::default())[0].to_string().contains("hidden worksheet `Backup`"));
    assert_eq!(digest(&bytes, Options::default().worksheet("Backup")), "Bo=99");
}

#[test]
fn merged_names_and_teams_fill_down_but_scores_do_not() {
    let bytes = book(&[("Week", "Team,Name,Game 1,Game 2\n,,,160\n,,170\n,Bo,180")], |tab| {
        tab.merge_range(1, 0, 3, 0, "Owls", &Format::new()).unwrap();
        tab.merge_range(1, 1, 2, 1, "Ana", &Format::new()).unwrap();
        tab.merge_range(1, 3, 2, 3, "160", &Format::new()).unwrap();
    });
    assert_eq!(digest(&bytes, Options::default()), "Ana=160 Ana=170 Bo=180");
    assert_eq!(fields(&bytes), ["Owls"; 3]);
}

fn fields(bytes: &[u8]) -> Vec<String> {
    let of_entry = |item| match item {
        Item::Entry(entry) => entry.fields().map(|(_, value)| value.to_owned()).collect(),
        _ => Vec::new(),
    };
    Reader::new("a.xlsx", bytes, Options::default()).flat_map(of_entry).collect()
}

#[test]
fn a_formula_with_no_value_is_no_score_and_no_claim() {
    assert_eq!(digest_of(&[("W", "Name,Game 1,Game 2\nAna,150,=140+20")]), "Ana=150 no_stored_value<W!C2>");
    let claims = "Name,Game 1,Game 2,Total\nAna,150,160,=B2+C2\nBo,100,110,=B3+C3\nTotal,=B2+B3";
    assert_eq!(digest_of(&[("W", claims)]), "no_stored_value<W!D2> Ana=150 Ana=160 Bo=100 Bo=110");
    let worked_out =
        book(&[("W", claims)], |tab| _ = tab.set_formula_result(1, 3, "310").set_formula_result(3, 1, "250"));
    assert_eq!(digest(worked_out, Options::default()), "Ana=150 Ana=160 Bo=100 Bo=110 wrong_claim<W!D3>");
}

#[test]
fn times_stay_times_and_floats_lose_their_noise() {
    let bytes = book(&[("W", "Name,Score,Share,Start,When\nAna,149.99999999999997,0.30000000000000004")], |tab| {
        let moment = |text| ExcelDateTime::parse_from_str(text).unwrap();
        tab.write_with_format(1, 3, moment("19:30:00"), &Format::new().set_num_format("hh:mm")).unwrap();
        tab.write_with_format(1, 4, moment("2026-01-06 19:30:00"), &Format::new().set_num_format("d/m hh:mm")).unwrap();
    });
    assert_eq!(digest(&bytes, Options::default()), "Ana=150");
    assert_eq!(fields(&bytes), ["0.3", "19:30", "2026-01-06 19:30"]);
}
