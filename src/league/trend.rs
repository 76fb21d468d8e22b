//! How averages moved: night by night where the sheets name their nights, and else game by game.

use std::collections::BTreeMap;

use super::figures::{Score, Standing};

#[derive(Debug)]
pub(crate) struct Trend {
    /// The name of each step, if the steps are nights and not games.
    pub(crate) nights: Option<Vec<String>>,
    /// For each row: the steps that it bowled in, from 1, each with its average so far.
    pub(crate) lines: Vec<Vec<(usize, f64)>>,
}

impl Trend {
    pub(crate) fn of(rows: &[Standing]) -> Self {
        let Some(nights) = nights_in_order(rows) else {
            let by_game = |row: &Standing| running_averages((1..).zip(row.scores()).collect());
            return Self { nights: None, lines: rows.iter().map(by_game).collect() };
        };
        let step = |score: &Score| {
            score.night.as_ref().map_or(0, |(own, _)| nights.partition_point(|(night, _)| night <= own))
        };
        let by_night =
            |row: &Standing| running_averages(row.scores().iter().map(|score| (step(score), score)).collect());
        let lines = rows.iter().map(by_night).collect();
        Self { nights: Some(nights.into_iter().map(|(_, name)| name).collect()), lines }
    }
}

fn running_averages(mut scores: Vec<(usize, &Score)>) -> Vec<(usize, f64)> {
    scores.sort_by_key(|&(step, _)| step);
    let (mut games, mut pins) = (0, 0);
    let averages = scores.chunk_by(|one, other| one.0 == other.0).map(|step| {
        games += step.len();
        pins += step.iter().map(|(_, score)| score.pins).sum::<u64>();
        (step[0].0, pins as f64 / games as f64)
    });
    averages.collect()
}

/// `None` unless there are several nights, all have names, and their order is known.
fn nights_in_order(rows: &[Standing]) -> Option<Vec<(usize, String)>> {
    let named = |score: &Score| score.night.as_ref().map(|(night, name)| (*night, name.to_string()));
    let nights: BTreeMap<_, _> = rows.iter().flat_map(Standing::scores).map(named).collect::<Option<_>>()?;
    (nights.len() > 1).then(|| nights.into_iter().collect())
}
