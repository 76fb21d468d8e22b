//! Standings: their figures, what makes a series and a bowler, and what draws a warning.

use serde_json::{Value, json};

use crate::cli::{records, workbook};
use crate::support::{GAME, Shell};

/// The rows of a sheet's report, and the codes of its warnings without their area.
fn report(sheet: impl AsRef<[u8]>, options: &str) -> (Vec<Value>, Vec<String>) {
    let ran = Shell::new().with("a", sheet).run(&format!("kata report --format json a {options}"));
    assert_eq!(ran.status, 0, "{ran:?}");
    let mut rows = records(&ran.out);
    rows.pop();
    (rows, ran.err.lines().filter_map(|line| line.strip_prefix("league::")).map(str::to_owned).collect())
}

fn high_series(sheet: impl AsRef<[u8]>) -> Option<u64> {
    report(sheet, "").0[0]["high_series"].as_u64()
}

/// Ana's games, a row each, under a column with this header and these cells.
fn six_games(header: &str, cells: [&str; 6]) -> String {
    let rows = cells.iter().zip([100, 110, 200, 210, 220, 101]).map(|(cell, score)| format!("{cell},Ana,{score}\n"));
    format!("{header},Name,Score\n{}", rows.collect::<String>())
}

#[test]
fn standings() {
    let sheet = "date,team,name,rolls,score\n1,A,Ana,X 7/ 9- X -8 S8/ -6 X X X81,\n1,A,Ana,,100\n1,A,Bo,,201\n1,A,Ana,,110\n2,A,Ana,,300\n2,B,Cy,XX,\n";
    let shell = Shell::new().with("a.csv", sheet);
    let refused = shell.run("kata report a.csv");
    assert_eq!((refused.status, refused.out.as_str()), (1, ""));
    let report = |more: &str| {
        records(&shell.run(&format!("kata report --skip-bad --handicap 90 --base 200 --format json a.csv {more}")).out)
    };
    let ana = json!({
        "type": "standing", "name": "Ana", "games": 4, "pinfall": 677, "average": 169, "high_game": 300, "high_series": 377,
        "handicap": 27, "handicap_pinfall": 785, "strike_rate": 0.4545, "spare_rate": 0.3333, "opens": 3, "splits": 1,
        "first_ball_average": 7.4545,
    });
    assert_eq!(report("")[1..], [ana, json!({"type": "summary", "entries": 5, "rejected": 1, "unverified": 4})]);
    assert_eq!(report("--by Team")[0]["handicap_pinfall"], 785 + 201);
}

#[test]
fn an_empty_date_is_the_one_above() {
    let shell = Shell::new().with("a.csv", "Date,Name,G1,G2\n1,Ana,1,1\n,Bo,9,9\n2,Ana,1,1\n,Bo,9,9\n");
    assert_eq!(records(&shell.run("kata report --format json a.csv").out)[0]["high_series"], Value::Null);
}

#[test]
fn a_page_is_self_contained_and_escaped() {
    let page = Shell::new().run("echo '<b>: XXXXXXXXXXXX' | kata report -o a.html; cat a.html").out;
    assert!(page.contains("&lt;b&gt;") && page.contains("<svg") && page.contains("Scorecards"), "{page}");
    assert!(!["src=", "href=", "url(", "<script"].iter().any(|link| page.contains(link)));
}

#[test]
fn a_page_of_more_bowlers_has_no_longer_lines() {
    let longest_line = |bowlers: u32| {
        let sheet: String = (1..=bowlers).map(|number| format!("Lane {number}: XXXXXXXXXXXX\n")).collect();
        let page = Shell::new().with("a.txt", sheet).run("kata report --format html a.txt").out;
        page.lines().map(str::len).max().unwrap()
    };
    assert!(longest_line(900) < 2 * longest_line(9));
}

#[test]
fn trust_is_a_footnote_and_errors_are_not() {
    let sheet = "Name,Game 1,Game 2,Total\nAna,150,162,321\n";
    let page = Shell::new().with("a.csv", sheet).run("kata report --skip-bad --format html a.csv").out;
    let (above, below) = page.split_once("<table").unwrap();
    assert!(above.contains("1 error ignored") && !above.contains("on trust") && below.contains("on trust"));
}

/// The names under a sheet's chart, and the points of its best line.
fn chart(sheet: &str) -> (Vec<String>, String) {
    let page = Shell::new().with("a.csv", sheet).run("kata report --format html a.csv").out;
    let field = |text: &str, delimiters: &[char]| text.split(delimiters).nth(1).unwrap().to_owned();
    let names = page.split("class=\"step\"").skip(1).map(|span| field(span, &['<', '>'])).collect();
    (names, field(page.split_once("points=").unwrap().1, &['"']))
}

