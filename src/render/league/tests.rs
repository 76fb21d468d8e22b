use insta::assert_snapshot;

use super::*;
use crate::league::competition::{
    BowlerStanding, HandicapSource, Highs, Match, MatchSide, PlannedMatch, Points, Results, SeasonTally, TeamStanding,
};
use crate::render::omissions::Omissions;

type Writer = fn(&mut Vec<u8>, &WallSheet<'_>) -> std::io::Result<()>;

fn written(write: Writer, results: &Results, omissions: Omissions) -> String {
    let mut out = Vec::new();
    write(&mut out, &WallSheet { title: "Tuesday <Trios>", results, omissions, warnings: omissions.errors }).unwrap();
    String::from_utf8(out).unwrap()
}

fn text(results: &Results) -> String {
    written(write_text, results, Omissions::default())
}

fn points(text: &str) -> Points {
    Points::read(text).unwrap()
}

fn highs(game: u64, series: u64, handicap: u64) -> Highs {
    let [game, series, handicap_game, handicap_series] =
        [game, series, game + handicap, series + 2 * handicap].map(Some);
    Highs { game, series, handicap_game, handicap_series }
}

/// Three teams of one, after a night of two games.
fn season() -> Results {
    let team = |place, name: &str, won, pins, game, handicap| TeamStanding {
        name: name.into(),
        place,
        counted: SeasonTally {
            won: points(won),
            lost: points("3") - points(won),
            pins,
            handicap_pins: pins + 2 * handicap,
            ..SeasonTally::default()
        },
        first_half: SeasonTally::default(),
        highs: highs(game, pins, handicap),
    };
    let bowler = |name: &str, team: &str, pinfall, game, handicap| BowlerStanding {
        name: name.into(),
        team: Some(team.into()),
        is_substitute: false,
        games: 2,
        pinfall,
        average: pinfall / 2,
        handicap: Some(handicap),
        first_average: Some(150),
        highs: highs(game, pinfall, handicap),
        ..BowlerStanding::default()
    };
    let side = |team: &str, lane, games: [u64; 2], won: [&str; 3]| MatchSide {
        team: team.into(),
        lane: Some(lane),
        pins: [games[0], games[1], games[0] + games[1]].map(Some).to_vec(),
        won: won.into_iter().map(points).sum(),
        points: won.map(points).to_vec(),
    };
    let pair = vec![side("Owls", 1, [190, 210], [".5", "1", "1"]), side("Foxes", 2, [190, 180], [".5", "0", "0"])];
    Results {
        week: 1,
        date: Some("2026-01-06".into()),
        teams: vec![
            team(1, "Owls", "2.5", 320, 170, 40),
            team(2, "=Bats", "1", 300, 170, 50),
            team(3, "Foxes", ".5", 240, 125, 65),
        ],
        bowlers: vec![
            bowler("Ana", "Owls", 320, 170, 40),
            BowlerStanding { is_substitute: true, ..bowler("Chloé", "=Bats", 300, 170, 50) },
            BowlerStanding { games: 0, pinfall: 0, highs: Highs::default(), ..bowler("Dev", "=Bats", 280, 0, 60) },
            bowler("<b>\u{1b}Bo", "Foxes", 240, 125, 80),
        ],
        matches: vec![
            Match { week: 1, sides: pair },
            Match { week: 1, sides: vec![side("=Bats", 3, [170, 130], ["1", "0", "0"])] },
        ],
        handicap: HandicapSource::Percent { percent: 100, base: 200 },
        points: [Points::whole(1); 2],
        unverified: 6,
        bye: 10,
        waiting: vec![PlannedMatch { week: 1, lane: Some(5), teams: vec!["Cats".into(), "Dogs".into()] }],
        next: vec![PlannedMatch { week: 2, lane: Some(1), teams: vec!["Foxes".into()] }],
        ..Results::default()
    }
}

#[test]
fn text_has_every_section() {
    assert_snapshot!(written(write_text, &season(), Omissions { entries: 1, errors: 2 }));
}

#[test]
fn csv_is_one_table() {
    assert_snapshot!(written(write_csv, &season(), Omissions::default()));
}

#[test]
fn json_has_teams_bowlers_matches_and_a_summary() {
    assert_snapshot!(written(write_json, &season(), Omissions { entries: 1, errors: 2 }));
}

#[test]
fn the_page_is_self_contained_and_escaped() {
    let page = written(write_html, &season(), Omissions { entries: 0, errors: 2 });
    for part in ["<h1>Tuesday &lt;Trios&gt;</h1>", "&lt;b&gt;␛Bo", "<b>210</b>", "<td>180</td>", "2 errors ignored"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(page.find("Substitutes") < page.rfind("Chloé"));
    assert!(!["\u{1b}", "not bowled", "src=", "href=", "url(", "<script"].iter().any(|part| page.contains(part)));
}

#[test]
fn what_does_not_apply_is_left_out() {
    let cases: [(Results, &[&str]); 3] = [
        (Results { handicap: HandicapSource::Scratch, ..season() }, &["hdcp", "Hdcp", "with handicap", "next week's"]),
        (Results { matches: Vec::new(), ..season() }, &["Won", "Matches", "Points"]),
        (Results { matches: Vec::new(), teams: Vec::new(), ..season() }, &["Team", "Owls"]),
    ];
    for (results, words) in cases {
        let (whole, less) = (text(&season()), text(&results));
        assert!(
            less.contains("Ana") && words.iter().all(|word| whole.contains(word) && !less.contains(word)),
            "{less}"
        );
    }
}

#[test]
fn a_second_half_stands_beside_the_first_and_the_season() {
    let mut results = Results { from_week: Some(8), ..season() };
    results.teams[0].first_half = SeasonTally { won: points("4"), lost: points("17"), ..SeasonTally::default() };
    let text = text(&results);
    let owls: Vec<_> = text.lines().find(|line| line.starts_with("1 Owls")).unwrap().split_whitespace().collect();
    assert_eq!(owls[2..7], ["2.5", "0.5", "400", "4–17", "6.5–17.5"], "{text}");
}

#[test]
fn highs_go_by_division_among_those_who_qualify() {
    let mut results = Results { min_games: 2, ..season() };
    for (bowler, division) in results.bowlers.iter_mut().zip(["F", "f", "M", "M"]) {
        bowler.division = Some(division.into());
    }
    results.bowlers[0].games = 1;
    let text = text(&results);
    let holders = text
        .lines()
        .filter(|line| line.starts_with("  Game, "))
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    assert_eq!(holders.collect::<Vec<_>>(), ["Game, f Chloé 170", "Game, M <b>␛Bo 125"], "{text}");
}
