//! How averages moved: night by night where the sheets name their nights, and else game by game.

use std::collections::{BTreeMap, HashMap};

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::anychar;
use nom::combinator::recognize;
use nom::multi::fold_many0;

use super::calendar::Night;
use super::day::{iso_date, week_number};
use super::standings::{Score, Standing};
use crate::syntax::dates::time;
use crate::syntax::tokens::{digits, letters};
use crate::syntax::{Parsed, whole};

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
        let steps: HashMap<_, _> = nights.iter().map(|&(night, _)| night).zip(1..).collect();
        let by_night =
            |row: &Standing| running_averages(row.scores().iter().map(|score| (steps[&score.night], score)).collect());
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
fn nights_in_order(rows: &[Standing]) -> Option<Vec<(Night, String)>> {
    let mut written = BTreeMap::new();
    for score in rows.iter().flat_map(Standing::scores) {
        written.insert(score.night, score.date.as_deref()?);
    }
    let names = written.into_iter().map(|(night, date)| Some((night, whole(without_time, date)?)));
    let mut nights: Vec<_> = names.collect::<Option<_>>()?;
    if nights.iter().all(|(_, name)| iso_date(name).is_some()) {
        nights.sort_by_cached_key(|(_, name)| iso_date(name));
    } else if nights.iter().all(|(_, name)| week_number(name).is_some()) {
        nights.sort_by_cached_key(|(_, name)| week_number(name));
    } else if !rows.iter().all(|row| row.scores().is_sorted_by_key(|score| score.night)) {
        return None;
    }
    (nights.len() > 1).then_some(nights)
}

/// `<date> ::= ( <time> | <digits> | <letters> | <any character> )*`, less its times.
fn without_time(input: &str) -> Parsed<'_, String> {
    let part = alt((time.map(|_| ""), digits, letters, recognize(anychar)));
    let date = fold_many0(part, String::new, |date, part| date + part);
    date.map(|date| date.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()).parse(input)
}
