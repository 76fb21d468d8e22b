//! The shapes in which people keep scores. Each reads random games back, and finds a mistake where it was planted.

use kata::{Item, Options, Reader, Severity};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::games::{game, joined, running_totals, seeded};
use crate::support::{Shell, assert_digests, digest, findings};

const NAMES: [&str; 4] = ["Ana Li", "Bo", "Zoé", "Dev"];
/// Stands before each cell in which a mistake may be planted.
const MARK: char = '§';

/// A game: its balls, and its frames as marks.
type Game = (Vec<u32>, Vec<String>);

/// A bowler's four games.
struct Row<'a> {
    name: &'a str,
    games: &'a [Game],
}

impl Row<'_> {
    fn score(&self, game: usize) -> u32 {
        running_totals(&self.games[game].0)[9]
    }

    /// Some games' scores, each after a mark.
    fn scores(&self, games: std::ops::Range<usize>, separator: &str) -> String {
        games.map(|game| format!("{MARK}{}", self.score(game))).collect::<Vec<_>>().join(separator)
    }

    fn sum(&self, games: std::ops::Range<usize>) -> String {
        format!("{MARK}{}", games.map(|game| self.score(game)).sum::<u32>())
    }

    /// The pins of each ball of a frame of the first game.
    fn balls(&self, frame: usize) -> &[u32] {
        let (balls, frames) = &self.games[0];
        let start = frames[..frame].iter().map(String::len).sum();
        &balls[start..start + frames[frame].len()]
    }
}

fn table(header: &str, rows: &[Row<'_>], line: impl Fn(&Row<'_>) -> String) -> String {
    let lines = rows.iter().map(line).map(|line| line + "\n");
    format!("{header}{}{}", if header.is_empty() { "" } else { "\n" }, lines.collect::<String>())
}

/// Each layout, with the number of a bowler's games that it holds.
fn layouts(rows: &[Row<'_>]) -> Vec<(usize, String)> {
    let across = |row: &Row<'_>| {
        format!("{},{},{},{},{}", row.name, row.scores(0..2, ","), row.sum(0..2), row.scores(2..4, ","), row.sum(2..4))
    };
    let series = |row: &Row<'_>| format!("{},{},{}", row.name, row.scores(0..3, ","), row.sum(0..3));
    let block = |row: &Row<'_>| format!("{},{}", row.name, row.scores(0..2, ","));
    let frame_row = |row: &Row<'_>, frame: usize| {
        let balls = row.balls(frame);
        let total = running_totals(&row.games[0].0)[frame];
        format!("{},1,{},{}{},{MARK}{total}", row.name, frame + 1, joined(balls, ","), ",".repeat(3 - balls.len()))
    };
    let ball_lines = |row: &Row<'_>, frame| {
        row.balls(frame).iter().map(|ball| format!("{}\t{MARK}{ball}\n", row.name)).collect::<String>()
    };
    vec![
        (4, table("", rows, |row| format!("{} {}", row.name, row.scores(0..4, " ")))),
        (3, table("", rows, |row| format!("{}: {} = {}", row.name, row.scores(0..3, ", "), row.sum(0..3)))),
        (
            3,
            table("Tuesday league", rows, |row| {
                format!("{} - {} ({})", row.name, row.scores(0..3, "/"), row.sum(0..3))
            }),
        ),
        (3, table("", rows, |row| series(row).replace(',', "\t"))),
        (1, table("", rows, |row| format!("[6/1/26, 9:41 PM] {}: {}", row.name, row.scores(0..1, "")))),
        (
            2,
            table("Name    Avg  Game 1  Game 2  Total", rows, |row| {
                format!("{:8}155  {:9}{}", row.name, row.scores(0..2, "     "), "     ".to_owned() + &row.sum(0..2))
            }),
        ),
        (3, table("Name,1,2,3,Total", rows, series)),
        (3, table("Name,-1-,-2-,-3-,Total", rows, series)),
        (3, table("Name,String 1,String 2,String 3,Total", rows, series)),
        (3, table("Name,1st,2nd,3rd,Series", rows, series)),
        (3, table("Name,Week 1,Week 2,Week 3,Total", rows, series)),
        (3, table("Name,2026-01-06,2026-01-13,2026-01-20,Total", rows, series)),
        (3, table("Name,Games,,,Total\n,1,2,3,", rows, series)),
        (4, table("Name,Wk1 G1,Wk1 G2,Wk1 Total,Wk2 G1,Wk2 G2,Wk2 Total", rows, across)),
        (4, table(",Week 1,,,Week 2,,\nName,Game 1,Game 2,Total,Game 1,Game 2,Total", rows, across)),
        (
            2,
            format!(
                "Bowler,G1,G2,,Bowler,G1,G2\n{},,{}\n{},,{}\n",
                block(&rows[0]),
                block(&rows[1]),
                block(&rows[2]),
                block(&rows[3])
            ),
        ),
        (1, table("Bahn,Wer,Würfe", rows, |row| format!("7,{},{MARK}{}", row.name, row.games[0].1.join(" ")))),
        (
            1,
            table("Kuka,R1,R2,R3,R4,R5,R6,R7,R8,R9,R10", rows, |row| {
                format!("{},{MARK}{}", row.name, row.games[0].1.join(","))
            }),
        ),
        (
            1,
            (0..10)
                .map(|frame| {
                    table(["Name,Game,Frame,Ball 1,Ball 2,Ball 3,Score", ""][frame.min(1)], rows, |row| {
                        frame_row(row, frame)
                    })
                })
                .collect(),
        ),
        (1, (0..10).flat_map(|frame| rows.iter().map(move |row| ball_lines(row, frame))).collect()),
    ]
}

