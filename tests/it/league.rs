//! `kata league`: its rules one by one, and what its audit says.

use serde_json::{Value, json};

use crate::cli::records;
use crate::support::{GAME, Shell};

const HANDICAP: &str = "--handicap 90% --base 220";

pub(crate) fn run(shell: &Shell, arguments: &str) -> Vec<Value> {
    records(&shell.run(&format!("kata league --format json {arguments}")).out)
}

pub(crate) fn league(sheet: &str, options: &str) -> Vec<Value> {
    run(&Shell::new().with("a.csv", sheet), &format!("{options} a.csv"))
}

/// The `fields` of each record of one type, as text.
pub(crate) fn table(records: &[Value], kind: &str, fields: &[&str]) -> String {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let row = |record: &Value| fields.iter().map(|&field| text(&record[field])).collect::<Vec<_>>().join(" ");
    records.iter().filter(|record| record["type"] == kind).map(row).collect::<Vec<_>>().join("; ")
}

pub(crate) fn findings(records: &[Value]) -> String {
    table(records, "diagnostic", &["line", "code"]).replace("league::", "")
}

#[test]
fn the_average_in_force_is_the_first_there_is() {
    let handicaps = |cells: [&str; 2], options: &str| {
        let sheet = format!(
            "Week,Lane,Team,Name,Entering Avg,Avg,G1,G2\n1,1,Owls,Ana,{},100,120\n2,1,Owls,Ana,{},180,200\n",
            cells[0], cells[1]
        );
        let teams = league(&sheet, &format!("--handicap 100 --base 200 {options}"));
        let team = teams.iter().find(|record| record["type"] == "team").unwrap();
        team["handicap_pins"].as_u64().unwrap() - 600
    };
    assert_eq!(handicaps(["150,", ","], ""), 4 * 50);
    assert_eq!(handicaps(["150,", ","], "--establish 2"), 2 * 50 + 2 * 90);
    assert_eq!(handicaps([",140", ",130"], ""), 2 * 60 + 2 * 70);
    assert_eq!(handicaps([",", ","], ""), 4 * 90);
}

#[test]
fn nights_go_by_their_weeks_wherever_those_are_written() {
    let night = |score| format!("Team,Lane,Name,Score\nOwls,1,Ana,{score}\nFoxes,2,Bo,150\n");
    let shell = Shell::new().with("s/week10.csv", night(100)).with("s/week9.csv", night(200));
    assert_eq!(table(&run(&shell, "s"), "match", &["week", "points"]), "9 [2,0]; 10 [0,2]");
    assert_eq!(table(&run(&shell, "--week 9 s"), "team", &["name", "won", "pins"]), "Owls 2 200; Foxes 0 150");
    assert_eq!(table(&run(&shell, "--from-week 10 s"), "team", &["name", "won", "pins"]), "Foxes 2 300; Owls 0 300");
    let dated =
        "Date,Team,Name,Score\n2026-02-01,Owls,Ana,100\n,Foxes,Bo,150\n2026-01-25,Owls,Ana,200\n,Foxes,Bo,150\n";
    assert_eq!(table(&league(dated, ""), "match", &["week", "points"]), "1 [2,0]; 2 [0,2]");
}

#[test]
fn games_may_be_marks_in_a_row_each() {
    let sheet =
        format!("Team,Opponent,Name,Avg,Rolls\nOwls,Foxes,Ana,160,{GAME}\n,,Ana,,XXXXXXXXXXXX\nFoxes,,Bo,200,absent\n");
    let records = league(&sheet, "--points 2,0.5");
    assert_eq!(findings(&records), "");
    assert_eq!(table(&records, "team", &["name", "won", "lost", "pins"]), "Owls 4.5 0 467; Foxes 0 4.5 0");
    assert_eq!(table(&records, "bowler", &["name", "games", "high_series"]), "Ana 2 467");
}

#[test]
fn house_rules_yield_to_options() {
    let shell = Shell::new()
        .with("a.csv", "Team,Name,Avg,G1\nOwls,Ana,100,150\n,Vacant,,v\nFoxes,Bo,230,abs\n,Cy,201,150\n")
        .with("h.kata", "fn handicap(a) = min(60, (220 - a) / 2)\nfn blind(a) = a * 0.9\nlet vacancy = 130\nprint 1\n");
    let teams =
        |options| table(&run(&shell, &format!("--house h.kata {options} a.csv")), "team", &["pins", "handicap_pins"]);
    assert_eq!(teams(""), "280 385; 357 366");
    assert_eq!(teams("--blind 0 --vacancy 100 --handicap 0 --base 0"), "380 380; 250 250");
    let misspelt = shell.run("echo 'let game_point = 2' | kata league --house - --strict a.csv");
    assert!(misspelt.status == 1 && misspelt.err.contains("did you mean `game_points`"), "{misspelt:?}");
}

