//! Roles worked out from the values alone, under headers in no known language.

use std::collections::HashMap;

use super::evidence::Evidence;
use super::values::Sample;
use crate::bowling::{self, FRAMES};
use crate::sheet::entry::GameKind;
use crate::sheet::judge;
use crate::sheet::layout::{Basis, Column, Layout, Role, words};
use crate::sheet::likeness::is_small;
use crate::sheet::unit::Unit;
use crate::syntax::number;

/// A card is looked for in no more columns than these.
const MOST_COLUMNS: usize = 64;

/// Looks for marks or cards, which prove their own reading: in one column, a column a frame, or a column a ball.
pub(super) fn find_entries(evidence: &mut Evidence<'_>) -> bool {
    let sample = evidence.sample;
    let open = evidence.guessed(|role| !role.is_name());
    let whole = open.iter().find_map(|&column| Some(vec![(column, Role::Entry(sample.game_of_entries(column)?, 1))]));
    let rules = sample.options.rules;
    let frames: Vec<_> = (1..=FRAMES).map(Role::Frame).collect();
    let balls_of = |frame| (1..=bowling::most_balls(frame, rules)).map(move |ball| Role::Ball { frame, ball });
    let balls: Vec<_> = (1..=FRAMES).flat_map(balls_of).collect();
    let width = evidence.columns.len().min(MOST_COLUMNS);
    let placed = |roles: Vec<Role>| {
        (0..(width + 1).saturating_sub(roles.len())).map(move |first| (first..).zip(roles.clone()).collect::<Vec<_>>())
    };
    let Some(found) = whole.or_else(|| placed(balls).chain(placed(frames)).find(|roles| are_games(roles, evidence)))
    else {
        return false;
    };
    for column in evidence.guessed(Role::is_body) {
        evidence.set(column, Role::Unknown, Basis::Header);
    }
    for (column, role) in found {
        evidence.set(column, role, Basis::Values);
    }
    find_name(evidence);
    true
}

/// Whether most rows are whole games with a strike or a spare, which other numbers never are.
fn are_games(roles: &[(usize, Role)], evidence: &Evidence<'_>) -> bool {
    let Evidence { sample, headers, .. } = *evidence;
    let is_mark = |&(column, _): &(usize, Role)| sample.is_empty(column) || sample.mostly(column, bowling::is_part);
    if !roles.iter().all(is_mark) {
        return false;
    }
    let mut columns = vec![Column::new(Role::Other, Basis::Values); headers.len()];
    for &(column, role) in roles {
        columns[column].role = role;
    }
    let Ok(layout) = Layout::of(&columns, headers, Some(GameKind::Bowling), sample.options.rules) else { return false };
    let clears = |row: &&Unit| {
        roles
            .iter()
            .any(|&(column, _)| row.cell(column).text.contains(['X', 'x', '/']) || row.cell(column).text == "10")
    };
    sample.rows.iter().any(clears)
        && sample.in_most_rows(|row| judge::row(row, &layout, sample.options).is_whole_entry())
}

/// The first column of text.
fn find_name(evidence: &mut Evidence<'_>) {
    let texts =
        evidence.guessed(|role| !role.is_known()).into_iter().find(|&column| evidence.sample.holds_text(column));
    if let Some(column) = texts.filter(|_| !evidence.has(Role::is_name)) {
        evidence.set(column, Role::Name, Basis::Values);
    }
}

/// Takes the likeliest columns for scores. Bare numbers prove nothing, so this is only ever offered.
pub(super) fn guess_scores(evidence: &mut Evidence<'_>) -> bool {
    find_name(evidence);
    let sample = evidence.sample;
    let name = (0..evidence.columns.len()).find(|&column| evidence.columns[column].role.is_name());
    let mut numbers = evidence.guessed(|role| {
        !role.is_known() || role.is_score() || matches!(role, Role::Pinfall | Role::Points | Role::Frame(_))
    });
    numbers.retain(|&column| sample.holds_numbers(column));
    numbers.truncate(MOST_COLUMNS);
    let is_score = |&column: &usize| {
        sample.typical_score(column).is_some_and(|score| !is_small(score)) && !counts_rows(column, sample)
    };
    let scores: Vec<_> = numbers.iter().copied().filter(is_score).collect();
    let summed = runs(&scores).find_map(|games| {
        let is_sum = |total: &&usize| {
            !games.contains(total) && sample.in_most_rows(|row| Sample::sum(row, &[**total]) == Sample::sum(row, games))
        };
        Some((games.to_vec(), Some(*numbers.iter().find(is_sum)?)))
    });
    let Some((games, total)) = summed.or_else(|| Some((likeliest(&scores, name, evidence)?, None))) else {
        return false;
    };
    for column in evidence.guessed(|role| role.is_body() || role.is_score()) {
        evidence.set(column, Role::Other, Basis::Values);
    }
    for (index, &column) in games.iter().enumerate() {
        evidence.set(column, if games.len() > 1 { Role::Game(index + 1) } else { Role::Score }, Basis::Option);
    }
    if let Some(column) = total {
        evidence.set(column, Role::Total, Basis::Values);
    }
    true
}

/// Each run of two columns or more, the longest first.
fn runs(columns: &[usize]) -> impl Iterator<Item = &[usize]> {
    /// Nobody bowls more games in a night.
    const LONGEST: usize = 12;
    (2..=columns.len().min(LONGEST)).rev().flat_map(|length| columns.windows(length))
}

/// The most columns with one header but for its number, and of those the highest. An average stays the same for a name.
fn likeliest(scores: &[usize], name: Option<usize>, evidence: &Evidence<'_>) -> Option<Vec<usize>> {
    let sample = evidence.sample;
    let stem = |column: usize| {
        words(&evidence.headers[column]).into_iter().filter(|word| number(word).is_none()).collect::<String>()
    };
    let varies = |column: usize| {
        let mut by_name = HashMap::new();
        let mut differs = |row: &&Unit| {
            *by_name.entry(row.cell(name.unwrap_or(column)).text.to_owned()).or_insert(row.cell(column).text.to_owned())
                != row.cell(column).text
        };
        sample.rows.iter().any(&mut differs)
    };
    let groups = scores.chunk_by(|&one, &other| stem(one) == stem(other));
    let best = groups.max_by_key(|group| (group.len(), varies(group[0]), sample.typical_score(group[0])))?;
    // Where no column has names, each of these may be a bowler's, and an offer of one would lose the others.
    (name.is_some() || best.len() > 1 || scores.len() == 1).then(|| best.to_vec())
}

/// Whether a column goes up by one in each row.
fn counts_rows(column: usize, sample: &Sample<'_>) -> bool {
    let numbers: Vec<_> = sample.values(column).filter_map(|value| number(value.text)).collect();
    numbers.len() > 2 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
}
