//! Which games are of which night, and the order of the nights, for `league` and `report` alike.

use crate::cli::workbook;
use crate::league::{findings, league, run, table};
use crate::support::Shell;

fn night(ana: u64) -> String {
    format!("Team,Name,G1,G2\nOwls,Ana,{ana},{}\nFoxes,Bo,{},{}\n", ana + 1, 350 - ana, 351 - ana)
}

#[test]
fn nights_go_by_the_names_of_their_files_and_worksheets() {
    for [first, second] in [
        ["Sep 22", "Oct 6"],
        ["15 Dec", "05 Jan"],
        ["scores_9_22_2026", "scores_10_6_2026"],
        ["22.09.26", "06.10.26"],
        ["20261229", "2027-01-05"],
        ["Wk 9", "W10"],
        ["night 9", "Night 10"],
    ] {
        let shell =
            Shell::new().with(&format!("s/{first}.csv"), night(200)).with(&format!("s/{second}.csv"), night(100));
        assert_eq!(table(&run(&shell, "--strict s"), "match", &["points"]), "[3,0]; [0,3]", "{first}");
        let shell = shell.with("a.xlsx", workbook(&[(second, &night(100)), (first, &night(200))]));
        let is_named = !first.starts_with("night");
        assert_eq!(table(&run(&shell, "a.xlsx"), "match", &["points"]) == "[3,0]; [0,3]", is_named, "{first}");
    }
}

#[test]
fn a_name_that_covers_several_nights_is_none_of_theirs() {
    let shell = Shell::new().with("to week 8.xlsx", workbook(&[("A", &night(200)), ("B", &night(100))]));
    assert_eq!(table(&run(&shell, "--strict 'to week 8.xlsx'"), "match", &["week"]), "1; 2");
}

#[test]
fn a_doubt_about_the_order_is_one_warning() {
    let season = |dates: [&str; 2]| {
        findings(&league(
            &format!(
                "Date,Team,Name,Score\n{},Owls,Ana,150\n,Foxes,Bo,130\n{},Owls,Ana,160\n,Foxes,Bo,140\n",
                dates[0], dates[1]
            ),
            "",
        ))
    };
    for dates in [["3/4/26", "4/3/26"], ["2026-12-29", "2026-01-05"], ["2026-09-08", "2026-09-31"]] {
        assert!(season(dates).ends_with(" night_order") && !season(dates).contains(';'), "{dates:?}");
    }
    assert_eq!([["9/8/26", "9/1/26"], ["13/1/26", "6/1/26"]].map(season), ["", ""]);
}

#[test]
fn a_night_that_is_there_twice_is_one_error() {
    let book = |weeks: &[(&str, &str)]| workbook(weeks);
    let [one, two] = [night(200), night(100)];
    let shell = Shell::new()
        .with("a/recap.xlsx", book(&[("Week 1", &one), ("Week 2", &two)]))
        .with("a/recap (1).xlsx", book(&[("Week 1", &one), ("Week 2", &two), ("Week 3", &night(150))]))
        .with("b/week4.csv", &one)
        .with("b/week4 (1).csv", &two)
        .with("c/week4.csv", &one)
        .with("c/week5.csv", &one)
        .with("d/week4 early.csv", &one)
        .with("d/week4 late.csv", "Lane,Team,Name,G1,G2\n3,Cats,Cy,150,160\n4,Dogs,Di,140,130\n");
    for command in ["league", "report"] {
        for folder in ["a", "b", "c"] {
            let ran = shell.run(&format!("kata {command} --skip-bad {folder}"));
            assert_eq!((ran.status, ran.err.matches("league::").count()), (1, 1), "{ran:?}");
            assert!(ran.err.starts_with("league::repeated_night"), "{ran:?}");
        }
        assert_eq!(shell.run(&format!("kata {command} --strict d")).status, 0);
    }
}

#[test]
fn a_night_that_is_made_ready_gets_no_warning() {
    let ready = "Owls,,Lane 1\nName,Avg,Hdcp,G1,G2,Total\nAna,#DIV/0!,20,,,40\nVacant,,,v,v,\nTotal,,,20,20,40\n\nFoxes,,Lane 2\nName,Avg,Hdcp,G1,G2,Total\nBo,150,30,0,0,0\nTotal,,,30,30,60\nPoints,,,0.5,0.5,1\n";
    let shell = Shell::new().with("s/week1.csv", night(200)).with("s/week2.csv", ready);
    for command in ["league", "report", "check"] {
        assert_eq!(shell.run(&format!("kata {command} --strict s")).status, 0, "{command}");
    }
    let ran = shell.run("kata league s");
    assert!(ran.err.is_empty() && ran.out.contains("Lanes for week 2\n  1-2  Owls - Foxes"), "{ran:?}");
    assert_eq!(findings(&league("Team,Name,Score\nOwls,Al,\n,Ana,150\nFoxes,Bo,130\n", "")), "2 sheet::skipped_line");
}

#[test]
fn one_name_in_two_teams_is_two_bowlers_only_on_one_night() {
    let rows = |second: &str| {
        let shell = Shell::new().with("a.csv", format!("Week,Team,Name,Score\n1,Owls,Mike,150\n{second},130\n"));
        let report = crate::cli::records(&shell.run("kata report --format json a.csv").out);
        [table(&report, "standing", &["name", "games"]), table(&run(&shell, "a.csv"), "bowler", &["name", "games"])]
    };
    assert_eq!(rows("1,Foxes,Mike"), ["Mike (Owls) 1; Mike (Foxes) 1"; 2]);
    assert_eq!([rows("2,Foxes,Mike"), rows("1,Foxes,Mike - sub")], [["Mike 2"; 2]; 2]);
}

#[test]
fn a_week_that_may_be_another_is_one_warning() {
    let round = |week: u64, opponent: usize, pins: u64| {
        let mut teams = ["Owls,Ana", "Foxes,Bo", "Herons,Cy", "Stoats,Di"];
        teams.swap(1, opponent);
        let rows = teams.into_iter().zip(1..).map(|(team, lane)| format!("{lane},{team},{},{pins}\n", pins + lane));
        format!("Week {week}\nLane,Team,Name,G1,G2\n{}", rows.collect::<String>())
    };
    let found = |files: &[(&str, String)]| {
        let shell = files.iter().fold(Shell::new(), |shell, (name, sheet)| shell.with(&format!("s/{name}.csv"), sheet));
        table(&run(&shell, "s"), "diagnostic", &["code"])
    };
    assert_eq!(found(&[("week1", round(1, 1, 100)), ("week2", round(1, 2, 110))]), "league::night_order");
    assert_eq!(
        found(&[("a", round(1, 1, 100)), ("b", round(2, 2, 110)), ("c", round(1, 3, 120))]),
        "league::night_order"
    );
    assert_eq!(found(&[("week1a", round(1, 1, 100)), ("week1b", round(1, 2, 110))]), "");
}