#[test]
fn a_teams_handicap_row_is_trusted_or_audited() {
    let sheet =
        "Owls,Lane 1\nName,Avg,G1\nAna,160,150\nHandicap,,45\n\nFoxes,Lane 2\nName,Avg,G1\nBo,120,110\nHandicap,,90\n";
    assert_eq!(table(&league(sheet, ""), "team", &["name", "handicap_pins"]), "Foxes 200; Owls 195");
    assert_eq!(findings(&league(sheet, HANDICAP)), "4 wrong_handicap");
}

#[test]
fn a_mistake_is_reported_with_its_cause() {
    let season = |last: &str| {
        format!(
            "Week,Team,Name,Avg,Hdcp,G1,G2,G3\n1,Owls,Ana,140,72,150,160,170\n2,,Ana,160,54,a,a,a\n,,Cy,,,99,99,99\n3,,Ana,160,54,180,180,184\n4,,Ana,{last}\n"
        )
    };
    assert!(league(&season("170,45,1,2,3"), HANDICAP).iter().all(|record| record["severity"] != "error"));
    for (last, code, cause) in [
        (
            "171,44,1,2,3",
            "wrong_average",
            "1024 pins in 6 games before this night make 170.66, or 170 with the fraction dropped; it looks rounded up",
        ),
        ("160,54,1,2,3", "wrong_average", "last week's figure"),
        ("107,45,1,2,3", "wrong_average", "swapped"),
        ("163,51,1,2,3", "wrong_average", "a blind score seems to have been counted"),
        (
            "170,54,1,2,3",
            "wrong_handicap",
            "90% of (220 - 170) is 45; two digits look swapped or it looks like last week's",
        ),
        (
            "170,45,a170,a,a\n,,Bo,,,99,99,99",
            "wrong_blind",
            "the average of 170 less 10 is 160; nothing seems to have been taken off",
        ),
    ] {
        let records = league(&season(last), HANDICAP);
        let errors: Vec<_> = records.into_iter().filter(|record| record["severity"] == "error").collect();
        assert_eq!(findings(&errors), format!("6 {code}"));
        assert!(errors[0]["help"].as_str().unwrap().contains(cause), "{errors:?}");
    }
}

#[test]
fn other_rules_are_one_finding_that_names_them() {
    let shell = Shell::new();
    let weeks = "--week 2 examples/league";
    let records = run(&shell, &format!("--house examples/league/house.kata --points 1,1 {weeks}"));
    assert_eq!(table(&records, "diagnostic", &["code"]), "league::wrong_points");
    assert!(table(&records, "diagnostic", &["help"]).ends_with("`--points 2,1`"));
    let sheet = "Team,Name,Avg,Hdcp,G1\nOwls,Ana,160,32,150\n,Bo,120,64,150\nFoxes,Cy,181,15,150\n,Di,133,53,150\n";
    assert!(
        table(&league(sheet, HANDICAP), "diagnostic", &["help"])
            .ends_with("3 more figures are right, use `--handicap 80 --base 200`")
    );
}

#[test]
fn an_average_of_the_night_is_no_mistake() {
    let sheet = "Week,Team,Name,G1,G2,G3,Avg\n1,Owls,Ana,150,160,171,160\n2,,Ana,100,110,120,110\n3,,Ana,180,181,181,181\n4,,Ana,90,91,92,";
    assert_eq!(findings(&league(&format!("{sheet}91"), "")), "1 no_matches");
    assert_eq!(findings(&league(&format!("{sheet}19"), "")), "1 no_matches; 5 wrong_average");
}

#[test]
fn errors_stop_the_sheet_unless_they_are_skipped() {
    let shell = Shell::new();
    let line = "kata league --house examples/league/house.kata examples/league";
    let stopped = shell.run(&format!("{line} -o a.html; test $? = 1 && test ! -e a.html"));
    assert_eq!(stopped.status, 0, "{stopped:?}");
    let skipped = shell.run(&format!("{line} --skip-bad"));
    assert!(skipped.status == 0 && skipped.out.contains("2 errors") && skipped.err.lines().count() == 2, "{skipped:?}");
}