#[test]
fn the_chart_goes_by_nights_in_their_order() {
    for (header, cells, nights) in [
        ("Week", ["10", "10", "10", "9", "9", "9"], ["9", "10"]),
        ("Date", ["2026-01-13T19:05", "", "", "2026-01-06 19:05", "", ""], ["2026-01-06", "2026-01-13"]),
        ("Date", ["30/12/25 7:05 PM", "", "", "6/1/26", "", ""], ["30/12/25", "6/1/26"]),
    ] {
        assert_eq!(chart(&six_games(header, cells)).0, nights);
    }
    // Ana misses the first night, and her average falls from 200 to 150.
    let (nights, line) = chart("Week,Name,Score\n2,Ana,200\n3,Ana,100\n1,Bo,100\n");
    assert_eq!((nights.join(" ").as_str(), line.as_str()), ("1 2 3", "500,0 1000,500"));
}

#[test]
fn the_chart_goes_by_games_where_nights_are_one_or_in_doubt() {
    for cells in [["6/1/26"; 6], ["", "", "6/1/26", "", "13/1/26", ""], ["3/4/26", "", "", "4/3/26", "", ""]] {
        assert_eq!(chart(&six_games("Date", cells)).0, ["1", "2", "3", "4", "5", "6"], "{cells:?}");
    }
}

#[test]
fn a_series_is_one_nights() {
    for (header, cells, series) in [
        ("Week", ["1", "1", "1", "1", "1", "1"], 630),
        ("Wk", ["1", "1", "1", "2", "2", "2"], 531),
        ("Date", ["2026-01-06", "", "", "2026-01-13", "", ""], 531),
        ("Date", ["6/1/2026", "06/01/2026", "6/1/2026", "6/1/2026", "6/1/2026", "13/1/2026"], 630),
        (
            "Date",
            ["6/1/26 7:05 PM", "6/1/26 7:30 PM", "6/1/26 8:00 PM", "7/1/26 7:05 PM", "7/1/26 7:31 PM", "7/1/26"],
            531,
        ),
    ] {
        assert_eq!(high_series(six_games(header, cells)), Some(series), "{cells:?}");
    }
}

#[test]
fn a_series_stays_in_its_row_and_its_worksheet() {
    assert_eq!(high_series("Name,Game 1,Game 2,Game 3\nAna,100,110,200\nAna,210,220,101\n"), Some(531));
    assert_eq!(high_series("Name,Game 1,Game 2\nAna,100,110\nAna,210,220\n"), None);
    assert_eq!(high_series("Name,Game 1,Game 2,Game 3,Game 4\nAna,100,110,200,210\n"), Some(520));
    let first = "Week,Name,Score\n1,Ana,100\n1,Ana,110\n1,Ana,200";
    let second = "Week,Name,Score\n1,Ana,210\n1,Ana,220\n1,Ana,101";
    assert_eq!(high_series(workbook(&[("Early", first), ("Late", second)])), Some(531));
}

#[test]
fn only_a_date_carries_a_night_into_the_next_file() {
    let series = |first: &str, second: &str| {
        let ran = Shell::new().with("a", first).with("b", second).run("kata report --format json a b");
        records(&ran.out)[0]["high_series"].as_u64()
    };
    assert_eq!(series("Name,Score\nAna,100\nAna,110\n", "Name,Score\nAna,120\n"), None);
    assert_eq!(series("Week,Name,Score\n1,Ana,100\n1,Ana,110\n", "Name,Score\nAna,120\n"), None);
    assert_eq!(series("Week,Name,Score\n1,Ana,100\n1,Ana,110\n", "Week,Name,Score\n1,Ana,120\n"), Some(330));
}

#[test]
fn case_and_spacing_make_no_other_bowler_or_team() {
    let sheet = "Team,Name,Score\nOwls,Ana Li,100\nOWLS,Ana\u{a0}Li,120\nowls,Ana  Li,110\nOwls,ana li,130\n";
    for (options, name) in [("", "Ana Li"), ("--by team", "Owls")] {
        let (rows, warnings) = report(sheet, options);
        assert_eq!((rows.len(), &rows[0]["name"], &rows[0]["games"], warnings.len()), (1, &json!(name), &json!(4), 0));
    }
}

/// The warnings for a season in which each of a week's names, separated by commas, bowls three games.
fn warnings_of_weeks(weeks: &[&str]) -> Vec<String> {
    let mut sheet = "Week,Name,Game 1,Game 2,Game 3\n".to_owned();
    for (names, week) in weeks.iter().zip(1..) {
        sheet.extend(names.split(',').map(|name| format!("{week},{name},150,160,171\n")));
    }
    report(sheet, "").1
}

#[test]
fn a_probable_misspelling_is_a_warning() {
    for weeks in [
        &["Ana Smith,Bo", "Ana Smith,Bo", "Ana Smtih,Bo"][..],
        &["Ana Smith", "Ana Smth"],
        &["Ana Smith,Ana Smtih"],
        &["Christine", "Khristine", "Christine"],
        &["Chloé", "Chloe"],
    ] {
        assert_eq!(warnings_of_weeks(weeks), ["similar_names"], "{weeks:?}");
    }
    let teams = "Week,Team,Name,Score\n1,Herons,Ana,150\n2,Herons,Ana,160\n3,Herosn,Ana,170\n";
    assert_eq!(report(teams, "--by team").1, ["similar_names"]);
}