fn rows(games: &[Game]) -> Vec<Row<'_>> {
    NAMES.iter().zip(games.chunks(4)).map(|(name, games)| Row { name, games }).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn each_layout_reads_random_games_back(games in vec(game(), 16)) {
        let rows = rows(&games);
        for (count, sheet) in layouts(&rows) {
            let of_row = |row: &Row<'_>| (0..count).map(|game| format!("{}={}", row.name, row.score(game))).collect::<Vec<_>>();
            let expected: Vec<_> = rows.iter().flat_map(of_row).collect();
            prop_assert_eq!(digest(sheet.replace(MARK, ""), Options::default()), expected.join(" "), "{}", sheet);
        }
    }

    #[test]
    fn a_log_with_no_name_reads_back_and_shows_its_mistake(games in vec(game(), 4), place in 0..4_usize) {
        let mut scores: Vec<_> = games.iter().map(|game| running_totals(&game.0)[9].to_string()).collect();
        let log = |scores: &[String]| format!("Date,Score\n2026-01-06,{}", scores.join("\n2026-01-13,"));
        prop_assert_eq!(digest(log(&scores), Options::default()), scores.join(" "));
        scores[place].push('O');
        let found = findings(log(&scores), Options::default());
        prop_assert_eq!(found[0].labels()[0].start(), (place as u64 + 2, 12));
    }

    #[test]
    fn each_layout_finds_a_mistake_in_its_cell(games in vec(game(), 16), place: Index) {
        for (_, sheet) in layouts(&rows(&games)) {
            let marks: Vec<_> = sheet.match_indices(MARK).map(|(at, _)| at).collect();
            let (before, after) = sheet.split_at(*place.get(&marks));
            let [before, after] = [before, after].map(|text| text.replace(MARK, ""));
            let mistyped = format!("{before}{}O{}", &after[..1], &after[1..]);
            let line = before.matches('\n').count() as u64 + 1;
            let column = before.rsplit('\n').next().unwrap().chars().count() as u64 + 2;
            let mut found = findings(&mistyped, Options::default());
            found.retain(|finding| finding.severity() != Severity::Note);
            let is_at_mistake = |label: &kata::Label| label.start() <= (line, column) && (line, column) < label.end();
            prop_assert!(found.iter().any(|finding| is_at_mistake(&finding.labels()[0])), "{mistyped}{}", digest(&mistyped, Options::default()));
        }
    }
}

#[test]
fn scores_are_typed_only_where_marks_would_not_do() {
    assert_digests(
        &Options::default(),
        &[
            ("Ana: 167\nBo: 82\nCy: XXXXXXXXXXXX", "Ana=167 Bo=82 Cy=300"),
            ("182/145/201", "182 145 201"),
            ("Ana 80 90 170\nBo 100 110 211\nCy 99 98 197", "Ana=80 Ana=90 Bo=100 Bo=110 wrong_claim<211> Cy=99 Cy=98"),
            (
                "Week 3\nAna 150 160\nBo 120 130\nTotal 270 291\nAverage 135 145",
                "Ana=150 Ana=160 Bo=120 Bo=130 wrong_claim<291>",
            ),
            ("Ana: 81 72 63", "unfinished<3>"),
            ("Ana: 81 72 87 54 90 45 36 27 18 44\nBo: 150", "too_many_pins<87> Bo=150"),
        ],
    );
    assert_eq!(digest("150 162 171", Options::default().game(kata::GameKind::Bowling)), "150 162 171");
    assert!(
        !Reader::new("", "120,180,172\n118,179,170".as_bytes(), Options::default())
            .any(|item| matches!(item, Item::Entry(_)))
    );
}

