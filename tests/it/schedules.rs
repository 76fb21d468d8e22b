//! `kata schedule`, and what `kata league` makes of a schedule.

use crate::league::{findings, run, table};
use crate::support::Shell;

const ROSTER: &str = "Team,Name,Sex\nOwls,Ana,F\nSplit-Enz,Bo,M\nAverage Joes,Cy,M\nStoats,Di,F\nSub,Sue,F\n";
const SCORES: &str =
    "Week,Name,Score\n1,Ana,110\n1,Bo,120\n1,Cy,130\n1,Di,140\n2,Ana,111\n2,Bo,121\n2,Cy,131\n2,Di,141\n";

#[test]
fn a_schedule_that_kata_writes_pairs_the_teams_and_gives_next_weeks_lanes() {
    let shell = Shell::new().with("roster.csv", ROSTER).with("scores.csv", SCORES);
    for file in ["s.txt", "s.csv", "s.xlsx"] {
        assert_eq!(
            shell.run(&format!("kata schedule roster.csv --start 2026-09-08 --position-rounds 2 -o {file}")).status,
            0
        );
        let sheets = format!("{file} scores.csv {}", if file == "s.xlsx" { "" } else { "roster.csv" });
        let records = run(&shell, &sheets);
        assert_eq!(findings(&records), "", "{file}");
        assert_eq!(table(&records, "team", &["name", "won"]), "Stoats 4; Average Joes 2; Split-Enz 2; Owls 0");
        let wall = shell.run(&format!("kata league {sheets}")).out;
        assert!(wall.contains("Lanes for week 3, 2026-09-22") && wall.contains("Game, F"), "{wall}");
    }
}

#[test]
fn a_workbook_for_numbered_teams_has_no_finding_and_is_never_written_over() {
    let shell = Shell::new();
    let ran = shell.run("kata schedule --teams 5 --position-rounds 3 -o s.xlsx && kata league s.xlsx");
    assert_eq!(ran.err, "no standings: no game has been bowled in these weeks\n");
    let again = shell.run("cp s.xlsx old; kata schedule --teams 4 -o s.xlsx; test $? = 2 && cmp old s.xlsx");
    assert!(again.status == 0 && again.err.contains("exists"), "{again:?}");
}

#[test]
fn a_schedule_is_checked_against_the_lanes() {
    let season = |matches: &str| {
        let scores = "Lane,Team,Name,Score\n1,Owls,Ana,110\n2,Foxes,Bo,120\n3,Herons,Cy,130\n4,Stoats,Di,140\n";
        let shell =
            Shell::new().with("a.csv", format!("Week,Lanes 1-2,Lanes 3-4\n1,{matches}\n")).with("b.csv", scores);
        findings(&run(&shell, "a.csv b.csv"))
    };
    assert_eq!(season("Stoats vs Herons,Foxes v Owls"), "");
    assert_eq!(season("Owls - Herons,Foxes - Stoats"), "2 schedule");
    assert_eq!(season("Owls - Foxse,Herons - Stoats"), "2 schedule");
}

#[test]
fn a_position_round_puts_the_leaders_on_the_first_lanes() {
    let scores =
        "Week,Lane,Team,Name,Score\n1,1,Owls,Ana,110\n1,2,Foxes,Bo,120\n1,3,Herons,Cy,130\n1,4,Stoats,Di,140\n";
    for header in ["Week,1-2,3-4", "Week,3-4,1-2", "Week,1and2,3and4"] {
        let schedule = format!("{header}\n1,Owls - Foxes,Herons - Stoats\n2,Position round,\n");
        let wall = Shell::new().with("a.csv", schedule).with("b.csv", scores).run("kata league a.csv b.csv").out;
        assert!(wall.contains("1-2  Stoats - Foxes"), "{wall}");
    }
}

#[test]
fn a_bye_on_lane_2_in_week_1_is_no_header() {
    let sheet = "Week,Lane,Team,Name,Avg,G1,G2\n1,1,Rooks,Al,150,141,139\n1,2,BYE,,,,\n\
        1,3,Elks,Cy,160,170,150\n1,4,Jays,Di,140,130,131\n";
    let records = run(&Shell::new().with("a.csv", sheet), "--strict a.csv");
    assert_eq!(table(&records, "team", &["name", "won"]), "Elks 3; Rooks 2; Jays 0");
}

#[test]
fn bad_options_are_named() {
    for (options, cause) in [
        ("--teams 1", "--teams"),
        ("--teams 4 --start 3/4/2026", "reads only one way"),
        ("--teams 4 --weeks 3 --position-rounds 9", "week 9"),
        ("--teams 4 -o a.pdf", ".xlsx"),
        ("examples/bowling.txt", "0 teams"),
    ] {
        let ran = Shell::new().run(&format!("kata schedule {options}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
}

/// The findings and the weeks of the matches, where each date has the teams with these initials.
fn dated(schedule: &str, nights: &[(&str, &str)]) -> String {
    let row = |(date, team): (&str, char), pins: usize| format!("{date},{team}{team},Bowler {team},{}\n", 100 + pins);
    let rows = nights
        .iter()
        .flat_map(|&(date, teams)| teams.chars().map(move |team| (date, team)))
        .zip(0..)
        .map(|(own, pins)| row(own, pins));
    let shell = Shell::new()
        .with("a.csv", schedule)
        .with("b.csv", format!("Date,Team,Name,Score\n{}", rows.collect::<String>()));
    let records = run(&shell, "a.csv b.csv");
    format!("{} | {}", table(&records, "diagnostic", &["code"]), table(&records, "match", &["week"]))
}

#[test]
fn games_on_another_day_find_their_week_in_the_schedule() {
    let schedule = "Week,Date,1-2,3-4\n1,Sep 8,OO - GG,HH - SS\n2,Sep 15,OO - HH,GG - SS\n3,Sep 22,OO - SS,GG - HH\n";
    for nights in [
        [("Sep 8", "OGHS"), ("Sep 15", "OH"), ("Sep 22", "OGHS"), ("Sep 24", "GS")],
        [("Sep 8", "OGHS"), ("Sep 15", "OGHS"), ("Sep 18", "O"), ("Sep 22", "GHS")],
    ] {
        assert_eq!(dated(schedule, &nights), " | 1; 1; 2; 2; 3; 3");
    }
}

#[test]
fn a_schedule_that_may_pair_the_wrong_teams_gets_a_warning() {
    let schedule = "Week,1-2,3-4\n1,OO - GG,HH - SS\n2,OO - HH,GG - SS\n";
    assert!(dated(schedule, &[("Sep 8", "OGHS"), ("Sep 22", "OGHS")]).starts_with("league::missing_week |"));
    assert!(dated(schedule, &[("Sep 8", "OGHZ")]).contains("league::schedule"));
}
