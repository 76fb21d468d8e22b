//! What the library tells the page. The page itself is tested in `web/tests`.

use kata::Desk;
use serde_json::{Value, json};

use crate::support::{self, Shell};

const WEEKS: [&str; 4] = ["roster.csv", "week1.csv", "week2.csv", "week3.csv"];

fn ask(desk: &mut Desk, question: &Value) -> Value {
    serde_json::from_str(&desk.ask(&question.to_string(), |_| {}).unwrap()).unwrap()
}

fn read(desk: &mut Desk, name: &str, bytes: impl Into<Vec<u8>>, settings: &Value) -> Value {
    desk.put(name, bytes.into());
    ask(desk, &json!({"ask": "read", "file": name, "settings": settings}))
}

fn read_alone(name: &str, bytes: impl Into<Vec<u8>>) -> Value {
    read(&mut Desk::default(), name, bytes, &json!({}))
}

fn rows(reading: &Value, tab: usize) -> Value {
    serde_json::from_str(reading["tabs"][tab]["blocks"][0].as_str().unwrap()).unwrap()
}

/// The text of the first cell that the first finding marks.
fn marked(reading: &Value) -> Value {
    let cells = &reading["findings"][0]["cells"][0];
    let index = |key: &str| cells[key].as_u64().unwrap() as usize;
    rows(reading, index("tab"))[index("row")]["cells"][index("first")].clone()
}

fn roles(reading: &Value) -> Vec<&str> {
    let columns = reading["tabs"][0]["tables"][0]["columns"].as_array().unwrap();
    columns.iter().map(|column| column["role"]["value"].as_str().unwrap()).collect()
}

fn picks(picks: &[(usize, &str, &str)]) -> Value {
    let roles: Vec<_> =
        picks.iter().map(|(column, header, role)| json!({"column": column, "header": header, "role": role})).collect();
    json!({ "roles": roles })
}

fn league() -> Desk {
    let mut desk = Desk::default();
    for name in WEEKS.into_iter().chain(["house.kata"]) {
        read(&mut desk, name, support::read(&format!("examples/league/{name}")), &json!({}));
    }
    desk
}

fn standings(desk: &mut Desk, files: &[&str], house: Option<&str>, rules: &Value, skip_bad: bool) -> Value {
    ask(desk, &json!({"ask": "standings", "files": files, "house": house, "rules": rules, "skip_bad": skip_bad}))
}

#[test]
fn a_finding_marks_its_cell_however_the_cells_before_it_are_written() {
    let sheet = "sep=;\nName;Note;Game 1;Game 2;Total\n\n\"Zoë \"\"Z\"\"\";\"a;\nb 🎳\"; 150;160;  311\n";
    let reading = read_alone("week.csv", sheet);
    assert_eq!(marked(&reading), "311");
    assert_eq!(rows(&reading, 0)[1]["is_header"], true);
    assert_eq!(rows(&reading, 0)[2]["line"], 4);
}

#[test]
fn a_finding_marks_its_cell_on_its_own_worksheet() {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, total) in [("Week 1", "310"), ("Week 2!", "301")] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row(2, 1, ["Name", "Game 1", "Game 2", "Total"]).unwrap();
        sheet.write_row(3, 1, ["Ana", "150", "160", total]).unwrap();
    }
    let mut desk = Desk::default();
    let reading = read(&mut desk, "season.xlsx", book.save_to_buffer().unwrap(), &json!({}));
    assert_eq!(marked(&reading), "301");
    assert_eq!(reading["findings"][0]["cells"][0]["tab"], 1);
    let workings = ask(&mut desk, &json!({"ask": "workings", "file": "season.xlsx", "tab": 1, "line": 4}));
    assert_eq!(workings.as_array().unwrap().len(), 2);
}

#[test]
fn picked_roles_make_a_table_of_unknown_headers_readable() {
    let sheet = "Qui est là,Alpha,Beta\nAna,150,160\nBo,140,171\n";
    assert_eq!(read_alone("a.csv", sheet)["counts"]["errors"], 1);
    let reading = read(&mut Desk::default(), "a.csv", sheet, &picks(&[(1, "Alpha", "game1"), (2, "Beta", "game2")]));
    assert_eq!(reading["counts"]["errors"], 0);
    assert_eq!(roles(&reading), ["player", "game1", "game2"]);
}

