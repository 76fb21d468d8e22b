//! Seeded properties of the reader: what people add to a sheet, or get wrong in it, changes no result in silence.

use kata::{Finding, Item, Options, Reader, Severity};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::support::games::{game, joined, running_totals, seeded};
use crate::support::{Shell, digest, findings};

/// The label and score of each entry.
type Results = Vec<(Option<String>, u64)>;
/// Balls, and frames.
type Game = (Vec<u32>, Vec<String>);

/// The results of a sheet, or `None` if it draws an error or a warning.
fn silent_result(sheet: &str) -> Option<Results> {
    let result = |item| match item {
        Item::Entry(entry) => Some(Some((entry.label().map(str::to_owned), entry.score()))),
        Item::Finding(finding) if finding.severity() == Severity::Note => None,
        _ => Some(None),
    };
    Reader::new("sheet", sheet.as_bytes(), Options::default()).filter_map(result).collect()
}

/// A game in one of its spellings, and its score.
fn spelled_game() -> impl Strategy<Value = (String, u64)> {
    (game(), 0..8usize).prop_map(|((balls, frames), spelling)| {
        let text = match spelling {
            0 => frames.concat(),
            1 => frames.concat().chars().map(String::from).collect::<Vec<_>>().join(" "),
            2..=4 => frames.join([" ", ",", "|"][spelling - 2]),
            _ => joined(&balls, [" ", ",", ", "][spelling - 5]),
        };
        (text, running_totals(&balls)[9].into())
    })
}

const NAMES: [&str; 10] = ["Ana", "Bo Li", "Zoé", "Max", "TJ", "Serge", "Fox", "O'Neil", "Jean-Luc", "Team A"];

/// A header, and a cell for each of the rows.
type Column = (String, Vec<String>);

/// Columns that people keep beside their scores.
fn other_columns(rows: usize) -> impl Strategy<Value = Vec<Column>> {
    let column = |header: &'static str, cell: BoxedStrategy<String>| {
        vec(cell, rows).prop_map(move |cells| (header.to_owned(), cells))
    };
    let numbers = |range: std::ops::Range<u32>| range.prop_map(|number| number.to_string()).boxed();
    let texts = |texts: &'static [&str]| select(texts).prop_map(str::to_owned).boxed();
    let all = vec![
        column("Lane", numbers(1..40)),
        column("Age", numbers(8..90)),
        column("Avg", numbers(90..220)),
        column("Fee", numbers(10..200)),
        column("ID", numbers(1..5000)),
        column("Shoe size", numbers(3..14)),
        column("Strikes", numbers(0..12)),
        column("Datum", texts(&["2026-01-06", "2026-01-13"])),
        column("Team", texts(&["Owls", "Pin Pals", "#1"])),
        column("Notes", texts(&["", "late", "left the 7-10", "5 in a row"])),
    ];
    all.prop_flat_map(|all| subsequence(all, 0..4))
}

/// A clean grid, and the label and score of each entry.
fn grid() -> impl Strategy<Value = (Vec<Column>, Results)> {
    let rows = vec((select(&NAMES[..]), vec(game(), 3)), 1..6);
    let parts =
        rows.prop_flat_map(|rows| (other_columns(rows.len()), other_columns(rows.len()), Just(rows), 0..4usize));
    parts.prop_map(|(before, mut after, rows, layout)| {
        let score = |(balls, _): &Game| running_totals(balls)[9];
        let column = |header: &str, cell: &dyn Fn(&[Game]) -> String| {
            (header.to_owned(), rows.iter().map(|(_, games)| cell(games)).collect())
        };
        let first_score = column("Score", &|games| score(&games[0]).to_string());
        let body: Vec<Column> = match layout {
            0 => vec![first_score],
            1 => vec![column("Rolls", &|games| games[0].1.join(" ")), first_score],
            2 => (0..10)
                .map(|frame| column(&format!("F{}", frame + 1), &|games| games[0].1[frame].clone()))
                .chain([first_score])
                .collect(),
            _ => (0..3)
                .map(|game| column(&format!("Game {}", game + 1), &|games| score(&games[game]).to_string()))
                .chain([column("Total", &|games| games.iter().map(score).sum::<u32>().to_string())])
                .collect(),
        };
        let names = ("Name".to_owned(), rows.iter().map(|(name, _)| name.to_string()).collect());
        after.retain(|(header, _)| before.iter().all(|(other, _)| other != header));
        let entries = rows.iter().flat_map(|(name, games)| {
            games.iter().take(if layout == 3 { 3 } else { 1 }).map(|game| (Some(name.to_string()), score(game).into()))
        });
        ([before, vec![names], body, after].concat(), entries.collect())
    })
}

fn written(columns: &[Column], delimiter: &str) -> String {
    let header: Vec<_> = columns.iter().map(|(header, _)| header.as_str()).collect();
    let rows = (0..columns[0].1.len()).map(|row| columns.iter().map(|(_, cells)| cells[row].as_str()).collect());
    [header].into_iter().chain(rows).map(|cells: Vec<_>| cells.join(delimiter) + "\n").collect()
}

/// `text` with one character dropped, added, changed, or swapped with the one before.
fn mistyped(text: &str, at: Index, kind: usize, typed: char) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    let at = at.index(characters.len());
    match kind {
        0 => drop(characters.remove(at)),
        1 => characters.insert(at, typed),
        2 => characters[at] = typed,
        _ => characters.swap(at, at.saturating_sub(1)),
    }
    characters.into_iter().collect()
}

