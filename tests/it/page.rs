//! What the library tells the page. The page itself is tested in `web/tests`.

use kata::Session;
use serde_json::{Value, json};

use crate::support::{self, Shell};

const WEEKS: [&str; 4] = ["roster.csv", "week1.csv", "week2.csv", "week3.csv"];

fn ask(session: &mut Session, question: &Value) -> Value {
    serde_json::from_str(&session.ask(&question.to_string(), |_| {}).unwrap()).unwrap()
}

fn configure(session: &mut Session, setup: Value) {
    let mut setup = setup;
    setup["ask"] = json!("configure");
    ask(session, &setup);
}

fn read(session: &mut Session, name: &str, bytes: impl Into<Vec<u8>>) -> Value {
    session.put(name, bytes.into());
    ask(session, &json!({"ask": "read", "file": name}))
}

fn read_alone(name: &str, bytes: impl Into<Vec<u8>>) -> Value {
    read(&mut Session::default(), name, bytes)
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

/// The answers that the menus above a sheet's columns give.
fn picks(reading: &Value, picks: &[(usize, &str)]) -> Vec<Value> {
    let table = &reading["tabs"][0]["tables"][0];
    let answer = |&(column, role): &(usize, &str)| {
        let change =
            json!({"type": "role", "column": column, "header": table["columns"][column]["header"], "role": role});
        json!({"scope": table["scope"], "change": change})
    };
    picks.iter().map(answer).collect()
}

fn read_with(name: &str, sheet: impl Into<Vec<u8>>, answers: &[Value]) -> Value {
    let mut session = Session::default();
    configure(&mut session, json!({ "answers": answers }));
    read(&mut session, name, sheet)
}

fn read_picking(sheet: &str, roles: &[(usize, &str)]) -> Value {
    read_with("a.csv", sheet, &picks(&read_alone("a.csv", sheet), roles))
}

/// The action of the first button whose label starts so.
fn action(reply: &Value, label: &str) -> Value {
    let all = |value: &Value| value.as_array().unwrap().clone();
    let offers = all(&reply["findings"]).into_iter().flat_map(|finding| all(&finding["offers"]));
    let mut buttons = offers.flat_map(|offer| all(&offer["buttons"]));
    let button = buttons.find(|button| button["label"].as_str().unwrap().starts_with(label));
    button.unwrap_or_else(|| panic!("no button {label} in {}", reply["findings"]))["action"].clone()
}

fn answers(reply: &Value, label: &str) -> Vec<Value> {
    action(reply, label)["answers"].as_array().unwrap().clone()
}

/// How many entries, errors and warnings a reading has.
fn tally(reading: &Value) -> [u64; 3] {
    [&reading["entries"], &reading["counts"]["error"], &reading["counts"]["warning"]]
        .map(|count| count.as_u64().unwrap())
}

fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, rows) in sheets {
        let sheet =
            book.add_worksheet().set_name(name.trim_start_matches('.')).unwrap().set_hidden(name.starts_with('.'));
        rows.lines().zip(0..).for_each(|(cells, row)| _ = sheet.write_row(row, 0, cells.split(',')).unwrap());
    }
    book.save_to_buffer().unwrap()
}

fn league() -> Session {
    let mut session = Session::default();
    for name in WEEKS.into_iter().chain(["house.kata"]) {
        read(&mut session, name, support::read(&format!("examples/league/{name}")));
    }
    session
}

