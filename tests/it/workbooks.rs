//! Workbooks, as spreadsheet programs and libraries save them.

use kata::{Item, Options, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};

use crate::support::books::{Cell, Tab, WRITERS, compound_file, ods_of, xls, xls_record, zipped};
use crate::support::games::{game, running_totals, seeded};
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
fn inspect_counts_no_row_for_an_error_about_the_whole_workbook_or_another_worksheet() {
    for tabs in [
        [("Games", "Name,Score\nAna,150"), ("Words", "\n\nWord,Score\nquiz,22")],
        [("Early", "\n\n\n\nWho,Foo\nAna,150"), ("Notes", "Bring shoes\nand socks")],
    ] {
        let out = Shell::new().with("a.xlsx", book(&tabs, |_| {})).run("kata inspect --format json a.xlsx").out;
        assert!(out.contains(r#""severity":"error""#), "{out}");
        let plan: serde_json::Value = serde_json::from_str(out.lines().last().unwrap()).unwrap();
        assert_eq!(
            plan["rows"].as_object().unwrap().values().filter_map(|rows| rows.as_u64()).sum::<u64>(),
            4,
            "{out}"
        );
    }
}

#[test]
fn a_workbook_that_cannot_be_read_says_why() {
    let encrypted: Vec<u8> =
        b"\xd0\xcf\x11\xe0".iter().copied().chain("EncryptedPackage".bytes().flat_map(|byte| [byte, 0])).collect();
    for (bytes, sheet, cause) in [
        (workbook()[..900].to_vec(), "Week 1", "is damaged"),
        (workbook(), "Week 2", "has no worksheet `Week 2`, only `Notes`, `Week 1` and `Sheet3`"),
        (encrypted, "", "password"),
        (b"\xd0\xcf\x11\xe0".to_vec(), "", "is damaged"),
        (compound_file(&xls_record(0x2f, &[&[1, 0]])), "", "password"),
        (zipped(&[("META-INF/manifest.xml", b"<manifest:encryption-data/>")]), "", "password"),
        (zipped(&[("content.xml", b"<office:text/>")]), "", "no spreadsheet"),
        (zipped(&[("content.xml", b"<office:spreadsheet><table:table>")]), "", "is damaged"),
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
fn a_worksheet_for_each_bowler_gives_the_names() {
    let log = "Date,Game 1,Game 2\n2026-01-06,150,160";
    assert_eq!(
        digest_of(&[("Ana", log), ("Bo Li", log), ("Week 3", log)]),
        "Ana=150 Ana=160 Bo Li=150 Bo Li=160 150 160"
    );
    assert_eq!(digest_of(&[("Scores", log)]), "150 160");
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

#[track_caller]
fn assert_in_each_format(tabs: &[Tab], options: &Options, expected: &str) {
    for (format, write) in WRITERS {
        assert_eq!(digest(write(tabs), options.clone()), expected, "{format}");
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn each_format_gives_back_its_games_and_finds_a_mistake(games in vec(game(), 1..4), mistake in any::<Index>()) {
        let score = |index: usize| running_totals(&games[index].0)[9];
        let row = |index: usize, off| format!("\nZoé {index},{},{}", games[index].1.join(" "), score(index) + off);
        let sheet = |wrong| {
            let rows: String = (0..games.len()).map(|index| row(index, u32::from(Some(index) == wrong))).collect();
            [Tab::new("Week 1", &format!("Name,Rolls,Score{rows}"))]
        };
        let mut expected: Vec<_> = (0..games.len()).map(|index| format!("Zoé {index}={}", score(index))).collect();
        assert_in_each_format(&sheet(None), &Options::default(), &expected.join(" "));
        let wrong = mistake.index(games.len());
        expected.insert(wrong, format!("wrong_claim<Week 1!C{}>", wrong + 2));
        assert_in_each_format(&sheet(Some(wrong)), &Options::default(), &expected.join(" "));
    }
}

#[test]
fn each_format_has_hidden_worksheets_merges_and_dates() {
    let week = Tab { merge: Some((1, 2)), ..Tab::new("Week", "Name,Date,Score\nAna,@6,150\n,@13,160") };
    let tabs = [week, Tab { is_hidden: true, ..Tab::new("Backup", "Name,Score\nBo,99") }];
    assert_in_each_format(&tabs, &Options::default(), "Ana=150 Ana=160");
    assert_in_each_format(&tabs, &Options::default().worksheet("backup"), "Bo=99");
    for (format, write) in WRITERS {
        assert_eq!(fields(&write(&tabs)), ["2026-01-06", "2026-01-13"], "{format}");
    }
}

#[test]
fn a_stored_zero_is_a_result_if_any_worksheet_stores_results() {
    let week = |total| Tab::new("Week 1", &format!("Name,Game 1,Game 2,Total\nAna,150,160,={total}"));
    let future = || Tab::new("Week 2", "Name,Game 1,Game 2,Total\n,,,=0\n,,,=0\nTotal,=0,=0,=0");
    assert_in_each_format(&[week(0)], &Options::default(), "no_stored_value<Week 1!D2> Ana=150 Ana=160");
    assert_in_each_format(&[week(310), future()], &Options::default(), "Ana=150 Ana=160");
    assert_in_each_format(&[future(), week(310)], &Options::default(), "Ana=150 Ana=160");
}

#[test]
fn a_far_cell_is_read_or_refused_but_never_allocated() {
    let mut tabs = [Tab::new("W", "Name,Score\nAna,150")];
    tabs[0].cells.extend([(65_535, 0, Cell::Text("Bo".into())), (65_535, 1, Cell::Number(160.0))]);
    assert_in_each_format(&tabs, &Options::default(), "Ana=150 Bo=160");
    tabs[0].cells.push((65_535, 255, Cell::Number(1.0)));
    assert_eq!(digest(xls(&tabs), Options::default()), "limit<>");
    let repeated = r#"<table:table><table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="1000"><text:p>1</text:p></table:table-cell>
        </table:table-row></table:table>"#;
    assert_eq!(digest(ods_of(repeated), Options::default()), "limit<>");
}

#[test]
fn an_ods_cell_is_what_its_keeper_sees() {
    let text = |text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let header = ["Name", "Game 1", "Game 2", "Start", "Game 3"].map(text).concat();
    let table = format!(
        r#"<table:table table:name="A &amp; B"><table:table-header-rows><table:table-row>{header}</table:table-row>
        </table:table-header-rows><table:table-row table:number-rows-repeated="2"><table:table-cell>
        <office:annotation><text:p>late</text:p></office:annotation>
        <text:p>Zo&#233;<text:s/><text:span>O&apos;Neil</text:span></text:p></table:table-cell>
        <table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="150">
        <text:p>150.00</text:p></table:table-cell>
        <table:table-cell office:value-type="time" office:time-value="PT19H30M00S"/>
        <table:covered-table-cell><text:p>99</text:p></table:covered-table-cell></table:table-row></table:table>"#
    );
    assert_eq!(digest(ods_of(&table), Options::default()), ["Zoé O'Neil=150"; 4].join(" "));
    assert_eq!(fields(&ods_of(&table)), ["19:30"; 4]);
}

#[test]
fn a_damaged_workbook_is_a_finding_in_each_format() {
    for (format, write) in WRITERS {
        let bytes = write(&[Tab::new("W", "Name,Score\nAna,150")]);
        for at in (4..bytes.len()).step_by(bytes.len() / 40) {
            let mut flipped = bytes.clone();
            flipped[at] ^= 0xff;
            for damaged in [&flipped[..], &bytes[..at]] {
                assert_ne!(digest(damaged, Options::default()), "", "{format} at {at}");
            }
        }
    }
}

#[test]
fn a_panic_in_the_library_that_reads_a_workbook_is_not_shown() {
    // A list of styles that is too short to hold their count.
    let bytes = zipped(&[("xl/workbook.bin", b""), ("xl/styles.bin", b"\xe9\x04\x00")]);
    let screen = Shell::new().with("a.xlsb", bytes).screen("kata check a.xlsb");
    assert!(screen.contains("is damaged") && !screen.contains("panicked"), "{screen}");
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_bowlers_worksheet_reads_back_and_shows_its_mistake(games in vec(game(), 2)) {
        let [ana, bo] = [0, 1].map(|index| running_totals(&games[index].0)[9]);
        let log = |score| format!("Date,Game 1,Game 2\n2026-01-06,150,{score}");
        let read = |last| digest_of(&[("Ana", &log(ana.to_string())), ("Bo", &log(last))]);
        prop_assert_eq!(read(bo.to_string()), format!("Ana=150 Ana={ana} Bo=150 Bo={bo}"));
        let mistyped = read(format!("{bo}O"));
        prop_assert!(mistyped.ends_with("<Bo!C2>"), "{}", mistyped);
    }
}
