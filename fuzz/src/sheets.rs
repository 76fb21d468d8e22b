//! What must hold of any grid: no panic, findings inside it, and a status for every row.

use kata::{Finding, Item, Session};
use serde_json::json;

use crate::choices::Choices;
use crate::grids::{self, Grid};
use crate::{claims, xlsx};

pub fn grid(choices: &[u8]) {
    let mut choices = Choices(choices);
    let (seed, delimiter) = (choices.below(256), choices.among(",~;~\t"));
    let grid = grids::grid(&mut choices);
    let quoted = |cell: &&str| match cell.contains([',', '"']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => (*cell).to_owned(),
    };
    let line = |row: &Vec<&str>| match is_filled(row) {
        true => row.iter().map(quoted).collect::<Vec<_>>().join(delimiter) + "\n",
        false => "\n".to_owned(),
    };
    let text: String = grid.iter().map(line).collect();
    claims::assert_inside(&read(text.as_bytes(), &[grid], seed), &text);
}

pub fn workbook(choices: &[u8]) {
    let mut choices = Choices(choices);
    let seed = choices.below(256);
    let grids: Vec<_> = (0..=choices.below(3)).map(|_| grids::grid(&mut choices)).collect();
    read(&xlsx::workbook(&grids, &mut choices), &grids, seed).iter().take(2).for_each(claims::assert_renders);
}

fn is_filled(row: &[&str]) -> bool {
    row.iter().any(|cell| !cell.is_empty())
}

/// Reads a file that holds these `grids`, as `check` does and as a season.
fn read(file: &[u8], grids: &[Grid], seed: usize) -> Vec<Finding> {
    let options = if seed < 128 { kata::Options::default() } else { claims::options(seed) };
    let (items, statuses) = kata::fuzzing::inspect(file, options);
    assert!(!items.is_empty() || statuses.is_some_and(|rows| rows > 0), "read in silence");
    let rows = grids.iter().flatten().filter(|row| is_filled(row)).count() as u64;
    assert!(statuses.is_none_or(|statuses| statuses == rows), "{statuses:?} statuses for {rows} rows: {grids:?}");

    let mut session = Session::default();
    session.put("sheet", file.to_vec());
    let rules = if seed.is_multiple_of(2) { json!({}) } else { json!({"handicap": "90", "base": "220"}) };
    let check = json!({"ask": "read", "file": "sheet"});
    let standings = json!({"ask": "standings", "files": ["sheet"], "rules": rules, "skip_bad": true});
    for question in [check, standings] {
        session.ask(&question.to_string(), |_| {}).expect("the page gets its answer");
    }
    items.into_iter().filter_map(|item| if let Item::Finding(finding) = item { Some(finding) } else { None }).collect()
}