#[test]
fn a_sheet_with_no_teams_still_gives_the_bowlers() {
    let records = league("Tuesday league\nName,G1,G2\nAna,150,161\n", HANDICAP);
    assert!(findings(&records).ends_with("no_matches") && table(&records, "team", &["name"]).is_empty());
    let ana = json!({
        "type": "bowler", "name": "Ana", "team": null, "games": 2, "pinfall": 311, "average": 155, "handicap": 58,
        "high_game": 161, "high_series": 311, "substitute": false, "points": 0,
    });
    assert!(records.contains(&ana), "{records:?}");
}

#[test]
fn a_match_has_the_games_that_were_bowled_in_it() {
    let sheet = "Team,Lane,Name,G1,G2,G3\nOwls,1,Ana,150,160,170\nFoxes,2,Bo,140,130,120\nCats,3,Cy,150,160,\nDogs,4,Di,140,130,\n";
    let records = league(sheet, "");
    assert_eq!(table(&records, "match", &["points"]), "[4,0]; [3,0]");
    assert_eq!(findings(&records), "4 unequal_teams");
}

#[test]
fn each_place_in_a_team_is_filled_once() {
    let pins = |rows: &str| table(&league(rows, ""), "team", &["pins"]);
    assert_eq!(pins("Team,Name,Avg,G1,G2,G3\nOwls,Ana,160,a,,\n,Sue,150,,140,140\nFoxes,Bo,99,99,99,99\n"), "430; 297");
    assert_eq!(pins("Team,Name,Score\nOwls,Ana,100\n,Ana,101\n,Ana,102\n,Vacant,v\n,Vacant,v\n"), "1023");
}

#[test]
fn a_team_is_found_wherever_its_block_names_it() {
    for [owls, foxes] in [
        ["Team:,Owls,Lane:,1\nName,G1,G2", "Team:,Foxes,Lane:,2\nName,G1,G2"],
        ["Team,Owls\nLane,1\nName,G1,G2", "Team,Foxes\nLane,2\nName,G1,G2"],
        ["Owls,Lane 1\nCaptain: Ana\nName,G1,G2", "Team 2 - Foxes (lane 2)\nPre-bowled\nName,G1,G2"],
        ["Owls,G1,G2", "Foxes,G1,G2"],
    ] {
        let records = league(
            &format!(
                "{owls}\nAna,150,160\nW/L,W,L\nOpponent,140,165\n\n{foxes}\nBo,140,165\nTotal points,0,1,checked\n"
            ),
            "--strict",
        );
        assert_eq!(table(&records, "team", &["name", "won"]), "Owls 2; Foxes 1", "{owls}{records:?}");
    }
}

#[test]
fn what_only_follows_from_a_mistake_is_not_reported() {
    let head =
        "Week,Team,Lane,Name,Avg,G1,G2,G3,Points\n1,Owls,1,Ana Smith,150,150,150,150,4\n1,Foxes,2,Bo,99,99,99,99,0\n";
    let third = "3,Owls,1,Ana Smith,165,150,150,150,4\n3,Foxes,2,Bo,99,100,99,98,0\n";
    let season =
        |ana: &str| findings(&league(&format!("{head}2,Owls,{ana},4\n2,Foxes,2,Bo,99,98,99,100,0\n{third}"), ""));
    assert_eq!(season("1,Ana Smith,150,180,180,180"), "");
    assert_eq!(season("1,Ana Smiht,150,180,180,180"), "4 similar_names");
    assert_eq!(season("11,Ana Smith,150,180,180,180"), "5 unclear_match");
    assert_eq!(season("1,Ana Smith,150,180,18O,180"), "4 sheet::wrong_claim");
}

#[test]
fn a_typed_title_that_is_read_is_not_called_skipped() {
    let records = league("Owls, lane 1\nAna 150 160\n\nFoxes, lane 2\nBo 140 165\n", "");
    assert_eq!(findings(&records), "");
    assert_eq!(table(&records, "team", &["name", "won"]), "Owls 2; Foxes 1");
}

#[test]
fn no_cause_speaks_of_an_entering_average_that_there_is_not() {
    let sheet =
        "Week,Team,Name,Avg,G1\n1,Owls,Ana,150,160\n,Foxes,Bo,140,150\n2,Owls,Ana,150,160\n,Foxes,Bo,140,a140\n";
    let help = table(&league(sheet, ""), "diagnostic", &["help"]);
    assert_eq!(help, "the average of 140 less 10 is 130; nothing seems to have been taken off the average");
}
