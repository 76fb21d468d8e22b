//! Forfeits, byes, postponed matches, double-headers, schedules and bowlers' points, against a simple calculation.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::league::{findings, league, run, table};
use crate::support::Shell;
use crate::support::games::seeded;

const TEAMS: [&str; 6] = ["Owls", "Foxes", "Herons", "Stoats", "Wrens", "Voles"];
/// The week of each round. The third has two.
const WEEKS: [usize; 6] = [1, 2, 3, 3, 4, 5];
const OPTIONS: &str = "--handicap 80 --base 200 --establish 99 --bye 15 --lineup 2 --points 2,3 --bowler-points 1,2";

#[derive(Clone, Copy, PartialEq)]
enum Came {
    Bowled,
    MarkedForfeit,
    AllAbsent,
    NoRows,
}

/// Three bowlers, each with two games unless absent.
#[derive(Clone, Copy)]
struct Side {
    team: usize,
    came: Came,
    games: [Option<[i64; 2]>; 3],
}

fn average(team: usize, place: usize) -> i64 {
    130 + 7 * team as i64 + 11 * place as i64
}

impl Side {
    fn is_out(&self) -> bool {
        self.came != Came::Bowled || self.games.iter().flatten().count() < 2
    }

    /// The scratch pins, the pins with handicap, and the pins to reach, of some places in some games.
    fn pins(&self, places: &[usize], games: &[usize]) -> [i64; 3] {
        let mut sums = [0; 3];
        for (&place, &game) in places.iter().flat_map(|place| games.iter().map(move |game| (place, game))) {
            let average = average(self.team, place);
            let pins = self.games[place].map_or(average - 10, |games| games[game]);
            sums = [sums[0] + pins, sums[1] + pins + (200 - average) * 80 / 100, sums[2] + average - 15];
        }
        sums
    }
}

#[derive(Default)]
struct Season {
    schedule: String,
    scores: String,
    /// Points won, lost and unearned.
    teams: BTreeMap<String, [f64; 3]>,
    /// Games, and points.
    bowlers: BTreeMap<String, [f64; 2]>,
}

type Draw = (u8, [(u8, [i64; 2]); 3]);

impl Season {
    fn new(teams: usize, has_lanes: bool, draws: &[Draw]) -> Self {
        let (mut season, mut draws) = (Self::default(), draws.iter());
        for (round, week) in WEEKS.into_iter().enumerate() {
            season.schedule += &week.to_string();
            let turn = |step: usize| (round + step) % 5;
            for (pair, seats) in [[turn(1), turn(4)], [turn(2), turn(3)], [turn(0), 5]].into_iter().enumerate() {
                season.schedule += &format!(",{} - {}", seats[0] + 1, seats[1] + 1);
                let side = |&team: &usize| {
                    let &(luck, bowlers) = draws.next().unwrap();
                    let came = match luck {
                        // Every night has a match, and no team misses three in a row.
                        _ if pair == 0 => Came::Bowled,
                        0 => Came::MarkedForfeit,
                        1 => Came::AllAbsent,
                        2..=4 if week == 2 || week == 5 => Came::NoRows,
                        _ => Came::Bowled,
                    };
                    let is_there = |place: usize| place == 0 || bowlers[place].0 > 0;
                    let has_games = matches!(came, Came::Bowled | Came::MarkedForfeit);
                    Side { team, came, games: [0, 1, 2].map(|at| (has_games && is_there(at)).then_some(bowlers[at].1)) }
                };
                let sides: Vec<_> = seats.iter().filter(|&&team| team < teams).map(side).collect();
                for (side, lane) in sides.iter().zip(2 * pair + 1..) {
                    season.write(side, week, has_lanes.then_some(lane));
                }
                season.play(&sides, week == 5);
            }
            season.schedule += "\n";
        }
        season
    }