#[test]
fn a_typed_handicap_or_average_is_no_game() {
    let games = "Ana=150 Ana=162 Bo=100 Bo=120";
    for sheet in [
        "Ana: 150 162 +35 = 347\nBo: 100 120 + 72 = 364",
        "Ana 150 162 156\nBo 100 120 110",
        "Ana 150 162 312 156\nBo 100 120 220 110\nTotal 250 282 532",
        "Ana 150 162 35 382\nBo 100 120 72 364",
        "Ana (160) 150 162!\nBo (99) 100 120 🎳\nTeam 250 282",
    ] {
        assert_eq!(digest(sheet, Options::default()), games, "{sheet}");
    }
    assert_digests(
        &Options::default(),
        &[
            ("Ana 150 162 35 347", "Ana=150 Ana=162 skipped_line<35>"),
            ("Ana 150 + 162", "Ana=150 Ana=162"),
            ("Ana 150, Bo 120", "syntax<Bo>"),
            ("1/6 182 145\n1/13: 177", "182 145 177"),
            (
                "[6/1/26, 9:41 PM] Ana: 150\n[6/1/26, 9:42 PM] Di: 180 tonight",
                "Ana=150 skipped_line<[6/1/26, 9:42 PM] Di: 180 tonight>",
            ),
        ],
    );
}

#[test]
fn a_day_or_a_time_among_typed_scores_is_no_game() {
    for when in ["11/13", "01-20", "19:30", "2026-01-06", "2026-01-06 19:30"] {
        let sheet = format!("Ana {when} 150 160\nBo {when} 140 130 2026-01-13");
        assert_eq!(digest(&sheet, Options::default()), "Ana=150 Ana=160 Bo=140 Bo=130", "{sheet}");
    }
}

#[test]
fn a_number_that_may_be_a_game_or_a_total_is_spoken_of() {
    assert_digests(
        &Options::default(),
        &[
            ("Ana 150 160 310\nDi 150 150", "Ana=150 Ana=160 Di=150 skipped_line<150>"),
            ("Ana 80 90 170\nBo 70 85 160", "Ana=80 Ana=90 Bo=70 Bo=85 wrong_claim<160>"),
            ("Ana 150 162 (312) (156) (999)", "Ana=150 Ana=162 wrong_claim<999>"),
            (
                "Name,Wk1 Score,Wk1 Hcp,Wk1 Total,Wk2 Score,Wk2 Hcp,Wk2 Total\nAna,150,20,170,160,25,185",
                "Ana=150 Ana=160",
            ),
        ],
    );
    let weeks = digest("Name,Week 1,Week 2 (makeup),Week 3\nAna,150,160,170", Options::default());
    assert!(weeks.contains("doubtful_column<Week 2 (makeup)>"), "{weeks}");
}

#[test]
fn an_aligned_header_decides_what_its_numbers_are() {
    for sheet in ["Name  Dues\nAna   120\nBo    45", "Pelaaja  Keskiarvo  Sarja1\nAna 155 150\nBo 133 140"] {
        assert!(!digest(sheet, Options::default()).contains("Ana="), "{sheet}");
    }
    assert_eq!(
        digest("Name   G1   G2   Hcp\nJo B   150  162  20\nChristopher  130  120", Options::default()),
        "Jo B=150 Jo B=162 Christopher=130 Christopher=120"
    );
}

#[test]
fn fill_balls_may_have_padded_rows_of_their_own() {
    let rows = |frames, balls| (1..=frames).map(|frame| format!("Ana,{frame},{balls}\n")).collect::<String>();
    let header = "Name,Frame,Ball 1,Ball 2\n";
    assert_eq!(digest(format!("{header}{}", rows(12, "10,0")), Options::default()), "Ana=300");
    assert_eq!(digest(format!("{header}{}Ana,11,,\n", rows(10, "7,2")), Options::default()), "Ana=90");
}