#[test]
fn a_picked_role_leaves_the_other_columns_as_they_were() {
    let sheet = "Name,Game 1,Game 2,Total\nAna,150,160,999\n";
    let reading = read(&mut Desk::default(), "a.csv", sheet, &picks(&[(3, "Total", "_")]));
    assert_eq!(roles(&reading), ["player", "game1", "game2", "_"]);
    assert_eq!(reading["counts"]["errors"], 0);
}

#[test]
fn picked_roles_stand_in_for_a_missing_header() {
    let sheet = "Ana,150,160,311\nBo,140,171,311\n";
    let picked = picks(&[(0, "", "player"), (1, "", "game1"), (2, "", "game2"), (3, "", "total")]);
    let reading = read(&mut Desk::default(), "a.csv", sheet, &picked);
    assert_eq!(roles(&reading), ["player", "game1", "game2", "total"]);
    assert_eq!((marked(&reading), &reading["counts"]["errors"]), (json!("311"), &json!(1)));
}

#[test]
fn an_edited_file_keeps_its_encoding_and_line_ends() {
    let mut desk = Desk::default();
    desk.put("a.txt", b"Zo\xeb: 9O\r\n".into());
    desk.edit("a.txt", "Zoë: 9\n");
    desk.edit("a.txt", "Zoë: 90\n");
    assert_eq!(desk.bytes("a.txt").unwrap(), b"Zo\xeb: 90\r\n");
    desk.edit("a.txt", "Łuk: 90\n");
    assert_eq!(desk.bytes("a.txt").unwrap(), "\u{feff}Łuk: 90\n".as_bytes());
}

#[test]
fn the_wall_sheet_is_the_command_line_s() {
    let mut desk = league();
    let refused = standings(&mut desk, &WEEKS, Some("house.kata"), &json!({}), false);
    assert_eq!(
        (&refused["html"], &refused["can_skip"], &refused["counts"]["errors"]),
        (&Value::Null, &json!(true), &json!(2))
    );
    let skipped = standings(&mut desk, &WEEKS, Some("house.kata"), &json!({}), true);
    let command = "kata league --house examples/league/house.kata --skip-bad --format html examples/league";
    assert_eq!(skipped["html"], Shell::new().run(command).out);
}

#[test]
fn a_fault_in_the_rules_gives_no_sheet_and_blames_no_bowler() {
    let reply = standings(&mut league(), &WEEKS[..3], None, &json!({"handicap": "90", "blind": "ten"}), true);
    assert_eq!(reply["faults"].as_object().unwrap().keys().collect::<Vec<_>>(), ["base", "blind"]);
    assert_eq!((&reply["html"], &reply["counts"]["errors"]), (&Value::Null, &json!(0)));
}

#[test]
fn a_file_that_cannot_be_read_is_never_left_out_of_standings_in_silence() {
    let mut desk = league();
    desk.put("week4.xlsx", b"PK\x03\x04".into());
    let reading = ask(&mut desk, &json!({"ask": "read", "file": "week4.xlsx", "settings": {}, "has_crashed": true}));
    assert_eq!(reading["findings"][0]["code"], "input::bad_workbook");
    let reply = standings(&mut desk, &["week1.csv", "week4.xlsx"], None, &json!({}), true);
    assert_eq!((&reply["html"], &reply["can_skip"]), (&Value::Null, &json!(false)));
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let most = ask(&mut Desk::default(), &json!({"ask": "catalogue"}))["most_bytes"].as_u64().unwrap();
    assert_eq!(read_alone("a.txt", vec![b'\n'; most as usize + 1])["findings"][0]["code"], "input::limit");
}

#[test]
fn errors_are_kept_before_lesser_findings() {
    let sheet = "a remark on the night\nAna: XXXXXXXXXXXX = 299\n".repeat(1200);
    let reading = read_alone("a.txt", sheet);
    let findings = reading["findings"].as_array().unwrap();
    assert_eq!((findings.len(), &reading["counts"]["errors"]), (1000, &json!(1200)));
    assert!(findings.iter().all(|finding| finding["severity"] == "error"));
}

#[test]
fn a_script_s_offsets_count_as_javascript_does() {
    let question = json!({"ask": "outline", "name": "a.kata", "text": "print \"🎳\" + 1", "settings": {}});
    let tokens = ask(&mut Desk::default(), &question)["tokens"].clone();
    assert_eq!(tokens, json!([[0, 5, "keyword"], [6, 10, "text"], [11, 12, "operator"], [13, 14, "number"]]));
}