    fn write(&mut self, side: &Side, week: usize, lane: Option<usize>) {
        self.teams.entry(TEAMS[side.team].to_owned()).or_default();
        let (lane, status) =
            (lane.map(|lane| lane.to_string()), ["", "forfeit"][usize::from(side.came == Came::MarkedForfeit)]);
        for (place, games) in side.games.iter().enumerate().filter(|_| side.came != Came::NoRows) {
            let (team, cells) = (TEAMS[side.team], games.map_or("a,a".to_owned(), |[one, two]| format!("{one},{two}")));
            self.scores +=
                &format!("{week},{},{team},{team} {place},{cells},{status}\n", lane.as_deref().unwrap_or(""));
            if games.is_some() {
                self.bowlers.entry(format!("{team} {place}")).or_default()[0] += 2.0;
            }
        }
    }

    fn play(&mut self, sides: &[Side], is_latest: bool) {
        let has = |came| sides.iter().any(|side| side.came == came);
        let waits = match sides {
            [lone] => lone.came == Came::NoRows,
            _ => !(has(Came::Bowled) || has(Came::MarkedForfeit)) || (is_latest && has(Came::NoRows)),
        };
        for (index, own) in sides.iter().enumerate().filter(|_| !waits) {
            let other = sides.get(1 - index).filter(|other| !other.is_out());
            for (games, team_stake, own_stake) in [(&[0][..], 2.0, 1.0), (&[1], 2.0, 1.0), (&[0, 1], 3.0, 2.0)] {
                for places in [&[0, 1, 2][..], &[0], &[1], &[2]] {
                    let is_absent = |side: &Side| places.len() == 1 && side.games[places[0]].is_none();
                    let stake = if places.len() == 1 { own_stake } else { team_stake };
                    let [pins, with_handicap, target] = own.pins(places, games);
                    let (won, unearned) = match other.filter(|other| !is_absent(other)) {
                        _ if own.is_out() || is_absent(own) => (0.0, 0.0),
                        None if pins >= target => (stake, 0.0),
                        None => (0.0, stake),
                        Some(other) => {
                            (stake * ((with_handicap - other.pins(places, games)[1]).signum() + 1) as f64 / 2.0, 0.0)
                        }
                    };
                    let team = self.teams.get_mut(TEAMS[own.team]).unwrap();
                    *team = [team[0] + won, team[1] + stake - won, team[2] + unearned];
                    if places.len() == 1 && won > 0.0 {
                        self.bowlers.get_mut(&format!("{} {}", TEAMS[own.team], places[0])).unwrap()[1] += won;
                    }
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_kind_of_match_agrees_with_a_simple_calculation(
        teams in 5..=6_usize,
        has_lanes: bool,
        draws in vec((0..10_u8, [(); 3].map(|()| (0..5_u8, [125..190_i64, 125..190]))), 6 * WEEKS.len()),
    ) {
        let season = Season::new(teams, has_lanes, &draws);
        let listed = |team: usize| (0..3).map(move |place| format!("{},{},{1} {place},{}\n", team + 1, TEAMS[team], average(team, place)));
        let shell = Shell::new()
            .with("roster.csv", format!("Team No,Team,Name,Entering Avg\n{}", (0..teams).flat_map(listed).collect::<String>()))
            .with("schedule.csv", format!("Week,1-2,3-4,5-6\n{}", season.schedule))
            .with("scores.csv", format!("Week,Lane,Team,Name,G1,G2,Status\n{}", season.scores));
        let records = run(&shell, &format!("{OPTIONS} *.csv"));
        let of_type = |kind: &'static str| records.iter().filter(move |record| record["type"] == kind);
        let expected = ["league::not_bowled", "league::unlikely_score"];
        prop_assert_eq!(of_type("diagnostic").find(|finding| !expected.contains(&finding["code"].as_str().unwrap())), None, "{}", season.scores);
        let name = |record: &serde_json::Value| record["name"].as_str().unwrap().to_owned();
        let found: BTreeMap<_, _> = of_type("team").map(|team| (name(team), ["won", "lost", "unearned"].map(|key| team[key].as_f64().unwrap()))).collect();
        prop_assert_eq!(found, season.teams, "{}", season.scores);
        let found: BTreeMap<_, _> = of_type("bowler").map(|own| (name(own), ["games", "points"].map(|key| own[key].as_f64().unwrap()))).collect();
        prop_assert_eq!(found, season.bowlers, "{}", season.scores);
    }
}

fn standings(sheet: &str, options: &str) -> String {
    let records = league(sheet, options);
    format!("{} | {}", table(&records, "team", &["name", "won", "lost"]), findings(&records))
}

#[test]
fn a_forfeit_is_marked_in_many_places() {
    let foxes = "Foxes,,Lane 2\nName,Avg,G1,G2\nBo,150,139,150\n";
    for owls in [
        "Owls,,Lane 1\nName,Avg,G1,G2\nFORFEIT\n",
        "Owls,,Lane 1\nName,Avg,G1,G2\nAna,150,forfeit,\n",
        "Owls (forfeit),,Lane 1\nName,Avg,G1,G2\nAna,150,200,210\n",
        "Owls,,Lane 1,forfeit\nName,Avg,G1,G2\nAna,150,,\n",
        "Owls,,Lane 1,Forfeit\n",
    ] {
        for sheet in [format!("{owls}\n{foxes}"), format!("{foxes}\n{owls}")] {
            assert_eq!(standings(&sheet, ""), "Foxes 2 1; Owls 0 3 | ", "{sheet}");
        }
    }
}

#[test]
fn a_team_that_forfeits_one_game_loses_that_and_the_series() {
    let sheet = "Team,Name,Avg,G1,G2\nOwls,Ana,150,forfeit,290\nFoxes,Bo,150,140,130\n";
    assert_eq!(standings(sheet, ""), "Owls 1 2; Foxes 1 2 | ");
}

#[test]
fn a_team_that_misses_three_nights_has_left() {
    let season = |weeks: u64| {
        let schedule: String = (1..=weeks).map(|week| format!("{week},Owls - Foxes\n")).collect();
        let owls: String = (1..=weeks).map(|week| format!("{week},Owls,Ana,{}\n", 150 + week)).collect();
        standings(&format!("Week,1-2\n{schedule}\nWeek,Team,Name,Score\n1,Foxes,Bo,200\n{owls}"), "")
    };
    assert_eq!(season(3), "Owls 2 2; Foxes 2 2 | 3 not_bowled; 4 not_bowled");
    assert_eq!(season(4), "Owls 6 2; Foxes 2 0 | 3 not_bowled");
}

#[test]
fn a_second_match_may_be_on_the_same_lanes() {
    let first =
        "Lane,Team,Name,G1,G2\n1,Owls,Ana,150,151\n2,Foxes,Bo,140,141\n3,Herons,Cy,130,131\n4,Stoats,Di,120,121\n";
    let second = "1,Owls,Ana,152,153\n2,Herons,Cy,132,133\n3,Foxes,Bo,142,143\n4,Stoats,Di,122,123\n";
    assert_eq!(standings(&format!("{first}{second}"), ""), "Owls 6 0; Foxes 3 3; Herons 3 3; Stoats 0 6 | ");
    assert!(standings(&format!("{first}1,Owls,Ana,150,151\n2,Foxes,Bo,140,141\n"), "").ends_with("| 6 repeated_row"));
}

#[test]
fn the_last_two_teams_meet_unless_another_is_missing() {
    let first = "Week,Lane,Team,Name,Score\n1,1,Owls,Ana,150\n1,2,Foxes,Bo,140\n1,3,Herons,Cy,130\n1,4,Stoats,Di,120\n";
    let second = "2,1,Owls,Ana,151\n2,3,Foxes,Bo,141\n";
    let severities = |sheet: String| table(&league(&sheet, ""), "diagnostic", &["code", "severity"]);
    assert_eq!(severities(format!("{first}{second}")), "league::unclear_match warning");
    assert_eq!(
        severities(format!("{first}{second}2,5,Herons,Cy,131\n2,6,Stoats,Di,121\n")),
        "league::unclear_match note"
    );
}

#[test]
fn a_substitute_takes_over_a_place() {
    let sheet = "Team,Name,G1,G2,G3,Pts\nOwls,Ana,100,,,0\n,Sue,,200,200,3\n,Al,150,150,150,2\nFoxes,Bo,120,121,122,1\n,Bea,150,150,150,2\n";
    let records = league(sheet, "--bowler-points 1,1");
    assert_eq!((findings(&records), table(&records, "team", &["won", "lost"])), (String::new(), "8 4; 4 8".to_owned()));
    assert_eq!(findings(&league(&sheet.replace("200,3", "200,2"), "--bowler-points 1,1")), "3 wrong_points");
    assert!(table(&league(sheet, ""), "diagnostic", &["help"]).ends_with("`--bowler-points 1,1`"));
    assert_eq!(table(&league(&sheet.replace(",2\n", ",17\n"), ""), "diagnostic", &["severity"]), "warning");
}

#[test]
fn a_forfeit_makes_nobody_a_substitute() {
    let first = "Week,Lane,Team,Name,Score\n1,1,Owls,Ana,150\n1,1,Owls,Al,160\n1,2,Foxes,Bo,140\n1,2,Foxes,Bea,130\n";
    let second = "2,1,Owls,Ana,171\n2,1,Owls,Al,122\n2,2,Foxes,Bo,forfeit\n2,2,Foxes,Bea,\n";
    let records = league(&format!("{first}{second}"), "");
    assert_eq!(table(&records, "bowler", &["substitute"]), "false; false; false; false");
}

#[test]
fn games_that_are_still_to_come_give_no_points() {
    let first = "Lane,Team,Name,Avg,G1,G2\n1,Owls,Ana,150,150,160\n2,Foxes,Bo,150,140,130\n3,Herons,Cy,150,";
    for rest in ["postponed,\n4,Stoats,Di,150,PPD,", "a,a\n,,Cal,150,,\n4,Stoats,Di,150,170,171"] {
        assert_eq!(
            standings(&format!("{first}{rest}\n"), "--strict"),
            "Owls 3 0; Foxes 0 3; Herons 0 0; Stoats 0 0 | 4 not_bowled"
        );
    }
    assert_eq!(
        standings(&format!("{first}FF,FF\n4,Stoats,Di,150,170,171\n"), ""),
        "Stoats 3 0; Owls 3 0; Foxes 0 3; Herons 0 3 | "
    );
}

#[test]
fn a_recap_block_has_its_bowlers_points_and_any_name() {
    let block = |team, lane, rows| format!("{team},,Lane {lane}\nName,G1,G2,Points\n{rows}\n\n");
    let sheet = block("Owls", 1, "Ana,170,150,1\nAl,140,120,1") + &block("King Pins", 2, "Bo,160,162,1\nBea,130,133,1");
    assert_eq!(standings(&sheet, "--bowler-points 1,0"), "King Pins 4 3; Owls 3 4 | ");
    assert!(findings(&league(&sheet.replace("150,1", "150,2"), "--bowler-points 1,0")).ends_with("wrong_points"));
}

#[test]
fn two_teams_that_meet_twice_never_meet_themselves() {
    let rows = "1,Owls,Ana,150,151\n2,Foxes,Bo,140,141\n1,Owls,Ana,130,131\n2,Foxes,Bo,145,146\n";
    assert_eq!(standings(&format!("Lane,Team,Name,G1,G2\n{rows}"), ""), "Foxes 3 3; Owls 3 3 | 4 repeated_row");
}