fn with_fix(line: &str, finding: &Finding) -> Option<String> {
    let edit = finding.fix().first()?;
    let characters: Vec<_> = line.chars().collect();
    let [before, after] = [&characters[..edit.start().1 as usize - 1], &characters[edit.end().1 as usize - 1..]];
    Some(format!("{}{}{}", String::from_iter(before), edit.text(), String::from_iter(after)))
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn a_name_before_a_game_is_its_label(
        (text, score) in spelled_game(), name in select(&NAMES[..9]), link in select(&[": ", " ", "\t", ",", ", "][..]),
    ) {
        let line = format!("{name}{link}{text}");
        // `Ana 2,8,…` may be the second game of Ana's.
        prop_assume!(link != " " || !["1,", "2,", "3,", "4,"].iter().any(|start| text.starts_with(start)));
        prop_assert_eq!(silent_result(&line), Some(vec![(Some(name.to_owned()), score)]), "{}", line);
    }

    #[test]
    fn nothing_before_a_game_changes_its_score_in_silence(
        (text, score) in spelled_game(),
        prefix in select(&["- ", "* ", "• ", "– ", "1. ", "2) ", "#3 ", "Ana - ", "Game 1 ", "Player 2,", "G1 ", "F ", "7 ", "12 ", "1 - ", "Bo 2 ", "Bo 2,", "Bo F,"][..]),
    ) {
        // Before balls that are separated by spaces too, nothing tells a digit from one more ball.
        let is_ball = matches!(prefix, "7 " | "F " | "Bo 2 " | "1 - ") && text.matches(' ').count() > 9 && !text.contains(',');
        let line = format!("{prefix}{text}");
        let scores = silent_result(&line).map(|entries| entries.into_iter().map(|(_, score)| score).collect::<Vec<_>>());
        prop_assert!(is_ball || scores.as_ref().is_none_or(|scores| scores == &[score]), "{line} gives {scores:?}");
    }

    #[test]
    fn a_clean_grid_gets_no_finding((columns, entries) in grid(), delimiter in select(&[",", ";", "\t", " | "][..])) {
        let sheet = written(&columns, delimiter);
        prop_assert!(findings(&sheet, Options::default()).is_empty(), "{sheet}{}", digest(&sheet, Options::default()));
        prop_assert_eq!(silent_result(&sheet), Some(entries), "{}", sheet);
    }

    #[test]
    fn a_typo_in_a_header_changes_no_result_in_silence(
        (mut columns, entries) in grid(), column: Index, at: Index, kind in 0..4usize,
        typed in select("aegmnost124 ".chars().collect::<Vec<_>>()),
    ) {
        let header = &mut column.get_mut(&mut columns).0;
        *header = mistyped(header, at, kind, typed);
        let sheet = written(&columns, ",");
        prop_assert!(silent_result(&sheet).is_none_or(|result| result == entries), "{sheet}{}", digest(&sheet, Options::default()));
    }

    #[test]
    fn a_fix_leaves_its_line_or_row_clean(
        (balls, frames) in game(), in_grid: bool, at: Index, kind in 0..4usize,
        typed in select("0123456789X/-OlS".chars().collect::<Vec<_>>()),
    ) {
        let total = running_totals(&balls)[9];
        let (header, clean) = match in_grid {
            true => ("Name,1,2,3,4,5,6,7,8,9,10,Total", format!("Ana,{},{total}", frames.join(","))),
            false => ("XXXXXXXXXXXX", format!("Ana {} = {total}", frames.join(" "))),
        };
        let line = mistyped(&clean, at, kind, typed);
        for fixed in findings(format!("{header}\n{line}"), Options::default()).iter().filter_map(|finding| with_fix(&line, finding)) {
            prop_assert!(silent_result(&format!("{header}\n{fixed}")).is_some(), "{line} is fixed as {fixed}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn every_line_has_one_status_and_none_is_skipped_in_silence(sheets in vec(vec(select(&LINES[..]), 1..12), 50)) {
        let files = sheets.iter().enumerate().map(|(index, lines)| (format!("{index:02}.txt"), lines.join("\n")));
        let shell = files.fold(Shell::new(), |shell, (name, text)| shell.with(&name, text));
        let out = shell.run("kata inspect --format json --game bowling *.txt").out;
        let records = out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let plans: Vec<_> = records.filter(|record| record["type"] == "plan").collect();
        prop_assert_eq!(plans.len(), sheets.len());
        for (plan, lines) in plans.iter().zip(&sheets) {
            let said = findings(lines.join("\n"), Options::default().game(kata::GameKind::Bowling));
            if plan["format"].is_null() {
                prop_assert_eq!(said.len(), 1, "{:?}", lines);
                continue;
            }
            let statuses: u64 = plan["rows"].as_object().unwrap().values().map(|rows| rows.as_u64().unwrap()).sum();
            prop_assert_eq!(statuses as usize, lines.iter().filter(|line| !line.is_empty()).count(), "{:?}", lines);
            prop_assert!(plan["rows"]["skipped"].is_null() || !said.is_empty(), "{:?}", lines);
        }
    }
}

const LINES: [&str; 20] = [
    "",
    "# a remark",
    "Week 2",
    "What a night, all told",
    "Name,Score",
    "Name,Game 1,Game 2",
    "Name,Paid,Owed",
    "Name,1,2,3,4,5,6,7,8,9,10",
    "Ana,150",
    "Bo,150,160",
    "Cy,",
    "Total,300",
    "Average,150,155",
    "Di,X,7/,9-,X,-8,8/,-6,X,X,X81",
    ",20,39,48,66,74,84,90,120,148,167",
    "Ed: XXXXXXXXXXXX",
    "Flo: XXXXXXXXXXX",
    "| Name | Score |",
    "|---|---|",
    "| Gil | 99 |",
];
