//! Rosters, the secretary's own tables, and the figures that a bowler may lack.

use crate::league::{findings, league, run, table};
use crate::support::Shell;

const SCORES: &str =
    "Week,Team,Name,G1,G2\n1,Owls,Ana,150,160\n1,Foxes,Bo,140,130\n2,Owls,Ana,120,170\n2,Foxes,Bo,141,131\n";

#[test]
fn a_name_that_is_not_on_the_roster_is_one_warning_with_the_nearest() {
    let season = |name: &str| {
        league(&format!("Team,Name\nOwls,Anabel\nFoxes,Bo\nSub,Sue\n\n{}", SCORES.replace("Ana", name)), "")
    };
    assert!(
        table(&season("Anabl"), "diagnostic", &["code", "message"])
            .ends_with("not on the roster; the nearest name there is `Anabel`")
    );
    assert_eq!(
        ["Anabl", "Anabel", "Sue", "Zoe (sub)"].map(|name| findings(&season(name))),
        ["7 not_on_roster", "", "", ""]
    );
}

#[test]
fn a_team_carries_its_points_in() {
    let sheet = format!("Team,Entering Won,Entering Lost\nOwls,2,10\nFoxes,9.5,2.5\n\n{SCORES}");
    assert_eq!(
        table(&league(&sheet, "--strict"), "team", &["place", "name", "won", "lost"]),
        "1 Foxes 10.5 7.5; 2 Owls 7 11"
    );
    assert_eq!(table(&league(&sheet, "--from-week 2"), "team", &["name", "won"]), "Owls 2; Foxes 1");
}

#[test]
fn the_secretarys_tables_are_checked_against_the_week_that_they_fit() {
    let found = |table: &str| findings(&league(&format!("{table}\n\n{SCORES}"), "--handicap 100 --base 200"));
    for right in [
        "Team,Won,Lost,Pins,Pins with hdcp\nOwls,2.5,3.5,600,780\nFoxes,3.5,2.5,542,802",
        "Place,Team,Points\n1,Owls,1.5\n2,Foxes,1.5",
        "Name,Games,Pins,Avg\nAna,4,600,150\nBo,4,542,135",
    ] {
        assert_eq!(found(right), "", "{right}");
    }
    assert_eq!(found("Team,Won,Lost,Pins\nOwls,2.5,3.5,600\nFoxes,3.5,2.5,524"), "3 wrong_standing");
    assert_eq!(found("Name,Games,Pins\nAna,4,601\nBo,4,542"), "2 wrong_standing");
    assert_eq!(found("Team,Won,Lost\nOwls,40,20\nFoxes,20,40"), "2 unclear_figures");
    assert_eq!(found("Team,Name,Avg\nOwls,Ana,150\nFoxes,Bo,140"), "2 unclear_figures");
}

#[test]
fn the_new_options_are_house_rules_too() {
    let shell = Shell::new()
        .with("a.csv", "Team,Lane,Name,Entering Avg,G1\nOwls,1,Ana,160,145\n,,Al,100,100\nFoxes,2,Bo,150,200\n,,Bea,150,a\n")
        .with("h.kata", "let lineup = 2\nlet bye = 20\nlet bowler_game_points = 1\nlet bowler_series_points = 0.5\nlet min_games = 2\n");
    let by_options = shell.run("kata league --lineup 2 --bye 20 --bowler-points 1,0.5 --min-games 2 a.csv").out;
    assert_eq!(shell.run("kata league --strict --house h.kata a.csv").out, by_options);
    assert_eq!(table(&run(&shell, "--house h.kata a.csv"), "team", &["won"]), "5; 0");
}

#[test]
fn a_handicap_may_take_the_entering_average() {
    let shell = Shell::new()
        .with("a.csv", "Team,Name,Entering Avg,G1,G2,G3\nOwls,Ana,180,100,101,102\nFoxes,Bo,,150,151,152\n")
        .with("h.kata", "fn handicap(average, entering) = 200 - max(average, entering - 10)\n");
    assert_eq!(table(&run(&shell, "--house h.kata a.csv"), "bowler", &["name", "handicap"]), "Bo 49; Ana 30");
}

#[test]
fn a_handicap_is_quoted_as_written_and_is_blank_if_it_is_not_known() {
    let sheet = "Team,Name,Avg,Hdcp,Score\nOwls,Ana,150,61.5,150\nFoxes,Bo,140,,130\n";
    assert!(table(&league(sheet, "--handicap 90 --base 220"), "diagnostic", &["message"]).contains("written as 61.5,"));
    assert_eq!(table(&league(sheet, ""), "bowler", &["name", "handicap"]), "Ana 61; Bo null");
}

#[test]
fn an_unlikely_score_can_be_marked_as_checked() {
    let sheet =
        |status| format!("Team,Name,Avg,G1,G2,Status\nOwls,Ana,160,45,150,{status}\nFoxes,Bo,140,130,130,{status}\n");
    assert_eq!(findings(&league(&sheet(""), "")), "2 unlikely_score; 3 unlikely_score");
    assert_eq!(findings(&league(&sheet("checked"), "")), "");
}

#[test]
fn a_team_is_known_by_its_name_before_its_number() {
    let roster = "Team No,Team,Name\n1,Owls,Ana\n2,Team 1,Bo\n\n";
    let records = league(&format!("{roster}{}", SCORES.replace("Foxes", "Team 1").replace("Owls", "1")), "--strict");
    assert_eq!(table(&records, "team", &["name", "won"]), "Owls 5; Team 1 1");
    assert_eq!(
        findings(&league(&format!("Team,Entering Won\nThe Owls,9\nFoxes,1\n\n{SCORES}"), "")),
        "6 not_on_roster"
    );
}

#[test]
fn a_roster_gives_teams_to_substitutes_and_to_bowlers_of_one_name() {
    let roster = "Team,Name\nOwls,Ana\nOwls,Mike\nFoxes,Bo\nFoxes,Bea\nFoxes,Mike\n\nName,Score\n";
    let records = league(&format!("{roster}Mike,150\nAna,140\nBo,130\nSue (sub),120\nMike,100\n"), "");
    let teams = "Mike (Owls) Owls; Ana Owls; Bo Foxes; Sue Foxes; Mike (Foxes) Foxes";
    assert_eq!(table(&records, "bowler", &["name", "team"]), teams);
}