#[test]
fn people_with_like_names_are_no_warning() {
    for weeks in [
        &["Jan", "Jan", "Jon"][..],
        &["Player 1", "Player 1", "Player 2"],
        &["Maria Rossi", "Maria Rossi", "Mario Rossi"],
        &["Martin", "Martin", "Martin", "Martin,Marvin"],
        &["Martin", "Martin", "Marvin", "Marvin"],
        &["Carol,Carlo"],
    ] {
        assert_eq!(warnings_of_weeks(weeks), [""; 0], "{weeks:?}");
    }
}

#[test]
fn one_mistake_is_found_among_many_bowlers() {
    let rows: String = (0..20_000).map(|number| format!("Ana Smith {number},{}\n", 100 + number % 97)).collect();
    let (rows, warnings) = report(format!("Name,Score\nBo Jensen,150\n{rows}Bo Jensen,160\nBo Jansen,170\n"), "");
    assert_eq!((rows.len(), warnings), (20_002, vec!["similar_names".to_owned()]));
}

#[test]
fn rows_pasted_twice_are_one_warning() {
    for sheet in [
        "Name,Game 1,Game 2\nAna,100,210\nBo,120,131\nAna,100,210\n".to_owned(),
        format!("Name,Game 1,Game 2\n{}", "Ana,100,210\nBo,120,131\n".repeat(3)),
        format!("Name,Score\n{}", "Ana,100\nAna,120\nAna,131\n".repeat(2)),
        format!("Ana: {GAME}\n").repeat(2),
    ] {
        assert_eq!(report(&sheet, "").1, ["repeated_row"], "{sheet}");
    }
}

#[test]
fn the_same_score_again_is_no_warning() {
    for sheet in [
        format!("Name,Score\n{}", "Ana,150\n".repeat(6)),
        "Week,Name,Game 1,Game 2\n1,Ana,100,210\n2,Ana,100,210\n2,Bo,100,210\n".to_owned(),
        "Name,Squad,Game 1,Game 2\nAna,early,100,210\nAna,late,100,210\n".to_owned(),
        "Ana: XXXXXXXXXXXX\n".repeat(2),
        format!("{GAME}\n").repeat(2),
    ] {
        assert_eq!(report(&sheet, "").1, [""; 0], "{sheet}");
    }
}

#[test]
fn a_file_named_twice_is_one_warning() {
    let shell = Shell::new().with("a.csv", "Week,Name,Game 1,Game 2\n1,Ana,100,210\n");
    shell.run("ln a.csv hard.csv; ln -s a.csv soft.csv");
    for again in ["a.csv", "./a.csv", "hard.csv", "soft.csv", "- < a.csv"] {
        for command in ["report", "score"] {
            let ran = shell.run(&format!("kata {command} a.csv {again}"));
            assert!(ran.status == 0 && ran.err.starts_with("input::repeated_file"), "{again}: {ran:?}");
            assert_eq!(ran.err.matches("help:").count(), 1, "{}", ran.err);
        }
    }
    let strict = shell.run("cp a.csv copy.csv; kata report --strict a.csv copy.csv");
    assert!(strict.status == 1 && strict.out.is_empty(), "{strict:?}");
    assert!(strict.err.contains("line 2 of copy.csv repeats line 2 of a.csv"), "{}", strict.err);
}

#[test]
fn skip_bad_lists_all_that_it_passes_over() {
    let shell = Shell::new()
        .with("total.csv", "Name,Game 1,Game 2,Total\nAna,100,110,210\nBo,120,130,251\n")
        .with("game.txt", "Cy: XXXXXXXXXXXX\nDi: XXXXXXXXXXX\n");
    let ran = shell.run("kata report --skip-bad total.csv");
    assert!(ran.status == 0 && ran.out.contains("1 error ignored, and no game left out"), "{ran:?}");
    let ran = shell.run("kata report --skip-bad --format csv total.csv game.txt");
    let [total, game, note] = ran.err.lines().collect::<Vec<_>>()[..] else { panic!("{ran:?}") };
    assert!(total.starts_with("ignored total.csv:3:") && game.starts_with("ignored game.txt:2:"), "{ran:?}");
    assert!(note.starts_with("note: 1 game with errors left out, and 2 errors ignored"), "{note}");
}

#[test]
fn no_name_or_title_moves_the_parts_of_a_page() {
    let page = |text: &str| {
        let shell = Shell::new().with("a.csv", format!("Name,Marks\n{text},XXXXXXXXXXXX\nBo,9-9-9-9-9-9-9-9-9-9-\n"));
        shell.run(&format!("kata report --title '{text}' --format html a.csv")).out
    };
    let plain = page("Zelda");
    assert!(plain.contains("</tr>\n</tbody></table>"), "{plain}");
    assert!(plain.ends_with("</section></main></body></html>\n"), "{plain}");
    assert_eq!(page("A<!--parts-->"), plain.replace("Zelda", "A&lt;!--parts--&gt;"));
}
