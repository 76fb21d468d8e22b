//! Random seasons, with absentees, substitutes and an odd team, against a simple calculation of their own.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;

use crate::cli::records;
use crate::support::Shell;
use crate::support::games::seeded;

const TEAMS: [&str; 5] = ["Owls", "Foxes", "Herons", "Stoats", "Wrens"];
const WEEKS: usize = 4;
const OPTIONS: &str = "--handicap 90 --base 210 --establish 6 --blind 15 --bye 15 --vacancy 125 --points 2,1";

/// For each week, team and place in it: who comes, and three scores.
type Draws = Vec<(u8, [u64; 3])>;

fn draws() -> impl Strategy<Value = Draws> {
    vec((0..10_u8, [90..240_u64, 90..240, 90..240]), WEEKS * TEAMS.len() * 2)
}

fn entering(name: &str) -> u64 {
    110 + name.bytes().map(u64::from).sum::<u64>() % 110
}

#[derive(Default)]
struct Season {
    /// The recap sheet. A cell that may be made wrong has the code that finds it.
    rows: Vec<Vec<(String, Option<&'static str>)>>,
    /// Half points won, pins, and pins with handicap.
    teams: BTreeMap<String, [u64; 3]>,
    games: BTreeMap<String, Vec<u64>>,
}

struct Block {
    team: &'static str,
    /// Its row of points is filled in when the opponent's pins are known.
    last_row: usize,
    pins: [u64; 3],
    handicap: u64,
    target: u64,
}

impl Season {
    fn new(draws: &Draws) -> Self {
        let mut season = Self::default();
        let mut draws = draws.iter();
        for week in 1..=WEEKS {
            season.plain(&format!("Week {week}"));
            let blocks: Vec<_> = (0..TEAMS.len())
                .map(|lane| season.block(TEAMS[(lane + week) % TEAMS.len()], lane + 1, &mut draws))
                .collect();
            for (lane, block) in blocks.iter().enumerate() {
                season.give_points(block, blocks.get(lane ^ 1));
            }
        }
        season
    }

    fn plain(&mut self, row: &str) {
        self.rows.push(row.split(',').map(|cell| (cell.to_owned(), None)).collect());
    }

    fn claim(&mut self, figures: impl IntoIterator<Item = u64>, code: &'static str) {
        self.rows.last_mut().unwrap().extend(figures.into_iter().map(|figure| (figure.to_string(), Some(code))));
    }

    fn average(&self, name: &str) -> u64 {
        let games = self.games.get(name).filter(|games| games.len() >= 6);
        games.map_or(entering(name), |games| games.iter().sum::<u64>() / games.len() as u64)
    }

    fn block<'a>(
        &mut self,
        team: &'static str,
        lane: usize,
        draws: &mut impl Iterator<Item = &'a (u8, [u64; 3])>,
    ) -> Block {
        self.plain("");
        self.plain(&format!("{team},,,Lane {lane}"));
        self.plain("Bowler,Avg,Hdcp,Game 1,Game 2,Game 3,Total");
        let mut block = Block { team, last_row: 0, pins: [0; 3], handicap: 0, target: 0 };
        for (place, &(who, scores)) in draws.take(2).enumerate() {
            // Somebody always bowls: `matches.rs` has the forfeits.
            let who = if place == 0 && who != 1 { 9 } else { who };
            let name = match who {
                0 => "Vacant".to_owned(),
                1 => format!("Sub {}", 2 * lane + place),
                _ => format!("{team} {}", place + 1),
            };
            let average = if who == 0 { 125 } else { self.average(&name) };
            let handicap = 210_u64.saturating_sub(average) * 90 / 100;
            let pins = match who {
                0 => [125; 3],
                2 | 3 => [average - 15; 3],
                _ => scores,
            };
            self.plain(&name);
            self.claim([average], if who == 0 { "" } else { "league::wrong_average" });
            self.claim([handicap], "league::wrong_handicap");
            match who {
                0 | 2 => self
                    .rows
                    .last_mut()
                    .unwrap()
                    .extend(pins.map(|pins| (format!("({pins})"), Some("league::wrong_blind")))),
                3 => self.rows.last_mut().unwrap().push(("abs".to_owned(), None)),
                _ => {
                    self.claim(pins.into_iter().chain([pins.iter().sum()]), "sheet::wrong_claim");
                    self.games.entry(name).or_default().extend(pins);
                }
            }
            block.pins = std::array::from_fn(|game| block.pins[game] + pins[game]);
            block.handicap += handicap;
            block.target += average - 15;
        }
        for (name, figures) in [
            ("Scratch", block.pins),
            ("Handicap", [block.handicap; 3]),
            ("Total", block.pins.map(|pins| pins + block.handicap)),
        ] {
            self.plain(&format!("{name},,"));
            self.claim(figures.into_iter().chain([figures.iter().sum()]), "sheet::wrong_claim");
        }
        self.plain("Points,,");
        Block { last_row: self.rows.len() - 1, ..block }
    }