#[test]
fn one_absence_leaves_a_short_sheet_its_games() {
    for header in ["Name,Week 1,Week 2,Total", "Name,1,2,Total"] {
        let sheet = format!("{header}\nAna,120,140,260\nBo,99,ill,99");
        assert_eq!(digest(&sheet, Options::default()), "Ana=120 Ana=140 Bo=99 wrong_claim<ill>", "{sheet}");
    }
}

#[test]
fn a_column_that_numbers_balls_holds_no_pins() {
    let rows: String = (1..=10).map(|frame| format!("Ana,{frame},1,7\nAna,{frame},2,2\n")).collect();
    assert_eq!(digest(format!("player,frame,ball,pins\n{rows}"), Options::default()), "Ana=90");
}

#[test]
fn no_offer_or_reading_drops_a_column_in_silence() {
    let [refusal] = &findings("Date,Ana,Bo\n2026-01-06,150,99\n2026-01-13,140,109", Options::default())[..] else {
        panic!()
    };
    assert!(refusal.code() == "sheet::unknown_layout" && !refusal.help().unwrap().contains("score=Ana"));
    let hands = digest("black,white\n2H 3D 5S 9C KD,2C 3H 4S 8C AH", Options::default());
    assert!(hands.contains("doubtful_column<white>"), "{hands}");
}

#[test]
fn a_log_needs_no_name_and_an_aligned_cell_may_be_empty() {
    assert_digests(
        &Options::default(),
        &[
            ("Date,Game,Score,Ball\n2026-01-06,1,150,Blue", "150"),
            (
                "Name  Avg  G1   G2   Total\nAna        150  160  310\nBo    140       130  130",
                "Ana=150 Ana=160 Bo=130",
            ),
            (
                "Name,Score,,Bowler,Total\nAna,150,,Bo,170\nCy,100,,,\nTotal,250,,Total,171",
                "Ana=150 Bo=170 Cy=100 wrong_claim<171>",
            ),
        ],
    );
}

#[test]
fn a_sentence_above_games_is_no_unknown_header() {
    let statement = "The game has ten frames\nX X X X X X X X X X X X = 300\n9- 9- 9- 9- 9- 9- 9- 9- 9- 9- = 90\n";
    assert!(Shell::new().with("a.txt", statement).run("kata inspect a.txt").out.contains("format    text"));
}

#[test]
fn a_series_does_not_span_weeks_across_the_page() {
    let shell =
        Shell::new().with("a.csv", "Name,Wk1 G1,Wk1 G2,Wk1 G3,Wk2 G1,Wk2 G2,Wk2 G3\nAna,100,200,200,200,100,100\n");
    assert!(shell.run("kata report --format json a.csv").out.contains(r#""high_series":500"#));
}

#[test]
fn bare_numbers_under_unknown_headers_get_columns_that_work() {
    for (sheet, scores) in [
        ("Pelaaja;Sarja 1;Sarja 2;Yhteensä\nAino;150;160;310\nEero;131;140;271\n", "581\n"),
        ("id,nick,snitt,poäng\n51,wren,170,141\n52,tove,168,166\n53,wren,170,158\n", "465\n"),
        ("L'équipier,Quilles\nAna,150\n", "150\n"),
    ] {
        let shell = Shell::new().with("a.csv", sheet);
        assert_eq!(shell.run("kata score --total a.csv").status, 1, "{sheet}");
        let [refusal] = &findings(sheet, Options::default())[..] else { panic!("{sheet}") };
        let offer = refusal.help().unwrap().split('`').nth(1).unwrap();
        assert_eq!(shell.screen(&format!("kata score --total {offer} a.csv")), scores, "{offer}");
    }
}

#[test]
fn a_mistake_keeps_its_place_when_one_row_has_two_parts_of_a_game() {
    let layout = "table\nA is bowler, block 1\nB is ball, block 1\nC is marks, block 1\nD is bowler, block 2\nE is ball, block 2\nF is marks, block 2";
    let sheet = "Name,Ball,Pins,Name,Ball,Pins\nAna,1,7,Ana,2,72\n";
    let found = findings(sheet, Options::default().layout("layout", layout));
    let [finding] = &found[..] else { panic!("{found:?}") };
    assert_eq!(finding.labels()[0].start(), (2, 15));
}