fn standings(session: &mut Session, files: &[&str], house: Option<&str>, rules: &Value, skip_bad: bool) -> Value {
    ask(session, &json!({"ask": "standings", "files": files, "house": house, "rules": rules, "skip_bad": skip_bad}))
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
    let mut session = Session::default();
    let reading = read(&mut session, "season.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(marked(&reading), "301");
    assert_eq!(reading["findings"][0]["cells"][0]["tab"], 1);
    let workings = ask(&mut session, &json!({"ask": "workings", "file": "season.xlsx", "tab": 1, "line": 4}));
    assert_eq!(workings.as_array().unwrap().len(), 2);
}

#[test]
fn score_for_three_columns_gives_three_games() {
    let sheet = "Qui est là,Alpha,Beta,Gamma\nAna,150,160,170\nBo,140,171,133\n";
    assert_eq!(tally(&read_alone("a.csv", sheet)), [0, 1, 0]);
    let reading = read_picking(sheet, &[(3, "score"), (1, "score"), (2, "score")]);
    assert_eq!(tally(&reading), [6, 0, 0]);
    assert_eq!(roles(&reading), ["bowler", "score", "score", "score"]);
}

#[test]
fn the_columns_that_have_no_role_yet_are_asked_about() {
    let reading = read_picking("Qui est là,Alpha,Beta,Gamma\nAna,150,160,170\nBo,140,171,133\n", &[(1, "score")]);
    assert_eq!((tally(&reading), marked(&reading)), ([2, 0, 2], json!("Beta")));
}

#[test]
fn a_picked_role_leaves_the_other_columns_as_they_were() {
    let reading = read_picking("Name,Game 1,Game 2,Total\nAna,150,160,999\n", &[(3, "skipped")]);
    assert_eq!(roles(&reading), ["bowler", "score", "score", "skipped"]);
    assert_eq!(tally(&reading), [2, 0, 0]);
}

#[test]
fn picked_roles_stand_in_for_a_missing_header_in_that_file_alone() {
    let sheet = "Ana,150,160,311\nBo,140,171,311\n";
    let picked = picks(&read_alone("a.csv", sheet), &[(0, "player"), (1, "game1"), (2, "game2"), (3, "total")]);
    let reading = read_with("a.csv", sheet, &picked);
    assert_eq!(roles(&reading), ["bowler", "score", "score", "total"]);
    assert_eq!((marked(&reading), tally(&reading)), (json!("311"), [4, 1, 0]));
    assert_eq!(read_with("b.csv", sheet, &picked)["answers"], json!([]));
}

#[test]
fn one_answer_leaves_the_other_questions_open_and_holds_next_week() {
    let week = |score| format!("Name,Game 1,Game 2,Rolloff,Last\nAna,150,160,{score},120\nBo,140,130,155,165\n");
    let first = read_alone("a.csv", week(170));
    assert_eq!(tally(&first), [4, 0, 2]);
    let mut given = answers(&first, "Read it as score");
    let second = read_with("a.csv", week(170), &given);
    assert_eq!((tally(&second), marked(&second)), ([6, 0, 1], json!("Last")));
    given.extend(answers(&second, "Do not read it"));
    assert_eq!(tally(&read_with("b.csv", week(181), &given)), [6, 0, 0]);
    assert_eq!(tally(&read_with("c.csv", week(181).replace("Last", "Third"), &given)), [4, 0, 2]);
}

#[test]
fn a_column_may_be_a_bowler_s_and_a_new_bowler_is_one_more_question() {
    let sheet = "Date,Ana,Bo\n2026-01-06,150,160\n2026-01-13,140,171\n";
    let mut given = picks(&read_alone("a.csv", sheet), &[(0, "date")]);
    for _ in 0..2 {
        given.extend(answers(&read_with("a.csv", sheet, &given), "Read it as this bowler's score"));
    }
    assert_eq!(tally(&read_with("a.csv", sheet, &given)), [4, 0, 0]);
    let wider = read_with("b.csv", "Date,Cy,Ana,Bo\n2026-01-20,133,151,162\n2026-01-27,121,144,175\n", &given);
    assert_eq!((tally(&wider), marked(&wider)), ([4, 0, 1], json!("Cy")));
}

#[test]
fn one_choice_in_a_sheet_with_no_header_leaves_its_other_scores_read() {
    let reading = read_picking("Ana,12,150,160,170\nBo,14,140,171,133\n", &[(1, "lane")]);
    assert_eq!((tally(&reading), roles(&reading)), ([6, 0, 0], vec!["bowler", "lane", "score", "score", "score"]));
}

#[test]
fn a_letter_that_looks_like_a_digit_has_its_repair() {
    for sheet in ["Name,Game 1,Game 2\nAna,15O,160\nBo,140,171\n", "Name,Game 1,Game 2,Total\nAna,100,50,15O\n"] {
        assert_eq!(read_alone("a.csv", sheet)["findings"][0]["repair"]["edit"]["text"], "150", "{sheet}");
    }
}

#[test]
fn each_kind_of_answer_settles_its_question() {
    let games = "Name,Game 1,Game 2\nAna,150,160\nBo,140,171\n";
    let unknown = "Qui,Alpha,Beta\nCy,150,161\nDee,142,171\n";
    let cases: [(&str, Vec<u8>, &str, u64); 8] = [
        ("a.csv", "Qui,Alpha,Beta,Ensemble\nAna,150,160,310\nBo,140,171,311\n".into(), "Read `Qui`", 4),
        ("a.csv", "Name,Game 1,Game 2\nAna,150,poorly\nBo,140,171\n".into(), "Count as absent", 3),
        ("a.txt", "Ana 11 150 160 170\nBo 12 140 171 155\n".into(), "Keep this reading", 8),
        ("a.txt", "Ana 150 160 170\nBo 140 171 155\n\nRollover 150\n".into(), "Leave out", 6),
        ("a.xlsx", workbook(&[("One", games), (".Two", games)]), "Read `Two`", 8),
        ("a.xlsx", workbook(&[("One", games), (".Two", games)]), "Leave out `Two`", 4),
        ("a.xlsx", workbook(&[("One", games), ("Two", unknown)]), "Keep this reading", 4),
        ("a.csv", "A,9,1\nB,2,3\n".into(), "Read A as Letter, B as Count", 0),
    ];
    for (name, sheet, label, entries) in cases {
        let first = read_alone(name, sheet.clone());
        assert_ne!(tally(&first)[1..], [0, 0], "{label}");
        let second = read_with(name, sheet, &answers(&first, label));
        assert_eq!(tally(&second), [entries, 0, 0], "{label}: {}", second["findings"]);
    }
}

#[test]
fn the_command_line_reads_by_the_downloaded_layout_as_the_page_does() {
    let sheet = "Name,Opener,Game 1,Game 2\nAna,111,150,160\nBo,122,140,130\n";
    let mut session = Session::default();
    configure(&mut session, json!({"answers": picks(&read_alone("a.csv", sheet), &[(1, "score")])}));
    read(&mut session, "a.csv", sheet);
    let layout = ask(&mut session, &json!({"ask": "layout", "file": "a.csv"}));
    assert!(layout.as_str().unwrap().contains("\"Opener\", \"Game 1\", \"Game 2\" is score"), "{layout}");
    let shell = Shell::new().with("a.csv", sheet).with("a.csv.layout", layout.as_str().unwrap());
    assert_eq!(
        standings(&mut session, &["a.csv"], None, &json!({}), false)["pages"]["csv"],
        shell.run("kata report --format csv a.csv").out
    );
}

#[test]
fn one_cell_changes_and_nothing_else() {
    let set = |sheet: &str, line: u64, column: usize, old: &str, new: &str| {
        let mut session = Session::default();
        read(&mut session, "a.csv", sheet);
        ask(
            &mut session,
            &json!({"ask": "set_cell", "file": "a.csv", "line": line, "column": column, "old": old, "new": new}),
        )
    };
    let sheet = "Name,Game 1,Game 2\n\n\"Li, \"\"A\"\"\", 150 ,\"160\"\nBo,134\n";
    for (line, column, old, new, from, to) in [
        (3, 1, "150", "151", " 150 ", " 151 "),
        (3, 2, "160", "16\"1", "160", "16\"\"1"),
        (3, 0, "Li, \"A\"", "Ana", "Li, \"\"A\"\"", "Ana"),
        (4, 0, "Bo", "Diaz, Bo", "Bo,", "\"Diaz, Bo\","),
        (4, 2, "", "143", "134", "134,143"),
        (4, 1, "134", "", "134", ""),
    ] {
        assert_eq!(set(sheet, line, column, old, new), sheet.replace(from, to));
    }
    let aligned = "Name  Game 1  Game 2\nAna      150     160\nCy               120\n";
    assert_eq!(set(aligned, 3, 1, "", "100"), aligned.replace("120", "100  120"));
    assert_eq!(set(sheet, 4, 1, "133", "143"), Value::Null);
    assert_eq!(
        set("| Name | Score |\n|--|--|\n| Bo | 134 |\n", 3, 1, "134", "143"),
        "| Name | Score |\n|--|--|\n| Bo | 143 |\n"
    );
    assert_eq!(set("| Name | Score |\n|--|--|\n| Bo | 134 |\n", 3, 1, "134", "1|3"), Value::Null);
}

#[test]
fn a_rule_that_nobody_gave_is_a_question_until_it_is_answered() {
    let mut session = Session::default();
    let sheet = "Team,Lane,Name,Game 1,Game 2\nOwls,1,Ana,150,160\n,,Points,2,2\nFoxes,2,Bo,140,130\n,,Points,0,0\n";
    read(&mut session, "a.csv", sheet);
    let asked = standings(&mut session, &["a.csv"], None, &json!({}), true);
    assert_eq!(
        (&asked["counts"]["question"], &asked["counts"]["error"], &asked["pages"]),
        (&json!(1), &json!(0), &Value::Null)
    );
    let yes = standings(&mut session, &["a.csv"], None, &action(&asked, "Yes")["form"], false);
    assert!(yes["pages"]["html"].as_str().unwrap().contains("Points: 2 for each game"));
    let no = standings(&mut session, &["a.csv"], None, &action(&asked, "No")["form"], false);
    assert_eq!((&no["counts"]["question"], &no["counts"]["error"]), (&json!(0), &json!(1)));
}

#[test]
fn weeks_that_are_not_counted_are_still_checked() {
    let reply = standings(&mut league(), &WEEKS, Some("house.kata"), &json!({"week": "2"}), false);
    assert!(reply["pages"]["html"].as_str().unwrap().contains("After week 2"));
    assert_eq!(reply["counts"]["error"], 2);
}

#[test]
fn nights_with_no_date_take_the_user_s_order() {
    let night = |score| format!("Team,Lane,Name,Score\nOwls,1,Ana,{score}\nFoxes,2,Bo,140");
    let mut session = Session::default();
    read(&mut session, "a.xlsx", workbook(&[("Autumn", &night(151)), ("Winter", &night(162))]));
    let [autumn, winter] = ["Autumn", "Winter"].map(|name| json!({"file": "a.xlsx", "worksheet": name}));
    for (order, last_game) in [([&autumn, &winter], ">162<"), ([&winter, &autumn], ">151<")] {
        let reply = ask(&mut session, &json!({"ask": "standings", "files": ["a.xlsx"], "order": order}));
        assert_eq!([0, 1].map(|night| &reply["nights"][night]["sheets"][0]), order);
        let html = reply["pages"]["html"].as_str().unwrap();
        let matches = &html[html.find("Matches").unwrap()..html.find("Season highs").unwrap()];
        assert!(matches.contains(last_game), "{matches}");
    }
}

#[test]
fn files_that_kata_cannot_use_are_known_at_once() {
    let identify = |name: &str, bytes: Vec<u8>| {
        let mut session = Session::default();
        session.put(name, bytes);
        ask(&mut session, &json!({"ask": "identify", "file": name}))["type"].clone()
    };
    for command in
        ["league --skip-bad --house examples/league/house.kata examples/league", "report examples/season.csv"]
    {
        for format in ["text", "csv", "json", "html"] {
            let standings = Shell::new().run(&format!("kata {command} --format {format}")).out;
            assert_eq!(identify("a", standings.into()), "refused", "{command} {format}");
        }
    }
    assert_eq!(identify("a.pdf", b"%PDF-1.7\n".into()), "refused");
    assert_eq!(identify("a.svg", b"<?xml version=\"1.0\"?>\n<svg/>".into()), "refused");
    assert_eq!(identify("a.docx", b"PK\x03\x04".into()), "refused");
    for (name, example, identity) in [
        ("a.csv", "league/roster.csv", "usable"),
        ("a.xlsx", "unsaved.xlsx", "usable"),
        ("a.kata", "standings.kata", "usable"),
        ("a.kata", "league/house.kata", "house_rules"),
    ] {
        assert_eq!(identify(name, std::fs::read(format!("examples/{example}")).unwrap()), identity, "{example}");
    }
}

#[test]
fn the_starter_workbook_is_a_season_with_no_mistakes() {
    let starter = |teams: &str, rounds: &str| {
        let question =
            json!({"ask": "starter", "teams": teams, "start": "2026-09-08", "weeks": "4", "position_rounds": rounds});
        ask(&mut Session::default(), &question)
    };
    let book: Vec<u8> =
        serde_json::from_value(starter("Owls: Ana Li 150, Bo\nFoxes\tCy\n", "4")["workbook"].clone()).unwrap();
    let reading = read_alone("season.xlsx", book);
    assert_eq!((tally(&reading), reading["tabs"].as_array().unwrap().len()), ([0, 0, 0], 6));
    assert_eq!(rows(&reading, 0)[1]["cells"], json!(["1", "Owls", "Ana Li", "150"]));
    assert_eq!(rows(&reading, 1)[2]["cells"][1], "2026-09-15");
    for (teams, rounds, field) in [("Owls", "", "teams"), ("Owls\nowls", "", "teams"), ("4", "5", "position_rounds")] {
        assert!(starter(teams, rounds)["faults"][field].is_string(), "{teams}");
    }
}

#[test]
fn no_explanation_speaks_of_the_command_line() {
    for line in Shell::new().run("kata explain").out.lines() {
        let code = line.split(' ').next().unwrap();
        let text = ask(&mut Session::default(), &json!({"ask": "explain", "code": code})).to_string();
        assert!(text.len() > 10 && !text.contains("`--") && !text.contains("`kata "), "{code}: {text}");
    }
}

#[test]
fn an_edited_file_keeps_its_encoding_and_line_ends() {
    let mut session = Session::default();
    session.put("a.txt", b"Zo\xeb: 9O\r\n".into());
    session.edit("a.txt", "Zoë: 9\n");
    session.edit("a.txt", "Zoë: 90\n");
    assert_eq!(session.download("a.txt").unwrap(), b"Zo\xeb: 90\r\n");
    session.edit("a.txt", "Łuk: 90\n");
    assert_eq!(session.download("a.txt").unwrap(), "\u{feff}Łuk: 90\r\n".as_bytes());
}

#[test]
fn the_wall_sheet_is_the_command_line_s() {
    let mut session = league();
    let refused = standings(&mut session, &WEEKS, Some("house.kata"), &json!({}), false);
    assert_eq!(
        (&refused["pages"]["html"], &refused["can_skip"], &refused["counts"]["error"]),
        (&Value::Null, &json!(true), &json!(2))
    );
    let skipped = standings(&mut session, &WEEKS, Some("house.kata"), &json!({}), true);
    let command = "kata league --house examples/league/house.kata --skip-bad --format html examples/league";
    assert_eq!(skipped["pages"]["html"], Shell::new().run(command).out);
}

#[test]
fn a_fault_in_the_rules_gives_no_sheet_and_blames_no_bowler() {
    let reply = standings(&mut league(), &WEEKS[..3], None, &json!({"handicap": "90", "blind": "ten"}), true);
    assert_eq!(reply["faults"].as_object().unwrap().keys().collect::<Vec<_>>(), ["base", "blind"]);
    assert_eq!((&reply["pages"]["html"], &reply["counts"]["error"]), (&Value::Null, &json!(0)));
}

#[test]
fn a_file_that_cannot_be_read_is_never_left_out_of_standings_in_silence() {
    let mut session = league();
    session.put("week4.xlsx", b"PK\x03\x04".into());
    let reading = ask(&mut session, &json!({"ask": "read", "file": "week4.xlsx", "has_crashed": true}));
    assert_eq!(reading["findings"][0]["code"], "input::bad_workbook");
    let reply = standings(&mut session, &["week1.csv", "week4.xlsx"], None, &json!({}), true);
    assert_eq!((&reply["pages"]["html"], &reply["can_skip"]), (&Value::Null, &json!(false)));
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let most = ask(&mut Session::default(), &json!({"ask": "catalogue"}))["most_bytes"].as_u64().unwrap();
    assert_eq!(read_alone("a.txt", vec![b'\n'; most as usize + 1])["findings"][0]["code"], "input::limit");
}

#[test]
fn errors_are_kept_before_lesser_findings() {
    let sheet = "a remark on the night\nAna: XXXXXXXXXXXX = 299\n".repeat(1200);
    let reading = read_alone("a.txt", sheet);
    let findings = reading["findings"].as_array().unwrap();
    assert_eq!((findings.len(), &reading["counts"]["error"]), (1000, &json!(1200)));
    assert!(findings.iter().all(|finding| finding["kind"] == "error"));
}

#[test]
fn a_script_s_offsets_count_as_javascript_does() {
    let question = json!({"ask": "outline", "name": "a.kata", "text": "print \"🎳\" + 1"});
    let tokens = ask(&mut Session::default(), &question)["tokens"].clone();
    assert_eq!(tokens, json!([[0, 5, "keyword"], [6, 10, "text"], [11, 12, "operator"], [13, 14, "number"]]));
}