    fn give_points(&mut self, block: &Block, opponent: Option<&Block>) {
        let with_series = |games: [u64; 3]| [games[0], games[1], games[2], games.iter().sum()];
        let totals = |block: &Block| with_series(block.pins.map(|pins| pins + block.handicap));
        let halves = std::array::from_fn::<_, 4, _>(|index| {
            let share = match opponent {
                Some(opponent) => (totals(block)[index].cmp(&totals(opponent)[index]) as i64 + 1) as u64,
                None => 2 * u64::from(with_series(block.pins)[index] >= with_series([block.target; 3])[index]),
            };
            if index < 3 { 2 * share } else { share }
        });
        self.rows[block.last_row]
            .extend(halves.map(|halves| ((halves as f64 / 2.0).to_string(), Some("league::wrong_points"))));
        let team = self.teams.entry(block.team.to_owned()).or_default();
        *team =
            [team[0] + halves.iter().sum::<u64>(), team[1] + with_series(block.pins)[3], team[2] + totals(block)[3]];
    }

    fn run(&self) -> Vec<Value> {
        let line = |row: &Vec<(String, _)>| row.iter().map(|(cell, _)| &cell[..]).collect::<Vec<_>>().join(",") + "\n";
        let regulars = TEAMS.iter().flat_map(|team| [1, 2].map(|place| format!("{team} {place}")));
        let names = regulars.chain((2..12).map(|number| format!("Sub {number}")));
        let roster: String = names.map(|name| format!("{name},{}\n", entering(&name))).collect();
        let shell = Shell::new()
            .with("a.csv", self.rows.iter().map(line).collect::<String>())
            .with("b.csv", format!("Name,Entering Avg\n{roster}"));
        let records = records(&shell.run(&format!("kata league --format json {OPTIONS} a.csv b.csv")).out);
        records.into_iter().filter(|record| record["severity"] != "note").collect()
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_season_agrees_with_a_simple_calculation(draws in draws()) {
        let season = Season::new(&draws);
        let records = season.run();
        let of_type = |kind: &'static str| records.iter().filter(move |record| record["type"] == kind);
        prop_assert_eq!(of_type("diagnostic").next(), None);
        let figures = |record: &Value, fields: [&str; 3]| (record["name"].as_str().unwrap().to_owned(), fields.map(|field| record[field].as_f64().unwrap()));
        let teams: BTreeMap<_, _> = of_type("team").map(|team| figures(team, ["won", "pins", "handicap_pins"])).collect();
        let expected = season.teams.iter().map(|(name, &[halves, pins, all])| (name.clone(), [halves as f64 / 2.0, pins as f64, all as f64]));
        prop_assert_eq!(teams, expected.collect());
        let bowlers: BTreeMap<_, _> = of_type("bowler").map(|bowler| figures(bowler, ["games", "pinfall", "handicap"])).collect();
        let expected = season.games.iter().map(|(name, games)| {
            (name.clone(), [games.len() as u64, games.iter().sum(), 210_u64.saturating_sub(season.average(name)) * 90 / 100].map(|figure| figure as f64))
        });
        prop_assert_eq!(bowlers, expected.collect());
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_planted_mistake_is_found_once(draws in draws(), place: Index, excess in 1..30_u64) {
        let mut season = Season::new(&draws);
        let cells = season.rows.iter().enumerate().flat_map(|(line, row)| {
            row.iter().enumerate().filter_map(move |(column, (_, code))| Some((line, column, code.filter(|code| !code.is_empty())?)))
        });
        let cells: Vec<_> = cells.collect();
        let &(line, column, code) = place.get(&cells);
        let cell = &mut season.rows[line][column].0;
        let figure = cell.trim_matches(['(', ')']);
        *cell = cell.replace(figure, &(figure.parse::<f64>().unwrap() + excess as f64).to_string());
        let found: Vec<_> = season.run().into_iter().filter(|record| record["type"] == "diagnostic").collect();
        let places: Vec<_> = found.iter().map(|finding| (finding["line"].as_u64().unwrap(), finding["code"].as_str().unwrap())).collect();
        prop_assert_eq!(places, [(line as u64 + 1, code)], "{:?} {:?}", &season.rows[line], found);
    }
}
